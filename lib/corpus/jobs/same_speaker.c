/* Several recordings of one speaker. */
#include "corpus/jobs/tracking.h"

typedef struct estimate {
    double sum, weight;
} estimate;

typedef struct survey {
    const sst_tracking *setup;
    size_t *group_of_file;
    estimate *groups;
} survey;

static sst_status add_frames(void *context, const sst_tracks *tracks) {
    estimate *total = context;
    double weight, length = sst_tracks_tract_length(tracks, &weight);
    if (weight > 0) {
        total->sum += weight * length;
        total->weight += weight;
    }
    return SST_OK;
}

static sst_status measure_file(void *context, void *worker, sst_task *task) {
    sst_recording opened = {0};
    sst_status status = sst_tracking_run(((survey *)context)->setup, worker, task, &opened,
                                         add_frames, task->result);
    sst_recording_clear(&opened);
    return status;
}

static sst_status collect(void *context, sst_task *task) {
    survey *all = context;
    estimate *group = &all->groups[all->group_of_file[task->file_index]], *found = task->result;
    group->sum += found->sum;
    group->weight += found->weight;
    return SST_OK;
}

static sst_status find_groups(const sst_corpus *corpus, survey *all, sst_set *names) {
    for (size_t i = 0; i < corpus->count; i++) {
        const sst_input *file = &corpus->files[i];
        if (file->is_pipe)
            return SST_FAIL(SST_ERROR_DATA, "%s: --same-speaker cannot read a pipe twice",
                            file->path);
        if (all->setup->same_speaker == SST_SAME_SPEAKER_FOLDER)
            SST_TRY(sst_set_add(names, file->folder, &all->group_of_file[i], NULL));
    }
    return SST_OK;
}

sst_status sst_tracking_pool_speakers(sst_job *job, sst_tracking *setup) {
    size_t count = job->corpus.count;
    survey all = {setup, sst_job_array(job, count, sizeof(size_t)),
                  sst_job_array(job, count, sizeof(estimate))};
    double *lengths = sst_job_array(job, count, sizeof *lengths);
    SST_TRY(sst_job_check(job));
    sst_set names = {0};
    sst_status status = find_groups(&job->corpus, &all, &names);
    sst_set_clear(&names);
    SST_TRY(status);
    sst_work work = {.stage = "speakers",
                     .context = &all,
                     .quiet = true,
                     .worker_size = sizeof(sst_tracking_worker),
                     .release_worker = sst_tracking_release_worker,
                     .result_size = sizeof(estimate),
                     .work = measure_file,
                     .collect = collect};
    SST_TRY(sst_work_run(&job->corpus, &work));
    for (size_t i = 0; i < count; i++) {
        const estimate *group = &all.groups[all.group_of_file[i]];
        lengths[i] = group->weight > 0 ? group->sum / group->weight : 0;
    }
    setup->tract_lengths = lengths;
    return SST_OK;
}
