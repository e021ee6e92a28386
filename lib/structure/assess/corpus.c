/* What a scale learns before it looks at a regression: its events, its units and its reference. */
#include "base/memory.h"
#include "structure/assess/learning.h"
#include "structure/structure.h"

static sst_status choose_events(sst_scale *scale, const sst_learner *const *learners,
                                sst_name_table *once) {
    for (size_t s = 0; s < scale->speakers; s++)
        for (size_t e = 0; e < learners[s]->events.count; e++) {
            const char *name = learners[s]->events.text[e];
            size_t known = once->count, number;
            SST_TRY(sst_name_table_intern(once, name, strlen(name), &number));
            if (number < known)
                SST_TRY(sst_name_table_intern(&scale->events, name, strlen(name), &number));
            if (scale->events.count > SST_MAX_SCALE_EVENTS)
                return SST_FAIL(SST_ERROR_LIMIT,
                                "the speakers share more than %d labels; are they words?",
                                SST_MAX_SCALE_EVENTS);
        }
    return scale->events.count < 3
               ? SST_FAIL(SST_ERROR_DATA, "fewer than three phones were said by two speakers")
               : SST_OK;
}

/* Adds the scatter of a speaker's tokens about their events' means. Returns its freedom. */
static double add_speaker(sst_scale *scale, const sst_speech *speech, double *means,
                          double *counts) {
    const sst_learner *learner = speech->learner;
    size_t size = sst_token_size(&scale->type), count = scale->events.count;
    double freedom = 0;
    memset(counts, 0, count * sizeof *counts);
    memset(means, 0, count * size * sizeof *means);
    for (size_t t = 0; t < learner->count; t++) { /* Welford's updates */
        size_t event = speech->events[learner->tokens[t].event];
        if (event == count)
            continue;
        double gap[SST_MAX_TOKEN_SIZE], before = counts[event]++;
        for (size_t k = 0; k < size; k++)
            gap[k] = learner->values[t * size + k] - means[event * size + k];
        sst_blend(means + event * size, 1, gap, 1 / counts[event], size);
        for (size_t k = 0; k < size; k++)
            sst_blend(scale->factor + k * size, 1, gap, gap[k] * before / counts[event], size);
        freedom += before > 0;
        scale->log_priors[event]++;
    }
    return freedom;
}

static sst_status find_covariance(sst_learning *work) {
    sst_scale *scale = work->scale;
    size_t size = sst_token_size(&scale->type), count = scale->events.count;
    double freedom = 0, *means = work->others.values, *counts = work->others.support;
    for (size_t s = 0; s < scale->speakers; s++)
        freedom += add_speaker(scale, &work->speeches[s], means, counts);
    if (freedom < 2 * (double)size)
        return SST_FAIL(SST_ERROR_DATA, "the speakers repeat too few phones to show how tokens "
                                        "vary; a scale needs more speech");
    sst_scale_values(scale->factor, 1 / freedom, size * size);
    /* Some never vary, such as the level of features that have none. */
    for (double *cell = scale->factor; cell < scale->factor + size * size; cell += size + 1)
        *cell = *cell > 1e-12 ? *cell * (1 + 1e-6) : 1;
    for (size_t e = 0; e < count; e++)
        scale->log_priors[e] = log(scale->log_priors[e] + 1);
    return sst_cholesky(scale->factor, size)
               ? SST_OK
               : SST_FAIL(SST_ERROR_DATA, "the speakers' features are too large to hold");
}

static void average(const sst_learning *work, const double *merits, size_t without, size_t length,
                    double *values, double *support) {
    double total = 0;
    memset(values, 0, length * sizeof *values);
    memset(support, 0, length * sizeof *support);
    for (size_t s = 0; s < work->scale->speakers; s++) {
        const sst_profile *profile = &work->profiles[s];
        double merit = s == without ? 0 : merits ? merits[s] : 1;
        for (size_t k = 0; k < length; k++) {
            values[k] += merit * profile->reliability[k] * profile->values[k];
            support[k] += merit * profile->reliability[k];
        }
        total += merit;
    }
    for (size_t k = 0; k < length; k++) {
        values[k] = support[k] > 0 ? values[k] / support[k] : 0;
        support[k] /= total;
    }
}

void sst_learn_reference(const sst_learning *work, size_t without, const sst_reference *reference) {
    average(work, work->merits, without, sst_scale_means_end(work->scale), reference->values,
            reference->support);
}

static void set_gain(const sst_learning *work, size_t first, size_t end, double weight) {
    sst_scale *scale = work->scale;
    double squares = 0;
    for (const sst_profile *one = work->profiles; one < work->profiles + scale->speakers; one++)
        for (size_t k = first; k < end; k++)
            squares += pow((one->values[k] - scale->centre[k]) * one->reliability[k], 2);
    for (size_t k = first; k < end; k++)
        scale->gains[k] = squares > 1e-9 ? sqrt(weight * (double)scale->speakers / squares) : 0;
}

/* A speaker counts e times as much for each deviation by which their score is higher. */
static void find_merits(sst_learning *work) {
    size_t count = work->scale->speakers;
    sst_scale_numbers *numbers = &work->scale->numbers;
    double variance = 0, total = 0;
    for (size_t s = 0; s < count && work->scores; s++)
        variance += pow(work->scores[s] - numbers->mean_score, 2) / (double)count;
    for (size_t s = 0; s < count; s++)
        total += work->merits[s] =
            work->scores ? exp((work->scores[s] - numbers->mean_score) / sqrt(variance)) : 1;
    for (size_t s = 0; s < count; s++)
        numbers->expected_score += (work->scores ? work->scores[s] : 100) * work->merits[s] / total;
}

/* Offsets are from the centre, so the first round has none to go by. */
static sst_status find_profiles(sst_learning *work) {
    sst_scale *scale = work->scale;
    for (int round = 0; round < 2; round++) {
        for (size_t s = 0; s < scale->speakers; s++)
            SST_TRY(sst_profile_measure(&work->profiles[s], scale, &work->speeches[s], NULL));
        if (round == 0)
            average(work, NULL, scale->speakers, sst_scale_length(scale), scale->centre,
                    scale->gains);
    }
    size_t pairs = sst_scale_pairs(scale), timing = sst_scale_means_end(scale);
    set_gain(work, 0, pairs, SST_EDGES_WEIGHT);
    set_gain(work, pairs, timing, SST_MEANS_WEIGHT);
    for (size_t k = timing; k < timing + SST_TIMINGS; k++)
        set_gain(work, k, k + 1, SST_TIMING_WEIGHT / SST_TIMINGS);
    return SST_OK;
}

sst_status sst_learn_corpus(sst_learning *work, const sst_learner *const *learners) {
    sst_scale *scale = work->scale;
    sst_name_table once = {0};
    sst_status status = choose_events(scale, learners, &once);
    sst_name_table_clear(&once);
    SST_TRY(status);
    SST_TRY(sst_scale_allocate(scale));
    size_t length = sst_scale_means_end(scale);
    work->others.values = sst_allocate(2 * length, sizeof(double));
    if (!work->others.values)
        return SST_NO_MEMORY();
    work->others.support = work->others.values + length;
    sst_background background = {0};
    for (size_t s = 0; s < scale->speakers; s++) {
        SST_TRY(sst_speech_start(&work->speeches[s], scale, learners[s]));
        SST_TRY(sst_profile_start(&work->profiles[s], scale));
        sst_background_add(&background, &learners[s]->background);
    }
    scale->conditions = sst_conditions_of(&background);
    SST_TRY(find_covariance(work));
    SST_TRY(find_profiles(work));
    find_merits(work);
    sst_learn_reference(work, scale->speakers, &scale->reference);
    return SST_OK;
}
