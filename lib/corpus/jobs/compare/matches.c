/* Each structure against the templates, or against the other structures. */
#include "corpus/jobs/compare/results.h"

#include <math.h>

/* One warning is enough for a structure; the table has the rest. */
static sst_status write_pair(const sst_compare_request *asked, sst_rows *table,
                             const sst_compared_pair *pair, bool *warned) {
    *warned = *warned || sst_comparing_warn_of_conditions(table->job, pair->own, pair->other);
    SST_TRY(sst_job_check(table->job));
    return sst_write_pair(table, asked->show, pair);
}

/* Each structure from `first` on meets those before it, or the nearest of all the others. */
static sst_status write_pairs(const sst_compare_request *asked, sst_rows *table,
                              const sst_comparison *comparison, const sst_named_structure *items,
                              size_t first, size_t count) {
    bool nearest = asked->show == SST_COMPARE_NEAREST;
    for (size_t k = first; k < count; k++) {
        size_t other = nearest ? sst_comparison_nearest(comparison, k) : 0;
        bool warned = false;
        for (size_t end = nearest ? other + 1 : k; other < end; other++)
            SST_TRY(write_pair(asked, table,
                               &(sst_compared_pair){&items[k], &items[other], comparison, k, other},
                               &warned));
    }
    return SST_OK;
}

static sst_status write_aligned(const sst_compare_request *asked, sst_rows *table,
                                const sst_named_structure *one, const sst_named_structure *other,
                                bool *warned) {
    sst_comparison *comparison;
    SST_TRY(sst_comparing_align(table->job, &comparison, one, other, &asked->options));
    sst_status status =
        write_pair(asked, table, &(sst_compared_pair){one, other, comparison, 0, 1}, warned);
    sst_comparison_free(comparison);
    return status;
}

/* An unlabelled utterance is aligned with each of `count` others in turn. */
static sst_status match_aligned(const sst_compare_request *asked, sst_rows *table,
                                const sst_named_structure *one, const sst_named_structure *others,
                                size_t count) {
    const sst_named_structure *nearest = NULL;
    double least = INFINITY;
    bool warned = false;
    table->job->stage = "align";
    sst_job_tick(table->job, (double)(one - asked->list.items) / (double)asked->list.count);
    for (const sst_named_structure *other = others; other < others + count; other++) {
        sst_comparison *comparison;
        if (asked->show != SST_COMPARE_NEAREST) {
            SST_TRY(write_aligned(asked, table, one, other, &warned));
        } else if (other != one) {
            SST_TRY(sst_comparing_align(table->job, &comparison, one, other, &asked->options));
            double distance = sst_comparison_distance(comparison, 0, 1);
            sst_comparison_free(comparison);
            nearest = distance < least ? other : nearest;
            least = fmin(least, distance);
        }
    }
    return nearest ? write_aligned(asked, table, one, nearest, &warned) : SST_OK;
}

static sst_status match_each_other(const sst_compare_request *asked, sst_rows *table) {
    const sst_structure_list *list = &asked->list;
    if (list->count < 2)
        return SST_FAIL(SST_ERROR_DATA, "there is only one structure, %s; see --by and --templates",
                        list->items->name);
    if (sst_comparing_can_align(list)) {
        for (size_t k = 0; k < list->count; k++)
            SST_TRY(match_aligned(asked, table, &list->items[k], list->items,
                                  asked->show == SST_COMPARE_NEAREST ? list->count : k));
        return SST_OK;
    }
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
    if (sst_structure_can_align(one->structure) && sst_comparing_can_align(&asked->templates))
        return match_aligned(asked, table, one, asked->templates.items, count);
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
    if (asked->show == SST_COMPARE_ORDER)
        sst_add_text_columns(job, "event,recognised");
    else
        sst_add_pair_columns(job, asked->show);
    sst_rows *table;
    SST_TRY(sst_result_start_table(job, &table));
    return match_all(asked, table);
}
