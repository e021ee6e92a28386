/* The text of --help, from which the manual page is made. */
#include "cli/cli.h"

#include <stdio.h>
#include <string.h>

enum {
    PAGE_WIDTH = 79,
    HELP_COLUMN = 26
};

/* The cursor already stands at column `indent`. */
static void print_wrapped(const char *text, int indent) {
    int column = indent;
    while (*text) {
        int length = (int)strcspn(text, " \n");
        if (column > indent && column + 1 + length > PAGE_WIDTH) {
            printf("\n%*s", indent, "");
            column = indent;
        }
        column += printf("%s%.*s", column > indent ? " " : "", length, text);
        text += length;
        if (*text == '\n' && text[1]) {
            printf("\n\n%*s", indent, "");
            column = indent;
        }
        text += strspn(text, " \n");
    }
    putchar('\n');
}

static void print_option(const sst_option *option) {
    int column = option->letter ? printf("  -%c, ", option->letter) : printf("  ");
    column += printf("--%s", option->name);
    for (size_t i = 0; option->choices && option->choices[i]; i++)
        column += printf("%c%s", i ? '|' : ' ', option->choices[i]);
    if (option->argument && !option->choices)
        column += printf(" %s", option->argument);
    if (column > HELP_COLUMN - 2) {
        putchar('\n');
        column = 0;
    }
    printf("%*s", HELP_COLUMN - column, "");
    char help[2048];
    if (option->default_value)
        snprintf(help, sizeof help, "%s Default: %s.", option->help, option->default_value);
    print_wrapped(option->default_value ? help : option->help, HELP_COLUMN);
}

void cli_describe(const sst_job_help *about) {
    printf("Usage: speechstruct %s [OPTION]... %s\n\n", about->name, about->operands);
    print_wrapped(about->description, 0);
    printf("\nExamples:\n");
    for (const char *line = about->examples; *line; line += strspn(line, "\n")) {
        int length = (int)strcspn(line, "\n");
        printf("  %.*s\n", length, line);
        line += length;
    }
    printf("\nOptions:\n");
    print_option(&(sst_option){.name = "help", .letter = 'h', .help = "Show this help."});
}

void cli_help(const sst_job *job) {
    cli_describe(sst_job_about(job));
    const char *heading = "Options";
    const sst_option *option;
    for (size_t i = 0; (option = sst_job_option(job, i)); i++) {
        if (strcmp(option->heading, heading) != 0)
            printf("\n%s:\n", heading = option->heading);
        print_option(option);
    }
}
