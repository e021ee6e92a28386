#include "frontend/declip_kernels.h"

#include "base/vector.h"

static sst_extremes extremes(const float *samples, size_t length) {
    vfloat low = v_load(samples + length - SST_LANES), high = low;
    size_t whole = length - length % SST_LANES;
    for (size_t i = 0; i < whole; i += SST_LANES) {
        low = v_min(low, v_load(samples + i));
        high = v_max(high, v_load(samples + i));
    }
    sst_extremes found = {-v_largest(-low), v_largest(high), 0};
    vint hits = {0};
    for (size_t i = 0; i < whole; i += SST_LANES)
        hits -= (v_load(samples + i) == found.lowest) | (v_load(samples + i) == found.highest);
    found.count = (size_t)v_sum(__builtin_convertvector(hits, vfloat));
    for (size_t i = whole; i < length; i++)
        found.count += samples[i] == found.lowest || samples[i] == found.highest;
    return found;
}

static sst_steps steps(const float *samples, size_t length, sst_extremes found) {
    vfloat none = {0}, range = v_splat(found.highest - found.lowest);
    vfloat least = range, lowest = none, highest = none;
    for (size_t i = 0, last = length - 2 - SST_LANES; i < last + SST_LANES; i += SST_LANES) {
        const float *at = samples + (i < last ? i : last);
        vfloat now = v_load(at + 1), step = v_max(now - v_load(at), v_load(at) - now);
        vint stays = now == v_load(at + 2);
        least = v_min(least, v_select(step > 0, step, range));
        lowest = v_max(lowest, v_select(stays & (now == found.lowest), step, none));
        highest = v_max(highest, v_select(stays & (now == found.highest), step, none));
    }
    return (sst_steps){-v_largest(-least), v_largest(lowest), v_largest(highest)};
}

static void correlate(const double *a, const double *b, size_t length, size_t lags, double *sums) {
    enum {
        VECTORS = SST_MAX_LANES / SST_DOUBLE_LANES,
        SPLIT = 8 / VECTORS /* partial sums that hide a multiply-add's latency */
    };
    for (size_t lag = 0; lag < lags; lag += SST_MAX_LANES) {
        vdouble parts[SPLIT * VECTORS] = {0};
        size_t i = 0;
        for (; i + SPLIT <= length; i += SPLIT) {
            SST_UNROLL
            for (size_t p = 0; p < SPLIT * VECTORS; p++)
                parts[p] += a[i + p / VECTORS] * v_load_double(b + i + p / VECTORS + lag +
                                                               p % VECTORS * SST_DOUBLE_LANES);
        }
        SST_UNROLL
        for (size_t v = 0; v < VECTORS; v++) {
            for (size_t rest = i; rest < length; rest++)
                parts[v] += a[rest] * v_load_double(b + rest + lag + v * SST_DOUBLE_LANES);
            SST_UNROLL
            for (size_t s = 1; s < SPLIT; s++)
                parts[v] += parts[s * VECTORS + v];
            v_store_double(sums + lag + v * SST_DOUBLE_LANES, parts[v]);
        }
    }
}

const sst_declip_kernels SST_KERNELS(sst_declip_kernels) = {extremes, steps, correlate};
