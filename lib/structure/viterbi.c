/* Viterbi search over the places of each boundary, within reach of where it was given. */
#include "structure/viterbi.h"

#include "base/memory.h"
#include "structure/linear.h"
#include "structure/mixture.h"

enum {
    SHORTEST_SPAN = 3 /* frames, as three states would make it */
};
static const double SILENCE_COST = 10; /* nats for a frame of digital silence outside a pause */

typedef struct step {
    double score;
    size_t from, class; /* the span that ends here: where it starts, and what it is */
} step;

typedef struct search {
    const sst_aligner *aligner;
    const sst_segmentation *alignment;
    size_t width;
    step *steps;    /* (count + 1) x width */
    double *totals; /* running log likelihood over one span's frames */
    double *points; /* two batches */
} search;

typedef struct range {
    size_t first, last;
} range;

static range places_of(const search *work, size_t boundary) {
    const sst_segmentation *alignment = work->alignment;
    size_t given = alignment->spans[boundary].given_start, end = alignment->frames->count;
    size_t reach = given == 0 || given == end ? 0 : work->aligner->reach;
    return (range){given - sst_min_size(given, reach), sst_min_size(given + reach, end)};
}

static step *step_at(const search *work, size_t boundary, size_t place) {
    return &work->steps[boundary * work->width + place - places_of(work, boundary).first];
}

/* totals[t - first] becomes the log likelihood of the frames from `first` up to t. */
static void score_frames(const search *work, size_t class, size_t first, size_t end) {
    const sst_frames *frames = work->alignment->frames;
    const sst_mixture *model = work->aligner->models[class];
    size_t size = frames->type.dimension;
    for (size_t t = first; t < end; t += SST_BATCH) {
        size_t count = sst_min_size(SST_BATCH, end - t);
        for (size_t cell = 0; cell < count * size; cell++)
            work->points[cell] = sst_frame(frames, t)[cell];
        sst_component_logs(model, 0, work->points, count, work->points + SST_BATCH * size,
                           work->totals + 1 + t - first);
    }
    for (size_t t = first; t < end; t++) {
        double *total = work->totals + 1 + t - first;
        if (!sst_frame_sounds(frames, t))
            *total = class == SST_PAUSE_CLASS ? 0 : -SILENCE_COST;
        *total += total[-1];
    }
}

static void try_class(const search *work, size_t index, size_t class, double cost) {
    const sst_stretch *span = &work->alignment->spans[index];
    size_t given = span[1].given_start - span->given_start;
    size_t shortest = span->interval ? sst_min_size(given, SHORTEST_SPAN) : 0;
    range starts = places_of(work, index), ends = places_of(work, index + 1);
    score_frames(work, class, starts.first, ends.last);
    for (size_t end = ends.first; end <= ends.last; end++) {
        step *best = step_at(work, index + 1, end);
        const step *before = step_at(work, index, starts.first);
        for (size_t start = starts.first; start <= starts.last && start + shortest <= end;
             start++, before++) {
            double score = before->score + work->totals[end - starts.first] -
                           work->totals[start - starts.first] - cost;
            if (score > best->score && (given || start == end))
                *best = (step){score, start, class};
        }
    }
}

static void run(const search *work, bool *changed) {
    const sst_aligner *aligner = work->aligner;
    sst_stretch *spans = work->alignment->spans;
    size_t count = work->alignment->count;
    for (size_t cell = 1; cell < (count + 1) * work->width; cell++)
        work->steps[cell].score = -INFINITY;
    for (size_t index = 0; index < count; index++) {
        size_t given = spans[index].given_class;
        try_class(work, index, given, 0);
        for (size_t c = aligner->first_choice[given]; c < aligner->first_choice[given + 1]; c++)
            try_class(work, index, aligner->choices[c].variant, aligner->variant_cost);
    }
    for (size_t index = count; index-- > 0;) {
        const step *best = step_at(work, index + 1, spans[index + 1].start);
        *changed |= best->from != spans[index].start || best->class != spans[index].class;
        spans[index].start = best->from;
        spans[index].class = best->class;
    }
}

sst_status sst_align(const sst_aligner *aligner, const sst_segmentation *alignment, bool *changed) {
    search work = {.aligner = aligner, .alignment = alignment, .width = 2 * aligner->reach + 1};
    work.steps = sst_allocate(alignment->count + 1, work.width * sizeof *work.steps);
    work.totals = sst_allocate(alignment->frames->count + 1, sizeof(double));
    work.points = sst_allocate(2 * alignment->frames->type.dimension, SST_BATCH * sizeof(double));
    bool made = work.steps && work.totals && work.points;
    if (made)
        run(&work, changed);
    free(work.steps);
    free(work.totals);
    free(work.points);
    return made ? SST_OK : SST_NO_MEMORY();
}
