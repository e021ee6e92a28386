/* A first look at all the labels, for what no one file can tell. */
#include "corpus/work.h"

static uint64_t digest_times(const sst_annotation *annotation) {
    const uint64_t prime = 0x100000001b3;
    uint64_t digest = 1;
    const sst_tier *tier;
    for (size_t t = 0; (tier = sst_annotation_tier(annotation, t)); t++)
        for (size_t i = 0; i < sst_labels_count(tier->labels); i++)
            digest = digest * prime +
                     (uint64_t)(int64_t)(sst_labels_intervals(tier->labels)[i].end * 1e6);
    return digest;
}

sst_status sst_input_peek_labels(const sst_corpus *corpus, const sst_label_source *source,
                                 sst_input *file, sst_annotation **annotation) {
    sst_status status = sst_label_source_read(source, file->path, NULL, annotation);
    if (status != SST_OK)
        return sst_if_fatal(status);
    file->label_path = sst_job_text(corpus->job, "%s", sst_annotation_path(*annotation));
    file->label_digest = digest_times(*annotation);
    return sst_protect(corpus->job, file->label_path);
}

static sst_status look(void *context, void *worker, sst_task *task) {
    (void)worker;
    sst_corpus *corpus = context;
    sst_input *file = &corpus->files[task->file_index];
    return file->is_stored ? SST_OK
                           : sst_input_peek_labels(corpus, corpus->labels, file, task->result);
}

static void release_labels(void *annotation) {
    sst_annotation_free(*(sst_annotation **)annotation);
}

/* Labels that are kept apart from the audio are found by a recording's stem, which recordings in
 * other folders may share. Takes of equal size, as from two microphones, may well share labels.
 * An MLF holds many recordings' labels, so its path alone does not say which were found. */
static sst_status find_rivals(sst_corpus *corpus, sst_names *claims) {
    sst_job *job = corpus->job;
    struct claim {
        const sst_input *first, *other;
    } *claimants = sst_job_array(job, corpus->count, sizeof *claimants);
    SST_TRY(sst_job_check(job));
    for (int pass = 0; pass < 2; pass++)
        for (sst_input *file = corpus->files; file < corpus->files + corpus->count; file++) {
            if (!file->label_path)
                continue;
            size_t index;
            const char *key =
                sst_job_text(job, "%s/%llx/%s", sst_stem_of(job, file->path),
                             (unsigned long long)file->label_digest, file->label_path);
            SST_TRY(sst_names_add(claims, key, &index, NULL));
            struct claim *claim = &claimants[index];
            claim->first = claim->first ? claim->first : file;
            bool differs =
                file->folder != claim->first->folder && file->bytes != claim->first->bytes;
            if (differs && !claim->other)
                claim->other = file;
            if (claim->other)
                file->rival = (differs ? claim->first : claim->other)->path;
        }
    return SST_OK;
}

sst_status sst_corpus_survey_labels(sst_corpus *corpus) {
    const char *path = corpus->options.label_path;
    sst_file_identity named = sst_identify(path ? path : ".");
    if (corpus->count > 1 && !named.cause && !named.is_folder &&
        !sst_path_has_extension(path, "mlf|ctm"))
        return SST_FAIL(SST_ERROR_DATA,
                        "%s: one label file cannot serve %zu recordings; give a folder or an MLF",
                        path, corpus->count);
    SST_TRY(sst_label_source_new(&corpus->labels, path));
    if (!named.is_folder && !named.is_regular)
        return SST_OK; /* a pipe can be read only once */
    sst_work work = {.stage = "labels",
                     .context = corpus,
                     .quiet = true,
                     .result_size = sizeof(sst_annotation *),
                     .release_result = release_labels,
                     .work = look};
    SST_TRY(sst_work_run(corpus, &work));
    sst_names claims = {0};
    sst_status status = path ? find_rivals(corpus, &claims) : SST_OK;
    sst_names_clear(&claims);
    return status;
}
