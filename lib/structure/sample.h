/* The tokens of one event that a structure uses, reduced to moments that add.
 *
 * The bootstrap reweights units. A unit is one token; past SST_MAX_UNITS tokens it is every
 * SST_MAX_UNITS-th, which keeps a replicate's cost the same however long the corpus. */
#ifndef SST_STRUCTURE_SAMPLE_H
#define SST_STRUCTURE_SAMPLE_H

#include "base/random.h"
#include "structure/utterance.h"

#include <speechstruct/structure.h>

enum {
    SST_MAX_UNITS = 128,
    SST_REPLICATES_AT_ONCE = 20
};

/* A block of adjacent features, and where its moments are in a row. */
typedef struct sst_stream {
    size_t first, size, offset;
} sst_stream;

/* What all the samples of a structure share. */
typedef struct sst_layout {
    size_t dimension, stream_count;
    size_t row;    /* moments of all streams together */
    size_t trials; /* weightings held at once: 1, or SST_REPLICATES_AT_ONCE for a bootstrap */
    sst_stream streams[SST_MAX_DIMENSION];
} sst_layout;

typedef struct sst_sample {
    const sst_event *event;
    size_t *chosen; /* which of its tokens, in order */
    size_t tokens, frames, units;
    double noise_factor; /* makes the noise unbiased: T / (T - 1) for T tokens of one length */
    double *centre;      /* the mean frame, about which moments are taken */
    double *moments;     /* units x row */
    double *weights;     /* trials x units */
    double *sums;        /* trials x row: the weighted moments */
    double *offsets;     /* trials x dimension: added to every frame */
} sst_sample;

/* One stream of an event; the matrices are packed. */
typedef struct sst_gaussian {
    double *mean, *covariance;
    double *noise; /* the sampling covariance of the mean */
} sst_gaussian;

void sst_layout_start(sst_layout *layout, const sst_structure_method *settings, bool bootstrap);

/* Takes up to `max_tokens` tokens, or all for 0. */
sst_status sst_sample_start(sst_sample *sample, const sst_event *event, size_t max_tokens,
                            sst_random *random);

/* Reduces the tokens to moments, and gives trial 0 equal weights. */
sst_status sst_sample_reduce(sst_sample *sample, const sst_layout *layout);
void sst_sample_clear(sst_sample *sample);

/* Fills `sums` from the weights of the first `trials`. */
void sst_sample_weigh(const sst_sample *sample, const sst_layout *layout, size_t trials);

/* The `token`-th chosen token. */
const float *sst_sample_token(const sst_sample *sample, const sst_layout *layout, size_t token,
                              size_t *frames);

/* The mean, the scatter divided by the frames, which are returned, and the noise. That is measured
 * between whole tokens, and so is 0 for a single one. */
double sst_sample_gaussian(const sst_sample *sample, const sst_layout *layout, size_t trial,
                           const sst_stream *stream, const sst_gaussian *gaussian);

#endif
