/* From an utterance to its structure: which events, then their edges, then the intervals. */
#include "base/memory.h"
#include "structure/estimator.h"
#include "structure/pooled/pool.h"
#include "structure/sequence.h"

/* Hands one of the call's equal steps to the caller's callback as part of the whole. */
typedef struct steps {
    sst_progress progress;
    void *context;
    size_t done, count;
} steps;

static int report_step(void *context, double fraction) {
    const steps *work = context;
    return work->progress(work->context, ((double)work->done + fraction) / (double)work->count);
}

/* The tokens drawn for an event depend on its name, and not on which other events there are. */
static sst_random random_for(const char *name, uint64_t seed) {
    sst_random random = {seed};
    for (; *name; name++)
        random.state = sst_random_bits(&random) ^ (unsigned char)*name;
    return random;
}

static sst_status consider_event(sst_estimate *estimate, sst_structure *structure,
                                 const sst_utterance *utterance, const char *name) {
    if (!name || !*name)
        return SST_FAIL(SST_ERROR_ARGUMENT, "an event in the list has no name");
    size_t number = sst_name_table_find(&utterance->names, name, strlen(name));
    if (number == utterance->names.count)
        return sst_structure_omit(structure, name, SST_OMITTED_NO_TOKENS);
    const sst_event *event = &utterance->events[number];
    if (event->tokens == 0)
        return sst_structure_omit(structure, name, SST_OMITTED_NO_FRAMES);
    if (event->tokens < estimate->options.min_tokens)
        return sst_structure_omit(structure, name, SST_OMITTED_FEW_TOKENS);
    sst_sample *sample = &estimate->samples[estimate->count];
    sst_random random = random_for(name, estimate->options.seed);
    SST_TRY(sst_sample_start(sample, event, estimate->options.max_tokens, &random));
    if (estimate->options.estimator != SST_ESTIMATOR_POOLED) {
        SST_TRY(sst_sample_reduce(sample, &estimate->layout));
        if (!sst_estimate_can_use(estimate)) {
            sst_sample_clear(sample);
            return sst_structure_omit(structure, name, SST_OMITTED_FEW_FRAMES);
        }
    }
    estimate->count++;
    return sst_structure_add_event(structure, name);
}

static sst_status choose_events(sst_estimate *estimate, sst_structure *structure,
                                const sst_utterance *utterance) {
    const char *const *listed = estimate->options.events;
    size_t count = listed ? estimate->options.event_count : utterance->names.count;
    SST_TRY(sst_estimate_start(estimate, count));
    for (size_t e = 0; e < count; e++)
        SST_TRY(consider_event(estimate, structure, utterance,
                               listed ? listed[e] : sst_utterance_event(utterance, e, NULL, NULL)));
    SST_TRY(sst_structure_allocate(structure));
    for (size_t e = 0; e < estimate->count; e++)
        structure->tokens[e] = estimate->samples[e].tokens;
    structure->unrepeated = sst_structure_lacks_repeats(structure);
    return SST_OK;
}

static sst_status measure_edges(sst_estimate *estimate, sst_structure *structure, steps *work) {
    size_t count = estimate->count;
    if (estimate->options.components > 1)
        SST_TRY(sst_structure_allocate_errors(structure));
    for (; work->done < structure->stream_count; work->done++) {
        double *matrix = structure->streams + work->done * count * count;
        SST_TRY(sst_estimate_distances(estimate, 0, work->done, matrix, structure->errors));
        sst_edges_from_distances(matrix, count);
    }
    SST_TRY(sst_structure_finish(structure));
    if (structure->errors)
        sst_errors_from_variances(structure->errors, structure->distances, count);
    return SST_OK;
}

/* For the estimators that give each event a covariance of its own. */
static sst_status estimate_apart(sst_estimate *estimate, sst_structure *structure) {
    sst_structure_options *options = &estimate->options;
    SST_TRY(sst_estimate_prepare(estimate));
    size_t replicates = sst_estimate_is_repeated(estimate) ? options->replicates : 0;
    steps work = {options->progress, options->progress_context, 0,
                  structure->stream_count * (1 + replicates)};
    options->progress = work.progress ? report_step : NULL;
    options->progress_context = &work;
    sst_status status = measure_edges(estimate, structure, &work);
    if (status == SST_OK && replicates)
        status = sst_estimate_intervals(estimate, structure, &work.done);
    options->progress_context = NULL;
    return status;
}

static sst_status build(sst_estimate *estimate, sst_structure *structure,
                        const sst_utterance *utterance) {
    const sst_structure_options options = estimate->options;
    structure->segments = utterance->segments;
    structure->conditions = sst_conditions_of(&utterance->background);
    sst_layout_start(&estimate->layout, &structure->settings, options.replicates > 0);
    SST_TRY(choose_events(estimate, structure, utterance));
    if (options.estimator == SST_ESTIMATOR_POOLED) {
        SST_TRY(sst_estimate_pooled(structure, estimate->samples, &estimate->layout, &options));
        SST_TRY(sst_sequence_keep(structure, utterance));
    } else {
        SST_TRY(estimate_apart(estimate, structure));
    }
    return sst_report(options.progress, options.progress_context, 1);
}

static sst_structure_method settings_for(const sst_feature_type *type,
                                         const sst_structure_options *options) {
    int dimension = (int)type->dimension, width = options->stream_width;
    bool whole = width == 0 || width >= dimension;
    return (sst_structure_method){
        .features = type->description,
        .band_low = type->band_low,
        .band_high = type->band_high,
        .dimension = type->dimension,
        .estimator = options->estimator,
        .distance = options->distance,
        .covariance = options->covariance,
        .components = options->components,
        .stream_width = whole ? dimension : width,
        .stream_step = whole ? dimension : (options->stream_step ? options->stream_step : width)};
}

sst_status sst_structure_new(sst_structure **result, const sst_utterance *utterance,
                             const sst_structure_options *options) {
    if (result)
        *result = NULL;
    if (!result || !utterance)
        return SST_FAIL(SST_ERROR_ARGUMENT, "a structure needs an utterance");
    sst_estimate estimate = {0};
    SST_TRY(sst_structure_options_read(&estimate.options, options));
    if (!utterance->type.description)
        return SST_FAIL(SST_ERROR_DATA, "the utterance holds no recording");
    sst_structure_method settings = settings_for(&utterance->type, &estimate.options);
    sst_structure *structure = NULL;
    sst_status status = sst_structure_start(&structure, &settings);
    if (status == SST_OK)
        status = build(&estimate, structure, utterance);
    sst_estimate_clear(&estimate);
    return sst_structure_deliver(result, structure, status);
}
