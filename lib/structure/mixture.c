#include "structure/mixture.h"

#include "base/memory.h"
#include "structure/linear.h"

#include <math.h>

sst_status sst_check_shape(size_t dimension, size_t components, sst_covariance covariance) {
    if (dimension == 0 || components == 0)
        return SST_FAIL(SST_ERROR_ARGUMENT, "a mixture needs at least one component and feature");
    if ((unsigned)covariance > SST_COVARIANCE_DIAGONAL)
        return SST_FAIL(SST_ERROR_ARGUMENT, "there is no such form of covariance");
    if (dimension > SST_MAX_DIMENSION)
        return SST_FAIL(SST_ERROR_LIMIT, "%zu features; the limit is %d", dimension,
                        SST_MAX_DIMENSION);
    if (components > SST_MAX_COMPONENTS)
        return SST_FAIL(SST_ERROR_LIMIT, "%zu components; the limit is %d", components,
                        SST_MAX_COMPONENTS);
    return SST_OK;
}

sst_mixture *sst_mixture_allocate(size_t dimension, size_t components) {
    size_t cells = dimension * dimension, values = components * (2 + dimension + 3 * cells);
    sst_mixture *mixture = sst_allocate(1, sizeof *mixture + values * sizeof(double));
    if (!mixture)
        return NULL;
    mixture->dimension = dimension;
    mixture->components = components;
    mixture->weights = mixture->storage;
    mixture->log_scales = mixture->weights + components;
    mixture->means = mixture->log_scales + components;
    mixture->covariances = mixture->means + components * dimension;
    mixture->factors = mixture->covariances + components * cells;
    mixture->whiteners = mixture->factors + components * cells;
    return mixture;
}

bool sst_mixture_factor(sst_mixture *mixture) {
    size_t size = mixture->dimension, cells = size * size;
    memcpy(mixture->factors, mixture->covariances, mixture->components * cells * sizeof(double));
    for (size_t c = 0; c < mixture->components; c++) {
        double *factor = mixture->factors + c * cells;
        if (!sst_cholesky(factor, size))
            return false;
        sst_invert_factor(mixture->whiteners + c * cells, factor, size);
        mixture->log_scales[c] =
            log(mixture->weights[c]) -
            (sst_log_determinant(factor, size) + (double)size * log(2 * M_PI)) / 2;
    }
    return true;
}

static bool is_symmetric(const double *matrix, size_t size) {
    for (size_t i = 0; i < size; i++)
        for (size_t j = 0; j <= i; j++) {
            double scale = sqrt(fabs(matrix[i * size + i])) * sqrt(fabs(matrix[j * size + j]));
            if (!(fabs(matrix[i * size + j] - matrix[j * size + i]) <= 1e-6 * scale))
                return false;
        }
    return true;
}

static const char *fault_in(sst_mixture *mixture, const double *weights) {
    size_t size = mixture->dimension;
    double total = 0;
    for (size_t c = 0; c < mixture->components; c++)
        total += weights ? weights[c] : 1;
    for (size_t c = 0; c < mixture->components; c++) {
        mixture->weights[c] = (weights ? weights[c] : 1) / total;
        if (!(total > 0 && mixture->weights[c] > 0))
            return "a weight is not a positive number";
        for (size_t k = 0; k < size; k++)
            if (!isfinite(mixture->means[c * size + k]))
                return "a mean holds NaN or an infinity";
        if (!is_symmetric(mixture->covariances + c * size * size, size))
            return "a covariance is not a symmetric matrix of numbers";
    }
    return sst_mixture_factor(mixture) ? NULL : "a covariance is not positive definite";
}

sst_status sst_mixture_new(sst_mixture **result, size_t dimension, size_t components,
                           const double *weights, const double *means, const double *covariances) {
    if (result)
        *result = NULL;
    if (!result || !means || !covariances)
        return SST_FAIL(SST_ERROR_ARGUMENT, "a mixture needs means and covariances");
    SST_TRY(sst_check_shape(dimension, components, SST_COVARIANCE_FULL));
    sst_mixture *mixture = sst_mixture_allocate(dimension, components);
    if (!mixture)
        return SST_NO_MEMORY();
    memcpy(mixture->means, means, components * dimension * sizeof *means);
    memcpy(mixture->covariances, covariances, components * dimension * dimension * sizeof *means);
    const char *fault = fault_in(mixture, weights);
    if (fault) {
        free(mixture);
        return SST_FAIL(SST_ERROR_DATA, "%s", fault);
    }
    *result = mixture;
    return SST_OK;
}

void sst_component_logs(const sst_mixture *mixture, size_t component, const double *points,
                        size_t count, double *scratch, double *logs) {
    size_t size = mixture->dimension;
    memcpy(scratch, points, count * size * sizeof *points);
    sst_whiten(scratch, count, mixture->means + component * size,
               mixture->factors + component * size * size, size);
    for (size_t t = 0; t < count; t++, scratch += size)
        logs[t] = mixture->log_scales[component] - sst_dot(scratch, scratch, size) / 2;
}

void sst_mixture_logs(const sst_mixture *mixture, const sst_tile_kernels *kernels,
                      const double *tile, const double *origin, double *logs) {
    size_t size = mixture->dimension;
    for (size_t c = 0; c < mixture->components; c++, logs += SST_TILE) {
        double shift[SST_MAX_DIMENSION], log_scale = mixture->log_scales[c];
        for (size_t k = 0; k < size; k++)
            shift[k] = mixture->means[c * size + k] - (origin ? origin[k] : 0);
        kernels->transform(tile, shift, mixture->whiteners + c * size * size, size, NULL, logs);
        for (size_t t = 0; t < SST_TILE; t++)
            logs[t] = log_scale - logs[t] / 2;
    }
}

sst_status sst_points_start(sst_points *points, size_t count, size_t dimension) {
    size_t room = sst_tile_count(count) * SST_TILE;
    double *values = sst_allocate(room, (dimension + 1) * sizeof *values);
    if (!values)
        return SST_NO_MEMORY();
    *points = (sst_points){SST_SELECT_KERNELS(sst_tile_kernels, sst_isa_in_use()), values,
                           values + room * dimension, count, dimension};
    return SST_OK;
}

double sst_log_sum(const double *logs, size_t count, double power) {
    size_t top = 0;
    for (size_t k = 1; k < count; k++)
        if (logs[k] > logs[top])
            top = k;
    double sum = 1;
    for (size_t k = 0; k < count; k++) {
        double below = power * (logs[k] - logs[top]);
        if (k != top && below > -40)
            sum += exp(below);
    }
    return power * logs[top] + log(sum);
}

void sst_mixture_free(sst_mixture *mixture) {
    free(mixture);
}

size_t sst_mixture_dimension(const sst_mixture *mixture) {
    return mixture->dimension;
}

size_t sst_mixture_component_count(const sst_mixture *mixture) {
    return mixture->components;
}

const double *sst_mixture_weights(const sst_mixture *mixture) {
    return mixture->weights;
}

const double *sst_mixture_means(const sst_mixture *mixture) {
    return mixture->means;
}

const double *sst_mixture_covariances(const sst_mixture *mixture) {
    return mixture->covariances;
}
