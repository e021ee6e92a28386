#include "unit/vowels/suite.h"

#include "vtr/tracks.h"

double ramp(double time, size_t k) {
    return 400 + 1000 * (double)k + 200 * time;
}

sst_tracks *ramp_tracks(size_t first, size_t count) {
    sst_tracks *tracks;
    ck_assert_ok(
        sst_tracks_new(&tracks, &(sst_tracks_layout){.shift = 0.01, .resonance_count = 4}));
    ck_assert_ok(sst_tracks_extend(tracks, count));
    tracks->first_frame = first;
    for (size_t t = 0; t < count; t++) {
        for (size_t k = 0; k < 4; k++) {
            tracks->frequencies[4 * t + k] = (float)ramp(sst_tracks_time(tracks, t), k);
            tracks->bandwidths[4 * t + k] = (float)(50 + 10 * k);
            tracks->deviations[4 * t + k] = (float)(10 + first + t);
        }
        tracks->statuses[t] = SST_FRAME_MEASURED;
    }
    return tracks;
}

void add_tier(sst_vowels *vowels, const char *speaker, const sst_interval *intervals,
              size_t count) {
    sst_labels *phones;
    ck_assert_ok(sst_labels_new(&phones, intervals, count));
    ck_assert_ok(sst_vowels_add_tier(vowels, "a.wav", speaker, phones, NULL));
    sst_labels_free(phones);
}

void finish_with(sst_vowels *vowels, sst_tracks *tracks) {
    ck_assert_ok(sst_vowels_push(vowels, tracks));
    ck_assert_ok(sst_vowels_finish(vowels));
    sst_tracks_free(tracks);
}

sst_vowels *measured(const sst_interval *intervals, size_t count, sst_tracks *tracks) {
    static const double points[] = {0, 0.2, 1};
    sst_vowels_options options;
    sst_vowels_options_init(&options, sizeof options);
    options.points = points;
    options.point_count = COUNT(points);
    sst_vowels *vowels;
    ck_assert_ok(sst_vowels_new(&vowels, &options));
    add_tier(vowels, "Ann", intervals, count);
    if (tracks)
        finish_with(vowels, tracks);
    return vowels;
}

Suite *unit_suite(void) {
    Suite *suite = suite_create("vowels");
    add_measure_tests(suite);
    add_context_tests(suite);
    add_revise_tests(suite);
    add_merger_tests(suite);
    return suite;
}
