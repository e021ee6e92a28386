/* tests/cli/test_study.py compares the same scores and their limits with R's. */
#include "base/random.h"
#include "unit/vowels/suite.h"

#include <speechstruct/merger.h>

START_TEST(two_squares_have_the_closed_forms) {
    const double a[] = {-1, -1, -1, 1, 1, -1, 1, 1}, b[] = {1, -2, 1, 2, 5, -2, 5, 2};
    sst_merger merger;
    ck_assert_ok(sst_merger_of(a, 4, b, 4, 2, 0.95, &merger));
    ck_assert_double_eq_tol(merger.pillai.value, 18.0 / 38, 1e-12);
    ck_assert_double_eq_tol(merger.p_value, pow(20.0 / 38, 2.5), 1e-12);
    ck_assert_double_eq_tol(merger.affinity.value, 0.8 * exp(-9 / (8 * 10.0 / 3)), 1e-12);
}
END_TEST

START_TEST(too_few_tokens_or_a_line_give_no_score) {
    const double a[] = {0, 0, 1, 1, 2, 2, 3, 3}, b[] = {5, 5, 6, 6, 7, 7, 9, NAN};
    sst_merger merger;
    for (size_t count = 0; count < 4; count++) {
        ck_assert_ok(sst_merger_of(a, 4, b, count, 2, 0.95, &merger));
        ck_assert(isnan(merger.pillai.value) && isnan(merger.affinity.value));
    }
    ck_assert_int_eq(sst_merger_of(a, 4, b, 4, 2, 0.95, &merger), SST_ERROR_DATA);
    ck_assert_int_eq(sst_merger_of(a, 4, b, 3, 2, 95, &merger), SST_ERROR_ARGUMENT);
}
END_TEST

static int holds(sst_merger_score score, double value) {
    return score.low <= value && value <= score.high;
}

START_TEST(the_intervals_cover_the_truth_as_often_as_they_say) {
    const double gaps[] = {0, 1, 2, 5}, gap = gaps[_i % 4], rounds = 600;
    const size_t count = _i < 4 ? 12 : 50;
    double a[100], b[100], pillai = 0, affinity = 0;
    sst_random random = {_i};
    for (int round = 0; round < (int)rounds; round++) {
        for (size_t i = 0; i < 2 * count; i++) {
            a[i] = sst_random_normal(&random);
            b[i] = sst_random_normal(&random) + (i % 2 ? gap : 0);
        }
        sst_merger merger;
        ck_assert_ok(sst_merger_of(a, count, b, count, 2, 0.95, &merger));
        ck_assert(holds(merger.pillai, merger.pillai.value));
        ck_assert(holds(merger.affinity, merger.affinity.value));
        pillai += holds(merger.pillai, gap * gap / (4 + gap * gap)) / rounds;
        affinity += holds(merger.affinity, exp(-gap * gap / 8)) / rounds;
    }
    ck_assert_msg(pillai > 0.92 && pillai < 0.99, "Pillai's limits cover %.3f", pillai);
    ck_assert_msg(affinity > 0.9 && affinity < 0.995, "the affinity's limits cover %.3f", affinity);
}
END_TEST

void add_merger_tests(Suite *suite) {
    TCase *tests = unit_case(suite, "merger");
    tcase_add_test(tests, two_squares_have_the_closed_forms);
    tcase_add_test(tests, too_few_tokens_or_a_line_give_no_score);
    tcase_add_loop_test(tests, the_intervals_cover_the_truth_as_often_as_they_say, 0, 8);
}
