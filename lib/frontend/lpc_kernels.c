/* Sums and recursions are in double precision: the valleys of a sharpened spectrum lie below what
 * a float autocorrelation resolves. A vector of frames is therefore two vectors of doubles. */
#include "frontend/cepstrum_kernels.h"
#include "frontend/lanes.h"

/* White noise at -90 dB keeps the recursion stable whatever the spectrum. */
#define LOADING 1e-9
enum {
    RUN = 4 /* bins whose recursions go together, to hide each other's latency */
};

typedef vdouble vpair[2];
typedef double vwide __attribute__((vector_size(8 * SST_LANES)));

SST_INLINE void widen(vpair to, vfloat from) {
    vwide wide = __builtin_convertvector(from, vwide);
    memcpy(to, &wide, sizeof wide);
}

SST_INLINE vfloat narrow(const vpair from) {
    vwide wide;
    memcpy(&wide, from, sizeof wide);
    return __builtin_convertvector(wide, vfloat);
}

/* The bands of a vector of frames. */
typedef struct lane_bands {
    vfloat last;
    vpair cosine; /* of the angle from one bin to the next */
    size_t furthest;
} lane_bands;

static lane_bands read_bands(const sst_lpc *lpc, const uint16_t *last_bins, size_t frames) {
    sst_band band = lpc->settings.band;
    lane_bands bands = {.furthest = 0};
    for (size_t lane = 0; lane < SST_LANES; lane++) {
        size_t last = last_bins ? last_bins[lane < frames ? lane : frames - 1] : band.last;
        bands.last[lane] = (float)last;
        bands.cosine[lane / SST_DOUBLE_LANES][lane % SST_DOUBLE_LANES] =
            lpc->first_cosines[last - band.first];
        bands.furthest = last > bands.furthest ? last : bands.furthest;
    }
    return bands;
}

/* Turns the bins into the terms of a mean over each frame's band, by the trapezoid rule, of its
 * sharpened power relative to its peak. Returns that peak. */
static vfloat sharpen(const sst_lpc *lpc, const lane_bands *bands) {
    vfloat *bins = lpc->bins, peak = {0};
    size_t first = lpc->settings.band.first;
    for (size_t bin = first; bin <= bands->furthest; bin++)
        peak = v_select(bands->last >= (float)bin, v_max(peak, bins[bin]), peak);
    vfloat scale = 1 / peak, share = 1 / (bands->last - (float)first);
    float exponent = lpc->settings.sharpening;
    for (size_t bin = first; bin <= bands->furthest; bin++) {
        vfloat power = bins[bin] * scale;
        vfloat inside = v_min(v_max(bands->last - (float)bin + 0.5F, v_splat(0)), v_splat(1));
        bins[bin] = (exponent == 1 ? power : v_exp(exponent * v_log(power))) * (inside * share);
    }
    bins[first] *= 0.5F;
    for (size_t bin = 1; bin < RUN; bin++)
        bins[bands->furthest + bin] = v_splat(0);
    return peak;
}

/* Each frame has its own band and so its own cosines. They follow from Chebyshev's recursion,
 * cos (n + 1)w = 2 cos w cos nw - cos (n - 1)w, along the bins and then along the lags. */
static void autocorrelate(const sst_lpc *lpc, const lane_bands *bands) {
    const vfloat *bins = lpc->bins;
    vpair *lags = lpc->lags;
    size_t order = lpc->settings.band.order;
    memset(lags, 0, (order + 2) * sizeof *lags);
    SST_UNROLL
    for (int half = 0; half < 2; half++) {
        vdouble cosine = (vdouble){0} + 1, before = bands->cosine[half], step = 2 * before;
        for (size_t bin = lpc->settings.band.first; bin <= bands->furthest; bin += RUN) {
            vdouble twice[RUN], even[RUN], odd[RUN];
            SST_UNROLL
            for (int i = 0; i < RUN; i++) {
                vpair power;
                widen(power, bins[bin + i]);
                twice[i] = 2 * cosine;
                even[i] = power[half];
                odd[i] = power[half] * cosine;
                vdouble next = step * cosine - before;
                before = cosine;
                cosine = next;
            }
            for (size_t lag = 0; lag <= order; lag += 2) {
                lags[lag][half] += (even[0] + even[1]) + (even[2] + even[3]);
                lags[lag + 1][half] += (odd[0] + odd[1]) + (odd[2] + odd[3]);
                SST_UNROLL
                for (int i = 0; i < RUN; i++) {
                    even[i] = twice[i] * odd[i] - even[i];
                    odd[i] = twice[i] * even[i] - odd[i];
                }
            }
        }
    }
}

/* One step of Levinson's recursion for 1 + a[1] z^-1 + ..., to `order`. */
static void raise_order(vpair *a, vpair *lags, size_t order, vpair error) {
    SST_UNROLL
    for (int half = 0; half < 2; half++) {
        vdouble sum = lags[order][half];
        for (size_t j = 1; j < order; j++)
            sum += a[j][half] * lags[order - j][half];
        vdouble reflection = -sum / error[half];
        for (size_t j = 1; 2 * j <= order; j++) {
            vdouble front = a[j][half], back = a[order - j][half];
            a[j][half] = front + reflection * back;
            a[order - j][half] = back + reflection * front;
        }
        a[order][half] = reflection;
        error[half] += reflection * sum;
    }
}

/* With d[n] = n c[n]: d[n] = -n a[n] - the sum over k of a[k] d[n - k]. */
static void add_cepstra(const sst_lpc *lpc, size_t order) {
    vpair *a = lpc->predictor, *d = lpc->weighted_cepstrum, *total = lpc->total;
    for (size_t n = 1; n <= lpc->settings.last_coefficient; n++) {
        vdouble low = {0}, high = {0};
        if (n <= order) {
            low = a[n][0] * -(double)n;
            high = a[n][1] * -(double)n;
        }
        for (size_t k = n <= order ? n - 1 : order; k > 0; k--) {
            low -= a[k][0] * d[n - k][0];
            high -= a[k][1] * d[n - k][1];
        }
        /* Passing through 1024 rounds a flat spectrum's dust to zero before it turns denormal. */
        total[n][0] += d[n][0] = (low + 1024) - 1024;
        total[n][1] += d[n][1] = (high + 1024) - 1024;
    }
}

/* Leaves the sum over the orders of n c[n] in the total. Returns the last prediction error. */
static vfloat predict(const sst_lpc *lpc, const sst_lpc_extras *extras, size_t frame) {
    const sst_lpc_settings *settings = &lpc->settings;
    vpair *a = lpc->predictor, *lags = lpc->lags;
    vpair error = {lags[0][0] * (1 + LOADING), lags[0][1] * (1 + LOADING)};
    memset(lpc->total, 0, (settings->last_coefficient + 1) * sizeof(vpair));
    for (size_t order = 1; order <= settings->band.order; order++) {
        raise_order(a, lags, order, error);
        if (extras)
            v_store(extras->reflections + (order - 1) * extras->reflection_stride + frame,
                    narrow(a[order]));
        if (order + settings->orders > settings->band.order)
            add_cepstra(lpc, order);
    }
    return narrow(error);
}

static void run(sst_lpc *lpc, const float *rows, size_t stride, size_t frame_count,
                const sst_lpc_extras *extras, sst_cepstra_layout output) {
    const sst_lpc_settings *settings = &lpc->settings;
    float sharpening = settings->sharpening;
    vpair *total = lpc->total;
    for (size_t frame = 0; frame < frame_count; frame += SST_LANES) {
        size_t frames = frame_count - frame < SST_LANES ? frame_count - frame : SST_LANES;
        lane_bands bands = read_bands(lpc, extras ? extras->last_bins + frame : NULL, frames);
        gather_frames(lpc->bins, rows + frame * stride, stride, frames, settings->band.first,
                      bands.furthest);
        for (size_t bin = settings->band.first; extras && extras->gains && bin <= bands.furthest;
             bin++)
            ((vfloat *)lpc->bins)[bin] *= extras->gains[bin];
        vfloat peak = sharpen(lpc, &bands);
        autocorrelate(lpc, &bands);
        vfloat gain = 0.5F * (v_log(peak) + v_log(predict(lpc, extras, frame)) / sharpening);
        for (size_t n = 0; n <= settings->last_coefficient; n++)
            scatter_frames(
                output.values + frame * output.frame_stride + n * output.coefficient_stride,
                output.frame_stride, frames,
                n ? narrow(total[n]) * (1 / ((float)(n * settings->orders) * sharpening)) : gain);
    }
}

const sst_lpc_kernels SST_KERNELS(sst_lpc_kernels) = {run};
