/* A speaker's profile. Tokens are whitened by the scale's covariance, and the speaker's offset from
 * the scale's means is taken out, so that neither the microphone nor the text shifts it. */
#include "base/memory.h"
#include "structure/assess/scale.h"
#include "structure/mixture.h"

/* With little speech, the speaker's covariance leans on the scale's, as if of so many tokens. */
static const double PRIOR_TOKENS = 30;
static const double HALF_RELIABLE_TOKENS = 5;
static const double HALF_RELIABLE_TIMING = 20;
static const double SHORTEST_PAUSE = 0.05, LONGEST_PAUSE = 2; /* seconds */
static const double HURRIED = 0.035; /* seconds: an aligner's least, given to a phone left unsaid */
/* Tokens are less Gaussian than their likelihoods suppose. */
static const double LIKELIHOOD_POWER = 0.4, PRIOR_POWER = 0.5;

sst_status sst_speech_start(sst_speech *speech, const sst_scale *scale,
                            const sst_learner *learner) {
    size_t *events = sst_allocate(learner->events.count, sizeof *events);
    *speech = (sst_speech){learner, events, 0, learner->count};
    if (!events)
        return SST_NO_MEMORY();
    for (size_t e = 0; e < learner->events.count; e++)
        events[e] =
            sst_find_phone(&scale->events, sst_span_of(learner->events.text[e]), learner->alphabet);
    return SST_OK;
}

sst_status sst_profile_start(sst_profile *profile, const sst_scale *scale) {
    size_t length = sst_scale_length(scale), count = scale->events.count;
    profile->values = sst_allocate(2 * (length + count), sizeof(double));
    profile->vector = sst_allocate(length, sizeof(float));
    if (!profile->values || !profile->vector)
        return SST_NO_MEMORY();
    profile->reliability = profile->values + length;
    profile->counts = profile->reliability + length;
    profile->fits = profile->counts + count;
    return SST_OK;
}

void sst_profile_clear(sst_profile *profile) {
    free(profile->values);
    free(profile->vector);
}

/* The tokens that the scale knows. */
typedef struct cloud {
    size_t count, size;
    size_t *events;
    double *points;
    double *covariance, *means; /* room for a matrix, and for each event's mean */
} cloud;

static void gather(cloud *found, const sst_scale *scale, const sst_speech *speech) {
    size_t size = found->size;
    const double *usual = scale->centre + sst_scale_pairs(scale);
    for (size_t t = speech->first; t < speech->first + speech->count; t++) {
        size_t event = speech->events[speech->learner->tokens[t].event];
        if (event == scale->events.count)
            continue;
        for (size_t k = 0; k < size; k++)
            found->points[found->count * size + k] = speech->learner->values[t * size + k];
        found->events[found->count++] = event;
    }
    sst_whiten(found->points, found->count, NULL, scale->factor, size);
    double offset[SST_MAX_TOKEN_SIZE] = {0}, share = 1 / fmax((double)found->count, 1);
    for (size_t t = 0; t < found->count; t++) {
        sst_blend(offset, 1, found->points + t * size, share, size);
        sst_blend(offset, 1, usual + found->events[t] * size, -share, size);
    }
    for (size_t t = 0; t < found->count; t++)
        sst_blend(found->points + t * size, 1, offset, -1, size);
}

static double squared_distance(const double *a, const double *b, size_t size) {
    double sum = 0;
    for (size_t k = 0; k < size; k++)
        sum += (a[k] - b[k]) * (a[k] - b[k]);
    return sum;
}

/* The mean log posterior of each event's tokens, among the reference's events. */
static void find_fits(sst_profile *profile, const sst_scale *scale, const cloud *found,
                      const double *means) {
    size_t count = scale->events.count, size = found->size;
    double logs[SST_MAX_SCALE_EVENTS] = {0}, overall = 0;
    for (size_t t = 0; t < found->count; t++) {
        for (size_t e = 0; e < count; e++)
            logs[e] = PRIOR_POWER * scale->log_priors[e] -
                      LIKELIHOOD_POWER / 2 *
                          squared_distance(found->points + t * size, means + e * size, size);
        double fit = logs[found->events[t]] - sst_log_sum(logs, count, 1);
        profile->fits[found->events[t]] += fit / profile->counts[found->events[t]];
        overall += fit / (double)found->count;
    }
    for (size_t e = 0; e < count; e++)
        profile->fits[e] -= overall;
}

static double reliability_of(double rarity) {
    return 1 / (1 + HALF_RELIABLE_TOKENS * rarity);
}

static void find_means(sst_profile *profile, const sst_scale *scale, const cloud *found) {
    size_t size = found->size, pairs = sst_scale_pairs(scale);
    for (size_t t = 0; t < found->count; t++)
        profile->counts[found->events[t]]++;
    for (size_t t = 0; t < found->count; t++)
        sst_blend(profile->values + pairs + found->events[t] * size, 1, found->points + t * size,
                  1 / profile->counts[found->events[t]], size);
    for (size_t cell = 0; cell < scale->events.count * size; cell++)
        if (profile->counts[cell / size] > 0)
            profile->reliability[pairs + cell] = reliability_of(1 / profile->counts[cell / size]);
}

/* As the pooled estimator's, but between tokens alone. The points become residuals. */
static sst_status find_edges(sst_profile *profile, const sst_scale *scale, cloud *found) {
    size_t size = found->size, count = scale->events.count;
    double freedom = (double)found->count;
    memcpy(found->means, profile->values + sst_scale_pairs(scale), count * size * sizeof(double));
    for (size_t t = 0; t < found->count; t++)
        sst_blend(found->points + t * size, 1, found->means + found->events[t] * size, -1, size);
    for (size_t e = 0; e < count; e++)
        freedom -= profile->counts[e] > 0;
    for (size_t k = 0; k < size; k++)
        found->covariance[k * size + k] = PRIOR_TOKENS;
    sst_add_scatter(found->covariance, found->points, found->count, size);
    sst_scale_values(found->covariance, 1 / (freedom + PRIOR_TOKENS), size * size);
    if (!sst_cholesky(found->covariance, size))
        return SST_FAIL(SST_ERROR_DATA, "the speaker's features are nothing like the scale's");
    sst_whiten(found->means, count, NULL, found->covariance, size);
    for (size_t i = 1; i < count; i++)
        for (size_t j = 0; j < i && profile->counts[i] > 0; j++) {
            if (profile->counts[j] == 0)
                continue;
            double rarity = 1 / profile->counts[i] + 1 / profile->counts[j];
            double square =
                squared_distance(found->means + i * size, found->means + j * size, size);
            profile->values[sst_pair_index(i, j)] =
                sqrt(fmax(square - (double)size * rarity, 0) / 8);
            profile->reliability[sst_pair_index(i, j)] = reliability_of(rarity);
        }
    return SST_OK;
}

/* The log seconds a phone with pauses, the mean and deviation of log duration, and the shares of
 * phones that follow a pause and that are hurried. */
static void find_timing(const sst_speech *speech, double *timing, double *reliability) {
    double count = (double)speech->count;
    for (size_t t = speech->first; t < speech->first + speech->count; t++) {
        const sst_said *token = &speech->learner->tokens[t];
        double length = log((double)token->duration);
        timing[0] += (token->duration + (token->pause < LONGEST_PAUSE ? token->pause : 0)) / count;
        timing[1] += length / count;
        timing[2] += length * length / count;
        timing[3] += (token->pause > SHORTEST_PAUSE && token->pause < LONGEST_PAUSE) / count;
        timing[4] += (token->duration < HURRIED) / count;
    }
    timing[0] = log(timing[0]);
    timing[2] = sqrt(fmax(timing[2] - timing[1] * timing[1], 0));
    for (size_t k = 0; k < SST_TIMINGS; k++)
        reliability[k] = count / (count + HALF_RELIABLE_TIMING);
}

sst_status sst_profile_measure(sst_profile *profile, const sst_scale *scale,
                               const sst_speech *speech, const sst_reference *reference) {
    size_t size = sst_token_size(&scale->type), count = scale->events.count;
    size_t timing = sst_scale_means_end(scale);
    memset(profile->values, 0, 2 * (sst_scale_length(scale) + count) * sizeof(double));
    cloud found = {.size = size,
                   .events = sst_allocate(speech->count, sizeof(size_t)),
                   .points = sst_allocate(speech->count + size + count, size * sizeof(double))};
    sst_status status = found.events && found.points ? SST_OK : SST_NO_MEMORY();
    if (status == SST_OK) {
        found.covariance = found.points + speech->count * size;
        found.means = found.covariance + size * size;
        gather(&found, scale, speech);
        profile->tokens = found.count;
        find_means(profile, scale, &found);
        if (reference)
            find_fits(profile, scale, &found, reference->values + sst_scale_pairs(scale));
        find_timing(speech, profile->values + timing, profile->reliability + timing);
        status = find_edges(profile, scale, &found);
    }
    free(found.events);
    free(found.points);
    return status;
}

void sst_profile_standardise(const sst_profile *profile, const sst_scale *scale) {
    for (size_t k = 0; k < sst_scale_length(scale); k++)
        profile->vector[k] = (float)((profile->values[k] - scale->centre[k]) *
                                     profile->reliability[k] * scale->gains[k]);
}
