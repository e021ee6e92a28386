/* From power spectra to the observations of Eq. 4. */
#include "base/memory.h"
#include "vtr/block.h"

enum {
    EDGE_BINS = 16
};

static bool is_silent(const float *spectrum) {
    size_t bin = 0;
    while (bin < SST_GRID_BINS && spectrum[bin] == SST_SILENT_POWER)
        bin++;
    return bin == SST_GRID_BINS;
}

/* A cliff at the Nyquist frequency would take poles from the resonances below it. */
static void continue_spectrum(float *spectrum, size_t valid_bins) {
    float sum = 0;
    for (size_t bin = valid_bins - EDGE_BINS; bin < valid_bins; bin++)
        sum += spectrum[bin];
    for (size_t bin = valid_bins; bin < SST_GRID_BINS; bin++)
        spectrum[bin] = sum / EDGE_BINS;
}

static void equalise(float *restrict spectrum, const float *restrict gains) {
    for (size_t bin = 0; bin < SST_GRID_STRIDE; bin++)
        spectrum[bin] *= gains[bin];
}

void sst_block_accept(sst_block *block, size_t count) {
    for (size_t t = block->count; t < block->count + count; t++) {
        float *spectrum = block->spectra + t * SST_GRID_STRIDE;
        bool silent = block->silent[t] = is_silent(spectrum);
        if (!silent)
            equalise(spectrum, block->equaliser);
        sst_network_hear(block->network, t, spectrum, silent);
        if (!silent && block->grid.valid_bins < SST_GRID_BINS)
            continue_spectrum(spectrum, block->grid.valid_bins);
    }
    block->count += count;
}

void sst_block_adapt(sst_block *block, const sst_digest *digest) {
    float *gains = sst_network_adapt(block->network, digest);
    if (block->grid.valid_bins < SST_GRID_BINS)
        continue_spectrum(gains, block->grid.valid_bins);
    block->gains = block->tables.model->observation.uses_network ? gains : NULL;
}

void sst_observe(sst_block *block, sst_tract *tract) {
    size_t stride = block->tables.shape.stride;
    memset(tract->observed, 0, block->count * stride * sizeof(float));
    sst_lpc_extras extras = {tract->bins, block->gains, tract->reflections,
                             block->reflection_stride};
    /* Rows start at c1. Each c0 lands on the float before, which is padding. */
    sst_lpc_run(block->lpc, block->spectra, SST_GRID_STRIDE, block->count, &extras,
                (sst_cepstra_layout){tract->observed - 1, stride, 1});
    for (size_t t = 0; t < block->count; t++)
        (tract->observed + t * stride)[-1] = 0;
}
