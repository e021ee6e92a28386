#include <speechstruct/frontend.h>

#include "base/memory.h"
#include "base/vector.h"
#include "frontend/auditory.h"
#include "frontend/background.h"
#include "frontend/framer.h"
#include "frontend/improved.h"
#include "frontend/lpc.h"
#include "frontend/queue.h"
#include "frontend/settings.h"

#include <math.h>

enum {
    BATCH = SST_MAX_LANES,
    SAMPLES_BETWEEN_REPORTS = 1 << 17
};

struct sst_frontend {
    sst_frontend_options settings;
    sst_progress progress;
    void *progress_context;
    sst_framer *framer;
    sst_lpc *lpc; /* one of these three */
    sst_improved *improved;
    sst_auditory *auditory;
    float *emphasis; /* the power gain at each bin */
    sst_background_meter meter;
    bool fresh;     /* no frame of this recording has been made; the meter is the last one's */
    float *spectra; /* a batch, of which `waiting` rows are filled */
    size_t stride, waiting;
    sst_cepstra_queue queue;
};

static void find_emphasis(sst_frontend *frontend, sst_grid grid) {
    double a = frontend->settings.pre_emphasis;
    for (size_t bin = 0; bin < grid.bins; bin++)
        frontend->emphasis[bin] =
            (float)(1 + a * a - 2 * a * cos(M_PI * (double)bin / (double)(grid.bins - 1)));
}

static sst_status prepare(sst_frontend *frontend, double sample_rate,
                          const sst_frontend_options *options) {
    SST_TRY(sst_frontend_resolve(&frontend->settings, options, sample_rate));
    sst_frontend_options *settings = &frontend->settings;
    frontend->progress = settings->progress;
    frontend->progress_context = settings->progress_context;
    settings->progress = NULL;
    settings->progress_context = NULL;
    sst_isa isa = sst_isa_in_use();
    sst_spectrum_settings spectrum = {sample_rate, settings->window, settings->pre_emphasis,
                                      settings->band_high};
    SST_TRY(sst_framer_new(&frontend->framer, &spectrum, settings->shift, isa));
    sst_grid grid = sst_framer_grid(frontend->framer);
    frontend->stride = grid.stride;
    frontend->spectra = sst_allocate((BATCH + 1) * grid.stride, sizeof(float));
    if (!frontend->spectra)
        return SST_NO_MEMORY();
    frontend->emphasis = frontend->spectra + BATCH * grid.stride;
    find_emphasis(frontend, grid);
    frontend->queue = (sst_cepstra_queue){.width = settings->order + 1, .deltas = settings->deltas};
    sst_band band = {(size_t)(settings->band_low / grid.bin_hz),
                     (size_t)(settings->band_high / grid.bin_hz), settings->envelope_order};
    if (settings->kind == SST_CEPSTRUM_LPC)
        return sst_lpc_new(&frontend->lpc, &(sst_lpc_settings){band, 1, settings->order, 1}, isa);
    if (settings->kind == SST_CEPSTRUM_AUDITORY)
        return sst_auditory_new(&frontend->auditory, band, grid.bin_hz, frontend->emphasis,
                                settings->order, isa);
    return sst_improved_new(&frontend->improved, band, settings->order, isa);
}

sst_status sst_frontend_new(sst_frontend **frontend, double sample_rate,
                            const sst_frontend_options *options) {
    if (!frontend)
        return SST_FAIL(SST_ERROR_ARGUMENT, "there is nowhere to put the front end");
    *frontend = NULL;
    sst_frontend *made = sst_allocate(1, sizeof *made);
    if (!made)
        return SST_NO_MEMORY();
    sst_status status = prepare(made, sample_rate, options);
    if (status == SST_OK)
        *frontend = made;
    else
        sst_frontend_free(made);
    return status;
}

void sst_frontend_free(sst_frontend *frontend) {
    if (!frontend)
        return;
    sst_framer_free(frontend->framer);
    sst_lpc_free(frontend->lpc);
    sst_improved_free(frontend->improved);
    sst_auditory_free(frontend->auditory);
    free(frontend->spectra);
    free(frontend->queue.rows);
    free(frontend);
}

const sst_frontend_options *sst_frontend_settings(const sst_frontend *frontend) {
    return &frontend->settings;
}

size_t sst_frontend_dimension(const sst_frontend *frontend) {
    return frontend->queue.width * (frontend->queue.deltas ? 2 : 1);
}

void sst_frontend_reset(sst_frontend *frontend) {
    sst_framer_start(frontend->framer, 0);
    frontend->waiting = frontend->queue.next = frontend->queue.count = 0;
    frontend->queue.finished = false;
    frontend->fresh = true;
}

sst_background sst_frontend_background(const sst_frontend *frontend, size_t frames) {
    return frontend->meter.frames == frames
               ? sst_background_read(&frontend->meter, frontend->settings.shift)
               : (sst_background){0};
}

static sst_status analyse_batch(sst_frontend *frontend) {
    size_t count = frontend->waiting;
    if (count == 0)
        return SST_OK;
    sst_cepstra_layout output = {.frame_stride = frontend->queue.width, .coefficient_stride = 1};
    SST_TRY(sst_cepstra_queue_add(&frontend->queue, count, &output.values));
    if (frontend->fresh)
        frontend->meter = (sst_background_meter){0};
    frontend->fresh = false;
    sst_background_measure(&frontend->meter, frontend->spectra, count,
                           sst_framer_grid(frontend->framer), frontend->emphasis);
    if (frontend->auditory)
        frontend->auditory->kernels->run(frontend->auditory, frontend->spectra, frontend->stride,
                                         count, output);
    else if (frontend->lpc)
        sst_lpc_run(frontend->lpc, frontend->spectra, frontend->stride, count, NULL, output);
    else
        sst_improved_run(frontend->improved, frontend->spectra, frontend->stride, count, output);
    frontend->waiting = 0;
    return SST_OK;
}

static sst_status analyse_full_batches(sst_frontend *frontend) {
    for (;;) {
        float *room = frontend->spectra + frontend->waiting * frontend->stride;
        frontend->waiting += sst_framer_pull(frontend->framer, room, BATCH - frontend->waiting);
        if (frontend->waiting < BATCH)
            return SST_OK;
        SST_TRY(analyse_batch(frontend));
    }
}

sst_status sst_frontend_push(sst_frontend *frontend, const float *samples, size_t count) {
    if (!frontend || (!samples && count > 0))
        return SST_FAIL(SST_ERROR_ARGUMENT, "the front end or the samples are missing");
    for (size_t done = 0, taken; done < count; done += taken) {
        SST_TRY(sst_framer_push(frontend->framer, samples + done, count - done, &taken));
        SST_TRY(analyse_full_batches(frontend));
    }
    return analyse_batch(frontend);
}

sst_status sst_frontend_finish(sst_frontend *frontend) {
    if (!frontend)
        return SST_FAIL(SST_ERROR_ARGUMENT, "the front end is missing");
    SST_TRY(sst_framer_finish(frontend->framer));
    SST_TRY(analyse_full_batches(frontend));
    SST_TRY(analyse_batch(frontend));
    frontend->queue.finished = true;
    return SST_OK;
}

size_t sst_frontend_pull(sst_frontend *frontend, float *frames, size_t capacity) {
    return sst_cepstra_queue_pull(&frontend->queue, frames, capacity);
}

static sst_status run_into(sst_frontend *frontend, const float *samples, size_t count,
                           float *frames) {
    size_t dimension = sst_frontend_dimension(frontend);
    for (size_t done = 0; done < count;) {
        size_t chunk = sst_min_size(count - done, SAMPLES_BETWEEN_REPORTS);
        SST_TRY(sst_frontend_push(frontend, samples + done, chunk));
        frames += dimension * sst_frontend_pull(frontend, frames, SIZE_MAX);
        done += chunk;
        if (frontend->progress &&
            frontend->progress(frontend->progress_context, (double)done / count))
            return SST_FAIL(SST_ERROR_CANCELLED, "the analysis was cancelled");
    }
    SST_TRY(sst_frontend_finish(frontend));
    sst_frontend_pull(frontend, frames, SIZE_MAX);
    return SST_OK;
}

sst_status sst_frontend_run(sst_frontend *frontend, const float *samples, size_t count,
                            float **frames, size_t *frame_count) {
    if (!frames || !frame_count)
        return SST_FAIL(SST_ERROR_ARGUMENT, "there is nowhere to put the frames");
    *frames = NULL;
    *frame_count = 0;
    if (!frontend || (!samples && count > 0))
        return SST_FAIL(SST_ERROR_ARGUMENT, "the front end or the samples are missing");
    size_t total = sst_framer_frame_count(frontend->framer, count);
    float *rows = sst_allocate(total, sst_frontend_dimension(frontend) * sizeof *rows);
    if (!rows)
        return SST_NO_MEMORY();
    sst_frontend_reset(frontend);
    sst_status status = run_into(frontend, samples, count, rows);
    sst_frontend_reset(frontend);
    if (status != SST_OK) {
        free(rows);
        return status;
    }
    *frames = rows;
    *frame_count = total;
    return SST_OK;
}
