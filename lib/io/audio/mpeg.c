#include "io/audio/mpeg.h"

#include "base/memory.h"
#include "io/numbers.h"
#include "io/paths.h"

#include <errno.h>
#include <mpg123.h>
#include <stdio.h>

/* In samples. The first is LAME's, and nearly every MP3 is LAME's. Praat's is as measured in 6.3.
 */
enum {
    ENCODER_DELAY = 576,
    DECODER_DELAY = 529,
    DROPPED_BY_PRAAT = 625,
    BUFFER_BYTES = 16384
};

struct sst_mpeg {
    mpg123_handle *decoder;
    int descriptor, read_error;
    int64_t start, end, place;
    char buffer[BUFFER_BYTES]; /* the decoder asks for a few bytes at a time */
    int64_t buffer_start, buffer_end;
    long delay, padding; /* from a gapless header, or -1 */
    int frame_length;
    off_t last_frame;
    int64_t last_frame_end;
    unsigned char *decoded;
    size_t decoded_bytes;
};

static ssize_t read_bytes(void *context, void *bytes, size_t size) {
    sst_mpeg *m = context;
    if (m->place >= m->end)
        return 0;
    if (m->place < m->buffer_start || m->place + (int64_t)size > m->buffer_end) {
        int64_t left = m->end - m->place;
        int64_t got = sst_read_at(m->descriptor, m->place, m->buffer,
                                  left < BUFFER_BYTES ? (size_t)left : BUFFER_BYTES);
        if (got < 0) {
            m->read_error = errno;
            return -1;
        }
        m->buffer_start = m->place;
        m->buffer_end = m->place + got;
    }
    size = sst_min_size(size, (size_t)(m->buffer_end - m->place));
    memcpy(bytes, m->buffer + (m->place - m->buffer_start), size);
    m->place += (int64_t)size;
    return (ssize_t)size;
}

static off_t seek(void *context, off_t offset, int whence) {
    sst_mpeg *m = context;
    int64_t place = offset + (whence == SEEK_SET   ? m->start
                              : whence == SEEK_CUR ? m->place
                                                   : m->end);
    if (place < m->start)
        return -1;
    m->place = place;
    return (off_t)(place - m->start);
}

static sst_number_text seconds(const sst_sound *sound, int64_t frames) {
    return sst_formatted((double)frames / sound->info.samplerate, 6);
}

static sst_status fail_to_decode(const sst_mpeg *m) {
    errno = m->read_error;
    if (m->read_error)
        return SST_SYSTEM_FAIL("read");
    if (mpg123_errcode(m->decoder) == MPG123_OUT_OF_MEM)
        return SST_NO_MEMORY();
    return SST_FAIL(SST_ERROR_FORMAT, "it is not audio, or is a damaged MP3 file");
}

static bool start_decoder(sst_mpeg *m) {
    const long flags = MPG123_QUIET | MPG123_GAPLESS | MPG123_FORCE_FLOAT | MPG123_SKIP_ID3V2;
    return mpg123_param(m->decoder, MPG123_FLAGS, flags, 0) == MPG123_OK &&
           mpg123_param(m->decoder, MPG123_RESYNC_LIMIT, -1, 0) == MPG123_OK &&
           mpg123_replace_reader_handle(m->decoder, read_bytes, seek, NULL) == MPG123_OK &&
           mpg123_open_handle(m->decoder, m) == MPG123_OK;
}

sst_status sst_mpeg_open(sst_sound *sound, const sst_container *container) {
    sst_mpeg *m = sound->mpeg = sst_allocate(1, sizeof *m);
    if (!m || !(m->decoder = mpg123_new(NULL, NULL)))
        return SST_NO_MEMORY();
    m->descriptor = container->descriptor;
    m->place = m->start = container->start;
    m->end = container->end;
    m->last_frame = -2;
    long rate;
    int encoding;
    if (!start_decoder(m) ||
        mpg123_getformat(m->decoder, &rate, &sound->info.channels, &encoding) != MPG123_OK ||
        encoding != MPG123_ENC_FLOAT_32 ||
        mpg123_getstate(m->decoder, MPG123_ENC_DELAY, &m->delay, NULL) != MPG123_OK ||
        mpg123_getstate(m->decoder, MPG123_ENC_PADDING, &m->padding, NULL) != MPG123_OK)
        return fail_to_decode(m);
    sound->info.samplerate = (int)rate;
    m->frame_length = mpg123_spf(m->decoder);
    /* Without a header the length is a guess, until the frames have been counted. */
    int64_t in_header = m->delay >= 0 ? mpg123_length(m->decoder) : 0;
    if (mpg123_scan(m->decoder) != MPG123_OK || (sound->promised = mpg123_length(m->decoder)) <= 0)
        return fail_to_decode(m);
    int64_t held =
        mpg123_framelength(m->decoder) * (int64_t)m->frame_length - m->delay - m->padding;
    if (m->delay >= 0 && held < in_header)
        return SST_FAIL(SST_ERROR_FORMAT,
                        "the file is cut short or damaged: it holds %s s of its %s s",
                        seconds(sound, held > 0 ? held : 0).text, seconds(sound, in_header).text);
    return SST_OK;
}

void sst_mpeg_free(sst_mpeg *mpeg) {
    if (mpeg && mpeg->decoder)
        mpg123_delete(mpeg->decoder);
    free(mpeg);
}

/* Where two files were joined, tags may lie between frames. Anything else there was sound. */
static bool follows_on(sst_mpeg *m, off_t frame) {
    struct mpg123_frameinfo about;
    int64_t start = m->start + mpg123_framepos(m->decoder), gap = m->last_frame_end;
    bool was_next = frame == m->last_frame + 1;
    m->last_frame = frame;
    m->last_frame_end =
        start + (mpg123_info(m->decoder, &about) == MPG123_OK ? about.framesize : 0);
    char tag[4] = "";
    if (!was_next || start <= gap)
        return true;
    sst_read_at(m->descriptor, gap, tag, 3);
    return strcmp(tag, "ID3") == 0 || strcmp(tag, "TAG") == 0 || strcmp(tag, "APE") == 0;
}

static sst_status decode_frame(sst_sound *sound, int64_t position, bool *ended) {
    sst_mpeg *m = sound->mpeg;
    off_t frame;
    int result = mpg123_decode_frame(m->decoder, &frame, &m->decoded, &m->decoded_bytes);
    *ended = result == MPG123_DONE || (result == MPG123_ERR && position == sound->promised);
    if (result != MPG123_OK)
        m->decoded_bytes = 0;
    if (result == MPG123_NEW_FORMAT)
        return SST_FAIL(SST_ERROR_FORMAT,
                        "its sample rate or channels change at %s s: it is damaged, or is several "
                        "files joined",
                        seconds(sound, position).text);
    if (result != MPG123_OK)
        return *ended ? SST_OK : fail_to_decode(m);
    if (!follows_on(m, frame))
        return SST_FAIL(SST_ERROR_FORMAT, "the file is damaged at %s s, where some sound is lost",
                        seconds(sound, position).text);
    return SST_OK;
}

sst_status sst_mpeg_read(sst_sound *sound, float *frames, size_t capacity, size_t *count) {
    sst_mpeg *m = sound->mpeg;
    size_t channels = (size_t)sound->info.channels, size = channels * sizeof *frames;
    bool ended = false;
    for (*count = 0; *count < capacity && !ended;) {
        size_t taken = sst_min_size(capacity - *count, m->decoded_bytes / size);
        if (taken == 0) {
            SST_TRY(decode_frame(sound, sound->position + (int64_t)*count, &ended));
            continue;
        }
        memcpy(frames + *count * channels, m->decoded, taken * size);
        m->decoded += taken * size;
        m->decoded_bytes -= taken * size;
        *count += taken;
    }
    return SST_OK;
}

sst_timing sst_mpeg_in_praat(const sst_sound *sound) {
    const sst_mpeg *m = sound->mpeg;
    bool gapless = m->delay >= 0;
    int64_t skipped = gapless ? m->frame_length + m->delay + DECODER_DELAY : 0;
    int64_t length = sound->promised + (gapless ? m->delay + m->padding : -m->frame_length);
    return (sst_timing){DROPPED_BY_PRAAT - skipped, length - DROPPED_BY_PRAAT,
                        length - DROPPED_BY_PRAAT};
}

sst_timing sst_mpeg_original(const sst_sound *sound) {
    int64_t delay = sound->mpeg->delay >= 0 ? 0 : ENCODER_DELAY + DECODER_DELAY;
    int64_t longest = sound->promised - delay;
    return (sst_timing){delay, longest - (delay ? 2 * sound->mpeg->frame_length : 0), longest};
}
