#include "base/random.h"
#include "frontend/framer.h"
#include "frontend/improved.h"
#include "unit/frontend/suite.h"

#include <complex.h>

enum {
    FRAMES = 21,
    LAST = 24
};
static float rows[FRAMES][SST_GRID_STRIDE];

static double complex pole(size_t frame, size_t k) {
    return (0.9 - 0.01 * frame) * cexp(I * (0.4 + 0.7 * k + 0.01 * frame));
}

/* The band holds (gain / |A|)^(2 / sharpening), for A with four pairs of known roots. */
static void fill_all_pole(sst_band band, const uint16_t *last_bins, double gain,
                          double sharpening) {
    for (size_t frame = 0; frame < FRAMES; frame++) {
        band.last = last_bins ? last_bins[frame] : band.last;
        for (size_t bin = 0; bin < SST_GRID_STRIDE; bin++) {
            double complex a = 1;
            double complex z = cexp(I * M_PI * (1.0 * bin - band.first) / (band.last - band.first));
            for (size_t k = 0; k < 4; k++)
                a *= (1 - pole(frame, k) * z) * (1 - conj(pole(frame, k)) * z);
            rows[frame][bin] = pow(gain / cabs(a), 2 / sharpening);
        }
    }
}

START_TEST(lpc_cepstra_are_the_power_sums_of_the_poles) {
    const sst_band bands[] = {{0, 256, 8}, {0, 200, 10}, {19, 203, 13}};
    double sharpening = _i == 1 ? 1.25 : 1, gain = 1e-4;
    sst_lpc_settings settings = {bands[_i], bands[_i].order - 7, LAST, sharpening};
    uint16_t last_bins[FRAMES];
    for (size_t frame = 0; frame < FRAMES; frame++)
        last_bins[frame] = _i == 1 ? 135 + frame * 7 % 60 : bands[_i].last;
    fill_all_pole(bands[_i], last_bins, gain, sharpening);
    for (sst_isa isa = 0; isa <= sst_isa_supported(); isa++) {
        sst_lpc *lpc;
        float got[LAST + 1][FRAMES], reflections[10][32];
        sst_lpc_extras extras = {last_bins, NULL, reflections[0], 32};
        ck_assert_ok(sst_lpc_new(&lpc, &settings, isa));
        sst_lpc_run(lpc, rows[0], SST_GRID_STRIDE, FRAMES, _i == 1 ? &extras : NULL,
                    (sst_cepstra_layout){(float *)got, 1, FRAMES});
        for (size_t frame = 0; frame < FRAMES; frame++) {
            for (size_t n = 0; n <= LAST; n++) {
                double expected = n ? 0 : log(gain);
                for (size_t k = 0; n && k < 4; k++)
                    expected += 2 * creal(cpow(pole(frame, k), n)) / n;
                ck_assert_double_eq_tol(got[n][frame], expected / sharpening, 2e-5);
            }
            if (_i == 1) /* the last coefficient of A is the product of its roots */
                ck_assert_double_eq_tol(reflections[7][frame], pow(cabs(pole(frame, 0)), 8), 2e-5);
        }
        sst_lpc_free(lpc);
    }
}
END_TEST

static void plain_improved(double cepstrum[LAST + 1], const float *power, size_t span) {
    double residual[SST_GRID_BINS];
    for (size_t bin = 0; bin <= span; bin++)
        residual[bin] = log((double)power[bin]) / 2;
    for (int pass = 0; pass < 4; pass++) {
        double step[LAST + 1] = {0};
        for (size_t n = 0; n <= LAST; n++) {
            for (size_t j = 0; j < 2 * span; j++)
                step[n] += residual[j <= span ? j : 2 * span - j] * cos(M_PI * n * j / span);
            step[n] *= (pass ? 2.0 : 1.0) / (n ? span : 2 * span);
            cepstrum[n] += step[n];
        }
        for (size_t bin = 0; bin <= span; bin++) {
            for (size_t n = 0; n <= LAST; n++)
                residual[bin] -= step[n] * cos(M_PI * n * bin / span);
            residual[bin] = fmax(residual[bin], 0);
        }
    }
}

START_TEST(improved_cepstra_match_plain_c) {
    sst_band band = _i ? (sst_band){11, 110, LAST} : (sst_band){0, 256, LAST};
    sst_random random = {7};
    double expected[FRAMES][LAST + 1] = {{0}};
    fill_all_pole(band, NULL, 3, 1);
    for (size_t frame = 0; frame < FRAMES; frame++) {
        for (size_t bin = 0; bin < SST_GRID_STRIDE; bin++)
            rows[frame][bin] *= -log(sst_random_uniform(&random));
        plain_improved(expected[frame], rows[frame] + band.first, band.last - band.first);
    }
    for (sst_isa isa = 0; isa <= sst_isa_supported(); isa++) {
        sst_improved *improved;
        float got[FRAMES][13];
        ck_assert_ok(sst_improved_new(&improved, band, 12, isa));
        sst_improved_run(improved, rows[0], SST_GRID_STRIDE, FRAMES,
                         (sst_cepstra_layout){(float *)got, 13, 1});
        for (size_t frame = 0; frame < FRAMES; frame++)
            for (size_t n = 0; n <= 12; n++)
                ck_assert_double_eq_tol(got[frame][n], expected[frame][n], 2e-5);
        sst_improved_free(improved);
    }
}
END_TEST

void add_cepstra_tests(Suite *suite) {
    TCase *tests = unit_case(suite, "cepstra");
    tcase_add_loop_test(tests, lpc_cepstra_are_the_power_sums_of_the_poles, 0, 3);
    tcase_add_loop_test(tests, improved_cepstra_match_plain_c, 0, 2);
}
