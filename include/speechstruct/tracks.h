/** @file
 * Formant tracks: what a tracker returns for a run of consecutive frames.
 *
 * Arrays belong to the tracks and last until they are changed or freed. Those with a value for
 * each resonance are frames x resonances. Threads may read the same tracks at once.
 */
#ifndef SPEECHSTRUCT_TRACKS_H
#define SPEECHSTRUCT_TRACKS_H

#include <speechstruct/common.h>

SST_BEGIN_DECLS

/** Frequencies, bandwidths, uncertainties and statuses of consecutive frames. */
typedef struct sst_tracks sst_tracks;

/** What supports a frame's values. */
typedef enum sst_frame_status {
    SST_FRAME_NONE = 0,     /**< Nothing, as in a silent file. The values are NaN. */
    SST_FRAME_INFERRED = 1, /**< The dynamics, as in a closure or a pause. */
    SST_FRAME_MEASURED = 2  /**< The sound. */
} sst_frame_status;

/** "none", "inferred" or "measured"; NULL past the last. */
SST_API const char *sst_frame_status_name(sst_frame_status status);

/** Tracks that were made or edited elsewhere. Each array has the layout of its accessor. */
typedef struct sst_track_arrays {
    size_t size;              /**< `sizeof` this struct. */
    size_t frame_count;       /**< From the recording's first frame. */
    size_t resonance_count;   /**< From 1 to #SST_MAX_RESONANCES. */
    double shift;             /**< Seconds between frames. */
    const float *frequencies; /**< Positive, or NaN where unknown. */
    const float *bandwidths;  /**< Likewise, or NULL if all are unknown. */
    const float *deviations;  /**< Likewise; 0 is allowed. */
    /** Or NULL, for #SST_FRAME_MEASURED wherever F1 is known and #SST_FRAME_NONE elsewhere. */
    const uint8_t *statuses;
} sst_track_arrays;

/** Makes tracks from a copy of the arrays. They have no phones and no tract length. Release them
 * with sst_tracks_free(). */
SST_API sst_status sst_tracks_from_arrays(sst_tracks **tracks, const sst_track_arrays *arrays);

/** Adds a copy of `more`, which must start where `*tracks` ends, to `*tracks`. If `*tracks` is
 * NULL, it is made. This gathers what sst_tracker_pull() lends. A failure changes nothing. */
SST_API sst_status sst_tracks_append(sst_tracks **tracks, const sst_tracks *more);

/** Releases tracks. */
SST_API void sst_tracks_free(sst_tracks *tracks);

/** The number of frames. */
SST_API size_t sst_tracks_frame_count(const sst_tracks *tracks);

/** The number of resonances in each frame. */
SST_API size_t sst_tracks_resonance_count(const sst_tracks *tracks);

/** The index, in the recording, of the first of these frames. */
SST_API uint64_t sst_tracks_first_frame(const sst_tracks *tracks);

/** The seconds from one frame to the next. */
SST_API double sst_tracks_shift(const sst_tracks *tracks);

/** The centre of one of these frames, in seconds: (first frame + `frame` + 0.5) x shift. */
SST_API double sst_tracks_time(const sst_tracks *tracks, size_t frame);

/** F1, F2, ... in Hz, for each frame. */
SST_API const float *sst_tracks_frequencies(const sst_tracks *tracks);

/** B1, B2, ... in Hz, for each frame. */
SST_API const float *sst_tracks_bandwidths(const sst_tracks *tracks);

/** The standard deviation in Hz of each frequency, for each frame. */
SST_API const float *sst_tracks_deviations(const sst_tracks *tracks);

/** An ::sst_frame_status for each frame. */
SST_API const uint8_t *sst_tracks_statuses(const sst_tracks *tracks);

/** The model's state in each frame; sst_model_target() names it. Without labels, a model
 * trained on phones infers them. 0 in a pause, and where no phone is known. */
SST_API const uint16_t *sst_tracks_states(const sst_tracks *tracks);

/** The speaker's vocal tract length in centimetres, estimated from the measured frames; NaN if
 * there are none. `weight`, unless NULL, receives the seconds of speech behind it. To treat several
 * recordings as one speaker, give the weighted mean as sst_tracker_options::tract_length. */
SST_API double sst_tracks_tract_length(const sst_tracks *tracks, double *weight);

/** The number of paths: one for each of the model's fixed tract lengths if
 * sst_tracker_options::keep_paths was set, and otherwise 0. The tracks themselves follow the
 * speaker's length, frame by frame. */
SST_API size_t sst_tracks_path_count(const sst_tracks *tracks);

/** The tract length of a path, in centimetres. NaN past the last path. */
SST_API double sst_tracks_path_length(const sst_tracks *tracks, size_t path);

/** A path's frequencies in Hz, for each frame. NULL past the last path. */
SST_API const float *sst_tracks_path_frequencies(const sst_tracks *tracks, size_t path);

/** A path's bandwidths in Hz, for each frame. NULL past the last path. */
SST_API const float *sst_tracks_path_bandwidths(const sst_tracks *tracks, size_t path);

/** The natural logarithm of the joint probability of a path and its cepstra over these frames
 * (Eq. 8), with each frame's Eq. 11 raised to that frame's weight. NaN past the last path, and for
 * #SST_DECODER_SMOOTH, whose paths are means and not sequences of levels. */
SST_API double sst_tracks_path_log_probability(const sst_tracks *tracks, size_t path);

SST_END_DECLS

#endif
