/* From labelled recordings to a table of vowels. */
#ifndef SST_CORPUS_MEASURING_H
#define SST_CORPUS_MEASURING_H

#include <speechstruct/measure.h>

#include "corpus/jobs/tracking.h"

/* Starts zeroed. */
typedef struct sst_measuring {
    sst_tracking setup;
    sst_vowels_options options;
    const char *pattern;

    sst_vowels *vowels; /* the result */
    size_t done;        /* recordings */
} sst_measuring;

/* --vowels and the options that name speakers, then those of threads, audio, labels and tracker. */
void sst_declare_measuring_options(sst_job *job, sst_measuring *request);

/* Finds the corpus, opens the job's output, and measures into `request->vowels`. */
sst_status sst_measuring_run(sst_job *job, sst_measuring *request);

void sst_measuring_release(sst_measuring *request);

/* vowel_pattern.c: makes a list, or an extended regular expression, the options' test of a vowel.
 */
sst_status sst_vowel_pattern_use(sst_job *job, const char *pattern, sst_vowels_options *options);
void sst_vowel_pattern_release(sst_vowels_options *options);

/* rows.c: one row a token, in the table's order or with the least certain first; or one for each
 * vowel of each speaker. */
sst_status sst_write_tokens(sst_job *job, const sst_measuring *measured, bool ranked);
sst_status sst_write_vowel_summary(sst_job *job, sst_vowels *vowels);

#endif
