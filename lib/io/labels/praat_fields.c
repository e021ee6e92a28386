#include "io/labels/praat_fields.h"

#include "io/numbers.h"

#include <math.h>
#include <unistr.h>

enum {
    WIDE_TEXT = 0xffff /* in place of a length: UTF-16 follows */
};

static sst_status cut_short(void) {
    return SST_FAIL(SST_ERROR_FORMAT,
                    "the file is cut short: it holds fewer tiers or labels than its sizes say");
}

static sst_status take_big_endian(sst_praat_fields *fields, size_t size, uint64_t *value) {
    if (fields->rest.length < size)
        return cut_short();
    *value = 0;
    for (size_t i = 0; i < size; i++)
        *value = *value << 8 | (unsigned char)fields->rest.text[i];
    fields->rest = sst_span_after(fields->rest, size);
    return SST_OK;
}

/* A length counts characters, which are Latin-1 bytes or UTF-16. */
static sst_status take_binary_text(sst_praat_fields *fields, size_t length_size) {
    uint64_t length, unit, low;
    SST_TRY(take_big_endian(fields, length_size, &length));
    bool wide = length == WIDE_TEXT;
    if (wide)
        SST_TRY(take_big_endian(fields, length_size, &length));
    for (; length > 0; length--) {
        SST_TRY(take_big_endian(fields, wide ? 2 : 1, &unit));
        if ((unit & 0xfc00) == 0xd800) {
            SST_TRY(take_big_endian(fields, 2, &low));
            unit = 0x10000 + ((unit & 0x3ff) << 10 | (low & 0x3ff));
        }
        uint8_t bytes[4];
        int size = u8_uctomb(bytes, (ucs4_t)unit, sizeof bytes);
        if (size < 0 || unit == 0)
            return SST_FAIL(SST_ERROR_FORMAT, "the text of a label is damaged");
        SST_TRY(sst_buffer_add(&fields->text, bytes, (size_t)size));
    }
    return SST_OK;
}

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static bool starts_field(sst_span rest) {
    char c = rest.text[0];
    return is_digit(c) || c == '"' || c == '<' || c == '-' || c == '+' ||
           (c == '.' && rest.length > 1 && is_digit(rest.text[1]));
}

bool sst_praat_has_more(sst_praat_fields *fields) {
    sst_span *rest = &fields->rest;
    while (!fields->binary && rest->length > 0 && !starts_field(*rest)) {
        /* Text is terminated, so these stop at its end. */
        char c = *rest->text;
        size_t length = strcspn(rest->text, c == '!' ? "\n" : c == '[' ? "]\n" : " \t\n=");
        fields->line += c == '\n';
        *rest = sst_span_after(*rest, sst_max_size(length, 1));
    }
    return rest->length > 0;
}

static sst_status unexpected(const sst_praat_fields *fields, sst_span word, const char *expected) {
    return SST_FAIL(SST_ERROR_FORMAT,
                    "line %zu: %.*s stands where %s should; is a size wrong, or a quote in a label "
                    "not doubled?",
                    fields->line, SST_SHOWN(word), expected);
}

static sst_status take_quoted_text(sst_praat_fields *fields) {
    sst_span *rest = &fields->rest;
    if (!sst_praat_has_more(fields))
        return cut_short();
    if (*rest->text != '"')
        return unexpected(fields, sst_take_word(rest), "a text in quotes");
    for (bool doubled = true; doubled;) {
        size_t length = strcspn(rest->text + 1, "\"");
        if (length + 1 == rest->length)
            return cut_short();
        doubled = rest->text[length + 2] == '"';
        SST_TRY(sst_buffer_add(&fields->text, rest->text + 1, length + doubled));
        for (size_t i = 1; i <= length; i++)
            fields->line += rest->text[i] == '\n';
        *rest = sst_span_after(*rest, length + 2);
    }
    if (rest->length > 0 && !strchr(" \t\n", *rest->text))
        return unexpected(fields, sst_take_word(rest), "a space after a closing quote");
    return SST_OK;
}

static sst_status take_text(sst_praat_fields *fields, size_t length_size, sst_span *text) {
    fields->text.size = 0;
    SST_TRY(sst_buffer_add_text(&fields->text, ""));
    SST_TRY(fields->binary ? take_binary_text(fields, length_size) : take_quoted_text(fields));
    *text = (sst_span){fields->text.bytes, fields->text.size};
    return SST_OK;
}

sst_status sst_praat_text(sst_praat_fields *fields, sst_span *text) {
    return take_text(fields, 2, text);
}

sst_status sst_praat_class(sst_praat_fields *fields, sst_span *name) {
    return take_text(fields, 1, name);
}

sst_status sst_praat_number(sst_praat_fields *fields, double *number) {
    if (!sst_praat_has_more(fields))
        return cut_short();
    if (fields->binary) {
        uint64_t bits;
        SST_TRY(take_big_endian(fields, sizeof bits, &bits));
        memcpy(number, &bits, sizeof bits);
        return isfinite(*number) ? SST_OK : SST_FAIL(SST_ERROR_FORMAT, "a time is not finite");
    }
    sst_span word = sst_take_word(&fields->rest);
    return sst_parse_number(word.text, word.length, number) ? SST_OK
                                                            : unexpected(fields, word, "a number");
}

sst_status sst_praat_count(sst_praat_fields *fields, size_t limit, size_t *count) {
    double number;
    if (fields->binary) {
        uint64_t bits;
        SST_TRY(take_big_endian(fields, 4, &bits));
        number = (double)bits;
    } else {
        SST_TRY(sst_praat_number(fields, &number));
    }
    if (number < 0 || number != floor(number))
        return SST_FAIL(SST_ERROR_FORMAT, "line %zu: %s stands where a count should", fields->line,
                        sst_formatted(number, 0).text);
    if (number > (double)limit)
        return SST_FAIL(SST_ERROR_LIMIT, "a count of %s is past the limit of %zu",
                        sst_formatted(number, 0).text, limit);
    *count = (size_t)number;
    return SST_OK;
}

sst_status sst_praat_exists(sst_praat_fields *fields, bool *exists) {
    if (!sst_praat_has_more(fields))
        return cut_short();
    if (fields->binary) {
        *exists = *fields->rest.text != 0;
        fields->rest = sst_span_after(fields->rest, 1);
        return SST_OK;
    }
    sst_span word = sst_take_word(&fields->rest);
    *exists = sst_span_equals(word, sst_span_of("<exists>"));
    return *exists || sst_span_equals(word, sst_span_of("<absent>"))
               ? SST_OK
               : unexpected(fields, word, "<exists>");
}
