#include "unit/structure/suite.h"

enum {
    CELLS = EVENTS * EVENTS
};

static double change_under(const affine *map, size_t tokens, const sst_structure_options *options) {
    sst_random random = {5};
    speaker who = random_speaker(map->size, &random);
    sst_structure *before = estimate(&who, tokens, NULL, 1, options);
    sst_structure *after = estimate(&who, tokens, map, 1, options);
    double change =
        largest_difference(sst_structure_distances(before), sst_structure_distances(after), CELLS);
    if (sst_structure_bootstrap(before))
        change += largest_difference(sst_structure_bootstrap(before)->low,
                                     sst_structure_bootstrap(after)->low, CELLS);
    change /= sst_structure_size(before);
    sst_structure_free(before);
    sst_structure_free(after);
    return change;
}

START_TEST(no_affine_map_changes_a_structure_or_its_intervals) {
    sst_structure_options options = default_options();
    options.estimator = (sst_estimator)(_i % 3);
    options.distance = (sst_distance)(_i / 3);
    options.replicates = 20;
    sst_random random = {(uint64_t)_i};
    for (size_t trial = 0; trial < 6; trial++) {
        affine map = random_affine(2 + 2 * trial, 3, 20, &random);
        size_t tokens = options.estimator != SST_ESTIMATOR_CORRECTED ? 6 + trial : 1 + 3 * trial;
        ck_assert_double_lt(change_under(&map, tokens, &options), 1e-3);
    }
}
END_TEST

START_TEST(fitted_mixtures_are_invariant_within_their_errors) {
    sst_structure_options options = default_options();
    options.estimator = (sst_estimator)(_i % 2);
    options.distance = (sst_distance)(_i / 2);
    options.components = 3;
    sst_random random = {(uint64_t)_i};
    speaker who = random_speaker(5, &random);
    affine map = random_affine(5, 3, 20, &random);
    sst_structure *before = estimate(&who, 25, NULL, 1, &options);
    sst_structure *after = estimate(&who, 25, &map, 1, &options);
    for (size_t cell = 0; cell < CELLS; cell++) {
        double edge = sst_structure_distances(before)[cell];
        double error = hypot(sst_structure_errors(before)[cell], sst_structure_errors(after)[cell]);
        ck_assert_double_le(fabs(sst_structure_distances(after)[cell] - edge), 4.5 * error);
        ck_assert_double_le(error, 0.05 * edge);
    }
    sst_structure_free(before);
    sst_structure_free(after);
}
END_TEST

START_TEST(diagonals_and_streams_survive_only_maps_within_their_blocks) {
    sst_structure_options options = default_options();
    size_t block = _i ? 3 : 1;
    options.covariance = _i ? SST_COVARIANCE_FULL : SST_COVARIANCE_DIAGONAL;
    options.stream_width = _i ? 3 : 0;
    sst_random random = {2};
    affine map = random_affine(7, 3, 20, &random);
    ck_assert_double_gt(change_under(&map, 20, &options), 0.1);
    for (size_t cell = 0; cell < 49; cell++)
        if (cell / 7 / block != cell % 7 / block)
            map.matrix[cell] = 0;
    ck_assert_double_lt(change_under(&map, 20, &options), 1e-3);
}
END_TEST

START_TEST(streams_of_one_feature_add_up_to_diagonal_gaussians) {
    sst_random random = {2};
    speaker who = random_speaker(5, &random);
    sst_structure_options options = default_options();
    options.estimator = SST_ESTIMATOR_PLAIN;
    options.covariance = SST_COVARIANCE_DIAGONAL;
    sst_structure *diagonal = estimate(&who, 9, NULL, 1, &options);
    options.covariance = SST_COVARIANCE_FULL;
    options.stream_width = 1;
    sst_structure *streams = estimate(&who, 9, NULL, 1, &options);
    ck_assert_uint_eq(sst_structure_stream_count(streams), 5);
    ck_assert_ptr_null(sst_structure_stream(streams, 5));
    ck_assert_double_lt(largest_difference(sst_structure_distances(diagonal),
                                           sst_structure_distances(streams), CELLS),
                        1e-9);
    sst_structure_free(diagonal);
    sst_structure_free(streams);
}
END_TEST

START_TEST(only_the_plain_size_grows_as_tokens_get_fewer) {
    sst_random random = {11};
    speaker who = random_speaker(12, &random);
    sst_structure_options options = default_options();
    options.distance = (sst_distance)_i;
    sst_structure *truth = true_structure(&who, options.distance);
    for (size_t tokens = 5; tokens <= 320; tokens *= 4) {
        double ratios[2] = {0};
        for (uint64_t run = 0; run < 20; run++) {
            options.estimator = (sst_estimator)(run % 2);
            sst_structure *found = estimate(&who, tokens, NULL, run / 2, &options);
            ratios[run % 2] += sst_structure_size(found) / sst_structure_size(truth) / 10;
            sst_structure_free(found);
        }
        ck_assert_double_eq_tol(ratios[SST_ESTIMATOR_CORRECTED], 1, tokens > 100 ? 0.02 : 0.12);
        ck_assert(tokens > 5 || ratios[SST_ESTIMATOR_PLAIN] > 1.4);
    }
    sst_structure_free(truth);
}
END_TEST

START_TEST(two_events_of_few_tokens_are_not_pushed_apart) {
    static const size_t tokens[EVENTS] = {5, 5};
    sst_random random = {5};
    sst_structure_options options = default_options();
    options.estimator = SST_ESTIMATOR_CORRECTED;
    double found_sum = 0, true_sum = 0;
    for (uint64_t run = 0; run < 100; run++) {
        speaker who = random_speaker(12, &random);
        sst_structure *truth = true_structure(&who, SST_DISTANCE_BHATTACHARYYA), *found;
        sst_utterance *utterance;
        ck_assert_ok(sst_utterance_new(&utterance));
        speak(utterance, &who, tokens, NULL, run);
        ck_assert_ok(sst_structure_new(&found, utterance, &options));
        found_sum += sst_structure_distances(found)[1];
        true_sum += sst_structure_distances(truth)[1];
        sst_structure_free(found);
        sst_structure_free(truth);
        sst_utterance_free(utterance);
    }
    ck_assert_double_eq_tol(found_sum / true_sum, 1, 0.2);
}
END_TEST

START_TEST(intervals_cover_at_about_their_rate) {
    static const struct {
        size_t tokens;
        sst_estimator estimator;
        double confidence;
    } cases[] = {{5, SST_ESTIMATOR_CORRECTED, 0.95},   {10, SST_ESTIMATOR_CORRECTED, 0.95},
                 {20, SST_ESTIMATOR_CORRECTED, 0.95},  {40, SST_ESTIMATOR_CORRECTED, 0.8},
                 {160, SST_ESTIMATOR_CORRECTED, 0.95}, {40, SST_ESTIMATOR_PLAIN, 0.95}};
    const double runs = 200;
    sst_structure_options options = default_options();
    options.replicates = 60;
    options.estimator = cases[_i].estimator;
    options.confidence = cases[_i].confidence;
    sst_random random = {(uint64_t)_i};
    double sizes = 0, edges = 0;
    for (uint64_t run = 0; run < (uint64_t)runs; run++) {
        speaker who = random_speaker(12, &random);
        sst_structure *truth = true_structure(&who, options.distance);
        sst_structure *found = estimate(&who, cases[_i].tokens, NULL, run, &options);
        const sst_bootstrap *limits = sst_structure_bootstrap(found);
        double size = sst_structure_size(truth);
        sizes += (limits->size_low <= size && size <= limits->size_high) / runs;
        for (size_t cell = 0; cell < CELLS; cell++) {
            double edge = sst_structure_distances(truth)[cell];
            edges += (edge > 0 && limits->low[cell] <= edge && edge <= limits->high[cell]) / runs /
                     (CELLS - EVENTS);
        }
        sst_structure_free(truth);
        sst_structure_free(found);
    }
    /* In misses, so that intervals which always hold the truth fail too. */
    double missed = 1 - options.confidence;
    ck_assert_msg(1 - sizes > missed / 3 && 1 - sizes < missed + 0.07, "sizes: %g", sizes);
    ck_assert_msg(1 - edges > missed / 2 && 1 - edges < missed + 0.025, "edges: %g", edges);
}
END_TEST

START_TEST(the_seed_alone_decides_the_intervals) {
    sst_random random = {1};
    speaker who = random_speaker(4, &random);
    sst_structure_options options = default_options();
    options.estimator = SST_ESTIMATOR_CORRECTED;
    options.replicates = 30;
    options.components = 1 + _i;
    options.draws = 100;
    double lows[3];
    for (int run = 0; run < 3; run++) {
        options.seed = run == 2;
        sst_structure *found = estimate(&who, 8, NULL, 1, &options);
        lows[run] = sst_structure_bootstrap(found)->size_low;
        ck_assert(lows[run] > 0 && lows[run] < sst_structure_size(found));
        sst_structure_free(found);
    }
    ck_assert(lows[0] == lows[1] && lows[0] != lows[2]);
}
END_TEST

START_TEST(one_token_an_event_has_edges_and_no_intervals) {
    sst_random random = {1};
    speaker who = random_speaker(12, &random);
    sst_structure_options options = default_options();
    options.estimator = SST_ESTIMATOR_CORRECTED;
    options.replicates = 200;
    sst_structure *found = estimate(&who, 1, NULL, 1, &options);
    ck_assert_uint_eq(sst_structure_count(found), EVENTS);
    ck_assert_ptr_null(sst_structure_bootstrap(found));
    ck_assert_double_gt(sst_structure_size(found), 0.5);
    sst_structure_free(found);
}
END_TEST

START_TEST(a_rare_event_among_common_ones_keeps_its_edges) {
    const size_t tokens[EVENTS] = {(size_t)_i, 40, 40, 40, 40, 40};
    sst_random random = {4};
    speaker who = random_speaker(12, &random);
    sst_structure *truth = true_structure(&who, SST_DISTANCE_BHATTACHARYYA), *found;
    sst_structure_options options = default_options();
    options.estimator = SST_ESTIMATOR_CORRECTED;
    options.replicates = 20;
    double squares = 0, expected = 0, wider = 0;
    for (uint64_t run = 0; run < 40; run++) {
        sst_utterance *utterance;
        ck_assert_ok(sst_utterance_new(&utterance));
        speak(utterance, &who, tokens, NULL, run);
        ck_assert_ok(sst_structure_new(&found, utterance, &options));
        for (size_t e = 1; e < EVENTS; e++) {
            squares += pow(sst_structure_distances(found)[e], 2);
            expected += pow(sst_structure_distances(truth)[e], 2);
        }
        const sst_bootstrap *limits = sst_structure_bootstrap(found);
        ck_assert_uint_ne(sst_structure_centre(found), 0);
        wider +=
            limits->high[1] - limits->low[1] > limits->high[EVENTS + 2] - limits->low[EVENTS + 2];
        sst_structure_free(found);
        sst_utterance_free(utterance);
    }
    ck_assert_double_ge(wider, 38);
    ck_assert_double_eq_tol(sqrt(squares / expected), 1, 0.18);
    sst_structure_free(truth);
}
END_TEST

static int stop_half_way(void *latest, double fraction) {
    ck_assert(fraction >= *(double *)latest && fraction <= 1);
    *(double *)latest = fraction;
    return fraction > 0.5;
}

START_TEST(progress_rises_and_can_cancel) {
    static const size_t tokens[EVENTS] = {5, 5, 5, 5, 5, 5};
    sst_random random = {4};
    speaker who = random_speaker(6, &random);
    double latest = 0;
    sst_structure_options options = default_options();
    options.replicates = 20;
    options.estimator = _i ? SST_ESTIMATOR_POOLED : SST_ESTIMATOR_CORRECTED;
    options.permutations = 99;
    options.stream_width = 2;
    options.progress = stop_half_way;
    options.progress_context = &latest;
    sst_utterance *utterance;
    sst_structure *found;
    ck_assert_ok(sst_utterance_new(&utterance));
    speak(utterance, &who, tokens, NULL, 1);
    ck_assert_int_eq(sst_structure_new(&found, utterance, &options), SST_ERROR_CANCELLED);
    ck_assert(!found && latest < 0.55);
    sst_utterance_free(utterance);
}
END_TEST

void add_estimate_tests(Suite *suite) {
    TCase *tests = unit_case(suite, "estimates");
    tcase_add_loop_test(tests, no_affine_map_changes_a_structure_or_its_intervals, 0, 6);
    tcase_add_loop_test(tests, fitted_mixtures_are_invariant_within_their_errors, 0, 4);
    tcase_add_loop_test(tests, diagonals_and_streams_survive_only_maps_within_their_blocks, 0, 2);
    tcase_add_test(tests, streams_of_one_feature_add_up_to_diagonal_gaussians);
    tcase_add_loop_test(tests, only_the_plain_size_grows_as_tokens_get_fewer, 0, 2);
    tcase_add_test(tests, two_events_of_few_tokens_are_not_pushed_apart);
    tcase_add_loop_test(tests, intervals_cover_at_about_their_rate, 0, 6);
    tcase_add_loop_test(tests, the_seed_alone_decides_the_intervals, 0, 2);
    tcase_add_test(tests, one_token_an_event_has_edges_and_no_intervals);
    tcase_add_loop_test(tests, a_rare_event_among_common_ones_keeps_its_edges, 1, 4);
    tcase_add_loop_test(tests, progress_rises_and_can_cancel, 0, 2);
}
