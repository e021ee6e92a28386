/* Declaring a job's options. Each is bound to a variable that already holds its default:
 *
 *     state->beam = 16;
 *     sst_declare_size(job, "beam", "N", &state->beam, 1, 4096, "The states that are kept.");
 *
 * The command's flags and help, the manual page and the keywords of Python and R all come from
 * that. A name may start with a letter and a comma: "o,output". The default is shown if it is a
 * valid value, and the help does not speak of one itself. */
#ifndef SST_CORPUS_OPTIONS_H
#define SST_CORPUS_OPTIONS_H

#include <speechstruct/io/job.h>

#include <stdbool.h>

/* Lists, which last as long as the job. Spaces around an item are dropped. */
typedef struct sst_texts {
    const char **items;
    size_t count;
} sst_texts;

typedef struct sst_numbers {
    double *items;
    size_t count;
} sst_numbers;

typedef struct sst_declared_option {
    sst_option about;
    void *value;
    size_t value_size; /* which tells bool from int, and int from size_t */
    bool given, is_input;
} sst_declared_option;

typedef struct sst_option_list {
    sst_declared_option *items;
    size_t count;
    const char *heading;
} sst_option_list;

/* Starts a group of options in the help. */
void sst_declare_heading(sst_job *job, const char *title);

void sst_declare_flag(sst_job *job, const char *name, bool *value, const char *help);
/* A flag for the int fields of the core's options. */
void sst_declare_switch(sst_job *job, const char *name, int *value, const char *help);
void sst_declare_integer(sst_job *job, const char *name, const char *argument, int *value, int low,
                         int high, const char *help);
void sst_declare_size(sst_job *job, const char *name, const char *argument, size_t *value,
                      size_t low, size_t high, const char *help);
void sst_declare_number(sst_job *job, const char *name, const char *argument, double *value,
                        double low, double high, const char *help);
void sst_declare_text(sst_job *job, const char *name, const char *argument, const char **value,
                      const char *help);
/* A path that is read, and so is protected from every output; and one that is written. */
void sst_declare_input(sst_job *job, const char *name, const char *argument, const char **value,
                       const char *help);
void sst_declare_path(sst_job *job, const char *name, const char *argument, const char **value,
                      const char *help);
/* Stores the index in `choices`, which ends with NULL, in an int or an enum. */
void sst_declare_choice(sst_job *job, const char *name, void *value, const char *const *choices,
                        const char *help);
void sst_declare_texts(sst_job *job, const char *name, const char *argument, sst_texts *value,
                       const char *help);
void sst_declare_numbers(sst_job *job, const char *name, const char *argument, sst_numbers *value,
                         double low, double high, const char *help);

bool sst_has_option(const sst_job *job, const char *name);

/* Whether the user set the option; and the first of `names`, such as "tier|map", that was set. */
bool sst_given(const sst_job *job, const char *name);
const char *sst_first_given(const sst_job *job, const char *names);

/* For options that do not go together, which the command answers with its exit status 2. */
#define SST_REFUSE(...) SST_FAIL(SST_ERROR_ARGUMENT, __VA_ARGS__)

/* Refuses `name` beside any of `others`. */
sst_status sst_refuse_together(const sst_job *job, const char *name, const char *others);

#endif
