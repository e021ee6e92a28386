/* One pair of Gaussians to a lane. With d the difference of the means, S the mean of the
 * covariances A and B, and N the sum of the means' sampling covariances (0 unless corrected):
 *
 *   Bhattacharyya     trace(inv(S) (d d' - N)) / 8 + ln(det S / sqrt(det A det B)) / 2
 *   Kullback-Leibler  trace((inv(A) + inv(B)) (d d' - N) + (inv(A) - inv(B)) (B - A)) / 2 */
#include "base/vector.h"
#include "structure/pairwise.h"

#include <math.h>

enum {
    PIVOTS_PER_LOG = 12, /* few enough that their product cannot overflow */
    USUAL_DIMENSION = 12 /* gets a copy of the code with its loops unrolled */
};

SST_INLINE vdouble lanes_of(const double *gaussians, size_t field) {
    return v_load_double(gaussians + field * SST_PAIRWISE_LANES);
}

SST_INLINE double one_of(const double *gaussian, size_t field) {
    return gaussian[field * SST_PAIRWISE_LANES];
}

/* L D L' in place: L below the diagonal, and 1 / D on it. */
SST_INLINE void decompose(vdouble *matrix, vdouble *scaled, size_t size) {
    SST_UNROLL
    for (size_t i = 0; i < size; i++) {
        vdouble *row = matrix + sst_packed_size(i), pivot = row[i];
        for (size_t j = 0; j < i; j++) {
            const vdouble *above = matrix + sst_packed_size(j);
            vdouble sum = row[j];
            for (size_t k = 0; k < j; k++)
                sum -= scaled[k] * above[k];
            scaled[j] = sum;
            row[j] = sum * above[j];
            pivot -= sum * row[j];
        }
        row[i] = 1 / pivot;
    }
}

/* Replaces L by its inverse W, so that the matrix's inverse is W' (1 / D) W. */
SST_INLINE void invert_lower(vdouble *matrix, size_t size) {
    SST_UNROLL
    for (size_t i = 1; i < size; i++) {
        vdouble *row = matrix + sst_packed_size(i);
        for (size_t j = 0; j < i; j++) {
            vdouble sum = row[j];
            for (size_t k = j + 1; k < i; k++)
                sum += row[k] * matrix[sst_packed_size(k) + j];
            row[j] = -sum;
        }
    }
}

/* One cell, at or below the diagonal, of W' (1 / D) W. */
SST_INLINE vdouble inverse_cell(const vdouble *matrix, size_t i, size_t j, size_t size) {
    const vdouble *row = matrix + sst_packed_size(i);
    vdouble sum = i == j ? row[i] : row[i] * row[j];
    for (size_t k = i + 1; k < size; k++) {
        row = matrix + sst_packed_size(k);
        sum += row[k] * row[i] * row[j];
    }
    return sum;
}

static void derive(const sst_pairwise *table, size_t block) {
    size_t size = table->dimension, packed = sst_packed_size(size);
    vdouble *matrix = (vdouble *)table->work;
    for (size_t lane = 0; lane < SST_PAIRWISE_LANES; lane += SST_DOUBLE_LANES) {
        double *gaussians = sst_pairwise_gaussian(table, block * SST_PAIRWISE_LANES + lane);
        double *derived = gaussians + table->derived * SST_PAIRWISE_LANES;
        for (size_t cell = 0; cell < packed; cell++)
            matrix[cell] = lanes_of(gaussians, table->covariance + cell);
        decompose(matrix, matrix + packed, size);
        if (table->kind == SST_DISTANCE_BHATTACHARYYA) {
            for (size_t k = 0; k < size; k++)
                for (int v = 0; v < SST_DOUBLE_LANES; v++)
                    derived[k * SST_PAIRWISE_LANES + v] = sqrt(matrix[sst_packed_size(k) + k][v]);
            continue;
        }
        invert_lower(matrix, size);
        for (size_t i = 0; i < size; i++)
            for (size_t j = 0; j <= i; j++, derived += SST_PAIRWISE_LANES)
                v_store_double(derived, inverse_cell(matrix, i, j, size));
    }
}

/* trace(inv(S) N), from the decomposition of S. */
SST_INLINE vdouble noise_term(const sst_pairwise *table, const double *one, const double *others,
                              vdouble *matrix, size_t size) {
    invert_lower(matrix, size);
    vdouble trace = {0};
    SST_UNROLL
    for (size_t i = 0; i < size; i++)
        for (size_t j = 0; j <= i; j++) {
            size_t field = table->noise + sst_packed_size(i) + j;
            trace += inverse_cell(matrix, i, j, size) *
                     ((one_of(one, field) + lanes_of(others, field)) * (i == j ? 1.0 : 2.0));
        }
    return trace;
}

SST_INLINE vdouble bhattacharyya(const sst_pairwise *table, const double *one, const double *others,
                                 size_t size) {
    size_t packed = sst_packed_size(size);
    vdouble *matrix = (vdouble *)table->work, *gap = matrix + packed;
    for (size_t cell = 0, field = table->covariance; cell < packed; cell++, field++)
        matrix[cell] = (one_of(one, field) + lanes_of(others, field)) * 0.5;
    decompose(matrix, gap, size);
    vdouble squares = {0}, logs = {0}, ratio = logs + 1;
    SST_UNROLL
    for (size_t i = 0; i < size; i++) {
        const vdouble *row = matrix + sst_packed_size(i);
        vdouble sum = one_of(one, i) - lanes_of(others, i);
        for (size_t k = 0; k < i; k++)
            sum -= row[k] * gap[k];
        gap[i] = sum;
        squares += sum * sum * row[i];
        /* Pivot by pivot, the determinants' ratio is free of the features' scale. */
        ratio *= one_of(one, table->derived + i) * lanes_of(others, table->derived + i) / row[i];
        if (i + 1 == size || (i + 1) % PIVOTS_PER_LOG == 0)
            for (int v = 0; v < SST_DOUBLE_LANES; v++) {
                logs[v] += log(ratio[v]);
                ratio[v] = 1;
            }
    }
    if (table->corrected)
        squares -= noise_term(table, one, others, matrix, size);
    return squares * 0.125 + logs * 0.5;
}

static vdouble kullback_leibler(const sst_pairwise *table, const double *one,
                                const double *others) {
    vdouble *gap = (vdouble *)table->work, total = {0};
    double noise_share = table->corrected;
    for (size_t i = 0, cell = 0; i < table->dimension; i++) {
        gap[i] = one_of(one, i) - lanes_of(others, i);
        for (size_t j = 0; j <= i; j++, cell++) {
            size_t covariance = table->covariance + cell, noise = table->noise + cell;
            double precision = one_of(one, table->derived + cell);
            vdouble precisions = lanes_of(others, table->derived + cell);
            vdouble spread =
                gap[i] * gap[j] - noise_share * (one_of(one, noise) + lanes_of(others, noise));
            vdouble change = lanes_of(others, covariance) - one_of(one, covariance);
            total += ((precision + precisions) * spread + (precision - precisions) * change) *
                     (i == j ? 0.5 : 1.0);
        }
    }
    return total;
}

static void measure(const sst_pairwise *table, size_t row, double *distances) {
    const double *one = sst_pairwise_gaussian(table, row);
    for (size_t first = (row + 1) / SST_DOUBLE_LANES * SST_DOUBLE_LANES; first < table->count;
         first += SST_DOUBLE_LANES) {
        const double *others = sst_pairwise_gaussian(table, first);
        vdouble found;
        if (table->kind == SST_DISTANCE_KULLBACK_LEIBLER)
            found = kullback_leibler(table, one, others);
        else if (table->dimension == USUAL_DIMENSION)
            found = bhattacharyya(table, one, others, USUAL_DIMENSION);
        else
            found = bhattacharyya(table, one, others, table->dimension);
        for (size_t v = 0; v < SST_DOUBLE_LANES; v++)
            if (first + v > row && first + v < table->count)
                distances[first + v] = found[v];
    }
}

const sst_pairwise_kernels SST_KERNELS(sst_pairwise_kernels) = {derive, measure};
