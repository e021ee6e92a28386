#include "vtr/summary.h"

#include "base/memory.h"
#include "vtr/exact_sum.h"

#include <math.h>

#define LEAST_PAUSE 0.05 /* of the frames: the share from which the noise is judged */

void sst_summarise_frames(sst_summary *summary, const sst_block *block, size_t first, size_t count,
                          uint64_t frame) {
    for (size_t t = first; t < first + count; t++) {
        sst_add_exactly(&summary->clipped_frames, block->spectra[(t + 1) * SST_GRID_STRIDE - 1]);
        summary->sounding_frames += !block->silent[t];
        summary->unmeasured_frames += !block->silent[t] && block->statuses[t] != SST_FRAME_MEASURED;
    }
    summary->frames += (double)count;
    summary->shift = block->tables.settings.shift;
    summary->background.frames = frame; /* so that it samples the same frames in any part */
    sst_background_measure(&summary->background, block->spectra + first * SST_GRID_STRIDE, count,
                           block->grid, block->emphasis);
}

static void add_meter(sst_background_meter *sum, const sst_background_meter *more) {
    sum->counted += more->counted;
    sum->power += more->power;
    for (size_t band = 0; band < SST_COARSE_BANDS; band++)
        sum->spectrum[band] += more->spectrum[band];
    for (size_t step = 0; step < SST_LEVEL_STEPS; step++)
        sum->levels[step] += more->levels[step];
}

sst_status sst_summary_add(sst_summary **summary, const sst_summary *more) {
    if (!summary || !more)
        return SST_FAIL(SST_ERROR_ARGUMENT, "the summary is NULL");
    if (!*summary)
        *summary = sst_allocate(1, sizeof **summary);
    sst_summary *sum = *summary;
    if (!sum)
        return SST_NO_MEMORY();
    sum->digests.frames += more->digests.frames;
    for (size_t i = 0; i < SST_MEANS; i++)
        sum->digests.means[i] += more->digests.means[i];
    add_meter(&sum->background, &more->background);
    sum->frames += more->frames;
    sum->clipped_frames += more->clipped_frames;
    sum->sounding_frames += more->sounding_frames;
    sum->unmeasured_frames += more->unmeasured_frames;
    sum->shift = fmax(sum->shift, more->shift);
    return SST_OK;
}

void sst_summary_free(sst_summary *summary) {
    free(summary);
}

double sst_summary_clipped_share(const sst_summary *summary) {
    return summary->frames > 0 ? summary->clipped_frames / summary->frames : 0;
}

double sst_summary_signal_to_noise(const sst_summary *summary) {
    sst_background found = sst_background_read(&summary->background, summary->shift);
    bool pauses = summary->unmeasured_frames >= LEAST_PAUSE * summary->sounding_frames;
    return found.seconds > 0 && pauses ? found.signal_to_noise / found.seconds : NAN;
}

double sst_summary_band(const sst_summary *summary) {
    sst_background found = sst_background_read(&summary->background, summary->shift);
    double band = sst_background_band(&found);
    return band > 0 ? band : NAN;
}
