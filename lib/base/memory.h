/* Allocation with overflow checks. Everything here is released with free(). */
#ifndef SST_BASE_MEMORY_H
#define SST_BASE_MEMORY_H

#include <speechstruct/common.h>

#include <stdlib.h>
#include <string.h>

enum {
    SST_ALIGNMENT = 64
};

/* Fails with a message. A macro, so that static analysis sees which status comes back. */
#define SST_FAIL(status, ...) (sst_fail(status, __VA_ARGS__), (status))
#define SST_NO_MEMORY() SST_FAIL(SST_ERROR_MEMORY, "out of memory")

/* Returns from the calling function unless `call` gives SST_OK. */
#define SST_TRY(call)                                                                              \
    do {                                                                                           \
        sst_status tried = (call);                                                                 \
        if (tried != SST_OK)                                                                       \
            return tried;                                                                          \
    } while (0)

static inline size_t sst_round_up(size_t count, size_t multiple) {
    return (count + multiple - 1) / multiple * multiple;
}

static inline size_t sst_min_size(size_t a, size_t b) {
    return a < b ? a : b;
}

static inline size_t sst_max_size(size_t a, size_t b) {
    return a > b ? a : b;
}

/* `bytes` is a multiple of SST_ALIGNMENT. Windows cannot free() such a block, so there it has only
 * malloc()'s alignment, and vector.h asks for no more. */
static inline void *sst_allocate_aligned(size_t bytes) {
#ifdef _WIN32
    return malloc(bytes);
#else
    return aligned_alloc(SST_ALIGNMENT, bytes);
#endif
}

/* Zeroed, aligned and padded for the widest vector. NULL only on failure, even for no items. */
static inline void *sst_allocate(size_t count, size_t size) {
    size_t bytes;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > SIZE_MAX / 2)
        return NULL;
    bytes = sst_round_up(bytes ? bytes : 1, SST_ALIGNMENT);
    void *block = sst_allocate_aligned(bytes);
    return block ? memset(block, 0, bytes) : NULL;
}

/* Makes the array at `*array_pointer` hold `needed` items, doubling. It is kept on failure. */
static inline sst_status sst_reserve(void *array_pointer, size_t *capacity, size_t needed,
                                     size_t size) {
    if (needed <= *capacity)
        return SST_OK;
    size_t grown = sst_max_size(needed, 2 * *capacity), bytes;
    void *array;
    memcpy(&array, array_pointer, sizeof array);
    array = __builtin_mul_overflow(grown, size, &bytes) ? NULL : realloc(array, bytes);
    if (!array)
        return SST_NO_MEMORY();
    memcpy(array_pointer, &array, sizeof array);
    *capacity = grown;
    return SST_OK;
}

#endif
