/* The F1-F2 vowel chart. */
#ifndef DRAW_VOWELS_H
#define DRAW_VOWELS_H

#include "draw/panel.h"

#include <speechstruct/measure.h>

/* One vowel of one speaker, or of all. */
typedef struct cloud {
    size_t vowel;   /* its index among all the picture's vowels */
    GArray *tokens; /* points: F2 across, F1 down */
    GArray *path;   /* with trajectories, the mean at each point */
    point mean;
    double xx, xy, yy; /* the covariance; zero for fewer than three tokens */
} cloud;

typedef struct vowel_space {
    char *title;
    GArray *clouds;
    size_t token_count;
} vowel_space;

typedef struct vowel_chart {
    sst_vowel_scale scale;
    bool stressed_only, pool, no_tokens, trajectories;
    vowel_space *spaces;
    size_t space_count;
    char **labels; /* for each vowel */
} vowel_chart;

/* Sorts the counted tokens into spaces and clouds. Release the chart even after a failure. */
sst_status vowel_chart_fill(vowel_chart *chart, const sst_vowels *vowels, const figure *options);
void vowel_chart_release(vowel_chart *chart);

sst_status draw_vowels(const figure *options, const vowel_chart *chart);

#endif
