/* The sizes of several structures over the same events, beside listeners' scores. */
#ifndef SST_CORPUS_SIZES_H
#define SST_CORPUS_SIZES_H

#include "corpus/jobs/structure/structures.h"

typedef struct sst_size_row {
    const char *name;
    double size;
    double low, high, confidence; /* NaN without an interval */
    double score, standardised;   /* NaN without a score */
} sst_size_row;

/* Starts zeroed. Clear its list when done. */
typedef struct sst_sizes {
    const char *scores_path;
    sst_structure_list list;
    sst_size_row *rows; /* one for each structure */
    double correlation; /* NaN without scores */
} sst_sizes;

/* --scores. */
void sst_declare_scores_option(sst_job *job, sst_sizes *sizes);

/* In place of sst_structures_gather(). */
sst_status sst_sizes_gather(sst_job *job, const sst_structure_request *request, sst_sizes *sizes);

#endif
