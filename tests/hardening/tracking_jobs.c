#include "hardening/job.h"

#include <stdlib.h>

enum {
    SAMPLES = 8000,
    CHUNK = 1000
};

static void cepstra_of_kind(run *r, sst_cepstrum_kind kind) {
    sst_frontend_options options;
    sst_frontend_options_init(&options, sizeof options);
    options.kind = kind;
    options.deltas = 1;
    sst_frontend *frontend = NULL;
    sst_frames *frames = NULL;
    float *rows = NULL;
    size_t count = 0;
    if (STEP(r, sst_frontend_new(&frontend, given.speech->rate, &options)) &&
        STEP(r, sst_frontend_run(frontend, given.speech->samples, SAMPLES, &rows, &count)) &&
        STEP(r, sst_frames_from_cepstra(&frames, frontend, rows, count)))
        digest_bytes(r, rows, count * sst_frontend_dimension(frontend) * sizeof *rows);
    sst_frames_free(frames);
    free(rows);
    sst_frontend_free(frontend);
}

static void cepstra(run *r) {
    cepstra_of_kind(r, SST_CEPSTRUM_IMPROVED);
    cepstra_of_kind(r, SST_CEPSTRUM_LPC);
}

static void models(run *r) {
    const sst_target target = {.phone = "AA", .frequency = {730, 1090, 2440}};
    sst_codebook *codebook = NULL;
    sst_model *model = NULL, *changed = NULL, *decoded = NULL;
    void *bytes = NULL;
    size_t size = 0;
    if (STEP(r, sst_codebook_new(&codebook, NULL)) && STEP(r, sst_model_new(&model, NULL)) &&
        STEP(r, sst_model_with_targets(&changed, model, &target, 1)) &&
        STEP(r, sst_model_encode(changed, &bytes, &size)) &&
        STEP(r, sst_model_decode(&decoded, bytes, size)))
        digest_model(r, decoded);
    free(bytes);
    sst_model_free(decoded);
    sst_model_free(changed);
    sst_model_free(model);
    sst_codebook_free(codebook);
}

static void track_with(run *r, sst_decoder_kind decoder, const sst_model *model) {
    sst_tracker_options options;
    sst_tracker_options_init(&options, sizeof options);
    options.model = model;
    options.decoder = decoder;
    options.keep_paths = 1;
    options.beam = 2;
    options.moving_average = decoder == SST_DECODER_GREEDY ? 7 : 1;
    sst_tracker *tracker = NULL;
    sst_tracks *tracks = NULL;
    if (STEP(r, sst_tracker_new(&tracker, given.speech->rate, &options)) &&
        STEP(r, sst_tracker_set_labels(tracker, given.phones)) &&
        STEP(r, sst_tracker_run(tracker, given.speech->samples, SAMPLES, &tracks)))
        digest_tracks(r, tracks);
    sst_tracks_free(tracks);
    sst_tracker_free(tracker);
}

static void smooth(run *r) {
    track_with(r, SST_DECODER_SMOOTH, given.model);
}

static void viterbi(run *r) {
    track_with(r, SST_DECODER_VITERBI, given.model);
}

static void greedy(run *r) {
    track_with(r, SST_DECODER_GREEDY, NULL);
}

static void live(run *r) {
    sst_tracker_options options;
    sst_tracker_options_init(&options, sizeof options);
    options.model = given.model;
    options.delay = 0.2;
    sst_tracker *tracker = NULL;
    sst_tracks *tracks = NULL;
    r->status = sst_tracker_new(&tracker, given.speech->rate, &options);
    for (size_t start = 0; start < SAMPLES; start += CHUNK)
        if (STEP(r, sst_tracker_push(tracker, given.speech->samples + start, CHUNK)))
            r->status = sst_tracks_append(&tracks, sst_tracker_pull(tracker));
    sst_summary *summary = NULL;
    if (STEP(r, sst_tracker_finish(tracker)) &&
        STEP(r, sst_tracks_append(&tracks, sst_tracker_pull(tracker))) &&
        STEP(r, sst_summary_add(&summary, sst_tracker_summary(tracker)))) {
        digest_tracks(r, tracks);
        digest_number(r, sst_summary_clipped_share(summary));
    }
    sst_summary_free(summary);
    sst_tracks_free(tracks);
    sst_tracker_free(tracker);
}

static void vowels(run *r) {
    sst_vowels_options options;
    sst_vowels_options_init(&options, sizeof options);
    options.points = (const double[]){0.2, 0.8};
    options.point_count = 2;
    sst_vowels *part = NULL, *table = NULL;
    const sst_vowel_space *space = NULL;
    size_t order[32];
    if (STEP(r, sst_vowels_new(&table, &options)) && STEP(r, sst_vowels_new(&part, &options)) &&
        STEP(r, sst_vowels_add_tier(part, "a.wav", "Ann", given.phones, given.phones)) &&
        STEP(r, sst_vowels_push(part, given.tracks)) && STEP(r, sst_vowels_finish(part)) &&
        STEP(r, sst_vowels_move(table, part)) && STEP(r, sst_vowels_rank(table, order)) &&
        STEP(r, sst_vowels_summarise(table, 0, &space))) {
        digest_bytes(r, order, sst_vowels_count(table) * sizeof *order);
        digest_number(r, space->area);
        digest_number(r, space->structure_size);
    }
    sst_vowels_free(part);
    sst_vowels_free(table);
}

static void training(run *r) {
    sst_trainer_options options;
    sst_trainer_options_init(&options, sizeof options);
    options.iterations = 1;
    const sst_training_recording recording = {given.speech->samples, SAMPLES, given.speech->rate,
                                              given.phones};
    sst_trainer *trainer = NULL, *decoded = NULL;
    void *bytes = NULL;
    size_t size = 0;
    if (STEP(r, sst_trainer_new(&trainer, given.model, &options)) &&
        STEP(r, sst_trainer_run(trainer, &recording, 1)) &&
        STEP(r, sst_trainer_encode(trainer, &bytes, &size)) &&
        STEP(r, sst_trainer_decode(&decoded, bytes, size)))
        digest_model(r, sst_trainer_model(decoded));
    free(bytes);
    sst_trainer_free(decoded);
    sst_trainer_free(trainer);
}

static void gather(run *r, const sst_trainer *trainer, sst_statistics *statistics) {
    sst_tracker_options options;
    sst_tracker_options_init(&options, sizeof options);
    options.model = sst_trainer_model(trainer);
    sst_tracker *tracker = NULL;
    if (STEP(r, sst_tracker_new(&tracker, given.speech->rate, &options)) &&
        STEP(r, sst_tracker_set_statistics(tracker, statistics)) &&
        STEP(r, sst_tracker_set_labels(tracker, given.phones)) &&
        STEP(r, sst_tracker_push(tracker, given.speech->samples, SAMPLES)))
        r->status = sst_tracker_finish(tracker);
    sst_tracker_free(tracker);
}

static void shards(run *r) {
    sst_trainer *trainer = NULL;
    sst_statistics *shard = NULL, *decoded = NULL, *sum = NULL;
    void *bytes = NULL;
    size_t size = 0;
    if (STEP(r, sst_trainer_new(&trainer, NULL, NULL)) &&
        STEP(r, sst_statistics_new(&shard, trainer)))
        gather(r, trainer, shard);
    if (STEP(r, sst_statistics_encode(shard, &bytes, &size)) &&
        STEP(r, sst_statistics_decode(&decoded, bytes, size)) &&
        STEP(r, sst_statistics_new(&sum, trainer)) && STEP(r, sst_statistics_merge(sum, decoded)) &&
        STEP(r, sst_trainer_update(trainer, sum)))
        digest_model(r, sst_trainer_model(trainer));
    free(bytes);
    sst_statistics_free(sum);
    sst_statistics_free(decoded);
    sst_statistics_free(shard);
    sst_trainer_free(trainer);
}

const job tracking_jobs[] = {
    {"cepstra", cepstra}, {"models", models},
    {"smooth", smooth},   {"viterbi", viterbi},
    {"greedy", greedy},   {"live", live},
    {"vowels", vowels},   {"training", training},
    {"shards", shards},   {0},
};
