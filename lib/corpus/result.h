/* A job's result: a table, or products such as a model. With the option `output` it goes to a file,
 * which the job commits if it ends well; otherwise it stays in memory. */
#ifndef SST_CORPUS_RESULT_H
#define SST_CORPUS_RESULT_H

#include <speechstruct/io/job.h>
#include <speechstruct/io/table.h>

#include "io/write/spool.h"

#include <stdatomic.h>
#include <stdbool.h>

typedef struct sst_column_format {
    const char *name;
    sst_column_type type;
    int decimals, digits; /* as text; `digits` counts if `decimals` is negative */
} sst_column_format;

/* Rows on their way: the table's own, or a part that a thread fills until its turn comes. */
typedef struct sst_rows {
    sst_job *job;
    const sst_column_format *columns;
    size_t column_count, column;
    sst_table *text; /* for a file; otherwise the cells are packed in the next two */
    sst_buffer row;
    sst_spool waiting;
    sst_status status;
} sst_rows;

typedef struct sst_result {
    const char *path; /* the option `output`: NULL for memory, "-" for standard output */
    int format;       /* an index in `formats` */
    const char *const *formats;
    sst_output *output;
    sst_column_format *columns;
    size_t column_count;
    sst_rows rows;
    sst_columns *table; /* in memory, or the batch that is being filled */
    sst_batch_handler on_batch;
    void *batch_context;
    size_t batch_rows;
    sst_product *products;
    size_t product_count;
    atomic_bool filled; /* a row, a product or a file was given */
} sst_result;

/* "csv", "tsv" and "json", in the order of sst_table_format. */
extern const char *const sst_table_formats[];

/* --output and --format. `formats` are also the extensions, and the first is the default. */
void sst_declare_output(sst_job *job, const char *const *formats);

/* Without --format, lets the extension of --output choose it. */
sst_status sst_result_settle_format(sst_job *job);

/* Opens the output, if there is one and it is not open. Call it once the corpus is found and before
 * the work, so that a wrong path is refused at once. */
sst_status sst_result_open(sst_job *job);

/* Whether there is an output that is a folder, or ends with a slash; or is a terminal. */
bool sst_result_is_folder(const sst_job *job);
bool sst_result_is_terminal(const sst_job *job);

/* The table's columns, whose names are formats as for printf(). Every number of a column is written
 * with its `decimals`, or its significant `digits` (0: as many as identify it). */
void sst_add_text_columns(sst_job *job, const char *names); /* such as "file,speaker" */
void sst_add_text_column(sst_job *job, const char *name, ...) SST_PRINTF(2, 3);
void sst_add_integer_column(sst_job *job, const char *name, ...) SST_PRINTF(2, 3);
void sst_add_fixed_column(sst_job *job, int decimals, const char *name, ...) SST_PRINTF(3, 4);
void sst_add_number_column(sst_job *job, int digits, const char *name, ...) SST_PRINTF(3, 4);

/* Starts the table, in the format that the result has by now, and lends its rows. */
sst_status sst_result_start_table(sst_job *job, sst_rows **rows);

/* A row's cells from left to right, and its end, which reports any failure. NULL and NaN are empty.
 * Integers are given as numbers. */
void sst_rows_text(sst_rows *rows, const char *text);
void sst_rows_number(sst_rows *rows, double value);
sst_status sst_rows_end(sst_rows *rows);

/* Parts, for any thread. One is cleared whatever happened, even if it is still zeroed. */
sst_status sst_rows_start_part(sst_rows *part, sst_job *job);
sst_status sst_rows_move(sst_rows *rows, sst_rows *part);
void sst_rows_clear(sst_rows *part);

/* Passes on the table's rows so far, for a reader that follows live. */
sst_status sst_result_flush(sst_job *job);

/* Writes the bytes to the output, or keeps a copy as a product (see sst_product). */
sst_status sst_result_give(sst_job *job, const char *kind, const char *name, const void *bytes,
                           size_t size);

/* Writes a further file, whole, and the folders above it. For any thread. */
typedef sst_status (*sst_file_writer)(void *context, sst_output *output);
sst_status sst_result_write_file(sst_job *job, const char *path, sst_file_writer write,
                                 void *context);

/* protect.c: the one rule for every output. sst_protect() adds a file that the job reads, though
 * the corpus and the options that sst_declare_input() declared are there already. */
sst_status sst_protect(sst_job *job, const char *path);
sst_status sst_protect_recording(sst_job *job, const char *path);
sst_status sst_check_output(sst_job *job, const char *path);

/* columns.c: the table in memory. A row is packed: a double for each number, and for each text a
 * byte that says whether there is one, and then the text with its zero. */
sst_status sst_columns_new(sst_columns **columns, const sst_column_format *formats, size_t count);
sst_status sst_columns_add_row(sst_columns *columns, const char **packed);

/* For job.c. Commits the result if `status` is SST_OK, and otherwise drops it. */
sst_status sst_result_end(sst_job *job, sst_status status);
void sst_result_release(sst_result *result);

#endif
