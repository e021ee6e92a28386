#include "frontend/settings.h"

#include "base/options.h"
#include "frontend/spectrum.h"

#include <math.h>

static const sst_frontend_options defaults = {
    .kind = SST_CEPSTRUM_IMPROVED,
    .order = 12,
    .window = 0.025,
    .shift = 0.010,
    .pre_emphasis = 0.97,
};

void sst_frontend_options_init(sst_frontend_options *options, size_t size) {
    sst_options_fill(options, size, &defaults, sizeof defaults);
}

static sst_status check_range(const char *name, double value, double least, double most,
                              const char *unit) {
    if (value >= least && value <= most)
        return SST_OK;
    return SST_FAIL(SST_ERROR_ARGUMENT, "the %s must be from %g to %g%s, not %g", name, least, most,
                    unit, value);
}

sst_status sst_check_framing(double sample_rate, double window, double shift, double pre_emphasis) {
    SST_TRY(
        check_range("sample rate", sample_rate, SST_MIN_SAMPLE_RATE, SST_MAX_SAMPLE_RATE, " Hz"));
    SST_TRY(check_range("window", window, SST_MIN_WINDOW, SST_MAX_WINDOW, " seconds"));
    SST_TRY(check_range("shift", shift, SST_MIN_SHIFT, SST_MAX_SHIFT, " seconds"));
    return check_range("pre-emphasis", pre_emphasis, 0, 1, "");
}

static sst_status resolve_band(sst_frontend_options *settings, double sample_rate) {
    double nyquist = sample_rate / 2, low = settings->band_low;
    double high = settings->band_high == 0 ? fmin(nyquist, SST_GRID_TOP_HZ) : settings->band_high;
    if (high > nyquist)
        return SST_FAIL(SST_ERROR_ARGUMENT,
                        "the band reaches %g Hz, but audio sampled at %g Hz ends at %g Hz", high,
                        sample_rate, nyquist);
    if (!(low >= 0 && low < high))
        return SST_FAIL(SST_ERROR_ARGUMENT, "%g to %g Hz is not a band", low, high);
    settings->band_low = round(low / SST_BIN_HZ) * SST_BIN_HZ;
    settings->band_high = fmin(round(high / SST_BIN_HZ), floor(nyquist / SST_BIN_HZ)) * SST_BIN_HZ;
    return SST_OK;
}

const char *sst_cepstrum_kind_name(sst_cepstrum_kind kind) {
    static const char *const names[] = {"improved", "lpc", "auditory"};
    return (size_t)kind < sizeof names / sizeof *names ? names[kind] : NULL;
}

static sst_status resolve_orders(sst_frontend_options *settings) {
    double width = settings->band_high - settings->band_low;
    int order = settings->order;
    SST_TRY(check_range("order", order, 1, SST_MAX_CEPSTRAL_ORDER, ""));
    const struct {
        const char *name;
        double least, usual;
    } envelopes[] =
        {
            [SST_CEPSTRUM_IMPROVED] = {"lifter's order", order, fmax(3 * width / 1000, order)},
            [SST_CEPSTRUM_LPC] = {"number of poles", 1, 2 * width / 1000 + 2},
            [SST_CEPSTRUM_AUDITORY] = {"number of filters", order + 1, fmax(24, 2 * order)},
        },
      *envelope = &envelopes[settings->kind];
    if (settings->envelope_order == 0)
        settings->envelope_order = (int)lround(fmin(envelope->usual, SST_MAX_CEPSTRAL_ORDER));
    SST_TRY(check_range(envelope->name, settings->envelope_order, envelope->least,
                        SST_MAX_CEPSTRAL_ORDER, ""));
    if (settings->envelope_order * SST_BIN_HZ >= width)
        return SST_FAIL(SST_ERROR_ARGUMENT, "a band of %g Hz is too narrow for order %d", width,
                        settings->envelope_order);
    return SST_OK;
}

sst_status sst_frontend_resolve(sst_frontend_options *settings, const sst_frontend_options *given,
                                double sample_rate) {
    *settings = defaults;
    SST_TRY(sst_options_read(settings, sizeof *settings, given));
    if (!sst_cepstrum_kind_name(settings->kind))
        return SST_FAIL(SST_ERROR_ARGUMENT, "%d is not a kind of cepstrum", (int)settings->kind);
    settings->deltas = settings->deltas != 0;
    SST_TRY(
        sst_check_framing(sample_rate, settings->window, settings->shift, settings->pre_emphasis));
    SST_TRY(resolve_band(settings, sample_rate));
    return resolve_orders(settings);
}
