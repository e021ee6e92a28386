/* OpenBLAS maps a large buffer for each thread that calls it, and if that fails it tries again for
 * ever. It keeps the buffers that it has had, so under a limit on memory they are taken first. */
#include "corpus/work.h"

#ifdef __ELF__
#include <sys/resource.h>

/* Present only when the BLAS is OpenBLAS. */
extern void *blas_memory_alloc(int position) __attribute__((weak));
extern void blas_memory_free(void *buffer) __attribute__((weak));

enum {
    BUFFER_MEGABYTES = 129,
    MOST_BUFFERS = 32
};

static rlim_t limit_of(int resource) {
    struct rlimit limit;
    return getrlimit(resource, &limit) == 0 ? limit.rlim_cur : RLIM_INFINITY;
}

sst_status sst_job_reserve_blas(sst_job *job) {
    rlim_t limit =
        limit_of(RLIMIT_AS) < limit_of(RLIMIT_DATA) ? limit_of(RLIMIT_AS) : limit_of(RLIMIT_DATA);
    if (!blas_memory_alloc || !blas_memory_free || limit == RLIM_INFINITY)
        return SST_OK;
    size_t room = (size_t)(limit >> 20) / BUFFER_MEGABYTES / 4, taken = 0; /* a quarter is theirs */
    job->threads = (int)sst_max_size(1, sst_min_size(room, (size_t)sst_thread_count(job)));
    void *buffers[MOST_BUFFERS];
    for (; taken < sst_min_size((size_t)job->threads, MOST_BUFFERS); taken++) {
        void *volatile trial = malloc((size_t)BUFFER_MEGABYTES << 20);
        if (!trial)
            break;
        free(trial);
        buffers[taken] = blas_memory_alloc(0);
    }
    for (size_t i = 0; i < taken; i++)
        blas_memory_free(buffers[i]);
    if (taken == 0)
        return SST_FAIL(SST_ERROR_MEMORY,
                        "OpenBLAS needs %d MB more than the limit on memory leaves; see ulimit",
                        BUFFER_MEGABYTES);
    job->threads = taken < MOST_BUFFERS ? (int)taken : job->threads;
    return SST_OK;
}
#else
sst_status sst_job_reserve_blas(sst_job *job) {
    return sst_job_check(job);
}
#endif
