/* Small symmetric matrices, and batches of points. Matrices are dense and row-major unless called
 * packed, which is the lower triangle row by row. */
#ifndef SST_STRUCTURE_LINEAR_H
#define SST_STRUCTURE_LINEAR_H

#include <stdbool.h>
#include <stddef.h>

enum {
    SST_BATCH = 256 /* points that are worked on together */
};

/* The length of a packed matrix, and so where its row `size` starts. */
static inline size_t sst_packed_size(size_t size) {
    return size * (size + 1) / 2;
}

void sst_unpack(double *matrix, const double *packed, size_t size);
void sst_keep_diagonal(double *matrix, size_t size);

/* Overwrites the lower triangle with L, where L L' is the matrix. False if it is singular, as far
 * as features in single precision can tell. */
bool sst_cholesky(double *matrix, size_t size);

/* Fills the lower triangle of `inverse` with the inverse of L. */
void sst_invert_factor(double *inverse, const double *factor, size_t size);

/* Fills `inverse` with the inverse of L L'. */
void sst_invert(double *inverse, const double *factor, size_t size);

/* ln det (L L'). */
double sst_log_determinant(const double *factor, size_t size);

/* Replaces each row x of `points` by the inverse of L times (x - mean). `mean` may be NULL. */
void sst_whiten(double *points, size_t count, const double *mean, const double *factor,
                size_t size);

/* Adds the outer products of the rows of `points` to `matrix`. */
void sst_add_scatter(double *matrix, const double *points, size_t count, size_t size);

/* to = keep x to + take x from */
static inline void sst_blend(double *to, double keep, const double *from, double take,
                             size_t count) {
    for (size_t k = 0; k < count; k++)
        to[k] = keep * to[k] + take * from[k];
}

static inline void sst_scale_values(double *values, double factor, size_t count) {
    for (size_t k = 0; k < count; k++)
        values[k] *= factor;
}

static inline double sst_dot(const double *a, const double *b, size_t size) {
    double sum = 0;
    for (size_t k = 0; k < size; k++)
        sum += a[k] * b[k];
    return sum;
}

#endif
