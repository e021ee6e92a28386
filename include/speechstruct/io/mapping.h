/** @file
 * Label maps, groups and scores: tables that give each name a text or a number.
 *
 * They are read as spreadsheets save them: with commas, semicolons or tabs, in UTF-8, UTF-16 or
 * Windows-1252, with decimal commas, title rows, blank rows and further columns. Headers are
 * matched in any case, and a table of two columns needs none.
 */
#ifndef SPEECHSTRUCT_IO_MAPPING_H
#define SPEECHSTRUCT_IO_MAPPING_H

#include <speechstruct/common.h>

SST_BEGIN_DECLS

/** What a table holds, which decides the headers that are looked for. */
typedef enum sst_mapping_kind {
    /** `label` or `from`, to `event` or `to`. An empty event is kept as an empty text. */
    SST_MAPPING_LABELS = 0,
    /** `file`, `speaker` or `name`, to `group`; or `file` to `speaker`. */
    SST_MAPPING_GROUPS = 1,
    /** `name`, `file`, `speaker` or `group`, to `score`. Several rows for one name, or several
     * columns such as `rater 1` and `rater 2`, are averaged. Missing scores are passed over. */
    SST_MAPPING_SCORES = 2
} sst_mapping_kind;

/** One name and its value. */
typedef struct sst_mapping_entry {
    const char *name; /**< UTF-8 in normal form C; never empty. */
    const char *text; /**< The event or the group; empty for scores. */
    double number;    /**< The score; NaN for the other kinds. */
} sst_mapping_entry;

/** A table that was read. It is immutable, so threads may share it. */
typedef struct sst_mapping sst_mapping;

/** Reads a table. A name that is given two different texts gives #SST_ERROR_FORMAT. */
SST_API sst_status sst_mapping_read(sst_mapping **mapping, const char *path, sst_mapping_kind kind);

/** Frees a table. */
SST_API void sst_mapping_free(sst_mapping *mapping);

/** The number of different names. */
SST_API size_t sst_mapping_count(const sst_mapping *mapping);

/** The entry with `index`, in order of first appearance from 0, or NULL past the last. */
SST_API const sst_mapping_entry *sst_mapping_get(const sst_mapping *mapping, size_t index);

/** The entry with exactly this name, or NULL. It takes logarithmic time. */
SST_API const sst_mapping_entry *sst_mapping_find(const sst_mapping *mapping, const char *name);

SST_END_DECLS

#endif
