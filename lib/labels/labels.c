#include "labels/labels.h"

#include "base/memory.h"

#include <math.h>
#include <stdbool.h>

/* How far past a frame's centre a boundary may lie and still count as on it. */
static const double TOLERANCE = 1e-6;

struct sst_labels {
    sst_interval *intervals;
    /* For each interval, one more than the index of the latest earlier one that ends after it, or
     * 0. It lets a search step out of a nested interval. */
    uint32_t *outlasted_by;
    char *texts;
    size_t count;
    sst_alphabet alphabet;
};

static sst_status check_interval(const sst_interval *interval, size_t index) {
    if (!interval->text)
        return SST_FAIL(SST_ERROR_ARGUMENT, "the text of interval %zu is NULL", index + 1);
    if (!isfinite(interval->start) || !isfinite(interval->end))
        return SST_FAIL(SST_ERROR_DATA, "a time of interval %zu is not finite", index + 1);
    if (interval->end < interval->start)
        return SST_FAIL(SST_ERROR_DATA, "interval %zu ends before it starts", index + 1);
    if (interval->start < -SST_MAX_LABEL_TIME || interval->end > SST_MAX_LABEL_TIME)
        return SST_FAIL(SST_ERROR_LIMIT, "a time of interval %zu is past the limit of %.0f seconds",
                        index + 1, SST_MAX_LABEL_TIME);
    return SST_OK;
}

/* Texts are stored in the order given, so their addresses make the sort stable. */
static int compare_intervals(const void *first, const void *second) {
    const sst_interval *a = first, *b = second;
    if (a->start != b->start)
        return a->start < b->start ? -1 : 1;
    if (a->end != b->end)
        return a->end < b->end ? -1 : 1;
    return (a->text > b->text) - (a->text < b->text);
}

static void copy_in_order(sst_labels *labels, const sst_interval *given) {
    sst_interval *kept = labels->intervals;
    char *text = labels->texts;
    bool ordered = true;
    for (size_t i = 0; i < labels->count; i++) {
        /* Adding zero turns -0 into 0. */
        kept[i] = (sst_interval){given[i].start + 0.0, given[i].end + 0.0, text};
        size_t size = strlen(given[i].text) + 1;
        memcpy(text, given[i].text, size);
        text += size;
        ordered = ordered && (i == 0 || compare_intervals(&kept[i - 1], &kept[i]) < 0);
    }
    if (!ordered)
        qsort(kept, labels->count, sizeof *kept, compare_intervals);
}

/* Of the first `count` intervals, how many there are up to the last that ends after `time`. */
static size_t count_to_last_open(const sst_labels *labels, size_t count, double time) {
    while (count > 0 && labels->intervals[count - 1].end <= time)
        count = labels->outlasted_by[count - 1];
    return count;
}

sst_status sst_labels_new(sst_labels **labels, const sst_interval *intervals, size_t count) {
    if (!labels)
        return SST_FAIL(SST_ERROR_ARGUMENT, "there is nowhere to store the labels");
    *labels = NULL;
    if (!intervals && count > 0)
        return SST_FAIL(SST_ERROR_ARGUMENT, "the intervals are NULL");
    if (count > SST_MAX_LABELS)
        return SST_FAIL(SST_ERROR_LIMIT, "%zu labels are past the limit of %d", count,
                        SST_MAX_LABELS);
    size_t text_size = 0;
    for (size_t i = 0; i < count; i++) {
        SST_TRY(check_interval(&intervals[i], i));
        text_size += strlen(intervals[i].text) + 1;
    }
    sst_labels *made = sst_allocate(1, sizeof *made);
    if (!made)
        return SST_NO_MEMORY();
    made->count = count;
    made->intervals = sst_allocate(count, sizeof *made->intervals);
    made->outlasted_by = sst_allocate(count, sizeof *made->outlasted_by);
    made->texts = sst_allocate(text_size, 1);
    if (!made->intervals || !made->outlasted_by || !made->texts) {
        sst_labels_free(made);
        return SST_NO_MEMORY();
    }
    copy_in_order(made, intervals);
    for (size_t i = 0; i < count; i++)
        made->outlasted_by[i] = (uint32_t)count_to_last_open(made, i, made->intervals[i].end);
    *labels = made;
    return SST_OK;
}

void sst_labels_free(sst_labels *labels) {
    if (!labels)
        return;
    free(labels->intervals);
    free(labels->outlasted_by);
    free(labels->texts);
    free(labels);
}

sst_status sst_labels_shift(sst_labels *labels, double offset) {
    if (!labels || !(fabs(offset) <= SST_MAX_LABEL_TIME))
        return SST_FAIL(SST_ERROR_ARGUMENT, "a shift needs labels, and at most %.0f seconds",
                        SST_MAX_LABEL_TIME);
    for (size_t i = 0; i < labels->count; i++) {
        labels->intervals[i].start += offset;
        labels->intervals[i].end += offset;
    }
    return SST_OK;
}

size_t sst_labels_count(const sst_labels *labels) {
    return labels->count;
}

const sst_interval *sst_labels_intervals(const sst_labels *labels) {
    return labels->intervals;
}

void sst_labels_set_alphabet(sst_labels *labels, sst_alphabet alphabet) {
    labels->alphabet = sst_alphabet_name(alphabet) ? alphabet : SST_ALPHABET_AUTO;
}

sst_alphabet sst_labels_given_alphabet(const sst_labels *labels) {
    return labels->alphabet;
}

const sst_interval *sst_labels_at(const sst_labels *labels, double time) {
    time += TOLERANCE;
    size_t started = 0;
    for (size_t later = labels->count; started < later;) {
        size_t middle = started + (later - started) / 2;
        if (labels->intervals[middle].start <= time)
            started = middle + 1;
        else
            later = middle;
    }
    size_t count = count_to_last_open(labels, started, time);
    return count > 0 ? &labels->intervals[count - 1] : NULL;
}

static size_t frames_before(double time, double shift, size_t frame_count) {
    double frames = ceil((time - TOLERANCE) / shift - 0.5);
    if (!(frames > 0))
        return 0;
    return frames < (double)frame_count ? (size_t)frames : frame_count;
}

size_t sst_interval_frames(const sst_interval *interval, double shift, size_t frame_count,
                           size_t *first) {
    *first = frames_before(interval->start, shift, frame_count);
    return sst_max_size(frames_before(interval->end, shift, frame_count), *first) - *first;
}
