#ifndef SST_STRUCTURE_MIXTURE_H
#define SST_STRUCTURE_MIXTURE_H

#include "structure/tiles.h"

#include <speechstruct/mixture.h>

#include <stdbool.h>

enum {
    SST_DEFAULT_DRAWS = 4000
};

struct sst_mixture {
    size_t dimension, components;
    double *weights, *means, *covariances;
    double *factors;    /* the covariances' Cholesky factors */
    double *whiteners;  /* the factors' inverses */
    double *log_scales; /* ln of each weighted component's density at its mean */
    double storage[];
};

/* Weighted points, in tiles. */
typedef struct sst_points {
    const sst_tile_kernels *kernels;
    double *values, *weights;
    size_t count, dimension;
} sst_points;

/* Zeros. Release `values` with free(). */
sst_status sst_points_start(sst_points *points, size_t count, size_t dimension);

/* The fewest frames that can give a covariance with an inverse. */
static inline size_t sst_frames_per_component(size_t dimension, sst_covariance form) {
    return form == SST_COVARIANCE_FULL ? dimension + 1 : 2;
}

sst_status sst_check_shape(size_t dimension, size_t components, sst_covariance covariance);

/* Also replaces no draws by the default number. */
sst_status sst_check_distance(sst_distance kind, size_t *draws);

/* Zeros; NULL when memory runs out. */
sst_mixture *sst_mixture_allocate(size_t dimension, size_t components);

/* Works out the factors and scales from the parameters. False if a covariance is singular. */
bool sst_mixture_factor(sst_mixture *mixture);

/* ln of the weighted density of `component` at up to SST_BATCH points. `scratch` holds as many
 * points. */
void sst_component_logs(const sst_mixture *mixture, size_t component, const double *points,
                        size_t count, double *scratch, double *logs);

/* The same for all components and a tile of points, which are measured from `origin` unless it is
 * NULL: components x SST_TILE. */
void sst_mixture_logs(const sst_mixture *mixture, const sst_tile_kernels *kernels,
                      const double *tile, const double *origin, double *logs);

/* ln of the sum of exp(power x logs[k]). */
double sst_log_sum(const double *logs, size_t count, double power);

/* A plane through whitened points, and the share of their variance across it that it explains. */
typedef struct sst_division {
    double threshold, explained;
} sst_division;

/* Finds the two clearest clusters of whitened points. One has the points whose product with `best`
 * exceeds the threshold. `scratch` holds as many weights. */
sst_division sst_divide_points(const sst_points *points, double *scratch, double *best);

/* Starts from the Gaussian of `mean` and `covariance`, which is also a weak prior on every
 * component, and grows it by splitting and EM. */
sst_status sst_mixture_grow(sst_mixture **result, const sst_points *points, const double *mean,
                            const double *covariance, size_t components, sst_covariance form);

/* The numerical estimate of a distance, and its variance. */
sst_status sst_sample_distance(const sst_mixture *first, const sst_mixture *second,
                               sst_distance kind, size_t draws, uint64_t seed, double *distance,
                               double *variance);

#endif
