#include "structure/analysis/comparison.h"

#include "base/memory.h"
#include "structure/analysis/moments.h"
#include "structure/analysis/ranking.h"

static sst_status take(sst_comparison *c, size_t k, const sst_structure *structure,
                       size_t *events) {
    size_t shared = c->matching.shared_count;
    sst_compared *compared = &c->structures[k];
    for (size_t i = 0; i < shared; i++)
        events[i] = sst_structure_find(structure, c->matching.names[i]);
    SST_TRY(sst_pack_edges(structure, events, shared, &c->options, c->edges + k * c->length,
                           &compared->size));
    compared->unit = c->options.equalise_sizes ? compared->size : 1;
    compared->has_size = !isnan(sst_structure_size(structure));
    return sst_compared_take_intervals(compared, structure, events, shared);
}

static sst_status gather(sst_comparison *c, const sst_structure *const *structures) {
    SST_TRY(sst_match_events(&c->matching, structures, c->count));
    size_t shared = c->matching.shared_count;
    if (shared < 2)
        return SST_FAIL(SST_ERROR_DATA, "the structures share %s, and a comparison needs two",
                        shared ? "only one event" : "no event");
    c->streams = sst_compared_streams(structures[0], &c->options);
    c->length = c->streams * (shared * (shared - 1) / 2);
    c->edges = sst_allocate(c->count, c->length * sizeof *c->edges);
    c->structures = sst_allocate(c->count, sizeof *c->structures);
    size_t *events = sst_allocate(shared, sizeof *events);
    sst_status status = c->edges && c->structures && events ? SST_OK : SST_NO_MEMORY();
    for (size_t k = 0; status == SST_OK && k < c->count; k++)
        status = take(c, k, structures[k], events);
    free(events);
    return status;
}

sst_status sst_comparison_new(sst_comparison **comparison, const sst_structure *const *structures,
                              size_t count, const sst_comparison_options *options) {
    if (!comparison)
        return SST_FAIL(SST_ERROR_ARGUMENT, "there is nowhere to store the comparison");
    *comparison = NULL;
    sst_comparison_options chosen;
    SST_TRY(sst_comparison_options_read(&chosen, options, structures, count));
    sst_comparison *made = sst_allocate(1, sizeof *made);
    if (!made)
        return SST_NO_MEMORY();
    made->options = chosen;
    made->count = count;
    sst_status status = gather(made, structures);
    if (status == SST_OK)
        *comparison = made;
    else
        sst_comparison_free(made);
    return status;
}

void sst_comparison_free(sst_comparison *comparison) {
    if (!comparison)
        return;
    sst_matching_release(&comparison->matching);
    free(comparison->edges);
    for (size_t k = 0; comparison->structures && k < comparison->count; k++)
        free(comparison->structures[k].low);
    free(comparison->structures);
    free(comparison);
}

size_t sst_comparison_event_count(const sst_comparison *comparison) {
    return comparison->matching.shared_count;
}

const char *const *sst_comparison_events(const sst_comparison *comparison) {
    return (const char *const *)comparison->matching.names;
}

const char *sst_comparison_omitted(const sst_comparison *comparison, size_t index,
                                   size_t *lacking) {
    const sst_matching *matching = &comparison->matching;
    if (index >= matching->omitted_count)
        return NULL;
    if (lacking)
        *lacking = matching->lacking[index];
    return matching->names[matching->shared_count + index];
}

double sst_comparison_size(const sst_comparison *comparison, size_t structure) {
    return structure < comparison->count && comparison->structures[structure].has_size
               ? comparison->structures[structure].size
               : NAN;
}

double sst_comparison_distance(const sst_comparison *comparison, size_t first, size_t second) {
    const sst_comparison *c = comparison;
    if (!sst_comparison_holds(c, first, second))
        return NAN;
    return sqrt(sst_squared_gap(sst_comparison_edges(c, first), sst_comparison_edges(c, second),
                                c->length) /
                (double)c->matching.shared_count);
}

double sst_comparison_correlation(const sst_comparison *comparison, size_t first, size_t second) {
    if (!sst_comparison_holds(comparison, first, second))
        return NAN;
    sst_paired_moments moments = {0};
    for (size_t k = 0; k < comparison->length; k++)
        sst_paired_add(&moments, sst_comparison_edges(comparison, first)[k],
                       sst_comparison_edges(comparison, second)[k]);
    return sst_paired_correlation(&moments);
}

static sst_status rank_worst_first(const double *distortions, size_t count, size_t *ranking) {
    sst_ranked *ranked = sst_allocate(count, sizeof *ranked);
    if (!ranked)
        return SST_NO_MEMORY();
    for (size_t i = 0; i < count; i++)
        ranked[i] = (sst_ranked){-distortions[i], i};
    sst_rank(ranked, count);
    for (size_t i = 0; i < count; i++)
        ranking[i] = ranked[i].index;
    free(ranked);
    return SST_OK;
}

sst_status sst_comparison_distortions(const sst_comparison *comparison, size_t first, size_t second,
                                      double *distortions, size_t *ranking) {
    const sst_comparison *c = comparison;
    if (!distortions || !sst_comparison_holds(c, first, second))
        return SST_FAIL(SST_ERROR_ARGUMENT,
                        "distortions need two structures of a comparison and a place for them");
    size_t events = c->matching.shared_count;
    memset(distortions, 0, events * sizeof *distortions);
    for (size_t i = 0, k = 0; i < events; i++)
        for (size_t j = i + 1; j < events; j++, k += c->streams) {
            double gap = sqrt(sst_squared_gap(sst_comparison_edges(c, first) + k,
                                              sst_comparison_edges(c, second) + k, c->streams));
            distortions[i] += gap;
            distortions[j] += gap;
        }
    return ranking ? rank_worst_first(distortions, events, ranking) : SST_OK;
}

sst_status sst_comparison_matrix(const sst_comparison *comparison, double *distances) {
    if (!comparison || !distances)
        return SST_FAIL(SST_ERROR_ARGUMENT, "the matrix needs a comparison and a place for it");
    const sst_comparison_options *options = &comparison->options;
    size_t count = comparison->count;
    for (size_t a = 0; a < count; a++) {
        double done = (double)(a * a) / (double)(count * count);
        if (options->progress && options->progress(options->progress_context, done))
            return SST_FAIL(SST_ERROR_CANCELLED, "the comparison was cancelled");
        for (size_t b = 0; b <= a; b++)
            distances[a * count + b] = distances[b * count + a] =
                sst_comparison_distance(comparison, a, b);
    }
    return SST_OK;
}

size_t sst_comparison_nearest(const sst_comparison *comparison, size_t structure) {
    size_t nearest = comparison->count;
    double least = INFINITY;
    for (size_t k = 0; k < comparison->count; k++) {
        double distance = sst_comparison_distance(comparison, structure, k);
        if (k != structure && distance < least) {
            least = distance;
            nearest = k;
        }
    }
    return nearest;
}
