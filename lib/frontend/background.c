#include "frontend/background.h"

#include "base/vector.h"

#include <math.h>

enum {
    STEP = 4,          /* one frame in so many is enough */
    SPEECH_BANDS = 14, /* up to 3.5 kHz */
    THIRD_FORMANT = 10,
    PAST_TELEPHONE = 19, /* 4.75 kHz, as resampling leaves an image above 4 kHz */
    LOWEST_LEVEL = -200
};
static const double COARSE_HZ = SST_GRID_TOP_HZ / SST_COARSE_BANDS;
static const double LEAST_SECONDS = 2; /* a single dark vowel could pass for a narrow band */
static const double EMPTY = 1e-3;      /* the window itself leaks to about -42 dB */
static const double CLIFF = 300;
static const double QUIETEST_SHARE = 0.05;

/* The spectrum is kept as the usual pre-emphasis leaves it, in which speech is roughly level. */
static double usual_emphasis(size_t band) {
    return 1.9409 - 1.94 * cos(M_PI * ((double)band + 0.5) / SST_COARSE_BANDS);
}

static void measure_frame(sst_background_meter *meter, const float *row, size_t width,
                          const float *emphasis) {
    double power = 0;
    for (size_t band = 0; band < SST_COARSE_BANDS; band++) {
        vquad sums = {0}, more;
        for (size_t bin = band * width; bin < (band + 1) * width; bin += 4)
            sums += *(vquad *)memcpy(&more, row + bin, sizeof more);
        double part =
            ((sums[0] + sums[2]) + (sums[1] + sums[3])) / emphasis[band * width + width / 2];
        meter->spectrum[band] += part;
        power += part;
    }
    double step = 10 * log10(power) - LOWEST_LEVEL;
    meter->levels[(size_t)fmin(fmax(step, 0), SST_LEVEL_STEPS - 1)]++;
    meter->power += power;
    meter->counted++;
}

void sst_background_measure(sst_background_meter *meter, const float *rows, size_t count,
                            sst_grid grid, const float *emphasis) {
    size_t width = (size_t)lround(COARSE_HZ / grid.bin_hz);
    for (size_t t = 0; t < count; t++, rows += grid.stride)
        if (meter->frames++ % STEP == 0 && rows[width] != SST_SILENT_POWER)
            measure_frame(meter, rows, width, emphasis);
}

sst_background sst_background_read(const sst_background_meter *meter, double shift) {
    sst_background found = {.seconds = (double)(meter->counted * STEP) * shift};
    if (meter->counted == 0)
        return found;
    double speech = 0;
    for (size_t band = 0; band < SPEECH_BANDS; band++)
        speech += meter->spectrum[band] * usual_emphasis(band) / SPEECH_BANDS;
    for (size_t band = 0; band < SST_COARSE_BANDS; band++)
        found.spectrum[band] =
            found.seconds * meter->spectrum[band] * usual_emphasis(band) / speech;
    size_t step = 0;
    for (size_t below = 0;
         (double)(below += meter->levels[step]) <= QUIETEST_SHARE * (double)meter->counted;)
        step++;
    double mean_level = 10 * log10(meter->power / (double)meter->counted);
    found.signal_to_noise =
        found.seconds * fmax(mean_level - ((double)step + 0.5 + LOWEST_LEVEL), 0);
    return found;
}

void sst_background_add(sst_background *sum, const sst_background *more) {
    sum->seconds += more->seconds;
    sum->signal_to_noise += more->signal_to_noise;
    for (size_t band = 0; band < SST_COARSE_BANDS; band++)
        sum->spectrum[band] += more->spectrum[band];
}

double sst_background_band(const sst_background *background) {
    if (background->seconds < LEAST_SECONDS)
        return 0;
    size_t bands = SST_COARSE_BANDS;
    while (background->spectrum[bands - 1] < EMPTY * background->seconds)
        bands--;
    return (double)bands * COARSE_HZ;
}

bool sst_background_is_narrow(const sst_background *background) {
    double top = sst_background_band(background), below = 0, above = 0;
    for (size_t band = THIRD_FORMANT; band < SPEECH_BANDS; band++)
        below = fmax(below, background->spectrum[band]);
    for (size_t band = PAST_TELEPHONE; band < SST_COARSE_BANDS; band++)
        above = fmax(above, background->spectrum[band]);
    return top > 0 && top <= PAST_TELEPHONE * COARSE_HZ && below > CLIFF * above;
}
