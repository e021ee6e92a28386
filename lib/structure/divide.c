/* Two-means from several starts. None is a random vector or an axis, so the division turns with
 * the points. */
#include "base/memory.h"
#include "structure/linear.h"
#include "structure/mixture.h"

#include <math.h>

enum {
    STARTS = 8,
    ITERATIONS = 15
};

/* Moves the plane to lie midway between the means of its two sides. The points' mean is 0. */
static sst_division improve(const sst_points *points, double total, double *direction,
                            double threshold) {
    size_t size = points->dimension;
    double sum[SST_MAX_DIMENSION];
    double above =
        points->kernels->sum(points->values, points->weights, sst_tile_count(points->count), size,
                             direction, threshold, sum);
    double below = total - above;
    if (!(above > 1e-6 && below > 1e-6))
        return (sst_division){threshold, 0};
    double squares = sst_dot(sum, sum, size);
    memcpy(direction, sum, size * sizeof *sum);
    return (sst_division){squares * (1 / above - 1 / below) / 2, squares / (above * below)};
}

/* Two clusters of unequal weight lean toward the lighter. */
static void find_skew(const sst_points *points, double *weights, double *direction) {
    size_t size = points->dimension, tiles = sst_tile_count(points->count);
    for (size_t t = 0; t < tiles * SST_TILE; t++) {
        const double *point = points->values + sst_tile_cell(t, 0, size);
        weights[t] = 0;
        for (size_t k = 0; k < size; k++)
            weights[t] += points->weights[t] * point[k * SST_TILE] * point[k * SST_TILE];
    }
    points->kernels->sum(points->values, weights, tiles, size, NULL, 0, direction);
}

/* The point at which the weights have summed to `weight`. */
static void find_point(const sst_points *points, double weight, double *point) {
    size_t t = 0;
    while (t + 1 < points->count && (weight -= points->weights[t]) > 0)
        t++;
    for (size_t k = 0; k < points->dimension; k++)
        point[k] = points->values[sst_tile_cell(t, k, points->dimension)];
}

sst_division sst_divide_points(const sst_points *points, double *scratch, double *best) {
    size_t bytes = points->dimension * sizeof *best;
    double total = 0;
    for (size_t t = 0; t < points->count; t++)
        total += points->weights[t];
    sst_division clearest = {0};
    memset(best, 0, bytes);
    for (int start = 0; start < STARTS; start++) {
        double direction[SST_MAX_DIMENSION];
        if (start == 0)
            find_skew(points, scratch, direction);
        else /* multiples of an irrational number, which no regular order of tokens follows */
            find_point(points, total * fmod(start * M_SQRT2, 1), direction);
        sst_division found = {0}, before = {0, -1};
        for (int i = 0; i < ITERATIONS && found.explained > before.explained + 1e-4; i++) {
            before = found;
            found = improve(points, total, direction, found.threshold);
        }
        /* Starts that reach the same division tie, and rounding must not choose its sign. */
        if (found.explained > clearest.explained + 1e-4) {
            clearest = found;
            memcpy(best, direction, bytes);
        }
    }
    return clearest;
}
