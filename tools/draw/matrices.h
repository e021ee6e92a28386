/* The pictures of distance matrices: trees, charts and the matrices themselves. */
#ifndef DRAW_MATRICES_H
#define DRAW_MATRICES_H

#include "draw/figure.h"

#include <speechstruct/chart.h>

typedef struct matrix {
    const char *title;
    size_t count;
    const char *const *names;  /* by which points are matched between matrices */
    const char *const *labels; /* what is shown for them */
    const double *distances;
} matrix;

typedef struct matrix_set {
    const matrix *items;
    size_t count;
    const char *unit; /* " (√nat)", or empty */
    bool of_phones;   /* and not of speakers */
} matrix_set;

sst_status draw_trees(const figure *options, const matrix_set *set);

/* All in one panel, unless `apart`. */
sst_status draw_charts(const figure *options, const matrix_set *set, sst_chart_method method,
                       bool apart);

/* Rows follow Ward's tree, unless `keep_order`. */
sst_status draw_heat_maps(const figure *options, const matrix_set *set, bool keep_order);

#endif
