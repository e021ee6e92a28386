/* A table of vowels as rows. Each kind of row is written once, by a function that first runs on a
 * blank to name the columns. */
#ifndef SST_CORPUS_MEASURE_TABLES_H
#define SST_CORPUS_MEASURE_TABLES_H

#include "corpus/jobs/measure/measuring.h"

enum {
    SST_INTEGER_CELL = -1, /* in place of a number of decimals */
    SST_HERTZ_DECIMALS = 1,
    SST_SCALE_DECIMALS = 4,
    SST_TIME_DECIMALS = 6,
    SST_SCALED_FORMANTS = 3
};

/* One of the columns that the tokens' fields make. */
typedef struct sst_field_column {
    const char *name;
    size_t occurrence; /* among a token's fields of that name */
    bool numeric;
} sst_field_column;

typedef struct sst_cells {
    sst_job *job;
    const sst_vowels *vowels;
    sst_rows *rows; /* NULL while the columns are named */
    sst_field_column *fields;
    size_t field_count;
} sst_cells;

/* cells.c */
void sst_text_cell(sst_cells *out, const char *text, const char *name, const char *suffix);
void sst_number_cell(sst_cells *out, double value, int decimals, const char *name, ...)
    SST_PRINTF(4, 5);
/* F1-F3 in Bark, and after Lobanov and Nearey. */
void sst_scale_cells(sst_cells *out, size_t speaker, const double *frequencies, const char *suffix);
extern const char *const sst_scale_names[]; /* by sst_vowel_scale, and then NULL */

/* Finds the tokens' fields: all, or those that each speaker has one value of. */
sst_status sst_find_field_columns(sst_cells *out, bool of_speakers);
void sst_field_cells(sst_cells *out, const sst_vowel *vowel);

/* "_20" for 0.2. */
const char *sst_point_suffix(sst_job *job, double point);
/* Whether a table of tokens has such a column of its own, and not from a field. */
bool sst_is_own_column(const char *name);

/* token_rows.c */
typedef struct sst_token_listing {
    bool is_long, least_certain;
    size_t review; /* how many, or 0 */
} sst_token_listing;

sst_status sst_write_tokens(const sst_measuring *measured, const sst_token_listing *listing);

/* speaker_rows.c: one row for each vowel of each speaker, or for each pair of them. */
sst_status sst_write_vowel_summary(const sst_measuring *measured);
sst_status sst_write_vowel_pairs(const sst_measuring *measured, double confidence);

#endif
