#ifndef SST_ASSESS_LEARNER_H
#define SST_ASSESS_LEARNER_H

#include "base/span.h"
#include "structure/frames.h"
#include "structure/names.h"

#include <speechstruct/phones.h>
#include <speechstruct/scale.h>

enum {
    SST_SLOPES = 4, /* of the level and the first features */
    SST_MAX_TOKEN_SIZE = SST_MAX_SCALE_FEATURES + SST_SLOPES + 2
};

typedef struct sst_said {
    size_t event;
    float duration, pause; /* seconds; the pause is the one before it, within its recording */
} sst_said;

struct sst_learner {
    sst_feature_type type; /* no description until the first frames come */
    sst_background background;
    sst_alphabet alphabet;
    sst_name_table events;
    sst_said *tokens;
    float *values; /* for each token: its level, its features, their slopes, its log duration */
    size_t count, token_capacity, value_capacity;
};

static inline size_t sst_token_size(const sst_feature_type *type) {
    return type->dimension + SST_SLOPES + 2;
}

/* The index among `events` of a phone of this alphabet, or their count. */
size_t sst_find_phone(const sst_name_table *events, sst_span name, sst_alphabet alphabet);

/* The same for a label, which may have stress or tone. */
size_t sst_find_label(const sst_name_table *events, const char *label, sst_alphabet alphabet);

#endif
