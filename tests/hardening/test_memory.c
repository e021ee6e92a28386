#include "hardening/allocator.h"
#include "hardening/job.h"
#include "unit/runner.h"

#include <fcntl.h>
#include <stdlib.h>

static int open_descriptors(void) {
    int count = 0;
    for (int descriptor = 0; descriptor < 64; descriptor++)
        count += fcntl(descriptor, F_GETFD) != -1;
    return count;
}

START_TEST(each_failed_allocation_gives_an_error_and_leaks_nothing) {
    const job *work = job_get(_i);
    int descriptors = open_descriptors();
    allocator_watch(0);
    run whole = job_run(work);
    allocations all = allocator_stop();
    ck_assert_msg(whole.status == SST_OK, "%s: %s", work->name, sst_error_message());
    ck_assert_msg(all.asked > 0 && all.unfreed == 0, "%s leaks", work->name);

    for (size_t failing = 1; failing <= all.asked; failing++) {
        allocator_watch(failing);
        run starved = job_run(work);
        allocations some = allocator_stop();
        ck_assert_msg(starved.status == SST_ERROR_MEMORY,
                      "%s, allocation %zu of %zu: status %d, %s", work->name, failing, all.asked,
                      starved.status, sst_error_message());
        ck_assert_msg(some.unfreed == 0 && open_descriptors() == descriptors,
                      "%s leaks when allocation %zu fails", work->name, failing);
    }
}
END_TEST

/* Each call claims far more than its array holds, so it must refuse before it reads. */
#define REFUSED(call)                                                                              \
    do {                                                                                           \
        allocator_watch(0);                                                                        \
        sst_status status = (call);                                                                \
        allocations used = allocator_stop();                                                       \
        ck_assert_msg(status == SST_ERROR_LIMIT || status == SST_ERROR_ARGUMENT, "%s: %d", #call,  \
                      status);                                                                     \
        ck_assert_msg(used.bytes < 1 << 20 && used.unfreed == 0, "%s took memory", #call);         \
    } while (0)

/* One past a limit, and then a count that overflows any product. */
#define PAST(limit) (_i == 0 ? (size_t)(limit) + 1 : SIZE_MAX / 2 + 2)

START_TEST(tracking_refuses_what_is_past_a_limit) {
    sst_frontend *frontend = NULL;
    sst_tracker *tracker = NULL;
    sst_labels *labels = NULL;
    sst_model *model = NULL;
    REFUSED(sst_frontend_new(&frontend, (double)PAST(SST_MAX_SAMPLE_RATE), NULL));
    REFUSED(sst_tracker_new(&tracker, (double)PAST(SST_MAX_SAMPLE_RATE), NULL));
    REFUSED(sst_labels_new(&labels, &(sst_interval){0, 1, "a"}, PAST(SST_MAX_LABELS)));
    REFUSED(sst_model_with_targets(&model, given.model, &(sst_target){.phone = "a"},
                                   PAST(SST_MAX_STATES - 1)));

    sst_codebook *codebook = NULL;
    sst_codebook_options options;
    size_t *const counts[] = {&options.resonance_count, &options.cepstrum_count,
                              &options.frequency_levels, &options.bandwidth_levels};
    const size_t limits[] = {SST_MAX_RESONANCES, SST_MAX_CODEBOOK_CEPSTRA, SST_MAX_FREQUENCY_LEVELS,
                             SST_MAX_BANDWIDTH_LEVELS};
    for (size_t i = 0; i < COUNT(counts); i++) {
        sst_codebook_options_init(&options, sizeof options);
        *counts[i] = PAST(limits[i]);
        REFUSED(sst_codebook_new(&codebook, &options));
    }
}
END_TEST

START_TEST(structures_refuse_what_is_past_a_limit) {
    const char *const names[] = {"a"};
    double one[] = {1};
    sst_frames *frames = NULL;
    sst_mixture *mixture = NULL;
    sst_structure *structure = NULL;
    sst_tree *tree = NULL;
    REFUSED(sst_frames_new(&frames, (float[]){1}, NULL, 1, PAST(SST_MAX_DIMENSION), 0.01, ""));
    REFUSED(sst_mixture_new(&mixture, PAST(SST_MAX_DIMENSION), 1, NULL, one, one));
    REFUSED(sst_mixture_new(&mixture, 1, PAST(SST_MAX_COMPONENTS), NULL, one, one));
    REFUSED(sst_structure_from_distances(&structure, names, one, PAST(SST_MAX_EVENTS)));
    REFUSED(sst_tree_new(&tree, one, PAST(SST_MAX_TREE_LEAVES), NULL));
    REFUSED(sst_chart_fit(one, PAST(SST_MAX_CHART_POINTS), 2, NULL, one, NULL));
    REFUSED(sst_chart_fit((double[]){0}, 1, PAST(SST_MAX_CHART_DIMENSIONS), NULL, one, NULL));
    REFUSED(sst_utterance_add_unlabelled(given.utterance, given.frames, PAST(SST_MAX_SEGMENTS), 0,
                                         NULL));

    sst_structure_options options;
    sst_structure_options_init(&options, sizeof options);
    options.replicates = PAST(SST_MAX_REPLICATES);
    REFUSED(sst_structure_new(&structure, given.utterance, &options));
}
END_TEST

/* With each decoder, with and without a delay, and over more than one block. */
START_TEST(a_reserved_stream_does_not_allocate) {
    sst_tracker_options options;
    sst_tracker_options_init(&options, sizeof options);
    options.model = given.model;
    options.decoder = (sst_decoder_kind)(_i % 3);
    options.delay = _i < 3 ? 0.2 : 0;
    options.beam = 2;
    options.moving_average = _i == 2 ? 7 : 1;
    sst_tracker *tracker;
    ck_assert_ok(sst_tracker_new(&tracker, given.speech->rate, &options));
    ck_assert_ok(sst_tracker_reserve(tracker, 4000));
    size_t frames = 0, samples = 0;
    sst_status status = SST_OK;
    allocator_watch(0);
    for (size_t size = 1; samples < 150000 && status == SST_OK; size = size * 7 % 4001) {
        status = sst_tracker_push(tracker, given.speech->samples, size);
        frames += sst_tracks_frame_count(sst_tracker_pull(tracker));
        samples += size;
    }
    status = status == SST_OK ? sst_tracker_finish(tracker) : status;
    frames += sst_tracks_frame_count(sst_tracker_pull(tracker));
    sst_tracker_reset(tracker);
    ck_assert_uint_eq(allocator_stop().asked, 0);
    ck_assert_ok(status);
    ck_assert_uint_eq(frames, (size_t)((double)samples * 100 / given.speech->rate));
    sst_tracker_free(tracker);
}
END_TEST

Suite *unit_suite(void) {
    Suite *suite = suite_create("memory");
    TCase *memory = unit_case(suite, "memory");
    tcase_add_unchecked_fixture(memory, material_make, material_free);
    tcase_add_loop_test(memory, each_failed_allocation_gives_an_error_and_leaks_nothing, 0,
                        (int)job_count());
    tcase_add_loop_test(memory, a_reserved_stream_does_not_allocate, 0, 4);
    tcase_add_loop_test(memory, tracking_refuses_what_is_past_a_limit, 0, 2);
    tcase_add_loop_test(memory, structures_refuse_what_is_past_a_limit, 0, 2);
    return suite;
}
