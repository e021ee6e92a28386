/* Works through a corpus's files on several threads, and hands the results over in their order. */
#ifndef SST_CORPUS_WORK_H
#define SST_CORPUS_WORK_H

#include "corpus/job.h"

/* One piece of work: a file, or one part of a long file. */
typedef struct sst_task {
    sst_corpus *corpus;
    const sst_input *file;
    size_t file_index;
    size_t part, part_count;
    struct sst_recording *shared; /* opened by `split`, for all the parts; otherwise NULL */
    void *result;                 /* sst_work::result_size zeroed bytes, for `collect` */
    struct sst_work_state *state;
    sst_texts warnings;
} sst_task;

typedef struct sst_work {
    const char *stage; /* for the progress callback */
    void *context;
    bool quiet; /* a first look: bad files and warnings are left for the work that follows */

    /* Each thread owns this many zeroed bytes, in which `work` keeps handles from file to file. */
    size_t worker_size;
    void (*release_worker)(void *worker); /* optional; frees what is in them */
    size_t result_size;
    void (*release_result)(void *result); /* optional; after `collect`, or in its place */

    /* Optional: opens a large file in `task->shared` and sets `task->part_count`, if it can be cut
     * into parts. Not called with one thread. */
    sst_status (*split)(void *context, sst_task *task);

    /* On any thread. A failure is listed with the file's name, and the other files go on. */
    sst_status (*work)(void *context, void *worker, sst_task *task);

    /* Optional. On the job's own thread, in order, for each task whose file has not failed so far.
     * A failure counts against the file, as in `work`, unless it comes from sst_task_stop(). */
    sst_status (*collect)(void *context, sst_task *task);

    /* Optional. In order too: the file failed, so forget the parts of it that were collected. */
    void (*abandon)(void *context);
} sst_work;

/* --threads. */
void sst_declare_threads(sst_job *job);

/* What sst_job::threads stands for. */
int sst_thread_count(const sst_job *job);

/* Gives SST_OK if it reached the end, with bad files among the job's failures. Only a few results a
 * thread are alive at once. */
sst_status sst_work_run(sst_corpus *corpus, const sst_work *work);

/* From `collect`: unless `status` is SST_OK, ends all the work with it, as for a full disk. */
sst_status sst_task_stop(sst_task *task, sst_status status);

/* From any of the callbacks: a warning, listed with the file's name when its turn comes. */
void sst_task_warn(sst_task *task, const char *format, ...) SST_PRINTF(2, 3);

/* An sst_progress for `work`, with the task as context. It cancels when the work is ending. */
int sst_task_progress(void *task, double fraction);

#endif
