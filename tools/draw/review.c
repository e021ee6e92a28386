#include "draw/review.h"

#include "draw/legend.h"
#include "draw/spectrogram.h"

#include <math.h>

static const double LINE = 8.5, GAP = 32, MARK = 5;

static colour formant_colour(size_t k) {
    return series_colour((const size_t[]){1, 0, 4}[k]);
}

static double frequency_at(const sst_vowel *vowel, size_t p, size_t k) {
    return k < vowel->resonance_count ? vowel->frequencies[p * vowel->resonance_count + k] : NAN;
}

static void paint_frame(canvas *page, point at, colour ink, bool measured) {
    draw_dot(page, at, 1.7, measured ? WHITE : ink, 1);
    draw_dot(page, at, 1.2, measured ? ink : WHITE, 1);
}

static void paint_value(canvas *page, point at, colour ink) {
    draw_line(page, (point){at.x - MARK, at.y}, (point){at.x + MARK, at.y}, WHITE, 3);
    draw_line(page, (point){at.x - MARK, at.y}, (point){at.x + MARK, at.y}, ink, 1.6);
}

static void paint_usual(canvas *page, point tip, colour ink) {
    cairo_move_to(page->cairo, tip.x, tip.y);
    cairo_rel_line_to(page->cairo, MARK, -MARK / 2);
    cairo_rel_line_to(page->cairo, 0, MARK);
    use_colour(page, ink, 1);
    cairo_fill(page->cairo);
}

static void paint_formants(canvas *page, const panel *plot, const review_card *card) {
    const sst_vowel *vowel = card->vowel;
    const double edges[] = {vowel->start, vowel->end};
    panel_clip(page, plot);
    for (size_t i = 0; i < G_N_ELEMENTS(edges); i++)
        draw_line(page, panel_point(plot, edges[i], 0), panel_point(plot, edges[i], card->top),
                  BLACK, 0.5);
    for (size_t k = 0; k < REVIEW_FORMANTS; k++)
        for (size_t p = vowel->point_count; p-- > 0;) {
            point at = panel_point(plot, vowel->times[p], frequency_at(vowel, p, k));
            if (isfinite(at.y) && p > 0)
                paint_frame(page, at, formant_colour(k), vowel->statuses[p] < SST_VOWEL_INFERRED);
            else if (isfinite(at.y))
                paint_value(page, at, formant_colour(k));
        }
    cairo_restore(page->cairo);
    for (size_t k = 0; k < REVIEW_FORMANTS; k++)
        if (card->usual[k] < card->top)
            paint_usual(page, panel_point(plot, card->seconds.to, card->usual[k]),
                        formant_colour(k));
}

/* Frees the text. */
static void write_line(canvas *page, box area, double y, bool bold, char *text) {
    text_style style = TICK_TEXT;
    style.bold = bold;
    style.size *= fmin(1, (area.width + GAP - 8) / fmax(1, text_length(page, text, style)));
    text_draw(page, text, style, area.x, y, LEFT);
    g_free(text);
}

static void append_figure(GString *text, const char *before, double value, int decimals) {
    if (isfinite(value))
        g_string_append_printf(text, "%s%s%.*f", text->len ? ", " : "", before, decimals, value);
}

static void paint_captions(canvas *page, box area, const review_card *card) {
    const sst_vowel *vowel = card->vowel;
    write_line(page, area, area.y - 2 * LINE + 2, true, g_strdup(vowel->identifier));
    write_line(page, area, area.y - LINE + 2, false,
               g_strdup_printf("%s%s%s, %.0f ms, %s", vowel->phone, *vowel->word ? " in " : "",
                               vowel->word, 1000 * (vowel->end - vowel->start),
                               sst_vowel_status_name(vowel->status)));
    GString *values = g_string_new(NULL), *doubts = g_string_new(NULL);
    for (size_t k = 0; k < REVIEW_FORMANTS; k++)
        append_figure(values, (char[]){'F', (char)('1' + k), ' ', 0}, frequency_at(vowel, 0, k), 0);
    append_figure(doubts, "uncertainty ", vowel->uncertainty, 2);
    append_figure(doubts, "outlier ", card->outlier, 1);
    write_line(page, area, area.y + area.height + LINE - 2, false, g_string_free(values, FALSE));
    write_line(page, area, area.y + area.height + 2 * LINE - 2, false,
               g_string_free(doubts, FALSE));
}

static void paint_legend(canvas *page, box area) {
    legend keys = legend_below(area);
    paint_frame(page, legend_add(page, &keys, 6, "measured"), DARK_GREY, true);
    paint_frame(page, legend_add(page, &keys, 6, "inferred"), DARK_GREY, false);
    paint_value(page, legend_add(page, &keys, 12, "value in the table"), DARK_GREY);
    point key = legend_add(page, &keys, 6, "speaker's mean for the vowel");
    paint_usual(page, (point){key.x - MARK / 2, key.y}, DARK_GREY);
}

static void paint(canvas *page, const void *picture) {
    const review_sheet *sheet = picture;
    double width = figure_width(page, 104), height = figure_height(page, 96);
    box all = {0};
    for (size_t i = 0; i < sheet->count; i++) {
        const review_card *card = &sheet->cards[i];
        panel plot = {grid_cell(i, sheet->count, width, height, (point){GAP, 5 * LINE + 2}),
                      card->seconds,
                      {0, card->top}};
        spectrogram_paint(page, card->spectrogram, plot.area);
        paint_formants(page, &plot, card);
        frame_box(page, plot.area);
        panel_axis(page, &plot, LEFT_SIDE, plot.area.x == 0 ? "Frequency (Hz)" : NULL);
        paint_captions(page, plot.area, card);
        all.width = fmax(all.width, plot.area.x + width);
        all.height = plot.area.y + height;
    }
    paint_legend(page, all);
}

sst_status draw_review(const figure *options, const review_sheet *sheet) {
    return figure_save(options, paint, sheet);
}
