/* From the name of an HTK or HTS model to the phone that it stands for. */
#ifndef SST_IO_HTK_NAMES_H
#define SST_IO_HTK_NAMES_H

#include "io/read/text.h"

/* Whether a name has both neighbours, as a-b+c and HTS's x^a-b+c=y/... do. */
bool sst_htk_has_context(sst_span name);
/* The b of those, and of a-b and b+c. */
sst_span sst_htk_centre(sst_span name);
/* Removes a state's number, as in name[3], and returns it; 0 if there is none. */
int sst_htk_take_state(sst_span *name);
/* Removes the next name from `rest`, as HTK reads one: it may be in quotes, and have escapes.
 * `name` points into `scratch`. */
sst_status sst_htk_take_name(sst_span *rest, sst_span *name, sst_buffer *scratch);

#endif
