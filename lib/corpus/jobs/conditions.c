/* The job `conditions`. */
#include "corpus/jobs/tracking.h"

#include <math.h>

enum {
    CELLS = 5
};

static sst_status hear(void *context, void *state, sst_task *task) {
    sst_tracking_worker *worker = state;
    sst_recording opened = {0};
    sst_status status = sst_tracking_run(context, worker, task, &opened, sst_ignore_tracks, NULL);
    if (status == SST_OK) {
        const sst_summary *summary = sst_tracker_summary(worker->tracker);
        double cells[CELLS] = {opened.duration > 0 ? opened.duration : NAN, opened.sample_rate,
                               sst_summary_clipped_share(summary),
                               sst_summary_signal_to_noise(summary), sst_summary_band(summary)};
        memcpy(task->result, cells, sizeof cells);
    }
    sst_recording_clear(&opened);
    return status;
}

static sst_status write_row(void *context, sst_task *task) {
    (void)context;
    sst_rows *rows = &task->corpus->job->result.rows;
    sst_rows_text(rows, task->file->path);
    for (int i = 0; i < CELLS; i++)
        sst_rows_number(rows, ((const double *)task->result)[i]);
    return sst_task_stop(task, sst_rows_end(rows));
}

static void declare(sst_job *job, void *state) {
    sst_tracking *setup = state;
    sst_tracker_options_init(&setup->tracker, sizeof setup->tracker);
    sst_declare_output(job, sst_table_formats);
    sst_declare_threads(job);
    sst_declare_audio_options(job);
}

static sst_status run(sst_job *job, void *state) {
    sst_rows *rows;
    SST_TRY(sst_result_settle_format(job));
    SST_TRY(sst_corpus_find(job, (sst_wanted){.recordings = true}));
    sst_add_text_column(job, "file");
    sst_add_fixed_column(job, 3, "duration");
    sst_add_integer_column(job, "sample_rate");
    sst_add_fixed_column(job, 5, "clipped");
    sst_add_fixed_column(job, 1, "snr");
    sst_add_integer_column(job, "band");
    SST_TRY(sst_result_start_table(job, &rows));
    sst_work work = {.stage = "conditions",
                     .context = state,
                     .worker_size = sizeof(sst_tracking_worker),
                     .release_worker = sst_tracking_release_worker,
                     .result_size = CELLS * sizeof(double),
                     .work = hear,
                     .collect = write_row};
    return sst_work_run(&job->corpus, &work);
}

const sst_job_kind sst_conditions_job = {
    {"conditions", "Report each recording's clipping, noise and band", "PATH...",
     "Reports how well each recording was made. The table has one row a recording: file, duration "
     "in seconds, sample_rate; "
     "clipped, the share of the samples that are clipped; snr, the signal-to-noise ratio in dB; "
     "and band, the frequency in hertz above "
     "which there is no sound, up to 8000. A cell is empty where the recording is too short to "
     "tell.",
     "speechstruct conditions corpus -o conditions.csv"},
    sizeof(sst_tracking),
    declare,
    run,
    NULL};
