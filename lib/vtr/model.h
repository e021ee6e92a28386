/* The fields of a model. Hertz are the reference tract's unless stated, and steps are of
 * SST_MODEL_SHIFT. Values past the codebook's resonances and cepstra are unused. */
#ifndef SST_VTR_MODEL_H
#define SST_VTR_MODEL_H

#include "base/archive.h"
#include "frontend/spectrum.h"

#include <speechstruct/model.h>

#include <stdbool.h>

#define SST_MODEL_SHIFT 0.01
#define SST_MOST_EQUALISER 10.0
#define SST_FIRST_NETWORK 1 /* the identity of the one behind version 1 of the formats */
enum {
    SST_MAX_PATHS = 8, /* fixed tract lengths */
    SST_MAX_TILT = 2,
    SST_CUES = 24 /* see cues.c */
};

/* How samples become the observations of Eq. 4. */
typedef struct sst_observation_settings {
    double window, pre_emphasis, sharpening;
    size_t lpc_order, lpc_orders; /* the cepstra of that many orders, up to it, are averaged */
    /* Without the network, frames weigh alike, the first scale is the speaker's, and the band is
     * the recording's, up to the codebook's. */
    bool uses_network;
    size_t tilt_count; /* the first cepstra carry the voice's tilt, and lose their local mean */
    size_t scale_count;
    double scales[SST_MAX_PATHS]; /* of the paths: reference length over length, rising */
} sst_observation_settings;

typedef struct sst_state {
    sst_target target;                          /* Eq. 5; `phone` points at `name` */
    double mean[SST_MAX_CODEBOOK_CEPSTRA];      /* h of Eq. 4, from c1 on */
    double precision[SST_MAX_CODEBOOK_CEPSTRA]; /* D of Eq. 4 */
    /* The phone's diagonal Gaussian over the cues; unused in a model without transitions. */
    double cue_mean[SST_CUES], cue_precision[SST_CUES];
    char name[SST_MAX_PHONE_BYTES + 1];
} sst_state;

struct sst_model {
    sst_observation_settings observation;
    sst_codebook_options codebook;
    double spread[SST_MAX_RESONANCES];          /* of a first frame about its target */
    double usual_bandwidth[SST_MAX_RESONANCES]; /* the median of each frame's log-normal prior */
    double bandwidth_spread;                    /* its deviation, in log units */
    /* Eq. 14 takes its last choice as certain, and so lags. Its steps are this many times wider. */
    double greedy_widening;
    /* The channel's natural log amplitude at each bin of the canonical grid, in true hertz. It is
     * divided out of the spectra, so that no pole is spent on it. */
    double equaliser[SST_GRID_BINS];
    uint64_t pass; /* tells a trainer's passes apart; 0 in any other model, and never stored */
    /* The identity of the network whose outputs the cues' Gaussians describe; 0 without them. */
    uint64_t network;
    size_t state_count;
    sst_state *states;
    /* p(next | state), states x states; NULL unless trained on phones. A state that the corpus
     * lacked has a row of zeros, and is never inferred. */
    double *transitions;
};

/* A copy of `base` with `state_count` states, each a copy of its neutral one, and no transitions.
 * It is the caller's to fill in before anyone else sees it. */
sst_status sst_model_derive(sst_model **model, const sst_model *base, size_t state_count);

/* Copies `from` into `state` under `name`, which fits. */
void sst_state_set(sst_state *state, const sst_state *from, const char *name);

/* In a model that uses the network, a state that pulls harder than the neutral one yields to a
 * clear sound. Gives whether it does, and the dynamics that it then has. */
bool sst_loosen(const sst_model *model, size_t state, sst_target *loose);

/* Fails unless every field is in the range that trackers rely on. */
sst_status sst_model_check(const sst_model *model);

/* The state of exactly that name, or -1. */
int sst_model_named_state(const sst_model *model, const char *name);

/* The fields alone, for objects that store a model among theirs. Free `*model` even after a
 * failure. */
void sst_put_model(sst_encoder *encoder, const sst_model *model, uint32_t version);
sst_status sst_get_model(sst_decoder *decoder, sst_model **model);

#endif
