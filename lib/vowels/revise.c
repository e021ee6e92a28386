/* Corrections and filters, after which the speakers' norms are found again. */
#include "base/options.h"
#include "vowels/table.h"

enum {
    CORRECTED_FORMANTS = 4
};

static bool has_values(const sst_vowel_correction *correction) {
    for (size_t k = 0; k < CORRECTED_FORMANTS; k++)
        if (!isnan(correction->frequencies[k]))
            return true;
    return false;
}

static sst_status check_correction(const sst_vowels *vowels,
                                   const sst_vowel_correction *correction) {
    const sst_vowel *vowel = sst_vowels_get(vowels, correction->token);
    if (!vowel)
        return SST_FAIL(SST_ERROR_ARGUMENT, "there is no token %zu", correction->token);
    double below = 0;
    for (size_t k = 0; k < CORRECTED_FORMANTS && !correction->exclude; k++) {
        double value = correction->frequencies[k];
        if (isnan(value))
            continue;
        if (k >= vowel->resonance_count)
            return SST_FAIL(SST_ERROR_DATA, "%s has no F%zu to correct", vowel->identifier, k + 1);
        if (!(value > below && value < 1e5))
            return SST_FAIL(SST_ERROR_DATA, "%s cannot have an F%zu of %.0f Hz%s",
                            vowel->identifier, k + 1, value,
                            below > 0 ? ", as formants must rise in order" : "");
        below = value;
    }
    return SST_OK;
}

/* A measured formant that a correction has passed was wrong as well. */
static bool is_passed(const sst_vowel_correction *correction, size_t formant, double frequency) {
    for (size_t k = 0; k < CORRECTED_FORMANTS; k++)
        if (k < formant ? correction->frequencies[k] >= frequency
                        : correction->frequencies[k] <= frequency)
            return true;
    return false;
}

static void correct_point(sst_token *token, size_t point, const sst_vowel_correction *correction,
                          size_t dct_count) {
    size_t width = token->vowel.resonance_count;
    float *frequencies = token->frequencies + point * width;
    const float *bandwidths = token->bandwidths + point * width;
    sst_voice_frame *voice = &token->voice[point];
    double raw = voice->h1_h2 + sst_h1_h2_correction(voice->f0, frequencies, bandwidths, width);
    for (size_t k = 0; k < width; k++) {
        double value = k < CORRECTED_FORMANTS ? correction->frequencies[k] : NAN;
        if (isnan(value) && !is_passed(correction, k, frequencies[k]))
            continue;
        frequencies[k] = (float)value;
        token->deviations[point * width + k] = NAN;
        for (size_t i = 0; i < dct_count; i++)
            token->dct[i * width + k] = NAN;
    }
    voice->h1_h2 = (float)(raw - sst_h1_h2_correction(voice->f0, frequencies, bandwidths, width));
    token->statuses[point] = SST_VOWEL_CORRECTED;
    token->vowel.uncertainty = NAN;
}

sst_status sst_vowels_correct(sst_vowels *vowels, const sst_vowel_correction *corrections,
                              size_t count) {
    SST_TRY(sst_vowels_check_idle(vowels));
    if (!corrections && count > 0)
        return SST_FAIL(SST_ERROR_ARGUMENT, "the corrections are missing");
    for (size_t i = 0; i < count; i++)
        SST_TRY(check_correction(vowels, &corrections[i]));
    for (const sst_vowel_correction *one = corrections; count-- > 0; one++) {
        sst_token *token = vowels->tokens[one->token];
        for (size_t p = 0; p < token->vowel.point_count; p++) {
            if (one->exclude)
                token->statuses[p] = SST_VOWEL_EXCLUDED;
            else if (has_values(one) && fabs(token->times[p] - token->times[0]) < 1e-6)
                correct_point(token, p, one, vowels->options.dct_count);
        }
        token->vowel.status = token->statuses[0];
    }
    sst_speakers_recount(vowels);
    return SST_OK;
}

static const sst_vowel_filter everything = {
    .stresses = 15, .longest = INFINITY, .uncertainty = INFINITY};

void sst_vowel_filter_init(sst_vowel_filter *filter, size_t size) {
    sst_options_fill(filter, size, &everything, sizeof everything);
}

static bool passes(const sst_vowel *vowel, const sst_vowel_filter *filter) {
    const double slack = 1e-6; /* 0.35 - 0.3 is not quite 0.05 */
    double duration = vowel->end - vowel->start;
    bool doubtful = isnan(vowel->frequencies[0]) ? isfinite(filter->uncertainty)
                                                 : vowel->uncertainty > filter->uncertainty;
    bool mistimed = duration < filter->shortest - slack || duration > filter->longest + slack;
    return (filter->stresses >> (vowel->stress & 3) & 1) && !mistimed && !doubtful &&
           (!filter->keep || filter->keep(filter->keep_context, vowel));
}

sst_status sst_vowels_filter(sst_vowels *vowels, const sst_vowel_filter *filter) {
    sst_vowel_filter settled = everything;
    SST_TRY(sst_vowels_check_idle(vowels));
    SST_TRY(sst_options_read(&settled, sizeof settled, filter));
    if (!(settled.shortest <= settled.longest && settled.uncertainty >= 0))
        return SST_FAIL(SST_ERROR_ARGUMENT, "no token could pass such a filter");
    vowels->count = 0;
    for (size_t i = 0; i < vowels->total; i++) {
        if (passes(&vowels->tokens[i]->vowel, &settled))
            vowels->tokens[vowels->count++] = vowels->tokens[i];
        else
            sst_token_free(vowels->tokens[i]);
    }
    vowels->total = vowels->count;
    sst_speakers_recount(vowels);
    return SST_OK;
}
