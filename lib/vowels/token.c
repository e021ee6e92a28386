/* A token's memory: one block for its texts, and one for its values. */
#include "vowels/table.h"

/* Copies a text to `*place`, or only counts its bytes if that is NULL. */
static size_t keep_text(const char **text, char **place) {
    const char *from = *text ? *text : "";
    size_t size = strlen(from) + 1;
    if (*place) {
        *text = memcpy(*place, from, size);
        *place += size;
    }
    return size;
}

static size_t keep_texts(sst_vowel *vowel, sst_vowel_field *fields, char *place) {
    const char **texts[] = {&vowel->recording, &vowel->speaker,       &vowel->word,
                            &vowel->phone,     &vowel->symbol,        &vowel->previous,
                            &vowel->next,      &vowel->identifier,    &vowel->ipa,
                            &vowel->tone,      &vowel->previous_word, &vowel->next_word};
    size_t size = 0;
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++)
        size += keep_text(texts[i], &place);
    for (size_t i = 0; i < vowel->field_count; i++) {
        sst_vowel_field field = vowel->fields[i];
        size += keep_text(&field.name, &place);
        size += keep_text(&field.text, &place);
        if (fields)
            fields[i] = field;
    }
    return size;
}

sst_status sst_token_add(sst_vowels *vowels, const sst_vowel *vowel, sst_token **token) {
    SST_TRY(sst_reserve(&vowels->tokens, &vowels->token_capacity, vowels->total + 1,
                        sizeof(sst_token *)));
    sst_vowel copy = *vowel;
    if (vowels->options.ipa_symbols && copy.recoding_rule < 0 && copy.ipa && *copy.ipa)
        copy.symbol = copy.ipa;
    size_t size = sizeof(sst_token) + copy.field_count * sizeof(sst_vowel_field);
    sst_token *made = calloc(1, size + keep_texts(&copy, NULL, NULL));
    if (!made)
        return SST_NO_MEMORY();
    keep_texts(&copy, made->fields, (char *)made + size);
    made->vowel = copy;
    made->vowel.fields = made->fields;
    *token = vowels->tokens[vowels->total++] = made;
    return SST_OK;
}

sst_status sst_token_allocate(sst_token *token, size_t points, size_t resonances, size_t dct_count,
                              size_t frames) {
    size_t values = (3 * points + dct_count + frames) * resonances;
    size_t point_size = sizeof *token->times + sizeof *token->statuses + sizeof *token->voice;
    token->times = malloc(points * point_size + values * sizeof(float));
    if (!token->times)
        return SST_NO_MEMORY();
    sst_vowel *vowel = &token->vowel;
    vowel->times = token->times;
    vowel->statuses = token->statuses = (sst_vowel_status *)(token->times + points);
    vowel->voice = token->voice = (sst_voice_frame *)(token->statuses + points);
    vowel->frequencies = token->frequencies = (float *)(token->voice + points);
    vowel->bandwidths = token->bandwidths = token->frequencies + points * resonances;
    vowel->deviations = token->deviations = token->bandwidths + points * resonances;
    vowel->dct = token->dct = token->deviations + points * resonances;
    vowel->track = token->track = token->dct + dct_count * resonances;
    vowel->point_count = points;
    vowel->resonance_count = resonances;
    vowel->frame_count = frames;
    for (size_t p = 0; p < points; p++)
        token->voice[p] = (sst_voice_frame){NAN, NAN, NAN, NAN};
    for (size_t i = 0; i < values; i++)
        token->frequencies[i] = NAN;
    return SST_OK;
}

void sst_token_free(sst_token *token) {
    free(token->times);
    free(token);
}
