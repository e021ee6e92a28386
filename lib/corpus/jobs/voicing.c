#include "corpus/jobs/voicing.h"

static void drop_first(sst_voicing *voicing) {
    sst_tracks_free(voicing->waiting[0]);
    voicing->waiting[0] = voicing->waiting[1];
    voicing->waiting[1] = NULL;
}

sst_status sst_voicing_start(sst_voicing *voicing, double sample_rate, double shift) {
    while (voicing->waiting[0])
        drop_first(voicing);
    if (voicing->voice && voicing->sample_rate == sample_rate) {
        sst_voice_reset(voicing->voice);
        return SST_OK;
    }
    sst_voice_free(voicing->voice);
    voicing->sample_rate = sample_rate;
    return sst_voice_new(&voicing->voice, sample_rate, shift);
}

void sst_voicing_release(sst_voicing *voicing) {
    while (voicing->waiting[0])
        drop_first(voicing);
    sst_voice_free(voicing->voice);
    free(voicing->frames);
}

static bool is_ready(const sst_voicing *voicing, const sst_tracks *tracks) {
    return sst_voice_ready(voicing->voice) >= sst_tracks_frame_count(tracks);
}

static sst_status hand_on(sst_voicing *voicing, const sst_tracks *tracks, sst_voice_sink sink,
                          void *context) {
    size_t count = sst_tracks_frame_count(tracks);
    SST_TRY(sst_reserve(&voicing->frames, &voicing->capacity, count, sizeof *voicing->frames));
    sst_voice_pull(voicing->voice, voicing->frames, count);
    sst_voice_correct(voicing->frames, tracks);
    return sink(context, tracks, voicing->frames);
}

sst_status sst_voicing_pass(sst_voicing *voicing, const sst_tracks *tracks, sst_voice_sink sink,
                            void *context) {
    while (voicing->waiting[0] && is_ready(voicing, voicing->waiting[0])) {
        SST_TRY(hand_on(voicing, voicing->waiting[0], sink, context));
        drop_first(voicing);
    }
    if (sst_tracks_frame_count(tracks) == 0)
        return SST_OK;
    if (!voicing->waiting[0] && is_ready(voicing, tracks))
        return hand_on(voicing, tracks, sink, context);
    return sst_tracks_append(&voicing->waiting[voicing->waiting[0] != NULL], tracks);
}

void sst_add_voice_columns(sst_job *job, const char *suffix) {
    static const char *const names[] = {"f0", "intensity", "h1_h2", "cpp"};
    for (size_t i = 0; i < SST_COUNT_OF(names); i++)
        sst_add_fixed_column(job, 2, "%s%s", names[i], suffix);
}

void sst_rows_voice(sst_rows *rows, const sst_voice_frame *frame) {
    sst_rows_number(rows, frame->f0);
    sst_rows_number(rows, frame->intensity);
    sst_rows_number(rows, frame->h1_h2);
    sst_rows_number(rows, frame->cpp);
}
