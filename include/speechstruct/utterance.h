/** @file
 * Gaussian-utterance modelling: the tokens of each event, gathered from any number of recordings.
 *
 * A token is the frames of one interval. An utterance keeps them, at four bytes a feature, because
 * tokens and not frames are the independent samples. It belongs to one thread while it changes;
 * threads can fill one each and merge them. A call that fails for lack of memory or at a limit may
 * have added some of its tokens.
 */
#ifndef SPEECHSTRUCT_UTTERANCE_H
#define SPEECHSTRUCT_UTTERANCE_H

#include <speechstruct/frames.h>
#include <speechstruct/labels.h>
#include <speechstruct/selection.h>

SST_BEGIN_DECLS

/** The most distributions that one unlabelled recording is divided into. */
#define SST_MAX_SEGMENTS 500
/** The most speech that is divided without being told into how many segments. */
#define SST_MAX_UTTERANCE_SECONDS 120

/** Tokens gathered by event; sst_structure_new() makes their structure. */
typedef struct sst_utterance sst_utterance;

/** Makes an empty utterance. The first frames added settle its features; frames of other features
 * then give #SST_ERROR_INCOMPATIBLE. */
SST_API sst_status sst_utterance_new(sst_utterance **utterance);

/** Frees an utterance. */
SST_API void sst_utterance_free(sst_utterance *utterance);

/** Adds a token for each interval that `selection` chooses; NULL chooses all but the pauses and
 * noises. An interval that holds no frame with sound, or a vowel that is mostly digital
 * silence, gives no token, but its event is remembered,
 * so that a structure can name it. */
SST_API sst_status sst_utterance_add(sst_utterance *utterance, const sst_frames *frames,
                                     const sst_labels *labels, const sst_selection *selection);

/** Divides an unlabelled recording into a sequence of distributions (section 2.3) and adds them as
 * tokens of the events "1", "2" and so on.
 *
 * Leading and trailing silence, and pauses of 0.2 s or more, are left out. The division is the one
 * with the least squared error, in a metric that makes it affine-invariant. It is exact for up to
 * 2,000 frames of speech; in longer recordings, boundaries lie on a grid of 2,000 places. A
 * recording of silence or steady noise gives no segments.
 * @param utterance Receives the tokens.
 * @param frames The recording. Without levels, nothing is taken for silence.
 * @param segments How many; 0 for one to each 0.12 s of speech, from 2 to 40.
 * @param min_frames The fewest frames in a segment; 0 for 3. The plain estimator needs one more
 * than there are features. If `segments` is 0, segments are on average at least twice this long.
 * @param boundaries Receives each segment's interval and name; may be NULL. */
SST_API sst_status sst_utterance_add_unlabelled(sst_utterance *utterance, const sst_frames *frames,
                                                size_t segments, size_t min_frames,
                                                sst_labels **boundaries);

/** Adds copies of all the tokens of `other`, as if its recordings had been added in turn. */
SST_API sst_status sst_utterance_merge(sst_utterance *utterance, const sst_utterance *other);

/** The name of the `index`-th event, or NULL past the last. Whole numbers come first, in order,
 * and then the other names in byte order. `tokens` and `empty`, which may be NULL, receive its
 * number of tokens, and of intervals that gave none. The name lasts as long as the utterance. */
SST_API const char *sst_utterance_event(const sst_utterance *utterance, size_t index,
                                        size_t *tokens, size_t *empty);

/** 4000 if the recordings stop short at about that many hertz, as telephone speech does at whatever
 * rate it was saved; otherwise 0. They should then be analysed with that `band_high`. */
SST_API double sst_utterance_narrow_band(const sst_utterance *utterance);

/** Fits a mixture to all the frames of `event`, as sst_mixture_fit() does. */
SST_API sst_status sst_utterance_fit(const sst_utterance *utterance, const char *event,
                                     size_t components, sst_covariance covariance,
                                     sst_mixture **mixture);

SST_END_DECLS

#endif
