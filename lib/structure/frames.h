#ifndef SST_STRUCTURE_FRAMES_H
#define SST_STRUCTURE_FRAMES_H

#include "frontend/background.h"

#include <speechstruct/frames.h>

#include <math.h>
#include <stdbool.h>

/* What the numbers of a frame are. */
typedef struct sst_feature_type {
    char *description; /* owned */
    size_t dimension;
    double band_low, band_high;
} sst_feature_type;

struct sst_frames {
    sst_feature_type type;
    size_t count;
    double shift;
    float *values; /* count x dimension; zeros where a frame holds nothing */
    float *levels; /* dB */
    sst_background background;
};

static inline bool sst_frame_sounds(const sst_frames *frames, size_t t) {
    return frames->levels[t] > -INFINITY;
}

static inline const float *sst_frame(const sst_frames *frames, size_t t) {
    return frames->values + t * frames->type.dimension;
}

/* Frames are made in this order: allocate, fill, finish. The last frees them if it fails. */
sst_status sst_frames_allocate(sst_frames **result, const sst_feature_type *type, size_t count,
                               double shift);
sst_status sst_frames_finish(sst_frames **result, sst_frames *frames);

/* The analysis that gives features of this type: cepstra, or else so many formants. */
sst_status sst_feature_type_analysis(const sst_feature_type *type, sst_frontend_options *cepstra,
                                     size_t *formants);

sst_status sst_feature_type_copy(sst_feature_type *to, const sst_feature_type *from);

/* Fails, naming the difference, unless the two are the same. */
sst_status sst_feature_type_match(const sst_feature_type *first, const sst_feature_type *second);

#endif
