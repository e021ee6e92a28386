/* The M-step: which parameters move, and what holds them back. */
#include "base/memory.h"
#include "vtr/training/trainer.h"

#include <math.h>

#define TUNED_STIFFNESS 20 /* the default values were set for accuracy, not likelihood */
#define TARGET_SHARE 0.04  /* of the prior's frames: a few tokens place a target */
#define LEAST_VARIANCE 1e-8
#define MOST_VARIANCE 1e5
#define RATE_GAP 0.01

typedef struct step {
    const sst_trainer *trainer;
    const sst_statistics *statistics;
    sst_model *model;
    double prior_frames, stiffness;
    bool has_phones;
} step;

double sst_fit_gaussian(const double *sums, size_t dimension, size_t n, sst_gaussian_prior prior,
                        double *mean, double *precision) {
    double count = sums[0], sum = sums[1 + n], squares = sums[1 + dimension + n];
    if (count <= 0) {
        *mean = prior.mean;
        *precision = 1 / prior.variance;
        return 0;
    }
    double h = (sum + prior.mean_frames * prior.mean) / (count + prior.mean_frames);
    h = prior.fixed_mean ? prior.mean : h;
    double scatter =
        squares - 2 * h * sum + count * h * h + prior.mean_frames * pow(h - prior.mean, 2);
    double variance =
        (scatter + prior.variance_frames * prior.variance) / (count + prior.variance_frames);
    variance = fmin(fmax(variance, LEAST_VARIANCE), MOST_VARIANCE);
    double ratio = prior.variance / variance;
    *mean = h;
    *precision = 1 / variance;
    return -(count * log(2 * M_PI * variance) + scatter / variance +
             prior.variance_frames * (ratio - 1 - log(ratio))) /
           2;
}

/* The state that a name selects in a model that may lack it. */
static const sst_state *nearest_state(const sst_model *model, const sst_statistics *s,
                                      const char *name) {
    int state = sst_model_find_phone(model, name, s->alphabet);
    return &model->states[state < 0 ? 0 : state];
}

static int compare_names(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* A copy of the trainer's model with a state for every row. New ones come in the order of their
 * names, whatever that of the corpus. */
static sst_status extend_model(const sst_model *base, const sst_statistics *s, sst_model **model) {
    const char *names[SST_MAX_STATES];
    size_t added = 0;
    for (size_t row = 0; row < s->count; row++)
        if (sst_model_named_state(base, s->names[row]) < 0)
            names[added++] = s->names[row];
    qsort(names, added, sizeof *names, compare_names);
    SST_TRY(sst_model_derive(model, base, base->state_count + added));
    for (size_t i = 0; i < base->state_count; i++)
        sst_state_set(&(*model)->states[i], &base->states[i], base->states[i].name);
    for (size_t i = 0; i < added; i++)
        sst_state_set(&(*model)->states[base->state_count + i], nearest_state(base, s, names[i]),
                      names[i]);
    return SST_OK;
}

/* The tilt is taken out of the first cepstra, which leaves their mean nothing to learn from. */
static double fit_residual(const step *m, const double *row, sst_state *state, double frames) {
    const sst_state *prior = nearest_state(m->trainer->prior, m->statistics, state->name);
    double bound = 0;
    for (size_t n = 0; n < m->statistics->cepstra; n++) {
        sst_gaussian_prior held = {prior->mean[n], 1 / prior->precision[n], frames, frames,
                                   n < m->model->observation.tilt_count};
        bound += sst_fit_gaussian(row, m->statistics->cepstra, n, held, &state->mean[n],
                                  &state->precision[n]);
    }
    return bound;
}

static double residual_log_probability(const sst_statistics *s, const double *row,
                                       const sst_state *state) {
    double sum = 0;
    for (size_t n = 0; n < s->cepstra; n++) {
        double h = state->mean[n], d = state->precision[n];
        double scatter = row[1 + s->cepstra + n] - 2 * h * row[1 + n] + row[0] * h * h;
        sum += (row[0] * log(d / (2 * M_PI)) - d * scatter) / 2;
    }
    return sum;
}

static sst_dynamics dynamics_of(const sst_target *target, size_t k) {
    return (sst_dynamics){target->frequency[k], target->rate[k], target->step_sd[k]};
}

/* Under a network, a phone that is heard keeps the neutral pace, and its target is where it is
 * heard. One that is hidden shows little, and keeps a rate that still yields, so frames weigh the
 * same. */
static sst_dynamics_problem pose_dynamics(const step *m, const double *row, size_t state,
                                          size_t k) {
    const sst_statistics *s = m->statistics;
    const sst_model *model = m->model;
    const sst_state *prior =
        nearest_state(m->trainer->prior, m->statistics, model->states[state].name);
    sst_dynamics_problem problem = {.model = model,
                                    .k = k,
                                    .firm = row + sst_steps_at(s, false, k),
                                    .loose = row + sst_steps_at(s, true, k),
                                    .yielding = dynamics_of(&model->states[0].target, k),
                                    .prior = dynamics_of(&prior->target, k),
                                    .most_rate = 1};
    double frames = 0;
    for (size_t f = 0; f < s->levels; f++)
        frames += problem.firm[SST_STEP_FROM + f] + problem.loose[SST_STEP_FROM + f];
    if (model->observation.uses_network && state > 0) {
        problem.target_only = model->states[state].target.rate[k] >= problem.yielding.rate;
        problem.anchor = problem.target_only;
        problem.most_rate = fmax(problem.yielding.rate - RATE_GAP, 0);
    }
    problem.rate_frames = m->prior_frames + m->stiffness * frames;
    problem.target_frames =
        TARGET_SHARE * m->prior_frames + (problem.target_only ? 0 : m->stiffness * frames);
    return problem;
}

/* The search's sum holds Eq. 10 under the old dynamics, so this gives the gain over them. */
static double fit_target(const step *m, const double *row, size_t state) {
    sst_target *target = &m->model->states[state].target;
    double gain = 0;
    for (size_t k = 0; k < m->statistics->resonances; k++) {
        sst_dynamics_problem problem = pose_dynamics(m, row, state, k);
        sst_dynamics dynamics = dynamics_of(target, k);
        gain -= sst_steps_log_probability(&problem, dynamics);
        gain += sst_fit_dynamics(&problem, &dynamics);
        target->frequency[k] = dynamics.target;
        target->rate[k] = dynamics.rate;
        target->step_sd[k] = dynamics.step_sd;
    }
    return gain;
}

/* Among phones the neutral state is the pauses, which say nothing of resonances. */
static double fit_state(const step *m, const double *row, size_t state) {
    if (state == 0 && m->has_phones)
        return residual_log_probability(m->statistics, row, m->model->states);
    double frames = m->prior_frames + m->stiffness * row[0];
    double bound = fit_residual(m, row, &m->model->states[state], frames);
    return bound + (m->statistics->tied ? 0 : fit_target(m, row, state));
}

/* Without phones, what the neutral state has learned holds for them all. */
static void follow_neutral(const step *m) {
    const sst_state *now = m->model->states, *before = m->trainer->model->states;
    for (size_t s = 1; s < m->model->state_count; s++) {
        sst_state *state = &m->model->states[s];
        memcpy(state->mean, now->mean, sizeof now->mean);
        memcpy(state->precision, now->precision, sizeof now->precision);
        for (size_t k = 0; k < m->statistics->resonances; k++)
            if (state->target.rate[k] == before->target.rate[k] &&
                state->target.step_sd[k] == before->target.step_sd[k]) {
                state->target.rate[k] = now->target.rate[k];
                state->target.step_sd[k] = now->target.step_sd[k];
            }
    }
}

static sst_status keep_transitions(sst_model *model, const sst_model *base) {
    if (!base->transitions || base->state_count != model->state_count)
        return SST_OK;
    size_t count = model->state_count * model->state_count;
    model->transitions = sst_allocate(count, sizeof(double));
    if (!model->transitions)
        return SST_NO_MEMORY();
    model->network = base->network;
    memcpy(model->transitions, base->transitions, count * sizeof(double));
    return SST_OK;
}

sst_status sst_maximise(const sst_trainer *trainer, const sst_statistics *statistics,
                        sst_model **model, double *bound) {
    SST_TRY(extend_model(trainer->model, statistics, model));
    const sst_trainer_options *options = &trainer->options;
    double usual = trainer->model->observation.uses_network ? TUNED_STIFFNESS : 0;
    step m = {trainer,
              statistics,
              *model,
              options->prior_seconds / SST_MODEL_SHIFT,
              options->stiffness < 0 ? usual : options->stiffness,
              false};
    size_t states[SST_MAX_STATES];
    const double *rows[SST_MAX_STATES] = {0};
    for (size_t row = 0; row < statistics->count; row++) {
        states[row] = (size_t)sst_model_named_state(*model, statistics->names[row]);
        rows[states[row]] = sst_row(statistics, row);
        m.has_phones = m.has_phones || rows[states[row]][sst_cues_at(statistics)] > 0;
    }
    *bound = statistics->totals.search;
    for (size_t state = 0; state < m.model->state_count; state++)
        *bound += rows[state] ? fit_state(&m, rows[state], state) : 0;
    if (m.has_phones)
        return sst_fit_phones(*model, trainer->prior, statistics, states, bound);
    follow_neutral(&m);
    return keep_transitions(*model, trainer->model);
}
