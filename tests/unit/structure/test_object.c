#include "unit/structure/suite.h"

#include <stdlib.h>

/* Points on a line. */
static sst_structure *line(const char *const *names, const double *places, size_t count) {
    double edges[EVENTS * EVENTS];
    for (size_t cell = 0; cell < count * count; cell++)
        edges[cell] = fabs(places[cell / count] - places[cell % count]);
    sst_structure *structure;
    ck_assert_ok(sst_structure_from_distances(&structure, names, edges, count));
    return structure;
}

START_TEST(the_size_is_the_rms_radius) {
    sst_structure *structure = line(event_names, (double[]){-4, 5, 1, -2}, 4);
    ck_assert_double_eq_tol(sst_structure_size(structure), sqrt((16 + 25 + 1 + 4) / 4.0), 1e-12);
    ck_assert_uint_eq(sst_structure_centre(structure), 2);
    sst_structure_free(structure);
}
END_TEST

START_TEST(a_callers_matrix_is_checked) {
    const char *const twice[] = {"a", "a"};
    sst_structure *s;
    ck_assert_fails(sst_structure_from_distances(&s, twice, (double[]){0, 1, 1, 0}, 2),
                    SST_ERROR_ARGUMENT, "twice");
    ck_assert_fails(sst_structure_from_distances(&s, event_names, (double[]){0, 1, 2, 0}, 2),
                    SST_ERROR_DATA, "edge back");
    ck_assert_fails(sst_structure_from_distances(&s, event_names, (double[]){0, NAN, NAN, 0}, 2),
                    SST_ERROR_DATA, "not a number");
    ck_assert_fails(sst_structure_from_distances(&s, event_names, (double[]){1, 1, 1, 0}, 2),
                    SST_ERROR_DATA, "not zero");
    ck_assert_fails(sst_structure_from_distances(&s, event_names, (double[]){0}, 1), SST_ERROR_DATA,
                    "two events");
    ck_assert_fails(sst_structure_from_distances(&s, event_names, (double[]){0}, 20001),
                    SST_ERROR_LIMIT, "20000");
}
END_TEST

START_TEST(an_average_matches_events_by_name) {
    sst_structure *first = line(event_names, (double[]){0, 1, 3}, 3), *average;
    sst_structure *second = line((const char *[]){"c", "z", "a"}, (double[]){0, 9, 5}, 3);
    ck_assert_ok(sst_structure_average(&average, (const sst_structure *[]){first, second}, 2));
    ck_assert_uint_eq(sst_structure_count(average), 2);
    ck_assert_double_eq(sst_structure_distances(average)[1], 4);
    ck_assert_str_eq(sst_structure_omitted(average, 0, NULL), "b");
    ck_assert_str_eq(sst_structure_omitted(average, 1, NULL), "z");
    sst_structure_free(average);
    sst_structure_free(first);
    sst_structure_free(second);
}
END_TEST

START_TEST(each_unlike_setting_is_refused_by_name) {
    static const char *const words[] = {"estimators", "distances", "covariances", "mixtures",
                                        "streams"};
    sst_random random = {1};
    speaker who = random_speaker(3, &random);
    sst_structure_options options = default_options();
    options.estimator = SST_ESTIMATOR_CORRECTED;
    sst_structure *usual = estimate(&who, 5, NULL, 1, &options), *average;
    options.estimator = _i == 0 ? SST_ESTIMATOR_POOLED : SST_ESTIMATOR_CORRECTED;
    options.distance = (sst_distance)(_i == 1);
    options.covariance = (sst_covariance)(_i == 2);
    options.components = 1 + (_i == 3);
    options.stream_width = _i == 4 ? 2 : 3;
    sst_structure *other = estimate(&who, 5, NULL, 1, &options);
    ck_assert_fails(sst_structure_average(&average, (const sst_structure *[]){usual, other}, 2),
                    SST_ERROR_INCOMPATIBLE, words[_i]);
    sst_structure_free(usual);
    sst_structure_free(other);
}
END_TEST

START_TEST(a_stored_structure_comes_back_exactly) {
    sst_random random = {1};
    speaker who = random_speaker(5, &random);
    sst_structure_options options = default_options();
    options.events = (const char *[]){"c", "none", "a", "b"};
    options.event_count = 4;
    options.components = options.stream_width = 2;
    options.replicates = 20;
    options.draws = 100;
    sst_structure *made =
        _i ? estimate(&who, 5, NULL, 1, &options) : line(event_names, (double[]){0, 1, 3}, 3);
    sst_structure *back, *cut;
    void *bytes, *again;
    size_t size, size_again;
    ck_assert_ok(sst_structure_encode(made, &bytes, &size));
    ck_assert_ok(sst_structure_decode(&back, bytes, size));
    ck_assert_ok(sst_structure_encode(back, &again, &size_again));
    ck_assert_uint_eq(size, size_again);
    ck_assert_mem_eq(bytes, again, size);
    ck_assert_ok(sst_structure_check_compatible(made, back));
    ck_assert_mem_eq(sst_structure_distances(made), sst_structure_distances(back), 9 * 8);
    if (_i) {
        ck_assert_str_eq(sst_structure_omitted(back, 0, NULL), "none");
        ck_assert_mem_eq(sst_structure_errors(made), sst_structure_errors(back), 9 * 8);
        ck_assert_mem_eq(sst_structure_bootstrap(made)->high, sst_structure_bootstrap(back)->high,
                         9 * 8);
    }
    for (size_t length = 0; length < size; length++)
        ck_assert_int_eq(sst_structure_decode(&cut, bytes, length), SST_ERROR_FORMAT);
    free(bytes);
    free(again);
    sst_structure_free(made);
    sst_structure_free(back);
}
END_TEST

void add_object_tests(Suite *suite) {
    TCase *tests = unit_case(suite, "structures");
    tcase_add_test(tests, the_size_is_the_rms_radius);
    tcase_add_test(tests, a_callers_matrix_is_checked);
    tcase_add_test(tests, an_average_matches_events_by_name);
    tcase_add_loop_test(tests, each_unlike_setting_is_refused_by_name, 0, 5);
    tcase_add_loop_test(tests, a_stored_structure_comes_back_exactly, 0, 2);
}
