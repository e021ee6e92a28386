#include <speechstruct/assessment.h>

#include "base/memory.h"
#include "structure/assess/scale.h"
#include "structure/structure.h"

static const double MERGED = 0.4;
static const double SURELY_MERGED = 2.5; /* deviations */
static const double Z = 1.96;
/* Good speakers' contrasts differ by about this share, however many tokens there are. */
static const double SPEAKER_SPREAD = 0.1;

struct sst_assessment {
    sst_score speaker;
    sst_score *events;
    size_t event_count;
    sst_name_table unknown; /* the structures hold the other events' names */
    sst_structure *structure, *reference;
};

typedef struct assessing {
    sst_assessment *made;
    const sst_scale *scale;
    sst_speech speech;
    sst_profile profile;
    double *kernels;
    size_t heard[SST_MAX_SCALE_EVENTS], heard_count;
} assessing;

static double between(double least, double value, double most) {
    return fmin(fmax(value, least), most);
}

/* Between the two nearest amounts of speech that were tried. */
static sst_calibration calibration_for(const sst_scale *scale, size_t tokens) {
    const sst_calibration *more = scale->calibrations, *last = more + scale->amounts - 1;
    double at = log((double)tokens);
    while (more < last && more[1].log_tokens > at)
        more++;
    if (more == last || at >= more->log_tokens)
        return *more;
    const sst_calibration *less = more + 1;
    double share = (more->log_tokens - at) / (more->log_tokens - less->log_tokens);
    return (sst_calibration){at, more->intercept + share * (less->intercept - more->intercept),
                             more->slope + share * (less->slope - more->slope),
                             more->reach + share * (less->reach - more->reach)};
}

static void score_speaker(const assessing *work) {
    const sst_scale *scale = work->scale;
    sst_calibration line = calibration_for(scale, work->profile.tokens);
    double raw = scale->scored ? sst_dot(work->kernels, scale->weights, scale->speakers)
                               : sst_likeness(scale, &work->profile, &scale->reference);
    double score = line.intercept + line.slope * raw;
    if (scale->scored)
        score = between(scale->numbers.least_score, score, scale->numbers.most_score);
    work->made->speaker =
        (sst_score){.tokens = work->profile.tokens,
                    .score = score,
                    .low = score - line.reach,
                    .high = score + line.reach,
                    .expected = scale->numbers.expected_score,
                    .shortfall = (scale->numbers.expected_score - score) * Z / line.reach};
}

static void score_as_listeners(const assessing *work, size_t event, sst_score *score) {
    const sst_scale *scale = work->scale;
    const sst_scale_numbers *numbers = &scale->numbers;
    double severity =
        sst_severity(sst_dot(work->kernels, scale->severity_weights, scale->speakers));
    double residual = 0;
    for (size_t s = 0; s < scale->speakers; s++)
        residual += scale->event_weights[event * scale->speakers + s] *
                    (work->kernels[s] - SST_CONSTANT_KERNEL +
                     sst_event_kernel(scale, event, work->profile.vector,
                                      scale->vectors + s * sst_scale_length(scale)));
    double value = sst_event_prediction(scale, event, severity, residual);
    value += numbers->fit_weight * sst_fit_term(scale, value, work->profile.fits[event]);
    double reach = numbers->event_reach * sst_event_spread(severity) *
                   sqrt(sst_event_noise(work->profile.counts[event]));
    score->score = between(numbers->least_event_score, value, numbers->most_event_score);
    score->low = fmax(score->score - reach, numbers->least_event_score);
    score->high = fmin(score->score + reach, numbers->most_event_score);
    score->expected = scale->expected[event];
    score->shortfall = (score->expected - score->score) * Z / reach;
}

/* The deviation of an edge: each of its two means strays by 1 / tokens in every direction. */
static double edge_error(const assessing *work, size_t i, size_t j) {
    return sqrt((1 / work->profile.counts[i] + 1 / work->profile.counts[j]) / 8);
}

/* A weighted regression of the event's edges on the reference's, in which near neighbours count
 * most. A merger would be lost among the others, so it decides alone. */
static void score_by_contrasts(const assessing *work, size_t event, sst_score *score) {
    const sst_reference *reference = &work->scale->reference;
    double products = 0, squares = 0, errors = 0;
    for (size_t k = 0; k < work->heard_count; k++) {
        if (work->heard[k] == event)
            continue;
        size_t pair = sst_pair_index(event, work->heard[k]);
        double usual = reference->values[pair];
        double weight = usual * work->profile.reliability[pair] * reference->support[pair] /
                        pow(fmax(usual, SST_NEAREST_EDGE), 4);
        products += weight * work->profile.values[pair];
        squares += weight * usual;
        errors += weight * edge_error(work, event, work->heard[k]);
    }
    score->expected = 100;
    if (!(squares > 0))
        return;
    errors = hypot(errors, SPEAKER_SPREAD * squares);
    if (score->merged_with) {
        size_t other = work->heard[sst_structure_find(work->made->structure, score->merged_with)];
        size_t pair = sst_pair_index(event, other);
        products = fmin(products, squares * work->profile.values[pair] / reference->values[pair]);
        errors = hypot(errors, squares * edge_error(work, event, other) / reference->values[pair]);
    }
    score->score = 100 * products / squares;
    score->low = fmax(score->score - 100 * Z * errors / squares, 0);
    score->high = score->score + 100 * Z * errors / squares;
    score->shortfall = (squares - products) / errors;
}

/* The most merged neighbour, if chance is unlikely to have brought it so near. */
static const char *find_merger(const assessing *work, size_t event) {
    const char *found = NULL;
    double least = MERGED, size = (double)sst_token_size(&work->scale->type);
    double scaling = work->made->structure->size / work->made->reference->size;
    for (size_t k = 0; k < work->heard_count; k++) {
        size_t other = work->heard[k];
        if (other == event)
            continue;
        double own = work->profile.values[sst_pair_index(event, other)];
        double usual = scaling * work->scale->reference.values[sst_pair_index(event, other)];
        double error = edge_error(work, event, other);
        double square_error = error * sqrt(4 * usual * usual + 2 * size * error * error);
        if (own < least * usual && own * own + SURELY_MERGED * square_error < usual * usual) {
            least = own / usual;
            found = sst_structure_events(work->made->structure)[k];
        }
    }
    return found;
}

static sst_status make_structure(const assessing *work, const double *edges,
                                 sst_conditions conditions, sst_structure **result) {
    size_t count = work->heard_count;
    SST_TRY(sst_structure_start(result, NULL));
    sst_structure *structure = *result;
    for (size_t i = 0; i < count; i++)
        SST_TRY(sst_structure_add_event(structure, work->scale->events.text[work->heard[i]]));
    SST_TRY(sst_structure_allocate(structure));
    for (size_t i = 0; i < count; i++) {
        structure->tokens[i] = (size_t)work->profile.counts[work->heard[i]];
        for (size_t j = 0; j < i; j++)
            structure->streams[i * count + j] = structure->streams[j * count + i] =
                fmax(edges[sst_pair_index(work->heard[i], work->heard[j])], 0);
    }
    structure->conditions = conditions;
    structure->settings.band_high = structure->type.band_high = work->scale->type.band_high;
    return sst_structure_finish(structure);
}

static int worst_first(const void *left, const void *right) {
    const sst_score *a = left, *b = right;
    double first = isnan(a->shortfall) ? INFINITY : -a->shortfall;
    double second = isnan(b->shortfall) ? INFINITY : -b->shortfall;
    return first != second ? (first < second ? -1 : 1) : strcmp(a->event, b->event);
}

static sst_status score_events(const assessing *work) {
    sst_assessment *made = work->made;
    const sst_learner *learner = work->speech.learner;
    made->events = sst_allocate(learner->events.count, sizeof *made->events);
    if (!made->events)
        return SST_NO_MEMORY();
    for (size_t k = 0; k < work->heard_count; k++) {
        size_t event = work->heard[k];
        made->events[k] = (sst_score){sst_structure_events(made->structure)[k],
                                      (size_t)work->profile.counts[event],
                                      NAN,
                                      NAN,
                                      NAN,
                                      NAN,
                                      find_merger(work, event),
                                      NAN};
        (work->scale->events_scored ? score_as_listeners : score_by_contrasts)(work, event,
                                                                               &made->events[k]);
    }
    for (size_t t = 0; t < learner->count; t++) {
        size_t own = learner->tokens[t].event, number;
        if (work->speech.events[own] < work->scale->events.count)
            continue;
        const char *name = learner->events.text[own];
        SST_TRY(sst_name_table_intern(&made->unknown, name, strlen(name), &number));
        sst_score *score = &made->events[work->heard_count + number];
        *score = (sst_score){
            made->unknown.text[number], score->tokens + 1, NAN, NAN, NAN, NAN, NULL, NAN};
    }
    made->event_count = work->heard_count + made->unknown.count;
    qsort(made->events, made->event_count, sizeof *made->events, worst_first);
    return SST_OK;
}

static sst_status assess(assessing *work, const sst_learner *learner) {
    const sst_scale *scale = work->scale;
    SST_TRY(sst_speech_start(&work->speech, scale, learner));
    SST_TRY(sst_profile_start(&work->profile, scale));
    SST_TRY(sst_profile_measure(&work->profile, scale, &work->speech, &scale->reference));
    size_t known = work->profile.tokens;
    if (known < SST_LEAST_LEARNER_TOKENS || 2 * known < learner->count)
        return SST_FAIL(
            SST_ERROR_DATA,
            "the scale knows only %zu of the %zu phones that were said; are they in its "
            "alphabet?",
            known, learner->count);
    for (size_t e = 0; e < scale->events.count; e++)
        if (work->profile.counts[e] > 0)
            work->heard[work->heard_count++] = e;
    SST_TRY(make_structure(work, work->profile.values, sst_conditions_of(&learner->background),
                           &work->made->structure));
    SST_TRY(
        make_structure(work, scale->reference.values, scale->conditions, &work->made->reference));
    if (scale->scored) {
        sst_profile_standardise(&work->profile, scale);
        sst_kernels(scale, work->profile.vector, work->kernels);
    }
    score_speaker(work);
    return score_events(work);
}

sst_status sst_assessment_new(sst_assessment **assessment, const sst_scale *scale,
                              const sst_learner *learner) {
    if (assessment)
        *assessment = NULL;
    if (!assessment || !scale || !learner)
        return SST_FAIL(SST_ERROR_ARGUMENT, "an assessment needs a scale and a learner");
    if (learner->count < SST_LEAST_LEARNER_TOKENS)
        return SST_FAIL(SST_ERROR_DATA, "%zu phones are too few to assess; it takes at least %d",
                        learner->count, SST_LEAST_LEARNER_TOKENS);
    SST_TRY(sst_feature_type_match(&scale->type, &learner->type));
    assessing work = {.made = sst_allocate(1, sizeof *work.made),
                      .scale = scale,
                      .kernels = sst_allocate(scale->speakers, sizeof(double))};
    sst_status status = work.made && work.kernels ? assess(&work, learner) : SST_NO_MEMORY();
    free(work.speech.events);
    free(work.kernels);
    sst_profile_clear(&work.profile);
    if (status == SST_OK)
        *assessment = work.made;
    else
        sst_assessment_free(work.made);
    return status;
}

void sst_assessment_free(sst_assessment *assessment) {
    if (!assessment)
        return;
    free(assessment->events);
    sst_name_table_clear(&assessment->unknown);
    sst_structure_free(assessment->structure);
    sst_structure_free(assessment->reference);
    free(assessment);
}

const sst_score *sst_assessment_score(const sst_assessment *assessment) {
    return &assessment->speaker;
}

const sst_score *sst_assessment_event(const sst_assessment *assessment, size_t index) {
    return index < assessment->event_count ? &assessment->events[index] : NULL;
}

const sst_structure *sst_assessment_structure(const sst_assessment *assessment) {
    return assessment->structure;
}

const sst_structure *sst_assessment_reference(const sst_assessment *assessment) {
    return assessment->reference;
}

int sst_assessment_conditions_differ(const sst_assessment *assessment, char *text, size_t size) {
    return sst_structure_conditions_differ(assessment->structure, assessment->reference, text,
                                           size);
}
