/* The band and the noise of a structure's recordings, and when a difference in them matters. */
#include "structure/structure.h"

#include <stdio.h>

static const double HARMLESS_BAND = 6000; /* Hz */
static const double BAND_RATIO = 0.8;
static const double HARMLESS_NOISE = 25; /* dB below the speech */
static const double NOISE_STEP = 6;

sst_conditions sst_conditions_of(const sst_background *background) {
    return (sst_conditions){
        sst_background_band(background),
        background->seconds > 0 ? background->signal_to_noise / background->seconds : 0};
}

const sst_conditions *sst_structure_conditions(const sst_structure *structure) {
    return &structure->conditions;
}

static bool bands_differ(double first, double second, double analysed) {
    double narrower = fmin(first, second);
    return narrower > 0 && narrower < HARMLESS_BAND &&
           narrower < BAND_RATIO * fmin(fmax(first, second), analysed);
}

static bool noises_differ(double first, double second) {
    double noisier = fmin(first, second);
    return noisier > 0 && noisier < HARMLESS_NOISE && fabs(first - second) > NOISE_STEP;
}

int sst_structure_conditions_differ(const sst_structure *first, const sst_structure *second,
                                    char *text, size_t size) {
    const sst_conditions *a = &first->conditions, *b = &second->conditions;
    char band[64] = "", noise[96] = "";
    /* Version 1 did not record the band, which is then taken to be the one that was analysed. */
    double analysed = first->settings.band_high;
    double tops[] = {a->band > 0 ? a->band : analysed, b->band > 0 ? b->band : analysed};
    if (bands_differ(tops[0], tops[1], analysed))
        (void)snprintf(band, sizeof band, "their sound ends at %.0f and %.0f Hz", tops[0], tops[1]);
    if (noises_differ(a->signal_to_noise, b->signal_to_noise))
        (void)snprintf(noise, sizeof noise, "their noise is %.0f and %.0f dB below the speech",
                       a->signal_to_noise, b->signal_to_noise);
    (void)snprintf(text, size, "%s%s%s", band, *band && *noise ? ", and " : "", noise);
    return *band || *noise;
}
