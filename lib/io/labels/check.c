#include <speechstruct/io/annotation.h>

#include "io/numbers.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

/* Aligners round their times, and pad the audio to whole frames. */
static const double OVERLAP_SLACK = 0.001, END_SLACK = 0.025;

typedef struct fault {
    const char *one, *several;
    size_t count;
    double first_time;
} fault;

static bool note(fault *kind, bool present, double time) {
    if (present && kind->count++ == 0)
        kind->first_time = time;
    return present;
}

static void describe(const sst_tier *tier, const fault *kind, char *message, size_t size) {
    if (kind->count == 0 || size == 0)
        return;
    size_t used = strlen(message);
    if (used == 0)
        snprintf(message, size, "in tier \"%s\"", tier->name);
    used = strlen(message);
    snprintf(message + used, size - used, ", %zu %s (%sat %s s)", kind->count,
             kind->count == 1 ? kind->one : kind->several, kind->count == 1 ? "" : "the first ",
             sst_formatted(kind->first_time, 7).text);
}

size_t sst_tier_check(const sst_tier *tier, double duration, char *message, size_t size) {
    fault empty = {.one = "interval has no length", .several = "intervals have no length"};
    fault overlap = {.one = "interval overlaps another", .several = "intervals overlap others"};
    fault late = {.one = "label reaches past the end of the audio",
                  .several = "labels reach past the end of the audio"};
    const sst_interval *intervals = sst_labels_intervals(tier->labels);
    double reached = -INFINITY;
    size_t faulty = 0;
    for (size_t i = 0; i < sst_labels_count(tier->labels); i++) {
        double start = intervals[i].start, end = intervals[i].end;
        bool past = duration > 0 && end > duration + END_SLACK && intervals[i].text[0];
        bool any = note(&empty, !tier->points && end == start, start);
        any |= note(&overlap, end > start && start < reached - OVERLAP_SLACK, start);
        any |= note(&late, past, start);
        faulty += any;
        reached = fmax(reached, end);
    }
    if (size > 0)
        message[0] = '\0';
    describe(tier, &empty, message, size);
    describe(tier, &overlap, message, size);
    describe(tier, &late, message, size);
    return faulty;
}
