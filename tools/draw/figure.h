/* A picture's options, and its way to a file. Lengths are in points, and y runs down the page. */
#ifndef DRAW_FIGURE_H
#define DRAW_FIGURE_H

#include "corpus/job.h"

#include <pango/pangocairo.h>

/* How phone labels are spelt, for turning them into IPA. */
typedef enum notation {
    NOTATION_AUTO,
    NOTATION_ARPABET,
    NOTATION_SAMPA,
    NOTATION_WRITTEN
} notation;

typedef struct figure {
    sst_job *job;
    const char *title, *font;
    double width, height; /* of a panel in millimetres, or 0 to suit the picture */
    int dpi;
    notation notation;
} figure;

typedef struct canvas {
    cairo_t *cairo;
    PangoLayout *layout;
    const figure *figure;
} canvas;

/* Paints anywhere: the page is cut to fit. It is called twice, first to measure. */
typedef void (*painter)(canvas *page, const void *picture);

/* Sets the defaults and adds the options. */
void add_figure_options(sst_job *job, figure *options);

/* Refuses an output of no known format, and a system that has no font. */
sst_status figure_check(const figure *options);

/* The size of a panel that the user asked for, or else `usual`. */
double figure_width(const canvas *page, double usual);
double figure_height(const canvas *page, double usual);

sst_status figure_save(const figure *options, painter paint, const void *picture);

#endif
