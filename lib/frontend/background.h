/* What a recording's spectra say of how it was made: where its band ends, and how noisy it is. */
#ifndef SST_FRONTEND_BACKGROUND_H
#define SST_FRONTEND_BACKGROUND_H

#include "frontend/spectrum.h"

#include <speechstruct/frontend.h>

#include <stdbool.h>

enum {
    SST_COARSE_BANDS = 32, /* of 250 Hz */
    SST_LEVEL_STEPS = 400  /* of 1 dB */
};

/* Sums over any number of recordings, each of which counts by its length. Zeros know nothing. */
typedef struct sst_background {
    double seconds;
    double spectrum[SST_COARSE_BANDS]; /* long-term power, relative to that of the speech band */
    double signal_to_noise;            /* dB */
} sst_background;

void sst_background_add(sst_background *sum, const sst_background *more);

/* Hertz. 0 when there is too little sound to tell. */
double sst_background_band(const sst_background *background);

/* The same, but only where the sound stops short at about 4 kHz, as a telephone's does. */
bool sst_background_is_narrow(const sst_background *background);

/* Gathers one recording's spectra. */
typedef struct sst_background_meter {
    size_t frames, counted;
    double spectrum[SST_COARSE_BANDS], power;
    size_t levels[SST_LEVEL_STEPS];
} sst_background_meter;

/* `emphasis` is the power gain of the pre-emphasis at each bin. */
void sst_background_measure(sst_background_meter *meter, const float *rows, size_t count,
                            sst_grid grid, const float *emphasis);
sst_background sst_background_read(const sst_background_meter *meter, double shift);

/* Of the front end's latest recording, if that had `frames` frames. */
sst_background sst_frontend_background(const sst_frontend *frontend, size_t frames);

#endif
