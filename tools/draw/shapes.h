/* Colours, lines and markers. */
#ifndef DRAW_SHAPES_H
#define DRAW_SHAPES_H

#include "draw/figure.h"

typedef struct point {
    double x, y;
} point;

typedef struct box {
    double x, y, width, height;
} box;

/* 0xRRGGBB */
typedef unsigned colour;
enum {
    BLACK = 0x000000,
    DARK_GREY = 0x555555,
    GREY = 0xa0a0a0,
    PALE_GREY = 0xe6e6e6,
    WHITE = 0xffffff,
    SERIES_COUNT = 7
};

/* Okabe and Ito's colours, which readers with any common colour blindness can tell apart. */
colour series_colour(size_t series);

/* One of those for each place, so that neighbours differ. Release with g_free(). */
colour *spread_colours(const point *places, size_t count);

/* From pale at 0 to dark at 1, steadily, so that it reads the same in grey. */
colour ramp_colour(double fraction);

void use_colour(canvas *page, colour ink, double opacity);

/* Strokes the current path. */
void stroke(canvas *page, colour ink, double width);
void draw_line(canvas *page, point from, point to, colour ink, double width);
void fill_box(canvas *page, box area, colour ink);
void frame_box(canvas *page, box area);
void draw_dot(canvas *page, point centre, double radius, colour ink, double opacity);

/* Each series has a shape as well as a colour. */
void draw_marker(canvas *page, point centre, size_t series);

box box_grown(box area, double margin);

#endif
