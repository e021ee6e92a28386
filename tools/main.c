/* The speechstruct command: each subcommand is the library's job of that name, but for `draw`. */
#include "cli/cli.h"

#include <errno.h>
#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define DRAWING_PROGRAM "speechstruct-draw"

static void print_usage(FILE *stream) {
    fputs("Usage: speechstruct COMMAND [OPTION]... PATH...\n\n"
          "Tracks formants and measures speech structure, in recordings or folders of them.\n\n"
          "Examples:\n"
          "  speechstruct track corpus -o tracks.csv\n"
          "  speechstruct measure corpus -o vowels.csv\n"
          "  speechstruct structure corpus/woman\n\n"
          "Commands:\n",
          stream);
    for (size_t i = 0; sst_job_list(i); i++)
        fprintf(stream, "  %-12s%s\n", sst_job_list(i)->name, sst_job_list(i)->summary);
    fprintf(stream, "  %-12s%s\n", "draw", "Draw tracks, vowel charts and structures");
    fputs("\nOptions:\n"
          "  -h, --help  Show this help. After a command, show that command's help.\n"
          "  --version   Show the version and the instruction set in use.\n",
          stream);
}

/* Pictures are the program beside this one, so that no other command waits for cairo and Pango. */
static int draw(char **argv) {
    char self[PATH_MAX], path[PATH_MAX + sizeof DRAWING_PROGRAM] = DRAWING_PROGRAM;
    if (realpath("/proc/self/exe", self)) {
        char *libtool = strstr(self, "/.libs/"); /* not installed yet, so go through its wrapper */
        *(libtool ? libtool : strrchr(self, '/')) = '\0';
        snprintf(path, sizeof path, "%s/" DRAWING_PROGRAM, self);
    }
    argv[0] = path;
    execvp(path, argv);
    fprintf(stderr,
            "speechstruct: cannot run %s: %s. Pictures need a build with cairo and Pango.\n", path,
            strerror(errno));
    argv[0] = NULL;
    return EXIT_FAILURE;
}

static int run(int argc, char **argv) {
    if (argc < 2) {
        print_usage(stderr);
        return EXIT_USAGE;
    }
    bool help = !strcmp(argv[1], "help") || !strcmp(argv[1], "--help") || !strcmp(argv[1], "-h");
    if (help && argc == 2) {
        print_usage(stdout);
        return EXIT_SUCCESS;
    }
    if (strcmp(argv[1], "--version") == 0) {
        printf("speechstruct %s (%s)\n", sst_version(), sst_instruction_set());
        return EXIT_SUCCESS;
    }
    char *help_arguments[] = {argv[help ? 2 : 1], "--help", NULL};
    char **arguments = help ? help_arguments : argv + 1;
    if (strcmp(arguments[0], "draw") == 0)
        return draw(arguments);
    sst_job *job;
    sst_status status = sst_job_new(&job, arguments[0]);
    if (status != SST_ERROR_ARGUMENT)
        return cli_run(job, status, help ? 2 : argc - 1, arguments);
    fprintf(stderr, "speechstruct: '%s' is not a command. Try 'speechstruct --help'.\n",
            arguments[0]);
    return EXIT_USAGE;
}

int main(int argc, char **argv) {
    process_start();
    return process_finish(run(argc, argv));
}
