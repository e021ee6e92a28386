#include "corpus/jobs/compare/comparing.h"

void sst_declare_comparison_options(sst_job *job, sst_comparison_options *options) {
    sst_comparison_options_init(options, sizeof *options);
    options->progress = sst_job_tick;
    options->progress_context = job;
    sst_declare_switch(
        job, "equalise", &options->equalise_sizes,
        "Scale each structure to size 1 before comparing, so that only shapes count.");
    sst_declare_switch(
        job, "pool-streams", &options->pool_streams,
        "Compare the edges that the streams make together, and not stream by stream.");
}

sst_status sst_comparing_check_settings(const sst_named_structure *items, size_t count) {
    for (size_t k = 1; k < count; k++) {
        sst_status status = sst_structure_check_compatible(items[0].structure, items[k].structure);
        if (status != SST_OK)
            return SST_FAIL(status, "%s and %s: %s", items[0].name, items[k].name,
                            sst_error_message());
    }
    return SST_OK;
}

/* The third of ten segments is not the third of twenty, though they have one name. */
sst_status sst_comparing_check_alike(const sst_named_structure *items, size_t count) {
    SST_TRY(sst_comparing_check_settings(items, count));
    size_t first = sst_structure_segments(items[0].structure);
    for (size_t k = 1; k < count; k++) {
        size_t length = sst_structure_segments(items[k].structure);
        if (first && length && length != first)
            return SST_FAIL(SST_ERROR_INCOMPATIBLE,
                            "%s has %zu segments and %s has %zu; make them with one --segments N",
                            items[0].name, first, items[k].name, length);
    }
    return SST_OK;
}

size_t sst_comparing_report_omitted(sst_job *job, const sst_comparison *comparison,
                                    const sst_named_structure *items) {
    const char *event;
    size_t omitted = 0;
    for (size_t lacking; (event = sst_comparison_omitted(comparison, omitted, &lacking)); omitted++)
        sst_warn(job, NULL, "'%s' is left out of the comparison, because %s lacks it", event,
                 items[lacking].name);
    return omitted;
}

static void report_estimator(sst_job *job, const sst_structure *structure) {
    const sst_structure_method *method = sst_structure_settings(structure);
    if (method->dimension && method->estimator != SST_ESTIMATOR_PLAIN)
        sst_warn(job, NULL,
                 "%s edges depend on the set of events, and these sets differ; "
                 "make the structures with one --events list to avoid that",
                 sst_estimator_name(method->estimator));
}

sst_status sst_comparing_match(sst_job *job, sst_comparison **comparison,
                               const sst_named_structure *items, size_t count,
                               const sst_comparison_options *options) {
    *comparison = NULL;
    SST_TRY(sst_comparing_check_alike(items, count));
    const sst_structure **structures = sst_job_array(job, count, sizeof(sst_structure *));
    SST_TRY(sst_job_check(job));
    for (size_t k = 0; k < count; k++)
        structures[k] = items[k].structure;
    job->stage = "compare";
    sst_status status = sst_comparison_new(comparison, structures, count, options);
    return status == SST_ERROR_INCOMPATIBLE
               ? SST_FAIL(status, "%s with --equalise", sst_error_message())
               : status;
}

bool sst_comparing_can_align(const sst_structure_list *list) {
    for (size_t k = 0; k < list->count; k++)
        if (!sst_structure_can_align(list->items[k].structure))
            return false;
    return true;
}

sst_status sst_comparing_align(sst_job *job, sst_comparison **comparison,
                               const sst_named_structure *first, const sst_named_structure *second,
                               const sst_comparison_options *options) {
    sst_structure *aligned[2];
    sst_comparison_options shapes = *options;
    shapes.equalise_sizes = 1;
    *comparison = NULL;
    SST_TRY(sst_job_check(job));
    sst_status status = sst_structure_align(first->structure, second->structure, aligned);
    if (status == SST_OK)
        status = sst_comparison_new(comparison, (const sst_structure *const *)aligned, 2, &shapes);
    sst_structure_free(aligned[0]);
    sst_structure_free(aligned[1]);
    return status
               ? SST_FAIL(status, "%s and %s: %s", first->name, second->name, sst_error_message())
               : SST_OK;
}

static sst_status align_all(sst_job *job, double *distances, const sst_structure_list *list,
                            const sst_comparison_options *options) {
    size_t count = list->count;
    job->stage = "align";
    for (size_t a = 1; a < count; a++) {
        sst_job_tick(job, (double)(a * a) / (double)(count * count));
        for (size_t b = 0; b < a; b++) {
            sst_comparison *pair;
            SST_TRY(sst_comparing_align(job, &pair, &list->items[a], &list->items[b], options));
            distances[a * count + b] = distances[b * count + a] =
                sst_comparison_distance(pair, 0, 1);
            sst_comparison_free(pair);
        }
    }
    return SST_OK;
}

sst_status sst_comparing_start(sst_job *job, sst_comparison **comparison,
                               const sst_named_structure *items, size_t count,
                               const sst_comparison_options *options) {
    SST_TRY(sst_comparing_match(job, comparison, items, count, options));
    if (sst_comparing_report_omitted(job, *comparison, items))
        report_estimator(job, items[0].structure);
    return SST_OK;
}

bool sst_comparing_warn_of_conditions(sst_job *job, const sst_named_structure *first,
                                      const sst_named_structure *second) {
    char text[SST_CAUTION_SIZE];
    bool differ =
        sst_structure_conditions_differ(first->structure, second->structure, text, sizeof text);
    if (differ)
        sst_warn(job, NULL, "the recordings of %s and %s could explain part of their distance: %s",
                 first->name, second->name, text);
    return differ;
}

sst_status sst_comparing_matrix(sst_job *job, double **distances, const sst_structure_list *list,
                                size_t limit, const sst_comparison_options *options) {
    *distances = NULL;
    if (list->count < 2)
        return SST_FAIL(SST_ERROR_DATA, "there is only one structure, %s; see --by",
                        list->items->name);
    if (list->count > limit)
        return SST_FAIL(SST_ERROR_LIMIT, "%zu structures are more than the limit of %zu",
                        list->count, limit);
    *distances = sst_job_array(job, list->count * list->count, sizeof **distances);
    SST_TRY(sst_job_check(job));
    for (size_t k = 1; k < list->count; k++)
        sst_comparing_warn_of_conditions(job, &list->items[k], &list->items[0]);
    if (sst_comparing_can_align(list))
        return align_all(job, *distances, list, options);
    sst_comparison *comparison;
    SST_TRY(sst_comparing_start(job, &comparison, list->items, list->count, options));
    sst_status status = sst_comparison_matrix(comparison, *distances);
    sst_comparison_free(comparison);
    return status;
}

const char **sst_comparing_names(sst_job *job, const sst_structure_list *list) {
    const char **names = sst_job_array(job, list->count, sizeof *names);
    for (size_t k = 0; names && k < list->count; k++)
        names[k] = list->items[k].name;
    return names;
}
