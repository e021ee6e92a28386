/* Every test of the file library runs in an empty folder of its own. */
#ifndef TESTS_UNIT_IO_SCRATCH_H
#define TESTS_UNIT_IO_SCRATCH_H

#include "unit/runner.h"

#include <speechstruct/io.h>

#include <math.h>
#include <sndfile.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define MP3 0x230082 /* named only since libsndfile 1.1 */
#define COUNT_OF(array) ((int)(sizeof(array) / sizeof *(array)))

/* Asserts a failure, and some words of its message. */
#define ck_assert_fails(call, status, words)                                                       \
    do {                                                                                           \
        ck_assert_int_eq(call, status);                                                            \
        ck_assert_msg(strstr(sst_error_message(), words), "\"%s\" lacks \"%s\"",                   \
                      sst_error_message(), words);                                                 \
    } while (0)

TCase *scratch_case(Suite *suite, const char *name);

void write_bytes(const char *path, const void *bytes, size_t size);
void write_text(const char *path, const char *text);
void write_audio(const char *path, int format, int rate, int channels, const float *samples,
                 int length);
/* That is the one which holds the gapless header. */
void remove_first_mp3_frame(const char *path);
/* Each of these three results lasts until the next call. */
const char *read_bytes(const char *path, size_t *size);
const char *read_text(const char *path);
/* As "tier: 0-0.5 a, 0.5-1 b; points: 0.7 c". It frees the annotation. */
const char *describe(sst_annotation *annotation);
int files_here(void);

void add_audio_tests(Suite *suite);
void add_label_format_tests(Suite *suite);
void add_label_finding_tests(Suite *suite);
void add_placing_tests(Suite *suite);
void add_sheet_tests(Suite *suite);
void add_output_tests(Suite *suite);
void add_table_tests(Suite *suite);
void add_export_tests(Suite *suite);

#endif
