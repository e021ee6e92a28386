/* The state of each frame, from a recording's labels. */
#ifndef SST_VTR_ALIGNMENT_H
#define SST_VTR_ALIGNMENT_H

#include "vtr/tables.h"

#include <speechstruct/phones.h>

/* All zero when there are no labels. */
typedef struct sst_alignment {
    sst_labels *labels;
    sst_alphabet alphabet;
    uint16_t *states; /* of each interval */
} sst_alignment;

/* Copies the labels, which may be NULL, and prepares their states' tables. A failure leaves none.
 */
sst_status sst_alignment_set(sst_alignment *alignment, const sst_labels *labels,
                             sst_tables *tables);
void sst_alignment_release(sst_alignment *alignment);

void sst_alignment_states(const sst_alignment *alignment, double shift, uint64_t first_frame,
                          size_t count, uint16_t *states);

#endif
