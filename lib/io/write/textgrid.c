#include <speechstruct/io/export.h>

#include "base/memory.h"
#include "io/numbers.h"

#include <math.h>

/* Boundaries nearer than this, in seconds, are one boundary. */
static const double SAME_TIME = 1e-9;

/* An output keeps its first failure, so only the last write of a file is checked. */
typedef struct writer {
    sst_output *output;
    double start, end;
} writer;

static void put(const writer *w, const char *text) {
    sst_output_write(w->output, text, strlen(text));
}

static void put_number(const writer *w, const char *before, double value, const char *after) {
    put(w, before);
    put(w, sst_formatted(value, 0).text);
    put(w, after);
}

static void put_text(const writer *w, const char *before, const char *text) {
    put(w, before);
    put(w, "\"");
    for (const char *quote; (quote = strchr(text, '"')); text = quote + 1) {
        sst_output_write(w->output, text, (size_t)(quote + 1 - text));
        put(w, "\"");
    }
    put(w, text);
    put(w, "\"\n");
}

/* Does nothing but count while `w` has no output. */
static void put_interval(const writer *w, size_t *count, sst_interval interval) {
    ++*count;
    if (!w->output)
        return;
    put_number(w, "        intervals [", (double)*count, "]:\n");
    put_number(w, "            xmin = ", interval.start, "\n");
    put_number(w, "            xmax = ", interval.end, "\n");
    put_text(w, "            text = ", interval.text);
}

static size_t put_intervals(const writer *w, const sst_labels *labels) {
    const sst_interval *intervals = sst_labels_intervals(labels);
    size_t count = 0;
    double reached = w->start;
    for (size_t i = 0; i < sst_labels_count(labels); i++) {
        if (intervals[i].start > reached + SAME_TIME) {
            put_interval(w, &count, (sst_interval){reached, intervals[i].start, ""});
            reached = intervals[i].start;
        }
        put_interval(w, &count, (sst_interval){reached, intervals[i].end, intervals[i].text});
        reached = intervals[i].end;
    }
    if (reached < w->end)
        put_interval(w, &count, (sst_interval){reached, w->end, ""});
    return count;
}

static void put_points(const writer *w, const sst_labels *labels) {
    const sst_interval *points = sst_labels_intervals(labels);
    put_number(w, "        points: size = ", (double)sst_labels_count(labels), "\n");
    for (size_t i = 0; i < sst_labels_count(labels); i++) {
        put_number(w, "        points [", (double)(i + 1), "]:\n");
        put_number(w, "            number = ", points[i].start, "\n");
        put_text(w, "            mark = ", points[i].text);
    }
}

static void put_tier(const writer *w, const sst_tier *tier, size_t number) {
    put_number(w, "    item [", (double)number, "]:\n");
    put_text(w, "        class = ", tier->points ? "TextTier" : "IntervalTier");
    put_text(w, "        name = ", tier->name);
    put_number(w, "        xmin = ", w->start, "\n");
    put_number(w, "        xmax = ", w->end, "\n");
    if (tier->points) {
        put_points(w, tier->labels);
        return;
    }
    writer counter = {NULL, w->start, w->end};
    put_number(w, "        intervals: size = ", (double)put_intervals(&counter, tier->labels),
               "\n");
    put_intervals(w, tier->labels);
}

/* Praat would silently drop one of two labels that start together. */
static sst_status take_in(writer *w, const sst_tier *tier) {
    if (!tier->name || !tier->labels)
        return SST_FAIL(SST_ERROR_ARGUMENT, "a tier needs a name and labels");
    const sst_interval *labels = sst_labels_intervals(tier->labels);
    for (size_t i = 0; i < sst_labels_count(tier->labels); i++) {
        bool fits = tier->points ? i == 0 || labels[i].start > labels[i - 1].start
                                 : labels[i].end > labels[i].start + SAME_TIME &&
                                       (i == 0 || labels[i].start > labels[i - 1].end - SAME_TIME);
        if (!fits)
            return SST_FAIL(SST_ERROR_DATA,
                            "a TextGrid cannot hold the label at %s s in tier \"%s\", which has no "
                            "length or overlaps another",
                            sst_formatted(labels[i].start, 7).text, tier->name);
        w->start = fmin(w->start, labels[i].start);
        w->end = fmax(w->end, labels[i].end);
    }
    return SST_OK;
}

sst_status sst_textgrid_write(sst_output *output, const sst_tier *tiers, size_t tier_count,
                              double duration) {
    if (!output || !tiers || tier_count == 0 || !isfinite(duration))
        return SST_FAIL(SST_ERROR_ARGUMENT, "a TextGrid needs an output, a tier and a duration");
    writer w = {output, 0, duration};
    for (size_t t = 0; t < tier_count; t++)
        SST_TRY(take_in(&w, &tiers[t]));
    if (w.end <= w.start)
        return SST_FAIL(SST_ERROR_DATA, "a TextGrid must last some time");
    put(&w, "File type = \"ooTextFile\"\nObject class = \"TextGrid\"\n\n");
    put_number(&w, "xmin = ", w.start, "\n");
    put_number(&w, "xmax = ", w.end, "\ntiers? <exists>\n");
    put_number(&w, "size = ", (double)tier_count, "\nitem []:\n");
    for (size_t t = 0; t < tier_count; t++)
        put_tier(&w, &tiers[t], t + 1);
    return sst_output_flush(output);
}
