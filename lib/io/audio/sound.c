#include "io/audio/sound.h"

#include <speechstruct/frontend.h>
#include <speechstruct/io/audio.h>

#include "base/memory.h"
#include "io/audio/mpeg.h"
#include "io/numbers.h"
#include "io/paths.h"

#include <math.h>
#include <sys/stat.h>
#include <unistd.h>

static sst_status inspect(sst_sound *sound, const char *path, sst_container *container) {
    struct stat about;
    if (fstat(sound->descriptor, &about) != 0)
        return SST_SYSTEM_FAIL("read");
    sound->is_pipe = !S_ISREG(about.st_mode) && !S_ISDIR(about.st_mode);
    if (sound->is_pipe)
        return SST_OK;
    SST_TRY(sst_container_open(container, path, sound->descriptor, about.st_size));
    if (about.st_size == 0)
        return SST_FAIL(SST_ERROR_FORMAT, "the file is empty");
    if (sound->info.format != 0) /* raw samples, whatever they look like */
        *container = (sst_container){0};
    /* UTF-16's byte-order mark would pass for the start of an MPEG frame. */
    if (strncmp(container->head, "\xff\xfe", 2) == 0)
        return SST_FAIL(SST_ERROR_FORMAT, "it is text, not audio");
    SST_TRY(sst_container_check(container));
    return lseek(sound->descriptor, container->start, SEEK_SET) < 0 ? SST_SYSTEM_FAIL("read")
                                                                    : SST_OK;
}

/* libsndfile keeps its own reason in a global that other threads overwrite, so it is not asked. */
static sst_status refuse_format(const sst_sound *sound, const char *head) {
    if (sound->is_pipe)
        return SST_FAIL(SST_ERROR_FORMAT, "it is empty, or not audio that can be read from a pipe "
                                          "(WAV, AIFF, AU and Ogg can; FLAC, CAF and RF64 cannot)");
    if (strncmp(head, "NIST_1A", 7) == 0 && strstr(head, "shorten"))
        return SST_FAIL(SST_ERROR_FORMAT,
                        "it is SPHERE compressed with shorten; expand it with sph2pipe first");
    if (strncmp(head, "RIFF", 4) == 0 || strncmp(head, "fLaC", 4) == 0 ||
        strncmp(head, "OggS", 4) == 0 || strncmp(head, "FORM", 4) == 0 ||
        strncmp(head, "caff", 4) == 0)
        return SST_FAIL(SST_ERROR_FORMAT, "its header is cut or damaged, or names a codec, a rate "
                                          "or a number of channels that libsndfile cannot read");
    return SST_FAIL(SST_ERROR_FORMAT, "it is not audio in a format that libsndfile reads");
}

static sst_status check_limits(const SF_INFO *info) {
    if (info->samplerate < SST_MIN_SAMPLE_RATE || info->samplerate > SST_MAX_SAMPLE_RATE)
        return SST_FAIL(SST_ERROR_LIMIT, "its sample rate of %d Hz is outside %d to %d Hz",
                        info->samplerate, SST_MIN_SAMPLE_RATE, SST_MAX_SAMPLE_RATE);
    if (info->channels > SST_MAX_CHANNELS)
        return SST_FAIL(SST_ERROR_LIMIT, "its %d channels are past the limit of %d", info->channels,
                        SST_MAX_CHANNELS);
    return SST_OK;
}

static sst_status check_sphere_count(const sst_sound *sound, const char *head) {
    static const char field[] = "\nsample_count -i ";
    const char *count = strstr(head, field);
    long long claimed = count ? strtoll(count + strlen(field), NULL, 10) : 0;
    /* Some corpora count the samples of all channels together. */
    if (claimed > sound->info.frames && claimed != sound->info.frames * sound->info.channels)
        return SST_FAIL(SST_ERROR_FORMAT,
                        "the file is cut short: it holds %lld of its %lld samples",
                        (long long)sound->info.frames, claimed);
    return SST_OK;
}

static int container_of(const sst_sound *sound) {
    return sound->info.format & SF_FORMAT_TYPEMASK;
}

/* On a pipe the size in bytes is hidden, so any length that a placeholder could give is one. */
static sst_status check_length(sst_sound *sound, const char *head) {
    int64_t placeholder =
        sound->is_pipe ? 0x7f000000 / (8 * sound->info.channels) : SF_COUNT_MAX / 2;
    sound->promised = sound->info.frames >= placeholder ? -1 : sound->info.frames;
    if (sound->promised == 0)
        return SST_FAIL(
            SST_ERROR_FORMAT,
            "its header counts no samples: it is empty, or its recording was never finished");
    if (!sound->is_pipe && container_of(sound) == SF_FORMAT_OGG && sound->promised < 0)
        return SST_FAIL(SST_ERROR_FORMAT, "the file is cut short: its last page is missing");
    return check_sphere_count(sound, container_of(sound) == SF_FORMAT_NIST ? head : "");
}

sst_status sst_sound_open(sst_sound *sound, const char *path, int raw_sample_rate) {
    *sound = (sst_sound){.descriptor = -1};
    if (raw_sample_rate)
        sound->info = (SF_INFO){.samplerate = raw_sample_rate,
                                .channels = 1,
                                .format = SF_FORMAT_RAW | SF_FORMAT_PCM_16 | SF_ENDIAN_LITTLE};
    SST_TRY(sst_open_input(path, &sound->descriptor));
    sst_container container = {0};
    SST_TRY(inspect(sound, path, &container));
    /* These formats are known by name alone. Others are not given the name, from which libsndfile
     * would take any file that ends in .au or .snd for headerless sound. */
    if (sst_path_has_extension(path, "vox|gsm|sd2")) {
        sound->file = sf_open(path, SFM_READ, &sound->info);
    } else if (container.is_mpeg) {
        return sst_mpeg_open(sound, &container);
    } else {
        sound->file = sf_open_fd(sound->descriptor, SFM_READ, &sound->info, SF_TRUE);
        sound->lent_descriptor = sound->descriptor;
        sound->descriptor = -1;
    }
    /* From a pipe, libsndfile opens these two and then loses samples. */
    if (!sound->file || (sound->is_pipe && (container_of(sound) == SF_FORMAT_CAF ||
                                            container_of(sound) == SF_FORMAT_RF64)))
        return refuse_format(sound, container.head);
    SST_TRY(check_limits(&sound->info));
    return check_length(sound, container.head);
}

void sst_sound_close(sst_sound *sound) {
    if (sound->file)
        sf_close(sound->file);
    sst_mpeg_free(sound->mpeg);
    if (sound->descriptor >= 0)
        close(sound->descriptor);
}

static bool holds_integers(const sst_sound *sound) {
    int coding = sound->info.format & SF_FORMAT_SUBMASK;
    return (coding >= SF_FORMAT_PCM_S8 && coding <= SF_FORMAT_PCM_U8) || coding == SF_FORMAT_ULAW ||
           coding == SF_FORMAT_ALAW;
}

bool sst_sound_is_lossless(const sst_sound *sound) {
    int coding = sound->info.format & SF_FORMAT_SUBMASK;
    return holds_integers(sound) || coding == SF_FORMAT_FLOAT || coding == SF_FORMAT_DOUBLE;
}

static sst_number_text seconds_at(const sst_sound *sound, int64_t position) {
    return sst_formatted((double)position / sound->info.samplerate, 6);
}

sst_status sst_sound_seek(sst_sound *sound, int64_t position) {
    if (position != sound->position && position != sound->promised &&
        sf_seek(sound->file, position, SEEK_SET) != position)
        return SST_FAIL(SST_ERROR_FORMAT, "the file is cut short or damaged before %s s",
                        seconds_at(sound, position).text);
    sound->position = position;
    return SST_OK;
}

static sst_status check_finite(const sst_sound *sound, int channel, const float *frames,
                               size_t count) {
    size_t channels = (size_t)sound->info.channels, step = channel ? channels : 1;
    for (size_t i = channel ? (size_t)channel - 1 : 0; i < count * channels; i += step)
        if (!isfinite(frames[i]))
            return SST_FAIL(SST_ERROR_DATA, "the sample at %s s is %s",
                            seconds_at(sound, sound->position + (int64_t)(i / channels)).text,
                            isnan(frames[i]) ? "NaN (not a number)" : "infinite");
    return SST_OK;
}

/* A pipe's Ogg stream should be the last thing on it. */
static sst_status check_not_chained(const sst_sound *sound) {
    char byte;
    if (sound->is_pipe && container_of(sound) == SF_FORMAT_OGG &&
        read(sound->lent_descriptor, &byte, 1) > 0)
        return SST_FAIL(SST_ERROR_FORMAT, "more follows the end of its first Ogg stream; decode it "
                                          "to one WAV file first, as FFmpeg does");
    return SST_OK;
}

static sst_status read_with_libsndfile(sst_sound *sound, float *frames, size_t capacity,
                                       size_t *count) {
    *count = (size_t)sf_readf_float(sound->file, frames, (sf_count_t)capacity);
    int64_t end = sound->position + (int64_t)*count;
    if (sf_error(sound->file) == SF_ERR_SYSTEM)
        return SST_FAIL(SST_ERROR_FILE, "cannot read it: %s", sf_strerror(sound->file));
    /* Tags after the last sample upset the FLAC decoder, but nothing is missing then. */
    if (sf_error(sound->file) != SF_ERR_NO_ERROR && end != sound->promised)
        return SST_FAIL(SST_ERROR_FORMAT, "the file is cut short or damaged after %s s (%s)",
                        seconds_at(sound, end).text, sf_strerror(sound->file));
    return *count < capacity ? check_not_chained(sound) : SST_OK;
}

sst_status sst_sound_read(sst_sound *sound, int channel, float *frames, size_t capacity,
                          size_t *count) {
    size_t got;
    *count = 0;
    if (capacity == 0 || (sound->file && sound->position == sound->promised))
        return SST_OK;
    SST_TRY((sound->mpeg ? sst_mpeg_read : read_with_libsndfile)(sound, frames, capacity, &got));
    int64_t end = sound->position + (int64_t)got;
    if (got < capacity && end < sound->promised)
        return SST_FAIL(SST_ERROR_FORMAT, "the file is cut short: it holds %s s of its %s s",
                        seconds_at(sound, end).text, seconds_at(sound, sound->promised).text);
    if (!holds_integers(sound))
        SST_TRY(check_finite(sound, channel, frames, got));
    sound->position = end;
    *count = got;
    return SST_OK;
}
