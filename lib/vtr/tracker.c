/* Making a tracker. stream.c runs it. */
#include "vtr/tracker.h"

#include "base/options.h"

#include <math.h>

#define CORE_TIME 8.0          /* seconds of a block */
#define CONTEXT_TIME 0.3       /* decoded on each side of it */
#define LIVE_CONTEXT_TIME 0.05 /* decoded before the short blocks of live use */
enum {
    CAUSAL_FRAMES = 64 /* the most in a block of the greedy decoder */
};

static const sst_tracker_options defaults = {
    .decoder = SST_DECODER_SMOOTH, .shift = 0.01, .beam = 16, .moving_average = 1};

void sst_tracker_options_init(sst_tracker_options *options, size_t size) {
    sst_options_fill(options, size, &defaults, sizeof defaults);
}

static sst_status check_options(const sst_tracker_options *o) {
    if ((unsigned)o->decoder > SST_DECODER_GREEDY)
        return SST_FAIL(SST_ERROR_ARGUMENT, "there is no decoder %d", (int)o->decoder);
    if (!(o->shift >= 0.001 && o->shift <= 0.1))
        return SST_FAIL(SST_ERROR_ARGUMENT, "the shift is 0.001 to 0.1 s, not %g", o->shift);
    if (!(o->delay == 0 || o->delay >= 0.05))
        return SST_FAIL(SST_ERROR_ARGUMENT, "the delay is at least 0.05 s, not %g", o->delay);
    if (!(o->tract_length == 0 || (o->tract_length >= 8 && o->tract_length <= 25)))
        return SST_FAIL(SST_ERROR_ARGUMENT, "a vocal tract is 8 to 25 cm long, not %g",
                        o->tract_length);
    if (!(o->rate >= 0 && o->rate <= 1))
        return SST_FAIL(SST_ERROR_ARGUMENT, "the rate is 0 to 1, not %g", o->rate);
    if (o->beam < 1 || o->beam > SST_MAX_BEAM)
        return SST_FAIL(o->beam ? SST_ERROR_LIMIT : SST_ERROR_ARGUMENT,
                        "the beam is 1 to %d states, not %zu", SST_MAX_BEAM, o->beam);
    if (o->moving_average % 2 == 0 || o->moving_average > SST_MAX_MOVING_AVERAGE)
        return SST_FAIL(SST_ERROR_ARGUMENT,
                        "the moving average is an odd number of frames up to %d, not %zu",
                        SST_MAX_MOVING_AVERAGE, o->moving_average);
    if (o->moving_average > 1 && o->decoder != SST_DECODER_GREEDY)
        return SST_FAIL(SST_ERROR_ARGUMENT, "a moving average is for the greedy decoder only");
    return SST_OK;
}

/* From a frame's centre to its last sample, with one more for the rounding of positions. */
static double window_delay(const sst_tracker *tracker) {
    const uint64_t frame = 1000; /* past the first window, which every frame waits for */
    double samples = (double)sst_framer_samples_needed(tracker->framer, frame) + 1;
    return samples / tracker->sample_rate - ((double)frame + 0.5) * tracker->options.shift;
}

static sst_geometry choose_geometry(const sst_tracker *tracker) {
    const sst_tracker_options *options = &tracker->options;
    if (options->decoder == SST_DECODER_GREEDY)
        return (sst_geometry){.core = CAUSAL_FRAMES, .streams = true};
    size_t context = (size_t)round(CONTEXT_TIME / options->shift);
    sst_geometry offline = {context, (size_t)round(CORE_TIME / options->shift), context, false};
    double spare = fmax(0, floor((options->delay - window_delay(tracker)) / options->shift));
    if (options->delay == 0 || spare >= (double)(offline.core + offline.ahead))
        return offline;
    size_t frames = (size_t)spare + 1, ahead = sst_min_size(frames * 4 / 9, context);
    return (sst_geometry){(size_t)round(LIVE_CONTEXT_TIME / options->shift), frames - ahead, ahead,
                          true};
}

double sst_tracker_delay(const sst_tracker *tracker) {
    size_t frames = tracker->block.causal ? tracker->options.moving_average / 2
                                          : tracker->geometry.core - 1 + tracker->geometry.ahead;
    return window_delay(tracker) + (double)frames * tracker->options.shift;
}

size_t sst_tracker_block_frames(const sst_tracker *tracker) {
    return tracker->block.streams ? 0 : tracker->geometry.core;
}

static sst_status make_tracks(sst_tracker *tracker) {
    const sst_block *block = &tracker->block;
    sst_tracks_layout layout = {.shift = tracker->options.shift,
                                .resonance_count = block->tables.shape.resonances,
                                .path_count = block->tract_count - 1};
    double band = block->tables.settings.band;
    for (size_t p = 0; p < layout.path_count; p++) {
        double edge = sst_band_bins(band, block->tracts[1 + p].fixed_scale) * SST_BIN_HZ;
        layout.path_lengths[p] = SST_REFERENCE_TRACT_LENGTH * band / edge;
    }
    if (tracker->options.moving_average > 1)
        SST_TRY(sst_tracks_new(&tracker->raw, &layout));
    return sst_tracks_new(&tracker->ready, &layout);
}

static sst_status build(sst_tracker *tracker) {
    sst_tracker_options *options = &tracker->options;
    if (!options->model) {
        SST_TRY(sst_model_new(&tracker->built_in, NULL));
        options->model = tracker->built_in;
    }
    sst_isa isa = sst_isa_in_use();
    sst_spectrum_settings spectrum = {.sample_rate = tracker->sample_rate,
                                      .window = options->model->observation.window,
                                      .pre_emphasis = options->model->observation.pre_emphasis};
    SST_TRY(sst_framer_new(&tracker->framer, &spectrum, options->shift, isa));
    SST_TRY(sst_framer_declip(tracker->framer, isa));
    sst_geometry geometry = tracker->geometry = choose_geometry(tracker);
    SST_TRY(sst_block_init(&tracker->block, options, sst_framer_grid(tracker->framer),
                           geometry.past + geometry.core + geometry.ahead, geometry.streams, isa));
    if (options->delay > 0 && sst_tracker_delay(tracker) > options->delay)
        return SST_FAIL(SST_ERROR_ARGUMENT, "these settings need a delay of %.3f s, not %g",
                        sst_tracker_delay(tracker), options->delay);
    SST_TRY(make_tracks(tracker));
    sst_tracker_reset(tracker);
    return SST_OK;
}

sst_status sst_tracker_new(sst_tracker **tracker, double sample_rate,
                           const sst_tracker_options *options) {
    if (!tracker)
        return SST_FAIL(SST_ERROR_ARGUMENT, "there is nowhere to store the tracker");
    *tracker = NULL;
    sst_tracker_options settings = defaults;
    SST_TRY(sst_options_read(&settings, sizeof settings, options));
    SST_TRY(check_options(&settings));
    sst_tracker *made = sst_allocate(1, sizeof *made);
    if (!made)
        return SST_NO_MEMORY();
    made->options = settings;
    made->sample_rate = sample_rate;
    sst_status status = build(made);
    if (status == SST_OK)
        *tracker = made;
    else
        sst_tracker_free(made);
    return status;
}

void sst_tracker_free(sst_tracker *tracker) {
    if (!tracker)
        return;
    sst_tracks_free(tracker->ready);
    sst_tracks_free(tracker->raw);
    sst_alignment_release(&tracker->alignment);
    sst_block_release(&tracker->block);
    sst_framer_free(tracker->framer);
    sst_model_free(tracker->built_in);
    free(tracker);
}

sst_status sst_tracker_set_labels(sst_tracker *tracker, const sst_labels *labels) {
    if (!tracker)
        return SST_FAIL(SST_ERROR_ARGUMENT, "the tracker is NULL");
    return sst_alignment_set(&tracker->alignment, labels, &tracker->block.tables);
}

const sst_summary *sst_tracker_summary(const sst_tracker *tracker) {
    return &tracker->summary;
}

sst_status sst_tracker_set_summary(sst_tracker *tracker, const sst_summary *summary) {
    if (!tracker)
        return SST_FAIL(SST_ERROR_ARGUMENT, "the tracker is NULL");
    tracker->given.frames = 0;
    if (summary)
        sst_digest_total_take(&summary->digests, &tracker->given);
    return SST_OK;
}

sst_status sst_tracker_reserve(sst_tracker *tracker, size_t sample_count) {
    if (!tracker)
        return SST_FAIL(SST_ERROR_ARGUMENT, "the tracker is NULL");
    /* A push gives its own frames, and those that were waiting. */
    uint64_t frames = sst_framer_frame_count(tracker->framer, sample_count) + 1 +
                      (uint64_t)ceil(sst_tracker_delay(tracker) / tracker->options.shift);
    if (frames > UINT32_MAX)
        return SST_FAIL(SST_ERROR_LIMIT, "%zu samples are too many for one push", sample_count);
    if (tracker->raw)
        SST_TRY(sst_tracks_reserve(tracker->raw, frames + tracker->options.moving_average));
    return sst_tracks_reserve(tracker->ready, frames);
}
