#include "draw/tracks.h"

#include "draw/legend.h"
#include "draw/spectrogram.h"

#include <math.h>

static const double Z_90 = 1.645, BAND_OPACITY = 0.22, POINTS_A_SECOND = 170;

/* One resonance over the frames from `start` up to `end`. */
typedef struct stretch {
    const panel *plot;
    const sst_tracks *tracks;
    size_t resonance, start, end;
} stretch;

static colour formant_colour(size_t resonance) {
    static const size_t series[] = {1, 0, 4, 2, 3, 5};
    return series_colour(series[resonance % G_N_ELEMENTS(series)]);
}

static point frame_point(const stretch *s, size_t frame, double deviations) {
    size_t cell = frame * sst_tracks_resonance_count(s->tracks) + s->resonance;
    double spread = deviations ? deviations * sst_tracks_deviations(s->tracks)[cell] : 0;
    return panel_point(s->plot, sst_tracks_time(s->tracks, frame),
                       sst_tracks_frequencies(s->tracks)[cell] + spread);
}

static void line_to(canvas *page, point to) {
    cairo_line_to(page->cairo, to.x, to.y);
}

/* Halfway to a neighbouring frame, where one status gives way to the next. */
static void line_to_border(canvas *page, const stretch *s, size_t frame, size_t neighbour) {
    if (neighbour >= sst_tracks_frame_count(s->tracks) ||
        sst_tracks_statuses(s->tracks)[neighbour] == SST_FRAME_NONE)
        return;
    point a = frame_point(s, frame, 0), b = frame_point(s, neighbour, 0);
    line_to(page, (point){(a.x + b.x) / 2, (a.y + b.y) / 2});
}

static void stroke_track(canvas *page, colour ink, bool measured) {
    static const double dashes[] = {1.6, 1.6};
    if (measured) {
        use_colour(page, WHITE, 0.85);
        cairo_set_line_width(page->cairo, 2.1);
        cairo_stroke_preserve(page->cairo);
    }
    cairo_set_dash(page->cairo, dashes, measured ? 0 : 2, 0);
    stroke(page, ink, measured ? 1.2 : 0.7);
    cairo_set_dash(page->cairo, NULL, 0, 0);
}

static void paint_line(canvas *page, const stretch *s) {
    cairo_new_path(page->cairo);
    line_to_border(page, s, s->start, s->start - 1);
    for (size_t t = s->start; t < s->end; t++)
        line_to(page, frame_point(s, t, 0));
    line_to_border(page, s, s->end - 1, s->end);
    stroke_track(page, formant_colour(s->resonance),
                 sst_tracks_statuses(s->tracks)[s->start] == SST_FRAME_MEASURED);
}

static void paint_band(canvas *page, const stretch *s) {
    cairo_new_path(page->cairo);
    for (size_t t = s->start; t < s->end; t++)
        line_to(page, frame_point(s, t, Z_90));
    for (size_t t = s->end; t > s->start; t--)
        line_to(page, frame_point(s, t - 1, -Z_90));
    use_colour(page, formant_colour(s->resonance), BAND_OPACITY);
    cairo_fill(page->cairo);
}

/* A band runs through every frame that has a value, and a line through those of one status. */
static void paint_stretches(canvas *page, const panel *plot, const track_picture *p, bool bands) {
    const sst_tracks *tracks = p->tracks;
    const uint8_t *statuses = sst_tracks_statuses(tracks);
    size_t count = sst_tracks_frame_count(tracks);
    for (stretch s = {plot, tracks, 0, 0, 0}; s.start < count; s.start = s.end) {
        uint8_t status = statuses[s.start];
        while (s.end < count && (statuses[s.end] == status || (bands && status && statuses[s.end])))
            s.end++;
        for (s.resonance = 0; status && s.resonance < p->formants; s.resonance++)
            (bands ? paint_band : paint_line)(page, &s);
    }
}

static void paint_key(canvas *page, legend *keys, const char *meaning, colour ink, bool measured) {
    point key = legend_add(page, keys, 12, meaning);
    cairo_move_to(page->cairo, key.x - 6, key.y);
    cairo_line_to(page->cairo, key.x + 6, key.y);
    stroke_track(page, ink, measured);
}

static void paint_legend(canvas *page, box area, size_t resonances) {
    legend keys = legend_below(area);
    for (size_t k = 0; k < resonances; k++) {
        char name[24];
        g_snprintf(name, sizeof name, "F%zu", k + 1);
        paint_key(page, &keys, name, formant_colour(k), true);
    }
    paint_key(page, &keys, "measured", DARK_GREY, true);
    paint_key(page, &keys, "inferred", DARK_GREY, false);
    point key = legend_add(page, &keys, 12, "90% interval");
    fill_box(page, (box){key.x - 6, key.y - 3, 12, 6}, 0xcccccc);
}

static void paint(canvas *page, const void *picture) {
    const track_picture *p = picture;
    double span = p->seconds.to - p->seconds.from;
    double usual = span <= 4 ? CLAMP(span * POINTS_A_SECOND, 360, 440) : fmin(110 * span, 2200);
    panel plot = {
        {0, 0, figure_width(page, usual), figure_height(page, 170)}, p->seconds, {0, p->top}};
    spectrogram_paint(page, p->spectrogram, plot.area);
    panel_clip(page, &plot);
    paint_stretches(page, &plot, p, true);
    paint_stretches(page, &plot, p, false);
    cairo_restore(page->cairo);
    frame_box(page, plot.area);
    panel_axis(page, &plot, LEFT_SIDE, "Frequency (Hz)");
    plot.area.height += tiers_paint(page, &plot, p->speakers, p->speaker_count);
    panel_axis(page, &plot, BOTTOM_SIDE, "Time (s)");
    paint_legend(page, plot.area, p->formants);
}

sst_status draw_tracks(const figure *options, const track_picture *picture) {
    return figure_save(options, paint, picture);
}
