/* Bytes that wait their turn: in memory while they are few, and then in a temporary file. */
#ifndef SST_IO_SPOOL_H
#define SST_IO_SPOOL_H

#include "io/buffer.h"

#include <stdio.h>

/* Starts zeroed. */
typedef struct sst_spool {
    sst_buffer recent;
    FILE *older;
} sst_spool;

/* Takes the next `size` bytes, which it may change. They are aligned as malloc() aligns. */
typedef sst_status (*sst_spool_sink)(void *context, void *bytes, size_t size);

sst_status sst_spool_add(sst_spool *spool, const void *bytes, size_t size);

/* Hands all the bytes to `sink`, never parting those that were added together, and empties the
 * spool whatever the result. */
sst_status sst_spool_drain(sst_spool *spool, sst_spool_sink sink, void *context);

/* Drains `from` onto the end of `spool`. */
sst_status sst_spool_move(sst_spool *spool, sst_spool *from);

void sst_spool_clear(sst_spool *spool);

#endif
