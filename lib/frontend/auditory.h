/* The auditory cepstrum: the cosine transform of the log outputs of triangular filters that are
 * evenly spaced in ERB rate. That scale is nearly logarithmic, so a longer or shorter vocal tract
 * nearly shifts the outputs along it.
 *
 * Before the logarithm each frame is masked by white noise a fixed way below its own power. What
 * lies deeper is what noise and reverberation fill, and says more of the room than of the sound. */
#ifndef SST_FRONTEND_AUDITORY_H
#define SST_FRONTEND_AUDITORY_H

#include "frontend/lpc.h"
#include "frontend/spectrum.h"

typedef struct sst_auditory sst_auditory;

typedef struct sst_auditory_kernels {
    /* As sst_lpc_run(). */
    void (*run)(sst_auditory *auditory, const float *rows, size_t stride, size_t frame_count,
                sst_cepstra_layout output);
} sst_auditory_kernels;
SST_DECLARE_KERNELS(sst_auditory_kernels);

typedef struct sst_filter {
    size_t first, count; /* its bins */
    float share;         /* of the frame's power, for each unit of its output */
    float mask;          /* added to its output, for each unit of the frame's power */
} sst_filter;

struct sst_auditory {
    const sst_auditory_kernels *kernels;
    sst_band band; /* its order is the number of filters */
    size_t terms;
    sst_filter *filters;
    float *weights; /* of each filter's bins in turn */
    float *cosines; /* terms x filters */
    void *bins, *outputs;
};

/* `emphasis` is the power gain of the pre-emphasis at each bin. */
sst_status sst_auditory_new(sst_auditory **auditory, sst_band band, double bin_hz,
                            const float *emphasis, size_t last_coefficient, sst_isa isa);
void sst_auditory_free(sst_auditory *auditory);

#endif
