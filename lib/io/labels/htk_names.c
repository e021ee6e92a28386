#include "io/labels/htk_names.h"

/* The index of the first `sign` with something on both sides of it, or 0. */
static size_t find_inner(sst_span name, char sign) {
    const char *found = name.length > 2 ? memchr(name.text + 1, sign, name.length - 2) : NULL;
    return found ? (size_t)(found - name.text) : 0;
}

bool sst_htk_has_context(sst_span name) {
    size_t minus = find_inner(name, '-');
    return minus > 0 && find_inner(sst_span_after(name, minus + 1), '+') > 0;
}

sst_span sst_htk_centre(sst_span name) {
    size_t minus = find_inner(name, '-');
    if (minus > 0)
        name = sst_span_after(name, minus + 1);
    size_t plus = find_inner(name, '+');
    return plus > 0 ? (sst_span){name.text, plus} : name;
}

int sst_htk_take_state(sst_span *name) {
    if (name->length < 4)
        return 0;
    const char *tail = name->text + name->length - 3;
    if (tail[0] != '[' || tail[1] < '2' || tail[1] > '9' || tail[2] != ']')
        return 0;
    name->length -= 3;
    return tail[1] - '0';
}

static bool starts_with_octal(sst_span text) {
    const char *c = text.text;
    return text.length >= 4 && c[0] == '\\' && c[1] >= '0' && c[1] <= '3' && c[2] >= '0' &&
           c[2] <= '7' && c[3] >= '0' && c[3] <= '7' && !sst_span_starts(text, "\\000");
}

/* HTK escapes nothing else, so any other backslash is X-SAMPA's or Praat's. */
static bool starts_with_escape(sst_span text) {
    return text.length >= 2 && text.text[0] == '\\' && strchr("\\'\"", text.text[1]);
}

/* A quote that no other closes is SAMPA's mark of stress, or an apostrophe. */
static sst_span take_token(sst_span *rest) {
    sst_span text = sst_span_trim(*rest);
    size_t close = 1;
    if (text.length == 0 || !strchr("'\"", text.text[0]))
        return sst_take_word(rest);
    while (close < text.length && text.text[close] != text.text[0])
        close += 1 + starts_with_escape(sst_span_after(text, close));
    if (close >= text.length ||
        (close + 1 < text.length && !sst_span_blank(sst_span_after(text, close + 1), false)))
        return sst_take_word(rest);
    *rest = sst_span_after(text, close + 1);
    return (sst_span){text.text + 1, close - 1};
}

sst_status sst_htk_take_name(sst_span *rest, sst_span *name, sst_buffer *scratch) {
    sst_span token = take_token(rest);
    scratch->size = 0;
    SST_TRY(sst_buffer_reserve(scratch, token.length));
    while (token.length > 0) {
        const char *c = token.text;
        size_t size = starts_with_octal(token) ? 4 : starts_with_escape(token) ? 2 : 1;
        scratch->bytes[scratch->size++] =
            (char)(size == 4 ? (c[1] & 7) << 6 | (c[2] & 7) << 3 | (c[3] & 7) : c[size - 1]);
        token = sst_span_after(token, size);
    }
    *name = (sst_span){scratch->bytes, scratch->size};
    return SST_OK;
}
