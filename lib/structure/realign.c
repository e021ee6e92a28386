/* Labels to spans, rounds of estimating and aligning (section 3.1), and spans back to labels. */
#include "base/options.h"
#include "base/span.h"
#include "structure/class_models.h"
#include "structure/mixture.h"
#include "structure/structure.h"

#include <speechstruct/phones.h>
#include <speechstruct/realign.h>

static const sst_realign_options defaults = {.iterations = 5, .reach = 0.05, .variant_cost = 10};

typedef struct refinement {
    sst_realign_options options;
    sst_name_table classes;
    sst_aligner aligner;
    sst_segmentation *alignments;
    size_t count;
    sst_alphabet alphabet; /* of the labels in hand */
} refinement;

void sst_realign_options_init(sst_realign_options *options, size_t size) {
    sst_options_fill(options, size, &defaults, sizeof defaults);
}

/* The name of a label's class, which is empty for every pause. */
static size_t class_name(const refinement *work, const char **text) {
    sst_span name = sst_trimmed(*text);
    *text = name.text;
    return sst_phone_is_pause(*text, work->alphabet) ? 0 : name.length;
}

static size_t find_class(const refinement *work, const char *text) {
    size_t length = class_name(work, &text);
    return sst_name_table_find(&work->classes, text, length);
}

static void add_span(sst_segmentation *alignment, const sst_interval *interval, size_t start,
                     size_t class) {
    alignment->spans[alignment->count++] = (sst_stretch){interval, start, class, start, class};
}

static sst_status make_spans(refinement *work, sst_segmentation *alignment,
                             const sst_labels *labels) {
    const sst_frames *frames = alignment->frames;
    size_t count = sst_labels_count(labels), covered = 0;
    SST_TRY(sst_labels_alphabet(labels, &work->alphabet));
    alignment->spans = sst_allocate(2 * count + 2, sizeof(sst_stretch));
    if (!alignment->spans)
        return SST_NO_MEMORY();
    for (size_t i = 0; i < count; i++) {
        const sst_interval *interval = &sst_labels_intervals(labels)[i];
        const char *text = interval->text;
        size_t first = 0, class = 0, length = class_name(work, &text);
        size_t held = sst_interval_frames(interval, frames->shift, frames->count, &first);
        SST_TRY(sst_name_table_intern(&work->classes, text, length, &class));
        if (work->classes.count > SST_MAX_EVENTS)
            return SST_FAIL(SST_ERROR_LIMIT, "more than %d different labels", SST_MAX_EVENTS);
        first = sst_min_size(first, frames->count);
        if (first > covered)
            add_span(alignment, NULL, covered, SST_PAUSE_CLASS);
        add_span(alignment, interval, sst_max_size(first, covered), class);
        covered = sst_max_size(first + held, covered);
    }
    if (covered < frames->count)
        add_span(alignment, NULL, covered, SST_PAUSE_CLASS);
    add_span(alignment, NULL, frames->count, SST_PAUSE_CLASS);
    alignment->count--;
    return SST_OK;
}

static int compare_choices(const void *a, const void *b) {
    const sst_choice *first = a, *second = b;
    if (first->given != second->given)
        return first->given < second->given ? -1 : 1;
    return (first->variant > second->variant) - (first->variant < second->variant);
}

static sst_status make_aligner(refinement *work, size_t dimension) {
    sst_aligner *aligner = &work->aligner;
    size_t classes = work->classes.count, kept = 0;
    aligner->variant_cost = work->options.variant_cost;
    aligner->models = sst_allocate(classes, sizeof(sst_mixture *));
    aligner->choices = sst_allocate(work->options.variant_count, sizeof(sst_choice));
    aligner->first_choice = sst_allocate(classes + 1, sizeof(size_t));
    if (!aligner->models || !aligner->choices || !aligner->first_choice)
        return SST_NO_MEMORY();
    for (size_t v = 0; v < work->options.variant_count; v++) {
        const sst_variant *variant = &work->options.variants[v];
        if (!variant->label || !variant->variant)
            return SST_FAIL(SST_ERROR_ARGUMENT, "variant %zu lacks a label", v + 1);
        sst_choice choice = {find_class(work, variant->label), find_class(work, variant->variant)};
        if (choice.given < classes && choice.variant < classes) {
            aligner->choices[kept++] = choice;
            aligner->first_choice[choice.given + 1]++;
        }
    }
    qsort(aligner->choices, kept, sizeof(sst_choice), compare_choices);
    for (size_t c = 0; c < classes; c++) {
        aligner->first_choice[c + 1] += aligner->first_choice[c];
        aligner->models[c] = sst_mixture_allocate(dimension, 1);
        if (!aligner->models[c])
            return SST_NO_MEMORY();
    }
    return SST_OK;
}

static sst_status prepare(refinement *work, const sst_frames *const *frames,
                          const sst_labels *const *labels) {
    size_t pause;
    SST_TRY(sst_name_table_intern(&work->classes, "", 0, &pause));
    for (size_t r = 0; r < work->count; r++) {
        if (!frames[r] || !labels[r])
            return SST_FAIL(SST_ERROR_ARGUMENT, "recording %zu lacks frames or labels", r + 1);
        SST_TRY(sst_feature_type_match(&frames[0]->type, &frames[r]->type));
        work->alignments[r].frames = frames[r];
        SST_TRY(make_spans(work, &work->alignments[r], labels[r]));
    }
    double reach = round(work->options.reach / frames[0]->shift);
    if (reach > SST_MAX_REACH)
        return SST_FAIL(SST_ERROR_LIMIT, "a reach of %.0f frames; the limit is %d", reach,
                        SST_MAX_REACH);
    work->aligner.reach = (size_t)reach;
    return make_aligner(work, frames[0]->type.dimension);
}

static sst_status iterate(const refinement *work) {
    const sst_realign_options *options = &work->options;
    bool changed = true;
    for (size_t round = 0; round < options->iterations && changed; round++) {
        SST_TRY(sst_estimate_classes(work->aligner.models, work->classes.count, work->alignments,
                                     work->count));
        changed = false;
        for (size_t r = 0; r < work->count; r++) {
            double done = (double)round + (double)r / (double)work->count;
            SST_TRY(sst_report(options->progress, options->progress_context,
                               done / (double)options->iterations));
            SST_TRY(sst_align(&work->aligner, &work->alignments[r], &changed));
        }
    }
    return sst_report(options->progress, options->progress_context, 1);
}

/* A boundary that has not moved keeps its exact time. */
static double time_of(const sst_stretch *span, double given, double shift) {
    return span->start == span->given_start ? given : (double)span->start * shift;
}

static sst_status make_labels(const refinement *work, const sst_segmentation *alignment,
                              sst_labels **labels) {
    sst_interval *intervals = sst_allocate(alignment->count, sizeof *intervals);
    if (!intervals)
        return SST_NO_MEMORY();
    size_t count = 0;
    double shift = alignment->frames->shift, latest = -INFINITY;
    for (const sst_stretch *span = alignment->spans; span < alignment->spans + alignment->count;
         span++) {
        if (!span->interval)
            continue;
        double start = fmax(time_of(span, span->interval->start, shift), latest);
        latest = fmax(time_of(span + 1, span->interval->end, shift), start);
        bool kept = span->class == span->given_class;
        intervals[count++] = (sst_interval){
            start, latest, kept ? span->interval->text : work->classes.text[span->class]};
    }
    sst_status status = sst_labels_new(labels, intervals, count);
    free(intervals);
    return status;
}

static void clear(refinement *work) {
    for (size_t c = 0; work->aligner.models && c < work->classes.count; c++)
        sst_mixture_free(work->aligner.models[c]);
    for (size_t r = 0; r < work->count; r++)
        free(work->alignments[r].spans);
    free(work->alignments);
    free(work->aligner.models);
    free(work->aligner.choices);
    free(work->aligner.first_choice);
    sst_name_table_clear(&work->classes);
}

sst_status sst_realign(sst_labels **refined, const sst_frames *const *frames,
                       const sst_labels *const *labels, size_t count,
                       const sst_realign_options *options) {
    for (size_t r = 0; refined && r < count; r++)
        refined[r] = NULL;
    if (!refined || !frames || !labels || count == 0)
        return SST_FAIL(SST_ERROR_ARGUMENT, "refining needs at least one labelled recording");
    refinement work = {.options = defaults, .count = count};
    SST_TRY(sst_options_read(&work.options, sizeof work.options, options));
    if (!(work.options.reach >= 0 && work.options.variant_cost >= 0))
        return SST_FAIL(SST_ERROR_ARGUMENT, "the reach and a variant's cost cannot be negative");
    if (work.options.variant_count && !work.options.variants)
        return SST_FAIL(SST_ERROR_ARGUMENT, "the list of variants is missing");
    work.alignments = sst_allocate(count, sizeof *work.alignments);
    if (!work.alignments)
        return SST_NO_MEMORY();
    sst_status status = prepare(&work, frames, labels);
    if (status == SST_OK)
        status = iterate(&work);
    for (size_t r = 0; r < count && status == SST_OK; r++)
        status = make_labels(&work, &work.alignments[r], &refined[r]);
    for (size_t r = 0; r < count && status != SST_OK; r++) {
        sst_labels_free(refined[r]);
        refined[r] = NULL;
    }
    clear(&work);
    return status;
}
