#include "io/read/text.h"

#include <speechstruct/io/annotation.h>

#include "io/paths.h"

#include <errno.h>
#include <sys/stat.h>
#include <uninorm.h>
#include <unistd.h>
#include <unistr.h>

sst_span sst_take_line(sst_span *rest) {
    const char *end = memchr(rest->text, '\n', rest->length);
    sst_span line = {rest->text, end ? (size_t)(end - rest->text) : rest->length};
    *rest = sst_span_after(*rest, line.length + (end != NULL));
    return line;
}

sst_span sst_take_word(sst_span *rest) {
    for (size_t size; (size = sst_span_blank(*rest, false)) > 0;)
        *rest = sst_span_after(*rest, size);
    sst_span word = {rest->text, 0};
    while (word.length < rest->length && !sst_span_blank(sst_span_after(*rest, word.length), false))
        word.length++;
    *rest = sst_span_after(*rest, word.length);
    return word;
}

sst_span sst_take_last_part(sst_span *path) {
    size_t start = path->length;
    while (start > 0 && path->text[start - 1] != '/' && path->text[start - 1] != '\\')
        start--;
    sst_span part = sst_span_after(*path, start);
    path->length = start - (start > 0);
    return part;
}

static sst_status read_descriptor(int descriptor, sst_buffer *bytes) {
    struct stat about;
    uint64_t expected = fstat(descriptor, &about) == 0 ? (uint64_t)about.st_size : 0;
    while (expected <= SST_MAX_FILE_SIZE && bytes->size <= SST_MAX_FILE_SIZE) {
        SST_TRY(sst_buffer_reserve(bytes, bytes->size == 0 ? expected + 1 : 1));
        ssize_t got =
            read(descriptor, bytes->bytes + bytes->size, bytes->capacity - bytes->size - 1);
        if (got < 0 && errno != EINTR)
            return SST_SYSTEM_FAIL("read");
        bytes->size += got > 0 ? (size_t)got : 0;
        bytes->bytes[bytes->size] = '\0';
        if (got == 0)
            return SST_OK;
    }
    return SST_FAIL(SST_ERROR_LIMIT, "the file is past the limit of %d bytes", SST_MAX_FILE_SIZE);
}

sst_status sst_read_bytes(const char *path, sst_buffer *bytes) {
    int descriptor;
    SST_TRY(sst_open_input(path, &descriptor));
    sst_status status = read_descriptor(descriptor, bytes);
    close(descriptor);
    return status;
}

/* Windows has no iconv, and these three encodings need none. */
static ucs4_t from_windows_1252(uint8_t byte) {
    /* The five bytes that it leaves out stay as in Latin-1. */
    static const uint16_t from_0x80[] = {
        0x20ac, 0x0081, 0x201a, 0x0192, 0x201e, 0x2026, 0x2020, 0x2021, 0x02c6, 0x2030, 0x0160,
        0x2039, 0x0152, 0x008d, 0x017d, 0x008f, 0x0090, 0x2018, 0x2019, 0x201c, 0x201d, 0x2022,
        0x2013, 0x2014, 0x02dc, 0x2122, 0x0161, 0x203a, 0x0153, 0x009d, 0x017e, 0x0178};
    return byte >= 0x80 && byte < 0xa0 ? from_0x80[byte - 0x80] : byte;
}

/* Half a unit or half a pair gives a surrogate, which is no character. */
static ucs4_t take_utf16(const uint8_t *bytes, size_t size, size_t *at) {
    size_t high = bytes[0] == 0xff; /* the place of a unit's high byte */
    ucs4_t units[2] = {0xdc00, 0};
    for (size_t i = 0; i < 2 && *at + 2 * i + 1 < size; i++)
        units[i] = (ucs4_t)bytes[*at + 2 * i + high] << 8 | bytes[*at + 2 * i + 1 - high];
    bool is_pair = units[0] >> 10 == 0xd800 >> 10 && units[1] >> 10 == 0xdc00 >> 10;
    *at += is_pair ? 4 : 2;
    return is_pair ? 0x10000 + ((units[0] & 0x3ff) << 10 | (units[1] & 0x3ff)) : units[0];
}

/* From UTF-16 with its byte-order mark if `wide`; otherwise from UTF-8 or, failing that, from
 * Windows-1252. */
static sst_status convert(bool wide, sst_span given, uint8_t **text, size_t *length) {
    const uint8_t *bytes = (const uint8_t *)given.text;
    bool is_utf8 = !wide && !u8_check(bytes, given.length);
    *text = sst_allocate(given.length + 1, is_utf8 ? 1 : 3);
    if (!*text)
        return SST_NO_MEMORY();
    *length = is_utf8 ? given.length : 0;
    memcpy(*text, bytes, *length);
    for (size_t at = *length; at < given.length;) {
        ucs4_t character =
            wide ? take_utf16(bytes, given.length, &at) : from_windows_1252(bytes[at++]);
        int size = u8_uctomb(*text + *length, character, 4);
        if (size < 0) {
            free(*text);
            return SST_FAIL(SST_ERROR_FORMAT, "its UTF-16 text is cut or damaged");
        }
        *length += (size_t)size;
    }
    return SST_OK;
}

/* `out` has room for the text. */
static size_t copy_lines(char *out, const uint8_t *text, size_t length) {
    size_t size = 0;
    for (size_t i = length >= 3 && memcmp(text, "\ufeff", 3) == 0 ? 3 : 0; i < length; i++)
        if (text[i] != '\n' || i == 0 || text[i - 1] != '\r')
            out[size++] = (char)(text[i] == '\r' ? '\n' : text[i]);
    out[size] = '\0';
    return size;
}

sst_status sst_decode_text(sst_buffer *bytes) {
    bool wide =
        strncmp(bytes->bytes, "\xff\xfe", 2) == 0 || strncmp(bytes->bytes, "\xfe\xff", 2) == 0;
    uint8_t *text;
    size_t length;
    SST_TRY(convert(wide, (sst_span){bytes->bytes, bytes->size}, &text, &length));
    bytes->size = 0;
    sst_status status = sst_buffer_reserve(bytes, length);
    if (status == SST_OK)
        bytes->size = copy_lines(bytes->bytes, text, length);
    free(text);
    if (status == SST_OK && strlen(bytes->bytes) < bytes->size)
        return SST_FAIL(SST_ERROR_FORMAT, "it is not text in UTF-8, Windows-1252 or UTF-16 with a "
                                          "byte-order mark; save it as UTF-8 text or CSV");
    return status;
}

static sst_status add_with_zero(sst_buffer *buffer, const void *text, size_t length) {
    SST_TRY(sst_buffer_add(buffer, text, length));
    return sst_buffer_add(buffer, "", 1);
}

sst_status sst_add_normal_text(sst_buffer *buffer, sst_span text) {
    size_t ascii = 0;
    while (ascii < text.length && !(text.text[ascii] & 0x80))
        ascii++;
    if (ascii == text.length)
        return add_with_zero(buffer, text.text, text.length);
    uint8_t *decoded;
    size_t length, normal_length = 0;
    SST_TRY(convert(false, text, &decoded, &length));
    uint8_t *normal = u8_normalize(UNINORM_NFC, decoded, length, NULL, &normal_length);
    sst_status status = normal ? add_with_zero(buffer, normal, normal_length) : SST_NO_MEMORY();
    free(normal);
    free(decoded);
    return status;
}

sst_status sst_text_normalise(const char *text, char **normal) {
    if (normal)
        *normal = NULL;
    if (!text || !normal)
        return SST_FAIL(SST_ERROR_ARGUMENT, "the text or its destination is NULL");
    sst_buffer buffer = {0};
    sst_status status = sst_add_normal_text(&buffer, sst_span_of(text));
    if (status == SST_OK)
        *normal = buffer.bytes;
    else
        free(buffer.bytes);
    return status;
}
