#ifndef SST_IO_LABELS_SOURCE_H
#define SST_IO_LABELS_SOURCE_H

#include <stdbool.h>

/* Whether the path has an extension under which a recording's labels are looked for. */
bool sst_path_is_labels(const char *path);

#endif
