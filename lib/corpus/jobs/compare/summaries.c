/* All the structures at once: their tree, their chart and their sizes. */
#include "corpus/jobs/compare/results.h"

#include <speechstruct/chart.h>
#include <speechstruct/tree.h>

#include "io/write/cells.h"

/* A folder's name need not be UTF-8. */
static sst_status give_newick(sst_job *job, const sst_tree *tree, const char *const *names) {
    char *text;
    SST_TRY(sst_tree_newick(tree, names, &text));
    sst_buffer line = {0};
    sst_status status = sst_add_valid_text(&line, text);
    if (status == SST_OK)
        status = sst_buffer_add_text(&line, "\n");
    if (status == SST_OK)
        status = sst_result_give(job, "newick", "", line.bytes, line.size);
    free(line.bytes);
    free(text);
    return status;
}

sst_status sst_write_compared_tree(sst_job *job, const sst_compare_request *asked) {
    sst_tree_options options;
    sst_tree_options_init(&options, sizeof options);
    options.progress = sst_job_tick;
    options.progress_context = job;
    const char **names = sst_comparing_names(job, &asked->list);
    double *distances;
    sst_tree *tree;
    SST_TRY(
        sst_comparing_matrix(job, &distances, &asked->list, SST_MAX_TREE_LEAVES, &asked->options));
    job->stage = "tree";
    SST_TRY(sst_tree_new(&tree, distances, asked->list.count, &options));
    sst_status status = give_newick(job, tree, names);
    sst_tree_free(tree);
    return status;
}

static sst_status start_table(sst_job *job, const char *const *numbers, size_t count,
                              sst_rows **table) {
    sst_add_text_column(job, "name");
    for (size_t c = 0; c < count; c++)
        sst_add_number_column(job, SST_COMPARE_DIGITS, "%s", numbers[c]);
    return sst_result_start_table(job, table);
}

static sst_status write_row(sst_rows *table, const char *name, const double *cells) {
    sst_rows_text(table, name);
    for (size_t c = 0; c + 1 < table->column_count; c++)
        sst_rows_number(table, cells[c]);
    return sst_rows_end(table);
}

sst_status sst_write_compared_chart(sst_job *job, const sst_compare_request *asked) {
    static const char *const columns[] = {"x", "y", "stress"};
    const sst_structure_list *list = &asked->list;
    sst_chart_options options;
    sst_chart_options_init(&options, sizeof options);
    options.progress = sst_job_tick;
    options.progress_context = job;
    double *points = sst_job_array(job, 2 * list->count, sizeof *points), *distances, stress;
    SST_TRY(sst_comparing_matrix(job, &distances, list, SST_MAX_CHART_POINTS, &asked->options));
    job->stage = "chart";
    SST_TRY(sst_chart_fit(distances, list->count, 2, &options, points, &stress));
    sst_rows *table;
    SST_TRY(start_table(job, columns, SST_COUNT_OF(columns), &table));
    for (size_t k = 0; k < list->count; k++)
        SST_TRY(write_row(table, list->items[k].name,
                          (double[]){points[2 * k], points[2 * k + 1], stress}));
    return SST_OK;
}

sst_status sst_write_compared_sizes(sst_job *job, const sst_sizes *sizes) {
    static const char *const columns[] = {"size",  "low",          "high",
                                          "score", "standardised", "correlation"};
    sst_rows *table;
    SST_TRY(start_table(job, columns, sizes->scores_path ? SST_COUNT_OF(columns) : 3, &table));
    for (const sst_size_row *row = sizes->rows; row < sizes->rows + sizes->list.count; row++)
        SST_TRY(write_row(table, row->name,
                          (double[]){row->size, row->low, row->high, row->score, row->standardised,
                                     sizes->correlation}));
    return SST_OK;
}
