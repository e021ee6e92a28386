#include "io/paths.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

const char *sst_path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *sst_path_extension(const char *path) {
    const char *name = sst_path_name(path), *dot = strrchr(name, '.');
    return dot ? dot : name + strlen(name);
}

bool sst_path_has_extension(const char *path, const char *extensions) {
    const char *dot = sst_path_extension(path);
    return *dot && sst_span_among(sst_span_of(dot + 1), extensions);
}

int sst_index_of_word(const char *word, const char *const *words) {
    for (int i = 0; words[i]; i++)
        if (sst_span_equals_in_any_case(sst_span_of(word), sst_span_of(words[i])))
            return i;
    return -1;
}

int sst_index_of_extension(const char *path, const char *const *extensions) {
    const char *dot = sst_path_extension(path);
    return *dot ? sst_index_of_word(dot + 1, extensions) : -1;
}

sst_file_identity sst_identify(const char *path) {
    struct stat info;
    if ((strcmp(path, "-") == 0 ? fstat(STDIN_FILENO, &info) : stat(path, &info)) != 0)
        return (sst_file_identity){.cause = errno};
    sst_file_identity file = {.is_regular = S_ISREG(info.st_mode),
                              .is_folder = S_ISDIR(info.st_mode)};
    file.bytes = file.is_regular ? (uint64_t)info.st_size : 0;
    snprintf(file.key, sizeof file.key, "%llx:%llx", (unsigned long long)info.st_dev,
             (unsigned long long)info.st_ino);
    return file;
}

bool sst_path_is_folder(const char *path) {
    return !*sst_path_name(path) || (strcmp(path, "-") != 0 && sst_identify(path).is_folder);
}

sst_status sst_open_input(const char *path, int *descriptor) {
    *descriptor = strcmp(path, "-") == 0 ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                                         : open(path, O_RDONLY | O_CLOEXEC);
    return *descriptor < 0 ? SST_SYSTEM_FAIL("open") : SST_OK;
}

void sst_name_failure(sst_status status, const char *path) {
    if (status == SST_OK)
        return;
    int cause = errno;
    sst_fail(status, "%s: %s", strcmp(path, "-") ? path : "standard input", sst_error_message());
    errno = cause;
}

void sst_describe_errno(const char *action) {
    int cause = errno;
    sst_fail(SST_ERROR_FILE, "cannot %s it: %s", action, strerror(cause));
    errno = cause;
}
