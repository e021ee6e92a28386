/* The MDS charts of several matrices, each turned to lie on the mean of those before it. */
#ifndef DRAW_ATLAS_H
#define DRAW_ATLAS_H

#include "draw/matrices.h"

typedef struct chart {
    double *points; /* x and y of each */
    size_t *places; /* each point's index among the atlas's places */
    double stress;
} chart;

/* One event, wherever the charts have it. */
typedef struct place {
    const char *label;
    double mean[2];
    size_t visits;
} place;

typedef struct atlas {
    const matrix_set *set;
    chart *charts;
    place *places;
    size_t place_count;
    bool as_vowel_chart; /* front vowels are on the left, and high ones at the top */
} atlas;

/* Release the atlas even after a failure. */
sst_status atlas_make(sst_job *job, atlas *made, const matrix_set *set, sst_chart_method method);
void atlas_release(atlas *made);

/* From charts.c: all the charts in one panel, whose top left corner is the origin. */
void paint_atlas(canvas *page, const atlas *made);

#endif
