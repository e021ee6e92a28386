#include "vtr/network/digest.h"

#include "frontend/spectrum.h"
#include "vtr/exact_sum.h"

#include <math.h>

/* As in training/network.py. */
#define LOUD 0.35F /* the exponents of a frame's power that weigh it */
#define QUIET (-0.5F)
#define FULL 600.0F /* frames' worth, past which a digest is no surer */

/* A deviation of log power, 2 dB. A lesser channel is as often a peculiarity of the voice, and
 * taking that out moves the envelope's peaks. */
#define VOICE_RIPPLE 0.46F
enum {
    TESTED_FIRST = 8, /* bands: 250 Hz to 4 kHz */
    TESTED_END = 104
};

sst_fixed sst_to_fixed(float value) {
    float scaled = sst_held_to(value * SST_UNIT, -INT16_MAX, INT16_MAX);
    return (sst_fixed)((int32_t)(scaled + (INT16_MAX + 1.5F)) - (INT16_MAX + 1));
}

void sst_digest_add(const sst_network_kernels *kernels, sst_digest_sums *sums,
                    const sst_fixed *features, const uint8_t *heard, float level) {
    float loud = expf(LOUD * level), quiet = expf(QUIET * level), *values = sums->values;
    kernels->add_features(features, loud, values + SST_MEAN_FEATURES, values + SST_MEAN_SQUARES);
    kernels->add_features(features, quiet, values + SST_MEAN_FLOOR, NULL);
    kernels->add_hidden(heard, SST_HIDDEN, loud, values + SST_MEAN_HEARD);
    sums->loud += loud;
    sums->loud_squared += loud * loud;
    sums->loud_level += loud * level;
    sums->quiet += quiet;
    sums->quiet_level += quiet * level;
}

void sst_digest_fade(sst_digest_sums *sums, float factor) {
    const float least = 1e-30F; /* after a long digital silence, before anything turns denormal */
    if (sums->loud_squared < least || sums->quiet < least)
        factor = 0;
    for (size_t i = 0; i < SST_STATISTICS; i++)
        sums->values[i] = fabsf(sums->values[i]) < least ? 0 : sums->values[i] * factor;
    sums->loud *= factor;
    sums->loud_squared *= factor * factor;
    sums->loud_level *= factor;
    sums->quiet *= factor;
    sums->quiet_level *= factor;
}

void sst_digest_take(const sst_digest_sums *sums, float frame_worth, sst_digest *digest) {
    if (sums->loud == 0) {
        *digest = (sst_digest){.level = NAN};
        return;
    }
    float loud = 1 / sums->loud, quiet = 1 / sums->quiet;
    for (size_t i = 0; i < SST_STATISTICS; i++)
        digest->means[i] = sums->values[i] * loud;
    for (size_t i = SST_MEAN_FLOOR; i < SST_MEAN_FLOOR + SST_FEATURES; i++)
        digest->means[i] = sums->values[i] * quiet;
    digest->level = sums->loud_level * loud;
    digest->means[SST_MEAN_RANGE] = digest->level - sums->quiet_level * quiet;
    digest->frames = sums->loud / sums->loud_squared * sums->loud * frame_worth;
}

void sst_digest_top_up(sst_digest *digest, const sst_digest *more, bool same_recording) {
    float taken = fminf(more->frames, FULL - digest->frames);
    if (!(taken > 0))
        return;
    float share = taken / (digest->frames + taken);
    for (size_t i = 0; i < SST_MEANS; i++)
        digest->means[i] += share * (more->means[i] - digest->means[i]);
    if (same_recording)
        digest->level =
            share * more->level + (digest->frames > 0 ? (1 - share) * digest->level : 0);
    digest->frames += taken;
}

void sst_digest_total_add(sst_digest_total *total, const sst_digest *digest) {
    sst_add_exactly(&total->frames, digest->frames / FULL);
    for (size_t i = 0; i < SST_MEANS; i++)
        sst_add_exactly(&total->means[i], (double)digest->frames / FULL * digest->means[i]);
}

void sst_digest_total_take(const sst_digest_total *total, sst_digest *digest) {
    *digest = (sst_digest){.level = NAN, .frames = (float)(FULL * fmin(total->frames, 1))};
    for (size_t i = 0; total->frames > 0 && i < SST_MEANS; i++)
        digest->means[i] = (float)(total->means[i] / total->frames);
}

static void fill_statistics(const sst_digest *digest, sst_fixed *statistics) {
    const float *means = digest->means;
    for (size_t i = 0; i < SST_FEATURES; i++) {
        float mean = means[SST_MEAN_FEATURES + i];
        float variance = means[SST_MEAN_SQUARES + i] - mean * mean;
        statistics[SST_MEAN_FEATURES + i] = sst_to_fixed(mean);
        statistics[SST_MEAN_SQUARES + i] =
            sst_to_fixed(2 * sqrtf(variance > 1e-4F ? variance : 1e-4F));
        statistics[SST_MEAN_FLOOR + i] = sst_to_fixed(means[SST_MEAN_FLOOR + i]);
    }
    for (size_t i = SST_MEAN_HEARD; i < SST_STATISTICS; i++)
        statistics[i] = sst_to_fixed(2 * means[i]);
    /* The last feature of a frame is spare. */
    statistics[SST_MEAN_FEATURES + SST_FEATURES - 1] =
        sst_to_fixed(3 * sqrtf(fminf(digest->frames / FULL, 1)));
    statistics[SST_MEAN_FLOOR + SST_FEATURES - 1] =
        sst_to_fixed(fminf(means[SST_MEAN_RANGE], 24) / 6);
}

static void think(const sst_network_kernels *kernels, sst_layer layer, const sst_fixed *base,
                  sst_fixed *thought) {
    kernels->apply(&layer, 1, &(sst_results){.rectified = true, .base = base, .fixed = thought});
}

/* A learned curve and a share of the mean spectrum, under one gate. */
static void find_channel(const sst_network_kernels *kernels, const sst_digest *digest,
                         const sst_fixed *statistics, float *channel) {
    const sst_network_weights *weights = sst_learned_weights();
    sst_fixed thoughts[3][SST_CHANNEL_HIDDEN];
    float curve[2 * SST_FEATURES];
    const float *shares = curve + SST_FEATURES;
    think(kernels, SST_LAYER(weights->channel.first, SST_PIECE(statistics, 3 * SST_FEATURES)), NULL,
          thoughts[0]);
    for (size_t i = 0; i < 2; i++)
        think(kernels,
              SST_LAYER(weights->channel.inner[i], SST_PIECE(thoughts[i], SST_CHANNEL_HIDDEN)),
              thoughts[i], thoughts[i + 1]);
    kernels->apply(&SST_LAYER(weights->channel.last, SST_PIECE(thoughts[2], SST_CHANNEL_HIDDEN)), 1,
                   &(sst_results){.reals = curve});
    float gate = 3 / (1 + expf(-curve[SST_BANDS]));
    for (size_t band = 0; band < SST_BANDS; band++)
        channel[band] =
            gate * (curve[band] + shares[band] * digest->means[SST_MEAN_FEATURES + band]);
}

void sst_interpret(const sst_network_kernels *kernels, const sst_digest *digest,
                   sst_interpretation *interpretation) {
    const sst_network_weights *weights = sst_learned_weights();
    sst_fixed statistics[SST_STATISTICS], thoughts[2][SST_HIDDEN];
    fill_statistics(digest, statistics);
    find_channel(kernels, digest, statistics, interpretation->channel);
    for (size_t band = 0; band < SST_BANDS; band++) {
        float offset = interpretation->channel[band] / 3;
        statistics[SST_MEAN_FEATURES + band] =
            sst_to_fixed(digest->means[SST_MEAN_FEATURES + band] - offset);
        statistics[SST_MEAN_FLOOR + band] =
            sst_to_fixed(digest->means[SST_MEAN_FLOOR + band] - offset);
    }
    think(kernels, SST_LAYER(weights->voice.first, SST_PIECE(statistics, SST_STATISTICS)), NULL,
          thoughts[0]);
    think(kernels, SST_LAYER(weights->voice.inner, SST_PIECE(thoughts[0], SST_HIDDEN)), thoughts[0],
          thoughts[1]);
    kernels->apply(&SST_LAYER(weights->voice.last, SST_PIECE(thoughts[1], SST_HIDDEN)), 1,
                   &(sst_results){.reals = interpretation->biases});
}

/* From 0 for a channel that is nearly flat where the first three formants lie, to 1. */
static float colouredness(const float *channel) {
    float sum = 0, squares = 0, count = TESTED_END - TESTED_FIRST;
    for (size_t band = TESTED_FIRST; band < TESTED_END; band++) {
        sum += channel[band];
        squares += channel[band] * channel[band];
    }
    float ratio = (squares - sum * sum / count) / (count * VOICE_RIPPLE * VOICE_RIPPLE);
    float odds = ratio * ratio * ratio * ratio;
    return odds / (1 + odds);
}

bool sst_channel_by_bin(const sst_interpretation *interpretation, float *log_power) {
    const float most = 7; /* 30 dB, beyond any channel that the network has met */
    float share = colouredness(interpretation->channel);
    for (size_t band = 0, bin = 0; band < SST_BANDS; band++) {
        float value = share * sst_held_to(interpretation->channel[band], -most, most);
        for (; bin < (band + 1 < SST_BANDS ? sst_band_start(band + 1) : SST_GRID_STRIDE); bin++)
            log_power[bin] = value;
    }
    return share > 0.5F;
}
