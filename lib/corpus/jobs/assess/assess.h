/* Learning a scale from a corpus, and placing a corpus's speakers on one. */
#ifndef SST_CORPUS_ASSESS_H
#define SST_CORPUS_ASSESS_H

#include <speechstruct/assessment.h>

#include "corpus/jobs/structure/structures.h"

/* Starts zeroed. */
typedef struct sst_assess_request {
    const char *scale_path, *scores_path, *event_scores_path;
    sst_structure_request reading;
    sst_structure_list speakers;
    sst_scale *scale;
} sst_assess_request;

/* Those of threads, audio, labels and speakers. Declare them last. */
void sst_declare_assess_options(sst_job *job, sst_assess_request *request);
void sst_assess_request_release(sst_assess_request *request);

/* Loads the scale, and reads the job's speakers as its own were read. */
sst_status sst_assess_gather(sst_job *job, sst_assess_request *request);

/* Warns of sounds that the scale lacks, and of recordings unlike its own. */
sst_status sst_assess_speaker(sst_job *job, const sst_scale *scale,
                              const sst_named_structure *speaker, sst_assessment **assessment);

/* Whether a sound falls short by enough to advise working on it. */
static inline bool sst_needs_work(const sst_score *sound) {
    return sound->shortfall > 0.5;
}

/* Learns a scale from the job's speakers, says how accurate it is, and gives it as the result. */
sst_status sst_assess_learn(sst_job *job, sst_assess_request *request);

/* One row of a table of scores; for a speaker's, `event` is NULL. */
typedef struct sst_score_row {
    const char *speaker, *event;
    double score;
} sst_score_row;

typedef struct sst_score_rows {
    sst_score_row *items;
    size_t count;
} sst_score_rows;

sst_status sst_read_speaker_scores(sst_job *job, const char *path, sst_score_rows *rows);
sst_status sst_read_event_scores(sst_job *job, const char *path, sst_score_rows *rows);

/* For each row, the index of the speaker whom it names, or `count`. NULL without memory. */
size_t *sst_match_score_rows(sst_job *job, const sst_score_rows *rows,
                             const sst_named_structure *speakers, size_t count);

#endif
