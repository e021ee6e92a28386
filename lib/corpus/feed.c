/* A recording's samples on their way to an analysis, and the check of its labels against them. */
#include "corpus/recording.h"

#include <math.h>

enum {
    CHUNK = 16384,
    CHECKED_PHONES = 1000, /* of each speaker */
    CHECKED_SECONDS = 60   /* at least */
};

typedef struct feed {
    sst_audio *audio; /* at `first`; NULL for samples in memory */
    uint64_t first, count;
    size_t chunk;
    sst_sample_sink sink;
    void *context;
} feed;

static sst_status run_feed(const sst_recording *opened, feed from, sst_task *task) {
    float buffer[CHUNK];
    const sst_source *memory = opened->file->memory;
    double expected = fmin((double)from.count, opened->duration * opened->sample_rate);
    for (uint64_t done = 0; done < from.count;) {
        size_t size = from.count - done < from.chunk ? (size_t)(from.count - done) : from.chunk;
        size_t at = memory ? sst_min_size(from.first + done, memory->sample_count) : 0;
        if (memory)
            size = sst_min_size(size, memory->sample_count - at);
        else
            SST_TRY(sst_audio_read(from.audio, buffer, size, &size));
        if (size == 0)
            break;
        SST_TRY(from.sink(from.context, memory ? memory->samples + at : buffer, size));
        done += size;
        if (task && sst_task_progress(task, expected > 0 ? fmin((double)done / expected, 1) : 0))
            return SST_FAIL(SST_ERROR_CANCELLED, "interrupted");
    }
    return SST_OK;
}

/* Labels are checked on the start of the recording, whether or not it is cut into parts. */
typedef struct listener {
    const sst_recording *opened;
    sst_envelope *envelope; /* NULL once it has judged */
    uint64_t wanted;        /* samples */
    sst_sample_sink sink;   /* or NULL */
    void *context;
} listener;

static sst_status start_listening(listener *ear) {
    const sst_recording *opened = ear->opened;
    if (opened->speaker_count == 0 || opened->corpus->options.trust_labels)
        return SST_OK;
    double until = 0;
    for (size_t s = 0; s < opened->speaker_count; s++) {
        const sst_labels *phones = opened->speakers[s].phones->labels;
        size_t count = sst_min_size(sst_labels_count(phones), CHECKED_PHONES);
        until = fmax(until, count ? sst_labels_intervals(phones)[count - 1].end : 0);
    }
    ear->wanted = (uint64_t)(fmax(until, CHECKED_SECONDS) * opened->sample_rate);
    return sst_envelope_new(&ear->envelope, opened->sample_rate);
}

static sst_status stop_listening(listener *ear, sst_status status) {
    const sst_recording *opened = ear->opened;
    if (ear->envelope && status == SST_OK) {
        status = sst_annotation_check(opened->annotation, opened->speakers, opened->speaker_count,
                                      ear->envelope, opened->duration);
        if (status == SST_ERROR_DATA)
            sst_fail(status, "%s; if they are right, give --trust-labels", sst_error_message());
    }
    sst_envelope_free(ear->envelope);
    ear->envelope = NULL;
    return status;
}

static sst_status hear(void *context, const float *samples, size_t count) {
    listener *ear = context;
    if (ear->envelope) {
        size_t taken = count < ear->wanted ? count : (size_t)ear->wanted;
        SST_TRY(sst_envelope_push(ear->envelope, samples, taken));
        ear->wanted -= taken;
        SST_TRY(ear->wanted ? SST_OK : stop_listening(ear, SST_OK));
    }
    return ear->sink ? ear->sink(ear->context, samples, count) : SST_OK;
}

sst_status sst_recording_feed(sst_recording *opened, size_t chunk, sst_task *task,
                              sst_sample_sink sink, void *context) {
    listener ear = {.opened = opened, .sink = sink, .context = context};
    SST_TRY(start_listening(&ear));
    feed from = {opened->audio, 0, UINT64_MAX, chunk && chunk < CHUNK ? chunk : CHUNK, hear, &ear};
    return stop_listening(&ear, run_feed(opened, from, task));
}

bool sst_recording_has_parts(const sst_recording *opened) {
    return opened->file->memory || sst_audio_can_seek(opened->audio);
}

static sst_status feed_again(const sst_recording *opened, feed from, sst_task *task) {
    if (opened->audio)
        SST_TRY(sst_audio_reopen(&from.audio, opened->audio));
    sst_status status = from.audio ? sst_audio_seek(from.audio, (int64_t)from.first) : SST_OK;
    if (status == SST_OK)
        status = run_feed(opened, from, task);
    sst_audio_free(from.audio);
    return status;
}

sst_status sst_recording_feed_part(const sst_recording *opened, uint64_t first, uint64_t count,
                                   sst_task *task, sst_sample_sink sink, void *context) {
    listener ear = {.opened = opened};
    SST_TRY(task->part == 0 ? start_listening(&ear) : SST_OK);
    if (ear.envelope)
        SST_TRY(stop_listening(
            &ear, feed_again(opened, (feed){NULL, 0, ear.wanted, CHUNK, hear, &ear}, NULL)));
    return feed_again(opened, (feed){NULL, first, count, CHUNK, sink, context}, task);
}
