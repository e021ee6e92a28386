#include "unit/io/scratch.h"

#include <speechstruct/speechstruct.h>

#include <pthread.h>

enum {
    RATE = 16000,
    SECONDS = 40 /* long enough to be cut into parts */
};

static float samples[SECONDS * RATE];

/* Pulses through one resonance that glides. */
static void make_samples(void) {
    double last = 0, before = 0;
    for (int i = 0; i < COUNT_OF(samples); i++) {
        double angle = 2 * M_PI * (500 + 200 * sin(i * 4e-4)) / RATE;
        double next = (i % 130 == 0) * 0.05 + 2 * 0.98 * cos(angle) * last - 0.98 * 0.98 * before;
        before = last;
        samples[i] = (float)(last = next);
    }
}

static sst_job *job_on(const char *name, size_t count) {
    sst_job *job;
    make_samples();
    ck_assert_ok(sst_job_new(&job, name));
    ck_assert_ok(sst_job_add_samples(job, "take", samples, count, RATE));
    return job;
}

static sst_columns *columns_of(sst_job *job) {
    ck_assert_ok(sst_job_run(job));
    sst_columns *table = sst_job_take_columns(job);
    ck_assert_ptr_nonnull(table);
    ck_assert_ptr_null(sst_job_take_columns(job));
    sst_job_free(job);
    return table;
}

START_TEST(every_option_takes_its_own_default_and_choices) {
    size_t kinds = 0;
    for (; sst_job_list(kinds); kinds++) {
        sst_job *job;
        const sst_option *option;
        ck_assert_ok(sst_job_new(&job, sst_job_list(kinds)->name));
        for (size_t i = 0; (option = sst_job_option(job, i)); i++) {
            ck_assert_int_eq(option->type == SST_OPTION_FLAG, !option->argument);
            if (option->default_value)
                ck_assert_ok(sst_job_set(job, option->name, option->default_value));
            for (const char *const *choice = option->choices; choice && *choice; choice++)
                ck_assert_ok(sst_job_set(job, option->name, *choice));
            for (size_t before = 0; before < i; before++)
                ck_assert_str_ne(sst_job_option(job, before)->name, option->name);
        }
        sst_job_free(job);
    }
    ck_assert_uint_ge(kinds, 7);
}
END_TEST

START_TEST(mistakes_are_named) {
    sst_job *job;
    ck_assert_fails(sst_job_new(&job, "trak"), SST_ERROR_ARGUMENT, "trak");
    ck_assert_ptr_null(job);
    job = job_on("track", RATE);
    ck_assert_fails(sst_job_set(job, "colour", "red"), SST_ERROR_ARGUMENT, "colour");
    ck_assert_fails(sst_job_set(job, "shift", "5"), SST_ERROR_ARGUMENT, "0.001 to 0.1");
    ck_assert_fails(sst_job_set(job, "phones", "perhaps"), SST_ERROR_ARGUMENT, "true or false");
    ck_assert_ok(sst_job_set(job, "moving_average", "3"));
    ck_assert_fails(sst_job_run(job), SST_ERROR_ARGUMENT, "greedy");
    ck_assert_fails(sst_job_run(job), SST_ERROR_ARGUMENT, "once");
    sst_job_free(job);
}
END_TEST

START_TEST(columns_hold_what_the_tracker_gives) {
    sst_job *job = job_on("track", COUNT_OF(samples));
    ck_assert_ok(sst_job_set(job, "threads", _i ? "2" : "1"));
    sst_columns *table = columns_of(job);
    sst_tracker *tracker;
    sst_tracks *tracks;
    ck_assert_ok(sst_tracker_new(&tracker, RATE, NULL));
    ck_assert_ok(sst_tracker_run(tracker, samples, COUNT_OF(samples), &tracks));
    const sst_column *f1 = sst_columns_find(table, "f1"), *file = sst_columns_get(table, 0);
    const sst_column *status = sst_columns_find(table, "status");
    const char *const names[] = {"none", "inferred", "measured"};
    ck_assert_uint_eq(sst_columns_row_count(table), 100 * SECONDS);
    ck_assert(file->level_count == 1 && strcmp(file->levels[0], "take") == 0 && !file->numbers);
    size_t wrong = 0, values = 0;
    for (size_t t = 0; t < 100 * SECONDS; t++) {
        double expected = sst_tracks_frequencies(tracks)[4 * t];
        values += !isnan(expected);
        wrong += isnan(expected) ? !isnan(f1->numbers[t]) : f1->numbers[t] != expected;
        wrong +=
            strcmp(status->levels[status->integers[t]], names[sst_tracks_statuses(tracks)[t]]) != 0;
    }
    ck_assert(wrong == 0 && values > 0);
    sst_tracks_free(tracks);
    sst_tracker_free(tracker);
    sst_columns_free(table);
}
END_TEST

typedef struct watcher {
    pthread_t thread;
    const double *expected;
    size_t rows, calls, strays, cancel_at;
} watcher;

static int take_batch(void *context, sst_columns *batch) {
    watcher *w = context;
    size_t rows = sst_columns_row_count(batch);
    ck_assert(rows > 0 && rows <= 700);
    ck_assert_mem_eq(sst_columns_find(batch, "c1")->numbers, w->expected + w->rows,
                     rows * sizeof(double));
    w->rows += rows;
    w->strays += !pthread_equal(w->thread, pthread_self());
    sst_columns_free(batch);
    return 0;
}

static int count_progress(void *context, const char *stage, double fraction) {
    watcher *w = context;
    w->strays +=
        !stage || fraction < 0 || fraction > 1 || !pthread_equal(w->thread, pthread_self());
    return ++w->calls == w->cancel_at;
}

/* At this shift a recording's waiting rows outgrow memory, and go through a temporary file. */
static sst_job *cepstra_twice(void) {
    sst_job *job = job_on("cepstra", COUNT_OF(samples));
    ck_assert_ok(sst_job_add_samples(job, "again", samples, RATE, RATE));
    ck_assert_ok(sst_job_set(job, "threads", "2"));
    ck_assert_ok(sst_job_set(job, "shift", "0.002"));
    return job;
}

START_TEST(batches_make_up_the_table_and_come_on_the_callers_thread) {
    sst_columns *whole = columns_of(cepstra_twice());
    watcher w = {pthread_self(), .expected = sst_columns_find(whole, "c1")->numbers};
    sst_job *job = cepstra_twice();
    sst_job_on_batch(job, 700, take_batch, &w);
    sst_job_on_progress(job, count_progress, &w);
    ck_assert_ok(sst_job_run(job));
    ck_assert(w.rows == 500 * (SECONDS + 1) && w.rows == sst_columns_row_count(whole));
    ck_assert(w.calls > 0 && w.strays == 0);
    ck_assert_ptr_null(sst_job_take_columns(job));
    sst_job_free(job);
    sst_columns_free(whole);
}
END_TEST

START_TEST(a_cancelled_job_leaves_nothing) {
    watcher w = {pthread_self(), .cancel_at = 5};
    sst_job *job = job_on("cepstra", COUNT_OF(samples));
    char folder[] = "cancelled-XXXXXX", path[64];
    ck_assert_ptr_nonnull(mkdtemp(folder));
    snprintf(path, sizeof path, "%s/a.csv", folder);
    ck_assert_ok(sst_job_set(job, "output", path));
    sst_job_on_progress(job, count_progress, &w);
    ck_assert_int_eq(sst_job_run(job), SST_ERROR_CANCELLED);
    ck_assert(rmdir(folder) == 0 && w.calls == 5 && !sst_job_problem(job, 0));
    sst_job_free(job);
}
END_TEST

START_TEST(a_bad_input_is_a_problem_and_the_rest_are_done) {
    sst_job *job = job_on("cepstra", _i ? 10 : RATE);
    ck_assert_ok(sst_job_add_path(job, "missing.wav"));
    ck_assert_int_eq(sst_job_run(job), _i ? SST_ERROR_FILE : SST_ERROR_INCOMPLETE);
    const sst_problem *problem = sst_job_problem(job, 0);
    ck_assert(problem->severity == SST_SEVERITY_FAILURE && problem->status == SST_ERROR_FILE);
    ck_assert_str_eq(problem->subject, "missing.wav");
    sst_columns *table = sst_job_take_columns(job);
    ck_assert(_i ? !table && sst_job_problem(job, 1) : sst_columns_row_count(table) == 100);
    sst_columns_free(table);
    sst_job_free(job);
}
END_TEST

START_TEST(a_structure_comes_with_its_table) {
    sst_job *job = job_on("structure", RATE);
    ck_assert_ok(sst_job_set(job, "segments", "4"));
    ck_assert_ok(sst_job_set(job, "show", "sizes"));
    ck_assert_ok(sst_job_run(job));
    const sst_product *product = sst_job_product(job, 0);
    sst_columns *table = sst_job_take_columns(job);
    sst_structure *structure;
    ck_assert_str_eq(product->kind, "structure");
    ck_assert_ok(sst_structure_decode(&structure, product->bytes, product->size));
    ck_assert_int_eq(sst_columns_find(table, "events")->type, SST_COLUMN_INTEGER);
    ck_assert_int_eq(sst_columns_find(table, "events")->integers[0],
                     sst_structure_count(structure));
    sst_structure_free(structure);
    sst_columns_free(table);
    sst_job_free(job);
}
END_TEST

START_TEST(levels_are_valid_text) {
    sst_job *job = job_on("cepstra", RATE);
    ck_assert_ok(sst_job_add_samples(job, "caf\xe9", samples, RATE, RATE));
    sst_columns *table = columns_of(job);
    const sst_column *file = sst_columns_find(table, "file");
    ck_assert_str_eq(file->levels[file->integers[199]], "caf\\xE9");
    ck_assert_uint_eq(file->level_count, 2);
    sst_columns_free(table);
}
END_TEST

Suite *unit_suite(void) {
    Suite *suite = suite_create("corpus");
    TCase *jobs = unit_case(suite, "jobs");
    tcase_add_test(jobs, every_option_takes_its_own_default_and_choices);
    tcase_add_test(jobs, mistakes_are_named);
    tcase_add_loop_test(jobs, columns_hold_what_the_tracker_gives, 0, 2);
    tcase_add_test(jobs, batches_make_up_the_table_and_come_on_the_callers_thread);
    tcase_add_test(jobs, a_cancelled_job_leaves_nothing);
    tcase_add_loop_test(jobs, a_bad_input_is_a_problem_and_the_rest_are_done, 0, 2);
    tcase_add_test(jobs, a_structure_comes_with_its_table);
    tcase_add_test(jobs, levels_are_valid_text);
    return suite;
}
