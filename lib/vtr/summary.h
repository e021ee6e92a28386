/* The fields of a summary, and how the tracker fills them. */
#ifndef SST_VTR_SUMMARY_H
#define SST_VTR_SUMMARY_H

#include "frontend/background.h"
#include "vtr/block.h"

#include <speechstruct/summary.h>

struct sst_summary {
    sst_digest_total digests;
    sst_background_meter background;
    double frames, clipped_frames;             /* a frame counts by its clipped share */
    double sounding_frames, unmeasured_frames; /* the latter are among the former */
    double shift;
};

/* Adds `count` of the block's frames from `first` on, which is the recording's `frame`. */
void sst_summarise_frames(sst_summary *summary, const sst_block *block, size_t first, size_t count,
                          uint64_t frame);

#endif
