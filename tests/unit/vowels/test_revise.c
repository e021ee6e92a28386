#include "unit/vowels/suite.h"
#include "vtr/tracks.h"

/* Eight tokens, whose F1 is 410, 430 and so on. */
static sst_vowels *eight(sst_tracks *tracks) {
    sst_interval phones[8];
    for (size_t i = 0; i < 8; i++)
        phones[i] = (sst_interval){0.1 * (double)i, 0.1 * (double)(i + 1), i == 7 ? "AA0" : "AA1"};
    return measured(phones, 8, tracks);
}

START_TEST(norms_and_summaries_follow_corrections) {
    sst_vowels *vowels = eight(ramp_tracks(0, FRAMES));
    const sst_vowel_correction corrections[] = {
        {0, {900, NAN, NAN, NAN}, 0}, {1, {NAN, 2500, NAN, NAN}, 0}, {7, {NAN, NAN, NAN, NAN}, 1}};
    ck_assert_ok(sst_vowels_correct(vowels, corrections, COUNT(corrections)));
    const sst_vowel *first = sst_vowels_get(vowels, 0), *second = sst_vowels_get(vowels, 1);
    ck_assert_int_eq(first->status, SST_VOWEL_CORRECTED);
    ck_assert_int_eq(first->statuses[2], SST_VOWEL_MEASURED);
    ck_assert(isnan(first->dct[0]) && isnan(first->deviations[0]) && !isnan(first->dct[1]));
    ck_assert(isnan(second->frequencies[2]) && !isnan(second->frequencies[3]));
    ck_assert_int_eq(sst_vowels_get(vowels, 7)->statuses[3], SST_VOWEL_EXCLUDED);
    const sst_vowel_space *space;
    ck_assert_ok(sst_vowels_summarise(vowels, 0, &space));
    double mean = (900 + 6 * 480) / 7.0, points[14];
    ck_assert_uint_eq(space->means[0]->token_count, 7);
    ck_assert_double_eq_tol(space->means[0]->frequency[0], mean, 1e-3);
    ck_assert_double_eq_tol(space->means[0]->frequency[2], (2410 + 5 * 2490) / 6.0, 1e-3);
    ck_assert_double_eq_tol(sst_vowels_scale(vowels, SST_SCALE_LOBANOV, 0, 0, mean), 0, 1e-6);
    sst_vowels_gather(vowels, 0, points);
    ck_assert(points[0] == 900 && points[3] == 2500);
    sst_vowels_free(vowels);
}
END_TEST

START_TEST(h1_h2_follows_a_corrected_formant) {
    sst_tracks *tracks = ramp_tracks(0, FRAMES);
    sst_voice_frame voice[FRAMES];
    for (size_t t = 0; t < FRAMES; t++)
        voice[t] = (sst_voice_frame){150, 70, 5, 20};
    sst_voice_correct(voice, tracks);
    sst_vowels *vowels = eight(NULL);
    ck_assert_ok(sst_vowels_push_voice(vowels, tracks, voice));
    ck_assert_ok(sst_vowels_finish(vowels));
    ck_assert_ok(
        sst_vowels_correct(vowels, &(sst_vowel_correction){2, {800, 1200, NAN, NAN}, 0}, 1));
    double expected = 5 - sst_h1_h2_correction(150, (float[]){800, 1200}, (float[]){50, 60}, 2);
    ck_assert_double_eq_tol(sst_vowels_get(vowels, 2)->voice[0].h1_h2, expected, 0.01);
    sst_tracks_free(tracks);
    sst_vowels_free(vowels);
}
END_TEST

START_TEST(a_bad_correction_changes_nothing) {
    sst_vowels *vowels = eight(ramp_tracks(0, FRAMES));
    sst_vowel_correction corrections[] = {{0, {NAN, NAN, NAN, NAN}, 1},
                                          {1, {900, 800, NAN, NAN}, 0}};
    ck_assert_int_eq(sst_vowels_correct(vowels, corrections, 2), SST_ERROR_DATA);
    corrections[1].token = 8;
    ck_assert_int_eq(sst_vowels_correct(vowels, corrections, 2), SST_ERROR_ARGUMENT);
    ck_assert_int_eq(sst_vowels_get(vowels, 0)->status, SST_VOWEL_MEASURED);
    sst_vowels_free(vowels);
}
END_TEST

START_TEST(a_filter_acts_before_the_norms) {
    sst_vowels *vowels = eight(ramp_tracks(0, FRAMES));
    sst_vowel_filter filter;
    sst_vowel_filter_init(&filter, sizeof filter);
    filter.stresses = 1 << 1;
    filter.shortest = filter.longest = 0.1;
    ck_assert_ok(sst_vowels_filter(vowels, &filter));
    ck_assert_uint_eq(sst_vowels_count(vowels), 7);
    filter.uncertainty = sst_vowels_get(vowels, 2)->uncertainty;
    ck_assert_ok(sst_vowels_filter(vowels, &filter));
    ck_assert_uint_eq(sst_vowels_count(vowels), 3);
    ck_assert_double_eq_tol(sst_vowels_scale(vowels, SST_SCALE_LOBANOV, 0, 0, 450), 1, 1e-5);
    filter.shortest = filter.longest = 1;
    ck_assert_ok(sst_vowels_filter(vowels, &filter));
    ck_assert_uint_eq(sst_vowels_speaker_count(vowels), 0);
    sst_vowels_free(vowels);
}
END_TEST

START_TEST(a_review_takes_doubts_and_outliers_by_turns) {
    sst_tracks *tracks = ramp_tracks(0, FRAMES);
    for (size_t t = 20; t < 30; t++)
        tracks->frequencies[4 * t + 1] = 2200;
    sst_vowels *vowels = eight(tracks);
    double distances[8];
    size_t order[8], count;
    ck_assert_ok(sst_vowels_outliers(vowels, distances));
    ck_assert(distances[2] > 8 && distances[3] < 1 && isnan(distances[7]));
    ck_assert_ok(sst_vowels_correct(vowels, &(sst_vowel_correction){0, .exclude = 1}, 1));
    ck_assert_ok(sst_vowels_review(vowels, order, &count));
    ck_assert(count == 7 && order[0] == 7 && order[1] == 2 && order[2] == 6);
    sst_vowels_free(vowels);
}
END_TEST

START_TEST(copied_tokens_give_the_same_norms) {
    sst_vowels *vowels = eight(NULL), *copies;
    add_tier(vowels, "Bob", &(sst_interval){0, 0.15, "S"}, 1);
    finish_with(vowels, ramp_tracks(0, FRAMES));
    ck_assert_ok(sst_vowels_new(&copies, NULL));
    for (size_t i = 0; i < 8; i++)
        ck_assert_ok(sst_vowels_add_token(copies, sst_vowels_get(vowels, i), sizeof(sst_vowel)));
    sst_vowels_free(vowels);
    ck_assert_str_eq(sst_vowels_get(copies, 7)->identifier, "a.wav:Ann:700");
    ck_assert_double_eq_tol(sst_vowels_scale(copies, SST_SCALE_LOBANOV, 0, 0, 500), 0, 1e-5);
    sst_vowels_free(copies);
}
END_TEST

void add_revise_tests(Suite *suite) {
    TCase *tests = unit_case(suite, "revise");
    tcase_add_test(tests, norms_and_summaries_follow_corrections);
    tcase_add_test(tests, h1_h2_follows_a_corrected_formant);
    tcase_add_test(tests, a_bad_correction_changes_nothing);
    tcase_add_test(tests, a_filter_acts_before_the_norms);
    tcase_add_test(tests, a_review_takes_doubts_and_outliers_by_turns);
    tcase_add_test(tests, copied_tokens_give_the_same_norms);
}
