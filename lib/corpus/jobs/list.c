/* Every kind of job. One that is added here becomes a command, and a function in Python and R. */
#include "corpus/job.h"

extern const sst_job_kind sst_track_job, sst_measure_job, sst_train_job, sst_cepstra_job;
extern const sst_job_kind sst_structure_job, sst_compare_job, sst_assess_job;
extern const sst_job_kind sst_labels_job, sst_conditions_job;

static const sst_job_kind *const KINDS[] = {
    &sst_track_job,   &sst_measure_job, &sst_train_job,  &sst_cepstra_job,    &sst_structure_job,
    &sst_compare_job, &sst_assess_job,  &sst_labels_job, &sst_conditions_job,
};

const sst_job_help *sst_job_list(size_t index) {
    return index < SST_COUNT_OF(KINDS) ? &KINDS[index]->help : NULL;
}

sst_status sst_job_new(sst_job **job, const char *name) {
    if (job)
        *job = NULL;
    for (size_t i = 0; job && name && i < SST_COUNT_OF(KINDS); i++)
        if (strcmp(KINDS[i]->help.name, name) == 0)
            return sst_job_new_of_kind(job, KINDS[i]);
    return SST_REFUSE("'%s' is not a job", name ? name : "");
}
