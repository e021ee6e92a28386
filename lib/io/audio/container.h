/* What a sound file's bytes say before any decoder sees them. */
#ifndef SST_IO_CONTAINER_H
#define SST_IO_CONTAINER_H

#include <speechstruct/common.h>

#include <stdbool.h>

enum {
    SST_HEAD_BYTES = 1024 /* a SPHERE header */
};

typedef struct sst_container {
    int descriptor;
    int64_t start, end; /* after any ID3 tags; of the frames alone, if it is MPEG */
    bool is_mpeg;
    char head[SST_HEAD_BYTES + 1]; /* the first bytes after the tags, as a string */
} sst_container;

/* Stores how many of the `size` bytes at `place` there are, or -1. Moves the descriptor. */
int64_t sst_read_at(int descriptor, int64_t place, void *bytes, size_t size);

/* Reads the head of a regular file. */
sst_status sst_container_open(sst_container *c, const char *path, int descriptor,
                              int64_t file_size);
/* Refuses a file that holds less sound than its header says, or more than a decoder would read. */
sst_status sst_container_check(sst_container *c);

#endif
