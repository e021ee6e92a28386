/* The mean of several structures (section 4.2). */
#include "base/memory.h"
#include "structure/analysis/matching.h"
#include "structure/limits.h"
#include "structure/structure.h"

enum {
    LEAST_FOR_INTERVALS = 3
};
static const double CONFIDENCE = 0.95;

static sst_status choose_events(sst_structure *average, const sst_structure *const *structures,
                                size_t count) {
    sst_matching found = {0};
    sst_status status = sst_match_events(&found, structures, count);
    for (size_t e = 0; e < found.shared_count + found.omitted_count && status == SST_OK; e++)
        status = e < found.shared_count
                     ? sst_structure_add_event(average, found.names[e])
                     : sst_structure_omit(average, found.names[e], SST_OMITTED_NOT_SHARED);
    sst_matching_release(&found);
    return status == SST_OK ? sst_structure_allocate(average) : status;
}

static void find_places(const sst_structure *average, const sst_structure *part, size_t *places) {
    for (size_t e = 0; e < average->events.count; e++)
        places[e] = sst_structure_find(part, average->events.text[e]);
}

static void add_share(sst_structure *average, const sst_structure *part, double share,
                      size_t *places) {
    size_t count = average->events.count, stride = part->events.count;
    find_places(average, part, places);
    for (size_t e = 0; e < count; e++)
        average->tokens[e] += part->tokens[places[e]];
    double *to = average->streams;
    for (size_t stream = 0; stream < average->stream_count; stream++) {
        const double *from = sst_structure_stream(part, stream);
        for (size_t i = 0; i < count; i++)
            for (size_t j = 0; j < count; j++)
                *to++ += share * from[places[i] * stride + places[j]];
    }
}

/* Adds the squared deviations of one part's edges from the mean's to `low`, and returns its size's.
 */
static double add_deviations(sst_structure *average, const sst_structure *part, size_t *places) {
    size_t count = average->events.count, stride = part->events.count;
    double along = 0;
    find_places(average, part, places);
    for (size_t cell = 0; cell < count * count; cell++) {
        double mean = average->distances[cell];
        double gap = part->distances[places[cell / count] * stride + places[cell % count]] - mean;
        average->limits[cell] += gap * gap;
        along += gap * mean;
    }
    along /= 2 * (double)(count * count);
    return average->size > 0 ? pow(along / average->size, 2) : 0;
}

static sst_status find_intervals(sst_structure *average, const sst_structure *const *structures,
                                 size_t count, size_t *places) {
    SST_TRY(sst_structure_allocate_limits(average));
    size_t cells = average->events.count * average->events.count;
    double size_squares = 0, freedom = (double)count - 1;
    for (size_t s = 0; s < count; s++)
        size_squares += add_deviations(average, structures[s], places);
    double reach = sst_student_limit(sst_normal_limit(CONFIDENCE), 1 / freedom) /
                   sqrt(freedom * (double)count);
    for (size_t cell = 0; cell < cells; cell++) {
        double half = reach * sqrt(average->limits[cell]);
        average->limits[cell] = fmax(average->distances[cell] - half, 0);
        average->limits[cells + cell] = average->distances[cell] + half;
    }
    average->intervals.confidence = CONFIDENCE;
    average->intervals.replicates = sst_min_size(count, SST_MAX_REPLICATES);
    average->intervals.size_low = fmax(average->size - reach * sqrt(size_squares), 0);
    average->intervals.size_high = average->size + reach * sqrt(size_squares);
    return SST_OK;
}

/* The conditions are unknown if any part's are. */
static void inherit(sst_structure *average, const sst_structure *const *structures, size_t count) {
    sst_conditions *mean = &average->conditions;
    bool noise_known = true;
    average->unrepeated = structures[0]->unrepeated;
    average->segments = structures[0]->segments;
    mean->band = structures[0]->conditions.band;
    for (size_t s = 0; s < count; s++) {
        const sst_conditions *own = &structures[s]->conditions;
        average->unrepeated &= structures[s]->unrepeated;
        mean->band = fmin(mean->band, own->band);
        mean->signal_to_noise += own->signal_to_noise / (double)count;
        noise_known &= own->signal_to_noise > 0;
    }
    mean->signal_to_noise *= noise_known;
}

static sst_status combine(sst_structure *average, const sst_structure *const *structures,
                          size_t count, size_t *places) {
    inherit(average, structures, count);
    for (size_t s = 0; s < count; s++) {
        if (sst_structure_has_size(structures[s]) != sst_structure_has_size(structures[0]))
            return SST_FAIL(
                SST_ERROR_INCOMPATIBLE,
                "some structures have too few repeated tokens for a size, and cannot be "
                "averaged with those that have one");
        add_share(average, structures[s], 1 / (double)count, places);
    }
    SST_TRY(sst_structure_finish(average));
    if (!sst_structure_has_size(average))
        return sst_structure_keep_shape(average);
    return count < LEAST_FOR_INTERVALS ? SST_OK
                                       : find_intervals(average, structures, count, places);
}

static sst_status fill(sst_structure *average, const sst_structure *const *structures,
                       size_t count) {
    SST_TRY(choose_events(average, structures, count));
    size_t *places = sst_allocate(average->events.count, sizeof *places);
    sst_status status = places ? combine(average, structures, count, places) : SST_NO_MEMORY();
    free(places);
    return status;
}

sst_status sst_structure_average(sst_structure **result, const sst_structure *const *structures,
                                 size_t count) {
    if (result)
        *result = NULL;
    if (!result)
        return SST_FAIL(SST_ERROR_ARGUMENT, "there is nowhere to store the average");
    SST_TRY(sst_check_structures(structures, count));
    sst_structure *average = NULL;
    sst_status status = sst_structure_start(&average, &structures[0]->settings);
    if (status == SST_OK)
        status = fill(average, structures, count);
    return sst_structure_deliver(result, average, status);
}
