#ifndef TESTS_UNIT_VOWELS_SUITE_H
#define TESTS_UNIT_VOWELS_SUITE_H

#include "unit/runner.h"

#include <speechstruct/measure.h>

#include <math.h>
#include <stdlib.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))

enum {
    FRAMES = 100
};

/* Resonance k, from 0, rises in a straight line. */
double ramp(double time, size_t k);
sst_tracks *ramp_tracks(size_t first, size_t count);

void add_tier(sst_vowels *vowels, const char *speaker, const sst_interval *intervals, size_t count);
/* Frees the tracks. */
void finish_with(sst_vowels *vowels, sst_tracks *tracks);
/* Ann's vowels, with points at 0, 20% and 100%. It is left unfinished if `tracks` is NULL. */
sst_vowels *measured(const sst_interval *intervals, size_t count, sst_tracks *tracks);

void add_measure_tests(Suite *suite);
void add_context_tests(Suite *suite);
void add_revise_tests(Suite *suite);
void add_merger_tests(Suite *suite);

#endif
