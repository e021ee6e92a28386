#ifndef STANDIN_UNINORM_H
#define STANDIN_UNINORM_H

#include "unistr.h"

/* NULL, or the only form here. */
typedef const char *uninorm_t;
#define UNINORM_NFC "NFC"

/* A new text. `unused` is NULL. */
uint8_t *u8_normalize(uninorm_t form, const uint8_t *text, size_t size, const void *unused,
                      size_t *length);

#endif
