/* The network's and the refinement's kernels against plain C, on every instruction set. The whole
 * network is compared with PyTorch's in training/test_network.py. */
#include "base/random.h"
#include "frontend/spectrum.h"
#include "unit/vtr/suite.h"
#include "vtr/network/network.h"
#include "vtr/peak_kernels.h"

#include <complex.h>

enum {
    ROWS = 21, /* whole tiles, and remainders */
    WIDE = 24,
    NARROW = 8,
    INPUTS = WIDE + NARROW,
    OUTPUTS = 2 * SST_LAYER_MULTIPLE,
    FRAMES = 64
};

static void fill_integers(sst_random *random, int16_t *values, size_t count, int most) {
    for (size_t i = 0; i < count; i++)
        values[i] = (int16_t)((int)(sst_random_bits(random) % (2U * most + 1)) - most);
}

static void fill_spectrum(sst_random *random, float *spectrum) {
    for (size_t bin = 0; bin < SST_GRID_STRIDE; bin++)
        spectrum[bin] = (float)exp(2 * sst_random_normal(random) - 0.02 * (double)bin);
    spectrum[SST_GRID_STRIDE - 1] = 0;
}

typedef struct layer_case {
    union {
        int16_t words[OUTPUTS / SST_PANEL][INPUTS / 2][SST_PANEL][2];
        int8_t bytes[OUTPUTS / SST_PANEL][INPUTS / 4][SST_PANEL][4];
    } matrix;
    union {
        sst_fixed words[2][ROWS][WIDE];
        uint8_t bytes[2][ROWS][2 * WIDE];
    } inputs;
    sst_fixed base[ROWS][OUTPUTS];
    float steps[OUTPUTS], biases[OUTPUTS], narrowing[OUTPUTS];
} layer_case;

static double plain_sum(const layer_case *c, bool of_bytes, size_t row, size_t output) {
    size_t panel = output / SST_PANEL, lane = output % SST_PANEL;
    double sum = 0;
    for (size_t i = 0; i < INPUTS; i++)
        sum += of_bytes ? c->matrix.bytes[panel][i / 4][lane][i % 4] *
                              c->inputs.bytes[i / WIDE][row][i % WIDE]
                        : c->matrix.words[panel][i / 2][lane][i % 2] *
                              c->inputs.words[i / WIDE][row][i % WIDE];
    return sum * c->steps[output] + c->biases[output];
}

static double held(double value, double least, double most) {
    return fmin(fmax(value, least), most);
}

/* The inputs and the weights use their whole ranges. */
START_TEST(a_layer_is_a_matrix_product) {
    static layer_case c;
    static sst_fixed fixed[ROWS][OUTPUTS];
    static uint8_t hidden[ROWS][OUTPUTS], state[ROWS][OUTPUTS];
    static float reals[ROWS][OUTPUTS];
    bool of_bytes = _i % 2;
    sst_random random = {7};
    fill_integers(&random, (int16_t *)&c.matrix, INPUTS * OUTPUTS, 65535 / INPUTS);
    fill_integers(&random, (int16_t *)&c.inputs, 2 * ROWS * WIDE, INT16_MAX);
    fill_integers(&random, (int16_t *)c.base, ROWS * OUTPUTS, INT16_MAX);
    for (size_t i = 0; of_bytes && i < INPUTS * OUTPUTS; i++)
        ((int8_t *)&c.matrix)[i] = (int8_t)held(60 * sst_random_normal(&random), -64, 64);
    for (size_t i = 0; i < OUTPUTS; i++) {
        c.steps[i] = (of_bytes ? 4e-3F : 2e-6F) * (float)i;
        c.biases[i] = 100 * (float)sst_random_normal(&random);
        c.narrowing[i] = 1e-4F * (float)i;
    }
    size_t size = of_bytes ? 1 : 2;
    const sst_layer layer = {
        &c.matrix,
        of_bytes,
        c.steps,
        c.biases,
        OUTPUTS,
        {{c.inputs.words[0], size * WIDE, 2 * WIDE}, {c.inputs.words[1], size * NARROW, 2 * WIDE}}};
    const sst_network_kernels *kernels = SST_SELECT_KERNELS(sst_network_kernels, (sst_isa)(_i / 2));
    kernels->apply(&layer, ROWS, &(sst_results){.reals = reals[0]});
    kernels->apply(&layer, ROWS, &(sst_results){.rectified = true, .bytes = hidden[0]});
    kernels->apply(&layer, ROWS,
                   &(sst_results){false, c.base[0], fixed[0], state[0], c.narrowing, NULL});
    for (size_t at = 0; at < ROWS * OUTPUTS; at++) {
        size_t row = at / OUTPUTS, out = at % OUTPUTS;
        double sum = plain_sum(&c, of_bytes, row, out);
        double total = fmax(sum, -INT16_MAX) + c.base[row][out];
        ck_assert_double_eq_tol(reals[row][out] * SST_UNIT, sum, 0.02);
        ck_assert_double_eq_tol(hidden[row][out], held(sum / SST_UNIT * SST_BYTE_UNIT, 0, 255),
                                0.52);
        ck_assert_double_eq_tol(fixed[row][out], held(total, -INT16_MAX, INT16_MAX), 0.52);
        ck_assert_double_eq_tol(state[row][out],
                                held(total * c.narrowing[out] + SST_BYTE_ZERO, 0, 255), 0.52);
    }
}
END_TEST

START_TEST(bands_are_log_shares_of_the_total) {
    float spectrum[SST_GRID_STRIDE];
    sst_fixed features[SST_FEATURES];
    fill_spectrum(&(sst_random){3}, spectrum);
    float level = SST_SELECT_KERNELS(sst_network_kernels, (sst_isa)_i)->bands(spectrum, features);
    double bands[SST_BANDS] = {0}, total = 0;
    for (size_t bin = 2; bin < 240; bin++) {
        size_t band = bin < 80 ? bin : bin < 160 ? 40 + bin / 2 : 80 + bin / 4;
        double share = spectrum[bin] / (bin < 80 ? 1.0 : bin < 160 ? 2 : 4);
        bands[band] += share;
        total += share;
    }
    ck_assert_double_eq_tol(level, log(total), 1e-5);
    for (size_t band = 0; band < SST_BANDS; band++)
        ck_assert_double_eq_tol(features[band],
                                SST_UNIT * (log(bands[band] / total + 1e-7) + 8) / 3, 0.51);
}
END_TEST

static void estimate(bool causal, size_t frames, sst_estimate *estimates) {
    sst_network *network;
    sst_network_settings settings = {
        .capacity = FRAMES, .shift = 0.01, .hearing = causal ? SST_HEARS_PAST : SST_HEARS_BLOCKS};
    ck_assert_ok(sst_network_new(&network, &settings, sst_isa_supported()));
    sst_random random = {9};
    for (size_t t = 0; t < frames; t++) {
        float spectrum[SST_GRID_STRIDE];
        fill_spectrum(&random, spectrum);
        sst_network_hear(network, t, spectrum, false);
    }
    sst_digest digest;
    sst_network_begin(network);
    sst_network_listen(network, 16);
    sst_network_digest(network, 1, &digest);
    sst_network_adapt(network, &digest);
    sst_network_listen(network, frames);
    memcpy(estimates, sst_network_run(network, 0, frames), frames * sizeof *estimates);
    sst_network_free(network);
}

START_TEST(a_causal_network_hears_nothing_ahead_and_the_other_31_frames) {
    static sst_estimate whole[FRAMES], part[FRAMES];
    size_t heard = 50, same = heard - (_i ? 0 : 31);
    estimate(_i, FRAMES, whole);
    estimate(_i, heard, part);
    ck_assert_mem_eq(part, whole, same * sizeof *part);
    ck_assert(_i || part[heard - 1].scale != whole[heard - 1].scale);
}
END_TEST

/* -log |A|^2 summed over orders 2 and 3, with A written out by Levinson's recursion. */
static double envelope(const double k[3], double position) {
    double complex z = cexp(-I * M_PI * position);
    double a1 = k[0] * (1 + k[1]);
    double complex second = 1 + z * (a1 + z * k[1]);
    double complex third = 1 + z * (a1 + k[2] * k[1] + z * (k[1] + k[2] * a1 + z * k[2]));
    return -log(cabs(second * third));
}

START_TEST(a_step_goes_toward_the_envelopes_peak) {
    const float reach = 0.02F;
    float reflections[3][16], positions[16], steps[16];
    double distances[16];
    for (int t = 0; t < 16; t++) {
        double k[3] = {-0.9 + 0.12 * t, 0.92, 0.1}, peak = 0;
        for (int i = 0; i < 20000; i++)
            peak = envelope(k, i / 20000.0) > envelope(k, peak) ? i / 20000.0 : peak;
        for (int p = 0; p < 3; p++)
            reflections[p][t] = (float)k[p];
        distances[t] = (t % 5 - 2) * 0.6 + (t == 7 ? 5 : 0);
        positions[t] = (float)(peak - distances[t] * reach);
    }
    SST_SELECT_KERNELS(sst_peak_kernels, (sst_isa)_i)
        ->steps_to_peaks(&(sst_envelopes){(float *)reflections, 16, 3, 2}, positions, reach, 16,
                         steps);
    for (int t = 0; t < 16; t++)
        ck_assert_double_eq_tol(steps[t] / reach, distances[t] * exp(-pow(distances[t], 2)), 0.02);
}
END_TEST

void add_network_tests(Suite *suite) {
    TCase *tests = unit_case(suite, "network");
    int sets = (int)sst_isa_supported() + 1;
    tcase_add_loop_test(tests, a_layer_is_a_matrix_product, 0, 2 * sets);
    tcase_add_loop_test(tests, bands_are_log_shares_of_the_total, 0, sets);
    tcase_add_loop_test(tests, a_causal_network_hears_nothing_ahead_and_the_other_31_frames, 0, 2);
    tcase_add_loop_test(tests, a_step_goes_toward_the_envelopes_peak, 0, sets);
}
