/* Distances between mixtures p and q, by stratified sampling.
 *
 * Bhattacharyya: sqrt(p q) is at most the sum, over pairs of weighted components, of
 * sqrt(p_a q_b), and each of those is a Gaussian of known mass. Points are drawn from them. The
 * ratio of the two stays between 1 / sqrt(pairs) and 1, so far mixtures are as exact as near ones.
 *
 * Kullback-Leibler: the mean of ln(p / q) over each component of p, and the reverse. */
#include "base/memory.h"
#include "base/random.h"
#include "structure/linear.h"
#include "structure/mixture.h"

typedef struct sampler {
    const sst_mixture *p, *q;
    sst_distance kind;
    sst_random random;
    double sum, variance;
    const sst_tile_kernels *kernels;
    double *points, *normals; /* a tile each; the points are measured from their Gaussian's mean */
    double *mean, *factor;    /* the Gaussian that points come from */
    double *left, *right;     /* dimension x dimension each */
    double *log_masses;
} sampler;

/* Over the components of a mixture, at each point of the tile: the sum of the roots of their
 * weighted densities, and of the densities themselves, relative to exp(top). */
typedef struct densities {
    double tops[SST_TILE], roots[SST_TILE], sums[SST_TILE];
} densities;

static void evaluate(const sampler *from, const sst_mixture *mixture, const double *origin,
                     densities *restrict found) {
    double roots[SST_MAX_COMPONENTS * SST_TILE];
    *found = (densities){0};
    sst_mixture_logs(mixture, from->kernels, from->points, origin, roots);
    from->kernels->exponentiate(roots, mixture->components, 0.5, found->tops);
    for (const double *root = roots; root < roots + mixture->components * SST_TILE;
         root += SST_TILE)
        for (size_t t = 0; t < SST_TILE; t++) {
            found->roots[t] += root[t];
            found->sums[t] += root[t] * root[t];
        }
}

static double integrand(sst_distance kind, const densities *p, const densities *q, size_t t) {
    return kind == SST_DISTANCE_KULLBACK_LEIBLER
               ? p->tops[t] - q->tops[t] + log(p->sums[t] / q->sums[t])
               : sqrt(p->sums[t] * q->sums[t]) / (p->roots[t] * q->roots[t]);
}

/* Adds `weight` times the integrand's mean over a Gaussian, from that share of `draws`. */
static void add_stratum(sampler *from, const double *mean, const double *factor, double weight,
                        size_t draws) {
    static const double no_shift[SST_MAX_DIMENSION];
    size_t size = from->p->dimension;
    size_t tiles = sst_max_size(sst_tile_count((size_t)(fabs(weight) * (double)draws)), 1);
    double first = 0, sum = 0, squares = 0, count = (double)(tiles * SST_TILE);
    for (size_t tile = 0; tile < tiles; tile++) {
        densities p, q;
        from->kernels->draw(from->normals, size, &from->random);
        from->kernels->transform(from->normals, no_shift, factor, size, from->points, NULL);
        evaluate(from, from->p, mean, &p);
        evaluate(from, from->q, mean, &q);
        if (tile == 0)
            first = integrand(from->kind, &p, &q, 0);
        for (size_t t = 0; t < SST_TILE; t++) {
            double gap = integrand(from->kind, &p, &q, t) - first;
            sum += gap;
            squares += gap * gap;
        }
    }
    from->sum += weight * (first + sum / count);
    from->variance += weight * weight * fmax(squares - sum * sum / count, 0) / (count - 1) / count;
}

static void add_components(sampler *from, const sst_mixture *mixture, double sign, size_t draws) {
    size_t size = mixture->dimension;
    for (size_t c = 0; c < mixture->components; c++)
        add_stratum(from, mixture->means + c * size, mixture->factors + c * size * size,
                    sign * mixture->weights[c], draws);
}

/* Sets `mean` and `factor` to the Gaussian that sqrt(p_a q_b) is a multiple of, and gives ln of
 * that multiple. With S the mean of the covariances A and B, its covariance is A inv(S) B. */
static bool join_components(sampler *from, size_t a, size_t b, double *log_mass) {
    size_t size = from->p->dimension, cells = size * size;
    const double *p_mean = from->p->means + a * size;
    double *left = from->left, *right = from->right, *factor = from->factor;
    double gap[SST_MAX_DIMENSION];
    memcpy(left, from->p->covariances + a * cells, cells * sizeof *left);
    memcpy(right, from->q->covariances + b * cells, cells * sizeof *right);
    memcpy(gap, from->q->means + b * size, size * sizeof *gap);
    for (size_t cell = 0; cell < cells; cell++)
        factor[cell] = (left[cell] + right[cell]) / 2;
    if (!sst_cholesky(factor, size))
        return false;
    sst_whiten(gap, 1, p_mean, factor, size);
    sst_whiten(left, size, NULL, factor, size);
    sst_whiten(right, size, NULL, factor, size);
    for (size_t i = 0; i < size; i++) {
        from->mean[i] = p_mean[i] + sst_dot(left + i * size, gap, size) / 2;
        for (size_t j = 0; j <= i; j++)
            factor[i * size + j] = sst_dot(left + i * size, right + j * size, size);
    }
    if (!sst_cholesky(factor, size))
        return false;
    *log_mass = (from->p->log_scales[a] + from->q->log_scales[b] - sst_dot(gap, gap, size) / 4 +
                 sst_log_determinant(factor, size) + (double)size * log(2 * M_PI)) /
                2;
    return true;
}

static sst_status sample_overlap(sampler *from, size_t draws) {
    size_t columns = from->q->components, pairs = from->p->components * columns;
    for (size_t pair = 0; pair < pairs; pair++)
        if (!join_components(from, pair / columns, pair % columns, &from->log_masses[pair]))
            return SST_FAIL(SST_ERROR_DATA, "two covariances are too near singular to compare");
    double log_total = sst_log_sum(from->log_masses, pairs, 1);
    for (size_t pair = 0; pair < pairs; pair++) {
        double log_mass = from->log_masses[pair];
        if (log_mass - log_total > -25 &&
            join_components(from, pair / columns, pair % columns, &log_mass))
            add_stratum(from, from->mean, from->factor, exp(log_mass - log_total), draws);
    }
    from->variance /= from->sum * from->sum;
    from->sum = -log_total - log(from->sum);
    return SST_OK;
}

sst_status sst_sample_distance(const sst_mixture *first, const sst_mixture *second,
                               sst_distance kind, size_t draws, uint64_t seed, double *distance,
                               double *variance) {
    size_t size = first->dimension, cells = size * size;
    sampler from = {.p = first,
                    .q = second,
                    .kind = kind,
                    .random = {seed},
                    .kernels = SST_SELECT_KERNELS(sst_tile_kernels, sst_isa_in_use())};
    from.points =
        sst_allocate((2 * SST_TILE + 1) * size + 3 * cells + first->components * second->components,
                     sizeof(double));
    if (!from.points)
        return SST_NO_MEMORY();
    from.normals = from.points + SST_TILE * size;
    from.mean = from.normals + SST_TILE * size;
    from.factor = from.mean + size;
    from.left = from.factor + cells;
    from.right = from.left + cells;
    from.log_masses = from.right + cells;
    sst_status status = SST_OK;
    if (kind == SST_DISTANCE_BHATTACHARYYA) {
        status = sample_overlap(&from, draws);
    } else {
        add_components(&from, first, 1, draws / 2);
        add_components(&from, second, -1, draws / 2);
    }
    free(from.points);
    *distance = from.sum;
    *variance = from.variance;
    return status;
}
