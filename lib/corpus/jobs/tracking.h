/* The tracker's options, and tracking a corpus with them. */
#ifndef SST_CORPUS_TRACKING_H
#define SST_CORPUS_TRACKING_H

#include <speechstruct/trainer.h>

#include "corpus/jobs/voicing.h"
#include "corpus/recording.h"

typedef enum sst_same_speaker {
    SST_SAME_SPEAKER_NONE,
    SST_SAME_SPEAKER_FOLDER,
    SST_SAME_SPEAKER_ALL
} sst_same_speaker;

/* What is known of one speaker from all their recordings. */
typedef struct sst_known_speaker {
    sst_summary *summary;
    double tract_length, weight; /* the latter in seconds of speech */
} sst_known_speaker;

/* Starts zeroed. */
typedef struct sst_tracking {
    sst_tracker_options tracker;
    sst_model_options new_model;
    const char *model_path, *targets_path;
    bool use_labels;  /* for phone targets */
    bool read_labels; /* for the job's own use */
    bool live;        /* read a little at a time */
    sst_same_speaker same_speaker;

    sst_model *model;
    sst_known_speaker *speakers; /* for --same-speaker */
    size_t speaker_count;
    const size_t *speaker_of_file; /* NULL until they are known */
    sst_set seen_labels;
} sst_tracking;

/* tracking_options.c */

/* --model, --preset and --targets. */
void sst_declare_model_options(sst_job *job, sst_tracking *setup);

/* Those, and --decoder, --labels and the rest, under a heading. */
void sst_declare_tracker_options(sst_job *job, sst_tracking *setup);

/* Refuses options that do not go together, and loads or makes `setup->model`. */
sst_status sst_tracking_load_model(sst_job *job, sst_tracking *setup);

/* Once the corpus is found: that, and all else that must precede sst_tracking_run(). */
sst_status sst_tracking_prepare(sst_job *job, sst_tracking *setup);
void sst_tracking_release(sst_tracking *setup);

/* same_speaker.c: tracks every file alone, to learn what each speaker is like. */
sst_status sst_tracking_pool_speakers(sst_job *job, sst_tracking *setup);

/* tracking.c */

/* What a thread keeps from file to file. */
typedef struct sst_tracking_worker {
    sst_tracker *tracker;
    sst_voicing voicing;
    double sample_rate, tract_length;
    sst_statistics *statistics; /* for the next task to add to, when training */
    const sst_input *labelled;  /* whose labels the tracker has */
} sst_tracking_worker;

void sst_tracking_release_worker(void *worker);

/* For sst_work::split, with a context that starts with its sst_tracking. */
sst_status sst_tracking_split(void *setup, sst_task *task);

/* Takes the next frames of a task, which may be none. */
typedef sst_status (*sst_track_sink)(void *context, const sst_tracks *tracks);

/* Tracks the task's file or part. Unless the file was split, it is opened in `*opened`, which the
 * caller closes whatever the result. */
sst_status sst_tracking_run(const sst_tracking *setup, sst_tracking_worker *worker, sst_task *task,
                            sst_recording *opened, sst_track_sink sink, void *context);

/* The same with the voice in each frame. */
sst_status sst_tracking_run_voice(const sst_tracking *setup, sst_tracking_worker *worker,
                                  sst_task *task, sst_recording *opened, sst_voice_sink sink,
                                  void *context);

/* A sink for a job that wants only what the tracker gathers on the way. */
sst_status sst_ignore_tracks(void *context, const sst_tracks *tracks);

/* From sst_work::collect, with that recording: warns of odd intervals, and of each label that has
 * no target the first time that it is met. */
sst_status sst_tracking_check_labels(sst_tracking *setup, const sst_recording *opened,
                                     sst_task *task);

#endif
