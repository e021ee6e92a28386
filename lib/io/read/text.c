#include "io/read/text.h"

#include <speechstruct/io/annotation.h>

#include "io/paths.h"

#include <errno.h>
#include <sys/stat.h>
#include <uniconv.h>
#include <uninorm.h>
#include <unistd.h>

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

/* Latin-1 comes last, for the five bytes that Windows-1252 leaves out. */
static const char *const NARROW[] = {"UTF-8", "CP1252", "ISO-8859-1", NULL};
static const char *const WIDE[] = {"UTF-16", NULL};

/* From the first of the `encodings` that fits. */
static sst_status convert(const char *const *encodings, sst_span bytes, uint8_t **text,
                          size_t *length) {
    for (; *encodings; encodings++) {
        *length = 0;
        *text = u8_conv_from_encoding(*encodings, iconveh_error, bytes.text, bytes.length, NULL,
                                      NULL, length);
        if (*text)
            return SST_OK;
        if (errno == ENOMEM)
            return SST_NO_MEMORY();
    }
    return SST_FAIL(SST_ERROR_FORMAT, "its UTF-16 text is cut or damaged");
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
    SST_TRY(convert(wide ? WIDE : NARROW, (sst_span){bytes->bytes, bytes->size}, &text, &length));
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
    SST_TRY(convert(NARROW, text, &decoded, &length));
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
