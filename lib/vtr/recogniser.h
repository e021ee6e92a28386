/* The phone sequence of a recording without labels, for a model with transitions.
 *
 * The states are one more factor of the mean field, held to the best single sequence. They are
 * first found from the cues, and then again with Eq. 4 and 5 at the expected resonances. */
#ifndef SST_VTR_RECOGNISER_H
#define SST_VTR_RECOGNISER_H

#include "vtr/block.h"

/* The exponent of the cues' likelihood: they repeat each other, and the frame before. */
#define SST_CUE_WEIGHT 0.4

/* Rows have one value for each state, and are `stride` long, a multiple of SST_MAX_LANES. */
typedef struct sst_recogniser_kernels {
    /* scores += the sum of `count` rows, each times its factor. */
    void (*combine)(const float *factors, const float *rows, size_t count, size_t stride,
                    float *scores);
    /* after[j] = scores[j] + the most, over `count` states i, of before[i] + moves[i][j]; less the
     * greatest of them. */
    void (*advance)(const float *before, const float *moves, const float *scores, size_t count,
                    size_t stride, float *after);
} sst_recogniser_kernels;

SST_DECLARE_KERNELS(sst_recogniser_kernels);

/* Prepares the tables of every state that can be inferred. Free it even if this fails. */
sst_status sst_recogniser_new(sst_recogniser **recogniser, sst_tables *tables, size_t frames,
                              sst_isa isa);
void sst_recogniser_free(sst_recogniser *recogniser);

/* Sets the states and dynamics from the cues. In a causal block, from past cues only. */
void sst_infer_states(sst_block *block);

/* Sets them again after a sweep, and the residual to match. */
void sst_revise_states(sst_block *block);

/* Keeps the scores from which a stream's next block starts. */
void sst_hand_states_on(sst_block *block);

#endif
