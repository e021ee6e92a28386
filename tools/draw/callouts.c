#include "draw/callouts.h"

#include <math.h>

enum {
    DIRECTIONS = 16,
    RINGS_INSIDE = 16 /* after so many, a label may leave the panel */
};

static const double MARKER_RADIUS = 3, RING_STEP = 3.5, LEADER_FROM = 6;

static bool overlap(box a, box b) {
    return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height &&
           b.y < a.y + a.height;
}

static point nearest_in(box area, point to) {
    return (point){fmin(fmax(to.x, area.x), area.x + area.width),
                   fmin(fmax(to.y, area.y), area.y + area.height)};
}

static double gap_between(box area, point to) {
    point nearest = nearest_in(area, to);
    return hypot(nearest.x - to.x, nearest.y - to.y);
}

static bool inside(box inner, box outer) {
    return inner.x >= outer.x && inner.x + inner.width <= outer.x + outer.width &&
           inner.y >= outer.y && inner.y + inner.height <= outer.y + outer.height;
}

static bool is_free(box place, const GArray *taken) {
    for (guint k = 0; k < taken->len; k++)
        if (overlap(place, g_array_index(taken, box, k)))
            return false;
    return true;
}

/* How far a place is from the other targets, any of which a reader might take it to name. */
static double clearance(box place, const callout *labels, size_t count, size_t own) {
    double least = INFINITY;
    for (size_t k = 0; k < count; k++)
        if (k != own)
            least = fmin(least, gap_between(place, labels[k].target));
    return least;
}

static box on_ring(box centred, int ring, int direction) {
    double angle = 2 * M_PI * direction / DIRECTIONS, reach = ring * RING_STEP;
    double dx = cos(angle), dy = -sin(angle), square = fmax(fabs(dx), fabs(dy));
    centred.x += dx * (centred.width / 2 / square + reach);
    centred.y += dy * (centred.height / 2 / square + reach);
    return centred;
}

static box find_place(box centred, box area, const GArray *taken, const callout *labels,
                      size_t count, size_t own) {
    if (is_free(centred, taken))
        return centred;
    for (int ring = 1;; ring++) {
        box best = centred;
        double most = -1;
        for (int direction = 0; direction < DIRECTIONS; direction++) {
            box place = on_ring(centred, ring, direction);
            if ((ring <= RINGS_INSIDE && !inside(place, area)) || !is_free(place, taken))
                continue;
            double room = clearance(place, labels, count, own);
            if (room > most) {
                most = room;
                best = place;
            }
        }
        if (most >= 0)
            return best;
    }
}

void draw_callouts(canvas *page, box area, const callout *labels, size_t count, text_style style,
                   const point *markers, size_t marker_count) {
    GArray *taken = g_array_new(FALSE, FALSE, sizeof(box));
    for (size_t k = 0; k < marker_count; k++) {
        box marker = box_grown((box){markers[k].x, markers[k].y, 0, 0}, MARKER_RADIUS);
        g_array_append_val(taken, marker);
    }
    for (size_t k = 0; k < count; k++) {
        point target = labels[k].target;
        double width = text_length(page, labels[k].text, style) + 1, height = style.size;
        box centred = {target.x - width / 2, target.y - height / 2, width, height};
        box place = find_place(centred, area, taken, labels, count, k);
        g_array_append_val(taken, place);
        double gap = gap_between(place, target);
        if (gap > LEADER_FROM || gap > clearance(place, labels, count, k))
            draw_line(page, target, nearest_in(place, target), DARK_GREY, 0.35);
    }
    style.halo = true;
    for (size_t k = 0; k < count; k++) {
        box place = g_array_index(taken, box, marker_count + k);
        style.ink = labels[k].ink;
        text_draw(page, labels[k].text, style, place.x + place.width / 2,
                  place.y + place.height / 2, CENTRE);
    }
    g_array_free(taken, TRUE);
}
