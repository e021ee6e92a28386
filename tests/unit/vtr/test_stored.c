/* Models of earlier releases at work, and objects that callers make from their own parts. */
#include "unit/vtr/suite.h"
#include "vtr/model.h"
#include "vtr/network/weights.h"

#include <stdio.h>

#ifndef FIXTURES
#define FIXTURES "tests/fixtures"
#endif

static sst_model *stored_model(const char *path) {
    static char bytes[1 << 16];
    FILE *file = fopen(path, "rb");
    ck_assert_ptr_nonnull(file);
    size_t size = fread(bytes, 1, sizeof bytes, file);
    ck_assert_int_eq(fclose(file), 0);
    sst_model *model;
    ck_assert_ok(sst_model_decode(&model, bytes, size));
    return model;
}

/* Release 1.0.0, which trained the model on these vowels in another order, has 10.7 Hz of error
 * here, and infers the phone in 98.2% of the vowels' frames. */
START_TEST(a_model_of_the_first_network_tracks_and_infers_as_well_as_it_did) {
    sst_model *model = stored_model(FIXTURES "/1.0.0.model");
    ck_assert_uint_eq(model->network, SST_FIRST_NETWORK);
    synth_settings voice = synth_man;
    voice.seed = 11;
    synth_speech *speech = synth_say("UW1-IY1-AA1 IY1-UW1-AA1 AA1-IY1-AA1 IY1-UW1-IY1", &voice);
    sst_labels *labels = labels_of(speech, NULL);
    sst_tracker_options options = options_for(SST_DECODER_SMOOTH);
    options.model = model;
    sst_tracks *inferred = track(speech, &options, NULL), *told = track(speech, &options, labels);
    double right = 0, count = 0;
    for (size_t t = 0; t < sst_tracks_frame_count(told); t++) {
        count += sst_tracks_states(told)[t] != 0;
        right += sst_tracks_states(told)[t] != 0 &&
                 sst_tracks_states(told)[t] == sst_tracks_states(inferred)[t];
    }
    ck_assert_double_lt(error_in(speech, inferred, "vowel"), 1.03 * 10.7);
    ck_assert_double_gt(right / count, 0.97);
    sst_tracks_free(inferred);
    sst_tracks_free(told);
    sst_labels_free(labels);
    synth_free(speech);
    sst_model_free(model);
}
END_TEST

START_TEST(a_model_that_infers_phones_records_its_network) {
    sst_model *model = stored_model(FIXTURES "/1.0.0.model"), *copy, *decoded;
    model->network = sst_learned_weights()->identity;
    void *bytes;
    size_t size;
    ck_assert_ok(sst_model_copy(&copy, model));
    sst_model_free(model);
    ck_assert_ok(sst_model_encode(copy, &bytes, &size));
    ck_assert_ok(sst_model_decode(&decoded, bytes, size));
    ck_assert_uint_eq(decoded->network, sst_learned_weights()->identity);
    sst_free(bytes);
    sst_model_free(decoded);
    sst_model_free(copy);
}
END_TEST

START_TEST(a_model_searches_the_codebook_that_it_was_made_from) {
    sst_codebook_options settings;
    sst_codebook_options_init(&settings, sizeof settings);
    settings.frequency_levels = 20;
    sst_codebook *codebook;
    sst_model *model;
    ck_assert_ok(sst_codebook_new(&codebook, &settings));
    ck_assert_ok(sst_model_from_codebook(&model, codebook, SST_PRESET_PAPER));
    sst_codebook_free(codebook);
    ck_assert_uint_eq(sst_model_codebook(model)->frequency_levels, 20);
    ck_assert_double_eq(sst_model_target(model, 0)->rate[0], 0.7);
    sst_model_free(model);
}
END_TEST

START_TEST(tracks_are_made_from_arrays) {
    float frequencies[] = {500, 1500, NAN, NAN, 520, 1480}, bandwidths[] = {1, 2, 3, 4, 5, 6};
    sst_track_arrays arrays = {sizeof arrays, 3, 2, 0.005, frequencies, bandwidths, NULL, NULL};
    sst_tracks *tracks;
    ck_assert_ok(sst_tracks_from_arrays(&tracks, &arrays));
    ck_assert_mem_eq(sst_tracks_frequencies(tracks), frequencies, sizeof frequencies);
    ck_assert_double_eq_tol(sst_tracks_time(tracks, 2), 0.0125, 1e-12);
    ck_assert(sst_tracks_bandwidths(tracks)[5] == 6 && isnan(sst_tracks_bandwidths(tracks)[2]));
    ck_assert_float_nan(sst_tracks_deviations(tracks)[0]);
    ck_assert_str_eq(sst_frame_status_name(sst_tracks_statuses(tracks)[0]), "measured");
    ck_assert_str_eq(sst_frame_status_name(sst_tracks_statuses(tracks)[1]), "none");
    ck_assert_ptr_null(sst_frame_status_name((sst_frame_status)3));
    sst_tracks_free(tracks);
    frequencies[4] = 0;
    ck_assert_fails(sst_tracks_from_arrays(&tracks, &arrays), SST_ERROR_DATA, "frame 2");
}
END_TEST

void add_stored_tests(Suite *suite) {
    TCase *tests = unit_case(suite, "stored");
    tcase_add_test(tests, a_model_of_the_first_network_tracks_and_infers_as_well_as_it_did);
    tcase_add_test(tests, a_model_that_infers_phones_records_its_network);
    tcase_add_test(tests, a_model_searches_the_codebook_that_it_was_made_from);
    tcase_add_test(tests, tracks_are_made_from_arrays);
}
