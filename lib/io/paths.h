/* The parts of a path, and messages that start with one. */
#ifndef SST_IO_PATHS_H
#define SST_IO_PATHS_H

#include <speechstruct/common.h>

#include "base/span.h"

#define SST_COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* What follows the last slash. */
const char *sst_path_name(const char *path);
/* The name's last dot and what follows it, or the path's end. */
const char *sst_path_extension(const char *path);
/* Whether the extension is one of `extensions`, such as "phn|wrd", in any case. */
bool sst_path_has_extension(const char *path, const char *extensions);

/* The index of `word`, in any case, among `words`, which end with NULL; or -1. */
int sst_index_of_word(const char *word, const char *const *words);
int sst_index_of_extension(const char *path, const char *const *extensions);

/* What a path leads to; "-" is standard input. */
typedef struct sst_file_identity {
    int cause; /* the errno if it leads to nothing */
    bool is_regular, is_folder;
    uint64_t bytes; /* 0 unless it is regular */
    char key[40];   /* the same under every name of the file */
} sst_file_identity;

sst_file_identity sst_identify(const char *path);
/* Whether it is a folder, or ends with a slash. */
bool sst_path_is_folder(const char *path);

/* Opens a file or, for "-", a copy of standard input. */
sst_status sst_open_input(const char *path, int *descriptor);
/* Puts the file's name before the message if `status` is a failure. */
void sst_name_failure(sst_status status, const char *path);
/* Sets the message from errno, which it keeps. */
void sst_describe_errno(const char *action);

static inline sst_status sst_in_file(sst_status status, const char *path) {
    sst_name_failure(status, path);
    return status;
}

#define SST_SYSTEM_FAIL(action) (sst_describe_errno(action), SST_ERROR_FILE)

#endif
