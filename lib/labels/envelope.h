#ifndef SST_LABELS_ENVELOPE_H
#define SST_LABELS_ENVELOPE_H

#include <speechstruct/fit.h>

enum {
    SST_ENVELOPE_RATE = 100 /* frames in a second */
};

size_t sst_envelope_count(const sst_envelope *envelope);
/* Stores each frame's sonority: its level where F1 and F2 lie, in dB, less a penalty for hiss. */
void sst_envelope_sonority(const sst_envelope *envelope, float *levels);

#endif
