/* The job `compare`. */
#include "corpus/jobs/compare/results.h"

static const char *const SHOWN[] = {"distances", "distortions", "mergers", "nearest", "order",
                                    "tree",      "chart",       "sizes",   NULL};

static sst_status refuse_mistakes(sst_job *job, sst_compare_table show) {
    if (sst_given(job, "scores") && show != SST_COMPARE_SIZES)
        return SST_REFUSE("--scores goes with --show sizes");
    if (sst_given(job, "templates") && show >= SST_COMPARE_TREE)
        return SST_REFUSE("--show %s takes no --templates", SHOWN[show]);
    if (!sst_given(job, "templates") && show == SST_COMPARE_ORDER)
        return SST_REFUSE("--show order needs --templates");
    if (sst_given(job, "format") && show == SST_COMPARE_TREE)
        return SST_REFUSE("a tree is written as Newick, so it takes no --format");
    if (sst_given(job, "equalise") && show == SST_COMPARE_SIZES)
        return SST_REFUSE("--equalise would make every size 1");
    return SST_OK;
}

static void declare(sst_job *job, void *state) {
    sst_compare_request *asked = state;
    asked->structures.by = SST_BY_SPEAKER;
    sst_declare_output(job, sst_table_formats);
    sst_declare_choice(job, "show", &asked->show, SHOWN, "What to write, as described above.");
    sst_declare_input(
        job, "templates", "PATH", &asked->templates_path,
        "Compare each structure with those of PATH, such as a teacher's, and not with the others.");
    sst_declare_comparison_options(job, &asked->options);
    sst_declare_scores_option(job, &asked->sizes);
    sst_declare_structure_options(job, &asked->structures);
}

/* Without the right template, a wrong one would be called the nearest. */
static sst_status gather_templates(sst_job *job, sst_compare_request *asked) {
    size_t failures = job->failures;
    asked->structures.shared = true;
    SST_TRY(sst_structures_gather(job, &asked->structures,
                                  &(sst_source){.path = asked->templates_path}, 1,
                                  &asked->templates));
    return job->failures > failures || !asked->templates.count
               ? SST_FAIL(SST_ERROR_DATA, "%s: the templates could not all be read",
                          asked->templates_path)
               : SST_OK;
}

static double band_of(const sst_structure_list *list) {
    return list->count ? sst_structure_settings(list->items[0].structure)->band_high : 0;
}

static sst_status gather(sst_job *job, sst_compare_request *asked) {
    asked->structures.quick_intervals = asked->show <= SST_COMPARE_NEAREST;
    if (asked->templates_path)
        SST_TRY(gather_templates(job, asked));
    sst_structure_request own = asked->structures;
    own.templates = asked->templates_path ? &asked->templates : NULL;
    own.own_events = asked->show == SST_COMPARE_ORDER;
    SST_TRY(sst_structures_gather(job, &own, job->sources, job->source_count, &asked->list));
    if (!own.templates)
        return asked->options.equalise_sizes ? SST_OK
                                             : sst_structures_keep_sized(job, &asked->list);
    if (asked->templates.stored || !asked->list.count || sst_given(job, "band-high") ||
        (!asked->list.stored && band_of(&asked->list) == band_of(&asked->templates)))
        return SST_OK;
    /* The templates are recordings, and it is they that must follow. */
    asked->structures.templates = &asked->list;
    asked->structures.own_events = asked->structures.again = true;
    sst_structures_clear(&asked->templates);
    return gather_templates(job, asked);
}

static sst_status compare_sizes(sst_job *job, sst_compare_request *asked) {
    if (!sst_given(job, "replicates"))
        asked->structures.options.replicates = SST_USUAL_REPLICATES;
    SST_TRY(sst_sizes_gather(job, &asked->structures, &asked->sizes));
    return asked->sizes.rows ? sst_write_compared_sizes(job, &asked->sizes) : SST_OK;
}

static sst_status run(sst_job *job, void *state) {
    sst_compare_request *asked = state;
    SST_TRY(sst_result_settle_format(job));
    if (asked->sizes.scores_path && !sst_given(job, "show"))
        asked->show = SST_COMPARE_SIZES;
    SST_TRY(refuse_mistakes(job, asked->show));
    SST_TRY(sst_result_open(job));
    if (asked->show == SST_COMPARE_SIZES)
        return compare_sizes(job, asked);
    SST_TRY(gather(job, asked));
    if (asked->list.count == 0)
        return SST_OK;
    if (asked->show == SST_COMPARE_TREE)
        return sst_write_compared_tree(job, asked);
    return asked->show == SST_COMPARE_CHART ? sst_write_compared_chart(job, asked)
                                            : sst_write_compared_matches(job, asked);
}

static void release(void *state) {
    sst_compare_request *asked = state;
    sst_structures_clear(&asked->list);
    sst_structures_clear(&asked->templates);
    sst_structures_clear(&asked->sizes.list);
}

const sst_job_kind sst_compare_job = {
    {.name = "compare",
     .summary = "Compare the structures of speakers, files or groups",
     .operands = "PATH...",
     .description =
         "Compares structures, made from recordings or stored by 'speechstruct structure'. Events "
         "are matched by name, and those left out are named. Recordings are analysed as the "
         "templates were, and structures made with different "
         "settings are refused. Unlabelled recordings are aligned to each other. --show chooses "
         "the result:\n"
         "distances: a row for each pair, with their distance and its interval, their correlation "
         "and their sizes.\n"
         "distortions: each pair's events, from the most distorted to the least.\n"
         "mergers: each pair's contrasts, from the most merged against the reference to the "
         "least.\n"
         "nearest: each structure's nearest template, or nearest other structure.\n"
         "order: the order of a template's events that fits each structure best.\n"
         "tree: Ward's tree of the structures, as Newick.\n"
         "chart: their places on a non-metric MDS chart.\n"
         "sizes: their sizes over the events that they share; with --scores, the standardised "
         "scores and their correlation with size.",
     .examples = "speechstruct compare corpus --pattern '[AEIOU].1'\n"
                 "speechstruct compare corpus/child --templates corpus/woman --show mergers\n"
                 "speechstruct compare corpus --show tree -o speakers.nwk"},
    sizeof(sst_compare_request),
    declare,
    run,
    release};
