/* The inverse of an estimated covariance is too large, and the tokens that it was estimated from
 * look smaller in it than new ones would. Both are measured by leaving each token out in turn. */
#include "base/memory.h"
#include "structure/linear.h"
#include "structure/pooled/pool.h"

#include <cblas.h>

/* An event's own scatter is trusted as far as its tokens outnumber these. */
static const double PRIOR_TOKENS = 6;
static const double MOST_TOKEN_LEVERAGE = 0.99;
static const double MOST_FRAME_LEVERAGE = 0.8;
static const double MOST_ROUGHNESS = 0.7;

typedef struct workspace {
    double *precision;        /* size x size: the sum of the blocks' inverses */
    double *factor, *inverse; /* of one block */
    double *rows;             /* tokens x size */
    double *scatters;         /* each event's tokens' squared lengths, in one block */
    size_t blocks;
} workspace;

static sst_status invert_block(const sst_pool *pool, size_t first, size_t width, workspace *work) {
    for (size_t i = 0; i < width; i++)
        for (size_t j = 0; j < width; j++) {
            size_t cell = (first + i) * pool->size + first + j;
            work->factor[i * width + j] = pool->within[cell] + pool->between[cell];
        }
    if (!sst_cholesky(work->factor, width))
        return SST_FAIL(SST_ERROR_DATA,
                        "the events' frames do not vary in all %zu features: there are too few, or "
                        "a feature is constant or follows from the others",
                        width);
    sst_invert(work->inverse, work->factor, width);
    return SST_OK;
}

/* Fills `scatters`, and returns the mean squared length of a token that the block has not seen. */
static double measure_tokens(const sst_pool *pool, size_t first, size_t width, workspace *work) {
    for (size_t t = 0; t < pool->tokens; t++)
        memcpy(work->rows + t * width, pool->residuals + t * pool->size + first,
               width * sizeof(double));
    sst_whiten(work->rows, pool->tokens, NULL, work->factor, width);
    double total = 0;
    for (size_t e = 0; e < pool->count; e++) {
        double tokens = (double)sst_pool_tokens(pool, e);
        work->scatters[e] = 0;
        for (size_t t = pool->first[e]; t < pool->first[e + 1] && tokens > 1; t++) {
            double square = sst_dot(work->rows + t * width, work->rows + t * width, width);
            double leverage = square * tokens / (tokens - 1) * pool->weights[e];
            work->scatters[e] += square / (1 - fmin(leverage, MOST_TOKEN_LEVERAGE));
        }
        total += pool->weights[e] * work->scatters[e];
    }
    return total;
}

static sst_status add_block(sst_metric *metric, const sst_pool *pool, size_t first, size_t width,
                            workspace *work) {
    SST_TRY(invert_block(pool, first, width, work));
    double between = measure_tokens(pool, first, width, work), within = 0;
    for (size_t i = 0; i < width; i++)
        within += sst_dot(work->inverse + i * width,
                          pool->within + (first + i) * pool->size + first, width);
    within /= 1 - fmin(within / fmax(pool->within_freedom, 1), MOST_FRAME_LEVERAGE);
    double inflation = (within + between) / (double)width;
    for (size_t i = 0; i < width; i++)
        sst_blend(work->precision + (first + i) * pool->size + first, 1, work->inverse + i * width,
                  1 / inflation, width);
    for (size_t e = 0; e < pool->count; e++) {
        double tokens = (double)sst_pool_tokens(pool, e);
        metric->chance[e] += (work->scatters[e] + PRIOR_TOKENS * between) /
                             (tokens - 1 + PRIOR_TOKENS) / tokens / inflation;
    }
    metric->inflation += inflation;
    /* A Wishart matrix of v degrees of freedom inflates by 1 + (width + 1) / v, give or take 2 / v.
     */
    metric->roughness += 2 * (inflation - 1) / (double)(width + 1);
    work->blocks++;
    return SST_OK;
}

void sst_metric_apply(const sst_metric *metric, const double *rows, size_t count, double *points) {
    int size = (int)metric->size;
    cblas_dgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, (int)count, size, size, 1, rows, size,
                metric->map, size, 0, points, size);
}

static void place_events(sst_metric *metric, const sst_pool *pool) {
    size_t size = pool->size;
    double centre[SST_MAX_DIMENSION] = {0};
    sst_metric_apply(metric, pool->means, pool->count, metric->points);
    for (size_t e = 0; e < pool->count; e++)
        sst_blend(centre, 1, metric->points + e * size, 1 / (double)pool->count, size);
    for (size_t e = 0; e < pool->count; e++)
        sst_blend(metric->points + e * size, 1, centre, -1, size);
}

static void describe_errors(sst_metric *metric, const sst_pool *pool, workspace *work) {
    size_t size = pool->size;
    double *shape = work->inverse, trace = 0;
    sst_metric_apply(metric, pool->residuals, pool->tokens, work->rows);
    memset(shape, 0, size * size * sizeof *shape);
    sst_add_scatter(shape, work->rows, pool->tokens, size);
    for (size_t k = 0; k < size; k++)
        trace += shape[k * size + k];
    metric->evenness = 1;
    if (!(trace > 0))
        return;
    sst_scale_values(shape, 1 / trace, size * size);
    metric->evenness = 1 / sst_dot(shape, shape, size * size);
    cblas_dgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, (int)pool->count, (int)size, (int)size,
                1, metric->points, (int)size, shape, (int)size, 0, metric->pulls, (int)size);
}

/* Real tokens have heavy tails, and vary most along the very directions in which events differ. So
 * the error of W along those is also measured from the tokens, which are in `work->rows`. */
static void measure_roughness(sst_metric *metric, const sst_pool *pool, workspace *work) {
    size_t size = pool->size, cells = size * size;
    double *layout = memset(work->inverse, 0, cells * sizeof(double));
    sst_add_scatter(layout, metric->points, pool->count, size);
    double trace = sst_dot(metric->points, metric->points, pool->count * size);
    if (!(trace > 0))
        return;
    sst_scale_values(layout, 1 / trace, cells);
    double variance = 0, directions = 1 / sst_dot(layout, layout, cells);
    for (size_t e = 0; e < pool->count; e++)
        for (size_t t = pool->first[e]; t < pool->first[e + 1]; t++) {
            const double *row = work->rows + t * size;
            double along = 0;
            for (size_t k = 0; k < size; k++)
                along += row[k] * sst_dot(layout + k * size, row, size);
            variance += pow(pool->weights[e] * along * metric->inflation, 2);
        }
    metric->size_roughness = fmin(metric->roughness / directions + variance, MOST_ROUGHNESS);
    metric->roughness = fmin(metric->roughness + variance, MOST_ROUGHNESS);
}

/* A stream leaves the precision singular outside itself, where the map is then zero. */
static sst_status factor_precision(sst_metric *metric, workspace *work, size_t first, size_t end) {
    size_t size = metric->size, width = end - first;
    for (size_t i = 0; i < width; i++)
        memcpy(work->factor + i * width, work->precision + (first + i) * size + first,
               width * sizeof(double));
    if (!sst_cholesky(work->factor, width))
        return SST_FAIL(SST_ERROR_DATA, "the events' frames hardly vary in some direction");
    for (size_t i = 0; i < width; i++)
        memcpy(metric->map + (first + i) * size + first, work->factor + i * width,
               (i + 1) * sizeof(double));
    return SST_OK;
}

static sst_status fill(sst_metric *metric, const sst_pool *pool, const sst_stream *streams,
                       size_t stream_count, sst_covariance covariance, workspace *work) {
    size_t end = 0;
    for (const sst_stream *stream = streams; stream < streams + stream_count; stream++) {
        size_t width = covariance == SST_COVARIANCE_DIAGONAL ? 1 : stream->size;
        end = stream->first + stream->size;
        for (size_t first = stream->first; first < end; first += width)
            SST_TRY(add_block(metric, pool, first, width, work));
    }
    metric->inflation /= (double)work->blocks;
    metric->roughness /= (double)work->blocks;
    SST_TRY(factor_precision(metric, work, streams[0].first, end));
    place_events(metric, pool);
    describe_errors(metric, pool, work);
    measure_roughness(metric, pool, work);
    return SST_OK;
}

sst_status sst_metric_start(sst_metric *metric, const sst_pool *pool, const sst_stream *streams,
                            size_t stream_count, sst_covariance covariance) {
    size_t size = metric->size = pool->size, count = metric->count = pool->count;
    size_t cells = size * size;
    metric->map = sst_allocate(cells + count * (2 * size + 1), sizeof(double));
    double *space = sst_allocate(3 * cells + pool->tokens * size + count, sizeof *space);
    sst_status status = metric->map && space ? SST_OK : SST_NO_MEMORY();
    if (status == SST_OK) {
        metric->points = metric->map + cells;
        metric->pulls = metric->points + count * size;
        metric->chance = metric->pulls + count * size;
        workspace work = {.precision = space,
                          .factor = space + cells,
                          .inverse = space + 2 * cells,
                          .scatters = space + 3 * cells,
                          .rows = space + 3 * cells + count};
        status = fill(metric, pool, streams, stream_count, covariance, &work);
    }
    free(space);
    return status;
}

void sst_metric_clear(sst_metric *metric) {
    free(metric->map);
    *metric = (sst_metric){0};
}
