#include "frontend/declip.h"

#include "base/memory.h"
#include "base/vector.h"
#include "frontend/declip_kernels.h"

#include <math.h>
#include <stdbool.h>

#define PREDICTION_TIME 0.0015 /* seconds: 24 samples at 16 kHz */
#define LOADING 1e-8           /* white noise, which keeps the recursion stable */
#define OVERSHOOT 1.5          /* of the early rounds' changes, which alone creep to the answer */
#define MOST_GAIN 8            /* of a sample; at the frame's ends little holds one in place */
enum {
    EARLY_ROUNDS = 5,
    ROUNDS = 7,
    MOST_ORDER = 63,
    PADDING = MOST_ORDER + 1 + SST_MAX_LANES,
    LEAST_CLIPPED = 4, /* samples at the two extremes; any frame has two */
    LEAST_STEPS = 100  /* of the quantiser between the extremes, or ties there are chance */
};

struct sst_declipper {
    const sst_declip_kernels *kernels;
    size_t length, order;
    double *window;
    double *signal;  /* windowed, with zeros on each side */
    double *limits;  /* the clipped samples as they came, windowed */
    double *factor;  /* Cholesky's, a row of order + 1 for each clipped sample */
    double *changes; /* of the clipped samples */
    size_t *places;  /* where they are */
    size_t *firsts;  /* for each, the first one within `order` samples of it */
    float *repaired;
};

sst_status sst_declipper_new(sst_declipper **declipper, size_t length, double sample_rate,
                             sst_isa isa) {
    size_t order = sst_min_size((size_t)lround(PREDICTION_TIME * sample_rate), MOST_ORDER);
    size_t doubles = (order + 5) * length + 2 * PADDING;
    /* Not zeroed, so that a recording that is not clipped touches none of it. */
    sst_declipper *made = *declipper =
        malloc(sizeof *made + doubles * sizeof(double) + 2 * length * sizeof(size_t) +
               (length + SST_MAX_LANES) * sizeof(float));
    if (!made)
        return SST_NO_MEMORY();
    *made = (sst_declipper){.kernels = SST_SELECT_KERNELS(sst_declip_kernels, isa),
                            .length = length,
                            .order = order,
                            .window = (double *)(made + 1)};
    made->signal = made->window + length + PADDING;
    made->limits = made->signal + length + PADDING;
    made->changes = made->limits + length;
    made->factor = made->changes + length;
    made->places = (size_t *)(made->window + doubles);
    made->firsts = made->places + length;
    made->repaired = (float *)(made->firsts + length);
    made->window[0] = 0;
    return SST_OK;
}

void sst_declipper_free(sst_declipper *declipper) {
    free(declipper);
}

static void prepare(sst_declipper *d) {
    for (size_t i = 0; i < d->length; i++)
        d->window[i] = pow(sin(M_PI * ((double)i + 0.5) / (double)d->length), 2);
    memset(d->signal - PADDING, 0, (d->length + 2 * PADDING) * sizeof(double));
    memset(d->repaired + d->length, 0, SST_MAX_LANES * sizeof(float));
}

/* The autocorrelation of the signal's prediction-error filter, from lag -order to order. */
static void fit_filter(const sst_declipper *d, double *correlation) {
    double lags[PADDING], filter[2 * PADDING] = {1};
    d->kernels->correlate(d->signal, d->signal, d->length, d->order + 1, lags);
    double error = lags[0] * (1 + LOADING);
    for (size_t p = 1; p <= d->order; p++) {
        double sum = 0;
        for (size_t j = 0; j < p; j++)
            sum += filter[j] * lags[p - j];
        double reflection = -sum / error;
        for (size_t j = 0; 2 * j <= p; j++) {
            double front = filter[j], back = filter[p - j];
            filter[j] = front + reflection * back;
            filter[p - j] = back + reflection * front;
        }
        error += reflection * sum;
    }
    d->kernels->correlate(filter, filter, d->order + 1, d->order + 1, correlation);
    for (size_t lag = 1; lag <= d->order; lag++)
        *(correlation - lag) = correlation[lag];
}

/* Row i holds the columns from firsts[i] to i, and the reciprocal of its diagonal. */
static double *factor_row(const sst_declipper *d, size_t i) {
    return d->factor + i * (d->order + 1) + d->order - i;
}

/* The changes to the clipped samples that make the prediction error least. */
static bool solve(sst_declipper *d, size_t count, const double *correlation) {
    for (size_t i = 0; i < count; i++) {
        double *row = factor_row(d, i), diagonal = correlation[0];
        const double *around = d->signal + d->places[i];
        double even = 0, odd = 0;
        for (size_t lag = 1; lag <= d->order; lag++) {
            even += correlation[lag] * around[lag];
            odd += correlation[lag] * *(around - lag);
        }
        double change = -(even + odd + correlation[0] * *around);
        for (size_t j = d->firsts[i]; j < i; j++) {
            const double *above = factor_row(d, j);
            double sum = correlation[d->places[i] - d->places[j]];
            for (size_t k = d->firsts[i]; k < j; k++)
                sum -= row[k] * above[k];
            row[j] = sum * above[j];
            diagonal -= row[j] * row[j];
            change -= row[j] * d->changes[j];
        }
        if (!(diagonal > 0))
            return false;
        row[i] = 1 / sqrt(diagonal);
        d->changes[i] = change * row[i];
    }
    for (size_t i = count; i-- > 0;) {
        const double *row = factor_row(d, i);
        d->changes[i] *= row[i];
        for (size_t j = d->firsts[i]; j < i; j++)
            d->changes[j] -= row[j] * d->changes[i];
    }
    return true;
}

static void repair(sst_declipper *d, size_t count) {
    double correlation[2 * PADDING];
    for (int round = 0; round < ROUNDS; round++) {
        fit_filter(d, correlation + PADDING);
        if (!solve(d, count, correlation + PADDING))
            return;
        bool early = round < EARLY_ROUNDS;
        for (size_t i = 0; i < count; i++) {
            double *value = &d->signal[d->places[i]];
            *value += d->changes[i] * (early ? OVERSHOOT : 1);
            if (early && *value / d->limits[i] < 1)
                *value = d->limits[i];
        }
    }
}

const float *sst_declip(sst_declipper *d, const float *frame, float *clipped_share) {
    *clipped_share = 0;
    sst_extremes found = d->kernels->extremes(frame, d->length);
    float range = found.highest - found.lowest;
    if (found.count < LEAST_CLIPPED || d->length < 2 * SST_MAX_LANES ||
        !(found.lowest < 0 && found.highest > 0))
        return frame;
    /* A clipped wave runs steeply into a flat top. A round top that the quantiser flattened does
     * not, and a faint sound has few values to choose from. */
    sst_steps steps = d->kernels->steps(frame, d->length, found);
    float steep = range > LEAST_STEPS * steps.least ? 4 * steps.least : INFINITY;
    bool above = steps.onto_highest > steep, below = steps.onto_lowest > steep;
    if (!above && !below)
        return frame;
    if (d->window[0] == 0)
        prepare(d);
    /* The other extreme is clipped too if it lies as far out. */
    above |= found.highest >= -0.999F * found.lowest;
    below |= -found.lowest >= 0.999F * found.highest;
    size_t count = 0, first = 0;
    for (size_t i = 0; i < d->length; i++) {
        d->signal[i] = frame[i] * d->window[i];
        if ((above && frame[i] == found.highest) || (below && frame[i] == found.lowest)) {
            d->places[count] = i;
            while (d->places[first] + d->order < i)
                first++;
            d->firsts[count] = first;
            d->limits[count++] = d->signal[i];
        }
    }
    *clipped_share = (float)count / (float)d->length;
    repair(d, count);
    memcpy(d->repaired, frame, d->length * sizeof(float));
    for (size_t i = 0; i < count; i++) {
        size_t place = d->places[i];
        double factor = d->signal[place] / d->limits[i];
        d->repaired[place] *= (float)fmin(fmax(factor, 0), MOST_GAIN);
    }
    return d->repaired;
}
