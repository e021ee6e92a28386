/* What a tier's labels say it is, whatever its name. */
#ifndef SST_IO_TIER_CONTENTS_H
#define SST_IO_TIER_CONTENTS_H

#include <speechstruct/io/annotation.h>

#include <stdbool.h>

/* Whether nearly all its labels are phones of one alphabet, and some are vowels. */
sst_status sst_tier_holds_phones(const sst_tier *tier, bool *holds);

/* Whether this is the TextGrid that `speechstruct track` writes: statuses, and perhaps the phones
 * that it inferred. */
bool sst_holds_statuses(const sst_annotation *annotation);

#endif
