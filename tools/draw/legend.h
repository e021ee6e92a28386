/* A row of keys with their meanings, which wraps when it reaches the right of its panel. */
#ifndef DRAW_LEGEND_H
#define DRAW_LEGEND_H

#include "draw/panel.h"

typedef struct legend {
    double left, right;
    point next;
} legend;

/* Below a panel's bottom axis. */
legend legend_below(box area);

/* Writes a meaning, and gives the centre of the room, `key_width` wide, that is left for its key.
 */
point legend_add(canvas *page, legend *keys, double key_width, const char *meaning);

#endif
