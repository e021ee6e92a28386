#include "unit/structure/suite.h"

#include <stdlib.h>

enum {
    CELLS = EVENTS * EVENTS
};

START_TEST(identical_events_have_a_short_edge_and_fail_the_test_at_its_rate) {
    static const size_t counts[][EVENTS] = {
        {10, 10, 10, 10, 10, 10}, {5, 30, 20, 20, 20, 20}, {6, 6}, {60, 60, 3, 3, 3, 3}};
    const double runs = 400;
    sst_random random = {(uint64_t)_i};
    sst_structure_options options = default_options();
    options.replicates = 200;
    options.permutations = 39;
    double edges = 0, excluded = 0, rejected = 0;
    for (options.seed = 0; options.seed < (uint64_t)runs; options.seed++) {
        speaker who = even_speaker(12, &random);
        who.events[1] = who.events[0];
        sst_utterance *utterance;
        sst_structure *found;
        ck_assert_ok(sst_utterance_new(&utterance));
        speak(utterance, &who, counts[_i], NULL, 1000 + options.seed);
        ck_assert_ok(sst_structure_new(&found, utterance, &options));
        edges += sst_structure_distances(found)[1] / sst_structure_size(found) / runs;
        excluded += (sst_structure_bootstrap(found)->low[1] > 0) / runs;
        rejected += (sst_structure_p_values(found)[1] <= 0.05) / runs;
        sst_structure_free(found);
        sst_utterance_free(utterance);
    }
    ck_assert_msg(counts[_i][2] == 0 || edges < 0.12, "edges: %g", edges);
    ck_assert_msg(excluded < 0.07, "intervals without zero: %g", excluded);
    ck_assert_msg(rejected > 0.02 && rejected < 0.085, "rejected: %g", rejected);
}
END_TEST

/* With one feature and tokens of one frame, it is the classical test on the difference of means. */
START_TEST(a_p_value_is_that_of_every_division) {
    static const float values[] = {0.3F, 1.9F, -0.4F, 1.1F, 2.2F, 0.9F, 3.1F, 1.4F, 2.6F};
    sst_interval intervals[9];
    double total = 0, observed = 0, as_far = 0, divisions = 0;
    for (int t = 0; t < 9; t++) {
        intervals[t] = (sst_interval){t / 100.0, (t + 1) / 100.0, t < 4 ? "a" : "b"};
        total += values[t];
        observed += t < 4 ? values[t] : 0;
    }
    for (unsigned chosen = 0; chosen < 512; chosen++) {
        double sum = 0, count = 0;
        for (unsigned t = 0; t < 9; t++)
            if (chosen >> t & 1)
                sum += values[t], count++;
        divisions += count == 4;
        as_far += count == 4 && fabs(sum - total * 4 / 9) >= fabs(observed - total * 4 / 9) - 1e-6;
    }
    sst_frames *frames;
    sst_labels *labels;
    sst_utterance *utterance;
    sst_structure *found;
    sst_structure_options options = default_options();
    options.permutations = 40000;
    ck_assert_ok(sst_frames_new(&frames, values, NULL, 9, 1, 0.01, "one"));
    ck_assert_ok(sst_labels_new(&labels, intervals, 9));
    ck_assert_ok(sst_utterance_new(&utterance));
    ck_assert_ok(sst_utterance_add(utterance, frames, labels, NULL));
    ck_assert_ok(sst_structure_new(&found, utterance, &options));
    ck_assert_double_eq_tol(sst_structure_p_values(found)[1], as_far / divisions, 0.005);
    ck_assert(sst_frames_count(frames) == 9 && *sst_frames_values(frames, 2) == values[2]);
    ck_assert_ptr_null(sst_frames_values(frames, 9));
    sst_structure_free(found);
    sst_utterance_free(utterance);
    sst_labels_free(labels);
    sst_frames_free(frames);
}
END_TEST

START_TEST(sizes_are_true_and_intervals_cover_at_about_their_rate) {
    static const struct {
        size_t tokens;
        double size_error;
    } cases[] = {{2, 0.25}, {3, 0.12}, {5, 0.06}, {20, 0.02}, {100, 0.01}};
    const double runs = 200;
    sst_structure_options options = default_options();
    options.replicates = 200;
    options.distance = (sst_distance)(_i % 2);
    sst_random random = {(uint64_t)_i};
    double ratio = 0, sizes = 0, edges = 0;
    for (uint64_t run = 0; run < (uint64_t)runs; run++) {
        speaker who = even_speaker(12, &random);
        sst_structure *truth = true_structure(&who, options.distance);
        sst_structure *found = estimate(&who, cases[_i].tokens, NULL, 1000 + run, &options);
        const sst_bootstrap *limits = sst_structure_bootstrap(found);
        double size = sst_structure_size(truth);
        ratio += sst_structure_size(found) / size / runs;
        sizes += (size < limits->size_low || size > limits->size_high) / runs;
        for (size_t cell = 0; cell < CELLS; cell++) {
            double edge = sst_structure_distances(truth)[cell];
            edges +=
                (edge < limits->low[cell] || edge > limits->high[cell]) / runs / (CELLS - EVENTS);
        }
        sst_structure_free(truth);
        sst_structure_free(found);
    }
    ck_assert_double_eq_tol(ratio, 1, cases[_i].size_error);
    if (cases[_i].tokens < SST_FEW_TOKENS)
        return;
    ck_assert_msg(sizes > 0.004 && sizes < 0.1, "sizes missed: %g", sizes);
    ck_assert_msg(edges > 0.015 && edges < 0.075, "edges missed: %g", edges);
}
END_TEST

START_TEST(a_word_list_has_a_shape_and_no_size) {
    sst_random random = {1};
    speaker who = even_speaker(12, &random);
    sst_structure_options options = default_options();
    options.replicates = options.permutations = 200;
    sst_structure *list = estimate(&who, 1, NULL, 1, &options), *back, *average;
    sst_structure *many = estimate(&who, 20, NULL, 2, &options);
    ck_assert(isnan(sst_structure_size(list)));
    ck_assert(!sst_structure_bootstrap(list) && !sst_structure_p_values(list));
    double squares = 0;
    for (size_t cell = 0; cell < CELLS; cell++)
        squares += pow(sst_structure_distances(list)[cell], 2) / 2;
    ck_assert_double_eq_tol(sqrt(squares) / EVENTS, 1, 1e-9);
    ck_assert_fails(sst_structure_average(&average, (const sst_structure *[]){list, many}, 2),
                    SST_ERROR_INCOMPATIBLE, "size");
    for (int stored = 0; stored < 2; stored++) {
        void *bytes;
        size_t size;
        ck_assert_ok(sst_structure_encode(stored ? many : list, &bytes, &size));
        ck_assert_ok(sst_structure_decode(&back, bytes, size));
        ck_assert_int_eq(!isnan(sst_structure_size(back)), stored);
        if (stored)
            ck_assert_mem_eq(sst_structure_p_values(back), sst_structure_p_values(many), CELLS * 8);
        sst_structure_free(back);
        free(bytes);
    }
    sst_structure_free(list);
    sst_structure_free(many);
}
END_TEST

START_TEST(a_bracket_holds_letters_in_the_c_locale) {
    static const char *const labels[] = {"\u025b", "i", "\u0254", "\u0259", "\u025bi"};
    sst_selection *selection;
    ck_assert_ok(sst_selection_new(&selection, 0));
    ck_assert_ok(sst_selection_add_pattern(selection, "[\u025bi\u0254]", NULL));
    for (size_t k = 0; k < 5; k++) {
        char *event;
        ck_assert_ok(sst_selection_find(selection, labels[k], &event));
        ck_assert_pstr_eq(event, k < 3 ? labels[k] : NULL);
        sst_free(event);
    }
    sst_selection_free(selection);
}
END_TEST

void add_pooled_tests(Suite *suite) {
    TCase *tests = unit_case(suite, "pooled");
    tcase_add_loop_test(tests, identical_events_have_a_short_edge_and_fail_the_test_at_its_rate, 0,
                        4);
    tcase_add_test(tests, a_p_value_is_that_of_every_division);
    tcase_add_loop_test(tests, sizes_are_true_and_intervals_cover_at_about_their_rate, 0, 5);
    tcase_add_test(tests, a_word_list_has_a_shape_and_no_size);
    tcase_add_test(tests, a_bracket_holds_letters_in_the_c_locale);
}
