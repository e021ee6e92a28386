/* Which of a reference's contrasts a speaker keeps least. */
#include "base/memory.h"
#include "structure/analysis/comparison.h"
#include "structure/analysis/ranking.h"
#include "structure/linear.h"

#include <math.h>

/* Enough to put a sure merger before one that chance made of a small contrast. */
static const double WEIGHT_OF_LIMIT = 0.2;

static double edge_of(const sst_comparison *c, size_t structure, size_t pair) {
    const double *streams = sst_comparison_edges(c, structure) + pair * c->streams;
    return sqrt(sst_dot(streams, streams, c->streams));
}

static sst_contrast contrast_of(const sst_comparison *c, size_t structure, size_t reference,
                                size_t pair) {
    const sst_compared *own = &c->structures[structure], *other = &c->structures[reference];
    double expected = edge_of(c, reference, pair);
    if (own->size > 0 && other->size > 0)
        expected *= (own->size / own->unit) / (other->size / other->unit);
    if (!(expected > 0) || (other->low && other->low[pair] == 0))
        expected = NAN;
    return (sst_contrast){.kept = edge_of(c, structure, pair) / expected,
                          .low = own->low ? own->low[pair] / expected : NAN,
                          .high = own->low ? own->high[pair] / expected : NAN};
}

static double doubtful_share(const sst_contrast *contrast) {
    if (isnan(contrast->kept))
        return INFINITY;
    return isnan(contrast->high) ? contrast->kept
                                 : contrast->kept + WEIGHT_OF_LIMIT * contrast->high;
}

sst_status sst_comparison_mergers(const sst_comparison *comparison, size_t structure,
                                  size_t reference, sst_contrast *contrasts) {
    if (!contrasts || !sst_comparison_holds(comparison, structure, reference))
        return SST_FAIL(SST_ERROR_ARGUMENT,
                        "mergers need two structures of a comparison and a place for them");
    size_t count = comparison->matching.shared_count, pairs = sst_packed_size(count - 1);
    sst_contrast *found = sst_allocate(pairs, sizeof *found);
    sst_ranked *ranked = sst_allocate(pairs, sizeof *ranked);
    sst_status status = found && ranked ? SST_OK : SST_NO_MEMORY();
    if (status == SST_OK) {
        for (size_t i = 0, pair = 0; i < count; i++)
            for (size_t j = i + 1; j < count; j++, pair++) {
                found[pair] = contrast_of(comparison, structure, reference, pair);
                found[pair].first = i;
                found[pair].second = j;
                ranked[pair] = (sst_ranked){doubtful_share(&found[pair]), pair};
            }
        sst_rank(ranked, pairs);
        for (size_t place = 0; place < pairs; place++)
            contrasts[place] = found[ranked[place].index];
    }
    free(found);
    free(ranked);
    return status;
}
