/* What a host program does around the libraries must not change their results. */
#include "hardening/job.h"
#include "unit/runner.h"

#include <locale.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    THREADS = 8,
    MOST_JOBS = 64
};

typedef struct worker {
    pthread_t thread;
    size_t first_job;
    run runs[MOST_JOBS];
} worker;

static void *do_every_job(void *argument) {
    worker *w = argument;
    for (size_t i = 0; i < job_count(); i++) {
        size_t index = (w->first_job + i) % job_count();
        w->runs[index] = job_run(job_get(index));
    }
    return NULL;
}

static void assert_same(const worker *first, const worker *second) {
    ck_assert_uint_le(job_count(), MOST_JOBS);
    for (size_t i = 0; i < job_count(); i++) {
        ck_assert_msg(first->runs[i].status == SST_OK && second->runs[i].status == SST_OK,
                      "%s failed", job_get(i)->name);
        ck_assert_msg(first->runs[i].digest == second->runs[i].digest, "%s differs",
                      job_get(i)->name);
    }
}

START_TEST(threads_that_share_a_model_agree_with_one_alone) {
    static worker alone, workers[THREADS];
    for (size_t i = 0; i < THREADS; i++) {
        workers[i].first_job = i / 2;
        ck_assert_int_eq(pthread_create(&workers[i].thread, NULL, do_every_job, workers + i), 0);
    }
    for (size_t i = 0; i < THREADS; i++)
        pthread_join(workers[i].thread, NULL);
    do_every_job(&alone);
    for (size_t i = 0; i < THREADS; i++)
        assert_same(&alone, workers + i);
}
END_TEST

static void *fail_otherwise(void *argument) {
    sst_fail(SST_ERROR_DATA, "theirs");
    return argument;
}

START_TEST(each_thread_has_its_own_message) {
    pthread_t thread;
    sst_fail(SST_ERROR_DATA, "ours");
    ck_assert_int_eq(pthread_create(&thread, NULL, fail_otherwise, NULL), 0);
    pthread_join(thread, NULL);
    ck_assert_str_eq(sst_error_message(), "ours");
}
END_TEST

START_TEST(a_decimal_comma_changes_nothing) {
    static worker point, comma;
    do_every_job(&point);
    setenv("LOCPATH", given.folder, 1);
    ck_assert_msg(system("localedef -i de_DE -f ISO-8859-1 \"$LOCPATH/de_DE\"") == 0,
                  "this test needs localedef and the source of the locale de_DE");
    ck_assert_ptr_nonnull(setlocale(LC_NUMERIC, "de_DE"));
    unsetenv("LOCPATH"); /* while it is set, glibc's newlocale() leaks */
    ck_assert_str_eq(localeconv()->decimal_point, ",");
    do_every_job(&comma);
    assert_same(&point, &comma);
    ck_assert_str_eq(localeconv()->decimal_point, ",");
}
END_TEST

Suite *unit_suite(void) {
    Suite *suite = suite_create("host");
    TCase *host = unit_case(suite, "host");
    tcase_add_unchecked_fixture(host, material_make, material_free);
    tcase_add_test(host, threads_that_share_a_model_agree_with_one_alone);
    tcase_add_test(host, each_thread_has_its_own_message);
    tcase_add_test(host, a_decimal_comma_changes_nothing);
    return suite;
}
