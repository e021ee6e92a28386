/* Which channels are worth hearing. Averaging two microphones on one voice would comb-filter it,
 * and a dead channel adds only hiss, but two voices on two channels must both be kept. */
#include "io/audio/mix.h"

#include "base/memory.h"

#include <math.h>

enum {
    PROBES = 48, /* places in a long file */
    PROBE_BLOCKS = 5
};

/* Ratios of powers in blocks. A channel is dead if its loudest block is negligible beside the
 * file's, or if it is faint and hardly above its own mean, as hiss and hum are. */
static const double NEGLIGIBLE = 1e-6, FAINT = 0.1, STEADY = 3;
/* The cosine between two amplitude envelopes above which they are one sound. */
static const double SAME_SOUND = 0.95;
/* Channels with a correlation below this would cancel, so one is inverted. */
static const double OPPOSED = -0.3;
/* Of two microphones that are about as loud, the one in use stays, and at first that is the first.
 */
static const double LOYALTY = 1.15;

typedef struct sst_survey {
    sst_sound *sound;
    float *block;
    size_t channels, blocks;
    bool in_use[SST_MAX_CHANNELS];
    double peak[SST_MAX_CHANNELS], total[SST_MAX_CHANNELS];
    /* Sums of products between channels, of amplitudes and of samples. */
    double envelopes[SST_MAX_CHANNELS][SST_MAX_CHANNELS], waves[SST_MAX_CHANNELS][SST_MAX_CHANNELS];
} survey;

/* Within a block, so that a DC offset counts for nothing. Samples are taken from the first, which
 * makes a constant channel's result exactly 0. */
static double covariance(const survey *s, size_t a, size_t b, size_t count) {
    double sum_a = 0, sum_b = 0, products = 0;
    for (const float *frame = s->block; frame < s->block + count * s->channels;
         frame += s->channels) {
        double x = (double)frame[a] - s->block[a], y = (double)frame[b] - s->block[b];
        sum_a += x;
        sum_b += y;
        products += x * y;
    }
    return (products - sum_a * sum_b / (double)count) / (double)sst_block_frames(s->sound);
}

static void hear_block(survey *s, size_t count, bool compare) {
    s->blocks++;
    double power[SST_MAX_CHANNELS];
    for (size_t a = 0; a < s->channels; a++) {
        power[a] = fmax(covariance(s, a, a, count), 0);
        s->peak[a] = fmax(s->peak[a], power[a]);
        s->total[a] += power[a];
        for (size_t b = 0; compare && b <= a; b++) {
            s->envelopes[b][a] = s->envelopes[a][b] += sqrt(power[a] * power[b]);
            s->waves[b][a] = s->waves[a][b] += a == b ? power[a] : covariance(s, a, b, count);
        }
    }
}

static sst_status listen(survey *s, int64_t start, size_t most_blocks, bool compare) {
    SST_TRY(sst_sound_seek(s->sound, start));
    for (size_t i = 0; i < most_blocks; i++) {
        size_t count;
        SST_TRY(sst_sound_read(s->sound, 0, s->block, sst_block_frames(s->sound), &count));
        if (count == 0)
            break;
        hear_block(s, count, compare);
    }
    return SST_OK;
}

static bool is_dead(const survey *s, size_t channel) {
    double loudest = 0, peak = s->peak[channel];
    for (size_t c = 0; c < s->channels; c++)
        loudest = fmax(loudest, s->peak[c]);
    return peak < NEGLIGIBLE * loudest ||
           (peak < FAINT * loudest && peak * (double)s->blocks < STEADY * s->total[channel]);
}

/* A channel that seems dead at the probes may hold a speaker who says little, so then the whole
 * file is heard. */
static sst_status gather(survey *s) {
    int64_t length = s->sound->promised;
    int64_t probe = (int64_t)sst_block_frames(s->sound) * PROBE_BLOCKS;
    if (length < 2 * probe * PROBES || !s->sound->info.seekable)
        return listen(s, 0, SIZE_MAX, true);
    for (int i = 0; i < PROBES; i++)
        SST_TRY(listen(s, length / PROBES * i, PROBE_BLOCKS, true));
    for (size_t c = 0; c < s->channels; c++)
        if (is_dead(s, c) || s->peak[c] == 0)
            return listen(s, 0, SIZE_MAX, false);
    return SST_OK;
}

static bool is_louder(const survey *s, size_t a, size_t b) {
    double lead =
        s->total[a] * (s->in_use[a] ? LOYALTY : 1) - s->total[b] * (s->in_use[b] ? LOYALTY : 1);
    return a != b && (lead > 0 || (lead == 0 && a < b));
}

static double similarity(const double sums[][SST_MAX_CHANNELS], size_t a, size_t b) {
    double scale = sqrt(sums[a][a]) * sqrt(sums[b][b]);
    return scale > 0 ? sums[a][b] / scale : 0;
}

static bool is_heard(const survey *s, size_t channel) {
    for (size_t c = 0; c < s->channels; c++)
        if (is_louder(s, c, channel) && !is_dead(s, c) &&
            similarity(s->envelopes, c, channel) > SAME_SOUND)
            return false;
    return !is_dead(s, channel);
}

static void choose_weights(survey *s, float *weights) {
    memset(weights, 0, s->channels * sizeof *weights);
    size_t first = SIZE_MAX, heard = 0;
    for (size_t c = 0; c < s->channels; c++) {
        if (!is_heard(s, c))
            continue;
        first = sst_min_size(first, c);
        weights[c] = similarity(s->waves, first, c) < OPPOSED ? -1 : 1;
        heard++;
    }
    for (size_t c = 0; c < s->channels; c++) {
        weights[c] /= (float)heard;
        s->in_use[c] = weights[c] != 0;
    }
}

sst_survey *sst_survey_new(sst_sound *sound, float *block) {
    survey *s = sst_allocate(1, sizeof *s);
    if (s) {
        s->sound = sound;
        s->block = block;
        s->channels = (size_t)sound->info.channels;
        s->in_use[0] = true;
    }
    return s;
}

void sst_survey_follow(sst_survey *s, size_t count, sst_mix *mix) {
    hear_block(s, count, true);
    choose_weights(s, mix->weights);
}

sst_status sst_mix_survey(sst_mix *mix, sst_sound *sound, float *scratch) {
    survey *s = sst_survey_new(sound, scratch);
    sst_status status = s ? gather(s) : SST_NO_MEMORY();
    if (status == SST_OK)
        choose_weights(s, mix->weights);
    free(s);
    return status;
}
