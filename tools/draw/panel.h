/* A rectangle with a scale on each side, and its axes. */
#ifndef DRAW_PANEL_H
#define DRAW_PANEL_H

#include "draw/text.h"

/* The values at the left and right, or at the bottom and top. They may run backward. */
typedef struct range {
    double from, to;
} range;

#define EMPTY_RANGE ((range){INFINITY, -INFINITY})

typedef struct panel {
    box area;
    range x, y;
} panel;

typedef enum side {
    BOTTOM_SIDE,
    LEFT_SIDE,
    RIGHT_SIDE
} side;

/* Room for an axis beside a panel, and for a heading above it. */
enum {
    AXIS_ROOM = 44,
    HEADING_ROOM = 18
};

void range_include(range *values, double value);

/* Widened at each end by a fraction of itself, and never of no length. */
range range_padded(range values, double fraction);

point panel_point(const panel *plot, double x, double y);

/* The line, ticks and numbers of one side. `title` may be NULL. */
void panel_axis(canvas *page, const panel *plot, side where, const char *title);

/* Centred above the panel, and made smaller if it is wider. */
void panel_heading(canvas *page, const panel *plot, const char *text);

/* Drawing stays inside the panel until cairo_restore(). */
void panel_clip(canvas *page, const panel *plot);

/* Where panel `index` of `count` goes, in rows about as wide as a page with `gap` between them. */
box grid_cell(size_t index, size_t count, double width, double height, point gap);

#endif
