/* Kaldi's and NIST's time-marked files: recording, channel, start, duration and label on a line. */
#ifndef SST_IO_CTM_H
#define SST_IO_CTM_H

#include "io/labels/draft.h"

/* Consecutive lines of one recording. */
typedef struct sst_ctm_run {
    sst_span recording, body;
    size_t first_line;
} sst_ctm_run;

/* It points into the file's text. Zero it first, and free `runs` when done. */
typedef struct sst_ctm {
    sst_ctm_run *runs; /* by recording */
    size_t count, capacity;
} sst_ctm;

bool sst_is_ctm(const char *path, sst_span text);
/* Adds one tier for each recording, if there are several. */
sst_status sst_parse_ctm(sst_draft *draft, sst_span text);

sst_status sst_ctm_index(sst_ctm *ctm, sst_span rest);
/* Adds the labels of one recording, whose path has had its extension removed. */
sst_status sst_ctm_read(const sst_ctm *ctm, sst_span path, sst_draft *draft);

#endif
