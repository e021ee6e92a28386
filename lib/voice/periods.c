/* A frame's candidate periods: the peaks of the low band's normalised correlation. Each lag has a
 * short window of its own, centred on the frame, so voicing starts and stops on time. */
#include "voice/observer.h"

#include "base/vector.h"

#include <speechstruct/voice.h>

#include <math.h>

/* A window is this many samples and this many lags long. */
static const float WINDOW_SAMPLES = 132, WINDOW_LAGS = 0.8F;
static const float WEAKEST_PEAK = 0.22F, PEAK_DEPTH = 0.53F;
/* A formant rings for a millisecond or two; a true period repeats over this many samples. */
static const float RINGING_SAMPLES = 64;
/* Rumble is slow, and so narrow a band correlates by chance. Creak has formants, or a cepstral
 * peak. */
static const float SLOW_CORRELATION = 0.5F, PROMINENCE_OF_PULSES = 13;
/* What is added to the correlation to make a score. Every multiple of a period correlates, so the
 * shorter is preferred; but not half a period, which falls short of 1 and has no cepstral peak. */
static const float OCTAVE_COST = 0.03F;
static const float SHARPNESS_WEIGHT = 0.0185F, SHARPNESS_LIMIT = 0.027F;
static const float PROMINENCE_WEIGHT = 0.003F, PROMINENCE_OF_NOISE = 10;

enum {
    SHORTEST_LAG = (int)(SST_VOICE_RATE / SST_MAX_F0),
    SLOW_LAG = 10,
    RUMBLE_LAG = 104, /* 77 Hz */
    SEARCHED_LAGS = 13 * SST_MAX_LANES,
    HALF_LAGS = SST_LAG_GROUPS * SST_LAG_GROUP /* the lags of every second sample */
};

static size_t middle_lag(size_t group) {
    return group * SST_LAG_GROUP + SST_LAG_GROUP / 2;
}

/* The band is narrow enough for every second sample to stand for all. */
void sst_periods_prepare(sst_observer *observer) {
    for (size_t group = 0; group < SST_LAG_GROUPS; group++) {
        double span = WINDOW_SAMPLES / 2 + WINDOW_LAGS * (float)middle_lag(group);
        size_t length = sst_round_up((size_t)span, SST_MAX_LANES);
        observer->lag_lengths[group] = length;
        for (size_t n = 0; n < length; n++) {
            double place = (n - (length - 1) / 2.0) / span;
            observer->lag_windows[group][n] = (float)(fmax(cos(M_PI * place), 0) / span);
        }
    }
}

/* The top of the parabola through a lag and its neighbours, held within a sample of it. */
static float top_near(const float *r, int lag, float *place) {
    float slope = (r[lag + 1] - r[lag - 1]) / 2, bend = 2 * r[lag] - r[lag - 1] - r[lag + 1];
    float offset = bend > fabsf(slope) ? slope / bend : 0;
    *place = (float)lag + offset;
    return r[lag] + slope * offset / 2;
}

/* The mean correlation at the multiples of a short period, which also place it more finely. */
static float confirm(const float *r, float correlation, float *period) {
    int count = (int)(RINGING_SAMPLES / *period);
    for (int k = 2; k <= count; k++) {
        float expected = (float)k * *period, place;
        correlation += top_near(r, ((int)(2 * expected) + 1) / 2, &place);
        if (fabsf(place - expected) < 0.5F)
            *period = place / (float)k;
    }
    return count > 1 ? correlation / (float)count : correlation;
}

static void keep(sst_observation *seen, sst_candidate candidate) {
    int place = seen->count;
    for (; place > 0 && seen->candidates[place - 1].score < candidate.score; place--)
        if (place < SST_CANDIDATES)
            seen->candidates[place] = seen->candidates[place - 1];
    if (place < SST_CANDIDATES)
        seen->candidates[place] = candidate;
    seen->count += seen->count < SST_CANDIDATES;
}

static void consider(const sst_cepstrum *cepstrum, const float *r, int lag, sst_observation *seen) {
    sst_candidate made;
    float correlation = top_near(r, lag, &made.period);
    correlation = confirm(r, correlation, &made.period);
    made.prominence = sst_cepstrum_prominence(cepstrum, made.period);
    if (lag > RUMBLE_LAG && r[SLOW_LAG] > SLOW_CORRELATION &&
        made.prominence < PROMINENCE_OF_PULSES)
        correlation *= correlation * correlation;
    if (correlation < WEAKEST_PEAK)
        return;
    correlation = correlation < 1 ? correlation : 1;
    made.octaves = log2f(made.period);
    float clear = made.prominence > PROMINENCE_OF_NOISE ? made.prominence - PROMINENCE_OF_NOISE : 0;
    made.score = correlation - SHARPNESS_WEIGHT * logf(1 + SHARPNESS_LIMIT - correlation) +
                 PROMINENCE_WEIGHT * clear - OCTAVE_COST * made.octaves;
    seen->periodicity = correlation > seen->periodicity ? correlation : seen->periodicity;
    keep(seen, made);
}

void sst_periods_find(sst_observer *observer, const float *centre, sst_observation *seen) {
    const sst_voice_kernels *kernels = observer->kernels;
    float *whole = observer->work, *x = whole + 2 * SST_VOICE_REACH, *squares = x + SST_VOICE_REACH;
    float peak = kernels->normalise(whole, centre - SST_VOICE_REACH, 0, 2 * SST_VOICE_REACH);
    kernels->halve(x, squares, whole, SST_VOICE_REACH);
    float padded[HALF_LAGS + 2 * SST_INTERPOLATION_REACH] = {0}, r[2 * HALF_LAGS], energy = 0;
    float *halves = padded + SST_INTERPOLATION_REACH;
    for (size_t group = 0; group < SST_LAG_GROUPS; group++) {
        size_t length = observer->lag_lengths[group], lag = group * SST_LAG_GROUP;
        size_t first = (SST_VOICE_REACH - length - middle_lag(group)) / 2;
        float own = kernels->correlate(halves + lag, x + first, squares + first, lag,
                                       observer->lag_windows[group], length);
        energy = group == 0 ? own : energy;
    }
    for (int lag = 1; lag <= SST_INTERPOLATION_REACH; lag++)
        halves[-lag] = halves[lag];
    kernels->interpolate(r, halves, HALF_LAGS);
    int peaks[SEARCHED_LAGS];
    size_t count =
        kernels->find_peaks(peaks, r + SHORTEST_LAG, SEARCHED_LAGS, WEAKEST_PEAK, PEAK_DEPTH);
    for (size_t i = 0; energy > 0 && i < count; i++)
        consider(&observer->cepstrum, r, SHORTEST_LAG + peaks[i], seen);
    seen->level = energy > 0 ? sst_decibels_of(peak * sqrtf(energy)) : NAN;
    seen->noise = seen->level + 10 * log10f(1.001F - seen->periodicity);
}
