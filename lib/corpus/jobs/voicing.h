/* The voice beside the tracks. Each waits for the other, as they come in blocks of their own. */
#ifndef SST_CORPUS_VOICING_H
#define SST_CORPUS_VOICING_H

#include <speechstruct/voice.h>

#include "corpus/job.h"

/* Takes the next frames of a task, with the voice in each if it was asked for. */
typedef sst_status (*sst_voice_sink)(void *context, const sst_tracks *tracks,
                                     const sst_voice_frame *voice);

/* Starts zeroed, and serves one recording after another. */
typedef struct sst_voicing {
    sst_voice *voice;
    double sample_rate;
    sst_tracks *waiting[2]; /* the first goes on once its voice is ready; the second gathers */
    sst_voice_frame *frames;
    size_t capacity;
} sst_voicing;

sst_status sst_voicing_start(sst_voicing *voicing, double sample_rate, double shift);
void sst_voicing_release(sst_voicing *voicing);

/* Takes the next tracks, and hands on those whose voice is ready. */
sst_status sst_voicing_pass(sst_voicing *voicing, const sst_tracks *tracks, sst_voice_sink sink,
                            void *context);

/* The columns f0, intensity, h1_h2 and cpp, and their cells. */
void sst_add_voice_columns(sst_job *job, const char *suffix);
void sst_rows_voice(sst_rows *rows, const sst_voice_frame *frame);

#endif
