/* Each speaker's tokens and norms, and the scales that rest on them. */
#include "base/memory.h"
#include "vowels/table.h"

#include <math.h>

sst_status sst_speakers_reserve(sst_vowels *vowels, size_t more) {
    size_t needed = vowels->speaker_count + more;
    SST_TRY(sst_reserve(&vowels->speakers, &vowels->speaker_capacity, needed, sizeof(sst_speaker)));
    return sst_reserve(&vowels->speakers_by_name, &vowels->by_name_capacity, needed,
                       sizeof(size_t));
}

static size_t find_or_add(sst_vowels *vowels, const char *name) {
    size_t *by_name = vowels->speakers_by_name, low = 0, high = vowels->speaker_count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        int order = strcmp(name, vowels->speakers[by_name[middle]].name);
        if (order == 0)
            return by_name[middle];
        if (order < 0)
            high = middle;
        else
            low = middle + 1;
    }
    memmove(by_name + low + 1, by_name + low, (vowels->speaker_count - low) * sizeof *by_name);
    vowels->speakers[vowels->speaker_count] = (sst_speaker){.name = name};
    return by_name[low] = vowels->speaker_count++;
}

static bool counts(const sst_vowels *vowels, const sst_token *token) {
    const sst_vowel *vowel = &token->vowel;
    if (isnan(vowel->frequencies[0] + vowel->frequencies[vowel->resonance_count > 1]))
        return false;
    return vowel->status == SST_VOWEL_CORRECTED ||
           (vowel->status < SST_VOWEL_INFERRED &&
            (!token->crosstalk || vowels->options.keep_overlap));
}

int sst_vowel_point_counts(const sst_vowel *vowel, size_t point) {
    if (!vowel->counted || point >= vowel->point_count)
        return 0;
    sst_vowel_status status = vowel->statuses[point];
    return vowel->status == SST_VOWEL_CORRECTED ? status == SST_VOWEL_CORRECTED
                                                : status < SST_VOWEL_INFERRED;
}

void sst_speakers_add(sst_vowels *vowels, sst_token *token) {
    sst_vowel *vowel = &token->vowel;
    vowel->speaker_index = find_or_add(vowels, vowel->speaker);
    vowel->counted = counts(vowels, token);
    sst_speaker *speaker = &vowels->speakers[vowel->speaker_index];
    *(speaker->last ? &speaker->last->next_of_speaker : &speaker->first) = token;
    token->next_of_speaker = NULL;
    speaker->last = token;
    speaker->token_count++;
    for (size_t k = 0; vowel->counted && k < vowel->resonance_count; k++) {
        sst_moments_add(&speaker->hertz[k], vowel->frequencies[k]);
        if (k < SST_VOWEL_FORMANTS)
            sst_moments_add(&speaker->logarithms[k], log((double)vowel->frequencies[k]));
    }
}

void sst_speakers_recount(sst_vowels *vowels) {
    vowels->speaker_count = vowels->space.mean_count = 0;
    for (size_t i = 0; i < vowels->count; i++)
        sst_speakers_add(vowels, vowels->tokens[i]);
}

static double log_mean(const sst_speaker *speaker) {
    double sum = 0, count = 0;
    for (size_t k = 0; k < SST_VOWEL_FORMANTS; k++) {
        sum += speaker->logarithms[k].mean;
        count += speaker->logarithms[k].count > 0;
    }
    return sum / count;
}

size_t sst_vowels_speaker_count(const sst_vowels *vowels) {
    return vowels->speaker_count;
}

double sst_vowels_scale(const sst_vowels *vowels, sst_vowel_scale scale, size_t speaker,
                        size_t resonance, double frequency) {
    if (scale == SST_SCALE_HERTZ)
        return frequency;
    if (scale == SST_SCALE_BARK)
        return 26.81 * frequency / (1960 + frequency) - 0.53;
    if (speaker >= vowels->speaker_count || resonance >= SST_MAX_RESONANCES)
        return NAN;
    const sst_moments *norms = &vowels->speakers[speaker].hertz[resonance];
    if (scale == SST_SCALE_LOBANOV && norms->squares > 0)
        return (frequency - norms->mean) / sst_moments_deviation(norms);
    return scale == SST_SCALE_NEAREY ? log(frequency) - log_mean(&vowels->speakers[speaker]) : NAN;
}
