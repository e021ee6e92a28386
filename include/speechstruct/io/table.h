/** @file
 * Rows of text and numbers, written as CSV, TSV or JSON, the same in every locale.
 *
 * Give a row's cells from left to right, then call sst_table_end_row(), which reports any failure.
 * The output is UTF-8 with no byte-order mark. In CSV and TSV, text that a spreadsheet would run
 * (`=1+1`, `@SUM(A1)`) gets one leading apostrophe; phone symbols such as `@` and `@0` do not.
 */
#ifndef SPEECHSTRUCT_IO_TABLE_H
#define SPEECHSTRUCT_IO_TABLE_H

#include <speechstruct/io/output.h>

SST_BEGIN_DECLS

/** How rows are written. */
typedef enum sst_table_format {
    SST_TABLE_CSV = 0, /**< A header line, then commas, with quotes as in RFC 4180. */
    SST_TABLE_TSV = 1, /**< The same with tabs. */
    SST_TABLE_JSON = 2 /**< An array with one object a row. An empty cell is `null`. */
} sst_table_format;

/** A table being written, or a part of one. It belongs to one thread at a time. */
typedef struct sst_table sst_table;

/** Starts a table with `column_count` named columns on `output`, which must outlast it. */
SST_API sst_status sst_table_new(sst_table **table, sst_output *output, sst_table_format format,
                                 const char *const *columns, size_t column_count);

/** Makes a part of `table`, which keeps its rows until sst_table_append(), so that threads can
 * format rows at once. Beyond 2 MB they wait in a temporary file. It may be called while another
 * thread writes to `table`, which must outlast the part. */
SST_API sst_status sst_table_new_part(sst_table **part, const sst_table *table);

/** Frees a table or a part, dropping rows that were not yet passed on. */
SST_API void sst_table_free(sst_table *table);

/** Adds a cell of UTF-8 text, or an empty cell for NULL. Invalid bytes are written as `\xNN`. */
SST_API void sst_table_text(sst_table *table, const char *text);

/** Adds a number with `decimals` (0 to 9) places, or an empty cell if it is NaN or infinite. */
SST_API void sst_table_fixed(sst_table *table, double value, int decimals);

/** Adds a number with `digits` (1 to 17) significant digits as `%g` writes it, or an empty cell if
 * it is NaN or infinite. With 0 it gets as many digits as read back to the same `double`. */
SST_API void sst_table_number(sst_table *table, double value, int digits);

/** Ends a row, which must have one cell a column. */
SST_API sst_status sst_table_end_row(sst_table *table);

/** Moves the rows of `part` to the end of `table`, which may be a part too. `part` is left empty,
 * ready for more rows. */
SST_API sst_status sst_table_append(sst_table *table, sst_table *part);

/** Passes the rows so far through the output, for a reader that follows a pipe. */
SST_API sst_status sst_table_flush(sst_table *table);

/** Ends the table. The caller then commits the output. */
SST_API sst_status sst_table_finish(sst_table *table);

SST_END_DECLS

#endif
