/* Names for the folders of a corpus. */
#include "corpus/job.h"

/* Consecutive files of one folder. */
typedef struct stretch {
    const char *absolute;
    size_t length, first, end;
} stretch;

static size_t folder_length(const char *path) {
    return (size_t)(sst_path_name(path) - path);
}

/* A link to a folder keeps its own name. */
static const char *absolute_folder(sst_job *job, const char *path) {
    size_t length = folder_length(path);
    while (length > 1 && path[length - 1] == '/')
        length--;
    const char *folder = sst_job_text(job, "%.*s", (int)length, path),
               *name = sst_path_name(folder);
    if (strcmp(name, ".") == 0 || strcmp(name, "..") == 0)
        name += strlen(name);
    const char *parent =
        sst_real_path(job, sst_job_text(job, "%.*s", (int)(name - folder), folder));
    return sst_job_text(job, "%s%s%s", parent, *name ? "/" : "", name);
}

static size_t common_ending(const stretch *a, const stretch *b) {
    size_t count = 0;
    while (count < a->length && count < b->length &&
           a->absolute[a->length - 1 - count] == b->absolute[b->length - 1 - count])
        count++;
    return count;
}

static int from_the_end(const void *first, const void *second) {
    const stretch *a = first, *b = second;
    size_t same = common_ending(a, b);
    if (same == a->length || same == b->length)
        return (a->length > b->length) - (a->length < b->length);
    return a->absolute[a->length - 1 - same] - b->absolute[b->length - 1 - same];
}

/* The fewest last parts of the path, counting the slash before them, that pass `shared` bytes. */
static const char *distinct_ending(const stretch *folder, size_t shared) {
    size_t start = folder->length - shared;
    while (start > 0 && folder->absolute[start - 1] != '/')
        start--;
    return folder->absolute + start;
}

static size_t find_stretches(const sst_corpus *corpus, stretch *stretches) {
    size_t count = 0;
    for (size_t i = 0; i < corpus->count; i++) {
        const char *path = corpus->files[i].path, *before = corpus->files[i ? i - 1 : 0].path;
        size_t length = folder_length(path);
        if (i == 0 || folder_length(before) != length || memcmp(path, before, length) != 0) {
            const char *absolute = absolute_folder(corpus->job, path);
            stretches[count++] = (stretch){absolute, strlen(absolute), i, i};
        }
        stretches[count - 1].end++;
    }
    return count;
}

sst_status sst_corpus_name_folders(sst_corpus *corpus) {
    stretch *stretches = sst_job_array(corpus->job, corpus->count, sizeof *stretches);
    if (!stretches)
        return SST_NO_MEMORY();
    size_t count = find_stretches(corpus, stretches);
    qsort(stretches, count, sizeof *stretches, from_the_end);
    for (size_t first = 0, end = 0; first < count; first = end, corpus->folder_count++) {
        const stretch *folder = &stretches[first];
        while (end < count && from_the_end(folder, &stretches[end]) == 0)
            end++;
        size_t before = first > 0 ? common_ending(folder, folder - 1) : 0;
        size_t after = end < count ? common_ending(folder, &stretches[end]) : 0;
        const char *name = distinct_ending(folder, sst_max_size(before, after));
        for (size_t s = first; s < end; s++)
            for (size_t i = stretches[s].first; i < stretches[s].end; i++)
                corpus->files[i].folder = name;
    }
    return sst_job_check(corpus->job);
}
