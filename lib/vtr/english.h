/* The built-in targets, named in lower-case ARPAbet. */
#ifndef SST_VTR_ENGLISH_H
#define SST_VTR_ENGLISH_H

#include <speechstruct/model.h>

#include "base/span.h"

extern const sst_target sst_english_targets[];
extern const size_t sst_english_target_count;

/* Finds the target that is nearest to a sound in IPA, if one is near. */
bool sst_english_name(const char *ipa, sst_span *name);

#endif
