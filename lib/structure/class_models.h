#ifndef SST_STRUCTURE_CLASS_MODELS_H
#define SST_STRUCTURE_CLASS_MODELS_H

#include "structure/viterbi.h"

/* Estimates a Gaussian for each of `classes` from its spans in `count` recordings, into `models`,
 * which are allocated. Each is drawn toward the pooled covariance as far as its tokens are few. */
sst_status sst_estimate_classes(sst_mixture *const *models, size_t classes,
                                const sst_segmentation *alignments, size_t count);

#endif
