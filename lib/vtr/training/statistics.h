/* The sums of a pass. Each state has one row of doubles, under its name, so that a pass can meet
 * phones that the model lacks. */
#ifndef SST_VTR_TRAINING_STATISTICS_H
#define SST_VTR_TRAINING_STATISTICS_H

#include "vtr/exact_sum.h"
#include "vtr/model.h"
#include "vtr/network/digest.h"

#include <speechstruct/phones.h>
#include <speechstruct/trainer.h>

/* The sums for a diagonal Gaussian are its weight, then each value's sum, then each square's. */
static inline size_t sst_gaussian_size(size_t dimension) {
    return 1 + 2 * dimension;
}

/* The sums over one resonance's steps from y to x, which run from -1 to 1 over its levels. */
enum {
    SST_STEP_X,
    SST_STEP_XX,
    SST_STEP_XY,
    SST_STEP_FROM /* then the posterior of each level of y */
};

static inline double sst_level_position(size_t level, size_t levels) {
    return levels > 1 ? 2 * (double)level / (double)(levels - 1) - 1 : 0;
}

/* Every field is a double that merging adds. */
typedef struct sst_totals {
    double frames, spoken_frames;
    /* The part of the bound that is not Eq. 11's, under the model of the pass: the posterior's
     * entropy, and the expected logarithms of Eq. 10, the bandwidths' prior and the log_priors. */
    double search;
    sst_digest_total digests; /* for the channel */
    double log_f2[3];         /* a Gaussian's sums over the measured frames, in the model's hertz */
} sst_totals;

enum {
    SST_TOTALS = sizeof(sst_totals) / sizeof(double)
};

typedef char sst_name[SST_MAX_PHONE_BYTES + 1];

struct sst_statistics {
    uint64_t pass, network; /* as in a model */
    bool tied;
    sst_alphabet alphabet; /* of the rows' names */
    size_t resonances, levels, cepstra;
    union {
        sst_totals totals;
        double total_values[SST_TOTALS];
    };
    size_t count, capacity; /* rows */
    sst_name *names;
    double *rows;  /* capacity x sst_row_size() */
    double *pairs; /* capacity x capacity: frames of one row's state that the other's followed */
};

/* A row is the sums of o - C(x), then those of the cues, then the steps of each resonance in the
 * state's firm form and in its loose one. */
static inline size_t sst_cues_at(const sst_statistics *s) {
    return sst_gaussian_size(s->cepstra);
}

static inline size_t sst_steps_at(const sst_statistics *s, bool loose, size_t k) {
    return sst_cues_at(s) + sst_gaussian_size(SST_CUES) +
           (2 * k + loose) * (SST_STEP_FROM + s->levels);
}

static inline size_t sst_row_size(const sst_statistics *s) {
    return sst_steps_at(s, false, s->resonances);
}

static inline double *sst_row(const sst_statistics *s, size_t row) {
    return s->rows + row * sst_row_size(s);
}

/* Labels judged file by file can disagree. The choice among them must not depend on their order. */
static inline void sst_meet_alphabet(sst_statistics *s, sst_alphabet alphabet) {
    s->alphabet = alphabet > s->alphabet ? alphabet : s->alphabet;
}

/* Finds the row of that name, which fits, or adds an empty one. */
sst_status sst_statistics_row(sst_statistics *statistics, const char *name, size_t *row);

/* The E-step, in place of the decoder: adds `count` frames of the tracker's block from `first` on.
 */
sst_status sst_gather(sst_tracker *tracker, size_t first, size_t count);

#endif
