/** @file
 * What a phone label says: whether it is a vowel, its stress or tone, its IPA and its classes.
 *
 * That depends on the alphabet: `y` is a glide in ARPAbet and a vowel in IPA. To settle one
 * alphabet for a corpus, add all its phone tiers to an inventory, ask sst_inventory_alphabet(), and
 * give the answer to each tier with sst_labels_set_alphabet(). Whatever takes the tier then follows
 * it. A tier that was given none is judged by its own labels.
 */
#ifndef SPEECHSTRUCT_PHONES_H
#define SPEECHSTRUCT_PHONES_H

#include <speechstruct/labels.h>
#include <speechstruct/model.h>

SST_BEGIN_DECLS

/** A way of writing phones. The values count up from 0 without gaps. */
typedef enum sst_alphabet {
    SST_ALPHABET_AUTO = 0,         /**< `auto`: not settled, so each label is judged alone. */
    SST_ALPHABET_IPA = 1,          /**< `ipa`, with Praat's trigraphs; MFA 2 and later. */
    SST_ALPHABET_XSAMPA = 2,       /**< `x-sampa` and SAMPA; MAUS, SPPAS, EasyAlign. */
    SST_ALPHABET_ARPABET = 3,      /**< `arpabet` in either case; TIMIT, Buckeye, FAVE, BEEP. */
    SST_ALPHABET_GERMAN_SAMPA = 4, /**< `german-sampa`, in which `Q` is the glottal stop. */
    SST_ALPHABET_CZECH_SAMPA = 5,  /**< `czech-sampa`; Prague Labeller and Prak. */
    SST_ALPHABET_DISC = 6,         /**< `disc`: CELEX's one character a phone; LaBB-CAT. */
    SST_ALPHABET_PINYIN = 7,       /**< `pinyin` initials and finals, with tones. */
    SST_ALPHABET_JYUTPING = 8,     /**< `jyutping` initials and finals, with tones. */
    SST_ALPHABET_JULIUS = 9,       /**< `julius`: Japanese; also Open JTalk and HTS. */
    SST_ALPHABET_RUSSIAN = 10,     /**< `festival-russian`: Festival's Russian voice. */
    SST_ALPHABET_MRPA = 11,        /**< `mrpa`: Festival's British English. */
    SST_ALPHABET_GLOBALPHONE_FRENCH = 12,  /**< `globalphone-french`; MFA 1. */
    SST_ALPHABET_LIA = 13,                 /**< `lia`: French; LIA_PHON and CMU Sphinx. */
    SST_ALPHABET_AMERICANIST = 14,         /**< `americanist`: IPA, but `y` is the glide. */
    SST_ALPHABET_IPA_TONES = 15,           /**< `ipa-tones`: final digits are tones. */
    SST_ALPHABET_XSAMPA_TONES = 16,        /**< `x-sampa-tones`: final digits are tones. */
    SST_ALPHABET_LEXIQUE = 17,             /**< `lexique`: French; also the Prosodylab aligner's. */
    SST_ALPHABET_GLOBALPHONE_GERMAN = 18,  /**< `globalphone-german`; MFA 1. */
    SST_ALPHABET_GLOBALPHONE_SPANISH = 19, /**< `globalphone-spanish`; MFA 1. */
    SST_ALPHABET_CGN = 20,                 /**< `cgn`: the Spoken Dutch Corpus. */
    SST_ALPHABET_HILLENBRAND = 21          /**< `hillenbrand`: the /hVd/ words of 1995. */
} sst_alphabet;

/** The alphabet's name, as above, or NULL past the last. */
SST_API const char *sst_alphabet_name(sst_alphabet alphabet);

/** Finds an alphabet by its name in any case, or by that of a set that it covers, such as `timit`,
 * `buckeye`, `sampa` or `praat`. Otherwise gives #SST_ERROR_ARGUMENT, and lists the names. */
SST_API sst_status sst_alphabet_find(const char *name, sst_alphabet *alphabet);

/** What a label marks. */
typedef enum sst_phone_kind {
    SST_PHONE_UNKNOWN = 0,   /**< Nothing that the alphabet has. */
    SST_PHONE_VOWEL = 1,     /**< A vowel or a diphthong. */
    SST_PHONE_CONSONANT = 2, /**< A consonant, even a syllabic one. */
    SST_PHONE_PAUSE = 3,     /**< Silence, or no label. */
    SST_PHONE_NOISE = 4      /**< A breath, a laugh, another voice, or speech not transcribed. */
} sst_phone_kind;

/** "unknown", "vowel", "consonant", "pause" or "noise"; NULL past the last. */
SST_API const char *sst_phone_kind_name(sst_phone_kind kind);

/** A label, taken apart. */
typedef struct sst_phone {
    sst_phone_kind kind; /**< What it marks. */
    int stress;          /**< 1 for primary, 2 for secondary, 0 for none, -1 if not marked. */
    /** The label without its stress, tone, blanks and place in the word: `AH` for `AH1_B`. It is
     * not terminated, and lasts as long as the label. */
    const char *symbol;
    size_t symbol_length; /**< The bytes in `symbol`. */
    uint64_t classes;     /**< Test it with `&` against sst_phone_class(). */
    char tone[24];        /**< As written, such as "3" or "˥˩"; empty if there is none. */
    char ipa[48];         /**< Without stress or tone; empty unless it is a vowel or a consonant. */
} sst_phone;

/** Reads a label, which is UTF-8. `AH0` and `ER0` give the IPA ə and ɚ. */
SST_API sst_phone sst_phone_read(const char *label, sst_alphabet alphabet);

/** 1 if the label is a pause or a noise in this alphabet, else 0. Unlike
 * sst_label_is_pause(), it knows that `#` is a vowel in DISC, and that `laugh` is not a word here.
 */
SST_API int sst_phone_is_pause(const char *label, sst_alphabet alphabet);

/** The bits of a natural class, such as "nasal" or "voiceless", in any case; 0 if there is no such
 * class. A phone is in the class if its sst_phone::classes has any of them. A diphthong has the
 * height, backness and rounding of its first vowel. */
SST_API uint64_t sst_phone_class(const char *name);

/** The name of each class, from 0; NULL past the last. */
SST_API const char *sst_phone_class_name(size_t index);

/** Says which alphabet a tier is in. Call it before threads share the tier. */
SST_API void sst_labels_set_alphabet(sst_labels *labels, sst_alphabet alphabet);

/** Stores the alphabet that the tier was given or, failing that, the one that its labels fit best.
 * That takes a pass over them, so ask once a tier. */
SST_API sst_status sst_labels_alphabet(const sst_labels *labels, sst_alphabet *alphabet);

/** As sst_model_find_state(), for a label in a known alphabet. SAMPA's `S` then takes the target of
 * ARPAbet's `sh`, and not that of `s`. */
SST_API int sst_model_find_phone(const sst_model *model, const char *label, sst_alphabet alphabet);

/** The different labels of any number of tiers, with their counts. It belongs to one thread at a
 * time. The order in which tiers are added changes no answer. */
typedef struct sst_inventory sst_inventory;

/** Makes an empty inventory. */
SST_API sst_status sst_inventory_new(sst_inventory **inventory);

/** Frees an inventory. */
SST_API void sst_inventory_free(sst_inventory *inventory);

/** Counts the labels of a phone tier, and notes which stand beside vowels. */
SST_API sst_status sst_inventory_add(sst_inventory *inventory, const sst_labels *phones);

/** Counts a label `count` times, where its neighbours are not known. */
SST_API sst_status sst_inventory_add_label(sst_inventory *inventory, const char *label,
                                           size_t count);

/** The number of different labels. */
SST_API size_t sst_inventory_count(const sst_inventory *inventory);

/** A label, in order of first appearance from 0, or NULL past the last. It lasts as long as the
 * inventory. `tokens`, if not NULL, receives its count. */
SST_API const char *sst_inventory_label(const sst_inventory *inventory, size_t index,
                                        size_t *tokens);

/** The alphabet that the labels fit best; never #SST_ALPHABET_AUTO. If another fits nearly as well,
 * and would change which labels are vowels, a sentence of at most `size` bytes at `doubt` says so.
 * Otherwise `doubt` is empty. It may be NULL if `size` is 0. */
SST_API sst_alphabet sst_inventory_alphabet(const sst_inventory *inventory, char *doubt,
                                            size_t size);

/** Returns how many different labels are #SST_PHONE_UNKNOWN in `alphabet`, and lists them, the most
 * frequent first, in at most `size` bytes at `list`: `"xx" (12), "Ø" (1) and 3 more`. */
SST_API size_t sst_inventory_unknown(const sst_inventory *inventory, sst_alphabet alphabet,
                                     char *list, size_t size);

SST_END_DECLS

#endif
