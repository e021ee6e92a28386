/* A token of n frames x, with s their sum, has the moments n, n n, s, n s, sum of x x', s s'. */
#include "structure/sample.h"

#include "base/memory.h"
#include "structure/linear.h"
#include "structure/structure.h"

#include <cblas.h>

typedef struct moments {
    double *frames, *frames_squared, *sum, *frames_by_sum, *products, *sum_products;
} moments;

static moments moments_of(double *row, const sst_stream *stream) {
    double *start = row + stream->offset, *products = start + 2 + 2 * stream->size;
    return (moments){start,     start + 1,
                     start + 2, start + 2 + stream->size,
                     products,  products + sst_packed_size(stream->size)};
}

void sst_layout_start(sst_layout *layout, const sst_structure_method *settings, bool bootstrap) {
    layout->dimension = settings->dimension;
    layout->stream_count = sst_stream_count(settings);
    layout->trials = bootstrap ? SST_REPLICATES_AT_ONCE : 1;
    layout->row = 0;
    for (size_t s = 0; s < layout->stream_count; s++) {
        size_t first = s * (size_t)settings->stream_step;
        size_t size = sst_min_size((size_t)settings->stream_width, settings->dimension - first);
        layout->streams[s] = (sst_stream){first, size, layout->row};
        layout->row += 2 * (1 + size + sst_packed_size(size));
    }
}

const float *sst_sample_token(const sst_sample *sample, const sst_layout *layout, size_t token,
                              size_t *frames) {
    size_t start = sst_token_start(sample->event, sample->chosen[token]);
    *frames = sample->event->ends[sample->chosen[token]] - start;
    return sample->event->values + start * layout->dimension;
}

/* Selection sampling: each token is taken with the chance that fills the places left. */
static void choose_tokens(sst_sample *sample, sst_random *random) {
    size_t offered = sample->event->tokens;
    for (size_t token = 0, taken = 0; taken < sample->tokens; token++)
        if (sst_random_bits(random) % (offered - token) < sample->tokens - taken)
            sample->chosen[taken++] = token;
}

static void find_centre(sst_sample *sample, const sst_layout *layout) {
    double squares = 0, cubes = 0;
    for (size_t token = 0; token < sample->tokens; token++) {
        size_t frames;
        const float *values = sst_sample_token(sample, layout, token, &frames);
        for (size_t t = 0; t < frames; t++)
            for (size_t k = 0; k < layout->dimension; k++)
                sample->centre[k] += *values++;
        sample->frames += frames;
        squares += (double)frames * (double)frames;
        cubes += (double)frames * (double)frames * (double)frames;
    }
    double total = (double)sample->frames;
    if (sample->tokens > 1)
        sample->noise_factor = 1 / (1 - 2 * cubes / (total * squares) + squares / (total * total));
    for (size_t k = 0; k < layout->dimension; k++)
        sample->centre[k] /= total;
}

static void add_products(double *restrict packed, const double *restrict x, size_t size) {
    for (size_t i = 0; i < size; i++)
        for (size_t j = 0; j <= i; j++)
            *packed++ += x[i] * x[j];
}

static void add_token(const sst_sample *sample, const sst_layout *layout, size_t token,
                      const sst_stream *stream) {
    size_t frames, size = stream->size;
    const float *values = sst_sample_token(sample, layout, token, &frames) + stream->first;
    moments unit = moments_of(sample->moments + token % sample->units * layout->row, stream);
    double x[SST_MAX_DIMENSION], sum[SST_MAX_DIMENSION], n = (double)frames;
    memset(sum, 0, size * sizeof *sum);
    for (size_t t = 0; t < frames; t++) {
        for (size_t k = 0; k < size; k++)
            sum[k] += x[k] = values[t * layout->dimension + k] - sample->centre[stream->first + k];
        add_products(unit.products, x, size);
    }
    *unit.frames += n;
    *unit.frames_squared += n * n;
    for (size_t k = 0; k < size; k++) {
        unit.sum[k] += sum[k];
        unit.frames_by_sum[k] += n * sum[k];
    }
    add_products(unit.sum_products, sum, size);
}

sst_status sst_sample_start(sst_sample *sample, const sst_event *event, size_t max_tokens,
                            sst_random *random) {
    size_t tokens = max_tokens ? sst_min_size(max_tokens, event->tokens) : event->tokens;
    *sample = (sst_sample){.event = event, .tokens = tokens};
    sample->chosen = sst_allocate(tokens, sizeof *sample->chosen);
    if (!sample->chosen)
        return SST_NO_MEMORY();
    choose_tokens(sample, random);
    return SST_OK;
}

sst_status sst_sample_reduce(sst_sample *sample, const sst_layout *layout) {
    size_t tokens = sample->tokens;
    size_t units = sample->units = layout->trials > 1 ? sst_min_size(tokens, SST_MAX_UNITS) : 1;
    sample->centre = sst_allocate(layout->dimension + units * layout->row +
                                      layout->trials * (units + layout->row + layout->dimension),
                                  sizeof(double));
    if (!sample->centre) {
        sst_sample_clear(sample);
        return SST_NO_MEMORY();
    }
    sample->moments = sample->centre + layout->dimension;
    sample->weights = sample->moments + units * layout->row;
    sample->sums = sample->weights + layout->trials * units;
    sample->offsets = sample->sums + layout->trials * layout->row;
    find_centre(sample, layout);
    for (size_t token = 0; token < tokens; token++)
        for (size_t s = 0; s < layout->stream_count; s++)
            add_token(sample, layout, token, &layout->streams[s]);
    for (size_t unit = 0; unit < units; unit++)
        sample->weights[unit] = 1;
    sst_sample_weigh(sample, layout, 1);
    return SST_OK;
}

void sst_sample_clear(sst_sample *sample) {
    free(sample->chosen);
    free(sample->centre);
    *sample = (sst_sample){0};
}

void sst_sample_weigh(const sst_sample *sample, const sst_layout *layout, size_t trials) {
    int row = (int)layout->row, units = (int)sample->units;
    cblas_dgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, (int)trials, row, units, 1,
                sample->weights, units, sample->moments, row, 0, sample->sums, row);
}

double sst_sample_gaussian(const sst_sample *sample, const sst_layout *layout, size_t trial,
                           const sst_stream *stream, const sst_gaussian *gaussian) {
    moments all = moments_of(sample->sums + trial * layout->row, stream);
    double share = 1 / *all.frames, *mean = gaussian->mean;
    double noise_scale = sample->noise_factor * share * share;
    for (size_t i = 0, cell = 0; i < stream->size; i++) {
        mean[i] = all.sum[i] * share;
        for (size_t j = 0; j <= i; j++, cell++) {
            double square = mean[i] * mean[j];
            double cross = mean[i] * all.frames_by_sum[j] + mean[j] * all.frames_by_sum[i];
            gaussian->covariance[cell] = all.products[cell] * share - square;
            gaussian->noise[cell] =
                noise_scale * (all.sum_products[cell] - cross + *all.frames_squared * square);
        }
    }
    const double *offset = sample->offsets + trial * layout->dimension;
    for (size_t k = 0; k < stream->size; k++)
        mean[k] += sample->centre[stream->first + k] + offset[stream->first + k];
    return *all.frames;
}
