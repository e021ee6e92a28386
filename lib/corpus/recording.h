/* One recording of a corpus, opened: its samples, its labels and who speaks in it. */
#ifndef SST_CORPUS_RECORDING_H
#define SST_CORPUS_RECORDING_H

#include <speechstruct/io/placing.h>

#include "corpus/work.h"

/* Starts zeroed. */
typedef struct sst_recording {
    const sst_corpus *corpus;
    const sst_input *file;
    sst_audio *audio;             /* NULL if the samples are in memory */
    double sample_rate, duration; /* the duration is 0 if it is not known */
    sst_annotation *annotation;
    double offset;               /* the seconds that were added to the label file's times */
    sst_speaker_tiers *speakers; /* those to analyse; a name is empty if the tier gives none */
    size_t speaker_count;
    sst_speaker_tiers *others; /* those who are not analysed here, but may be heard */
    size_t other_count;
    sst_speaker_tiers *everyone; /* of the file, on any channel: first those whom --tier chose */
    size_t everyone_count, chosen_count;
    sst_speaker_tiers *unchosen; /* holds the names of the rest */
} sst_recording;

/* Call sst_recording_clear() even if this fails. */
sst_status sst_recording_start(sst_recording *opened, const sst_corpus *corpus,
                               const sst_input *file);

/* Reads the labels of a surveyed corpus, in its alphabet and on the recording's own time, finds
 * each speaker's tiers, and turns to their channel. If there are none, the
 * result is SST_ERROR_DATA and `annotation` stays NULL. */
sst_status sst_recording_read_labels(sst_recording *opened);

/* For the survey and that. The first fills `everyone`, and makes all the chosen its `speakers`. The
 * second moves the labels to the recording's time, and gives everyone's channel unless that is
 * NULL. */
sst_status sst_recording_find_speakers(sst_recording *opened);
sst_status sst_recording_find_channels(sst_recording *opened, int *channels);
sst_status sst_survey_channels(sst_recording *opened, sst_input *file, sst_task *task);

/* Warns of intervals that have no length, overlap, or pass the end of the audio. */
void sst_recording_check_labels(const sst_recording *opened, sst_task *task);

/* speakers.c: the one rule that names a speaker. Index 0 serves for an unlabelled recording too. */
sst_status sst_recording_speaker(const sst_recording *opened, size_t index, const char **name);

/* Keeps the labels, so that results that wait their turn hold no file open. */
void sst_recording_close_audio(sst_recording *opened);

void sst_recording_clear(sst_recording *opened);

/* Takes the next samples of a recording. */
typedef sst_status (*sst_sample_sink)(void *context, const float *samples, size_t count);

/* Hands all the samples to `sink`, once, in chunks of at most `chunk` (0: whatever is quickest).
 * Moves the task's progress. Fails if labels were read that plainly do not fit the sound. */
sst_status sst_recording_feed(sst_recording *opened, size_t chunk, sst_task *task,
                              sst_sample_sink sink, void *context);

/* The same for `count` samples from `first`, or as many as there are. If the recording can be cut
 * into parts, any number of threads may do this at once. */
bool sst_recording_has_parts(const sst_recording *opened);
sst_status sst_recording_feed_part(const sst_recording *opened, uint64_t first, uint64_t count,
                                   sst_task *task, sst_sample_sink sink, void *context);

#endif
