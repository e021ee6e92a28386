/* Cepstral peak prominence, after Hillenbrand, Cleveland and Erickson (1994): the power cepstrum of
 * the spectrum in dB, itself in dB, less its least-squares line from 1 ms on. */
#include "voice/observer.h"

#include <math.h>

enum {
    FIRST_FITTED = (int)(SST_VOICE_RATE / 1000),
    FIRST_USUAL = 24, /* 333 Hz */
    USUAL_COUNT = 112 /* down to 59 Hz */
};
static const float PRE_EMPHASIS = 0.9615F; /* from 50 Hz */

sst_status sst_cepstrum_prepare(sst_cepstrum *cepstrum, sst_isa isa) {
    SST_TRY(sst_transform_new(&cepstrum->transform, SST_CEPSTRUM_SIZE, SST_CEPSTRUM_SIZE,
                              SST_QUEFRENCIES, SST_QUEFRENCIES,
                              SST_SELECT_KERNELS(sst_spectrum_kernels, isa)));
    for (int n = 0; n < SST_CEPSTRUM_SIZE; n++)
        cepstrum->window[n] = (float)(0.5 - 0.5 * cos(2 * M_PI * n / SST_CEPSTRUM_SIZE));
    double count = SST_QUEFRENCIES - FIRST_FITTED, middle = FIRST_FITTED + (count - 1) / 2;
    for (int q = FIRST_FITTED; q < SST_QUEFRENCIES; q++) {
        double slope = (q - middle) * 12 / (count * (count * count - 1));
        cepstrum->slope_weights[q] = (float)slope;
        cepstrum->mean_weights[q] = (float)(1 / count - middle * slope);
    }
    return SST_OK;
}

float sst_cepstrum_run(sst_observer *observer, const float *centre) {
    const sst_voice_kernels *kernels = observer->kernels;
    sst_cepstrum *cepstrum = &observer->cepstrum;
    float *frame = sst_transform_frame(cepstrum->transform), *work = observer->work;
    float taps[] = {-PRE_EMPHASIS, 1, 0};
    kernels->filter(work, centre - SST_QUEFRENCIES, SST_CEPSTRUM_SIZE, &(sst_filter){taps, 1, 1});
    kernels->normalise(work, work, 0, SST_CEPSTRUM_SIZE);
    kernels->multiply(frame, work, cepstrum->window, SST_CEPSTRUM_SIZE);
    sst_complex_row bins = sst_transform_run(cepstrum->transform);

    /* Half of an even sequence gives the whole one's transform as its real part. */
    kernels->decibels(frame, bins.real, bins.imaginary, SST_QUEFRENCIES);
    memset(frame + SST_QUEFRENCIES, 0, SST_QUEFRENCIES * sizeof *frame);
    frame[SST_QUEFRENCIES] = frame[SST_QUEFRENCIES - 1] / 2;
    frame[0] /= 2;
    bins = sst_transform_run(cepstrum->transform);
    kernels->decibels(cepstrum->decibels, bins.real, bins.real, SST_QUEFRENCIES);
    cepstrum->intercept =
        kernels->multiply(work, cepstrum->decibels, cepstrum->mean_weights, SST_QUEFRENCIES);
    cepstrum->slope =
        kernels->multiply(work, cepstrum->decibels, cepstrum->slope_weights, SST_QUEFRENCIES);
    size_t highest = kernels->find_largest(cepstrum->decibels + FIRST_USUAL, USUAL_COUNT);
    return sst_cepstrum_prominence(cepstrum, (float)(FIRST_USUAL + highest));
}

float sst_cepstrum_prominence(const sst_cepstrum *cepstrum, float period) {
    const float *decibels = cepstrum->decibels;
    int best = (int)(0.98F * period), last = (int)(1.02F * period) + 1;
    float peak = decibels[best];
    for (int q = best + 1; q <= last; q++) {
        best = decibels[q] > peak ? q : best;
        peak = decibels[q] > peak ? decibels[q] : peak;
    }
    /* A peak between two samples is a sinc, whose height the larger neighbour gives away. */
    float beside =
        decibels[best - 1] > decibels[best + 1] ? decibels[best - 1] : decibels[best + 1];
    float ratio = expf((beside < peak ? beside - peak : 0) * (float)(M_LN10 / 20));
    float angle = (float)M_PI * ratio / (1 + ratio), square = angle * angle;
    peak += (float)(20 / M_LN10) * square * (1.0F / 6 + square / 150);
    return peak - cepstrum->intercept - cepstrum->slope * (float)best;
}
