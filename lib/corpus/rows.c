/* A job's table. Its rows become text as they are given, or are packed to become columns. */
#include "corpus/job.h"

static void add_column(sst_job *job, sst_column_format format) {
    sst_column_format *added = SST_JOB_APPEND(job, job->result.columns, job->result.column_count);
    if (added)
        *added = format;
}

#define ADD_COLUMN(...)                                                                            \
    va_list arguments;                                                                             \
    va_start(arguments, name);                                                                     \
    add_column(job, (sst_column_format){sst_job_text_of(job, name, arguments), __VA_ARGS__});      \
    va_end(arguments)

void sst_add_text_column(sst_job *job, const char *name, ...) {
    ADD_COLUMN(SST_COLUMN_TEXT, 0, 0);
}

void sst_add_integer_column(sst_job *job, const char *name, ...) {
    ADD_COLUMN(SST_COLUMN_INTEGER, 0, 0);
}

void sst_add_fixed_column(sst_job *job, int decimals, const char *name, ...) {
    ADD_COLUMN(SST_COLUMN_NUMBER, decimals, 0);
}

void sst_add_number_column(sst_job *job, int digits, const char *name, ...) {
    ADD_COLUMN(SST_COLUMN_NUMBER, -1, digits);
}

void sst_add_text_columns(sst_job *job, const char *names) {
    for (int length; *names; names += length + (names[length] == ',')) {
        length = (int)strcspn(names, ",");
        sst_add_text_column(job, "%.*s", length, names);
    }
}

static sst_rows empty_rows(sst_job *job) {
    return (sst_rows){
        .job = job, .columns = job->result.columns, .column_count = job->result.column_count};
}

sst_status sst_result_start_table(sst_job *job, sst_rows **rows) {
    sst_result *result = &job->result;
    result->rows = empty_rows(job);
    *rows = &result->rows;
    sst_job_tick(job, 1);
    const char **names = sst_job_array(job, result->column_count, sizeof *names);
    SST_TRY(sst_job_check(job));
    if (!result->path)
        return sst_columns_new(&result->table, result->columns, result->column_count);
    SST_TRY(sst_result_open(job));
    for (size_t c = 0; c < result->column_count; c++)
        names[c] = result->columns[c].name;
    int format = sst_index_of_word(result->formats[result->format], sst_table_formats);
    return sst_table_new(&result->rows.text, result->output, (sst_table_format)format, names,
                         result->column_count);
}

sst_status sst_rows_start_part(sst_rows *part, sst_job *job) {
    *part = empty_rows(job);
    return job->result.path ? sst_table_new_part(&part->text, job->result.rows.text) : SST_OK;
}

void sst_rows_clear(sst_rows *part) {
    sst_table_free(part->text);
    sst_spool_clear(&part->waiting);
    free(part->row.bytes);
    *part = (sst_rows){0};
}

/* The next cell's column, or NULL if it does not take such a cell. */
static inline const sst_column_format *next_column(sst_rows *rows, bool is_text) {
    size_t index = rows->column++;
    if (index < rows->column_count && (rows->columns[index].type == SST_COLUMN_TEXT) == is_text)
        return &rows->columns[index];
    rows->status = SST_ERROR_ARGUMENT;
    return NULL;
}

static void pack(sst_rows *rows, const void *bytes, size_t size) {
    if (sst_buffer_add(&rows->row, bytes, size) != SST_OK)
        rows->status = SST_ERROR_MEMORY;
}

void sst_rows_text(sst_rows *rows, const char *text) {
    if (!next_column(rows, true))
        return;
    if (rows->text) {
        sst_table_text(rows->text, text);
        return;
    }
    pack(rows, &(char){text != NULL}, 1);
    if (text)
        pack(rows, text, strlen(text) + 1);
}

void sst_rows_number(sst_rows *rows, double value) {
    const sst_column_format *column = next_column(rows, false);
    if (!column)
        return;
    if (!rows->text)
        pack(rows, &value, sizeof value);
    else if (column->decimals >= 0)
        sst_table_fixed(rows->text, value, column->decimals);
    else
        sst_table_number(rows->text, value, column->digits);
}

static sst_status give_batch(sst_job *job) {
    sst_result *result = &job->result;
    sst_columns *batch = result->table;
    result->table = NULL;
    if (result->on_batch(result->batch_context, batch))
        sst_job_cancel(job);
    SST_TRY(sst_job_check(job));
    return sst_columns_new(&result->table, result->columns, result->column_count);
}

static sst_status unpack(void *context, void *bytes, size_t size) {
    sst_job *job = context;
    sst_result *result = &job->result;
    for (const char *next = bytes, *end = next + size; next < end;) {
        SST_TRY(sst_columns_add_row(result->table, &next));
        if (result->on_batch && sst_columns_row_count(result->table) >= result->batch_rows)
            SST_TRY(give_batch(job));
    }
    return SST_OK;
}

static sst_status reach_table(sst_job *job) {
    atomic_store_explicit(&job->result.filled, true, memory_order_relaxed);
    return sst_job_check(job);
}

sst_status sst_rows_end(sst_rows *rows) {
    if (rows->status == SST_ERROR_MEMORY)
        return SST_NO_MEMORY();
    if (rows->status != SST_OK || rows->column != rows->column_count)
        return SST_FAIL(SST_ERROR_FORMAT, "a row's cells do not match the table's columns");
    size_t size = rows->row.size;
    rows->column = rows->row.size = 0;
    bool is_part = rows != &rows->job->result.rows;
    SST_TRY(rows->text ? sst_table_end_row(rows->text)
            : is_part  ? sst_spool_add(&rows->waiting, rows->row.bytes, size)
                       : unpack(rows->job, rows->row.bytes, size));
    return is_part ? SST_OK : reach_table(rows->job);
}

sst_status sst_rows_move(sst_rows *rows, sst_rows *part) {
    bool is_part = rows != &rows->job->result.rows;
    SST_TRY(rows->text ? sst_table_append(rows->text, part->text)
            : is_part  ? sst_spool_move(&rows->waiting, &part->waiting)
                       : sst_spool_drain(&part->waiting, unpack, rows->job));
    return is_part ? SST_OK : reach_table(rows->job);
}

sst_status sst_result_flush(sst_job *job) {
    sst_result *result = &job->result;
    if (result->rows.text)
        return sst_table_flush(result->rows.text);
    return result->on_batch && sst_columns_row_count(result->table) ? give_batch(job) : SST_OK;
}

void sst_job_on_batch(sst_job *job, size_t rows, sst_batch_handler handler, void *context) {
    job->result.batch_rows = rows;
    job->result.on_batch = handler;
    job->result.batch_context = context;
}

sst_columns *sst_job_take_columns(sst_job *job) {
    sst_columns *table = job->result.table;
    job->result.table = NULL;
    return table;
}
