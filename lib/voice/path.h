/* The choice of each frame's period, or of none, by Viterbi's algorithm.
 *
 * It is made a block at a time, at fixed frames, and looks no further than the block's context. So
 * it depends neither on the chunks nor on where in the recording the analysis started. */
#ifndef SST_VOICE_PATH_H
#define SST_VOICE_PATH_H

#include "voice/observer.h"

typedef struct sst_path_finder {
    double shift;
    int64_t block;   /* in frames */
    int64_t margin;  /* the frames searched on each side of it */
    int64_t context; /* the frames on each side that show the speaker's level and range */
    uint8_t (*sources)[SST_CANDIDATES + 1];
    uint8_t *choices;
} sst_path_finder;

sst_status sst_path_finder_prepare(sst_path_finder *finder, double shift);
void sst_path_finder_release(sst_path_finder *finder);

/* `seen` holds `count` frames: the block, which starts at `first`, and what there is of its
 * context. Returns the candidate of each of the block's frames, or SST_CANDIDATES for an unvoiced
 * one. */
const uint8_t *sst_path_find(sst_path_finder *finder, const sst_observation *seen, int64_t count,
                             int64_t first);

#endif
