#include "phones/marks.h"

static const char PAUSES[] = "sil|sp|pau|h#|epi|_|#|##|+|...|…|(...)|ssil|silb|sile|sl|pause|"
                             "silence|!sil|sil0|b_trans|e_trans|sent-start|sent-end";
static const char NOISES[] =
    "spn|nsn|noise|vocnoise|brth|br|cg|lg|ls|ns|iver|iver-laugh|unk|oov|fp|*|xxx";

sst_span sst_without_place(sst_span label) {
    if (label.length > 2 && label.text[label.length - 2] == '_' &&
        strchr("BIES", label.text[label.length - 1]))
        label.length -= 2;
    return label;
}

/* <unk>, {NS}, ++UM++ and [noise], but not [aɪ], which is a transcription. */
static bool is_tag(sst_span label) {
    static const char *const pairs[] = {"<>", "{}", "++", "[]"};
    for (size_t i = 0; label.length > 2 && i < sizeof pairs / sizeof *pairs; i++)
        if (label.text[0] == pairs[i][0] && label.text[label.length - 1] == pairs[i][1]) {
            size_t letters = 0;
            while (sst_lower(label.text[letters + 1]) >= 'a' &&
                   sst_lower(label.text[letters + 1]) <= 'z')
                letters++;
            return label.text[0] != '[' || letters >= 3;
        }
    return false;
}

sst_phone_kind sst_silence_kind(sst_span label) {
    if (label.length == 0)
        return SST_PHONE_PAUSE;
    if (is_tag(label)) {
        sst_span inside = {label.text + 1, label.length - 2};
        return sst_span_among(inside, PAUSES) || sst_span_among(inside, "p:|p|s|/s|eps")
                   ? SST_PHONE_PAUSE
                   : SST_PHONE_NOISE;
    }
    if (sst_span_among(label, PAUSES))
        return SST_PHONE_PAUSE;
    /* AP is a singer's breath, and ap a Cantonese rhyme. */
    return sst_span_among(label, NOISES) || sst_span_is(label, "AP") ? SST_PHONE_NOISE
                                                                     : SST_PHONE_UNKNOWN;
}

int sst_take_stress_mark(sst_span *symbol) {
    static const struct {
        const char *mark;
        int stress;
    } marks[] = {{"ˈ", 1}, {"ˌ", 2}, {"\"", 1}, {"%", 2}, {"'", 1}, {"\\'1", 1}, {"\\'2", 2}};
    for (size_t i = 0; i < sizeof marks / sizeof *marks; i++)
        if (sst_span_starts(*symbol, marks[i].mark) && !sst_span_is(*symbol, marks[i].mark)) {
            *symbol = sst_span_after(*symbol, strlen(marks[i].mark));
            return marks[i].stress;
        }
    return -1;
}

/* After an underscore a digit is one of X-SAMPA's diacritics, and in \|1 one of Praat's clicks. */
static bool ends_in_digit(sst_span symbol, const char *digits) {
    return symbol.length >= 2 && strchr(digits, symbol.text[symbol.length - 1]) &&
           symbol.text[symbol.length - 2] != '_' &&
           !(symbol.length >= 3 && symbol.text[symbol.length - 3] == '\\' &&
             symbol.text[symbol.length - 2] == '|');
}

int sst_take_stress_digit(sst_span *symbol) {
    return ends_in_digit(*symbol, "012") ? symbol->text[--symbol->length] - '0' : -1;
}

static size_t final_tone_mark(sst_span symbol, bool digits_too) {
    static const char *const marks[] = {"˥", "˦", "˧", "˨", "˩", "⁰", "¹", "²", "³", "⁴", "⁵", "⁶"};
    char last = symbol.text[symbol.length - 1];
    if (symbol.length > 2 && symbol.text[symbol.length - 2] == '_' && strchr("123456THMLRF", last))
        return 2;
    for (size_t i = 0; (last & 0x80) && i < sizeof marks / sizeof *marks; i++)
        if (sst_span_ends(symbol, marks[i]) && !sst_span_is(symbol, marks[i]))
            return strlen(marks[i]);
    return digits_too && ends_in_digit(symbol, "0123456789");
}

sst_span sst_take_tone(sst_span *symbol, bool digits_too) {
    sst_span rest = *symbol;
    const char *end = symbol->text + symbol->length;
    while (rest.length > 0) {
        /* A glottal catch may be part of a tone, as in Vietnamese. */
        if (sst_span_ends(rest, "ˀ") && !sst_span_is(rest, "ˀ"))
            rest.length -= strlen("ˀ");
        size_t size = final_tone_mark(rest, digits_too);
        if (size == 0)
            break;
        symbol->length = rest.length -= size;
    }
    const char *start = symbol->text + symbol->length;
    start += start < end && *start == '_';
    return (sst_span){start, (size_t)(end - start)};
}

int sst_label_is_pause(const char *text) {
    return sst_silence_kind(sst_without_place(sst_trimmed(text))) != SST_PHONE_UNKNOWN;
}

int sst_label_stress(const char *text, const char **symbol, size_t *length) {
    sst_span rest = sst_without_place(sst_trimmed(text));
    int stress = sst_take_stress_mark(&rest);
    if (stress < 0)
        stress = sst_take_stress_digit(&rest);
    if (symbol)
        *symbol = rest.text;
    if (length)
        *length = rest.length;
    return stress;
}
