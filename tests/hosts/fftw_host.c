/* A program that uses FFTW itself, and loads the library as a plug-in. It is linked once with
 * FFTW's threads and once with its OpenMP variant. */
#include <speechstruct/frontend.h>

#include <dlfcn.h>
#include <fftw3.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

#define LIBRARY ".libs/libspeechstruct.so"

enum {
    THREADS = 4,
    SAMPLES = 4000
};

static void *library;
static int parallel_loops;

#define CALL(function) ((__typeof__(&(function)))dlsym(library, #function))

static void require(int holds, const char *what) {
    if (!holds) {
        fprintf(stderr, "failed: %s\n", what);
        exit(EXIT_FAILURE);
    }
}

static void analyse(double rate) {
    static const float click[SAMPLES] = {[SAMPLES / 2] = 1}; /* silence would need no transform */
    sst_frontend *frontend;
    require(CALL(sst_frontend_new)(&frontend, rate, NULL) == SST_OK, "making a front end");
    require(CALL(sst_frontend_push)(frontend, click, SAMPLES) == SST_OK, "analysing");
    require(CALL(sst_frontend_finish)(frontend) == SST_OK, "finishing");
    CALL(sst_frontend_free)(frontend);
}

static void *analyse_often(void *unused) {
    for (int i = 0; i < 300; i++)
        analyse(8000 * (1 + i % 6));
    return unused;
}

static void count_loop(void *(*work)(char *), char *jobs, size_t size, int count, void *unused) {
    (void)unused;
    parallel_loops++;
    for (int i = 0; i < count; i++)
        work(jobs + size * (size_t)i);
}

static void transform(void) {
    static fftwf_complex values[65536];
    fftwf_plan plan = fftwf_plan_dft_1d(65536, values, values, FFTW_FORWARD, FFTW_ESTIMATE);
    fftwf_execute(plan);
    fftwf_destroy_plan(plan);
}

int main(void) {
    require(fftwf_init_threads(), "starting FFTW's threads");
    library = dlopen(LIBRARY, RTLD_NOW);
    require(library != NULL, "loading " LIBRARY);

    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++)
        require(pthread_create(&threads[i], NULL, analyse_often, NULL) == 0, "starting a thread");
    for (int i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);

    fftwf_threads_set_callback(count_loop, NULL);
    fftwf_plan_with_nthreads(THREADS);
    for (int rate = 8000; rate <= 96000; rate += 8000)
        analyse(rate);
    require(parallel_loops == 0, "the library runs on one thread");
    transform();
    require(parallel_loops > 0, "the host keeps its threads");

    /* The planner still points to its lock, whose code a host without threads would lose. */
    dlclose(library);
    require(dlopen(LIBRARY, RTLD_NOW | RTLD_NOLOAD) != NULL, "the library stays loaded");
    transform();
    return EXIT_SUCCESS;
}
