#include "corpus/recording.h"

#include <math.h>

static sst_status open_audio(sst_recording *opened, int channel) {
    sst_audio_options options = opened->corpus->options.audio;
    options.channel = channel ? channel : options.channel;
    sst_recording_close_audio(opened);
    return opened->file->memory ? SST_OK
                                : sst_audio_open(&opened->audio, opened->file->path, &options);
}

sst_status sst_recording_start(sst_recording *opened, const sst_corpus *corpus,
                               const sst_input *file) {
    *opened = (sst_recording){.corpus = corpus, .file = file};
    SST_TRY(open_audio(opened, file->channel));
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
    free(opened->everyone);
    free(opened->unchosen);
    *opened = (sst_recording){0};
}

static bool is_someone_else(const sst_recording *opened, const sst_speaker_tiers *other) {
    for (size_t s = 0; s < opened->speaker_count; s++)
        if (!*opened->speakers[s].speaker ||
            strcmp(opened->speakers[s].speaker, other->speaker) == 0)
            return false;
    return *other->speaker;
}

/* One block holds `everyone` and then `others`. */
sst_status sst_recording_find_speakers(sst_recording *opened) {
    const char *tier = opened->corpus->options.tier;
    size_t count = 0;
    SST_TRY(sst_annotation_speakers(opened->annotation, tier, &opened->speakers,
                                    &opened->speaker_count));
    if (tier)
        SST_TRY(sst_if_fatal(
            sst_annotation_speakers(opened->annotation, NULL, &opened->unchosen, &count)));
    opened->everyone = calloc(2 * (opened->speaker_count + count), sizeof *opened->everyone);
    if (!opened->everyone)
        return SST_NO_MEMORY();
    opened->everyone_count = opened->chosen_count = opened->speaker_count;
    memcpy(opened->everyone, opened->speakers, opened->speaker_count * sizeof *opened->speakers);
    for (size_t s = 0; s < count; s++)
        if (is_someone_else(opened, &opened->unchosen[s]))
            opened->everyone[opened->everyone_count++] = opened->unchosen[s];
    opened->others = opened->everyone + opened->everyone_count;
    return SST_OK;
}

/* Channel 0 is the mix, in which everyone is heard. */
static void keep_speakers(sst_recording *opened, const int *channels, int channel) {
    opened->speaker_count = 0;
    for (size_t s = 0; s < opened->everyone_count; s++) {
        int own = channels ? channels[s] : channel;
        if (own == channel && s < opened->chosen_count)
            opened->speakers[opened->speaker_count++] = opened->everyone[s];
        else if (own == channel || own == 0 || channel == 0)
            opened->others[opened->other_count++] = opened->everyone[s];
    }
}

/* The survey has found the channels of several speakers, but not that of a lone one. */
static sst_status turn_to_channel(sst_recording *opened) {
    const sst_input *file = opened->file;
    int channel = 0;
    bool lone = opened->everyone_count == 1 && !file->is_pipe;
    SST_TRY(sst_recording_find_channels(opened, lone ? &channel : NULL));
    if (file->speaker_channels && file->speaker_count != opened->chosen_count)
        return SST_FAIL(SST_ERROR_FILE, "its labels changed while they were being read");
    keep_speakers(opened, file->speaker_channels, file->channel);
    bool is_open = channel == file->channel || channel == opened->corpus->options.audio.channel;
    return channel && !is_open ? open_audio(opened, channel) : SST_OK;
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
    opened->annotation = file->kept ? atomic_exchange(file->kept, NULL) : NULL;
    if (!opened->annotation) {
        SST_TRY(sst_label_source_read(corpus->labels, file->path, &known, &opened->annotation));
        SST_TRY(sst_protect(corpus->job, sst_annotation_path(opened->annotation)));
    }
    if (file->rival)
        return SST_FAIL(SST_ERROR_DATA,
                        "its labels in %s could as well be those of %s; keep labels under the "
                        "names of the recordings' folders",
                        sst_annotation_path(opened->annotation), file->rival);
    SST_TRY(sst_recording_find_speakers(opened));
    if (corpus->alphabet != SST_ALPHABET_AUTO)
        sst_annotation_set_alphabet(opened->annotation, corpus->alphabet);
    return turn_to_channel(opened);
}

void sst_recording_check_labels(const sst_recording *opened, sst_task *task) {
    for (size_t i = 0; i < opened->speaker_count; i++) {
        char message[512];
        if (sst_tier_check(opened->speakers[i].phones, opened->duration, message, sizeof message))
            sst_task_warn(task, "%s", message);
    }
}
