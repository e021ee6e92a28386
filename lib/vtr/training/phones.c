/* The M-step for what infers phones: the transitions, and each state's Gaussian over the cues. */
#include "base/memory.h"
#include "vtr/recogniser.h"
#include "vtr/training/trainer.h"

#include <math.h>

#define POOLED_FRAMES 5  /* the weight of all speech as the prior of a new phone */
#define KNOWN_FRAMES 100 /* that of a phone that the starting model can infer */
#define LEAST_VARIANCE 1e-3
#define USUAL_STAY 0.85

static bool is_known(const sst_model *prior, size_t state) {
    return prior->transitions && state < prior->state_count &&
           prior->transitions[state * prior->state_count + state] > 0;
}

static double fit_cues(sst_state *state, const sst_state *known, const double *sums,
                       const double *pooled) {
    double bound = 0;
    for (size_t n = 0; n < SST_CUES; n++) {
        if (sst_cue_is_retired(n)) {
            state->cue_mean[n] = 0;
            state->cue_precision[n] = 1;
            continue;
        }
        double mean = known ? known->cue_mean[n] : pooled[1 + n] / pooled[0];
        double variance = known ? 1 / known->cue_precision[n]
                                : pooled[1 + SST_CUES + n] / pooled[0] - mean * mean;
        double frames = known ? KNOWN_FRAMES : POOLED_FRAMES;
        sst_gaussian_prior prior = {mean, fmax(variance, LEAST_VARIANCE), frames, frames, false};
        bound += sst_fit_gaussian(sums, SST_CUES, n, prior, &state->cue_mean[n],
                                  &state->cue_precision[n]);
        state->cue_precision[n] = fmin(state->cue_precision[n], 1e6);
    }
    return SST_CUE_WEIGHT * bound;
}

typedef struct inventory {
    const sst_model *prior;
    size_t states[SST_MAX_STATES], count; /* those that can be inferred */
} inventory;

static double prior_frames(const inventory *all, size_t from, size_t to) {
    const sst_model *prior = all->prior;
    double frames =
        POOLED_FRAMES * (from == to ? USUAL_STAY : (1 - USUAL_STAY) / (double)all->count);
    if (is_known(prior, from) && is_known(prior, to))
        frames += KNOWN_FRAMES * prior->transitions[from * prior->state_count + to];
    return frames;
}

/* Turns a row of counts into probabilities. */
static double fit_transitions(const inventory *all, size_t from, double *row) {
    double total = 0, bound = 0;
    for (size_t i = 0; i < all->count; i++)
        total += row[all->states[i]] += prior_frames(all, from, all->states[i]);
    for (size_t i = 0; i < all->count; i++) {
        double *entry = &row[all->states[i]];
        bound += *entry * log(*entry / total);
        *entry /= total;
    }
    return bound;
}

sst_status sst_fit_phones(sst_model *model, const sst_model *prior,
                          const sst_statistics *statistics, const size_t *states, double *bound) {
    static const double none[1 + 2 * SST_CUES];
    size_t count = model->state_count;
    model->transitions = sst_allocate(count * count, sizeof(double));
    if (!model->transitions)
        return SST_NO_MEMORY();
    model->network = statistics->network;
    const double *sums[SST_MAX_STATES] = {0};
    double pooled[1 + 2 * SST_CUES] = {0};
    for (size_t row = 0; row < statistics->count; row++) {
        sums[states[row]] = sst_row(statistics, row) + sst_cues_at(statistics);
        for (size_t i = 0; i < sst_gaussian_size(SST_CUES); i++)
            pooled[i] += sums[states[row]][i];
        for (size_t next = 0; next < statistics->count; next++)
            model->transitions[states[row] * count + states[next]] =
                statistics->pairs[row * statistics->capacity + next];
    }
    inventory all = {.prior = prior};
    for (size_t s = 0; s < count; s++) {
        *bound += fit_cues(&model->states[s], is_known(prior, s) ? &prior->states[s] : NULL,
                           sums[s] ? sums[s] : none, pooled);
        if (sums[s] || is_known(prior, s))
            all.states[all.count++] = s;
    }
    for (size_t i = 0; i < all.count; i++)
        *bound += fit_transitions(&all, all.states[i], model->transitions + all.states[i] * count);
    return SST_OK;
}
