#include "base/archive.h"
#include "base/memory.h"
#include "vtr/model.h"

static const sst_format format = {"SSTMODEL", 2, "model"};

/* One walk over the fields serves both directions, so that they cannot disagree. */
typedef struct walker {
    sst_encoder *encoder;
    sst_decoder *decoder;
} walker;

static void walk_values(walker w, double *values, size_t count) {
    if (w.encoder)
        sst_put_doubles(w.encoder, values, count);
    else
        sst_get_doubles(w.decoder, values, count);
}

static size_t walk_count(walker w, size_t count, size_t limit) {
    if (!w.encoder)
        return sst_get_count(w.decoder, limit);
    sst_put_count(w.encoder, count);
    return count;
}

static void walk_observation(walker w, sst_observation_settings *s) {
    walk_values(w, &s->window, 1);
    walk_values(w, &s->pre_emphasis, 1);
    walk_values(w, &s->sharpening, 1);
    s->lpc_order = walk_count(w, s->lpc_order, SST_GRID_BINS);
    s->lpc_orders = walk_count(w, s->lpc_orders, SST_GRID_BINS);
    s->uses_network = walk_count(w, s->uses_network, 1);
    s->tilt_count = walk_count(w, s->tilt_count, SST_MAX_TILT);
    s->scale_count = walk_count(w, s->scale_count, SST_MAX_PATHS);
    walk_values(w, s->scales, s->scale_count);
}

static void walk_codebook(walker w, sst_codebook_options *s) {
    s->size = sizeof *s;
    s->resonance_count = walk_count(w, s->resonance_count, SST_MAX_RESONANCES);
    s->cepstrum_count = walk_count(w, s->cepstrum_count, SST_MAX_CODEBOOK_CEPSTRA);
    s->frequency_levels = walk_count(w, s->frequency_levels, SST_MAX_FREQUENCY_LEVELS);
    s->bandwidth_levels = walk_count(w, s->bandwidth_levels, SST_MAX_BANDWIDTH_LEVELS);
    walk_values(w, &s->band, 1);
    walk_values(w, s->lowest_frequency, s->resonance_count);
    walk_values(w, s->highest_frequency, s->resonance_count);
    walk_values(w, s->lowest_bandwidth, s->resonance_count);
    walk_values(w, s->highest_bandwidth, s->resonance_count);
}

/* All that comes before the states. Returns whether transitions follow them. */
static bool walk_head(walker w, sst_model *head) {
    walk_observation(w, &head->observation);
    walk_codebook(w, &head->codebook);
    walk_values(w, head->spread, head->codebook.resonance_count);
    walk_values(w, head->usual_bandwidth, head->codebook.resonance_count);
    walk_values(w, &head->bandwidth_spread, 1);
    walk_values(w, &head->greedy_widening, 1);
    walk_values(w, head->equaliser, SST_GRID_BINS);
    head->state_count = walk_count(w, head->state_count, SST_MAX_STATES);
    return walk_count(w, head->transitions != NULL, 1);
}

static void walk_name(walker w, sst_state *state) {
    if (w.encoder) {
        sst_put_text(w.encoder, state->name);
        return;
    }
    const char *name = sst_get_text(w.decoder);
    size_t size = strlen(name) + 1;
    if (sst_decoder_require(w.decoder, size <= sizeof state->name, "a phone's name is too long"))
        memcpy(state->name, name, size);
}

static void walk_states(walker w, const sst_model *model) {
    for (size_t s = 0; s < model->state_count; s++) {
        sst_state *state = &model->states[s];
        walk_name(w, state);
        walk_values(w, state->target.frequency, model->codebook.resonance_count);
        walk_values(w, state->target.rate, model->codebook.resonance_count);
        walk_values(w, state->target.step_sd, model->codebook.resonance_count);
        walk_values(w, state->mean, model->codebook.cepstrum_count);
        walk_values(w, state->precision, model->codebook.cepstrum_count);
        walk_values(w, state->cue_mean, model->transitions ? SST_CUES : 0);
        walk_values(w, state->cue_precision, model->transitions ? SST_CUES : 0);
    }
    if (model->transitions)
        walk_values(w, model->transitions, model->state_count * model->state_count);
}

void sst_put_model(sst_encoder *encoder, const sst_model *model, uint32_t version) {
    sst_model head = *model;
    walk_head((walker){.encoder = encoder}, &head);
    walk_states((walker){.encoder = encoder}, model);
    if (version > 1 && model->transitions)
        sst_put_count(encoder, model->network);
}

sst_status sst_model_encode(const sst_model *model, void **bytes, size_t *size) {
    if (!model || !bytes || !size)
        return SST_FAIL(SST_ERROR_ARGUMENT, "the model, or the place for its bytes, is NULL");
    sst_encoder encoder;
    /* A pass is known by its model's bytes, so those that version 1 can hold stay as they were. */
    sst_format oldest = format;
    oldest.version = model->network > SST_FIRST_NETWORK ? 2 : 1;
    sst_encoder_start(&encoder, &oldest);
    sst_put_model(&encoder, model, oldest.version);
    return sst_encoder_finish(&encoder, bytes, size);
}

static sst_status read_states(sst_decoder *decoder, sst_model *model, bool has_transitions) {
    size_t pairs = model->state_count * model->state_count;
    if (has_transitions && sst_decoder_holds(decoder, pairs, sizeof(double))) {
        model->transitions = sst_allocate(pairs, sizeof(double));
        if (!model->transitions)
            return SST_NO_MEMORY();
    }
    walk_states((walker){.decoder = decoder}, model);
    if (has_transitions)
        model->network =
            decoder->version > 1 ? sst_get_count(decoder, UINT64_MAX) : SST_FIRST_NETWORK;
    SST_TRY(decoder->status);
    if (sst_model_check(model) != SST_OK)
        return SST_FAIL(SST_ERROR_FORMAT, "damaged model: %s", sst_error_message());
    return SST_OK;
}

sst_status sst_get_model(sst_decoder *decoder, sst_model **model) {
    sst_state blank = {0};
    sst_model head = {.states = &blank};
    bool has_transitions = walk_head((walker){.decoder = decoder}, &head);
    SST_TRY(decoder->status);
    SST_TRY(sst_model_derive(model, &head, head.state_count));
    return read_states(decoder, *model, has_transitions);
}

sst_status sst_model_decode(sst_model **model, const void *bytes, size_t size) {
    if (!model)
        return SST_FAIL(SST_ERROR_ARGUMENT, "there is nowhere to store the model");
    *model = NULL;
    sst_decoder decoder;
    SST_TRY(sst_decoder_start(&decoder, &format, bytes, size));
    sst_model *made = NULL;
    sst_status status = sst_get_model(&decoder, &made);
    if (status == SST_OK)
        status = sst_decoder_finish(&decoder);
    if (status == SST_OK)
        *model = made;
    else
        sst_model_free(made);
    return status;
}
