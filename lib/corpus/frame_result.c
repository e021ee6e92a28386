#include "corpus/frame_result.h"

#include "io/write/output.h"

#include <math.h>

bool sst_frame_result_is_table(const sst_job *job) {
    return job->result.format <= SST_TABLE_JSON;
}

void sst_add_frame_columns(sst_job *job, double shift) {
    int decimals = 3;
    while (decimals < 9 && fabs(remainder(shift / 2 * pow(10, decimals), 1)) > 1e-6)
        decimals++;
    sst_add_text_column(job, "file");
    sst_add_fixed_column(job, decimals, "time");
}

/* One recording goes to the file named, or to standard output; anything else to a folder. */
static sst_status name_files(sst_frame_result *to, sst_job *job) {
    const sst_corpus *corpus = &job->corpus;
    const char *path = job->result.path, *format = job->result.formats[job->result.format];
    if (!path)
        return SST_REFUSE("--format %s needs --output", format);
    bool is_file =
        strcmp(path, "-") == 0 ||
        (!sst_path_is_folder(path) && sst_index_of_extension(path, job->result.formats) >= 0);
    if (corpus->count > 1 && is_file)
        return SST_REFUSE("a %s file holds one recording; use --format %s -o FOLDER for these %zu",
                          format, format, corpus->count);
    if (to->format != SST_FRAMES_FORMANT && sst_result_is_terminal(job))
        return SST_REFUSE("%s is not text; name a file with -o", format);
    bool searched = corpus->count != 1 || strcmp(corpus->files->path, job->sources->path) != 0;
    if (is_file || (!searched && !sst_path_is_folder(path)))
        return sst_check_output(job, path);
    to->paths = sst_output_names(corpus, path, format);
    return sst_job_check(job);
}

sst_status sst_frame_result_open(sst_frame_result *to, sst_job *job) {
    to->job = job;
    if (!sst_frame_result_is_table(job))
        return name_files(to, job);
    sst_rows *rows;
    SST_TRY(sst_result_start_table(job, &rows));
    to->direct =
        job->corpus.count == 1 &&
        (job->result.output ? sst_output_is_draft(job->result.output) : !job->result.on_batch);
    return SST_OK;
}

void sst_frame_part_clear(void *part) {
    sst_frame_part *held = part;
    sst_rows_clear(&held->own_rows);
    sst_spool_clear(&held->frames);
    sst_recording_clear(&held->opened);
    held->rows = NULL;
}

static sst_status start_rows(sst_frame_part *held, sst_job *job) {
    held->rows = &held->own_rows;
    return sst_rows_start_part(held->rows, job);
}

sst_status sst_frame_result_begin(sst_frame_result *to, sst_task *task) {
    sst_frame_part *held = task->result;
    if (!sst_frame_result_is_table(to->job))
        return SST_OK;
    held->rows = &to->job->result.rows;
    return to->live ? SST_OK : start_rows(held, to->job);
}

typedef struct frame_file {
    const sst_frame_result *to;
    sst_spool *frames;
    sst_frame_writer *writer;
} frame_file;

static sst_status push_frames(void *context, void *values, size_t size) {
    frame_file *file = context;
    return sst_frame_writer_push(file->writer, values, size / sizeof(float) / file->to->dimension);
}

static sst_status write_frames(void *context, sst_output *output) {
    frame_file *file = context;
    const sst_frame_result *to = file->to;
    if (to->write_textgrid)
        return to->write_textgrid(to->context, output, file->frames);
    SST_TRY(sst_frame_writer_new(&file->writer, output, to->format, to->dimension, to->shift));
    sst_status status = sst_spool_drain(file->frames, push_frames, file);
    if (status == SST_OK)
        status = sst_frame_writer_finish(file->writer);
    sst_frame_writer_free(file->writer);
    return status;
}

static sst_status write_file(const sst_frame_result *to, size_t index, sst_spool *frames) {
    const char *path = to->paths ? to->paths[index] : to->job->result.path;
    if (to->write_textgrid && strcmp(path, "-") != 0 && sst_identify(path).is_regular)
        return SST_FAIL(SST_ERROR_FILE, "%s exists and may hold your labels, so it is left alone",
                        path);
    return sst_result_write_file(to->job, path, write_frames, &(frame_file){to, frames, NULL});
}

sst_status sst_frame_result_end(const sst_frame_result *to, sst_task *task) {
    sst_frame_part *held = task->result;
    sst_recording_close_audio(&held->opened);
    return held->rows || task->part_count > 1 ? SST_OK
                                              : write_file(to, task->file_index, &held->frames);
}

sst_status sst_frame_result_collect(sst_frame_result *to, sst_task *task) {
    sst_frame_part *held = task->result, *pending = &to->pending;
    sst_rows *table = &to->job->result.rows;
    bool last = task->part + 1 == task->part_count;
    if (held->rows == table || (!held->rows && task->part_count == 1))
        return SST_OK;
    if (!held->rows) {
        SST_TRY(sst_spool_move(&pending->frames, &held->frames));
        return last ? write_file(to, task->file_index, &pending->frames) : SST_OK;
    }
    if (task->part_count == 1 || to->direct)
        return sst_task_stop(task, sst_rows_move(table, held->rows));
    if (!pending->rows)
        SST_TRY(start_rows(pending, to->job));
    SST_TRY(sst_rows_move(pending->rows, held->rows));
    return last ? sst_task_stop(task, sst_rows_move(table, pending->rows)) : SST_OK;
}

void sst_frame_result_abandon(sst_frame_result *to) {
    sst_frame_part_clear(&to->pending);
    if (to->direct || to->live)
        atomic_store(&to->job->result.filled, false);
}
