/* The one rule for outputs: none replaces a file that the job reads, a recording, or a file that
 * may hold a recording's labels, whether or not this job reads them. */
#include "corpus/job.h"

#include "io/labels/source.h"

#include <ctype.h>
#include <dirent.h>
#include <stdio.h>

/* Of the names that labels go by, a result may have these, and a TextGrid its own. */
static const char TABLES[] = "csv|tsv|json|txt";

static sst_status remember(sst_job *job, const char *key) {
    pthread_mutex_lock(&job->lock);
    sst_status status = sst_set_add(&job->protected_files, key, NULL, NULL);
    pthread_mutex_unlock(&job->lock);
    return status;
}

static bool is_remembered(sst_job *job, const char *key) {
    pthread_mutex_lock(&job->lock);
    bool found = sst_set_find(&job->protected_files, key) < job->protected_files.count;
    pthread_mutex_unlock(&job->lock);
    return found;
}

sst_status sst_protect(sst_job *job, const char *path) {
    sst_file_identity file = sst_identify(path);
    return file.is_regular ? remember(job, file.key) : SST_OK;
}

sst_status sst_protect_recording(sst_job *job, const char *path) {
    SST_TRY(sst_protect(job, path));
    return sst_path_is_audio(path) ? SST_OK : remember(job, sst_stem_key(job, path));
}

/* By the words that it starts with, in any format of table. Boundaries are labels, so they stay. */
static bool is_our_table(const char *path) {
    char head[1024] = " ";
    size_t size = 1;
    FILE *file = fopen(path, "rb");
    for (int c; file && size + 1 < sizeof head && (c = getc(file)) != EOF;) {
        c = c < 128 && (isalnum(c) || c == '_') ? c : ' ';
        if (c != ' ' || head[size - 1] != ' ')
            head[size++] = (char)c;
    }
    bool empty = file && ftell(file) == 0;
    if (file)
        fclose(file);
    if (strncmp(head, " name ", 6) == 0 || strncmp(head, " events ", 8) == 0)
        return strstr(head, " distance ") || strstr(head, " size ") || strstr(head, " stress ") ||
               strstr(head, " omitted ");
    return empty || strstr(head, " f1_sd ") || strstr(head, " f1_spread ") ||
           strstr(head, " log_probability ") || strstr(head, " c0 ") ||
           strstr(head, " sample_rate clipped ");
}

static bool has_recording_beside(sst_job *job, const char *path) {
    const char *name = sst_path_name(path);
    size_t stem = (size_t)(sst_path_extension(name) - name);
    DIR *folder = opendir(sst_job_text(job, "%.*s.", (int)(name - path), path));
    bool found = is_remembered(job, sst_stem_key(job, path)); /* a recording of any name */
    for (const struct dirent *entry; folder && !found && (entry = readdir(folder));)
        found = strncmp(entry->d_name, name, stem) == 0 &&
                sst_path_extension(entry->d_name) == entry->d_name + stem &&
                sst_path_is_audio(entry->d_name);
    if (folder)
        closedir(folder);
    return found;
}

static bool is_in_label_folder(sst_job *job, const char *path) {
    const char *folder = job->corpus.options.label_path;
    folder = folder ? sst_job_text(job, "%s/", sst_real_path(job, folder)) : NULL;
    return folder && strncmp(path, folder, strlen(folder)) == 0;
}

static bool holds_labels(sst_job *job, const char *path) {
    return sst_path_is_labels(path) &&
           (has_recording_beside(job, path) || is_in_label_folder(job, path)) &&
           !(sst_path_has_extension(path, TABLES) && is_our_table(path));
}

static bool writes_textgrid(const sst_result *result) {
    return result->formats && strcmp(result->formats[result->format], "TextGrid") == 0;
}

static const char *objection(sst_job *job, const char *path) {
    sst_file_identity file = sst_identify(path);
    if (sst_path_is_folder(path))
        return "this is a folder, and the result is one file";
    if (file.is_regular && is_remembered(job, file.key))
        return "the output would overwrite an input";
    /* As after "-o *.wav", where the output's name was forgotten. */
    if ((sst_path_is_audio(path) && !sst_path_has_extension(path, "htk")) ||
        sst_path_has_extension(path, SST_UNREADABLE_AUDIO))
        return "this is the name of a recording, not of a result";
    if (file.is_regular && (holds_labels(job, path) || holds_labels(job, sst_real_path(job, path))))
        return "the output would overwrite what may be a recording's labels";
    if (sst_path_is_labels(path) && !sst_path_has_extension(path, TABLES) &&
        !writes_textgrid(&job->result))
        return "this is the name of a label file, not of a result";
    return NULL;
}

sst_status sst_check_output(sst_job *job, const char *path) {
    const char *reason = strcmp(path, "-") == 0 ? NULL : objection(job, path);
    return reason ? SST_FAIL(SST_ERROR_FILE, "%s: %s", path, reason) : sst_job_check(job);
}
