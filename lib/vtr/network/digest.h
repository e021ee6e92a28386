/* A digest is what the network keeps of some seconds of sound: averages, in which the resonances
 * cancel and the channel, the noise and the voice stay. */
#ifndef SST_VTR_NETWORK_DIGEST_H
#define SST_VTR_NETWORK_DIGEST_H

#include "vtr/network/weights.h"

#include <stdbool.h>

/* Where each run of means lies in a digest. All but the floor are over the loud frames. */
enum {
    SST_MEAN_FEATURES = 0,
    SST_MEAN_SQUARES = SST_FEATURES,
    SST_MEAN_FLOOR = 2 * SST_FEATURES, /* the features of the quiet frames */
    SST_MEAN_HEARD = 3 * SST_FEATURES, /* the listening stages' last hidden layer */
    SST_MEAN_RANGE = SST_STATISTICS,   /* the loud frames' log power less the quiet ones' */
    SST_MEANS
};

typedef struct sst_digest {
    float means[SST_MEANS];
    float level;  /* the loud frames' log power, or NaN */
    float frames; /* how many equal frames of 10 ms it is worth; without any the means are 0 */
} sst_digest;

/* The sums behind a digest. Frames weigh by a power of their loudness, so no threshold is needed.
 */
typedef struct sst_digest_sums {
    float values[SST_STATISTICS];
    float loud, loud_squared, loud_level, quiet, quiet_level;
} sst_digest_sums;

void sst_digest_add(const sst_network_kernels *kernels, sst_digest_sums *sums,
                    const sst_fixed *features, const uint8_t *heard, float level);

/* Multiplies the weight of every frame so far. */
void sst_digest_fade(sst_digest_sums *sums, float factor);

/* A frame counts for `frame_worth` of one of 10 ms. */
void sst_digest_take(const sst_digest_sums *sums, float frame_worth, sst_digest *digest);

/* Mixes as much of `more` into a short digest as makes it a full one. The level is mixed only if
 * both are of one recording. */
void sst_digest_top_up(sst_digest *digest, const sst_digest *more, bool same_recording);

/* Digests added up, exactly, so that their order does not matter. */
typedef struct sst_digest_total {
    double frames, means[SST_MEANS];
} sst_digest_total;

void sst_digest_total_add(sst_digest_total *total, const sst_digest *digest);
void sst_digest_total_take(const sst_digest_total *total, sst_digest *digest);

/* What the network makes of a digest. */
typedef struct sst_interpretation {
    float channel[SST_BANDS]; /* natural log power */
    float biases[SST_STAGE_BIASES];
} sst_interpretation;

void sst_interpret(const sst_network_kernels *kernels, const sst_digest *digest,
                   sst_interpretation *interpretation);

/* The channel to take out of the cepstra, at each bin of the canonical grid and level above the
 * last band. A slight one fades to nothing; returns whether it is more than slight. */
bool sst_channel_by_bin(const sst_interpretation *interpretation, float *log_power);

sst_fixed sst_to_fixed(float value);

static inline float sst_held_to(float value, float lowest, float highest) {
    return value < lowest ? lowest : value > highest ? highest : value;
}

#endif
