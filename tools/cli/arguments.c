#include "cli/cli.h"

#include <getopt.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_OPTIONS = 256,
    FIRST_LONG_CODE = 256
};

typedef struct flags {
    struct option longs[MOST_OPTIONS + 2];
    char letters[2 * MOST_OPTIONS + 2];
    bool has_format;
} flags;

int cli_refuse(const char *command, const char *message) {
    if (message)
        fprintf(stderr, "speechstruct %s: %s\n", command, message);
    fprintf(stderr, "Try 'speechstruct %s --help'.\n", command);
    return EXIT_USAGE;
}

static void list_flags(const sst_job *job, flags *all) {
    *all = (flags){.longs = {{"help", no_argument, NULL, 'h'}}, .letters = "h"};
    char *letter = all->letters + 1;
    const sst_option *option;
    for (int i = 0; i < MOST_OPTIONS && (option = sst_job_option(job, (size_t)i)); i++) {
        all->longs[i + 1] =
            (struct option){option->name, option->argument ? required_argument : no_argument, NULL,
                            option->letter ? option->letter : FIRST_LONG_CODE + i};
        all->has_format |= strcmp(option->name, "format") == 0;
        if (option->letter)
            *letter++ = option->letter;
        if (option->letter && option->argument)
            *letter++ = ':';
    }
}

int cli_parse(sst_job *job, int argc, char **argv) {
    static char program[64];
    const char *command = sst_job_about(job)->name;
    flags all;
    list_flags(job, &all);
    snprintf(program, sizeof program, "speechstruct %s", command);
    argv[0] = program;
    bool has_output = false;
    for (int code; (code = getopt_long(argc, argv, all.letters, all.longs, NULL)) != -1;) {
        const struct option *flag = all.longs;
        while (flag->name && flag->val != code)
            flag++;
        if (!flag->name)
            return cli_refuse(command, NULL); /* getopt_long() has named the mistake */
        if (code == 'h') {
            cli_help(job);
            return EXIT_SUCCESS;
        }
        has_output |= code == 'o';
        if (sst_job_set(job, flag->name, flag->has_arg ? optarg : NULL) != SST_OK)
            return cli_refuse(command, sst_error_message());
    }
    for (int i = optind; i < argc; i++)
        sst_job_add_path(job, argv[i]); /* a failure shows when the job runs */
    /* A result with no choice of format, such as a model or a picture, is not for the terminal. */
    if (!has_output && !all.has_format && optind < argc)
        return cli_refuse(command, "-o must name the file to write");
    if (!has_output)
        sst_job_set(job, "output", "-");
    return -1;
}
