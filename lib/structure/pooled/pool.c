#include "structure/pooled/pool.h"

#include "base/memory.h"
#include "structure/linear.h"

/* Frames overlap, and a token's path through the features is smooth. */
static const double FREEDOM_PER_FRAME = 0.5;
static const double MOST_FREEDOM_PER_TOKEN = 6;
/* An event of so many tokens counts half as much as the commonest can. */
static const double HALF_WEIGHT_TOKENS = 10;

typedef struct scatter {
    double *matrix, *batch;
    size_t size, held;
} scatter;

static void flush(scatter *sum) {
    if (sum->held)
        sst_add_scatter(sum->matrix, sum->batch, sum->held, sum->size);
    sum->held = 0;
}

static void add_row(scatter *sum, double weight, const double *row) {
    for (size_t k = 0; k < sum->size; k++)
        sum->batch[sum->held * sum->size + k] = weight * row[k];
    if (++sum->held == SST_BATCH)
        flush(sum);
}

static void add_token(sst_pool *pool, const float *values, size_t frames, double *mean,
                      double share, scatter *within) {
    size_t size = pool->size;
    for (size_t t = 0; t < frames; t++)
        for (size_t k = 0; k < size; k++)
            mean[k] += values[t * size + k];
    for (size_t k = 0; k < size; k++)
        mean[k] /= (double)frames;
    double weight = sqrt(share / (double)frames), row[SST_MAX_DIMENSION];
    for (size_t t = 0; t < frames; t++) {
        for (size_t k = 0; k < size; k++)
            row[k] = values[t * size + k] - mean[k];
        add_row(within, weight, row);
    }
    pool->within_freedom += fmin(FREEDOM_PER_FRAME * (double)(frames - 1), MOST_FREEDOM_PER_TOKEN);
}

static void add_event(sst_pool *pool, size_t event, const sst_sample *sample,
                      const sst_layout *layout, scatter *within) {
    size_t size = pool->size;
    double *mean = pool->means + event * size, *rows = pool->residuals + pool->first[event] * size;
    for (size_t token = 0; token < sample->tokens; token++) {
        size_t frames;
        const float *values = sst_sample_token(sample, layout, token, &frames);
        add_token(pool, values, frames, rows + token * size, pool->weights[event], within);
        sst_blend(mean, 1, rows + token * size, 1 / (double)sample->tokens, size);
    }
    for (size_t token = 0; token < sample->tokens; token++)
        sst_blend(rows + token * size, 1, mean, -1, size);
}

sst_status sst_pool_start(sst_pool *pool, const sst_sample *samples, size_t count,
                          const sst_layout *layout) {
    size_t size = pool->size = layout->dimension, cells = size * size;
    pool->count = count;
    pool->first = sst_allocate(count + 1, sizeof *pool->first);
    if (!pool->first)
        return SST_NO_MEMORY();
    for (size_t e = 0; e < count; e++)
        pool->first[e + 1] = pool->tokens += samples[e].tokens;
    pool->means =
        sst_allocate((count + pool->tokens + 2 * size + SST_BATCH) * size + count, sizeof(double));
    if (!pool->means)
        return SST_NO_MEMORY();
    pool->residuals = pool->means + count * size;
    pool->within = pool->residuals + pool->tokens * size;
    pool->between = pool->within + cells;
    pool->weights = pool->between + cells;
    double total = 0, freedom = 0;
    scatter sum = {pool->within, pool->weights + count, size, 0};
    for (size_t e = 0; e < count; e++) {
        double tokens = (double)samples[e].tokens;
        pool->weights[e] = 1 / (HALF_WEIGHT_TOKENS + tokens);
        total += pool->weights[e] * tokens;
        freedom += pool->weights[e] * (tokens - 1);
        add_event(pool, e, &samples[e], layout, &sum);
    }
    flush(&sum);
    sst_scale_values(pool->within, 1 / total, cells);
    sst_scale_values(pool->weights, freedom > 0 ? 1 / freedom : 0, count);
    sum.matrix = pool->between;
    for (size_t e = 0; e < count; e++)
        for (size_t t = pool->first[e]; t < pool->first[e + 1]; t++)
            add_row(&sum, sqrt(pool->weights[e]), pool->residuals + t * size);
    flush(&sum);
    return SST_OK;
}

void sst_pool_clear(sst_pool *pool) {
    free(pool->first);
    free(pool->means);
}
