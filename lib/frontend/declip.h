/* Restores the clipped samples of one frame by least-squares autoregressive interpolation (Janssen,
 * Veldhuis and Vries, 1986). A frame is judged and repaired from its own samples alone, so the
 * result does not depend on how the recording arrives. */
#ifndef SST_FRONTEND_DECLIP_H
#define SST_FRONTEND_DECLIP_H

#include "base/isa.h"

#include <speechstruct/common.h>

typedef struct sst_declipper sst_declipper;

/* For frames of `length` samples. */
sst_status sst_declipper_new(sst_declipper **declipper, size_t length, double sample_rate,
                             sst_isa isa);
void sst_declipper_free(sst_declipper *declipper);

/* Returns `frame` if it is not clipped, and else a repaired copy that lasts until the next call.
 * Either can be read for SST_MAX_LANES floats past its end. Gives the share of clipped samples. */
const float *sst_declip(sst_declipper *declipper, const float *frame, float *clipped_share);

#endif
