#ifndef SST_STRUCTURE_UTTERANCE_H
#define SST_STRUCTURE_UTTERANCE_H

#include "structure/frames.h"
#include "structure/names.h"

#include <speechstruct/utterance.h>

typedef struct sst_event {
    float *values; /* frames x dimension, token after token */
    size_t *ends;  /* for each token, the frame after its last */
    size_t frames, tokens, empty;
    size_t frame_capacity, token_capacity;
} sst_event;

struct sst_utterance {
    sst_feature_type type; /* no description until the first frames come */
    sst_name_table names;
    sst_event *events; /* one for each name */
    size_t capacity;
    sst_background background;
    size_t segments;     /* the most that an unlabelled recording was divided into */
    bool fixed_segments; /* the caller chose their number */
};

static inline size_t sst_token_start(const sst_event *event, size_t token) {
    return token ? event->ends[token - 1] : 0;
}

/* Notes another recording. Fails if the utterance's features are settled otherwise. */
sst_status sst_utterance_admit(sst_utterance *utterance, const sst_feature_type *type,
                               const sst_background *background);

/* Adds one token of `name`: of `count` frames, those that hold sound. They are listed in `times`,
 * or if that is NULL they run from `first`. */
sst_status sst_utterance_add_token(sst_utterance *utterance, const char *name,
                                   const sst_frames *frames, const size_t *times, size_t first,
                                   size_t count);

#endif
