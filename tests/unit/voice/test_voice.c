#include "base/random.h"
#include "synth/synth.h"
#include "unit/runner.h"

#include <speechstruct/tracker.h>
#include <speechstruct/voice.h>

#include <complex.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))

enum {
    MOST_FRAMES = 4000,
    MIDDLE = 25 /* of half a second */
};

static sst_voice_frame frames[MOST_FRAMES], others[MOST_FRAMES];
static float samples[96000];

static size_t analyse(const float *sound, size_t count, double rate, sst_voice_frame *to) {
    sst_voice *voice;
    ck_assert_ok(sst_voice_new(&voice, rate, 0.01));
    ck_assert_ok(sst_voice_push(voice, sound, count));
    ck_assert_ok(sst_voice_finish(voice));
    size_t made = sst_voice_pull(voice, to, MOST_FRAMES);
    sst_voice_free(voice);
    return made;
}

static const float formants[] = {700, 1200}, bandwidths[] = {80, 100};

static double resonances_at(double hz) {
    double complex z = cexp(-2 * M_PI * I * hz / 16000), gain = 1;
    for (size_t k = 0; k < COUNT(formants); k++) {
        double complex pole = cexp(M_PI * (2 * I * formants[k] - bandwidths[k]) / 16000);
        gain /= (1 - pole * z) * (1 - conj(pole) * z);
    }
    return cabs(gain);
}

/* Half a second of harmonics that fall by 6 dB an octave, but for H1, through two resonances. */
static size_t make_vowel(double f0, double h1_h2, double rate) {
    size_t count = (size_t)(rate / 2);
    memset(samples, 0, sizeof samples);
    for (int h = 1; h * f0 < 3400; h++) {
        double amplitude = 1e-3 * resonances_at(h * f0) * (h > 1 ? 2.0 / h : pow(10, h1_h2 / 20));
        for (size_t n = 0; n < count; n++)
            samples[n] += (float)(amplitude * cos(2 * M_PI * h * f0 * (double)n / rate));
    }
    return count;
}

static const double pitches[] = {42, 55, 80, 120, 233, 350, 517, 700, 880, 1000, 1150};

START_TEST(f0_and_h1_h2_are_found_from_creak_to_a_squeal) {
    double f0 = pitches[_i], h1_h2 = _i % 2 ? 9 : -2;
    ck_assert_uint_eq(analyse(samples, make_vowel(f0, h1_h2, 16000), 16000, frames), 50);
    double correction = 20 * log10(resonances_at(f0) / resonances_at(2 * f0));
    ck_assert_double_eq_tol(sst_h1_h2_correction(f0, formants, bandwidths, 2), correction, 0.01);
    for (size_t t = 5; t < 45; t++) {
        ck_assert_double_eq_tol(frames[t].f0, f0, 0.003 * f0);
        ck_assert_double_eq_tol(frames[t].h1_h2, h1_h2 + correction, 0.3);
    }
}
END_TEST

static const double rates[] = {8000, 11025, 20000, 22254.5, 44100, 48000, 192000};

START_TEST(the_sample_rate_changes_little) {
    analyse(samples, make_vowel(130, 4, 16000), 16000, others);
    ck_assert_uint_ge(analyse(samples, make_vowel(130, 4, rates[_i]), rates[_i], frames), 49);
    ck_assert_double_eq_tol(frames[MIDDLE].f0, 130, 0.2);
    ck_assert_double_eq_tol(frames[MIDDLE].h1_h2, others[MIDDLE].h1_h2, 0.1);
    ck_assert_double_eq_tol(frames[MIDDLE].intensity, others[MIDDLE].intensity, 0.02);
}
END_TEST

START_TEST(intensity_is_that_of_a_sine_at_any_level_and_offset) {
    const double amplitudes[] = {1, 1e-3, 1e-15, 1e25};
    for (size_t i = 0; i < COUNT(amplitudes); i++) {
        for (size_t n = 0; n < 8000; n++)
            samples[n] = (float)(amplitudes[i] * (0.3 + sin(2 * M_PI * 440 * (double)n / 16000)));
        analyse(samples, 8000, 16000, frames);
        ck_assert_double_eq_tol(frames[MIDDLE].intensity,
                                20 * log10(amplitudes[i] / sqrt(2) / 2e-5), 0.01);
        ck_assert_double_eq_tol(frames[MIDDLE].f0, 440, 1);
    }
}
END_TEST

static double mean_cpp(double breathiness) {
    synth_settings settings = synth_woman;
    settings.breathiness = breathiness;
    synth_speech *vowel = synth_vowel("AA", 1, &settings);
    analyse(vowel->samples, vowel->sample_count, vowel->rate, frames);
    synth_free(vowel);
    double sum = 0;
    for (size_t t = 10; t < 90; t++)
        sum += frames[t].cpp;
    return sum / 80;
}

START_TEST(breath_lowers_the_cepstral_peak) {
    ck_assert_double_gt(mean_cpp(0.01), mean_cpp(0.1) + 2);
    ck_assert_double_gt(mean_cpp(0.1), mean_cpp(0.5) + 2);
}
END_TEST

START_TEST(silence_has_no_values_and_noise_no_pitch) {
    sst_random random = {1};
    for (size_t n = 0; n < 64000; n++)
        samples[n] = n < 16000 ? 0.25F : (float)sst_random_normal(&random);
    ck_assert_uint_eq(analyse(samples, 64000, 16000, frames), 400);
    for (size_t t = 0; t < 400; t++)
        ck_assert(isnan(frames[t].f0) && isnan(frames[t].h1_h2));
    ck_assert(isnan(frames[50].intensity) && isnan(frames[50].cpp));
    ck_assert_double_eq_tol(frames[200].intensity, 94, 1);
}
END_TEST

START_TEST(speech_is_followed_even_in_noise) {
    const synth_settings *voices[] = {&synth_man, &synth_woman, &synth_child};
    synth_settings settings = *voices[_i % 3];
    settings.snr = _i < 3 ? 55 : 5;
    synth_speech *speech = synth_say(synth_sentences[_i], &settings);
    size_t count = analyse(speech->samples, speech->sample_count, speech->rate, frames);
    double judged = 0, wrong = 0;
    for (size_t t = 0; t < count && t < speech->frame_count; t++) {
        const synth_frame *truth = &speech->frames[t];
        int vowel = strcmp(truth->manner, "vowel") == 0,
            pause = strcmp(truth->manner, "pause") == 0;
        judged += vowel + pause;
        wrong += vowel && !(fabs(frames[t].f0 / truth->pitch - 1) < 0.05);
        wrong += pause && !isnan(frames[t].f0);
    }
    ck_assert_double_lt(wrong / judged, 0.03);
    synth_free(speech);
}
END_TEST

START_TEST(corrected_h1_h2_follows_the_glottis_and_not_the_vowel) {
    const char *vowels[] = {"IY", "AA", "UW", "AE"};
    double lowest[2] = {INFINITY, INFINITY}, highest[2] = {-INFINITY, -INFINITY};
    for (size_t i = 0; i < 2 * COUNT(vowels); i++) {
        synth_settings settings = synth_man;
        settings.open_quotient = i % 2 ? 0.8 : 0.4;
        synth_speech *vowel = synth_vowel(vowels[i / 2], 0.5, &settings);
        sst_tracker *tracker;
        sst_tracks *tracks;
        ck_assert_ok(sst_tracker_new(&tracker, vowel->rate, NULL));
        ck_assert_ok(sst_tracker_run(tracker, vowel->samples, vowel->sample_count, &tracks));
        ck_assert_uint_eq(analyse(vowel->samples, vowel->sample_count, vowel->rate, frames),
                          sst_tracks_frame_count(tracks));
        sst_voice_correct(frames, tracks);
        lowest[i % 2] = fmin(lowest[i % 2], frames[MIDDLE].h1_h2);
        highest[i % 2] = fmax(highest[i % 2], frames[MIDDLE].h1_h2);
        sst_tracks_free(tracks);
        sst_tracker_free(tracker);
        synth_free(vowel);
    }
    ck_assert_double_lt(highest[0] - lowest[0], 3);
    ck_assert_double_lt(highest[1] - lowest[1], 3);
    ck_assert_double_gt(lowest[1], highest[0] + 3);
}
END_TEST

static size_t stream(sst_voice *voice, const float *sound, size_t count, sst_random *random,
                     sst_voice_frame *to) {
    size_t made = 0;
    for (size_t done = 0, chunk; done < count; done += chunk) {
        chunk = (size_t)fmin((double)(count - done), pow(20000, sst_random_uniform(random)));
        ck_assert_ok(sst_voice_push(voice, sound + done, chunk));
        made += sst_voice_pull(voice, to + made, chunk % 200);
    }
    ck_assert_ok(sst_voice_finish(voice));
    return made + sst_voice_pull(voice, to + made, MOST_FRAMES - made);
}

START_TEST(chunks_and_ranges_give_the_same_bytes) {
    const double shifts[] = {0.01, 0.0037, 0.1, 0.01};
    synth_settings settings = synth_woman;
    settings.rate = _i % 2 ? 44100 : 16000;
    synth_speech *speech = synth_say(synth_sentences[0], &settings);
    size_t length = speech->sample_count;
    sst_random random = {_i};
    sst_voice *voice;
    ck_assert_ok(sst_voice_new(&voice, speech->rate, shifts[_i]));
    size_t count = stream(voice, speech->samples, length, &random, frames);
    ck_assert_uint_eq(count, (size_t)((double)length / speech->rate / shifts[_i] + 1e-9));
    for (int round = 0; round < 8; round++) {
        size_t first = round ? sst_random_bits(&random) % count : 0;
        size_t wanted = round ? 1 + sst_random_bits(&random) % (count / 2) : count;
        uint64_t start, needed;
        ck_assert_ok(sst_voice_select(voice, first, wanted, &start, &needed));
        needed = needed < length - start ? needed : length - start;
        size_t made = stream(voice, speech->samples + start, needed, &random, others);
        ck_assert_uint_eq(made, wanted < count - first ? wanted : count - first);
        ck_assert_mem_eq(others, frames + first, made * sizeof *frames);
    }
    sst_voice_free(voice);
    synth_free(speech);
}
END_TEST

START_TEST(the_instruction_sets_agree) {
    synth_speech *speech = synth_say(synth_sentences[1], &synth_man);
    size_t count = analyse(speech->samples, speech->sample_count, speech->rate, frames), apart = 0;
    setenv("SPEECHSTRUCT_ISA", _i ? "avx2" : "baseline", 1);
    analyse(speech->samples, speech->sample_count, speech->rate, others);
    unsetenv("SPEECHSTRUCT_ISA");
    for (size_t t = 0; t < count; t++) {
        ck_assert_double_eq_tol(frames[t].intensity, others[t].intensity, 0.01);
        apart += isnan(frames[t].f0) != isnan(others[t].f0) ||
                 fabsf(frames[t].f0 - others[t].f0) > 0.01F ||
                 fabsf(frames[t].h1_h2 - others[t].h1_h2) > 0.01F ||
                 fabsf(frames[t].cpp - others[t].cpp) > 0.05F;
    }
    ck_assert_uint_le(apart, 2);
    synth_free(speech);
}
END_TEST

START_TEST(bad_input_is_refused) {
    sst_voice *voice;
    ck_assert_int_eq(sst_voice_new(&voice, 4000, 0.01), SST_ERROR_ARGUMENT);
    ck_assert_int_eq(sst_voice_new(&voice, 16000, NAN), SST_ERROR_ARGUMENT);
    ck_assert_ok(sst_voice_new(&voice, 16000, 0.01));
    ck_assert_ok(sst_voice_finish(voice));
    ck_assert_uint_eq(sst_voice_ready(voice), 0);
    ck_assert_int_eq(sst_voice_push(voice, samples, 1), SST_ERROR_ARGUMENT);
    sst_voice_reset(voice);
    memset(samples, 0, sizeof samples);
    samples[16000] = NAN;
    ck_assert_int_eq(sst_voice_push(voice, samples, 20000), SST_ERROR_DATA);
    ck_assert_ptr_nonnull(strstr(sst_error_message(), "1000 ms"));
    sst_voice_free(voice);
}
END_TEST

Suite *unit_suite(void) {
    Suite *suite = suite_create("voice");
    TCase *values = unit_case(suite, "values"), *streams = unit_case(suite, "streams");
    tcase_add_loop_test(values, f0_and_h1_h2_are_found_from_creak_to_a_squeal, 0, COUNT(pitches));
    tcase_add_loop_test(values, the_sample_rate_changes_little, 0, COUNT(rates));
    tcase_add_test(values, intensity_is_that_of_a_sine_at_any_level_and_offset);
    tcase_add_test(values, breath_lowers_the_cepstral_peak);
    tcase_add_test(values, silence_has_no_values_and_noise_no_pitch);
    tcase_add_loop_test(values, speech_is_followed_even_in_noise, 0, 6);
    tcase_add_test(values, corrected_h1_h2_follows_the_glottis_and_not_the_vowel);
    tcase_add_loop_test(streams, chunks_and_ranges_give_the_same_bytes, 0, 4);
    tcase_add_loop_test(streams, the_instruction_sets_agree, 0, 2);
    tcase_add_test(streams, bad_input_is_refused);
    return suite;
}
