/* Andrew's monotone chain. */
#include "vowels/hull.h"

#include <stdlib.h>

static int left_to_right(const void *first, const void *second) {
    const sst_corner *a = first, *b = second;
    if (a->x != b->x)
        return a->x < b->x ? -1 : 1;
    return (a->y > b->y) - (a->y < b->y);
}

/* Twice the signed area of a triangle; positive for a left turn. */
static double turn(sst_corner a, sst_corner b, sst_corner c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

/* The area between the lower (side 1) or upper (side -1) chain and the line joining its ends. */
static double half_area(const sst_corner *sorted, size_t count, double side, sst_corner *chain) {
    size_t length = 0;
    for (size_t i = 0; i < count; i++) {
        while (length >= 2 && side * turn(chain[length - 2], chain[length - 1], sorted[i]) <= 0)
            length--;
        chain[length++] = sorted[i];
    }
    double area = 0;
    for (size_t i = 2; i < length; i++)
        area += side * turn(chain[0], chain[i - 1], chain[i]) / 2;
    return area;
}

double sst_hull_area(sst_corner *corners, size_t count) {
    qsort(corners, count, sizeof *corners, left_to_right);
    return half_area(corners, count, 1, corners + count) +
           half_area(corners, count, -1, corners + count);
}
