/* How far the cepstra, the network and the targets are trusted in each frame. */
#include "vtr/block.h"

#include <math.h>

/* The ranges within which training/trust.py tries the decoder. */
#define LEAST_WEIGHT 0.1F
#define LEAST_PULL 0.1F
#define MOST_PULL 12.0F
/* Where a target rules, the network still knows how the neighbouring vowels bend F2 and above. */
#define PULL_WITH_TARGET 1.5F

static void weigh_frame(sst_block *block, size_t t, float novelty) {
    const sst_estimate *estimate = &block->estimates[t];
    float sonority = block->sonority[t], *pulls = block->pulls + t * SST_FORMANTS;
    float weight = sst_held_to(estimate->weight, LEAST_WEIGHT, 1);
    if (!block->tables.model->observation.uses_network)
        weight = 1;
    /* A target rules where the tract cannot be heard, and yields to a clear sound. */
    uint16_t state = block->states[t], loose = block->tables.states[state].loose;
    block->dynamics[t] = sonority >= SST_AUDIBLE ? loose : state;
    bool ruled = block->dynamics[t] != loose;
    float evidence = block->silent[t] ? 0 : novelty;
    block->weights[t] = evidence * (ruled ? sonority : weight);
    for (size_t k = 0; k < SST_FORMANTS; k++)
        pulls[k] = evidence * (!ruled  ? sst_held_to(estimate->pull[k], LEAST_PULL, MOST_PULL)
                               : k > 0 ? PULL_WITH_TARGET
                                       : 0);
}

void sst_weigh_frames(sst_block *block) {
    for (size_t t = 0; t < block->count; t++) {
        float odds = block->estimates[t].sonorant_odds;
        block->sonority[t] = block->silent[t] || odds < 1e-6F ? 0 : sst_share(odds);
    }
    /* Frames closer together than the model's repeat each other's evidence. */
    float novelty = (float)fmin(1, block->tables.settings.shift / SST_MODEL_SHIFT);
    sst_fill_statuses(block);
    for (size_t t = 0; t < block->count; t++)
        weigh_frame(block, t, novelty);
}
