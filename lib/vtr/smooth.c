/* The smooth decoder: forward-backward along each resonance in turn, with the others held at their
 * expected cepstra. This is mean-field inference in the model of Eq. 4 and 5. */
#include "vtr/recogniser.h"

void sst_update_resonance(sst_block *block, size_t k) {
    sst_open_resonance(block, k);
    block->kernels->forward_backward(&block->tables, k, block->dynamics, block->count,
                                     &block->chain);
    sst_close_resonance(block, k);
}

void sst_sweep(sst_block *block, const sst_tract *tract) {
    for (size_t k = 0; k < block->tables.shape.resonances; k++)
        sst_update_resonance(block, k);
    if (block->inferring && tract->index == 0)
        sst_revise_states(block);
}

void sst_smooth_decode(sst_block *block, sst_tract *tract) {
    size_t resonances = block->tables.shape.resonances;
    /* From the network's start, a second sweep is only worth its time for revising the states. */
    if (sst_network_resonances(block) < resonances || block->inferring)
        sst_sweep(block, tract);
    for (size_t k = 0; k < resonances; k++)
        sst_update_resonance(block, k);
    for (size_t k = 0; k < resonances; k++)
        sst_report_resonance(block, tract, k);
}
