#include "draw/panel.h"

#include <math.h>
#include <stdio.h>

static const double TICK = 3, GAP = 2.5, PAGE_WIDTH = 520;

void range_include(range *values, double value) {
    *values = (range){fmin(values->from, value), fmax(values->to, value)};
}

range range_padded(range values, double fraction) {
    if (values.from > values.to)
        return (range){0, 1};
    double length = values.to - values.from, largest = fmax(fabs(values.from), fabs(values.to));
    double margin = length > 1e-6 * largest ? fraction * length : largest ? largest / 10 : 1;
    return (range){values.from - margin, values.to + margin};
}

point panel_point(const panel *plot, double x, double y) {
    box a = plot->area;
    return (point){a.x + a.width * (x - plot->x.from) / (plot->x.to - plot->x.from),
                   a.y + a.height * (plot->y.to - y) / (plot->y.to - plot->y.from)};
}

/* The least of 1, 2 or 5 times a power of ten that is at least `least`. */
static double round_step(double least) {
    double power = pow(10, floor(log10(least))), leading = least / power;
    return power * (leading <= 1 ? 1 : leading <= 2 ? 2 : leading <= 5 ? 5 : 10);
}

static void spell_tick(char *text, size_t size, double value, double step) {
    int decimals = (int)fmax(0, -floor(log10(step) + 1e-9));
    snprintf(text, size, "%s%.*f", value < 0 ? "\u2212" : "", decimals, fabs(value));
}

static double choose_step(canvas *page, range values, double length, bool across) {
    double span = fabs(values.to - values.from), step = round_step(span * 20 / length);
    if (!across)
        return step;
    char widest[64];
    spell_tick(widest, sizeof widest, -fmax(fabs(values.from), fabs(values.to)), step);
    return round_step(span * fmax(28, text_length(page, widest, TICK_TEXT) + 4) / length);
}

void panel_axis(canvas *page, const panel *plot, side where, const char *title) {
    box a = plot->area;
    bool across = where == BOTTOM_SIDE;
    range values = across ? plot->x : plot->y;
    double step = choose_step(page, values, across ? a.width : a.height, across);
    double edge = across ? a.y + a.height : where == LEFT_SIDE ? a.x : a.x + a.width;
    double out = where == LEFT_SIDE ? -1 : 1, depth = across ? TICK_TEXT.size : 0;
    anchor at = across ? ABOVE : where == LEFT_SIDE ? RIGHT : LEFT;
    long last = lround(floor(fmax(values.from, values.to) / step + 1e-6));
    for (long k = lround(ceil(fmin(values.from, values.to) / step - 1e-6)); k <= last; k++) {
        double value = (double)k * step;
        point on = panel_point(plot, value, value), way = across ? (point){0, 1} : (point){out, 0};
        on = across ? (point){on.x, edge} : (point){edge, on.y};
        draw_line(page, on, (point){on.x + TICK * way.x, on.y + TICK * way.y}, BLACK, 0.6);
        char text[64];
        spell_tick(text, sizeof text, value, step);
        text_draw(page, text, TICK_TEXT, on.x + (TICK + GAP) * way.x, on.y + (TICK + GAP) * way.y,
                  at);
        depth = across ? depth : fmax(depth, text_length(page, text, TICK_TEXT));
    }
    draw_line(page, across ? (point){a.x, edge} : (point){edge, a.y},
              across ? (point){a.x + a.width, edge} : (point){edge, a.y + a.height}, BLACK, 0.6);
    double beyond = edge + out * (TICK + 3 * GAP + depth);
    text_style style = PLAIN_TEXT;
    style.upward = !across;
    if (title)
        text_draw(page, title, style, across ? a.x + a.width / 2 : beyond,
                  across ? beyond : a.y + a.height / 2, at);
}

void panel_heading(canvas *page, const panel *plot, const char *text) {
    text_style style = PLAIN_TEXT;
    style.size *= fmin(1, plot->area.width / fmax(1, text_length(page, text, style)));
    text_draw(page, text, style, plot->area.x + plot->area.width / 2, plot->area.y - 5, BELOW);
}

void panel_clip(canvas *page, const panel *plot) {
    cairo_save(page->cairo);
    cairo_rectangle(page->cairo, plot->area.x, plot->area.y, plot->area.width, plot->area.height);
    cairo_clip(page->cairo);
}

box grid_cell(size_t index, size_t count, double width, double height, point gap) {
    double across = width + gap.x, down = height + gap.y;
    double most = fmax(floor((PAGE_WIDTH + gap.x) / across),
                       round(sqrt((double)count * down / across / 1.5)));
    size_t rows = (size_t)ceil((double)count / fmax(most, 1)), columns = (count + rows - 1) / rows;
    size_t row = index / columns, column = index % columns;
    return (box){(double)column * across, (double)row * down, width, height};
}
