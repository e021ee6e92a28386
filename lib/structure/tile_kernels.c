#include "base/vector.h"
#include "structure/tiles.h"

#include <speechstruct/mixture.h>

enum {
    LANES = SST_DOUBLE_LANES,
    GROUP = 4 /* vectors that are worked on together */
};

typedef int64_t vmask __attribute__((vector_size(sizeof(vdouble))));

SST_INLINE double total_of(vdouble v) {
    double sum = 0;
    SST_UNROLL
    for (int lane = 0; lane < LANES; lane++)
        sum += v[lane];
    return sum;
}

static void transform(const double *tile, const double *shift, const double *lower, size_t size,
                      double *result, double *squares) {
    for (size_t first = 0; first < SST_TILE; first += GROUP * LANES) {
        vdouble x[SST_MAX_DIMENSION][GROUP], lengths[GROUP] = {0};
        for (size_t i = 0; i < size; i++) {
            vdouble y[GROUP] = {0};
            SST_UNROLL
            for (size_t g = 0; g < GROUP; g++)
                x[i][g] = v_load_double(tile + i * SST_TILE + first + g * LANES) - shift[i];
            for (size_t j = 0; j <= i; j++) {
                SST_UNROLL
                for (size_t g = 0; g < GROUP; g++)
                    y[g] += lower[i * size + j] * x[j][g];
            }
            SST_UNROLL
            for (size_t g = 0; g < GROUP; g++) {
                lengths[g] += y[g] * y[g];
                if (result)
                    v_store_double(result + i * SST_TILE + first + g * LANES, y[g]);
            }
        }
        if (squares)
            memcpy(squares + first, lengths, sizeof lengths);
    }
}

static void exponentiate(double *logs, size_t count, double power, double *tops) {
    for (size_t t = 0; t < SST_TILE; t += LANES) {
        vdouble top = v_load_double(logs + t);
        for (size_t c = 1; c < count; c++) {
            vdouble other = v_load_double(logs + c * SST_TILE + t);
            vmask more = other > top;
            top = (vdouble)((more & (vmask)other) | (~more & (vmask)top));
        }
        v_store_double(tops + t, top);
    }
    for (double *row = logs; row < logs + count * SST_TILE; row += SST_TILE) {
        float values[SST_TILE];
        for (size_t t = 0; t < SST_TILE; t++)
            values[t] = (float)(power * (row[t] - tops[t]));
        for (size_t t = 0; t < SST_TILE; t += SST_LANES)
            v_store(values + t, v_exp(v_load(values + t)));
        for (size_t t = 0; t < SST_TILE; t++)
            row[t] = values[t];
    }
}

static double sum_points(const double *points, const double *weights, size_t tiles, size_t size,
                         const double *direction, double threshold, double *sum) {
    vdouble sums[SST_MAX_DIMENSION], total = {0};
    memset(sums, 0, size * sizeof *sums);
    for (size_t t = 0; t < tiles * SST_TILE; t += LANES) {
        const double *point = points + sst_tile_cell(t, 0, size);
        vdouble weight = v_load_double(weights + t), product = {0};
        for (size_t k = 0; direction && k < size; k++)
            product += direction[k] * v_load_double(point + k * SST_TILE);
        if (direction)
            weight = (vdouble)((product > threshold) & (vmask)weight);
        for (size_t k = 0; k < size; k++)
            sums[k] += weight * v_load_double(point + k * SST_TILE);
        total += weight;
    }
    for (size_t k = 0; k < size; k++)
        sum[k] = total_of(sums[k]);
    return total_of(total);
}

static double product_of(const double *a, const double *b, size_t length) {
    vdouble sums[GROUP] = {0};
    for (size_t t = 0; t < length; t += GROUP * LANES) {
        SST_UNROLL
        for (size_t g = 0; g < GROUP; g++)
            sums[g] += v_load_double(a + t + g * LANES) * v_load_double(b + t + g * LANES);
    }
    return total_of((sums[0] + sums[1]) + (sums[2] + sums[3]));
}

static void scatter(const double *points, const double *weights, size_t tiles, size_t size,
                    const double *mean, double *matrix, double *scratch) {
    const size_t most = (size_t)SST_SCATTER_TILES * SST_TILE, count = tiles * SST_TILE;
    double *centred = scratch, *weighted = scratch + size * most;
    for (size_t first = 0; first < count; first += most) {
        size_t length = count - first < most ? count - first : most;
        for (size_t i = 0; i < size; i++) {
            for (size_t t = 0; t < length; t += LANES) {
                vdouble gap = v_load_double(points + sst_tile_cell(first + t, i, size)) - mean[i];
                v_store_double(centred + i * most + t, gap);
                v_store_double(weighted + t, gap * v_load_double(weights + first + t));
            }
            for (size_t j = 0; j <= i; j++)
                matrix[i * size + j] += product_of(weighted, centred + j * most, length);
        }
    }
}

/* Box and Muller's pairs. The angle is twice h, whose sine and cosine are Taylor's series. */
static void draw(double *tile, size_t size, sst_random *random) {
    enum {
        PAIRS = SST_TILE / 2
    };
    for (size_t k = 0; k < size; k++, tile += SST_TILE) {
        float values[SST_TILE];
        for (size_t t = 0; t < PAIRS; t++) {
            uint64_t bits = sst_random_bits(random);
            values[t] = (float)(int32_t)(bits >> 41);
            values[PAIRS + t] = (float)(int32_t)(bits & 0x7fffff);
        }
        for (size_t t = 0; t < PAIRS; t += SST_LANES) {
            vfloat uniform = (v_load(values + t) + 0.5F) * 0x1p-23F;
            vfloat radius = v_exp(0.5F * v_log(-2 * v_log(uniform)));
            vfloat h = (v_load(values + PAIRS + t) * 0x1p-23F - 0.5F) * (float)M_PI, y = h * h;
            vfloat sine =
                h *
                (1 + y * (-1.0F / 6 + y * (1.0F / 120 + y * (-1.0F / 5040 + y * (1.0F / 362880)))));
            vfloat cosine =
                1.0F / 24 + y * (-1.0F / 720 + y * (1.0F / 40320 - y * (1.0F / 3628800)));
            cosine = 1 + y * (-0.5F + y * cosine);
            v_store(values + t, radius * 2 * sine * cosine);
            v_store(values + PAIRS + t, radius * (cosine * cosine - sine * sine));
        }
        for (size_t t = 0; t < SST_TILE; t++)
            tile[t] = values[t];
    }
}

const sst_tile_kernels SST_KERNELS(sst_tile_kernels) = {transform, exponentiate, sum_points,
                                                        scatter, draw};
