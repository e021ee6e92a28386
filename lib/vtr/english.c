/* F1-F3 are from Tables II and III of D. H. Klatt, "Software for a cascade/parallel formant
 * synthesizer", JASA 67(3), 1980, which describe one man. We adapt them in these ways:
 * - A vowel that glides has the mean of its two ends.
 * - A voiceless obstruent has its voiced partner's F1, which is that of the closed tract.
 * - A nasal's F1 is the nasal pole. A sound that the tables lack borrows from its place.
 * - The velars' figures hold before front vowels only, so F2 pulls gently and F3 is neutral.
 * The rates are ours: vowels and glides are heard, and need no pull, while closures do. */
#include "vtr/english.h"

#include "phones/alphabets.h"

/* clang-format off */
#define HEARD(name, f1, f2, f3) {.phone = (name), .frequency = {f1, f2, f3}}
#define HIDDEN(name, f1, f2, f3) {.phone = (name), .frequency = {f1, f2, f3}, .rate = {.6, .5, .75}}
#define VELAR(name, f1, f2) {.phone = (name), .frequency = {f1, f2}, .rate = {.6, .9, .75}}
/* clang-format on */

const sst_target sst_english_targets[] = {
    HEARD("iy", 300, 2045, 2960),  HEARD("ih", 435, 1700, 2585),  HEARD("ey", 405, 1870, 2560),
    HEARD("eh", 575, 1605, 2515),  HEARD("ae", 635, 1575, 2450),  HEARD("aa", 700, 1220, 2600),
    HEARD("ao", 615, 1015, 2585),  HEARD("ah", 620, 1220, 2550),  HEARD("ow", 495, 1000, 2300),
    HEARD("uh", 475, 1140, 2370),  HEARD("uw", 335, 1075, 2200),  HEARD("er", 445, 1290, 1540),
    HEARD("ay", 530, 1540, 2525),  HEARD("aw", 530, 1085, 2450),  HEARD("oy", 455, 1390, 2425),
    HEARD("w", 290, 610, 2150),    HEARD("y", 260, 2070, 3020),   HEARD("r", 310, 1060, 1380),
    HEARD("l", 310, 1050, 2880),   HEARD("ax", 0, 0, 0),          HEARD("hh", 0, 0, 0),
    HIDDEN("f", 220, 1100, 2080),  HIDDEN("v", 220, 1100, 2080),  HIDDEN("th", 270, 1290, 2540),
    HIDDEN("dh", 270, 1290, 2540), HIDDEN("s", 240, 1390, 2530),  HIDDEN("z", 240, 1390, 2530),
    HIDDEN("sh", 240, 1840, 2750), HIDDEN("zh", 240, 1840, 2750), HIDDEN("ch", 200, 1840, 2750),
    HIDDEN("jh", 200, 1840, 2750), HIDDEN("p", 200, 1100, 2150),  HIDDEN("b", 200, 1100, 2150),
    HIDDEN("t", 200, 1600, 2600),  HIDDEN("d", 200, 1600, 2600),  VELAR("k", 200, 1990),
    VELAR("g", 200, 1990),         HIDDEN("m", 270, 1270, 2130),  HIDDEN("n", 270, 1340, 2470),
    VELAR("ng", 270, 1990),
};

const size_t sst_english_target_count = sizeof sst_english_targets / sizeof *sst_english_targets;

/* Sounds that English has, or nearly has. */
static const char NEAREST[] =
    " i=iy ij=iy ii=iy ɪ=ih ɨ=ih ᵻ=ih e=ey eɪ=ey ej=ey ei=ey ɛ=eh ɛə=eh eə=eh æ=ae a=aa ɑ=aa ɔ=ao"
    " ɒ=ao ʌ=ah ɐ=ah o=ow oʊ=ow ou=ow ow=ow əʊ=ow əw=ow ʊ=uh ʊə=uh u=uw ʉ=uw ɝ=er ɚ=er ɜr=er ɜɹ=er"
    " aɪ=ay aj=ay ai=ay ɑɪ=ay aʊ=aw aw=aw au=aw ɑʊ=aw ɔɪ=oy ɔj=oy ɔi=oy oɪ=oy ə=ax ɜ=ax ɪə=ax h=hh"
    " ɦ=hh ç=hh ʔ=hh w=w ʍ=w j=y ɹ=r ɻ=r l=l ɫ=l ʎ=l f=f v=v θ=th ð=dh s=s z=z ʃ=sh ʒ=zh tʃ=ch ʧ=ch"
    " dʒ=jh ʤ=jh p=p b=b t=t ʈ=t d=d ɾ=d ɖ=d k=k c=k q=k ɡ=g ɟ=g m=m ɱ=m n=n ɾ̃=n ŋ=ng ɲ=ng ";

bool sst_english_name(const char *ipa, sst_span *name) {
    return sst_table_find(NEAREST, sst_span_of(ipa), name);
}
