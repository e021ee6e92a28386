/* Synthetic speech, whose resonances are known. */
#include "base/random.h"
#include "unit/vtr/suite.h"

#include <stdlib.h>

#define WORDS "B-AA1-D-IY0 K-AE1-T-AH0-P D-AO1-G-IH0-T P-EH1-D-OW0"

static const synth_settings *const voices[] = {&synth_man, &synth_woman, &synth_child};

static double error_of(const synth_speech *speech, const sst_tracker_options *options,
                       const sst_labels *labels, const char *manner) {
    sst_tracks *tracks = track(speech, options, labels);
    double error = error_in(speech, tracks, manner);
    sst_tracks_free(tracks);
    return error;
}

START_TEST(each_decoder_follows_each_voice) {
    static const double limits[] = {22, 32, 40};
    synth_speech *speech = synth_say(WORDS, voices[_i % 3]);
    sst_tracker_options options = options_for((sst_decoder_kind)(_i / 3));
    sst_tracks *tracks = track(speech, &options, NULL);
    ck_assert_double_lt(error_in(speech, tracks, "vowel"), limits[_i / 3]);
    double seconds, length = sst_tracks_tract_length(tracks, &seconds);
    ck_assert_double_eq_tol(length * voices[_i % 3]->scale / SST_REFERENCE_TRACT_LENGTH, 1, 0.1);
    ck_assert_double_gt(seconds, 0.5);
    options.tract_length = length;
    ck_assert_double_lt(error_of(speech, &options, NULL, "vowel"), limits[_i / 3]);
    sst_tracks_free(tracks);
    synth_free(speech);
}
END_TEST

START_TEST(any_sample_rate_and_shift_will_do) {
    static const double cases[][2] = {{8000, 0.01},   {11025, 0.01},  {44100, 0.005},
                                      {192000, 0.01}, {16000, 0.001}, {16000, 0.03}};
    synth_settings voice = synth_man;
    voice.rate = cases[_i][0];
    synth_speech *speech = synth_say(WORDS, &voice);
    sst_tracker_options options = options_for(SST_DECODER_SMOOTH);
    options.shift = cases[_i][1];
    ck_assert_double_lt(error_of(speech, &options, NULL, "vowel"), 45);
    synth_free(speech);
}
END_TEST

START_TEST(live_tracking_is_nearly_as_good) {
    synth_speech *speech = synth_say(WORDS, &synth_woman);
    sst_tracker_options options = options_for(SST_DECODER_SMOOTH);
    options.delay = 0.2;
    ck_assert_double_lt(error_of(speech, &options, NULL, "vowel"),
                        1.15 * error_of(speech, NULL, NULL, "vowel"));
    synth_free(speech);
}
END_TEST

START_TEST(targets_help_in_closures_until_the_rate_is_one) {
    synth_speech *speech = synth_say(WORDS, &synth_man);
    sst_labels *labels = labels_of(speech, NULL);
    sst_tracker_options options = options_for((sst_decoder_kind)_i);
    ck_assert_double_lt(error_of(speech, &options, labels, "closure"),
                        0.85 * error_of(speech, &options, NULL, "closure"));
    options.rate = 1;
    ck_assert_double_eq(error_of(speech, &options, labels, "closure"),
                        error_of(speech, &options, NULL, "closure"));
    sst_labels_free(labels);
    synth_free(speech);
}
END_TEST

START_TEST(labels_leave_clear_vowels_as_accurate) {
    synth_speech *speech = synth_say(WORDS, &synth_man);
    sst_labels *labels = labels_of(speech, "D");
    sst_tracks *plain = track(speech, NULL, NULL), *labelled = track(speech, NULL, labels);
    double apart = 0, count = 0;
    for (size_t t = 3; t + 3 < sst_tracks_frame_count(plain); t++)
        if (strcmp(speech->frames[t - 3].manner, "vowel") == 0 &&
            strcmp(speech->frames[t + 3].manner, "vowel") == 0) {
            apart += fabsf(sst_tracks_frequencies(plain)[4 * t + 1] -
                           sst_tracks_frequencies(labelled)[4 * t + 1]);
            count++;
        }
    ck_assert_double_lt(apart / count, 1.5);
    sst_tracks_free(plain);
    sst_tracks_free(labelled);
    sst_labels_free(labels);
    synth_free(speech);
}
END_TEST

START_TEST(a_wrong_label_does_not_drag_a_clear_vowel) {
    static const char *const wrong[] = {"IY1", "R", "B", "K", "no such phone"};
    synth_speech *speech = synth_vowel("AA", 0.4, &synth_woman);
    sst_labels *labels = labels_of(speech, wrong[_i % 5]);
    sst_tracker_options options = options_for((sst_decoder_kind)(_i / 5));
    ck_assert_double_lt(error_of(speech, &options, labels, "vowel"),
                        error_of(speech, &options, NULL, "vowel") + 10);
    sst_labels_free(labels);
    synth_free(speech);
}
END_TEST

START_TEST(the_level_changes_nothing) {
    synth_speech *speech = synth_say(WORDS, &synth_child);
    sst_tracks *loud = track(speech, NULL, NULL);
    for (size_t i = 0; i < speech->sample_count; i++)
        speech->samples[i] *= _i ? 32768 : 1e-5F;
    sst_tracks *scaled = track(speech, NULL, NULL);
    size_t frames = sst_tracks_frame_count(loud);
    double moved = 0;
    for (size_t at = 0; at < 4 * frames; at++)
        moved += fabsf(sst_tracks_frequencies(loud)[at] - sst_tracks_frequencies(scaled)[at]);
    ck_assert_double_lt(moved / (4.0 * frames), 0.5);
    ck_assert_mem_eq(sst_tracks_statuses(loud), sst_tracks_statuses(scaled), frames);
    sst_tracks_free(loud);
    sst_tracks_free(scaled);
    synth_free(speech);
}
END_TEST

START_TEST(a_high_voices_harmonics_do_not_draw_f1) {
    static const char *const vowels[] = {"IH", "EH", "AE", "AA", "AH", "UH", "ER"};
    double sum = 0;
    for (int i = 0; i < 7; i++) {
        synth_settings voice = synth_woman;
        voice.pitch = 300 + 40 * _i;
        synth_speech *speech = synth_vowel(vowels[i], 0.4, &voice);
        sst_tracks *tracks = track(speech, NULL, NULL);
        size_t t = sst_tracks_frame_count(tracks) / 2;
        sum += fabs(sst_tracks_frequencies(tracks)[4 * t] - speech->frames[t].frequency[0]);
        sst_tracks_free(tracks);
        synth_free(speech);
    }
    ck_assert_double_lt(sum / 7, 28);
}
END_TEST

START_TEST(a_resonance_above_the_band_is_uncertain) {
    float deviations[2];
    for (int narrow = 0; narrow < 2; narrow++) {
        synth_settings voice = synth_child;
        voice.rate = narrow ? 8000 : 16000;
        synth_speech *speech = synth_vowel("EH", 0.4, &voice);
        sst_tracks *tracks = track(speech, NULL, NULL);
        size_t t = sst_tracks_frame_count(tracks) / 2;
        ck_assert_double_gt(speech->frames[t].frequency[3], 4200);
        deviations[narrow] = sst_tracks_deviations(tracks)[4 * t + 3];
        ck_assert_double_eq_tol(sst_tracks_frequencies(tracks)[4 * t + 3],
                                speech->frames[t].frequency[3], 2.5 * deviations[narrow]);
        sst_tracks_free(tracks);
        synth_free(speech);
    }
    ck_assert_float_gt(deviations[1], fmaxf(150, 2 * deviations[0]));
}
END_TEST

START_TEST(instruction_sets_agree) {
    synth_speech *speech = synth_say(WORDS, &synth_woman);
    sst_tracks *widest = track(speech, NULL, NULL);
    setenv("SPEECHSTRUCT_ISA", _i ? "avx2" : "baseline", 1);
    sst_tracks *narrower = track(speech, NULL, NULL);
    unsetenv("SPEECHSTRUCT_ISA");
    size_t values = 4 * sst_tracks_frame_count(widest);
    double sum = 0;
    for (size_t at = 0; at < values; at++) {
        float apart =
            fabsf(sst_tracks_frequencies(widest)[at] - sst_tracks_frequencies(narrower)[at]);
        ck_assert_float_lt(apart, sst_tracks_deviations(widest)[at] / 2);
        sum += apart;
    }
    ck_assert_double_lt(sum / (double)values, 1);
    sst_tracks_free(widest);
    sst_tracks_free(narrower);
    synth_free(speech);
}
END_TEST

/* The same vowel again, as a quieter speaker's or as faint as a breath. */
START_TEST(a_far_fainter_sound_beside_a_voice_is_not_measured) {
    synth_speech *speech = synth_vowel("AA", 1.0, &synth_man);
    size_t half = speech->sample_count / 2;
    for (size_t i = 0; i < half; i++)
        speech->samples[(_i % 2) * half + i] *= _i < 2 ? 0.03F : 0.002F;
    sst_tracks *tracks = track(speech, NULL, NULL);
    size_t quarter = sst_tracks_frame_count(tracks) / 4;
    ck_assert_int_eq(sst_tracks_statuses(tracks)[_i % 2 ? quarter : 3 * quarter],
                     SST_FRAME_MEASURED);
    ck_assert_int_eq(sst_tracks_statuses(tracks)[_i % 2 ? 3 * quarter : quarter],
                     _i < 2 ? SST_FRAME_MEASURED : SST_FRAME_INFERRED);
    sst_tracks_free(tracks);
    synth_free(speech);
}
END_TEST

START_TEST(keeping_paths_does_not_change_the_tracks) {
    synth_speech *speech = synth_say(WORDS, &synth_man);
    sst_tracker_options options = options_for((sst_decoder_kind)_i);
    sst_tracks *alone = track(speech, &options, NULL);
    options.keep_paths = 1;
    sst_tracks *with_paths = track(speech, &options, NULL);
    assert_same_frames(with_paths, alone);
    sst_tracks_free(alone);
    sst_tracks_free(with_paths);
    synth_free(speech);
}
END_TEST

START_TEST(statuses_tell_sound_from_inference) {
    synth_speech *speech = synth_say("AA1-P-AA1", &synth_man);
    sst_tracks *tracks = track(speech, NULL, NULL);
    for (size_t t = 2; t + 2 < sst_tracks_frame_count(tracks); t++) {
        const char *manner = speech->frames[t - 2].manner;
        if (strcmp(manner, speech->frames[t + 2].manner) != 0 || strcmp(manner, "release") == 0)
            continue;
        ck_assert_int_eq(sst_tracks_statuses(tracks)[t],
                         strcmp(manner, "vowel") == 0 ? SST_FRAME_MEASURED : SST_FRAME_INFERRED);
        ck_assert_float_gt(sst_tracks_deviations(tracks)[4 * t], 0);
    }
    sst_tracks_free(tracks);
    synth_free(speech);
}
END_TEST

/* Digital silence, a constant, and the dither of a silent 16-bit file. */
START_TEST(silence_has_no_formants) {
    static float samples[16000];
    sst_random random = {1};
    for (size_t i = 0; i < 16000; i++)
        samples[i] = _i % 3 == 2 ? (float)round(sst_random_normal(&random)) / 32768 : _i % 3 * 0.1F;
    synth_speech silence = {
        .rate = _i < 9 ? 16000 : 8000, .samples = samples, .sample_count = 16000};
    sst_tracker_options options = options_for((sst_decoder_kind)(_i / 3 % 3));
    sst_tracks *tracks = track(&silence, &options, NULL);
    for (size_t t = 0; t < sst_tracks_frame_count(tracks); t++)
        ck_assert(sst_tracks_statuses(tracks)[t] == SST_FRAME_NONE &&
                  isnan(sst_tracks_frequencies(tracks)[4 * t]));
    ck_assert_double_nan(sst_tracks_tract_length(tracks, NULL));
    sst_tracks_free(tracks);
}
END_TEST

START_TEST(the_paper_preset_tracks_a_man_at_8_khz) {
    sst_model_options settings;
    sst_model_options_init(&settings, sizeof settings);
    settings.preset = SST_PRESET_PAPER;
    sst_model *model;
    ck_assert_ok(sst_model_new(&model, &settings));
    synth_settings voice = synth_man;
    voice.rate = 8000;
    synth_speech *speech = synth_say(WORDS, &voice);
    sst_tracker_options options = options_for(SST_DECODER_GREEDY);
    options.model = model;
    ck_assert_double_lt(error_of(speech, &options, NULL, "vowel"), 60);
    synth_free(speech);
    sst_model_free(model);
}
END_TEST

void add_accuracy_tests(Suite *suite) {
    TCase *tests = unit_case(suite, "accuracy");
    tcase_add_loop_test(tests, each_decoder_follows_each_voice, 0, 9);
    tcase_add_loop_test(tests, any_sample_rate_and_shift_will_do, 0, 6);
    tcase_add_test(tests, live_tracking_is_nearly_as_good);
    tcase_add_loop_test(tests, targets_help_in_closures_until_the_rate_is_one, 0, 3);
    tcase_add_test(tests, labels_leave_clear_vowels_as_accurate);
    tcase_add_loop_test(tests, a_wrong_label_does_not_drag_a_clear_vowel, 0, 15);
    tcase_add_loop_test(tests, the_level_changes_nothing, 0, 2);
    tcase_add_loop_test(tests, a_high_voices_harmonics_do_not_draw_f1, 0, 3);
    tcase_add_test(tests, a_resonance_above_the_band_is_uncertain);
    tcase_add_loop_test(tests, instruction_sets_agree, 0, 2);
    tcase_add_loop_test(tests, a_far_fainter_sound_beside_a_voice_is_not_measured, 0, 4);
    tcase_add_loop_test(tests, keeping_paths_does_not_change_the_tracks, 0, 3);
    tcase_add_test(tests, statuses_tell_sound_from_inference);
    tcase_add_loop_test(tests, silence_has_no_formants, 0, 18);
    tcase_add_test(tests, the_paper_preset_tracks_a_man_at_8_khz);
}
