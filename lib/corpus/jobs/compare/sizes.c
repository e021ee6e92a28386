#include "corpus/jobs/compare/sizes.h"

#include "corpus/jobs/compare/comparing.h"

#include <speechstruct/scores.h>

#include <math.h>

void sst_declare_scores_option(sst_job *job, sst_sizes *sizes) {
    sst_declare_input(
        job, "scores", "FILE", &sizes->scores_path,
        "A table of listeners' scores, with the columns name and score, to correlate with "
        "the sizes.");
}

/* Leaves NULL if the structures share too little, as stressed and unstressed vowels do. */
static sst_status match_events(sst_job *job, sst_comparison **shared,
                               const sst_structure_list *list) {
    sst_status status = sst_comparing_match(job, shared, list->items, list->count, NULL);
    return status == SST_ERROR_DATA ? SST_OK : status;
}

/* A size depends on which events it covers, and its interval cannot be cut down afterward. So
 * structures whose events differ are made again from those that they share. */
static sst_status gather_alike(sst_job *job, const sst_structure_request *request,
                               sst_structure_list *list, sst_comparison **shared) {
    sst_structure_request second = *request;
    SST_TRY(sst_structures_gather(job, request, job->sources, job->source_count, list));
    SST_TRY(sst_structures_keep_sized(job, list));
    if (list->count == 0)
        return SST_OK;
    if (isnan(sst_structure_size(list->items[0].structure)))
        return SST_FAIL(SST_ERROR_DATA, "no structure has a size");
    SST_TRY(match_events(job, shared, list));
    if (!*shared)
        sst_warn(job, NULL,
                 "the structures share fewer than two events, so each size is over its own");
    if (!*shared || !sst_comparing_report_omitted(job, *shared, list->items))
        return SST_OK;

    second.events = (sst_texts){(const char **)sst_comparison_events(*shared),
                                sst_comparison_event_count(*shared)};
    second.again = true;
    sst_structures_clear(list);
    sst_status status = sst_structures_gather(job, &second, job->sources, job->source_count, list);
    sst_comparison_free(*shared);
    *shared = NULL;
    SST_TRY(status);
    SST_TRY(sst_structures_keep_sized(job, list));
    return list->count ? match_events(job, shared, list) : SST_OK;
}

static void fill_rows(sst_job *job, sst_sizes *sizes, const sst_comparison *shared) {
    sizes->rows = sst_job_array(job, sizes->list.count, sizeof *sizes->rows);
    for (size_t k = 0; sizes->rows && k < sizes->list.count; k++) {
        const sst_structure *structure = sizes->list.items[k].structure;
        bool whole =
            !shared || sst_comparison_event_count(shared) == sst_structure_count(structure);
        const sst_bootstrap *interval = whole ? sst_structure_bootstrap(structure) : NULL;
        sizes->rows[k] = (sst_size_row){.name = sizes->list.items[k].name,
                                        .size = whole ? sst_structure_size(structure)
                                                      : sst_comparison_size(shared, k),
                                        .low = interval ? interval->size_low : NAN,
                                        .high = interval ? interval->size_high : NAN,
                                        .confidence = interval ? interval->confidence : NAN,
                                        .score = NAN,
                                        .standardised = NAN};
    }
}

static void look_up_scores(sst_job *job, sst_sizes *sizes, const sst_mapping *table) {
    size_t found = 0;
    for (sst_size_row *row = sizes->rows; row < sizes->rows + sizes->list.count; row++) {
        const sst_mapping_entry *entry = sst_find_row_of_path(job, table, row->name);
        row->score = entry ? entry->number : NAN;
        if (isnan(row->score))
            sst_warn(job, NULL, "%s has no score for %s", sizes->scores_path, row->name);
        else
            found++;
    }
    if (found < sst_mapping_count(table))
        sst_warn(job, NULL, "%zu of the names in %s have no structure",
                 sst_mapping_count(table) - found, sizes->scores_path);
}

static sst_status correlate(sst_job *job, sst_sizes *sizes) {
    size_t count = sizes->list.count, scored = 0;
    double *values = sst_job_array(job, 3 * count, sizeof *values);
    SST_TRY(sst_job_check(job));
    double *scores = values + count, *standardised = scores + count;
    for (const sst_size_row *row = sizes->rows; row < sizes->rows + count; row++)
        if (!isnan(row->score)) {
            values[scored] = row->size;
            scores[scored++] = row->score;
        }
    sst_status status =
        sst_scores_correlate(values, scores, scored, &sizes->correlation, standardised);
    for (sst_size_row *row = sizes->rows; status == SST_OK && row < sizes->rows + count; row++)
        if (!isnan(row->score))
            row->standardised = *standardised++;

    return status ? SST_FAIL(status == SST_ERROR_ARGUMENT ? SST_ERROR_DATA : status, "%s: %s",
                             sizes->scores_path, sst_error_message())
                  : SST_OK;
}

sst_status sst_sizes_gather(sst_job *job, const sst_structure_request *request, sst_sizes *sizes) {
    sst_mapping *table = NULL;
    sst_comparison *shared = NULL;
    sizes->correlation = NAN;

    if (sizes->scores_path)
        SST_TRY(sst_mapping_read(&table, sizes->scores_path, SST_MAPPING_SCORES));
    sst_status status = gather_alike(job, request, &sizes->list, &shared);
    if (status == SST_OK && sizes->list.count)
        fill_rows(job, sizes, shared);
    if (sizes->rows && table)
        look_up_scores(job, sizes, table);
    if (sizes->rows && table)
        status = correlate(job, sizes);
    sst_comparison_free(shared);
    sst_mapping_free(table);
    return status;
}
