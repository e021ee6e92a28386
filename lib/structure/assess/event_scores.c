/* Events' scores. A speaker's severity multiplies each event's usual shortfall; a regression for
 * each event adds what its own edges and mean say; and last comes how surely its tokens are
 * recognised. */
#include "base/memory.h"
#include "structure/analysis/moments.h"
#include "structure/assess/learning.h"
#include "structure/limits.h"
#include "structure/structure.h"

static const double RIDGE = 2;
static const double PRIOR_WEIGHT = 3; /* of all events' mean in a rare one's */

/* Tables are N x M. */
typedef struct marks {
    double *scores; /* NaN where there is none, or the event was not heard */
    double *held_out;
    double *severities;                    /* N, each without that speaker's scores */
    double *targets, *weights, *residuals; /* room for N each */
    size_t *speakers;
} marks;

static sst_status tabulate(sst_learning *work, marks *found) {
    sst_scale *scale = work->scale;
    size_t count = scale->events.count;
    double *counts = found->held_out, least = INFINITY, most = -INFINITY;
    for (size_t k = 0; k < work->options.event_score_count; k++) {
        const sst_event_score *given = &work->options.event_scores[k];
        sst_alphabet alphabet = work->speeches[given->speaker].learner->alphabet;
        size_t event = sst_find_label(&scale->events, given->event, alphabet);
        if (event == count || work->profiles[given->speaker].counts[event] == 0)
            continue;
        found->scores[given->speaker * count + event] += given->score;
        counts[given->speaker * count + event]++;
        least = fmin(least, given->score);
        most = fmax(most, given->score);
    }
    for (size_t cell = 0; cell < scale->speakers * count; cell++)
        found->scores[cell] = counts[cell] > 0 ? found->scores[cell] / counts[cell] : NAN;
    scale->numbers.least_event_score = least;
    scale->numbers.most_event_score = most;
    if (least > most)
        return SST_FAIL(SST_ERROR_DATA, "no event score is for a phone that its speaker said");
    return least < most ? SST_OK : SST_FAIL(SST_ERROR_DATA, "the events' scores are all equal");
}

/* Each event's mean score, which for rare ones leans on that of all. */
static void average_events(const sst_learning *work, const marks *found, const double *merits,
                           double *means) {
    size_t count = work->scale->events.count;
    double totals[SST_MAX_SCALE_EVENTS] = {0}, sum = 0, total = 0;
    for (size_t cell = 0; cell < work->scale->speakers * count; cell++) {
        size_t s = cell / count, e = cell % count;
        if (isnan(found->scores[cell]))
            continue;
        double weight = sqrt(work->profiles[s].counts[e]) * (merits ? merits[s] : 1);
        means[e] += weight * found->scores[cell];
        totals[e] += weight;
        sum += weight * found->scores[cell];
        total += weight;
    }
    for (size_t e = 0; e < count; e++)
        means[e] = (means[e] + PRIOR_WEIGHT * sum / total) / (totals[e] + PRIOR_WEIGHT);
}

/* Speakers without event scores are left out by an endless ridge. */
static sst_status learn_severity(sst_learning *work, marks *found) {
    sst_scale *scale = work->scale;
    size_t count = scale->events.count, speakers = scale->speakers;
    memcpy(work->regression.factor, work->kernels, speakers * speakers * sizeof(double));
    for (size_t s = 0; s < speakers; s++) {
        double own = 0, usual = 0;
        for (size_t e = 0; e < count; e++) {
            double score = found->scores[s * count + e], tokens = work->profiles[s].counts[e];
            own += isnan(score) ? 0 : tokens * (scale->numbers.most_event_score - score);
            usual += isnan(score) ? 0 : tokens * scale->shortfalls[e];
        }
        found->targets[s] = usual > 0 ? sqrt(fmax(own, 0) / usual) - 1 : 0;
        work->regression.factor[s * speakers + s] += usual > 0 ? work->ridge : 1e9;
    }
    SST_TRY(sst_regression_invert(&work->regression));
    sst_regression_fit(&work->regression, found->targets, scale->severity_weights,
                       found->severities);
    for (size_t s = 0; s < speakers; s++)
        found->severities[s] = sst_severity(found->severities[s]);
    return SST_OK;
}

static void set_event_gains(const sst_learning *work, size_t event) {
    sst_scale *scale = work->scale;
    size_t size = sst_token_size(&scale->type), mean = sst_scale_pairs(scale) + event * size;
    double squares[2] = {0};
    for (const sst_profile *one = work->profiles; one < work->profiles + scale->speakers; one++) {
        for (size_t other = 0; other < scale->events.count; other++)
            squares[0] += other == event ? 0 : pow(one->vector[sst_pair_index(event, other)], 2);
        for (size_t k = mean; k < mean + size; k++)
            squares[1] += pow(one->vector[k], 2);
    }
    for (size_t part = 0; part < 2; part++)
        scale->event_gains[2 * event + part] =
            squares[part] > 0 ? (double)scale->speakers / squares[part] : 0;
}

static sst_status learn_event(sst_learning *work, marks *found, size_t event) {
    sst_scale *scale = work->scale;
    size_t count = scale->events.count, used = 0;
    set_event_gains(work, event);
    for (size_t s = 0; s < scale->speakers; s++)
        if (!isnan(found->scores[s * count + event]))
            found->speakers[used++] = s;
    if (used == 0)
        return SST_OK;
    for (size_t i = 0; i < used; i++) {
        size_t s = found->speakers[i];
        double *row = work->regression.factor + i * used, severity = found->severities[s];
        for (size_t j = 0; j <= i; j++)
            row[j] = work->kernels[s * scale->speakers + found->speakers[j]] - SST_CONSTANT_KERNEL +
                     sst_event_kernel(scale, event, work->profiles[s].vector,
                                      work->profiles[found->speakers[j]].vector);
        row[i] += RIDGE * sst_event_noise(work->profiles[s].counts[event]);
        found->targets[i] =
            (found->scores[s * count + event] - sst_event_prediction(scale, event, severity, 0)) /
            sst_event_spread(severity);
    }
    work->regression.count = used;
    SST_TRY(sst_regression_invert(&work->regression));
    sst_regression_fit(&work->regression, found->targets, found->weights, found->residuals);
    for (size_t i = 0; i < used; i++) {
        size_t s = found->speakers[i];
        scale->event_weights[event * scale->speakers + s] = found->weights[i];
        found->held_out[s * count + event] =
            sst_event_prediction(scale, event, found->severities[s], found->residuals[i]);
    }
    return SST_OK;
}

/* By least squares. It then joins the held-out predictions, whose errors set the intervals. */
static void weigh_fits(const sst_learning *work, marks *found) {
    sst_scale *scale = work->scale;
    size_t count = scale->events.count;
    double products = 0, squares = 0, errors = 0, used = 0;
    for (int pass = 0; pass < 2; pass++) {
        for (size_t cell = 0; cell < scale->speakers * count; cell++) {
            if (isnan(found->scores[cell]))
                continue;
            const sst_profile *profile = &work->profiles[cell / count];
            double term = sst_fit_term(scale, found->held_out[cell], profile->fits[cell % count]);
            found->held_out[cell] += scale->numbers.fit_weight * term;
            double error = found->scores[cell] - found->held_out[cell];
            if (pass == 0) {
                products += term * error;
                squares += term * term;
                continue;
            }
            errors += pow(error / sst_event_spread(found->severities[cell / count]), 2) /
                      sst_event_noise(profile->counts[cell % count]);
            used++;
        }
        scale->numbers.fit_weight = squares > 0 ? fmax(products / squares, 0) : 0;
    }
    scale->numbers.event_reach = sst_normal_limit(0.95) * sqrt(errors / used);
}

/* Between the scores and `predictions`, whose rows are `stride` apart, less each speaker's means.
 */
static double correlation_within(const sst_scale *scale, const double *scores,
                                 const double *predictions, size_t stride) {
    sst_paired_moments moments = {0};
    size_t count = scale->events.count;
    for (size_t s = 0; s < scale->speakers; s++, scores += count, predictions += stride) {
        double x = 0, y = 0, used = 0;
        for (size_t e = 0; e < count; e++)
            if (!isnan(scores[e]))
                x += scores[e], y += predictions[e], used++;
        for (size_t e = 0; e < count; e++)
            if (!isnan(scores[e]))
                sst_paired_add(&moments, scores[e] - x / used, predictions[e] - y / used);
    }
    return sst_paired_correlation(&moments);
}

static sst_status learn(sst_learning *work, marks *found) {
    sst_scale *scale = work->scale;
    size_t count = scale->events.count;
    SST_TRY(tabulate(work, found));
    average_events(work, found, work->merits, scale->expected);
    average_events(work, found, NULL, scale->shortfalls);
    scale->accuracy.event_baseline = correlation_within(scale, found->scores, scale->shortfalls, 0);
    for (size_t e = 0; e < count; e++)
        scale->shortfalls[e] = scale->numbers.most_event_score - scale->shortfalls[e];
    SST_TRY(learn_severity(work, found));
    for (size_t e = 0; e < count; e++) {
        SST_TRY(sst_report(work->options.progress, work->options.progress_context,
                           0.5 + (double)e / (double)(2 * count)));
        SST_TRY(learn_event(work, found, e));
    }
    for (size_t s = 0; s < scale->speakers; s++) {
        sst_learn_reference(work, s, &work->others);
        SST_TRY(sst_profile_measure(&work->profiles[s], scale, &work->speeches[s], &work->others));
    }
    weigh_fits(work, found);
    scale->accuracy.event_correlation =
        correlation_within(scale, found->scores, found->held_out, count);
    return SST_OK;
}

sst_status sst_learn_event_scores(sst_learning *work) {
    size_t speakers = work->scale->speakers, cells = speakers * work->scale->events.count;
    marks found = {.scores = sst_allocate(2 * cells + 4 * speakers, sizeof(double)),
                   .speakers = sst_allocate(speakers, sizeof(size_t))};
    sst_status status = found.scores && found.speakers ? SST_OK : SST_NO_MEMORY();
    if (status == SST_OK) {
        found.held_out = found.scores + cells;
        found.severities = found.held_out + cells;
        found.targets = found.severities + speakers;
        found.weights = found.targets + speakers;
        found.residuals = found.weights + speakers;
        status = learn(work, &found);
    }
    free(found.scores);
    free(found.speakers);
    return status;
}
