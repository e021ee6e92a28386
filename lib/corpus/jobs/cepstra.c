/* The job `cepstra`. */
#include "corpus/jobs/cepstra.h"

#include "corpus/frame_result.h"

enum {
    FORMAT_HTK = SST_TABLE_JSON + 1,
    DIGITS = 6,
    PULLED_VALUES = 8192
};

typedef struct request {
    sst_frontend_options frontend;
    sst_frame_result to;
    double band_high; /* of the first recording */
    bool bands_differ;
} request;

typedef struct analysed {
    sst_frame_part part;
    double band_high;
} analysed;

typedef struct analyser {
    sst_frontend *frontend;
    double sample_rate;
    const sst_frame_result *to;
    sst_task *task;
    uint64_t frame;
} analyser;

static sst_status write_rows(analyser *worker, sst_rows *rows, const float *frames, size_t count) {
    for (size_t t = 0; t < count; t++) {
        sst_rows_text(rows, worker->task->file->path);
        sst_rows_number(rows, ((double)worker->frame++ + 0.5) * worker->to->shift);
        for (size_t i = 0; i < worker->to->dimension; i++)
            sst_rows_number(rows, *frames++);
        SST_TRY(sst_rows_end(rows));
    }
    return SST_OK;
}

static sst_status pull(analyser *worker) {
    float frames[PULLED_VALUES];
    sst_frame_part *held = worker->task->result;
    size_t width = worker->to->dimension;
    for (size_t count;
         (count = sst_frontend_pull(worker->frontend, frames, PULLED_VALUES / width));)
        SST_TRY(held->rows ? write_rows(worker, held->rows, frames, count)
                           : sst_spool_add(&held->frames, frames, count * width * sizeof *frames));
    return SST_OK;
}

static sst_status push(void *context, const float *samples, size_t count) {
    analyser *worker = context;
    SST_TRY(sst_frontend_push(worker->frontend, samples, count));
    return pull(worker);
}

static sst_status analyse(void *context, void *state, sst_task *task) {
    request *asked = context;
    analyser *worker = state;
    analysed *result = task->result;
    sst_recording *opened = &result->part.opened;
    SST_TRY(sst_frame_result_begin(&asked->to, task));
    SST_TRY(sst_recording_start(opened, task->corpus, task->file));
    if (!worker->frontend || worker->sample_rate != opened->sample_rate) {
        sst_frontend_free(worker->frontend);
        SST_TRY(sst_frontend_new(&worker->frontend, opened->sample_rate, &asked->frontend));
    }
    sst_frontend_reset(worker->frontend);
    *worker = (analyser){worker->frontend, opened->sample_rate, &asked->to, task, 0};
    result->band_high = sst_frontend_settings(worker->frontend)->band_high;
    SST_TRY(sst_recording_feed(opened, 0, task, push, worker));
    SST_TRY(sst_frontend_finish(worker->frontend));
    SST_TRY(pull(worker));
    return sst_frame_result_end(&asked->to, task);
}

static void release_worker(void *worker) {
    sst_frontend_free(((analyser *)worker)->frontend);
}

static sst_status collect(void *context, sst_task *task) {
    request *asked = context;
    double band_high = ((analysed *)task->result)->band_high;
    if (asked->band_high == 0)
        asked->band_high = band_high;
    if (band_high != asked->band_high && !asked->bands_differ) {
        asked->bands_differ = true;
        sst_task_warn(
            task,
            "its cepstra reach %g Hz and the first recording's %g Hz; give --band-high to "
            "make them comparable",
            band_high, asked->band_high);
    }
    return sst_frame_result_collect(&asked->to, task);
}

void sst_declare_frontend_options(sst_job *job, sst_frontend_options *options) {
    static const char *const kinds[] = {"improved", "lpc", "auditory", NULL};
    const double nyquist = SST_MAX_SAMPLE_RATE / 2.0;
    sst_declare_heading(job, "Cepstra");
    sst_declare_choice(job, "kind", &options->kind, kinds, "How the envelope is estimated.");
    sst_declare_integer(job, "order", "N", &options->order, 1, SST_MAX_CEPSTRAL_ORDER,
                        "The last coefficient.");
    sst_declare_integer(
        job, "envelope-order", "N", &options->envelope_order, 1, SST_MAX_CEPSTRAL_ORDER,
        "The lifter's order, or the number of poles or filters. Default: to suit the band.");
    sst_declare_switch(job, "deltas", &options->deltas, "Add each coefficient's slope.");
    sst_declare_number(job, "window", "SECONDS", &options->window, SST_MIN_WINDOW, SST_MAX_WINDOW,
                       "The window's length.");
    sst_declare_number(job, "shift", "SECONDS", &options->shift, SST_MIN_SHIFT, SST_MAX_SHIFT,
                       "The time from one frame to the next.");
    sst_declare_number(job, "pre-emphasis", "A", &options->pre_emphasis, 0, 1,
                       "The pre-emphasis coefficient, as at 16 kHz.");
    sst_declare_number(job, "band-low", "HZ", &options->band_low, 0, nyquist,
                       "The band's lower edge.");
    sst_declare_number(
        job, "band-high", "HZ", &options->band_high, 1, nyquist,
        "The band's upper edge. Default: 8000, or half the sample rate if that is less.");
}

sst_status sst_check_frontend_options(const sst_frontend_options *options) {
    return options->band_high && options->band_high <= options->band_low
               ? SST_REFUSE("--band-low must be below --band-high")
               : SST_OK;
}

static void declare(sst_job *job, void *state) {
    static const char *const formats[] = {"csv", "tsv", "json", "htk", "npy", NULL};
    request *asked = state;
    sst_frontend_options_init(&asked->frontend, sizeof asked->frontend);
    sst_declare_output(job, formats);
    sst_declare_threads(job);
    sst_declare_audio_options(job);
    sst_declare_frontend_options(job, &asked->frontend);
}

static sst_status run(sst_job *job, void *state) {
    request *asked = state;
    SST_TRY(sst_result_settle_format(job));
    SST_TRY(sst_check_frontend_options(&asked->frontend));
    SST_TRY(sst_corpus_find(job, (sst_wanted){.recordings = true}));
    asked->to.shift = asked->frontend.shift;
    asked->to.format = job->result.format == FORMAT_HTK ? SST_FRAMES_HTK : SST_FRAMES_NPY;
    sst_add_frame_columns(job, asked->to.shift);
    for (const char *letter = asked->frontend.deltas ? "cd" : "c"; *letter; letter++)
        for (int i = 0; i <= asked->frontend.order; i++, asked->to.dimension++)
            sst_add_number_column(job, DIGITS, "%c%d", *letter, i);
    SST_TRY(sst_frame_result_open(&asked->to, job));
    sst_work work = {.stage = "cepstra",
                     .context = asked,
                     .worker_size = sizeof(analyser),
                     .release_worker = release_worker,
                     .result_size = sizeof(analysed),
                     .release_result = sst_frame_part_clear,
                     .work = analyse,
                     .collect = collect};
    return sst_work_run(&job->corpus, &work);
}

const sst_job_kind sst_cepstra_job = {
    {"cepstra", "Compute improved or LPC cepstra", "PATH...",
     "Computes the cepstra of each recording, or of the recordings in each folder. The table has "
     "one row a frame: file, time, c0, c1, ... and with --deltas d0, d1, ... The default kind "
     "gives "
     "the features that 'speechstruct structure' uses.\n"
     "An HTK or NumPy file holds one recording. For several, -o names a folder.",
     "speechstruct cepstra corpus/man/s01.wav\n"
     "speechstruct cepstra --kind lpc --band-high 4000 corpus -o cepstra.csv\n"
     "speechstruct cepstra --deltas --format npy corpus -o features"},
    sizeof(request),
    declare,
    run,
    NULL};
