/* The decoders against the paper's equations, worked out by brute force on small codebooks. */
#include "unit/vtr/suite.h"
#include "vtr/tracker.h"

#include <math.h>

enum {
    FRAMES = 4,
    LEVELS = 3,
    WIDTHS = 2,
    MOST_STATES = LEVELS * WIDTHS * LEVELS * WIDTHS
};

typedef struct problem {
    sst_model *model;
    sst_codebook *codebook;
    sst_tracks *tracks;
    size_t resonances, state_count;
    float observed[FRAMES][SST_MAX_CODEBOOK_CEPSTRA];
    double factors[FRAMES][MOST_STATES][MOST_STATES]; /* the logarithm of Eq. 10 x Eq. 11 */
} problem;

static size_t level_of(size_t state, size_t k) {
    return (k ? state / (LEVELS * WIDTHS) : state) % LEVELS;
}

static size_t width_of(size_t state, size_t k) {
    return (k ? state / (LEVELS * WIDTHS) : state) / LEVELS % WIDTHS;
}

static double log_on_grid(const double *grid, size_t count, size_t at, double mean, double sd) {
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += exp(-0.5 * pow((grid[i] - mean) / sd, 2));
    return -0.5 * pow((grid[at] - mean) / sd, 2) - log(sum);
}

static double log_factor(const problem *p, size_t t, size_t from, size_t to) {
    const sst_state *state = &p->model->states[sst_tracks_states(p->tracks)[t]];
    double sum = 0;
    for (size_t k = 0; k < p->resonances; k++) {
        double frequencies[LEVELS], log_widths[WIDTHS];
        for (size_t i = 0; i < LEVELS; i++)
            frequencies[i] = sst_codebook_frequency(p->codebook, k, i);
        for (size_t i = 0; i < WIDTHS; i++)
            log_widths[i] = log(sst_codebook_bandwidth(p->codebook, k, i));
        double r = t ? state->target.rate[k] : 0;
        double mean = r * frequencies[level_of(from, k)] + (1 - r) * state->target.frequency[k];
        sum += log_on_grid(frequencies, LEVELS, level_of(to, k), mean,
                           t ? state->target.step_sd[k] : p->model->spread[k]);
        sum += log_on_grid(log_widths, WIDTHS, width_of(to, k), log(p->model->usual_bandwidth[k]),
                           p->model->bandwidth_spread);
    }
    float predicted[SST_MAX_CODEBOOK_CEPSTRA];
    sst_codebook_cepstrum(p->codebook, (size_t[]){level_of(to, 0), level_of(to, 1)},
                          (size_t[]){width_of(to, 0), width_of(to, 1)}, predicted);
    for (size_t n = 0; n < p->model->codebook.cepstrum_count; n++) {
        double residual = p->observed[t][n] - predicted[n] - state->mean[n];
        sum += 0.5 *
               (log(state->precision[n] / (2 * M_PI)) - state->precision[n] * residual * residual);
    }
    return sum;
}

static void keep_observations(void *context, const sst_block *block, size_t first, size_t count) {
    problem *p = context;
    const sst_shape *shape = &block->tables.shape;
    size_t frame = block->history.frames - block->handed;
    for (size_t t = first; t < first + count; t++)
        memcpy(p->observed[frame + t], block->tracts[0].observed + t * shape->stride,
               shape->cepstra * sizeof(float));
}

static void make_model(problem *p) {
    sst_codebook_options codebook;
    sst_codebook_options_init(&codebook, sizeof codebook);
    codebook.resonance_count = p->resonances;
    codebook.frequency_levels = LEVELS;
    codebook.bandwidth_levels = WIDTHS;
    codebook.band = 2000;
    codebook.lowest_frequency[0] = 400;
    codebook.highest_frequency[0] = 700;
    codebook.lowest_frequency[1] = 1000;
    codebook.highest_frequency[1] = 1800;
    sst_model_options options;
    sst_model_options_init(&options, sizeof options);
    options.preset = SST_PRESET_PAPER;
    options.codebook = &codebook;
    ck_assert_ok(sst_model_new(&p->model, &options));
    ck_assert_ok(sst_codebook_new(&p->codebook, &codebook));
    sst_state *phone = &p->model->states[sst_model_find_state(p->model, "iy")];
    phone->mean[2] = 0.2;
    phone->precision[4] /= 2;
}

/* Four frames from a changing part of a sentence, with a phone in the middle two. */
static void pose(problem *p, size_t resonances, sst_decoder_kind decoder, int seed) {
    p->resonances = resonances;
    p->state_count = resonances == 1 ? LEVELS * WIDTHS : MOST_STATES;
    make_model(p);
    sst_tracker_options options = options_for(decoder);
    options.model = p->model;
    options.beam = p->state_count;
    options.keep_paths = 1;
    sst_tracker *tracker;
    sst_labels *labels;
    ck_assert_ok(sst_tracker_new(&tracker, 16000, &options));
    ck_assert_ok(sst_labels_new(&labels, &(sst_interval){0.01, 0.03, "iy"}, 1));
    ck_assert_ok(sst_tracker_set_labels(tracker, labels));
    tracker->hooks = (sst_tracker_hooks){.context = p, .decoded = keep_observations};
    synth_speech *speech = synth_say("AY1-W-AE1-Y-AO1-R-EH1", &synth_man);
    size_t start =
        (size_t)(speech->words[speech->word_count / 2].start * 16000) + 800 + 1300 * seed;
    ck_assert_ok(sst_tracker_run(tracker, speech->samples + start, 160 * FRAMES, &p->tracks));
    ck_assert_uint_eq(sst_tracks_path_count(p->tracks), 1);
    ck_assert(sst_tracks_states(p->tracks)[1] != sst_tracks_states(p->tracks)[0]);
    synth_free(speech);
    sst_labels_free(labels);
    sst_tracker_free(tracker);
    for (size_t t = 0; t < FRAMES; t++)
        for (size_t from = 0; from < p->state_count; from++)
            for (size_t to = 0; to < p->state_count; to++)
                p->factors[t][from][to] = log_factor(p, t, from, to);
}

static void release(problem *p) {
    sst_tracks_free(p->tracks);
    sst_codebook_free(p->codebook);
    sst_model_free(p->model);
}

static double score_of(const problem *p, const size_t *path) {
    double score = 0;
    for (size_t t = 0; t < FRAMES; t++)
        score += p->factors[t][t ? path[t - 1] : 0][path[t]];
    return score;
}

static bool next_path(const problem *p, size_t *path) {
    for (size_t t = 0; t < FRAMES; t++)
        if ((path[t] = (path[t] + 1) % p->state_count) != 0)
            return true;
    return false;
}

static void assert_path(const problem *p, const size_t *path) {
    for (size_t at = 0; at < FRAMES * p->resonances; at++) {
        size_t k = at % p->resonances, state = path[at / p->resonances];
        /* Before a causal decoder hears a voice, only the probability shows its path. */
        if (sst_tracks_statuses(p->tracks)[at / p->resonances] == SST_FRAME_NONE)
            continue;
        ck_assert_double_eq_tol(sst_tracks_path_frequencies(p->tracks, 0)[at],
                                sst_codebook_frequency(p->codebook, k, level_of(state, k)), 0.01);
        ck_assert_double_eq_tol(sst_tracks_path_bandwidths(p->tracks, 0)[at],
                                sst_codebook_bandwidth(p->codebook, k, width_of(state, k)), 0.01);
    }
    ck_assert_double_eq_tol(sst_tracks_path_log_probability(p->tracks, 0), score_of(p, path), 1e-3);
}

START_TEST(a_full_beam_finds_the_best_of_all_paths) {
    static problem p;
    pose(&p, 2, SST_DECODER_VITERBI, _i);
    size_t path[FRAMES] = {0}, best[FRAMES] = {0};
    for (double most = score_of(&p, best); next_path(&p, path);)
        if (score_of(&p, path) > most) {
            most = score_of(&p, path);
            memcpy(best, path, sizeof best);
        }
    assert_path(&p, best);
    release(&p);
}
END_TEST

START_TEST(greedy_follows_equation_14) {
    static problem p;
    pose(&p, 2, SST_DECODER_GREEDY, _i);
    size_t path[FRAMES] = {0};
    for (size_t t = 0; t < FRAMES; t++) {
        const double *factors = p.factors[t][t ? path[t - 1] : 0];
        for (size_t state = 0; state < p.state_count; state++)
            path[t] = factors[state] > factors[path[t]] ? state : path[t];
    }
    assert_path(&p, path);
    release(&p);
}
END_TEST

START_TEST(smooth_is_the_exact_posterior_mean_for_one_resonance) {
    static problem p;
    pose(&p, 1, SST_DECODER_SMOOTH, _i);
    size_t path[FRAMES] = {0};
    double total = 0, sums[FRAMES] = {0};
    do {
        double probability = exp(score_of(&p, path));
        total += probability;
        for (size_t t = 0; t < FRAMES; t++)
            sums[t] += probability * sst_codebook_frequency(p.codebook, 0, level_of(path[t], 0));
    } while (next_path(&p, path));
    for (size_t t = 0; t < FRAMES; t++)
        ck_assert_double_eq_tol(sst_tracks_frequencies(p.tracks)[t], sums[t] / total, 0.02);
    ck_assert_double_nan(sst_tracks_path_log_probability(p.tracks, 0));
    release(&p);
}
END_TEST

void add_search_tests(Suite *suite) {
    TCase *tests = unit_case(suite, "search");
    tcase_add_loop_test(tests, a_full_beam_finds_the_best_of_all_paths, 0, 8);
    tcase_add_loop_test(tests, greedy_follows_equation_14, 0, 8);
    tcase_add_loop_test(tests, smooth_is_the_exact_posterior_mean_for_one_resonance, 0, 8);
}
