/* UTF-8, case folding, and normal form C as Unicode's annex 15 defines it. */
#include "unicase.h"

#include <stdbool.h>
#include <stdlib.h>

typedef struct row {
    ucs4_t key, values[3];
} row;

#include "unicode_tables.h"

enum {
    REPLACEMENT = 0xfffd,
    MOST_PARTS = 4 /* of one character's full decomposition or folding */
};

#define FIND(table, key, second) find(table, sizeof(table) / sizeof(row), key, second)

static bool is_character(ucs4_t c) {
    return c < 0xd800 || (c > 0xdfff && c < 0x110000);
}

static int length_of(ucs4_t c) {
    return 1 + (c >= 0x80) + (c >= 0x800) + (c >= 0x10000);
}

int u8_mbtoucr(ucs4_t *character, const uint8_t *text, size_t size) {
    int length = text[0] < 0x80 ? 1 : 2 + (text[0] >= 0xe0) + (text[0] >= 0xf0);
    ucs4_t c = length == 1 ? text[0] : text[0] & (0x7f >> length);
    *character = REPLACEMENT;
    if ((length > 1 && (text[0] < 0xc0 || text[0] > 0xf7)) || (size_t)length > size)
        return -1;
    for (int i = 1; i < length; i++) {
        if ((text[i] & 0xc0) != 0x80)
            return -1;
        c = c << 6 | (text[i] & 0x3f);
    }
    if (!is_character(c) || length_of(c) != length)
        return -1;
    *character = c;
    return length;
}

int u8_uctomb(uint8_t *text, ucs4_t character, ptrdiff_t size) {
    int length = length_of(character);
    if (!is_character(character) || length > size)
        return -1;
    for (int i = length - 1; i > 0; i--, character >>= 6)
        text[i] = (uint8_t)(0x80 | (character & 0x3f));
    text[0] = (uint8_t)(length == 1 ? character : 0xf00 >> length | character);
    return length;
}

const uint8_t *u8_check(const uint8_t *text, size_t size) {
    ucs4_t c;
    for (size_t at = 0; at < size; at += (size_t)length_of(c))
        if (u8_mbtoucr(&c, text + at, size - at) < 0)
            return text + at;
    return NULL;
}

/* `second`, unless it is 0, must be the row's first value. */
static int compare_rows(const void *wanted, const void *found) {
    const row *a = wanted, *b = found;
    if (a->key != b->key || !a->values[0])
        return (int)a->key - (int)b->key;
    return (int)a->values[0] - (int)b->values[0];
}

static const row *find(const row *table, size_t count, ucs4_t key, ucs4_t second) {
    return bsearch(&(row){key, {second}}, table, count, sizeof *table, compare_rows);
}

static ucs4_t class_of(ucs4_t c) {
    const row *found = FIND(classes, c, 0);
    return found ? found->values[0] : 0;
}

static size_t add_folded(ucs4_t *text, size_t count, ucs4_t c) {
    const row *found = FIND(foldings, c, 0);
    if (!found)
        text[count++] = c;
    for (int i = 0; found && i < 3 && found->values[i]; i++)
        text[count++] = found->values[i];
    return count;
}

/* Only the first of a character's two parts can be decomposed further. */
static size_t add_decomposed(ucs4_t *text, size_t count, ucs4_t c) {
    ucs4_t waiting[MOST_PARTS];
    size_t parts = 0;
    for (const row *found; (found = FIND(decompositions, c, 0)); c = found->values[0])
        if (found->values[1])
            waiting[parts++] = found->values[1];
    for (waiting[parts++] = c; parts > 0; count++) {
        ucs4_t part = waiting[--parts], order = class_of(part);
        size_t at = count;
        for (; order && at > 0 && class_of(text[at - 1]) > order; at--)
            text[at] = text[at - 1];
        text[at] = part;
    }
    return count;
}

static size_t compose(ucs4_t *text, size_t count) {
    size_t kept = 0, starter = SIZE_MAX;
    for (size_t i = 0; i < count; i++) {
        ucs4_t c = text[i], order = class_of(c);
        bool reaches =
            c && starter < kept && (starter == kept - 1 || class_of(text[kept - 1]) < order);
        const row *found = reaches ? FIND(compositions, text[starter], c) : NULL;
        if (found) {
            text[starter] = found->values[1];
        } else {
            starter = order ? starter : kept;
            text[kept++] = c;
        }
    }
    return kept;
}

static uint8_t *transform(const uint8_t *text, size_t size, bool folding, size_t *length) {
    ucs4_t *characters = calloc(size + 1, MOST_PARTS * sizeof *characters), c;
    size_t count = 0;
    if (!characters)
        return NULL;
    for (size_t at = 0; at < size;) {
        at += (size_t)abs(u8_mbtoucr(&c, text + at, size - at));
        count = (folding ? add_folded : add_decomposed)(characters, count, c);
    }
    count = folding ? count : compose(characters, count);
    uint8_t *result = (uint8_t *)characters; /* no character is longer in UTF-8 */
    *length = 0;
    for (size_t i = 0; i < count; i++)
        *length += (size_t)u8_uctomb(result + *length, characters[i], sizeof c);
    return result;
}

uint8_t *u8_normalize(uninorm_t form, const uint8_t *text, size_t size, const void *unused,
                      size_t *length) {
    (void)form, (void)unused;
    return transform(text, size, false, length);
}

uint8_t *u8_casefold(const uint8_t *text, size_t size, const void *language, uninorm_t form,
                     const void *unused, size_t *length) {
    (void)language, (void)unused;
    if (!form)
        return transform(text, size, true, length);
    uint8_t *normal = transform(text, size, false, length);
    uint8_t *folded = normal ? transform(normal, *length, true, length) : NULL;
    free(normal);
    normal = folded ? transform(folded, *length, false, length) : NULL;
    free(folded);
    return normal;
}
