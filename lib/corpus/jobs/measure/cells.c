/* Cells that name their own columns, and the columns that tokens' fields make. */
#include "corpus/jobs/measure/tables.h"

#include "io/numbers.h"

#include <math.h>

const char *const sst_scale_names[] = {"hertz", "bark", "lobanov", "nearey", NULL};

void sst_text_cell(sst_cells *out, const char *text, const char *name, const char *suffix) {
    if (out->rows)
        sst_rows_text(out->rows, text);
    else
        sst_add_text_column(out->job, "%s%s", name, suffix);
}

void sst_number_cell(sst_cells *out, double value, int decimals, const char *name, ...) {
    if (out->rows) {
        sst_rows_number(out->rows, value);
        return;
    }
    va_list arguments;
    va_start(arguments, name);
    name = sst_job_text_of(out->job, name, arguments);
    va_end(arguments);
    if (decimals == SST_INTEGER_CELL)
        sst_add_integer_column(out->job, "%s", name);
    else
        sst_add_fixed_column(out->job, decimals, "%s", name);
}

void sst_scale_cells(sst_cells *out, size_t speaker, const double *frequencies,
                     const char *suffix) {
    for (sst_vowel_scale scale = SST_SCALE_BARK; sst_scale_names[scale]; scale++)
        for (size_t k = 0; k < SST_SCALED_FORMANTS; k++)
            sst_number_cell(out, sst_vowels_scale(out->vowels, scale, speaker, k, frequencies[k]),
                            SST_SCALE_DECIMALS, "f%zu_%s%s", k + 1, sst_scale_names[scale], suffix);
}

const char *sst_point_suffix(sst_job *job, double point) {
    return sst_job_text(job, "_%s", sst_formatted(100 * point, 6).text);
}

bool sst_is_own_column(const char *name) {
    sst_span whole = sst_span_of(name), stem = {name, strcspn(name, "_")};
    const char *rest = name + stem.length;
    bool at_point = !*rest || rest[1 + strspn(rest + 1, "0123456789.")] == '\0';
    return sst_span_among(whole, "file|speaker|word|phone|vowel|stress|previous_phone|next_phone|"
                                 "start|end|duration|time|uncertainty|token|ipa|tone|previous_word|"
                                 "next_word|place|syllable|syllables|point|counted|measured_share|"
                                 "outlier|exclude|percent|first|token_status") ||
           sst_span_among(stem, "f0|f1|f2|f3|f4|f5|f6|f7|f8|b1|b2|b3|b4|b5|b6|b7|b8|h1") ||
           (at_point && sst_span_among(stem, "status|intensity|cpp"));
}

static const char *text_of(const sst_vowel *vowel, const sst_field_column *column) {
    for (size_t i = 0, seen = 0; i < vowel->field_count; i++)
        if (strcmp(vowel->fields[i].name, column->name) == 0 && seen++ == column->occurrence)
            return vowel->fields[i].text;
    return "";
}

/* Only if it would be written back the same, so that 007 stays a name. */
static bool is_plain_number(const char *text, double *value) {
    return sst_parse_number(text, strlen(text), value) &&
           strcmp(sst_formatted(*value, 0).text, text) == 0;
}

static bool has_same_fields(const sst_vowel *a, const sst_vowel *b) {
    bool same = a->field_count == b->field_count;
    for (size_t i = 0; same && i < a->field_count; i++)
        same = strcmp(a->fields[i].name, b->fields[i].name) == 0;
    return same;
}

static sst_status add_fields(sst_cells *out, const sst_vowel *vowel) {
    const size_t most = 1000;
    for (size_t i = 0; i < vowel->field_count; i++) {
        sst_field_column column = {vowel->fields[i].name, 0, true};
        for (size_t j = 0; j < i; j++)
            column.occurrence += strcmp(vowel->fields[j].name, column.name) == 0;
        size_t known = 0;
        for (size_t j = 0; j < out->field_count; j++)
            known += strcmp(out->fields[j].name, column.name) == 0;
        if (known <= column.occurrence && SST_JOB_APPEND(out->job, out->fields, out->field_count))
            out->fields[out->field_count - 1] = column;
        if (out->field_count > most)
            return SST_FAIL(SST_ERROR_LIMIT, "the tiers have more than %zu different names", most);
    }
    return sst_job_check(out->job);
}

/* Settles the column's type, and says whether each speaker has one value in it, and some have one.
 */
static bool survey_field(const sst_vowels *vowels, sst_field_column *column, const char **firsts) {
    bool constant = true, any = false;
    const char *last = "";
    memset(firsts, 0, sst_vowels_speaker_count(vowels) * sizeof *firsts);
    for (size_t i = 0; i < sst_vowels_count(vowels); i++) {
        const sst_vowel *vowel = sst_vowels_get(vowels, i);
        const char *text = text_of(vowel, column), **first = &firsts[vowel->speaker_index];
        double value;
        column->numeric =
            column->numeric && (!*text || strcmp(text, last) == 0 || is_plain_number(text, &value));
        *first = *first ? *first : text;
        constant &= strcmp(*first, text) == 0;
        any |= *text;
        last = text;
    }
    column->numeric &= any;
    return constant && any;
}

sst_status sst_find_field_columns(sst_cells *out, bool of_speakers) {
    for (size_t i = 0; i < sst_vowels_count(out->vowels); i++) {
        const sst_vowel *vowel = sst_vowels_get(out->vowels, i);
        if (i == 0 || !has_same_fields(vowel, sst_vowels_get(out->vowels, i - 1)))
            SST_TRY(add_fields(out, vowel));
    }
    const char **firsts =
        sst_job_array(out->job, sst_vowels_speaker_count(out->vowels), sizeof *firsts);
    SST_TRY(sst_job_check(out->job));
    size_t kept = 0;
    for (size_t i = 0; i < out->field_count; i++)
        if (survey_field(out->vowels, &out->fields[i], firsts) || !of_speakers)
            out->fields[kept++] = out->fields[i];
    out->field_count = kept;
    return SST_OK;
}

static bool is_taken(const sst_job *job, const char *name) {
    bool taken = sst_is_own_column(name);
    for (size_t c = 0; !taken && c < job->result.column_count; c++)
        taken = sst_span_equals_in_any_case(sst_span_of(job->result.columns[c].name),
                                            sst_span_of(name));
    return taken;
}

static void name_field(sst_job *job, const sst_field_column *column) {
    const char *name = column->name;
    while (*name && is_taken(job, name))
        name = sst_job_text(job, "other_%s", name);
    if (column->numeric)
        sst_add_number_column(job, 0, "%s", name);
    else
        sst_add_text_column(job, "%s", name);
}

void sst_field_cells(sst_cells *out, const sst_vowel *vowel) {
    for (size_t i = 0; i < out->field_count; i++) {
        const char *text = text_of(vowel, &out->fields[i]);
        double value;
        if (!out->rows)
            name_field(out->job, &out->fields[i]);
        else if (out->fields[i].numeric)
            sst_rows_number(out->rows, sst_parse_number(text, strlen(text), &value) ? value : NAN);
        else
            sst_rows_text(out->rows, text);
    }
}
