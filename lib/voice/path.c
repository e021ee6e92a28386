#include "voice/path.h"

#include <math.h>

static const double BLOCK_SECONDS = 1, MARGIN_SECONDS = 0.2, CONTEXT_SECONDS = 2;
static const double NOISE_SECONDS = 0.1, STEP_SECONDS = 0.01;

/* Scores are in units of correlation, for frames STEP_SECONDS apart. */
static const float UNVOICED_SCORE = 0.36F;
static const float VOICING_COST = 0.27F; /* for starting or stopping */
static const float CLEARLY_PERIODIC = 0.75F;
/* For each dB further below the loudest voice. */
static const float QUIET_DB = 15, QUIET_COST = 0.02F;
/* For each dB a step. The folds stop meeting before a vowel's sound dies away. */
static const float FADING_COST = 0.008F, RISING_GAIN = 0.002F;
/* Within so many dB of the noise, even a voiced frame correlates less. */
static const float NOISE_DB = 24, NOISE_ALLOWANCE = 0.135F;
/* Where nothing is clearly periodic for so long, a faint correlation is more likely chance. */
static const float VOICE_SECONDS = 0.04F, NO_VOICE_GAIN = 0.08F;
/* For each dB by which the whole sound outweighs the low band further, unless it is periodic. */
static const float HISS_DB = 11, HISS_COST = 0.6F, NO_HISS = 0.85F;
/* For each octave further from the speaker's usual pitch, up to a limit. */
static const float RANGE_OCTAVES = 0.6F, RANGE_COST = 0.17F, RANGE_LIMIT = 1.6F;
/* For each octave further from the last frame's pitch. */
static const float GLIDE_OCTAVES = 0.05F, JUMP_COST = 0.6F;

enum {
    UNVOICED = SST_CANDIDATES,
    STATES
};

/* What the context says of the speaker and the room. */
typedef struct setting {
    float loudest, noise; /* in dB */
    float octaves;        /* the usual period; NaN if no frame is clearly periodic */
    bool has_voice;
} setting;

static int64_t frames_in(double seconds, double shift) {
    return (int64_t)fmax(round(seconds / shift), 1);
}

sst_status sst_path_finder_prepare(sst_path_finder *finder, double shift) {
    finder->shift = shift;
    finder->block = frames_in(BLOCK_SECONDS, shift);
    finder->margin = frames_in(MARGIN_SECONDS, shift);
    finder->context = frames_in(CONTEXT_SECONDS, shift);
    size_t searched = (size_t)(finder->block + 2 * finder->margin);
    finder->sources = sst_allocate(searched, sizeof *finder->sources);
    finder->choices = sst_allocate(searched, sizeof *finder->choices);
    return finder->sources && finder->choices ? SST_OK : SST_NO_MEMORY();
}

void sst_path_finder_release(sst_path_finder *finder) {
    free(finder->sources);
    free(finder->choices);
}

/* `value` held between 0 and `most`; NaN counts as 0. */
static float ramp(float value, float most) {
    value = value > 0 ? value : 0;
    return value < most ? value : most;
}

static setting survey(const sst_observation *seen, int64_t count, double shift) {
    setting found = {-INFINITY, INFINITY, NAN, false};
    int64_t stretch = frames_in(NOISE_SECONDS, shift);
    for (int64_t first = 0; first + stretch <= count; first += stretch) {
        float sum = 0;
        for (int64_t t = first; t < first + stretch; t++)
            sum += seen[t].noise;
        found.noise = sum / (float)stretch < found.noise ? sum / (float)stretch : found.noise;
    }
    for (int64_t t = 0; t < count; t++)
        if (seen[t].periodicity > CLEARLY_PERIODIC && seen[t].level > found.loudest)
            found.loudest = seen[t].level;
    float sum = 0, total = 0, clear = 0;
    for (int64_t t = 0; t < count; t++) {
        float weight = ramp(seen[t].periodicity - CLEARLY_PERIODIC, 1) *
                       ramp(seen[t].level - found.loudest + QUIET_DB, QUIET_DB);
        sum += weight * seen[t].candidates[0].octaves;
        total += weight;
        clear += weight > 0;
    }
    found.octaves = total > 0 ? sum / total : NAN;
    found.has_voice = clear * shift >= VOICE_SECONDS;
    return found;
}

/* `change` is that of the level, in dB a step. */
static float unvoiced_score(const sst_observation *frame, float change, const setting *around) {
    const float most_db = 60, most_change = 12, most_hiss = 10;
    float near_noise = isinf(around->noise) ? 0 : 1 - (frame->level - around->noise) / NOISE_DB;
    float allowance = around->has_voice ? NOISE_ALLOWANCE * ramp(near_noise, 1) : -NO_VOICE_GAIN;
    return UNVOICED_SCORE + QUIET_COST * ramp(around->loudest - QUIET_DB - frame->level, most_db) +
           FADING_COST * ramp(-change, most_change) - RISING_GAIN * ramp(change, most_change) +
           HISS_COST * ramp(frame->intensity - frame->level - HISS_DB, most_hiss) *
               ramp(NO_HISS - frame->periodicity, 1) -
           allowance;
}

/* Extends the best paths to each state of `frame[-1]` to each state of `frame`. */
static void step(const sst_observation *frame, const float *before, float *after, uint8_t *sources,
                 float steps) {
    for (int to = 0; to < frame->count; to++) {
        after[to] = before[UNVOICED] - VOICING_COST;
        sources[to] = UNVOICED;
        for (int from = 0; from < frame[-1].count; from++) {
            float jump = fabsf(frame->candidates[to].octaves - frame[-1].candidates[from].octaves);
            float score = before[from] - JUMP_COST * ramp(jump - GLIDE_OCTAVES * steps, INFINITY);
            sources[to] = score > after[to] ? from : sources[to];
            after[to] = score > after[to] ? score : after[to];
        }
    }
    after[UNVOICED] = before[UNVOICED];
    sources[UNVOICED] = UNVOICED;
    for (int from = 0; from < frame[-1].count; from++)
        if (before[from] - VOICING_COST > after[UNVOICED]) {
            after[UNVOICED] = before[from] - VOICING_COST;
            sources[UNVOICED] = from;
        }
}

const uint8_t *sst_path_find(sst_path_finder *finder, const sst_observation *seen, int64_t count,
                             int64_t first) {
    setting around = survey(seen, count, finder->shift);
    int64_t start = first > finder->margin ? first - finder->margin : 0;
    int64_t end = first + finder->block + finder->margin;
    end = end < count ? end : count;
    int64_t apart = frames_in(STEP_SECONDS, finder->shift);
    float steps = (float)(finder->shift / STEP_SECONDS), scores[2][STATES] = {{0}};
    for (int64_t t = start; t < end; t++) {
        const sst_observation *frame = &seen[t];
        float *now = scores[t % 2], change = 0;
        if (t > start)
            step(frame, scores[(t + 1) % 2], now, finder->sources[t - start], steps);
        if (t >= apart && t + apart < count)
            change = (frame[apart].level - frame[-apart].level) / (2 * (float)apart * steps);
        now[UNVOICED] += steps * unvoiced_score(frame, change, &around);
        for (int i = 0; i < frame->count; i++) {
            float away = fabsf(frame->candidates[i].octaves - around.octaves) - RANGE_OCTAVES;
            now[i] += steps * (frame->candidates[i].score - RANGE_COST * ramp(away, RANGE_LIMIT));
        }
    }
    const float *last = scores[(end - 1) % 2];
    int state = UNVOICED;
    for (int i = 0; i < seen[end - 1].count; i++)
        state = last[i] > last[state] ? i : state;
    for (int64_t t = end - 1; t >= start; t--) {
        finder->choices[t - start] = state;
        state = finder->sources[t - start][state];
    }
    return finder->choices + (first - start);
}
