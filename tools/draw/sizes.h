/* The size of each group's structure with its interval, as in Fig. 9 of the paper. */
#ifndef DRAW_SIZES_H
#define DRAW_SIZES_H

#include "corpus/jobs/compare/sizes.h"
#include "draw/figure.h"

sst_status draw_sizes(const figure *options, const sst_sizes *sizes);

#endif
