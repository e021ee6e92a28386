#include "base/memory.h"
#include "structure/assess/learning.h"

#include <lapacke.h>

sst_status sst_regression_start(sst_regression *regression, size_t capacity) {
    regression->count = capacity;
    regression->inverse = sst_allocate(2 * capacity * capacity, sizeof(double));
    if (!regression->inverse)
        return SST_NO_MEMORY();
    regression->factor = regression->inverse + capacity * capacity;
    return SST_OK;
}

void sst_regression_clear(sst_regression *regression) {
    free(regression->inverse);
}

sst_status sst_regression_invert(sst_regression *regression) {
    int count = (int)regression->count;
    if (LAPACKE_dpotrf_work(LAPACK_COL_MAJOR, 'U', count, regression->factor, count) != 0)
        return SST_FAIL(SST_ERROR_DATA, "the speakers' features are too large to hold");
    sst_invert(regression->inverse, regression->factor, regression->count);
    return SST_OK;
}

void sst_regression_fit(const sst_regression *regression, const double *targets, double *weights,
                        double *held_out) {
    size_t count = regression->count;
    for (size_t s = 0; s < count; s++) {
        const double *row = regression->inverse + s * count;
        weights[s] = sst_dot(row, targets, count);
        held_out[s] = targets[s] - weights[s] / row[s];
    }
}

double sst_regression_predict_without(const sst_regression *regression, const double *weights,
                                      const double *kernels, size_t speaker) {
    size_t count = regression->count;
    const double *row = regression->inverse + speaker * count;
    return sst_dot(kernels, weights, count) -
           sst_dot(kernels, row, count) * weights[speaker] / row[speaker];
}
