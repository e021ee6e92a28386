/* Distance matrices as grids of colour, on one scale. */
#include "draw/matrices.h"

#include "draw/panel.h"

#include <speechstruct/tree.h>

#include <math.h>

enum {
    MOST_WITH_NUMBERS = 16,
    KEY_STEPS = 128
};
static const double NUMBERED_CELL = 17, PLAIN_CELL = 9;

typedef struct heat_maps {
    const matrix_set *set;
    size_t **orders;
    double largest;
} heat_maps;

/* Cells reach under their neighbours, or a viewer's anti-aliasing would show seams between them. */
static void paint_cells(canvas *page, const heat_maps *h, const panel *plot, size_t k) {
    const matrix *m = &h->set->items[k];
    double width = plot->area.width / (double)m->count;
    double height = plot->area.height / (double)m->count;
    bool numbered = width >= NUMBERED_CELL - 0.5 && height >= PLAIN_CELL;
    int decimals = h->largest < 9.995 ? 2 : h->largest < 99.95 ? 1 : 0;
    panel_clip(page, plot);
    for (size_t i = 0; i < m->count; i++)
        for (size_t j = 0; j < m->count; j++) {
            double distance = m->distances[h->orders[k][i] * m->count + h->orders[k][j]];
            double shade = distance / h->largest;
            point at = panel_point(plot, (double)j, (double)i);
            fill_box(page, (box){at.x, at.y, 1.2 * width, 1.2 * height}, ramp_colour(shade));
            if (!numbered || i == j)
                continue;
            char text[32];
            g_snprintf(text, sizeof text, "%.*f", decimals, distance);
            text_draw(page, text, (text_style){.size = 6, .ink = shade > 0.62 ? WHITE : BLACK},
                      at.x + width / 2, at.y + height / 2, CENTRE);
        }
    cairo_restore(page->cairo);
    frame_box(page, plot->area);
}

static void paint_labels(canvas *page, const panel *plot, const matrix *m, const size_t *order) {
    box a = plot->area;
    text_style left = PHONE_TEXT;
    left.size = fmin(left.size, 0.85 * fmin(a.width, a.height) / (double)m->count);
    text_style below = left;
    below.upward = longest_text(page, m->labels, m->count, left) + 1 > a.width / (double)m->count;
    for (size_t i = 0; i < m->count; i++) {
        point centre = panel_point(plot, (double)i + 0.5, (double)i + 0.5);
        text_draw(page, m->labels[order[i]], left, a.x - 3, centre.y, RIGHT);
        text_draw(page, m->labels[order[i]], below, centre.x, a.y + a.height + 3, ABOVE);
    }
}

static void paint_key(canvas *page, const heat_maps *h, box area) {
    panel key = {area, {0, 1}, {0, h->largest}};
    panel_clip(page, &key);
    double step = area.height / KEY_STEPS;
    for (int k = 0; k < KEY_STEPS; k++)
        fill_box(page, (box){area.x, area.y + k * step, area.width, 2 * step},
                 ramp_colour(1 - (k + 0.5) / KEY_STEPS));
    cairo_restore(page->cairo);
    frame_box(page, area);
    char *title = g_strconcat("Distance", h->set->unit, NULL);
    panel_axis(page, &key, RIGHT_SIDE, title);
    g_free(title);
}

static void paint(canvas *page, const void *picture) {
    const heat_maps *h = picture;
    const matrix_set *set = h->set;
    double longest = 0, rows = 0, right = 0;
    for (const matrix *m = set->items; m < set->items + set->count; m++) {
        longest = fmax(longest, longest_text(page, m->labels, m->count, PHONE_TEXT));
        rows = fmax(rows, (double)m->count);
    }
    double usual = fmax(100, rows * (rows <= MOST_WITH_NUMBERS ? NUMBERED_CELL : PLAIN_CELL));
    double width = figure_width(page, usual), height = figure_height(page, width);
    for (size_t k = 0; k < set->count; k++) {
        const matrix *m = &set->items[k];
        point gap = {longest + 14, longest + HEADING_ROOM + 10};
        panel plot = {grid_cell(k, set->count, width, height, gap),
                      {0, (double)m->count},
                      {(double)m->count, 0}};
        paint_cells(page, h, &plot, k);
        paint_labels(page, &plot, m, h->orders[k]);
        panel_heading(page, &plot, m->title);
        right = fmax(right, plot.area.x + width);
    }
    paint_key(page, h, (box){right + 10, 0, 8, fmin(height, 220)});
}

static bool same_names(const matrix *a, const matrix *b) {
    for (size_t i = 0; a->count == b->count && i < a->count; i++)
        if (strcmp(a->names[i], b->names[i]) != 0)
            return false;
    return a->count == b->count;
}

/* Matrices of the same events share the first one's order, so that cells can be compared. */
static sst_status choose_order(heat_maps *h, size_t k, bool keep_order) {
    const matrix *m = &h->set->items[k];
    size_t *order = h->orders[k] = g_new(size_t, m->count);
    bool follow = k > 0 && same_names(m, h->set->items);
    sst_tree *tree = NULL;
    if (!keep_order && !follow)
        SST_TRY(sst_tree_new(&tree, m->distances, m->count, NULL));
    for (size_t i = 0; i < m->count; i++)
        order[i] = tree ? sst_tree_order(tree)[i] : follow ? h->orders[0][i] : i;
    sst_tree_free(tree);
    return SST_OK;
}

sst_status draw_heat_maps(const figure *options, const matrix_set *set, bool keep_order) {
    heat_maps h = {set, g_new0(size_t *, set->count), 0};
    sst_status status = SST_OK;
    for (size_t k = 0; status == SST_OK && k < set->count; k++) {
        status = choose_order(&h, k, keep_order);
        for (size_t cell = 0; cell < set->items[k].count * set->items[k].count; cell++)
            h.largest = fmax(h.largest, set->items[k].distances[cell]);
    }
    if (h.largest == 0)
        h.largest = 1;
    if (status == SST_OK)
        status = figure_save(options, paint, &h);
    for (size_t k = 0; k < set->count; k++)
        g_free(h.orders[k]);
    g_free(h.orders);
    return status;
}
