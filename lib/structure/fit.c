/* Mixtures by splitting and EM. Every step is made in terms of Mahalanobis distances and of the
 * points' own numbers, so it commutes with an affine map of the points. */
#include "base/memory.h"
#include "structure/linear.h"
#include "structure/mixture.h"

#include <math.h>

enum {
    MAX_ITERATIONS = 60
};
static const double PRIOR_FRAMES = 2;   /* the weight of the whole Gaussian in each component */
static const double LEAST_GAIN = 5e-4;  /* nats a frame */
static const double LEAST_SHARE = 1e-9; /* keeps an empty component's mean finite */

typedef struct fitter {
    const sst_points *points;
    const double *mean, *covariance;
    sst_covariance form;
    sst_mixture *mixture;
    size_t room;     /* the points, with those that fill the last tile */
    double *shares;  /* components x room: each point's weight, divided among the components */
    double *white;   /* room for the points, and then for their weights */
    double *scratch; /* for the scatter */
} fitter;

static size_t scratch_size(size_t dimension) {
    return 2 * dimension * SST_SCATTER_TILES * SST_TILE;
}

/* The E-step. Returns the mean log likelihood. */
static double share_points(const fitter *fit) {
    const sst_points *points = fit->points;
    size_t components = fit->mixture->components;
    double likelihood = 0, total = 0;
    for (size_t first = 0; first < fit->room; first += SST_TILE) {
        double shares[SST_MAX_COMPONENTS * SST_TILE], tops[SST_TILE], sums[SST_TILE] = {0};
        sst_mixture_logs(fit->mixture, points->kernels, points->values + first * points->dimension,
                         NULL, shares);
        points->kernels->exponentiate(shares, components, 1, tops);
        for (size_t c = 0; c < components; c++)
            sst_blend(sums, 1, shares + c * SST_TILE, 1, SST_TILE);
        for (size_t t = 0; t < SST_TILE; t++) {
            double weight = points->weights[first + t];
            likelihood += weight * (tops[t] + logf((float)sums[t]));
            total += weight;
            sums[t] = weight / sums[t];
        }
        for (size_t c = 0; c < components; c++) {
            double *restrict to = fit->shares + c * fit->room + first;
            for (size_t t = 0; t < SST_TILE; t++)
                to[t] = shares[c * SST_TILE + t] * sums[t];
        }
    }
    return likelihood / total;
}

/* Adds the weighted scatter about `mean` to `covariance`, and divides it all by `total`. */
static void finish_covariance(double *covariance, const sst_points *points, const double *weights,
                              const double *mean, double total, double *scratch) {
    size_t size = points->dimension;
    points->kernels->scatter(points->values, weights, sst_tile_count(points->count), size, mean,
                             covariance, scratch);
    for (size_t i = 0; i < size; i++)
        for (size_t j = 0; j <= i; j++)
            covariance[j * size + i] = covariance[i * size + j] /= total;
}

/* The M-step of one component. Returns its weight in frames. */
static double update_component(const fitter *fit, size_t c) {
    const sst_points *points = fit->points;
    size_t size = points->dimension;
    const double *shares = fit->shares + c * fit->room;
    double *mean = fit->mixture->means + c * size;
    double *covariance = fit->mixture->covariances + c * size * size;
    double total = LEAST_SHARE + points->kernels->sum(points->values, shares, fit->room / SST_TILE,
                                                      size, NULL, 0, mean);
    sst_blend(mean, 1 / total, fit->mean, LEAST_SHARE / total, size);
    for (size_t cell = 0; cell < size * size; cell++)
        covariance[cell] = PRIOR_FRAMES * fit->covariance[cell];
    finish_covariance(covariance, points, shares, mean, total + PRIOR_FRAMES, fit->scratch);
    if (fit->form == SST_COVARIANCE_DIAGONAL)
        sst_keep_diagonal(covariance, size);
    return total;
}

static bool update_components(const fitter *fit) {
    sst_mixture *mixture = fit->mixture;
    double total = 0;
    for (size_t c = 0; c < mixture->components; c++)
        total += mixture->weights[c] = update_component(fit, c);
    for (size_t c = 0; c < mixture->components; c++)
        mixture->weights[c] /= total;
    return sst_mixture_factor(mixture);
}

/* Whitens the points by component `c`, into `white`, and divides its share of them. */
static sst_division find_division(const fitter *fit, size_t c, double *direction) {
    const sst_points *points = fit->points;
    size_t size = points->dimension;
    for (size_t at = 0; at < fit->room * size; at += SST_TILE * size)
        points->kernels->transform(points->values + at, fit->mixture->means + c * size,
                                   fit->mixture->whiteners + c * size * size, size, fit->white + at,
                                   NULL);
    sst_points white = {points->kernels, fit->white, fit->shares + c * fit->room, points->count,
                        size};
    return sst_divide_points(&white, fit->white + fit->room * size, direction);
}

/* Of the heavy components, the one that is most clearly two. Halving a true Gaussian leaves
 * 1 - 2 / pi of its variance, which scores a little above zero, so that weight then decides. */
static size_t choose_component(const fitter *fit) {
    const sst_mixture *mixture = fit->mixture;
    double heaviest = 0, best = -INFINITY, direction[SST_MAX_DIMENSION];
    for (size_t c = 0; c < mixture->components; c++)
        heaviest = fmax(heaviest, mixture->weights[c]);
    size_t chosen = 0;
    for (size_t c = 0; c < mixture->components && mixture->components > 1; c++) {
        if (mixture->weights[c] < heaviest / 5)
            continue;
        double left = fmax(1 - find_division(fit, c, direction).explained, LEAST_SHARE);
        double score = mixture->weights[c] * log(0.4 / left);
        if (score > best + 1e-4) {
            best = score;
            chosen = c;
        }
    }
    return chosen;
}

/* Hands half of one component's points to a new one. */
static void split(const fitter *fit) {
    size_t size = fit->points->dimension, before = fit->mixture->components;
    size_t chosen = choose_component(fit);
    double direction[SST_MAX_DIMENSION];
    double threshold = find_division(fit, chosen, direction).threshold;
    double *kept = fit->shares + chosen * fit->room, *given = fit->shares + before * fit->room;
    for (size_t t = 0; t < fit->points->count; t++) {
        double product = 0;
        for (size_t k = 0; k < size; k++)
            product += direction[k] * fit->white[sst_tile_cell(t, k, size)];
        given[t] = product > threshold ? kept[t] : 0;
        kept[t] -= given[t];
    }
    fit->mixture->components++;
}

static bool grow(const fitter *fit, size_t components) {
    sst_mixture *mixture = fit->mixture;
    size_t size = mixture->dimension;
    mixture->components = 1;
    mixture->weights[0] = 1;
    memcpy(mixture->means, fit->mean, size * sizeof(double));
    memcpy(mixture->covariances, fit->covariance, size * size * sizeof(double));
    if (!sst_mixture_factor(mixture))
        return false;
    memcpy(fit->shares, fit->points->weights, fit->points->count * sizeof(double));
    while (mixture->components < components) {
        split(fit);
        double likelihood = -INFINITY, gain = INFINITY;
        for (int iteration = 0; iteration < MAX_ITERATIONS && gain > LEAST_GAIN; iteration++) {
            if (!update_components(fit))
                return false;
            double before = likelihood;
            likelihood = share_points(fit);
            gain = likelihood - before;
        }
    }
    return true;
}

sst_status sst_mixture_grow(sst_mixture **result, const sst_points *points, const double *mean,
                            const double *covariance, size_t components, sst_covariance form) {
    size_t size = points->dimension, room = sst_tile_count(points->count) * SST_TILE;
    fitter fit = {points,
                  mean,
                  covariance,
                  form,
                  sst_mixture_allocate(size, components),
                  room,
                  sst_allocate(room, components * sizeof(double)),
                  sst_allocate(room, (size + 1) * sizeof(double)),
                  sst_allocate(scratch_size(size), sizeof(double))};
    sst_status status =
        fit.mixture && fit.shares && fit.white && fit.scratch ? SST_OK : SST_NO_MEMORY();
    if (status == SST_OK && !grow(&fit, components))
        status = SST_FAIL(SST_ERROR_DATA, "the frames do not vary in every direction");
    free(fit.shares);
    free(fit.white);
    free(fit.scratch);
    if (status == SST_OK)
        *result = fit.mixture;
    else
        free(fit.mixture);
    return status;
}

static sst_status fit_points(sst_mixture **mixture, const sst_points *points, size_t components,
                             sst_covariance form) {
    size_t size = points->dimension;
    double *mean = sst_allocate(size * (1 + size) + scratch_size(size), sizeof *mean);
    if (!mean)
        return SST_NO_MEMORY();
    double *covariance = mean + size, *scratch = covariance + size * size;
    double count = points->kernels->sum(points->values, points->weights,
                                        sst_tile_count(points->count), size, NULL, 0, mean);
    sst_scale_values(mean, 1 / count, size);
    finish_covariance(covariance, points, points->weights, mean, count - 1, scratch);
    if (form == SST_COVARIANCE_DIAGONAL)
        sst_keep_diagonal(covariance, size);
    sst_status status = sst_mixture_grow(mixture, points, mean, covariance, components, form);
    free(mean);
    return status;
}

sst_status sst_mixture_fit(sst_mixture **mixture, const float *frames, size_t count,
                           size_t dimension, size_t components, sst_covariance covariance) {
    if (mixture)
        *mixture = NULL;
    if (!mixture || !frames)
        return SST_FAIL(SST_ERROR_ARGUMENT, "fitting a mixture needs frames");
    SST_TRY(sst_check_shape(dimension, components, covariance));
    size_t needed = components * sst_frames_per_component(dimension, covariance);
    if (count < needed)
        return SST_FAIL(SST_ERROR_DATA, "%zu frames are too few; this mixture needs %zu", count,
                        needed);
    sst_points points;
    SST_TRY(sst_points_start(&points, count, dimension));
    sst_status status = SST_OK;
    for (size_t cell = 0; cell < count * dimension && status == SST_OK; cell++) {
        points.values[sst_tile_cell(cell / dimension, cell % dimension, dimension)] = frames[cell];
        if (!isfinite(frames[cell]))
            status =
                SST_FAIL(SST_ERROR_DATA, "frame %zu holds NaN or an infinity", cell / dimension);
    }
    for (size_t t = 0; t < count; t++)
        points.weights[t] = 1;
    if (status == SST_OK)
        status = fit_points(mixture, &points, components, covariance);
    free(points.values);
    return status;
}
