/* A tier's name, read as a speaker and a kind, such as "Ann - phones". */
#ifndef SST_IO_TIER_NAMES_H
#define SST_IO_TIER_NAMES_H

#include "io/read/text.h"

#define SST_WORD_TIERS "words|word|wrd|ort-mau|tokensalign|mots|mot|wort|wörter|palabras"

/* How surely the rest of a name is a speaker's. */
typedef enum sst_name_form {
    SST_NAME_SURE,      /* "phones", "Ann - phones", "phones - Ann", ELAN's "phones@Ann" */
    SST_NAME_KIND_LAST, /* "Ann_phones", but also "old_phones" */
    SST_NAME_KIND_FIRST /* "phones (Ann)" and "phones 2", but also "phone notes" */
} sst_name_form;

typedef struct sst_tier_name {
    sst_span speaker;
    sst_name_form form;
} sst_tier_name;

/* Splits a name, and says whether its kind is one of `kinds`, which are as for sst_span_among(). */
bool sst_split_tier_name(const char *text, const char *kinds, sst_tier_name *name);

#endif
