/* Whether two events differ: how often a random division of their tokens separates them as well.
 *
 * One shuffle of each event serves all its pairs. A random division takes a hypergeometric number
 * of tokens from the front of one shuffle, and the rest from the front of the other. The statistic
 * is the Mahalanobis distance in a covariance that holds the pair's own difference too. No division
 * changes that covariance, so the test is exact for events of equal weight in it. */
#include "base/memory.h"
#include "structure/linear.h"
#include "structure/pooled/pool.h"
#include "structure/structure.h"

typedef struct shuffler {
    const sst_pool *pool;
    const sst_metric *metric;
    sst_random random;
    double *points;         /* tokens x size: the residuals */
    double *sums;           /* for each event, of its first 0, 1, ... shuffled points */
    double *log_factorials; /* up to the number of tokens */
    size_t *order;
} shuffler;

static double *sum_of_first(const shuffler *work, size_t event, size_t tokens) {
    return work->sums + (work->pool->first[event] + event + tokens) * work->pool->size;
}

static void shuffle(shuffler *work, size_t event) {
    size_t size = work->pool->size, tokens = sst_pool_tokens(work->pool, event);
    size_t *order = work->order + work->pool->first[event];
    double *restrict sum = sum_of_first(work, event, 0);
    for (size_t t = 0; t < tokens; t++, sum += size) {
        size_t other = t + (size_t)(sst_random_uniform(&work->random) * (double)(tokens - t));
        size_t chosen = order[other];
        order[other] = order[t];
        order[t] = chosen;
        const double *point = work->points + chosen * size;
        for (size_t k = 0; k < size; k++)
            sum[size + k] = sum[k] + point[k];
    }
}

static double log_choices(const shuffler *work, size_t all, size_t some) {
    const double *table = work->log_factorials;
    return table[all] - table[some] - table[all - some];
}

/* How many of `a` tokens, drawn from a + b, are from the b. Searched outward from the mode. */
static size_t draw_exchanged(shuffler *work, size_t a, size_t b) {
    size_t most = sst_min_size(a, b), mode = (a + 1) * (b + 1) / (a + b + 2), up = mode,
           down = mode;
    double above =
        exp(log_choices(work, a, mode) + log_choices(work, b, mode) - log_choices(work, a + b, a));
    double below = above, left = sst_random_uniform(&work->random) - above;
    while (left > 0 && (up < most || down > 0)) {
        if (up < most) {
            above *= (double)((a - up) * (b - up)) / (double)((up + 1) * (up + 1));
            up++;
            if ((left -= above) <= 0)
                return up;
        }
        if (down > 0) {
            below *= (double)(down * down) / (double)((a - down + 1) * (b - down + 1));
            down--;
            if ((left -= below) <= 0)
                return down;
        }
    }
    return mode;
}

static bool separates_as_well(shuffler *work, size_t i, size_t j) {
    size_t size = work->pool->size;
    size_t a = sst_pool_tokens(work->pool, i), b = sst_pool_tokens(work->pool, j);
    size_t exchanged = draw_exchanged(work, a, b);
    const double *kept = sum_of_first(work, i, a - exchanged);
    const double *taken = sum_of_first(work, j, exchanged);
    const double *first = work->metric->points + i * size,
                 *second = work->metric->points + j * size;
    double share = 1 / (double)a + 1 / (double)b, left = 1 - (double)exchanged * share;
    double observed = 0, shuffled = 0, product = 0;
    for (size_t k = 0; k < size; k++) {
        double gap = first[k] - second[k], moved = left * gap + share * (kept[k] + taken[k]);
        observed += gap * gap;
        shuffled += moved * moved;
        product += gap * moved;
    }
    /* Sherman and Morrison's formula, with both sides multiplied by its denominator. */
    double weight =
        work->metric->inflation * (work->pool->weights[i] + work->pool->weights[j]) / (2 * share);
    return shuffled + weight * (shuffled * observed - product * product) >= observed * (1 - 1e-9);
}

static sst_status count_divisions(shuffler *work, const sst_structure_options *options,
                                  double *p_values) {
    size_t count = work->pool->count, rounds = options->permutations;
    for (size_t round = 0; round < rounds; round++) {
        SST_TRY(sst_report(options->progress, options->progress_context,
                           (double)round / (double)rounds));
        for (size_t e = 0; e < count; e++)
            shuffle(work, e);
        for (size_t i = 0; i < count; i++)
            for (size_t j = i + 1; j < count; j++)
                p_values[i * count + j] += separates_as_well(work, i, j);
    }
    for (size_t i = 0; i < count; i++) {
        p_values[i * count + i] = 1;
        for (size_t j = i + 1; j < count; j++)
            p_values[j * count + i] = p_values[i * count + j] =
                (1 + p_values[i * count + j]) / (double)(1 + rounds);
    }
    return SST_OK;
}

sst_status sst_permutation_tests(const sst_pool *pool, const sst_metric *metric,
                                 const sst_structure_options *options, double *p_values) {
    size_t size = pool->size, tokens = pool->tokens;
    shuffler work = {.pool = pool,
                     .metric = metric,
                     .random = {~options->seed},
                     .points = sst_allocate(tokens, size * sizeof(double)),
                     .sums = sst_allocate(tokens + pool->count, size * sizeof(double)),
                     .log_factorials = sst_allocate(tokens + 1, sizeof(double)),
                     .order = sst_allocate(tokens, sizeof(size_t))};
    sst_status status =
        work.points && work.sums && work.log_factorials && work.order ? SST_OK : SST_NO_MEMORY();
    if (status == SST_OK) {
        sst_metric_apply(metric, pool->residuals, tokens, work.points);
        for (size_t t = 0; t < tokens; t++) {
            work.order[t] = t;
            work.log_factorials[t + 1] = work.log_factorials[t] + log((double)t + 1);
        }
        status = count_divisions(&work, options, p_values);
    }
    free(work.points);
    free(work.sums);
    free(work.log_factorials);
    free(work.order);
    return status;
}
