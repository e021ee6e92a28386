#include "unit/structure/suite.h"

#include <stdlib.h>

const char *const event_names[EVENTS] = {"a", "b", "c", "d", "e", "f"};

affine random_affine(size_t size, double spread, double distance, sst_random *random) {
    affine map = {.size = size};
    for (size_t i = 0; i < size; i++) {
        map.shift[i] = distance * sst_random_normal(random) / sqrt((double)size);
        for (size_t j = 0; j < size; j++)
            map.matrix[i * size + j] =
                (i == j) + spread * sst_random_normal(random) / sqrt((double)size);
    }
    return map;
}

void apply_affine(const affine *map, const double *from, double *to) {
    for (size_t i = 0; i < map->size; i++) {
        to[i] = map->shift[i];
        for (size_t j = 0; j < map->size; j++)
            to[i] += map->matrix[i * map->size + j] * from[j];
    }
}

void covariance_of(const affine *map, double *covariance) {
    size_t size = map->size;
    for (size_t cell = 0; cell < size * size; cell++) {
        covariance[cell] = 0;
        for (size_t k = 0; k < size; k++)
            covariance[cell] +=
                map->matrix[cell / size * size + k] * map->matrix[cell % size * size + k];
    }
}

sst_mixture *gaussian_of(const affine *map) {
    double covariance[MOST_FEATURES * MOST_FEATURES];
    covariance_of(map, covariance);
    sst_mixture *gaussian;
    ck_assert_ok(sst_mixture_new(&gaussian, map->size, 1, NULL, map->shift, covariance));
    return gaussian;
}

speaker random_speaker(size_t size, sst_random *random) {
    speaker who;
    for (size_t e = 0; e < EVENTS; e++)
        who.events[e] = random_affine(size, 0.25, 2.5, random);
    return who;
}

speaker even_speaker(size_t size, sst_random *random) {
    speaker who = random_speaker(size, random);
    for (size_t e = 1; e < EVENTS; e++)
        memcpy(who.events[e].matrix, who.events[0].matrix, sizeof who.events[0].matrix);
    return who;
}

sst_structure *true_structure(const speaker *who, sst_distance distance) {
    sst_mixture *gaussians[EVENTS];
    for (size_t e = 0; e < EVENTS; e++)
        gaussians[e] = gaussian_of(&who->events[e]);
    sst_structure_options options = default_options();
    options.distance = distance;
    sst_structure *structure;
    ck_assert_ok(sst_structure_from_mixtures(
        &structure, event_names, (const sst_mixture *const *)gaussians, EVENTS, &options));
    for (size_t e = 0; e < EVENTS; e++)
        sst_mixture_free(gaussians[e]);
    return structure;
}

static void say_token(const affine *event, const affine *map, sst_random *random, float *values) {
    double shared[MOST_FEATURES], z[MOST_FEATURES] = {0}, x[MOST_FEATURES] = {0},
                                  y[MOST_FEATURES] = {0};
    for (size_t k = 0; k < event->size; k++)
        shared[k] = sst_random_normal(random);
    for (size_t t = 0; t < TOKEN_FRAMES; t++) {
        for (size_t k = 0; k < event->size; k++)
            z[k] = (shared[k] + sst_random_normal(random)) * M_SQRT1_2;
        apply_affine(event, z, x);
        if (map)
            apply_affine(map, x, y);
        for (size_t k = 0; k < event->size; k++)
            *values++ = (float)(map ? y : x)[k];
    }
}

void speak(sst_utterance *utterance, const speaker *who, const size_t *tokens, const affine *map,
           uint64_t seed) {
    size_t size = who->events[0].size, total = 0, said = 0;
    for (size_t e = 0; e < EVENTS; e++)
        total += tokens[e];
    float *values = calloc(total * TOKEN_FRAMES + 1, size * sizeof *values);
    sst_interval *intervals = calloc(total + 1, sizeof *intervals);
    sst_random random = {seed};
    for (size_t e = 0; e < EVENTS; e++)
        for (size_t token = 0; token < tokens[e]; token++, said++) {
            say_token(&who->events[e], map, &random, values + said * TOKEN_FRAMES * size);
            intervals[said] =
                (sst_interval){(double)said * TOKEN_FRAMES / 100,
                               (double)(said + 1) * TOKEN_FRAMES / 100, event_names[e]};
        }
    sst_frames *frames;
    sst_labels *labels;
    ck_assert_ok(sst_frames_new(&frames, values, NULL, total * TOKEN_FRAMES, size, 0.01, "test"));
    ck_assert_ok(sst_labels_new(&labels, intervals, total));
    ck_assert_ok(sst_utterance_add(utterance, frames, labels, NULL));
    sst_labels_free(labels);
    sst_frames_free(frames);
    free(intervals);
    free(values);
}

sst_structure *estimate(const speaker *who, size_t tokens, const affine *map, uint64_t seed,
                        const sst_structure_options *options) {
    size_t counts[EVENTS] = {tokens, tokens, tokens, tokens, tokens, tokens};
    sst_utterance *utterance;
    sst_structure *structure;
    ck_assert_ok(sst_utterance_new(&utterance));
    speak(utterance, who, counts, map, seed);
    ck_assert_ok(sst_structure_new(&structure, utterance, options));
    sst_utterance_free(utterance);
    return structure;
}

sst_structure_options default_options(void) {
    sst_structure_options options;
    sst_structure_options_init(&options, sizeof options);
    return options;
}

double largest_difference(const double *first, const double *second, size_t count) {
    double largest = 0;
    for (size_t k = 0; k < count; k++) {
        ck_assert(isfinite(first[k] - second[k]));
        largest = fmax(largest, fabs(first[k] - second[k]));
    }
    return largest;
}

Suite *unit_suite(void) {
    Suite *suite = suite_create("structure");
    add_distance_tests(suite);
    add_estimate_tests(suite);
    add_pooled_tests(suite);
    add_comparing_tests(suite);
    add_scale_tests(suite);
    add_event_tests(suite);
    add_boundary_tests(suite);
    add_object_tests(suite);
    return suite;
}
