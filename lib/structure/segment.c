/* Unlabelled speech as a sequence of distributions (section 2.3), by dynamic programming. */
#include "base/memory.h"
#include "structure/linear.h"
#include "structure/speech.h"
#include "structure/utterance.h"

#include <stdio.h>

enum {
    USUAL_MIN_FRAMES = 3,
    MAX_PLACES = 2000, /* where a segment may end */
    MAX_USUAL_SEGMENTS = 40,
    STEP_FRAMES = 3,
    METRIC_ROUNDS = 3,
    NAME_SIZE = 24
};
static const double USUAL_SEGMENT = 0.12; /* seconds */
static const double SHARE_OF_TOTAL = 0.1;
static const double LONG_STEP = 1.5; /* times the mean square */

typedef struct division {
    const sst_frames *frames;
    size_t *times, count; /* the frames of speech */
    size_t segments, min_frames, places;
    double *sums;   /* (places + 1) x dimension: of the whitened frames before each place */
    size_t *bounds; /* segments + 1 indices into `times` */
} division;

static size_t frame_at(const division *work, size_t place) {
    return (size_t)((uint64_t)place * work->count / work->places);
}

/* Adds the scatter of the frames' steps over STEP_FRAMES, or with `mean` of their deviations from
 * it. With a `metric`, steps that are unusually long in it are left out. */
static void add_scatter(const division *work, const double *mean, const double *metric,
                        double *scatter, double *batch) {
    size_t size = work->frames->type.dimension;
    for (size_t first = 0; first < work->count; first += SST_BATCH) {
        size_t count = sst_min_size(SST_BATCH, work->count - first);
        double *white = batch + SST_BATCH * size;
        for (size_t t = 0, i = first; t < count; t++, i++) {
            const float *frame = sst_frame(work->frames, work->times[i]);
            const float *before =
                sst_frame(work->frames, work->times[i - sst_min_size(i, STEP_FRAMES)]);
            for (size_t k = 0; k < size; k++)
                white[t * size + k] = batch[t * size + k] =
                    mean ? (frame[k] - mean[k]) * sqrt(SHARE_OF_TOTAL)
                         : (double)frame[k] - before[k];
        }
        if (metric)
            sst_whiten(white, count, NULL, metric, size);
        for (size_t t = 0; t < count && metric; t++)
            if (sst_dot(white + t * size, white + t * size, size) * (double)work->count >
                LONG_STEP * (double)size)
                memset(batch + t * size, 0, size * sizeof *batch);
        sst_add_scatter(scatter, batch, count, size);
    }
}

/* The metric is the covariance of the steps within a steady sound, plus a little of the frames' own
 * covariance. Both follow an affine map. Long steps cross boundaries, so they are trimmed. */
static bool find_metric(const division *work, double *mean, double *metric, double *space) {
    size_t size = work->frames->type.dimension, cells = size * size;
    double *total = space, *next = total + cells, *batch = next + cells;
    for (size_t i = 0; i < work->count; i++)
        for (size_t k = 0; k < size; k++)
            mean[k] += sst_frame(work->frames, work->times[i])[k] / (double)work->count;
    add_scatter(work, mean, NULL, total, batch);
    for (int round = 0; round < METRIC_ROUNDS; round++) {
        memcpy(next, total, cells * sizeof *next);
        add_scatter(work, NULL, round ? metric : NULL, next, batch);
        memcpy(metric, next, cells * sizeof *next);
        if (!sst_cholesky(metric, size))
            return false;
    }
    return true;
}

static sst_status accumulate(const division *work) {
    size_t size = work->frames->type.dimension;
    double *mean = sst_allocate(size * (1 + 3 * size + 2 * SST_BATCH), sizeof *mean);
    if (!mean)
        return SST_NO_MEMORY();
    double *metric = mean + size;
    bool varies = find_metric(work, mean, metric, metric + size * size);
    for (size_t place = 1; place <= work->places; place++) {
        double *sum = work->sums + place * size;
        memcpy(sum, sum - size, size * sizeof *sum);
        for (size_t i = frame_at(work, place - 1); i < frame_at(work, place); i++)
            for (size_t k = 0; k < size; k++)
                sum[k] += sst_frame(work->frames, work->times[i])[k] - mean[k];
    }
    if (varies)
        sst_whiten(work->sums, work->places + 1, NULL, metric, size);
    free(mean);
    return varies ? SST_OK
                  : SST_FAIL(SST_ERROR_DATA, "the speech is too short or too steady to divide");
}

/* The squared error that a segment's mean explains. */
static double gain(const division *work, size_t from, size_t to, size_t frames) {
    size_t size = work->frames->type.dimension;
    double squares = 0;
    for (size_t k = 0; k < size; k++) {
        double sum = work->sums[to * size + k] - work->sums[from * size + k];
        squares += sum * sum;
    }
    return squares / (double)frames;
}

static void search(const division *work, double *best, uint16_t *starts) {
    size_t columns = work->segments + 1;
    for (size_t cell = 1; cell < (work->places + 1) * columns; cell++)
        best[cell] = -INFINITY;
    for (size_t to = 1; to <= work->places; to++)
        for (size_t from = 0, end = frame_at(work, to); from < to; from++) {
            size_t frames = end - frame_at(work, from);
            if (frames < work->min_frames)
                break;
            double gained = gain(work, from, to, frames);
            for (size_t n = 1; n < columns; n++)
                if (best[from * columns + n - 1] + gained > best[to * columns + n]) {
                    best[to * columns + n] = best[from * columns + n - 1] + gained;
                    starts[to * columns + n] = (uint16_t)from;
                }
        }
    for (size_t n = work->segments, place = work->places; n > 0; n--) {
        work->bounds[n] = frame_at(work, place);
        place = starts[place * columns + n];
    }
}

static sst_status divide(division *work) {
    size_t cells = (work->places + 1) * (work->segments + 1);
    work->sums = sst_allocate(work->places + 1, work->frames->type.dimension * sizeof(double));
    work->bounds = sst_allocate(work->segments + 1, sizeof *work->bounds);
    double *best = sst_allocate(cells, sizeof *best);
    uint16_t *starts = sst_allocate(cells, sizeof *starts);
    sst_status status =
        work->sums && work->bounds && best && starts ? accumulate(work) : SST_NO_MEMORY();
    if (status == SST_OK)
        search(work, best, starts);
    free(best);
    free(starts);
    return status;
}

static sst_status count_segments(division *work) {
    double seconds = (double)work->count * work->frames->shift;
    if (work->count == 0) {
        work->segments = 0;
        return SST_OK;
    }
    if (work->segments == 0 && seconds > SST_MAX_UTTERANCE_SECONDS)
        return SST_FAIL(SST_ERROR_LIMIT,
                        "%.0f s of unlabelled speech is too long for one utterance, whose segments "
                        "should be single sounds; the limit is %d s. Label it, or cut it into "
                        "sentences",
                        seconds, SST_MAX_UTTERANCE_SECONDS);
    if (work->segments == 0) {
        size_t usual = (size_t)fmin(round(seconds / USUAL_SEGMENT), MAX_USUAL_SEGMENTS);
        work->segments = sst_max_size(sst_min_size(usual, work->count / work->min_frames / 2), 2);
    }
    work->places = sst_min_size(work->count, MAX_PLACES);
    size_t shortest = sst_min_size(work->min_frames, work->count + 1);
    size_t places_each = (size_t)(((uint64_t)shortest * work->places - 1) / work->count + 1);
    if (work->places < work->segments * places_each)
        return SST_FAIL(SST_ERROR_DATA,
                        "%zu frames of speech are too few for %zu segments of at least %zu",
                        work->count, work->segments, work->min_frames);
    return SST_OK;
}

static sst_status add_segments(sst_utterance *utterance, const division *work,
                               sst_labels **boundaries) {
    sst_interval *intervals = sst_allocate(work->segments, sizeof *intervals + NAME_SIZE);
    if (!intervals)
        return SST_NO_MEMORY();
    char *name = (char *)(intervals + work->segments);
    sst_status status = SST_OK;
    for (size_t n = 0; n < work->segments && status == SST_OK; n++, name += NAME_SIZE) {
        const size_t *times = work->times + work->bounds[n];
        size_t count = work->bounds[n + 1] - work->bounds[n];
        (void)snprintf(name, NAME_SIZE, "%zu", n + 1);
        intervals[n] = (sst_interval){(double)times[0] * work->frames->shift,
                                      (double)(times[count - 1] + 1) * work->frames->shift, name};
        status = sst_utterance_add_token(utterance, name, work->frames, times, 0, count);
    }
    utterance->segments = sst_max_size(utterance->segments, work->segments);
    if (status == SST_OK && boundaries)
        status = sst_labels_new(boundaries, intervals, work->segments);
    free(intervals);
    return status;
}

sst_status sst_utterance_add_unlabelled(sst_utterance *utterance, const sst_frames *frames,
                                        size_t segments, size_t min_frames,
                                        sst_labels **boundaries) {
    if (boundaries)
        *boundaries = NULL;
    if (!utterance || !frames)
        return SST_FAIL(SST_ERROR_ARGUMENT, "adding needs an utterance and frames");
    if (segments > SST_MAX_SEGMENTS)
        return SST_FAIL(SST_ERROR_LIMIT, "%zu segments; the limit is %d", segments,
                        SST_MAX_SEGMENTS);
    SST_TRY(sst_utterance_admit(utterance, &frames->type, &frames->background));
    utterance->fixed_segments |= segments > 0;
    division work = {.frames = frames,
                     .segments = segments,
                     .min_frames = min_frames ? min_frames : USUAL_MIN_FRAMES};
    work.times = sst_allocate(frames->count, sizeof *work.times);
    sst_status status =
        work.times ? sst_find_speech(frames, work.times, &work.count) : SST_NO_MEMORY();
    if (status == SST_OK)
        status = count_segments(&work);
    if (status == SST_OK && work.segments)
        status = divide(&work);
    if (status == SST_OK)
        status = add_segments(utterance, &work, boundaries);
    free(work.times);
    free(work.sums);
    free(work.bounds);
    return status;
}
