/* A first look at all the labels, for what no one file can tell. */
#include "corpus/recording.h"

enum {
    MOST_KEPT_INTERVALS = 100000
};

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

/* The sound decides, even if the user has named a channel. */
static sst_status look_at_channels(sst_recording *opened, sst_input *file, sst_task *task) {
    sst_audio_options options = opened->corpus->options.audio;
    options.channel = 1; /* choosing among channels would read them */
    SST_TRY(sst_audio_open(&opened->audio, file->path, &options));
    if (sst_audio_channel_count(opened->audio) == 1 && !opened->corpus->channels.count)
        return SST_OK;
    sst_recording_close_audio(opened);
    options.channel = 0;
    SST_TRY(sst_audio_open(&opened->audio, file->path, &options));
    return sst_survey_channels(opened, file, task);
}

/* What fails here fails again in the file's own turn, and is reported then. */
static sst_status look(void *context, void *worker, sst_task *task) {
    (void)context;
    (void)worker;
    sst_corpus *corpus = task->corpus;
    sst_input *file = &corpus->files[task->file_index];
    sst_recording *opened = task->result;
    *opened = (sst_recording){.corpus = corpus, .file = file};
    if (!file->is_stored)
        SST_TRY(sst_input_peek_labels(corpus, corpus->labels, file, &opened->annotation));
    sst_status status = opened->annotation ? sst_recording_find_speakers(opened) : SST_OK;
    if (opened->everyone_count > 1 && !file->is_pipe && !file->memory)
        status = look_at_channels(opened, file, task);
    sst_recording_close_audio(opened);
    return sst_if_fatal(status);
}

/* Saves reading them again. Other formats may need the recording's length to give their times. */
static void keep_labels(sst_corpus *corpus, sst_input *file, sst_recording *opened) {
    if (!file->label_path || !sst_path_has_extension(file->label_path, "textgrid") ||
        opened->offset != 0)
        return;
    const sst_tier *tier;
    for (size_t t = 0; (tier = sst_annotation_tier(opened->annotation, t)); t++)
        corpus->kept_intervals += sst_labels_count(tier->labels) + 16;
    if (corpus->kept_intervals <= MOST_KEPT_INTERVALS &&
        (file->kept = sst_job_array(corpus->job, 1, sizeof *file->kept))) {
        atomic_store(file->kept, opened->annotation);
        opened->annotation = NULL;
    }
}

static sst_status count_labels(void *speakers, sst_task *task) {
    sst_recording *opened = task->result;
    for (size_t s = 0; s < opened->chosen_count; s++) {
        SST_TRY(sst_inventory_add(task->corpus->inventory, opened->everyone[s].phones->labels));
        sst_status status = sst_spellings_add(speakers, opened->everyone[s].speaker);
        SST_TRY(sst_if_fatal(status));
        if (status != SST_OK && sst_has_option(task->corpus->job, "speaker-from"))
            sst_task_warn(task, "the speakers %s", sst_error_message());
    }
    for (size_t i = 0; i < task->warnings.count; i++)
        sst_warn(task->corpus->job, task->file->path, "%s", task->warnings.items[i]);
    keep_labels(task->corpus, &task->corpus->files[task->file_index], opened);
    return SST_OK;
}

static void release_recording(void *opened) {
    sst_recording_clear(opened);
}

/* Only a job that picks the vowels by the alphabet can lose a label that it does not know. */
static void settle_alphabet(sst_corpus *corpus, bool named, bool each) {
    sst_job *job = corpus->job;
    char doubt[512] = "", unknown[1024];
    if (!named && !each)
        corpus->alphabet = sst_inventory_alphabet(corpus->inventory, doubt, sizeof doubt);
    if (!sst_has_option(job, "vowels") || sst_given(job, "vowels"))
        return;
    if (*doubt)
        sst_warn(job, NULL, "%s; see --alphabet", doubt);
    if (sst_inventory_unknown(corpus->inventory, corpus->alphabet, unknown, sizeof unknown))
        sst_warn(job, NULL,
                 "these labels are no phones of %s, so they are not measured: %s; name the vowels "
                 "with --vowels, or the alphabet with --alphabet",
                 each ? "a known alphabet"
                      : sst_job_text(job, "the alphabet %s", sst_alphabet_name(corpus->alphabet)),
                 unknown);
}

/* Labels that are kept apart from the audio are found by a recording's stem, which recordings in
 * other folders may share. Takes of equal size, as from two microphones, may well share labels.
 * An MLF holds many recordings' labels, so its path alone does not say which were found. */
static sst_status find_rivals(sst_corpus *corpus, sst_set *claims) {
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
            SST_TRY(sst_set_add(claims, key, &index, NULL));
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
    const char *alphabet = corpus->options.alphabet;
    bool each = alphabet && sst_span_among(sst_span_of(alphabet), "each");
    if (alphabet && !each)
        SST_TRY(sst_alphabet_find(alphabet, &corpus->alphabet));
    sst_file_identity named = sst_identify(path ? path : ".");
    if (corpus->count > 1 && !named.cause && !named.is_folder &&
        !sst_path_has_extension(path, "mlf|ctm"))
        return SST_FAIL(
            SST_ERROR_DATA,
            "%s: one label file cannot serve %zu recordings; give a folder, an MLF or a CTM file",
            path, corpus->count);
    SST_TRY(sst_label_source_new(&corpus->labels, path));
    SST_TRY(sst_inventory_new(&corpus->inventory));
    if (!named.is_folder && !named.is_regular)
        return SST_OK; /* a pipe can be read only once */
    sst_spellings speakers = {0};
    sst_work work = {.stage = "labels",
                     .context = &speakers,
                     .quiet = true,
                     .result_size = sizeof(sst_recording),
                     .release_result = release_recording,
                     .work = look,
                     .collect = count_labels};
    sst_status status = sst_work_run(corpus, &work);
    sst_spellings_clear(&speakers);
    SST_TRY(status);
    settle_alphabet(corpus, corpus->alphabet != SST_ALPHABET_AUTO, each);
    sst_set claims = {0};
    status = path ? find_rivals(corpus, &claims) : SST_OK;
    sst_set_clear(&claims);
    return status == SST_OK ? sst_corpus_split_channels(corpus) : status;
}
