#include "draw/vowels.h"

#include "draw/callouts.h"

#include <math.h>

enum {
    MOST_DOTS = 5000, /* in a panel; the ellipses still come from every token */
    ELLIPSE_POINTS = 72
};

static const cloud *cloud_at(const vowel_space *space, guint index) {
    return &g_array_index(space->clouds, cloud, index);
}

/* Both axes run backward, so that the chart stands as the mouth does. */
static panel fit_panel(const vowel_chart *chart) {
    range x = EMPTY_RANGE, y = EMPTY_RANGE;
    for (const vowel_space *s = chart->spaces; s < chart->spaces + chart->space_count; s++)
        for (guint k = 0; k < s->clouds->len; k++) {
            const cloud *c = cloud_at(s, k);
            for (int sign = -1; sign <= 1; sign += 2) {
                range_include(&x, c->mean.x + sign * sqrt(c->xx));
                range_include(&y, c->mean.y + sign * sqrt(c->yy));
            }
            for (guint i = 0; !chart->no_tokens && i < c->tokens->len; i++) {
                range_include(&x, g_array_index(c->tokens, point, i).x);
                range_include(&y, g_array_index(c->tokens, point, i).y);
            }
        }
    x = range_padded(x, 0.05);
    y = range_padded(y, 0.05);
    return (panel){.x = {x.to, x.from}, .y = {y.to, y.from}};
}

/* A vowel keeps one colour in every panel, chosen by where it first appears. */
static colour *choose_colours(const vowel_chart *chart, const panel *plot) {
    size_t count = g_strv_length(chart->labels);
    point *places = g_new0(point, count);
    for (size_t s = chart->space_count; s-- > 0;)
        for (guint k = 0; k < chart->spaces[s].clouds->len; k++) {
            const cloud *c = cloud_at(&chart->spaces[s], k);
            places[c->vowel] = panel_point(plot, c->mean.x, c->mean.y);
        }
    colour *inks = spread_colours(places, count);
    g_free(places);
    return inks;
}

/* One standard deviation: the unit circle through the covariance's Cholesky factor. */
static void paint_ellipse(canvas *page, const panel *plot, const cloud *c, colour ink) {
    if (!(c->xx > 0))
        return;
    double a = sqrt(c->xx), b = c->xy / a, d = sqrt(fmax(0, c->yy - b * b));
    cairo_new_path(page->cairo);
    for (int k = 0; k < ELLIPSE_POINTS; k++) {
        double u = cos(2 * M_PI * k / ELLIPSE_POINTS), v = sin(2 * M_PI * k / ELLIPSE_POINTS);
        point on = panel_point(plot, c->mean.x + a * u, c->mean.y + b * u + d * v);
        cairo_line_to(page->cairo, on.x, on.y);
    }
    cairo_close_path(page->cairo);
    stroke(page, ink, 0.8);
}

static void paint_space(canvas *page, const panel *plot, const vowel_chart *chart,
                        const vowel_space *space, const colour *inks) {
    guint count = space->clouds->len, stride = (guint)(space->token_count / MOST_DOTS + 1);
    bool crowded = space->token_count > 1000;
    for (guint k = 0; !chart->no_tokens && k < count; k++) {
        const cloud *c = cloud_at(space, k);
        for (guint i = 0; i < c->tokens->len; i += stride) {
            point token = g_array_index(c->tokens, point, i);
            draw_dot(page, panel_point(plot, token.x, token.y), crowded ? 0.7 : 1, inks[c->vowel],
                     crowded ? 0.25 : 0.4);
        }
    }
    callout *labels = g_new(callout, count);
    for (guint k = 0; k < count; k++) {
        const cloud *c = cloud_at(space, k);
        paint_ellipse(page, plot, c, inks[c->vowel]);
        labels[k] = (callout){chart->labels[c->vowel], panel_point(plot, c->mean.x, c->mean.y),
                              inks[c->vowel]};
    }
    draw_callouts(page, plot->area, labels, count, (text_style){.size = 9, .bold = true}, NULL, 0);
    g_free(labels);
}

static void paint(canvas *page, const void *picture) {
    static const char *const units[] = {"Hz", "Bark", "Lobanov z-score", "Nearey log ratio"};
    const vowel_chart *chart = picture;
    size_t count = chart->space_count;
    double width = figure_width(page, count == 1 ? 240 : count == 2 ? 210 : 150);
    double height = figure_height(page, 0.85 * width);
    char *across = g_strdup_printf("F2 (%s)", units[chart->scale]);
    char *down = g_strdup_printf("F1 (%s)", units[chart->scale]);
    panel plot = fit_panel(chart);
    plot.area = (box){0, 0, width, height};
    colour *inks = choose_colours(chart, &plot);
    for (size_t s = 0; s < count; s++) {
        plot.area = grid_cell(s, count, width, height, (point){18, AXIS_ROOM + HEADING_ROOM - 8});
        paint_space(page, &plot, chart, &chart->spaces[s], inks);
        frame_box(page, plot.area);
        panel_axis(page, &plot, BOTTOM_SIDE, across);
        if (plot.area.x == 0)
            panel_axis(page, &plot, LEFT_SIDE, down);
        panel_heading(page, &plot, chart->spaces[s].title);
    }
    g_free(inks);
    g_free(across);
    g_free(down);
}

sst_status draw_vowels(const figure *options, const vowel_chart *chart) {
    return figure_save(options, paint, chart);
}
