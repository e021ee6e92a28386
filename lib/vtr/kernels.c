#include "vtr/kernels.h"

#include "base/vector.h"

#include <math.h>

enum {
    ROWS = SST_LANES == 16 ? 8 : 4, /* of a product at once: their sums fill half the registers */
    SPLIT = 4                       /* partial sums that hide a multiply-add's latency */
};

static void add(const float *a, const float *b, float sign, size_t count, float *sum) {
    for (size_t i = 0; i < count; i += SST_LANES)
        v_store(sum + i, v_load(a + i) + sign * v_load(b + i));
}

static float triple_product(const float *a, const float *b, const float *c, size_t count) {
    vfloat sum = {0};
    for (size_t i = 0; i < count; i += SST_LANES)
        sum += v_load(a + i) * v_load(b + i) * v_load(c + i);
    return v_sum(sum);
}

/* sums += a b, for `rows` rows of a and two vectors of b's columns. */
SST_INLINE void multiply(int rows, const float *a, size_t a_stride, const float *b, size_t b_stride,
                         size_t depth, vfloat sums[][2]) {
    for (size_t i = 0; i < depth; i++, b += b_stride) {
        vfloat low = v_load(b), high = v_load(b + SST_LANES);
        SST_UNROLL
        for (int r = 0; r < rows; r++) {
            sums[r][0] += a[r * a_stride + i] * low;
            sums[r][1] += a[r * a_stride + i] * high;
        }
    }
}

SST_INLINE void score_rows(int rows, const sst_tables *tables, size_t k, sst_frames frames,
                           size_t first, const float *left, float *scores) {
    const sst_shape shape = tables->shape;
    const sst_resonance_tables resonance = tables->resonances[k];
    _Alignas(64) float weighted[ROWS][SST_MAX_STRIDE];
    const float *constants[ROWS], *log_priors[ROWS];
    float weights[ROWS];
    SST_UNROLL
    for (int r = 0; r < rows; r++) {
        size_t frame = (first + r) * frames.step;
        const sst_state_tables *state = &tables->states[frames.states[frame]];
        const float *row = left + (first + r) * shape.stride;
        weights[r] = frames.weights[frame];
        log_priors[r] = frames.log_priors + frame * shape.level_stride;
        constants[r] = state->chains[k].constant;
        for (size_t n = 0; n < shape.cepstra; n += SST_LANES)
            v_store(weighted[r] + n, v_load(row + n) * v_load(state->precision + n) * weights[r]);
    }
    for (size_t entry = 0; entry < shape.entries; entry += 2 * SST_LANES) {
        vfloat sums[ROWS][2];
        SST_UNROLL
        for (int i = 0; i < 2 * rows; i++) {
            size_t at = entry + (i % 2) * SST_LANES;
            sums[i / 2][i % 2] = weights[i / 2] * v_load(constants[i / 2] + at) +
                                 v_load(resonance.bandwidth_prior + at) +
                                 v_load(log_priors[i / 2] + (at & (shape.level_stride - 1)));
        }
        multiply(rows, weighted[0], SST_MAX_STRIDE, resonance.columns + entry, shape.entries,
                 shape.cepstra, sums);
        SST_UNROLL
        for (int i = 0; i < 2 * rows; i++)
            v_store(scores + (first + i / 2) * shape.entries + entry + (i % 2) * SST_LANES,
                    sums[i / 2][i % 2]);
    }
}

static void score(const sst_tables *tables, size_t k, sst_frames frames, const float *left,
                  size_t rows, float *scores) {
    size_t row = 0;
    for (; row + ROWS <= rows; row += ROWS)
        score_rows(ROWS, tables, k, frames, row, left, scores);
    for (; row < rows; row++)
        score_rows(1, tables, k, frames, row, left, scores);
}

static void fill_log_prior(const sst_shape *shape, const float *frequencies, float centre,
                           float squared_width, float pull, float *log_priors) {
    float sharpness = 1 / squared_width;
    for (size_t i = 0; i < shape->level_stride; i += SST_LANES) {
        vfloat offset = v_load(frequencies + i) - centre;
        v_store(log_priors + i, -pull * v_log(1 + offset * offset * sharpness));
    }
}

SST_INLINE float largest(const float *values, size_t count) {
    vfloat most = v_load(values);
    for (size_t i = SST_LANES; i < count; i += SST_LANES)
        most = v_max(most, v_load(values + i));
    return v_largest(most);
}

/* 2^x to a relative 1e-5, for a moderate x, at half the cost of v_exp(). */
SST_INLINE vfloat power_of_two(vfloat x) {
    typedef uint32_t vbits __attribute__((vector_size(sizeof(vfloat))));
    const float rounder = 0x1.8p23F;
    vfloat shifted = x + rounder, r = x - (shifted - rounder);
    vfloat series = 1 + r * (0.69312194F + r * (0.24023719F + r * (0.05591731F + r * 0.00960046F)));
    return (vfloat)((vbits)series + ((vbits)shifted << 23));
}

static void exponentiate(const sst_shape *shape, float *scores, size_t rows, float *peaks) {
    size_t entries = shape->entries;
    for (size_t row = 0; row < rows; row++)
        peaks[row] = largest(scores + row * entries, entries);
    for (size_t row = 0; row < rows; row++, scores += entries) {
        float peak = peaks[row];
        for (size_t i = 0; i < entries; i += SST_LANES) {
            vfloat below = v_max(v_load(scores + i) - peak, v_splat(-SST_LOG_RANGE));
            v_store(scores + i,
                    power_of_two(below * (float)M_LOG2E + SST_BEST_LOG * (float)M_LOG2E));
        }
    }
}

/* One step of either recursion: to = (from x likelihood, normalised) times the matrix. */
SST_INLINE void advance(size_t stride, size_t entries, const float *from, const float *likelihoods,
                        const float *matrix, float *to) {
    _Alignas(64) float mass[SST_MAX_FREQUENCY_LEVELS];
    vfloat total = {0};
    for (size_t i = 0; i < stride; i += SST_LANES) {
        vfloat marginal = v_load(likelihoods + i);
        for (size_t entry = i + stride; entry < entries; entry += stride)
            marginal += v_load(likelihoods + entry);
        marginal *= v_load(from + i);
        v_store(mass + i, marginal);
        total += marginal;
    }
    __asm__("" ::"r"(mass) : "memory"); /* broadcasts from memory are cheaper than shuffles */
    float scale = 1 / v_sum(total);
    for (size_t column = 0; column < stride; column += 2 * SST_LANES) {
        vfloat sums[SPLIT][2] = {0};
        for (size_t i = 0; i < stride; i += SST_TILE) {
            SST_UNROLL
            for (size_t j = 0; j < SST_TILE; j += SPLIT) {
                SST_UNROLL
                for (size_t s = 0; s < SPLIT; s++)
                    multiply(1, mass + i + j + s, 0, matrix + (i + j + s) * stride + column, 0, 1,
                             sums + s);
            }
        }
        SST_UNROLL
        for (int half = 0; half < 2; half++)
            v_store(to + column + half * SST_LANES,
                    ((sums[0][half] + sums[1][half]) + (sums[2][half] + sums[3][half])) * scale);
    }
}

/* The two recursions are independent, so each fills the other's stalls. */
SST_INLINE void recur(size_t stride, const sst_tables *tables, size_t k, const uint16_t *states,
                      size_t frames, sst_chain chain) {
    size_t entries = tables->shape.entries;
    for (size_t t = 1, u = frames - 1; t < frames; t++, u--) {
        advance(stride, entries, chain.ahead + (t - 1) * stride,
                chain.likelihoods + (t - 1) * entries, tables->states[states[t]].chains[k].moves,
                chain.ahead + t * stride);
        advance(stride, entries, chain.behind + u * stride, chain.likelihoods + u * entries,
                tables->states[states[u]].chains[k].moves_back, chain.behind + (u - 1) * stride);
    }
}

static void forward_backward(const sst_tables *tables, size_t k, const uint16_t *states,
                             size_t frames, const sst_chain *chain) {
    size_t stride = tables->shape.level_stride;
    memcpy(chain->ahead, tables->states[states[0]].chains[k].first, stride * sizeof(float));
    for (size_t level = 0; level < stride; level++)
        chain->behind[(frames - 1) * stride + level] = level < tables->shape.levels ? 1 : 0;
    if (stride == SST_TILE) /* the usual size, known to the compiler */
        recur(SST_TILE, tables, k, states, frames, *chain);
    else
        recur(stride, tables, k, states, frames, *chain);
}

SST_INLINE void expect_rows(int rows, sst_shape shape, const float *table, const float *posteriors,
                            float *expected) {
    for (size_t column = 0; column < shape.stride; column += 2 * SST_LANES) {
        vfloat sums[ROWS][2];
        SST_UNROLL
        for (int r = 0; r < rows; r++)
            sums[r][0] = sums[r][1] = v_splat(0);
        multiply(rows, posteriors, shape.entries, table + column, shape.stride, shape.entries,
                 sums);
        SST_UNROLL
        for (int i = 0; i < 2 * rows; i++)
            v_store(expected + (i / 2) * shape.stride + column + (i % 2) * SST_LANES,
                    sums[i / 2][i % 2]);
    }
}

static void expect(const sst_tables *tables, size_t k, const sst_chain *chain, size_t first,
                   size_t rows, float *scratch, float *expected) {
    const sst_shape shape = tables->shape;
    const float *table = tables->resonances[k].rows;
    const float *likelihoods = chain->likelihoods + first * shape.entries;
    const float *ahead = chain->ahead + first * shape.level_stride;
    const float *behind = chain->behind + first * shape.level_stride;
    for (size_t row = 0; row < rows; row++)
        for (size_t i = 0; i < shape.level_stride; i += SST_LANES) {
            size_t level = row * shape.level_stride + i, end = (row + 1) * shape.entries;
            vfloat others = v_load(ahead + level) * v_load(behind + level);
            for (size_t entry = row * shape.entries + i; entry < end; entry += shape.level_stride)
                v_store(scratch + entry, v_load(likelihoods + entry) * others);
        }
    size_t row = 0;
    for (; row + ROWS <= rows; row += ROWS)
        expect_rows(ROWS, shape, table, scratch + row * shape.entries,
                    expected + row * shape.stride);
    for (; row < rows; row++)
        expect_rows(1, shape, table, scratch + row * shape.entries, expected + row * shape.stride);
    for (row = 0; row < rows; row++, expected += shape.stride) {
        float scale = 1 / expected[shape.cepstra + SST_COLUMN_ONE];
        for (size_t n = 0; n < shape.stride; n += SST_LANES)
            v_store(expected + n, v_load(expected + n) * scale);
    }
}

static void subtract_entries(const sst_tables *tables, size_t state, const float *observed,
                             const uint16_t *entries, float *residual) {
    size_t stride = tables->shape.stride;
    for (size_t n = 0; n < stride; n += SST_LANES) {
        vfloat left = v_load(observed + n) - v_load(tables->states[state].mean + n);
        for (size_t k = 0; k < tables->shape.resonances; k++)
            left -= v_load(tables->resonances[k].rows + entries[k] * stride + n);
        v_store(residual + n, left);
    }
}

static size_t best_entry(const sst_shape *shape, const float *log_moves, float *scores) {
    for (size_t entry = 0; entry < shape->entries; entry += shape->level_stride)
        add(scores + entry, log_moves, 1, shape->level_stride, scores + entry);
    static const float lanes[SST_MAX_LANES] = {0, 1, 2,  3,  4,  5,  6,  7,
                                               8, 9, 10, 11, 12, 13, 14, 15};
    float best = largest(scores, shape->entries);
    vfloat none = v_splat(1 - (float)shape->entries), found = none; /* negated, to take the first */
    for (size_t i = 0; i < shape->entries; i += SST_LANES)
        found = v_max(found, v_select(v_load(scores + i) == best, -(float)i - v_load(lanes), none));
    return (size_t)-v_largest(found);
}

const sst_vtr_kernels SST_KERNELS(sst_vtr_kernels) = {
    add,    triple_product,   score,      fill_log_prior, exponentiate, forward_backward,
    expect, subtract_entries, best_entry,
};
