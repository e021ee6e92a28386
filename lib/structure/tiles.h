/* Points in tiles, so that a vector holds one feature of several points, and the kernels on them. A
 * tile is dimension x SST_TILE values; a run of tiles ends with points of no weight. */
#ifndef SST_STRUCTURE_TILES_H
#define SST_STRUCTURE_TILES_H

#include "base/isa.h"
#include "base/random.h"

#include <stddef.h>

enum {
    SST_TILE = 32
};

typedef struct sst_tile_kernels {
    /* For each point x of a tile, y = lower (x - shift). `result` and `squares`, which receive y
     * and its squared length, may be NULL. */
    void (*transform)(const double *tile, const double *shift, const double *lower, size_t size,
                      double *result, double *squares);
    /* Replaces `count` rows of SST_TILE logarithms by exp(power (log - top)), where `tops` receives
     * each column's greatest. */
    void (*exponentiate)(double *logs, size_t count, double power, double *tops);
    /* Over `tiles` tiles and their weights: the weighted sum of the points, and the total weight,
     * which is returned. With a `direction`, only of those whose product with it exceeds
     * `threshold`.
     */
    double (*sum)(const double *points, const double *weights, size_t tiles, size_t size,
                  const double *direction, double threshold, double *sum);
    /* Adds their weighted scatter about `mean` to the lower triangle of `matrix`. `scratch` holds
     * 2 SST_SCATTER_TILES tiles. */
    void (*scatter)(const double *points, const double *weights, size_t tiles, size_t size,
                    const double *mean, double *matrix, double *scratch);
    /* Fills a tile with standard normal values. */
    void (*draw)(double *tile, size_t size, sst_random *random);
} sst_tile_kernels;
SST_DECLARE_KERNELS(sst_tile_kernels);

enum {
    SST_SCATTER_TILES = 4
};

static inline size_t sst_tile_count(size_t points) {
    return (points + SST_TILE - 1) / SST_TILE;
}

/* Where a feature of a point is. */
static inline size_t sst_tile_cell(size_t point, size_t feature, size_t size) {
    return (point / SST_TILE * size + feature) * SST_TILE + point % SST_TILE;
}

#endif
