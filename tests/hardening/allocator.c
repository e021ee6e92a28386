#include "hardening/allocator.h"

#include <errno.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <unicase.h>
#include <uniconv.h>
#include <uninorm.h>

static bool watching;
static size_t failing_call;
static allocations seen;
static void *blocks[1 << 16];

void allocator_watch(size_t failing) {
    seen = (allocations){0};
    failing_call = failing;
    watching = true;
}

allocations allocator_stop(void) {
    watching = false;
    return seen;
}

static bool granted(size_t bytes) {
    seen.bytes += bytes;
    if (!watching || ++seen.asked != failing_call)
        return true;
    errno = ENOMEM;
    return false;
}

static void forget(const void *block) {
    for (size_t i = seen.unfreed; watching && i-- > 0;)
        if (blocks[i] == block) {
            blocks[i] = blocks[--seen.unfreed];
            return;
        }
}

static void *remember(void *block, const void *replaced) {
    if (watching && block) {
        forget(replaced);
        if (seen.unfreed == sizeof blocks / sizeof *blocks)
            abort();
        blocks[seen.unfreed++] = block;
    }
    return block;
}

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are parts of a declaration. */
#define WRAP(name, parameters, arguments, bytes, replaced)                                         \
    void *__real_##name parameters, *__wrap_##name parameters;                                     \
    void *__wrap_##name parameters {                                                               \
        return granted(bytes) ? remember(__real_##name arguments, replaced) : NULL;                \
    }
#define WRAP_RELEASE(name)                                                                         \
    void __real_##name(void *block), __wrap_##name(void *block);                                   \
    void __wrap_##name(void *block) {                                                              \
        forget(block);                                                                             \
        __real_##name(block);                                                                      \
    }
/* NOLINTEND(bugprone-macro-parentheses) */

// clang-format off
WRAP(malloc, (size_t size), (size), size, NULL)
WRAP(calloc, (size_t count, size_t size), (count, size), count * size, NULL)
WRAP(aligned_alloc, (size_t alignment, size_t size), (alignment, size), size, NULL)
WRAP(realloc, (void *old, size_t size), (old, size), size, old)
WRAP(reallocarray, (void *old, size_t count, size_t size), (old, count, size), count * size, old)
WRAP(strdup, (const char *text), (text), strlen(text), NULL)
WRAP(strndup, (const char *text, size_t size), (text, size), size, NULL)
WRAP(u8_normalize, (uninorm_t form, const uint8_t *text, size_t size, uint8_t *room, size_t *length),
     (form, text, size, room, length), size, NULL)
WRAP(u8_casefold, (const uint8_t *text, size_t size, const char *language, uninorm_t form, uint8_t *room,
     size_t *length), (text, size, language, form, room, length), size, NULL)
WRAP(u8_conv_from_encoding,
     (const char *code, enum iconv_ilseq_handler handler, const char *text, size_t size,
      size_t *offsets, uint8_t *room, size_t *length),
     (code, handler, text, size, offsets, room, length), size, NULL)
WRAP_RELEASE(free)
