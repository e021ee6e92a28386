/* FFTW has one planner for the whole process, which the host may be using too. */
#include "base/planner.h"

#include <pthread.h>

/* FFTW's own lock also covers the host's calls, but its OpenMP variant has none. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_once_t fftws_lock = PTHREAD_ONCE_INIT;

fftwf_plan sst_plan_fft(size_t length, float *input, float *output) {
    pthread_once(&fftws_lock, fftwf_make_planner_thread_safe);
    pthread_mutex_lock(&lock);
    /* The host's threads would only slow so short a transform. Setting their number when the host
     * has none would start FFTW's threads, and wipe its plans. */
    int threads = fftwf_planner_nthreads();
    if (threads > 1)
        fftwf_plan_with_nthreads(1);
    fftwf_plan plan = fftwf_plan_dft_1d((int)length, (fftwf_complex *)input,
                                        (fftwf_complex *)output, FFTW_FORWARD, FFTW_ESTIMATE);
    if (threads > 1)
        fftwf_plan_with_nthreads(threads);
    pthread_mutex_unlock(&lock);
    return plan;
}

void sst_plan_free(fftwf_plan plan) {
    if (!plan)
        return;
    pthread_mutex_lock(&lock);
    fftwf_destroy_plan(plan);
    pthread_mutex_unlock(&lock);
}
