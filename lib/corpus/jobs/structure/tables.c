/* Structures as tidy tables. */
#include "corpus/jobs/structure/results.h"

#include <math.h>

enum {
    DIGITS = 8,
    P_DIGITS = 3,
    TIME_DECIMALS = 6
};

static sst_status write_edges(sst_rows *table, const sst_named_structure *item) {
    const sst_structure *structure = item->structure;
    const sst_bootstrap *limits = sst_structure_bootstrap(structure);
    const double *errors = sst_structure_errors(structure);
    const double *p_values = sst_structure_p_values(structure);
    size_t count = sst_structure_count(structure);
    for (size_t i = 0; i < count; i++)
        for (size_t j = i + 1, cell = i * count + j; j < count; j++, cell++) {
            sst_rows_text(table, item->name);
            sst_rows_text(table, sst_structure_events(structure)[i]);
            sst_rows_text(table, sst_structure_events(structure)[j]);
            sst_rows_number(table, sst_structure_distances(structure)[cell]);
            sst_rows_number(table, limits ? limits->low[cell] : NAN);
            sst_rows_number(table, limits ? limits->high[cell] : NAN);
            sst_rows_number(table, errors ? errors[cell] : NAN);
            sst_rows_number(table, p_values ? p_values[cell] : NAN);
            SST_TRY(sst_rows_end(table));
        }
    return SST_OK;
}

static sst_status write_size(sst_rows *table, const sst_named_structure *item) {
    const sst_structure *structure = item->structure;
    const sst_bootstrap *limits = sst_structure_bootstrap(structure);
    size_t count = sst_structure_count(structure), tokens = 0;
    for (size_t e = 0; e < count; e++)
        tokens += sst_structure_tokens(structure)[e];
    sst_rows_text(table, item->name);
    sst_rows_number(table, (double)count);
    sst_rows_number(table, (double)tokens);
    sst_rows_number(table, sst_structure_size(structure));
    sst_rows_number(table, limits ? limits->size_low : NAN);
    sst_rows_number(table, limits ? limits->size_high : NAN);
    sst_rows_text(table, sst_structure_events(structure)[sst_structure_centre(structure)]);
    return sst_rows_end(table);
}

static sst_status write_event(sst_rows *table, const char *name, const char *event, double tokens,
                              const char *reason) {
    sst_rows_text(table, name);
    sst_rows_text(table, event);
    sst_rows_number(table, tokens);
    sst_rows_text(table, reason);
    return sst_rows_end(table);
}

static sst_status write_events(sst_rows *table, const sst_named_structure *item) {
    const sst_structure *structure = item->structure;
    for (size_t e = 0; e < sst_structure_count(structure); e++)
        SST_TRY(write_event(table, item->name, sst_structure_events(structure)[e],
                            (double)sst_structure_tokens(structure)[e], NULL));
    const char *event, *reason;
    for (size_t e = 0; (event = sst_structure_omitted(structure, e, &reason)); e++)
        SST_TRY(write_event(table, item->name, event, NAN, reason));
    return SST_OK;
}

static sst_status write_boundaries(sst_rows *table, const sst_named_structure *item) {
    for (size_t f = 0; f < item->found_count; f++)
        for (size_t i = 0; i < sst_labels_count(item->found[f].labels); i++) {
            const sst_found_labels *found = &item->found[f];
            const sst_interval *interval = &sst_labels_intervals(found->labels)[i];
            sst_rows_text(table, item->name);
            sst_rows_text(table, found->path);
            sst_rows_number(table, interval->start - found->offset);
            sst_rows_number(table, interval->end - found->offset);
            sst_rows_text(table, interval->text);
            SST_TRY(sst_rows_end(table));
        }
    return SST_OK;
}

static void add_numbers(sst_job *job, const char *first, const char *second, const char *third) {
    sst_add_number_column(job, DIGITS, "%s", first);
    sst_add_number_column(job, DIGITS, "%s", second);
    sst_add_number_column(job, DIGITS, "%s", third);
}

static void add_columns(sst_job *job, sst_structure_table show) {
    sst_add_text_column(job, "name");
    if (show == SST_SHOW_EDGES) {
        sst_add_text_columns(job, "from,to");
        add_numbers(job, "distance", "low", "high");
        sst_add_number_column(job, DIGITS, "error");
        sst_add_number_column(job, P_DIGITS, "p");
    } else if (show == SST_SHOW_SIZES) {
        sst_add_integer_column(job, "events");
        sst_add_integer_column(job, "tokens");
        add_numbers(job, "size", "low", "high");
        sst_add_text_column(job, "centre");
    } else if (show == SST_SHOW_EVENTS) {
        sst_add_text_column(job, "event");
        sst_add_integer_column(job, "tokens");
        sst_add_text_column(job, "omitted");
    } else {
        sst_add_text_column(job, "file");
        sst_add_fixed_column(job, TIME_DECIMALS, "start");
        sst_add_fixed_column(job, TIME_DECIMALS, "end");
        sst_add_text_column(job, "label");
    }
}

sst_status sst_write_structure_table(sst_job *job, const sst_structure_list *list,
                                     sst_structure_table show) {
    static sst_status (*const writers[])(sst_rows *, const sst_named_structure *) = {
        write_edges, write_size, write_events, write_boundaries};
    sst_rows *rows;
    add_columns(job, show);
    SST_TRY(sst_result_start_table(job, &rows));
    for (size_t i = 0; i < list->count; i++)
        SST_TRY(writers[show](rows, &list->items[i]));
    return SST_OK;
}
