/* Chunks, ranges, delays, and what is refused. */
#include "base/memory.h"
#include "base/random.h"
#include "unit/vtr/suite.h"

static sst_tracker_options variant(int index) {
    static const sst_decoder_kind decoders[] = {SST_DECODER_SMOOTH, SST_DECODER_SMOOTH,
                                                SST_DECODER_VITERBI, SST_DECODER_GREEDY,
                                                SST_DECODER_GREEDY};
    sst_tracker_options options = options_for(decoders[index]);
    options.delay = index == 1 ? 0.2 : 0;
    options.beam = 2;
    options.moving_average = index == 4 ? 7 : 1;
    return options;
}

/* Long enough for several blocks of the variant, at a rate whose frames fall between samples. */
static synth_speech *speech_for(int index) {
    synth_settings voice = synth_woman;
    voice.rate = 22050;
    voice.tempo = 0.5;
    return synth_say(index == 0 || index == 2 ? synth_sentences[0] : "S-T-AA1-R-T-IH0-NG", &voice);
}

START_TEST(chunks_change_nothing_and_no_frame_is_late) {
    sst_tracker_options options = variant(_i);
    synth_speech *speech = speech_for(_i);
    sst_labels *labels = labels_of(speech, NULL);
    sst_tracks *whole = track(speech, &options, labels), *gathered = NULL;
    sst_tracker *tracker;
    ck_assert_ok(sst_tracker_new(&tracker, speech->rate, &options));
    ck_assert_ok(sst_tracker_set_labels(tracker, labels));
    ck_assert_ok(sst_tracker_push(tracker, speech->samples + 5000, 9000)); /* to be forgotten */
    sst_tracker_reset(tracker);
    sst_random random = {_i};
    double longest = 0;
    for (size_t done = 0, size; done < speech->sample_count; done += size) {
        size = sst_min_size(sst_random_bits(&random) % 150, speech->sample_count - done);
        ck_assert_ok(sst_tracker_push(tracker, speech->samples + done, size));
        ck_assert_ok(sst_tracks_append(&gathered, sst_tracker_pull(tracker)));
        double waiting = sst_tracks_time(gathered, sst_tracks_frame_count(gathered));
        longest = fmax(longest, (double)(done + size) / speech->rate - waiting);
    }
    ck_assert_double_le(longest, sst_tracker_delay(tracker));
    ck_assert_double_ge(longest, sst_tracker_delay(tracker) - 0.01);
    ck_assert(options.delay == 0 || longest <= options.delay);
    ck_assert_ok(sst_tracker_finish(tracker));
    ck_assert_ok(sst_tracks_append(&gathered, sst_tracker_pull(tracker)));
    ck_assert_uint_eq(sst_tracks_frame_count(sst_tracker_pull(tracker)), 0);
    ck_assert_uint_eq(sst_tracks_frame_count(gathered), speech->sample_count * 100 / 22050);
    assert_same_frames(gathered, whole);
    sst_tracker_free(tracker);
    sst_tracks_free(gathered);
    sst_tracks_free(whole);
    sst_labels_free(labels);
    synth_free(speech);
}
END_TEST

START_TEST(a_range_is_that_part_of_the_whole) {
    sst_tracker_options options = variant(_i);
    synth_speech *speech = speech_for(_i);
    sst_labels *labels = labels_of(speech, NULL);
    sst_tracks *whole = track(speech, &options, labels);
    sst_tracker *tracker;
    ck_assert_ok(sst_tracker_new(&tracker, speech->rate, &options));
    ck_assert_ok(sst_tracker_set_labels(tracker, labels));
    size_t block = sst_tracker_block_frames(tracker), frames = sst_tracks_frame_count(whole);
    ck_assert_int_eq(block == 0, options.delay > 0);
    block = block ? block : 50;
    ck_assert_uint_gt(frames, block + 3);
    const size_t ranges[][2] = {{0, block}, {block, SIZE_MAX}, {block - 2, 5}, {frames - 1, 9}};
    for (size_t i = 0; i < sizeof ranges / sizeof *ranges; i++) {
        uint64_t first, count;
        ck_assert_ok(sst_tracker_select(tracker, ranges[i][0], ranges[i][1], &first, &count));
        ck_assert_ok(sst_tracker_push(tracker, speech->samples + first,
                                      sst_min_size(count, speech->sample_count - first)));
        ck_assert_ok(sst_tracker_finish(tracker));
        const sst_tracks *part = sst_tracker_pull(tracker);
        ck_assert_uint_eq(sst_tracks_first_frame(part), ranges[i][0]);
        ck_assert_uint_eq(sst_tracks_frame_count(part),
                          sst_min_size(ranges[i][1], frames - ranges[i][0]));
        assert_same_frames(part, whole);
        ck_assert_fails(sst_tracks_append(&whole, part), SST_ERROR_INCOMPATIBLE, "comes next");
    }
    sst_tracker_free(tracker);
    sst_tracks_free(whole);
    sst_labels_free(labels);
    synth_free(speech);
}
END_TEST

START_TEST(the_moving_average_is_the_mean_of_seven_frames) {
    synth_speech *speech = synth_vowel("AE", 0.3, &synth_child);
    sst_tracker_options plain = variant(3), averaging = variant(4);
    sst_tracks *raw = track(speech, &plain, NULL), *smoothed = track(speech, &averaging, NULL);
    size_t frames = sst_tracks_frame_count(raw);
    for (size_t t = 10; t < frames; t++) {
        double sum = 0, count = 0;
        for (size_t u = t - 3; u <= t + 3 && u < frames; u++, count++)
            sum += sst_tracks_frequencies(raw)[4 * u + 1];
        ck_assert_double_eq_tol(sst_tracks_frequencies(smoothed)[4 * t + 1], sum / count, 0.01);
    }
    sst_tracks_free(raw);
    sst_tracks_free(smoothed);
    synth_free(speech);
}
END_TEST

static int stop_at_the_end(void *calls, double fraction) {
    ++*(int *)calls;
    return fraction == 1;
}

START_TEST(bad_recordings_are_refused_and_the_tracker_lives_on) {
    static float samples[4000];
    int calls = 0;
    sst_tracker_options options = options_for((sst_decoder_kind)_i);
    options.progress = stop_at_the_end;
    options.progress_context = &calls;
    sst_tracker *tracker;
    sst_tracks *tracks;
    ck_assert_ok(sst_tracker_new(&tracker, 16000, &options));
    ck_assert_fails(sst_tracker_run(tracker, samples, 4000, &tracks), SST_ERROR_CANCELLED,
                    "cancel");
    ck_assert_int_ge(calls, 2);
    ck_assert_int_eq(sst_tracker_run(tracker, samples, 0, &tracks), SST_ERROR_DATA);
    ck_assert_fails(sst_tracker_run(tracker, samples, 399, &tracks), SST_ERROR_DATA, "window");
    samples[3000] = NAN;
    ck_assert_int_eq(sst_tracker_run(tracker, samples, 4000, &tracks), SST_ERROR_DATA);
    samples[3000] = 0;
    ck_assert_ptr_null(tracks);
    ck_assert_fails(sst_tracker_push(tracker, samples, 10), SST_ERROR_ARGUMENT, "reset");
    sst_tracker_reset(tracker);
    ck_assert_ok(sst_tracker_push(tracker, samples, 400));
    ck_assert_ok(sst_tracker_finish(tracker));
    ck_assert_uint_eq(sst_tracks_frame_count(sst_tracker_pull(tracker)), 2);
    sst_tracker_free(tracker);
}
END_TEST

START_TEST(impossible_options_are_refused) {
    sst_tracker_options options;
    sst_tracker *tracker;
#define REFUSED(field, value, words)                                                               \
    options = options_for(SST_DECODER_SMOOTH), options.field = value;                              \
    ck_assert_fails(sst_tracker_new(&tracker, 16000, &options), SST_ERROR_ARGUMENT, words)
    REFUSED(decoder, (sst_decoder_kind)3, "decoder");
    REFUSED(shift, 0, "shift");
    REFUSED(shift, NAN, "shift");
    REFUSED(delay, 0.01, "delay");
    REFUSED(tract_length, 1.1, "cm");
    REFUSED(rate, 1.01, "rate");
    REFUSED(beam, 0, "beam");
    REFUSED(moving_average, 4, "odd");
    REFUSED(moving_average, 7, "greedy");
    ck_assert_int_ne(sst_tracker_new(&tracker, 4000, NULL), SST_OK);
    ck_assert_ptr_null(tracker);
}
END_TEST

void add_stream_tests(Suite *suite) {
    TCase *tests = unit_case(suite, "stream");
    tcase_add_loop_test(tests, chunks_change_nothing_and_no_frame_is_late, 0, 5);
    tcase_add_loop_test(tests, a_range_is_that_part_of_the_whole, 0, 3);
    tcase_add_test(tests, the_moving_average_is_the_mean_of_seven_frames);
    tcase_add_loop_test(tests, bad_recordings_are_refused_and_the_tracker_lives_on, 0, 3);
    tcase_add_test(tests, impossible_options_are_refused);
}
