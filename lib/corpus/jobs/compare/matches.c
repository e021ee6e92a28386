/* Each structure against the templates, or against the other structures. */
#include "corpus/jobs/compare/results.h"

#include <math.h>

typedef struct matcher {
    sst_rows *table;
    const sst_comparison *comparison;
    const sst_named_structure *items; /* those of the comparison */
    double *distortions;
    size_t *ranking;
} matcher;

static void start_row(const matcher *m, size_t structure, size_t other) {
    sst_rows_text(m->table, m->items[structure].name);
    sst_rows_text(m->table, m->items[other].name);
    sst_rows_number(m->table, sst_comparison_distance(m->comparison, structure, other));
}

static sst_status write_pair(const matcher *m, sst_compare_table show, size_t structure,
                             size_t other) {
    const char *const *events = sst_comparison_events(m->comparison);
    size_t count = sst_comparison_event_count(m->comparison);
    SST_TRY(
        sst_comparison_distortions(m->comparison, structure, other, m->distortions, m->ranking));
    if (show == SST_COMPARE_DISTORTIONS) {
        for (size_t i = 0; i < count; i++) {
            start_row(m, structure, other);
            sst_rows_text(m->table, events[m->ranking[i]]);
            sst_rows_number(m->table, m->distortions[m->ranking[i]]);
            SST_TRY(sst_rows_end(m->table));
        }
        return SST_OK;
    }
    start_row(m, structure, other);
    sst_rows_number(m->table, sst_comparison_correlation(m->comparison, structure, other));
    sst_rows_number(m->table, sst_comparison_size(m->comparison, structure));
    sst_rows_number(m->table, sst_comparison_size(m->comparison, other));
    sst_rows_number(m->table, (double)count);
    sst_rows_text(m->table, m->distortions[m->ranking[0]] > 0 ? events[m->ranking[0]] : NULL);
    return sst_rows_end(m->table);
}

/* Each structure from `first` on meets those before it, or the nearest of all the others. */
static sst_status write_pairs(const sst_compare_request *asked, sst_rows *table,
                              const sst_comparison *comparison, const sst_named_structure *items,
                              size_t first, size_t count) {
    sst_job *job = table->job;
    size_t events = sst_comparison_event_count(comparison);
    matcher m = {table, comparison, items, sst_job_array(job, events, sizeof(double)),
                 sst_job_array(job, events, sizeof(size_t))};
    sst_status status = sst_job_check(job);
    for (size_t k = first; status == SST_OK && k < count; k++) {
        if (asked->show == SST_COMPARE_NEAREST)
            status = write_pair(&m, asked->show, k, sst_comparison_nearest(comparison, k));
        for (size_t other = 0; asked->show != SST_COMPARE_NEAREST && status == SST_OK && other < k;
             other++)
            status = write_pair(&m, asked->show, k, other);
    }

    return status;
}

static sst_status match_each_other(const sst_compare_request *asked, sst_rows *table) {
    const sst_structure_list *list = &asked->list;
    if (list->count < 2)
        return SST_FAIL(SST_ERROR_DATA, "there is only one structure, %s; see --by and --templates",
                        list->items->name);
    sst_comparison *comparison;
    SST_TRY(
        sst_comparing_start(table->job, &comparison, list->items, list->count, &asked->options));
    sst_status status = write_pairs(asked, table, comparison, list->items, 0, list->count);
    sst_comparison_free(comparison);
    return status;
}

/* A comparison of its own, so that what one structure lacks changes no other's result. */
static sst_status match_templates(const sst_compare_request *asked, sst_rows *table,
                                  const sst_named_structure *one) {
    size_t count = asked->templates.count;
    sst_named_structure *items = calloc(count + 1, sizeof *items);
    if (!items)
        return SST_NO_MEMORY();
    memcpy(items, asked->templates.items, count * sizeof *items);
    items[count] = *one;
    sst_comparison *comparison;
    sst_status status =
        sst_comparing_start(table->job, &comparison, items, count + 1, &asked->options);
    if (status == SST_OK)
        status = write_pairs(asked, table, comparison, items, count, count + 1);
    sst_comparison_free(comparison);
    free(items);
    return status;
}

static sst_status match_order(const sst_compare_request *asked, sst_rows *table,
                              const sst_named_structure *one) {
    const sst_named_structure *templates = asked->templates.items, *best = templates;
    size_t order[SST_MAX_ORDERED_EVENTS], best_order[SST_MAX_ORDERED_EVENTS] = {0};
    double least = INFINITY, distance;
    for (const sst_named_structure *t = templates; t < templates + asked->templates.count; t++) {
        SST_TRY(sst_comparison_find_order(one->structure, t->structure, &asked->options, order,
                                          &distance));
        if (distance < least) {
            least = distance;
            best = t;
            memcpy(best_order, order, sizeof order);
        }
    }
    for (size_t i = 0; i < sst_structure_count(one->structure); i++) {
        sst_rows_text(table, one->name);
        sst_rows_text(table, best->name);
        sst_rows_number(table, least);
        sst_rows_text(table, sst_structure_events(one->structure)[i]);
        sst_rows_text(table, sst_structure_events(best->structure)[best_order[i]]);
        SST_TRY(sst_rows_end(table));
    }
    return SST_OK;
}

static sst_status match_all(const sst_compare_request *asked, sst_rows *table) {
    if (!asked->templates.count)
        return match_each_other(asked, table);
    SST_TRY(sst_comparing_check_settings(asked->templates.items, asked->templates.count));
    size_t failures = 0;
    for (const sst_named_structure *one = asked->list.items;
         one < asked->list.items + asked->list.count; one++) {
        sst_status status =
            (asked->show == SST_COMPARE_ORDER ? match_order : match_templates)(asked, table, one);
        if (status == SST_ERROR_DATA || status == SST_ERROR_INCOMPATIBLE) {
            sst_leave_out(table->job, one->name, status);
            failures++;
        } else
            SST_TRY(status);
    }

    return failures < asked->list.count ? SST_OK
                                        : SST_FAIL(SST_ERROR_DATA, "nothing could be compared");
}

sst_status sst_write_compared_matches(sst_job *job, const sst_compare_request *asked) {
    sst_add_text_columns(job, "name,reference");
    sst_add_number_column(job, SST_COMPARE_DIGITS, "distance");
    if (asked->show == SST_COMPARE_ORDER) {
        sst_add_text_columns(job, "event,recognised");
    } else if (asked->show == SST_COMPARE_DISTORTIONS) {
        sst_add_text_column(job, "event");
        sst_add_number_column(job, SST_COMPARE_DIGITS, "distortion");
    } else {
        sst_add_number_column(job, SST_COMPARE_DIGITS, "correlation");
        sst_add_number_column(job, SST_COMPARE_DIGITS, "size");
        sst_add_number_column(job, SST_COMPARE_DIGITS, "reference_size");
        sst_add_integer_column(job, "events");
        sst_add_text_column(job, "most_distorted");
    }
    sst_rows *table;
    SST_TRY(sst_result_start_table(job, &table));
    return match_all(asked, table);
}
