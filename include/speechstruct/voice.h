/** @file
 * Pitch and voice quality: samples in; F0, intensity, H1-H2 and cepstral peak prominence out.
 *
 * There is nothing to set for the speaker. The frames are the tracker's: frame t is centred on
 * (t + 0.5) x shift, and a recording has as many frames as whole shifts. Push the samples in chunks
 * of any size, finish, and pull. The chunks never change the result, and memory stays constant if
 * each push is followed by a pull. A frame waits for about three seconds of later audio.
 *
 * A handle belongs to one thread at a time, and serves any number of recordings in turn.
 */
#ifndef SPEECHSTRUCT_VOICE_H
#define SPEECHSTRUCT_VOICE_H

#include <speechstruct/tracks.h>

SST_BEGIN_DECLS

#define SST_MIN_F0 40.0   /**< The lowest F0 that is sought, in Hz. */
#define SST_MAX_F0 1200.0 /**< The highest F0 that is sought, in Hz. */

/** A stream's state and workspace. */
typedef struct sst_voice sst_voice;

/** One frame. Everything is NaN in digital silence. */
typedef struct sst_voice_frame {
    float f0; /**< In Hz; NaN where the frame is unvoiced. */
    /** In dB above 2e-5, as Praat gives it: a full-scale sine has 91 dB. */
    float intensity;
    /** The first harmonic's level less the second's, in dB; NaN where the frame is unvoiced. It is
     * as in the sound until sst_voice_correct() takes the formants out. */
    float h1_h2;
    float cpp; /**< The cepstral peak prominence in dB, unsmoothed. */
} sst_voice_frame;

/** Makes an analyser for mono audio at `sample_rate`, from 8 to 192 kHz, with `shift` seconds
 * between frames, from 0.001 to 0.1. Release it with sst_voice_free(). */
SST_API sst_status sst_voice_new(sst_voice **voice, double sample_rate, double shift);

/** Releases an analyser. */
SST_API void sst_voice_free(sst_voice *voice);

/** Forgets the recording in progress, to start another. Needed after sst_voice_finish() and after
 * a failed push. */
SST_API void sst_voice_reset(sst_voice *voice);

/** Resets the analyser to give only `frame_count` frames from `first_frame` on, and says which
 * samples they need. Push those, or as many of them as the recording has, then finish and pull. The
 * frames are, to the bit, those of the whole recording, so threads can share out a long one. */
SST_API sst_status sst_voice_select(sst_voice *voice, uint64_t first_frame, uint64_t frame_count,
                                    uint64_t *first_sample, uint64_t *sample_count);

/** Takes the recording's next `count` samples. One that is not finite gives #SST_ERROR_DATA. */
SST_API sst_status sst_voice_push(sst_voice *voice, const float *samples, size_t count);

/** Ends the recording, and analyses the frames that were waiting for more. */
SST_API sst_status sst_voice_finish(sst_voice *voice);

/** The number of frames that can be pulled now. */
SST_API size_t sst_voice_ready(const sst_voice *voice);

/** Writes the next frames, up to `capacity` of them, and returns how many. */
SST_API size_t sst_voice_pull(sst_voice *voice, sst_voice_frame *frames, size_t capacity);

/** What F1 and F2 add to H1-H2 at `f0`, in dB, after Iseli and Alwan (2004). The arrays hold
 * `count` resonances in Hz, of which the first two are used. */
SST_API double sst_h1_h2_correction(double f0, const float *frequencies, const float *bandwidths,
                                    size_t count);

/** Subtracts sst_h1_h2_correction() from the H1-H2 of `frames`, which are the same frames as those
 * of `tracks`. The result is often written H1*-H2*. */
SST_API void sst_voice_correct(sst_voice_frame *frames, const sst_tracks *tracks);

SST_END_DECLS

#endif
