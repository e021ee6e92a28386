#include "unit/vowels/suite.h"
#include "vowels/hull.h"
#include "vtr/tracks.h"

#include <speechstruct/phones.h>

START_TEST(values_at_points_lie_on_the_line) {
    const sst_interval phones[] = {{0.1, 0.213, "HH"}, {0.213, 0.517, "IY1"}, {0.6, 0.7, "D"}};
    sst_vowels *vowels = measured(phones, COUNT(phones), ramp_tracks(0, FRAMES));
    ck_assert_uint_eq(sst_vowels_count(vowels), 1);
    const sst_vowel *vowel = sst_vowels_get(vowels, 0);
    const double times[] = {0.365, 0.213, 0.213 + 0.2 * 0.304, 0.517};
    for (size_t p = 0; p < COUNT(times); p++)
        for (size_t k = 0; k < 4; k++) {
            ck_assert_double_eq_tol(vowel->frequencies[4 * p + k], ramp(times[p], k), 1e-3);
            ck_assert_double_eq_tol(vowel->bandwidths[4 * p + k], 50.0 + 10 * k, 1e-4);
            ck_assert_double_eq_tol(vowel->deviations[4 * p + k], 9.5 + 100 * times[p], 1e-4);
        }
    ck_assert_str_eq(vowel->symbol, "IY");
    ck_assert_int_eq(vowel->stress, 1);
    ck_assert_str_eq(vowel->previous, "HH");
    ck_assert_str_eq(vowel->next, "");
    ck_assert_ptr_null(sst_vowels_get(vowels, 1));
    sst_vowels_free(vowels);
}
END_TEST

START_TEST(the_dct_gives_back_the_cosines_amplitudes) {
    sst_tracks *tracks = ramp_tracks(0, FRAMES);
    for (size_t n = 0; n < 20; n++) {
        double phase = M_PI * (n + 0.5) / 20;
        tracks->frequencies[4 * (30 + n) + 1] = 1500 + 200 * cos(phase) - 70 * cos(2 * phase);
    }
    const sst_interval phones[] = {{0.3, 0.5, "a"}, {0.6, 0.62, "i"}};
    sst_vowels *vowels = measured(phones, COUNT(phones), tracks);
    const float *dct = sst_vowels_get(vowels, 0)->dct, *brief = sst_vowels_get(vowels, 1)->dct;
    ck_assert_double_eq_tol(dct[1], 1500, 1e-3);
    ck_assert_double_eq_tol(dct[4 + 1], 200, 1e-3);
    ck_assert_double_eq_tol(dct[8 + 1], -70, 1e-3);
    ck_assert(isfinite(brief[4]) && isnan(brief[8]));
    sst_vowels_free(vowels);
}
END_TEST

static const sst_interval awkward[] = {{-0.5, -0.3, "a"},  {-0.02, 0.1, "a"}, {0.1, 0.2, "a"},
                                       {0.2, 0.2, "a"},    {0.2, 0.204, "a"}, {0.3, 0.45, "a"},
                                       {0.4, 0.5, "a"},    {0.6, 0.7, "a"},   {0.7, 0.8, "a"},
                                       {0.85, 1.009, "a"}, {1.2, 1e9, "a"}};

START_TEST(every_token_gets_a_status) {
    sst_tracks *tracks = ramp_tracks(0, FRAMES);
    for (size_t t = 60; t < 80; t++)
        tracks->statuses[t] = t < 70 ? SST_FRAME_INFERRED : SST_FRAME_NONE;
    for (size_t i = 70; i < 80; i++)
        tracks->frequencies[4 * i] = NAN;
    const sst_vowel_status expected[] = {SST_VOWEL_OUTSIDE,  SST_VOWEL_CUT,      SST_VOWEL_MEASURED,
                                         SST_VOWEL_SHORT,    SST_VOWEL_SHORT,    SST_VOWEL_OVERLAP,
                                         SST_VOWEL_OVERLAP,  SST_VOWEL_INFERRED, SST_VOWEL_NONE,
                                         SST_VOWEL_MEASURED, SST_VOWEL_OUTSIDE};
    sst_vowels *vowels = measured(awkward, COUNT(awkward), tracks);
    ck_assert_uint_eq(sst_vowels_count(vowels), COUNT(expected));
    for (size_t i = 0; i < COUNT(expected); i++) {
        const sst_vowel *vowel = sst_vowels_get(vowels, i);
        ck_assert_msg(vowel->status == expected[i], "token %zu has status %d", i, vowel->status);
        ck_assert_int_eq(!!isnan(vowel->frequencies[0]), expected[i] >= SST_VOWEL_NONE);
    }
    size_t order[COUNT(awkward)];
    ck_assert_ok(sst_vowels_rank(vowels, order));
    const size_t ranks[] = {0, 8, 10, 9, 7, 6, 5, 4, 3, 2, 1};
    ck_assert_mem_eq(order, ranks, sizeof ranks);
    sst_vowels_free(vowels);
}
END_TEST

START_TEST(the_size_of_the_pieces_changes_nothing) {
    sst_vowels *whole = measured(awkward, COUNT(awkward), ramp_tracks(0, FRAMES));
    sst_vowels *pieces = measured(awkward, COUNT(awkward), NULL);
    for (size_t first = 0; first < FRAMES; first += _i) {
        sst_tracks *tracks = ramp_tracks(first, first + _i > FRAMES ? FRAMES - first : (size_t)_i);
        ck_assert_ok(sst_vowels_push(pieces, tracks));
        sst_tracks_free(tracks);
    }
    ck_assert_ok(sst_vowels_finish(pieces));
    for (size_t i = 0; i < COUNT(awkward); i++) {
        const sst_vowel *a = sst_vowels_get(whole, i), *b = sst_vowels_get(pieces, i);
        ck_assert_int_eq(a->status, b->status);
        ck_assert_mem_eq(a->frequencies, b->frequencies, sizeof(float[4][4]));
        ck_assert_mem_eq(a->dct, b->dct, sizeof(float[3][4]));
    }
    sst_vowels_free(whole);
    sst_vowels_free(pieces);
}
END_TEST

START_TEST(speakers_are_normalised_apart) {
    const sst_interval ann[] = {{0.1, 0.3, "a"}, {0.3, 0.5, "i"}, {0.5, 0.7, "u"}, {5, 6, "u"}};
    const sst_interval bob[] = {{0.8, 0.9, "a"}};
    sst_vowels *vowels = measured(ann, COUNT(ann), NULL);
    add_tier(vowels, "Abe", bob, 1);
    finish_with(vowels, ramp_tracks(0, FRAMES));
    ck_assert_uint_eq(sst_vowels_speaker_count(vowels), 2);
    ck_assert_uint_eq(sst_vowels_get(vowels, 4)->speaker_index, 1);
    /* Ann's F1 are 440, 480 and 520. */
    ck_assert_double_eq_tol(sst_vowels_scale(vowels, SST_SCALE_LOBANOV, 0, 0, 540), 1.5, 1e-5);
    ck_assert_double_nan(sst_vowels_scale(vowels, SST_SCALE_LOBANOV, 1, 0, 540));
    ck_assert_double_eq_tol(sst_vowels_scale(vowels, SST_SCALE_NEAREY, 1, 1, 1570),
                            log(1570 / cbrt(570.0 * 1570 * 2570)), 1e-6);
    ck_assert_double_eq_tol(sst_vowels_scale(vowels, SST_SCALE_BARK, 0, 0, 1000), 8.527, 1e-3);
    sst_vowels_free(vowels);
}
END_TEST

START_TEST(a_reset_forgets_only_the_recording_in_progress) {
    const sst_interval phones[] = {{0.1, 0.3, "a"}};
    sst_vowels *vowels = measured(phones, 1, ramp_tracks(0, FRAMES));
    add_tier(vowels, "Bob", phones, 1);
    ck_assert_int_eq(sst_vowels_finish(vowels), SST_ERROR_ARGUMENT);
    sst_tracks *late = ramp_tracks(5, 5);
    ck_assert_int_eq(sst_vowels_push(vowels, late), SST_ERROR_INCOMPATIBLE);
    sst_tracks_free(late);
    sst_vowels_reset(vowels);
    add_tier(vowels, "Ann", phones, 1);
    finish_with(vowels, ramp_tracks(0, FRAMES));
    ck_assert_uint_eq(sst_vowels_count(vowels), 2);
    ck_assert_uint_eq(sst_vowels_speaker_count(vowels), 1);
    sst_vowels_free(vowels);
}
END_TEST

START_TEST(another_speakers_sound_is_an_overlap) {
    const sst_interval ann[] = {{0.1, 0.2, "a"}, {0.2, 0.3, "e"}, {0.3, 0.4, "i"}, {0.6, 0.7, "o"}};
    const sst_interval bob[] = {{0, 0.25, "sp"}, {0.25, 0.3, "m"}, {0.5, 0.65, "u"}};
    sst_vowels *vowels = measured(ann, COUNT(ann), NULL);
    add_tier(vowels, "Bob", bob, COUNT(bob));
    finish_with(vowels, ramp_tracks(0, FRAMES));
    for (size_t i = 0; i < 5; i++) {
        const sst_vowel *vowel = sst_vowels_get(vowels, i);
        ck_assert_int_eq(vowel->counted, i == 0 || i == 2);
        ck_assert_int_eq(vowel->status, vowel->counted ? SST_VOWEL_MEASURED : SST_VOWEL_OVERLAP);
    }
    ck_assert_double_eq_tol(sst_vowels_scale(vowels, SST_SCALE_LOBANOV, 0, 0, 450), 0, 1e-5);
    sst_vowels_free(vowels);
}
END_TEST

START_TEST(moved_tokens_join_their_speakers_norms) {
    const sst_interval phones[] = {{0.1, 0.3, "a"}, {0.3, 0.5, "e"}, {0.5, 0.7, "i"}};
    sst_vowels *vowels = measured(phones, 1, ramp_tracks(0, FRAMES));
    sst_vowels *more = measured(phones + 1, 2, NULL), *other;
    ck_assert_int_eq(sst_vowels_move(vowels, more), SST_ERROR_ARGUMENT);
    finish_with(more, ramp_tracks(0, FRAMES));
    ck_assert_ok(sst_vowels_new(&other, NULL));
    ck_assert_int_eq(sst_vowels_move(other, more), SST_ERROR_INCOMPATIBLE);
    ck_assert_ok(sst_vowels_move(vowels, more));
    ck_assert_uint_eq(sst_vowels_count(more), 0);
    sst_vowels_free(more);
    ck_assert_uint_eq(sst_vowels_speaker_count(vowels), 1);
    ck_assert_str_eq(sst_vowels_get(vowels, 2)->speaker, "Ann");
    ck_assert_double_eq_tol(sst_vowels_scale(vowels, SST_SCALE_LOBANOV, 0, 0, 520), 1, 1e-5);
    sst_vowels_free(other);
    sst_vowels_free(vowels);
}
END_TEST

START_TEST(q_is_a_glottal_stop_only_in_german) {
    const sst_interval intervals[] = {{0.1, 0.2, "Q"}, {0.2, 0.3, "I"}, {0.3, 0.4, "t"}};
    sst_labels *phones;
    sst_vowels *vowels;
    ck_assert_ok(sst_labels_new(&phones, intervals, COUNT(intervals)));
    sst_labels_set_alphabet(phones, _i ? SST_ALPHABET_GERMAN_SAMPA : SST_ALPHABET_XSAMPA);
    ck_assert_ok(sst_vowels_new(&vowels, NULL));
    ck_assert_ok(sst_vowels_add_tier(vowels, "a.wav", "Ann", phones, NULL));
    finish_with(vowels, ramp_tracks(0, FRAMES));
    ck_assert_str_eq(sst_vowels_get(vowels, 0)->symbol, _i ? "I" : "Q");
    sst_labels_free(phones);
    sst_vowels_free(vowels);
}
END_TEST

START_TEST(a_summary_pools_stresses) {
    const sst_interval phones[] = {{0.1, 0.3, "IY1"}, {0.3, 0.4, "AA1"}, {0.5, 0.9, "IY0"}};
    sst_vowels *vowels = measured(phones, COUNT(phones), ramp_tracks(0, FRAMES));
    const sst_vowel_space *space;
    ck_assert_ok(sst_vowels_summarise(vowels, 0, &space));
    ck_assert_uint_eq(space->mean_count, 2);
    const sst_vowel_mean *mean = space->means[1];
    ck_assert_str_eq(mean->symbol, "IY");
    ck_assert_uint_eq(mean->token_count, 2);
    ck_assert_double_eq_tol(mean->duration, 0.3, 1e-12);
    ck_assert_double_eq_tol(mean->frequency[1], 1490, 1e-3);
    ck_assert_double_eq_tol(mean->deviation[1], 50 * sqrt(2), 1e-3);
    ck_assert_double_eq_tol(mean->correlation_12, 1, 1e-6);
    ck_assert_double_nan(space->means[0]->deviation[0]);
    ck_assert_double_nan(space->area);
    ck_assert_int_eq(sst_vowels_summarise(vowels, 1, &space), SST_ERROR_ARGUMENT);
    sst_vowels_free(vowels);
}
END_TEST

START_TEST(the_hull_leaves_out_inner_and_repeated_points) {
    sst_corner house[16] = {{0, 2}, {1, 1}, {2, 0}, {1, 3}, {0, 0}, {2, 2}, {2, 2}, {1, 0}};
    ck_assert_double_eq(sst_hull_area(house, 8), 5);
    sst_corner line[6] = {{0, 0}, {2, 2}, {1, 1}};
    ck_assert_double_eq(sst_hull_area(line, 3), 0);
}
END_TEST

START_TEST(each_point_has_its_own_status_and_voice) {
    sst_tracks *tracks = ramp_tracks(0, FRAMES);
    sst_voice_frame voice[FRAMES];
    for (size_t t = 0; t < FRAMES; t++)
        voice[t] = (sst_voice_frame){t < 25 ? NAN : t < 50 ? 100 + t : 60, 70, 3, 20};
    tracks->statuses[24] = SST_FRAME_INFERRED;
    const sst_interval phones[] = {{0.181, 0.501, "a"}, {0.8, 1.1, "i"}};
    sst_vowels *vowels = measured(phones, COUNT(phones), NULL);
    ck_assert_ok(sst_vowels_push_voice(vowels, tracks, voice));
    ck_assert_ok(sst_vowels_finish(vowels));
    const sst_vowel *vowel = sst_vowels_get(vowels, 0), *cut = sst_vowels_get(vowels, 1);
    ck_assert_int_eq(vowel->statuses[0], SST_VOWEL_MEASURED);
    ck_assert_int_eq(vowel->statuses[2], SST_VOWEL_INFERRED);
    ck_assert_double_eq_tol(vowel->measured_share, 31.0 / 32, 1e-9);
    ck_assert_double_eq_tol(vowel->voice[0].f0, 133.6, 1e-3);
    ck_assert_float_nan(vowel->voice[1].f0);
    ck_assert_float_eq(vowel->voice[3].f0, 60); /* and nothing between it and 149 */
    ck_assert_int_eq(cut->statuses[2], SST_VOWEL_CUT);
    ck_assert_int_eq(cut->statuses[3], SST_VOWEL_OUTSIDE);
    sst_tracks_free(tracks);
    sst_vowels_free(vowels);
}
END_TEST

START_TEST(every_frame_can_be_a_point) {
    sst_vowels_options options;
    sst_vowels_options_init(&options, sizeof options);
    options.every_frame = 1;
    sst_vowels *vowels;
    ck_assert_ok(sst_vowels_new(&vowels, &options));
    add_tier(vowels, "Ann", &(sst_interval){0.2, 0.252, "a"}, 1);
    finish_with(vowels, ramp_tracks(0, FRAMES));
    const sst_vowel *vowel = sst_vowels_get(vowels, 0);
    ck_assert_uint_eq(vowel->point_count, 6);
    for (size_t p = 1; p < 6; p++) {
        ck_assert_double_eq_tol(vowel->times[p], 0.195 + 0.01 * p, 1e-9);
        ck_assert_float_eq(vowel->deviations[4 * p], 29 + p);
    }
    sst_vowels_free(vowels);
}
END_TEST

START_TEST(the_dct_is_normalised_frame_by_frame) {
    sst_tracks *tracks = ramp_tracks(0, FRAMES);
    for (size_t n = 0; n < 20; n++)
        tracks->frequencies[4 * (30 + n)] = 500 * exp(0.2 * cos(M_PI * (n + 0.5) / 20));
    const sst_interval phones[] = {{0.3, 0.5, "a"}, {0.6, 0.7, "i"}};
    sst_vowels *vowels = measured(phones, COUNT(phones), tracks);
    double nearey[3], lobanov[3];
    sst_vowels_dct(vowels, 0, SST_SCALE_NEAREY, 0, nearey);
    sst_vowels_dct(vowels, 0, SST_SCALE_LOBANOV, 0, lobanov);
    ck_assert_double_eq_tol(nearey[0], sst_vowels_scale(vowels, SST_SCALE_NEAREY, 0, 0, 500), 1e-6);
    ck_assert_double_eq_tol(nearey[1], 0.2, 1e-6);
    ck_assert_double_eq_tol(nearey[2], 0, 1e-6);
    const sst_vowel *a = sst_vowels_get(vowels, 0), *i = sst_vowels_get(vowels, 1);
    double spread = (i->frequencies[0] - a->frequencies[0]) / sqrt(2);
    ck_assert_double_eq_tol(lobanov[1], a->dct[4] / spread, 1e-4);
    sst_vowels_free(vowels);
}
END_TEST

START_TEST(given_formants_are_read_on_their_own_grid) {
    const float frequencies[] = {500, 1500, 700, 1100, NAN, NAN}, bandwidths[6] = {80, 80, 80, 80};
    const sst_formant_frames given = {0.2, 0.1, 3, 2, frequencies, bandwidths};
    const sst_interval intervals[] = {{0.2, 0.25, "a"}, {0.36, 0.44, "i"}, {0.6, 0.7, "u"}};
    sst_labels *phones;
    sst_vowels *vowels;
    ck_assert_ok(sst_labels_new(&phones, intervals, COUNT(intervals)));
    ck_assert_ok(sst_vowels_new(&vowels, NULL));
    sst_vowel_tier tier = {sizeof tier, "a.wav", "Ann", phones, .formants = &given};
    ck_assert_ok(sst_vowels_add_speaker(vowels, &tier));
    finish_with(vowels, ramp_tracks(0, FRAMES));
    const sst_vowel *vowel = sst_vowels_get(vowels, 0);
    ck_assert_double_eq_tol(vowel->frequencies[0], 550, 1e-3);
    ck_assert_double_eq_tol(vowel->frequencies[1], 1400, 1e-3);
    ck_assert(vowel->counted && isnan(vowel->frequencies[2]) && isnan(vowel->deviations[0]));
    ck_assert_int_eq(sst_vowels_get(vowels, 1)->status, SST_VOWEL_NONE);
    ck_assert_int_eq(sst_vowels_get(vowels, 2)->status, SST_VOWEL_NONE);
    sst_labels_free(phones);
    sst_vowels_free(vowels);
}
END_TEST

START_TEST(impossible_options_are_refused) {
    sst_vowels *vowels;
    sst_vowels_options options;
    sst_vowels_options_init(&options, sizeof options);
    options.points = (double[]){NAN};
    options.point_count = 1;
    ck_assert_int_eq(sst_vowels_new(&vowels, &options), SST_ERROR_ARGUMENT);
    options.point_count = SST_MAX_VOWEL_POINTS + 1;
    ck_assert_int_eq(sst_vowels_new(&vowels, &options), SST_ERROR_LIMIT);
    ck_assert_ptr_null(vowels);
}
END_TEST

void add_measure_tests(Suite *suite) {
    TCase *tests = unit_case(suite, "measure");
    tcase_add_test(tests, values_at_points_lie_on_the_line);
    tcase_add_test(tests, the_dct_gives_back_the_cosines_amplitudes);
    tcase_add_test(tests, every_token_gets_a_status);
    tcase_add_loop_test(tests, the_size_of_the_pieces_changes_nothing, 1, 14);
    tcase_add_test(tests, speakers_are_normalised_apart);
    tcase_add_test(tests, a_reset_forgets_only_the_recording_in_progress);
    tcase_add_test(tests, another_speakers_sound_is_an_overlap);
    tcase_add_test(tests, moved_tokens_join_their_speakers_norms);
    tcase_add_loop_test(tests, q_is_a_glottal_stop_only_in_german, 0, 2);
    tcase_add_test(tests, a_summary_pools_stresses);
    tcase_add_test(tests, the_hull_leaves_out_inner_and_repeated_points);
    tcase_add_test(tests, each_point_has_its_own_status_and_voice);
    tcase_add_test(tests, every_frame_can_be_a_point);
    tcase_add_test(tests, the_dct_is_normalised_frame_by_frame);
    tcase_add_test(tests, given_formants_are_read_on_their_own_grid);
    tcase_add_test(tests, impossible_options_are_refused);
}
