/* A block is a run of frames analysed together, and the workspace for it.
 *
 *     spectra -> network -> weighting -> tract length -> cepstra -> start -> decoder -> tracks
 *
 * A block's results depend on its own frames and on the digest of the block before, which is what
 * lets threads share a recording. The blocks of a stream instead hand their statistics on. Those of
 * the greedy decoder are causal: they look only backwards, so that their boundaries leave no trace.
 */
#ifndef SST_VTR_BLOCK_H
#define SST_VTR_BLOCK_H

#include "frontend/lpc.h"
#include "vtr/kernels.h"
#include "vtr/local_mean.h"
#include "vtr/network/network.h"
#include "vtr/peak_kernels.h"
#include "vtr/tracks.h"

#include <speechstruct/tracker.h>

#define SST_AUDIBLE 0.25F /* the sonority from which the sound overrules a target */
enum {
    SST_BATCH = 32, /* frames worked on at once, few enough to stay in the first cache */
    SST_MAX_TRACTS = 1 + SST_MAX_PATHS
};

/* What a stream's block hands to the next. All zero at the start of a recording. */
typedef struct sst_history {
    uint64_t frames;
    uint64_t supported_until;
    sst_sums scale, tilt[SST_MAX_TRACTS];
    uint16_t entries[SST_MAX_TRACTS][SST_MAX_RESONANCES];
} sst_history;

/* A vocal tract length for each frame, and what was found with it. Tract 0 is the speaker's, and
 * gives the tracks; the others have fixed lengths, and give the paths. */
typedef struct sst_tract {
    size_t index;
    double fixed_scale; /* 0 to follow the network */
    uint16_t *bins;     /* frames: the band's last bin */
    float *scales;      /* frames: true hertz over the model's */
    float *observed;    /* frames x stride: o of Eq. 4 from c1 on, less the tilt */
    float *reflections; /* LPC order x the block's reflection_stride */
    sst_path path;      /* in true hertz, frames x resonances */
    float *variances;   /* of the frequencies */
} sst_tract;

typedef struct sst_beam sst_beam;
typedef struct sst_recogniser sst_recogniser;

typedef struct sst_block {
    const sst_vtr_kernels *kernels;
    const sst_peak_kernels *peak_kernels;
    sst_tables tables;
    sst_network *network;
    sst_lpc *lpc;
    sst_beam *beam;             /* NULL for the smooth decoder */
    sst_recogniser *recogniser; /* NULL unless the model was trained on phones */
    sst_grid grid;
    sst_isa isa;
    bool streams, causal;
    bool inferring; /* the states are the recogniser's */
    sst_history history;
    size_t capacity, count; /* frames */
    size_t handed;          /* those of them before the next block's first */

    float *equaliser;   /* SST_GRID_STRIDE: the model's, which multiplies each spectrum */
    float *emphasis;    /* the same: all that the sound's own power has been multiplied by */
    const float *gains; /* the same: the network's, for the cepstra; or NULL */
    bool *silent;       /* frames: digitally */
    float *spectra;     /* frames x SST_GRID_STRIDE, power */
    const sst_estimate *estimates;
    uint16_t *states;
    uint16_t *dynamics; /* whose Eq. 10 leads into the frame: its state, or its loose form */
    uint16_t *rows;     /* in the statistics, during training */
    uint8_t *statuses;
    float *sonority; /* 0 to 1 */
    float *weights;  /* the exponents of Eq. 11 */
    float *pulls;    /* frames x SST_FORMANTS: the exponents of the network's term */

    float *cues; /* frames x SST_CUES, when states are inferred or trained */

    size_t tract_count;
    sst_tract tracts[SST_MAX_TRACTS];

    /* Of the tract being decoded, which is the speaker's last. */
    float *log_priors[SST_MAX_RESONANCES]; /* frames x level_stride: the network's log term */
    float *parts[SST_MAX_RESONANCES];      /* frames x stride: each resonance's expected row */
    float *residual;    /* frames x stride: observed - h - the sum of the parts */
    float *peak_search; /* 2 x reflection_stride */
    size_t reflection_stride;
    sst_chain chain;
    float *scratch; /* SST_BATCH x entries */
    sst_sums *sums; /* 2 x frames */
    float *memory;
} sst_block;

/* Fills a zeroed block. The options are checked and name a model. Release it even if it fails. */
sst_status sst_block_init(sst_block *block, const sst_tracker_options *options, sst_grid grid,
                          size_t capacity, bool streams, sst_isa isa);
void sst_block_release(sst_block *block);

/* Takes in `count` spectra that the caller has just written after the block's last. */
void sst_block_accept(sst_block *block, size_t count);

/* Forgets the first `count` frames. */
void sst_block_drop(sst_block *block, size_t count);

/* The steps, in order. The frames' states and estimates are set before the first. */

/* Fills the sonority, statuses, dynamics, weights and pulls. */
void sst_weigh_frames(sst_block *block);
/* Fills the tract's bins and scales. */
void sst_size_tract(sst_block *block, sst_tract *tract);
/* Fills its observations. */
void sst_observe(sst_block *block, sst_tract *tract);
/* Fills the cues, from the speaker's tract. */
void sst_take_cues(sst_block *block);
/* Sets the log_priors, parts and residual from which the searches start, and removes the tilt. */
void sst_start(sst_block *block, sst_tract *tract);
/* The decoders leave their parts and residual in the block, and their results in the tract. */
void sst_smooth_decode(sst_block *block, sst_tract *tract);
void sst_beam_decode(sst_block *block, sst_tract *tract);
/* Moves the smooth decoder's frequencies toward the envelope's peaks and the network's estimates.
 */
void sst_refine(sst_block *block, sst_tract *tract);
/* Adds `count` frames from `first` on to the tracks. */
sst_status sst_report_frames(const sst_block *block, size_t first, size_t count,
                             sst_tracks *tracks);

/* Their parts. */

/* Version 1 of the formats has each formant's height over the noise among the cues. That is on its
 * network's own scale, and phones are inferred better without it. */
bool sst_cue_is_retired(size_t n);

/* Sets up the tracts. Returns the band that they analyse, in the model's hertz. */
double sst_choose_tracts(sst_block *block, const sst_tracker_options *options);
/* The bin on which a band of the model's hertz ends at that scale. */
uint16_t sst_band_bins(double band, double scale);

/* Fills the statuses from the sonority. */
void sst_fill_statuses(sst_block *block);

/* Takes the network's interpretation of a digest, for the frames that it estimates from now on. */
void sst_block_adapt(sst_block *block, const sst_digest *digest);

/* Replaces the block's sums by their local means, with that time constant in seconds. */
void sst_follow(sst_block *block, double seconds, sst_sums *carry);

/* For each frame, the hertz from resonance k to the envelope's peak nearby, smoothed in time. */
const float *sst_steps_to_peaks(sst_block *block, const sst_tract *tract, size_t k);

static inline float sst_share(float odds) {
    return odds / (1 + odds);
}

/* How many of the model's resonances the network has a say in. */
static inline size_t sst_network_resonances(const sst_block *block) {
    size_t count = block->tables.shape.resonances;
    return !block->tables.model->observation.uses_network ? 0
           : count < SST_FORMANTS                         ? count
                                                          : SST_FORMANTS;
}

/* What every decoder knows of resonance k: for each row of `left`, which is what the other
 * resonances leave of an observation, a score for each entry. Row i belongs to frame `first` +
 * i x `step`, so a step of 0 scores several hypotheses about one frame. */
void sst_evidence(const sst_block *block, size_t k, size_t first, size_t step, const float *left,
                  size_t rows, float *scores);

/* What an entry of each resonance, and h, leave of frame t's observation. */
void sst_joint_residual(const sst_block *block, const sst_tract *tract, size_t t,
                        const uint16_t *entries, float *residual);
/* The whole score of which sst_evidence() is the part that one resonance changes: the weighted
 * logarithm of Eq. 11, the bandwidths' priors and the network's log_priors. */
float sst_joint_evidence(const sst_block *block, const sst_tract *tract, size_t t,
                         const uint16_t *entries);

/* Adds resonance k's part back to the residual, and fills the chain's likelihoods from that. */
void sst_open_resonance(sst_block *block, size_t k);
/* Sets its part to the expectation under the chain's posterior, and subtracts it again. */
void sst_close_resonance(sst_block *block, size_t k);
/* Those two, with forward-backward between them. */
void sst_update_resonance(sst_block *block, size_t k);
/* Updates each resonance in turn, and then the states if they are inferred. */
void sst_sweep(sst_block *block, const sst_tract *tract);
/* Fills the tract's results for resonance k from its part. */
void sst_report_resonance(const sst_block *block, sst_tract *tract, size_t k);

#endif
