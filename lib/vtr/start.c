/* Where the searches start: at the network's estimates, or else at the neutral distribution. */
#include "base/memory.h"
#include "vtr/block.h"

#define TILT_TIME 1.0    /* seconds */
#define PRIOR_WIDTH 2.5F /* in the network's expected errors */

/* The voice's tilt is what that start leaves, on average, of the first cepstra. */
static void remove_tilt(sst_block *block, sst_tract *tract) {
    const sst_tables *tables = &block->tables;
    size_t stride = tables->shape.stride;
    size_t count = sst_min_size(tables->model->observation.tilt_count, tables->shape.cepstra);
    for (size_t t = 0; t < block->count; t++) {
        const float *residual = block->residual + t * stride;
        block->sums[t] = (sst_sums){block->sonority[t], residual[0], residual[1]};
    }
    sst_follow(block, TILT_TIME, &block->history.tilt[tract->index]);
    for (size_t t = 0; t < block->count; t++)
        for (size_t n = 0; n < count; n++) {
            float tilt = block->sums[t][n + 1];
            tract->observed[t * stride + n] -= tilt;
            block->residual[t * stride + n] -= tilt;
        }
}

static void start_at_estimates(sst_block *block, const sst_tract *tract, size_t k) {
    const sst_shape *shape = &block->tables.shape;
    const sst_resonance_tables *resonance = &block->tables.resonances[k];
    for (size_t t = 0; t < block->count; t++) {
        const sst_estimate *estimate = &block->estimates[t];
        float to_model = 1 / tract->scales[t], centre = estimate->frequency[k] * to_model;
        float pull = block->pulls[t * SST_FORMANTS + k];
        /* However hard it pulls, the term stays as wide as a step, so means fall between levels. */
        float width = PRIOR_WIDTH * estimate->spread[k] * centre;
        float squared_width =
            width * width + resonance->step * resonance->step * (0.25F + pull / 2);
        block->kernels->fill_log_prior(shape, resonance->frequencies, centre, squared_width + 1,
                                       pull, block->log_priors[k] + t * shape->level_stride);
        size_t entry =
            sst_nearest_entry(&block->tables, k, centre, estimate->bandwidth[k] * to_model);
        memcpy(block->parts[k] + t * shape->stride, resonance->rows + entry * shape->stride,
               shape->stride * sizeof(float));
    }
}

static void start_neutral(sst_block *block, size_t k) {
    const sst_shape *shape = &block->tables.shape;
    memset(block->log_priors[k], 0, block->count * shape->level_stride * sizeof(float));
    for (size_t t = 0; t < block->count; t++)
        memcpy(block->parts[k] + t * shape->stride, block->tables.resonances[k].start,
               shape->stride * sizeof(float));
}

void sst_start(sst_block *block, sst_tract *tract) {
    const sst_tables *tables = &block->tables;
    size_t stride = tables->shape.stride, floats = block->count * stride;
    for (size_t t = 0; t < block->count; t++)
        block->kernels->add(tract->observed + t * stride, tables->states[block->states[t]].mean, -1,
                            stride, block->residual + t * stride);
    for (size_t k = 0; k < tables->shape.resonances; k++) {
        if (k < sst_network_resonances(block))
            start_at_estimates(block, tract, k);
        else
            start_neutral(block, k);
        block->kernels->add(block->residual, block->parts[k], -1, floats, block->residual);
    }
    remove_tilt(block, tract);
}
