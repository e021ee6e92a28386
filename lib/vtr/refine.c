/* The smooth decoder's last step. The codebook has few bandwidths and no fifth resonance, and its
 * fit leans a little to make up, which the LPC envelope's peaks and the network do not. */
#include "vtr/block.h"

#define REACH 90 /* the model's hertz, within which a peak is the resonance's */

const float *sst_steps_to_peaks(sst_block *block, const sst_tract *tract, size_t k) {
    const sst_observation_settings *settings = &block->tables.model->observation;
    size_t resonances = block->tables.shape.resonances, count = block->count;
    float *places = block->peak_search, *steps = places + block->reflection_stride;
    const sst_envelopes envelopes = {tract->reflections, block->reflection_stride,
                                     settings->lpc_order, settings->lpc_orders};
    float band = (float)block->tables.settings.band;
    for (size_t t = 0; t < count; t++)
        places[t] = tract->path.frequencies[t * resonances + k] / (tract->scales[t] * band);
    block->peak_kernels->steps_to_peaks(&envelopes, places, REACH / band, count, steps);
    for (size_t t = 0; t < count; t++)
        places[t] =
            (steps[t > 0 ? t - 1 : t] + steps[t + 1 < count ? t + 1 : t]) / 4 + steps[t] / 2;
    for (size_t t = 0; t < count; t++)
        steps[t] = places[t] * tract->scales[t] * band;
    return steps;
}

void sst_refine(sst_block *block, sst_tract *tract) {
    for (size_t k = 0; k < sst_network_resonances(block); k++) {
        const float *steps = sst_steps_to_peaks(block, tract, k);
        for (size_t t = 0; t < block->count; t++) {
            const sst_estimate *estimate = &block->estimates[t];
            float *frequency = &tract->path.frequencies[t * block->tables.shape.resonances + k];
            /* Where a target rules, or there is no sound, the dynamics have the last word. */
            if (block->silent[t] ||
                block->dynamics[t] != block->tables.states[block->states[t]].loose)
                continue;
            *frequency += sst_share(estimate->peak_odds[k]) * steps[t];
            *frequency +=
                sst_share(estimate->frequency_odds[k]) * (estimate->frequency[k] - *frequency);
        }
    }
}
