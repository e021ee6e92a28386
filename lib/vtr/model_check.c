/* The ranges within which a tracker's arithmetic stays finite. */
#include "base/memory.h"
#include "vtr/codebook.h"
#include "vtr/model.h"

static sst_status check(const double *values, size_t count, double lowest, double highest,
                        const char *what) {
    for (size_t i = 0; i < count; i++)
        if (!(values[i] >= lowest && values[i] <= highest))
            return SST_FAIL(SST_ERROR_ARGUMENT, "%s is %g, outside %g to %g", what, values[i],
                            lowest, highest);
    return SST_OK;
}

static sst_status check_observation(const sst_model *model) {
    const sst_observation_settings *s = &model->observation;
    SST_TRY(check(&s->window, 1, 0.005, 0.032, "the window in seconds"));
    SST_TRY(check(&s->pre_emphasis, 1, 0, 1, "the pre-emphasis"));
    SST_TRY(check(&s->sharpening, 1, 1, 2, "the sharpening"));
    SST_TRY(check(&(double){(double)s->lpc_orders}, 1, 1, 48, "the number of LPC orders"));
    SST_TRY(check(&(double){(double)s->lpc_order}, 1, 2, 48, "the LPC order"));
    SST_TRY(check(&(double){(double)s->tilt_count}, 1, 0, SST_MAX_TILT, "the tilt's order"));
    SST_TRY(check(&(double){(double)s->scale_count}, 1, 1, SST_MAX_PATHS,
                  "the number of tract lengths"));
    SST_TRY(check(s->scales, s->scale_count, 0.5, 2.5, "a tract's scale"));
    return check(&model->codebook.band, 1, 1000, SST_GRID_TOP_HZ, "a model's band in Hz");
}

static sst_status check_state(const sst_model *model, const sst_state *state) {
    size_t resonances = model->codebook.resonance_count, cepstra = model->codebook.cepstrum_count;
    SST_TRY(check(state->target.frequency, resonances, 50, SST_GRID_TOP_HZ, "a target in Hz"));
    SST_TRY(check(state->target.rate, resonances, 0, 1, "a rate"));
    SST_TRY(check(state->target.step_sd, resonances, 0.1, 1e5, "a step's deviation in Hz"));
    SST_TRY(check(state->mean, cepstra, -1e3, 1e3, "a residual's mean"));
    size_t cues = model->transitions ? SST_CUES : 0;
    SST_TRY(check(state->cue_mean, cues, -1e3, 1e3, "a cue's mean"));
    SST_TRY(check(state->cue_precision, cues, 1e-6, 1e6, "a cue's precision"));
    return check(state->precision, cepstra, 1e-6, 1e9, "a residual's precision");
}

sst_status sst_model_check(const sst_model *model) {
    sst_codebook_options codebook;
    SST_TRY(sst_codebook_resolve(&codebook, &model->codebook));
    SST_TRY(check_observation(model));
    SST_TRY(check(model->spread, codebook.resonance_count, 0.1, 1e5, "a spread in Hz"));
    SST_TRY(check(model->usual_bandwidth, codebook.resonance_count, 1, 1e5, "a usual bandwidth"));
    SST_TRY(check(&model->bandwidth_spread, 1, 0.01, 100, "the spread of bandwidths"));
    SST_TRY(check(&model->greedy_widening, 1, 1, 100, "the widening of greedy steps"));
    SST_TRY(check(model->equaliser, SST_GRID_BINS, -SST_MOST_EQUALISER, SST_MOST_EQUALISER,
                  "the equaliser's log amplitude"));
    if (model->state_count == 0 || model->states[0].name[0])
        return SST_FAIL(SST_ERROR_ARGUMENT, "there is no neutral state");
    for (size_t s = 0; s < model->state_count; s++) {
        const sst_state *state = &model->states[s];
        if (sst_model_named_state(model, state->name) != (int)s)
            return SST_FAIL(SST_ERROR_ARGUMENT, "the phone \"%s\" has two targets", state->name);
        if (check_state(model, state) != SST_OK)
            return SST_FAIL(SST_ERROR_ARGUMENT, "phone \"%s\": %s", state->name,
                            sst_error_message());
    }
    size_t transitions = model->transitions ? model->state_count * model->state_count : 0;
    return check(model->transitions, transitions, 0, 1, "a transition's probability");
}
