#include "draw/text.h"

#include <math.h>

/* Longer text keeps its two ends, so that one odd label cannot blow up the page. */
static const int LONGEST_LINE = 440;

/* Lower-case letters look centred when the baseline is this many ems below the middle. */
static const double BASELINE_DROP = 0.32;

double text_length(canvas *page, const char *text, text_style style) {
    PangoFontDescription *font = pango_font_description_new();
    char *family = g_utf8_make_valid(page->figure->font, -1), *valid = g_utf8_make_valid(text, -1);
    pango_font_description_set_family(font, family);
    pango_font_description_set_absolute_size(font, style.size * PANGO_SCALE);
    pango_font_description_set_weight(font, style.bold ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL);
    pango_layout_set_font_description(page->layout, font);
    pango_layout_set_width(page->layout, LONGEST_LINE * PANGO_SCALE);
    pango_layout_set_ellipsize(page->layout, PANGO_ELLIPSIZE_MIDDLE);
    pango_layout_set_auto_dir(page->layout, FALSE);
    pango_layout_set_text(page->layout, valid, -1);
    pango_font_description_free(font);
    g_free(family);
    g_free(valid);
    int width;
    pango_layout_get_size(page->layout, &width, NULL);
    return (double)width / PANGO_SCALE;
}

double longest_text(canvas *page, const char *const *texts, size_t count, text_style style) {
    double longest = 0;
    for (size_t i = 0; i < count; i++)
        longest = fmax(longest, text_length(page, texts[i], style));
    return longest;
}

void text_draw(canvas *page, const char *text, text_style style, double x, double y, anchor at) {
    double length = text_length(page, text, style);
    double width = style.upward ? style.size : length, height = style.upward ? length : style.size;
    cairo_t *cairo = page->cairo;
    cairo_save(cairo);
    cairo_translate(cairo, x + ((at == LEFT) - (at == RIGHT)) * width / 2,
                    y + ((at == ABOVE) - (at == BELOW)) * height / 2);
    if (style.upward)
        cairo_rotate(cairo, -M_PI / 2);
    cairo_translate(cairo, -length / 2, BASELINE_DROP * style.size);
    PangoLayoutLine *line = pango_layout_get_line_readonly(page->layout, 0);
    if (style.halo) {
        cairo_move_to(cairo, 0, 0);
        pango_cairo_layout_line_path(cairo, line);
        stroke(page, WHITE, style.size / 5);
    }
    use_colour(page, style.ink, 1);
    cairo_move_to(cairo, 0, 0);
    pango_cairo_show_layout_line(cairo, line);
    cairo_new_path(cairo);
    cairo_restore(cairo);
}
