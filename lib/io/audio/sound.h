/* An open sound file, read as frames of interleaved channels and checked for damage. */
#ifndef SST_IO_SOUND_H
#define SST_IO_SOUND_H

#include <speechstruct/common.h>

#include <sndfile.h>
#include <stdbool.h>

typedef struct sst_mpeg sst_mpeg;

/* It has a `file` or an `mpeg`. */
typedef struct sst_sound {
    SNDFILE *file;
    sst_mpeg *mpeg;
    SF_INFO info;
    int descriptor;      /* or -1 */
    int lent_descriptor; /* the one that `file` reads and closes */
    bool is_pipe;
    int64_t promised; /* frames according to the header, or -1 */
    int64_t position;
} sst_sound;

/* Call sst_sound_close() whatever the result. */
sst_status sst_sound_open(sst_sound *sound, const char *path, int raw_sample_rate);
void sst_sound_close(sst_sound *sound);

/* Whether each sample is coded without regard to the decoder's history. */
bool sst_sound_is_lossless(const sst_sound *sound);
sst_status sst_sound_seek(sst_sound *sound, int64_t position);

/* Fewer than `capacity` frames mean the end. `channel`, from 1, is the one that must be finite, or
 * 0 for all. */
sst_status sst_sound_read(sst_sound *sound, int channel, float *frames, size_t capacity,
                          size_t *count);

#endif
