/* From a recording to the feature frames of a structure. */
#ifndef SST_CORPUS_FEATURES_H
#define SST_CORPUS_FEATURES_H

#include <speechstruct/frames.h>
#include <speechstruct/tracker.h>

#include "corpus/recording.h"

typedef struct sst_feature_options {
    sst_frontend_options frontend;
    size_t formants; /* 0 for cepstra */
} sst_feature_options;

/* What a thread keeps from file to file. Starts zeroed. */
typedef struct sst_feature_worker {
    sst_frontend *frontend;
    sst_tracker *tracker;
    sst_tracks *tracks;
    double sample_rate;
    float *rows;
    size_t count, capacity; /* in rows */
} sst_feature_worker;

/* Reads the recording's audio. */
sst_status sst_features_compute(const sst_feature_options *options, sst_feature_worker *worker,
                                sst_recording *opened, sst_task *task, sst_frames **frames);

void sst_feature_worker_release(void *state);

#endif
