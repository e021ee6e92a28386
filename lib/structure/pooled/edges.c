/* The pooled estimator's edges and their intervals. */
#include "base/memory.h"
#include "structure/limits.h"
#include "structure/linear.h"
#include "structure/pooled/pool.h"
#include "structure/structure.h"

/* A root exaggerates what chance leaves of a squared edge, so one that is within about this many of
 * its deviations from zero is drawn toward zero. */
static const double DOUBT = 0.7;
/* The other edges are then lengthened to keep the size, by at most this factor in their squares. */
static const double MOST_RESTORED = 1.5;

/* With equal covariances, the symmetric Kullback-Leibler distance is Mahalanobis's own. */
static double unit_of(const sst_structure *structure) {
    return structure->settings.distance == SST_DISTANCE_BHATTACHARYYA ? 1.0 / 8 : 1;
}

static sst_square square_between(const sst_metric *metric, size_t i, size_t j) {
    size_t size = metric->size;
    double observed = 0, pull = 0, chance = metric->chance[i] + metric->chance[j];
    for (size_t a = i * size, b = j * size; a < (i + 1) * size; a++, b++) {
        double gap = metric->points[a] - metric->points[b];
        observed += gap * gap;
        pull += gap * (metric->pulls[a] - metric->pulls[b]);
    }
    return (sst_square){observed, chance, 2 * chance * chance / metric->evenness,
                        observed > 0 ? 4 * chance * pull / observed : 0, metric->roughness};
}

/* Of the points' root-mean-square distance from their centre. */
static sst_square square_of_size(const sst_metric *metric) {
    size_t size = metric->size;
    double count = (double)metric->count;
    sst_square sum = {.roughness = metric->size_roughness};
    for (size_t e = 0; e < metric->count; e++) {
        const double *point = metric->points + e * size;
        double chance = metric->chance[e] / count;
        sum.observed += sst_dot(point, point, size) / count;
        sum.chance += chance * (1 - 1 / count);
        sum.chance_variance += 2 * chance * chance / metric->evenness;
        sum.slope += 4 * chance * sst_dot(point, metric->pulls + e * size, size) / count;
    }
    sum.slope = sum.observed > 0 ? sum.slope / sum.observed : 0;
    return sum;
}

static void fill_edges(const sst_structure *structure, const sst_metric *metric, double *edges) {
    size_t count = metric->count;
    double total = 0, kept = 0;
    for (size_t i = 0; i < count; i++)
        for (size_t j = i + 1; j < count; j++) {
            sst_square square = square_between(metric, i, j);
            if (structure->unrepeated)
                square.chance = square.chance_variance = 0;
            double excess = square.observed - square.chance;
            double doubt = DOUBT * DOUBT * square.chance_variance;
            total += excess;
            kept += edges[i * count + j] = excess > sqrt(doubt) ? excess - doubt / excess : 0;
        }
    double restored = kept > 0 ? fmin(fmax(total / kept, 1), MOST_RESTORED) : 1;
    sst_scale_values(edges, restored * unit_of(structure), count * count);
    sst_edges_from_distances(edges, count);
}

/* An interval always holds its estimate. */
static void find_limits(const sst_square *square, double t, double unit, double value, double *low,
                        double *high) {
    sst_length_limits(square, t, low, high);
    *low = fmin(*low * sqrt(unit), value);
    *high = fmax(*high * sqrt(unit), value);
}

static sst_status fill_intervals(sst_structure *structure, const sst_pool *pool,
                                 const sst_metric *metric, const sst_structure_options *options) {
    SST_TRY(sst_structure_allocate_limits(structure));
    size_t count = metric->count;
    double *low = structure->limits, *high = low + count * count, unit = unit_of(structure);
    double t = sst_student_limit(sst_normal_limit(options->confidence), 1 / sst_pool_freedom(pool));
    for (size_t i = 0; i < count; i++)
        for (size_t j = i + 1; j < count; j++) {
            sst_square square = square_between(metric, i, j);
            size_t cell = i * count + j;
            find_limits(&square, t, unit, structure->distances[cell], &low[cell], &high[cell]);
            low[j * count + i] = low[cell];
            high[j * count + i] = high[cell];
        }
    sst_bootstrap *intervals = &structure->intervals;
    sst_square square = square_of_size(metric);
    find_limits(&square, t, unit, structure->size, &intervals->size_low, &intervals->size_high);
    intervals->confidence = options->confidence;
    intervals->replicates = options->replicates;
    return SST_OK;
}

static sst_status estimate(sst_structure *structure, const sst_pool *pool, sst_metric *metric,
                           const sst_layout *layout, const sst_structure_options *options) {
    size_t cells = pool->count * pool->count;
    for (size_t s = 0; s < layout->stream_count; s++) {
        sst_metric_clear(metric);
        SST_TRY(sst_metric_start(metric, pool, &layout->streams[s], 1, options->covariance));
        fill_edges(structure, metric, structure->streams + s * cells);
    }
    SST_TRY(sst_structure_finish(structure));
    if (structure->unrepeated)
        return sst_structure_has_size(structure) ? SST_OK : sst_structure_keep_shape(structure);
    if (layout->stream_count > 1) {
        sst_metric_clear(metric);
        SST_TRY(sst_metric_start(metric, pool, layout->streams, layout->stream_count,
                                 options->covariance));
    }
    if (options->replicates)
        SST_TRY(fill_intervals(structure, pool, metric, options));
    if (!options->permutations)
        return SST_OK;
    structure->p_values = sst_allocate(cells, sizeof(double));
    return structure->p_values ? sst_permutation_tests(pool, metric, options, structure->p_values)
                               : SST_NO_MEMORY();
}

sst_status sst_estimate_pooled(sst_structure *structure, const sst_sample *samples,
                               const sst_layout *layout, const sst_structure_options *options) {
    sst_pool pool = {0};
    sst_metric metric = {0};
    sst_status status = sst_pool_start(&pool, samples, structure->events.count, layout);
    if (status == SST_OK)
        status = estimate(structure, &pool, &metric, layout, options);
    sst_metric_clear(&metric);
    sst_pool_clear(&pool);
    return status;
}
