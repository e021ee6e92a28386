/* The fields of tracks, and how the tracker fills them. */
#ifndef SST_VTR_TRACKS_H
#define SST_VTR_TRACKS_H

#include "vtr/model.h"

#include <speechstruct/tracks.h>

/* What does not change from frame to frame. */
typedef struct sst_tracks_layout {
    double shift;
    size_t resonance_count, path_count;
    double path_lengths[SST_MAX_PATHS];
} sst_tracks_layout;

typedef struct sst_path {
    float *frequencies, *bandwidths;
    float *log_probabilities; /* each frame's factor of Eq. 8 */
} sst_path;

struct sst_tracks {
    sst_tracks_layout layout;
    uint64_t first_frame;
    size_t count, capacity;
    float *frequencies, *bandwidths, *deviations;
    float *tract_lengths;
    uint8_t *statuses;
    uint16_t *states;
    sst_path paths[SST_MAX_PATHS];
};

sst_status sst_tracks_new(sst_tracks **tracks, const sst_tracks_layout *layout);

/* Makes room for `count` frames in all. */
sst_status sst_tracks_reserve(sst_tracks *tracks, size_t count);

/* Adds `count` frames whose values are not yet set. A failure changes nothing. */
sst_status sst_tracks_extend(sst_tracks *tracks, size_t count);

/* Adds `count` frames of `from`, which has the same layout, starting at its frame `first`. */
sst_status sst_tracks_copy(sst_tracks *tracks, const sst_tracks *from, size_t first, size_t count);

/* Forgets the first `count` frames. */
void sst_tracks_drop(sst_tracks *tracks, size_t count);

#endif
