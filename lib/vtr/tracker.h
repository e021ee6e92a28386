/* The fields of a tracker, and how tests take part in its work. */
#ifndef SST_VTR_TRACKER_H
#define SST_VTR_TRACKER_H

#include "frontend/framer.h"
#include "vtr/alignment.h"
#include "vtr/block.h"
#include "vtr/summary.h"

#include <speechstruct/trainer.h>

/* Blocks start at multiples of `core` frames, and read `past` before and `ahead` after those. */
typedef struct sst_geometry {
    size_t past, core, ahead;
    bool streams; /* each carries on from the one before */
} sst_geometry;

/* Each function may be NULL. */
typedef struct sst_tracker_hooks {
    void *context;
    /* Replaces the decoder; it is called for each tract in turn, after sst_start(). */
    void (*decode)(void *context, sst_block *block, sst_tract *tract);
    /* Called after the last tract. Of the block's frames, `count` from `first` on are
     * its own, and the rest are context. */
    void (*decoded)(void *context, const sst_block *block, size_t first, size_t count);
} sst_tracker_hooks;

struct sst_tracker {
    sst_tracker_options options;
    double sample_rate;
    sst_model *built_in; /* when the options gave no model */
    sst_framer *framer;
    sst_geometry geometry;
    sst_alignment alignment;
    sst_block block;
    sst_tracker_hooks hooks;
    sst_statistics *statistics; /* which it adds to, or NULL */

    sst_summary summary; /* of the frames tracked */
    sst_digest earlier;  /* of the block before */
    sst_digest given;    /* of the speaker's other recordings */
    sst_digest latest;   /* of this block, or of the stream so far */
    uint64_t digest_due; /* the frame at which a stream's is next taken */
    bool fresh;          /* nothing has been pushed since the reset */

    uint64_t first;  /* of the frames wanted; a block before it is only listened to */
    uint64_t held;   /* the recording's frame that is first in the block */
    uint64_t next;   /* the next frame to track */
    uint64_t end;    /* of the frames wanted */
    bool closed;     /* by the finish or a failure */
    bool lent;       /* `ready` has been pulled */
    sst_tracks *raw; /* frames that await the moving average; NULL without one */
    sst_tracks *ready;
};

#endif
