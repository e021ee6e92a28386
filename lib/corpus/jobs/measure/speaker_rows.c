/* A row for each vowel of each speaker, or for each pair of a speaker's vowels. */
#include "corpus/jobs/measure/tables.h"

#include <speechstruct/merger.h>

#include <math.h>

enum {
    MOST_PAIRED = 200 /* vowels of one speaker */
};

typedef struct writer {
    sst_cells out;
    size_t speaker;
    const sst_vowel_space *space;
    const sst_vowel *first; /* of the speaker's tokens, for the fields */
    double confidence;
} writer;

static const sst_vowel_mean NO_MEAN;

static void mean_row(writer *to, const sst_vowel_mean *mean) {
    sst_cells *out = &to->out;
    sst_text_cell(out, to->space->speaker, "speaker", "");
    sst_text_cell(out, mean->symbol, "vowel", "");
    sst_number_cell(out, (double)mean->token_count, SST_INTEGER_CELL, "tokens");
    sst_number_cell(out, mean->duration, SST_TIME_DECIMALS, "duration");
    for (int k = 0; k < SST_SCALED_FORMANTS; k++)
        sst_number_cell(out, mean->frequency[k], SST_HERTZ_DECIMALS, "f%d", k + 1);
    for (int k = 0; k < SST_SCALED_FORMANTS; k++)
        sst_number_cell(out, mean->deviation[k], SST_HERTZ_DECIMALS, "f%d_spread", k + 1);
    sst_scale_cells(out, to->speaker, mean->frequency, "");
    sst_number_cell(out, to->space->area, 0, "area");
    sst_number_cell(out, to->space->structure_size, SST_SCALE_DECIMALS, "structure_size");
    sst_number_cell(out, (double)to->space->structure_count, SST_INTEGER_CELL, "structure_vowels");
    sst_field_cells(out, to->first);
}

static sst_status write_means(writer *to) {
    if (!to->out.rows)
        mean_row(to, &NO_MEAN);
    for (size_t i = 0; i < to->space->mean_count; i++) {
        mean_row(to, to->space->means[i]);
        SST_TRY(sst_rows_end(to->out.rows));
    }
    return SST_OK;
}

static void score_cells(sst_cells *out, sst_merger_score score, const char *name) {
    const int decimals = 6;
    sst_number_cell(out, score.value, decimals, "%s", name);
    sst_number_cell(out, score.low, decimals, "%s_low", name);
    sst_number_cell(out, score.high, decimals, "%s_high", name);
}

static void pair_row(writer *to, const sst_vowel_mean *a, const sst_vowel_mean *b,
                     const sst_merger *merger) {
    sst_cells *out = &to->out;
    sst_text_cell(out, to->space->speaker, "speaker", "");
    sst_text_cell(out, a->symbol, "vowel", "_1");
    sst_text_cell(out, b->symbol, "vowel", "_2");
    sst_number_cell(out, (double)a->token_count, SST_INTEGER_CELL, "tokens_1");
    sst_number_cell(out, (double)b->token_count, SST_INTEGER_CELL, "tokens_2");
    sst_number_cell(out,
                    hypot(a->frequency[0] - b->frequency[0], a->frequency[1] - b->frequency[1]),
                    SST_HERTZ_DECIMALS, "distance");
    score_cells(out, merger->pillai, "pillai");
    if (out->rows)
        sst_rows_number(out->rows, merger->p_value);
    else
        sst_add_number_column(out->job, 4, "pillai_p");
    score_cells(out, merger->affinity, "bhattacharyya");
    sst_field_cells(out, to->first);
}

static sst_status compare_means(writer *to, double *points) {
    const sst_vowel_mean *const *means = to->space->means;
    for (size_t i = 0; i < to->space->mean_count; i++) {
        double *second = points + 2 * means[i]->token_count;
        sst_vowels_gather(to->out.vowels, i, points);
        for (size_t j = i + 1; j < to->space->mean_count; j++) {
            sst_merger merger;
            sst_vowels_gather(to->out.vowels, j, second);
            SST_TRY(sst_merger_of(points, means[i]->token_count, second, means[j]->token_count, 2,
                                  to->confidence, &merger));
            pair_row(to, means[i], means[j], &merger);
            SST_TRY(sst_rows_end(to->out.rows));
        }
    }
    return SST_OK;
}

static sst_status write_pairs(writer *to) {
    if (!to->out.rows)
        pair_row(to, &NO_MEAN, &NO_MEAN, &(sst_merger){0});
    if (to->space->mean_count > MOST_PAIRED)
        return SST_FAIL(SST_ERROR_LIMIT, "%s has more than %d vowels to pair; choose with --vowels",
                        to->space->speaker, MOST_PAIRED);
    if (to->space->mean_count == 1)
        sst_warn(to->out.job, to->space->speaker, "the speaker has only one vowel, and so no pair");
    double *points = sst_allocate(2 * to->space->token_count, sizeof *points);
    sst_status status = points ? compare_means(to, points) : SST_NO_MEMORY();
    free(points);
    return status;
}

static sst_status write_speakers(const sst_measuring *measured, double confidence,
                                 sst_status (*write)(writer *)) {
    writer to = {{.job = measured->job, .vowels = measured->vowels},
                 0,
                 &(sst_vowel_space){0},
                 &(sst_vowel){0},
                 confidence};
    SST_TRY(sst_find_field_columns(&to.out, true));
    SST_TRY(write(&to));
    SST_TRY(sst_result_start_table(measured->job, &to.out.rows));
    for (size_t i = 0; (to.first = sst_vowels_get(measured->vowels, i)); i++) {
        if (to.first->speaker_index < to.speaker)
            continue;
        SST_TRY(sst_vowels_summarise(measured->vowels, to.speaker, &to.space));
        if (to.space->mean_count == 0)
            sst_warn(measured->job, to.space->speaker,
                     "none of the speaker's %zu vowels could be measured", to.space->token_count);
        SST_TRY(write(&to));
        to.speaker++;
    }
    return SST_OK;
}

sst_status sst_write_vowel_summary(const sst_measuring *measured) {
    return write_speakers(measured, NAN, write_means);
}

sst_status sst_write_vowel_pairs(const sst_measuring *measured, double confidence) {
    return write_speakers(measured, confidence, write_pairs);
}
