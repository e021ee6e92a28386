/* The job `measure`. */
#include "corpus/jobs/measure/tables.h"

typedef struct request {
    sst_measuring measured;
    sst_token_listing listing;
    bool summary, pairs;
    double confidence;
} request;

static void declare(sst_job *job, void *state) {
    request *asked = state;
    sst_vowels_options *options = &asked->measured.options;
    sst_vowels_options_init(options, sizeof *options);
    asked->confidence = 0.95;
    sst_declare_output(job, sst_table_formats);
    sst_declare_numbers(job, "points", "LIST", &asked->measured.points, 0, 100,
                        "Measure at these percentages of each vowel too, such as 20,50,80. Their "
                        "columns end in _20, _50 and _80.");
    sst_declare_flag(job, "long", &asked->listing.is_long,
                     "Print a row for each token and point or, without --points, for each frame.");
    sst_declare_size(job, "dct", "N", &options->dct_count, 0, SST_MAX_VOWEL_DCT,
                     "The DCT coefficients of each of F1-F3.");
    sst_declare_flag(job, "least-certain", &asked->listing.least_certain,
                     "List the least certain tokens first.");
    sst_declare_size(job, "review", "N", &asked->listing.review, 1, SST_MAX_LABELS,
                     "List only the N tokens likeliest to be wrong, as 'draw review' shows them. "
                     "Edit the table, and give it to --corrections.");
    sst_declare_flag(
        job, "summary", &asked->summary,
        "Print each speaker's vowel means, vowel-space area and structure size instead.");
    sst_declare_flag(job, "pairs", &asked->pairs,
                     "Print Pillai's trace and the Bhattacharyya affinity of each pair of each "
                     "speaker's vowels instead.");
    sst_declare_number(job, "confidence", "LEVEL", &asked->confidence, 0.5, 0.999,
                       "The level of their intervals.");
    sst_declare_measuring_options(job, &asked->measured);
}

static sst_status refuse_mistakes(const sst_job *job, const request *asked) {
    const sst_token_listing *listing = &asked->listing;
    if ((asked->summary || asked->pairs) &&
        (sst_first_given(job, "points|dct") || listing->is_long || listing->least_certain ||
         listing->review))
        return SST_REFUSE(
            "--%s has no tokens, so no --points, --dct, --long, --review or --least-certain",
            asked->summary ? "summary" : "pairs");
    if (asked->summary && asked->pairs)
        return SST_REFUSE("--summary and --pairs are two tables; ask for one at a time");
    if (listing->review && (listing->is_long || listing->least_certain))
        return SST_REFUSE("--review does not go with --long or --least-certain");
    if (listing->is_long && sst_given(job, "dct"))
        return SST_REFUSE("--long has no DCT, which belongs to whole tokens");
    if (!asked->pairs && sst_given(job, "confidence"))
        return SST_REFUSE("--confidence is for --pairs");
    return SST_OK;
}

static sst_status run(sst_job *job, void *state) {
    request *asked = state;
    sst_measuring *measured = &asked->measured;
    SST_TRY(sst_result_settle_format(job));
    SST_TRY(refuse_mistakes(job, asked));
    measured->takes_tables = asked->summary || asked->pairs;
    if (measured->takes_tables)
        SST_TRY(sst_job_reserve_blas(job));
    measured->options.every_frame = asked->listing.is_long && measured->points.count == 0;
    SST_TRY(sst_measuring_run(job, measured));
    if (measured->done == 0)
        return SST_OK;
    return asked->summary ? sst_write_vowel_summary(measured)
           : asked->pairs ? sst_write_vowel_pairs(measured, asked->confidence)
                          : sst_write_tokens(measured, &asked->listing);
}

static void release(void *state) {
    sst_measuring_release(&((request *)state)->measured);
}

const sst_job_kind sst_measure_job = {
    {"measure", "Measure each vowel of a labelled corpus", "PATH...",
     "Measures the vowels of each recording, or of the recordings in each folder, from the label "
     "file of the same stem. The table has one row a vowel: its file, speaker, word, phone, "
     "context and times; a status; formants, bandwidths and standard deviations at its midpoint; "
     "those formants in Bark and normalised after Lobanov and Nearey; the DCT of its tracks; and "
     "F0, intensity, H1-H2 and cepstral peak prominence.\n"
     "Every token gets a row. Its status is 'measured', or says what is amiss: 'short', 'overlap', "
     "'cut', 'inferred', 'none' or 'outside'; or it is 'corrected' or 'excluded'. Its column "
     "'counted' is 1 if it is in the speaker's norms and summary.\n"
     "With --summary or --pairs, PATH may be a table that was saved before.",
     "speechstruct measure corpus -o vowels.csv\n"
     "speechstruct measure --long --points 20,50,80 --vowels AY,AW,OY corpus\n"
     "speechstruct measure --pairs --vowels AA,AO --stress 1 corpus\n"
     "speechstruct measure --summary corpus"},
    sizeof(request),
    declare,
    run,
    release};
