/* The alphabets, each as a way of getting from a symbol to IPA. */
#ifndef SST_PHONES_ALPHABETS_H
#define SST_PHONES_ALPHABETS_H

#include <speechstruct/phones.h>

#include "base/span.h"

enum {
    SST_ALPHABET_COUNT = SST_ALPHABET_HILLENBRAND + 1
};

/* How a symbol is read that the alphabet's own table lacks. */
typedef enum sst_notation {
    SST_NOTATION_CLOSED, /* the table should have had it */
    SST_NOTATION_IPA,
    SST_NOTATION_XSAMPA
} sst_notation;

typedef struct sst_phone_set {
    const char *name, *other_names;
    const char *table; /* " symbol=ipa symbol=ipa " */
    sst_notation notation;
    bool any_case, digits_are_tones;
    double rarity; /* minus the log of its prior probability, beside IPA's */
} sst_phone_set;

extern const sst_phone_set sst_phone_sets[SST_ALPHABET_COUNT];

/* Finds `key` in a table. `value` points into the table, just after the key and its "=". */
bool sst_table_find(const char *table, sst_span key, sst_span *value);

/* As sst_phone_read(), but without the classes. `cost` says how ill the label fits the alphabet:
 * minus a log probability, which is 0 for one of its own symbols. */
sst_phone sst_phone_parse(const char *label, sst_alphabet alphabet, double *cost);

#endif
