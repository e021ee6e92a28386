#include "io/write/cells.h"

#include <stdio.h>
#include <unistr.h>

enum {
    LONGEST_ESCAPE = 6 /* \u001f */
};

bool sst_reads_as_formula(const char *text) {
    text += strspn(text, " \t\r\n");
    if (!text[0] || !text[1])
        return false;
    const char *rest = text + 1;
    if (text[0] == '+' || text[0] == '-')
        return rest[strspn(rest, "0123456789.")] != '\0';
    if (text[0] == '@') {
        /* SAMPA's schwa takes letters, digits and marks, but no call, link or arithmetic. */
        const char *sign = strpbrk(rest, "+-*/&=");
        return strpbrk(rest, "(|!") || (sign && sign[1]);
    }
    return text[0] == '=';
}

static char *escape_ascii(char *out, char c, bool json) {
    if (c == '"' || (json && c == '\\'))
        *out++ = json ? '\\' : '"';
    if (json && c < ' ')
        return out + snprintf(out, LONGEST_ESCAPE + 1, "\\u%04x", (unsigned)c);
    *out = c;
    return out + 1;
}

sst_status sst_add_text_cell(sst_buffer *buffer, const char *text, sst_table_format format) {
    size_t length = strlen(text);
    SST_TRY(sst_buffer_reserve(buffer, LONGEST_ESCAPE * length + 3));
    bool json = format == SST_TABLE_JSON;
    /* A spreadsheet may split at a semicolon or a tab too, and would run what follows it. */
    bool quoted = json || strpbrk(text, format == SST_TABLE_CSV ? "\"\r\n\t;," : "\"\r\n\t");
    char *out = buffer->bytes + buffer->size;
    if (quoted)
        *out++ = '"';
    if (!json && sst_reads_as_formula(text))
        *out++ = '\'';
    const uint8_t *next = (const uint8_t *)text, *end = next + length;
    while (next < end) {
        ucs4_t character;
        int size = *next < 0x80 ? 0 : u8_mbtoucr(&character, next, (size_t)(end - next));
        if (size == 0) {
            out = escape_ascii(out, (char)*next++, json);
        } else if (size < 0) {
            out += snprintf(out, LONGEST_ESCAPE + 1, json ? "\\\\x%02X" : "\\x%02X", *next++);
        } else {
            out = (char *)memcpy(out, next, (size_t)size) + size;
            next += size;
        }
    }
    if (quoted)
        *out++ = '"';
    buffer->size = (size_t)(out - buffer->bytes);
    return SST_OK;
}

sst_status sst_add_valid_text(sst_buffer *buffer, const char *text) {
    for (const char *bad; (bad = (const char *)u8_check((const uint8_t *)text, strlen(text)));
         text = bad + 1) {
        char escape[8];
        snprintf(escape, sizeof escape, "\\x%02X", (unsigned char)*bad);
        SST_TRY(sst_buffer_add(buffer, text, (size_t)(bad - text)));
        SST_TRY(sst_buffer_add_text(buffer, escape));
    }
    return sst_buffer_add_text(buffer, text);
}
