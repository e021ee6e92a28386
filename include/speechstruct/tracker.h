/** @file
 * The formant tracker: samples in, tracks of the vocal tract's resonances out.
 *
 * sst_tracker_run() tracks a whole signal. It wraps sst_tracker_push(), sst_tracker_finish() and
 * sst_tracker_pull(), which take a signal of any length in constant memory. The sizes of the chunks
 * never change the result. Frame t is centred on (t + 0.5) x shift, and a recording has as many
 * frames as whole shifts.
 *
 * A tracker belongs to one thread at a time. It is quick to make, and serves any number of
 * recordings of its sample rate in turn.
 */
#ifndef SPEECHSTRUCT_TRACKER_H
#define SPEECHSTRUCT_TRACKER_H

#include <speechstruct/labels.h>
#include <speechstruct/model.h>
#include <speechstruct/summary.h>
#include <speechstruct/tracks.h>

SST_BEGIN_DECLS

#define SST_MAX_BEAM 4096         /**< The widest beam. */
#define SST_MAX_MOVING_AVERAGE 99 /**< The longest moving average, in frames. */

/** A stream's state and workspace. */
typedef struct sst_tracker sst_tracker;

/** How the model is searched. */
typedef enum sst_decoder_kind {
    /** Posterior means, by forward-backward along each resonance in turn. The most accurate. */
    SST_DECODER_SMOOTH = 0,
    /** The best sequence of levels, by beam search with back-tracing (Eq. 8-11). */
    SST_DECODER_VITERBI = 1,
    /** The same search with a beam of one (Eq. 14). It uses past audio only. */
    SST_DECODER_GREEDY = 2
} sst_decoder_kind;

/** "smooth", "viterbi" or "greedy"; NULL past the last. */
SST_API const char *sst_decoder_name(sst_decoder_kind decoder);

/** A tracker's settings. The defaults suit men, women and children. */
typedef struct sst_tracker_options {
    size_t size;              /**< Set by sst_tracker_options_init(). */
    const sst_model *model;   /**< Must outlive the tracker. Default NULL: the built-in model. */
    sst_decoder_kind decoder; /**< Default #SST_DECODER_SMOOTH. */
    int keep_paths;           /**< Non-zero to decode fixed tract lengths too. Default 0. */
    double shift;             /**< Seconds between frames, from 0.001 to 0.1. Default 0.01. */
    /** For live use: the longest that a frame may wait, in seconds from its centre, at least 0.05.
     * Default 0: blocks of several seconds, which is more accurate and cheaper. The greedy
     * decoder never waits for more than its window and moving average. */
    double delay;
    /** A known speaker's vocal tract in centimetres, from 8 to 25, as sst_tracks_tract_length()
     * gives it. Default 0: estimated as the recording goes. */
    double tract_length;
    /** r of Eq. 5 for every state, for a step of 10 ms; 1 turns targets off. Default 0: each
     * state's own. */
    double rate;
    /** The joint states that the Viterbi decoder keeps. The search is exact when the codebook has
     * no more joint states than this. Default 16. */
    size_t beam;
    /** The odd number of frames in a centred moving average of the greedy decoder's tracks; the
     * paper's is 7. Default 1: none. */
    size_t moving_average;
    sst_progress progress;  /**< Called during sst_tracker_run(). Default NULL. */
    void *progress_context; /**< Passed to `progress`. */
} sst_tracker_options;

/** Fills `options` with the defaults. `size` is `sizeof *options`. */
SST_API void sst_tracker_options_init(sst_tracker_options *options, size_t size);

/** Makes a tracker for mono audio at `sample_rate`, from 8 to 192 kHz. Release it with
 * sst_tracker_free(). */
SST_API sst_status sst_tracker_new(sst_tracker **tracker, double sample_rate,
                                   const sst_tracker_options *options);

/** Releases a tracker. */
SST_API void sst_tracker_free(sst_tracker *tracker);

/** Gives each frame the state of the phone whose interval holds its centre, as
 * sst_model_find_state() finds it. The labels are copied, and hold for every recording until they
 * are replaced; NULL removes them. Call it before a recording's first samples. */
SST_API sst_status sst_tracker_set_labels(sst_tracker *tracker, const sst_labels *labels);

/** Tells the tracker of other recordings by the same speaker through the same set-up. Where it has
 * heard less than several seconds of the recording itself, it makes up the rest from them. The
 * summary is copied, and holds until it is replaced; NULL removes it. Call it before a recording's
 * first samples. */
SST_API sst_status sst_tracker_set_summary(sst_tracker *tracker, const sst_summary *summary);

/** Lends the summary of the frames tracked in the latest recording, or in the selected part of it.
 * It is complete after sst_tracker_finish() or sst_tracker_run(), and lasts until the next
 * recording's first samples. Never NULL. */
SST_API const sst_summary *sst_tracker_summary(const sst_tracker *tracker);

/** Sets memory aside for pushes of up to `sample_count` samples, each followed by a pull. Those
 * calls, sst_tracker_finish() and sst_tracker_reset() then neither allocate nor lock, as an audio
 * callback needs. sst_tracker_run() gives that memory away with its tracks. */
SST_API sst_status sst_tracker_reserve(sst_tracker *tracker, size_t sample_count);

/** Tracks a whole recording, at any level. Release `*tracks` with sst_tracks_free(). A sample that
 * is not finite, or a recording shorter than one window, gives #SST_ERROR_DATA. */
SST_API sst_status sst_tracker_run(sst_tracker *tracker, const float *samples, size_t count,
                                   sst_tracks **tracks);

/** Forgets the recording in progress, to start another. Needed after sst_tracker_finish() and after
 * a failed push. */
SST_API void sst_tracker_reset(sst_tracker *tracker);

/** Takes the recording's next `count` samples, and tracks the frames that they complete. */
SST_API sst_status sst_tracker_push(sst_tracker *tracker, const float *samples, size_t count);

/** Ends the recording, and tracks the frames that were waiting for more. */
SST_API sst_status sst_tracker_finish(sst_tracker *tracker);

/** Lends the frames tracked since the last pull, which may be none. They last until the next call
 * on the tracker. Pull after each push, and memory stays constant. Never NULL. */
SST_API const sst_tracks *sst_tracker_pull(sst_tracker *tracker);

/** The longest that a frame waits, in seconds of audio from its centre, until it can be pulled. */
SST_API double sst_tracker_delay(const sst_tracker *tracker);

/** The frames in a block. Ranges that start and end at multiples of it cost little more, tracked
 * apart, than the whole recording. 0 with a delay shorter than a block and for the greedy decoder,
 * which need all of a frame's past. */
SST_API size_t sst_tracker_block_frames(const sst_tracker *tracker);

/** Resets the tracker to track only `frame_count` frames from `first_frame` on, and says which
 * samples they need. Push those, or as many of them as the recording has, then finish and pull. The
 * frames are, to the bit, those of the whole recording, so threads can share out a long one. */
SST_API sst_status sst_tracker_select(sst_tracker *tracker, uint64_t first_frame,
                                      uint64_t frame_count, uint64_t *first_sample,
                                      uint64_t *sample_count);

SST_END_DECLS

#endif
