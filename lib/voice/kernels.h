/* The hot loops of the voice analysis. Lengths are multiples of SST_MAX_LANES unless it is said. */
#ifndef SST_VOICE_KERNELS_H
#define SST_VOICE_KERNELS_H

#include "base/isa.h"

#include <stddef.h>
#include <stdint.h>

enum {
    SST_LAG_GROUP = 16, /* the lags that share a window */
    SST_LONGEST_WINDOW = 160,
    SST_INTERPOLATION_REACH = 4
};

/* Output n weighs the `length` inputs from floor(n x step) on, by the row of its phase. */
typedef struct sst_polyphase {
    float *taps; /* (phases + 1) x length */
    size_t phases, length;
    double step;
} sst_polyphase;

/* A symmetric filter whose taps lie `stride` samples apart, from -reach to reach. */
typedef struct sst_filter {
    float *taps;
    int reach, stride;
} sst_filter;

typedef struct sst_voice_kernels {
    /* Outputs `first` to `first + count`, any count; from[0] is input number `origin`. */
    void (*resample)(float *to, const float *from, int64_t origin, int64_t first, size_t count,
                     const sst_polyphase *filter);
    /* Any count; it writes up to five vectors too many. */
    void (*filter)(float *to, const float *from, size_t count, const sst_filter *filter);
    /* Writes (from - level) / its peak, and returns the peak. */
    float (*normalise)(float *to, const float *from, float level, size_t count);
    /* The variance under weights that sum to 1. */
    float (*variance)(const float *samples, const float *weights, size_t count);
    /* Writes every second sample, `count` of them, and their squares. */
    void (*halve)(float *to, float *squares, const float *from, size_t count);
    /* For lag l of a group, 2 sum(w a b) / sum(w a a + w b b), where w is window[n], a is x[n] and
     * b is x[n + lag + l]. Returns sum(w a a). */
    float (*correlate)(float *to, const float *x, const float *squares, size_t lag,
                       const float *window, size_t count);
    /* Doubles the rate of `count` values, reading SST_INTERPOLATION_REACH more on each side. */
    void (*interpolate)(float *to, const float *from, size_t count);
    /* Lists the peaks that are above `least`, and within `depth` of the highest. Reads one more
     * value on each side. */
    size_t (*find_peaks)(int *places, const float *x, size_t count, float least, float depth);
    size_t (*find_largest)(const float *x, size_t count);
    /* 10 log10(real^2 + imaginary^2), floored 120 dB below the largest. */
    void (*decibels)(float *to, const float *real, const float *imaginary, size_t count);
    /* Writes a x b, and returns its sum. */
    float (*multiply)(float *to, const float *a, const float *b, size_t count);
    /* The power at `frequency`, in cycles a sample, over that at twice the frequency, under a Hann
     * window `length` samples long that is centred on x[0]. */
    float (*harmonic_ratio)(const float *x, float frequency, float length);
} sst_voice_kernels;

SST_DECLARE_KERNELS(sst_voice_kernels);

#endif
