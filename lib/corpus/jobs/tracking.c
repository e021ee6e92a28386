/* Tracking one task: a file, or a range of a long one's frames. */
#include "corpus/jobs/tracking.h"

#include <math.h>

/* In seconds. A part is long enough that its margins cost little, and short enough to hold. */
static const double SHORTEST_PART = 15, LONGEST_PART = 120, LIVE_CHUNK = 0.01;

/* The samples that an analysis needs. */
typedef struct stretch {
    uint64_t first, count;
} stretch;

typedef struct relay {
    sst_track_sink sink;
    sst_voice_sink voice_sink; /* in its place */
    void *context;
    sst_tracking_worker *worker;
    stretch tracked, voiced;
    uint64_t position;
} relay;

void sst_tracking_release_worker(void *worker) {
    sst_tracker_free(((sst_tracking_worker *)worker)->tracker);
    sst_voicing_release(&((sst_tracking_worker *)worker)->voicing);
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

/* The greedy decoder, and a short delay, need all of a frame's past. */
sst_status sst_tracking_split(void *setup, sst_task *task) {
    const sst_tracker_options *options = &((sst_tracking *)setup)->tracker;
    SST_TRY(open_with_labels(task->shared, task));
    if (options->decoder != SST_DECODER_GREEDY && options->delay == 0 &&
        sst_recording_has_parts(task->shared))
        task->part_count = count_parts(task->shared->duration, sst_thread_count(task->corpus->job));
    return SST_OK;
}

static sst_status ready_tracker(const sst_tracking *setup, sst_tracking_worker *worker,
                                double sample_rate, size_t file_index) {
    sst_tracker_options options = setup->tracker;
    const sst_known_speaker *known =
        setup->speaker_of_file ? &setup->speakers[setup->speaker_of_file[file_index]] : NULL;
    if (known && options.decoder == SST_DECODER_GREEDY)
        options.tract_length = known->tract_length;
    if (worker->tracker && worker->sample_rate == sample_rate &&
        worker->tract_length == options.tract_length) {
        sst_tracker_reset(worker->tracker);
    } else {
        sst_tracker_free(worker->tracker);
        worker->sample_rate = sample_rate;
        worker->tract_length = options.tract_length;
        worker->labelled = NULL;
        SST_TRY(sst_tracker_new(&worker->tracker, sample_rate, &options));
    }
    return known ? sst_tracker_set_summary(worker->tracker, known->summary) : SST_OK;
}

/* Speakers take turns, so one sequence holds the phones of them all. */
static sst_status set_labels(sst_tracker *tracker, const sst_recording *opened) {
    if (opened->speaker_count == 1)
        return sst_tracker_set_labels(tracker, opened->speakers[0].phones->labels);
    sst_alphabet alphabet;
    SST_TRY(sst_labels_alphabet(opened->speakers[0].phones->labels, &alphabet));
    size_t capacity = 1, count = 0;
    for (size_t s = 0; s < opened->speaker_count; s++)
        capacity += sst_labels_count(opened->speakers[s].phones->labels);
    sst_interval *spoken = calloc(capacity, sizeof *spoken);
    if (!spoken)
        return SST_NO_MEMORY();
    for (size_t s = 0; s < opened->speaker_count; s++) {
        const sst_labels *phones = opened->speakers[s].phones->labels;
        for (size_t i = 0; i < sst_labels_count(phones); i++)
            if (!sst_phone_is_pause(sst_labels_intervals(phones)[i].text, alphabet))
                spoken[count++] = sst_labels_intervals(phones)[i];
    }
    sst_labels *merged;
    sst_status status = sst_labels_new(&merged, spoken, count);
    if (status == SST_OK) {
        sst_labels_set_alphabet(merged, alphabet);
        status = sst_tracker_set_labels(tracker, merged);
    }
    sst_labels_free(merged);
    free(spoken);
    return status;
}

static sst_status pass_on(const relay *to) {
    const sst_tracks *tracks = sst_tracker_pull(to->worker->tracker);
    return to->sink ? to->sink(to->context, tracks)
                    : sst_voicing_pass(&to->worker->voicing, tracks, to->voice_sink, to->context);
}

/* Which of `count` samples from `position` lie in a stretch, counted from the first of them. */
static stretch part_in(stretch wanted, uint64_t position, uint64_t count) {
    uint64_t early = wanted.first > position ? wanted.first - position : 0;
    uint64_t done = position > wanted.first ? position - wanted.first : 0;
    if (early >= count || done >= wanted.count)
        return (stretch){0, 0};
    return (stretch){early,
                     count - early < wanted.count - done ? count - early : wanted.count - done};
}

static sst_status push(void *context, const float *samples, size_t count) {
    relay *to = context;
    stretch tracked = part_in(to->tracked, to->position, count);
    stretch voiced = part_in(to->voiced, to->position, count);
    to->position += count;
    SST_TRY(sst_tracker_push(to->worker->tracker, samples + tracked.first, tracked.count));
    if (to->voice_sink)
        SST_TRY(sst_voice_push(to->worker->voicing.voice, samples + voiced.first, voiced.count));
    return pass_on(to);
}

static sst_status finish(const relay *to) {
    SST_TRY(sst_tracker_finish(to->worker->tracker));
    if (to->voice_sink)
        SST_TRY(sst_voice_finish(to->worker->voicing.voice));
    return pass_on(to);
}

static sst_status track_part(const sst_tracking *setup, const sst_recording *opened, sst_task *task,
                             relay *to) {
    double frames = opened->duration / setup->tracker.shift;
    size_t block = sst_tracker_block_frames(to->worker->tracker);
    uint64_t start = first_frame_of(task->part, task->part_count, frames, block);
    uint64_t end = task->part + 1 < task->part_count
                       ? first_frame_of(task->part + 1, task->part_count, frames, block)
                       : (uint64_t)frames + 2;
    if (end <= start)
        return SST_OK;
    stretch *a = &to->tracked, *b = &to->voiced;
    SST_TRY(sst_tracker_select(to->worker->tracker, start, end - start, &a->first, &a->count));
    *b = *a;
    if (to->voice_sink)
        SST_TRY(
            sst_voice_select(to->worker->voicing.voice, start, end - start, &b->first, &b->count));
    uint64_t first = to->position = a->first < b->first ? a->first : b->first;
    uint64_t last =
        a->first + a->count > b->first + b->count ? a->first + a->count : b->first + b->count;
    SST_TRY(sst_recording_feed_part(opened, first, last - first, task, push, to));
    return finish(to);
}

static sst_status run(const sst_tracking *setup, sst_task *task, sst_recording *opened, relay to) {
    sst_tracking_worker *worker = to.worker;
    if (task->shared)
        opened = task->shared;
    else
        SST_TRY(open_with_labels(opened, task));
    double sample_rate = opened->sample_rate;
    SST_TRY(ready_tracker(setup, worker, sample_rate, task->file_index));
    SST_TRY(sst_tracker_set_statistics(worker->tracker, worker->statistics));
    if (setup->use_labels && worker->labelled != task->file) {
        SST_TRY(set_labels(worker->tracker, opened));
        worker->labelled = task->file;
    }
    if (to.voice_sink)
        SST_TRY(sst_voicing_start(&worker->voicing, sample_rate, setup->tracker.shift));
    to.tracked = to.voiced = (stretch){0, UINT64_MAX};
    size_t chunk = setup->live ? (size_t)(LIVE_CHUNK * sample_rate) : 0;
    if (task->part_count > 1)
        return track_part(setup, opened, task, &to);
    SST_TRY(sst_recording_feed(opened, chunk, task, push, &to));
    return finish(&to);
}

sst_status sst_tracking_run(const sst_tracking *setup, sst_tracking_worker *worker, sst_task *task,
                            sst_recording *opened, sst_track_sink sink, void *context) {
    return run(setup, task, opened, (relay){.sink = sink, .context = context, .worker = worker});
}

sst_status sst_tracking_run_voice(const sst_tracking *setup, sst_tracking_worker *worker,
                                  sst_task *task, sst_recording *opened, sst_voice_sink sink,
                                  void *context) {
    return run(setup, task, opened,
               (relay){.voice_sink = sink, .context = context, .worker = worker});
}

sst_status sst_ignore_tracks(void *context, const sst_tracks *tracks) {
    (void)context;
    (void)tracks;
    return SST_OK;
}

sst_status sst_tracking_check_labels(sst_tracking *setup, const sst_recording *opened,
                                     sst_task *task) {
    if (task->part > 0)
        return SST_OK;
    opened = task->shared ? task->shared : opened;
    sst_recording_check_labels(opened, task);
    for (size_t s = 0; setup->use_labels && s < opened->speaker_count; s++) {
        const sst_labels *phones = opened->speakers[s].phones->labels;
        sst_alphabet alphabet;
        SST_TRY(sst_labels_alphabet(phones, &alphabet));
        for (size_t i = 0; i < sst_labels_count(phones); i++) {
            const char *text = sst_labels_intervals(phones)[i].text;
            bool is_new;
            SST_TRY(sst_set_add(&setup->seen_labels, text, NULL, &is_new));
            if (is_new && sst_model_find_phone(setup->model, text, alphabet) < 0)
                sst_task_warn(task, "the label '%s' has no target; the neutral one is used", text);
        }
    }
    return SST_OK;
}
