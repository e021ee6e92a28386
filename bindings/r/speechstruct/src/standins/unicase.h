#ifndef STANDIN_UNICASE_H
#define STANDIN_UNICASE_H

#include "uninorm.h"

/* A new text. `language` and `unused` are NULL. */
uint8_t *u8_casefold(const uint8_t *text, size_t size, const void *language, uninorm_t form,
                     const void *unused, size_t *length);

#endif
