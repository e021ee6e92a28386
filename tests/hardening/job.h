/* Small jobs that between them use every handle of both libraries. The suites run them short of
 * memory, on many threads and in another locale, and compare digests of all that they produce. */
#ifndef TESTS_HARDENING_JOB_H
#define TESTS_HARDENING_JOB_H

#include "hardening/material.h"

typedef struct run {
    char folder[PATH_BYTES]; /* for this run's own files */
    sst_status status;
    uint64_t digest;
} run;

typedef struct job {
    const char *name;
    void (*work)(run *r);
} job;

size_t job_count(void);
const job *job_get(size_t index);

/* Does a job in a new folder, which it must leave as it found it; if not, the status says so. */
run job_run(const job *work);

/* Makes a call unless an earlier one has failed. True if none has. */
#define STEP(r, call) ((r)->status == SST_OK && ((r)->status = (call)) == SST_OK)

void digest_bytes(run *r, const void *bytes, size_t size);
void digest_number(run *r, double number);
void digest_text(run *r, const char *text);
void digest_tracks(run *r, const sst_tracks *tracks);
void digest_labels(run *r, const sst_labels *labels);
void digest_model(run *r, const sst_model *model);
void digest_structure(run *r, const sst_structure *structure);
/* Removes the file too. */
void digest_file(run *r, const char *path);

/* Each ends with a job that has no name. */
extern const job input_jobs[], tracking_jobs[], structure_jobs[], assessment_jobs[], file_jobs[],
    corpus_jobs[], study_jobs[];

#endif
