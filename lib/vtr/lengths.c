/* The length of the vocal tract, which scales every frequency of the model. */
#include "vtr/block.h"

#include <math.h>

#define FOLLOWING_TIME 0.7 /* seconds: short enough for a change of speaker */
#define LEAST_SCALE 0.7F
#define MOST_SCALE 2.0F

uint16_t sst_band_bins(double band, double scale) {
    double bins = band * scale / SST_BIN_HZ + 0.5;
    return (uint16_t)(bins < SST_GRID_BINS - 1 ? bins : SST_GRID_BINS - 1);
}

double sst_choose_tracts(sst_block *block, const sst_tracker_options *options) {
    const sst_observation_settings *settings = &options->model->observation;
    double scale = options->tract_length > 0 ? SST_REFERENCE_TRACT_LENGTH / options->tract_length
                   : settings->uses_network  ? 0
                                             : settings->scales[0];
    block->tract_count = 1 + (options->keep_paths ? settings->scale_count : 0);
    for (size_t i = 0; i < block->tract_count; i++)
        block->tracts[i] =
            (sst_tract){.index = i, .fixed_scale = i ? settings->scales[i - 1] : scale};
    double band = options->model->codebook.band;
    if (settings->uses_network)
        return band;
    return fmin(band, (double)(block->grid.valid_bins - 1) * SST_BIN_HZ / scale);
}

static void follow_network(sst_block *block) {
    for (size_t t = 0; t < block->count; t++) {
        float scale = block->estimates[t].scale;
        scale = scale < LEAST_SCALE ? LEAST_SCALE : scale > MOST_SCALE ? MOST_SCALE : scale;
        block->sums[t] = (sst_sums){block->sonority[t], scale};
    }
    sst_follow(block, FOLLOWING_TIME, &block->history.scale);
}

/* The band ends on a bin, and the scale follows it. */
void sst_size_tract(sst_block *block, sst_tract *tract) {
    double band = block->tables.settings.band;
    if (tract->fixed_scale == 0)
        follow_network(block);
    for (size_t t = 0; t < block->count; t++) {
        double scale = tract->fixed_scale > 0 ? tract->fixed_scale : block->sums[t][1];
        tract->bins[t] = sst_band_bins(band, scale);
        tract->scales[t] = (float)(tract->bins[t] * SST_BIN_HZ / band);
    }
}
