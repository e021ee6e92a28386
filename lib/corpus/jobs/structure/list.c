/* The list of named structures, and what a user must be told about each. */
#include "corpus/jobs/structure/structures.h"

#include <math.h>
#include <stdio.h>

sst_named_structure *sst_structures_add(sst_job *job, sst_structure_list *list, const char *name,
                                        sst_structure *structure) {
    sst_named_structure *added = SST_JOB_APPEND(job, list->items, list->count);
    if (added)
        *added = (sst_named_structure){.name = name, .structure = structure};
    else
        sst_structure_free(structure);
    return added;
}

static void warn_of(sst_job *job, const char *name, const char *what, const sst_texts *items) {
    size_t size = 1;
    for (size_t i = 0; i < items->count; i++)
        size += strlen(items->items[i]) + 2;
    char *list = items->count ? sst_job_array(job, size, 1) : NULL;
    for (size_t i = 0, at = 0; list && i < items->count; i++)
        at += (size_t)snprintf(list + at, size - at, "%s%s", i ? ", " : "", items->items[i]);
    if (list)
        sst_warn(job, name, "%s: %s", what, list);
}

static void add_item(sst_job *job, sst_texts *items, const char *text) {
    const char **added = SST_JOB_APPEND(job, items->items, items->count);
    if (added)
        *added = text;
}

/* One token a segment is how an utterance is modelled, and no cause for a warning. */
void sst_structure_warn(sst_job *job, const char *name, const sst_structure *structure) {
    sst_texts omitted = {0}, rare = {0};
    const char *event, *reason;
    for (size_t i = 0; (event = sst_structure_omitted(structure, i, &reason)); i++)
        add_item(job, &omitted, sst_job_text(job, "%s (%s)", event, reason));
    const size_t *tokens = sst_structure_tokens(structure);
    size_t count = sst_structure_count(structure), most = 0;
    for (size_t e = 0; e < count; e++)
        most = sst_max_size(most, tokens[e]);
    for (size_t e = 0; e < count && most > 1; e++)
        if (tokens[e] < SST_FEW_TOKENS)
            add_item(job, &rare,
                     sst_job_text(job, "%s (%zu)", sst_structure_events(structure)[e], tokens[e]));
    warn_of(job, name, "left out", &omitted);
    if (isnan(sst_structure_size(structure)))
        sst_warn(job, name,
                 "too few tokens are repeated to tell contrast from chance, so there is no size, "
                 "and the edges give only a shape");
    else
        warn_of(job, name, "few tokens, so uncertain edges", &rare);
}

static void clear_item(const sst_named_structure *item) {
    for (size_t f = 0; f < item->found_count; f++)
        sst_labels_free(item->found[f].labels);
    sst_structure_free(item->structure);
    sst_learner_free(item->learner);
}

sst_status sst_structures_keep_sized(sst_job *job, sst_structure_list *list) {
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++)
        kept += !isnan(sst_structure_size(list->items[i].structure));
    if (kept == 0)
        return SST_OK;
    kept = 0;
    for (size_t i = 0; i < list->count; i++) {
        if (!isnan(sst_structure_size(list->items[i].structure))) {
            list->items[kept++] = list->items[i];
            continue;
        }
        sst_leave_out(job, list->items[i].name,
                      SST_FAIL(SST_ERROR_DATA,
                               "it is left out, because it has no size and the "
                               "others have; 'compare --equalise' compares shapes"));
        clear_item(&list->items[i]);
    }
    list->count = kept;
    return sst_job_check(job);
}

void sst_structures_clear(sst_structure_list *list) {
    for (size_t i = 0; i < list->count; i++)
        clear_item(&list->items[i]);
    *list = (sst_structure_list){0};
}

size_t sst_structures_shared_folders(const sst_structure_list *list) {
    const char *first = list->items[0].name;
    size_t length = strlen(first);
    for (size_t i = 1; i < list->count; i++)
        while (strncmp(first, list->items[i].name, length) != 0)
            length--;
    while (length > 0 && first[length - 1] != '/')
        length--;
    return length;
}
