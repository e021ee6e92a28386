/* What tells phones apart in a frame before any resonance has been decoded. Stored models depend on
 * the order and the units, in which each cue varies by about 1 or less. */
#include "vtr/block.h"

#include <math.h>

enum {
    FORMANTS = 3,
    BANDS = 5,
    CEPSTRA = SST_CUES - 2 * FORMANTS - BANDS
};

static float bounded_log(float x) {
    return logf(x < 1e-6F ? 1e-6F : x > 1e6F ? 1e6F : x);
}

/* The levels of the bands over the first, which show friction and voicing. */
static float *put_balance(const float *spectrum, float *cue) {
    static const size_t edges[BANDS + 1] = {0, 16, 48, 96, 160, 240};
    float powers[BANDS] = {0};
    for (size_t band = 0; band < BANDS; band++)
        for (size_t bin = edges[band]; bin < edges[band + 1]; bin++)
            powers[band] += spectrum[bin];
    for (size_t band = 1; band < BANDS; band++)
        *cue++ = bounded_log(powers[band] / powers[0]) / 4;
    return cue;
}

bool sst_cue_is_retired(size_t n) {
    return n > BANDS && n < BANDS + 2 * FORMANTS && (n - BANDS) % 2 == 1;
}

void sst_take_cues(sst_block *block) {
    const sst_shape *shape = &block->tables.shape;
    const sst_tract *tract = &block->tracts[0];
    for (size_t t = 0; t < block->count; t++) {
        const sst_estimate *estimate = &block->estimates[t];
        float *cue = put_balance(block->spectra + t * SST_GRID_STRIDE, block->cues + t * SST_CUES);
        *cue++ = bounded_log(estimate->sonorant_odds) / 4;
        for (size_t k = 0; k < FORMANTS; k++) {
            float neutral = 500 * (float)(2 * k + 1) * tract->scales[t];
            *cue++ = 2 * bounded_log(estimate->frequency[k] / neutral);
            *cue++ = 0;
        }
        for (size_t n = 0; n < CEPSTRA; n++)
            *cue++ = n < shape->cepstra
                         ? tract->observed[t * shape->stride + n] * (float)(n + 4) / 4
                         : 0;
    }
}
