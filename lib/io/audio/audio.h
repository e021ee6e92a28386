/* The inside of an open recording, for placing labels on it. */
#ifndef SST_IO_AUDIO_H
#define SST_IO_AUDIO_H

#include "io/audio/mix.h"

struct sst_audio {
    char *path;
    sst_audio_options options;
    sst_sound sound;
    sst_mix mix;
    float *block; /* interleaved frames; NULL for one channel */
    /* A pipe's mix follows the sound, so it is made a whole block at a time. */
    sst_survey *survey;
    float *mixed;
    size_t mixed_count, mixed_taken;
};

#endif
