#include "structure/analysis/edges.h"

#include "base/options.h"
#include "structure/analysis/matching.h"
#include "structure/structure.h"

static const sst_comparison_options DEFAULTS = {0};

void sst_comparison_options_init(sst_comparison_options *options, size_t size) {
    sst_options_fill(options, size, &DEFAULTS, sizeof DEFAULTS);
}

sst_status sst_comparison_options_read(sst_comparison_options *options,
                                       const sst_comparison_options *given,
                                       const sst_structure *const *structures, size_t count) {
    *options = DEFAULTS;
    SST_TRY(sst_options_read(options, sizeof *options, given));
    SST_TRY(sst_check_structures(structures, count));
    for (size_t k = 1; k < count && !options->equalise_sizes; k++)
        if (structures[k]->unrepeated != structures[0]->unrepeated)
            return SST_FAIL(SST_ERROR_INCOMPATIBLE,
                            "one structure has too few repeated tokens to tell contrast from "
                            "chance, so only shapes can be compared; equalise the sizes");
    for (size_t k = 0; k < count; k++)
        options->equalise_sizes |= !sst_structure_has_size(structures[k]);
    return SST_OK;
}

size_t sst_compared_streams(const sst_structure *structure, const sst_comparison_options *options) {
    return options->pool_streams ? 1 : sst_structure_stream_count(structure);
}

sst_status sst_pack_edges(const sst_structure *structure, const size_t *events, size_t count,
                          const sst_comparison_options *options, double *edges, double *size) {
    size_t streams = sst_compared_streams(structure, options);
    size_t stride = sst_structure_count(structure);
    double squares = 0;
    for (size_t s = 0; s < streams; s++) {
        const double *matrix = options->pool_streams ? sst_structure_distances(structure)
                                                     : sst_structure_stream(structure, s);
        for (size_t i = 0, k = s; i < count; i++)
            for (size_t j = i + 1; j < count; j++, k += streams) {
                edges[k] = matrix[events[i] * stride + events[j]];
                squares += edges[k] * edges[k];
            }
    }
    *size = sqrt(squares) / (double)count;
    if (!options->equalise_sizes)
        return SST_OK;
    if (*size == 0)
        return SST_FAIL(SST_ERROR_DATA, "a structure of size zero cannot be scaled to size one");
    for (size_t k = 0; k < streams * count * (count - 1) / 2; k++)
        edges[k] /= *size;
    return SST_OK;
}
