/* The recording in the bands that the analysis reads. Outside it, its end samples repeat. */
#ifndef SST_VOICE_BANDS_H
#define SST_VOICE_BANDS_H

#include "voice/kernels.h"
#include "voice/tape.h"

#define SST_VOICE_RATE 8000.0 /* of every band but the first */

enum {
    SST_VOICE_REACH = 288 /* the samples that a frame reads on each side of its centre */
};

typedef struct sst_bands {
    const sst_voice_kernels *kernels;
    sst_tape full;   /* as it came */
    sst_tape narrow; /* below 4 kHz */
    sst_tape smooth; /* falling from the fundamental on, and gone above 1.5 kHz */
    sst_tape low;    /* the same without rumble */
    sst_polyphase resampler;
    sst_filter low_pass, high_pass;
} sst_bands;

sst_status sst_bands_prepare(sst_bands *bands, double sample_rate,
                             const sst_voice_kernels *kernels);
void sst_bands_release(sst_bands *bands);

/* Empties the bands, so that `low` will start at `first`. Then `full` needs filling. */
void sst_bands_start(sst_bands *bands, int64_t first);

/* How far `full` must reach for `low` to reach `end`. */
int64_t sst_bands_needed(const sst_bands *bands, int64_t end);

/* Brings the other bands as far as `full` allows. */
sst_status sst_bands_advance(sst_bands *bands);

/* Lets go of what no frame needs whose centre is at sample `centre` of `low`, or later. */
void sst_bands_keep_from(sst_bands *bands, int64_t centre);

#endif
