/* The IPA's chart. Its sets are plain UTF-8, in which no character is a part of another. */
#include "phones/ipa.h"

#include "phones/alphabets.h"

#define BIT(n) ((uint64_t)1 << (n))
#define VOWEL BIT(0)
#define CONSONANT BIT(1)
#define HIGH BIT(2)
#define MID BIT(3)
#define LOW BIT(4)
#define FRONT BIT(5)
#define CENTRAL BIT(6)
#define BACK BIT(7)
#define ROUNDED BIT(8)
#define UNROUNDED BIT(9)
#define MONOPHTHONG BIT(10)
#define DIPHTHONG BIT(11)
#define LONG BIT(12)
#define NASALISED BIT(13)
#define R_COLOURED BIT(14)
#define STOP BIT(15)
#define AFFRICATE BIT(16)
#define FRICATIVE BIT(17)
#define SIBILANT BIT(18)
#define NASAL BIT(19)
#define LATERAL BIT(20)
#define RHOTIC BIT(21)
#define GLIDE BIT(22)
#define LIQUID BIT(23)
#define LABIAL BIT(24)
#define DENTAL BIT(25)
#define ALVEOLAR BIT(26)
#define POSTALVEOLAR BIT(27)
#define RETROFLEX BIT(28)
#define PALATAL BIT(29)
#define VELAR BIT(30)
#define UVULAR BIT(31)
#define PHARYNGEAL BIT(32)
#define GLOTTAL BIT(33)
#define VOICED BIT(34)
#define VOICELESS BIT(35)
#define ASPIRATED BIT(36)
#define SYLLABIC BIT(37)

static const char VOWELS[] = "iyɨʉɯuɪʏʊᵻᵿɿʅeøɘɵɤoəɚɛœɜɝɞʌɔæɐaɶɑɒ";
static const char CONSONANTS[] = "pbtdʈɖcɟkɡqɢʔʡɓɗʄɠʛʘǀǃǂǁmɱnɳɲŋɴʙrʀⱱɾɽɸβfvθðszʃʒʂʐɕʑçʝxɣχʁħʕʜʢhɦɧ"
                                 "ɬɮʋɹɻjɰwʍɥlɫɭʎʟɺʦʣʧʤʨʥ";

/* A class without letters comes from marks, from a phone's shape, or from other classes. */
static const struct {
    const char *name;
    uint64_t bits;
    const char *letters;
} CLASSES[] = {
    {"vowel", VOWEL, NULL},
    {"consonant", CONSONANT, NULL},
    {"high", HIGH, "iyɨʉɯuɪʏʊᵻᵿɿʅ"},
    {"mid", MID, "eøɘɵɤoəɚɛœɜɝɞʌɔ"},
    {"low", LOW, "æɐaɶɑɒ"},
    {"front", FRONT, "iyɪʏeøɛœæaɶ"},
    {"central", CENTRAL, "ɨʉᵻᵿɿʅɘɵəɚɜɝɞɐ"},
    {"back", BACK, "ɯuʊɤoʌɔɑɒ"},
    {"rounded", ROUNDED, "yʉuʏʊᵿøɵoœɞɔɶɒ"},
    {"unrounded", UNROUNDED, "iɨɯɪᵻɿʅeɘɤəɚɛɜɝʌæɐaɑ"},
    {"monophthong", MONOPHTHONG, NULL},
    {"diphthong", DIPHTHONG, NULL},
    {"long", LONG, NULL},
    {"nasalised", NASALISED, NULL},
    {"r-coloured", R_COLOURED, "ɚɝ"},
    {"stop", STOP, "pbtdʈɖcɟkɡqɢʔʡɓɗʄɠʛʘǀǃǂǁ"},
    {"affricate", AFFRICATE, "ʦʣʧʤʨʥ"},
    {"fricative", FRICATIVE, "ɸβfvθðszʃʒʂʐɕʑçʝxɣχʁħʕʜʢhɦɧɬɮ"},
    {"sibilant", SIBILANT, "szʃʒʂʐɕʑʦʣʧʤʨʥ"},
    {"nasal", NASAL, "mɱnɳɲŋɴ"},
    {"lateral", LATERAL, "lɫɭʎʟɺɬɮ"},
    {"rhotic", RHOTIC, "rɾɽɹɻʀʁɺ"},
    {"liquid", LIQUID, "lɫɭʎʟɺrɾɽɹɻʀʙⱱ"},
    {"glide", GLIDE, "jɰwʍɥʋ"},
    {"obstruent", STOP | AFFRICATE | FRICATIVE, NULL},
    {"sonorant", NASAL | LIQUID | GLIDE, NULL},
    {"approximant", LIQUID | GLIDE, NULL},
    {"labial", LABIAL, "pbɓʘmɱʙⱱɸβfvʋwʍɥ"},
    {"dental", DENTAL, "θðǀ"},
    {"alveolar", ALVEOLAR, "tdɗǃǁnrɾszɬɮɹlɫɺʦʣ"},
    {"postalveolar", POSTALVEOLAR, "ʃʒɕʑʧʤʨʥǂ"},
    {"retroflex", RETROFLEX, "ʈɖɳɽʂʐɻɭ"},
    {"palatal", PALATAL, "cɟʄɲçʝjɥʎ"},
    {"velar", VELAR, "kɡɠŋxɣɧɰʟ"},
    {"uvular", UVULAR, "qɢʛɴʀχʁ"},
    {"pharyngeal", PHARYNGEAL, "ħʕʜʢʡ"},
    {"glottal", GLOTTAL, "ʔhɦ"},
    {"coronal", DENTAL | ALVEOLAR | POSTALVEOLAR | RETROFLEX, NULL},
    {"dorsal", PALATAL | VELAR | UVULAR, NULL},
    {"voiced", VOICED, NULL},
    {"voiceless", VOICELESS, "ptʈckqʔʡʘǀǃǂǁɸfθsʃʂɕçxχħʜhɧɬʍʦʧʨ"},
    {"aspirated", ASPIRATED, NULL},
    {"syllabic", SYLLABIC, NULL},
};

/* Each letter, and the characters that Unicode composes from it or that stand for it. */
static const char *const COMPOSED[][2] = {
    {"a", "àáâãäåāăąǎǟǻȁȃạảḁấầẫẩắằẵẳậặ"},
    {"e", "èéêëēĕėęěȅȇẹẻẽḛḙḕḗếềễểệ"},
    {"i", "ìíîïĩīĭįǐȉȋịỉḭḯ"},
    {"o", "òóôõōŏǒǫȍȏọỏṍṑṓốồỗổộơ"},
    {"u", "ùúûũūŭůųǔȕȗụủṳṵṹư"},
    {"y", "ýÿŷȳỳỹỵỷüűǖǘǚǜ"},
    {"ø", "ǿöő"},
    {"æ", "ǣǽ"},
    {"ɯ", "ı"},
    {"ɰ", "ğ"},
    {"ʃ", "šş"},
    {"ʒ", "ž"},
    {"ʧ", "č"},
    {"ʤ", "ǰǯ"},
    {"ɲ", "ñňń"},
    {"ɫ", "ł"},
    {"r", "řṛ"},
    {"t", "ṭṯ"},
    {"d", "ḍḏ"},
    {"n", "ṇṉǹ"},
    {"m", "ḿṃ"},
    {"s", "ṣś"},
    {"l", "ḷḻ"},
    {"h", "ḥ"},
};

enum {
    MOST_LETTERS = 4
};

typedef struct letter {
    sst_span base;
    bool is_vowel, is_glide; /* a vowel letter that is marked as not syllabic is a glide */
    uint64_t marks;
} letter;

typedef struct shape {
    letter letters[MOST_LETTERS];
    size_t count;
    const letter *nucleus; /* the first vowel, or NULL */
} shape;

static bool is_in(sst_span character, const char *set) {
    char key[5] = "";
    if (character.length >= sizeof key || ((*character.text & 0x80) && character.length == 1))
        return false;
    memcpy(key, character.text, character.length);
    return strstr(set, key) != NULL;
}

/* U+02B0 to U+036F are the modifier letters and the combining marks. */
static bool is_mark(sst_span character) {
    const unsigned char *bytes = (const unsigned char *)character.text;
    unsigned code = character.length == 2 ? (bytes[0] & 0x1fU) << 6 | (bytes[1] & 0x3fU) : 0;
    return (code >= 0x2b0 && code <= 0x36f) || is_in(character, "ⁿᵐᵑᶮᵊᶣᶠᵝ‿.");
}

static void add_mark(letter *to, sst_span mark) {
    static const struct {
        const char *marks;
        uint64_t bits;
    } meanings[] = {{"ː", LONG},        {"\u0303\u0328", NASALISED}, {"˞", R_COLOURED},
                    {"ʰʱ", ASPIRATED},  {"\u0325\u030a", VOICELESS}, {"\u032c", VOICED},
                    {"\u032a", DENTAL}, {"\u0329\u030d", SYLLABIC}};
    for (size_t i = 0; i < sizeof meanings / sizeof *meanings; i++)
        if (is_in(mark, meanings[i].marks))
            to->marks |= meanings[i].bits;
    if (is_in(mark, "\u032f\u0311") && to->is_vowel)
        to->is_vowel = false, to->is_glide = true;
    /* The vowels of American "bird" and of Mandarin si and shi, as some write them. */
    if (to->marks & SYLLABIC)
        to->is_vowel |= sst_table_find(" ɹ=ɚ ɻ=ɚ z=ɿ ʐ=ʅ ", to->base, &to->base);
}

static bool find_letter(sst_span character, letter *found) {
    *found = (letter){character, .is_vowel = is_in(character, VOWELS)};
    if (found->is_vowel || is_in(character, CONSONANTS)) {
        found->is_glide = is_in(character, "jwɥɰ");
        return true;
    }
    for (size_t i = 0; i < sizeof COMPOSED / sizeof *COMPOSED; i++)
        if (is_in(character, COMPOSED[i][1])) {
            found->base = sst_span_of(COMPOSED[i][0]);
            found->is_vowel = is_in(found->base, VOWELS);
            found->marks = is_in(character, "ãẽĩõũỹṍṹąęįǫų") ? NASALISED : 0;
            return true;
        }
    return false;
}

/* A mark before any letter, as in ⁿd, is passed over. */
static bool find_shape(const char *ipa, shape *found) {
    *found = (shape){0};
    for (sst_span rest = sst_span_of(ipa); rest.length > 0;) {
        sst_span character = sst_take_character(&rest);
        if (!is_mark(character)) {
            if (found->count == MOST_LETTERS ||
                !find_letter(character, &found->letters[found->count++]))
                return false;
        } else if (found->count > 0) {
            add_mark(&found->letters[found->count - 1], character);
        }
    }
    for (size_t i = found->count; i-- > 0;)
        if (found->letters[i].is_vowel)
            found->nucleus = &found->letters[i];
    return found->count > 0;
}

bool sst_ipa_has_vowel(const char *ipa) {
    shape s;
    return find_shape(ipa, &s) && s.nucleus;
}

/* Up to three consonants; or vowels with their glides, and r or a nasal glide at the end. */
sst_phone_kind sst_ipa_kind(const char *ipa, double *cost) {
    shape s;
    if (!find_shape(ipa, &s) || (!s.nucleus && s.count == MOST_LETTERS))
        return SST_PHONE_UNKNOWN;
    *cost = 0;
    for (const letter *each = s.letters; each < s.letters + s.count; each++) {
        bool is_coda = each > s.letters && each == s.letters + s.count - 1;
        if (s.nucleus && !each->is_vowel && !each->is_glide &&
            !(is_coda && is_in(each->base, "rɹɻ")))
            return SST_PHONE_UNKNOWN;
        if (each > s.letters)
            *cost += sst_span_equals(each->base, each[-1].base) ? 0.25 : 0.5;
    }
    return s.nucleus ? SST_PHONE_VOWEL : SST_PHONE_CONSONANT;
}

static uint64_t letter_classes(const letter *of) {
    uint64_t bits = of->marks;
    for (size_t i = 0; i < sizeof CLASSES / sizeof *CLASSES; i++)
        if (CLASSES[i].letters && is_in(of->base, CLASSES[i].letters))
            bits |= CLASSES[i].bits;
    if (bits & DENTAL)
        bits &= ~ALVEOLAR;
    return bits & VOICELESS && !(bits & VOICED) ? bits : (bits & ~VOICELESS) | VOICED;
}

static uint64_t vowel_classes(const shape *s) {
    uint64_t bits = VOWEL | SYLLABIC | letter_classes(s->nucleus);
    for (const letter *each = s->letters; each < s->letters + s->count; each++) {
        bits |= each->marks & (LONG | NASALISED | R_COLOURED);
        if (is_in(each->base, "rɹɻɚɝ"))
            bits |= R_COLOURED;
        if (each != s->nucleus && (each->is_vowel || each->is_glide))
            bits |= sst_span_equals(each->base, s->nucleus->base) ? LONG : DIPHTHONG;
    }
    return bits & DIPHTHONG ? bits : bits | MONOPHTHONG;
}

/* A stop and then a fricative are an affricate, at the fricative's place. */
static uint64_t consonant_classes(const shape *s) {
    const letter *first = s->letters, *last = s->letters + s->count - 1;
    uint64_t bits = letter_classes(first), release = letter_classes(last);
    if (first->is_glide && is_in(first->base, VOWELS))
        return CONSONANT | GLIDE | VOICED;
    if ((bits & STOP) && (release & FRICATIVE))
        bits = release & GLOTTAL ? bits | ASPIRATED : (release & ~FRICATIVE) | AFFRICATE;
    if (s->count > 1 && sst_span_equals(first[0].base, first[1].base))
        bits |= LONG;
    if (bits & NASALISED)
        bits |= NASAL;
    return CONSONANT | bits | (release & (LONG | ASPIRATED));
}

uint64_t sst_ipa_classes(const char *ipa) {
    shape s;
    return !find_shape(ipa, &s) ? 0 : s.nucleus ? vowel_classes(&s) : consonant_classes(&s);
}

void sst_ipa_letters(const char *ipa, char letters[SST_IPA_SIZE]) {
    shape s;
    size_t size = 0, count = find_shape(ipa, &s) ? s.count : 0;
    for (const letter *each = s.letters; each < s.letters + count; each++) {
        sst_span base = each->base;
        if ((each->marks & R_COLOURED) && is_in(base, "əɜ"))
            base = sst_span_of("ɚ");
        memcpy(letters + size, base.text, base.length);
        size += base.length;
    }
    letters[size] = '\0';
}

uint64_t sst_phone_class(const char *name) {
    for (size_t i = 0; name && i < sizeof CLASSES / sizeof *CLASSES; i++)
        if (sst_span_among(sst_trimmed(name), CLASSES[i].name))
            return CLASSES[i].bits;
    return 0;
}

const char *sst_phone_class_name(size_t index) {
    return index < sizeof CLASSES / sizeof *CLASSES ? CLASSES[index].name : NULL;
}
