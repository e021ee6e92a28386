/* Ward's trees side by side on one scale, as in Fig. 6 and 8 of the paper. */
#include "draw/matrices.h"

#include "draw/panel.h"

#include <speechstruct/tree.h>

#include <math.h>

/* Labels longer than this are turned upward. */
static const double LONGEST_LEVEL_LABEL = 19;

typedef struct forest {
    const matrix_set *set;
    sst_tree **trees;
    double tallest;
} forest;

static double root_height(const sst_tree *tree) {
    return sst_tree_heights(tree)[sst_tree_leaf_count(tree) - 2];
}

static void paint_tree(canvas *page, const panel *plot, const matrix *m, const sst_tree *tree,
                       text_style style) {
    point *nodes = g_new0(point, 2 * m->count);
    for (size_t place = 0; place < m->count; place++) {
        size_t leaf = sst_tree_order(tree)[place];
        nodes[leaf] = panel_point(plot, (double)place + 0.5, 0);
        text_draw(page, m->labels[leaf], style, nodes[leaf].x, nodes[leaf].y + 3, ABOVE);
    }
    for (size_t k = 0; k + 1 < m->count; k++) {
        point a = nodes[sst_tree_merges(tree)[2 * k]], b = nodes[sst_tree_merges(tree)[2 * k + 1]];
        double y = panel_point(plot, 0, sst_tree_heights(tree)[k]).y;
        cairo_move_to(page->cairo, a.x, a.y);
        cairo_line_to(page->cairo, a.x, y);
        cairo_line_to(page->cairo, b.x, y);
        cairo_line_to(page->cairo, b.x, b.y);
        nodes[m->count + k] = (point){(a.x + b.x) / 2, y};
    }
    stroke(page, series_colour(0), 0.9);
    char height[32];
    g_snprintf(height, sizeof height, "%#.3g", root_height(tree));
    point root = nodes[2 * m->count - 2];
    text_draw(page, height, (text_style){.size = 7, .ink = DARK_GREY}, root.x, root.y - 2, BELOW);
    g_free(nodes);
}

static void paint(canvas *page, const void *picture) {
    const forest *f = picture;
    const matrix_set *set = f->set;
    double longest = 0, leaves = 0;
    for (const matrix *m = set->items; m < set->items + set->count; m++) {
        longest = fmax(longest, longest_text(page, m->labels, m->count, PHONE_TEXT));
        leaves = fmax(leaves, (double)m->count);
    }
    double pitch = longest > LONGEST_LEVEL_LABEL ? 8 : fmax(12, longest + 3.5);
    double width = figure_width(page, fmax(set->count > 1 ? 80 : 160, leaves * pitch));
    text_style style = PHONE_TEXT;
    style.upward = longest + 1 > width / leaves;
    if (style.upward)
        style.size = fmin(PLAIN_TEXT.size, 0.85 * width / leaves);
    point gap = {14, HEADING_ROOM + 12 + (style.upward ? longest : style.size)};
    char *title = g_strconcat("Height", set->unit, NULL);
    for (size_t k = 0; k < set->count; k++) {
        const matrix *m = &set->items[k];
        panel plot = {grid_cell(k, set->count, width, figure_height(page, 130), gap),
                      {0, (double)m->count},
                      {0, f->tallest > 0 ? 1.1 * f->tallest : 1}};
        panel scale = plot;
        scale.area.x -= 4;
        if (plot.area.x == 0)
            panel_axis(page, &scale, LEFT_SIDE, title);
        panel_heading(page, &plot, m->title);
        paint_tree(page, &plot, m, f->trees[k], style);
    }
    g_free(title);
}

sst_status draw_trees(const figure *options, const matrix_set *set) {
    forest f = {set, g_new0(sst_tree *, set->count), 0};
    sst_status status = SST_OK;
    for (size_t k = 0; status == SST_OK && k < set->count; k++) {
        status = sst_tree_new(&f.trees[k], set->items[k].distances, set->items[k].count, NULL);
        if (status == SST_OK)
            f.tallest = fmax(f.tallest, root_height(f.trees[k]));
    }
    if (status == SST_OK)
        status = figure_save(options, paint, &f);
    for (size_t k = 0; k < set->count; k++)
        sst_tree_free(f.trees[k]);
    g_free(f.trees);
    return status;
}
