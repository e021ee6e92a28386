#include <speechstruct/io/table.h>

#include "io/numbers.h"
#include "io/write/cells.h"
#include "io/write/spool.h"

#include <math.h>

enum {
    PASSED_BYTES = 1 << 15 /* rows go to the output, or a part's spool, once they fill this */
};

/* Text often repeats down a column, so each remembers how its last text was formatted. */
typedef struct recent_text {
    sst_buffer given, formatted;
} recent_text;

struct sst_table {
    sst_output *output; /* NULL in a part */
    sst_table_format format;
    size_t column_count, column;
    sst_buffer *keys; /* JSON's `"name":` for each column; a part borrows its table's */
    recent_text *recent;
    /* Every cell ends in a delimiter, which a row's end overwrites. In JSON every row starts with
     * a comma, which is dropped from the first as it goes to the output. */
    sst_buffer rows;
    sst_spool waiting; /* a part's earlier rows */
    char delimiter;
    bool any_passed;
    sst_status status;
};

static sst_status make_table(sst_table **table, sst_table_format format, size_t column_count) {
    sst_table *made = sst_allocate(1, sizeof *made);
    recent_text *recent = sst_allocate(column_count, sizeof *recent);
    if (!made || !recent) {
        free(made);
        free(recent);
        return SST_NO_MEMORY();
    }
    *made = (sst_table){.format = format, .column_count = column_count, .recent = recent};
    made->delimiter = format == SST_TABLE_TSV ? '\t' : ',';
    *table = made;
    return SST_OK;
}

static sst_status name_columns(sst_table *table, const char *const *columns) {
    if (table->format != SST_TABLE_JSON) {
        for (size_t i = 0; i < table->column_count; i++)
            sst_table_text(table, columns[i]);
        return sst_table_end_row(table);
    }
    table->keys = sst_allocate(table->column_count, sizeof *table->keys);
    if (!table->keys)
        return SST_NO_MEMORY();
    for (size_t i = 0; i < table->column_count; i++) {
        SST_TRY(sst_buffer_add_text(&table->keys[i], i == 0 ? ",\n{" : ""));
        SST_TRY(sst_add_text_cell(&table->keys[i], columns[i] ? columns[i] : "", SST_TABLE_JSON));
        SST_TRY(sst_buffer_add_text(&table->keys[i], ":"));
    }
    return SST_OK;
}

sst_status sst_table_new(sst_table **table, sst_output *output, sst_table_format format,
                         const char *const *columns, size_t column_count) {
    if (table)
        *table = NULL;
    if (!table || !output || !columns || column_count == 0 || (unsigned)format > SST_TABLE_JSON)
        return SST_FAIL(SST_ERROR_ARGUMENT, "a table needs an output, a format and columns");
    SST_TRY(make_table(table, format, column_count));
    (*table)->output = output;
    sst_status status = name_columns(*table, columns);
    if (status != SST_OK) {
        sst_table_free(*table);
        *table = NULL;
    }
    return status;
}

sst_status sst_table_new_part(sst_table **part, const sst_table *table) {
    if (part)
        *part = NULL;
    if (!part || !table)
        return SST_FAIL(SST_ERROR_ARGUMENT, "a part needs a table");
    SST_TRY(make_table(part, table->format, table->column_count));
    (*part)->keys = table->keys;
    return SST_OK;
}

void sst_table_free(sst_table *table) {
    if (!table)
        return;
    for (size_t i = 0; i < table->column_count; i++) {
        free(table->recent[i].given.bytes);
        free(table->recent[i].formatted.bytes);
        if (table->output && table->keys)
            free(table->keys[i].bytes);
    }
    if (table->output)
        free(table->keys);
    sst_spool_clear(&table->waiting);
    free(table->recent);
    free(table->rows.bytes);
    free(table);
}

/* Where the next cell's `size` bytes go, or NULL if the row has gone wrong. */
static inline char *start_cell(sst_table *table, size_t size) {
    size_t column = table->column++;
    if (column >= table->column_count)
        return NULL;
    size_t key_size = table->keys ? table->keys[column].size : 0;
    if (sst_buffer_reserve(&table->rows, key_size + size + 1) != SST_OK) {
        table->status = SST_ERROR_MEMORY;
        return NULL;
    }
    char *out = table->rows.bytes + table->rows.size;
    return table->keys ? (char *)memcpy(out, table->keys[column].bytes, key_size) + key_size : out;
}

static inline void end_cell(sst_table *table, char *end) {
    *end = table->delimiter;
    table->rows.size = (size_t)(end + 1 - table->rows.bytes);
}

static void add_cell(sst_table *table, const char *bytes, size_t size) {
    char *out = start_cell(table, size);
    if (out)
        end_cell(table, (char *)memcpy(out, bytes, size) + size);
}

static void add_empty_cell(sst_table *table) {
    add_cell(table, "null", table->keys ? 4 : 0);
}

static sst_status recall_text(recent_text *recent, const char *text, sst_table_format format) {
    if (recent->given.size > 0 && strcmp(recent->given.bytes, text) == 0)
        return SST_OK;
    recent->given.size = recent->formatted.size = 0;
    SST_TRY(sst_add_text_cell(&recent->formatted, text, format));
    return sst_buffer_add_text(&recent->given, text);
}

void sst_table_text(sst_table *table, const char *text) {
    if (!text || table->column >= table->column_count) {
        add_empty_cell(table);
        return;
    }
    recent_text *recent = &table->recent[table->column];
    if (recall_text(recent, text, table->format) == SST_OK)
        add_cell(table, recent->formatted.bytes, recent->formatted.size);
    else
        table->status = SST_ERROR_MEMORY;
}

/* Like start_cell(), but it deals with the numbers that are not to be formatted. */
static inline char *start_number(sst_table *table, double value, bool precision_is_valid) {
    if (!precision_is_valid)
        table->status = SST_ERROR_ARGUMENT;
    else if (isfinite(value))
        return start_cell(table, SST_NUMBER_ROOM);
    add_empty_cell(table);
    return NULL;
}

void sst_table_fixed(sst_table *table, double value, int decimals) {
    char *out = start_number(table, value, decimals >= 0 && decimals <= 9);
    if (out)
        end_cell(table, sst_format_fixed(out, value, decimals));
}

void sst_table_number(sst_table *table, double value, int digits) {
    char *out = start_number(table, value, digits >= 0 && digits <= 17);
    if (out)
        end_cell(table, sst_format_number(out, value, digits));
}

/* Fails unless the table holds whole, sound rows. */
static sst_status check_rows(const sst_table *table) {
    if (table->status == SST_ERROR_MEMORY)
        return SST_NO_MEMORY();
    if (table->status != SST_OK || table->column != 0)
        return SST_FAIL(SST_ERROR_ARGUMENT, "a row needs %zu cells, each of a possible precision",
                        table->column_count);
    return SST_OK;
}

static sst_status send_rows(void *context, void *bytes, size_t size) {
    sst_table *table = context;
    if (size == 0)
        return SST_OK;
    if (!table->output)
        return sst_spool_add(&table->waiting, bytes, size);
    if (table->keys && !table->any_passed)
        *(char *)bytes = '[';
    table->any_passed = true;
    return sst_output_write(table->output, bytes, size);
}

/* Sends the rows that `from` has in memory. */
static sst_status pass_on(sst_table *table, sst_table *from) {
    size_t size = from->rows.size;
    from->rows.size = 0;
    return send_rows(table, from->rows.bytes, size);
}

static inline sst_status pass_on_if_full(sst_table *table) {
    return table->rows.size < PASSED_BYTES ? SST_OK : pass_on(table, table);
}

sst_status sst_table_end_row(sst_table *table) {
    if (table->column != table->column_count && table->status == SST_OK)
        table->status = SST_ERROR_ARGUMENT;
    table->column = 0;
    SST_TRY(check_rows(table));
    table->rows.bytes[table->rows.size - 1] = table->keys ? '}' : '\n';
    return pass_on_if_full(table);
}

sst_status sst_table_append(sst_table *table, sst_table *part) {
    if (part == table || part->output || part->format != table->format ||
        part->column_count != table->column_count)
        return SST_FAIL(SST_ERROR_ARGUMENT, "the rows are not a part of this table");
    SST_TRY(check_rows(table));
    SST_TRY(check_rows(part));
    SST_TRY(pass_on(table, table));
    SST_TRY(sst_spool_drain(&part->waiting, send_rows, table));
    return pass_on(table, part);
}

sst_status sst_table_flush(sst_table *table) {
    if (!table->output)
        return SST_FAIL(SST_ERROR_ARGUMENT, "a part has no output; append it to its table");
    SST_TRY(check_rows(table));
    SST_TRY(pass_on(table, table));
    return sst_output_flush(table->output);
}

sst_status sst_table_finish(sst_table *table) {
    SST_TRY(sst_table_flush(table));
    if (!table->keys)
        return SST_OK;
    return sst_output_write(table->output, table->any_passed ? "\n]\n" : "[]\n", 3);
}
