/* The mean of all the structures, or of each group's, as in section 4.2 of the paper. */
#include "corpus/jobs/compare/comparing.h"

static const char *group_of(const sst_named_structure *item) {
    return item->group ? item->group : "average";
}

static sst_status average_group(sst_job *job, const sst_structure_list *list, const char *group,
                                sst_named_structure *members, const sst_structure **parts,
                                sst_structure_list *averages) {
    size_t count = 0;
    for (const sst_named_structure *one = list->items; one < list->items + list->count; one++)
        if (strcmp(group_of(one), group) == 0) {
            members[count] = *one;
            parts[count++] = one->structure;
        }
    SST_TRY(sst_comparing_check_alike(members, count));
    sst_structure *average;
    SST_TRY(sst_structure_average(&average, parts, count));
    sst_structure_warn(job, group, average);
    return sst_structures_add(job, averages, sst_job_text(job, "%s", group), average)
               ? SST_OK
               : SST_NO_MEMORY();
}

sst_status sst_structures_average(sst_job *job, sst_structure_list *list) {
    SST_TRY(sst_structures_keep_sized(job, list));
    sst_named_structure *members = sst_job_array(job, list->count, sizeof *members);
    const sst_structure **parts = sst_job_array(job, list->count, sizeof(sst_structure *));
    sst_structure_list averages = {0};
    sst_set groups = {0};
    sst_status status = sst_job_check(job);
    for (size_t i = 0; i < list->count && status == SST_OK; i++)
        status = sst_set_add(&groups, group_of(&list->items[i]), NULL, NULL);
    for (size_t g = 0; g < groups.count && status == SST_OK; g++) {
        status = average_group(job, list, groups.items[g], members, parts, &averages);
        if (groups.count > 1)
            status = sst_leave_out(job, groups.items[g], status);
    }
    sst_set_clear(&groups);
    sst_structures_clear(list);
    *list = averages;
    return status;
}
