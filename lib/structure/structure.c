/* The structure object: how one is put together, and what can be read from it. */
#include "structure/structure.h"

#include "base/memory.h"
#include "structure/linear.h"

#include <stdio.h>

static const char *const reason_texts[SST_OMISSION_COUNT] = {
    [SST_OMITTED_NO_TOKENS] = "no tokens",
    [SST_OMITTED_NO_FRAMES] = "no frames with sound",
    [SST_OMITTED_FEW_TOKENS] = "too few tokens",
    [SST_OMITTED_FEW_FRAMES] = "too few different frames",
    [SST_OMITTED_NOT_SHARED] = "not in every structure",
};

size_t sst_stream_count(const sst_structure_method *settings) {
    size_t width = (size_t)settings->stream_width, step = (size_t)settings->stream_step;
    return width < settings->dimension ? 1 + (settings->dimension - width + step - 1) / step : 1;
}

sst_status sst_structure_start(sst_structure **result, const sst_structure_method *settings) {
    static const sst_structure_method unknown = {
        .features = "", .estimator = SST_ESTIMATOR_PLAIN, .components = 1};
    if (!settings)
        settings = &unknown;
    sst_structure *structure = *result = sst_allocate(1, sizeof *structure);
    if (!structure)
        return SST_NO_MEMORY();
    sst_feature_type type = {(char *)settings->features, settings->dimension, settings->band_low,
                             settings->band_high};
    SST_TRY(sst_feature_type_copy(&structure->type, &type));
    structure->settings = *settings;
    structure->settings.features = structure->type.description;
    structure->stream_count = sst_stream_count(settings);
    return SST_OK;
}

sst_status sst_structure_add_event(sst_structure *structure, const char *name) {
    size_t known = structure->events.count, number;
    if (!name || !*name)
        return SST_FAIL(SST_ERROR_ARGUMENT, "event %zu has no name", known + 1);
    SST_TRY(sst_name_table_intern(&structure->events, name, strlen(name), &number));
    if (number < known)
        return SST_FAIL(SST_ERROR_ARGUMENT, "the event \"%s\" is named twice", name);
    return SST_OK;
}

sst_status sst_structure_omit(sst_structure *structure, const char *name, sst_omission reason) {
    size_t number;
    if (structure->omitted.count == SST_MAX_OMITTED)
        return SST_FAIL(SST_ERROR_LIMIT, "more than %d events would be left out", SST_MAX_OMITTED);
    SST_TRY(sst_reserve(&structure->reasons, &structure->reason_capacity,
                        structure->omitted.count + 1, sizeof reason));
    SST_TRY(sst_name_table_intern(&structure->omitted, name, strlen(name), &number));
    structure->reasons[number] = reason;
    return SST_OK;
}

static sst_status refuse_too_few(const sst_structure *structure) {
    char list[400] = "";
    size_t used = 0;
    const char *name, *reason;
    for (size_t i = 0; used < sizeof list && (name = sst_structure_omitted(structure, i, &reason));
         i++) {
        size_t room = sizeof list - used;
        if (strlen(name) + strlen(reason) + 30 > room) {
            (void)snprintf(list + used, room, " and more");
            break;
        }
        used += (size_t)snprintf(list + used, room, "%s %s (%s)", i ? "," : "; left out:", name,
                                 reason);
    }
    return SST_FAIL(SST_ERROR_DATA, "a structure needs two events, and there is %s%s",
                    structure->events.count ? "only one" : "none", list);
}

static double *allocate_matrices(const sst_structure *structure, size_t matrices) {
    size_t count = structure->events.count;
    return sst_allocate(count * count, matrices * sizeof(double));
}

sst_status sst_structure_allocate(sst_structure *structure) {
    if (structure->events.count < 2)
        return refuse_too_few(structure);
    structure->tokens = sst_allocate(structure->events.count, sizeof(size_t));
    structure->streams = allocate_matrices(structure, structure->stream_count);
    structure->distances =
        structure->stream_count > 1 ? allocate_matrices(structure, 1) : structure->streams;
    return structure->tokens && structure->streams && structure->distances ? SST_OK
                                                                           : SST_NO_MEMORY();
}

sst_status sst_structure_allocate_errors(sst_structure *structure) {
    structure->errors = allocate_matrices(structure, 1);
    return structure->errors ? SST_OK : SST_NO_MEMORY();
}

sst_status sst_structure_allocate_limits(sst_structure *structure) {
    structure->limits = allocate_matrices(structure, 2);
    if (!structure->limits)
        return SST_NO_MEMORY();
    structure->intervals.low = structure->limits;
    structure->intervals.high =
        structure->limits + structure->events.count * structure->events.count;
    return SST_OK;
}

sst_status sst_structure_name_events(sst_structure *structure, const char *const *names,
                                     size_t count) {
    if (count > SST_MAX_EVENTS)
        return SST_FAIL(SST_ERROR_LIMIT, "%zu events; the limit is %d", count, SST_MAX_EVENTS);
    for (size_t i = 0; i < count; i++)
        SST_TRY(sst_structure_add_event(structure, names[i]));
    return sst_structure_allocate(structure);
}

static void combine_streams(sst_structure *structure) {
    size_t cells = structure->events.count * structure->events.count;
    for (size_t cell = 0; cell < cells; cell++) {
        double sum = 0;
        for (size_t stream = 0; stream < structure->stream_count; stream++) {
            double edge = structure->streams[stream * cells + cell];
            sum += edge * edge;
        }
        structure->distances[cell] = sqrt(sum);
    }
}

sst_status sst_structure_finish(sst_structure *structure) {
    if (structure->stream_count > 1)
        combine_streams(structure);
    size_t count = structure->events.count;
    double total = 0, least = INFINITY;
    size_t enough = 0;
    for (size_t i = 0; i < count; i++)
        enough = sst_max_size(enough, sst_min_size(structure->tokens[i], SST_FEW_TOKENS));
    for (size_t i = 0; i < count; i++) {
        const double *row = structure->distances + i * count;
        double sum = 0;
        for (size_t j = 0; j < count; j++)
            sum += row[j] * row[j];
        total += sum;
        if (!isfinite(total))
            return SST_FAIL(SST_ERROR_DATA, "the distances from \"%s\" are too large to hold",
                            structure->events.text[i]);
        if (sum < least && structure->tokens[i] >= enough) {
            least = sum;
            structure->centre = i;
        }
    }
    structure->size = sqrt(total / 2) / (double)count;
    return SST_OK;
}

bool sst_structure_lacks_repeats(const sst_structure *structure) {
    size_t repeats = 0;
    for (size_t e = 0; e < structure->events.count; e++)
        repeats += sst_min_size(structure->tokens[e] - 1, SST_LEAST_REPEATS);
    return structure->settings.estimator != SST_ESTIMATOR_PLAIN && repeats < SST_LEAST_REPEATS;
}

sst_status sst_structure_keep_shape(sst_structure *structure) {
    size_t cells = structure->events.count * structure->events.count;
    if (structure->size > 0)
        sst_scale_values(structure->streams, 1 / structure->size, structure->stream_count * cells);
    return sst_structure_finish(structure);
}

sst_status sst_structure_deliver(sst_structure **result, sst_structure *structure,
                                 sst_status status) {
    if (status == SST_OK)
        *result = structure;
    else
        sst_structure_free(structure);
    return status;
}

void sst_structure_free(sst_structure *structure) {
    if (!structure)
        return;
    free(structure->type.description);
    sst_name_table_clear(&structure->events);
    sst_name_table_clear(&structure->omitted);
    free(structure->reasons);
    free(structure->tokens);
    if (structure->distances != structure->streams)
        free(structure->distances);
    free(structure->streams);
    free(structure->errors);
    free(structure->limits);
    free(structure->p_values);
    free(structure->sequence);
    free(structure);
}

size_t sst_structure_count(const sst_structure *structure) {
    return structure->events.count;
}

const char *const *sst_structure_events(const sst_structure *structure) {
    return (const char *const *)structure->events.text;
}

size_t sst_structure_find(const sst_structure *structure, const char *name) {
    return sst_name_table_find(&structure->events, name, strlen(name));
}

const size_t *sst_structure_tokens(const sst_structure *structure) {
    return structure->tokens;
}

const double *sst_structure_distances(const sst_structure *structure) {
    return structure->distances;
}

size_t sst_structure_stream_count(const sst_structure *structure) {
    return structure->stream_count;
}

const double *sst_structure_stream(const sst_structure *structure, size_t stream) {
    size_t count = structure->events.count;
    return stream < structure->stream_count ? structure->streams + stream * count * count : NULL;
}

const double *sst_structure_errors(const sst_structure *structure) {
    return structure->errors;
}

double sst_structure_size(const sst_structure *structure) {
    return sst_structure_has_size(structure) ? structure->size : NAN;
}

const double *sst_structure_p_values(const sst_structure *structure) {
    return structure->p_values;
}

size_t sst_structure_segments(const sst_structure *structure) {
    return structure->segments;
}

size_t sst_structure_centre(const sst_structure *structure) {
    return structure->centre;
}

const sst_bootstrap *sst_structure_bootstrap(const sst_structure *structure) {
    return structure->limits ? &structure->intervals : NULL;
}

const sst_structure_method *sst_structure_settings(const sst_structure *structure) {
    return &structure->settings;
}

const char *sst_structure_omitted(const sst_structure *structure, size_t index,
                                  const char **reason) {
    if (index >= structure->omitted.count)
        return NULL;
    if (reason)
        *reason = reason_texts[structure->reasons[index]];
    return structure->omitted.text[index];
}
