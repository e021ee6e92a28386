#include "corpus/jobs/measure/measuring.h"

/* A whole file is measured while it is tracked. A part's tracks wait for the parts before it. */
typedef struct tracked {
    const sst_measuring *request;
    const sst_task *task;
    sst_recording opened;
    sst_vowels *vowels;
    sst_tracks *tracks;
} tracked;

void sst_declare_measuring_options(sst_job *job, sst_measuring *request) {
    sst_vowels_options_init(&request->options, sizeof request->options);
    sst_declare_text(
        job, "vowels", "PATTERN", &request->pattern,
        "The labels to measure: a list such as IY,AA,UW, or an extended regular expression. "
        "It must match a whole label, with or without its stress. Default: the vowels of "
        "ARPAbet, IPA, SAMPA and Festival.");
    sst_declare_speaker_options(job);
    sst_declare_threads(job);
    sst_declare_audio_options(job);
    sst_declare_label_options(job);
    sst_declare_tracker_options(job, &request->setup);
}

static sst_status add_tiers(sst_vowels *vowels, const tracked *result) {

    const sst_recording *opened = result->task->shared ? result->task->shared : &result->opened;
    for (size_t i = 0; i < opened->speaker_count; i++) {
        const sst_speaker_tiers *tiers = &opened->speakers[i];
        const char *speaker;
        SST_TRY(sst_recording_speaker(opened, i, &speaker));
        SST_TRY(sst_vowels_add_tier(vowels, opened->file->path, speaker, tiers->phones->labels,
                                    tiers->words ? tiers->words->labels : NULL));
    }
    return SST_OK;
}

static sst_status take_tracks(void *context, const sst_tracks *tracks) {
    tracked *result = context;
    if (result->task->part_count > 1)
        return sst_tracks_frame_count(tracks) ? sst_tracks_append(&result->tracks, tracks) : SST_OK;
    if (!result->vowels) {
        SST_TRY(sst_vowels_new(&result->vowels, &result->request->options));
        SST_TRY(add_tiers(result->vowels, result));
    }
    return sst_vowels_push(result->vowels, tracks);
}

static sst_status track(void *context, void *worker, sst_task *task) {
    tracked *result = task->result;
    *result = (tracked){.request = context, .task = task};
    sst_status status = sst_tracking_run(&result->request->setup, worker, task, &result->opened,
                                         take_tracks, result);
    sst_recording_close_audio(&result->opened);
    return status == SST_OK && result->vowels ? sst_vowels_finish(result->vowels) : status;
}

static sst_status add_part(sst_vowels *vowels, const tracked *result) {
    const sst_task *task = result->task;
    if (task->part == 0)
        SST_TRY(add_tiers(vowels, result));
    if (result->tracks)
        SST_TRY(sst_vowels_push(vowels, result->tracks));
    return task->part + 1 == task->part_count ? sst_vowels_finish(vowels) : SST_OK;
}

static sst_status collect(void *context, sst_task *task) {
    sst_measuring *request = context;
    tracked *result = task->result;
    size_t before = sst_vowels_count(request->vowels);
    SST_TRY(sst_tracking_check_labels(&request->setup, &result->opened, task));
    SST_TRY(task->part_count > 1 ? add_part(request->vowels, result)
                                 : sst_vowels_move(request->vowels, result->vowels));
    if (task->part + 1 < task->part_count)
        return SST_OK;
    if (sst_vowels_count(request->vowels) == before && !request->pattern)
        sst_task_warn(task, "no label is a known vowel; see --tier and --vowels");
    request->done++;
    return SST_OK;
}

static void abandon(void *context) {
    sst_vowels_reset(((sst_measuring *)context)->vowels);
}

static void release_result(void *result) {
    sst_recording_clear(&((tracked *)result)->opened);
    sst_vowels_free(((tracked *)result)->vowels);
    sst_tracks_free(((tracked *)result)->tracks);
}

static void note_surprises(sst_job *job, const sst_measuring *request) {
    const sst_vowel *first = sst_vowels_get(request->vowels, 0);
    if (!first && request->pattern && request->done > 0)
        sst_warn(job, NULL, "no label matches --vowels '%s'", request->pattern);
    if (first && request->done > 1 && sst_vowels_speaker_count(request->vowels) == 1 &&
        !sst_given(job, "speaker-from") && !job->corpus.speakers && !request->setup.same_speaker)
        sst_warn(job, NULL, "all %zu recordings are taken as one speaker, '%s'; see --speaker-from",
                 request->done, first->speaker);
}

sst_status sst_measuring_run(sst_job *job, sst_measuring *request) {
    if (request->pattern)
        SST_TRY(sst_vowel_pattern_use(job, request->pattern, &request->options));
    SST_TRY(sst_corpus_find(job, (sst_wanted){.recordings = true, .pooled = true}));
    SST_TRY(sst_result_open(job));
    SST_TRY(sst_vowels_new(&request->vowels, &request->options));
    request->setup.read_labels = true;
    SST_TRY(sst_tracking_prepare(job, &request->setup));
    sst_work work = {.stage = "measure",
                     .context = request,
                     .worker_size = sizeof(sst_tracking_worker),
                     .release_worker = sst_tracking_release_worker,
                     .result_size = sizeof(tracked),
                     .release_result = release_result,
                     .split = sst_tracking_split,
                     .work = track,
                     .collect = collect,
                     .abandon = abandon};
    SST_TRY(sst_work_run(&job->corpus, &work));
    note_surprises(job, request);
    return SST_OK;
}

void sst_measuring_release(sst_measuring *request) {
    sst_vowels_free(request->vowels);
    sst_vowel_pattern_release(&request->options);
    sst_tracking_release(&request->setup);
}
