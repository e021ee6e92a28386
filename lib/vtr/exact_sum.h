#ifndef SST_VTR_EXACT_SUM_H
#define SST_VTR_EXACT_SUM_H

/* Every term is rounded to a multiple of 2^-20, so that sums up to 2^33 are exact in any order. */
static inline void sst_add_exactly(double *sum, double term) {
    const double rounder = 0x1.8p32;
    double shifted = term + rounder;
    *sum += shifted - rounder;
}

#endif
