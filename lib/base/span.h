/* Parts of UTF-8 texts: the one trim and the one case-fold, neither of which follows the locale. */
#ifndef SST_BASE_SPAN_H
#define SST_BASE_SPAN_H

#include <stdbool.h>
#include <stddef.h>
#include <string.h>

/* Not terminated. */
typedef struct sst_span {
    const char *text;
    size_t length;
} sst_span;

static inline sst_span sst_span_of(const char *text) {
    return (sst_span){text, strlen(text)};
}

static inline bool sst_span_equals(sst_span a, sst_span b) {
    return a.length == b.length && (a.length == 0 || memcmp(a.text, b.text, a.length) == 0);
}

static inline bool sst_span_is(sst_span span, const char *text) {
    return sst_span_equals(span, sst_span_of(text));
}

static inline sst_span sst_span_after(sst_span span, size_t skipped) {
    return (sst_span){span.text + skipped, span.length - skipped};
}

static inline bool sst_span_starts(sst_span span, const char *start) {
    size_t length = strlen(start);
    return length <= span.length && memcmp(span.text, start, length) == 0;
}

static inline bool sst_span_ends(sst_span span, const char *end) {
    size_t length = strlen(end);
    return length <= span.length && memcmp(span.text + span.length - length, end, length) == 0;
}

/* The length of the blank that starts or ends a text, or 0. */
static inline size_t sst_span_blank(sst_span span, bool at_end) {
    static const char *const wide[] = {"\u00a0", "\u202f", "\u200b", "\ufeff", "\u3000"};
    if (span.length == 0)
        return 0;
    char edge = span.text[at_end ? span.length - 1 : 0];
    for (size_t i = 0; (edge & 0x80) && i < sizeof wide / sizeof *wide; i++)
        if (at_end ? sst_span_ends(span, wide[i]) : sst_span_starts(span, wide[i]))
            return strlen(wide[i]);
    return edge == ' ' || (edge >= '\t' && edge <= '\r');
}

/* Without the blanks at either end, no-break and zero-width spaces included. */
static inline sst_span sst_span_trim(sst_span span) {
    for (size_t size; (size = sst_span_blank(span, false)) > 0;)
        span = sst_span_after(span, size);
    for (size_t size; (size = sst_span_blank(span, true)) > 0;)
        span.length -= size;
    return span;
}

static inline sst_span sst_trimmed(const char *text) {
    return sst_span_trim(sst_span_of(text));
}

/* ASCII alone: in some locales, I is not the capital of i. */
static inline char sst_lower(char c) {
    return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
}

static inline bool sst_span_equals_in_any_case(sst_span a, sst_span b) {
    if (a.length != b.length)
        return false;
    for (size_t i = 0; i < a.length; i++)
        if (sst_lower(a.text[i]) != sst_lower(b.text[i]))
            return false;
    return true;
}

/* Which of `words`, such as "start|begin", the span spells in any case; NULL if none. */
static inline const char *sst_span_among(sst_span span, const char *words) {
    while (*words) {
        size_t length = 0;
        while (words[length] && words[length] != '|')
            length++;
        if (sst_span_equals_in_any_case(span, (sst_span){words, length}))
            return words;
        words += length + (words[length] == '|');
    }
    return NULL;
}

/* For "%.*s" in a message: at most 60 bytes, of whole characters. */
#define SST_SHOWN(span) sst_shown_length(span), (span).text

static inline int sst_shown_length(sst_span span) {
    size_t length = span.length < 60 ? span.length : 60;
    while (length > 0 && length < span.length && (span.text[length] & 0xc0) == 0x80)
        length--;
    return (int)length;
}

#endif
