#include "structure/linear.h"

#include <speechstruct/mixture.h>

#include <cblas.h>
#include <lapacke.h>
#include <math.h>
#include <string.h>

/* The least share of a feature's variance that the features before it must leave unexplained. */
static const double LEAST_PIVOT = 1e-11;

void sst_unpack(double *matrix, const double *packed, size_t size) {
    for (size_t i = 0; i < size; i++)
        for (size_t j = 0; j <= i; j++)
            matrix[i * size + j] = matrix[j * size + i] = *packed++;
}

void sst_keep_diagonal(double *matrix, size_t size) {
    for (size_t i = 0; i < size; i++)
        for (size_t j = 0; j < i; j++)
            matrix[i * size + j] = matrix[j * size + i] = 0;
}

bool sst_cholesky(double *matrix, size_t size) {
    double variances[SST_MAX_DIMENSION];
    for (size_t k = 0; k < size; k++)
        variances[k] = matrix[k * size + k];
    /* The upper triangle by columns is the lower one by rows. */
    if (LAPACKE_dpotrf_work(LAPACK_COL_MAJOR, 'U', (int)size, matrix, (int)size) != 0)
        return false;
    for (size_t k = 0; k < size; k++) {
        double root = matrix[k * size + k];
        if (!(root * root > LEAST_PIVOT * variances[k]))
            return false;
    }
    return true;
}

void sst_invert_factor(double *inverse, const double *factor, size_t size) {
    for (size_t i = 0; i < size; i++) {
        double *row = memset(inverse + i * size, 0, size * sizeof *row);
        row[i] = 1;
        for (size_t j = 0; j < i; j++)
            sst_blend(row, 1, inverse + j * size, -factor[i * size + j], j + 1);
        sst_scale_values(row, 1 / factor[i * size + i], i + 1);
    }
}

void sst_invert(double *inverse, const double *factor, size_t size) {
    memcpy(inverse, factor, size * size * sizeof *inverse);
    (void)LAPACKE_dpotri_work(LAPACK_COL_MAJOR, 'U', (int)size, inverse, (int)size);
    for (size_t i = 0; i < size; i++)
        for (size_t j = 0; j < i; j++)
            inverse[j * size + i] = inverse[i * size + j];
}

double sst_log_determinant(const double *factor, size_t size) {
    double sum = 0;
    for (size_t k = 0; k < size; k++)
        sum += log(factor[k * size + k]);
    return 2 * sum;
}

void sst_whiten(double *points, size_t count, const double *mean, const double *factor,
                size_t size) {
    for (size_t t = 0; mean && t < count; t++)
        sst_blend(points + t * size, 1, mean, -1, size);
    cblas_dtrsm(CblasRowMajor, CblasRight, CblasLower, CblasTrans, CblasNonUnit, (int)count,
                (int)size, 1, factor, (int)size, points, (int)size);
}

void sst_add_scatter(double *matrix, const double *points, size_t count, size_t size) {
    cblas_dsyrk(CblasRowMajor, CblasLower, CblasTrans, (int)size, (int)count, 1, points, (int)size,
                1, matrix, (int)size);
    for (size_t i = 0; i < size; i++)
        for (size_t j = 0; j < i; j++)
            matrix[j * size + i] = matrix[i * size + j];
}
