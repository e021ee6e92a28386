#include "draw/figure.h"

#include "draw/text.h"

#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <math.h>

static const double POINTS_PER_INCH = 72, POINTS_PER_MM = 72 / 25.4, MARGIN = 4;
static const double MOST_PIXELS = 2e8, WIDEST_PNG = 32767;

typedef struct figure_file {
    sst_job *job;
    sst_output *output;
    sst_status status;
} figure_file;

void add_figure_options(sst_job *job, figure *options) {
    static const char *const notations[] = {"auto", "arpabet", "sampa", "written", NULL};
    *options = (figure){.job = job, .font = "DejaVu Sans", .dpi = 300};
    sst_declare_heading(job, "The picture");
    sst_declare_path(job, "o,output", "FILE", &job->result.path,
                     "Write FILE, which ends in .png, .svg or .pdf. Required.");
    sst_declare_text(job, "title", "TEXT", &options->title, "Put a title above it.");
    sst_declare_number(job, "width", "MM", &options->width, 20, 2000,
                       "The width of each panel, without its labels.");
    sst_declare_number(job, "height", "MM", &options->height, 20, 2000,
                       "The height of each panel.");
    sst_declare_integer(job, "dpi", "N", &options->dpi, 30, 2400, "The resolution of a PNG file.");
    sst_declare_text(job, "font", "FAMILY", &options->font, "The typeface.");
    sst_declare_choice(
        job, "notation", &options->notation, notations,
        "How phone labels are spelt, to show them as IPA; 'written' leaves them alone.");
}

static bool has_format(const figure *options, const char *extension) {
    return sst_path_has_extension(options->job->result.path, extension);
}

sst_status figure_check(const figure *options) {
    if (!has_format(options, "png|svg|pdf"))
        return SST_REFUSE("%s: a picture's name must end in .png, .svg or .pdf",
                          options->job->result.path);
    PangoFontFamily **families;
    int count = 0, real = 0;
    pango_font_map_list_families(pango_cairo_font_map_get_default(), &families, &count);
    for (int i = 0; i < count; i++) {
        const char *name = pango_font_family_get_name(families[i]);
        real += !sst_span_among(sst_span_of(name), "sans|serif|monospace|system-ui"); /* aliases */
    }
    g_free((void *)families);
    return real ? SST_OK
                : SST_FAIL(
                      SST_ERROR_FILE,
                      "this system has no fonts to draw with; install one, such as DejaVu Sans");
}

double figure_width(const canvas *page, double usual) {
    return page->figure->width ? page->figure->width * POINTS_PER_MM : usual;
}

double figure_height(const canvas *page, double usual) {
    return page->figure->height ? page->figure->height * POINTS_PER_MM : usual;
}

/* Unhinted, so that text takes the same room in every format and at every resolution. */
static canvas open_canvas(const figure *options, cairo_surface_t *surface) {
    canvas page = {.cairo = cairo_create(surface), .figure = options};
    PangoContext *context = pango_font_map_create_context(pango_cairo_font_map_get_default());
    cairo_font_options_t *font = cairo_font_options_create();
    cairo_font_options_set_hint_metrics(font, CAIRO_HINT_METRICS_OFF);
    cairo_font_options_set_hint_style(font, CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_antialias(font, CAIRO_ANTIALIAS_GRAY);
    pango_cairo_context_set_font_options(context, font);
    pango_context_set_round_glyph_positions(context, FALSE);
    page.layout = pango_layout_new(context);
    pango_layout_set_single_paragraph_mode(page.layout, TRUE);
    cairo_font_options_destroy(font);
    g_object_unref(context);
    cairo_set_line_join(page.cairo, CAIRO_LINE_JOIN_ROUND);
    return page;
}

static void close_canvas(canvas *page) {
    g_object_unref(page->layout);
    cairo_destroy(page->cairo);
}

static void paint_title(canvas *page, double x, double y) {
    if (page->figure->title)
        text_draw(page, page->figure->title, (text_style){.size = 10, .bold = true}, x, y, BELOW);
}

static box measure_ink(cairo_surface_t *recording) {
    box ink;
    cairo_recording_surface_ink_extents(recording, &ink.x, &ink.y, &ink.width, &ink.height);
    return ink;
}

/* The part of the plane that the picture covers, and where its title goes. */
static box measure(const figure *options, painter paint, const void *picture, point *title) {
    cairo_surface_t *recording = cairo_recording_surface_create(CAIRO_CONTENT_COLOR_ALPHA, NULL);
    canvas page = open_canvas(options, recording);
    paint(&page, picture);
    box ink = measure_ink(recording);
    *title = (point){ink.x + ink.width / 2, ink.y - 2 * MARGIN};
    paint_title(&page, title->x, title->y);
    ink = measure_ink(recording);
    close_canvas(&page);
    cairo_surface_destroy(recording);
    return box_grown(ink, MARGIN);
}

static cairo_status_t write_bytes(void *context, const unsigned char *bytes, unsigned size) {
    figure_file *to = context;
    if (to->status == SST_OK)
        to->status = sst_job_check(to->job) ? SST_ERROR_CANCELLED
                                            : sst_output_write(to->output, bytes, size);
    return to->status == SST_OK ? CAIRO_STATUS_SUCCESS : CAIRO_STATUS_WRITE_ERROR;
}

static cairo_surface_t *open_surface(const figure *options, double width, double height,
                                     figure_file *to) {
    if (has_format(options, "png"))
        return cairo_image_surface_create(CAIRO_FORMAT_RGB24, (int)width, (int)height);
    if (has_format(options, "svg")) {
        cairo_surface_t *svg = cairo_svg_surface_create_for_stream(write_bytes, to, width, height);
        cairo_svg_surface_set_document_unit(svg, CAIRO_SVG_UNIT_PT);
        return svg;
    }
    cairo_surface_t *pdf = cairo_pdf_surface_create_for_stream(write_bytes, to, width, height);
    /* Without a date, the same picture is the same bytes. */
    cairo_pdf_surface_set_metadata(pdf, CAIRO_PDF_METADATA_CREATE_DATE, "");
    return pdf;
}

static sst_status render(const figure *options, painter paint, const void *picture,
                         figure_file *to) {
    point title;
    box sheet = measure(options, paint, picture, &title);
    bool png = has_format(options, "png");
    double scale = png ? options->dpi / POINTS_PER_INCH : 1;
    double width = ceil(sheet.width * scale), height = ceil(sheet.height * scale);
    if (png && (fmax(width, height) > WIDEST_PNG || width * height > MOST_PIXELS))
        return SST_FAIL(SST_ERROR_LIMIT,
                        "%s: %.0f by %.0f pixels is too large; lower --dpi, or write PDF or SVG",
                        options->job->result.path, width, height);
    cairo_surface_t *surface = open_surface(options, width, height, to);
    canvas page = open_canvas(options, surface);
    use_colour(&page, WHITE, 1);
    cairo_paint(page.cairo);
    cairo_scale(page.cairo, scale, scale);
    cairo_translate(page.cairo, -sheet.x, -sheet.y);
    paint(&page, picture);
    paint_title(&page, title.x, title.y);
    cairo_status_t result = cairo_status(page.cairo);
    close_canvas(&page);
    if (png && !result)
        result = cairo_surface_write_to_png_stream(surface, write_bytes, to);
    cairo_surface_finish(surface);
    result = result ? result : cairo_surface_status(surface);
    cairo_surface_destroy(surface);
    if (to->status == SST_OK && result)
        return SST_FAIL(SST_ERROR_FILE, "%s: %s", options->job->result.path,
                        cairo_status_to_string(result));
    return to->status;
}

sst_status figure_save(const figure *options, painter paint, const void *picture) {
    sst_job *job = options->job;
    SST_TRY(sst_result_open(job));
    sst_job_tick(job, 1);
    atomic_store(&job->result.filled, true);
    return render(options, paint, picture, &(figure_file){job, job->result.output, SST_OK});
}
