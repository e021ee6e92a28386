#ifndef SST_IO_LABELS_ANNOTATION_H
#define SST_IO_LABELS_ANNOTATION_H

#include <speechstruct/io/annotation.h>

#include "io/buffer.h"

struct sst_annotation {
    char *path;
    double start, end; /* of the recording, where the file says; otherwise both 0 */
    sst_buffer names;
    sst_tier *tiers;
    size_t tier_count;
};

#endif
