/* speechstruct draw learner: one speaker's sounds against a scale's reference. */
#include "corpus/jobs/assess/assess.h"
#include "draw/atlas.h"
#include "draw/ipa.h"
#include "draw/kinds.h"
#include "draw/legend.h"

#include <speechstruct/phones.h>

#include <math.h>

enum {
    LEAST_VOWELS = 3,
    ROW_HEIGHT = 10,
    FINE = 0, /* series */
    WEAK = 1
};

typedef struct request {
    figure figure;
    sst_assess_request assess;
} request;

typedef struct report {
    const char *name;
    const sst_assessment *assessment;
    const sst_structure *structure;
    sst_alphabet alphabet;
    char **labels; /* of the structure's events */
    atlas atlas;
} report;

static const char *label_of(const report *r, const char *event) {
    return r->labels[sst_structure_find(r->structure, event)];
}

static void paint_expected(canvas *page, point at) {
    draw_line(page, (point){at.x, at.y - 3.5}, (point){at.x, at.y + 3.5}, BLACK, 1);
}

static void paint_sound(canvas *page, const report *r, const panel *plot, const sst_score *sound,
                        double y) {
    size_t series = sst_needs_work(sound) ? WEAK : FINE;
    point left = panel_point(plot, plot->x.from, y), right = panel_point(plot, plot->x.to, y);
    const char *label = label_of(r, sound->event);
    char *name = strcmp(label, sound->event) ? g_strdup_printf("%s  %s", sound->event, label)
                                             : g_strdup(label);
    char *note = sound->merged_with ? g_strdup_printf("%zu, near %s", sound->tokens,
                                                      label_of(r, sound->merged_with))
                                    : g_strdup_printf("%zu", sound->tokens);
    draw_line(page, left, right, PALE_GREY, 0.5);
    text_draw(page, name, (text_style){.size = 8, .bold = series == WEAK}, left.x - 5, left.y,
              RIGHT);
    text_draw(page, note, (text_style){.size = 7, .ink = DARK_GREY}, right.x + 4, right.y, LEFT);
    draw_line(page, panel_point(plot, sound->low, y), panel_point(plot, sound->high, y),
              series_colour(series), 0.9);
    paint_expected(page, panel_point(plot, sound->expected, y));
    draw_marker(page, panel_point(plot, sound->score, y), series);
    g_free(name);
    g_free(note);
}

/* Returns the panel's width. */
static double paint_sounds(canvas *page, const report *r) {
    range values = EMPTY_RANGE;
    size_t count = 0;
    for (const sst_score *sound;
         (sound = sst_assessment_event(r->assessment, count)) && !isnan(sound->score); count++) {
        range_include(&values, fmin(sound->low, sound->expected));
        range_include(&values, fmax(sound->high, sound->expected));
    }
    panel plot = {{0, 0, figure_width(page, 190), figure_height(page, (double)count * ROW_HEIGHT)},
                  range_padded(values, 0.04),
                  {(double)count, 0}};
    for (size_t k = 0; k < count; k++)
        paint_sound(page, r, &plot, sst_assessment_event(r->assessment, k), (double)k + 0.5);
    const sst_score *overall = sst_assessment_score(r->assessment);
    char *heading = g_strdup_printf("%s: %.3g (%.3g to %.3g)", r->name, overall->score,
                                    overall->low, overall->high);
    panel_heading(page, &plot, heading);
    g_free(heading);
    text_draw(page, "tokens", (text_style){.size = 7, .ink = DARK_GREY}, plot.area.width + 4, -5,
              LEFT);
    panel_axis(page, &plot, BOTTOM_SIDE, "Score, with its 95% interval");
    legend keys = legend_below(plot.area);
    draw_marker(page, legend_add(page, &keys, 6, "To work on"), WEAK);
    draw_marker(page, legend_add(page, &keys, 6, "Others"), FINE);
    paint_expected(page, legend_add(page, &keys, 6, "Reference"));
    return plot.area.width;
}

static void paint(canvas *page, const void *picture) {
    const report *r = picture;
    double width = paint_sounds(page, r);
    cairo_save(page->cairo);
    cairo_translate(page->cairo, width + 2.3 * AXIS_ROOM, 0);
    paint_atlas(page, &r->atlas);
    cairo_restore(page->cairo);
}

/* The monophthongs that were said more than once; if those are too few, every sound. */
static size_t choose_charted(const sst_structure *structure, sst_alphabet alphabet,
                             size_t *chosen) {
    size_t count = sst_structure_count(structure), vowels = 0;
    for (size_t e = 0; e < count; e++)
        if (sst_structure_tokens(structure)[e] > 1 &&
            sst_phone_read(sst_structure_events(structure)[e], alphabet).classes &
                sst_phone_class("monophthong"))
            chosen[vowels++] = e;
    for (size_t e = 0; e < count && vowels < LEAST_VOWELS; e++)
        chosen[e] = e;
    return vowels < LEAST_VOWELS ? count : vowels;
}

static sst_status draw_report(sst_job *job, const figure *options, report *r) {
    size_t all = sst_structure_count(r->structure), chosen[SST_MAX_SCALE_EVENTS];
    size_t count = choose_charted(r->structure, r->alphabet, chosen);
    const char *names[SST_MAX_SCALE_EVENTS], *labels[SST_MAX_SCALE_EVENTS];
    double *edges = sst_job_array(job, 2 * count * count, sizeof *edges);
    SST_TRY(sst_job_check(job));
    for (size_t i = 0; i < count; i++) {
        names[i] = sst_structure_events(r->structure)[chosen[i]];
        labels[i] = r->labels[chosen[i]];
        for (size_t j = 0; j < count; j++) {
            size_t cell = chosen[i] * all + chosen[j];
            edges[i * count + j] =
                sst_structure_distances(sst_assessment_reference(r->assessment))[cell];
            edges[(count + i) * count + j] = sst_structure_distances(r->structure)[cell];
        }
    }
    matrix items[] = {{"Reference", count, names, labels, edges},
                      {r->name, count, names, labels, edges + count * count}};
    matrix_set set = {items, 2, " (\u221anat)", true};
    sst_status status = atlas_make(job, &r->atlas, &set, SST_CHART_CLASSICAL);
    if (status == SST_OK)
        status = figure_save(options, paint, r);
    atlas_release(&r->atlas);
    return status;
}

static sst_status run(sst_job *job, void *state) {
    request *asked = state;
    const sst_structure_list *speakers = &asked->assess.speakers;
    SST_TRY(figure_check(&asked->figure));
    if (!asked->assess.scale_path)
        return SST_REFUSE("give --scale FILE, which 'speechstruct assess' learns");
    SST_TRY(sst_assess_gather(job, &asked->assess));
    if (speakers->count == 0)
        return SST_OK;
    if (speakers->count > 1)
        return SST_FAIL(SST_ERROR_DATA,
                        "the picture is of one speaker, and these are %zu: %s, %s%s",
                        speakers->count, speakers->items[0].name, speakers->items[1].name,
                        speakers->count > 2 ? " and more" : "");
    sst_assessment *assessment;
    SST_TRY(sst_assess_speaker(job, asked->assess.scale, speakers->items, &assessment));
    report r = {speakers->items->name, assessment, sst_assessment_structure(assessment),
                speakers->alphabet,    NULL,       {0}};
    r.labels = ipa_labels(sst_structure_events(r.structure), sst_structure_count(r.structure),
                          asked->figure.notation);
    sst_status status = draw_report(job, &asked->figure, &r);
    g_strfreev(r.labels);
    sst_assessment_free(assessment);
    return status;
}

static void declare(sst_job *job, void *state) {
    request *asked = state;
    add_figure_options(job, &asked->figure);
    sst_declare_heading(job, "Assessment");
    sst_declare_input(job, "scale", "FILE", &asked->assess.scale_path,
                      "The scale, as 'speechstruct assess' stored it.");
    sst_declare_assess_options(job, &asked->assess);
}

static void release(void *state) {
    sst_assess_request_release(&((request *)state)->assess);
}

const sst_job_kind learner_kind = {
    {.name = "draw learner",
     .summary = "one learner's sounds against the reference of a scale.",
     .operands = "--scale FILE -o FILE PATH...",
     .description = "Draws a speaker's score for each sound, the weakest first, and the chart of "
                    "their vowels over that of the scale's reference.",
     .examples = "speechstruct assess -o teachers.scale corpus/man corpus/woman\n"
                 "speechstruct draw learner --scale teachers.scale -o child.pdf corpus/child"},
    sizeof(request),
    declare,
    run,
    release};
