/* A structure's options, and which settings go together. */
#include "base/options.h"
#include "structure/mixture.h"
#include "structure/structure.h"

static const sst_structure_options defaults = {.estimator = SST_ESTIMATOR_POOLED,
                                               .components = 1,
                                               .min_tokens = 1,
                                               .confidence = 0.95,
                                               .draws = SST_DEFAULT_DRAWS,
                                               .seed = 1};

void sst_structure_options_init(sst_structure_options *options, size_t size) {
    sst_options_fill(options, size, &defaults, sizeof defaults);
}

const char *sst_estimator_name(sst_estimator estimator) {
    static const char *const names[] = {"corrected", "plain", "pooled"};
    return (size_t)estimator < sizeof names / sizeof *names ? names[estimator] : NULL;
}

const char *sst_distance_name(sst_distance distance) {
    static const char *const names[] = {"bhattacharyya", "kl"};
    return (size_t)distance < sizeof names / sizeof *names ? names[distance] : NULL;
}

const char *sst_covariance_name(sst_covariance covariance) {
    static const char *const names[] = {"full", "diagonal"};
    return (size_t)covariance < sizeof names / sizeof *names ? names[covariance] : NULL;
}

static const char *fault_in(const sst_structure_options *options) {
    if (!sst_estimator_name(options->estimator))
        return "there is no such estimator";
    if (options->stream_width < 0 || options->stream_step < 0)
        return "a stream's width and step cannot be negative";
    if (options->stream_step > options->stream_width)
        return "a step wider than the streams would leave features out";
    if (options->event_count && !options->events)
        return "the list of events is missing";
    if (options->replicates && options->replicates < 20)
        return "an interval needs at least 20 replicates";
    if (!(options->confidence > 0 && options->confidence < 1))
        return "the confidence must be between 0 and 1";
    return NULL;
}

sst_status sst_structure_options_read(sst_structure_options *options,
                                      const sst_structure_options *given) {
    *options = defaults;
    SST_TRY(sst_options_read(options, sizeof *options, given));
    const char *fault = fault_in(options);
    if (fault)
        return SST_FAIL(SST_ERROR_ARGUMENT, "%s", fault);
    if (options->replicates > SST_MAX_REPLICATES)
        return SST_FAIL(SST_ERROR_LIMIT, "%zu replicates; the limit is %d", options->replicates,
                        SST_MAX_REPLICATES);
    if (options->permutations > SST_MAX_REPLICATES)
        return SST_FAIL(SST_ERROR_LIMIT, "%zu permutations; the limit is %d", options->permutations,
                        SST_MAX_REPLICATES);
    if (options->estimator == SST_ESTIMATOR_POOLED && options->components > 1)
        options->estimator = SST_ESTIMATOR_CORRECTED;
    if (options->event_count > SST_MAX_EVENTS)
        return SST_FAIL(SST_ERROR_LIMIT, "%zu events; the limit is %d", options->event_count,
                        SST_MAX_EVENTS);
    SST_TRY(sst_check_shape(1, options->components > 0 ? (size_t)options->components : 0,
                            options->covariance));
    return sst_check_distance(options->distance, &options->draws);
}

sst_status sst_report(sst_progress progress, void *context, double fraction) {
    if (progress && progress(context, fraction))
        return SST_FAIL(SST_ERROR_CANCELLED, "cancelled");
    return SST_OK;
}

sst_status sst_structure_check_compatible(const sst_structure *first, const sst_structure *second) {
    if (!first || !second)
        return SST_FAIL(SST_ERROR_ARGUMENT, "a structure is missing");
    SST_TRY(sst_feature_type_match(&first->type, &second->type));
    const sst_structure_method *a = &first->settings, *b = &second->settings;
    if (a->estimator != b->estimator)
        return SST_FAIL(SST_ERROR_INCOMPATIBLE, "the estimators differ: %s and %s",
                        sst_estimator_name(a->estimator), sst_estimator_name(b->estimator));
    if (a->distance != b->distance)
        return SST_FAIL(SST_ERROR_INCOMPATIBLE,
                        "the distances differ: Bhattacharyya and Kullback-Leibler");
    if (a->covariance != b->covariance)
        return SST_FAIL(SST_ERROR_INCOMPATIBLE, "the covariances differ: full and diagonal");
    if (a->components != b->components)
        return SST_FAIL(SST_ERROR_INCOMPATIBLE, "the mixtures differ: %d and %d components",
                        a->components, b->components);
    if (a->stream_width != b->stream_width || a->stream_step != b->stream_step)
        return SST_FAIL(SST_ERROR_INCOMPATIBLE,
                        "the streams differ: %d features every %d, and %d every %d",
                        a->stream_width, a->stream_step, b->stream_width, b->stream_step);
    return SST_OK;
}

sst_status sst_structure_analysis(const sst_structure *structure, sst_frontend_options *cepstra,
                                  size_t *formants, sst_structure_options *options) {
    if (!structure || !cepstra || !formants || !options)
        return SST_FAIL(SST_ERROR_ARGUMENT, "a structure or a place for its analysis is missing");
    SST_TRY(sst_feature_type_analysis(&structure->type, cepstra, formants));
    const sst_structure_method *method = &structure->settings;
    options->estimator = method->estimator;
    options->distance = method->distance;
    options->covariance = method->covariance;
    options->components = method->components;
    options->stream_width = method->stream_width;
    options->stream_step = method->stream_step;
    return SST_OK;
}
