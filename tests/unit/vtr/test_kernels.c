/* Each kernel against plain C in double precision, on every instruction set and two shapes. */
#include "base/memory.h"
#include "base/random.h"
#include "unit/vtr/suite.h"
#include "vtr/kernels.h"

enum {
    FRAMES = 19, /* whole tiles of rows, and a remainder */
    K = 1,
    MOST = FRAMES * 3 * 64
};

typedef struct fixture {
    const sst_vtr_kernels *kernels;
    sst_model *model;
    sst_tables tables;
    uint16_t states[FRAMES];
    float weights[FRAMES], peaks[FRAMES], log_priors[MOST];
    float left[MOST], scores[MOST], ahead[MOST], behind[MOST], scratch[MOST], expected[MOST];
} fixture;

static fixture *make_fixture(sst_isa isa, bool usual) {
    fixture *f = sst_allocate(1, sizeof *f);
    ck_assert_ptr_nonnull(f);
    f->kernels = SST_SELECT_KERNELS(sst_vtr_kernels, isa);
    sst_codebook_options codebook;
    sst_codebook_options_init(&codebook, sizeof codebook);
    codebook.frequency_levels = usual ? 32 : 45;
    codebook.bandwidth_levels = usual ? 2 : 3;
    codebook.cepstrum_count = usual ? 24 : 30;
    sst_model_options options;
    sst_model_options_init(&options, sizeof options);
    options.codebook = &codebook;
    ck_assert_ok(sst_model_new(&f->model, &options));
    size_t phone = (size_t)sst_model_find_state(f->model, "b");
    f->model->states[phone].precision[2] *= 3;
    f->model->states[phone].mean[1] = 0.25;
    sst_table_settings settings = {
        .band = codebook.band, .shift = 0.01, .widening = 1, .logarithms = true};
    ck_assert_ok(sst_tables_init(&f->tables, f->model, &settings));
    ck_assert_ok(sst_tables_prepare(&f->tables, phone));
    sst_random random = {7};
    for (size_t t = 0; t < FRAMES; t++) {
        f->states[t] = (uint16_t)(t % 5 < 2 ? phone : 0);
        f->weights[t] = (float)sst_random_uniform(&random);
        for (size_t n = 0; n < codebook.cepstrum_count; n++)
            f->left[t * f->tables.shape.stride + n] = (float)(sst_random_normal(&random) / (n + 1));
    }
    return f;
}

static void check_scores(fixture *f) {
    const sst_shape s = f->tables.shape;
    const sst_resonance_tables *resonance = &f->tables.resonances[K];
    sst_frames frames = {
        .states = f->states, .weights = f->weights, .log_priors = f->log_priors, .step = 1};
    for (size_t t = 0; t < FRAMES; t++)
        f->kernels->fill_log_prior(&s, resonance->frequencies, 900 + 50 * t, 1e4F, 0.1F * t,
                                   f->log_priors + t * s.level_stride);
    f->kernels->score(&f->tables, K, frames, f->left, FRAMES, f->scores);
    size_t wrong = 0;
    for (size_t t = 0; t < FRAMES; t++)
        for (size_t entry = 0; entry < s.entries; entry++) {
            double sum = 0;
            for (size_t n = 0; n < s.cepstra; n++) {
                double left = f->left[t * s.stride + n], c = resonance->rows[entry * s.stride + n];
                sum += f->model->states[f->states[t]].precision[n] *
                       (left * left - (left - c) * (left - c)) / 2;
            }
            double offset = resonance->frequencies[entry % s.level_stride] - (900.0 + 50 * t);
            double plain = f->weights[t] * sum + resonance->bandwidth_prior[entry] -
                           0.1 * t * log1p(offset * offset / 1e4);
            wrong += !(fabs(f->scores[t * s.entries + entry] - plain) < 1e-4 * (1 + fabs(plain)));
        }
    ck_assert_uint_eq(wrong, 0);
}

static void check_best_entry(fixture *f) {
    const sst_shape s = f->tables.shape;
    for (size_t t = 0; t < FRAMES; t++) {
        const float *moves = f->tables.states[0].chains[K].log_moves + t * s.level_stride;
        const float *scores = f->scores + t * s.entries;
        size_t best = 0;
        for (size_t e = 0; e < s.entries; e++)
            if (scores[e] + moves[e % s.level_stride] > scores[best] + moves[best % s.level_stride])
                best = e;
        memcpy(f->scratch, scores, s.entries * sizeof(float));
        ck_assert_uint_eq(f->kernels->best_entry(&s, moves, f->scratch), best);
    }
}

static void check_likelihoods(fixture *f) {
    size_t entries = f->tables.shape.entries, wrong = 0;
    memcpy(f->scratch, f->scores, sizeof f->scores);
    f->kernels->exponentiate(&f->tables.shape, f->scores, FRAMES, f->peaks);
    for (size_t t = 0; t < FRAMES; t++) {
        double peak = -INFINITY;
        for (size_t at = t * entries; at < (t + 1) * entries; at++)
            peak = fmax(peak, f->scratch[at]);
        ck_assert_double_eq(f->peaks[t], peak);
        for (size_t at = t * entries; at < (t + 1) * entries; at++) {
            double plain = exp(fmax(f->scratch[at] - peak, -SST_LOG_RANGE) + SST_BEST_LOG);
            wrong += !(fabs(f->scores[at] / plain - 1) < 3e-5);
        }
    }
    ck_assert_uint_eq(wrong, 0);
}

/* The textbook recursions, with the scale of the likelihoods removed. */
static void plain_recursions(const fixture *f, double ahead[][64], double behind[][64]) {
    const sst_shape s = f->tables.shape;
    for (size_t i = 0; i < s.levels; i++) {
        ahead[0][i] = f->tables.states[f->states[0]].chains[K].first[i];
        behind[FRAMES - 1][i] = 1;
    }
    for (size_t t = 1, u = FRAMES - 1; t < FRAMES; t++, u--)
        for (size_t e = 0; e < s.entries; e++)
            for (size_t j = 0, i = e % s.level_stride; j < s.levels; j++) {
                ahead[t][j] +=
                    ahead[t - 1][i] * f->scores[(t - 1) * s.entries + e] *
                    exp(-(double)SST_BEST_LOG) *
                    f->tables.states[f->states[t]].chains[K].moves[i * s.level_stride + j];
                behind[u - 1][j] +=
                    behind[u][i] * f->scores[u * s.entries + e] * exp(-(double)SST_BEST_LOG) *
                    f->tables.states[f->states[u]].chains[K].moves[j * s.level_stride + i];
            }
}

static void check_expectations(fixture *f) {
    const sst_shape s = f->tables.shape;
    sst_chain chain = {
        .likelihoods = f->scores, .peaks = f->peaks, .ahead = f->ahead, .behind = f->behind};
    f->kernels->forward_backward(&f->tables, K, f->states, FRAMES, &chain);
    f->kernels->expect(&f->tables, K, &chain, 0, FRAMES, f->scratch, f->expected);
    double ahead[FRAMES][64] = {0}, behind[FRAMES][64] = {0};
    plain_recursions(f, ahead, behind);
    size_t wrong = 0;
    for (size_t t = 0; t < FRAMES; t++)
        for (size_t n = 0; n < s.stride; n++) {
            double sum = 0, total = 0;
            for (size_t e = 0; e < s.entries; e++) {
                size_t i = e % s.level_stride;
                double posterior = ahead[t][i] * f->scores[t * s.entries + e] * behind[t][i];
                sum += posterior * f->tables.resonances[K].rows[e * s.stride + n];
                total += posterior;
            }
            double plain = sum / total;
            wrong += !(fabs(f->expected[t * s.stride + n] - plain) < 1e-5 * (1 + fabs(plain)));
        }
    ck_assert_uint_eq(wrong, 0);
}

static void check_rows(fixture *f) {
    const sst_shape s = f->tables.shape;
    const sst_state_tables *state = &f->tables.states[f->states[0]];
    const uint16_t entries[SST_MAX_RESONANCES] = {3, 30, 0, 17};
    f->kernels->subtract_entries(&f->tables, f->states[0], f->left, entries, f->scratch);
    f->kernels->add(f->left, f->scratch, -1, s.stride, f->expected);
    double product = 0;
    for (size_t n = 0; n < s.cepstra; n++) {
        double predicted = state->mean[n];
        for (size_t k = 0; k < s.resonances; k++)
            predicted += f->tables.resonances[k].rows[entries[k] * s.stride + n];
        ck_assert_double_eq_tol(f->scratch[n], f->left[n] - predicted, 1e-5);
        ck_assert_double_eq_tol(f->expected[n], predicted, 1e-5);
        product += predicted * f->left[n] * state->precision[n];
    }
    ck_assert_double_eq_tol(
        f->kernels->triple_product(f->expected, f->left, state->precision, s.stride), product,
        1e-4);
}

START_TEST(kernels_agree_with_plain_c) {
    fixture *f = make_fixture((sst_isa)(_i / 2), _i % 2);
    check_scores(f);
    check_best_entry(f);
    check_likelihoods(f);
    check_expectations(f);
    check_rows(f);
    sst_tables_release(&f->tables);
    sst_model_free(f->model);
    free(f);
}
END_TEST

void add_kernel_tests(Suite *suite) {
    tcase_add_loop_test(unit_case(suite, "kernels"), kernels_agree_with_plain_c, 0,
                        2 * ((int)sst_isa_supported() + 1));
}
