/** @file
 * A job's table in memory: typed columns, each one plain array that NumPy or R can view in place.
 *
 * Columns never change once they are handed over, so threads may share them, and they outlast the
 * job. Everything that they lend lasts until sst_columns_free().
 */
#ifndef SPEECHSTRUCT_IO_COLUMNS_H
#define SPEECHSTRUCT_IO_COLUMNS_H

#include <speechstruct/common.h>

SST_BEGIN_DECLS

/** An empty cell among integers. It is R's `NA_integer_`. */
#define SST_MISSING_INTEGER INT32_MIN

/** What a column holds. */
typedef enum sst_column_type {
    SST_COLUMN_NUMBER = 0,  /**< `double`, unrounded; NaN is an empty cell. */
    SST_COLUMN_INTEGER = 1, /**< `int32_t`; #SST_MISSING_INTEGER is an empty cell. */
    SST_COLUMN_TEXT = 2     /**< `int32_t` indices in the levels, from 0; -1 is an empty cell. */
} sst_column_type;

/** One column. It only grows at the end. */
typedef struct sst_column {
    const char *name;          /**< As in the header of the CSV file. */
    sst_column_type type;      /**< Which of the two arrays holds the cells. */
    const double *numbers;     /**< One a row for #SST_COLUMN_NUMBER; otherwise NULL. */
    const int32_t *integers;   /**< One a row for the other types; otherwise NULL. */
    const char *const *levels; /**< The different texts, in UTF-8, in order of first appearance. */
    size_t level_count;        /**< How many they are. */
} sst_column;

/** Columns of one length. */
typedef struct sst_columns sst_columns;

/** Frees columns. */
SST_API void sst_columns_free(sst_columns *columns);

/** The number of rows. */
SST_API size_t sst_columns_row_count(const sst_columns *columns);

/** The column with `index`, from 0, or NULL past the last. */
SST_API const sst_column *sst_columns_get(const sst_columns *columns, size_t index);

/** The column with this name, or NULL. */
SST_API const sst_column *sst_columns_find(const sst_columns *columns, const char *name);

SST_END_DECLS

#endif
