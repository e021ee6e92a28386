#include "vtr/model.h"

#include "base/memory.h"

#include <stdio.h>

void sst_state_set(sst_state *state, const sst_state *from, const char *name) {
    *state = *from;
    snprintf(state->name, sizeof state->name, "%s", name);
    state->target.phone = state->name;
}

sst_status sst_model_derive(sst_model **model, const sst_model *base, size_t state_count) {
    *model = NULL;
    if (state_count > SST_MAX_STATES)
        return SST_FAIL(SST_ERROR_LIMIT, "a model has at most %d phones", SST_MAX_STATES - 1);
    sst_model *made = sst_allocate(1, sizeof *made);
    if (!made)
        return SST_NO_MEMORY();
    *made = *base;
    made->transitions = NULL;
    made->pass = made->network = 0;
    made->state_count = state_count;
    made->states = sst_allocate(state_count, sizeof *made->states);
    if (!made->states) {
        free(made);
        return SST_NO_MEMORY();
    }
    for (size_t s = 0; s < state_count; s++)
        sst_state_set(&made->states[s], base->states, "");
    *model = made;
    return SST_OK;
}

sst_status sst_model_copy(sst_model **model, const sst_model *original) {
    if (model)
        *model = NULL;
    if (!model || !original)
        return SST_FAIL(SST_ERROR_ARGUMENT, "the model, or the place for its copy, is NULL");
    size_t count = original->state_count;
    SST_TRY(sst_model_derive(model, original, count));
    for (size_t s = 0; s < count; s++)
        sst_state_set(&(*model)->states[s], &original->states[s], original->states[s].name);
    if (!original->transitions)
        return SST_OK;
    (*model)->transitions = sst_allocate(count * count, sizeof(double));
    if (!(*model)->transitions) {
        sst_model_free(*model);
        *model = NULL;
        return SST_NO_MEMORY();
    }
    (*model)->network = original->network;
    memcpy((*model)->transitions, original->transitions, count * count * sizeof(double));
    return SST_OK;
}

static void lay_over(double *values, const double *given, size_t count) {
    for (size_t k = 0; k < count; k++)
        if (given[k] != 0)
            values[k] = given[k];
}

static sst_status set_phone(sst_state *state, const sst_model *base, const sst_target *row) {
    if (!row->phone || !*row->phone)
        return SST_FAIL(SST_ERROR_ARGUMENT, "a target has no phone");
    if (strlen(row->phone) > SST_MAX_PHONE_BYTES)
        return SST_FAIL(SST_ERROR_LIMIT, "a phone's name is over %d bytes", SST_MAX_PHONE_BYTES);
    int known = sst_model_named_state(base, row->phone);
    sst_state_set(state, &base->states[known < 0 ? 0 : known], row->phone);
    state->target = base->states[0].target;
    state->target.phone = state->name;
    size_t count = base->codebook.resonance_count;
    lay_over(state->target.frequency, row->frequency, count);
    lay_over(state->target.rate, row->rate, count);
    lay_over(state->target.step_sd, row->step_sd, count);
    return SST_OK;
}

sst_status sst_model_with_targets(sst_model **model, const sst_model *base,
                                  const sst_target *targets, size_t count) {
    if (model)
        *model = NULL;
    if (!model || !base || (count && !targets))
        return SST_FAIL(SST_ERROR_ARGUMENT, "the model, its base or the targets is NULL");
    sst_model *made;
    SST_TRY(sst_model_derive(&made, base, sst_min_size(count, SST_MAX_STATES) + 1));
    sst_status status = SST_OK;
    for (size_t row = 0; row < count && status == SST_OK; row++)
        status = set_phone(&made->states[row + 1], base, &targets[row]);
    if (status == SST_OK)
        status = sst_model_check(made);
    if (status == SST_OK)
        *model = made;
    else
        sst_model_free(made);
    return status;
}

bool sst_loosen(const sst_model *model, size_t state, sst_target *loose) {
    const sst_target *neutral = &model->states[0].target;
    bool yields = false;
    *loose = model->states[state].target;
    for (size_t k = 0; model->observation.uses_network && k < model->codebook.resonance_count; k++)
        if (loose->rate[k] < neutral->rate[k]) {
            loose->rate[k] = neutral->rate[k];
            loose->step_sd[k] = neutral->step_sd[k];
            yields = true;
        }
    return yields;
}

void sst_model_free(sst_model *model) {
    if (!model)
        return;
    free(model->states);
    free(model->transitions);
    free(model);
}

const sst_codebook_options *sst_model_codebook(const sst_model *model) {
    return &model->codebook;
}

size_t sst_model_state_count(const sst_model *model) {
    return model->state_count;
}

const sst_target *sst_model_target(const sst_model *model, size_t state) {
    return state < model->state_count ? &model->states[state].target : NULL;
}

int sst_model_named_state(const sst_model *model, const char *name) {
    for (size_t s = 0; s < model->state_count; s++)
        if (strcmp(model->states[s].name, name) == 0)
            return (int)s;
    return -1;
}
