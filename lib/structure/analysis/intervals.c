/* Intervals of distances and distortions, from those of the two structures' edges.
 *
 * Edges do not err independently. When an event's estimate strays, each of its edges changes by the
 * part of that step which lies along it, so two of them correlate as the cosine of the angle
 * between them; the structure itself gives the angle. What that leaves of the size's error is a
 * change of scale. */
#include "base/memory.h"
#include "structure/analysis/comparison.h"
#include "structure/limits.h"
#include "structure/linear.h"

#include <math.h>

sst_status sst_compared_take_intervals(sst_compared *compared, const sst_structure *structure,
                                       const size_t *events, size_t count) {
    const sst_bootstrap *intervals = sst_structure_bootstrap(structure);
    if (!intervals || count > SST_MAX_INTERVAL_EVENTS)
        return SST_OK;
    size_t pairs = sst_packed_size(count - 1), stride = sst_structure_count(structure);
    compared->low = sst_allocate(2 * pairs + count, sizeof(double));
    if (!compared->low)
        return SST_NO_MEMORY();
    compared->high = compared->low + pairs;
    compared->rarity = compared->high + pairs;
    for (size_t i = 0, pair = 0; i < count; i++) {
        compared->rarity[i] = 1 / fmax((double)sst_structure_tokens(structure)[events[i]], 1);
        for (size_t j = i + 1; j < count; j++, pair++) {
            compared->low[pair] = intervals->low[events[i] * stride + events[j]] / compared->unit;
            compared->high[pair] = intervals->high[events[i] * stride + events[j]] / compared->unit;
        }
    }
    double size = sst_structure_size(structure);
    compared->z = sst_normal_limit(intervals->confidence);
    compared->scale_error =
        size > 0 ? (intervals->size_high - intervals->size_low) / (2 * compared->z * size) : 0;
    return SST_OK;
}

/* The errors of one structure. Matrices are M x M. */
typedef struct errors {
    size_t count;
    double *edges, *squares;
    double *steps; /* the deviation of edge i, j that is due to event i */
    double
        *slopes;  /* each step over its edge, or over twice the edge's deviation if that is more */
    double scale; /* the variance of the change of scale */
} errors;

typedef struct pair_errors {
    errors of[2];
    double *gaps, *variances;
    double *weights, *row; /* room for a row each */
    size_t count;
    double z;
} pair_errors;

/* Row j of the covariance of the edges of event i, as far as it is due to i. */
static void add_covariances(const errors *e, size_t i, size_t j, double *restrict row) {
    const double *slopes = e->slopes + i * e->count, *from_i = e->squares + i * e->count;
    const double *from_j = e->squares + j * e->count;
    double own = row[j] + pow(e->steps[i * e->count + j], 2), half = slopes[j] / 2;
    for (size_t k = 0; k < e->count; k++)
        row[k] += half * slopes[k] * (from_i[j] + from_i[k] - from_j[k]);
    row[j] = own;
}

/* The variance that event i gives to a weighted sum of its edges. */
static double variance_at(const errors *e, size_t i, const double *weights, double *row) {
    double sum = 0;
    for (size_t j = 0; j < e->count; j++) {
        memset(row, 0, e->count * sizeof *row);
        add_covariances(e, i, j, row);
        sum += weights[j] * sst_dot(row, weights, e->count);
    }
    return fmax(sum, 0);
}

/* The change of scale that makes up the size's error. Weighted by the edges themselves, the cosines
 * have a closed sum when every step of an event is alike, which is near enough for this. */
static double scale_variance(const errors *e, double scale_error) {
    size_t count = e->count;
    double total = sst_dot(e->edges, e->edges, count * count) / 2, explained = 0;
    for (size_t i = 0; i < count; i++) {
        const double *edges = e->edges + i * count, *steps = e->steps + i * count;
        double from_centre = sst_dot(edges, edges, count) * (double)count - total;
        explained += fmax(from_centre, 0) * sst_dot(steps, steps, count) / (double)(count - 1);
    }
    return total > 0 ? fmax(scale_error * scale_error - explained / (total * total), 0) : 0;
}

static void describe(pair_errors *pair, errors *e, const sst_comparison *c, size_t structure) {
    const sst_compared *from = &c->structures[structure];
    const double *edges = sst_comparison_edges(c, structure);
    size_t count = e->count;
    for (size_t i = 0, k = 0; i < count; i++)
        for (size_t j = i + 1; j < count; j++, k++) {
            double deviation = fmax(from->high[k] - edges[k], edges[k] - from->low[k]) / from->z;
            double reach = fmax(edges[k], 2 * deviation);
            for (size_t side = 0; side < 2; side++) {
                size_t event = side ? j : i, cell = event * count + (side ? i : j);
                e->edges[cell] = edges[k];
                e->squares[cell] = edges[k] * edges[k];
                e->steps[cell] =
                    deviation * sqrt(from->rarity[event] / (from->rarity[i] + from->rarity[j]));
                e->slopes[cell] = reach > 0 ? e->steps[cell] / reach : 0;
                pair->variances[cell] += deviation * deviation;
            }
        }
    e->scale = c->options.equalise_sizes ? 0 : scale_variance(e, from->scale_error);
}

/* Leaves `gaps` NULL if there are no intervals; otherwise it is to be released with free(). */
static sst_status start(pair_errors *pair, const sst_comparison *c, size_t first, size_t second) {
    size_t count = c->matching.shared_count, cells = count * count;
    *pair = (pair_errors){.count = count, .z = c->structures[first].z};
    if (c->streams > 1 || !c->structures[first].low || !c->structures[second].low)
        return SST_OK;
    double *space = pair->gaps = sst_allocate(10 * cells + 2 * count, sizeof *space);
    if (!space)
        return SST_NO_MEMORY();
    pair->variances = space + cells;
    pair->weights = space + 10 * cells;
    pair->row = pair->weights + count;
    for (size_t side = 0; side < 2; side++) {
        double *own = space + (2 + 4 * side) * cells;
        pair->of[side] = (errors){count, own, own + cells, own + 2 * cells, own + 3 * cells, 0};
        describe(pair, &pair->of[side], c, side ? second : first);
        sst_blend(pair->gaps, 1, own, side ? -1 : 1, cells);
    }
    return SST_OK;
}

/* Of the sum of squared gaps. With C their covariance, chance adds the trace of C, and the variance
 * is 2 trace(C C) + 4 g' C g. */
static sst_square square_of_gaps(const pair_errors *pair) {
    size_t count = pair->count, cells = count * count;
    double along = 0, squares = 0, scaled = 0;
    sst_square sum = {.observed = sst_dot(pair->gaps, pair->gaps, cells) / 2};
    for (size_t i = 0; i < count; i++)
        for (size_t j = 0; j < count; j++) {
            double *row = memset(pair->row, 0, count * sizeof *row);
            add_covariances(&pair->of[0], i, j, row);
            add_covariances(&pair->of[1], i, j, row);
            along += pair->gaps[i * count + j] * sst_dot(row, pair->gaps + i * count, count);
            squares +=
                sst_dot(row, row, count) + row[j] * (pair->variances[i * count + j] - row[j]);
            sum.chance += row[j];
        }
    for (const errors *e = pair->of; e < pair->of + 2; e++) {
        along += e->scale * pow(sst_dot(pair->gaps, e->edges, cells) / 2, 2);
        scaled += e->scale * sst_dot(e->edges, e->edges, cells) / 2;
    }
    sum.chance_variance = 2 * (squares + scaled * scaled);
    sum.slope = sum.observed > 0 ? 4 * fmax(along, 0) / sum.observed : 0;
    return sum;
}

sst_status sst_comparison_distance_interval(const sst_comparison *comparison, size_t first,
                                            size_t second, double *low, double *high) {
    if (!low || !high || !sst_comparison_holds(comparison, first, second))
        return SST_FAIL(SST_ERROR_ARGUMENT,
                        "an interval needs two structures of a comparison and a place for it");
    pair_errors pair;
    *low = *high = NAN;
    SST_TRY(start(&pair, comparison, first, second));
    if (!pair.gaps)
        return SST_OK;
    sst_square square = square_of_gaps(&pair);
    sst_length_limits(&square, pair.z, low, high);
    *low /= sqrt((double)pair.count);
    *high =
        fmax(*high / sqrt((double)pair.count), sst_comparison_distance(comparison, first, second));
    free(pair.gaps);
    return SST_OK;
}

/* Chance adds sqrt(2 / pi) deviations to a gap that is truly zero, and less to a wider one. */
static void distortion_limits(const pair_errors *pair, size_t i, double *low, double *high) {
    size_t count = pair->count;
    const double *gaps = pair->gaps + i * count;
    double distortion = 0, chance = 0, variance = 0;
    for (size_t j = 0; j < count; j++) {
        double own = pair->variances[i * count + j];
        pair->weights[j] = j == i ? 0 : copysign(1, gaps[j]);
        distortion += fabs(gaps[j]);
        chance += own > 0 ? sqrt(own * M_2_PI) * exp(-gaps[j] * gaps[j] / (18 * own)) : 0;
    }
    for (const errors *e = pair->of; e < pair->of + 2; e++) {
        variance += variance_at(e, i, pair->weights, pair->row) +
                    e->scale * pow(sst_dot(pair->weights, e->edges + i * count, count), 2);
        for (size_t j = 0; j < count; j++)
            variance += pow(e->steps[j * count + i], 2);
    }
    double reach = pair->z * sqrt(variance);
    *low = fmax(distortion - fmax(reach, chance + 0.7 * reach), 0);
    *high = distortion + reach;
}

sst_status sst_comparison_distortion_intervals(const sst_comparison *comparison, size_t first,
                                               size_t second, double *low, double *high) {
    if (!low || !high || !sst_comparison_holds(comparison, first, second))
        return SST_FAIL(SST_ERROR_ARGUMENT,
                        "intervals need two structures of a comparison and a place for them");
    pair_errors pair;
    SST_TRY(start(&pair, comparison, first, second));
    for (size_t i = 0; i < pair.count; i++) {
        low[i] = high[i] = NAN;
        if (pair.gaps)
            distortion_limits(&pair, i, &low[i], &high[i]);
    }
    free(pair.gaps);
    return SST_OK;
}
