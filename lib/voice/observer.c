#include "voice/observer.h"

#include "base/vector.h"

#include <math.h>

/* Praat's for a pitch floor of 100 Hz: a Kaiser window with side lobes 190 dB down. */
static const double INTENSITY_SECONDS = 0.064, KAISER_BETA = 2 * M_PI * M_PI + 0.5;

/* The Bessel function I0 is e^x / sqrt(2 pi x) (1 + 1 / 8x) wherever the window is not nil. */
static double kaiser(double place) {
    double x = KAISER_BETA * sqrt(fmax(1 - place * place, 0));
    return x > 6 ? exp(x - KAISER_BETA) / sqrt(x) * (1 + 1 / (8 * x)) : 0;
}

sst_status sst_observer_prepare(sst_observer *observer, double sample_rate, sst_isa isa) {
    size_t length = sst_round_up((size_t)(INTENSITY_SECONDS * sample_rate), SST_MAX_LANES);
    observer->kernels = SST_SELECT_KERNELS(sst_voice_kernels, isa);
    observer->intensity_length = length;
    observer->work = sst_allocate(length + 4 * SST_VOICE_REACH, sizeof(float));
    float *window = observer->intensity_window = sst_allocate(length, sizeof(float));
    if (!observer->work || !window)
        return SST_NO_MEMORY();
    double sum = 0;
    for (size_t n = 0; n < length; n++)
        sum += window[n] = (float)kaiser((2.0 * n - length) / (INTENSITY_SECONDS * sample_rate));
    for (size_t n = 0; n < length; n++)
        window[n] = (float)(window[n] / sum);
    sst_periods_prepare(observer);
    return sst_cepstrum_prepare(&observer->cepstrum, isa);
}

void sst_observer_release(sst_observer *observer) {
    free(observer->work);
    free(observer->intensity_window);
    sst_transform_free(observer->cepstrum.transform);
}

static float intensity_at(sst_observer *observer, const float *centre) {
    size_t length = observer->intensity_length;
    float peak = observer->kernels->normalise(observer->work, centre - length / 2, *centre, length);
    float variance =
        observer->kernels->variance(observer->work, observer->intensity_window, length);
    return variance > 0 ? sst_decibels_of(peak * sqrtf(variance)) : NAN;
}

void sst_observer_run(sst_observer *observer, const sst_bands *bands, double time,
                      sst_observation *seen) {
    int64_t centre = sst_voice_sample(time);
    int64_t full_centre = llround(time * SST_VOICE_RATE * bands->resampler.step);
    *seen = (sst_observation){.level = NAN, .noise = NAN, .prominence = NAN};
    seen->intensity = intensity_at(observer, sst_tape_at(&bands->full, full_centre));
    if (isnan(seen->intensity))
        return;
    seen->prominence = sst_cepstrum_run(observer, sst_tape_at(&bands->narrow, centre));
    sst_periods_find(observer, sst_tape_at(&bands->low, centre), seen);
}
