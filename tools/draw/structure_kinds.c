/* speechstruct draw tree, chart, matrix and size */
#include "corpus/jobs/compare/comparing.h"
#include "draw/ipa.h"
#include "draw/kinds.h"
#include "draw/matrices.h"
#include "draw/sizes.h"

#include <math.h>

enum {
    MOST_POINTS = 500,
    MOST_STRUCTURES = 500,
    MOST_CELLS = 2000000
};

typedef struct request {

    figure figure;
    sst_structure_request structures;
    sst_comparison_options comparison;
    bool between, classical, apart, keep_order;
    sst_structure_list list;
    sst_sizes sizes;
} request;

static sst_status draw_set(const request *asked, const matrix *items, size_t count) {
    bool scaled = isnan(sst_structure_size(asked->list.items->structure)) ||
                  (asked->between &&
                   (asked->comparison.equalise_sizes || sst_comparing_can_align(&asked->list)));
    matrix_set set = {items, count, scaled ? " (relative to size)" : " (\u221anat)",
                      !asked->between};
    if (asked->figure.job->kind == &tree_kind)
        return draw_trees(&asked->figure, &set);
    if (asked->figure.job->kind == &matrix_kind)
        return draw_heat_maps(&asked->figure, &set,
                              asked->keep_order || asked->structures.events.count);
    return draw_charts(&asked->figure, &set,
                       asked->classical ? SST_CHART_CLASSICAL : SST_CHART_NONMETRIC, asked->apart);
}

/* Files are named by their paths, and the folders that all of them share only take up room. */
static void shorten_names(const sst_structure_list *list) {
    size_t common = sst_structures_shared_folders(list);
    for (size_t k = 0; k < list->count; k++)
        list->items[k].name += common;
}

static sst_status draw_between(sst_job *job, const request *asked, const sst_structure_list *list) {
    const char **names = sst_comparing_names(job, list);
    double *distances;
    SST_TRY(sst_comparing_matrix(job, &distances, list, MOST_POINTS, &asked->comparison));
    return draw_set(asked, &(matrix){"", list->count, names, names, distances}, 1);
}

static sst_status check_room(const sst_structure_list *list) {
    size_t cells = 0;
    for (const sst_named_structure *one = list->items; one < list->items + list->count; one++) {
        size_t count = sst_structure_count(one->structure);
        if (count > MOST_POINTS)
            return SST_FAIL(SST_ERROR_LIMIT, "%s has %zu events, and a picture has room for %d",
                            one->name, count, MOST_POINTS);
        cells += count * count;
    }
    if (list->count > MOST_STRUCTURES || cells > MOST_CELLS)
        return SST_FAIL(SST_ERROR_LIMIT,
                        "a picture has room for %d structures with %d distances in all; draw fewer",
                        MOST_STRUCTURES, MOST_CELLS);
    return SST_OK;
}

/* A lone recording's folder says nothing about it, and neither does the name "all". */
static bool needs_no_heading(sst_job *job, const request *asked, const sst_structure_list *list) {
    bool lone = job->source_count == 1 && sst_path_is_audio(job->sources->path);
    return list->count == 1 && (lone || asked->structures.by == SST_BY_ALL);
}

static sst_status draw_each(sst_job *job, const request *asked, const sst_structure_list *list) {
    SST_TRY(check_room(list));
    SST_TRY(sst_comparing_check_settings(list->items, list->count));
    GPtrArray *written = g_ptr_array_new();
    for (const sst_named_structure *one = list->items; one < list->items + list->count; one++)
        for (size_t i = 0; i < sst_structure_count(one->structure); i++)
            g_ptr_array_add(written, (char *)sst_structure_events(one->structure)[i]);
    char **labels = ipa_labels((const char **)written->pdata, written->len, asked->figure.notation);
    matrix *items = g_new(matrix, list->count);
    bool untitled = needs_no_heading(job, asked, list);
    for (size_t k = 0, first = 0; k < list->count; first += items[k++].count) {
        const sst_structure *structure = list->items[k].structure;
        items[k] = (matrix){untitled ? "" : list->items[k].name, sst_structure_count(structure),
                            sst_structure_events(structure), (const char **)labels + first,
                            sst_structure_distances(structure)};
    }
    sst_status status = draw_set(asked, items, list->count);
    g_free(items);
    g_strfreev(labels);
    g_ptr_array_unref(written);
    return status;
}

static void declare(sst_job *job, void *state) {
    request *asked = state;
    asked->structures.by = SST_BY_SPEAKER;
    add_figure_options(job, &asked->figure);
    if (job->kind == &chart_kind) {
        sst_declare_flag(
            job, "classical", &asked->classical,
            "Keep the distances themselves, and not just their ranks. It suits few events.");
        sst_declare_flag(job, "apart", &asked->apart, "Give each structure a panel of its own.");
    }
    if (job->kind == &matrix_kind)
        sst_declare_flag(
            job, "keep-order", &asked->keep_order,
            "Keep the rows' own order, as --events does, and not that of Ward's tree.");
    sst_declare_heading(job, "Structures");
    sst_declare_flag(
        job, "between", &asked->between,
        "Draw the distances between the structures, such as speakers, and not within each.");
    sst_declare_comparison_options(job, &asked->comparison);
    sst_declare_structure_options(job, &asked->structures);
}

static sst_status run_matrices(sst_job *job, void *state) {
    request *asked = state;
    sst_structure_list *list = &asked->list;
    SST_TRY(figure_check(&asked->figure));
    if (!asked->between && sst_first_given(job, "equalise|pool-streams"))
        return SST_REFUSE("--equalise and --pool-streams need --between");
    SST_TRY(sst_structures_gather(job, &asked->structures, job->sources, job->source_count, list));
    if (!asked->comparison.equalise_sizes)
        SST_TRY(sst_structures_keep_sized(job, list));
    if (list->count == 0)
        return SST_OK;
    if (asked->structures.by == SST_BY_FILE || sst_comparing_can_align(list))
        shorten_names(list);
    return asked->between ? draw_between(job, asked, list) : draw_each(job, asked, list);
}

static void declare_sizes(sst_job *job, void *state) {
    request *asked = state;
    asked->structures = (sst_structure_request){.by = SST_BY_SPEAKER, .intervals = true};
    add_figure_options(job, &asked->figure);
    sst_declare_heading(job, "Structures");
    sst_declare_scores_option(job, &asked->sizes);
    sst_declare_structure_options(job, &asked->structures);
}

static sst_status run_sizes(sst_job *job, void *state) {
    request *asked = state;
    SST_TRY(figure_check(&asked->figure));
    SST_TRY(sst_sizes_gather(job, &asked->structures, &asked->sizes));
    if (!asked->sizes.rows)
        return SST_OK;
    if (asked->structures.by == SST_BY_FILE)
        shorten_names(&asked->sizes.list);
    for (size_t k = 0; k < asked->sizes.list.count; k++)
        asked->sizes.rows[k].name = asked->sizes.list.items[k].name;
    return draw_sizes(&asked->figure, &asked->sizes);
}

static void release(void *state) {
    request *asked = state;
    sst_structures_clear(&asked->list);
    sst_structures_clear(&asked->sizes.list);
}

const sst_job_kind tree_kind = {
    {.name = "draw tree",
     .summary = "Ward's trees of structures, side by side on one scale.",
     .operands = "-o FILE PATH...",
     .description =
         "Draws Ward's tree of each structure, side by side on one scale. A root's height "
         "is its structure's size. A PATH holds recordings or stored structures.",
     .examples = "speechstruct draw tree -o trees.pdf --pattern '[AEIOU].1' corpus\n"
                 "speechstruct draw tree -o speakers.pdf --between corpus"},
    sizeof(request),
    declare,
    run_matrices,
    release};

const sst_job_kind chart_kind = {
    {.name = "draw chart",
     .summary = "the MDS charts of structures, aligned.",
     .operands = "-o FILE PATH...",
     .description =
         "Draws the non-metric MDS chart of each structure, turned and mirrored to match "
         "the others but not rescaled. Vowels lie as on a vowel chart. A PATH holds recordings or "
         "stored structures.",
     .examples = "speechstruct draw chart -o chart.pdf --pattern '[AEIOU].1' corpus"},
    sizeof(request),
    declare,
    run_matrices,
    release};

const sst_job_kind matrix_kind = {
    {.name = "draw matrix",
     .summary = "the distances between events.",
     .operands = "-o FILE PATH...",
     .description =
         "Draws the distances between each structure's events, on one scale of colour. A "
         "PATH holds recordings or stored structures.",
     .examples = "speechstruct draw matrix -o matrix.pdf --pattern '[AEIOU].1' corpus/woman"},
    sizeof(request),
    declare,
    run_matrices,
    release};

const sst_job_kind size_kind = {
    {.name = "draw size",
     .summary = "the size of each group's structure, with its interval.",
     .operands = "-o FILE PATH...",
     .description = "Draws the size of each speaker's or group's structure, over the events that "
                    "they share, with its interval. A PATH holds recordings or stored "
                    "structures.",
     .examples = "speechstruct draw size -o sizes.pdf --pattern '[AEIOU].1' corpus"},
    sizeof(request),
    declare_sizes,
    run_sizes,
    release};
