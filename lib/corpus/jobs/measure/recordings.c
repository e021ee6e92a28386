/* Tracks each recording, and measures the vowels of its speakers' tiers. */
#include "corpus/jobs/measure/measuring.h"

/* A whole file is measured while it is tracked. A part's frames wait for the parts before it. */
typedef struct tracked {
    const sst_measuring *request;
    const sst_task *task;
    sst_recording opened;
    sst_vowels *vowels;
    sst_formant_file *formants;
    sst_tracks *tracks;
    sst_buffer voice;
} tracked;

static const sst_recording *recording_of(const tracked *result) {
    return result->task->shared ? result->task->shared : &result->opened;
}

/* What a tier's identifiers start with. It rests on no option, and on no other recording. */
static const char *tier_name(const tracked *result, size_t index) {
    const char *speaker = recording_of(result)->speakers[index].speaker;
    return sst_job_text(result->request->job, "%s%s%s",
                        result->request->stems[result->task->file_index], *speaker ? ":" : "",
                        speaker);
}

static sst_status add_speaker(sst_vowels *vowels, const tracked *result, size_t index,
                              const sst_formant_file *formants) {
    const sst_recording *opened = recording_of(result);
    const sst_speaker_tiers *tiers = &opened->speakers[index];
    sst_vowel_tier tier = {.size = sizeof tier,
                           .recording = opened->file->path,
                           .phones = tiers->phones->labels,
                           .words = tiers->words ? tiers->words->labels : NULL,
                           .identifier = tier_name(result, index),
                           .formants = formants ? &formants->frames : NULL,
                           .offset = opened->offset};
    SST_TRY(sst_recording_speaker(opened, index, &tier.speaker));
    sst_field_source *sources = NULL;
    sst_status status = sst_find_field_sources(result->request, opened, index, tier.speaker,
                                               &sources, &tier.source_count);
    tier.sources = sources;
    if (status == SST_OK)
        status = sst_vowels_add_speaker(vowels, &tier);
    free(sources);
    return status;
}

static sst_status add_tiers(sst_vowels *vowels, const tracked *result,
                            sst_formant_file **formants) {
    const sst_recording *opened = recording_of(result);
    const char *path = result->request->formant_paths[result->task->file_index];
    free(*formants);
    *formants = NULL;
    if (path)
        SST_TRY(sst_read_formant_file(path, opened->duration, formants));
    for (size_t i = 0; i < opened->speaker_count; i++)
        SST_TRY(add_speaker(vowels, result, i, *formants));
    for (size_t i = 0; i < opened->other_count; i++) {
        sst_vowel_tier tier = {.size = sizeof tier,
                               .recording = "",
                               .speaker = "",
                               .phones = opened->others[i].phones->labels,
                               .bystander = 1};
        SST_TRY(sst_vowels_add_speaker(vowels, &tier));
    }
    return SST_OK;
}

static sst_status take_frames(void *context, const sst_tracks *tracks,
                              const sst_voice_frame *voice) {
    tracked *result = context;
    if (result->task->part_count > 1) {
        SST_TRY(sst_tracks_append(&result->tracks, tracks));
        return sst_buffer_add(&result->voice, voice,
                              sst_tracks_frame_count(tracks) * sizeof *voice);
    }
    if (!result->vowels) {
        SST_TRY(sst_vowels_new(&result->vowels, &result->request->options));
        SST_TRY(add_tiers(result->vowels, result, &result->formants));
    }
    return sst_vowels_push_voice(result->vowels, tracks, voice);
}

static sst_status track(void *context, void *worker, sst_task *task) {
    tracked *result = task->result;
    *result = (tracked){.request = context, .task = task};
    sst_status status = sst_tracking_run_voice(&result->request->setup, worker, task,
                                               &result->opened, take_frames, result);
    sst_recording_close_audio(&result->opened);
    return status == SST_OK && result->vowels ? sst_vowels_finish(result->vowels) : status;
}

static sst_status add_part(sst_measuring *request, const tracked *result) {
    const sst_task *task = result->task;
    if (task->part == 0)
        SST_TRY(add_tiers(request->vowels, result, &request->formants));
    if (result->tracks)
        SST_TRY(sst_vowels_push_voice(request->vowels, result->tracks,
                                      (const void *)result->voice.bytes));
    return task->part + 1 == task->part_count ? sst_vowels_finish(request->vowels) : SST_OK;
}

static sst_status remember_tiers(sst_measuring *request, const tracked *result) {
    for (size_t i = 0; i < recording_of(result)->speaker_count; i++) {
        size_t count = request->tier_names.count;
        bool added;
        SST_TRY(sst_set_add(&request->tier_names, tier_name(result, i), NULL, &added));
        const sst_input **file =
            added ? sst_job_append(request->job, &request->tier_files, &count, sizeof(sst_input *))
                  : NULL;
        if (file)
            *file = result->task->file;
    }
    return sst_job_check(request->job);
}

const sst_input *sst_token_input(const sst_measuring *request, const sst_vowel *vowel) {
    int length = (int)(strrchr(vowel->identifier, ':') - vowel->identifier);
    const char *name = sst_job_text(request->job, "%.*s", length, vowel->identifier);
    size_t index = sst_set_find(&request->tier_names, name);
    return index < request->tier_names.count ? request->tier_files[index] : NULL;
}

static sst_status collect(void *context, sst_task *task) {
    sst_measuring *request = context;
    tracked *result = task->result;
    size_t before = sst_vowels_count(request->vowels);
    SST_TRY(sst_tracking_check_labels(&request->setup, &result->opened, task));
    SST_TRY(task->part_count > 1 ? add_part(request, result)
                                 : sst_vowels_move(request->vowels, result->vowels));
    if (task->part + 1 < task->part_count)
        return SST_OK;
    if (sst_vowels_count(request->vowels) == before && !request->pattern)
        sst_task_warn(task, "no label is a known vowel; see --tier and --vowels");
    request->done++;
    return remember_tiers(request, result);
}

static void abandon(void *context) {
    sst_vowels_reset(((sst_measuring *)context)->vowels);
}

static void release_result(void *state) {
    tracked *result = state;
    sst_recording_clear(&result->opened);
    sst_vowels_free(result->vowels);
    sst_tracks_free(result->tracks);
    free(result->formants);
    free(result->voice.bytes);
}

/* Each recording's folder and stem, or its whole name if another has the same two. */
static sst_status find_stems(sst_measuring *request) {
    sst_job *job = request->job;
    const sst_corpus *corpus = &job->corpus;
    request->stems = sst_job_array(job, corpus->count, sizeof *request->stems);
    sst_set seen = {0};
    sst_status status = sst_job_check(job);
    for (size_t i = 0; status == SST_OK && i < corpus->count; i++) {
        const sst_input *file = &corpus->files[i];
        const char *stem = sst_job_text(job, "%s/%s", file->folder, sst_stem_of(job, file->path));
        bool is_new = true;
        status = sst_set_add(&seen, stem, NULL, &is_new);
        if (i > 0 && strcmp(file->path, file[-1].path) == 0) /* another channel */
            stem = request->stems[i - 1];
        else if (!is_new)
            stem = sst_job_text(job, "%s%s", stem, sst_path_extension(file->path));
        request->stems[i] = sst_job_normal_text(job, stem);
    }
    sst_set_clear(&seen);
    return status;
}

static void warn_of_one_speaker(sst_job *job, const sst_measuring *request) {
    const sst_vowel *first = sst_vowels_get(request->vowels, 0);
    if (first && request->done > 1 && job->corpus.file_count > 1 &&
        sst_vowels_speaker_count(request->vowels) == 1 &&
        !sst_first_given(job, "speaker-from|speakers") && !request->setup.same_speaker)
        sst_warn(job, NULL, "all %zu recordings are taken as one speaker, '%s'; see --speaker-from",
                 request->done, first->speaker);
}

sst_status sst_measure_recordings(sst_measuring *request) {
    sst_job *job = request->job;
    SST_TRY(sst_read_vowel_rules(request));
    SST_TRY(sst_read_speaker_facts(request));
    SST_TRY(sst_corpus_find(job, (sst_wanted){.recordings = true, .pooled = true}));
    SST_TRY(sst_vowels_new(&request->vowels, &request->options));
    request->setup.read_labels = true;
    SST_TRY(sst_tracking_prepare(job, &request->setup));
    request->resonances = sst_model_codebook(request->setup.model)->resonance_count;
    SST_TRY(find_stems(request));
    SST_TRY(sst_find_formant_files(request));
    SST_TRY(sst_result_open(job));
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
    warn_of_one_speaker(job, request);
    sst_warn_of_idle_rules(request);
    return sst_warn_of_missing_facts(request);
}
