/* One line of text. It is never read as markup, and bytes that are not UTF-8 show as U+FFFD. */
#ifndef DRAW_TEXT_H
#define DRAW_TEXT_H

#include "draw/shapes.h"

typedef struct text_style {
    double size; /* in points */
    colour ink;
    bool bold;
    bool upward; /* turned to read from the bottom up */
    bool halo;   /* edged with white, to stand out from what lies behind */
} text_style;

#define TICK_TEXT ((text_style){.size = 7})
#define PLAIN_TEXT ((text_style){.size = 8})
#define PHONE_TEXT ((text_style){.size = 9})

/* Where the given point lies, as seen from the text on the page. */
typedef enum anchor {
    CENTRE,
    LEFT,
    RIGHT,
    ABOVE,
    BELOW
} anchor;

/* The length of the line, whichever way it is turned. */
double text_length(canvas *page, const char *text, text_style style);
double longest_text(canvas *page, const char *const *texts, size_t count, text_style style);

void text_draw(canvas *page, const char *text, text_style style, double x, double y, anchor at);

#endif
