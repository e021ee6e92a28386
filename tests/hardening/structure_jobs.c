#include "hardening/job.h"

#include <stdlib.h>

enum {
    EVENTS = 3
};

static void structure_of(run *r, const sst_utterance *utterance,
                         const sst_structure_options *options) {
    sst_structure *structure = NULL;
    if (STEP(r, sst_structure_new(&structure, utterance, options)))
        digest_structure(r, structure);
    sst_structure_free(structure);
}

static void selected(run *r) {
    sst_selection *selection = NULL;
    sst_utterance *utterance = NULL;
    if (STEP(r, sst_selection_new(&selection, 1)) &&
        STEP(r, sst_selection_add_label(selection, "AA", "low")) &&
        STEP(r, sst_selection_add_pattern(selection, "([IU]).", "high \\1")) &&
        STEP(r, sst_utterance_new(&utterance)) &&
        STEP(r, sst_utterance_add(utterance, given.frames, given.phones, selection)) &&
        STEP(r, sst_utterance_merge(utterance, given.utterance)))
        structure_of(r, utterance, NULL);
    sst_utterance_free(utterance);
    sst_selection_free(selection);
}

static void unlabelled(run *r) {
    const sst_tracks *tracks = given.tracks;
    sst_frames *frames = NULL;
    sst_utterance *utterance = NULL;
    sst_labels *boundaries = NULL;
    if (STEP(r, sst_frames_new(&frames, sst_tracks_frequencies(tracks), NULL,
                               sst_tracks_frame_count(tracks), sst_tracks_resonance_count(tracks),
                               sst_tracks_shift(tracks), "F1-F4")) &&
        STEP(r, sst_utterance_new(&utterance)) &&
        STEP(r, sst_utterance_add_unlabelled(utterance, frames, 4, 0, &boundaries))) {
        digest_labels(r, boundaries);
        structure_of(r, utterance, NULL);
    }
    sst_labels_free(boundaries);
    sst_utterance_free(utterance);
    sst_frames_free(frames);
}

static void bootstrap(run *r) {
    sst_structure_options options;
    sst_structure_options_init(&options, sizeof options);
    options.events = (const char *const[]){"AA1", "IY1", "UW1", "absent"};
    options.event_count = 4;
    options.estimator = SST_ESTIMATOR_CORRECTED;
    options.stream_width = 2;
    options.replicates = 20;
    structure_of(r, given.utterance, &options);
}

static void mixtures(run *r) {
    sst_structure_options options;
    sst_structure_options_init(&options, sizeof options);
    options.components = 2;
    options.draws = 100;
    structure_of(r, given.utterance, &options);

    sst_mixture *fitted = NULL, *copy = NULL;
    sst_structure *structure = NULL;
    double distance = 0;
    if (STEP(r, sst_utterance_fit(given.utterance, "AA1", 2, SST_COVARIANCE_FULL, &fitted)) &&
        STEP(r, sst_mixture_new(&copy, sst_mixture_dimension(fitted), 1, NULL,
                                sst_mixture_means(fitted), sst_mixture_covariances(fitted))) &&
        STEP(r, sst_mixture_distance(fitted, copy, SST_DISTANCE_KULLBACK_LEIBLER, 100, 1, &distance,
                                     NULL)) &&
        STEP(r, sst_structure_from_mixtures(&structure, (const char *const[]){"a", "b"},
                                            (const sst_mixture *const[]){fitted, copy}, 2,
                                            &options))) {
        digest_number(r, distance);
        digest_structure(r, structure);
    }
    sst_structure_free(structure);
    sst_mixture_free(copy);
    sst_mixture_free(fitted);
}

static void realignment(run *r) {
    sst_realign_options options;
    sst_realign_options_init(&options, sizeof options);
    options.variants = &(const sst_variant){"IY1", "UW1"};
    options.variant_count = 1;
    const sst_frames *frames = given.frames;
    const sst_labels *rough = given.phones;
    sst_labels *refined = NULL;
    if (STEP(r, sst_realign(&refined, &frames, &rough, 1, &options)))
        digest_labels(r, refined);
    sst_labels_free(refined);
}

static void tree_and_chart(run *r) {
    const double *distances = sst_structure_distances(given.structure);
    const double reference[EVENTS * 2] = {0, 0, 1, 0, 0, 1};
    double points[EVENTS * 2], stress = 0;
    sst_tree *tree = NULL;
    char *newick = NULL;
    if (STEP(r, sst_tree_new(&tree, distances, EVENTS, NULL)) &&
        STEP(r, sst_tree_newick(tree, sst_structure_events(given.structure), &newick)) &&
        STEP(r, sst_chart_fit(distances, EVENTS, 2, NULL, points, &stress)) &&
        STEP(r, sst_chart_align(points, reference, EVENTS, 2))) {
        digest_text(r, newick);
        digest_bytes(r, points, sizeof points);
    }
    free(newick);
    sst_tree_free(tree);
}

static void comparisons(run *r) {
    const sst_structure *pair[] = {given.structure, given.structure};
    sst_structure *copy = NULL, *average = NULL;
    sst_comparison *comparison = NULL;
    double distortions[EVENTS], matrix[2 * 2];
    size_t ranking[EVENTS], order[EVENTS];
    if (STEP(r, sst_structure_from_distances(&copy, sst_structure_events(*pair),
                                             sst_structure_distances(*pair), EVENTS)) &&
        STEP(r, sst_structure_average(&average, pair, 2)) &&
        STEP(r, sst_comparison_new(&comparison, pair, 2, NULL)) &&
        STEP(r, sst_comparison_distortions(comparison, 0, 1, distortions, ranking)) &&
        STEP(r, sst_comparison_matrix(comparison, matrix)) &&
        STEP(r, sst_comparison_find_order(*pair, average, NULL, order, NULL))) {
        digest_bytes(r, order, sizeof order);
        digest_structure(r, copy);
        digest_structure(r, average);
    }
    sst_comparison_free(comparison);
    sst_structure_free(average);
    sst_structure_free(copy);
}

const job structure_jobs[] = {
    {"selected", selected},       {"unlabelled", unlabelled},
    {"bootstrap", bootstrap},     {"mixtures", mixtures},
    {"realignment", realignment}, {"tree and chart", tree_and_chart},
    {"comparisons", comparisons}, {0},
};
