#include "unit/structure/suite.h"

#include <speechstruct/chart.h>
#include <speechstruct/comparison.h>

static sst_comparison *compare(const sst_structure *first, const sst_structure *second) {
    sst_comparison *comparison;
    ck_assert_ok(
        sst_comparison_new(&comparison, (const sst_structure *[]){first, second}, 2, NULL));
    return comparison;
}

START_TEST(intervals_hold_the_true_distance_and_distortions) {
    const double runs = 200;
    sst_random random = {7};
    sst_structure_options options = default_options();
    options.replicates = 200;
    double distances = 0, distortions = 0, detected = 0;
    for (uint64_t run = 0; run < (uint64_t)runs; run++) {
        speaker first = even_speaker(12, &random), second = _i ? even_speaker(12, &random) : first;
        sst_structure *made[] = {true_structure(&first, options.distance),
                                 true_structure(&second, options.distance),
                                 estimate(&first, 20, NULL, 1000 + run, &options),
                                 estimate(&second, 20, NULL, 2000 + run, &options)};
        sst_comparison *truth = compare(made[0], made[1]), *found = compare(made[2], made[3]);
        double low, high, lows[EVENTS], highs[EVENTS], values[EVENTS];
        double distance = sst_comparison_distance(truth, 0, 1);
        ck_assert_ok(sst_comparison_distance_interval(found, 0, 1, &low, &high));
        ck_assert_ok(sst_comparison_distortion_intervals(found, 0, 1, lows, highs));
        ck_assert_ok(sst_comparison_distortions(truth, 0, 1, values, NULL));
        distances += (distance < low || distance > high) / runs;
        detected += (low > 0) / runs;
        for (size_t e = 0; e < EVENTS; e++)
            distortions += (values[e] < lows[e] || values[e] > highs[e]) / runs / EVENTS;
        ck_assert_ok(sst_comparison_distance_interval(truth, 0, 1, &low, &high));
        ck_assert(isnan(low) && isnan(high));
        sst_comparison_free(truth);
        sst_comparison_free(found);
        for (size_t k = 0; k < 4; k++)
            sst_structure_free(made[k]);
    }
    ck_assert_msg(distances < 0.08 && distortions < 0.08, "missed %g and %g", distances,
                  distortions);
    ck_assert_msg(!_i || detected > 0.7, "told apart: %g", detected);
}
END_TEST

START_TEST(a_merger_comes_first) {
    sst_random random = {3};
    sst_structure_options options = default_options();
    options.replicates = 200;
    for (uint64_t run = 0; run < 20; run++) {
        speaker teacher = even_speaker(12, &random), learner = teacher;
        affine tract = random_affine(12, 1, 5, &random);
        learner.events[4] = learner.events[1];
        sst_structure *own = estimate(&learner, 30, &tract, run, &options);
        sst_structure *reference = estimate(&teacher, 30, NULL, 100 + run, &options);
        sst_comparison *comparison = compare(own, reference);
        sst_contrast contrasts[EVENTS * (EVENTS - 1) / 2];
        ck_assert_ok(sst_comparison_mergers(comparison, 0, 1, contrasts));
        ck_assert(contrasts[0].first == 1 && contrasts[0].second == 4);
        ck_assert(contrasts[0].kept < 0.5 && contrasts[7].kept > 0.7);
        sst_comparison_free(comparison);
        sst_structure_free(own);
        sst_structure_free(reference);
    }
}
END_TEST

START_TEST(a_word_list_is_compared_only_by_its_shape) {
    sst_random random = {3};
    speaker who = even_speaker(6, &random);
    sst_structure_options options = default_options();
    options.estimator = _i ? SST_ESTIMATOR_POOLED : SST_ESTIMATOR_CORRECTED;
    sst_structure *list = estimate(&who, 1, NULL, 1, &options);
    sst_structure *many = estimate(&who, 20, NULL, 2, &options);
    const sst_structure *both[] = {list, many};
    sst_comparison *comparison;
    ck_assert_fails(sst_comparison_new(&comparison, both, 2, NULL), SST_ERROR_INCOMPATIBLE,
                    "chance");
    sst_comparison_options shapes;
    sst_comparison_options_init(&shapes, sizeof shapes);
    shapes.equalise_sizes = 1;
    ck_assert_ok(sst_comparison_new(&comparison, both, 2, &shapes));
    ck_assert_int_eq(isnan(sst_comparison_size(comparison, 0)) != 0, _i);
    sst_comparison_free(comparison);
    sst_structure_free(list);
    sst_structure_free(many);
}
END_TEST

/* Twelve steady sounds that `text` chooses, each for a time that `tempo` does. */
static sst_structure *sentence(uint64_t text, uint64_t tempo, size_t segments) {
    float values[12 * 24][4];
    sst_random sounds = {text}, random = {tempo};
    size_t count = 0;
    for (int sound = 0; sound < 12; sound++) {
        double target[4];
        for (size_t k = 0; k < 4; k++)
            target[k] = sst_random_normal(&sounds);
        for (size_t end = count + 10 + sst_random_bits(&random) % 10; count < end; count++)
            for (size_t k = 0; k < 4; k++)
                values[count][k] = (float)((double)(tempo + k) *
                                           (1 + target[k] + 0.2 * sst_random_normal(&random)));
    }
    sst_frames *frames;
    sst_utterance *utterance;
    sst_structure *structure;
    ck_assert_ok(sst_frames_new(&frames, values[0], NULL, count, 4, 0.01, "test"));
    ck_assert_ok(sst_utterance_new(&utterance));
    ck_assert_ok(sst_utterance_add_unlabelled(utterance, frames, segments, 0, NULL));
    ck_assert_ok(sst_structure_new(&structure, utterance, NULL));
    sst_utterance_free(utterance);
    sst_frames_free(frames);
    return structure;
}

static double aligned_distance(const sst_structure *first, sst_structure *second) {
    sst_structure *aligned[2];
    ck_assert_ok(sst_structure_align(first, second, aligned));
    sst_comparison *comparison = compare(aligned[0], aligned[1]);
    double distance = sst_comparison_distance(comparison, 0, 1);
    sst_comparison_free(comparison);
    sst_structure_free(aligned[0]);
    sst_structure_free(aligned[1]);
    sst_structure_free(second);
    return distance;
}

START_TEST(an_utterance_aligns_with_the_same_sounds_at_another_tempo) {
    sst_structure *said = sentence(100, 1, 0);
    ck_assert_double_eq(aligned_distance(said, sentence(100, 1, 0)), 0);
    double same = aligned_distance(said, sentence(100, 2, 0));
    for (uint64_t text = 101; text < 111; text++)
        ck_assert_double_gt(aligned_distance(said, sentence(text, 1, 0)), 1.5 * same);
    sst_structure_free(said);
}
END_TEST

START_TEST(unlike_numbers_of_segments_are_refused) {
    sst_structure *ten = sentence(100, 1, 10), *twenty = sentence(100, 1, 20), *made[2];
    const sst_structure *both[] = {ten, twenty};
    sst_comparison *comparison;
    ck_assert_fails(sst_comparison_new(&comparison, both, 2, NULL), SST_ERROR_INCOMPATIBLE,
                    "10 and 20");
    ck_assert_fails(sst_structure_average(made, both, 2), SST_ERROR_INCOMPATIBLE, "10 and 20");
    ck_assert_fails(sst_structure_align(ten, twenty, made), SST_ERROR_INCOMPATIBLE, "aligned");
    sst_structure_free(ten);
    sst_structure_free(twenty);
}
END_TEST

START_TEST(an_average_has_students_interval) {
    static const double edges[] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10};
    sst_structure *parts[10], *average;
    for (size_t k = 0; k < 10; k++)
        ck_assert_ok(sst_structure_from_distances(&parts[k], event_names,
                                                  (double[]){0, edges[k], edges[k], 0}, 2));
    ck_assert_ok(sst_structure_average(&average, (const sst_structure *const *)parts, 10));
    /* R: t.test(1:10)$conf.int */
    ck_assert_double_eq_tol(sst_structure_bootstrap(average)->low[1], 3.334149, 1e-3);
    ck_assert_double_eq_tol(sst_structure_bootstrap(average)->size_high, 7.665851 / 2, 1e-3);
    sst_structure_free(average);
    for (size_t k = 0; k < 10; k++)
        sst_structure_free(parts[k]);
}
END_TEST

START_TEST(vowels_are_turned_to_lie_as_on_a_vowel_chart) {
    const char *const names[] = {"IY1", "UW1", "AA1", "AE1", "S"};
    double points[] = {1, -1, 1, 1, -1, 1, -1, -1, 0, 0}; /* mirrored about the diagonal */
    int oriented;
    ck_assert_ok(sst_chart_orient_vowels(points, names, 5, &oriented));
    ck_assert(oriented);
    ck_assert_double_lt(
        largest_difference(points, (double[]){-1, 1, 1, 1, 1, -1, -1, -1, 0, 0}, 10), 1e-9);
    ck_assert_ok(sst_chart_orient_vowels(points, names + 2, 3, &oriented));
    ck_assert(!oriented);
}
END_TEST

void add_comparing_tests(Suite *suite) {
    TCase *tests = unit_case(suite, "comparing");
    tcase_add_loop_test(tests, intervals_hold_the_true_distance_and_distortions, 0, 2);
    tcase_add_test(tests, a_merger_comes_first);
    tcase_add_loop_test(tests, a_word_list_is_compared_only_by_its_shape, 0, 2);
    tcase_add_test(tests, an_utterance_aligns_with_the_same_sounds_at_another_tempo);
    tcase_add_test(tests, unlike_numbers_of_segments_are_refused);
    tcase_add_test(tests, an_average_has_students_interval);
    tcase_add_test(tests, vowels_are_turned_to_lie_as_on_a_vowel_chart);
}
