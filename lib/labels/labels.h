#ifndef SST_LABELS_LABELS_H
#define SST_LABELS_LABELS_H

#include <speechstruct/phones.h>

/* SST_ALPHABET_AUTO until sst_labels_set_alphabet() is called. */
sst_alphabet sst_labels_given_alphabet(const sst_labels *labels);

#endif
