/* What a command's process does first and last. */
#include "cli/cli.h"

#include <errno.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    GRACE_SECONDS = 2
};

static atomic_int caught;
static sst_job *_Atomic watched;

#ifdef __linux__
/* Present only when the BLAS is OpenBLAS. */
extern void openblas_set_num_threads(int count) __attribute__((weak));

static cpu_set_t cores;
static bool confined;

/* OpenBLAS starts a spinning thread for each core that it sees while it is being loaded, before
 * main() can tell it not to. So until then, the process shows it one core. */
static void confine_to_one_core(void) {
    cpu_set_t one;
    int core = sched_getcpu();
    if (core < 0 || sched_getaffinity(0, sizeof cores, &cores) != 0)
        return;
    CPU_ZERO(&one);
    CPU_SET(core, &one);
    confined = sched_setaffinity(0, sizeof one, &one) == 0;
}

static void (*before_libraries)(void)
    __attribute__((section(".preinit_array"), used)) = confine_to_one_core;

static void hold_blas_to_one_thread(void) {
    if (confined)
        sched_setaffinity(0, sizeof cores, &cores);
    if (openblas_set_num_threads)
        openblas_set_num_threads(1);
}
#else
static void hold_blas_to_one_thread(void) {
}
#endif

static void die(int number) {
    number = number == SIGALRM ? atomic_load(&caught) : number;
    signal(number, SIG_DFL);
    raise(number);
}

/* The alarm ends a process that cannot unwind because it waits on an idle pipe. */
static void note_signal(int number) {
    int none = 0;
    if (atomic_compare_exchange_strong(&caught, &none, number)) {
        signal(SIGALRM, die);
        alarm(GRACE_SECONDS);
    }
    sst_job *job = atomic_load(&watched);
    if (job)
        sst_job_cancel(job); // NOLINT(bugprone-signal-handler): it only sets a flag
}

static void catch_signal(int number) {
    struct sigaction action = {.sa_handler = note_signal}, inherited;
    if (sigaction(number, NULL, &inherited) == 0 && inherited.sa_handler != SIG_IGN)
        sigaction(number, &action, NULL);
}

void process_start(void) {
    hold_blas_to_one_thread();
    catch_signal(SIGINT);
    catch_signal(SIGTERM);
    catch_signal(SIGHUP);
    catch_signal(SIGPIPE);
    signal(SIGXFSZ, SIG_IGN); /* the write fails instead, and is reported like a full disk */
}

void process_watch(sst_job *job) {
    atomic_store(&watched, job);
    if (job && process_is_interrupted())
        sst_job_cancel(job);
}

int process_is_interrupted(void) {
    return atomic_load(&caught) != 0;
}

int process_finish(int status) {

    bool written = fflush(stdout) == 0 && !ferror(stdout);
    int number = atomic_load(&caught);
    if (number) {
        die(number);
        return 128 + number;
    }
    if (written || status != EXIT_SUCCESS)
        return status;
    fprintf(stderr, "speechstruct: cannot write to standard output: %s\n", strerror(errno));
    return EXIT_FAILURE;
}
