#include "vtr/network/network.h"

#include "base/memory.h"
#include "frontend/spectrum.h"

#include <math.h>

#define LEARNED_SHIFT 0.01
enum {
    BATCH = 96,      /* frames that go through a stage's two layers together */
    PEAK_REACH = 15, /* learned frames before this one in which the recent peak is sought */
    FURTHEST_TAP = 18
};
/* The features after the bands: for the listening stages, and for the one that follows them. */
enum {
    LOUDNESS = SST_BANDS,
    CHANGE,
    CLIPPED,
    SPARE
};
enum {
    LEVEL = SST_BANDS,
    HEARS_PAST,
    SCALE_KNOWN,
    LOG_SCALE
};

/* The two other frames that a stage sees, in learned frames from its own. */
static const int taps[SST_STAGES][2] = {[1] = {-1, -2}, [3] = {-1, 1}, {-2, 2},
                                        {-4, 4},        {-8, 8},       {-FURTHEST_TAP, 16}};

_Static_assert(sizeof(sst_estimate) == SST_OUTPUTS * sizeof(float), "a row of the head");

struct sst_network {
    uint8_t hidden[BATCH * SST_HIDDEN], unheard[64];
    sst_fixed equalised[BATCH * SST_FEATURES], trust[BATCH * SST_TRUST_HIDDEN];
    float biases[SST_STAGES - SST_LISTENING_STAGES][SST_HIDDEN], gains[SST_GRID_STRIDE];
    sst_fixed offsets[SST_FEATURES]; /* taken from the features */
    sst_digest_sums sums;
    float loud_level; /* NaN before any sound */
    const sst_network_kernels *kernels;
    const sst_network_weights *weights;
    sst_network_settings settings;
    size_t margin;   /* frames: the furthest that anything looks */
    size_t listened; /* held frames */
    sst_estimate *estimates;
    float *levels; /* log power, with a margin before */
    sst_fixed *features;
    sst_fixed *listened_states,
        *states;                   /* after the listening stages, and after the latest other */
    uint8_t *narrowed[SST_STAGES]; /* each stage's states, with a margin on each side */
    bool *silent;
};

static ptrdiff_t in_frames(double shift, int learned_frames) {
    return lround(learned_frames * LEARNED_SHIFT / shift);
}

sst_status sst_network_new(sst_network **network, const sst_network_settings *settings,
                           sst_isa isa) {
    size_t frames = sst_round_up(settings->capacity, SST_ALIGNMENT);
    size_t margin = sst_round_up((size_t)in_frames(settings->shift, FURTHEST_TAP), 16);
    size_t rows = frames + 2 * margin;
    /* Blocks carry nothing over, so two arrays of states serve all the stages in turn. */
    size_t arrays = settings->hearing == SST_HEARS_BLOCKS ? 2 : SST_STAGES;
    size_t own = sst_round_up(sizeof **network, SST_ALIGNMENT);
    size_t bytes = own + frames * sizeof(sst_estimate) + rows * sizeof(float) +
                   frames * (SST_FEATURES + 2 * SST_WIDTH) * sizeof(sst_fixed) +
                   arrays * rows * SST_WIDTH + frames;
    bytes = sst_round_up(bytes, SST_ALIGNMENT);
    /* Not zeroed, so that a short recording touches only the pages that it needs. */
    sst_network *made = *network = sst_allocate_aligned(bytes);
    if (!made)
        return SST_NO_MEMORY();
    made->kernels = SST_SELECT_KERNELS(sst_network_kernels, isa);
    made->weights = sst_learned_weights();
    made->settings = *settings;
    made->margin = margin;
    made->listened = 0;
    made->estimates = (sst_estimate *)((char *)made + own);
    made->levels = (float *)(made->estimates + frames) + margin;
    made->features = (sst_fixed *)(made->levels + frames + margin);
    made->listened_states = made->features + frames * SST_FEATURES;
    made->states = made->listened_states + frames * SST_WIDTH;
    uint8_t *narrowed = (uint8_t *)(made->states + frames * SST_WIDTH);
    for (size_t stage = 0; stage < SST_STAGES; stage++)
        made->narrowed[stage] = narrowed + (stage % arrays * rows + margin) * SST_WIDTH;
    made->silent = (bool *)(narrowed + arrays * rows * SST_WIDTH);
    memset(made->unheard, SST_BYTE_ZERO, sizeof made->unheard);
    return SST_OK;
}

void sst_network_free(sst_network *network) {
    free(network);
}

void sst_network_hear(sst_network *network, size_t t, const float *spectrum, bool silent) {
    sst_fixed *features = network->features + t * SST_FEATURES;
    network->levels[t] = network->kernels->bands(spectrum, features);
    network->silent[t] = silent;
    features[CLIPPED] = sst_to_fixed(4 * sqrtf(spectrum[SST_GRID_STRIDE - 1]));
    features[SPARE] = 0;
}

void sst_network_begin(sst_network *network) {
    size_t margin = network->margin;
    network->listened = 0;
    network->sums = (sst_digest_sums){0};
    for (size_t back = 1; back <= margin; back++)
        *(network->levels - back) = network->levels[0];
    for (size_t stage = 0; stage < SST_STAGES; stage++)
        memset(network->narrowed[stage] - margin * SST_WIDTH, SST_BYTE_ZERO, margin * SST_WIDTH);
}

static void drop_rows(void *rows, size_t row_bytes, size_t margin, size_t count, size_t held) {
    char *start = (char *)rows - margin * row_bytes;
    memmove(start, start + count * row_bytes, (margin + held - count) * row_bytes);
}

void sst_network_drop(sst_network *network, size_t count, size_t held) {
    drop_rows(network->levels, sizeof(float), network->margin, count, held);
    drop_rows(network->features, SST_FEATURES * sizeof(sst_fixed), 0, count, held);
    drop_rows(network->silent, sizeof(bool), 0, count, held);
    if (network->settings.hearing == SST_HEARS_BLOCKS)
        return;
    network->listened -= count;
    drop_rows(network->estimates, sizeof(sst_estimate), 0, count, held);
    drop_rows(network->listened_states, SST_WIDTH * sizeof(sst_fixed), 0, count, held);
    for (size_t stage = 0; stage < SST_STAGES; stage++)
        drop_rows(network->narrowed[stage], SST_WIDTH, network->margin, count, held);
}

static void place_among_neighbours(sst_network *network, size_t first, size_t rows) {
    ptrdiff_t reach = in_frames(network->settings.shift, PEAK_REACH);
    ptrdiff_t step = in_frames(network->settings.shift, 1);
    float peaks[BATCH];
    const float *levels = network->levels + first;
    for (size_t t = 0; t < rows; t++)
        peaks[t] = levels[t];
    for (const float *earlier = levels - reach; earlier < levels; earlier++)
        for (size_t t = 0; t < rows; t++)
            peaks[t] = earlier[t] > peaks[t] ? earlier[t] : peaks[t];
    for (size_t t = 0; t < rows; t++) {
        sst_fixed *features = network->features + (first + t) * SST_FEATURES;
        features[LOUDNESS] = sst_to_fixed(sst_held_to(levels[t] - peaks[t], -15, 0) / 3);
        features[CHANGE] = sst_to_fixed(sst_held_to(levels[t] - (levels - step)[t], -3, 3));
    }
}

/* What a stage sees of the one before, from frame `t` on. */
static sst_layer with_neighbours(const sst_network *network, size_t stage, size_t t,
                                 sst_layer layer) {
    const uint8_t *own = network->narrowed[stage - 1] + t * SST_WIDTH;
    layer.pieces[0] = SST_PIECE(own, SST_WIDTH);
    for (size_t i = 0; i < 2; i++) {
        ptrdiff_t offset = in_frames(network->settings.shift, taps[stage][i]) * SST_WIDTH;
        bool hidden = network->settings.hearing == SST_HEARS_PAST && taps[stage][i] > 0;
        layer.pieces[i + 1] = hidden ? (sst_piece){network->unheard, SST_SHARED, 0}
                                     : (sst_piece){own + offset, SST_SHARED, SST_WIDTH};
    }
    return layer;
}

static sst_fixed *states_after(const sst_network *network, size_t stage, size_t t) {
    return (stage < SST_LISTENING_STAGES ? network->listened_states : network->states) +
           t * SST_WIDTH;
}

/* Leaves the hidden layer behind. */
static void run_stage(sst_network *network, size_t stage, sst_layer expand, size_t t, size_t rows) {
    if (stage >= SST_LISTENING_STAGES)
        expand.biases = network->biases[stage - SST_LISTENING_STAGES];
    network->kernels->apply(&expand, rows,
                            &(sst_results){.rectified = true, .bytes = network->hidden});
    const sst_results states = {.base = stage ? states_after(network, stage - 1, t) : NULL,
                                .fixed = states_after(network, stage, t),
                                .bytes = network->narrowed[stage] + t * SST_WIDTH,
                                .narrowing = network->weights->narrowing[stage]};
    network->kernels->apply(
        &SST_LAYER(network->weights->reduce[stage], SST_PIECE(network->hidden, SST_HIDDEN)), rows,
        &states);
}

void sst_network_listen(sst_network *network, size_t count) {
    const sst_network_weights *weights = network->weights;
    for (size_t t = network->listened; t < count; t += BATCH) {
        size_t rows = sst_min_size(BATCH, count - t);
        const sst_fixed *features = network->features + t * SST_FEATURES;
        place_among_neighbours(network, t, rows);
        run_stage(network, 0, SST_LAYER(weights->first, SST_PIECE(features, SST_FEATURES)), t,
                  rows);
        run_stage(network, 1, with_neighbours(network, 1, t, SST_LAYER(weights->listen, {0})), t,
                  rows);
        for (size_t row = 0; row < rows; row++)
            if (!network->silent[t + row])
                sst_digest_add(network->kernels, &network->sums, features + row * SST_FEATURES,
                               network->hidden + row * SST_HIDDEN, network->levels[t + row]);
    }
    network->listened = count;
}

void sst_network_digest(sst_network *network, float fade, sst_digest *digest) {
    sst_digest_take(&network->sums, (float)(network->settings.shift / LEARNED_SHIFT), digest);
    if (fade < 1)
        sst_digest_fade(&network->sums, fade);
}

float *sst_network_adapt(sst_network *network, const sst_digest *digest) {
    sst_interpretation found;
    sst_interpret(network->kernels, digest, &found);
    for (size_t i = 0; i < SST_STAGES - SST_LISTENING_STAGES; i++) {
        const float *own =
            i ? network->weights->context[i - 1].biases : network->weights->equalised.biases;
        for (size_t unit = 0; unit < SST_HIDDEN; unit++)
            network->biases[i][unit] = own[unit] + SST_UNIT * found.biases[i * SST_HIDDEN + unit];
    }
    for (size_t band = 0; band < SST_FEATURES; band++)
        network->offsets[band] = sst_to_fixed(band < SST_BANDS ? found.channel[band] / 3 : 0);
    network->loud_level = digest->level;
    sst_channel_by_bin(&found, network->gains);
    for (size_t bin = 0; bin < SST_GRID_STRIDE; bin++)
        network->gains[bin] = -network->gains[bin];
    network->kernels->exponentiate(network->gains, SST_GRID_STRIDE);
    return network->gains;
}

static void subtract(const sst_fixed *restrict features, const sst_fixed *restrict offsets,
                     sst_fixed *restrict result) {
    for (size_t band = 0; band < SST_FEATURES; band++)
        result[band] = (sst_fixed)(features[band] - offsets[band]);
}

static sst_piece equalise(sst_network *network, size_t first, size_t rows) {
    double known = network->settings.known_scale;
    sst_fixed log_scale = sst_to_fixed(known > 0 ? (float)(4 * log(known / 1.2)) : 0);
    sst_fixed causal = sst_to_fixed(network->settings.hearing == SST_HEARS_PAST);
    for (size_t t = first; t < first + rows; t++) {
        sst_fixed *features = network->equalised + (t - first) * SST_FEATURES;
        subtract(network->features + t * SST_FEATURES, network->offsets, features);
        float above = network->silent[t] ? -INFINITY : network->levels[t] - network->loud_level;
        features[LEVEL] =
            sst_to_fixed(isnan(network->loud_level) ? 0 : sst_held_to(above, -18, 9) / 4);
        features[HEARS_PAST] = causal;
        features[SCALE_KNOWN] = (sst_fixed)(known > 0 ? SST_UNIT : 0);
        features[LOG_SCALE] = log_scale;
    }
    return SST_PIECE(network->equalised, SST_FEATURES);
}

static sst_layer expansion(sst_network *network, size_t stage, size_t t, size_t rows) {
    const sst_network_weights *weights = network->weights;
    if (stage > SST_LISTENING_STAGES)
        return with_neighbours(network, stage, t,
                               SST_LAYER(weights->context[stage - SST_LISTENING_STAGES - 1], {0}));
    const sst_fixed *states = states_after(network, stage - 1, t);
    return SST_LAYER(weights->equalised, SST_PIECE(states, SST_WIDTH), equalise(network, t, rows));
}

static void run_head(sst_network *network, size_t t, size_t rows) {
    const sst_network_kernels *kernels = network->kernels;
    const sst_piece states = SST_PIECE(network->states + t * SST_WIDTH, SST_WIDTH);
    const sst_piece trust = SST_PIECE(network->trust, SST_TRUST_HIDDEN);
    float *logs = (float *)(network->estimates + t);
    kernels->apply(&SST_LAYER(network->weights->trust, states), rows,
                   &(sst_results){.rectified = true, .fixed = network->trust});
    kernels->apply(&SST_LAYER(network->weights->head, states, trust), rows,
                   &(sst_results){.reals = logs});
    kernels->exponentiate(logs, rows * SST_OUTPUTS);
}

const sst_estimate *sst_network_run(sst_network *network, size_t first, size_t count) {
    for (size_t stage = SST_LISTENING_STAGES; stage < SST_STAGES; stage++) {
        memset(network->narrowed[stage - 1] + count * SST_WIDTH, SST_BYTE_ZERO,
               network->margin * SST_WIDTH);
        for (size_t t = first; t < count; t += BATCH) {
            size_t rows = sst_min_size(BATCH, count - t);
            run_stage(network, stage, expansion(network, stage, t, rows), t, rows);
            if (stage + 1 == SST_STAGES)
                run_head(network, t, rows);
        }
    }
    return network->estimates;
}
