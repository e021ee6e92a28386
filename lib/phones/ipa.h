/* IPA: getting there from the open notations, and what a string of it describes. */
#ifndef SST_PHONES_IPA_H
#define SST_PHONES_IPA_H

#include <speechstruct/phones.h>

#include "base/span.h"

enum {
    SST_IPA_SIZE = sizeof((sst_phone){0}).ipa
};

/* Removes the first UTF-8 character of `rest`, which is not empty, and returns it. */
static inline sst_span sst_take_character(sst_span *rest) {
    sst_span first = {rest->text, 1};
    while (first.length < rest->length && (rest->text[first.length] & 0xc0) == 0x80)
        first.length++;
    *rest = sst_span_after(*rest, first.length);
    return first;
}

/* From notation.c. Each fails on what its notation does not have, or when the IPA is too long. */
bool sst_ipa_from_praat(sst_span symbol, char ipa[SST_IPA_SIZE]);
bool sst_ipa_from_xsampa(sst_span symbol, char ipa[SST_IPA_SIZE]);

/* Whether the IPA holds a syllabic vowel. */
bool sst_ipa_has_vowel(const char *ipa);
/* Unknown unless it could be one phone. `cost` grows with each letter after the first. */
sst_phone_kind sst_ipa_kind(const char *ipa, double *cost);
uint64_t sst_ipa_classes(const char *ipa);
/* Its letters alone, with r-colouring but no other mark. */
void sst_ipa_letters(const char *ipa, char letters[SST_IPA_SIZE]);

#endif
