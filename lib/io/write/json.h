/* JSON that is no table, with the texts and numbers that a table would have. */
#ifndef SST_IO_JSON_H
#define SST_IO_JSON_H

#include "io/buffer.h"

/* Starts zeroed. The first failure stays in `status`. The caller frees `text.bytes`. */
typedef struct sst_json {
    sst_buffer text;
    sst_status status;
} sst_json;

/* Appends `format` as it is, but with each ' as ", and a value for each of %s (a text, quoted and
 * escaped), %g (a number, or null if it is not finite), %d and %zu. */
void sst_json_add(sst_json *json, const char *format, ...) SST_PRINTF(2, 3);

#endif
