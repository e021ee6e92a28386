/* Tasks are numbered in order and live in a ring. The job's own thread collects them and makes
 * every callback. If it is the only thread, it also does the work. */
#include "corpus/work.h"

#include "corpus/recording.h"

#include <math.h>
#include <sched.h>
#include <time.h>
#include <unistd.h>

enum {
    MOST_THREADS = 1024,
    TASKS_A_THREAD = 4,
    SMALLEST_SPLIT_FILE = 1 << 20, /* bytes */
    TICK_NANOSECONDS = 50000000
};

typedef struct slot {
    sst_task task; /* first, so that a task leads to its slot */
    bool done;
    sst_status status;
    const char *error;
    double fraction;
} slot;

typedef struct sst_work_state {
    const sst_work *work;
    sst_corpus *corpus;
    sst_job *job;
    bool alone;
    pthread_mutex_t lock;
    pthread_cond_t room, finished;
    slot *ring;
    size_t ring_size, claimed, collected;
    sst_task next; /* the file and part to hand out */
    bool splitting, file_failed;
    int working;
    double total_bytes, done_bytes;
    atomic_bool stopped;
    sst_status stop_status;
    const char *stop_message;
} state;

void sst_declare_threads(sst_job *job) {
    sst_declare_integer(job, "j,threads", "N", &job->threads, 1, MOST_THREADS,
                        "Use N threads. The result is the same for any N. Default: every core.");
}

int sst_thread_count(const sst_job *job) {
    if (job->threads > 0)
        return job->threads;
#ifdef CPU_COUNT /* a cluster lends a job some of a machine's cores */
    cpu_set_t cores;
    if (sched_getaffinity(0, sizeof cores, &cores) == 0)
        return CPU_COUNT(&cores);
#endif
    return (int)sysconf(_SC_NPROCESSORS_ONLN);
}

static bool is_ending(state *all) {
    return atomic_load(&all->stopped) || sst_job_check(all->job) != SST_OK;
}

int sst_task_progress(void *task, double fraction) {
    slot *held = task;
    state *all = held->task.state;
    double bytes = (double)(held->task.file->bytes + 1) / (double)held->task.part_count;
    pthread_mutex_lock(&all->lock);
    all->done_bytes += (fraction - held->fraction) * bytes;
    pthread_mutex_unlock(&all->lock);
    held->fraction = fraction;
    if (all->alone)
        sst_job_tick(all->job, fmin(all->done_bytes / all->total_bytes, 1));
    return is_ending(all);
}

sst_status sst_task_stop(sst_task *task, sst_status status) {
    state *all = task->state;
    if (status != SST_OK && !atomic_exchange(&all->stopped, true)) {
        all->stop_status = status;
        all->stop_message = sst_job_text(all->job, "%s", sst_error_message());
    }
    return status;
}

void sst_task_warn(sst_task *task, const char *format, ...) {
    sst_job *job = task->state->job;
    const char **added = SST_JOB_APPEND(job, task->warnings.items, task->warnings.count);
    va_list arguments;
    va_start(arguments, format);
    if (added)
        *added = sst_job_text_of(job, format, arguments);
    va_end(arguments);
}

static void record(state *all, slot *held, sst_status status) {
    held->status = status;
    if (status != SST_OK)
        held->error = sst_job_text(all->job, "%s", sst_error_message());
    sst_task_stop(&held->task, sst_if_fatal(status));
}

static void collect(state *all, slot *held) {
    const sst_work *work = all->work;
    sst_task *task = &held->task;
    if (task->part == 0)
        all->file_failed = false;
    if (all->file_failed || is_ending(all))
        return;
    if (held->status == SST_OK && work->collect)
        record(all, held, work->collect(work->context, task));
    if (is_ending(all))
        return;
    for (size_t i = 0; !work->quiet && i < task->warnings.count; i++)
        sst_warn(all->job, task->file->path, "%s", task->warnings.items[i]);
    all->file_failed = held->status != SST_OK;
    if (all->file_failed && !work->quiet)
        sst_leave_out(all->job, task->file->path, sst_fail(held->status, "%s", held->error));
    if (all->file_failed && work->abandon)
        work->abandon(work->context);
}

static void release_shared(sst_recording *shared) {
    if (shared)
        sst_recording_clear(shared);
    free(shared);
}

/* From here on, the caller holds the lock, which is let go during callbacks. */
static void collect_in_turn(state *all) {
    while (all->collected < all->claimed && all->ring[all->collected % all->ring_size].done) {
        slot *held = &all->ring[all->collected % all->ring_size];
        pthread_mutex_unlock(&all->lock);
        collect(all, held);
        if (held->task.result && all->work->release_result)
            all->work->release_result(held->task.result);
        free(held->task.result);
        if (held->task.part + 1 == held->task.part_count)
            release_shared(held->task.shared);
        pthread_mutex_lock(&all->lock);
        all->collected++;
        pthread_cond_broadcast(&all->room);
    }
}

static void split(state *all, slot *held) {
    all->splitting = true;
    pthread_mutex_unlock(&all->lock);
    sst_task *task = &held->task;
    task->shared = calloc(1, sizeof *task->shared);
    record(all, held, task->shared ? all->work->split(all->work->context, task) : SST_NO_MEMORY());
    sst_task_progress(task, 0);
    pthread_mutex_lock(&all->lock);
    all->splitting = false;
    all->next.shared = task->shared;
    all->next.part_count = task->part_count;
    pthread_cond_broadcast(&all->room);
}

/* NULL when there is no more to do. */
static slot *claim(state *all) {
    sst_task *next = &all->next;
    while (all->splitting || all->claimed - all->collected == all->ring_size)
        pthread_cond_wait(&all->room, &all->lock);
    if (next->file_index == all->corpus->count || is_ending(all))
        return NULL;
    next->file = &all->corpus->files[next->file_index];
    slot *held = &all->ring[all->claimed++ % all->ring_size];
    *held = (slot){.task = *next};
    if (next->part == 0 && all->work->split && !all->alone &&
        next->file->bytes >= SMALLEST_SPLIT_FILE)
        split(all, held);
    if (++next->part == next->part_count)
        *next = (sst_task){all->corpus, NULL, next->file_index + 1, 0, 1, .state = all};
    return held;
}

static void *work_through(void *argument) {
    state *all = argument;
    const sst_work *work = all->work;
    void *worker = sst_job_array(all->job, work->worker_size, 1);
    pthread_mutex_lock(&all->lock);
    for (slot *held; (held = claim(all));) {
        pthread_mutex_unlock(&all->lock);
        sst_task *task = &held->task;
        task->result = calloc(1, work->result_size + 1);
        if (held->status == SST_OK)
            record(all, held,
                   task->result ? work->work(work->context, worker, task) : SST_NO_MEMORY());
        sst_task_progress(task, 1);
        pthread_mutex_lock(&all->lock);
        held->done = true;
        pthread_cond_signal(&all->finished);
        if (all->alone)
            collect_in_turn(all);
    }
    all->working--;
    pthread_cond_signal(&all->finished);
    pthread_mutex_unlock(&all->lock);
    if (worker && work->release_worker)
        work->release_worker(worker);
    return NULL;
}

static void watch(state *all) {
    for (collect_in_turn(all); all->working > 0; collect_in_turn(all)) {
        struct timespec until;
        clock_gettime(CLOCK_REALTIME, &until);
        until.tv_nsec += TICK_NANOSECONDS;
        until.tv_sec += until.tv_nsec / 1000000000;
        until.tv_nsec %= 1000000000;
        pthread_cond_timedwait(&all->finished, &all->lock, &until);
        double fraction = fmin(all->done_bytes / all->total_bytes, 1);
        pthread_mutex_unlock(&all->lock);
        sst_job_tick(all->job, fraction);
        pthread_mutex_lock(&all->lock);
    }
}

static size_t count_threads(const sst_corpus *corpus, const sst_work *work) {
    size_t most_tasks = 0;
    for (size_t i = 0; i < corpus->count; i++)
        most_tasks +=
            1 + (work->split ? (size_t)corpus->files[i].bytes / SMALLEST_SPLIT_FILE * 4 : 0);
    return sst_max_size(1, sst_min_size((size_t)sst_thread_count(corpus->job), most_tasks));
}

sst_status sst_work_run(sst_corpus *corpus, const sst_work *work) {
    sst_job *job = corpus->job;
    size_t count = count_threads(corpus, work), started = 0;
    state all = {.work = work,
                 .corpus = corpus,
                 .job = job,
                 .lock = PTHREAD_MUTEX_INITIALIZER,
                 .room = PTHREAD_COND_INITIALIZER,
                 .finished = PTHREAD_COND_INITIALIZER,
                 .ring = sst_job_array(job, count * TASKS_A_THREAD, sizeof(slot)),
                 .ring_size = count * TASKS_A_THREAD,
                 .next = {.corpus = corpus, .part_count = 1, .state = &all}};
    pthread_t *threads = sst_job_array(job, count, sizeof *threads);
    SST_TRY(sst_job_check(job));
    for (size_t i = 0; i < corpus->count; i++)
        all.total_bytes += (double)(corpus->files[i].bytes + 1);
    job->stage = work->stage;
    pthread_mutex_lock(&all.lock);
    while (count > 1 && started < count &&
           pthread_create(&threads[started], NULL, work_through, &all) == 0)
        started++;
    all.working = (int)started;
    all.alone = started == 0;
    watch(&all);
    pthread_mutex_unlock(&all.lock);
    if (all.alone)
        work_through(&all);
    for (size_t i = 0; i < started; i++)
        pthread_join(threads[i], NULL);
    release_shared(all.next.shared);
    if (!work->quiet && !corpus->checked && !is_ending(&all))
        sst_corpus_check_channels(corpus);
    corpus->checked |= !work->quiet;
    sst_job_tick(job, 1);
    SST_TRY(sst_job_check(job));
    return all.stop_status ? sst_fail(all.stop_status, "%s", all.stop_message) : SST_OK;
}
