/* How several channels become one. */
#ifndef SST_IO_MIX_H
#define SST_IO_MIX_H

#include <speechstruct/io/audio.h>

#include "io/audio/sound.h"

typedef struct sst_mix {
    float weights[SST_MAX_CHANNELS];
} sst_mix;

/* The frames in a block of 20 ms, by which channels are surveyed. */
static inline size_t sst_block_frames(const sst_sound *sound) {
    return (size_t)sound->info.samplerate / 50;
}

/* From survey.c: sets the weights by listening to the file, which moves its position. `scratch`
 * holds a block. */
sst_status sst_mix_survey(sst_mix *mix, sst_sound *sound, float *scratch);

/* A pipe is surveyed as it goes by. Release the survey with free(). */
typedef struct sst_survey sst_survey;
sst_survey *sst_survey_new(sst_sound *sound, float *block);
/* Sets the weights from all that has been heard, including the `count` frames now in the block. */
void sst_survey_follow(sst_survey *s, size_t count, sst_mix *mix);

/* Fades from one mix to another. */
void sst_mix_apply(const sst_mix *from, const sst_mix *to, size_t channels, const float *frames,
                   size_t count, float *samples);

#endif
