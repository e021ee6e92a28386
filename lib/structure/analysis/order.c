/* Branch and bound over the orders of a template's events. */
#include <speechstruct/comparison.h>

#include "base/memory.h"
#include "structure/analysis/edges.h"

#include <math.h>
#include <stdbool.h>

enum {
    MOST = SST_MAX_ORDERED_EVENTS,
    MOST_PAIRS = MOST * (MOST - 1) / 2
};

typedef struct search {
    sst_comparison_options options;
    size_t count;
    size_t pair_of[MOST][MOST];
    double gaps[MOST_PAIRS]
               [MOST_PAIRS]; /* between a pair of the structure and one of the template */
    size_t trial[MOST], best[MOST];
    double least;
} search;

static sst_status tabulate_gaps(search *s, const sst_structure *structure,
                                const sst_structure *reference) {
    size_t streams = sst_compared_streams(structure, &s->options), pairs = 0;
    for (size_t i = 0; i < s->count; i++) {
        s->trial[i] = s->best[i] = i;
        for (size_t j = i + 1; j < s->count; j++)
            s->pair_of[i][j] = s->pair_of[j][i] = pairs++;
    }
    double *own = sst_allocate(2 * pairs * streams, sizeof *own), size;
    if (!own)
        return SST_NO_MEMORY();
    double *other = own + pairs * streams;
    sst_status status = sst_pack_edges(structure, s->trial, s->count, &s->options, own, &size);
    if (status == SST_OK)
        status = sst_pack_edges(reference, s->trial, s->count, &s->options, other, &size);
    for (size_t a = 0; a < pairs; a++)
        for (size_t b = 0; b < pairs; b++)
            s->gaps[a][b] = sst_squared_gap(own + a * streams, other + b * streams, streams);
    free(own);
    return status;
}

static void swap(size_t *items, size_t a, size_t b) {
    size_t held = items[a];
    items[a] = items[b];
    items[b] = held;
}

/* Tries each unplaced event at `place`. False if the caller cancelled. */
/* NOLINTNEXTLINE(misc-no-recursion): it goes at most MOST deep. */
static bool extend(search *s, size_t place, double cost) {
    if (place == s->count) {
        s->least = cost;
        memcpy(s->best, s->trial, sizeof s->best);
        return true;
    }
    if (place == 2 && s->options.progress &&
        s->options.progress(s->options.progress_context, (double)s->trial[0] / (double)s->count))
        return false;
    for (size_t k = place; k < s->count; k++) {
        double total = cost;
        for (size_t i = 0; i < place; i++)
            total += s->gaps[s->pair_of[place][i]][s->pair_of[s->trial[k]][s->trial[i]]];
        if (total >= s->least)
            continue;
        swap(s->trial, place, k);
        if (!extend(s, place + 1, total))
            return false;
        swap(s->trial, place, k);
    }
    return true;
}

sst_status sst_comparison_find_order(const sst_structure *structure, const sst_structure *reference,
                                     const sst_comparison_options *options, size_t *order,
                                     double *distance) {
    if (!structure || !reference || !order)
        return SST_FAIL(SST_ERROR_ARGUMENT, "an order needs two structures and a place for it");
    search s = {.count = sst_structure_count(structure), .least = INFINITY};
    if (s.count != sst_structure_count(reference))
        return SST_FAIL(SST_ERROR_INCOMPATIBLE, "the structure has %zu events and the template %zu",
                        s.count, sst_structure_count(reference));
    SST_TRY(sst_comparison_options_read(&s.options, options,
                                        (const sst_structure *[]){structure, reference}, 2));
    if (s.count > MOST)
        return SST_FAIL(SST_ERROR_LIMIT, "an order is found among at most %d events, not %zu", MOST,
                        s.count);
    SST_TRY(tabulate_gaps(&s, structure, reference));
    if (!extend(&s, 0, 0))
        return SST_FAIL(SST_ERROR_CANCELLED, "the search for an order was cancelled");
    memcpy(order, s.best, s.count * sizeof *order);
    if (distance)
        *distance = sqrt(s.least / (double)s.count);
    return SST_OK;
}
