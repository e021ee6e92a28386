/* The tracker's inner loops. Rows have the strides of the tables' shape. */
#ifndef SST_VTR_KERNELS_H
#define SST_VTR_KERNELS_H

#include "base/isa.h"
#include "vtr/tables.h"

/* A frame's likelihoods are scaled so that the best is e^SST_BEST_LOG, and none is less than
 * e^-SST_LOG_RANGE of that. Their products with transitions are then never denormal. */
#define SST_BEST_LOG 40.0F
#define SST_LOG_RANGE 46.0F

/* What the rows of one call of `score` are scored under. Row i is frame i x `step`. */
typedef struct sst_frames {
    const uint16_t *states;
    const float *weights;
    const float *log_priors; /* frames x level_stride */
    size_t step;
} sst_frames;

/* One resonance's recursions over a run of frames. */
typedef struct sst_chain {
    float *likelihoods; /* frames x entries, scaled as above */
    float *peaks;       /* frames: the best score, which that scaling removed */
    float *ahead;       /* frames x level_stride: p(level | earlier frames) */
    float *behind;      /* frames x level_stride: in proportion to p(later frames | level) */
} sst_chain;

typedef struct sst_vtr_kernels {
    /* sum = a + sign x b, over a multiple of SST_MAX_LANES floats. `sum` may be `a`. */
    void (*add)(const float *a, const float *b, float sign, size_t count, float *sum);
    /* The sum of a[i] b[i] c[i], over a multiple of SST_MAX_LANES floats. */
    float (*triple_product)(const float *a, const float *b, const float *c, size_t count);
    /* For each row and each entry C of resonance k: weight x (left' D C - C' D C / 2) + log prior
     * + log prior. Up to a term that no entry changes, this is the logarithm of Eq. 11. */
    void (*score)(const sst_tables *tables, size_t k, sst_frames frames, const float *left,
                  size_t rows, float *scores);
    /* The network's term for each level f: -pull x log(1 + (f - centre)^2 / squared_width). */
    void (*fill_log_prior)(const sst_shape *shape, const float *frequencies, float centre,
                           float squared_width, float pull, float *log_priors);
    /* Turns rows of scores into likelihoods, in place. */
    void (*exponentiate)(const sst_shape *shape, float *scores, size_t rows, float *peaks);
    /* Fills the chain's `ahead` and `behind` from its likelihoods. */
    void (*forward_backward)(const sst_tables *tables, size_t k, const uint16_t *states,
                             size_t frames, const sst_chain *chain);
    /* The expected rows of resonance k in `rows` frames from `first` on, under the posterior, which
     * is in proportion to likelihoods x ahead x behind. `scratch` holds rows x entries. */
    void (*expect)(const sst_tables *tables, size_t k, const sst_chain *chain, size_t first,
                   size_t rows, float *scratch, float *expected);
    /* residual = observed - the state's h - the row of one entry of each resonance. */
    void (*subtract_entries)(const sst_tables *tables, size_t state, const float *observed,
                             const uint16_t *entries, float *residual);
    /* Adds `log_moves` to one row of scores at each bandwidth, and returns the first best entry. */
    size_t (*best_entry)(const sst_shape *shape, const float *log_moves, float *scores);
} sst_vtr_kernels;

SST_DECLARE_KERNELS(sst_vtr_kernels);

#endif
