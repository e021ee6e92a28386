/* From the caller's paths to the list of files. */
#include "corpus/job.h"

#include "io/labels/source.h"

#include <dirent.h>
#include <errno.h>

typedef struct search {
    sst_corpus *corpus;
    sst_wanted wanted;
    sst_set seen;             /* folders, and files by their folders and names */
    size_t root, root_length; /* the index of the path that was named, and its length */
    size_t met;               /* files, seen before or not */
} search;

static bool is_stored(const search *state, const char *path) {
    return state->wanted.stored && sst_path_has_extension(path, state->wanted.stored);
}

/* Sorted names put the files of one stem together. */
static bool has_audio_twin(const char *const *names, size_t count, size_t index) {
    const char *name = names[index];
    size_t length = (size_t)(sst_path_extension(name) - name) + 1, first = index;
    while (first > 0 && strncmp(names[first - 1], name, length) == 0)
        first--;
    for (size_t i = first; i < count && strncmp(names[i], name, length) == 0; i++)
        if (sst_path_is_audio(names[i]))
            return true;
    return false;
}

/* A recording that cannot be read is listed too, so that it is named and not quietly missed. */
static bool is_wanted(const search *state, const sst_set *names, size_t index) {
    const char *name = names->items[index];
    if (!state->wanted.recordings)
        return is_stored(state, name);
    return sst_path_is_audio(name) ||
           (sst_path_has_extension(name, SST_UNREADABLE_AUDIO) &&
            !has_audio_twin((const char *const *)names->items, names->count, index));
}

static sst_status add_input(search *state, sst_input file) {
    sst_corpus *corpus = state->corpus;
    sst_input *added = SST_JOB_APPEND(corpus->job, corpus->files, corpus->count);
    if (added)
        *added = file;
    return sst_job_check(corpus->job);
}

/* A stored structure may well be compared with itself. */
static sst_status add_file(search *state, const char *path, const char *relative,
                           const sst_file_identity *file, const sst_file_identity *folder) {
    sst_job *job = state->corpus->job;
    bool is_new = true, stored = is_stored(state, path);
    state->met++;
    if (!sst_path_has_extension(path, "sst"))
        SST_TRY(sst_set_add(&state->seen,
                            sst_job_text(job, "%s/%s", folder->key, sst_path_name(path)), NULL,
                            &is_new));
    if (!is_new)
        return SST_OK;
    SST_TRY(stored ? sst_protect(job, path) : sst_protect_recording(job, path));
    return add_input(state, (sst_input){.path = path,
                                        .relative = relative,
                                        .bytes = file->bytes,
                                        .is_pipe = !file->is_regular || strcmp(path, "-") == 0,
                                        .is_stored = stored});
}

static sst_status add_failure(search *state, const char *path, const char *cause) {
    state->met++;
    return sst_leave_out(state->corpus->job, path, sst_fail(SST_ERROR_FILE, "%s", cause));
}

static int by_bytes(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

/* Sorting them spoils the set, which then serves as a list. */
static sst_status list_folder(search *state, const char *prefix, sst_set *names) {
    DIR *folder = opendir(prefix);
    if (!folder)
        return errno == ENOMEM ? SST_NO_MEMORY() : add_failure(state, prefix, strerror(errno));
    sst_status status = SST_OK;
    for (const struct dirent *entry; status == SST_OK && (entry = readdir(folder));)
        if (entry->d_name[0] != '.')
            status = sst_set_add(names, entry->d_name, NULL, NULL);
    closedir(folder);
    if (names->count)
        qsort((void *)names->items, names->count, sizeof *names->items, by_bytes);
    return status;
}

/* `prefix` is the folder's path with a slash at its end. */
// NOLINTNEXTLINE(misc-no-recursion): the system's limit on a path's length bounds the depth
static sst_status search_folder(search *state, const char *prefix, const sst_file_identity *self) {
    sst_job *job = state->corpus->job;
    sst_set names = {0};
    bool is_new;
    const char *key =
        sst_job_text(job, "%zu %d %s", state->root, state->wanted.recordings, self->key);
    SST_TRY(sst_set_add(&state->seen, key, NULL, &is_new));
    sst_job_tick(job, 0);
    sst_status status = is_new ? list_folder(state, prefix, &names) : SST_OK;
    for (size_t i = 0; status == SST_OK && i < names.count; i++) {
        bool wanted = is_wanted(state, &names, i);
        if (!wanted && sst_path_is_labels(names.items[i]))
            continue;
        const char *path = sst_job_text(job, "%s%s", prefix, names.items[i]);
        sst_file_identity file = sst_identify(path);
        if (file.cause == ENOENT) /* it may have led to a speaker's folder */
            status = add_failure(state, path, "it is a link to something that is not there");
        else if (file.cause && (wanted || file.cause != ELOOP))
            status = add_failure(state, path, strerror(file.cause));
        else if (file.is_folder)
            status = search_folder(state, sst_job_text(job, "%s/", path), &file);
        else if (wanted && file.is_regular)
            status = add_file(state, path, path + state->root_length, &file, self);
        status = status ? status : sst_job_check(job);
    }
    sst_set_clear(&names);
    return status;
}

static sst_status add_folder(search *state, const char *path, const sst_file_identity *folder) {
    const char *prefix =
        sst_job_text(state->corpus->job, "%s%s", path, *sst_path_name(path) ? "/" : "");
    bool recordings = state->wanted.recordings;
    state->root_length = strlen(prefix);
    state->met = 0;
    SST_TRY(search_folder(state, prefix, folder));
    state->wanted.recordings = false;
    if (state->met == 0 && recordings && state->wanted.stored)
        SST_TRY(search_folder(state, prefix, folder));
    state->wanted.recordings = recordings;
    if (state->met)
        return SST_OK;
    return add_failure(state, path,
                       recordings ? "no audio files in this folder"
                                  : "no files to read in this folder");
}

static sst_status add_source(search *state, const sst_source *source) {
    const char *path = source->path, *name = sst_path_name(path);
    if (source->samples)
        return add_input(state, (sst_input){.path = path,
                                            .relative = name,
                                            .memory = source,
                                            .bytes = source->sample_count * sizeof(float)});
    sst_file_identity file = sst_identify(path);
    if (file.cause)
        return add_failure(state, path, strerror(file.cause));
    if (file.is_folder)
        return add_folder(state, path, &file);
    sst_file_identity folder =
        sst_identify(sst_job_text(state->corpus->job, "%.*s.", (int)(name - path), path));
    return add_file(state, path, name, &file, &folder);
}

sst_status sst_corpus_find_in(sst_corpus *corpus, const sst_source *sources, size_t count,
                              sst_wanted wanted) {
    sst_job *job = corpus->job;
    search state = {.corpus = corpus, .wanted = wanted};
    const char **paths = sst_job_array(job, count, sizeof *paths);
    sst_status status = sst_job_check(job);
    for (size_t i = 0; status == SST_OK && i < count; i++)
        paths[i] = sources[i].path;
    job->stage = "";
    for (; status == SST_OK && state.root < count; state.root++)
        /* A shell's pattern brings the labels along with their recordings. */
        status = sst_path_is_labels(paths[state.root]) && has_audio_twin(paths, count, state.root)
                     ? sst_protect(job, paths[state.root])
                     : add_source(&state, &sources[state.root]);
    sst_set_clear(&state.seen);
    SST_TRY(status);
    if (wanted.pooled)
        SST_TRY(sst_corpus_drop_copies(corpus));
    if (corpus->options.speakers_path)
        SST_TRY(sst_read_groups(&corpus->speakers, corpus->options.speakers_path));
    if (corpus->options.channels_path)
        SST_TRY(sst_corpus_read_channels(corpus));
    corpus->file_count = corpus->count;
    return sst_corpus_name_folders(corpus);
}

sst_status sst_corpus_find(sst_job *job, sst_wanted wanted) {
    return sst_corpus_find_in(&job->corpus, job->sources, job->source_count, wanted);
}
