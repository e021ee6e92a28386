#include "structure/pairwise.h"
#include "unit/structure/suite.h"

#include <stdlib.h>

enum {
    CELLS = MOST_FEATURES * MOST_FEATURES
};

/* Gauss-Jordan elimination, which shares nothing with the library. Returns ln det. */
static double invert(const double *matrix, double *inverse, size_t n) {
    double log_determinant = 0;
    memcpy(inverse, matrix, n * n * sizeof *matrix);
    for (size_t p = 0; p < n; p++) {
        double pivot = inverse[p * n + p];
        log_determinant += log(pivot);
        inverse[p * n + p] = 1;
        for (size_t j = 0; j < n; j++)
            inverse[p * n + j] /= pivot;
        for (size_t i = 0; i < n; i++) {
            if (i == p)
                continue;
            double factor = inverse[i * n + p];
            inverse[i * n + p] = 0;
            for (size_t j = 0; j < n; j++)
                inverse[i * n + j] -= factor * inverse[p * n + j];
        }
    }
    return log_determinant;
}

/* With each mean's noise `share` times its covariance. */
static double plain_distance(const affine *p, const affine *q, sst_distance kind, double share) {
    size_t n = p->size;
    if (n == 0)
        return 0;
    double a[CELLS], b[CELLS], s[CELLS] = {0}, a_inverse[CELLS] = {0}, b_inverse[CELLS] = {0},
                               s_inverse[CELLS] = {0};
    covariance_of(p, a);
    covariance_of(q, b);
    for (size_t cell = 0; cell < n * n; cell++)
        s[cell] = (a[cell] + b[cell]) / 2;
    double logs = invert(s, s_inverse, n) - (invert(a, a_inverse, n) + invert(b, b_inverse, n)) / 2;
    double overlap = logs / 2, divergence = -(double)n;
    for (size_t cell = 0; cell < n * n; cell++) {
        size_t i = cell / n, j = cell % n;
        double spread =
            (p->shift[i] - q->shift[i]) * (p->shift[j] - q->shift[j]) - share * (a[cell] + b[cell]);
        overlap += s_inverse[cell] * spread / 8;
        divergence +=
            (a_inverse[cell] * (b[cell] + spread) + b_inverse[cell] * (a[cell] + spread)) / 2;
    }
    return kind == SST_DISTANCE_BHATTACHARYYA ? overlap : divergence;
}

static void check_panel(size_t size, sst_distance kind, bool corrected) {
    enum {
        COUNT = 11
    };
    sst_random random = {size};
    affine maps[COUNT];
    sst_pairwise table;
    ck_assert_ok(sst_pairwise_start(&table, COUNT, size, kind));
    table.corrected = corrected;
    for (size_t g = 0; g < COUNT; g++) {
        double full[CELLS], packed[CELLS], noise[CELLS];
        maps[g] = random_affine(size, 0.3, 2, &random);
        covariance_of(&maps[g], full);
        for (size_t i = 0, cell = 0; i < size; i++)
            for (size_t j = 0; j <= i; j++, cell++)
                noise[cell] = 0.1 * (packed[cell] = full[i * size + j]);
        sst_pairwise_set(&table, g, maps[g].shift, packed, noise);
    }
    for (int isa = SST_ISA_BASELINE; isa <= (int)sst_isa_supported(); isa++) {
        double found[COUNT * COUNT] = {0}, expected[COUNT * COUNT] = {0};
        table.kernels = SST_SELECT_KERNELS(sst_pairwise_kernels, isa);
        ck_assert_ok(sst_pairwise_measure(&table, found, NULL, NULL));
        for (size_t i = 0; i < COUNT; i++)
            for (size_t j = i + 1; j < COUNT; j++)
                expected[i * COUNT + j] =
                    plain_distance(&maps[i], &maps[j], kind, corrected ? 0.1 : 0);
        ck_assert_double_lt(largest_difference(found, expected, COUNT * COUNT), 1e-9);
    }
    sst_pairwise_clear(&table);
}

START_TEST(every_kernel_matches_plain_c) {
    static const size_t sizes[] = {1, 3, 12, 13};
    for (size_t s = 0; s < 4; s++)
        check_panel(sizes[s], (sst_distance)(_i % 2), _i / 2);
}
END_TEST

/* Two-dimensional, with `components` of the maps, each passed through `outer` if there is one. */
static sst_mixture *mixture_of(const affine *maps, size_t components, const affine *outer) {
    double weights[3] = {5, 2, 3}, means[6], covariances[12];
    for (size_t c = 0; c < components; c++) {
        affine map = maps[c];
        for (size_t cell = 0; outer && cell < 4; cell++)
            map.matrix[cell] = outer->matrix[cell / 2 * 2] * maps[c].matrix[cell % 2] +
                               outer->matrix[cell / 2 * 2 + 1] * maps[c].matrix[2 + cell % 2];
        if (outer)
            apply_affine(outer, maps[c].shift, map.shift);
        memcpy(means + 2 * c, map.shift, 2 * sizeof(double));
        covariance_of(&map, covariances + 4 * c);
    }
    sst_mixture *mixture;
    ck_assert_ok(sst_mixture_new(&mixture, 2, components, weights, means, covariances));
    return mixture;
}

static double density(const sst_mixture *mixture, double x, double y) {
    double sum = 1e-300;
    for (size_t c = 0; c < sst_mixture_component_count(mixture); c++) {
        const double *m = sst_mixture_means(mixture) + 2 * c;
        const double *v = sst_mixture_covariances(mixture) + 4 * c;
        double u = x - m[0], w = y - m[1], det = v[0] * v[3] - v[1] * v[2];
        sum += sst_mixture_weights(mixture)[c] / (2 * M_PI * sqrt(det)) *
               exp(-(v[3] * u * u - 2 * v[1] * u * w + v[0] * w * w) / (2 * det));
    }
    return sum;
}

static double integrate(const sst_mixture *first, const sst_mixture *second, sst_distance kind) {
    const double step = 0.1;
    double sum = 0;
    for (int i = -180; i <= 180; i++)
        for (int j = -180; j <= 180; j++) {
            double p = density(first, i * step, j * step), q = density(second, i * step, j * step);
            sum += kind == SST_DISTANCE_BHATTACHARYYA ? sqrt(p) * sqrt(q) : (p - q) * log(p / q);
        }
    return kind == SST_DISTANCE_BHATTACHARYYA ? -log(sum * step * step) : sum * step * step;
}

START_TEST(distances_match_integration_before_and_after_an_affine_map) {
    sst_distance kind = (sst_distance)(_i % 2);
    size_t components = _i / 2 % 2 ? 3 : 1;
    sst_random random = {(uint64_t)_i};
    affine maps[6], outer = random_affine(2, 3, 50, &random);
    for (size_t c = 0; c < 6; c++)
        maps[c] = random_affine(2, 0.25, 2, &random);
    for (size_t c = 0; c < 3 && _i >= 4; c++)
        maps[c].shift[0] += 8; /* so far apart that points of one never fall in the other */
    double expected = 0;
    for (int mapped = 0; mapped < 2; mapped++) {
        sst_mixture *p = mixture_of(maps, components, mapped ? &outer : NULL);
        sst_mixture *q = mixture_of(maps + 3, components, mapped ? &outer : NULL);
        if (!mapped)
            expected = integrate(p, q, kind);
        double found, again, error;
        ck_assert_ok(sst_mixture_distance(p, q, kind, 20000, 7, &found, &error));
        ck_assert_ok(sst_mixture_distance(p, q, kind, 20000, 7, &again, NULL));
        ck_assert_double_eq(found, again);
        ck_assert_double_eq_tol(found, expected, 4 * error + 1e-6 * expected);
        ck_assert(components == 1 ? error == 0 : error > 0 && error < 0.02 * expected);
        sst_mixture_free(p);
        sst_mixture_free(q);
    }
}
END_TEST

START_TEST(the_stated_error_is_the_spread_over_seeds) {
    sst_random random = {3};
    affine maps[6];
    for (size_t c = 0; c < 6; c++)
        maps[c] = random_affine(2, 0.25, 2, &random);
    sst_mixture *p = mixture_of(maps, 3, NULL), *q = mixture_of(maps + 3, 2, NULL);
    double expected = integrate(p, q, (sst_distance)_i), squares = 0;
    for (uint64_t seed = 0; seed < 200; seed++) {
        double found, error;
        ck_assert_ok(sst_mixture_distance(p, q, (sst_distance)_i, 500, seed, &found, &error));
        squares += pow((found - expected) / error, 2) / 200;
    }
    ck_assert_double_eq_tol(squares, 1, 0.3);
    sst_mixture_free(p);
    sst_mixture_free(q);
}
END_TEST

START_TEST(em_recovers_a_mixture) {
    enum {
        COUNT = 6000
    };
    static const double centres[3][2] = {{0, 0}, {6, 1}, {2, -7}};
    static float frames[COUNT][2];
    sst_random random = {1};
    affine maps[3];
    for (size_t c = 0; c < 3; c++) {
        maps[c] = random_affine(2, 0.3, 0, &random);
        memcpy(maps[c].shift, centres[c], sizeof centres[c]);
    }
    for (size_t t = 0; t < COUNT; t++) {
        double z[2] = {sst_random_normal(&random), sst_random_normal(&random)}, x[2];
        apply_affine(&maps[t % 10 < 5 ? 0 : t % 10 < 7 ? 1 : 2], z, x);
        frames[t][0] = (float)x[0];
        frames[t][1] = (float)x[1];
    }
    sst_mixture *truth = mixture_of(maps, 3, NULL), *fitted, *diagonal;
    ck_assert_ok(sst_mixture_fit(&fitted, frames[0], COUNT, 2, 3, SST_COVARIANCE_FULL));
    ck_assert_double_lt(integrate(truth, fitted, SST_DISTANCE_BHATTACHARYYA), 0.002);
    ck_assert_ok(sst_mixture_fit(&diagonal, frames[0], COUNT, 2, 3, SST_COVARIANCE_DIAGONAL));
    ck_assert_double_eq(sst_mixture_covariances(diagonal)[5], 0);
    sst_mixture_free(diagonal);
    sst_mixture_free(truth);
    sst_mixture_free(fitted);
}
END_TEST

START_TEST(one_component_divides_by_n_minus_one) {
    const float frames[] = {1, 2, 6};
    sst_mixture *fitted;
    ck_assert_ok(sst_mixture_fit(&fitted, frames, 3, 1, 1, SST_COVARIANCE_FULL));
    ck_assert_double_eq_tol(sst_mixture_means(fitted)[0], 3, 1e-12);
    ck_assert_double_eq_tol(sst_mixture_covariances(fitted)[0], 7, 1e-12);
    sst_mixture_free(fitted);
}
END_TEST

START_TEST(impossible_mixtures_are_refused) {
    const double mean[] = {0, 0}, singular[] = {1, 1, 1, 1}, skew[] = {1, 0.5, 0, 1}, weight = -1;
    const float constant[] = {1, 1, 1, 1}, broken[] = {1, NAN, 2};
    sst_mixture *m;
    ck_assert_fails(sst_mixture_new(&m, 2, 1, NULL, mean, singular), SST_ERROR_DATA, "definite");
    ck_assert_fails(sst_mixture_new(&m, 2, 1, NULL, mean, skew), SST_ERROR_DATA, "symmetric");
    ck_assert_fails(sst_mixture_new(&m, 1, 1, &weight, mean, skew), SST_ERROR_DATA, "weight");
    ck_assert_fails(sst_mixture_new(&m, 257, 1, NULL, mean, skew), SST_ERROR_LIMIT, "256");
    ck_assert_fails(sst_mixture_fit(&m, constant, 4, 1, 1, 0), SST_ERROR_DATA, "do not vary");
    ck_assert_fails(sst_mixture_fit(&m, constant, 2, 2, 1, 0), SST_ERROR_DATA, "too few");
    ck_assert_fails(sst_mixture_fit(&m, broken, 3, 1, 1, 0), SST_ERROR_DATA, "frame 1");
    ck_assert_ptr_null(m);
}
END_TEST

void add_distance_tests(Suite *suite) {
    TCase *tests = unit_case(suite, "distances");
    tcase_add_loop_test(tests, every_kernel_matches_plain_c, 0, 4);
    tcase_add_loop_test(tests, distances_match_integration_before_and_after_an_affine_map, 0, 8);
    tcase_add_loop_test(tests, the_stated_error_is_the_spread_over_seeds, 0, 2);
    tcase_add_test(tests, em_recovers_a_mixture);
    tcase_add_test(tests, one_component_divides_by_n_minus_one);
    tcase_add_test(tests, impossible_mixtures_are_refused);
}
