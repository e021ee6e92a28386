#include "unit/io/scratch.h"

#include "synth/synth.h"

enum {
    RATE = 16000,
    MOST_SAMPLES = 30 * RATE,
    WAV = SF_FORMAT_WAV | SF_FORMAT_FLOAT
};

static synth_speech *man, *woman;
static float frames[2 * MOST_SAMPLES];

static void speak(void) {
    man = synth_say(synth_sentences[0], &synth_man);
    woman = synth_say(synth_sentences[1], &synth_woman);
}

static void hush(void) {
    synth_free(man);
    synth_free(woman);
}

static double duration_of(const synth_speech *speech) {
    return (double)speech->sample_count / speech->rate;
}

static FILE *start_grid(double start, double end, int tiers) {
    FILE *file = fopen("a.TextGrid", "w");
    fprintf(file, "\"ooTextFile\" \"TextGrid\" %.9f %.9f <exists> %d\n", start, end, tiers);
    return file;
}

static void add_tier(FILE *file, const char *name, const synth_speech *speech, double shift) {
    fprintf(file, "\"IntervalTier\" \"%s\" 0 1 %zu\n", name, speech->phone_count);
    for (const synth_interval *p = speech->phones; p < speech->phones + speech->phone_count; p++)
        fprintf(file, "%.9f %.9f \"%s\"\n", p->start + shift, p->end + shift, p->label);
}

static void write_grid(const synth_speech *speech, double shift, double start, double end) {
    FILE *file = start_grid(start, end, 1);
    add_tier(file, "phones", speech, shift);
    fclose(file);
}

/* Returns the offset, in samples. */
static long place(const char *path, int *channels) {
    sst_audio *audio;
    sst_annotation *annotation;
    sst_speaker_tiers *speakers;
    size_t count;
    double offset;
    ck_assert_ok(sst_audio_open(&audio, path, NULL));
    ck_assert_ok(sst_annotation_read(&annotation, "a.TextGrid", NULL));
    ck_assert_ok(sst_annotation_speakers(annotation, NULL, &speakers, &count));
    const sst_interval *first = sst_labels_intervals(speakers->phones->labels);
    double before = first->end;
    ck_assert_ok(sst_annotation_place(annotation, audio, speakers, count, &offset, channels));
    ck_assert_double_eq(first->end, before + offset);
    free(speakers);
    sst_annotation_free(annotation);
    sst_audio_free(audio);
    return lround(offset * RATE);
}

START_TEST(a_grid_that_starts_late_is_moved_only_with_its_sound) {
    double duration = duration_of(man);
    write_audio("a.wav", WAV, RATE, 1, man->samples, (int)man->sample_count);
    write_grid(man, 100, 100, 100 + duration);
    ck_assert_int_eq(place("a.wav", NULL), -100 * RATE);
    write_grid(man, 0.5, 0.5, 0.3 + duration); /* the sound decides */
    ck_assert_int_eq(place("a.wav", NULL), -RATE / 2);
    write_grid(man, 0, 0.125, duration); /* a part of the grid, beside the whole recording */
    ck_assert_int_eq(place("a.wav", NULL), 0);
}
END_TEST

/* Each grid ends where no decoder would, so only the sound can tell. */
START_TEST(an_mp3s_delay_is_found_from_the_sound) {
    write_audio("a.mp3", MP3, RATE, 1, man->samples, (int)man->sample_count);
    write_grid(man, 0, 0, 99);
    ck_assert_int_eq(place("a.mp3", NULL), 0);
    write_grid(man, 0.066, 0, 99); /* as Praat shows it */
    ck_assert_int_eq(place("a.mp3", NULL), -1056);
    remove_first_mp3_frame("a.mp3");
    write_grid(man, 0, 0, 99);
    ck_assert_int_eq(place("a.mp3", NULL), 1105);
    write_grid(man, 1105.0 / RATE, 0, 99);
    ck_assert_int_eq(place("a.mp3", NULL), 0);
}
END_TEST

static void add_voice(const synth_speech *speech, size_t start, float left, float right) {
    for (size_t i = 0; i < speech->sample_count; i++) {
        frames[2 * (start + i)] += left * speech->samples[i];
        frames[2 * (start + i) + 1] += right * speech->samples[i];
    }
}

static const struct {
    float man[2], woman[2];
    int in_turn, channels[2];
} STUDIOS[] = {
    {{1, 0}, {0, 1}, 0, {2, 1}},
    {{0, 1}, {1, 0}, 0, {1, 2}},
    {{1, 0.03F}, {0.3F, 0.1F}, 1, {2, 1}}, /* she is louder on his microphone than on her own */
    {{1, 0.5F}, {1, 0.5F}, 1, {0, 0}},
};

START_TEST(each_speaker_gets_the_channel_that_carries_them) {
    size_t start = STUDIOS[_i].in_turn ? man->sample_count : 0;
    memset(frames, 0, sizeof frames);
    add_voice(man, 0, STUDIOS[_i].man[0], STUDIOS[_i].man[1]);
    add_voice(woman, start, STUDIOS[_i].woman[0], STUDIOS[_i].woman[1]);
    write_audio("a.wav", WAV, RATE, 2, frames, (int)(start + woman->sample_count));
    FILE *file = start_grid(0, 30, 2);
    add_tier(file, "Eve - phones", woman, (double)start / RATE);
    add_tier(file, "Bob - phones", man, 0);
    fclose(file);
    int channels[2];
    place("a.wav", channels);
    ck_assert_int_eq(channels[0], STUDIOS[_i].channels[0]);
    ck_assert_int_eq(channels[1], STUDIOS[_i].channels[1]);
}
END_TEST

static sst_status check(const synth_speech *sound, const synth_speech *labelled, size_t piece) {
    sst_envelope *envelope;
    sst_annotation *annotation;
    sst_speaker_tiers *speakers;
    size_t count;
    ck_assert_ok(sst_envelope_new(&envelope, sound->rate));
    for (size_t i = 0; i < sound->sample_count; i += piece)
        if (sst_envelope_push(envelope, sound->samples + i,
                              piece < sound->sample_count - i ? piece : sound->sample_count - i))
            ck_abort();
    write_grid(labelled, 0, 0, duration_of(labelled));
    ck_assert_ok(sst_annotation_read(&annotation, "a.TextGrid", NULL));
    ck_assert_ok(sst_annotation_speakers(annotation, NULL, &speakers, &count));
    sst_status status =
        sst_annotation_check(annotation, speakers, count, envelope, duration_of(sound));
    free(speakers);
    sst_annotation_free(annotation);
    sst_envelope_free(envelope);
    return status;
}

START_TEST(another_takes_labels_are_refused_at_any_rate) {
    static const double rates[] = {8000, 16000, 44100};
    synth_settings settings = synth_woman;
    settings.rate = rates[_i];
    synth_speech *take = synth_say(synth_sentences[2], &settings);
    settings.tempo = 1.15;
    synth_speech *quicker = synth_say(synth_sentences[2], &settings);
    settings.snr = 0;
    synth_speech *noisy = synth_say(synth_sentences[2], &settings);
    ck_assert_ok(check(take, take, 7));
    ck_assert_ok(check(noisy, noisy, 4096));
    ck_assert_fails(check(take, quicker, 7), SST_ERROR_DATA, "a.TextGrid: the vowels");
    ck_assert_fails(check(take, man, 4096), SST_ERROR_DATA, "another take's");
    synth_free(take);
    synth_free(quicker);
    synth_free(noisy);
}
END_TEST

void add_placing_tests(Suite *suite) {
    TCase *tests = scratch_case(suite, "placing");
    tcase_add_unchecked_fixture(tests, speak, hush);
    tcase_add_test(tests, a_grid_that_starts_late_is_moved_only_with_its_sound);
    tcase_add_test(tests, an_mp3s_delay_is_found_from_the_sound);
    tcase_add_loop_test(tests, each_speaker_gets_the_channel_that_carries_them, 0,
                        COUNT_OF(STUDIOS));
    tcase_add_loop_test(tests, another_takes_labels_are_refused_at_any_rate, 0, 3);
}
