/* What the job `compare` gives. */
#ifndef SST_CORPUS_COMPARE_RESULTS_H
#define SST_CORPUS_COMPARE_RESULTS_H

#include "corpus/jobs/compare/comparing.h"
#include "corpus/jobs/compare/sizes.h"

typedef enum sst_compare_table {
    SST_COMPARE_DISTANCES,
    SST_COMPARE_DISTORTIONS,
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

/* Distances, distortions, the nearest template or the order. A structure that cannot be compared
 * with the templates joins the job's failures. */
sst_status sst_write_compared_matches(sst_job *job, const sst_compare_request *asked);

sst_status sst_write_compared_tree(sst_job *job, const sst_compare_request *asked);
sst_status sst_write_compared_chart(sst_job *job, const sst_compare_request *asked);
sst_status sst_write_compared_sizes(sst_job *job, const sst_sizes *sizes);

#endif
