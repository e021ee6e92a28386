#ifndef STANDIN_UNISTR_H
#define STANDIN_UNISTR_H

#include <stddef.h>
#include <stdint.h>

typedef uint32_t ucs4_t;

/* The first character's length; negative if it is damaged or cut. */
int u8_mbtoucr(ucs4_t *character, const uint8_t *text, size_t size);
/* The length written; negative for what is no character, or does not fit. */
int u8_uctomb(uint8_t *text, ucs4_t character, ptrdiff_t size);
/* The first damaged character, or NULL. */
const uint8_t *u8_check(const uint8_t *text, size_t size);

#endif
