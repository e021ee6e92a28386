#include "vtr/local_mean.h"

#include <math.h>

#define LEAST_WEIGHT 1e-6F /* defines the mean in silence, and keeps the sums normal */

void sst_local_mean(sst_sums *frames, size_t count, double step, const sst_continuity *continuity) {
    float decay = (float)exp(-step);
    sst_sums *earlier = frames + count, sum = *continuity->carry;
    for (size_t t = 0; t < count; t++) {
        float weight = frames[t][0] + LEAST_WEIGHT;
        frames[t][0] = 1;
        frames[t] = frames[t] * weight + 1e-20F;
        earlier[t] = sum = sum * decay + frames[t];
    }
    if (continuity->handed > 0)
        *continuity->carry = earlier[continuity->handed - 1];
    sst_sums later = {0};
    for (size_t t = count; t-- > 0;) {
        sum = earlier[t] + later;
        if (!continuity->causal)
            later = (later + frames[t]) * decay;
        frames[t] = sum / sum[0];
    }
}
