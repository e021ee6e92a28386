/* Several recordings of one speaker. */
#include "corpus/jobs/tracking.h"

typedef struct survey {
    sst_tracking alone; /* the default decoder, with the job's model and labels */
    sst_known_speaker *speakers;
    size_t *speaker_of_file;
} survey;

static void add_length(sst_known_speaker *known, double length, double weight) {
    if (weight > 0) {
        known->weight += weight;
        known->tract_length += (length - known->tract_length) * (weight / known->weight);
    }
}

static sst_status add_frames(void *known, const sst_tracks *tracks) {
    double weight, length = sst_tracks_tract_length(tracks, &weight);
    add_length(known, length, weight);
    return SST_OK;
}

static sst_status hear_file(void *context, void *state, sst_task *task) {
    sst_tracking_worker *worker = state;
    sst_known_speaker *found = task->result;
    sst_recording opened = {0};
    sst_status status =
        sst_tracking_run(&((survey *)context)->alone, worker, task, &opened, add_frames, found);
    sst_recording_clear(&opened);
    return status ? status : sst_summary_add(&found->summary, sst_tracker_summary(worker->tracker));
}

static sst_status collect(void *context, sst_task *task) {
    survey *all = context;
    sst_known_speaker *known = &all->speakers[all->speaker_of_file[task->file_index]],
                      *found = task->result;
    add_length(known, found->tract_length, found->weight);
    return sst_summary_add(&known->summary, found->summary);
}

static void release_result(void *found) {
    sst_summary_free(((sst_known_speaker *)found)->summary);
}

/* The channels of an interview are never one speaker. */
static sst_status find_speakers(sst_job *job, sst_same_speaker same, size_t *speaker_of_file,
                                sst_set *names) {
    for (size_t i = 0; i < job->corpus.count; i++) {
        const sst_input *file = &job->corpus.files[i];
        if (file->is_pipe)
            return SST_FAIL(SST_ERROR_DATA, "%s: --same-speaker cannot read a pipe twice",
                            file->path);
        const char *name = sst_job_text(job, "%d/%s", file->speaker_channels ? file->channel : 0,
                                        same == SST_SAME_SPEAKER_FOLDER ? file->folder : "");
        SST_TRY(sst_set_add(names, name, &speaker_of_file[i], NULL));
    }
    return SST_OK;
}

sst_status sst_tracking_pool_speakers(sst_job *job, sst_tracking *setup) {
    size_t count = job->corpus.count;
    survey all = {*setup, sst_job_array(job, count, sizeof *all.speakers),
                  sst_job_array(job, count, sizeof(size_t))};
    SST_TRY(sst_job_check(job));
    sst_tracker_options_init(&all.alone.tracker, sizeof all.alone.tracker);
    all.alone.tracker.model = setup->model;
    all.alone.tracker.shift = setup->tracker.shift;
    sst_set names = {0};
    sst_status status = find_speakers(job, setup->same_speaker, all.speaker_of_file, &names);
    setup->speakers = all.speakers;
    setup->speaker_count = names.count;
    setup->speaker_of_file = all.speaker_of_file;
    sst_set_clear(&names);
    sst_work work = {.stage = "speakers",
                     .context = &all,
                     .quiet = true,
                     .worker_size = sizeof(sst_tracking_worker),
                     .release_worker = sst_tracking_release_worker,
                     .result_size = sizeof(sst_known_speaker),
                     .release_result = release_result,
                     .work = hear_file,
                     .collect = collect};
    return status ? status : sst_work_run(&job->corpus, &work);
}
