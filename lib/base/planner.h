/* Every FFTW plan is made and freed here. */
#ifndef SST_BASE_PLANNER_H
#define SST_BASE_PLANNER_H

#include <fftw3.h>

/* A forward transform of `length` complex values, which runs on the calling thread alone. */
fftwf_plan sst_plan_fft(size_t length, float *input, float *output);
void sst_plan_free(fftwf_plan plan);

#endif
