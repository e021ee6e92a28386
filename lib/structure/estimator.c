#include "structure/estimator.h"

#include "base/memory.h"
#include "structure/mixture.h"

static size_t gaussian_size(const sst_estimate *estimate) {
    size_t size = estimate->layout.streams[0].size;
    return size + 2 * sst_packed_size(size);
}

sst_gaussian sst_estimate_gaussian(const sst_estimate *estimate, size_t index) {
    size_t size = estimate->layout.streams[0].size;
    double *mean = estimate->gaussians + index * gaussian_size(estimate);
    return (sst_gaussian){mean, mean + size, mean + size + sst_packed_size(size)};
}

sst_status sst_estimate_start(sst_estimate *estimate, size_t capacity) {
    size_t size = estimate->layout.streams[0].size;
    estimate->samples = sst_allocate(capacity, sizeof *estimate->samples);
    estimate->donors = sst_allocate(capacity, sizeof *estimate->donors);
    estimate->gaussians = sst_allocate(capacity + 1, gaussian_size(estimate) * sizeof(double));
    estimate->square = sst_allocate(size * size, sizeof(double));
    estimate->corrections =
        sst_allocate(capacity, estimate->layout.stream_count * sizeof(sst_correction));
    bool made = estimate->corrections && estimate->samples && estimate->donors &&
                estimate->gaussians && estimate->square;
    return made ? SST_OK : SST_NO_MEMORY();
}

sst_status sst_estimate_prepare(sst_estimate *estimate) {
    for (size_t e = 0; e < estimate->count; e++)
        if (estimate->samples[e].tokens > 1)
            estimate->donors[estimate->donor_count++] = e;
    const sst_layout *layout = &estimate->layout;
    size_t sizes[] = {layout->streams[0].size, layout->streams[layout->stream_count - 1].size};
    for (size_t p = 0; p < (sizes[0] == sizes[1] ? 1 : 2); p++)
        SST_TRY(sst_pairwise_start(&estimate->tables[p], estimate->count, sizes[p],
                                   estimate->options.distance));
    return SST_OK;
}

void sst_estimate_clear(sst_estimate *estimate) {
    for (size_t e = 0; e < estimate->count; e++)
        sst_sample_clear(&estimate->samples[e]);
    sst_pairwise_clear(&estimate->tables[0]);
    sst_pairwise_clear(&estimate->tables[1]);
    free(estimate->samples);
    free(estimate->donors);
    free(estimate->gaussians);
    free(estimate->square);
    free(estimate->corrections);
}

static void estimate_alone(const sst_estimate *estimate, size_t e, size_t trial,
                           const sst_stream *stream) {
    const sst_sample *sample = &estimate->samples[e];
    sst_gaussian gaussian = sst_estimate_gaussian(estimate, e);
    double frames = sst_sample_gaussian(sample, &estimate->layout, trial, stream, &gaussian);
    size_t packed = sst_packed_size(stream->size);
    /* Scatter about the sample's own mean lacks just the variance of that mean. */
    if (estimate->options.estimator == SST_ESTIMATOR_CORRECTED && sample->tokens > 1)
        sst_blend(gaussian.covariance, 1, gaussian.noise, 1, packed);
    else
        sst_blend(gaussian.covariance, frames / (frames - 1), gaussian.noise, 0, packed);
}

static void keep_variances(const sst_estimate *estimate, size_t e, size_t size) {
    sst_gaussian gaussian = sst_estimate_gaussian(estimate, e);
    for (size_t i = 1; i < size; i++) {
        memset(gaussian.covariance + sst_packed_size(i), 0, i * sizeof(double));
        memset(gaussian.noise + sst_packed_size(i), 0, i * sizeof(double));
    }
}

bool sst_estimate_factor(const sst_estimate *estimate, size_t e, size_t size) {
    sst_unpack(estimate->square, sst_estimate_gaussian(estimate, e).covariance, size);
    if (estimate->options.covariance == SST_COVARIANCE_DIAGONAL)
        sst_keep_diagonal(estimate->square, size);
    return sst_cholesky(estimate->square, size);
}

bool sst_estimate_can_use(const sst_estimate *estimate) {
    const sst_structure_options *options = &estimate->options;
    size_t e = estimate->count, frames = estimate->samples[e].frames;
    if (options->estimator == SST_ESTIMATOR_CORRECTED)
        return frames > 1;
    for (size_t s = 0; s < estimate->layout.stream_count; s++) {
        const sst_stream *stream = &estimate->layout.streams[s];
        if (frames < (size_t)options->components *
                         sst_frames_per_component(stream->size, options->covariance))
            return false;
        estimate_alone(estimate, e, 0, stream);
        if (!sst_estimate_factor(estimate, e, stream->size))
            return false;
    }
    return true;
}

sst_status sst_estimate_distances(sst_estimate *estimate, size_t trial, size_t stream_index,
                                  double *distances, double *variances) {
    const sst_structure_options *options = &estimate->options;
    const sst_stream *stream = &estimate->layout.streams[stream_index];
    sst_pairwise *table = &estimate->tables[stream->size != estimate->tables[0].dimension];
    bool corrected = options->estimator == SST_ESTIMATOR_CORRECTED;
    for (size_t e = 0; e < estimate->count; e++) {
        estimate_alone(estimate, e, trial, stream);
        if (options->covariance == SST_COVARIANCE_DIAGONAL)
            keep_variances(estimate, e, stream->size);
    }
    if (corrected)
        SST_TRY(sst_estimate_correct(estimate, stream));
    for (size_t e = 0; e < estimate->count; e++) {
        sst_gaussian gaussian = sst_estimate_gaussian(estimate, e);
        sst_pairwise_set(table, e, gaussian.mean, gaussian.covariance, gaussian.noise);
    }
    table->corrected = corrected && estimate->donor_count > 0;
    if (options->components > 1)
        return sst_estimate_mixtures(estimate, trial, stream, table, distances, variances);
    return sst_pairwise_measure(table, distances, options->progress, options->progress_context);
}
