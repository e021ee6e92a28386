/* Distances between given mixtures: one pair, or a whole structure. */
#include "structure/distance.h"

#include "base/memory.h"
#include "base/random.h"
#include "structure/pairwise.h"
#include "structure/structure.h"

sst_status sst_check_distance(sst_distance kind, size_t *draws) {
    if (*draws == 0)
        *draws = SST_DEFAULT_DRAWS;
    if ((unsigned)kind > SST_DISTANCE_KULLBACK_LEIBLER)
        return SST_FAIL(SST_ERROR_ARGUMENT, "there is no such distance");
    if (*draws < 100)
        return SST_FAIL(SST_ERROR_ARGUMENT, "a numerical distance needs at least 100 draws");
    if (*draws > SST_MAX_DRAWS)
        return SST_FAIL(SST_ERROR_LIMIT, "%zu draws; the limit is %d", *draws, SST_MAX_DRAWS);
    return SST_OK;
}

static size_t most_components(const sst_mixture *const *mixtures, size_t count) {
    size_t most = 0;
    for (size_t i = 0; i < count; i++)
        most = sst_max_size(most, mixtures[i]->components);
    return most;
}

static sst_status measure_first_components(const sst_mixture *const *mixtures, size_t count,
                                           sst_distance kind, double *distances,
                                           sst_progress progress, void *context) {
    size_t size = mixtures[0]->dimension;
    sst_pairwise table;
    SST_TRY(sst_pairwise_start(&table, count, size, kind));
    for (size_t i = 0; i < count; i++) {
        for (size_t k = 0; k < size; k++)
            memcpy(table.work + sst_packed_size(k), mixtures[i]->covariances + k * size,
                   (k + 1) * sizeof(double));
        sst_pairwise_set(&table, i, mixtures[i]->means, table.work, NULL);
    }
    sst_status status = sst_pairwise_measure(&table, distances, progress, context);
    sst_pairwise_clear(&table);
    return status;
}

sst_status sst_measure_mixtures(const sst_mixture *const *mixtures, size_t count,
                                const sst_structure_options *options, double *distances,
                                double *variances) {
    bool closed = most_components(mixtures, count) == 1;
    SST_TRY(measure_first_components(mixtures, count, options->distance, distances,
                                     closed ? options->progress : NULL, options->progress_context));
    sst_random seeds = {options->seed};
    for (size_t i = 0, done = 0; i < count && !closed; i++)
        for (size_t j = i + 1; j < count; j++, done++) {
            if (mixtures[i]->components == 1 && mixtures[j]->components == 1)
                continue;
            SST_TRY(sst_report(options->progress, options->progress_context,
                               (double)done / (double)sst_packed_size(count - 1)));
            double variance = 0;
            SST_TRY(sst_sample_distance(mixtures[i], mixtures[j], options->distance, options->draws,
                                        sst_random_bits(&seeds), &distances[i * count + j],
                                        &variance));
            if (variances)
                variances[i * count + j] += variance;
        }
    return SST_OK;
}

static sst_status check_mixtures(const sst_mixture *const *mixtures, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (!mixtures[i])
            return SST_FAIL(SST_ERROR_ARGUMENT, "mixture %zu is missing", i + 1);
        if (mixtures[i]->dimension != mixtures[0]->dimension)
            return SST_FAIL(SST_ERROR_INCOMPATIBLE, "the mixtures have %zu and %zu features",
                            mixtures[0]->dimension, mixtures[i]->dimension);
    }
    return SST_OK;
}

sst_status sst_mixture_distance(const sst_mixture *first, const sst_mixture *second,
                                sst_distance kind, size_t draws, uint64_t seed, double *distance,
                                double *error) {
    const sst_mixture *pair[] = {first, second};
    if (!distance)
        return SST_FAIL(SST_ERROR_ARGUMENT, "there is nowhere to store the distance");
    SST_TRY(check_mixtures(pair, 2));
    SST_TRY(sst_check_distance(kind, &draws));
    sst_structure_options options = {.distance = kind, .draws = draws, .seed = seed};
    double distances[4] = {0}, variances[4] = {0};
    SST_TRY(sst_measure_mixtures(pair, 2, &options, distances, variances));
    if (!isfinite(distances[1]))
        return SST_FAIL(SST_ERROR_DATA, "the distance is too large to hold");
    *distance = fmax(distances[1], 0);
    if (error)
        *error = sqrt(variances[1]);
    return SST_OK;
}

static sst_status fill(sst_structure *structure, const sst_mixture *const *mixtures,
                       const sst_structure_options *options) {
    size_t count = structure->events.count;
    if (structure->settings.components > 1)
        SST_TRY(sst_structure_allocate_errors(structure));
    SST_TRY(sst_measure_mixtures(mixtures, count, options, structure->streams, structure->errors));
    sst_edges_from_distances(structure->streams, count);
    if (structure->errors)
        sst_errors_from_variances(structure->errors, structure->streams, count);
    return sst_structure_finish(structure);
}

sst_status sst_structure_from_mixtures(sst_structure **result, const char *const *names,
                                       const sst_mixture *const *mixtures, size_t count,
                                       const sst_structure_options *given) {
    if (result)
        *result = NULL;
    if (!result || !names || !mixtures || count == 0)
        return SST_FAIL(SST_ERROR_ARGUMENT, "a structure needs names and mixtures");
    sst_structure_options options;
    SST_TRY(sst_structure_options_read(&options, given));
    SST_TRY(check_mixtures(mixtures, count));
    int width = (int)mixtures[0]->dimension;
    sst_structure_method settings = {.features = "",
                                     .dimension = mixtures[0]->dimension,
                                     .estimator = SST_ESTIMATOR_PLAIN,
                                     .distance = options.distance,
                                     .components = (int)most_components(mixtures, count),
                                     .stream_width = width,
                                     .stream_step = width};
    sst_structure *structure = NULL;
    sst_status status = sst_structure_start(&structure, &settings);
    if (status == SST_OK)
        status = sst_structure_name_events(structure, names, count);
    if (status == SST_OK)
        status = fill(structure, mixtures, &options);
    return sst_structure_deliver(result, structure, status);
}
