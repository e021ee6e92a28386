/* A table of vowels as rows. */
#include "corpus/jobs/measure/measuring.h"

#include "io/numbers.h"

#include <math.h>

enum {
    FORMANTS = 3, /* that are normalised and transformed */
    HERTZ_DECIMALS = 1,
    SCALE_DECIMALS = 4,
    TIME_DECIMALS = 6
};

static const char *const status_names[] = {
    [SST_VOWEL_MEASURED] = "measured", [SST_VOWEL_SHORT] = "short",
    [SST_VOWEL_OVERLAP] = "overlap",   [SST_VOWEL_CUT] = "cut",
    [SST_VOWEL_INFERRED] = "inferred", [SST_VOWEL_NONE] = "none",
    [SST_VOWEL_OUTSIDE] = "outside"};

static void add_scale_columns(sst_job *job, const char *suffix) {
    static const char *const scales[] = {
        [SST_SCALE_BARK] = "bark", [SST_SCALE_LOBANOV] = "lobanov", [SST_SCALE_NEAREY] = "nearey"};
    for (int scale = SST_SCALE_BARK; scale <= SST_SCALE_NEAREY; scale++)
        for (int k = 1; k <= FORMANTS; k++)
            sst_add_fixed_column(job, SCALE_DECIMALS, "f%d_%s%s", k, scales[scale], suffix);
}

static void add_scales(sst_rows *table, const sst_vowels *vowels, size_t speaker,
                       const double *frequencies) {
    for (int scale = SST_SCALE_BARK; scale <= SST_SCALE_NEAREY; scale++)
        for (size_t k = 0; k < FORMANTS; k++)
            sst_rows_number(table, sst_vowels_scale(vowels, (sst_vowel_scale)scale, speaker, k,
                                                    frequencies[k]));
}

static void add_point_columns(sst_job *job, size_t resonances, const char *suffix) {
    for (size_t k = 1; k <= resonances; k++)
        sst_add_fixed_column(job, HERTZ_DECIMALS, "f%zu%s", k, suffix);
    for (size_t k = 1; k <= resonances; k++)
        sst_add_fixed_column(job, HERTZ_DECIMALS, "b%zu%s", k, suffix);
    for (size_t k = 1; k <= resonances; k++)
        sst_add_fixed_column(job, HERTZ_DECIMALS, "f%zu_sd%s", k, suffix);
    add_scale_columns(job, suffix);
}

static void add_point(sst_rows *table, const sst_vowels *vowels, const sst_vowel *vowel,
                      size_t point) {
    const float *arrays[] = {vowel->frequencies, vowel->bandwidths, vowel->deviations};
    size_t count = vowel->resonance_count;
    for (size_t i = 0; i < 3; i++)
        for (size_t k = 0; k < count; k++)
            sst_rows_number(table, arrays[i][point * count + k]);
    double frequencies[FORMANTS];
    for (size_t k = 0; k < FORMANTS; k++)
        frequencies[k] = k < count ? vowel->frequencies[point * count + k] : NAN;
    add_scales(table, vowels, vowel->speaker_index, frequencies);
}

static void add_token_columns(sst_job *job, const sst_vowels_options *options, size_t resonances) {
    sst_add_text_columns(job, "file,speaker,word,phone,vowel");
    sst_add_integer_column(job, "stress");
    sst_add_text_columns(job, "previous_phone,next_phone");
    sst_add_fixed_column(job, TIME_DECIMALS, "start");
    sst_add_fixed_column(job, TIME_DECIMALS, "end");
    sst_add_fixed_column(job, TIME_DECIMALS, "duration");
    sst_add_fixed_column(job, TIME_DECIMALS, "time");
    sst_add_text_column(job, "status");
    sst_add_fixed_column(job, SCALE_DECIMALS, "uncertainty");
    add_point_columns(job, resonances, "");
    for (int k = 1; k <= FORMANTS; k++)
        for (size_t i = 0; i < options->dct_count; i++)
            sst_add_fixed_column(job, HERTZ_DECIMALS, "f%d_dct%zu", k, i);
    for (size_t i = 0; i < options->point_count; i++)
        add_point_columns(job, resonances,
                          sst_job_text(job, "_%s", sst_spelt(100 * options->points[i], 6).text));
}

static sst_status write_token(sst_rows *table, const sst_vowels *vowels, const sst_vowel *vowel,
                              const sst_vowels_options *options) {
    sst_rows_text(table, vowel->recording);
    sst_rows_text(table, vowel->speaker);
    sst_rows_text(table, vowel->word);
    sst_rows_text(table, vowel->phone);
    sst_rows_text(table, vowel->symbol);
    sst_rows_number(table, vowel->stress < 0 ? NAN : (double)vowel->stress);
    sst_rows_text(table, vowel->previous);
    sst_rows_text(table, vowel->next);
    sst_rows_number(table, vowel->start);
    sst_rows_number(table, vowel->end);
    sst_rows_number(table, vowel->end - vowel->start);
    sst_rows_number(table, (vowel->start + vowel->end) / 2);
    sst_rows_text(table, status_names[vowel->status]);
    sst_rows_number(table, vowel->uncertainty);
    add_point(table, vowels, vowel, 0);
    size_t count = vowel->resonance_count;
    for (size_t k = 0; k < FORMANTS; k++)
        for (size_t i = 0; i < options->dct_count; i++)
            sst_rows_number(table, k < count ? vowel->dct[i * count + k] : NAN);
    for (size_t i = 0; i < options->point_count; i++)
        add_point(table, vowels, vowel, i + 1);
    return sst_rows_end(table);
}

sst_status sst_write_tokens(sst_job *job, const sst_measuring *measured, bool ranked) {
    const sst_vowels *vowels = measured->vowels;
    size_t count = sst_vowels_count(vowels),
           *order = ranked ? sst_job_array(job, count, sizeof *order) : NULL;
    sst_rows *table;
    add_token_columns(job, &measured->options,
                      sst_model_codebook(measured->setup.model)->resonance_count);
    SST_TRY(sst_result_start_table(job, &table));
    if (order)
        SST_TRY(sst_vowels_rank(vowels, order));
    for (size_t i = 0; i < count; i++)
        SST_TRY(write_token(table, vowels, sst_vowels_get(vowels, order ? order[i] : i),
                            &measured->options));
    return SST_OK;
}

static void add_summary_columns(sst_job *job) {
    sst_add_text_columns(job, "speaker,vowel");
    sst_add_integer_column(job, "tokens");
    sst_add_fixed_column(job, TIME_DECIMALS, "duration");
    for (int i = 0; i < 2 * FORMANTS; i++)
        sst_add_fixed_column(job, HERTZ_DECIMALS, "f%d%s", i % FORMANTS + 1,
                             i < FORMANTS ? "" : "_spread");
    add_scale_columns(job, "");
    sst_add_fixed_column(job, 0, "area");
    sst_add_fixed_column(job, SCALE_DECIMALS, "structure_size");
    sst_add_integer_column(job, "structure_vowels");
}

static sst_status write_mean(sst_rows *table, const sst_vowels *vowels, size_t speaker,
                             const sst_vowel_space *space, const sst_vowel_mean *mean) {
    sst_rows_text(table, space->speaker);
    sst_rows_text(table, mean->symbol);
    sst_rows_number(table, (double)mean->token_count);
    sst_rows_number(table, mean->duration);
    for (size_t k = 0; k < FORMANTS; k++)
        sst_rows_number(table, mean->frequency[k]);
    for (size_t k = 0; k < FORMANTS; k++)
        sst_rows_number(table, mean->deviation[k]);
    add_scales(table, vowels, speaker, mean->frequency);
    sst_rows_number(table, space->area);
    sst_rows_number(table, space->structure_size);
    sst_rows_number(table, (double)space->structure_count);
    return sst_rows_end(table);
}

sst_status sst_write_vowel_summary(sst_job *job, sst_vowels *vowels) {
    sst_rows *table;
    add_summary_columns(job);
    SST_TRY(sst_result_start_table(job, &table));
    for (size_t speaker = 0; speaker < sst_vowels_speaker_count(vowels); speaker++) {
        const sst_vowel_space *space;
        SST_TRY(sst_vowels_summarise(vowels, speaker, &space));
        if (space->mean_count == 0)
            sst_warn(job, space->speaker, "none of the speaker's %zu vowels could be measured",
                     space->token_count);
        for (size_t i = 0; i < space->mean_count; i++)
            SST_TRY(write_mean(table, vowels, speaker, space, space->means[i]));
    }
    return SST_OK;
}
