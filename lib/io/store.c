#include <speechstruct/io/store.h>

#include <speechstruct/io/output.h>

#include "io/paths.h"
#include "io/read/text.h"

static sst_status read_stored(const char *path, sst_buffer *file) {
    if (!path)
        return SST_FAIL(SST_ERROR_ARGUMENT, "the path is NULL");
    return sst_read_bytes(path, file);
}

static sst_status end_load(sst_status status, const char *path, sst_buffer *file) {
    free(file->bytes);
    return path ? sst_in_file(status, path) : status;
}

/* `status` is that of encoding the bytes, which are freed here. */
static sst_status end_save(sst_status status, const char *path, void *bytes, size_t size) {
    SST_TRY(status);
    sst_output *output;
    status = sst_output_open(&output, path);
    if (status == SST_OK)
        status = sst_output_write(output, bytes, size);
    if (status == SST_OK)
        status = sst_output_commit(output);
    sst_output_free(output);
    free(bytes);
    return status;
}

/* Defines sst_<type>_load() and _save() over sst_<type>_decode() and _encode(). */
#define DEFINE_FILES(type)                                                                         \
    sst_status sst_##type##_load(sst_##type **object, const char *path) {                          \
        if (object)                                                                                \
            *object = NULL;                                                                        \
        sst_buffer file = {0};                                                                     \
        sst_status status = read_stored(path, &file);                                              \
        if (status == SST_OK)                                                                      \
            status = sst_##type##_decode(object, file.bytes, file.size);                           \
        return end_load(status, path, &file);                                                      \
    }                                                                                              \
    sst_status sst_##type##_save(const sst_##type *object, const char *path) {                     \
        void *bytes = NULL;                                                                        \
        size_t size = 0;                                                                           \
        sst_status status = sst_##type##_encode(object, &bytes, &size);                            \
        return end_save(status, path, bytes, size);                                                \
    }

DEFINE_FILES(model)
DEFINE_FILES(trainer)
DEFINE_FILES(statistics)
DEFINE_FILES(structure)
DEFINE_FILES(scale)
