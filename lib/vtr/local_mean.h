/* Means over the frames nearby, which follow a change of voice. */
#ifndef SST_VTR_LOCAL_MEAN_H
#define SST_VTR_LOCAL_MEAN_H

#include <stdbool.h>
#include <stddef.h>

/* Lane 0 is a weight, and the others are values. */
typedef float sst_sums __attribute__((vector_size(16)));

/* How one run of frames joins the next. */
typedef struct sst_continuity {
    sst_sums *carry; /* the sums before the first frame; receives those before frame `handed` */
    size_t handed;
    bool causal; /* means look only backwards */
} sst_continuity;

/* Replaces each frame's values by their weighted mean over time, with weights that also fall
 * by a factor of e^`step` a frame. `frames` has room for twice `count`. */
void sst_local_mean(sst_sums *frames, size_t count, double step, const sst_continuity *continuity);

#endif
