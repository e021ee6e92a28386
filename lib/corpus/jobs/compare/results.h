/* What the job `compare` gives. */
#ifndef SST_CORPUS_COMPARE_RESULTS_H
#define SST_CORPUS_COMPARE_RESULTS_H

#include "corpus/jobs/compare/comparing.h"
#include "corpus/jobs/compare/sizes.h"

typedef enum sst_compare_table {
    SST_COMPARE_DISTANCES,
    SST_COMPARE_DISTORTIONS,
    SST_COMPARE_MERGERS,
    SST_COMPARE_NEAREST,
    SST_COMPARE_ORDER,
    SST_COMPARE_TREE,
    SST_COMPARE_CHART,
    SST_COMPARE_SIZES
} sst_compare_table;

enum {
    SST_COMPARE_DIGITS = 6
};

typedef struct sst_compare_request {
    sst_compare_table show;
    const char *templates_path;
    sst_structure_request structures;
    sst_comparison_options options;
    sst_structure_list list, templates;
    sst_sizes sizes;
} sst_compare_request;

typedef struct sst_compared_pair {
    const sst_named_structure *own, *other;
    const sst_comparison *comparison;
    size_t own_index, other_index; /* in it */
} sst_compared_pair;

/* The columns that follow name, reference and distance; and a pair's rows. */
void sst_add_pair_columns(sst_job *job, sst_compare_table show);
sst_status sst_write_pair(sst_rows *table, sst_compare_table show, const sst_compared_pair *pair);

/* Distances, distortions, mergers, the nearest template or the order. A structure that cannot be
 * compared with the templates joins the job's failures. */
sst_status sst_write_compared_matches(sst_job *job, const sst_compare_request *asked);

sst_status sst_write_compared_tree(sst_job *job, const sst_compare_request *asked);
sst_status sst_write_compared_chart(sst_job *job, const sst_compare_request *asked);
sst_status sst_write_compared_sizes(sst_job *job, const sst_sizes *sizes);

#endif
