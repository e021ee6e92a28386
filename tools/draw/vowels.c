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
            const GArray *shown = chart->trajectories ? c->path
                                  : chart->no_tokens  ? NULL
                                                      : c->tokens;
            for (int sign = -1; !chart->trajectories && sign <= 1; sign += 2) {
                range_include(&x, c->mean.x + sign * sqrt(c->xx));
                range_include(&y, c->mean.y + sign * sqrt(c->yy));
            }
            for (guint i = 0; shown && i < shown->len; i++) {
                range_include(&x, g_array_index(shown, point, i).x);
                range_include(&y, g_array_index(shown, point, i).y);
            }
        }
    x = range_padded(x, chart->trajectories ? 0.1 : 0.05);
    y = range_padded(y, chart->trajectories ? 0.1 : 0.05);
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

/* An arrow through the path's points. Returns where it starts. */
static point paint_path(canvas *page, const panel *plot, const GArray *path, colour ink) {
    const double head = 5;
    point *on = g_new(point, path->len);
    cairo_new_path(page->cairo);
    for (guint p = 0; p < path->len; p++) {
        on[p] = panel_point(plot, g_array_index(path, point, p).x, g_array_index(path, point, p).y);
        cairo_line_to(page->cairo, on[p].x, on[p].y);
    }
    stroke(page, ink, 1.1);
    point start = on[0], tip = on[path->len - 1], from = start;
    for (guint p = 0; p + 1 < path->len; p++) {
        draw_dot(page, on[p], p ? 1 : 1.8, ink, 1);
        from = hypot(tip.x - on[p].x, tip.y - on[p].y) > head / 2 ? on[p] : from;
    }
    g_free(on);
    double angle = atan2(from.y - tip.y, from.x - tip.x);
    cairo_move_to(page->cairo, tip.x - cos(angle), tip.y - sin(angle));
    for (int sign = -1; sign <= 1; sign += 2)
        cairo_line_to(page->cairo, tip.x + head * cos(angle + sign * 0.5),
                      tip.y + head * sin(angle + sign * 0.5));
    cairo_fill(page->cairo);
    return start;
}

static void paint_paths(canvas *page, const panel *plot, const vowel_chart *chart,
                        const vowel_space *space, const colour *inks) {
    guint count = space->clouds->len;
    callout *labels = g_new(callout, count);
    point *starts = g_new(point, count);
    for (guint k = 0; k < count; k++) {
        const cloud *c = cloud_at(space, k);
        starts[k] = paint_path(page, plot, c->path, inks[c->vowel]);
        labels[k] = (callout){chart->labels[c->vowel], starts[k], inks[c->vowel]};
    }
    draw_callouts(page, plot->area, labels, count, (text_style){.size = 9, .bold = true}, starts,
                  count);
    g_free(labels);
    g_free(starts);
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
        (chart->trajectories ? paint_paths : paint_space)(page, &plot, chart, &chart->spaces[s],
                                                          inks);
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
