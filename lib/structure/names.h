/* A set of distinct names, numbered in the order of their adding and searched by bisection. */
#ifndef SST_STRUCTURE_NAMES_H
#define SST_STRUCTURE_NAMES_H

#include <speechstruct/common.h>

typedef struct sst_name_table {
    char **text;
    size_t *sorted; /* the numbers, in order of their names */
    size_t count, text_capacity, sorted_capacity;
} sst_name_table;

/* The number of the name that is the `length` bytes at `text`, or `names->count`. */
size_t sst_name_table_find(const sst_name_table *names, const char *text, size_t length);

/* The same, adding the name if it is new. */
sst_status sst_name_table_intern(sst_name_table *names, const char *text, size_t length,
                                 size_t *number);

void sst_name_table_clear(sst_name_table *names);

/* NULL when memory runs out. */
char *sst_copy_text(const char *text, size_t length);

#endif
