/* Events as mixtures. The corrected estimator shrinks each component as it does a single Gaussian,
 * and takes from each distance what it takes from the distance between the single Gaussians. */
#include "base/memory.h"
#include "structure/distance.h"
#include "structure/estimator.h"

static void gather_points(const sst_sample *sample, const sst_layout *layout, size_t trial,
                          const sst_stream *stream, const sst_points *points) {
    const double *offset = sample->offsets + trial * layout->dimension;
    for (size_t token = 0, point = 0; token < sample->tokens; token++) {
        size_t frames;
        const float *frame = sst_sample_token(sample, layout, token, &frames);
        for (size_t t = 0; t < frames; t++, point++, frame += layout->dimension) {
            for (size_t k = 0; k < stream->size; k++)
                points->values[sst_tile_cell(point, k, stream->size)] =
                    frame[stream->first + k] + offset[stream->first + k];
            points->weights[point] = sample->weights[trial * sample->units + token % sample->units];
        }
    }
}

static sst_status shrink_components(const sst_estimate *estimate, const sst_correction *correction,
                                    sst_mixture *mixture) {
    size_t size = mixture->dimension, cells = size * size;
    sst_unpack(estimate->square, sst_estimate_gaussian(estimate, estimate->count).covariance, size);
    for (size_t c = 0; c < mixture->components; c++)
        sst_blend(mixture->covariances + c * cells, correction->widening * correction->kept,
                  estimate->square, correction->widening * (1 - correction->kept), cells);
    return sst_mixture_factor(mixture)
               ? SST_OK
               : SST_FAIL(SST_ERROR_DATA, "the frames do not vary in every direction");
}

static sst_status fit_event(const sst_estimate *estimate, size_t e, size_t trial,
                            const sst_stream *stream, sst_mixture **mixture) {
    const sst_sample *sample = &estimate->samples[e];
    const sst_structure_options *options = &estimate->options;
    sst_points points;
    SST_TRY(sst_points_start(&points, sample->frames, stream->size));
    gather_points(sample, &estimate->layout, trial, stream, &points);
    size_t supported = sample->frames / sst_frames_per_component(stream->size, options->covariance);
    size_t components = sst_max_size(sst_min_size((size_t)options->components, supported), 1);
    sst_gaussian whole = sst_estimate_gaussian(estimate, e);
    sst_unpack(estimate->square, whole.covariance, stream->size);
    sst_status status = sst_mixture_grow(mixture, &points, whole.mean, estimate->square, components,
                                         options->covariance);
    free(points.values);
    if (status == SST_OK && components > 1 && options->estimator == SST_ESTIMATOR_CORRECTED)
        return shrink_components(estimate, &sst_estimate_corrections(estimate, stream)[e],
                                 *mixture);
    return status;
}

static sst_status subtract_noise(sst_pairwise *table, double *distances) {
    size_t cells = table->count * table->count;
    double *gaussian = sst_allocate(cells, sizeof *gaussian);
    if (!gaussian)
        return SST_NO_MEMORY();
    for (int corrected = 0; corrected < 2; corrected++) {
        table->corrected = corrected;
        (void)sst_pairwise_measure(table, gaussian, NULL, NULL); /* only a callback fails it */
        for (size_t cell = 0; cell < cells; cell++)
            distances[cell] += corrected ? gaussian[cell] : -gaussian[cell];
    }
    free(gaussian);
    return SST_OK;
}

sst_status sst_estimate_mixtures(const sst_estimate *estimate, size_t trial,
                                 const sst_stream *stream, sst_pairwise *table, double *distances,
                                 double *variances) {
    sst_mixture **mixtures = sst_allocate(estimate->count, sizeof(sst_mixture *));
    if (!mixtures)
        return SST_NO_MEMORY();
    sst_status status = SST_OK;
    for (size_t e = 0; e < estimate->count && status == SST_OK; e++)
        status = fit_event(estimate, e, trial, stream, &mixtures[e]);
    /* Streams draw different points, so that their errors are independent. */
    sst_structure_options options = estimate->options;
    options.seed += stream->first;
    if (status == SST_OK)
        status = sst_measure_mixtures((const sst_mixture *const *)mixtures, estimate->count,
                                      &options, distances, variances);
    if (status == SST_OK && table->corrected)
        status = subtract_noise(table, distances);
    for (size_t e = 0; e < estimate->count; e++)
        sst_mixture_free(mixtures[e]);
    free(mixtures);
    return status;
}
