/* The DCT-II of a token's track, scaled so that the coefficients are the cosines' amplitudes. */
#include "vowels/table.h"

static void transform(const sst_vowels *vowels, const sst_vowel *vowel, sst_vowel_scale scale,
                      size_t resonance, double *coefficients) {
    size_t count = vowels->options.dct_count, frames = vowel->frame_count;
    for (size_t k = 0; k < count; k++)
        coefficients[k] = k < frames ? 0 : NAN;
    for (size_t n = 0; n < frames && count > 0; n++) {
        double hertz = vowel->track[n * vowel->resonance_count + resonance];
        double value = sst_vowels_scale(vowels, scale, vowel->speaker_index, resonance, hertz);
        /* cos((k + 1) a) = 2 cos(a) cos(k a) - cos((k - 1) a) */
        double step = cos(M_PI * ((double)n + 0.5) / (double)frames), cosine = 1, last = step;
        for (size_t k = 0; k < count; k++) {
            coefficients[k] += (k ? 2 : 1) * cosine * value / (double)frames;
            double next = 2 * step * cosine - last;
            last = cosine;
            cosine = next;
        }
    }
}

void sst_token_transform(sst_token *token, const sst_vowels *vowels) {
    size_t width = token->vowel.resonance_count;
    for (size_t i = 0; i < width; i++) {
        double coefficients[SST_MAX_VOWEL_DCT];
        transform(vowels, &token->vowel, SST_SCALE_HERTZ, i, coefficients);
        for (size_t k = 0; k < vowels->options.dct_count; k++)
            token->dct[k * width + i] = (float)coefficients[k];
    }
}

void sst_vowels_dct(const sst_vowels *vowels, size_t index, sst_vowel_scale scale, size_t resonance,
                    double *coefficients) {
    const sst_vowel *vowel = sst_vowels_get(vowels, index);
    for (size_t k = 0; k < vowels->options.dct_count; k++)
        coefficients[k] = NAN;
    if (vowel && resonance < vowel->resonance_count && vowels->options.dct_count > 0 &&
        !isnan(vowel->dct[resonance]))
        transform(vowels, vowel, scale, resonance, coefficients);
}
