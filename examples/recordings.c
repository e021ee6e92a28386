#include "recordings.h"

#include <speechstruct/io.h>

#include <stdlib.h>

sst_status read_frames(const char *path, sst_frames **frames) {
    sst_audio *audio = NULL;
    sst_frontend *frontend = NULL;
    float *samples = NULL, *rows = NULL;
    size_t sample_count = 0, frame_count = 0;
    sst_frontend_options options;
    sst_frontend_options_init(&options, sizeof options);
    options.kind = SST_CEPSTRUM_AUDITORY;
    sst_status status = sst_audio_open(&audio, path, NULL);
    if (status == SST_OK)
        status = sst_frontend_new(&frontend, sst_audio_sample_rate(audio), &options);
    if (status == SST_OK)
        status = sst_audio_read_all(audio, &samples, &sample_count);
    if (status == SST_OK)
        status = sst_frontend_run(frontend, samples, sample_count, &rows, &frame_count);
    if (status == SST_OK)
        status = sst_frames_from_cepstra(frames, frontend, rows, frame_count);
    free(rows);
    free(samples);
    sst_frontend_free(frontend);
    sst_audio_free(audio);
    return status;
}

static sst_status add_recording(sst_utterance *utterance, const sst_selection *selection,
                                const char *path) {
    sst_label_source *beside = NULL;
    sst_annotation *annotation = NULL;
    sst_speaker_tiers *tiers = NULL;
    sst_frames *frames = NULL;
    size_t speaker_count = 0;
    sst_status status = read_frames(path, &frames);
    if (status == SST_OK)
        status = sst_label_source_new(&beside, NULL);
    if (status == SST_OK)
        status = sst_label_source_read(beside, path, NULL, &annotation);
    if (status == SST_OK)
        status = sst_annotation_speakers(annotation, NULL, &tiers, &speaker_count);
    if (status == SST_OK)
        status = sst_utterance_add(utterance, frames, tiers[0].phones->labels, selection);
    free(tiers);
    sst_annotation_free(annotation);
    sst_label_source_free(beside);
    sst_frames_free(frames);
    return status;
}

sst_status read_utterance(char *const *paths, int count, const sst_selection *selection,
                          sst_utterance **utterance) {
    sst_status status = sst_utterance_new(utterance);
    for (int i = 0; status == SST_OK && i < count; i++)
        status = add_recording(*utterance, selection, paths[i]);
    if (status != SST_OK) {
        sst_utterance_free(*utterance);
        *utterance = NULL;
    }
    return status;
}
