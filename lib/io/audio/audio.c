#include "io/audio/audio.h"

#include "base/options.h"
#include "io/paths.h"

enum {
    READ_ALL_STEP = 1 << 16
};

static const sst_audio_options DEFAULTS = {.size = sizeof DEFAULTS};

void sst_audio_options_init(sst_audio_options *options, size_t size) {
    sst_options_fill(options, size, &DEFAULTS, sizeof DEFAULTS);
}

static sst_status fail_changed(void) {
    return SST_FAIL(SST_ERROR_FILE, "the file changed while it was being read");
}

/* A decoder that cannot seek gets back to the start by opening the file again. */
static sst_status survey_channels(sst_audio *audio) {
    sst_sound *sound = &audio->sound;
    SST_TRY(sst_mix_survey(&audio->mix, sound, audio->block));
    if (sound->info.seekable)
        return sst_sound_seek(sound, 0);
    int channels = sound->info.channels;
    sst_sound_close(sound);
    SST_TRY(sst_sound_open(sound, audio->path, audio->options.raw_sample_rate));
    return sound->info.channels == channels ? SST_OK : fail_changed();
}

static sst_status start_following(sst_audio *audio) {
    audio->survey = sst_survey_new(&audio->sound, audio->block);
    audio->mixed = sst_allocate(sst_block_frames(&audio->sound), sizeof(float));
    return audio->survey && audio->mixed ? SST_OK : SST_NO_MEMORY();
}

/* `original`, if not NULL, has made the choice of channels already. */
static sst_status start(sst_audio *audio, const sst_audio *original) {
    sst_sound *sound = &audio->sound;
    SST_TRY(sst_sound_open(sound, audio->path, audio->options.raw_sample_rate));
    int channels = sound->info.channels, chosen = audio->options.channel;
    if (chosen > channels)
        return SST_FAIL(SST_ERROR_DATA, "there is no channel %d, as it has only %d", chosen,
                        channels);
    if (original && (sound->promised != original->sound.promised ||
                     sound->info.samplerate != original->sound.info.samplerate ||
                     channels != original->sound.info.channels))
        return fail_changed();
    if (channels == 1)
        return SST_OK;
    audio->block = sst_allocate(sst_block_frames(sound) * (size_t)channels, sizeof(float));
    if (!audio->block)
        return SST_NO_MEMORY();
    if (original)
        audio->mix = original->mix;
    else if (chosen)
        audio->mix.weights[chosen - 1] = 1;
    else if (sound->is_pipe || (!sound->info.seekable && strcmp(audio->path, "-") == 0))
        return start_following(audio);
    else
        return survey_channels(audio);
    return SST_OK;
}

static sst_status make_audio(sst_audio **audio, const char *path, const sst_audio_options *options,
                             const sst_audio *original) {
    sst_audio *made = sst_allocate(1, sizeof *made);
    if (!made)
        return SST_NO_MEMORY();
    made->options = *options;
    made->sound.descriptor = -1;
    made->path = strdup(path);
    sst_status status = made->path ? start(made, original) : SST_NO_MEMORY();
    if (status == SST_OK)
        *audio = made;
    else
        sst_audio_free(made);
    return sst_in_file(status, path);
}

sst_status sst_audio_open(sst_audio **audio, const char *path, const sst_audio_options *options) {
    if (audio)
        *audio = NULL;
    if (!audio || !path)
        return SST_FAIL(SST_ERROR_ARGUMENT,
                        "opening audio needs a path and a place for the handle");
    sst_audio_options full = DEFAULTS;
    SST_TRY(sst_options_read(&full, sizeof full, options));
    if (full.channel < 0 || full.raw_sample_rate < 0)
        return SST_FAIL(SST_ERROR_ARGUMENT, "a channel or a sample rate cannot be negative");
    return make_audio(audio, path, &full, NULL);
}

sst_status sst_audio_reopen(sst_audio **audio, const sst_audio *original) {
    if (audio)
        *audio = NULL;
    if (!audio || !original || !sst_audio_can_seek(original))
        return SST_FAIL(SST_ERROR_ARGUMENT, "only audio that can seek can be opened again");
    return make_audio(audio, original->path, &original->options, original);
}

void sst_audio_free(sst_audio *audio) {
    if (!audio)
        return;
    sst_sound_close(&audio->sound);
    free(audio->survey);
    free(audio->mixed);
    free(audio->block);
    free(audio->path);
    free(audio);
}

double sst_audio_sample_rate(const sst_audio *audio) {
    return audio->sound.info.samplerate;
}

int sst_audio_channel_count(const sst_audio *audio) {
    return audio->sound.info.channels;
}

int64_t sst_audio_length(const sst_audio *audio) {
    return audio->sound.is_pipe ? -1 : audio->sound.promised;
}

int sst_audio_can_seek(const sst_audio *audio) {
    return sst_audio_length(audio) >= 0 && audio->sound.info.seekable &&
           sst_sound_is_lossless(&audio->sound) && strcmp(audio->path, "-") != 0;
}

sst_status sst_audio_seek(sst_audio *audio, int64_t position) {
    if (!sst_audio_can_seek(audio) || position < 0 || position > sst_audio_length(audio))
        return sst_in_file(
            SST_FAIL(SST_ERROR_ARGUMENT, "cannot seek to sample %lld", (long long)position),
            audio->path);
    return sst_in_file(sst_sound_seek(&audio->sound, position), audio->path);
}

static sst_status read_mixed(sst_audio *audio, float *samples, size_t capacity, size_t *count) {
    sst_sound *sound = &audio->sound;
    size_t wanted, got;
    *count = 0;
    do {
        wanted = sst_min_size(capacity - *count, sst_block_frames(sound));
        SST_TRY(sst_sound_read(sound, audio->options.channel, audio->block, wanted, &got));
        sst_mix_apply(&audio->mix, &audio->mix, (size_t)sound->info.channels, audio->block, got,
                      samples + *count);
        *count += got;
    } while (got == wanted && *count < capacity);
    return SST_OK;
}

static sst_status mix_next_block(sst_audio *audio) {
    sst_sound *sound = &audio->sound;
    sst_mix before = audio->mix;
    bool is_first = sound->position == 0;
    audio->mixed_taken = 0;
    SST_TRY(sst_sound_read(sound, 0, audio->block, sst_block_frames(sound), &audio->mixed_count));
    if (audio->mixed_count > 0)
        sst_survey_follow(audio->survey, audio->mixed_count, &audio->mix);
    sst_mix_apply(is_first ? &audio->mix : &before, &audio->mix, (size_t)sound->info.channels,
                  audio->block, audio->mixed_count, audio->mixed);
    return SST_OK;
}

static sst_status read_followed(sst_audio *audio, float *samples, size_t capacity, size_t *count) {
    size_t taken = 1;
    for (*count = 0; *count < capacity && taken > 0; *count += taken) {
        if (audio->mixed_taken == audio->mixed_count)
            SST_TRY(mix_next_block(audio));
        taken = sst_min_size(capacity - *count, audio->mixed_count - audio->mixed_taken);
        memcpy(samples + *count, audio->mixed + audio->mixed_taken, taken * sizeof *samples);
        audio->mixed_taken += taken;
    }
    return SST_OK;
}

sst_status sst_audio_read(sst_audio *audio, float *samples, size_t capacity, size_t *count) {
    if (!samples || !count)
        return SST_FAIL(SST_ERROR_ARGUMENT, "there is nowhere to store the samples");
    if (audio->survey)
        return sst_in_file(read_followed(audio, samples, capacity, count), audio->path);
    return sst_in_file(audio->block ? read_mixed(audio, samples, capacity, count)
                                    : sst_sound_read(&audio->sound, 0, samples, capacity, count),
                       audio->path);
}

sst_status sst_audio_read_all(sst_audio *audio, float **samples, size_t *count) {
    if (!samples || !count)
        return SST_FAIL(SST_ERROR_ARGUMENT, "there is nowhere to store the samples");
    *samples = NULL;
    *count = 0;
    size_t capacity = 0, got = READ_ALL_STEP;
    sst_status status = SST_OK;
    while (status == SST_OK && got == READ_ALL_STEP) {
        status = sst_reserve(samples, &capacity, *count + READ_ALL_STEP, sizeof **samples);
        if (status == SST_OK)
            status = sst_audio_read(audio, *samples + *count, READ_ALL_STEP, &got);
        *count += got;
    }
    if (status != SST_OK) {
        free(*samples);
        *samples = NULL;
        *count = 0;
    }
    return status;
}

/* Left out: .htk, .mat and .raw, which more often hold something else. */
int sst_path_is_audio(const char *path) {
    return sst_path_has_extension(path, "wav|wave|flac|aif|aiff|aifc|ogg|oga|opus|mp3|mp2|sph|nist|"
                                        "wv1|wv2|au|snd|caf|w64|rf64|bwf|voc|ircam|sf|paf|pvf|svx|"
                                        "8svx|avr|wve|sd2|vox|gsm");
}
