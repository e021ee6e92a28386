/* Speech as it is recorded outside a studio, and sounds that are not speech. */
#include "base/random.h"
#include "unit/vtr/suite.h"

#include <stdlib.h>

static double vowel_error(const synth_speech *speech) {
    sst_tracks *tracks = track(speech, NULL, NULL);
    double error = error_in(speech, tracks, "vowel");
    sst_tracks_free(tracks);
    return error;
}

static void put_on_a_table(synth_speech *speech) {
    size_t delay = (size_t)(0.0009 * speech->rate);
    for (size_t i = speech->sample_count; i-- > delay;)
        speech->samples[i] += 0.7F * speech->samples[i - delay];
}

static void colour_thrice(synth_speech *speech) {
    colour(speech, 700, -10);
    colour(speech, 1600, 11);
    colour(speech, 2900, -9);
}

/* Returns the share of the samples that it clips. */
static double clip(synth_speech *speech) {
    float limit = 0;
    for (size_t i = 0; i < speech->sample_count; i++)
        limit = fmaxf(limit, 0.35F * fabsf(speech->samples[i]));
    size_t clipped = 0;
    for (size_t i = 0; i < speech->sample_count; i++) {
        clipped += fabsf(speech->samples[i]) > limit;
        speech->samples[i] = fminf(fmaxf(speech->samples[i], -limit), limit);
    }
    return (double)clipped / (double)speech->sample_count;
}

static void add_a_talker(synth_speech *speech) {
    synth_settings voice = synth_man;
    voice.rate = speech->rate;
    synth_speech *other = synth_say(synth_sentences[3], &voice);
    for (size_t i = 0; i < speech->sample_count; i++)
        speech->samples[i] += 0.18F * other->samples[i % other->sample_count];
    synth_free(other);
}

START_TEST(a_set_up_costs_little) {
    synth_settings voice = synth_woman;
    voice.rate = _i < 4 ? 16000 : 44100;
    synth_speech *speech = synth_say(synth_sentences[0], &voice);
    if (_i % 4 == 0)
        put_on_a_table(speech);
    else if (_i % 4 == 1)
        colour_thrice(speech);
    else if (_i % 4 == 2)
        clip(speech);
    else
        add_a_talker(speech);
    ck_assert_double_lt(vowel_error(speech), 35);
    synth_free(speech);
}
END_TEST

START_TEST(tracts_from_a_tall_mans_to_a_toddlers_are_followed) {
    static const double cases[][2] = {{0.8, 90}, {1.55, 290}, {1.85, 350}};
    synth_settings voice = synth_man;
    voice.scale = cases[_i][0];
    voice.pitch = cases[_i][1];
    voice.rate = 22050;
    synth_speech *speech = synth_say(synth_sentences[1], &voice);
    ck_assert_double_lt(vowel_error(speech) / voice.scale, 30);
    synth_free(speech);
}
END_TEST

START_TEST(a_sung_vowel_is_right_or_admits_its_doubt) {
    static const char *const vowels[] = {"IY", "EH", "AA", "AO", "UW"};
    size_t held = 0, judged = 0;
    for (size_t v = 0; v < 5; v++) {
        synth_settings voice = synth_woman;
        voice.pitch = 570 + 215 * _i;
        synth_speech *speech = synth_vowel(vowels[v], 0.6, &voice);
        sst_tracks *tracks = track(speech, NULL, NULL);
        for (size_t k = 0, t = 30; k < 3; k++, judged++)
            held +=
                sst_tracks_statuses(tracks)[t] != SST_FRAME_MEASURED ||
                fabs(sst_tracks_frequencies(tracks)[4 * t + k] - speech->frames[t].frequency[k]) <
                    2.5 * sst_tracks_deviations(tracks)[4 * t + k];
        sst_tracks_free(tracks);
        synth_free(speech);
    }
    ck_assert_uint_ge(held, judged - 2);
}
END_TEST

enum {
    BUZZ,
    MELODY,
    BLEEP,
    DIALLING,
    BREATH,
    SOUNDS
};

static double note(double time) {
    static const int steps[] = {0, 4, 7, 5, 9, 2, 11, 7};
    double pitch = 220 * exp2(steps[(int)(time * 4) % 8] / 12.0), sum = 0;
    for (int k = 1; k <= 8; k++)
        sum += sin(2 * M_PI * k * pitch * time) / k;
    return sum * exp(-12 * fmod(time, 0.25));
}

/* Each has an amplitude of about 1. */
static void add_sound(int kind, float gain, float *samples, size_t count) {
    sst_random random = {3};
    synth_speech breath = {.rate = 16000, .samples = calloc(count, 4), .sample_count = count};
    for (size_t i = 0; i < count; i++)
        breath.samples[i] = (float)(0.1 * sst_random_normal(&random) * sin(M_PI * i / 9000.0));
    for (int k = 0; k < 3; k++)
        colour(&breath, 600 + 1000 * k, 15);
    for (size_t i = 0; i < count; i++) {
        double time = (double)i / 16000, key = floor(time * 5);
        double dial = sin(2 * M_PI * (697 + 78 * fmod(key, 3)) * time) +
                      sin(2 * M_PI * (1209 + 127 * fmod(key, 2)) * time);
        const double sounds[SOUNDS] = {2 * fmod(120 * time, 1) - 1, note(time),
                                       sin(2 * M_PI * 1000 * time), dial * (fmod(time, 0.2) < 0.12),
                                       breath.samples[i]};
        samples[i] += gain * (float)(sounds[kind] + 1e-3 * sst_random_normal(&random));
    }
    free(breath.samples);
}

static size_t measured_between(const sst_tracks *tracks, size_t first, size_t end) {
    size_t count = 0;
    for (size_t t = first; t < end; t++)
        count += sst_tracks_statuses(tracks)[t] == SST_FRAME_MEASURED;
    return count;
}

/* Two seconds of it: alone, and then in a pause, 20 dB below the speech. */
START_TEST(what_is_not_speech_is_not_measured) {
    sst_tracker_options options = options_for((sst_decoder_kind)(_i / SOUNDS));
    synth_speech *words = synth_say("B-AA1-D-IY0 K-AE1-T-AH0-P", &synth_man);
    size_t spoken = words->sample_count / 160 * 160, count = 2 * spoken + 32000;
    synth_speech mixed = {.rate = 16000, .samples = calloc(count, 4), .sample_count = count};
    double power = 0;
    for (size_t i = 0; i < spoken; i++) {
        mixed.samples[i] = mixed.samples[count - spoken + i] = words->samples[i];
        power += words->samples[i] * words->samples[i] / (double)spoken;
    }
    add_sound(_i % SOUNDS, 0.14F * (float)sqrt(power), mixed.samples + spoken, 32000);
    synth_speech alone = {.rate = 16000, .samples = mixed.samples + spoken, .sample_count = 32000};
    sst_tracks *of_alone = track(&alone, &options, NULL), *of_all = track(&mixed, &options, NULL);
    ck_assert_uint_le(measured_between(of_alone, 0, 200), 10);
    ck_assert_uint_le(measured_between(of_all, spoken / 160, spoken / 160 + 200), 10);
    ck_assert_uint_gt(measured_between(of_all, 0, spoken / 160), 25);
    sst_tracks_free(of_alone);
    sst_tracks_free(of_all);
    free(mixed.samples);
    synth_free(words);
}
END_TEST

static void add_summary(sst_summary **summary, sst_tracker *tracker, const synth_speech *speech) {
    sst_tracks *tracks;
    ck_assert_ok(sst_tracker_run(tracker, speech->samples, speech->sample_count, &tracks));
    ck_assert_ok(sst_summary_add(summary, sst_tracker_summary(tracker)));
    sst_tracks_free(tracks);
}

START_TEST(lone_words_gain_from_their_speakers_summary) {
    static const char *const texts[] = {"HH-IY1-D", "HH-IH1-D", "HH-EH1-D", "HH-AE1-D", "HH-AA1-D",
                                        "HH-AO1-D", "HH-UH1-D", "HH-UW1-D", "HH-AH1-D", "HH-ER1-D"};
    synth_speech *words[10];
    sst_tracker *tracker;
    sst_summary *summary = NULL;
    ck_assert_ok(sst_tracker_new(&tracker, 16000, NULL));
    for (size_t i = 0; i < 10; i++) {
        words[i] = synth_say(texts[i], &synth_woman);
        colour_thrice(words[i]);
        add_summary(&summary, tracker, words[i]);
    }
    ck_assert_ok(sst_tracker_set_summary(tracker, summary));
    double alone = 0, told = 0;
    for (size_t i = 0; i < 10; i++) {
        sst_tracks *tracks;
        ck_assert_ok(sst_tracker_run(tracker, words[i]->samples, words[i]->sample_count, &tracks));
        told += error_in(words[i], tracks, "vowel") / 10;
        alone += vowel_error(words[i]) / 10;
        sst_tracks_free(tracks);
        synth_free(words[i]);
    }
    ck_assert_double_lt(told, fmin(30, 0.8 * alone));
    sst_summary_free(summary);
    sst_tracker_free(tracker);
}
END_TEST

START_TEST(a_recordings_conditions_are_reported) {
    synth_settings voice = synth_man;
    voice.snr = 15 + 15 * _i;
    voice.rate = _i == 1 ? 8000 : 16000;
    synth_speech *speech = synth_say(synth_sentences[0], &voice);
    sst_tracker *tracker;
    sst_summary *clean = NULL, *clipped = NULL;
    ck_assert_ok(sst_tracker_new(&tracker, speech->rate, NULL));
    add_summary(&clean, tracker, speech);
    ck_assert_double_eq(sst_summary_clipped_share(clean), 0);
    ck_assert_double_eq_tol(sst_summary_signal_to_noise(clean), voice.snr, 2.5);
    ck_assert(_i == 2 || fabs(sst_summary_band(clean) - voice.rate / 2) <= 250);
    double share = clip(speech);
    add_summary(&clipped, tracker, speech);
    ck_assert_double_eq_tol(sst_summary_clipped_share(clipped) / share, 1, 0.25);
    sst_summary_free(clean);
    sst_summary_free(clipped);
    sst_tracker_free(tracker);
    synth_free(speech);
}
END_TEST

void add_field_tests(Suite *suite) {
    TCase *tests = unit_case(suite, "field");
    tcase_add_loop_test(tests, a_set_up_costs_little, 0, 8);
    tcase_add_loop_test(tests, tracts_from_a_tall_mans_to_a_toddlers_are_followed, 0, 3);
    tcase_add_loop_test(tests, a_sung_vowel_is_right_or_admits_its_doubt, 0, 3);
    tcase_add_loop_test(tests, what_is_not_speech_is_not_measured, 0, 3 * SOUNDS);
    tcase_add_test(tests, lone_words_gain_from_their_speakers_summary);
    tcase_add_loop_test(tests, a_recordings_conditions_are_reported, 0, 3);
}
