/* Samples in and frames out, a block at a time. */
#include "base/memory.h"
#include "vtr/average.h"
#include "vtr/recogniser.h"
#include "vtr/tracker.h"
#include "vtr/training/statistics.h"

#include <math.h>

#define LAST_FRAME ((uint64_t)1 << 37) /* so that sample numbers stay exact in a double */
#define MEMORY_TIME 8.0 /* seconds in which a frame's weight in a stream's digest falls by e */
enum {
    PROGRESS_SAMPLES = 1 << 16
};

static uint64_t core_start(const sst_tracker *tracker, uint64_t frame) {
    return tracker->block.causal ? frame : frame - frame % tracker->geometry.core;
}

/* The first frame that the block of `frame` reads, and the one after its last. */
static uint64_t block_start(const sst_tracker *tracker, uint64_t frame) {
    uint64_t start = core_start(tracker, frame);
    return start > tracker->geometry.past ? start - tracker->geometry.past : 0;
}

/* A stream's digest changes fast at first, and later is not worth taking so often. */
static uint64_t digest_after(uint64_t frame) {
    uint64_t interval = frame < 128 ? 16 : 64;
    return frame - frame % interval + interval;
}

static uint64_t block_end(const sst_tracker *tracker, uint64_t frame) {
    if (tracker->block.causal)
        return digest_after(frame);
    return core_start(tracker, frame) + tracker->geometry.core + tracker->geometry.ahead;
}

static void restart(sst_tracker *tracker, uint64_t first, uint64_t end) {
    uint64_t core = core_start(tracker, first);
    tracker->first = first;
    tracker->next = core == 0 || tracker->block.streams ? 0 : core - tracker->geometry.core;
    tracker->end = end;
    tracker->held = block_start(tracker, tracker->next);
    tracker->earlier.frames = 0;
    tracker->digest_due = 0;
    tracker->fresh = true;
    tracker->closed = tracker->lent = false;
    tracker->block.count = 0;
    tracker->block.history = (sst_history){0};
    tracker->ready->first_frame = first;
    tracker->ready->count = 0;
    if (tracker->raw)
        tracker->raw->first_frame = tracker->raw->count = 0;
    sst_framer_start(tracker->framer, tracker->held);
}

void sst_tracker_reset(sst_tracker *tracker) {
    restart(tracker, 0, UINT64_MAX);
}

sst_status sst_tracker_select(sst_tracker *tracker, uint64_t first_frame, uint64_t frame_count,
                              uint64_t *first_sample, uint64_t *sample_count) {
    if (!tracker || !first_sample || !sample_count)
        return SST_FAIL(SST_ERROR_ARGUMENT, "the tracker, or the place for its samples, is NULL");
    if (tracker->block.causal)
        return SST_FAIL(SST_ERROR_ARGUMENT, "the greedy decoder tracks whole recordings only");
    if (frame_count == 0 || first_frame >= LAST_FRAME)
        return SST_FAIL(SST_ERROR_ARGUMENT, "the range holds no frame");
    uint64_t end = frame_count < LAST_FRAME - first_frame ? first_frame + frame_count : LAST_FRAME;
    restart(tracker, first_frame, end);
    *first_sample = sst_framer_first_sample(tracker->framer, tracker->held);
    *sample_count =
        sst_framer_samples_needed(tracker->framer, block_end(tracker, end - 1) - 1) - *first_sample;
    return SST_OK;
}

static void adapt(sst_tracker *tracker) {
    sst_digest digest = tracker->latest;
    sst_digest_top_up(&digest, &tracker->earlier, true);
    sst_digest_top_up(&digest, &tracker->given, false);
    sst_block_adapt(&tracker->block, &digest);
}

static void listen_to_block(sst_tracker *tracker, bool wanted) {
    sst_block *block = &tracker->block;
    block->history = (sst_history){0};
    sst_network_begin(block->network);
    sst_network_listen(block->network, block->count);
    sst_network_digest(block->network, 1, &tracker->latest);
    if (wanted)
        adapt(tracker);
    tracker->earlier = tracker->latest;
}

/* A causal stream's frames go by the digest of earlier ones alone. */
static void listen_to_stream(sst_tracker *tracker) {
    sst_block *block = &tracker->block;
    if (tracker->next == 0)
        sst_network_begin(block->network);
    if (!block->causal)
        sst_network_listen(block->network, block->count);
    if (tracker->next >= tracker->digest_due) {
        tracker->digest_due = digest_after(tracker->next);
        double seconds = (double)(tracker->digest_due - tracker->next) * tracker->options.shift;
        sst_network_digest(block->network, (float)exp(-seconds / MEMORY_TIME), &tracker->latest);
        adapt(tracker);
    }
    sst_network_listen(block->network, block->count);
}

/* All that comes before the searches. */
static void observe(sst_tracker *tracker) {
    sst_block *block = &tracker->block;
    bool tied = tracker->statistics && tracker->statistics->tied;
    size_t first_new = block->streams ? tracker->next - tracker->held : 0;
    block->estimates = sst_network_run(block->network, first_new, block->count);
    sst_alignment_states(tied ? &(sst_alignment){0} : &tracker->alignment, tracker->options.shift,
                         tracker->held, block->count, block->states);
    sst_weigh_frames(block);
    for (size_t i = 0; i < block->tract_count; i++) {
        sst_size_tract(block, &block->tracts[i]);
        sst_observe(block, &block->tracts[i]);
    }
    bool labelled = tracker->alignment.labels;
    block->inferring = block->recogniser && !labelled && !tied;
    if (block->inferring || (tracker->statistics && labelled))
        sst_take_cues(block);
    if (block->inferring)
        sst_infer_states(block);
}

/* `count` frames from `first` on are the block's own. */
static sst_status decode(sst_tracker *tracker, size_t first, size_t count) {
    sst_block *block = &tracker->block;
    observe(tracker);
    for (size_t i = block->tract_count; i-- > 0;) {
        sst_tract *tract = &block->tracts[i];
        sst_start(block, tract);
        if (tracker->hooks.decode)
            tracker->hooks.decode(tracker->hooks.context, block, tract);
        else if (tracker->statistics)
            SST_TRY(sst_gather(tracker, first, count));
        else if (block->beam)
            sst_beam_decode(block, tract);
        else
            sst_smooth_decode(block, tract);
        if (!tracker->hooks.decode && !tracker->statistics && !block->beam)
            sst_refine(block, tract);
    }
    if (block->inferring)
        sst_hand_states_on(block);
    block->history.frames += block->handed;
    return SST_OK;
}

static sst_status report_block(sst_tracker *tracker, uint64_t end) {
    const sst_block *block = &tracker->block;
    uint64_t start = tracker->next > tracker->first ? tracker->next : tracker->first;
    size_t first = start - tracker->held, count = end > start ? end - start : 0;
    SST_TRY(decode(tracker, first, count));
    if (tracker->hooks.decoded)
        tracker->hooks.decoded(tracker->hooks.context, block, first, count);
    sst_summarise_frames(&tracker->summary, block, first, count, start);
    if (!block->streams && start == tracker->next)
        sst_digest_total_add(&tracker->summary.digests, &tracker->latest);
    return sst_report_frames(block, first, count, tracker->raw ? tracker->raw : tracker->ready);
}

/* Tracks what the block holds of the next core, and keeps the frames that the one after reads. */
static sst_status track_block(sst_tracker *tracker) {
    sst_block *block = &tracker->block;
    uint64_t end = block_end(tracker, tracker->next) - tracker->geometry.ahead;
    end = end < tracker->end ? end : tracker->end;
    end = end < tracker->held + block->count ? end : tracker->held + block->count;
    block->handed = block_start(tracker, end) - tracker->held;
    if (block->streams)
        listen_to_stream(tracker);
    else
        listen_to_block(tracker, end > tracker->first);
    if (block->streams || end > tracker->first)
        SST_TRY(report_block(tracker, end));
    tracker->next = end;
    tracker->held += block->handed;
    sst_block_drop(block, block->handed);
    return SST_OK;
}

/* Tracks all that the framer's samples allow. */
static sst_status drain(sst_tracker *tracker, bool ended) {
    sst_block *block = &tracker->block;
    while (tracker->next < tracker->end) {
        size_t room = block_end(tracker, tracker->next) - tracker->held - block->count;
        float *spectra = block->spectra + block->count * SST_GRID_STRIDE;
        size_t made = room ? sst_framer_pull(tracker->framer, spectra, room) : 0;
        sst_block_accept(block, made);
        if (made > 0)
            continue;
        bool waiting = tracker->held + block->count > tracker->next;
        if (!waiting || (room > 0 && !ended && !block->causal))
            break;
        SST_TRY(track_block(tracker));
    }
    if (!tracker->raw)
        return SST_OK;
    return sst_average(tracker->raw, tracker->options.moving_average / 2, ended, tracker->ready);
}

static void take_back(sst_tracker *tracker) {
    if (tracker->lent)
        sst_tracks_drop(tracker->ready, tracker->ready->count);
    tracker->lent = false;
}

/* Leaves the tracker closed, for a push that succeeds to open again. */
static sst_status begin_call(sst_tracker *tracker) {
    if (!tracker)
        return SST_FAIL(SST_ERROR_ARGUMENT, "the tracker is NULL");
    if (tracker->closed)
        return SST_FAIL(SST_ERROR_ARGUMENT, "the recording has ended; reset the tracker first");
    if (tracker->fresh)
        tracker->summary = (sst_summary){0};
    tracker->closed = true;
    tracker->fresh = false;
    take_back(tracker);
    return SST_OK;
}

sst_status sst_tracker_push(sst_tracker *tracker, const float *samples, size_t count) {
    if (!samples && count > 0)
        return SST_FAIL(SST_ERROR_ARGUMENT, "the samples are NULL");
    SST_TRY(begin_call(tracker));
    for (size_t done = 0, taken; done < count && tracker->next < tracker->end; done += taken) {
        SST_TRY(sst_framer_push(tracker->framer, samples + done, count - done, &taken));
        SST_TRY(drain(tracker, false));
    }
    tracker->closed = false;
    return SST_OK;
}

sst_status sst_tracker_finish(sst_tracker *tracker) {
    SST_TRY(begin_call(tracker));
    SST_TRY(sst_framer_finish(tracker->framer));
    SST_TRY(drain(tracker, true));
    if (tracker->block.streams && tracker->first == 0) {
        sst_network_digest(tracker->block.network, 1, &tracker->latest);
        sst_digest_total_add(&tracker->summary.digests, &tracker->latest);
    }
    return SST_OK;
}

const sst_tracks *sst_tracker_pull(sst_tracker *tracker) {
    take_back(tracker);
    tracker->lent = true;
    return tracker->ready;
}

static sst_status report(const sst_tracker *tracker, double fraction) {
    const sst_tracker_options *options = &tracker->options;
    if (options->progress && options->progress(options->progress_context, fraction))
        return SST_FAIL(SST_ERROR_CANCELLED, "tracking was cancelled");
    return SST_OK;
}

sst_status sst_tracker_run(sst_tracker *tracker, const float *samples, size_t count,
                           sst_tracks **tracks) {
    if (tracks)
        *tracks = NULL;
    if (!tracker || !tracks || (!samples && count > 0))
        return SST_FAIL(SST_ERROR_ARGUMENT, "the tracker, the samples or the tracks is NULL");
    sst_tracker_reset(tracker);
    for (size_t done = 0; done < count; done += PROGRESS_SAMPLES) {
        SST_TRY(report(tracker, (double)done / (double)count));
        SST_TRY(sst_tracker_push(tracker, samples + done,
                                 sst_min_size(PROGRESS_SAMPLES, count - done)));
    }
    SST_TRY(sst_tracker_finish(tracker));
    SST_TRY(report(tracker, 1));
    sst_tracks *empty;
    SST_TRY(sst_tracks_new(&empty, &tracker->ready->layout));
    *tracks = tracker->ready;
    tracker->ready = empty;
    sst_tracker_reset(tracker);
    return SST_OK;
}
