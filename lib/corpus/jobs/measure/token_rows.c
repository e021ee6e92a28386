/* A row for each token, or for each of its points. */
#include "corpus/jobs/measure/tables.h"

#include <math.h>

typedef struct writer {
    sst_cells out;
    const sst_measuring *measured;
    const sst_token_listing *listing;
    const char **suffixes; /* by point */
    double *outliers;      /* by token */
} writer;

/* Stands for every token while the columns are named. */
static const double NO_TIMES[1 + SST_MAX_VOWEL_POINTS];
static const sst_vowel_status NO_STATUSES[1 + SST_MAX_VOWEL_POINTS];
static const sst_vowel BLANK = {.times = NO_TIMES, .statuses = NO_STATUSES};

static double value_of(const sst_vowel *vowel, const float *rows, size_t row, size_t k) {
    return k < vowel->resonance_count ? rows[row * vowel->resonance_count + k] : NAN;
}

static void count_cell(sst_cells *out, int count, int least, const char *name) {
    sst_number_cell(out, count < least ? NAN : (double)count, SST_INTEGER_CELL, "%s", name);
}

static void label_cells(sst_cells *out, const sst_vowel *vowel) {
    sst_text_cell(out, vowel->recording, "file", "");
    sst_text_cell(out, vowel->speaker, "speaker", "");
    sst_text_cell(out, vowel->word, "word", "");
    sst_text_cell(out, vowel->phone, "phone", "");
    sst_text_cell(out, vowel->symbol, "vowel", "");
    count_cell(out, vowel->stress, 0, "stress");
    sst_text_cell(out, vowel->previous, "previous_phone", "");
    sst_text_cell(out, vowel->next, "next_phone", "");
    sst_number_cell(out, vowel->start, SST_TIME_DECIMALS, "start");
    sst_number_cell(out, vowel->end, SST_TIME_DECIMALS, "end");
    sst_number_cell(out, vowel->end - vowel->start, SST_TIME_DECIMALS, "duration");
}

static void context_cells(sst_cells *out, const sst_vowel *vowel) {
    sst_text_cell(out, vowel->ipa, "ipa", "");
    sst_text_cell(out, vowel->tone, "tone", "");
    sst_text_cell(out, vowel->previous_word, "previous_word", "");
    sst_text_cell(out, vowel->next_word, "next_word", "");
    sst_text_cell(out, sst_vowel_place_name(vowel->place), "place", "");
    count_cell(out, vowel->syllable, 1, "syllable");
    count_cell(out, vowel->syllable_count, 1, "syllables");
}

static void formant_cells(writer *to, const sst_vowel *vowel, size_t point, const char *suffix) {
    const float *arrays[] = {vowel->frequencies, vowel->bandwidths, vowel->deviations};
    for (size_t i = 0; i < SST_COUNT_OF(arrays); i++)
        for (size_t k = 0; k < to->measured->resonances; k++)
            sst_number_cell(&to->out, value_of(vowel, arrays[i], point, k), SST_HERTZ_DECIMALS,
                            "%c%zu%s%s", "fbf"[i], k + 1, i == 2 ? "_sd" : "", suffix);
    double frequencies[SST_SCALED_FORMANTS];
    for (size_t k = 0; k < SST_SCALED_FORMANTS; k++)
        frequencies[k] = value_of(vowel, vowel->frequencies, point, k);
    sst_scale_cells(&to->out, vowel->speaker_index, frequencies, suffix);
}

static void status_cell(sst_cells *out, const sst_vowel *vowel, size_t point, const char *suffix) {
    sst_text_cell(out, sst_vowel_status_name(vowel->statuses[point]), "status", suffix);
}

static void voice_cells(sst_cells *out, const sst_vowel *vowel, size_t point, const char *suffix) {
    if (out->rows)
        sst_rows_voice(out->rows, &vowel->voice[point]);
    else
        sst_add_voice_columns(out->job, suffix);
}

static void dct_cells(writer *to, const sst_vowel *vowel, size_t index, sst_vowel_scale scale) {
    for (size_t k = 0; k < SST_SCALED_FORMANTS; k++) {
        double coefficients[SST_MAX_VOWEL_DCT];
        if (scale != SST_SCALE_HERTZ)
            sst_vowels_dct(to->out.vowels, index, scale, k, coefficients);
        for (size_t i = 0; i < to->measured->options.dct_count; i++) {
            if (scale == SST_SCALE_HERTZ)
                sst_number_cell(&to->out, value_of(vowel, vowel->dct, i, k), SST_HERTZ_DECIMALS,
                                "f%zu_dct%zu", k + 1, i);
            else
                sst_number_cell(&to->out, coefficients[i], SST_SCALE_DECIMALS, "f%zu_%s_dct%zu",
                                k + 1, sst_scale_names[scale], i);
        }
    }
}

static double percent_of(const sst_vowel *vowel, size_t point) {
    return 100 * (vowel->times[point] - vowel->start) / (vowel->end - vowel->start);
}

/* New columns follow those of version 1.0, which keep their places. */
static void wide_row(writer *to, const sst_vowel *vowel, size_t index) {
    sst_cells *out = &to->out;
    size_t points = to->measured->options.point_count;
    label_cells(out, vowel);
    sst_number_cell(out, vowel->times[0], SST_TIME_DECIMALS, "time");
    status_cell(out, vowel, 0, "");
    sst_number_cell(out, vowel->uncertainty, SST_SCALE_DECIMALS, "uncertainty");
    formant_cells(to, vowel, 0, "");
    dct_cells(to, vowel, index, SST_SCALE_HERTZ);
    for (size_t p = 1; p <= points; p++)
        formant_cells(to, vowel, p, to->suffixes[p]);
    sst_text_cell(out, vowel->identifier, "token", "");
    count_cell(out, vowel->counted, 0, "counted");
    context_cells(out, vowel);
    sst_number_cell(out, percent_of(vowel, 0), 1, "point");
    sst_number_cell(out, vowel->measured_share, 2, "measured_share");
    sst_number_cell(out, out->rows ? to->outliers[index] : NAN, 2, "outlier");
    for (size_t p = 0; p <= points; p++) {
        if (p > 0)
            status_cell(out, vowel, p, to->suffixes[p]);
        voice_cells(out, vowel, p, to->suffixes[p]);
    }
    dct_cells(to, vowel, index, SST_SCALE_LOBANOV);
    dct_cells(to, vowel, index, SST_SCALE_NEAREY);
    sst_field_cells(out, vowel);
    if (to->listing->review)
        sst_text_cell(out, "", "exclude", "");
}

static void long_row(writer *to, const sst_vowel *vowel, size_t point) {
    sst_cells *out = &to->out;
    const sst_vowels_options *options = &to->measured->options;
    bool chosen = point > 0 && point <= options->point_count;
    sst_text_cell(out, vowel->identifier, "token", "");
    label_cells(out, vowel);
    context_cells(out, vowel);
    sst_text_cell(out, sst_vowel_status_name(vowel->status), "token_status", "");
    sst_number_cell(out, vowel->uncertainty, SST_SCALE_DECIMALS, "uncertainty");
    count_cell(out, point <= 1, 0, "first");
    double percent = chosen ? round(1e8 * options->points[point - 1]) / 1e6
                            : round(100 * percent_of(vowel, point)) / 100;
    if (out->rows)
        sst_rows_number(out->rows, percent);
    else
        sst_add_number_column(out->job, 6, "percent");
    sst_number_cell(out, vowel->times[point], SST_TIME_DECIMALS, "time");
    status_cell(out, vowel, point, "");
    count_cell(out, sst_vowel_point_counts(vowel, point), 0, "counted");
    formant_cells(to, vowel, point, "");
    voice_cells(out, vowel, point, "");
    sst_field_cells(out, vowel);
}

static sst_status write_token(writer *to, size_t index) {
    const sst_vowel *vowel = sst_vowels_get(to->out.vowels, index);
    if (!to->listing->is_long) {
        wide_row(to, vowel, index);
        return sst_rows_end(to->out.rows);
    }
    /* A token too short to hold a frame has a row for its measurement point. */
    for (size_t point = vowel->point_count > 1; point < vowel->point_count; point++) {
        long_row(to, vowel, point);
        SST_TRY(sst_rows_end(to->out.rows));
    }
    return SST_OK;
}

static sst_status find_order(const sst_vowels *vowels, const sst_token_listing *listing,
                             size_t *order, size_t *count) {
    for (size_t i = 0; i < *count; i++)
        order[i] = i;
    if (listing->least_certain)
        return sst_vowels_rank(vowels, order);
    if (listing->review) {
        SST_TRY(sst_vowels_review(vowels, order, count));
        *count = sst_min_size(*count, listing->review);
    }
    return SST_OK;
}

sst_status sst_write_tokens(const sst_measuring *measured, const sst_token_listing *listing) {
    sst_job *job = measured->job;
    const sst_vowels_options *options = &measured->options;
    size_t count = sst_vowels_count(measured->vowels);
    size_t *order = sst_job_array(job, count, sizeof *order);
    writer to = {{.job = job, .vowels = measured->vowels},
                 measured,
                 listing,
                 sst_job_array(job, 1 + options->point_count, sizeof *to.suffixes),
                 sst_job_array(job, count, sizeof *to.outliers)};
    SST_TRY(sst_job_check(job));
    for (size_t p = 0; p <= options->point_count; p++)
        to.suffixes[p] = p ? sst_point_suffix(job, options->points[p - 1]) : "";
    SST_TRY(sst_vowels_outliers(measured->vowels, to.outliers));
    SST_TRY(find_order(measured->vowels, listing, order, &count));
    SST_TRY(sst_find_field_columns(&to.out, false));
    (listing->is_long ? long_row : wide_row)(&to, &BLANK, 0);
    SST_TRY(sst_result_start_table(job, &to.out.rows));
    for (size_t i = 0; i < count; i++)
        SST_TRY(write_token(&to, order[i]));
    return SST_OK;
}
