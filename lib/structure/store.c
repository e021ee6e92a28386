/* Structures as bytes. Matrices are stored as their upper triangles, row by row.
 *
 * Version 2 adds the pooled estimator, and after the intervals what put_additions() writes. */
#include "base/archive.h"
#include "base/memory.h"
#include "structure/structure.h"

#include <speechstruct/utterance.h>

#include <stdio.h>

static const sst_format format = {{'S', 'S', 'T', 'S', 'T', 'R', 'U', 'C'}, 2, "structure"};

static void put_matrix(sst_encoder *encoder, const double *matrix, size_t count) {
    for (size_t i = 0; i + 1 < count; i++)
        sst_put_doubles(encoder, matrix + i * count + i + 1, count - i - 1);
}

static void put_settings(sst_encoder *encoder, const sst_structure_method *settings) {
    sst_put_text(encoder, settings->features);
    sst_put_doubles(encoder, &settings->band_low, 1);
    sst_put_doubles(encoder, &settings->band_high, 1);
    sst_put_count(encoder, settings->dimension);
    sst_put_count(encoder, settings->estimator);
    sst_put_count(encoder, settings->distance);
    sst_put_count(encoder, settings->covariance);
    sst_put_count(encoder, (uint64_t)settings->components);
    sst_put_count(encoder, (uint64_t)settings->stream_width);
    sst_put_count(encoder, (uint64_t)settings->stream_step);
}

static void put_intervals(sst_encoder *encoder, const sst_bootstrap *intervals, size_t count) {
    double scalars[] = {intervals->confidence, intervals->size_low, intervals->size_high};
    sst_put_doubles(encoder, scalars, 3);
    put_matrix(encoder, intervals->low, count);
    put_matrix(encoder, intervals->high, count);
}

static void put_additions(sst_encoder *encoder, const sst_structure *structure) {
    sst_put_count(encoder, structure->unrepeated);
    sst_put_count(encoder, structure->segments);
    sst_put_doubles(encoder, &structure->conditions.band, 1);
    sst_put_doubles(encoder, &structure->conditions.signal_to_noise, 1);
    sst_put_count(encoder, structure->p_values != NULL);
    if (structure->p_values)
        put_matrix(encoder, structure->p_values, structure->events.count);
    sst_put_count(encoder, structure->sequence_length);
    if (structure->sequence)
        sst_put_floats(encoder, structure->sequence,
                       structure->sequence_length * structure->type.dimension);
}

sst_status sst_structure_encode(const sst_structure *structure, void **bytes, size_t *size) {
    if (!structure || !bytes || !size)
        return SST_FAIL(SST_ERROR_ARGUMENT, "encoding needs a structure and a place for its bytes");
    size_t count = structure->events.count;
    sst_encoder encoder;
    sst_encoder_start(&encoder, &format);
    put_settings(&encoder, &structure->settings);
    sst_put_count(&encoder, count);
    for (size_t e = 0; e < count; e++)
        sst_put_text(&encoder, structure->events.text[e]);
    sst_put_count(&encoder, structure->omitted.count);
    for (size_t e = 0; e < structure->omitted.count; e++) {
        sst_put_text(&encoder, structure->omitted.text[e]);
        sst_put_count(&encoder, structure->reasons[e]);
    }
    for (size_t e = 0; e < count; e++)
        sst_put_count(&encoder, structure->tokens[e]);
    for (size_t stream = 0; stream < structure->stream_count; stream++)
        put_matrix(&encoder, sst_structure_stream(structure, stream), count);
    sst_put_count(&encoder, structure->errors != NULL);
    if (structure->errors)
        put_matrix(&encoder, structure->errors, count);
    sst_put_count(&encoder, structure->intervals.replicates);
    if (structure->limits)
        put_intervals(&encoder, &structure->intervals, count);
    put_additions(&encoder, structure);
    return sst_encoder_finish(&encoder, bytes, size);
}

static void get_matrix(sst_decoder *decoder, double *matrix, size_t count) {
    for (size_t i = 0; i + 1 < count; i++) {
        sst_get_doubles(decoder, matrix + i * count + i + 1, count - i - 1);
        for (size_t j = i + 1; j < count; j++) {
            matrix[j * count + i] = matrix[i * count + j];
            sst_decoder_require(decoder, matrix[i * count + j] >= 0, "an edge is negative");
        }
    }
}

static sst_status get_settings(sst_decoder *decoder, sst_structure_method *settings) {
    settings->features = sst_get_text(decoder);
    sst_get_doubles(decoder, &settings->band_low, 1);
    sst_get_doubles(decoder, &settings->band_high, 1);
    settings->dimension = sst_get_count(decoder, SST_MAX_DIMENSION);
    settings->estimator = (sst_estimator)sst_get_count(
        decoder, decoder->version > 1 ? SST_ESTIMATOR_POOLED : SST_ESTIMATOR_PLAIN);
    settings->distance = (sst_distance)sst_get_count(decoder, SST_DISTANCE_KULLBACK_LEIBLER);
    settings->covariance = (sst_covariance)sst_get_count(decoder, SST_COVARIANCE_DIAGONAL);
    settings->components = (int)sst_get_count(decoder, SST_MAX_COMPONENTS);
    settings->stream_width = (int)sst_get_count(decoder, settings->dimension);
    settings->stream_step = (int)sst_get_count(decoder, (uint64_t)settings->stream_width);
    sst_decoder_require(decoder,
                        settings->band_low >= 0 && settings->band_low <= settings->band_high &&
                            settings->components > 0 &&
                            (settings->stream_step > 0 || settings->dimension == 0),
                        "its settings are impossible");
    return decoder->status;
}

static sst_status get_names(sst_decoder *decoder, sst_structure *structure) {
    size_t count = sst_get_count(decoder, SST_MAX_EVENTS);
    if (!sst_decoder_require(decoder, count >= 2, "it has fewer than two events") ||
        !sst_decoder_holds(decoder, count * (count - 1) / 2,
                           structure->stream_count * sizeof(double)))
        return decoder->status;
    for (size_t e = 0; e < count; e++) {
        const char *name = sst_get_text(decoder);
        if (!sst_decoder_require(decoder, *name && sst_structure_find(structure, name) == e,
                                 "an event's name is empty or repeated"))
            return decoder->status;
        SST_TRY(sst_structure_add_event(structure, name));
    }
    size_t omitted = sst_get_count(decoder, SST_MAX_OMITTED);
    for (size_t e = 0; e < omitted && decoder->status == SST_OK; e++) {
        const char *name = sst_get_text(decoder);
        sst_omission reason = (sst_omission)sst_get_count(decoder, SST_OMISSION_COUNT - 1);
        SST_TRY(sst_structure_omit(structure, name, reason));
    }
    return decoder->status;
}

static sst_status get_intervals(sst_decoder *decoder, sst_structure *structure) {
    sst_bootstrap *intervals = &structure->intervals;
    intervals->replicates = sst_get_count(decoder, SST_MAX_REPLICATES);
    if (intervals->replicates == 0)
        return SST_OK;
    SST_TRY(sst_structure_allocate_limits(structure));
    sst_get_doubles(decoder, &intervals->confidence, 1);
    sst_get_doubles(decoder, &intervals->size_low, 1);
    sst_get_doubles(decoder, &intervals->size_high, 1);
    sst_decoder_require(decoder,
                        intervals->confidence > 0 && intervals->confidence < 1 &&
                            intervals->size_low >= 0 && intervals->size_low <= intervals->size_high,
                        "its intervals are impossible");
    size_t count = structure->events.count;
    get_matrix(decoder, structure->limits, count);
    get_matrix(decoder, structure->limits + count * count, count);
    return SST_OK;
}

static sst_status get_sequence(sst_decoder *decoder, sst_structure *structure) {
    size_t length = sst_get_count(decoder, SIZE_MAX), size = structure->type.dimension;
    if (length == 0 ||
        !sst_decoder_require(decoder,
                             size && structure->segments &&
                                 structure->settings.estimator == SST_ESTIMATOR_POOLED,
                             "it has frames that it cannot use") ||
        !sst_decoder_holds(decoder, length, size * sizeof(float)))
        return SST_OK;
    structure->sequence = sst_allocate(length, size * sizeof(float));
    if (!structure->sequence)
        return SST_NO_MEMORY();
    structure->sequence_length = length;
    sst_get_floats(decoder, structure->sequence, length * size);
    return SST_OK;
}

static sst_status get_additions(sst_decoder *decoder, sst_structure *structure) {
    size_t count = structure->events.count;
    structure->unrepeated = sst_get_count(decoder, 1);
    structure->segments = sst_get_count(decoder, SST_MAX_SEGMENTS);
    sst_get_doubles(decoder, &structure->conditions.band, 1);
    sst_get_doubles(decoder, &structure->conditions.signal_to_noise, 1);
    if (sst_get_count(decoder, 1)) {
        structure->p_values = sst_allocate(count * count, sizeof(double));
        if (!structure->p_values)
            return SST_NO_MEMORY();
        get_matrix(decoder, structure->p_values, count);
        for (size_t e = 0; e < count; e++)
            structure->p_values[e * count + e] = 1;
    }
    return get_sequence(decoder, structure);
}

/* Version 1 did not say that its events were segments, but they were then named 1, 2 and so on. */
static size_t count_segments(const sst_structure *structure) {
    size_t count = structure->events.count + structure->omitted.count;
    for (size_t number = 1; number <= count; number++) {
        char name[24];
        size_t length = (size_t)snprintf(name, sizeof name, "%zu", number);
        if (number > SST_MAX_SEGMENTS ||
            (sst_structure_find(structure, name) == structure->events.count &&
             sst_name_table_find(&structure->omitted, name, length) == structure->omitted.count))
            return 0;
    }
    return count;
}

static sst_status get_structure(sst_decoder *decoder, sst_structure *structure) {
    SST_TRY(get_names(decoder, structure));
    SST_TRY(sst_structure_allocate(structure));
    size_t count = structure->events.count;
    for (size_t e = 0; e < count; e++)
        structure->tokens[e] = sst_get_count(decoder, SIZE_MAX);
    for (size_t stream = 0; stream < structure->stream_count; stream++)
        get_matrix(decoder, structure->streams + stream * count * count, count);
    if (sst_get_count(decoder, 1)) {
        SST_TRY(sst_structure_allocate_errors(structure));
        get_matrix(decoder, structure->errors, count);
    }
    SST_TRY(get_intervals(decoder, structure));
    if (decoder->version > 1) {
        SST_TRY(get_additions(decoder, structure));
    } else {
        structure->unrepeated = sst_structure_lacks_repeats(structure);
        structure->segments = count_segments(structure);
    }
    sst_decoder_require(decoder, sst_structure_finish(structure) == SST_OK,
                        "its edges are too large");
    return sst_decoder_finish(decoder);
}

sst_status sst_structure_decode(sst_structure **result, const void *bytes, size_t size) {
    if (!result)
        return SST_FAIL(SST_ERROR_ARGUMENT, "there is nowhere to store the structure");
    *result = NULL;
    sst_decoder decoder;
    sst_structure_method settings = {0};
    SST_TRY(sst_decoder_start(&decoder, &format, bytes, size));
    SST_TRY(get_settings(&decoder, &settings));
    sst_structure *structure = NULL;
    sst_status status = sst_structure_start(&structure, &settings);
    if (status == SST_OK)
        status = get_structure(&decoder, structure);
    return sst_structure_deliver(result, structure, status);
}
