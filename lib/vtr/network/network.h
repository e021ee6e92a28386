/* The network looks at the spectra, and says roughly where the resonances are, what the channel is
 * and how far the cepstra can be trusted.
 *
 * The cepstral model of Eq. 4 places a resonance finely, but can take one for its neighbour or for
 * a peak of the channel. The network seldom does. training/ learns its weights.
 *
 *     hear each frame -> listen -> digest -> adapt -> run */
#ifndef SST_VTR_NETWORK_NETWORK_H
#define SST_VTR_NETWORK_NETWORK_H

#include "vtr/network/digest.h"

#include <speechstruct/common.h>

enum {
    SST_FORMANTS = 4 /* the resonances that it knows */
};

/* What the network makes of one frame. */
typedef struct sst_estimate {
    float frequency[SST_FORMANTS]; /* Hz */
    float spread[SST_FORMANTS];    /* its expected absolute error, as a share of it */
    float bandwidth[SST_FORMANTS]; /* Hz */
    float clearance[SST_FORMANTS]; /* the resonance's power over that of the noise around it */
    float scale;                   /* the reference tract's length over the speaker's */
    float pitch;                   /* Hz */
    float sonorant_odds;
    /* The rest were learned with the decoder at work; see training/trust.py. */
    float weight;                       /* the exponent of Eq. 11 */
    float pull[SST_FORMANTS];           /* that of the prior around `frequency` */
    float peak_odds[SST_FORMANTS];      /* of the share of the way to the envelope's peak, */
    float frequency_odds[SST_FORMANTS]; /* and then to `frequency`, that a posterior mean moves */
    float deviation[SST_FORMANTS];      /* of the result, as a share of `frequency` */
    float padding[12];
} sst_estimate;

typedef enum sst_hearing {
    SST_HEARS_BLOCKS, /* each run of frames by itself */
    SST_HEARS_LIVE,   /* one stream, a little ahead of the frames that matter */
    SST_HEARS_PAST    /* one stream, and nothing ahead */
} sst_hearing;

typedef struct sst_network_settings {
    size_t capacity; /* frames held */
    double shift;
    double known_scale; /* or 0 */
    sst_hearing hearing;
} sst_network_settings;

typedef struct sst_network sst_network;

sst_status sst_network_new(sst_network **network, const sst_network_settings *settings,
                           sst_isa isa);
void sst_network_free(sst_network *network);

/* Takes the held frame `t`: a row from a framer that repairs clipping. */
void sst_network_hear(sst_network *network, size_t t, const float *spectrum, bool silent);

/* Forgets all that came before the held frames. Call it once the first has been heard. */
void sst_network_begin(sst_network *network);

/* Adds the held frames up to `count`, from the first that is new, to the digest. */
void sst_network_listen(sst_network *network, size_t count);

/* Gives the digest so far. Its frames then weigh `fade` times as much. */
void sst_network_digest(sst_network *network, float fade, sst_digest *digest);

/* Sets what later runs go by. Returns the gain in power, at each bin, that undoes the channel. */
float *sst_network_adapt(sst_network *network, const sst_digest *digest);

/* Estimates the held frames from `first` up to `count`, to which it has listened. A stream keeps
 * the earlier ones' estimates. Returns all of them. */
const sst_estimate *sst_network_run(sst_network *network, size_t first, size_t count);

/* Forgets the first `count` of `held` frames. */
void sst_network_drop(sst_network *network, size_t count, size_t held);

#endif
