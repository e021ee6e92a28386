#include "draw/sizes.h"

#include "draw/legend.h"

#include <math.h>

static void paint_interval(canvas *page, point low, point high) {
    colour ink = series_colour(0);
    draw_line(page, low, high, ink, 0.9);
    draw_line(page, (point){low.x, low.y - 2}, (point){low.x, low.y + 2}, ink, 0.9);
    draw_line(page, (point){high.x, high.y - 2}, (point){high.x, high.y + 2}, ink, 0.9);
}

static void paint_legend(canvas *page, const sst_sizes *s, box area) {
    range levels = EMPTY_RANGE;
    for (size_t k = 0; k < s->list.count; k++)
        range_include(&levels, s->rows[k].confidence);
    legend keys = legend_below(area);
    char meaning[80] = "Size with its interval";
    if (levels.from == levels.to)
        g_snprintf(meaning, sizeof meaning, "Size with its %g%% interval", 100 * levels.to);
    if (levels.from <= levels.to) {
        point key = legend_add(page, &keys, 16, meaning);
        paint_interval(page, (point){key.x - 8, key.y}, (point){key.x + 8, key.y});
        draw_marker(page, key, 0);
    } else if (!isnan(s->correlation))
        draw_marker(page, legend_add(page, &keys, 16, "Size"), 0);
    if (isnan(s->correlation))
        return;
    g_snprintf(meaning, sizeof meaning, "Listeners\u2019 score, standardised (r = %s%.2f)",
               s->correlation < 0 ? "\u2212" : "", fabs(s->correlation));
    draw_marker(page, legend_add(page, &keys, 16, meaning), 1);
}

static void paint(canvas *page, const void *picture) {
    const sst_sizes *s = picture;
    range values = EMPTY_RANGE;
    for (const sst_size_row *row = s->rows; row < s->rows + s->list.count; row++) {
        range_include(&values, fmin(row->size, fmin(row->low, row->standardised)));
        range_include(&values, fmax(row->size, fmax(row->high, row->standardised)));
    }
    double rows = (double)s->list.count;
    panel plot = {
        {0, 0, figure_width(page, 190), figure_height(page, rows * (rows > 20 ? 10 : 16))},
        range_padded(values, 0.08),
        {rows, 0}};
    text_style style = PLAIN_TEXT;
    style.size = fmin(style.size, 0.85 * plot.area.height / rows);
    for (size_t k = 0; k < s->list.count; k++) {
        const sst_size_row *row = &s->rows[k];
        double y = (double)k + 0.5;
        point left = panel_point(&plot, plot.x.from, y);
        draw_line(page, left, panel_point(&plot, plot.x.to, y), PALE_GREY, 0.5);
        text_draw(page, row->name, style, left.x - 5, left.y, RIGHT);
        if (!isnan(row->low))
            paint_interval(page, panel_point(&plot, row->low, y), panel_point(&plot, row->high, y));
        if (!isnan(row->standardised))
            draw_marker(page, panel_point(&plot, row->standardised, y), 1);
        draw_marker(page, panel_point(&plot, row->size, y), 0);
    }
    panel_axis(page, &plot, BOTTOM_SIDE, "Size of the structure (\u221anat)");
    paint_legend(page, s, plot.area);
}

sst_status draw_sizes(const figure *options, const sst_sizes *sizes) {
    return figure_save(options, paint, sizes);
}
