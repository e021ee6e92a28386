/* Labels for scattered points, placed clear of each other and of the markers. */
#ifndef DRAW_CALLOUTS_H
#define DRAW_CALLOUTS_H

#include "draw/text.h"

typedef struct callout {
    const char *text;
    point target;
    colour ink;
} callout;

/* A label sits on its target if no marker is there, and otherwise as near as it can, inside `area`
 * if possible. One that had to go far is joined to its target by a line. */
void draw_callouts(canvas *page, box area, const callout *labels, size_t count, text_style style,
                   const point *markers, size_t marker_count);

#endif
