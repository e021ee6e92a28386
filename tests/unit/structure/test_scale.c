/* Simulated learners, each of whom draws one vowel toward another. */
#include "unit/structure/suite.h"

#include <speechstruct/assessment.h>

#include <stdlib.h>

enum {
    SOUNDS = 8,
    FEATURES = 6,
    SPEAKERS = 60,
    TOKENS = 320,
    FRAMES = 4
};
static const char *const NAMES[SOUNDS] = {"IY", "IH", "EH", "AE", "AA", "AH", "UH", "UW"};
static const char *const STRESSED[SOUNDS] = {"IY1", "IH0", "EH1", "AE2", "AA1", "AH0", "UH1", "ZH"};

/* Sound `weak` lies `fault` of the way to the next. */
static sst_learner *learner_of(const char *const *names, size_t tokens, size_t weak, double fault,
                               sst_random *random) {
    static float values[TOKENS * FRAMES][FEATURES];
    sst_interval intervals[TOKENS];
    double targets[SOUNDS + 1][FEATURES], microphone[FEATURES];
    sst_random language = {42};
    for (size_t k = 0; k < FEATURES; k++) {
        microphone[k] = 5 * sst_random_normal(random);
        for (size_t e = 0; e < SOUNDS; e++)
            targets[e][k] = 2 * sst_random_normal(&language);
        targets[weak][k] += fault * (targets[weak + 1][k] - targets[weak][k]);
    }
    for (size_t t = 0; t < tokens; t++) {
        intervals[t] = (sst_interval){(double)t * FRAMES / 100, (double)(t + 1) * FRAMES / 100,
                                      names[t % SOUNDS]};
        for (size_t k = 0; k < FEATURES; k++) {
            double mean = microphone[k] + targets[t % SOUNDS][k] + sst_random_normal(random);
            for (size_t frame = 0; frame < FRAMES; frame++)
                values[t * FRAMES + frame][k] = (float)(mean + 0.3 * sst_random_normal(random));
        }
    }
    sst_frames *frames;
    sst_labels *labels;
    sst_learner *learner;
    ck_assert_ok(sst_frames_new(&frames, values[0], NULL, tokens * FRAMES, FEATURES, 0.01, "test"));
    ck_assert_ok(sst_labels_new(&labels, intervals, tokens));
    ck_assert_ok(sst_learner_new(&learner));
    ck_assert_ok(sst_learner_add(learner, frames, labels));
    sst_labels_free(labels);
    sst_frames_free(frames);
    return learner;
}

enum {
    REFERENCE,
    SCORED,
    SCORED_AT_RANDOM
};

/* It is stored and read back, so that every test is of the file too. */
static sst_scale *scale_of(int kind, sst_random *random) {
    sst_learner *learners[SPEAKERS];
    double scores[SPEAKERS];
    sst_event_score event_scores[SPEAKERS * SOUNDS];
    for (size_t s = 0; s < SPEAKERS; s++) {
        double fault = kind == REFERENCE ? 0 : sst_random_uniform(random);
        learners[s] = learner_of(NAMES, TOKENS, 2 * (s % 2), fault, random);
        scores[s] = kind == SCORED ? 10 - 6 * fault + 0.3 * sst_random_normal(random)
                                   : sst_random_normal(random);
        for (size_t e = 0; e < SOUNDS; e++)
            event_scores[s * SOUNDS + e] =
                (sst_event_score){s, STRESSED[e], 2 - fault * (e == 2 * (s % 2))};
    }
    sst_scale_options options;
    sst_scale_options_init(&options, sizeof options);
    options.event_scores = event_scores;
    options.event_score_count = kind == SCORED ? SPEAKERS * SOUNDS : 0;
    sst_scale *made, *back, *cut;
    void *bytes;
    size_t size;
    ck_assert_ok(sst_scale_learn(&made, (const sst_learner *const *)learners,
                                 kind == REFERENCE ? NULL : scores, SPEAKERS, &options));
    ck_assert_ok(sst_scale_encode(made, &bytes, &size));
    ck_assert_ok(sst_scale_decode(&back, bytes, size));
    ck_assert_int_eq(sst_scale_decode(&cut, bytes, size / 2), SST_ERROR_FORMAT);
    free(bytes);
    sst_scale_free(made);
    for (size_t s = 0; s < SPEAKERS; s++)
        sst_learner_free(learners[s]);
    return back;
}

static sst_assessment *assess(const sst_scale *scale, sst_learner *learner) {
    sst_assessment *assessment;
    ck_assert_ok(sst_assessment_new(&assessment, scale, learner));
    sst_learner_free(learner);
    return assessment;
}

START_TEST(new_speakers_get_their_scores_within_intervals_that_widen) {
    const double runs = 200;
    sst_random random = {1};
    sst_scale *scale = scale_of(SCORED, &random);
    const sst_scale_accuracy *claimed = sst_scale_cross_validation(scale);
    ck_assert(claimed->correlation > 0.9 && claimed->event_correlation > claimed->event_baseline);
    double narrower = 0;
    for (size_t tokens = TOKENS; tokens >= 20; tokens /= 4) {
        double missed = 0, width = 0, errors = 0;
        for (size_t run = 0; run < (size_t)runs; run++) {
            double fault = sst_random_uniform(&random);
            double truth = 10 - 6 * fault + 0.3 * sst_random_normal(&random);
            sst_assessment *found =
                assess(scale, learner_of(NAMES, tokens, 2 * (run % 2), fault, &random));
            const sst_score *score = sst_assessment_score(found);
            missed += (truth < score->low || truth > score->high) / runs;
            errors += pow(truth - score->score, 2) / runs;
            width = score->high - score->low;
            if (tokens == TOKENS && fault > 0.6)
                ck_assert_str_eq(sst_assessment_event(found, 0)->event, NAMES[2 * (run % 2)]);
            sst_assessment_free(found);
        }
        ck_assert_msg(missed > 0.004 && missed < 0.13, "%zu tokens: %g missed", tokens, missed);
        ck_assert(tokens < TOKENS || fabs(sqrt(errors) / claimed->error - 1) < 0.35);
        ck_assert_double_gt(width, 1.1 * narrower);
        narrower = width;
    }
    sst_scale_free(scale);
}
END_TEST

START_TEST(random_scores_are_not_claimed_to_be_predicted) {
    sst_random random = {2};
    sst_scale *scale = scale_of(SCORED_AT_RANDOM, &random);
    ck_assert_double_lt(sst_scale_cross_validation(scale)->correlation, 0.3);
    ck_assert(isnan(sst_scale_cross_validation(scale)->event_correlation));
    sst_scale_free(scale);
}
END_TEST

START_TEST(a_reference_group_finds_a_merger_whatever_the_stress_marks) {
    sst_random random = {3};
    sst_scale *scale = scale_of(REFERENCE, &random);
    sst_assessment *good = assess(scale, learner_of(STRESSED, TOKENS, 3, 0, &random));
    sst_assessment *merging = assess(scale, learner_of(STRESSED, TOKENS, 3, 1, &random));
    ck_assert_double_eq_tol(sst_assessment_score(good)->score, 100, 5);
    ck_assert_double_lt(sst_assessment_score(merging)->high, sst_assessment_score(good)->low);
    const sst_score *worst = sst_assessment_event(merging, 0);
    ck_assert_msg(strstr("AE AA", worst->event), "%s", worst->event);
    ck_assert_pstr_eq(worst->merged_with, strcmp(worst->event, "AE") ? "AE" : "AA");
    for (size_t e = 0; e < SOUNDS; e++)
        ck_assert_ptr_null(sst_assessment_event(good, e)->merged_with);
    const sst_score *unknown = sst_assessment_event(good, SOUNDS - 1);
    ck_assert(strcmp(unknown->event, "ZH") == 0 && isnan(unknown->score));
    ck_assert_uint_eq(sst_structure_count(sst_assessment_structure(good)), SOUNDS - 1);
    sst_assessment_free(good);
    sst_assessment_free(merging);
    sst_scale_free(scale);
}
END_TEST

START_TEST(too_little_speech_and_another_alphabet_are_refused) {
    static const char *const ipa[SOUNDS] = {"i", "\u026a", "\u025b", "\u00e6",
                                            "a", "o",      "\u028a", "u"};
    sst_random random = {4};
    sst_scale *scale = scale_of(REFERENCE, &random), *other;
    sst_learner *brief = learner_of(NAMES, 9, 0, 0, &random);
    sst_learner *foreign = learner_of(ipa, TOKENS, 0, 0, &random);
    sst_assessment *found;
    ck_assert_fails(sst_assessment_new(&found, scale, brief), SST_ERROR_DATA, "too few");
    ck_assert_fails(sst_assessment_new(&found, scale, foreign), SST_ERROR_DATA, "alphabet");
    ck_assert_fails(sst_scale_learn(&other, (const sst_learner *[]){foreign, foreign},
                                    (double[]){1, 2}, 2, NULL),
                    SST_ERROR_DATA, "at least 8");
    sst_learner_free(brief);
    sst_learner_free(foreign);
    sst_scale_free(scale);
}
END_TEST

void add_scale_tests(Suite *suite) {
    TCase *tests = unit_case(suite, "scales");
    tcase_add_test(tests, new_speakers_get_their_scores_within_intervals_that_widen);
    tcase_add_test(tests, random_scores_are_not_claimed_to_be_predicted);
    tcase_add_test(tests, a_reference_group_finds_a_merger_whatever_the_stress_marks);
    tcase_add_test(tests, too_little_speech_and_another_alphabet_are_refused);
}
