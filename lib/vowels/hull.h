/* The area of a convex hull in the plane. */
#ifndef SST_VOWELS_HULL_H
#define SST_VOWELS_HULL_H

#include <stddef.h>

typedef struct sst_corner {
    double x, y;
} sst_corner;

/* `corners` holds `count` points, and room for as many again as workspace. It is reordered. */
double sst_hull_area(sst_corner *corners, size_t count);

#endif
