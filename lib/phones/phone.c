/* From a label to a phone, in one alphabet. */
#include "phones/alphabets.h"
#include "phones/ipa.h"
#include "phones/marks.h"

/* The costs of a label that the alphabet does not have, of one that is plain IPA all the same, and
 * of a spelling that is possible but unusual. */
static const double UNKNOWN = 10, BORROWED = 8, UNUSUAL = 1;

static void copy(char *to, size_t size, sst_span text) {
    size_t length = text.length < size ? text.length : 0;
    memcpy(to, text.text, length);
    to[length] = '\0';
}

static bool look_up(const sst_phone_set *set, sst_span symbol, sst_span *ipa) {
    char lower[8];
    if (!set->any_case || symbol.length > sizeof lower)
        return sst_table_find(set->table, symbol, ipa);
    for (size_t i = 0; i < symbol.length; i++)
        lower[i] = sst_lower(symbol.text[i]);
    return sst_table_find(set->table, (sst_span){lower, symbol.length}, ipa);
}

/* Pinyin as it is printed, with the tone over a vowel: iǎo is iao in tone 3. */
static bool look_up_accented(const sst_phone_set *set, sst_span *symbol, sst_span *ipa,
                             char *tone) {
    static const char ACCENTS[] = " ā=1a á=2a ǎ=3a à=4a ē=1e é=2e ě=3e è=4e ī=1i í=2i ǐ=3i ì=4i"
                                  " ō=1o ó=2o ǒ=3o ò=4o ū=1u ú=2u ǔ=3u ù=4u ǖ=1ü ǘ=2ü ǚ=3ü ǜ=4ü ";
    char plain[8], number = '\0';
    size_t size = 0;
    for (sst_span rest = *symbol; rest.length > 0;) {
        sst_span letter = sst_take_character(&rest);
        if (sst_table_find(ACCENTS, letter, &letter)) {
            number = *letter.text;
            letter = sst_span_after(letter, 1);
        }
        if (letter.length > sizeof plain - size)
            return false;
        memcpy(plain + size, letter.text, letter.length);
        size += letter.length;
    }
    if (!number || !sst_table_find(set->table, (sst_span){plain, size}, ipa))
        return false;
    *symbol = (sst_span){ipa->text - size - 1, size};
    copy(tone, 2, (sst_span){&number, 1});
    return true;
}

static bool is_ascii(sst_span text) {
    for (size_t i = 0; i < text.length; i++)
        if (text.text[i] & 0x80)
            return false;
    return true;
}

/* A symbol that the table lacks. Whatever the alphabet, IPA's vowels and its own letters stand. */
static double read_open(const sst_phone_set *set, sst_span symbol, sst_phone *phone) {
    double cost = 0;
    if (set->notation == SST_NOTATION_XSAMPA && sst_ipa_from_xsampa(symbol, phone->ipa))
        phone->kind = sst_ipa_kind(phone->ipa, &cost);
    /* These are common in DISC and in German, and rare in X-SAMPA at large. */
    if (phone->kind != SST_PHONE_UNKNOWN)
        return cost + (symbol.length == 1 && strchr("14578C", *symbol.text) ? UNUSUAL / 2 : 0);
    if (sst_ipa_from_praat(symbol, phone->ipa))
        phone->kind = sst_ipa_kind(phone->ipa, &cost);
    if (set->notation != SST_NOTATION_IPA && phone->kind == SST_PHONE_CONSONANT && is_ascii(symbol))
        phone->kind = SST_PHONE_UNKNOWN;
    if (phone->kind != SST_PHONE_UNKNOWN)
        return set->notation == SST_NOTATION_IPA ? cost : BORROWED;
    phone->ipa[0] = '\0';
    return UNKNOWN;
}

/* The CMU dictionary has no symbols for the reduced vowels but these two without stress. */
static void use_table(sst_phone *phone, sst_span ipa, sst_alphabet alphabet) {
    if (alphabet == SST_ALPHABET_ARPABET && phone->stress == 0)
        sst_table_find(" ʌ=ə ɝ=ɚ ", ipa, &ipa);
    copy(phone->ipa, sizeof phone->ipa, ipa);
    phone->kind = sst_ipa_has_vowel(phone->ipa) ? SST_PHONE_VOWEL : SST_PHONE_CONSONANT;
}

static double take_prosody(const sst_phone_set *set, sst_span *symbol, sst_phone *phone) {
    phone->stress = sst_take_stress_mark(symbol);
    sst_span tone = sst_take_tone(symbol, set->digits_are_tones), whole = *symbol;
    double cost = 0;
    /* IPA has no digits of its own, so those that cannot be stress are tones. */
    if (tone.length == 0 && set->notation == SST_NOTATION_IPA) {
        tone = sst_take_tone(symbol, true);
        if (tone.length == 1 && *tone.text <= '2')
            *symbol = whole, tone.length = 0;
        cost = tone.length > 0 ? UNUSUAL : 0;
    }
    if (phone->stress < 0 && !set->digits_are_tones)
        phone->stress = sst_take_stress_digit(symbol);
    /* In a tone language, 0 is rare; after a SAMPA vowel, 6 is German's r. */
    if (set->digits_are_tones && tone.length == 1 &&
        (*tone.text == '0' || (*tone.text == '6' && set->notation == SST_NOTATION_XSAMPA)))
        cost = UNUSUAL;
    copy(phone->tone, sizeof phone->tone, tone);
    return cost;
}

static sst_span without_brackets(sst_span label) {
    bool bracketed = (sst_span_starts(label, "[") && sst_span_ends(label, "]")) ||
                     (sst_span_starts(label, "/") && sst_span_ends(label, "/"));
    return bracketed && label.length > 2 ? (sst_span){label.text + 1, label.length - 2} : label;
}

/* Noises that sst_label_is_pause() leaves out, as they could be words, or phones elsewhere. */
static bool is_noise(const sst_phone_set *set, sst_span label) {
    if (sst_span_is(label, "@@") || sst_span_is(label, "gb")) /* SPPAS's laughter and garbage */
        return set->notation == SST_NOTATION_XSAMPA;
    return label.length >= 5 &&
           sst_span_among(label,
                          "breath|cough|laugh|laughter|unknown|garbage|dummy|exclude|error|cutoff");
}

static sst_phone parse(const char *label, sst_alphabet alphabet, double *cost) {
    const sst_phone_set *set = &sst_phone_sets[alphabet];
    sst_phone phone = {.stress = -1};
    sst_span symbol = sst_trimmed(label), ipa;
    bool listed = look_up(set, symbol, &ipa);
    *cost = 0;
    if (!listed && !(set->notation == SST_NOTATION_XSAMPA && sst_span_is(symbol, "t_S")))
        symbol = sst_without_place(symbol);
    if (!listed && !(listed = look_up(set, symbol, &ipa)))
        phone.kind = sst_silence_kind(symbol);
    if (!listed && is_noise(set, symbol))
        phone.kind = SST_PHONE_NOISE;
    if (!listed && phone.kind == SST_PHONE_UNKNOWN) {
        symbol = without_brackets(symbol);
        *cost = take_prosody(set, &symbol, &phone);
        listed = look_up(set, symbol, &ipa) || (alphabet == SST_ALPHABET_PINYIN &&
                                                look_up_accented(set, &symbol, &ipa, phone.tone));
        if (!listed)
            *cost += read_open(set, symbol, &phone);
        if (phone.kind == SST_PHONE_CONSONANT && *phone.tone)
            *cost += 3 * UNUSUAL;
    }
    if (listed)
        use_table(&phone, ipa, alphabet);
    phone.symbol = symbol.text;
    phone.symbol_length = symbol.length;
    return phone;
}

/* Alone, a label is read in the first of the common alphabets that fits it best. */
sst_phone sst_phone_parse(const char *label, sst_alphabet alphabet, double *cost) {
    if (alphabet != SST_ALPHABET_AUTO && (size_t)alphabet < SST_ALPHABET_COUNT)
        return parse(label, alphabet, cost);
    sst_phone best = parse(label, SST_ALPHABET_IPA, cost);
    for (alphabet = SST_ALPHABET_XSAMPA; *cost > 0 && alphabet <= SST_ALPHABET_ARPABET;
         alphabet++) {
        double other_cost;
        sst_phone other = parse(label, alphabet, &other_cost);
        if (other_cost < *cost)
            best = other, *cost = other_cost;
    }
    return best;
}

sst_phone sst_phone_read(const char *label, sst_alphabet alphabet) {
    double cost;
    sst_phone phone = sst_phone_parse(label ? label : "", alphabet, &cost);
    phone.classes = sst_ipa_classes(phone.ipa);
    return phone;
}

int sst_phone_is_pause(const char *label, sst_alphabet alphabet) {
    if (!sst_label_is_pause(label) &&
        !is_noise(&sst_phone_sets[SST_ALPHABET_XSAMPA], sst_trimmed(label)))
        return 0;
    double cost;
    return sst_phone_parse(label, alphabet, &cost).kind >= SST_PHONE_PAUSE;
}

const char *sst_phone_kind_name(sst_phone_kind kind) {
    static const char *const names[] = {"unknown", "vowel", "consonant", "pause", "noise"};
    return (size_t)kind < sizeof names / sizeof *names ? names[kind] : NULL;
}
