/* Tracking one task: a file, or a range of a long one's frames. */
#include "corpus/jobs/tracking.h"

#include <math.h>

/* In seconds. A part is long enough that its margins cost little, and short enough to hold. */
static const double SHORTEST_PART = 15, LONGEST_PART = 120, LIVE_CHUNK = 0.01;

typedef struct relay {
    sst_tracker *tracker;
    sst_track_sink sink;
    void *context;
} relay;

void sst_tracking_release_worker(void *worker) {
    sst_tracker_free(((sst_tracking_worker *)worker)->tracker);
}

static sst_status open_with_labels(sst_recording *opened, const sst_task *task) {
    SST_TRY(sst_recording_start(opened, task->corpus, task->file));
    return task->corpus->labels ? sst_recording_read_labels(opened) : SST_OK;
}

/* Equal parts, the same number for each thread, so that all finish together. */
static size_t count_parts(double duration, int threads) {
    double wanted = threads * ceil(duration / LONGEST_PART / threads);
    return (size_t)fmax(1, fmin(wanted, duration / SHORTEST_PART));
}

/* Parts start at the tracker's blocks. */
static uint64_t first_frame_of(size_t part, size_t part_count, double frames, size_t block) {
    return block * (uint64_t)round(frames / (double)block * (double)part / (double)part_count);
}

sst_status sst_tracking_split(void *setup, sst_task *task) {
    SST_TRY(open_with_labels(task->shared, task));
    if (((sst_tracking *)setup)->tracker.decoder != SST_DECODER_GREEDY &&
        sst_recording_has_parts(task->shared))
        task->part_count = count_parts(task->shared->duration, sst_thread_count(task->corpus->job));
    return SST_OK;
}

static sst_status ready_tracker(const sst_tracking *setup, sst_tracking_worker *worker,
                                double sample_rate, size_t file_index) {
    sst_tracker_options options = setup->tracker;
    if (setup->tract_lengths)
        options.tract_length = setup->tract_lengths[file_index];
    if (worker->tracker && worker->sample_rate == sample_rate &&
        worker->tract_length == options.tract_length) {
        sst_tracker_reset(worker->tracker);
        return SST_OK;
    }
    sst_tracker_free(worker->tracker);
    *worker =
        (sst_tracking_worker){.sample_rate = sample_rate, .tract_length = options.tract_length};
    return sst_tracker_new(&worker->tracker, sample_rate, &options);
}

/* Speakers take turns, so one sequence holds the phones of them all. */
static sst_status set_labels(sst_tracker *tracker, const sst_recording *opened) {
    if (opened->speaker_count == 1)
        return sst_tracker_set_labels(tracker, opened->speakers[0].phones->labels);
    size_t capacity = 1, count = 0;
    for (size_t s = 0; s < opened->speaker_count; s++)
        capacity += sst_labels_count(opened->speakers[s].phones->labels);
    sst_interval *spoken = calloc(capacity, sizeof *spoken);
    if (!spoken)
        return SST_NO_MEMORY();
    for (size_t s = 0; s < opened->speaker_count; s++) {
        const sst_labels *phones = opened->speakers[s].phones->labels;
        for (size_t i = 0; i < sst_labels_count(phones); i++)
            if (!sst_label_is_pause(sst_labels_intervals(phones)[i].text))
                spoken[count++] = sst_labels_intervals(phones)[i];
    }
    sst_labels *merged;
    sst_status status = sst_labels_new(&merged, spoken, count);
    if (status == SST_OK)
        status = sst_tracker_set_labels(tracker, merged);
    sst_labels_free(merged);
    free(spoken);
    return status;
}

static sst_status push(void *context, const float *samples, size_t count) {
    relay *to = context;
    SST_TRY(sst_tracker_push(to->tracker, samples, count));
    return to->sink(to->context, sst_tracker_pull(to->tracker));
}

static sst_status finish(const relay *to) {
    SST_TRY(sst_tracker_finish(to->tracker));
    return to->sink(to->context, sst_tracker_pull(to->tracker));
}

static sst_status track_part(const sst_tracking *setup, const sst_recording *opened, sst_task *task,
                             relay *to) {
    double frames = opened->duration / setup->tracker.shift;
    size_t block = sst_tracker_block_frames(to->tracker);
    uint64_t start = first_frame_of(task->part, task->part_count, frames, block), first, count;
    uint64_t end = task->part + 1 < task->part_count
                       ? first_frame_of(task->part + 1, task->part_count, frames, block)
                       : (uint64_t)frames + 2;
    if (end <= start)
        return SST_OK;
    SST_TRY(sst_tracker_select(to->tracker, start, end - start, &first, &count));
    SST_TRY(sst_recording_feed_part(opened, first, count, task, push, to));
    return finish(to);
}

sst_status sst_tracking_run(const sst_tracking *setup, sst_tracking_worker *worker, sst_task *task,
                            sst_recording *opened, sst_track_sink sink, void *context) {
    if (task->shared)
        opened = task->shared;
    else
        SST_TRY(open_with_labels(opened, task));
    double sample_rate = opened->sample_rate;
    sst_statistics *statistics = worker->statistics;
    SST_TRY(ready_tracker(setup, worker, sample_rate, task->file_index));
    SST_TRY(sst_tracker_set_statistics(worker->tracker, statistics));
    if (setup->use_labels && worker->labelled != task->file) {
        SST_TRY(set_labels(worker->tracker, opened));
        worker->labelled = task->file;
    }
    relay to = {worker->tracker, sink, context};
    size_t chunk = setup->live ? (size_t)(LIVE_CHUNK * sample_rate) : 0;
    if (task->part_count > 1)
        return track_part(setup, opened, task, &to);
    SST_TRY(sst_recording_feed(opened, chunk, task, push, &to));
    return finish(&to);
}

sst_status sst_tracking_check_labels(sst_tracking *setup, const sst_recording *opened,
                                     sst_task *task) {
    if (task->part > 0)
        return SST_OK;
    opened = task->shared ? task->shared : opened;
    sst_recording_check_labels(opened, task);
    for (size_t s = 0; setup->use_labels && s < opened->speaker_count; s++) {
        const sst_labels *phones = opened->speakers[s].phones->labels;
        for (size_t i = 0; i < sst_labels_count(phones); i++) {
            const char *text = sst_labels_intervals(phones)[i].text;
            bool is_new;
            SST_TRY(sst_names_add(&setup->seen_labels, text, NULL, &is_new));
            if (is_new && sst_model_find_state(setup->model, text) < 0)
                sst_task_warn(task, "the label '%s' has no target; the neutral one is used", text);
        }
    }
    return SST_OK;
}
