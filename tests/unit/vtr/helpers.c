#include "unit/vtr/suite.h"

#include <math.h>
#include <stdlib.h>

sst_tracker_options options_for(sst_decoder_kind decoder) {
    sst_tracker_options options;
    sst_tracker_options_init(&options, sizeof options);
    options.decoder = decoder;
    return options;
}

sst_tracks *track(const synth_speech *speech, const sst_tracker_options *options,
                  const sst_labels *labels) {
    sst_tracker *tracker;
    sst_tracks *tracks;
    ck_assert_ok(sst_tracker_new(&tracker, speech->rate, options));
    ck_assert_ok(sst_tracker_set_labels(tracker, labels));
    ck_assert_ok(sst_tracker_run(tracker, speech->samples, speech->sample_count, &tracks));
    sst_tracker_free(tracker);
    return tracks;
}

void colour(synth_speech *speech, double hertz, double decibels) {
    double angle = 2 * M_PI * hertz / speech->rate, gain = pow(10, decibels / 40);
    double width = sin(angle) / 5, turn = -2 * cos(angle), first = 0, second = 0;
    for (size_t i = 0; i < speech->sample_count; i++) {
        double x = speech->samples[i], y = ((1 + width * gain) * x + first) / (1 + width / gain);
        first = turn * (x - y) + second;
        second = (1 - width * gain) * x - (1 - width / gain) * y;
        speech->samples[i] = (float)y;
    }
}

sst_labels *labels_of(const synth_speech *speech, const char *text) {
    sst_interval *intervals = calloc(speech->phone_count, sizeof *intervals);
    for (size_t i = 0; i < speech->phone_count; i++) {
        const synth_interval *phone = &speech->phones[i];
        intervals[i] = (sst_interval){phone->start, phone->end, text ? text : phone->label};
    }
    sst_labels *labels;
    sst_status status = sst_labels_new(&labels, intervals, speech->phone_count);
    free(intervals);
    ck_assert_ok(status);
    return labels;
}

double error_in(const synth_speech *speech, const sst_tracks *tracks, const char *manner) {
    double sum = 0, count = 0;
    for (size_t t = 0; t < sst_tracks_frame_count(tracks); t++) {
        size_t truth = (size_t)(sst_tracks_time(tracks, t) * 100);
        if (truth >= speech->frame_count || strcmp(speech->frames[truth].manner, manner) != 0)
            continue;
        /* A causal decoder has nothing to say until it has heard a voice. */
        if (sst_tracks_statuses(tracks)[t] == SST_FRAME_NONE && truth < 50)
            continue;
        for (size_t k = 0; k < 3; k++, count++)
            sum += fabs(sst_tracks_frequencies(tracks)[t * sst_tracks_resonance_count(tracks) + k] -
                        speech->frames[truth].frequency[k]);
    }
    ck_assert(count > 0);
    return sum / count;
}

static bool same_bytes(const void *part, const void *whole, size_t first, size_t count,
                       size_t width) {
    return memcmp(part, (const char *)whole + first * width, count * width) == 0;
}

void assert_same_frames(const sst_tracks *part, const sst_tracks *whole) {
    size_t first = sst_tracks_first_frame(part), count = sst_tracks_frame_count(part);
    size_t row = sst_tracks_resonance_count(part) * sizeof(float);
    ck_assert_uint_gt(count, 0);
    ck_assert_uint_le(first + count, sst_tracks_frame_count(whole));
#define SAME(column, width) ck_assert(same_bytes(column(part), column(whole), first, count, width))
    SAME(sst_tracks_frequencies, row);
    SAME(sst_tracks_bandwidths, row);
    SAME(sst_tracks_deviations, row);
    SAME(sst_tracks_statuses, sizeof(uint8_t));
    SAME(sst_tracks_states, sizeof(uint16_t));
}
