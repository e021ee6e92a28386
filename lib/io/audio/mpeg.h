/* MP3 and MP2, straight from libmpg123. Through libsndfile it prints on the host's standard error,
 * steps over damage, stops at the end of the first of two joined files, and hides its delays. */
#ifndef SST_IO_MPEG_H
#define SST_IO_MPEG_H

#include "io/audio/container.h"
#include "io/audio/sound.h"

/* Sets the sound's `mpeg`, `info` and `promised`. */
sst_status sst_mpeg_open(sst_sound *sound, const sst_container *container);
void sst_mpeg_free(sst_mpeg *mpeg);
sst_status sst_mpeg_read(sst_sound *sound, float *frames, size_t capacity, size_t *count);

/* The recording as another program has it, in samples. */
typedef struct sst_timing {
    int64_t offset;            /* added to a time of theirs, it gives ours */
    int64_t shortest, longest; /* their length */
} sst_timing;

/* In Praat, whose decoder keeps the header's frame and drops a fixed number of samples. */
sst_timing sst_mpeg_in_praat(const sst_sound *sound);
/* Before it was encoded. The offset is 0 if a gapless header has let us remove the delay. */
sst_timing sst_mpeg_original(const sst_sound *sound);

#endif
