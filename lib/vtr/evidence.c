/* One resonance at a time, given the others: the steps that all the decoders share. */
#include "base/memory.h"
#include "vtr/block.h"

void sst_evidence(const sst_block *block, size_t k, size_t first, size_t step, const float *left,
                  size_t rows, float *scores) {
    sst_frames frames = {block->states + first, block->weights + first,
                         block->log_priors[k] + first * block->tables.shape.level_stride, step};
    block->kernels->score(&block->tables, k, frames, left, rows, scores);
}

void sst_open_resonance(sst_block *block, size_t k) {
    const sst_shape *shape = &block->tables.shape;
    for (size_t t = 0; t < block->count; t += SST_BATCH) {
        size_t rows = sst_min_size(SST_BATCH, block->count - t);
        float *left = block->residual + t * shape->stride;
        float *scores = block->chain.likelihoods + t * shape->entries;
        block->kernels->add(left, block->parts[k] + t * shape->stride, 1, rows * shape->stride,
                            left);
        sst_evidence(block, k, t, 1, left, rows, scores);
        block->kernels->exponentiate(shape, scores, rows, block->chain.peaks + t);
    }
}

void sst_close_resonance(sst_block *block, size_t k) {
    size_t stride = block->tables.shape.stride;
    for (size_t t = 0; t < block->count; t += SST_BATCH) {
        size_t rows = sst_min_size(SST_BATCH, block->count - t);
        float *left = block->residual + t * stride, *part = block->parts[k] + t * stride;
        block->kernels->expect(&block->tables, k, &block->chain, t, rows, block->scratch, part);
        block->kernels->add(left, part, -1, rows * stride, left);
    }
}

void sst_report_resonance(const sst_block *block, sst_tract *tract, size_t k) {
    const sst_shape *shape = &block->tables.shape;
    float step = block->tables.resonances[k].step;
    for (size_t t = 0; t < block->count; t++) {
        const float *moments = block->parts[k] + t * shape->stride + shape->cepstra;
        float mean = moments[SST_COLUMN_FREQUENCY], scale = tract->scales[t];
        float variance = moments[SST_COLUMN_SQUARED_FREQUENCY] - mean * mean;
        size_t at = t * shape->resonances + k;
        tract->path.frequencies[at] = scale * mean;
        tract->path.bandwidths[at] = scale * moments[SST_COLUMN_BANDWIDTH];
        /* A level stands for all the frequencies that round to it. */
        tract->variances[at] = scale * scale * ((variance > 0 ? variance : 0) + step * step / 12);
    }
}

void sst_joint_residual(const sst_block *block, const sst_tract *tract, size_t t,
                        const uint16_t *entries, float *residual) {
    block->kernels->subtract_entries(&block->tables, block->states[t],
                                     tract->observed + t * block->tables.shape.stride, entries,
                                     residual);
}

float sst_joint_evidence(const sst_block *block, const sst_tract *tract, size_t t,
                         const uint16_t *entries) {
    const sst_tables *tables = &block->tables;
    const sst_state_tables *state = &tables->states[block->states[t]];
    _Alignas(SST_ALIGNMENT) float residual[SST_MAX_STRIDE];
    sst_joint_residual(block, tract, t, entries, residual);
    float distance =
        block->kernels->triple_product(residual, residual, state->precision, tables->shape.stride);
    float score = block->weights[t] * (state->log_normaliser - distance / 2);
    size_t stride = tables->shape.level_stride;
    for (size_t k = 0; k < tables->shape.resonances; k++)
        score += tables->resonances[k].bandwidth_prior[entries[k]] +
                 block->log_priors[k][t * stride + (entries[k] & (stride - 1))];
    return score;
}
