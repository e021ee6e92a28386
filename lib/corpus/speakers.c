/* Who speaks on a tier: as the tier, the folder, the file or a table says. */
#include "corpus/recording.h"

#include <unicase.h>

sst_status sst_spellings_add(sst_spellings *seen, const char *name) {
    size_t size, index;
    bool is_new;
    char *key =
        (char *)u8_casefold((const uint8_t *)name, strlen(name) + 1, NULL, NULL, NULL, &size);
    sst_status status = key ? sst_set_add(&seen->folded, key, &index, &is_new) : SST_NO_MEMORY();
    free(key);
    SST_TRY(status);
    if (is_new)
        return sst_set_add(&seen->firsts, name, NULL, NULL);
    if (strcmp(seen->firsts.items[index], name) == 0)
        return SST_OK;
    return SST_FAIL(SST_ERROR_FORMAT,
                    "'%s' and '%s' differ only in letter case; spell them alike if they are one, "
                    "or further apart if they are two",
                    seen->firsts.items[index], name);
}

void sst_spellings_clear(sst_spellings *seen) {
    sst_set_clear(&seen->folded);
    sst_set_clear(&seen->firsts);
}

sst_status sst_read_groups(sst_mapping **table, const char *path) {
    SST_TRY(sst_mapping_read(table, path, SST_MAPPING_GROUPS));
    sst_spellings seen = {0};
    sst_status status = SST_OK;
    for (size_t i = 0; status == SST_OK && i < sst_mapping_count(*table); i++)
        status = sst_spellings_add(&seen, sst_mapping_get(*table, i)->text);
    sst_spellings_clear(&seen);
    return sst_in_file(status, path);
}

/* Such a name means another person in each recording. */
static bool is_role(const char *name) {
    return sst_span_among(
        sst_span_of(name),
        "speaker|speaker 1|speaker 2|speaker 3|speaker1|speaker2|speaker3|"
        "speaker_1|speaker_2|speaker_00|speaker_01|speaker_02|speaker a|speaker b|"
        "a|b|1|2|left|right|interviewer|interviewee|participant|subject|informant|"
        "experimenter|respondent|consultant");
}

static const char *name_of_file(const sst_corpus *corpus, const sst_input *file) {
    const char *stem = sst_stem_of(corpus->job, file->path);
    return corpus->folder_count > 1 ? sst_job_text(corpus->job, "%s/%s", file->folder, stem) : stem;
}

/* Several speakers in one recording stay apart, whatever names them. */
sst_status sst_recording_speaker(const sst_recording *opened, size_t index, const char **name) {
    const sst_corpus *corpus = opened->corpus;
    sst_speaker_source source = corpus->options.speaker_source;
    const char *tier = index < opened->speaker_count ? opened->speakers[index].speaker : "";
    bool several = opened->everyone_count > 1 && *tier;
    const char *base = opened->file->folder;
    if (corpus->speakers) {
        const sst_mapping_entry *row =
            sst_find_row_of_path(corpus->job, corpus->speakers, opened->file->path);
        SST_TRY(sst_job_check(corpus->job));
        if (!row || !*row->text)
            return SST_FAIL(SST_ERROR_DATA, "%s gives it no speaker",
                            corpus->options.speakers_path);
        base = row->text;
        several &= opened->chosen_count > 1; /* the table names the one whom --tier chose */
    } else if (source == SST_SPEAKER_FROM_TIER && *tier &&
               !(corpus->file_count > 1 && is_role(tier))) {
        base = tier;
        several = false;
    } else if (source == SST_SPEAKER_FROM_FILE || (source == SST_SPEAKER_FROM_TIER && several)) {
        base = name_of_file(corpus, opened->file);
    }
    *name = sst_job_text(corpus->job, "%s%s%s", base, several ? "/" : "", several ? tier : "");
    return sst_job_check(corpus->job);
}
