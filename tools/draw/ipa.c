#include "draw/ipa.h"

#include <speechstruct/labels.h>

#include <string.h>

typedef struct symbol {
    const char *code, *ipa;
} symbol;

/* The first ARPABET_TELLTALES codes mean ARPAbet in any case. Others, such as `aa` and `ah`, stand
 * for other vowels in other lower-case alphabets. */
enum {
    ARPABET_TELLTALES = 8,
    LONGEST_SAMPA = 4
};
static const symbol ARPABET[] = {
    {"AO", "ɔ"},  {"OW", "oʊ"}, {"EY", "eɪ"}, {"AX", "ə"},   {"IX", "ɨ"},  {"AXR", "ɚ"},
    {"DH", "ð"},  {"DCL", "d̚"}, {"AA", "ɑ"},  {"AE", "æ"},   {"AH", "ʌ"},  {"AW", "aʊ"},
    {"AY", "aɪ"}, {"EH", "ɛ"},  {"ER", "ɝ"},  {"IH", "ɪ"},   {"IY", "i"},  {"OY", "ɔɪ"},
    {"UH", "ʊ"},  {"UW", "u"},  {"UX", "ʉ"},  {"AX-H", "ə̥"}, {"B", "b"},   {"CH", "tʃ"},
    {"D", "d"},   {"DX", "ɾ"},  {"EL", "l̩"},  {"EM", "m̩"},   {"EN", "n̩"},  {"ENG", "ŋ̍"},
    {"F", "f"},   {"G", "ɡ"},   {"HH", "h"},  {"HV", "ɦ"},   {"JH", "dʒ"}, {"K", "k"},
    {"L", "l"},   {"M", "m"},   {"N", "n"},   {"NG", "ŋ"},   {"NX", "ɾ̃"},  {"P", "p"},
    {"Q", "ʔ"},   {"R", "ɹ"},   {"S", "s"},   {"SH", "ʃ"},   {"T", "t"},   {"TH", "θ"},
    {"V", "v"},   {"W", "w"},   {"WH", "ʍ"},  {"Y", "j"},    {"Z", "z"},   {"ZH", "ʒ"},
    {"BCL", "b̚"}, {"GCL", "ɡ̚"}, {"KCL", "k̚"}, {"PCL", "p̚"},  {"TCL", "t̚"}, {NULL, NULL}};

/* Lower-case letters stand for themselves. */
static const symbol SAMPA[] = {
    {"r\\", "ɹ"}, {"A", "ɑ"}, {"{", "æ"}, {"6", "ɐ"},      {"Q", "ɒ"}, {"E", "ɛ"},  {"@", "ə"},
    {"3", "ɜ"},   {"I", "ɪ"}, {"O", "ɔ"}, {"2", "ø"},      {"9", "œ"}, {"&", "ɶ"},  {"U", "ʊ"},
    {"}", "ʉ"},   {"V", "ʌ"}, {"Y", "ʏ"}, {"1", "ɨ"},      {"7", "ɤ"}, {"8", "ɵ"},  {"M", "ɯ"},
    {"B", "β"},   {"C", "ç"}, {"D", "ð"}, {"G", "ɣ"},      {"L", "ʎ"}, {"J", "ɲ"},  {"N", "ŋ"},
    {"R", "ʁ"},   {"S", "ʃ"}, {"T", "θ"}, {"H", "ɥ"},      {"Z", "ʒ"}, {"X", "χ"},  {"4", "ɾ"},
    {"5", "ɫ"},   {"?", "ʔ"}, {":", "ː"}, {"~", "\u0303"}, {"g", "ɡ"}, {NULL, NULL}};

typedef struct phone {
    const char *code;
    size_t length;
    int stress;
} phone;

static phone split(const char *label) {
    phone p;
    p.stress = sst_label_stress(label, &p.code, &p.length);
    return p;
}

static const symbol *find_arpabet(phone p) {
    for (const symbol *s = ARPABET; s->code; s++)
        if (strlen(s->code) == p.length && g_ascii_strncasecmp(s->code, p.code, p.length) == 0)
            return s;
    return NULL;
}

/* NULL unless every character is SAMPA's. */
static char *from_sampa(phone p) {
    GString *ipa = g_string_new(NULL);
    for (const char *at = p.code; at < p.code + p.length;) {
        const symbol *s = SAMPA;
        while (s->code && !g_str_has_prefix(at, s->code))
            s++;
        if (!s->code && !g_ascii_islower(*at))
            return g_string_free(ipa, TRUE);
        g_string_append_len(ipa, s->code ? s->ipa : at, s->code ? -1 : 1);
        at += s->code ? strlen(s->code) : 1;
    }
    return g_string_free(ipa, FALSE);
}

static notation recognise(const char *const *labels, size_t count) {
    size_t phones = 0, in_arpabet = 0, in_sampa = 0;
    bool only_arpabet = false, only_sampa = false;
    for (size_t i = 0; i < count; i++) {
        if (sst_label_is_pause(labels[i]))
            continue;
        phone p = split(labels[i]);
        const symbol *arpabet = find_arpabet(p);
        char *sampa = from_sampa(p);
        phones++;
        in_arpabet += arpabet != NULL;
        in_sampa += sampa && p.length <= LONGEST_SAMPA;
        only_arpabet |= arpabet && p.length > 1 &&
                        (g_ascii_isupper(p.code[1]) || arpabet < ARPABET + ARPABET_TELLTALES);
        only_sampa |= strpbrk(labels[i], "@:{") != NULL;
        g_free(sampa);
    }
    size_t most = phones - phones / 10; /* a tier may hold a few marks of its own */
    if (only_sampa && in_sampa >= most)
        return NOTATION_SAMPA;
    return only_arpabet && in_arpabet >= most ? NOTATION_ARPABET : NOTATION_WRITTEN;
}

/* The CMU dictionary has no AX or AXR, and writes those vowels as unstressed AH and ER. */
static char *from_arpabet(phone p, bool has_schwa, bool has_r_schwa) {
    const symbol *s = find_arpabet(p);
    if (s && p.stress == 0 && !has_schwa && strcmp(s->code, "AH") == 0)
        return g_strdup("ə");
    if (s && p.stress == 0 && !has_r_schwa && strcmp(s->code, "ER") == 0)
        return g_strdup("ɚ");
    return s ? g_strdup(s->ipa) : NULL;
}

char **ipa_labels(const char *const *labels, size_t count, notation spelling) {
    if (spelling == NOTATION_AUTO)
        spelling = recognise(labels, count);
    bool has_schwa = false, has_r_schwa = false, stress_varies = false;
    for (size_t i = 0; i < count; i++) {
        phone p = split(labels[i]);
        const symbol *s = find_arpabet(p);
        has_schwa |= s && strcmp(s->code, "AX") == 0;
        has_r_schwa |= s && strcmp(s->code, "AXR") == 0;
        stress_varies |= p.stress != split(labels[0]).stress;
    }
    char **shown = g_new0(char *, count + 1);
    for (size_t i = 0; i < count; i++) {
        phone p = split(labels[i]);
        char *ipa = NULL;
        if (spelling != NOTATION_WRITTEN && !sst_label_is_pause(labels[i]))
            ipa = spelling == NOTATION_SAMPA ? from_sampa(p)
                                             : from_arpabet(p, has_schwa, has_r_schwa);
        const char *mark = !stress_varies || p.stress < 1 ? "" : p.stress == 1 ? "ˈ" : "ˌ";
        shown[i] = ipa ? g_strconcat(mark, ipa, NULL) : g_strdup(labels[i]);
        g_free(ipa);
    }
    return shown;
}
