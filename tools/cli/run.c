/* Problems, the progress bar and exit statuses. All of it goes to standard error. */
#include "cli/cli.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum {
    BAR_WIDTH = 30
};
static const double FIRST_DRAW = 0.2, REDRAW = 0.1; /* seconds */

typedef struct bar {
    const char *stage; /* NULL between stages */
    bool visible;
    double start, due;
} bar;

static void erase(bar *shown) {
    if (shown->visible)
        fputs("\r\033[K", stderr);
    shown->visible = false;
}

static void print_problem(void *shown, const sst_problem *problem) {
    erase(shown);
    fprintf(stderr, "speechstruct: %s\n", problem->message);
}

static double seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static void draw_bar(const char *title, double fraction, double elapsed) {
    char cells[BAR_WIDTH + 1] = "", remaining[32] = "";
    for (int i = 0; i < BAR_WIDTH; i++)
        cells[i] = i < fraction * BAR_WIDTH ? '#' : '.';
    if (fraction > 0.001 && fraction < 1) {
        long left = (long)(elapsed * (1 - fraction) / fraction + 0.5);
        snprintf(remaining, sizeof remaining, ", %ld:%02ld left", left / 60, left % 60);
    }
    fprintf(stderr, "\r%s [%s] %3.0f%%%s\033[K", title, cells, 100 * fraction, remaining);
}

static int show_progress(void *context, const char *stage, double fraction) {
    bar *shown = context;
    double now = seconds();
    if (stage != shown->stage || !*stage || fraction >= 1) {
        erase(shown);
        *shown = (bar){fraction < 1 ? stage : NULL, false, now, now + FIRST_DRAW};
    } else if (now >= shown->due) {
        draw_bar(stage, fraction, now - shown->start);
        shown->visible = true;
        shown->due = now + REDRAW;
    }
    return 0;
}

/* A job that left out every input fails with the first one's message. */
static bool was_printed(const sst_job *job, const char *message) {
    const sst_problem *problem;
    for (size_t i = 0; job && (problem = sst_job_problem(job, i)); i++)
        if (strncmp(problem->message, message, strlen(message)) == 0)
            return true;
    return false;
}

static int report(const sst_job *job, sst_status status) {
    if (status == SST_ERROR_ARGUMENT && job)
        return cli_refuse(sst_job_about(job)->name, sst_error_message());
    if (status != SST_OK && !process_is_interrupted() && !was_printed(job, sst_error_message()))
        fprintf(stderr, "speechstruct: %s\n", sst_error_message());
    return status == SST_OK ? EXIT_SUCCESS : EXIT_FAILURE;
}

int cli_run(sst_job *job, sst_status status, int argc, char **argv) {
    int result = status == SST_OK ? cli_parse(job, argc, argv) : report(NULL, status);
    if (result < 0) {
        bar shown = {0};
        sst_job_on_problem(job, print_problem, &shown);
        if (isatty(STDERR_FILENO))
            sst_job_on_progress(job, show_progress, &shown);
        process_watch(job);
        status = sst_job_run(job);
        process_watch(NULL);
        erase(&shown);
        result = report(job, status);
    }
    sst_job_free(job);
    return result;
}
