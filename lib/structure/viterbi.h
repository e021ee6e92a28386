/* One recording's intervals as runs of frames, and the search for their best boundaries. */
#ifndef SST_STRUCTURE_VITERBI_H
#define SST_STRUCTURE_VITERBI_H

#include "structure/frames.h"

#include <speechstruct/labels.h>

enum {
    SST_PAUSE_CLASS = 0
};

/* Spans tile the recording: each ends where the next starts, and a last one marks its end. */
typedef struct sst_stretch {
    const sst_interval *interval; /* NULL in a gap */
    size_t given_start, given_class;
    size_t start, class;
} sst_stretch;

typedef struct sst_segmentation {
    const sst_frames *frames;
    sst_stretch *spans;
    size_t count; /* without the last */
} sst_segmentation;

typedef struct sst_choice {
    size_t given, variant;
} sst_choice;

typedef struct sst_aligner {
    sst_mixture **models; /* for each class */
    sst_choice *choices;  /* in order of `given` */
    size_t *first_choice; /* for each class, and one more */
    size_t reach;         /* frames */
    double variant_cost;
} sst_aligner;

/* Moves the spans' starts and classes to the likeliest, and sets `*changed` if any moved. */
sst_status sst_align(const sst_aligner *aligner, const sst_segmentation *alignment, bool *changed);

#endif
