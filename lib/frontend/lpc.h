/* Selective linear prediction (Makhoul): a run of bins is treated as a whole spectrum, and the
 * cepstrum of its all-pole fit comes out. Frames go in vector lanes, so give them 16 at a time or
 * more; a frame's bits do not depend on its companions. */
#ifndef SST_FRONTEND_LPC_H
#define SST_FRONTEND_LPC_H

#include "base/isa.h"

#include <speechstruct/common.h>

/* Bin `first` maps to 0 and bin `last` to pi. `order` is the poles' number, below last - first. */
typedef struct sst_band {
    size_t first, last, order;
} sst_band;

/* Coefficient n of a frame goes to values[frame * frame_stride + n * coefficient_stride]. Nothing
 * else is written. A frame_stride of 1 is fastest. */
typedef struct sst_cepstra_layout {
    float *values;
    size_t frame_stride, coefficient_stride;
} sst_cepstra_layout;

typedef struct sst_lpc_settings {
    sst_band band;
    size_t orders;           /* the cepstra of this many orders, up to the band's, are averaged */
    size_t last_coefficient; /* from c0, the log gain of the highest order */
    double sharpening; /* power is raised to this (1 to 2), and the cepstra are divided by it */
} sst_lpc_settings;

/* What the tracker wants beyond the cepstra of one band. */
typedef struct sst_lpc_extras {
    const uint16_t *last_bins; /* each frame's band ends at a bin of its own, within the whole */
    const float *gains;        /* multiply every frame's power, bin by bin; or NULL */
    float *reflections;        /* receives order x reflection_stride, in whole vectors of frames */
    size_t reflection_stride;
} sst_lpc_extras;

typedef struct sst_lpc sst_lpc;

sst_status sst_lpc_new(sst_lpc **lpc, const sst_lpc_settings *settings, sst_isa isa);
void sst_lpc_free(sst_lpc *lpc);

/* `rows` are `frame_count` spectra of positive power, `stride` floats apart, a multiple of 16.
 * `extras` may be NULL. */
void sst_lpc_run(sst_lpc *lpc, const float *rows, size_t stride, size_t frame_count,
                 const sst_lpc_extras *extras, sst_cepstra_layout output);

#endif
