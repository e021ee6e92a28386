#include "draw/tiers.h"

#include "draw/ipa.h"

#include <math.h>

enum {
    MOST_LINES = 4
};
static const double LINE_HEIGHT = 11, PADDING = 1.5, LABEL_GAP = 0.8;

/* Where the labels so far end, on each line of a strip. */
typedef struct lines {
    double ends[MOST_LINES];
    int used;
} lines;

/* A label that would touch the one before it steps down a line. -1 if every line is taken. */
static int claim_line(lines *taken, double left, double right) {
    for (int line = 0; line < MOST_LINES; line++)
        if (line == taken->used || taken->ends[line] + LABEL_GAP <= left) {
            taken->ends[line] = right;
            taken->used = MAX(taken->used, line + 1);
            return line;
        }
    return -1;
}

static void paint_boundary(canvas *page, const panel *plot, double time, double top,
                           double bottom) {
    double x = panel_point(plot, time, 0).x;
    if (time > plot->x.from && time < plot->x.to)
        draw_line(page, (point){x, top}, (point){x, bottom}, GREY, 0.4);
}

static bool is_shown(const panel *plot, const sst_interval *interval) {
    return interval->end > plot->x.from && interval->start < plot->x.to &&
           !sst_label_is_pause(interval->text);
}

/* Without `draw`, only finds how many lines the labels need. */
static int paint_labels(canvas *page, const panel *plot, const sst_labels *labels,
                        char *const *texts, double top, bool draw) {
    lines taken = {0};
    for (size_t i = 0; i < sst_labels_count(labels); i++) {
        const sst_interval *interval = sst_labels_intervals(labels) + i;
        if (!is_shown(plot, interval))
            continue;
        double left = panel_point(plot, fmax(interval->start, plot->x.from), 0).x;
        double right = panel_point(plot, fmin(interval->end, plot->x.to), 0).x;
        text_style style = {.size = 8, .halo = true};
        style.size *= CLAMP(
            (right - left - LABEL_GAP) / fmax(1, text_length(page, texts[i], style)), 0.75, 1);
        double half = text_length(page, texts[i], style) / 2;
        double x = fmax(fmin((left + right) / 2, plot->area.x + plot->area.width - half),
                        plot->area.x + half);
        int line = claim_line(&taken, x - half, x + half);
        if (draw && line >= 0)
            text_draw(page, texts[i], style, x, top + PADDING + (line + 0.5) * LINE_HEIGHT, CENTRE);
    }
    return taken.used;
}

static double paint_tier(canvas *page, const panel *plot, const sst_tier *tier, notation spelling,
                         double top) {
    size_t count = sst_labels_count(tier->labels);
    const sst_interval *intervals = sst_labels_intervals(tier->labels);
    const char **written = g_new(const char *, count);
    for (size_t i = 0; i < count; i++)
        written[i] = intervals[i].text;
    char **texts = ipa_labels(written, count, spelling);
    int used = paint_labels(page, plot, tier->labels, texts, top, false);
    double height = used ? used * LINE_HEIGHT + 2 * PADDING : 0;
    for (size_t i = 0; i < count; i++)
        if (is_shown(plot, &intervals[i])) {
            paint_boundary(page, plot, intervals[i].start, top, top + height);
            paint_boundary(page, plot, intervals[i].end, top, top + height);
        }
    if (used) {
        paint_labels(page, plot, tier->labels, texts, top, true);
        frame_box(page, (box){plot->area.x, top, plot->area.width, height});
        text_draw(page, tier->name, (text_style){.size = 7, .ink = DARK_GREY}, plot->area.x - 5,
                  top + height / 2, RIGHT);
    }
    g_strfreev(texts);
    g_free(written);
    return height;
}

double tiers_paint(canvas *page, const panel *plot, const sst_speaker_tiers *speakers,
                   size_t count) {
    double top = plot->area.y + plot->area.height, height = 0;
    for (size_t s = 0; s < count; s++) {
        height += paint_tier(page, plot, speakers[s].phones, page->figure->notation, top + height);
        if (speakers[s].words)
            height += paint_tier(page, plot, speakers[s].words, NOTATION_WRITTEN, top + height);
    }
    return height;
}
