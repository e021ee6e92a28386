/* What one frame shows by itself: its levels, and the periods that it may have. */
#ifndef SST_VOICE_OBSERVER_H
#define SST_VOICE_OBSERVER_H

#include "frontend/transform.h"
#include "voice/bands.h"

#include <math.h>

enum {
    SST_CANDIDATES = 5,
    SST_LAG_GROUPS = 7,
    SST_CEPSTRUM_SIZE = 512,
    SST_QUEFRENCIES = SST_CEPSTRUM_SIZE / 2
};

typedef struct sst_candidate {
    float period;  /* in samples at SST_VOICE_RATE */
    float octaves; /* its logarithm */
    float score;
    float prominence; /* of the cepstrum there, in dB */
} sst_candidate;

typedef struct sst_observation {
    float intensity;   /* NaN in digital silence, which has no candidates */
    float level;       /* of the low band, in dB */
    float noise;       /* the part of it that is not periodic, in dB */
    float periodicity; /* the highest correlation */
    float prominence;  /* of the highest cepstral peak among the usual periods */
    int count;
    sst_candidate candidates[SST_CANDIDATES]; /* the best first */
} sst_observation;

typedef struct sst_cepstrum {
    sst_transform *transform;
    float window[SST_CEPSTRUM_SIZE];
    float mean_weights[SST_QUEFRENCIES], slope_weights[SST_QUEFRENCIES]; /* of the trend line */
    float decibels[SST_QUEFRENCIES];
    float intercept, slope;
} sst_cepstrum;

typedef struct sst_observer {
    const sst_voice_kernels *kernels;
    float *work;
    float *intensity_window;
    size_t intensity_length;
    float lag_windows[SST_LAG_GROUPS][SST_LONGEST_WINDOW];
    size_t lag_lengths[SST_LAG_GROUPS];
    sst_cepstrum cepstrum;
} sst_observer;

sst_status sst_observer_prepare(sst_observer *observer, double sample_rate, sst_isa isa);
void sst_observer_release(sst_observer *observer);
void sst_observer_run(sst_observer *observer, const sst_bands *bands, double time,
                      sst_observation *seen);

/* The sample of the narrow bands that is nearest to a time. */
static inline int64_t sst_voice_sample(double time) {
    return llround(time * SST_VOICE_RATE);
}

/* Above the threshold of hearing, with samples taken as pascals. */
static inline float sst_decibels_of(float amplitude) {
    return (float)(20 / M_LN10) * logf(amplitude / 2e-5F);
}

/* periods.c: the candidates, level and periodicity, once the cepstrum is there. */
void sst_periods_prepare(sst_observer *observer);
void sst_periods_find(sst_observer *observer, const float *centre, sst_observation *seen);

/* cepstrum.c */
sst_status sst_cepstrum_prepare(sst_cepstrum *cepstrum, sst_isa isa);
/* Returns the prominence of the highest peak among the usual periods. */
float sst_cepstrum_run(sst_observer *observer, const float *centre);
/* How far the peak at about this period stands above the trend line, in dB. */
float sst_cepstrum_prominence(const sst_cepstrum *cepstrum, float period);

#endif
