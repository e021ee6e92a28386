/* Unlabelled utterances that keep their frames, so that any two can be divided alike. */
#ifndef SST_STRUCTURE_SEQUENCE_H
#define SST_STRUCTURE_SEQUENCE_H

#include "structure/structure.h"
#include "structure/utterance.h"

/* Copies the frames into the structure, if it is of all the segments of one recording, and their
 * number was not the caller's choice. */
sst_status sst_sequence_keep(sst_structure *structure, const sst_utterance *utterance);

void sst_sequence_moments(const sst_structure *structure, size_t feature, double *mean,
                          double *variance);

/* Steps of a path through two sequences, in blocks of `stride` frames. */
typedef struct sst_step {
    size_t at[2];
} sst_step;

typedef struct sst_warping {
    sst_step *steps;
    size_t count, stride;
} sst_warping;

/* Dynamic time warping. Release `steps` with free(), even after a failure. */
sst_status sst_warp(sst_warping *warping, const sst_structure *const pair[2]);

#endif
