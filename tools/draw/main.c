/* The program behind speechstruct draw: picks the kind of picture. */
#include "cli/cli.h"
#include "draw/kinds.h"

#include <stdio.h>

static const sst_job_kind *const KINDS[] = {&tracks_kind, &vowels_kind, &review_kind,
                                            &tree_kind,   &chart_kind,  &matrix_kind,
                                            &size_kind,   &learner_kind};

static const char *short_name(const sst_job_kind *kind) {
    return kind->help.name + strlen("draw ");
}

static void describe(void) {
    char text[4096] =
        "Draws a picture as PNG, SVG or PDF. KIND comes first, and 'speechstruct draw "
        "KIND --help' gives its options. The kinds are:";
    for (size_t i = 0; i < SST_COUNT_OF(KINDS); i++)
        snprintf(text + strlen(text), sizeof text - strlen(text), "\n%s: %s", short_name(KINDS[i]),
                 KINDS[i]->help.summary);
    cli_describe(&(sst_job_help){.name = "draw",
                                 .operands = "KIND -o FILE PATH...",
                                 .description = text,
                                 .examples =
                                     "speechstruct draw tracks -o tracks.png corpus/woman/s01.wav\n"
                                     "speechstruct draw vowels -o vowels.pdf corpus\n"
                                     "speechstruct draw tree -o trees.svg corpus"});
}

static int run(int argc, char **argv) {
    for (size_t i = 0; argc > 1 && i < SST_COUNT_OF(KINDS); i++)
        if (strcmp(argv[1], short_name(KINDS[i])) == 0) {
            sst_job *job;
            sst_status status = sst_job_new_of_kind(&job, KINDS[i]);
            return cli_run(job, status, argc - 1, argv + 1);
        }
    if (argc < 2 || (strcmp(argv[1], "--help") != 0 && strcmp(argv[1], "-h") != 0))
        return cli_refuse("draw",
                          "the kind of picture comes first, such as tracks, vowels, review, tree, "
                          "chart, matrix, size or learner");
    describe();
    return EXIT_SUCCESS;
}

int main(int argc, char **argv) {
    process_start();
    return process_finish(run(argc, argv));
}
