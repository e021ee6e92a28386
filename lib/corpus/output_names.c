/* Names for outputs that are one file a recording. */
#include "corpus/frame_result.h"

/* The name is the bytes of the absolute path from `start` to `end`. */
typedef struct name {
    const char *absolute;
    size_t start, end, index;
} name;

static name name_of(sst_job *job, const sst_input *file, size_t index) {
    const char *root = sst_job_text(job, "%.*s", (int)(file->relative - file->path), file->path);
    const char *relative = strcmp(file->path, "-") == 0 ? "stdin" : file->relative;
    root = sst_real_path(job, root);
    const char *absolute = sst_job_text(job, "%s/%s", root, relative);
    return (name){absolute, strlen(root) + 1, (size_t)(sst_path_extension(absolute) - absolute),
                  index};
}

static int compare_names(const void *first, const void *second) {
    const name *a = first, *b = second;
    size_t length = a->end - a->start;
    if (length != b->end - b->start)
        return length < b->end - b->start ? -1 : 1;
    return memcmp(a->absolute + a->start, b->absolute + b->start, length);
}

static bool same_folder(const name *a, const name *b) {
    return a->start == b->start && memcmp(a->absolute, b->absolute, a->start) == 0;
}

/* Gives whether there was one. */
static bool take_parent(name *entry) {
    size_t start = entry->start - 1;
    while (start > 0 && entry->absolute[start - 1] != '/')
        start--;
    entry->start = start ? start : entry->start;
    return start > 0;
}

/* One round of lengthening the names that clash. Gives whether there were any. */
static bool lengthen(name *names, size_t count) {
    qsort(names, count, sizeof *names, compare_names);
    bool clashed = false, folders_clash = false;
    for (size_t first = 0, end = 0; first < count; first = end) {
        bool extensions_differ = false;
        for (; end < count && compare_names(&names[first], &names[end]) == 0; end++) {
            extensions_differ |= strcmp(names[first].absolute + names[first].end,
                                        names[end].absolute + names[end].end) != 0;
            folders_clash |= !same_folder(&names[first], &names[end]);
        }
        for (size_t i = first; i < end && extensions_differ; i++)
            names[i].end = strlen(names[i].absolute);
        clashed |= extensions_differ;
    }
    for (size_t i = 0; i < count && folders_clash; i++)
        clashed |= take_parent(&names[i]);
    return clashed;
}

const char **sst_output_names(const sst_corpus *corpus, const char *folder, const char *extension) {
    sst_job *job = corpus->job;
    name *names = sst_job_array(job, corpus->count, sizeof *names);
    const char **paths = sst_job_array(job, corpus->count, sizeof *paths);
    for (size_t i = 0; names && i < corpus->count; i++)
        names[i] = name_of(job, &corpus->files[i], i);
    if (!names || !paths || sst_job_check(job) != SST_OK)
        return NULL;
    while (lengthen(names, corpus->count))
        continue;
    for (const name *entry = names; entry < names + corpus->count; entry++)
        paths[entry->index] = sst_job_text(
            job, "%s%s%.*s.%s", folder, *sst_path_name(folder) ? "/" : "",
            (int)(entry->end - entry->start), entry->absolute + entry->start, extension);
    return paths;
}
