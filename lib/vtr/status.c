/* What supports each frame's values. */
#include "vtr/block.h"

#include <math.h>
#include <string.h>

#define VOICE 7.0F        /* the summed log odds of a run of sonorant frames that shows a voice, */
#define SUPPORT_TIME 10.0 /* from which a stream infers others for this long */

void sst_fill_statuses(sst_block *block, float novelty) {
    uint64_t reach = (uint64_t)(SUPPORT_TIME / block->tables.settings.shift);
    uint64_t start = block->history.frames, supported_until = block->history.supported_until;
    float voice = block->history.voice;
    for (size_t t = 0; t < block->count; t++) {
        bool measured = block->sonority[t] >= 0.5F;
        voice = measured ? voice + novelty * logf(block->estimates[t].sonorant_odds) : 0;
        if (voice >= VOICE)
            supported_until = start + t + reach;
        bool supported = !block->causal || start + t < supported_until;
        block->statuses[t] = measured    ? SST_FRAME_MEASURED
                             : supported ? SST_FRAME_INFERRED
                                         : SST_FRAME_NONE;
        if (t + 1 == block->handed) {
            block->history.voice = voice;
            block->history.supported_until = supported_until;
        }
    }
    if (!block->causal && supported_until <= start)
        memset(block->statuses, SST_FRAME_NONE, block->count);
}
