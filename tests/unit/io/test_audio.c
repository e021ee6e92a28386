#include "unit/io/scratch.h"

#include "base/random.h"

#include <fcntl.h>

enum {
    RATE = 8000,
    LENGTH = 12 * RATE /* too long to be surveyed whole */
};

static float voice[LENGTH], frames[2 * LENGTH];

/* Bursts of noise, in values that 16 bits hold exactly. */
static void make_voice(void) {
    sst_random random = {1};
    for (int i = 0; i < LENGTH; i++) {
        double swell = fmax(sin(i * 0.0023), 0.02);
        voice[i] = (float)round(8000 * swell * (sst_random_uniform(&random) - 0.5)) / 32768;
    }
}

static sst_status read_whole(const char *path, int channel, float **samples, size_t *count) {
    sst_audio_options options;
    sst_audio_options_init(&options, sizeof options);
    options.channel = channel;
    sst_audio *audio;
    sst_status status = sst_audio_open(&audio, path, &options);
    if (status == SST_OK)
        status = sst_audio_read_all(audio, samples, count);
    sst_audio_free(audio);
    return status;
}

static void assert_reads_as(const char *path, int channel, const float *expected, size_t length) {
    float *samples = NULL, worst = 0;
    size_t count = 0;
    ck_assert_ok(read_whole(path, channel, &samples, &count));
    ck_assert_uint_eq(count, length);
    for (size_t i = 0; i < count; i++)
        worst = fmaxf(worst, fabsf(samples[i] - expected[i]));
    ck_assert_float_lt(worst, 1e-6F);
    free(samples);
}

static void assert_refused(const char *path, sst_status status, const char *words) {
    float *samples;
    size_t count;
    ck_assert_fails(read_whole(path, 0, &samples, &count), status, words);
    ck_assert_ptr_eq(strstr(sst_error_message(), path), sst_error_message());
}

static const int FORMATS[] = {
    SF_FORMAT_WAV | SF_FORMAT_PCM_16,   SF_FORMAT_WAV | SF_FORMAT_FLOAT,
    SF_FORMAT_WAVEX | SF_FORMAT_PCM_24, SF_FORMAT_AIFF | SF_FORMAT_PCM_16,
    SF_FORMAT_NIST | SF_FORMAT_PCM_16,  SF_FORMAT_FLAC | SF_FORMAT_PCM_16,
    SF_FORMAT_AU | SF_FORMAT_DOUBLE,    SF_FORMAT_W64 | SF_FORMAT_PCM_32,
    SF_FORMAT_RF64 | SF_FORMAT_PCM_16,  SF_FORMAT_CAF | SF_FORMAT_PCM_16,
};

START_TEST(content_decides_the_format_and_a_cut_is_named) {
    write_audio("a.WAV", FORMATS[_i], RATE, 1, voice, LENGTH);
    assert_reads_as("a.WAV", 0, voice, LENGTH);
    ck_assert_int_eq(truncate("a.WAV", LENGTH / 2), 0);
    assert_refused("a.WAV", SST_ERROR_FORMAT, "cut");
}
END_TEST

START_TEST(a_cut_ogg_file_is_named) {
    write_audio("a.ogg", SF_FORMAT_OGG | SF_FORMAT_VORBIS, RATE, 1, voice, LENGTH);
    ck_assert_int_eq(truncate("a.ogg", 9000), 0);
    assert_refused("a.ogg", SST_ERROR_FORMAT, "cut short");
}
END_TEST

static size_t count_samples(const char *path) {
    float *samples = NULL;
    size_t count = 0;
    ck_assert_ok(read_whole(path, 0, &samples, &count));
    free(samples);
    return count;
}

static void append_file(const char *to, const char *from) {
    size_t size;
    const char *bytes = read_bytes(from, &size);
    FILE *file = fopen(to, "ab");
    ck_assert(file && fwrite(bytes, 1, size, file) == size && fclose(file) == 0);
}

static const char ID3_TAG[30] = "ID3\3\0\0\0\0\0\24TIT2\0\0\0\12\0\0\0interview";

START_TEST(an_mp3_is_read_to_its_end_however_it_was_put_together) {
    write_audio("a.mp3", MP3, RATE, 1, voice, LENGTH);
    ck_assert_uint_eq(count_samples("a.mp3"), LENGTH);
    write_bytes("tag", ID3_TAG, sizeof ID3_TAG);
    for (int part = 0; part < 2; part++) {
        append_file("joined.mp3", "tag");
        append_file("joined.mp3", "a.mp3");
    }
    ck_assert_uint_eq(count_samples("joined.mp3") / (RATE / 2), 4 * LENGTH / RATE);
    write_bytes("a.wav",
                "RIFF\xff\xff\xff\xffWAVEfmt \20\0\0\0\x55\0\1\0\x40\x1f\0\0\0\0\0\0\1\0\0\0"
                "data\xff\xff\xff\xff",
                44);
    append_file("a.wav", "a.mp3");
    ck_assert_uint_eq(count_samples("a.wav"), LENGTH);
    remove_first_mp3_frame("a.mp3");
    ck_assert_uint_eq(count_samples("a.mp3") / (RATE / 2), 2 * LENGTH / RATE);
    size_t size;
    const char *bytes = read_bytes("a.mp3", &size);
    write_bytes("broadcast.mp3", bytes + 2, size - 2);
    ck_assert_uint_eq(count_samples("broadcast.mp3") / (RATE / 2), 2 * LENGTH / RATE);
    write_audio("b.mp3", MP3, 2 * RATE, 1, voice, LENGTH);
    append_file("a.mp3", "b.mp3");
    assert_refused("a.mp3", SST_ERROR_FORMAT, "several files joined");
}
END_TEST

START_TEST(a_damaged_mp3_is_refused_and_nothing_is_printed) {
    static const char zeros[400];
    write_audio("a.mp3", MP3, RATE, 1, voice, LENGTH);
    if (_i)
        remove_first_mp3_frame("a.mp3");
    int file = open("a.mp3", O_WRONLY);
    ck_assert(pwrite(file, zeros, sizeof zeros, 5000) == sizeof zeros && close(file) == 0);
    ck_assert(freopen("printed", "w", stderr));
    assert_refused("a.mp3", SST_ERROR_FORMAT, "damaged");
    fflush(stderr);
    ck_assert_str_eq(read_text("printed"), "");
}
END_TEST

START_TEST(chained_ogg_streams_are_refused) {
    write_audio("a.ogg", SF_FORMAT_OGG | (_i ? SF_FORMAT_OPUS : SF_FORMAT_VORBIS), RATE, 1, voice,
                RATE);
    ck_assert_uint_eq(count_samples("a.ogg"), RATE);
    append_file("a.ogg", "a.ogg");
    assert_refused("a.ogg", SST_ERROR_FORMAT, "several Ogg streams");
}
END_TEST

START_TEST(a_tag_before_the_header_is_passed_over) {
    static const int formats[] = {SF_FORMAT_WAV, SF_FORMAT_AIFF, SF_FORMAT_FLAC};
    write_audio("plain", formats[_i] | SF_FORMAT_PCM_16, RATE, 1, voice, LENGTH);
    write_bytes("a.wav", ID3_TAG, sizeof ID3_TAG);
    append_file("a.wav", "plain");
    assert_reads_as("a.wav", 0, voice, LENGTH);
    ck_assert_int_eq(truncate("a.wav", LENGTH / 2), 0);
    assert_refused("a.wav", SST_ERROR_FORMAT, "cut");
}
END_TEST

START_TEST(a_streamed_wavs_placeholder_is_no_cut) {
    write_audio("a.wav", FORMATS[0], RATE, 1, voice, LENGTH);
    int file = open("a.wav", O_WRONLY);
    ck_assert(pwrite(file, "\xff\xff\xff\xff", 4, 40) == 4 && close(file) == 0);
    assert_reads_as("a.wav", 0, voice, LENGTH);
}
END_TEST

START_TEST(bad_files_are_refused_with_their_cause) {
    assert_refused("missing.wav", SST_ERROR_FILE, "No such file");
    assert_refused(".", SST_ERROR_FILE, "directory");
    write_text("empty.wav", "");
    assert_refused("empty.wav", SST_ERROR_FORMAT, "empty");
    write_text("text.au", "These words are no sound, whatever the name of the file may say.");
    assert_refused("text.au", SST_ERROR_FORMAT, "not audio");
    write_bytes("wide.txt", "\xff\xfeH\0i\0", 6);
    assert_refused("wide.txt", SST_ERROR_FORMAT, "not audio");
    write_audio("none.wav", FORMATS[0], RATE, 1, voice, 0);
    assert_refused("none.wav", SST_ERROR_FORMAT, "no samples");
    write_audio("slow.wav", FORMATS[0], 4000, 1, voice, 100);
    assert_refused("slow.wav", SST_ERROR_LIMIT, "4000 Hz");
    write_audio("wide.wav", FORMATS[0], RATE, SST_MAX_CHANNELS + 1, voice, 100);
    assert_refused("wide.wav", SST_ERROR_LIMIT, "65 channels");
    voice[RATE / 2] = NAN;
    write_audio("nan.wav", FORMATS[1], RATE, 1, voice, LENGTH);
    assert_refused("nan.wav", SST_ERROR_DATA, "0.5 s is NaN");
}
END_TEST

static void write_stereo(float (*left)(int), int length) {
    for (int i = 0; i < length; i++) {
        frames[2 * i] = left(i);
        frames[2 * i + 1] = voice[i];
    }
    write_audio("a.wav", FORMATS[1], RATE, 2, frames, length);
}

static float silent(int i) {
    return 0 * (float)i;
}

static float hum_and_offset(int i) {
    return 0.3F + 0.005F * sinf((float)i * 0.04F);
}

static float opposed(int i) {
    return -0.9F * voice[i];
}

static float delayed(int i) {
    return i < 5 ? 0 : 0.8F * voice[i - 5];
}

static float (*const SPARE_CHANNELS[])(int) = {silent, hum_and_offset, opposed, delayed};

START_TEST(a_dead_or_repeated_channel_is_left_out) {
    int length = _i % 2 ? LENGTH : RATE;
    write_stereo(SPARE_CHANNELS[_i / 2], length);
    assert_reads_as("a.wav", 0, voice, (size_t)length);
}
END_TEST

/* It falls between two of the places at which a long file is probed. */
static float one_remark(int i) {
    return i > 900 && i < 1900 ? voice[i - 800] : 0;
}

START_TEST(a_second_speaker_is_kept_and_any_range_reads_the_same) {
    static float expected[LENGTH], part[999];
    write_stereo(one_remark, LENGTH);
    assert_reads_as("a.wav", 2, voice, LENGTH);
    for (int i = 0; i < LENGTH; i++)
        expected[i] = (one_remark(i) + voice[i]) / 2;
    assert_reads_as("a.wav", 0, expected, LENGTH);

    sst_audio *first, *second;
    size_t count;
    ck_assert_ok(sst_audio_open(&first, "a.wav", NULL));
    ck_assert_ok(sst_audio_reopen(&second, first));
    ck_assert(sst_audio_length(second) == LENGTH && sst_audio_sample_rate(second) == RATE);
    ck_assert_ok(sst_audio_seek(second, 1234));
    ck_assert_ok(sst_audio_read(second, part, 999, &count));
    for (size_t i = 0; i < 999; i++)
        ck_assert_float_eq(part[i], expected[1234 + i]);
    ck_assert_ok(sst_audio_seek(second, LENGTH));
    ck_assert_ok(sst_audio_read(second, part, 999, &count));
    ck_assert_uint_eq(count, 0);
    ck_assert_fails(sst_audio_seek(second, LENGTH + 1), SST_ERROR_ARGUMENT, "seek");
    sst_audio_free(first);
    sst_audio_free(second);
    float *samples;
    ck_assert_fails(read_whole("a.wav", 3, &samples, &count), SST_ERROR_DATA, "no channel 3");
}
END_TEST

static void pipe_to_standard_input(const char *bytes, size_t size) {
    int ends[2];
    ck_assert(pipe(ends) == 0 && write(ends[1], bytes, size) == (ssize_t)size);
    ck_assert(close(ends[1]) == 0 && dup2(ends[0], STDIN_FILENO) == 0);
}

START_TEST(a_pipe_leaves_out_the_channels_that_a_file_does) {
    size_t size;
    write_stereo(SPARE_CHANNELS[_i], 4000);
    const char *bytes = read_bytes("a.wav", &size);
    pipe_to_standard_input(bytes, size);
    assert_reads_as("-", 0, voice, 4000);
    pipe_to_standard_input(bytes, 2000);
    float *samples;
    size_t count;
    ck_assert_fails(read_whole("-", 0, &samples, &count), SST_ERROR_FORMAT,
                    "standard input: the file is cut short");
}
END_TEST

START_TEST(raw_samples_come_from_a_pipe) {
    pipe_to_standard_input("\x00\x40\x00\x80", 4);
    sst_audio_options options;
    sst_audio_options_init(&options, sizeof options);
    options.raw_sample_rate = RATE;
    sst_audio *audio;
    float samples[3];
    size_t count;
    ck_assert_ok(sst_audio_open(&audio, "-", &options));
    ck_assert(!sst_audio_can_seek(audio) && sst_audio_length(audio) == -1);
    ck_assert_ok(sst_audio_read(audio, samples, 3, &count));
    ck_assert(count == 2 && samples[0] == 0.5F && samples[1] == -1);
    sst_audio_free(audio);
}
END_TEST

START_TEST(audio_is_known_by_its_extension) {
    ck_assert(sst_path_is_audio("a/b.c.WAV") && sst_path_is_audio("b.flac"));
    ck_assert(!sst_path_is_audio("a.wav/b") && !sst_path_is_audio("a.wav.TextGrid"));
}
END_TEST

void add_audio_tests(Suite *suite) {
    TCase *tests = scratch_case(suite, "audio");
    tcase_add_checked_fixture(tests, make_voice, NULL);
    tcase_add_loop_test(tests, content_decides_the_format_and_a_cut_is_named, 0, COUNT_OF(FORMATS));
    tcase_add_test(tests, a_cut_ogg_file_is_named);
    tcase_add_test(tests, an_mp3_is_read_to_its_end_however_it_was_put_together);
    tcase_add_loop_test(tests, a_damaged_mp3_is_refused_and_nothing_is_printed, 0, 2);
    tcase_add_loop_test(tests, chained_ogg_streams_are_refused, 0, 2);
    tcase_add_loop_test(tests, a_tag_before_the_header_is_passed_over, 0, 3);
    tcase_add_test(tests, a_streamed_wavs_placeholder_is_no_cut);
    tcase_add_test(tests, bad_files_are_refused_with_their_cause);
    tcase_add_loop_test(tests, a_dead_or_repeated_channel_is_left_out, 0,
                        2 * COUNT_OF(SPARE_CHANNELS));
    tcase_add_test(tests, a_second_speaker_is_kept_and_any_range_reads_the_same);
    tcase_add_loop_test(tests, a_pipe_leaves_out_the_channels_that_a_file_does, 0,
                        COUNT_OF(SPARE_CHANNELS));
    tcase_add_test(tests, raw_samples_come_from_a_pipe);
    tcase_add_test(tests, audio_is_known_by_its_extension);
}
