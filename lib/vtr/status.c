/* What supports each frame's values. */
#include "vtr/block.h"

#include <string.h>

#define SUPPORT_TIME 10.0 /* for which a stream infers frames after a measured one */

void sst_fill_statuses(sst_block *block) {
    uint64_t reach = (uint64_t)(SUPPORT_TIME / block->tables.settings.shift);
    uint64_t start = block->history.frames, supported_until = block->history.supported_until;
    for (size_t t = 0; t < block->count; t++) {
        bool measured = block->sonority[t] >= 0.5F;
        if (measured)
            supported_until = start + t + reach;
        bool supported = !block->causal || start + t < supported_until;
        block->statuses[t] = measured    ? SST_FRAME_MEASURED
                             : supported ? SST_FRAME_INFERRED
                                         : SST_FRAME_NONE;
        if (t + 1 == block->handed)
            block->history.supported_until = supported_until;
    }
    if (!block->causal && supported_until <= start)
        memset(block->statuses, SST_FRAME_NONE, block->count);
}
