/* time-jobs WORK PATH does in C what time_python.py does in Python. */
#include <speechstruct/io.h>

#include <err.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

enum {
    ARRAY_CALLS = 200
};

static double seconds_on(clockid_t clock) {
    struct timespec time;
    clock_gettime(clock, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static void track(const char *path, const float *samples, size_t count, double rate) {
    sst_job *job;
    if (sst_job_new(&job, "track") || sst_job_set(job, "threads", "1") ||
        (samples ? sst_job_add_samples(job, "samples", samples, count, rate)
                 : sst_job_add_path(job, path)) ||
        sst_job_run(job))
        errx(1, "%s", sst_error_message());
    sst_job_free(job);
}

int main(int argc, char **argv) {
    if (argc != 3)
        errx(2, "usage: time-jobs array|corpus PATH");
    sst_audio *audio = NULL;
    float *samples = NULL;
    size_t count = 0;
    if (strcmp(argv[1], "array") == 0 &&
        (sst_audio_open(&audio, argv[2], NULL) || sst_audio_read_all(audio, &samples, &count)))
        errx(1, "%s", sst_error_message());
    double least_wall = INFINITY, least_cpu = INFINITY;
    for (int call = 0; call < (audio ? ARRAY_CALLS : 1); call++) {
        double wall = seconds_on(CLOCK_MONOTONIC), cpu = seconds_on(CLOCK_PROCESS_CPUTIME_ID);
        track(argv[2], samples, count, audio ? sst_audio_sample_rate(audio) : 0);
        least_wall = fmin(least_wall, seconds_on(CLOCK_MONOTONIC) - wall);
        least_cpu = fmin(least_cpu, seconds_on(CLOCK_PROCESS_CPUTIME_ID) - cpu);
    }
    printf("%.9f %.9f 0\n", least_wall, least_cpu);
    sst_free(samples);
    sst_audio_free(audio);
    return 0;
}
