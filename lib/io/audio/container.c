/* libsndfile takes a cut file for a shorter one. It also stops without a word where a header's
 * count ends, though a recorder that crashed wrote more, and at the end of an Ogg file's first
 * stream. So the containers are walked here. */
#include "io/audio/container.h"

#include "base/memory.h"
#include "io/paths.h"

#include <unistd.h>

enum {
    SLACK_BYTES = 8, /* writers differ on padding, and on whether a size counts itself */
    MOST_CHUNKS = 1000,
    LEAST_SOUND = 4096, /* bytes; fewer may be any program's trailer */
    OGG_HEADER = 27
};

/* A file of chunks, each with a name and then a size. Only a name's first four bytes are heeded. */
typedef struct layout {
    const char *signature, *sound_name;
    int first_chunk, name_bytes, size_bytes, alignment;
    bool big_endian, size_counts_header;
} layout;

static const layout LAYOUTS[] = {
    {"RIFF", "data", 12, 4, 4, 2, .big_endian = false},
    {"RF64", "data", 12, 4, 4, 2, .big_endian = false},
    {"RIFX", "data", 12, 4, 4, 2, .big_endian = true},
    {"FORM", "SSND", 12, 4, 4, 2, .big_endian = true},
    {"caff", "data", 8, 4, 8, 1, .big_endian = true},
    {"riff", "data", 40, 16, 8, 8, .size_counts_header = true},
};

int64_t sst_read_at(int descriptor, int64_t place, void *bytes, size_t size) {
    return lseek(descriptor, place, SEEK_SET) < 0 ? -1 : read(descriptor, bytes, size);
}

static bool has_bytes(const sst_container *c, int64_t place, void *bytes, size_t size) {
    return sst_read_at(c->descriptor, place, bytes, size) == (int64_t)size;
}

static uint64_t number_at(const char *bytes, int size, bool big_endian) {
    uint64_t number = 0;
    for (int i = 0; i < size; i++)
        number = number << 8 | (unsigned char)bytes[big_endian ? i : size - 1 - i];
    return number;
}

/* Its size has seven bits a byte, and leaves out the header and any footer. */
static int64_t id3_size(const char *head) {
    int64_t size = 0;
    for (int i = 6; i < 10; i++)
        size = size << 7 | (head[i] & 0x7f);
    return size + (head[5] & 0x10 ? 20 : 10);
}

static bool is_name(const char *bytes) {
    for (int i = 0; i < 4; i++)
        if (bytes[i] < ' ' || bytes[i] > '~')
            return false;
    return true;
}

sst_status sst_container_open(sst_container *c, const char *path, int descriptor,
                              int64_t file_size) {
    *c = (sst_container){descriptor, .end = file_size};
    for (int tags = 0;; tags++) {
        memset(c->head, 0, sizeof c->head);
        if (sst_read_at(descriptor, c->start, c->head, SST_HEAD_BYTES) < 0)
            return SST_SYSTEM_FAIL("read");
        if (strncmp(c->head, "ID3", 3) != 0 || tags == MOST_CHUNKS)
            break;
        c->start += id3_size(c->head);
    }
    /* Padding or half a frame may come first. Other formats start with a name; MP4's comes second.
     */
    bool is_named = is_name(c->head) || strncmp(c->head + 4, "ftyp", 4) == 0;
    c->is_mpeg = (c->head[0] == '\xff' && (c->head[1] & 0xe0) == 0xe0) ||
                 (!is_named && (c->start > 0 || sst_path_has_extension(path, "mp3|mp2")));
    return SST_OK;
}

/* A writer that cannot seek puts about 2^31 or 2^32 bytes, or more, in place of a size. */
static bool is_placeholder(uint64_t size) {
    return (size >= 0x7f000000 && size <= 0x80001000) ||
           (size >= 0xffff0000 && size <= 0xffffffff) || size >= 1ULL << 60;
}

static sst_status check_not_cut(const sst_container *c, int64_t place, uint64_t size) {
    int64_t held = c->end > place ? c->end - place : 0;
    if (is_placeholder(size) || size <= (uint64_t)held + SLACK_BYTES)
        return SST_OK;
    return SST_FAIL(SST_ERROR_FORMAT,
                    "the file is cut short: it holds %lld of its %llu bytes of sound",
                    (long long)held, (unsigned long long)size);
}

/* A tag, or a chunk that fits in the `room` left. Another recording is neither. */
static bool starts_metadata(const char *bytes, int64_t room, bool big_endian) {
    if (memcmp(bytes, "ID3", 3) == 0 || memcmp(bytes, "APETAGEX", 8) == 0)
        return true;
    return is_name(bytes) && memcmp(bytes, "RIFF", 4) != 0 &&
           number_at(bytes + 4, 4, big_endian) <= (uint64_t)room;
}

static sst_status check_finished(const sst_container *c, const layout *form, int64_t end) {
    char bytes[LEAST_SOUND];
    int64_t rest = c->end - end;
    if (form->size_bytes != 4 || rest < LEAST_SOUND || !has_bytes(c, end, bytes, LEAST_SOUND))
        return SST_OK;
    bool is_padding = bytes[0] == 0 && memcmp(bytes, bytes + 1, LEAST_SOUND - 1) == 0;
    /* Writers differ on whether a chunk of odd size is padded. */
    if (is_padding || starts_metadata(bytes, rest, form->big_endian) ||
        ((end - c->start) % 2 && starts_metadata(bytes + 1, rest, form->big_endian)))
        return SST_OK;
    return SST_FAIL(SST_ERROR_FORMAT,
                    "%lld bytes follow the sound that its header counts: it is still being "
                    "recorded, or was never finished; 'sox --ignore-length' copies all of it",
                    (long long)rest);
}

static sst_status check_sound_chunk(sst_container *c, const layout *form, int64_t place,
                                    uint64_t size) {
    SST_TRY(check_not_cut(c, place, size));
    bool has_size = size > 0 && !is_placeholder(size);
    if (has_size)
        SST_TRY(check_finished(c, form, place + (int64_t)size));
    if (c->is_mpeg) {
        c->start = place;
        c->end = has_size && place + (int64_t)size < c->end ? place + (int64_t)size : c->end;
    }
    return SST_OK;
}

static sst_status check_chunks(sst_container *c, const layout *form) {
    int64_t place = c->start + form->first_chunk,
            header_bytes = form->name_bytes + form->size_bytes;
    uint64_t long_size = 0;
    char header[24];
    for (int i = 0; i < MOST_CHUNKS && has_bytes(c, place, header, sizeof header); i++) {
        uint64_t size = number_at(header + form->name_bytes, form->size_bytes, form->big_endian);
        uint64_t coding = number_at(header + 8, 2, form->big_endian);
        size -= form->size_counts_header ? (uint64_t)header_bytes : 0;
        place += header_bytes;
        if (memcmp(header, "ds64", 4) == 0)
            long_size = number_at(header + 16, 8, false);
        if (memcmp(header, "fmt ", 4) == 0 && form->name_bytes == 4)
            c->is_mpeg = coding == 0x50 || coding == 0x55;
        if (memcmp(header, form->sound_name, 4) == 0 || memcmp(header, "BODY", 4) == 0)
            return check_sound_chunk(c, form, place, long_size ? long_size : size);
        if (size > (uint64_t)c->end)
            break;
        place += (int64_t)sst_round_up(size, (size_t)form->alignment);
    }
    return c->is_mpeg ? SST_FAIL(SST_ERROR_FORMAT, "its header is cut or damaged") : SST_OK;
}

/* Pages that start a stream come first, unless files were joined. */
static sst_status check_ogg_pages(const sst_container *c) {
    unsigned char page[OGG_HEADER + 255];
    bool past_starts = false;
    for (int64_t place = c->start, size;
         (size = sst_read_at(c->descriptor, place, page, sizeof page)) >= OGG_HEADER &&
         memcmp(page, "OggS", 4) == 0 && size >= OGG_HEADER + page[OGG_HEADER - 1];) {
        bool starts = page[5] & 2;
        if (starts && past_starts)
            return SST_FAIL(SST_ERROR_FORMAT, "it is several Ogg streams joined end to end; decode "
                                              "it to one WAV or FLAC file first, as FFmpeg does");
        past_starts |= !starts;
        place += OGG_HEADER + page[OGG_HEADER - 1];
        for (int segment = 0; segment < page[OGG_HEADER - 1]; segment++)
            place += page[OGG_HEADER + segment];
    }
    return SST_OK;
}

sst_status sst_container_check(sst_container *c) {
    for (size_t i = 0; i < sizeof LAYOUTS / sizeof *LAYOUTS; i++)
        if (strncmp(c->head, LAYOUTS[i].signature, 4) == 0)
            return check_chunks(c, &LAYOUTS[i]);
    bool big_endian = strncmp(c->head, ".snd", 4) == 0;
    if (big_endian || strncmp(c->head, "dns.", 4) == 0)
        return check_not_cut(c, c->start + (int64_t)number_at(c->head + 4, 4, big_endian),
                             number_at(c->head + 8, 4, big_endian));
    return strncmp(c->head, "OggS", 4) == 0 ? check_ogg_pages(c) : SST_OK;
}
