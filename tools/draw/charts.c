/* Aligned MDS charts, as in Fig. 5 and 7 of the paper. */
#include "draw/atlas.h"
#include "draw/callouts.h"
#include "draw/legend.h"

#include <math.h>

static range widened(range values, double length) {
    double middle = (values.from + values.to) / 2;
    return (range){middle - length / 2, middle + length / 2};
}

/* A panel that holds every chart, with a unit as long upward as across. */
static panel fit_panel(canvas *page, const atlas *a, double usual_width) {
    range x = EMPTY_RANGE, y = EMPTY_RANGE;
    for (size_t k = 0; k < a->set->count; k++)
        for (size_t i = 0; i < a->set->items[k].count; i++) {
            range_include(&x, a->charts[k].points[2 * i]);
            range_include(&y, a->charts[k].points[2 * i + 1]);
        }
    x = range_padded(x, 0.1);
    double across = x.to - x.from, upward = 1.26 * (y.to - y.from);
    double width = figure_width(page, usual_width * fmax(1, sqrt((double)a->place_count / 25)));
    double height = figure_height(page, width * fmin(fmax(upward / across, 0.6), 1.2));
    double per_point = fmax(across / width, upward / height);
    return (panel){
        {0, 0, width, height}, widened(x, per_point * width), widened(y, per_point * height)};
}

static void paint_axes(canvas *page, const panel *plot, const atlas *a) {
    char *first =
        g_strconcat(a->as_vowel_chart ? "Front to back" : "Dimension 1", a->set->unit, NULL);
    char *second =
        g_strconcat(a->as_vowel_chart ? "Low to high" : "Dimension 2", a->set->unit, NULL);
    frame_box(page, plot->area);
    panel_axis(page, plot, BOTTOM_SIDE, first);
    if (plot->area.x == 0)
        panel_axis(page, plot, LEFT_SIDE, second);
    g_free(first);
    g_free(second);
}

static char *describe(const atlas *a, size_t k) {
    const char *title = a->set->items[k].title;
    return g_strdup_printf(*title ? "%s (stress %.1f%%)" : "%sStress %.1f%%", title,
                           100 * a->charts[k].stress);
}

static point position(const panel *plot, const double *coordinates) {
    return panel_point(plot, coordinates[0], coordinates[1]);
}

static void paint_apart(canvas *page, const void *picture) {
    const atlas *a = picture;
    size_t charts = a->set->count;
    panel plot = fit_panel(page, a, charts > 2 ? 150 : 210);
    for (size_t k = 0; k < charts; k++) {
        const matrix *m = &a->set->items[k];
        plot.area = grid_cell(k, charts, plot.area.width, plot.area.height,
                              (point){18, AXIS_ROOM + HEADING_ROOM - 8});
        paint_axes(page, &plot, a);
        char *heading = describe(a, k);
        panel_heading(page, &plot, heading);
        point *markers = g_new(point, m->count);
        callout *labels = g_new(callout, m->count);
        for (size_t i = 0; i < m->count; i++) {
            markers[i] = position(&plot, a->charts[k].points + 2 * i);
            labels[i] = (callout){m->labels[i], markers[i], BLACK};
            draw_marker(page, markers[i], 0);
        }
        draw_callouts(page, plot.area, labels, m->count, PHONE_TEXT, markers, m->count);
        g_free(labels);
        g_free(markers);
        g_free(heading);
    }
}

/* Few enough structures to tell apart get a marker each, tied to the mean of each event. */
static void paint_series(canvas *page, const atlas *a, const panel *plot, GArray *markers) {
    for (size_t k = 0; k < a->set->count; k++)
        for (size_t i = 0; i < a->set->items[k].count; i++) {
            point at = position(plot, a->charts[k].points + 2 * i);
            draw_line(page, at, position(plot, a->places[a->charts[k].places[i]].mean), GREY, 0.6);
            g_array_append_val(markers, at);
        }
    legend keys = legend_below(plot->area);
    for (size_t k = 0, drawn = 0; k < a->set->count; k++) {
        for (size_t i = 0; i < a->set->items[k].count; i++)
            draw_marker(page, g_array_index(markers, point, drawn++), k);
        char *meaning = describe(a, k);
        draw_marker(page, legend_add(page, &keys, 6, meaning), k);
        g_free(meaning);
    }
}

/* More become a cloud for each event. */
static void paint_clouds(canvas *page, const atlas *a, const panel *plot, const colour *inks) {
    double stress = 0;
    for (size_t k = 0; k < a->set->count; k++) {
        stress += a->charts[k].stress / (double)a->set->count;
        for (size_t i = 0; i < a->set->items[k].count; i++)
            draw_dot(page, position(plot, a->charts[k].points + 2 * i), 1.2,
                     inks[a->charts[k].places[i]], 0.4);
    }
    char *heading =
        g_strdup_printf("%zu structures (mean stress %.1f%%)", a->set->count, 100 * stress);
    panel_heading(page, plot, heading);
    g_free(heading);
}

void paint_atlas(canvas *page, const atlas *made) {
    panel plot = fit_panel(page, made, made->set->count > SERIES_COUNT ? 320 : 240);
    paint_axes(page, &plot, made);
    GArray *markers = g_array_new(FALSE, FALSE, sizeof(point));
    bool clouds = made->set->count > SERIES_COUNT;
    point *means = g_new(point, made->place_count);
    for (size_t p = 0; p < made->place_count; p++)
        means[p] = position(&plot, made->places[p].mean);
    colour *inks = spread_colours(means, made->place_count);
    if (clouds)
        paint_clouds(page, made, &plot, inks);
    else {
        paint_series(page, made, &plot, markers);
        g_array_append_vals(markers, means, (guint)made->place_count);
    }
    callout *labels = g_new(callout, made->place_count);
    for (size_t p = 0; p < made->place_count; p++)
        labels[p] = (callout){made->places[p].label, means[p], clouds ? inks[p] : BLACK};
    draw_callouts(page, plot.area, labels, made->place_count,
                  (text_style){.size = clouds ? 10 : 9, .bold = clouds},
                  (const point *)markers->data, markers->len);
    g_free(labels);
    g_free(inks);
    g_free(means);
    g_array_free(markers, TRUE);
}

static void paint_together(canvas *page, const void *picture) {
    paint_atlas(page, picture);
}

sst_status draw_charts(const figure *options, const matrix_set *set, sst_chart_method method,
                       bool apart) {
    atlas a;
    sst_status status = atlas_make(options->job, &a, set, method);
    if (status == SST_OK)
        status = figure_save(options, apart || set->count == 1 ? paint_apart : paint_together, &a);
    atlas_release(&a);
    return status;
}
