/* Prints the table of `speechstruct measure` for a folder of labelled recordings. */
#include <speechstruct/io.h>
#include <stdio.h>

int main(int argc, char **argv) {
    sst_job *job = NULL;
    int failed = sst_job_new(&job, "measure") || sst_job_add_path(job, argc > 1 ? argv[1] : ".") ||
                 sst_job_set(job, "output", "-") || sst_job_run(job);
    for (size_t i = 0; job && sst_job_problem(job, i); i++)
        fprintf(stderr, "%s\n", sst_job_problem(job, i)->message);
    if (failed)
        fprintf(stderr, "%s\n", sst_error_message());
    sst_job_free(job);
    return failed;
}
