/* The forms in which the job `structure` gives its structures. */
#ifndef SST_CORPUS_STRUCTURE_RESULTS_H
#define SST_CORPUS_STRUCTURE_RESULTS_H

#include "corpus/jobs/structure/structures.h"

typedef enum sst_structure_table {
    SST_SHOW_EDGES,
    SST_SHOW_SIZES,
    SST_SHOW_EVENTS,
    SST_SHOW_BOUNDARIES
} sst_structure_table;

/* One object, or an array of them if `several`. */
sst_status sst_write_structure_json(sst_job *job, const sst_structure_list *list, bool several);

sst_status sst_write_structure_table(sst_job *job, const sst_structure_list *list,
                                     sst_structure_table show);

/* To a file, one file each in a folder, or as products. */
sst_status sst_write_stored_structures(sst_job *job, const sst_structure_list *list);

#endif
