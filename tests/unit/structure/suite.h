/* Simulated speakers whose true structure is known. */
#ifndef TESTS_UNIT_STRUCTURE_SUITE_H
#define TESTS_UNIT_STRUCTURE_SUITE_H

#include "base/random.h"
#include "unit/runner.h"

#include <speechstruct/structure.h>
#include <speechstruct/utterance.h>

enum {
    MOST_FEATURES = 13,
    EVENTS = 6,
    TOKEN_FRAMES = 8
};

extern const char *const event_names[EVENTS];

/* x -> matrix x + shift */
typedef struct affine {
    size_t size;
    double matrix[MOST_FEATURES * MOST_FEATURES], shift[MOST_FEATURES];
} affine;

/* The identity plus `spread` times a random matrix of unit scale, and a shift of size `distance`.
 */
affine random_affine(size_t size, double spread, double distance, sst_random *random);
void apply_affine(const affine *map, const double *from, double *to);

/* The standard Gaussian, mapped. `covariance` is size x size. */
void covariance_of(const affine *map, double *covariance);
sst_mixture *gaussian_of(const affine *map);

/* Each event is a mapped standard Gaussian, half of whose variance is shared within a token. */
typedef struct speaker {
    affine events[EVENTS];
} speaker;

speaker random_speaker(size_t size, sst_random *random);
/* One whose events share a covariance, so that the pooled estimator's truth is the paper's. */
speaker even_speaker(size_t size, sst_random *random);
sst_structure *true_structure(const speaker *who, sst_distance distance);

/* Adds `tokens[e]` tokens of each event, passed through `map` unless it is NULL. */
void speak(sst_utterance *utterance, const speaker *who, const size_t *tokens, const affine *map,
           uint64_t seed);
sst_structure *estimate(const speaker *who, size_t tokens, const affine *map, uint64_t seed,
                        const sst_structure_options *options);

sst_structure_options default_options(void);
double largest_difference(const double *first, const double *second, size_t count);

#define ck_assert_fails(call, status, words)                                                       \
    do {                                                                                           \
        ck_assert_int_eq(call, status);                                                            \
        ck_assert_msg(strstr(sst_error_message(), words), "%s", sst_error_message());              \
    } while (0)

void add_distance_tests(Suite *suite);
void add_estimate_tests(Suite *suite);
void add_pooled_tests(Suite *suite);
void add_comparing_tests(Suite *suite);
void add_scale_tests(Suite *suite);
void add_event_tests(Suite *suite);
void add_boundary_tests(Suite *suite);
void add_object_tests(Suite *suite);

#endif
