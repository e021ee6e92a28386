#include "frontend/auditory.h"

#include "base/memory.h"
#include "base/vector.h"

#include <math.h>

static const double ERB_KNEE = 229; /* Hz: the ERB rate is proportional to ln(1 + f / this) */
static const double RUMBLE = 62.5;  /* Hz; no filter reaches lower */
static const double MASK = 1e-3;    /* 30 dB below the frame, when spread up to 8 kHz */

typedef struct erb_axis {
    double low, step; /* in ln(ERB_KNEE + f) */
} erb_axis;

static double hertz_at(erb_axis axis, double place) {
    return exp(axis.low + axis.step * place) - ERB_KNEE;
}

/* Each side is at least a bin wide, so that no filter is empty. */
static sst_filter design_filter(const sst_auditory *auditory, erb_axis axis, size_t index,
                                double bin_hz, const float *emphasis, float *weights) {
    double centre = hertz_at(axis, (double)index + 1) / bin_hz;
    double below = centre - hertz_at(axis, (double)index) / bin_hz;
    double above = hertz_at(axis, (double)index + 2) / bin_hz - centre;
    double width = bin_hz * (below + above) / 2, total = 0, gain = 0;
    below = fmax(below, 1);
    above = fmax(above, 1);
    size_t first = (size_t)fmax(ceil(centre - below), (double)auditory->band.first);
    size_t count = sst_min_size((size_t)(centre + above), auditory->band.last) + 1 - first;
    for (size_t k = 0; k < count; k++) {
        double off = (double)(first + k) - centre;
        total += weights[k] = (float)(1 - (off < 0 ? -off / below : off / above));
    }
    for (size_t k = 0; k < count; k++) {
        weights[k] /= (float)total;
        gain += weights[k] * emphasis[first + k];
    }
    return (sst_filter){first, count, (float)(width / SST_GRID_TOP_HZ / gain),
                        (float)(MASK * gain)};
}

static sst_status prepare(sst_auditory *auditory, double bin_hz, const float *emphasis) {
    const size_t lanes = SST_MAX_LANES * sizeof(float);
    sst_band band = auditory->band;
    size_t filters = band.order;
    auditory->filters = sst_allocate(filters, sizeof *auditory->filters);
    auditory->weights = sst_allocate(2 * band.last + 4 * filters, sizeof(float));
    auditory->cosines = sst_allocate(auditory->terms * filters, sizeof(float));
    auditory->bins = sst_allocate(band.last + SST_MAX_LANES, lanes);
    auditory->outputs = sst_allocate(filters, lanes);
    if (!auditory->filters || !auditory->weights || !auditory->cosines || !auditory->bins ||
        !auditory->outputs)
        return SST_NO_MEMORY();
    double top = (double)band.last * bin_hz;
    double low = log(ERB_KNEE + fmax((double)band.first * bin_hz, fmin(RUMBLE, top / 2)));
    erb_axis axis = {low, (log(ERB_KNEE + top) - low) / (double)(filters + 1)};
    float *weights = auditory->weights;
    for (size_t f = 0; f < filters; weights += auditory->filters[f++].count)
        auditory->filters[f] = design_filter(auditory, axis, f, bin_hz, emphasis, weights);
    for (size_t n = 0; n < auditory->terms; n++)
        for (size_t f = 0; f < filters; f++)
            auditory->cosines[n * filters + f] =
                (float)(cos(M_PI * (double)n * ((double)f + 0.5) / (double)filters) /
                        (double)(n ? filters : 2 * filters));
    return SST_OK;
}

sst_status sst_auditory_new(sst_auditory **auditory, sst_band band, double bin_hz,
                            const float *emphasis, size_t last_coefficient, sst_isa isa) {
    *auditory = NULL;
    sst_auditory *made = sst_allocate(1, sizeof *made);
    if (!made)
        return SST_NO_MEMORY();
    made->kernels = SST_SELECT_KERNELS(sst_auditory_kernels, isa);
    made->band = band;
    made->terms = last_coefficient + 1;
    sst_status status = prepare(made, bin_hz, emphasis);
    if (status == SST_OK)
        *auditory = made;
    else
        sst_auditory_free(made);
    return status;
}

void sst_auditory_free(sst_auditory *auditory) {
    if (!auditory)
        return;
    free(auditory->filters);
    free(auditory->weights);
    free(auditory->cosines);
    free(auditory->bins);
    free(auditory->outputs);
    free(auditory);
}
