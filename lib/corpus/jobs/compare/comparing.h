/* Comparing named structures, with messages that use their names. */
#ifndef SST_CORPUS_COMPARING_H
#define SST_CORPUS_COMPARING_H

#include <speechstruct/comparison.h>

#include "corpus/jobs/structure/structures.h"

enum {
    SST_CAUTION_SIZE = 200
};

/* Sets the defaults, and adds --equalise and --pool-streams. */
void sst_declare_comparison_options(sst_job *job, sst_comparison_options *options);

/* Refuses structures whose settings differ, naming two of them. */
sst_status sst_comparing_check_settings(const sst_named_structure *items, size_t count);

/* The same, and also refuses unlabelled recordings with different numbers of segments. */
sst_status sst_comparing_check_alike(const sst_named_structure *items, size_t count);

/* Matches the structures' events in silence. */
sst_status sst_comparing_match(sst_job *job, sst_comparison **comparison,
                               const sst_named_structure *items, size_t count,
                               const sst_comparison_options *options);

/* Names the events that were left out, and returns how many they are. */
size_t sst_comparing_report_omitted(sst_job *job, const sst_comparison *comparison,
                                    const sst_named_structure *items);

/* Both of those, with a word on what differing events do to the estimator. */
sst_status sst_comparing_start(sst_job *job, sst_comparison **comparison,
                               const sst_named_structure *items, size_t count,
                               const sst_comparison_options *options);

/* Whether all are single unlabelled recordings. Any two are then aligned, and compared as 0 and 1.
 */
bool sst_comparing_can_align(const sst_structure_list *list);
sst_status sst_comparing_align(sst_job *job, sst_comparison **comparison,
                               const sst_named_structure *first, const sst_named_structure *second,
                               const sst_comparison_options *options);

/* Says so, and gives true, if their band or noise could explain part of their distance. */
bool sst_comparing_warn_of_conditions(sst_job *job, const sst_named_structure *first,
                                      const sst_named_structure *second);

/* The distances between at least two and at most `limit` structures.  */
sst_status sst_comparing_matrix(sst_job *job, double **distances, const sst_structure_list *list,
                                size_t limit, const sst_comparison_options *options);

/* The structures' names, or NULL without memory. */
const char **sst_comparing_names(sst_job *job, const sst_structure_list *list);

#endif
