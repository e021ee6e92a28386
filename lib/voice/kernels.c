#include "voice/kernels.h"

#include "frontend/shuffle.h"

#include <math.h>

#define TINY 1e-30F

#define OWN_LANE(i) (i)

/* Lane i of the result is the sum of vector i, added up in the same order for every i. */
SST_INLINE vfloat sum_each(vfloat rows[SST_LANES]) {
    SST_UNROLL
    for (int count = SST_LANES / 2; count > 0; count /= 2) {
        SST_UNROLL
        for (int i = 0; i < count; i++)
            rows[i] = V_PICK(rows[2 * i], rows[2 * i + 1], EVEN_LANES) +
                      V_PICK(rows[2 * i], rows[2 * i + 1], ODD_LANES);
    }
    return rows[0];
}

SST_INLINE vfloat products_of(const float *a, const float *b, size_t count) {
    vfloat sum = {0};
    for (size_t n = 0; n < count; n += SST_LANES)
        sum += v_load(a + n) * v_load(b + n);
    return sum;
}

static void resample(float *to, const float *from, int64_t origin, int64_t first, size_t count,
                     const sst_polyphase *filter) {
    size_t length = filter->length;
    double step = filter->step, phases = (double)filter->phases;
    for (size_t n = 0; n < count; n += SST_LANES) {
        vfloat sums[SST_LANES];
        if (filter->phases == 1) {
            size_t last = count - n - 1; /* lanes past it repeat it */
            const float *x = from + ((first + (int64_t)n) * (int64_t)step - origin);
            SST_UNROLL
            for (size_t i = 0; i < SST_LANES; i++)
                sums[i] = (vfloat){0};
            for (size_t j = 0; j < length; j += SST_LANES) {
                SST_UNROLL
                for (size_t i = 0; i < SST_LANES; i++)
                    sums[i] += v_load(filter->taps + j) *
                               v_load(x + j + (i < last ? i : last) * (size_t)step);
            }
            v_store(to + n, sum_each(sums));
            continue;
        }
        for (size_t i = 0; i < SST_LANES; i++) {
            double place = (double)(first + (int64_t)(n + i < count ? n + i : n)) * step;
            int64_t whole = (int64_t)place;
            whole -= (double)whole > place;
            int64_t half_phases = (int64_t)((place - whole) * 2 * phases);
            const float *taps = filter->taps + (size_t)(half_phases + 1) / 2 * length;
            sums[i] = products_of(taps, from + (whole - origin), length);
        }
        v_store(to + n, sum_each(sums));
    }
}

static void apply_filter(float *to, const float *from, size_t count, const sst_filter *filter) {
    enum {
        ROWS = 5
    };
    for (size_t n = 0; n < count; n += ROWS * SST_LANES) {
        vfloat sums[ROWS] = {0};
        for (int j = -filter->reach; j <= filter->reach; j++) {
            const float *x = from + n + j * filter->stride;
            SST_UNROLL
            for (int row = 0; row < ROWS; row++)
                sums[row] += filter->taps[j + filter->reach] * v_load(x + row * SST_LANES);
        }
        SST_UNROLL
        for (int row = 0; row < ROWS; row++)
            v_store(to + n + row * SST_LANES, sums[row]);
    }
}

SST_INLINE vfloat v_abs(vfloat x) {
    return (vfloat)((vint)x & INT32_MAX);
}

static float normalise(float *to, const float *from, float level, size_t count) {
    vfloat peaks = {0};
    for (size_t n = 0; n < count; n += SST_LANES)
        peaks = v_max(peaks, v_abs(v_load(from + n) - level));
    float peak = v_largest(peaks), scale = peak > TINY ? 1 / peak : 0;
    for (size_t n = 0; n < count; n += SST_LANES)
        v_store(to + n, (v_load(from + n) - level) * scale);
    return peak;
}

static float variance(const float *samples, const float *weights, size_t count) {
    vfloat sum = {0}, squares = {0};
    for (size_t n = 0; n < count; n += SST_LANES) {
        vfloat x = v_load(samples + n), weighted = x * v_load(weights + n);
        sum += weighted;
        squares += weighted * x;
    }
    float mean = v_sum(sum);
    return v_sum(squares) - mean * mean;
}

static void halve(float *to, float *squares, const float *from, size_t count) {
    for (size_t n = 0; n < count; n += SST_LANES) {
        vfloat x = V_PICK(v_load(from + 2 * n), v_load(from + 2 * n + SST_LANES), EVEN_LANES);
        v_store(to + n, x);
        v_store(squares + n, x * x);
    }
}

static float correlate(float *to, const float *x, const float *squares, size_t lag,
                       const float *window, size_t count) {
    enum {
        PARTS = SST_LAG_GROUP / SST_LANES,
        CHAINS = 8 / PARTS, /* sums kept apart, so that no addition waits for the last */
        HALF = SST_LAG_GROUP / 2
    };
    float weighted[SST_LONGEST_WINDOW];
    vfloat products[CHAINS][PARTS] = {0}, energies[4] = {0};
    for (size_t n = 0; n < count; n += SST_LANES) {
        vfloat w = v_load(window + n);
        v_store(weighted + n, w * v_load(x + n));
        energies[3] += w * v_load(squares + n);
        SST_UNROLL
        for (size_t i = 0; i < 3; i++)
            energies[i] += w * v_load(squares + n + lag + i * HALF);
    }
    for (size_t n = 0; n < count; n += CHAINS) {
        SST_UNROLL
        for (size_t chain = 0; chain < CHAINS; chain++) {
            SST_UNROLL
            for (size_t part = 0; part < PARTS; part++)
                products[chain][part] +=
                    weighted[n + chain] * v_load(x + n + chain + lag + part * SST_LANES);
        }
    }
    /* Under so long a window the energy moves slowly with the lag, and a parabola follows it. */
    float own = v_sum(energies[3]), first = v_sum(energies[0]), middle = v_sum(energies[1]);
    float last = v_sum(energies[2]), slope = (last - first) / 2, bend = (first + last) / 2 - middle;
    SST_UNROLL
    for (size_t part = 0; part < PARTS; part++) {
        SST_UNROLL
        for (size_t chain = 1; chain < CHAINS; chain++)
            products[0][part] += products[chain][part];
        vfloat place = ((vfloat){SST_EACH_LANE(OWN_LANE)} + (float)(part * SST_LANES)) / HALF - 1;
        vfloat energy = v_max(middle + place * (slope + place * bend), v_splat(TINY));
        v_store(to + part * SST_LANES, 2 * products[0][part] / (energy + own));
    }
    return own;
}

static void interpolate(float *to, const float *from, size_t count) {
    /* Fitted by least squares to the band up to a third of the rate. */
    static const float taps[SST_INTERPOLATION_REACH] = {0.61666F, -0.15782F, 0.05235F, -0.01158F};
    for (size_t n = 0; n < count; n += SST_LANES) {
        vfloat whole = v_load(from + n), between = {0};
        SST_UNROLL
        for (size_t j = 0; j < SST_INTERPOLATION_REACH; j++)
            between += taps[j] * (v_load(from + n - j) + v_load(from + n + j + 1));
        v_store(to + 2 * n, V_PICK(whole, between, ZIP_LOW));
        v_store(to + 2 * n + SST_LANES, V_PICK(whole, between, ZIP_HIGH));
    }
}

static size_t find_peaks(int *places, const float *x, size_t count, float least, float depth) {
    vfloat highest = v_splat(least + depth);
    for (size_t n = 0; n < count; n += SST_LANES) {
        vfloat here = v_load(x + n);
        highest = v_max(highest, v_select(here > v_load(x + n - 1), here, highest));
    }
    float threshold = v_largest(highest) - depth;
    vint bits = 1 << (vint){SST_EACH_LANE(OWN_LANE)};
    size_t found = 0;
    for (size_t block = 0; block < count; block += 64) {
        uint64_t mask = 0;
        for (size_t n = block; n < block + 64 && n < count; n += SST_LANES) {
            vfloat here = v_load(x + n);
            vint peak =
                (here > v_load(x + n - 1)) & (here >= v_load(x + n + 1)) & (here > threshold);
            mask |= (uint64_t)(int)v_sum(__builtin_convertvector(peak & bits, vfloat))
                    << (n - block);
        }
        for (; mask; mask &= mask - 1)
            places[found++] = (int)block + __builtin_ctzll(mask);
    }
    return found;
}

static size_t find_largest(const float *x, size_t count) {
    vfloat highest = v_load(x), places = {0};
    for (size_t n = 0; n < count; n += SST_LANES)
        highest = v_max(highest, v_load(x + n));
    float largest = v_largest(highest);
    for (size_t n = 0; n < count; n += SST_LANES)
        places = v_select(v_load(x + n) == largest, (vfloat){SST_EACH_LANE(OWN_LANE)} + (float)n,
                          places);
    return (size_t)v_largest(places);
}

static void decibels(float *to, const float *real, const float *imaginary, size_t count) {
    vfloat peaks = v_splat(1e-20F);
    for (size_t k = 0; k < count; k += SST_LANES) {
        vfloat a = v_load(real + k), b = v_load(imaginary + k), power = a * a + b * b;
        v_store(to + k, power);
        peaks = v_max(peaks, power);
    }
    vfloat lowest = v_splat(1e-12F * v_largest(peaks));
    for (size_t k = 0; k < count; k += SST_LANES)
        v_store(to + k, (float)(10 / M_LN10) * v_log(v_max(v_load(to + k), lowest)));
}

static float multiply(float *to, const float *a, const float *b, size_t count) {
    vfloat sum = {0};
    for (size_t n = 0; n < count; n += SST_LANES) {
        vfloat product = v_load(a + n) * v_load(b + n);
        v_store(to + n, product);
        sum += product;
    }
    return v_sum(sum);
}

/* cos(2 pi turns), to 4e-6, as the sine of what is left of a quarter turn. */
SST_INLINE vfloat v_cos_turns(vfloat turns) {
    const float rounder = 0x1.8p23F;
    vfloat x = (0.25F - v_abs(turns - ((turns + rounder) - rounder))) * (float)(2 * M_PI);
    vfloat x2 = x * x;
    return x * (1 + x2 * (-1.0F / 6 + x2 * (1.0F / 120 + x2 * (-1.0F / 5040 + x2 / 362880))));
}

static float harmonic_ratio(const float *x, float frequency, float length) {
    int reach = (int)(length / 2);
    vfloat sums[4] = {0};
    for (int n = -reach; n <= reach; n += SST_LANES) {
        vfloat place = (vfloat){SST_EACH_LANE(OWN_LANE)} + (float)n;
        vfloat weighted = (1 + v_cos_turns(place * (1 / length))) * v_load(x + n);
        weighted = v_select(place <= (float)reach, weighted, v_splat(0));
        vfloat cosine = v_cos_turns(place * frequency);
        vfloat sine = v_cos_turns(place * frequency - 0.25F);
        sums[0] += weighted * cosine;
        sums[1] += weighted * sine;
        sums[2] += weighted * (cosine * cosine - sine * sine);
        sums[3] += weighted * (2 * cosine * sine);
    }
    double parts[4];
    for (int i = 0; i < 4; i++)
        parts[i] = v_sum(sums[i]);
    return (float)((parts[0] * parts[0] + parts[1] * parts[1]) /
                   (parts[2] * parts[2] + parts[3] * parts[3]));
}

const sst_voice_kernels SST_KERNELS(sst_voice_kernels) = {
    resample,    apply_filter, normalise,    variance, halve,    correlate,
    interpolate, find_peaks,   find_largest, decibels, multiply, harmonic_ratio};
