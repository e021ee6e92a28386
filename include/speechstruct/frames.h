/** @file
 * The feature frames of one recording, from which events are modelled.
 *
 * Frame t is centred on (t + 0.5) x shift seconds. Frames carry a description of their features,
 * which a structure records, so that unlike features are never pooled or compared. They never
 * change once made, so any number of threads may share them.
 */
#ifndef SPEECHSTRUCT_FRAMES_H
#define SPEECHSTRUCT_FRAMES_H

#include <speechstruct/frontend.h>
#include <speechstruct/mixture.h>
#include <speechstruct/tracks.h>

SST_BEGIN_DECLS

/** One recording's features. */
typedef struct sst_frames sst_frames;

/** Copies the caller's own features, such as formant tracks.
 * @param frames Receives the frames.
 * @param values count x dimension. A value that is not finite gives #SST_ERROR_DATA.
 * @param levels Each frame's level in decibels, by which silence is found in unlabelled speech; may
 * be NULL. A level of `-INFINITY` marks a frame that holds nothing: its values are ignored.
 * @param count The number of frames.
 * @param dimension Features in a frame.
 * @param shift Seconds from one frame to the next.
 * @param description Names the features and their settings, such as "F1-F3 in Hz". */
SST_API sst_status sst_frames_new(sst_frames **frames, const float *values, const float *levels,
                                  size_t count, size_t dimension, double shift,
                                  const char *description);

/** Copies `count` rows that `frontend` made, and records its settings and band. If they are all
 * the rows of its latest recording, that recording's own band and noise are recorded too.
 *
 * c0 and its delta are dropped, which leaves c1 to c12 (Table 1). A frame's level is the peak of
 * its envelope. Frames of digital silence, and those whose windows reach into it, hold nothing and
 * join no event. Structures withstand noise, rooms and the length of the vocal tract best with
 * #SST_CEPSTRUM_AUDITORY; the paper's features are #SST_CEPSTRUM_IMPROVED. */
SST_API sst_status sst_frames_from_cepstra(sst_frames **frames, const sst_frontend *frontend,
                                           const float *rows, size_t count);

/** Copies the frequencies of F1 to F<formants> from the tracks of a whole recording. Frames that
 * the tracker only inferred count as quiet, and those without values hold nothing. */
SST_API sst_status sst_frames_from_tracks(sst_frames **frames, const sst_tracks *tracks,
                                          size_t formants);

/** The number of frames. */
SST_API size_t sst_frames_count(const sst_frames *frames);

/** The number of features in a frame. */
SST_API size_t sst_frames_dimension(const sst_frames *frames);

/** The seconds from one frame to the next. */
SST_API double sst_frames_shift(const sst_frames *frames);

/** The features of one frame, or NULL if it holds nothing or is past the last. They last as long as
 * the frames. */
SST_API const float *sst_frames_values(const sst_frames *frames, size_t frame);

/** Frees the frames. */
SST_API void sst_frames_free(sst_frames *frames);

SST_END_DECLS

#endif
