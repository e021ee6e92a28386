#include "structure/selection.h"

#include "base/memory.h"
#include "base/span.h"
#include "structure/names.h"
#include "structure/pattern.h"

typedef struct pattern_rule {
    struct pattern_rule *next;
    sst_pattern pattern;
    char event[];
} pattern_rule;

struct sst_selection {
    bool ignore_stress;
    sst_name_table labels, events;
    size_t *event_of_label, capacity;
    pattern_rule *patterns, *last_pattern;
    size_t pattern_count;
};

sst_status sst_selection_new(sst_selection **selection, int ignore_stress) {
    if (!selection)
        return SST_FAIL(SST_ERROR_ARGUMENT, "there is nowhere to store the selection");
    *selection = sst_allocate(1, sizeof **selection);
    if (!*selection)
        return SST_NO_MEMORY();
    (*selection)->ignore_stress = ignore_stress != 0;
    return SST_OK;
}

void sst_selection_free(sst_selection *selection) {
    if (!selection)
        return;
    for (pattern_rule *rule = selection->patterns, *next; rule; rule = next) {
        next = rule->next;
        sst_pattern_clear(&rule->pattern);
        free(rule);
    }
    sst_name_table_clear(&selection->labels);
    sst_name_table_clear(&selection->events);
    free(selection->event_of_label);
    free(selection);
}

static sst_status check_rule(const sst_selection *selection, const char *rule, const char *event) {
    if (!selection || !rule)
        return SST_FAIL(SST_ERROR_ARGUMENT, "a rule needs a selection and a label or pattern");
    if (event && sst_trimmed(event).length == 0)
        return SST_FAIL(SST_ERROR_ARGUMENT, "the event for \"%s\" has no name", rule);
    if (selection->labels.count + selection->pattern_count >= SST_MAX_RULES)
        return SST_FAIL(SST_ERROR_LIMIT, "more than %d rules for events", SST_MAX_RULES);
    return SST_OK;
}

sst_status sst_selection_add_label(sst_selection *selection, const char *label, const char *event) {
    if (!event)
        event = label;
    SST_TRY(check_rule(selection, label, event));
    sst_span from = sst_trimmed(label), to = sst_trimmed(event);
    size_t known = selection->labels.count, rule, target;
    SST_TRY(sst_reserve(&selection->event_of_label, &selection->capacity, known + 1, sizeof rule));
    SST_TRY(sst_name_table_intern(&selection->events, to.text, to.length, &target));
    SST_TRY(sst_name_table_intern(&selection->labels, from.text, from.length, &rule));
    if (rule < known && selection->event_of_label[rule] != target)
        return SST_FAIL(SST_ERROR_ARGUMENT,
                        "the label \"%s\" is given two events, \"%s\" and \"%s\"", label,
                        selection->events.text[selection->event_of_label[rule]], event);
    selection->event_of_label[rule] = target;
    return SST_OK;
}

/* The group that `text` starts by naming, or -1. */
static int group_named(const char *text) {
    return text[0] == '\\' && text[1] >= '0' && text[1] <= '9' ? text[1] - '0' : -1;
}

static sst_status compile(pattern_rule *rule, const char *pattern) {
    SST_TRY(sst_pattern_compile(&rule->pattern, pattern));
    for (const char *at = rule->event; *at; at++)
        if (group_named(at) > (int)rule->pattern.expression.re_nsub) {
            sst_pattern_clear(&rule->pattern);
            return SST_FAIL(SST_ERROR_ARGUMENT, "the pattern \"%s\" has no group %d", pattern,
                            group_named(at));
        }
    return SST_OK;
}

sst_status sst_selection_add_pattern(sst_selection *selection, const char *pattern,
                                     const char *event) {
    if (!event)
        event = "\\0";
    SST_TRY(check_rule(selection, pattern, event));
    sst_span name = sst_trimmed(event);
    pattern_rule *rule = sst_allocate(1, sizeof *rule + name.length + 1);
    if (!rule)
        return SST_NO_MEMORY();
    memcpy(rule->event, name.text, name.length);
    sst_status status = compile(rule, pattern);
    if (status != SST_OK) {
        free(rule);
        return status;
    }
    *(selection->patterns ? &selection->last_pattern->next : &selection->patterns) = rule;
    selection->last_pattern = rule;
    selection->pattern_count++;
    return SST_OK;
}

static sst_status append(sst_text *to, const char *text, size_t length) {
    SST_TRY(sst_reserve(&to->text, &to->capacity, to->length + length + 1, 1));
    if (!to->text) /* only if the length wrapped around */
        return SST_NO_MEMORY();
    memcpy(to->text + to->length, text, length);
    to->length += length;
    to->text[to->length] = '\0';
    return SST_OK;
}

static sst_status substitute(const char *event, const regmatch_t *groups, sst_selected *space) {
    space->event.length = 0;
    for (const char *at = event; *at; at++) {
        int group = group_named(at);
        if (group < 0) {
            SST_TRY(append(&space->event, at, 1));
            continue;
        }
        regmatch_t match = groups[group];
        if (match.rm_so >= 0)
            SST_TRY(append(&space->event, space->label.text + match.rm_so,
                           (size_t)(match.rm_eo - match.rm_so)));
        at++;
    }
    return SST_OK;
}

static sst_status apply_patterns(const pattern_rule *rule, sst_selected *space,
                                 const char **event) {
    for (; rule; rule = rule->next) {
        regmatch_t groups[SST_PATTERN_GROUPS];
        bool matches;
        SST_TRY(sst_pattern_match(&rule->pattern, space->label.text, groups, &matches));
        if (!matches)
            continue;
        SST_TRY(substitute(rule->event, groups, space));
        *event = space->event.length ? space->event.text : NULL;
        break;
    }
    return SST_OK;
}

sst_status sst_selection_apply(const sst_selection *selection, const char *label,
                               sst_alphabet alphabet, sst_selected *space, const char **event) {
    static const sst_selection no_rules;
    if (!selection)
        selection = &no_rules;
    sst_span name = sst_trimmed(label);
    if (selection->ignore_stress) {
        sst_phone phone = sst_phone_read(label, alphabet);
        name = (sst_span){phone.symbol, phone.symbol_length};
    }
    *event = NULL;
    size_t rule = sst_name_table_find(&selection->labels, name.text, name.length);
    if (rule < selection->labels.count) {
        *event = selection->events.text[selection->event_of_label[rule]];
        return SST_OK;
    }
    if (name.length == 0 || sst_phone_is_pause(label, alphabet))
        return SST_OK;
    space->label.length = 0;
    SST_TRY(append(&space->label, name.text, name.length));
    if (selection->labels.count + selection->pattern_count == 0)
        *event = space->label.text;
    return apply_patterns(selection->patterns, space, event);
}

sst_status sst_selection_find(const sst_selection *selection, const char *label, char **event) {
    if (!label || !event)
        return SST_FAIL(SST_ERROR_ARGUMENT, "a label, or a place for its event, is missing");
    sst_selected space = {0};
    const char *name = NULL;
    sst_status status = sst_selection_apply(selection, label, SST_ALPHABET_AUTO, &space, &name);
    *event = name ? sst_copy_text(name, strlen(name)) : NULL;
    sst_selected_clear(&space);
    return name && !*event ? SST_NO_MEMORY() : status;
}

void sst_selected_clear(sst_selected *space) {
    free(space->label.text);
    free(space->event.text);
}
