#include "structure/pairwise.h"

#include "base/memory.h"
#include "structure/structure.h"

sst_status sst_pairwise_start(sst_pairwise *table, size_t count, size_t dimension,
                              sst_distance kind) {
    size_t packed = sst_packed_size(dimension), lanes = sst_round_up(count, SST_PAIRWISE_LANES);
    *table = (sst_pairwise){.kernels = SST_SELECT_KERNELS(sst_pairwise_kernels, sst_isa_in_use()),
                            .kind = kind,
                            .count = count,
                            .dimension = dimension,
                            .fields = dimension + 3 * packed,
                            .covariance = dimension,
                            .noise = dimension + packed,
                            .derived = dimension + 2 * packed};
    table->cells = sst_allocate(lanes + SST_PAIRWISE_LANES, table->fields * sizeof(double));
    if (!table->cells)
        return SST_NO_MEMORY();
    table->work = table->cells + lanes * table->fields;
    /* The spare lanes are worked on too, and must not divide by zero. */
    for (size_t spare = count; spare < lanes; spare++)
        for (size_t k = 0; k < dimension; k++)
            sst_pairwise_gaussian(
                table, spare)[(table->covariance + sst_packed_size(k) + k) * SST_PAIRWISE_LANES] =
                1;
    return SST_OK;
}

void sst_pairwise_clear(sst_pairwise *table) {
    free(table->cells);
    table->cells = NULL;
}

static void set_fields(double *gaussian, size_t first, const double *values, size_t count) {
    for (size_t k = 0; k < count; k++)
        gaussian[(first + k) * SST_PAIRWISE_LANES] = values[k];
}

void sst_pairwise_set(const sst_pairwise *table, size_t index, const double *mean,
                      const double *covariance, const double *noise) {
    double *gaussian = sst_pairwise_gaussian(table, index);
    size_t packed = sst_packed_size(table->dimension);
    set_fields(gaussian, 0, mean, table->dimension);
    set_fields(gaussian, table->covariance, covariance, packed);
    if (noise)
        set_fields(gaussian, table->noise, noise, packed);
}

sst_status sst_pairwise_measure(const sst_pairwise *table, double *distances, sst_progress progress,
                                void *context) {
    size_t count = table->count;
    for (size_t block = 0; block * SST_PAIRWISE_LANES < count; block++)
        table->kernels->derive(table, block);
    for (size_t row = 0; row + 1 < count; row++) {
        double left = (double)(count - row) / (double)count;
        SST_TRY(sst_report(progress, context, 1 - left * left));
        table->kernels->measure(table, row, distances + row * count);
    }
    return SST_OK;
}
