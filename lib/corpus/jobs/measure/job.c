/* The job `measure`. */
#include "corpus/jobs/measure/measuring.h"

#include <math.h>

typedef struct request {
    sst_measuring measured;
    sst_numbers points;
    bool ranked, summary;
} request;

/* Percentages become fractions, unless they were typed as fractions: 0.2,0.5,0.8. */
static sst_status settle_points(sst_numbers *points) {
    bool all_small = true, all_whole = true;
    if (points->count > SST_MAX_VOWEL_POINTS)
        return SST_REFUSE("--points takes at most %d points", SST_MAX_VOWEL_POINTS);
    for (size_t i = 0; i < points->count; i++) {
        all_small &= points->items[i] <= 1;
        all_whole &= points->items[i] == floor(points->items[i]);
        for (size_t j = 0; j < i; j++)
            if (points->items[i] == points->items[j])
                return SST_REFUSE("--points has %g twice", points->items[i]);
    }
    for (size_t i = 0; (all_whole || !all_small) && i < points->count; i++)
        points->items[i] /= 100;
    return SST_OK;
}

static void declare(sst_job *job, void *state) {
    request *asked = state;
    sst_vowels_options *options = &asked->measured.options;
    sst_vowels_options_init(options, sizeof *options);
    sst_declare_output(job, sst_table_formats);
    sst_declare_numbers(job, "points", "LIST", &asked->points, 0, 100,
                        "Measure at these percentages of each vowel too, such as 20,50,80. Their "
                        "columns end in _20, _50 and _80.");
    sst_declare_size(job, "dct", "N", &options->dct_count, 0, SST_MAX_VOWEL_DCT,
                     "The DCT coefficients of each of F1-F3.");
    sst_declare_flag(job, "least-certain", &asked->ranked, "List the least certain tokens first.");
    sst_declare_flag(
        job, "summary", &asked->summary,
        "Print each speaker's vowel means, vowel-space area and structure size instead.");
    sst_declare_measuring_options(job, &asked->measured);
}

static sst_status run(sst_job *job, void *state) {
    request *asked = state;
    sst_measuring *measured = &asked->measured;
    SST_TRY(sst_result_settle_format(job));
    if (asked->summary && sst_first_given(job, "points|dct|least-certain"))
        return SST_REFUSE("--summary has no tokens, so no --points, --dct or --least-certain");
    SST_TRY(settle_points(&asked->points));
    measured->options.points = asked->points.items;
    measured->options.point_count = asked->points.count;
    SST_TRY(sst_measuring_run(job, measured));
    if (measured->done == 0)
        return SST_OK;
    return asked->summary ? sst_write_vowel_summary(job, measured->vowels)
                          : sst_write_tokens(job, measured, asked->ranked);
}

static void release(void *state) {
    sst_measuring_release(&((request *)state)->measured);
}

const sst_job_kind sst_measure_job = {
    {"measure", "Measure each vowel of a labelled corpus", "PATH...",
     "Measures the vowels of each recording, or of the recordings in each folder, from the label "
     "file of the same stem. The table has one row a vowel: its file, speaker, word, phone, "
     "stress, "
     "neighbours and times; a status; formants, bandwidths and standard deviations at its "
     "midpoint; "
     "those formants in Bark and normalised after Lobanov and Nearey; and the DCT of its tracks.\n"
     "Every token gets a row. Its status is 'measured', or says what is amiss: 'short', 'overlap', "
     "'cut', 'inferred', 'none' or 'outside'.",
     "speechstruct measure corpus -o vowels.csv\n"
     "speechstruct measure --points 20,50,80 --vowels AY,AW,OY corpus\n"
     "speechstruct measure --summary corpus"},
    sizeof(request),
    declare,
    run,
    release};
