/* Prints every job and option, from which the packages' functions and help are written.
 *
 * Fields are parted by tabs, and a line break in one is written as "\n":
 *     job     NAME  SUMMARY  DESCRIPTION
 *     option  NAME  TYPE  CHOICES, parted by "|"  HELP */
#include <speechstruct/io/job.h>

#include <stdio.h>
#include <stdlib.h>

static void print_field(const char *text) {
    for (putchar('\t'); *text; text++)
        if (*text == '\n')
            fputs("\\n", stdout);
        else
            putchar(*text);
}

static void print_option(const sst_option *option) {
    static const char *const types[] = {"flag", "integer", "number", "text",
                                        "path", "choice",  "texts",  "numbers"};
    printf("option\t%s\t%s\t", option->name, types[option->type]);
    for (size_t i = 0; option->choices && option->choices[i]; i++)
        printf("%s%s", i ? "|" : "", option->choices[i]);
    print_field(option->help);
    if (option->default_value && option->type != SST_OPTION_FLAG)
        printf(" Default: %s.", option->default_value);
    putchar('\n');
}

int main(void) {
    const sst_job_help *about;
    for (size_t j = 0; (about = sst_job_list(j)); j++) {
        sst_job *job;
        if (sst_job_new(&job, about->name) != SST_OK)
            return EXIT_FAILURE;
        printf("job\t%s\t%s", about->name, about->summary);
        print_field(about->description);
        putchar('\n');
        for (size_t i = 0; sst_job_option(job, i); i++)
            print_option(sst_job_option(job, i));
        sst_job_free(job);
    }
    return fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
