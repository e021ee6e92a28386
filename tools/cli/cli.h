/* A job as a command: its flags and its help come from the job, and its problems are printed. */
#ifndef TOOLS_CLI_H
#define TOOLS_CLI_H

#include <speechstruct/io/job.h>

enum {
    EXIT_USAGE = 2
};

/* Runs the job, which was made with `status`, and frees it. argv[0] is its name. Gives the exit
 * status. */
int cli_run(sst_job *job, sst_status status, int argc, char **argv);

/* arguments.c: gives the job its options and paths. If it is not to run, gives the exit status, and
 * otherwise -1. */
int cli_parse(sst_job *job, int argc, char **argv);

/* Prints the message of a mistake, if `message` is not NULL, and where help is. Gives EXIT_USAGE.
 */
int cli_refuse(const char *command, const char *message);

/* help.c: the description and examples, and then all that with the options. */
void cli_describe(const sst_job_help *about);
void cli_help(const sst_job *job);

/* process.c: catches Ctrl-C, SIGTERM, SIGHUP and SIGPIPE, and holds the BLAS to one thread. */
void process_start(void);

/* Has such a signal cancel the job, until it is called with NULL. */
void process_watch(sst_job *job);
int process_is_interrupted(void);

/* Flushes standard output, then dies of the signal that came, if one did. Gives the exit status. */
int process_finish(int status);

#endif
