/* What every job is made of. A kind of job declares its options, and then runs: it finds its corpus
 * (corpus.h), works through the recordings (work.h) and gives a result (result.h).
 * jobs/conditions.c is the smallest example, and jobs/list.c lists them all. */
#ifndef SST_CORPUS_JOB_H
#define SST_CORPUS_JOB_H

#include <speechstruct/io/job.h>

#include "base/memory.h"
#include "corpus/corpus.h"
#include "corpus/options.h"
#include "corpus/result.h"
#include "corpus/set.h"
#include "io/paths.h"

#include <pthread.h>
#include <stdarg.h>
#include <stdatomic.h>

typedef struct sst_job_kind {
    sst_job_help help;
    size_t state_size; /* of `state`, which starts zeroed */
    void (*declare)(sst_job *job, void *state);
    sst_status (*run)(sst_job *job, void *state);
    void (*release)(void *state); /* optional; called whether or not it ran */
} sst_job_kind;

struct sst_job {
    const sst_job_kind *kind;
    void *state;
    sst_option_list options;
    sst_corpus corpus;
    sst_result result;
    int threads; /* 0 for every core */

    sst_source *sources; /* the caller's paths and samples */
    size_t source_count;
    sst_problem *problems;
    size_t problem_count, failures;

    sst_job_progress progress;
    sst_problem_handler on_problem;
    void *progress_context, *problem_context;
    const char *stage; /* for the progress callback; "" if there is no telling how far it is */
    bool started;
    atomic_bool cancelled, out_of_memory;

    pthread_mutex_t lock; /* over the next two */
    struct sst_job_block *blocks;
    sst_set protected_files;
};

/* sst_job_new(), for a kind that need not be in the library's list. */
sst_status sst_job_new_of_kind(sst_job **job, const sst_job_kind *kind);

/* Memory that lasts as long as the job, for any thread. Running out of it ends the job, so a text
 * needs no check: it is then "". Use it for each file or speaker, not for each row. */
const char *sst_job_text(sst_job *job, const char *format, ...) SST_PRINTF(2, 3);
const char *sst_job_text_of(sst_job *job, const char *format, va_list arguments) SST_PRINTF(2, 0);
const char *sst_job_path(sst_job *job, const char *path);        /* with slashes, on any system */
const char *sst_job_normal_text(sst_job *job, const char *text); /* as sst_text_normalise() */
void *sst_job_array(sst_job *job, size_t count, size_t size);    /* zeroed, or NULL */

/* Adds a zeroed item to such an array, which starts as NULL, and returns it or NULL. */
#define SST_JOB_APPEND(job, items, count) sst_job_append(job, &(items), &(count), sizeof *(items))
void *sst_job_append(sst_job *job, void *items_pointer, size_t *count, size_t size);

/* SST_OK unless the job was cancelled or ran out of memory. For any thread. */
sst_status sst_job_check(sst_job *job);

/* For a step whose failure may be passed over: SST_OK unless it must end the job. */
static inline sst_status sst_if_fatal(sst_status status) {
    return status == SST_ERROR_MEMORY || status == SST_ERROR_CANCELLED ? status : SST_OK;
}

/* The rest is for the thread that runs the job. Others use sst_task_warn() and the like. */

/* Call it before any work that needs the BLAS, as structures do. It may lower `threads`. */
sst_status sst_job_reserve_blas(sst_job *job);

/* An sst_progress, with the job as context, for the stage that `job->stage` names. */
int sst_job_tick(void *context, double fraction);

/* Problems. The message gains `subject`, which may be NULL, unless it starts with it. */
void sst_note(sst_job *job, const char *format, ...) SST_PRINTF(2, 3);
void sst_warn(sst_job *job, const char *subject, const char *format, ...) SST_PRINTF(3, 4);

/* Lists sst_error_message() as a failure, after which the job is incomplete. Gives sst_if_fatal().
 */
sst_status sst_leave_out(sst_job *job, const char *subject, sst_status status);

#endif
