/* A speaker's tier becomes tokens, each with its context. */
#include "base/options.h"
#include "base/span.h"
#include "vowels/table.h"

#include <stdio.h>

/* Words that are no further apart than this, in seconds, are neighbours. */
static const double SHORTEST_PAUSE = 0.02;

typedef struct reader {
    sst_vowels *vowels;
    const sst_vowel_tier *tier;
    const sst_interval *phones;
    size_t count;
    sst_alphabet alphabet;
    size_t word_first, word_end; /* the phones of the present word */
    int syllable, syllable_count;
    long long last_start; /* in milliseconds */
    int repeats;
    sst_vowel_field *fields;
    char *texts; /* the identifier and the symbol */
    size_t capacity;
} reader;

static double middle_of(const sst_interval *interval) {
    return (interval->start + interval->end) / 2;
}

static const sst_interval *word_of(const reader *in, size_t phone) {
    const sst_labels *words = in->tier->words;
    return words ? sst_labels_at(words, middle_of(&in->phones[phone])) : NULL;
}

/* Kaldi ends each label with its place in the word: _B, _I, _E, or _S for a word of one phone. */
static bool is_marked(const char *label, const char *places) {
    sst_span text = sst_trimmed(label);
    return text.length > 2 && text.text[text.length - 2] == '_' &&
           strchr(places, text.text[text.length - 1]);
}

static bool shows_words(const reader *in, size_t phone) {
    const sst_interval *word = word_of(in, phone);
    if (in->tier->words)
        return word && sst_trimmed(word->text).length > 0;
    return is_marked(in->phones[phone].text, "BIES");
}

static bool continues_word(const reader *in, size_t phone) {
    if (in->tier->words)
        return word_of(in, phone) == word_of(in, phone - 1) &&
               !sst_phone_is_pause(in->phones[phone].text, in->alphabet) &&
               !sst_phone_is_pause(in->phones[phone - 1].text, in->alphabet);
    return is_marked(in->phones[phone].text, "IE");
}

static bool is_chosen(const reader *in, size_t phone, const sst_phone *read) {
    const sst_vowels_options *options = &in->vowels->options;
    if (read->kind == SST_PHONE_VOWEL && (options->all_vowels || !options->is_vowel))
        return true;
    return options->is_vowel &&
           options->is_vowel(options->is_vowel_context, in->phones[phone].text);
}

static bool is_nucleus(const sst_phone *phone) {
    return phone->kind == SST_PHONE_VOWEL;
}

/* Finds the phones and the vowels of the word around a phone, once a word. */
static void enter_word(reader *in, size_t phone) {
    in->word_first = phone;
    while (in->word_first > 0 && continues_word(in, in->word_first))
        in->word_first--;
    in->word_end = phone + 1;
    while (in->word_end < in->count && continues_word(in, in->word_end))
        in->word_end++;
    in->syllable = in->syllable_count = 0;
    for (size_t i = in->word_first; i < in->word_end; i++) {
        sst_phone read = sst_phone_read(in->phones[i].text, in->alphabet);
        in->syllable_count += is_nucleus(&read);
        in->syllable += i <= phone && is_nucleus(&read);
    }
}

/* "noise" and "silence" are words too, where phones are said in them. */
static bool is_word(const reader *in, const sst_interval *word) {
    if (!sst_label_is_pause(word->text))
        return true;
    const sst_interval *phone = sst_labels_at(in->tier->phones, middle_of(word));
    return word->end > word->start && sst_trimmed(word->text).length > 0 && phone &&
           !sst_phone_is_pause(phone->text, in->alphabet);
}

static const char *word_beside(const reader *in, const sst_interval *word, int step) {
    const sst_labels *words = in->tier->words;
    const sst_interval *first = sst_labels_intervals(words);
    const sst_interval *last = step < 0 ? first : first + sst_labels_count(words) - 1;
    for (const sst_interval *other = word; other != last;) {
        other += step;
        double gap = step < 0 ? word->start - other->end : other->start - word->end;
        if (gap > SHORTEST_PAUSE)
            break;
        if (is_word(in, other))
            return other->text;
    }
    return "";
}

static sst_vowel_context place_in_word(reader *in, size_t phone, sst_vowel *vowel) {
    const sst_interval *word = word_of(in, phone);
    if (word) {
        vowel->word = word->text;
        vowel->previous_word = word_beside(in, word, -1);
        vowel->next_word = word_beside(in, word, 1);
    }
    bool first = sst_phone_is_pause(vowel->previous, in->alphabet);
    bool last = sst_phone_is_pause(vowel->next, in->alphabet);
    if (shows_words(in, phone)) {
        if (phone >= in->word_end)
            enter_word(in, phone);
        first = phone == in->word_first;
        last = phone + 1 == in->word_end;
        vowel->place = first ? (last ? SST_PLACE_WHOLE : SST_PLACE_INITIAL)
                             : (last ? SST_PLACE_FINAL : SST_PLACE_MEDIAL);
        vowel->syllable = in->syllable;
        vowel->syllable_count = in->syllable_count;
    }
    return (sst_vowel_context){in->alphabet, {vowel->previous, first}, {vowel->next, last}};
}

static sst_status name_token(reader *in, const sst_phone *read, sst_vowel *vowel) {
    const sst_vowel_tier *tier = in->tier;
    const char *prefix = tier->identifier ? tier->identifier : tier->recording;
    const char *speaker = tier->identifier ? "" : tier->speaker;
    size_t size = strlen(prefix) + strlen(speaker) + 48;
    SST_TRY(sst_reserve(&in->texts, &in->capacity, size + read->symbol_length + 1, 1));
    long long start = llround(1000 * (vowel->start - vowel->offset) + 1e-6);
    in->repeats = start == in->last_start ? in->repeats + 1 : 1;
    in->last_start = start;
    int length =
        snprintf(in->texts, size, "%s%s%s:%lld", prefix, *speaker ? ":" : "", speaker, start);
    if (in->repeats > 1)
        snprintf(in->texts + length, size - length, "-%d", in->repeats);
    vowel->identifier = in->texts;
    vowel->symbol = memcpy(in->texts + size, read->symbol, read->symbol_length);
    in->texts[size + read->symbol_length] = '\0';
    return SST_OK;
}

static const char *text_at(const sst_field_source *source, const sst_interval *vowel) {
    if (!source->labels)
        return source->text;
    const sst_interval *at = sst_labels_at(source->labels, middle_of(vowel));
    if (at)
        return at->text;
    const sst_interval *labels = sst_labels_intervals(source->labels);
    size_t count = sst_labels_count(source->labels), low = 0;
    for (size_t high = count; low < high;) {
        size_t middle = (low + high) / 2;
        if (labels[middle].start < vowel->start)
            low = middle + 1;
        else
            high = middle;
    }
    bool is_point = low < count && labels[low].start == labels[low].end;
    return is_point && labels[low].start < vowel->end ? labels[low].text : "";
}

static sst_status add_token(reader *in, size_t phone, const sst_phone *read, sst_token **token) {
    const sst_interval *self = &in->phones[phone];
    bool follows = phone > 0 && self[-1].end > self->start - SST_SAME_TIME;
    bool precedes = phone + 1 < in->count && self[1].start < self->end + SST_SAME_TIME;
    sst_vowel vowel = {.recording = in->tier->recording,
                       .speaker = in->tier->speaker,
                       .word = "",
                       .phone = self->text,
                       .previous = follows ? self[-1].text : "",
                       .next = precedes ? self[1].text : "",
                       .start = self->start,
                       .end = self->end,
                       .stress = read->stress,
                       .ipa = read->ipa,
                       .tone = read->tone,
                       .field_count = in->tier->source_count,
                       .fields = in->fields,
                       .offset = in->tier->offset};
    for (size_t i = 0; i < vowel.field_count; i++) {
        const sst_field_source *source = &in->tier->sources[i];
        in->fields[i] = (sst_vowel_field){source->name, text_at(source, self)};
    }
    SST_TRY(name_token(in, read, &vowel));
    sst_vowel_context context = place_in_word(in, phone, &vowel);
    sst_rules_apply(&in->vowels->options, &context, &vowel);
    SST_TRY(sst_token_add(in->vowels, &vowel, token));
    (*token)->given = in->tier->formants;
    return SST_OK;
}

static sst_status read_tier(reader *in) {
    SST_TRY(sst_labels_alphabet(in->tier->phones, &in->alphabet));
    for (size_t i = 0; i < in->count; i++) {
        sst_phone read = sst_phone_read(in->phones[i].text, in->alphabet);
        sst_token *token = NULL;
        in->syllable += is_nucleus(&read);
        if (!in->tier->bystander && is_chosen(in, i, &read))
            SST_TRY(add_token(in, i, &read, &token));
        bool is_pause = read.kind == SST_PHONE_PAUSE || read.kind == SST_PHONE_NOISE;
        SST_TRY(sst_timeline_add(&in->vowels->timeline, &in->phones[i], is_pause, token));
    }
    return SST_OK;
}

static sst_status check_tier(const sst_vowels *vowels, const sst_vowel_tier *tier) {
    if (!vowels || !tier->recording || !tier->speaker || !tier->phones ||
        (tier->source_count > 0 && !tier->sources))
        return SST_FAIL(SST_ERROR_ARGUMENT, "a tier needs a table, two names and its phones");
    if (vowels->window.frames.end > 0)
        return SST_FAIL(SST_ERROR_ARGUMENT, "a recording's tiers must come before its tracks");
    const sst_formant_frames *given = tier->formants;
    if (given && !(given->shift > 0 && isfinite(given->first_time + given->shift) &&
                   given->frame_count > 0 && given->frequencies && given->bandwidths))
        return SST_FAIL(SST_ERROR_ARGUMENT, "formants need a grid of times, and values on it");
    return SST_OK;
}

sst_status sst_vowels_add_speaker(sst_vowels *vowels, const sst_vowel_tier *tier) {
    sst_vowel_tier settled = {0};
    SST_TRY(sst_options_read(&settled, sizeof settled, tier));
    SST_TRY(check_tier(vowels, &settled));
    reader in = {.vowels = vowels,
                 .tier = &settled,
                 .phones = sst_labels_intervals(settled.phones),
                 .count = sst_labels_count(settled.phones),
                 .fields = sst_allocate(settled.source_count, sizeof *in.fields)};
    vowels->timeline.tier_count++;
    sst_status status = in.fields ? read_tier(&in) : SST_NO_MEMORY();
    free(in.fields);
    free(in.texts);
    return status;
}

sst_status sst_vowels_add_tier(sst_vowels *vowels, const char *recording, const char *speaker,
                               const sst_labels *phones, const sst_labels *words) {
    sst_vowel_tier tier = {.size = sizeof tier,
                           .recording = recording,
                           .speaker = speaker,
                           .phones = phones,
                           .words = words};
    return sst_vowels_add_speaker(vowels, &tier);
}
