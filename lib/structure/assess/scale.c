/* The scale object, and its bytes. */
#include "structure/assess/scale.h"

#include "base/archive.h"
#include "base/memory.h"

static const sst_format FORMAT = {{'S', 'S', 'T', 'S', 'C', 'A', 'L', 'E'}, 1, "scale"};
/* Stored for a correlation that is not known. */
static const double UNKNOWN = -2;

enum {
    CORRELATIONS = 6
};

static void list_correlations(sst_scale_accuracy *accuracy, double *list[CORRELATIONS]) {
    double *all[] = {&accuracy->correlation,       &accuracy->structure_correlation,
                     &accuracy->means_correlation, &accuracy->rate_correlation,
                     &accuracy->event_correlation, &accuracy->event_baseline};
    memcpy((void *)list, (const void *)all, sizeof all);
}

/* Counts the block's values and, if there is a block, points into it. */
static size_t lay_out(sst_scale *scale, double *block) {
    size_t size = sst_token_size(&scale->type), length = sst_scale_length(scale);
    size_t count = scale->events.count, speakers = scale->scored ? scale->speakers : 0;
    size_t scored = scale->events_scored ? count : 0, used = 0;
    const struct {
        double **array;
        size_t length;
    } parts[] = {{&scale->factor, size * size},
                 {&scale->log_priors, count},
                 {&scale->centre, length},
                 {&scale->gains, length},
                 {&scale->reference.values, sst_scale_means_end(scale)},
                 {&scale->reference.support, sst_scale_means_end(scale)},
                 {&scale->weights, speakers},
                 {&scale->severity_weights, scored ? speakers : 0},
                 {&scale->event_weights, scored * speakers},
                 {&scale->event_gains, 2 * scored},
                 {&scale->shortfalls, scored},
                 {&scale->expected, scored}};
    for (size_t k = 0; k < sizeof parts / sizeof *parts; used += parts[k++].length)
        *parts[k].array = block ? block + used : NULL;
    return used;
}

static size_t vector_values(const sst_scale *scale) {
    return scale->scored ? scale->speakers * sst_scale_length(scale) : 0;
}

sst_status sst_scale_allocate(sst_scale *scale) {
    scale->block_size = lay_out(scale, NULL);
    lay_out(scale, sst_allocate(scale->block_size, sizeof(double)));
    scale->vectors = sst_allocate(vector_values(scale), sizeof(float));
    scale->accuracy =
        (sst_scale_accuracy){scale->speakers, scale->events.count, 0, NAN, NAN, NAN, NAN, NAN, NAN};
    return scale->factor && scale->vectors ? SST_OK : SST_NO_MEMORY();
}

void sst_scale_free(sst_scale *scale) {
    if (!scale)
        return;
    free(scale->type.description);
    sst_name_table_clear(&scale->events);
    free(scale->factor);
    free(scale->vectors);
    free(scale);
}

const sst_scale_accuracy *sst_scale_cross_validation(const sst_scale *scale) {
    return &scale->accuracy;
}

const sst_conditions *sst_scale_conditions(const sst_scale *scale) {
    return &scale->conditions;
}

sst_status sst_scale_analysis(const sst_scale *scale, sst_frontend_options *cepstra,
                              size_t *formants) {
    if (!scale || !cepstra || !formants)
        return SST_FAIL(SST_ERROR_ARGUMENT, "a scale or a place for its analysis is missing");
    return sst_feature_type_analysis(&scale->type, cepstra, formants);
}

sst_status sst_scale_encode(const sst_scale *scale, void **bytes, size_t *size) {
    if (!scale || !bytes || !size)
        return SST_FAIL(SST_ERROR_ARGUMENT, "encoding needs a scale and a place for its bytes");
    sst_encoder encoder;
    sst_encoder_start(&encoder, &FORMAT);
    sst_put_text(&encoder, scale->type.description);
    size_t counts[] = {scale->type.dimension, scale->speakers,      scale->amounts,
                       scale->scored,         scale->events_scored, scale->events.count};
    for (size_t k = 0; k < sizeof counts / sizeof *counts; k++)
        sst_put_count(&encoder, counts[k]);
    for (size_t e = 0; e < scale->events.count; e++)
        sst_put_text(&encoder, scale->events.text[e]);
    double scalars[] = {scale->type.band_low, scale->type.band_high, scale->conditions.band,
                        scale->conditions.signal_to_noise, scale->accuracy.error};
    sst_put_doubles(&encoder, scalars, sizeof scalars / sizeof *scalars);
    sst_scale_accuracy accuracy = scale->accuracy;
    double *correlations[CORRELATIONS];
    list_correlations(&accuracy, correlations);
    for (size_t k = 0; k < CORRELATIONS; k++)
        sst_put_doubles(&encoder, isnan(*correlations[k]) ? &UNKNOWN : correlations[k], 1);
    sst_put_doubles(&encoder, (const double *)&scale->numbers,
                    sizeof scale->numbers / sizeof(double));
    sst_put_doubles(&encoder, (const double *)scale->calibrations,
                    scale->amounts * sizeof *scale->calibrations / sizeof(double));
    sst_put_doubles(&encoder, scale->factor, scale->block_size);
    sst_put_floats(&encoder, scale->vectors, vector_values(scale));
    return sst_encoder_finish(&encoder, bytes, size);
}

static sst_status get_shape(sst_decoder *decoder, sst_scale *scale) {
    sst_feature_type type = {.description = (char *)sst_get_text(decoder)};
    type.dimension = sst_get_count(decoder, SST_MAX_SCALE_FEATURES);
    SST_TRY(sst_feature_type_copy(&scale->type, &type));
    scale->speakers = sst_get_count(decoder, SST_MAX_SCALE_SPEAKERS);
    scale->amounts = sst_get_count(decoder, SST_MAX_AMOUNTS);
    scale->scored = sst_get_count(decoder, 1);
    scale->events_scored = sst_get_count(decoder, scale->scored);
    size_t count = sst_get_count(decoder, SST_MAX_SCALE_EVENTS), number = 0;
    sst_decoder_require(decoder, type.dimension && scale->speakers && scale->amounts && count > 2,
                        "its sizes are impossible");
    for (size_t e = 0; e < count && decoder->status == SST_OK; e++) {
        const char *name = sst_get_text(decoder);
        SST_TRY(sst_name_table_intern(&scale->events, name, strlen(name), &number));
        sst_decoder_require(decoder, *name && number == e, "an event's name is empty or repeated");
    }
    if (decoder->status == SST_OK)
        sst_decoder_holds(decoder, 2 * lay_out(scale, NULL) + vector_values(scale), sizeof(float));
    return decoder->status;
}

static sst_status get_scale(sst_decoder *decoder, sst_scale *scale) {
    SST_TRY(get_shape(decoder, scale));
    SST_TRY(sst_scale_allocate(scale));
    double *scalars[] = {&scale->type.band_low, &scale->type.band_high, &scale->conditions.band,
                         &scale->conditions.signal_to_noise, &scale->accuracy.error};
    for (size_t k = 0; k < sizeof scalars / sizeof *scalars; k++)
        sst_get_doubles(decoder, scalars[k], 1);
    double *correlations[CORRELATIONS];
    list_correlations(&scale->accuracy, correlations);
    for (size_t k = 0; k < CORRELATIONS; k++) {
        sst_get_doubles(decoder, correlations[k], 1);
        if (*correlations[k] == UNKNOWN)
            *correlations[k] = NAN;
    }
    sst_get_doubles(decoder, (double *)&scale->numbers, sizeof scale->numbers / sizeof(double));
    sst_get_doubles(decoder, (double *)scale->calibrations,
                    scale->amounts * sizeof *scale->calibrations / sizeof(double));
    sst_get_doubles(decoder, scale->factor, scale->block_size);
    sst_get_floats(decoder, scale->vectors, vector_values(scale));
    size_t size = sst_token_size(&scale->type);
    for (size_t k = 0; k < size; k++)
        sst_decoder_require(decoder, scale->factor[k * size + k] > 0, "its covariance is singular");
    return sst_decoder_finish(decoder);
}

sst_status sst_scale_decode(sst_scale **scale, const void *bytes, size_t size) {
    if (!scale)
        return SST_FAIL(SST_ERROR_ARGUMENT, "there is nowhere to store the scale");
    *scale = NULL;
    sst_decoder decoder;
    SST_TRY(sst_decoder_start(&decoder, &FORMAT, bytes, size));
    sst_scale *made = sst_allocate(1, sizeof *made);
    sst_status status = made ? get_scale(&decoder, made) : SST_NO_MEMORY();
    if (status == SST_OK)
        *scale = made;
    else
        sst_scale_free(made);
    return status;
}
