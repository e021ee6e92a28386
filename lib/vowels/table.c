/* The table: its options, and the tokens that join it once they are measured. */
#include "vowels/table.h"

#include "base/options.h"

static const sst_vowels_options defaults = {.dct_count = 3};

void sst_vowels_options_init(sst_vowels_options *options, size_t size) {
    sst_options_fill(options, size, &defaults, sizeof defaults);
}

static sst_status check_options(const sst_vowels_options *options) {
    if (options->point_count > SST_MAX_VOWEL_POINTS)
        return SST_FAIL(SST_ERROR_LIMIT, "%zu points in a vowel are more than the limit of %d",
                        options->point_count, SST_MAX_VOWEL_POINTS);
    if (options->dct_count > SST_MAX_VOWEL_DCT)
        return SST_FAIL(SST_ERROR_LIMIT, "%zu DCT coefficients are more than the limit of %d",
                        options->dct_count, SST_MAX_VOWEL_DCT);
    for (size_t i = 0; i < options->point_count; i++)
        if (!options->points || !(options->points[i] >= 0 && options->points[i] <= 1))
            return SST_FAIL(SST_ERROR_ARGUMENT, "a point in a vowel must be from 0 to 1");
    return sst_rules_check(options);
}

sst_status sst_vowels_new(sst_vowels **vowels, const sst_vowels_options *options) {
    sst_vowels_options settled = defaults;
    if (!vowels)
        return SST_FAIL(SST_ERROR_ARGUMENT, "there is no place to store the table");
    *vowels = NULL;
    SST_TRY(sst_options_read(&settled, sizeof settled, options));
    SST_TRY(check_options(&settled));
    sst_vowels *made = sst_allocate(1, sizeof *made);
    if (!made)
        return SST_NO_MEMORY();
    for (size_t i = 0; i < settled.point_count; i++)
        made->points[i] = settled.points[i];
    made->options = settled;
    made->options.points = made->points;
    sst_vowels_reset(made);
    *vowels = made;
    return SST_OK;
}

void sst_vowels_reset(sst_vowels *vowels) {
    while (vowels->total > vowels->count)
        sst_token_free(vowels->tokens[--vowels->total]);
    vowels->timeline.count = vowels->timeline.next = vowels->timeline.tier_count = 0;
    sst_tape_start(&vowels->window.frames, sizeof(sst_instant), 0);
}

void sst_vowels_free(sst_vowels *vowels) {
    if (!vowels)
        return;
    vowels->count = 0;
    sst_vowels_reset(vowels);
    free(vowels->tokens);
    free(vowels->timeline.phones);
    free(vowels->window.frames.bytes);
    free(vowels->speakers);
    free(vowels->speakers_by_name);
    free(vowels->means);
    free(vowels->members);
    free(vowels->mean_pointers);
    free(vowels);
}

sst_status sst_vowels_check_idle(const sst_vowels *vowels) {
    if (!vowels)
        return SST_FAIL(SST_ERROR_ARGUMENT, "there is no table of vowels");
    if (vowels->timeline.tier_count > 0)
        return SST_FAIL(SST_ERROR_ARGUMENT, "a table has a recording in progress");
    return SST_OK;
}

static bool measure_alike(const sst_vowels_options *a, const sst_vowels_options *b) {
    bool same = a->dct_count == b->dct_count && a->point_count == b->point_count &&
                !a->every_frame == !b->every_frame;
    for (size_t i = 0; same && i < a->point_count; i++)
        same = a->points[i] == b->points[i];
    return same;
}

sst_status sst_vowels_move(sst_vowels *vowels, sst_vowels *from) {
    if (!vowels || !from || vowels == from)
        return SST_FAIL(SST_ERROR_ARGUMENT, "moving vowels needs two tables");
    SST_TRY(sst_vowels_check_idle(vowels));
    SST_TRY(sst_vowels_check_idle(from));
    if (!measure_alike(&vowels->options, &from->options))
        return SST_FAIL(SST_ERROR_INCOMPATIBLE, "the tables differ in their points or their DCT");
    SST_TRY(sst_reserve(&vowels->tokens, &vowels->token_capacity, vowels->total + from->total,
                        sizeof(sst_token *)));
    SST_TRY(sst_speakers_reserve(vowels, from->speaker_count));
    for (size_t i = 0; i < from->total; i++)
        sst_speakers_add(vowels, vowels->tokens[vowels->count++] = from->tokens[i]);
    vowels->total = vowels->count;
    from->count = from->total = 0;
    sst_speakers_recount(from);
    return SST_OK;
}

static void copy_values(float *to, const float *from, size_t count) {
    if (from)
        memcpy(to, from, count * sizeof *to);
}

static sst_status copy_token(sst_vowels *vowels, const sst_vowel *vowel) {
    size_t points = 1 + vowels->options.point_count, values = points * vowel->resonance_count;
    sst_token *token;
    SST_TRY(sst_speakers_reserve(vowels, 1));
    SST_TRY(sst_token_add(vowels, vowel, &token));
    SST_TRY(
        sst_token_allocate(token, points, vowel->resonance_count, vowels->options.dct_count, 0));
    memcpy(token->times, vowel->times, points * sizeof *token->times);
    memcpy(token->statuses, vowel->statuses, points * sizeof *token->statuses);
    if (vowel->voice)
        memcpy(token->voice, vowel->voice, points * sizeof *token->voice);
    copy_values(token->frequencies, vowel->frequencies, values);
    copy_values(token->bandwidths, vowel->bandwidths, values);
    copy_values(token->deviations, vowel->deviations, values);
    token->vowel.status = token->statuses[0];
    token->crosstalk = !vowel->counted;
    sst_speakers_add(vowels, vowels->tokens[vowels->count++]);
    return SST_OK;
}

sst_status sst_vowels_add_token(sst_vowels *vowels, const sst_vowel *vowel, size_t size) {
    SST_TRY(sst_vowels_check_idle(vowels));
    if (!vowel || size != sizeof *vowel || !vowel->times || !vowel->statuses ||
        !vowel->frequencies || vowel->point_count <= vowels->options.point_count ||
        vowel->resonance_count == 0 || vowel->resonance_count > SST_MAX_RESONANCES ||
        (vowel->field_count > 0 && !vowel->fields))
        return SST_FAIL(SST_ERROR_ARGUMENT, "a token needs times, statuses and frequencies");
    sst_vowel copy = *vowel;
    copy.recoding_rule = copy.point_rule = -1;
    sst_status status = copy_token(vowels, &copy);
    sst_vowels_reset(vowels);
    return status;
}

size_t sst_vowels_count(const sst_vowels *vowels) {
    return vowels->count;
}

const sst_vowel *sst_vowels_get(const sst_vowels *vowels, size_t index) {
    return index < vowels->count ? &vowels->tokens[index]->vowel : NULL;
}

#define NAME_IN(names, index)                                                                      \
    ((size_t)(index) < sizeof(names) / sizeof *(names) ? (names)[index] : NULL)

const char *sst_vowel_status_name(sst_vowel_status status) {
    static const char *const names[] = {"measured", "short",   "overlap",   "cut",     "inferred",
                                        "none",     "outside", "corrected", "excluded"};
    return NAME_IN(names, status);
}

const char *sst_vowel_place_name(sst_vowel_place place) {
    static const char *const names[] = {"", "initial", "medial", "final", "whole"};
    return NAME_IN(names, place);
}

const char *sst_point_kind_name(sst_point_kind kind) {
    static const char *const names[] = {"",       "fraction", "f1-max",       "before-f1-max",
                                        "f2-max", "f2-min",   "intensity-max"};
    return NAME_IN(names, kind);
}
