#include "corpus/jobs/structure/features.h"

static sst_status pull_cepstra(sst_feature_worker *worker) {
    size_t width = sst_frontend_dimension(worker->frontend);
    do {
        SST_TRY(sst_reserve((void *)&worker->rows, &worker->capacity, worker->count + 1024,
                            width * sizeof(float)));
        worker->count += sst_frontend_pull(worker->frontend, worker->rows + worker->count * width,
                                           worker->capacity - worker->count);
    } while (worker->count == worker->capacity);
    return SST_OK;
}

static sst_status push_cepstra(void *context, const float *samples, size_t count) {
    sst_feature_worker *worker = context;
    SST_TRY(sst_frontend_push(worker->frontend, samples, count));
    return pull_cepstra(worker);
}

static sst_status run_cepstra(const sst_feature_options *options, sst_feature_worker *worker,
                              sst_recording *opened, sst_task *task, sst_frames **frames) {
    if (!worker->frontend)
        SST_TRY(sst_frontend_new(&worker->frontend, worker->sample_rate, &options->frontend));
    sst_frontend_reset(worker->frontend);
    worker->count = 0;
    SST_TRY(sst_recording_feed(opened, 0, task, push_cepstra, worker));
    SST_TRY(sst_frontend_finish(worker->frontend));
    SST_TRY(pull_cepstra(worker));
    return sst_frames_from_cepstra(frames, worker->frontend, worker->rows, worker->count);
}

static sst_status pull_tracks(sst_feature_worker *worker) {
    const sst_tracks *more = sst_tracker_pull(worker->tracker);
    return sst_tracks_frame_count(more) ? sst_tracks_append(&worker->tracks, more) : SST_OK;
}

static sst_status push_tracks(void *context, const float *samples, size_t count) {
    sst_feature_worker *worker = context;
    SST_TRY(sst_tracker_push(worker->tracker, samples, count));
    return pull_tracks(worker);
}

static sst_status run_formants(const sst_feature_options *options, sst_feature_worker *worker,
                               sst_recording *opened, sst_task *task, sst_frames **frames) {
    if (!worker->tracker)
        SST_TRY(sst_tracker_new(&worker->tracker, worker->sample_rate, NULL));
    sst_tracker_reset(worker->tracker);
    sst_tracks_free(worker->tracks);
    worker->tracks = NULL;
    SST_TRY(sst_recording_feed(opened, 0, task, push_tracks, worker));
    SST_TRY(sst_tracker_finish(worker->tracker));
    SST_TRY(pull_tracks(worker));
    if (!worker->tracks)
        return SST_FAIL(SST_ERROR_DATA, "the recording is shorter than one frame");
    return sst_frames_from_tracks(frames, worker->tracks, options->formants);
}

sst_status sst_features_compute(const sst_feature_options *options, sst_feature_worker *worker,
                                sst_recording *opened, sst_task *task, sst_frames **frames) {
    if (worker->sample_rate != opened->sample_rate) {
        sst_feature_worker_release(worker);
        *worker = (sst_feature_worker){.sample_rate = opened->sample_rate};
    }
    return (options->formants ? run_formants : run_cepstra)(options, worker, opened, task, frames);
}

void sst_feature_worker_release(void *state) {
    sst_feature_worker *worker = state;
    sst_frontend_free(worker->frontend);
    sst_tracker_free(worker->tracker);
    sst_tracks_free(worker->tracks);
    free(worker->rows);
}
