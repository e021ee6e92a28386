/* Untrained models. */
#include "base/options.h"
#include "vtr/codebook.h"
#include "vtr/english.h"
#include "vtr/model.h"

#include <math.h>

#define NEUTRAL_RATE 0.95
#define PAPER_RATE 0.7
#define PAPER_F4 3600

static const sst_model default_model = {
    .observation = {.window = 0.025,
                    .pre_emphasis = 0.9,
                    .sharpening = 1.1,
                    .lpc_order = 12,
                    .lpc_orders = 5,
                    .uses_network = true,
                    .tilt_count = 2,
                    .scale_count = 5,
                    .scales = {0.92, 1.03, 1.15, 1.28, 1.43}},
    .spread = {150, 400, 280, 280, 280, 280, 280, 280},
    .usual_bandwidth = {82, 100, 145, 182, 250, 300, 350, 400},
    .bandwidth_spread = 0.4,
    .greedy_widening = 3,
    .state_count = 1,
};

static const sst_observation_settings paper_observation = {.window = 0.025,
                                                           .pre_emphasis = 0.9,
                                                           .sharpening = 1,
                                                           .lpc_order = 14,
                                                           .lpc_orders = 1,
                                                           .scale_count = 1,
                                                           .scales = {1}};

static const sst_model_options defaults = {.preset = SST_PRESET_DEFAULT};

void sst_model_options_init(sst_model_options *options, size_t size) {
    sst_options_fill(options, size, &defaults, sizeof defaults);
}

static sst_status choose_codebook(sst_codebook_options *codebook,
                                  const sst_model_options *options) {
    SST_TRY(sst_codebook_resolve(codebook, options->codebook));

    if (options->preset == SST_PRESET_PAPER && !options->codebook) {
        codebook->cepstrum_count = 30;
        codebook->band = SST_GRID_TOP_HZ;
        codebook->highest_frequency[3] = 4000; /* the paper's speech is sampled at 8 kHz */
    }
    return SST_OK;
}

static void fill_neutral(sst_state *state, const sst_model *model) {
    static const double targets[SST_MAX_RESONANCES] = {480,  1500, 2450, 3450,
                                                       4450, 5450, 6450, 7450};
    for (size_t k = 0; k < model->codebook.resonance_count; k++) {
        state->target.frequency[k] = targets[k];
        state->target.rate[k] = NEUTRAL_RATE;
        state->target.step_sd[k] = model->spread[k] * sqrt(1 - NEUTRAL_RATE * NEUTRAL_RATE);
    }
    /* The variance falls a little faster than 1/n. The first cepstra get more, for the voice. */
    for (size_t n = 1; n <= model->codebook.cepstrum_count; n++)
        state->precision[n - 1] = pow((double)n, 1.25) / (0.45 * (n <= 3 ? 2 : 1));
}

static void use_paper_dynamics(sst_model *model) {
    model->greedy_widening = 1;
    for (size_t s = 0; s < model->state_count; s++)
        for (size_t k = 0; k < model->codebook.resonance_count; k++) {
            sst_target *target = &model->states[s].target;
            target->rate[k] = PAPER_RATE;
            target->step_sd[k] = model->spread[k] * sqrt(1 - PAPER_RATE * PAPER_RATE);
            if (k == 3)
                target->frequency[k] = PAPER_F4;
        }
}

sst_status sst_model_new(sst_model **model, const sst_model_options *options) {
    if (!model)
        return SST_FAIL(SST_ERROR_ARGUMENT, "there is nowhere to store the model");
    *model = NULL;
    sst_model_options settings = defaults;
    SST_TRY(sst_options_read(&settings, sizeof settings, options));
    if (settings.preset != SST_PRESET_DEFAULT && settings.preset != SST_PRESET_PAPER)
        return SST_FAIL(SST_ERROR_ARGUMENT, "there is no preset %d", (int)settings.preset);
    if (settings.lpc_order < 0)
        return SST_FAIL(SST_ERROR_ARGUMENT, "the LPC order, %d, is negative", settings.lpc_order);

    sst_state neutral = {0};
    sst_model base = default_model;
    base.states = &neutral;

    if (settings.preset == SST_PRESET_PAPER)
        base.observation = paper_observation;
    if (settings.lpc_order != 0)
        base.observation.lpc_order = (size_t)settings.lpc_order;
    if (settings.window != 0)
        base.observation.window = settings.window;
    SST_TRY(choose_codebook(&base.codebook, &settings));
    fill_neutral(&neutral, &base);
    SST_TRY(sst_model_with_targets(model, &base, sst_english_targets, sst_english_target_count));
    if (settings.preset == SST_PRESET_PAPER)
        use_paper_dynamics(*model);
    return SST_OK;
}

sst_status sst_model_from_codebook(sst_model **model, const sst_codebook *codebook,
                                   sst_preset preset) {
    if (model)
        *model = NULL;
    if (!codebook)
        return SST_FAIL(SST_ERROR_ARGUMENT, "the codebook is NULL");
    return sst_model_new(model, &(sst_model_options){.size = sizeof(sst_model_options),
                                                     .preset = preset,
                                                     .codebook = sst_codebook_settings(codebook)});
}
