/* What the writers of formats need of an output. */
#ifndef SST_IO_OUTPUT_H
#define SST_IO_OUTPUT_H

#include <speechstruct/io/output.h>

#include <stdbool.h>

/* Whether nothing shows until the commit. */
bool sst_output_is_draft(const sst_output *output);

/* Call before the first write. Bytes for a pipe then wait until the commit. */
sst_status sst_output_hold(sst_output *output);

/* Overwrites the bytes of the first write to a held output. */
sst_status sst_output_rewrite_start(sst_output *output, const void *bytes, size_t size);

#endif
