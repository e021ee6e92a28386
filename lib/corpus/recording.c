#include "corpus/recording.h"

#include <math.h>

enum {
    CHUNK = 16384
};

sst_status sst_recording_start(sst_recording *opened, const sst_corpus *corpus,
                               const sst_input *file) {
    *opened = (sst_recording){.corpus = corpus, .file = file};
    if (!file->memory)
        SST_TRY(sst_audio_open(&opened->audio, file->path, &corpus->options.audio));
    double length =
        file->memory ? (double)file->memory->sample_count : (double)sst_audio_length(opened->audio);
    opened->sample_rate =
        file->memory ? file->memory->sample_rate : sst_audio_sample_rate(opened->audio);
    opened->duration = fmax(length, 0) / opened->sample_rate;
    return SST_OK;
}

void sst_recording_close_audio(sst_recording *opened) {
    sst_audio_free(opened->audio);
    opened->audio = NULL;
}

void sst_recording_clear(sst_recording *opened) {
    sst_audio_free(opened->audio);
    sst_annotation_free(opened->annotation);
    free(opened->speakers);
    free(opened->others);
    *opened = (sst_recording){0};
}

static bool is_someone_else(const sst_recording *opened, const sst_speaker_tiers *other) {
    for (size_t s = 0; s < opened->speaker_count; s++)
        if (!*opened->speakers[s].speaker ||
            strcmp(opened->speakers[s].speaker, other->speaker) == 0)
            return false;
    return *other->speaker;
}

static sst_status find_others(sst_recording *opened) {
    size_t count = 0;
    SST_TRY(
        sst_if_fatal(sst_annotation_speakers(opened->annotation, NULL, &opened->others, &count)));
    for (size_t s = 0; s < count; s++)
        if (is_someone_else(opened, &opened->others[s]))
            opened->others[opened->other_count++] = opened->others[s];
    return SST_OK;
}

sst_status sst_recording_read_labels(sst_recording *opened) {
    const sst_corpus *corpus = opened->corpus;
    const sst_input *file = opened->file;
    if (!corpus->options.label_path && strcmp(file->path, "-") == 0)
        return SST_FAIL(SST_ERROR_DATA,
                        "it has no labels beside it; name them with --label-folder");
    sst_annotation_options known;
    sst_annotation_options_init(&known, sizeof known);
    known.sample_rate = opened->sample_rate;
    known.duration = opened->duration;
    SST_TRY(sst_label_source_read(corpus->labels, file->path, &known, &opened->annotation));
    SST_TRY(sst_protect(corpus->job, sst_annotation_path(opened->annotation)));
    if (file->rival)
        return SST_FAIL(SST_ERROR_DATA,
                        "its labels in %s could as well be those of %s; keep labels under the "
                        "names of the recordings' folders",
                        sst_annotation_path(opened->annotation), file->rival);
    SST_TRY(sst_annotation_speakers(opened->annotation, corpus->options.tier, &opened->speakers,
                                    &opened->speaker_count));
    return corpus->options.tier ? find_others(opened) : SST_OK;
}

void sst_recording_check_labels(const sst_recording *opened, sst_task *task) {
    for (size_t i = 0; i < opened->speaker_count; i++) {
        char message[512];
        if (sst_tier_check(opened->speakers[i].phones, opened->duration, message, sizeof message))
            sst_task_warn(task, "%s", message);
    }
}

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
        if (sst_task_progress(task, expected > 0 ? fmin((double)done / expected, 1) : 0))
            return SST_FAIL(SST_ERROR_CANCELLED, "interrupted");
    }
    return SST_OK;
}

sst_status sst_recording_feed(sst_recording *opened, size_t chunk, sst_task *task,
                              sst_sample_sink sink, void *context) {
    chunk = chunk && chunk < CHUNK ? chunk : CHUNK;
    return run_feed(opened, (feed){opened->audio, 0, UINT64_MAX, chunk, sink, context}, task);
}

bool sst_recording_has_parts(const sst_recording *opened) {
    return opened->file->memory || sst_audio_can_seek(opened->audio);
}

sst_status sst_recording_feed_part(const sst_recording *opened, uint64_t first, uint64_t count,
                                   sst_task *task, sst_sample_sink sink, void *context) {
    feed from = {NULL, first, count, CHUNK, sink, context};
    if (opened->audio)
        SST_TRY(sst_audio_reopen(&from.audio, opened->audio));
    sst_status status = from.audio ? sst_audio_seek(from.audio, (int64_t)first) : SST_OK;
    if (status == SST_OK)
        status = run_feed(opened, from, task);
    sst_audio_free(from.audio);
    return status;
}
