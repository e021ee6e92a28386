/* Declaring options. option_values.c sets them. */
#include "corpus/job.h"
#include "io/numbers.h"

static const char *number_text(sst_job *job, const sst_option *about, double value) {
    bool valid = value >= about->low && value <= about->high;
    return valid ? sst_job_text(job, "%s", sst_formatted(value, 10).text) : NULL;
}

static const char *default_text(sst_job *job, const sst_declared_option *option) {
    const sst_option *about = &option->about;
    switch (about->type) {
    case SST_OPTION_INTEGER:
        return number_text(job, about,
                           option->value_size == sizeof(int) ? *(int *)option->value
                                                             : (double)*(size_t *)option->value);
    case SST_OPTION_NUMBER:
        return number_text(job, about, *(double *)option->value);
    case SST_OPTION_TEXT:
        return *(const char **)option->value;
    case SST_OPTION_CHOICE:
        for (int i = 0; about->choices[i]; i++)
            if (i == *(int *)option->value)
                return about->choices[i];
        return NULL;
    default:
        return NULL;
    }
}

static sst_declared_option *declare(sst_job *job, sst_option about, void *value, size_t size) {
    if (about.name[1] == ',') {
        about.letter = about.name[0];
        about.name += 2;
    }
    about.heading = job->options.heading;
    sst_declared_option *added = SST_JOB_APPEND(job, job->options.items, job->options.count);
    if (!added)
        return NULL;
    *added = (sst_declared_option){about, value, size, false, false};
    added->about.default_value = strstr(about.help, "efault") ? NULL : default_text(job, added);
    return added;
}

#define ABOUT(type, ...) ((sst_option){name, type, .help = help, .argument = __VA_ARGS__})
#define RANGE argument, .low = (double)low, .high = (double)high

void sst_declare_heading(sst_job *job, const char *title) {
    job->options.heading = title;
}

void sst_declare_flag(sst_job *job, const char *name, bool *value, const char *help) {
    declare(job, ABOUT(SST_OPTION_FLAG, NULL), value, sizeof *value);
}

void sst_declare_switch(sst_job *job, const char *name, int *value, const char *help) {
    declare(job, ABOUT(SST_OPTION_FLAG, NULL), value, sizeof *value);
}

void sst_declare_integer(sst_job *job, const char *name, const char *argument, int *value, int low,
                         int high, const char *help) {
    declare(job, ABOUT(SST_OPTION_INTEGER, RANGE), value, sizeof *value);
}

void sst_declare_size(sst_job *job, const char *name, const char *argument, size_t *value,
                      size_t low, size_t high, const char *help) {
    declare(job, ABOUT(SST_OPTION_INTEGER, RANGE), value, sizeof *value);
}

void sst_declare_number(sst_job *job, const char *name, const char *argument, double *value,
                        double low, double high, const char *help) {
    declare(job, ABOUT(SST_OPTION_NUMBER, RANGE), value, 0);
}

void sst_declare_text(sst_job *job, const char *name, const char *argument, const char **value,
                      const char *help) {
    declare(job, ABOUT(SST_OPTION_TEXT, argument), (void *)value, 0);
}

void sst_declare_input(sst_job *job, const char *name, const char *argument, const char **value,
                       const char *help) {
    sst_declared_option *added = declare(job, ABOUT(SST_OPTION_PATH, argument), (void *)value, 0);
    if (added)
        added->is_input = true;
}

void sst_declare_path(sst_job *job, const char *name, const char *argument, const char **value,
                      const char *help) {
    declare(job, ABOUT(SST_OPTION_PATH, argument), (void *)value, 0);
}

void sst_declare_choice(sst_job *job, const char *name, void *value, const char *const *choices,
                        const char *help) {
    declare(job, ABOUT(SST_OPTION_CHOICE, "CHOICE", .choices = choices), value, 0);
}

void sst_declare_texts(sst_job *job, const char *name, const char *argument, sst_texts *value,
                       const char *help) {
    declare(job, ABOUT(SST_OPTION_TEXTS, argument), value, 0);
}

void sst_declare_numbers(sst_job *job, const char *name, const char *argument, sst_numbers *value,
                         double low, double high, const char *help) {
    declare(job, ABOUT(SST_OPTION_NUMBERS, RANGE), value, 0);
}

const sst_option *sst_job_option(const sst_job *job, size_t index) {
    return index < job->options.count ? &job->options.items[index].about : NULL;
}

bool sst_has_option(const sst_job *job, const char *name) {
    size_t i = 0;
    while (i < job->options.count && strcmp(job->options.items[i].about.name, name) != 0)
        i++;
    return i < job->options.count;
}

const char *sst_first_given(const sst_job *job, const char *names) {
    for (size_t i = 0; i < job->options.count; i++) {
        const char *name = job->options.items[i].about.name;
        if (job->options.items[i].given && sst_span_among(sst_span_of(name), names))
            return name;
    }
    return NULL;
}

bool sst_given(const sst_job *job, const char *name) {
    return sst_first_given(job, name) != NULL;
}

sst_status sst_refuse_together(const sst_job *job, const char *name, const char *others) {
    const char *other = sst_given(job, name) ? sst_first_given(job, others) : NULL;
    return other ? SST_REFUSE("--%s and --%s do not go together", name, other) : SST_OK;
}
