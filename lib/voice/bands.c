#include "voice/bands.h"

#include "base/vector.h"

#include <math.h>

static const double RESAMPLER_SECONDS = 0.003;
static const double PHASES_A_SECOND = 4e6; /* the timing error is then 55 dB down at 4 kHz */
static const float CORNER_HZ = 480, TOP_HZ = 1300;
static const float RUMBLE_SECONDS = 0.024;

enum {
    LOW_PASS_REACH = 20,
    HIGH_PASS_STRIDE = 4 /* its images fall at 2 kHz, where nothing is left */
};

/* For `place` from -1 to 1. */
static double hann(double place) {
    return fabs(place) < 1 ? 0.5 + 0.5 * cos(M_PI * place) : 0;
}

static void scale_to_sum(float *taps, size_t count, double wanted) {
    double sum = 0;
    for (size_t j = 0; j < count; j++)
        sum += taps[j];
    for (size_t j = 0; j < count; j++)
        taps[j] = (float)(taps[j] * wanted / sum);
}

static int64_t lead_of(const sst_polyphase *resampler) {
    return (int64_t)resampler->length / 2 - 1;
}

static sst_status design_resampler(sst_polyphase *filter, double sample_rate) {
    filter->step = sample_rate / SST_VOICE_RATE;
    filter->length = sst_round_up((size_t)(RESAMPLER_SECONDS * sample_rate), SST_MAX_LANES);
    filter->phases = filter->step == floor(filter->step) ? 1 : PHASES_A_SECOND / sample_rate;
    filter->taps = sst_allocate((filter->phases + 1) * filter->length, sizeof(float));
    if (!filter->taps)
        return SST_NO_MEMORY();
    for (size_t phase = 0; phase <= filter->phases; phase++) {
        float *taps = filter->taps + phase * filter->length;
        for (size_t j = 0; j < filter->length; j++) {
            double distance = (double)j - lead_of(filter) - (double)phase / filter->phases;
            double angle = M_PI * distance / filter->step;
            double tap = (angle == 0 ? 1 : sin(angle) / angle) *
                         hann(2 * distance / (RESAMPLER_SECONDS * sample_rate));
            taps[j] = fabs(tap) < 1e-6 ? 0 : (float)tap; /* or it might make denormals */
        }
        scale_to_sum(taps, filter->length, 1);
    }
    return SST_OK;
}

/* The slope keeps a harmonic that lies on F1 from drowning the fundamental. */
static void design_low_pass(sst_filter *filter) {
    const int step_hz = 50;
    for (int j = -filter->reach; j <= filter->reach; j++) {
        double sum = 0;
        for (int hz = step_hz / 2; hz < TOP_HZ; hz += step_hz)
            sum += cos(2 * M_PI * hz * j / SST_VOICE_RATE) / hypot(1, hz / CORNER_HZ);
        filter->taps[j + filter->reach] = (float)(sum * hann(j / (filter->reach + 1.0)));
    }
    scale_to_sum(filter->taps, 2 * filter->reach + 1, 1);
}

static void design_high_pass(sst_filter *filter) {
    for (int j = -filter->reach; j <= filter->reach; j++)
        filter->taps[j + filter->reach] = (float)hann(j / (filter->reach + 1.0));
    scale_to_sum(filter->taps, 2 * filter->reach + 1, -1);
    filter->taps[filter->reach] += 1;
}

static sst_status make_filter(sst_filter *filter, int reach, int stride,
                              void (*design)(sst_filter *)) {
    *filter = (sst_filter){sst_allocate(2 * reach + 1, sizeof(float)), reach, stride};
    if (!filter->taps)
        return SST_NO_MEMORY();
    design(filter);
    return SST_OK;
}

sst_status sst_bands_prepare(sst_bands *bands, double sample_rate,
                             const sst_voice_kernels *kernels) {
    bands->kernels = kernels;
    SST_TRY(design_resampler(&bands->resampler, sample_rate));
    SST_TRY(make_filter(&bands->low_pass, LOW_PASS_REACH, 1, design_low_pass));
    return make_filter(&bands->high_pass,
                       (int)(RUMBLE_SECONDS / 2 * SST_VOICE_RATE / HIGH_PASS_STRIDE),
                       HIGH_PASS_STRIDE, design_high_pass);
}

void sst_bands_release(sst_bands *bands) {
    free(bands->full.bytes);
    free(bands->narrow.bytes);
    free(bands->smooth.bytes);
    free(bands->low.bytes);
    free(bands->resampler.taps);
    free(bands->low_pass.taps);
    free(bands->high_pass.taps);
}

static int64_t reach_of(const sst_filter *filter) {
    return filter->reach * filter->stride;
}

/* The first sample of `full` that a sample of `narrow` reads. */
static int64_t first_read(const sst_bands *bands, int64_t sample) {
    return (int64_t)floor((double)sample * bands->resampler.step) - lead_of(&bands->resampler);
}

void sst_bands_start(sst_bands *bands, int64_t first) {
    sst_tape_start(&bands->low, sizeof(float), first);
    sst_tape_start(&bands->smooth, sizeof(float), first - reach_of(&bands->high_pass));
    sst_tape_start(&bands->narrow, sizeof(float), bands->smooth.first - reach_of(&bands->low_pass));
    sst_tape_start(&bands->full, sizeof(float), first_read(bands, bands->narrow.first));
}

int64_t sst_bands_needed(const sst_bands *bands, int64_t end) {
    end += reach_of(&bands->high_pass) + reach_of(&bands->low_pass);
    return first_read(bands, end + 1) + (int64_t)bands->resampler.length + 1;
}

static sst_status advance_filter(const sst_bands *bands, sst_tape *to, const sst_tape *from,
                                 const sst_filter *filter) {
    int64_t first = to->end, end = from->end - reach_of(filter);
    if (end <= first)
        return SST_OK;
    SST_TRY(sst_tape_extend(to, end - first));
    bands->kernels->filter(sst_tape_at(to, first), sst_tape_at(from, first), end - first, filter);
    return SST_OK;
}

sst_status sst_bands_advance(sst_bands *bands) {
    const sst_polyphase *resampler = &bands->resampler;
    int64_t first = bands->narrow.end, lead = lead_of(resampler);
    int64_t last_start = bands->full.end - (int64_t)resampler->length;
    int64_t end = (int64_t)floor((double)(last_start + lead) / resampler->step);
    if (end <= first)
        return SST_OK;
    SST_TRY(sst_tape_extend(&bands->narrow, end - first));
    bands->kernels->resample(sst_tape_at(&bands->narrow, first),
                             sst_tape_at(&bands->full, bands->full.first), bands->full.first + lead,
                             first, end - first, resampler);
    SST_TRY(advance_filter(bands, &bands->smooth, &bands->narrow, &bands->low_pass));
    return advance_filter(bands, &bands->low, &bands->smooth, &bands->high_pass);
}

void sst_bands_keep_from(sst_bands *bands, int64_t centre) {
    int64_t first = centre - SST_VOICE_REACH;
    first = first < bands->low.end ? first : bands->low.end;
    sst_tape_release(&bands->low, first);
    sst_tape_release(&bands->smooth, bands->low.end - reach_of(&bands->high_pass));
    /* At the start, the resampler is still behind the filters that follow it. */
    first = first < bands->narrow.end ? first : bands->narrow.end;
    sst_tape_release(&bands->full, first_read(bands, first));
}
