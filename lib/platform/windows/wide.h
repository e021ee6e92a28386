/* Between our UTF-8 and Windows's UTF-16. */
#ifndef SST_PLATFORM_WIDE_H
#define SST_PLATFORM_WIDE_H

#include <stdbool.h>
#include <stddef.h>

/* A new text, or NULL with errno set. */
wchar_t *sst_widened(const char *text);

/* False, with errno set, if it does not fit in `size` bytes. */
bool sst_narrow(char *text, size_t size, const wchar_t *wide);

#endif
