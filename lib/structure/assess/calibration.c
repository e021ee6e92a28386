/* What a scale's predictions are worth: each speaker is left out and assessed from all their
 * speech, from halves of it, from quarters and so on. */
#include "base/memory.h"
#include "structure/assess/learning.h"
#include "structure/limits.h"
#include "structure/structure.h"

enum {
    WANTED_TRIALS = 64 /* for each amount, if the speakers are fewer */
};
static const double STEEPEST = 3;
static const double LEAST_WIDENING = 1.02; /* from one amount to half of it */

/* Of raw predictions, with the scores or else with the likeness from all the speech. */
typedef struct trials {
    double count, log_tokens, x, y, xx, xy, yy;
} trials;

static sst_status predict(sst_learning *work, size_t speaker, const sst_speech *speech,
                          sst_profile *profile, double *kernels, double *prediction) {
    const sst_scale *scale = work->scale;
    SST_TRY(sst_profile_measure(profile, scale, speech, NULL));
    if (!scale->scored) {
        *prediction = sst_likeness(scale, profile, &work->others);
        return SST_OK;
    }
    sst_profile_standardise(profile, scale);
    sst_kernels(scale, profile->vector, kernels);
    *prediction =
        sst_regression_predict_without(&work->regression, scale->weights, kernels, speaker);
    return SST_OK;
}

static sst_status try_speaker(sst_learning *work, size_t speaker, sst_profile *profile,
                              double *kernels, trials *found) {
    const sst_speech *whole = &work->speeches[speaker];
    size_t wanted = sst_max_size(WANTED_TRIALS / work->scale->speakers, 2);
    double truth = work->scores ? work->scores[speaker] : 0;
    if (!work->scores)
        sst_learn_reference(work, speaker, &work->others);
    for (size_t halvings = 0; halvings < work->scale->amounts; halvings++, found++) {
        size_t pieces = (size_t)1 << halvings, used = sst_min_size(pieces, wanted);
        for (size_t trial = 0; trial < used; trial++) {
            size_t piece = (trial * pieces / used + speaker) % pieces;
            sst_speech part = *whole;
            part.count = sst_max_size(whole->count / pieces, SST_LEAST_LEARNER_TOKENS);
            part.first = sst_min_size(piece * whole->count / pieces, whole->count - part.count);
            double x = 0;
            SST_TRY(predict(work, speaker, &part, profile, kernels, &x));
            if (!work->scores && halvings == 0)
                truth = x;
            found->count++;
            found->log_tokens += log((double)part.count);
            found->x += x;
            found->y += truth;
            found->xx += x * x;
            found->xy += x * truth;
            found->yy += truth * truth;
        }
    }
    return SST_OK;
}

/* The mean of (intercept + slope x - unit y) squared. */
static double squared_error(const trials *t, const sst_calibration *line, double unit) {
    double a = line->intercept, b = line->slope;
    return fmax(a * a + (b * b * t->xx + unit * unit * t->yy + 2 * a * (b * t->x - unit * t->y) -
                         2 * b * unit * t->xy) /
                            t->count,
                0);
}

static void calibrate_scores(sst_scale *scale, const trials *found, double *variances) {
    double speakers = (double)scale->speakers;
    for (size_t k = 0; k < scale->amounts; k++) {
        const trials *t = &found[k];
        sst_calibration *line = &scale->calibrations[k];
        double spread = t->count * t->xx - t->x * t->x;
        line->slope =
            spread > 0 ? fmin(fmax((t->count * t->xy - t->x * t->y) / spread, 0), STEEPEST) : 0;
        line->intercept = (t->y - line->slope * t->x) / t->count;
        variances[k] = squared_error(t, line, 1) * (speakers + 1) / (speakers - 2);
    }
}

/* Half of the speech differs from all of it by as much as all of it errs. */
static sst_status calibrate_likeness(sst_scale *scale, const trials *found, double *variances) {
    double usual = found[0].y / found[0].count;
    if (!(usual > 0.1))
        return SST_FAIL(SST_ERROR_DATA, "the reference speakers' structures are not alike; check "
                                        "that their labels fit their recordings");
    for (size_t k = 0; k < scale->amounts; k++) {
        scale->calibrations[k].slope = 100 / fmax(found[k].x / found[k].count, usual / STEEPEST);
        variances[k] = squared_error(&found[k], &scale->calibrations[k], 100 / usual);
    }
    double whole = variances[1];
    for (size_t k = 0; k < scale->amounts; k++)
        variances[k] += whole;
    scale->accuracy.error =
        100 / usual * sqrt(fmax(found[0].yy / found[0].count - usual * usual, 0));
    return SST_OK;
}

static sst_status calibrate(sst_scale *scale, const trials *found) {
    double variances[SST_MAX_AMOUNTS] = {0}, z = sst_normal_limit(0.95);
    if (scale->scored)
        calibrate_scores(scale, found, variances);
    else
        SST_TRY(calibrate_likeness(scale, found, variances));
    double t = sst_student_limit(z, 1 / (double)(scale->speakers - (scale->scored ? 2 : 0)));
    for (size_t k = 0; k < scale->amounts; k++) {
        sst_calibration *line = &scale->calibrations[k];
        line->log_tokens = found[k].log_tokens / found[k].count;
        line->reach = fmax(t * sqrt(variances[k]), k ? LEAST_WIDENING * line[-1].reach : 0);
    }
    return SST_OK;
}

sst_status sst_learn_calibrations(sst_learning *work) {
    sst_scale *scale = work->scale;
    double halvings = 0;
    for (size_t s = 0; s < scale->speakers; s++)
        halvings += log2((double)work->speeches[s].count / SST_LEAST_LEARNER_TOKENS);
    scale->amounts = (size_t)fmin(fmax(1 + halvings / (double)scale->speakers, 2), SST_MAX_AMOUNTS);
    trials found[SST_MAX_AMOUNTS] = {0};
    sst_profile profile = {0};
    double *kernels = sst_allocate(scale->speakers, sizeof *kernels);
    sst_status status = kernels ? sst_profile_start(&profile, scale) : SST_NO_MEMORY();
    for (size_t s = 0; s < scale->speakers && status == SST_OK; s++) {
        status = sst_report(work->options.progress, work->options.progress_context,
                            (double)s / (double)(2 * scale->speakers));
        if (status == SST_OK)
            status = try_speaker(work, s, &profile, kernels, found);
    }
    free(kernels);
    sst_profile_clear(&profile);
    return status == SST_OK ? calibrate(scale, found) : status;
}
