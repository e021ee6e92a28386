/* The network's inner loops. Values and weights are integers, whose products are exact. Those of 16
 * bits are twice as fast as those of floats, and those of 8 bits four times. */
#ifndef SST_VTR_NETWORK_KERNELS_H
#define SST_VTR_NETWORK_KERNELS_H

#include "base/isa.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define SST_UNIT 512.0F     /* the sst_fixed that stands for 1, */
#define SST_BYTE_UNIT 32.0F /* and the byte that does so in a hidden layer */
enum {
    SST_BANDS = 140,
    SST_FEATURES = 144,
    SST_BYTE_ZERO = 128,    /* the byte that stands for 0 in a state */
    SST_PANEL = 16,         /* outputs whose weights lie together */
    SST_LAYER_MULTIPLE = 48 /* of a layer's outputs */
};

typedef int16_t sst_fixed;

/* Rows of a layer's inputs. The width and the stride are in bytes, and multiples of four. */
typedef struct sst_piece {
    const void *rows;
    size_t width, stride;
} sst_piece;

/* Sums are (inputs x matrix) x steps + biases, in units of 1 / SST_UNIT. An input row is the rows
 * of the pieces, side by side. */
typedef struct sst_layer {
    /* For each panel and each four bytes of inputs, each output's four bytes of weights. */
    const void *matrix;
    /* Either inputs are unsigned bytes, and weights run from -64 to 64. Or both have 16 bits, and
     * an output's weights add up to less than 2^16 in size. No sum then overflows. */
    bool of_bytes;
    const float *steps, *biases;
    size_t outputs;
    sst_piece pieces[3]; /* those that are not needed have no width */
} sst_layer;

/* Where the sums go, in rows that are `outputs` apart. Any may be NULL, but not all. */
typedef struct sst_results {
    bool rectified;        /* sums below 0 become 0, */
    const sst_fixed *base; /* and then this is added */
    sst_fixed *fixed;
    uint8_t *bytes;         /* a hidden layer's if rectified, and else a state's */
    const float *narrowing; /* for a state: each output's steps of a byte in one of an sst_fixed */
    float *reals;           /* in place of all the others */
} sst_results;

typedef struct sst_network_kernels {
    /* Writes a spectrum's log bands, less their total, and returns the log of that total. */
    float (*bands)(const float *spectrum, sst_fixed *features);
    /* A row's bits do not depend on how many rows go with it. */
    void (*apply)(const sst_layer *layer, size_t rows, const sst_results *results);
    void (*exponentiate)(float *values, size_t count);
    /* Add weight x value to `sums`, and weight x value^2 to `squares` unless that is NULL. */
    void (*add_features)(const sst_fixed *features, float weight, float *sums, float *squares);
    void (*add_hidden)(const uint8_t *hidden, size_t count, float weight, float *sums);
} sst_network_kernels;

SST_DECLARE_KERNELS(sst_network_kernels);

/* Where a band starts on the canonical grid: single bins to 2.5 kHz, then twos to 5 kHz, and fours
 * to 7.5 kHz. */
static inline size_t sst_band_start(size_t band) {
    return band < 80 ? band : band < 120 ? 2 * band - 80 : 4 * band - 320;
}

#endif
