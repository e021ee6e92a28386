/* Setting an option from its text. */
#include "corpus/job.h"
#include "io/numbers.h"
#include "io/read/text.h"

#include <math.h>

static sst_status read_number(const sst_option *about, sst_span text, double *value) {
    bool whole = about->type == SST_OPTION_INTEGER;
    if (memchr(text.text, ',', text.length) || !sst_parse_number(text.text, text.length, value) ||
        (whole && *value != floor(*value)))
        return SST_REFUSE("--%s needs a %snumber, not '%.*s'", about->name, whole ? "whole " : "",
                          SST_SHOWN(text));
    double high = whole ? fmin(about->high, 0x1p53) : about->high;
    if (*value < about->low || *value > high)
        return SST_REFUSE("--%s must be from %s to %s, not %.*s", about->name,
                          sst_formatted(about->low, 10).text, sst_formatted(high, 10).text,
                          SST_SHOWN(text));
    return SST_OK;
}

static sst_status set_integer(sst_declared_option *option, const char *text) {
    double value;
    SST_TRY(read_number(&option->about, sst_span_of(text), &value));
    if (option->value_size == sizeof(int))
        *(int *)option->value = (int)value;
    else
        *(size_t *)option->value = (size_t)value;
    return SST_OK;
}

static sst_status set_flag(sst_declared_option *option, const char *text) {
    bool on = !text || sst_span_among(sst_span_of(text), "true|1");
    if (!on && !sst_span_among(sst_span_of(text), "false|0"))
        return SST_REFUSE("--%s must be true or false, not '%s'", option->about.name, text);
    if (option->value_size == sizeof(int))
        *(int *)option->value = on;
    else
        *(bool *)option->value = on;
    option->given = on;
    return SST_OK;
}

static sst_status set_choice(sst_job *job, sst_declared_option *option, const char *text) {
    const char *const *choices = option->about.choices, *listed = choices[0];
    int index = sst_index_of_word(text, choices);
    if (index >= 0) {
        *(int *)option->value = index;
        return SST_OK;
    }
    while (*++choices)
        listed = sst_job_text(job, "%s|%s", listed, *choices);
    return SST_REFUSE("--%s must be one of %s, not '%s'", option->about.name, listed, text);
}

static sst_status add_item(sst_job *job, sst_declared_option *option, sst_span item) {
    if (option->about.type == SST_OPTION_TEXTS) {
        sst_texts *list = option->value;
        list->count = option->given ? list->count : 0;
        const char **added = SST_JOB_APPEND(job, list->items, list->count);
        if (added)
            *added = sst_job_text(job, "%.*s", (int)item.length, item.text);
    } else {
        double value;
        SST_TRY(read_number(&option->about, item, &value));
        sst_numbers *list = option->value;
        list->count = option->given ? list->count : 0;
        double *added = SST_JOB_APPEND(job, list->items, list->count);
        if (added)
            *added = value;
    }
    option->given = true;
    return SST_OK;
}

static sst_status set_list(sst_job *job, sst_declared_option *option, const char *text) {
    for (size_t length; *text; text += length + (text[length] == ',')) {
        length = strcspn(text, ",");
        sst_span item = sst_span_trim((sst_span){text, length});
        SST_TRY(item.length ? add_item(job, option, item) : SST_OK);
    }
    return option->given ? SST_OK
                         : SST_REFUSE("--%s needs a comma-separated list", option->about.name);
}

static sst_status set_value(sst_job *job, sst_declared_option *option, const char *text) {
    double number;
    switch (option->about.type) {
    case SST_OPTION_INTEGER:
        return set_integer(option, text);
    case SST_OPTION_NUMBER:
        SST_TRY(read_number(&option->about, sst_span_of(text), &number));
        *(double *)option->value = number;
        return SST_OK;
    case SST_OPTION_CHOICE:
        return set_choice(job, option, text);
    case SST_OPTION_TEXTS:
    case SST_OPTION_NUMBERS:
        return set_list(job, option, text);
    default:
        *(const char **)option->value = option->about.type == SST_OPTION_PATH
                                            ? sst_job_path(job, text)
                                            : sst_job_text(job, "%s", text);
        return option->is_input ? sst_protect(job, text) : SST_OK;
    }
}

static bool is_named(const sst_option *about, const char *name) {
    const char *own = about->name;
    while (*own && (*name == *own || (*name == '_' && *own == '-')))
        own++, name++;
    return !*own && !*name;
}

sst_status sst_job_set(sst_job *job, const char *name, const char *value) {
    if (!job || !name || job->started)
        return SST_REFUSE("an option needs a name, and a job that has not run");
    for (size_t i = 0; i < job->options.count; i++) {
        sst_declared_option *option = &job->options.items[i];
        if (!is_named(&option->about, name))
            continue;
        if (option->about.type == SST_OPTION_FLAG)
            return set_flag(option, value);
        if (!value || !*value)
            return SST_REFUSE("--%s is empty", option->about.name);
        SST_TRY(set_value(job, option, value));
        option->given = true;
        return sst_job_check(job);
    }
    return SST_REFUSE("%s has no option '%s'", job->kind->help.name, name);
}
