/* A speaker's vowel space: the means and their hull. */
#include "base/memory.h"
#include "vowels/hull.h"
#include "vowels/table.h"

#include <math.h>

static int by_symbol(const void *first, const void *second) {
    const sst_numbered_vowel *a = first, *b = second;
    int order = strcmp(a->vowel->symbol, b->vowel->symbol);
    return order ? order : a->number < b->number ? -1 : 1;
}

static double formant(const sst_vowel *vowel, size_t k) {
    return k < vowel->resonance_count ? vowel->frequencies[k] : NAN;
}

/* F3 may be missing from a token whose formants were given. */
static sst_vowel_mean mean_of(const sst_numbered_vowel *tokens, size_t count) {
    sst_vowel_mean mean = {.symbol = tokens[0].vowel->symbol, .token_count = count};
    sst_moments moments[SST_VOWEL_FORMANTS] = {0};
    for (size_t i = 0; i < count; i++) {
        mean.duration += (tokens[i].vowel->end - tokens[i].vowel->start) / (double)count;
        for (size_t k = 0; k < SST_VOWEL_FORMANTS; k++)
            sst_moments_add(&moments[k], formant(tokens[i].vowel, k));
    }
    for (size_t k = 0; k < SST_VOWEL_FORMANTS; k++) {
        mean.frequency[k] = moments[k].count > 0 ? moments[k].mean : NAN;
        mean.deviation[k] = sst_moments_deviation(&moments[k]);
    }
    double products = 0;
    for (size_t i = 0; i < count; i++)
        products += (formant(tokens[i].vowel, 0) - mean.frequency[0]) *
                    (formant(tokens[i].vowel, 1) - mean.frequency[1]);
    mean.correlation_12 = products / sqrt(moments[0].squares * moments[1].squares);
    return mean;
}

static sst_status find_means(sst_vowels *vowels, const sst_numbered_vowel *tokens, size_t count) {
    size_t symbols = 0;
    for (size_t i = 0; i < count; i++)
        symbols += i == 0 || strcmp(tokens[i].vowel->symbol, tokens[i - 1].vowel->symbol) != 0;
    free(vowels->means);
    free(vowels->mean_pointers);
    vowels->means = sst_allocate(symbols, sizeof *vowels->means);
    vowels->mean_pointers = sst_allocate(symbols, sizeof(sst_vowel_mean *));
    if (!vowels->means || !vowels->mean_pointers)
        return SST_NO_MEMORY();
    for (size_t i = 0, first = 0, end = 0; i < symbols; i++, first = end) {
        while (end < count && strcmp(tokens[end].vowel->symbol, tokens[first].vowel->symbol) == 0)
            end++;
        vowels->means[i] = mean_of(tokens + first, end - first);
        vowels->mean_pointers[i] = &vowels->means[i];
    }
    vowels->space.means = vowels->mean_pointers;
    vowels->space.mean_count = symbols;
    return SST_OK;
}

static sst_status find_area(sst_vowel_space *space) {
    if (space->mean_count < 3 || isnan(space->means[0]->frequency[1]))
        return SST_OK;
    sst_corner *corners = sst_allocate(2 * space->mean_count, sizeof *corners);
    if (!corners)
        return SST_NO_MEMORY();
    for (size_t i = 0; i < space->mean_count; i++)
        corners[i] = (sst_corner){space->means[i]->frequency[0], space->means[i]->frequency[1]};
    space->area = sst_hull_area(corners, space->mean_count);
    free(corners);
    return SST_OK;
}

sst_status sst_vowels_summarise(sst_vowels *vowels, size_t speaker, const sst_vowel_space **space) {
    if (!vowels || !space)
        return SST_FAIL(SST_ERROR_ARGUMENT, "a summary needs a table and a place to store it");
    *space = NULL;
    if (speaker >= vowels->speaker_count)
        return SST_FAIL(SST_ERROR_ARGUMENT, "there is no speaker %zu: the table has %zu", speaker,
                        vowels->speaker_count);
    const sst_speaker *own = &vowels->speakers[speaker];
    vowels->space.mean_count = 0;
    free(vowels->members);
    sst_numbered_vowel *tokens = vowels->members = sst_allocate(own->token_count, sizeof *tokens);
    if (!tokens)
        return SST_NO_MEMORY();
    size_t count = 0;
    for (const sst_token *token = own->first; token; token = token->next_of_speaker)
        if (token->vowel.counted) {
            tokens[count] = (sst_numbered_vowel){&token->vowel, count};
            count++;
        }
    qsort(tokens, count, sizeof *tokens, by_symbol);
    vowels->space = (sst_vowel_space){
        .speaker = own->name, .token_count = own->token_count, .area = NAN, .structure_size = NAN};
    SST_TRY(find_means(vowels, tokens, count));
    SST_TRY(find_area(&vowels->space));
    SST_TRY(sst_speaker_measure_structure(own, &vowels->space));
    *space = &vowels->space;
    return SST_OK;
}

void sst_vowels_gather(const sst_vowels *vowels, size_t mean, double *points) {
    if (mean >= vowels->space.mean_count)
        return;
    const sst_numbered_vowel *member = vowels->members;
    for (size_t i = 0; i < mean; i++)
        member += vowels->means[i].token_count;
    for (size_t i = 0; i < 2 * vowels->means[mean].token_count; i++)
        points[i] = formant(member[i / 2].vowel, i % 2);
}
