/* Dynamic time warping of two sequences, each with its features brought to mean 0 and variance 1.
 * A diagonal step counts twice, so that every path has the same total weight. */
#include "base/memory.h"
#include "structure/sequence.h"

#include <cblas.h>

enum {
    LEAST_STRIDE = 2,
    MOST_BLOCKS = 1000
};
/* For a step in one sequence alone. Without it, any two sentences can be made to fit. */
static const float STALL = 0.5F;

/* Each block's mean direction from the recording's mean, as a unit vector. */
static void find_directions(float *blocks, const sst_structure *from, size_t stride) {
    size_t size = from->type.dimension, length = from->sequence_length;
    for (size_t k = 0; k < size; k++) {
        double mean, variance;
        sst_sequence_moments(from, k, &mean, &variance);
        double unit = variance > 0 ? 1 / sqrt(variance) : 0;
        for (size_t first = 0, b = 0; first < length; first += stride, b++)
            for (size_t t = first; t < sst_min_size(first + stride, length); t++)
                blocks[b * size + k] += (float)((from->sequence[t * size + k] - mean) * unit);
    }
    for (size_t first = 0; first < length; first += stride, blocks += size) {
        float norm = cblas_snrm2((int)size, blocks, 1);
        if (norm > 0)
            cblas_sscal((int)size, 1 / norm, blocks, 1);
    }
}

static float lesser(float a, float b) {
    return a < b ? a : b;
}

/* Fills the least cost of reaching each cell, from the cells' cosines. */
static void accumulate(float *totals, const float *cosines, size_t rows, size_t columns) {
    for (size_t i = 0; i < rows; i++, totals += columns, cosines += columns) {
        const float *above = i ? totals - columns : totals;
        totals[0] = 1 - cosines[0] + (i ? above[0] + STALL : 0);
        for (size_t j = 1; j < columns; j++) {
            float cost = 1 - cosines[j];
            float from_above = i ? lesser(above[j] + STALL, above[j - 1] + cost) : INFINITY;
            totals[j] = cost + lesser(from_above, totals[j - 1] + STALL);
        }
    }
}

static void trace_back(sst_warping *warping, const float *totals, const float *cosines, size_t rows,
                       size_t columns) {
    sst_step *step = warping->steps + rows + columns;
    size_t i = rows - 1, j = columns - 1;
    for (*--step = (sst_step){{i, j}}; i || j; *--step = (sst_step){{i, j}}) {
        size_t cell = i * columns + j;
        float up = i ? totals[cell - columns] : INFINITY, left = j ? totals[cell - 1] : INFINITY;
        if (i && j && totals[cell - columns - 1] + 1 - cosines[cell] <= lesser(up, left) + STALL)
            i--, j--;
        else if (i && (!j || up < left))
            i--;
        else
            j--;
    }
    warping->count = (size_t)(warping->steps + rows + columns - step);
    memmove(warping->steps, step, warping->count * sizeof *step);
}

sst_status sst_warp(sst_warping *warping, const sst_structure *const pair[2]) {
    size_t longer = sst_max_size(pair[0]->sequence_length, pair[1]->sequence_length);
    size_t stride = warping->stride = sst_max_size(LEAST_STRIDE, (longer - 1) / MOST_BLOCKS + 1);
    size_t rows = (pair[0]->sequence_length - 1) / stride + 1;
    size_t columns = (pair[1]->sequence_length - 1) / stride + 1, size = pair[0]->type.dimension;
    warping->steps = sst_allocate(rows + columns, sizeof *warping->steps);
    float *first = sst_allocate((rows + columns) * size + 2 * rows * columns, sizeof *first);
    sst_status status = warping->steps && first ? SST_OK : SST_NO_MEMORY();
    if (status == SST_OK) {
        float *second = first + rows * size, *cosines = second + columns * size;
        float *totals = cosines + rows * columns;
        find_directions(first, pair[0], stride);
        find_directions(second, pair[1], stride);
        cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasTrans, (int)rows, (int)columns, (int)size, 1,
                    first, (int)size, second, (int)size, 0, cosines, (int)columns);
        accumulate(totals, cosines, rows, columns);
        trace_back(warping, totals, cosines, rows, columns);
    }
    free(first);
    return status;
}
