/* The trainer on synthetic speech, through the public interface. */
#include "unit/training/suite.h"

#include <math.h>
#include <stdlib.h>

static sst_training_recording recording_of(const synth_speech *speech, const sst_labels *labels) {
    return (sst_training_recording){speech->samples, speech->sample_count, speech->rate, labels};
}

static sst_trainer *trained(const synth_speech *speech, const sst_labels *labels) {
    sst_trainer *trainer;
    sst_training_recording recording = recording_of(speech, labels);
    ck_assert_ok(sst_trainer_new(&trainer, NULL, NULL));
    ck_assert_ok(sst_trainer_run(trainer, &recording, 1));
    return trainer;
}

static double vowel_error(const synth_speech *speech, const sst_model *model) {
    sst_tracker_options options = options_for(SST_DECODER_SMOOTH);
    options.model = model;
    sst_tracks *tracks = track(speech, &options, NULL);
    double error = error_in(speech, tracks, "vowel");
    sst_tracks_free(tracks);
    return error;
}

static sst_statistics *gathered(const sst_trainer *trainer, const synth_speech *speech) {
    sst_tracker_options options = options_for(SST_DECODER_SMOOTH);
    options.model = sst_trainer_model(trainer);
    sst_statistics *statistics;
    sst_tracker *tracker;
    sst_tracks *tracks;
    sst_labels *labels = labels_of(speech, NULL);
    ck_assert_ok(sst_statistics_new(&statistics, trainer));
    ck_assert_ok(sst_tracker_new(&tracker, speech->rate, &options));
    ck_assert_ok(sst_tracker_set_labels(tracker, labels));
    ck_assert_ok(sst_tracker_set_statistics(tracker, statistics));
    ck_assert_ok(sst_tracker_run(tracker, speech->samples, speech->sample_count, &tracks));
    ck_assert_uint_eq(sst_statistics_frame_count(statistics), sst_tracks_frame_count(tracks));
    sst_tracks_free(tracks);
    sst_tracker_free(tracker);
    sst_labels_free(labels);
    return statistics;
}

START_TEST(a_little_speech_is_learned_from_and_does_no_harm) {
    synth_speech *word = synth_say(_i % 2 ? "HH-IY1-D" : synth_sentences[1], &synth_child);
    synth_speech *other = synth_say(synth_sentences[0], &synth_man);
    sst_labels *labels = _i / 2 ? labels_of(word, NULL) : NULL;
    sst_trainer *trainer = trained(word, labels);
    ck_assert(sst_trainer_pass(trainer)->colouring == 0);
    const sst_state *before = trainer->prior->states, *after = trainer->model->states;
    size_t state = labels ? (size_t)sst_model_find_state(trainer->prior, "IY") : 0;
    size_t learned = labels ? (size_t)sst_model_find_state(trainer->model, "IY") : 0;
    double moved = 0;
    for (size_t n = 0; n < trainer->model->codebook.cepstrum_count; n++)
        moved += fabs(after[learned].mean[n] - before[state].mean[n]);
    ck_assert_double_gt(moved, 1e-4);
    ck_assert_double_lt(vowel_error(other, trainer->model), 1.05 * vowel_error(other, NULL));
    sst_trainer_free(trainer);
    sst_labels_free(labels);
    synth_free(word);
    synth_free(other);
}

START_TEST(a_channel_is_learned_from_a_passage_and_serves_a_word) {
    synth_speech *passage = synth_say(synth_sentences[0], &synth_woman);
    synth_speech *word = synth_say("HH-AE1-D", &synth_woman);
    for (int i = 0; i < 2; i++) {
        colour(i ? word : passage, 1400, 14);
        colour(i ? word : passage, 2800, -12);
    }
    sst_trainer *trainer = trained(passage, NULL);
    const double *equaliser = trainer->model->equaliser;
    double span = equaliser[(size_t)(1400 / SST_BIN_HZ)] - equaliser[(size_t)(2800 / SST_BIN_HZ)];
    ck_assert_double_eq_tol(span * 20 / M_LN10, 24, 6); /* each filter reaches the other a little */
    ck_assert_double_lt(vowel_error(word, trainer->model), 0.7 * vowel_error(word, NULL));
    sst_trainer_free(trainer);
    synth_free(word);
    synth_free(passage);
}

START_TEST(one_vowel_does_not_show_a_channel) {
    synth_speech *speech =
        synth_say("AO1 AO1 AO1, AO1 AO1 AO1, AO1 AO1 AO1, AO1 AO1", &synth_woman);
    colour(speech, 2800, -14);
    sst_trainer *trainer = trained(speech, NULL);
    ck_assert(sst_trainer_pass(trainer)->colouring == 0);
    sst_trainer_free(trainer);
    synth_free(speech);
}

/* In SAMPA, `y` is a vowel, though the English states have a glide of that name. */
START_TEST(a_trained_phone_is_found_by_its_own_spelling) {
    synth_speech *speech = synth_say("IY1-UW1 IY1-UW1", &synth_man);
    sst_labels *labels = labels_of(speech, _i ? "y" : "2:");
    sst_labels_set_alphabet(labels, SST_ALPHABET_XSAMPA);
    sst_trainer *trainer = trained(speech, labels);
    int state = sst_model_find_phone(trainer->model, _i ? "y" : "2:", SST_ALPHABET_XSAMPA);
    ck_assert_int_gt(state, 0);
    ck_assert_str_eq(sst_model_target(trainer->model, state)->phone, _i ? "y" : "2:");
    sst_trainer_free(trainer);
    sst_labels_free(labels);
    synth_free(speech);
}

START_TEST(an_iteration_that_lowers_the_bound_is_discarded) {
    synth_speech *speech = synth_say(synth_sentences[0], &synth_man);
    sst_trainer *trainer;
    ck_assert_ok(sst_trainer_new(&trainer, NULL, NULL));
    sst_statistics *statistics = gathered(trainer, speech);
    ck_assert_ok(sst_trainer_update(trainer, statistics));
    ck_assert_fails(sst_trainer_update(trainer, statistics), SST_ERROR_INCOMPATIBLE,
                    "another pass");
    sst_statistics_free(statistics);
    sst_state kept = trainer->model->states[trainer->model->state_count - 1];
    double bound = sst_trainer_pass(trainer)->bound;
    statistics = gathered(trainer, speech);
    statistics->totals.search -= statistics->totals.frames;
    ck_assert_ok(sst_trainer_update(trainer, statistics));
    ck_assert(trainer->pass.outcome == SST_PASS_DISCARDED && trainer->pass.bound == bound);
    ck_assert(sst_trainer_finished(trainer) && trainer->pass.iterations == 1);
    ck_assert(trainer->model->states[trainer->model->state_count - 1].mean[4] == kept.mean[4]);
    sst_statistics_free(statistics);
    sst_trainer_free(trainer);
    synth_free(speech);
}

#define CHECK_ROUND_TRIP(type, object)                                                             \
    do {                                                                                           \
        void *bytes, *again;                                                                       \
        size_t size, second_size;                                                                  \
        sst_##type *copy;                                                                          \
        ck_assert_ok(sst_##type##_encode(object, &bytes, &size));                                  \
        ck_assert_int_eq(sst_##type##_decode(&copy, bytes, size - 1), SST_ERROR_FORMAT);           \
        ck_assert_ok(sst_##type##_decode(&copy, bytes, size));                                     \
        ck_assert_ok(sst_##type##_encode(copy, &again, &second_size));                             \
        ck_assert(size == second_size && memcmp(bytes, again, size) == 0);                         \
        sst_##type##_free(copy);                                                                   \
        free(bytes);                                                                               \
        free(again);                                                                               \
    } while (0)

START_TEST(stored_objects_round_trip) {
    synth_speech *speech = synth_say(synth_sentences[0], &synth_woman);
    sst_trainer *trainer;
    ck_assert_ok(sst_trainer_new(&trainer, NULL, NULL));
    sst_statistics *statistics = gathered(trainer, speech);
    ck_assert_ok(sst_trainer_update(trainer, statistics));
    CHECK_ROUND_TRIP(statistics, statistics);
    CHECK_ROUND_TRIP(trainer, trainer);
    CHECK_ROUND_TRIP(model, trainer->model);
    sst_statistics_free(statistics);
    sst_trainer_free(trainer);
    synth_free(speech);
}

START_TEST(every_instruction_set_gathers_alike) {
    synth_speech *speech = synth_say(synth_sentences[2], &synth_man);
    const char *sets[] = {"baseline", "avx2", "avx512"};
    double bounds[3];
    for (size_t i = 0; i < 3; i++) {
        setenv("SPEECHSTRUCT_ISA", sets[i], 1);
        sst_trainer *trainer = trained(speech, NULL);
        bounds[i] = sst_trainer_pass(trainer)->bound;
        ck_assert_double_eq_tol(bounds[i], bounds[0], 0.05);
        sst_trainer_free(trainer);
    }
    unsetenv("SPEECHSTRUCT_ISA");
    synth_free(speech);
}

START_TEST(inferred_phones_do_not_depend_on_the_chunks) {
    synth_speech *speech = synth_say(synth_sentences[0], &synth_woman);
    sst_labels *labels = labels_of(speech, NULL);
    sst_trainer *trainer = trained(speech, labels);
    sst_tracker_options options = options_for((sst_decoder_kind)_i);
    options.model = trainer->model;
    sst_tracks *whole = track(speech, &options, NULL), *known = track(speech, &options, labels);
    size_t right = 0, count = sst_tracks_frame_count(whole);
    for (size_t t = 0; t < count; t++)
        right += sst_tracks_states(whole)[t] == sst_tracks_states(known)[t];
    ck_assert_uint_gt(right, count * 6 / 10);
    sst_tracker *tracker;
    sst_tracks *pieces = NULL;
    ck_assert_ok(sst_tracker_new(&tracker, speech->rate, &options));
    for (size_t done = 0, step = 777; done < speech->sample_count; done += step) {
        step = done + step < speech->sample_count ? step : speech->sample_count - done;
        ck_assert_ok(sst_tracker_push(tracker, speech->samples + done, step));
    }
    ck_assert_ok(sst_tracker_finish(tracker));
    ck_assert_ok(sst_tracks_append(&pieces, sst_tracker_pull(tracker)));
    assert_same_frames(pieces, whole);
    sst_tracks_free(pieces);
    sst_tracks_free(whole);
    sst_tracks_free(known);
    sst_tracker_free(tracker);
    sst_trainer_free(trainer);
    sst_labels_free(labels);
    synth_free(speech);
}

START_TEST(mistakes_are_named) {
    static const float silence[16000];
    sst_trainer_options options = usual_options();
    sst_trainer *trainer;
    options.prior_seconds = NAN;
    ck_assert_fails(sst_trainer_new(&trainer, NULL, &options), SST_ERROR_ARGUMENT, "prior");
    ck_assert_ok(sst_trainer_new(&trainer, NULL, NULL));
    sst_training_recording recording = {silence, 16000, 16000, NULL};
    ck_assert_fails(sst_trainer_run(trainer, &recording, 1), SST_ERROR_DATA, "no speech");
    ck_assert(!sst_trainer_pass(trainer));
    sst_tracker *tracker;
    sst_statistics *statistics;
    ck_assert_ok(sst_statistics_new(&statistics, trainer));
    ck_assert_ok(sst_tracker_new(&tracker, 16000, NULL));
    ck_assert_fails(sst_tracker_set_statistics(tracker, statistics), SST_ERROR_INCOMPATIBLE,
                    "model");
    sst_tracker_free(tracker);
    sst_statistics_free(statistics);
    sst_trainer_free(trainer);
}

void add_trainer_tests(Suite *suite) {
    TCase *tests = tcase_create("trainer");
    tcase_set_timeout(tests, 120);
    tcase_add_loop_test(tests, a_little_speech_is_learned_from_and_does_no_harm, 0, 4);
    tcase_add_test(tests, a_channel_is_learned_from_a_passage_and_serves_a_word);
    tcase_add_test(tests, an_iteration_that_lowers_the_bound_is_discarded);
    tcase_add_test(tests, one_vowel_does_not_show_a_channel);
    tcase_add_loop_test(tests, a_trained_phone_is_found_by_its_own_spelling, 0, 2);
    tcase_add_test(tests, stored_objects_round_trip);
    tcase_add_test(tests, every_instruction_set_gathers_alike);
    tcase_add_loop_test(tests, inferred_phones_do_not_depend_on_the_chunks, 0, 3);
    tcase_add_test(tests, mistakes_are_named);
    suite_add_tcase(suite, tests);
}
