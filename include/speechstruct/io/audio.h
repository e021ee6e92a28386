/** @file
 * Recordings in any format that libsndfile reads, as one channel of `float` with full scale 1.
 *
 * Memory does not grow with the recording. As everywhere in libspeechstruct-io, the message of a
 * failure starts with the file's name.
 */
#ifndef SPEECHSTRUCT_IO_AUDIO_H
#define SPEECHSTRUCT_IO_AUDIO_H

#include <speechstruct/common.h>

SST_BEGIN_DECLS

#define SST_MAX_CHANNELS 64 /**< The most channels in a recording. */

/** How a recording is read. */
typedef struct sst_audio_options {
    size_t size; /**< Set by sst_audio_options_init(). */
    /** The channel to read, from 1. The default, 0, leaves out dead channels and those that repeat
     * a louder one (inverted or delayed, too), and averages the rest. The choice is made once, on
     * opening, so every part of a file reads the same however it is reached. On a pipe the choice
     * follows what has been heard so far. */
    int channel;
    /** If not 0, the input has no header: it is mono 16-bit little-endian PCM at this rate in Hz.
     */
    int raw_sample_rate;
} sst_audio_options;

/** Fills `options` with the defaults. `size` is `sizeof *options`. */
SST_API void sst_audio_options_init(sst_audio_options *options, size_t size);

/** An open recording and a place in it. It belongs to one thread at a time. */
typedef struct sst_audio sst_audio;

/** Opens a file or a pipe; "-" is standard input. The content decides the format, not the name. An
 * empty, cut or non-audio file gives #SST_ERROR_FORMAT. A rate outside #SST_MIN_SAMPLE_RATE to
 * #SST_MAX_SAMPLE_RATE, or too many channels, gives #SST_ERROR_LIMIT. */
SST_API sst_status sst_audio_open(sst_audio **audio, const char *path,
                                  const sst_audio_options *options);

/** Opens the file of `original` again, at its start and with its choice of channels, so that
 * another thread can read another part. It needs sst_audio_can_seek(), and may be called while
 * `original` is being read. */
SST_API sst_status sst_audio_reopen(sst_audio **audio, const sst_audio *original);

/** Closes a recording. */
SST_API void sst_audio_free(sst_audio *audio);

/** The sample rate in Hz. */
SST_API double sst_audio_sample_rate(const sst_audio *audio);

/** The number of channels in the file, however many are read. */
SST_API int sst_audio_channel_count(const sst_audio *audio);

/** The number of samples in a channel as the header gives it, or -1 if that is not known, as on a
 * pipe. A damaged file may hold fewer, so allocate nothing from it. */
SST_API int64_t sst_audio_length(const sst_audio *audio);

/** 1 if sst_audio_seek() works and gives the very samples that reading from the start gives. It is
 * 0 for pipes, and for lossy codecs that carry state, such as MP3. */
SST_API int sst_audio_can_seek(const sst_audio *audio);

/** Makes the sample with index `position`, from 0 to the length, the next to be read. */
SST_API sst_status sst_audio_seek(sst_audio *audio, int64_t position);

/** Reads `capacity` samples, or as many as are left, and stores the number in `*count`: 0 at the
 * end. On a pipe it waits for them all. A sample that is NaN or infinite gives #SST_ERROR_DATA, and
 * a file that turns out to be cut or damaged gives #SST_ERROR_FORMAT. */
SST_API sst_status sst_audio_read(sst_audio *audio, float *samples, size_t capacity, size_t *count);

/** Reads all that is left into `*samples`, to be released with free(). */
SST_API sst_status sst_audio_read_all(sst_audio *audio, float **samples, size_t *count);

/** 1 if `path` ends in the extension of an audio format, in any case. For searching folders. */
SST_API int sst_path_is_audio(const char *path);

SST_END_DECLS

#endif
