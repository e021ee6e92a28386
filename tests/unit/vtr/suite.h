#ifndef TESTS_UNIT_VTR_SUITE_H
#define TESTS_UNIT_VTR_SUITE_H

#include "synth/synth.h"
#include "unit/runner.h"

#include <speechstruct/tracker.h>

#include <stdbool.h>

void add_codebook_tests(Suite *suite);
void add_model_tests(Suite *suite);
void add_kernel_tests(Suite *suite);
void add_network_tests(Suite *suite);
void add_search_tests(Suite *suite);
void add_stream_tests(Suite *suite);
void add_accuracy_tests(Suite *suite);
void add_field_tests(Suite *suite);
void add_stored_tests(Suite *suite);

/* Passes the sound through a peak or a dip of that many decibels. */
void colour(synth_speech *speech, double hertz, double decibels);

sst_tracker_options options_for(sst_decoder_kind decoder);

/* `labels` may be NULL. */
sst_tracks *track(const synth_speech *speech, const sst_tracker_options *options,
                  const sst_labels *labels);

/* The speech's phones; or, with `text`, that label in place of each. */
sst_labels *labels_of(const synth_speech *speech, const char *text);

/* The mean absolute error of F1-F3 in the frames of one manner. */
double error_in(const synth_speech *speech, const sst_tracks *tracks, const char *manner);

/* Every value of `part` has the same bits as that frame's in `whole`, which starts at frame 0. */
void assert_same_frames(const sst_tracks *part, const sst_tracks *whole);

#define ck_assert_fails(call, status, words)                                                       \
    do {                                                                                           \
        ck_assert_int_eq(call, status);                                                            \
        ck_assert_msg(strstr(sst_error_message(), words), "%s", sst_error_message());              \
    } while (0)

#endif
