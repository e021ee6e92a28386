/* Which tokens are likeliest to be wrong: the least certain, and the outliers. */
#include "vowels/table.h"

enum {
    FEWEST_PEERS = 5
};
static const double NORMAL_SPREAD = 1.4826; /* standard deviations in a median absolute one */
static const double LEAST_SPREAD = 0.03;    /* a few tokens may agree by chance */

typedef struct ranked {
    double key;
    size_t index;
} ranked;

static int by_falling_key(const void *first, const void *second) {
    const ranked *a = first, *b = second;
    if (a->key != b->key)
        return a->key > b->key ? -1 : 1;
    return (a->index > b->index) - (a->index < b->index);
}

/* Given and corrected values have no uncertainty, and come last. */
static ranked doubt_of(const sst_vowels *vowels, size_t index) {
    const sst_vowel *vowel = &vowels->tokens[index]->vowel;
    double unknown = isnan(vowel->frequencies[0]) ? INFINITY : -1;
    if (vowel->status == SST_VOWEL_EXCLUDED)
        return (ranked){-1, index};
    return (ranked){isnan(vowel->uncertainty) ? unknown : vowel->uncertainty, index};
}

sst_status sst_vowels_rank(const sst_vowels *vowels, size_t *order) {
    ranked *entries = sst_allocate(vowels->count, sizeof *entries);
    if (!entries)
        return SST_NO_MEMORY();
    for (size_t i = 0; i < vowels->count; i++)
        entries[i] = doubt_of(vowels, i);
    qsort(entries, vowels->count, sizeof *entries, by_falling_key);
    for (size_t i = 0; i < vowels->count; i++)
        order[i] = entries[i].index;
    free(entries);
    return SST_OK;
}

static int by_group(const void *first, const void *second) {
    const sst_vowel *a = ((const sst_numbered_vowel *)first)->vowel;
    const sst_vowel *b = ((const sst_numbered_vowel *)second)->vowel;
    if (a->speaker_index != b->speaker_index)
        return a->speaker_index < b->speaker_index ? -1 : 1;
    int order = strcmp(a->symbol, b->symbol);
    return order ? order : !a->stress - !b->stress;
}

static int by_value(const void *first, const void *second) {
    double a = *(const double *)first, b = *(const double *)second;
    return (a > b) - (a < b);
}

static double median_of(double *values, size_t count) {
    qsort(values, count, sizeof *values, by_value);
    return (values[(count - 1) / 2] + values[count / 2]) / 2;
}

static double log_formant(const sst_vowel *vowel, size_t k) {
    return k < vowel->resonance_count ? log((double)vowel->frequencies[k]) : NAN;
}

/* Adds one formant's part to the squared distances of a group's tokens. */
static void add_squares(const sst_numbered_vowel *group, size_t count, size_t k, double *work,
                        double *squares) {
    size_t peers = 0;
    for (size_t i = 0; i < count; i++) {
        work[peers] = log_formant(group[i].vowel, k);
        peers += group[i].vowel->counted && !isnan(work[peers]);
    }
    if (peers < FEWEST_PEERS)
        return;
    double centre = median_of(work, peers);
    for (size_t i = 0; i < peers; i++)
        work[i] = fabs(work[i] - centre);
    double spread = fmax(NORMAL_SPREAD * median_of(work, peers), LEAST_SPREAD);
    for (size_t i = 0; i < count; i++) {
        double z = (log_formant(group[i].vowel, k) - centre) / spread;
        double *sum = &squares[group[i].number];
        if (!isnan(z))
            *sum = fmax(*sum, 0) + z * z;
    }
}

sst_status sst_vowels_outliers(const sst_vowels *vowels, double *distances) {
    size_t count = vowels->count;
    sst_numbered_vowel *tokens = sst_allocate(count, sizeof *tokens);
    double *work = sst_allocate(count, sizeof *work);
    sst_status status = tokens && work ? SST_OK : SST_NO_MEMORY();
    if (status == SST_OK) {
        for (size_t i = 0; i < count; i++) {
            tokens[i] = (sst_numbered_vowel){&vowels->tokens[i]->vowel, i};
            distances[i] = NAN;
        }
        qsort(tokens, count, sizeof *tokens, by_group);
        for (size_t first = 0, end = 0; first < count; first = end) {
            while (end < count && by_group(&tokens[first], &tokens[end]) == 0)
                end++;
            for (size_t k = 0; k < SST_VOWEL_FORMANTS; k++)
                add_squares(tokens + first, end - first, k, work, distances);
        }
        for (size_t i = 0; i < count; i++)
            distances[i] = sqrt(distances[i]);
    }
    free(tokens);
    free(work);
    return status;
}

/* Two lists hold the same tokens. A token is taken once its distance is set to -1. */
static size_t take_by_turns(const sst_vowels *vowels, double *distances, ranked *lists,
                            size_t *order) {
    ranked *next[] = {lists, lists + vowels->count};
    size_t count = 0;
    for (size_t i = 0; i < vowels->count; i++) {
        const sst_vowel *vowel = &vowels->tokens[i]->vowel;
        if (vowel->status >= SST_VOWEL_NONE)
            continue;
        distances[i] = fmax(distances[i], 0);
        next[0][count] = doubt_of(vowels, i);
        next[1][count++] = (ranked){distances[i], i};
    }
    qsort(next[0], count, sizeof *lists, by_falling_key);
    qsort(next[1], count, sizeof *lists, by_falling_key);
    for (size_t taken = 0; taken < count; taken++) {
        while (distances[next[taken % 2]->index] < 0)
            next[taken % 2]++;
        size_t turn = next[taken % 2]->key > 0 ? taken % 2 : 1 - taken % 2;
        while (distances[next[turn]->index] < 0)
            next[turn]++;
        order[taken] = next[turn]->index;
        distances[order[taken]] = -1;
    }
    return count;
}

sst_status sst_vowels_review(const sst_vowels *vowels, size_t *order, size_t *count) {
    double *distances = sst_allocate(vowels->count, sizeof *distances);
    ranked *lists = sst_allocate(2 * vowels->count, sizeof *lists);
    sst_status status =
        distances && lists ? sst_vowels_outliers(vowels, distances) : SST_NO_MEMORY();
    *count = status == SST_OK ? take_by_turns(vowels, distances, lists, order) : 0;
    free(distances);
    free(lists);
    return status;
}
