#include "draw/shapes.h"

#include <math.h>

colour series_colour(size_t series) {
    static const colour colours[SERIES_COUNT] = {0x0072b2, 0xd55e00, 0x009e73, 0xcc79a7,
                                                 0xe69f00, 0x56b4e9, 0x000000};
    return colours[series % SERIES_COUNT];
}

/* Each place in turn takes the colour whose nearest bearer so far is furthest off. */
colour *spread_colours(const point *places, size_t count) {
    colour *inks = g_new0(colour, count);
    for (size_t k = 0; k < count; k++) {
        double furthest = -1;
        for (size_t series = 0; series < SERIES_COUNT; series++) {
            double nearest = INFINITY;
            for (size_t j = 0; j < k; j++)
                if (inks[j] == series_colour(series))
                    nearest =
                        fmin(nearest, hypot(places[k].x - places[j].x, places[k].y - places[j].y));
            if (nearest > furthest) {
                furthest = nearest;
                inks[k] = series_colour(series);
            }
        }
    }
    return inks;
}

colour ramp_colour(double fraction) {
    static const colour stops[] = {0xfffce8, 0xc2e3c4, 0x5fb4c4, 0x246ba8, 0x10214f};
    const size_t last = sizeof stops / sizeof *stops - 1;
    double place = fmin(fmax(fraction, 0), 1) * (double)last;
    size_t below = place < (double)last ? (size_t)place : last - 1;
    colour mixed = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        double from = stops[below] >> shift & 255, to = stops[below + 1] >> shift & 255;
        mixed |= (colour)lround(from + (to - from) * (place - (double)below)) << shift;
    }
    return mixed;
}

void use_colour(canvas *page, colour ink, double opacity) {
    cairo_set_source_rgba(page->cairo, (ink >> 16) / 255.0, (ink >> 8 & 255) / 255.0,
                          (ink & 255) / 255.0, opacity);
}

void stroke(canvas *page, colour ink, double width) {
    use_colour(page, ink, 1);
    cairo_set_line_width(page->cairo, width);
    cairo_stroke(page->cairo);
}

void draw_line(canvas *page, point from, point to, colour ink, double width) {
    cairo_move_to(page->cairo, from.x, from.y);
    cairo_line_to(page->cairo, to.x, to.y);
    stroke(page, ink, width);
}

void fill_box(canvas *page, box area, colour ink) {
    cairo_rectangle(page->cairo, area.x, area.y, area.width, area.height);
    use_colour(page, ink, 1);
    cairo_fill(page->cairo);
}

void frame_box(canvas *page, box area) {
    cairo_rectangle(page->cairo, area.x, area.y, area.width, area.height);
    stroke(page, BLACK, 0.6);
}

void draw_dot(canvas *page, point centre, double radius, colour ink, double opacity) {
    cairo_new_path(page->cairo);
    cairo_arc(page->cairo, centre.x, centre.y, radius, 0, 2 * M_PI);
    use_colour(page, ink, opacity);
    cairo_fill(page->cairo);
}

void draw_marker(canvas *page, point centre, size_t series) {
    static const struct {
        int corners;
        double degrees, radius;
    } shapes[SERIES_COUNT] = {{32, 0, 2.5}, {3, -90, 3.4}, {4, 45, 3.1}, {4, 0, 3.1},
                              {3, 90, 3.4}, {3, 180, 3.4}, {3, 0, 3.4}};
    series %= SERIES_COUNT;
    cairo_new_path(page->cairo);
    for (int k = 0; k < shapes[series].corners; k++) {
        double angle = M_PI * (shapes[series].degrees / 180 + 2.0 * k / shapes[series].corners);
        cairo_line_to(page->cairo, centre.x + shapes[series].radius * cos(angle),
                      centre.y + shapes[series].radius * sin(angle));
    }
    cairo_close_path(page->cairo);
    use_colour(page, series_colour(series), 1);
    cairo_fill_preserve(page->cairo);
    stroke(page, WHITE, 0.3);
}

box box_grown(box area, double margin) {
    return (box){area.x - margin, area.y - margin, area.width + 2 * margin,
                 area.height + 2 * margin};
}
