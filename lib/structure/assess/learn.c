/* Learning a scale, and the regression of the speakers' scores. */
#include "base/options.h"
#include "structure/analysis/moments.h"
#include "structure/assess/learning.h"
#include "structure/structure.h"

/* Relative to the mean squared length of the vectors. The best is chosen by leaving speakers out.
 */
static const double RIDGES[] = {0.15, 0.5, 2, 10};
static const sst_scale_options DEFAULTS = {0};

void sst_scale_options_init(sst_scale_options *options, size_t size) {
    sst_options_fill(options, size, &DEFAULTS, sizeof DEFAULTS);
}

static sst_status check_speakers(const sst_learner *const *learners, size_t count, bool scored) {
    size_t least = scored ? SST_LEAST_SCORED_SPEAKERS : 2;
    if (count > SST_MAX_SCALE_SPEAKERS)
        return SST_FAIL(SST_ERROR_LIMIT, "%zu speakers; the limit for a scale is %d", count,
                        SST_MAX_SCALE_SPEAKERS);
    if (count < least)
        return SST_FAIL(SST_ERROR_DATA, "a scale needs at least %zu %s speakers, not %zu", least,
                        scored ? "scored" : "reference", count);
    for (size_t s = 0; s < count; s++) {
        if (!learners[s])
            return SST_FAIL(SST_ERROR_ARGUMENT, "speaker %zu is missing", s + 1);
        if (learners[s]->count < SST_LEAST_LEARNER_TOKENS)
            return SST_FAIL(SST_ERROR_DATA, "speaker %zu said %zu phones, and a scale needs %d",
                            s + 1, learners[s]->count, SST_LEAST_LEARNER_TOKENS);
        SST_TRY(sst_feature_type_match(&learners[0]->type, &learners[s]->type));
    }
    return SST_OK;
}

static bool is_score(double value) {
    return fabs(value) < 1e30;
}

static sst_status check_scores(const sst_learning *work) {
    size_t count = work->scale->speakers;
    const sst_scale_options *options = &work->options;
    if (options->event_score_count && (!work->scores || !options->event_scores))
        return SST_FAIL(SST_ERROR_ARGUMENT, "events' scores need a list, and the speakers' scores");
    for (size_t k = 0; k < options->event_score_count; k++) {
        const sst_event_score *given = &options->event_scores[k];
        if (given->speaker >= count || !given->event || !is_score(given->score))
            return SST_FAIL(SST_ERROR_ARGUMENT,
                            "event score %zu lacks a speaker, an event or a number", k + 1);
    }
    if (!work->scores)
        return SST_OK;
    sst_scale_numbers *numbers = &work->scale->numbers;
    numbers->least_score = numbers->most_score = work->scores[0];
    for (size_t s = 0; s < count; s++) {
        if (!is_score(work->scores[s]))
            return SST_FAIL(SST_ERROR_DATA, "the score of speaker %zu is not a number", s + 1);
        numbers->mean_score += work->scores[s] / (double)count;
        numbers->least_score = fmin(numbers->least_score, work->scores[s]);
        numbers->most_score = fmax(numbers->most_score, work->scores[s]);
    }
    return numbers->least_score < numbers->most_score
               ? SST_OK
               : SST_FAIL(SST_ERROR_DATA, "the speakers' scores are all equal");
}

static sst_status fit(sst_learning *work, double ridge, double *correlation) {
    sst_scale *scale = work->scale;
    size_t count = scale->speakers;
    double *targets = work->regression.factor, *held_out = targets + count, error = 0;
    memcpy(work->regression.factor, work->kernels, count * count * sizeof(double));
    for (size_t s = 0; s < count; s++)
        work->regression.factor[s * count + s] += ridge;
    SST_TRY(sst_regression_invert(&work->regression));
    for (size_t s = 0; s < count; s++)
        targets[s] = work->scores[s] - scale->numbers.mean_score;
    sst_regression_fit(&work->regression, targets, scale->weights, held_out);
    sst_paired_moments moments = {0};
    for (size_t s = 0; s < count; s++) {
        sst_paired_add(&moments, targets[s], held_out[s]);
        error += pow(targets[s] - held_out[s], 2) / (double)count;
    }
    scale->accuracy.error = sqrt(error);
    *correlation = sst_paired_correlation(&moments);
    return SST_OK;
}

/* Regresses the scores on the part of the vectors from `first` to `end`. */
static sst_status regress(sst_learning *work, size_t first, size_t end, double weight,
                          double *correlation) {
    size_t count = work->scale->speakers;
    for (size_t i = 0; i < count; i++)
        for (size_t j = 0; j <= i; j++)
            work->kernels[i * count + j] = work->kernels[j * count + i] =
                SST_CONSTANT_KERNEL +
                sst_kernel(work->profiles[i].vector, work->profiles[j].vector, first, end, weight);
    double least = INFINITY;
    for (size_t k = 0; k < sizeof RIDGES / sizeof *RIDGES; k++) {
        SST_TRY(fit(work, RIDGES[k] * weight, correlation));
        if (work->scale->accuracy.error < least) {
            least = work->scale->accuracy.error;
            work->ridge = RIDGES[k] * weight;
        }
    }
    return fit(work, work->ridge, correlation);
}

static sst_status learn_scores(sst_learning *work) {
    sst_scale *scale = work->scale;
    sst_scale_accuracy *accuracy = &scale->accuracy;
    size_t count = scale->speakers, length = sst_scale_length(scale);
    size_t pairs = sst_scale_pairs(scale), timing = sst_scale_means_end(scale);
    for (size_t s = 0; s < count; s++) {
        sst_profile_standardise(&work->profiles[s], scale);
        memcpy(scale->vectors + s * length, work->profiles[s].vector, length * sizeof(float));
    }
    work->kernels = sst_allocate(count * count, sizeof(double));
    if (!work->kernels)
        return SST_NO_MEMORY();
    SST_TRY(sst_regression_start(&work->regression, count));
    SST_TRY(regress(work, timing, timing + 1, SST_TIMING_WEIGHT / SST_TIMINGS,
                    &accuracy->rate_correlation));
    SST_TRY(regress(work, pairs, timing, SST_MEANS_WEIGHT, &accuracy->means_correlation));
    SST_TRY(regress(work, 0, pairs, SST_EDGES_WEIGHT, &accuracy->structure_correlation));
    return regress(work, 0, length, SST_PROFILE_WEIGHT, &accuracy->correlation);
}

static sst_status learn(sst_learning *work, const sst_learner *const *learners) {
    sst_scale *scale = work->scale;
    work->speeches = sst_allocate(scale->speakers, sizeof *work->speeches);
    work->profiles = sst_allocate(scale->speakers, sizeof *work->profiles);
    work->merits = sst_allocate(scale->speakers, sizeof *work->merits);
    if (!work->speeches || !work->profiles || !work->merits)
        return SST_NO_MEMORY();
    scale->scored = work->scores != NULL;
    scale->events_scored = work->options.event_score_count > 0;
    SST_TRY(check_scores(work));
    SST_TRY(sst_feature_type_copy(&scale->type, &learners[0]->type));
    SST_TRY(sst_learn_corpus(work, learners));
    if (scale->scored)
        SST_TRY(learn_scores(work));
    SST_TRY(sst_learn_calibrations(work));
    if (scale->events_scored)
        SST_TRY(sst_learn_event_scores(work));
    return sst_report(work->options.progress, work->options.progress_context, 1);
}

static void clear(sst_learning *work) {
    for (size_t s = 0; work->speeches && work->profiles && s < work->scale->speakers; s++) {
        free(work->speeches[s].events);
        sst_profile_clear(&work->profiles[s]);
    }
    free(work->speeches);
    free(work->profiles);
    free(work->merits);
    free(work->kernels);
    free(work->others.values);
    sst_regression_clear(&work->regression);
}

sst_status sst_scale_learn(sst_scale **scale, const sst_learner *const *learners,
                           const double *scores, size_t count, const sst_scale_options *options) {
    if (scale)
        *scale = NULL;
    if (!scale || !learners)
        return SST_FAIL(SST_ERROR_ARGUMENT, "a scale needs speakers");
    sst_learning work = {.options = DEFAULTS, .scores = scores};
    SST_TRY(sst_options_read(&work.options, sizeof work.options, options));
    SST_TRY(check_speakers(learners, count, scores != NULL));
    work.scale = sst_allocate(1, sizeof *work.scale);
    if (!work.scale)
        return SST_NO_MEMORY();
    work.scale->speakers = count;
    sst_status status = learn(&work, learners);
    clear(&work);
    if (status == SST_OK)
        *scale = work.scale;
    else
        sst_scale_free(work.scale);
    return status;
}
