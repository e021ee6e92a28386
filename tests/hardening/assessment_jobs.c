#include "hardening/job.h"

#include <stdlib.h>

enum {
    SPEAKERS = SST_LEAST_SCORED_SPEAKERS
};

static void digest_assessment(run *r, const sst_scale *scale, const sst_learner *learner) {
    sst_assessment *assessment = NULL;
    if (STEP(r, sst_assessment_new(&assessment, scale, learner))) {
        digest_number(r, sst_assessment_score(assessment)->score);
        digest_number(r, sst_assessment_event(assessment, 0)->score);
    }
    sst_assessment_free(assessment);
}

static void scales(run *r) {
    static const double scores[SPEAKERS] = {1, 2, 3, 4, 5, 6, 7, 8};
    static const sst_event_score marks[] = {{0, "AA", 1}, {1, "AA", 2}, {1, "IY1", 0}};
    sst_learner *once = NULL, *twice = NULL;
    sst_scale *scale = NULL, *back = NULL;
    sst_scale_options options;
    sst_scale_options_init(&options, sizeof options);
    options.event_scores = marks;
    options.event_score_count = COUNT(marks);
    void *bytes = NULL;
    size_t size = 0;
    if (STEP(r, sst_learner_new(&once)) && STEP(r, sst_learner_new(&twice)) &&
        STEP(r, sst_learner_add(once, given.frames, given.phones)) &&
        STEP(r, sst_learner_merge(twice, once)) && STEP(r, sst_learner_merge(twice, once)) &&
        STEP(r, sst_scale_learn(
                    &scale,
                    (const sst_learner *[]){twice, twice, twice, twice, twice, twice, twice, twice},
                    scores, SPEAKERS, &options)) &&
        STEP(r, sst_scale_encode(scale, &bytes, &size)) &&
        STEP(r, sst_scale_decode(&back, bytes, size)))
        digest_assessment(r, back, twice);
    free(bytes);
    sst_scale_free(scale);
    sst_scale_free(back);
    sst_learner_free(once);
    sst_learner_free(twice);
}

static void aligned_utterances(run *r) {
    sst_frames *frames = NULL;
    sst_utterance *utterance = NULL;
    sst_structure *structure = NULL, *aligned[2] = {NULL};
    if (STEP(r, sst_frames_from_tracks(&frames, given.tracks, 2)) &&
        STEP(r, sst_utterance_new(&utterance)) &&
        STEP(r, sst_utterance_add_unlabelled(utterance, frames, 0, 0, NULL)) &&
        STEP(r, sst_structure_new(&structure, utterance, NULL)) &&
        STEP(r, sst_structure_align(structure, structure, aligned)))
        digest_structure(r, aligned[1]);
    sst_structure_free(aligned[0]);
    sst_structure_free(aligned[1]);
    sst_structure_free(structure);
    sst_utterance_free(utterance);
    sst_frames_free(frames);
}

static void contrasts(run *r) {
    sst_structure_options options;
    sst_structure_options_init(&options, sizeof options);
    options.replicates = options.permutations = 20;
    sst_structure *structure = NULL;
    sst_comparison *comparison = NULL;
    sst_contrast found[3];
    double low[3], high[3];
    if (STEP(r, sst_structure_new(&structure, given.utterance, &options)) &&
        STEP(r, sst_comparison_new(&comparison, (const sst_structure *[]){structure, structure}, 2,
                                   NULL)) &&
        STEP(r, sst_comparison_mergers(comparison, 0, 1, found)) &&
        STEP(r, sst_comparison_distortion_intervals(comparison, 0, 1, low, high)) &&
        STEP(r, sst_comparison_distance_interval(comparison, 0, 1, low, high))) {
        digest_bytes(r, high, sizeof high);
        digest_structure(r, structure);
    }
    sst_comparison_free(comparison);
    sst_structure_free(structure);
}

const job assessment_jobs[] = {
    {"scales", scales}, {"aligned utterances", aligned_utterances}, {"contrasts", contrasts}, {0}};
