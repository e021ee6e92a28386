#include "io/audio/mix.h"

#include <string.h>

void sst_mix_apply(const sst_mix *from, const sst_mix *to, size_t channels, const float *frames,
                   size_t count, float *samples) {
    memset(samples, 0, count * sizeof *samples);
    for (size_t c = 0; c < channels && count > 0; c++) {
        float weight = from->weights[c], slope = (to->weights[c] - weight) / (float)count;
        for (int i = 0; (weight != 0 || slope != 0) && i < (int)count; i++)
            samples[i] += (weight + slope * (float)i) * frames[(size_t)i * channels + c];
    }
}
