/* The rows for one pair of structures: their distance, their distortions or their mergers. */
#include "corpus/jobs/compare/results.h"

static void add_numbers(sst_job *job, const char *first, const char *second, const char *third) {
    sst_add_number_column(job, SST_COMPARE_DIGITS, "%s", first);
    sst_add_number_column(job, SST_COMPARE_DIGITS, "%s", second);
    sst_add_number_column(job, SST_COMPARE_DIGITS, "%s", third);
}

void sst_add_pair_columns(sst_job *job, sst_compare_table show) {
    if (show == SST_COMPARE_DISTORTIONS) {
        sst_add_text_column(job, "event");
        add_numbers(job, "distortion", "low", "high");
    } else if (show == SST_COMPARE_MERGERS) {
        sst_add_text_columns(job, "from,to");
        add_numbers(job, "kept", "low", "high");
    } else {
        add_numbers(job, "correlation", "size", "reference_size");
        sst_add_integer_column(job, "events");
        sst_add_text_column(job, "most_distorted");
        sst_add_number_column(job, SST_COMPARE_DIGITS, "low");
        sst_add_number_column(job, SST_COMPARE_DIGITS, "high");
        sst_add_text_column(job, "caution");
    }
}

static void start_row(sst_rows *table, const sst_compared_pair *pair, double distance) {
    sst_rows_text(table, pair->own->name);
    sst_rows_text(table, pair->other->name);
    sst_rows_number(table, distance);
}

static sst_status write_mergers(sst_rows *table, const sst_compared_pair *pair, double distance) {
    const char *const *events = sst_comparison_events(pair->comparison);
    size_t count = sst_comparison_event_count(pair->comparison), pairs = count * (count - 1) / 2;
    sst_contrast *contrasts = sst_allocate(pairs, sizeof *contrasts);
    sst_status status = contrasts ? sst_comparison_mergers(pair->comparison, pair->own_index,
                                                           pair->other_index, contrasts)
                                  : SST_NO_MEMORY();
    for (size_t k = 0; k < pairs && status == SST_OK; k++) {
        start_row(table, pair, distance);
        sst_rows_text(table, events[contrasts[k].first]);
        sst_rows_text(table, events[contrasts[k].second]);
        sst_rows_number(table, contrasts[k].kept);
        sst_rows_number(table, contrasts[k].low);
        sst_rows_number(table, contrasts[k].high);
        status = sst_rows_end(table);
    }
    free(contrasts);
    return status;
}

/* `distortions` has room for their limits after them. */
static sst_status write_distortions(sst_rows *table, const sst_compared_pair *pair, double distance,
                                    double *distortions, const size_t *ranking) {
    size_t count = sst_comparison_event_count(pair->comparison);
    SST_TRY(sst_comparison_distortion_intervals(pair->comparison, pair->own_index,
                                                pair->other_index, distortions + count,
                                                distortions + 2 * count));
    for (size_t i = 0; i < count; i++) {
        start_row(table, pair, distance);
        sst_rows_text(table, sst_comparison_events(pair->comparison)[ranking[i]]);
        for (size_t column = 0; column < 3; column++)
            sst_rows_number(table, distortions[column * count + ranking[i]]);
        SST_TRY(sst_rows_end(table));
    }
    return SST_OK;
}

static sst_status write_distance(sst_rows *table, const sst_compared_pair *pair, double distance,
                                 const char *most_distorted) {
    const sst_comparison *comparison = pair->comparison;
    double low, high;
    char caution[SST_CAUTION_SIZE];
    SST_TRY(sst_comparison_distance_interval(comparison, pair->own_index, pair->other_index, &low,
                                             &high));
    bool differ = sst_structure_conditions_differ(pair->own->structure, pair->other->structure,
                                                  caution, sizeof caution);
    start_row(table, pair, distance);
    sst_rows_number(table,
                    sst_comparison_correlation(comparison, pair->own_index, pair->other_index));
    sst_rows_number(table, sst_comparison_size(comparison, pair->own_index));
    sst_rows_number(table, sst_comparison_size(comparison, pair->other_index));
    sst_rows_number(table, (double)sst_comparison_event_count(comparison));
    sst_rows_text(table, most_distorted);
    sst_rows_number(table, low);
    sst_rows_number(table, high);
    sst_rows_text(table, differ ? caution : NULL);
    return sst_rows_end(table);
}

sst_status sst_write_pair(sst_rows *table, sst_compare_table show, const sst_compared_pair *pair) {
    const sst_comparison *comparison = pair->comparison;
    double distance = sst_comparison_distance(comparison, pair->own_index, pair->other_index);
    if (show == SST_COMPARE_MERGERS)
        return write_mergers(table, pair, distance);
    size_t count = sst_comparison_event_count(comparison);
    double *distortions = sst_allocate(3 * count, sizeof *distortions);
    size_t *ranking = sst_allocate(count, sizeof *ranking);
    sst_status status = distortions && ranking
                            ? sst_comparison_distortions(comparison, pair->own_index,
                                                         pair->other_index, distortions, ranking)
                            : SST_NO_MEMORY();
    if (status == SST_OK && show == SST_COMPARE_DISTORTIONS)
        status = write_distortions(table, pair, distance, distortions, ranking);
    else if (status == SST_OK)
        status = write_distance(
            table, pair, distance,
            distortions[ranking[0]] > 0 ? sst_comparison_events(comparison)[ranking[0]] : NULL);
    free(distortions);
    free(ranking);
    return status;
}
