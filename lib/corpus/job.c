#include "corpus/job.h"

#include "io/write/cells.h"

#include <stddef.h>
#include <stdio.h>

struct sst_job_block {
    struct sst_job_block *next;
    max_align_t bytes[];
};

void *sst_job_array(sst_job *job, size_t count, size_t size) {
    struct sst_job_block *block =
        count < SIZE_MAX / 2 / size ? calloc(1, sizeof *block + count * size) : NULL;
    if (!block) {
        atomic_store(&job->out_of_memory, true);
        return NULL;
    }
    pthread_mutex_lock(&job->lock);
    block->next = job->blocks;
    job->blocks = block;
    pthread_mutex_unlock(&job->lock);
    return block->bytes;
}

/* The array is full, and moves, whenever its count is a power of two. */
void *sst_job_append(sst_job *job, void *items_pointer, size_t *count, size_t size) {
    char *items;
    memcpy((void *)&items, items_pointer, sizeof items);
    if ((*count & (*count - 1)) == 0) {
        char *larger = sst_job_array(job, 2 * *count + 1, size);
        if (!larger)
            return NULL;
        items = *count ? memcpy(larger, items, *count * size) : larger;
        memcpy(items_pointer, (void *)&items, sizeof items);
    }
    return memset(items + (*count)++ * size, 0, size);
}

const char *sst_job_text_of(sst_job *job, const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    char *text = sst_job_array(job, size, 1);
    if (text)
        vsnprintf(text, size, format, again);
    va_end(again);
    return text ? text : "";
}

const char *sst_job_text(sst_job *job, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *text = sst_job_text_of(job, format, arguments);
    va_end(arguments);
    return text;
}

const char *sst_job_path(sst_job *job, const char *path) {
    path = sst_job_text(job, "%s", path);
#ifdef _WIN32
    for (char *slash = (char *)path; (slash = strchr(slash, '\\'));)
        *slash = '/';
#endif
    return path;
}

const char *sst_job_normal_text(sst_job *job, const char *text) {
    char *normal = NULL;
    if (sst_text_normalise(text, &normal) == SST_ERROR_MEMORY)
        atomic_store(&job->out_of_memory, true);
    text = sst_job_text(job, "%s", normal ? normal : text);
    free(normal);
    return text;
}

sst_status sst_job_check(sst_job *job) {
    if (atomic_load(&job->out_of_memory))
        return SST_NO_MEMORY();
    return atomic_load(&job->cancelled) ? SST_FAIL(SST_ERROR_CANCELLED, "interrupted") : SST_OK;
}

sst_status sst_job_new_of_kind(sst_job **job, const sst_job_kind *kind) {
    *job = NULL;
    sst_job *made = calloc(1, sizeof *made);
    if (!made || pthread_mutex_init(&made->lock, NULL) != 0) {
        free(made);
        return SST_NO_MEMORY();
    }
    made->kind = kind;
    made->stage = "";
    made->options.heading = "Options";
    sst_corpus_start(&made->corpus, made);
    made->state = sst_job_array(made, 1, kind->state_size);
    if (made->state)
        kind->declare(made, made->state);
    if (sst_job_check(made) != SST_OK) {
        sst_job_free(made);
        return SST_NO_MEMORY();
    }
    *job = made;
    return SST_OK;
}

void sst_job_free(sst_job *job) {
    if (!job)
        return;
    if (job->state && job->kind->release)
        job->kind->release(job->state);
    sst_result_release(&job->result);
    sst_corpus_release(&job->corpus);
    sst_set_clear(&job->protected_files);
    for (struct sst_job_block *block = job->blocks, *next; block; block = next) {
        next = block->next;
        free(block);
    }
    pthread_mutex_destroy(&job->lock);
    free(job);
}

const sst_job_help *sst_job_about(const sst_job *job) {
    return &job->kind->help;
}

static sst_status add_source(sst_job *job, sst_source source) {
    if (!job || !source.path || job->started)
        return SST_FAIL(SST_ERROR_ARGUMENT, "an input needs a name, and a job that has not run");
    source.path = sst_job_path(job, source.path);
    sst_source *added = SST_JOB_APPEND(job, job->sources, job->source_count);
    if (added)
        *added = source;
    return sst_job_check(job);
}

sst_status sst_job_add_path(sst_job *job, const char *path) {
    return add_source(job, (sst_source){.path = path});
}

sst_status sst_job_add_samples(sst_job *job, const char *name, const float *samples, size_t count,
                               double sample_rate) {
    if (!samples || !(sample_rate >= SST_MIN_SAMPLE_RATE && sample_rate <= SST_MAX_SAMPLE_RATE))
        return SST_FAIL(SST_ERROR_ARGUMENT, "a recording needs samples, at %d to %d Hz",
                        SST_MIN_SAMPLE_RATE, SST_MAX_SAMPLE_RATE);
    return add_source(job, (sst_source){name, samples, count, sample_rate});
}

void sst_job_on_progress(sst_job *job, sst_job_progress progress, void *context) {
    job->progress = progress;
    job->progress_context = context;
}

void sst_job_on_problem(sst_job *job, sst_problem_handler handler, void *context) {
    job->on_problem = handler;
    job->problem_context = context;
}

void sst_job_cancel(sst_job *job) {
    atomic_store(&job->cancelled, true);
}

int sst_job_tick(void *context, double fraction) {
    sst_job *job = context;
    if (job->progress && !atomic_load(&job->cancelled) &&
        job->progress(job->progress_context, job->stage, fraction))
        sst_job_cancel(job);
    return sst_job_check(job) != SST_OK;
}

/* The library's messages about a file name it already. */
static void add_problem(sst_job *job, sst_problem problem) {
    if (problem.subject) {
        const char *name = strcmp(problem.subject, "-") == 0 ? "standard input" : problem.subject;
        size_t length = strlen(name);
        if (strncmp(problem.message, name, length) != 0 || problem.message[length] != ':')
            problem.message = sst_job_text(job, "%s: %s", name, problem.message);
        problem.subject = sst_job_text(job, "%s", problem.subject);
    }
    sst_buffer valid = {0}; /* a file's name need not be UTF-8 */
    if (sst_add_valid_text(&valid, problem.message) == SST_OK)
        problem.message = sst_job_text(job, "%s", valid.bytes);
    else
        atomic_store(&job->out_of_memory, true);
    free(valid.bytes);
    sst_problem *added = SST_JOB_APPEND(job, job->problems, job->problem_count);
    if (added)
        *added = problem;
    if (job->on_problem && !atomic_load(&job->out_of_memory))
        job->on_problem(job->problem_context, added);
}

void sst_note(sst_job *job, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *text = sst_job_text_of(job, format, arguments);
    va_end(arguments);
    add_problem(job, (sst_problem){SST_SEVERITY_NOTE, SST_OK, NULL, text});
}

void sst_warn(sst_job *job, const char *subject, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *text = sst_job_text_of(job, format, arguments);
    va_end(arguments);
    add_problem(job, (sst_problem){SST_SEVERITY_WARNING, SST_OK, subject, text});
}

sst_status sst_leave_out(sst_job *job, const char *subject, sst_status status) {
    if (status == SST_OK || sst_if_fatal(status))
        return status;
    job->failures++;
    add_problem(job, (sst_problem){SST_SEVERITY_FAILURE, status, subject,
                                   sst_job_text(job, "%s", sst_error_message())});
    return SST_OK;
}

const sst_problem *sst_job_problem(const sst_job *job, size_t index) {
    return index < job->problem_count ? &job->problems[index] : NULL;
}

/* If every input failed, an older result is worth more than an empty one. */
static sst_status first_failure(const sst_job *job) {
    const sst_problem *problem = job->problems;
    while (problem->severity != SST_SEVERITY_FAILURE)
        problem++;
    return sst_fail(problem->status == SST_ERROR_ARGUMENT ? SST_ERROR_DATA : problem->status, "%s",
                    problem->message);
}

sst_status sst_job_run(sst_job *job) {
    if (!job || job->started)
        return SST_FAIL(SST_ERROR_ARGUMENT, "a job runs once");
    job->started = true;
    SST_TRY(sst_job_check(job));
    if (job->source_count == 0)
        return SST_FAIL(SST_ERROR_ARGUMENT, "missing %s", job->kind->help.operands);
    sst_status status = job->kind->run(job, job->state), ending = sst_job_check(job);
    status = ending ? ending : status;
    if (status == SST_OK && job->failures && !atomic_load(&job->result.filled))
        status = first_failure(job);
    SST_TRY(sst_result_end(job, status));
    if (job->failures == 0)
        return SST_OK;
    return sst_fail(SST_ERROR_INCOMPLETE, "%zu %s left out; the rest are done", job->failures,
                    job->failures == 1 ? "input was" : "inputs were");
}
