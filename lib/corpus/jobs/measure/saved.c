/* Tables that `measure` wrote, perhaps edited since, as tokens again. */
#include "corpus/jobs/measure/measuring.h"

#include "corpus/jobs/measure/tables.h"
#include "io/numbers.h"

#include <math.h>

enum {
    FORMANTS = 4,
    MOST_POINTS = 1 + SST_MAX_VOWEL_POINTS
};

enum text {
    SPEAKER,
    VOWEL,
    RECORDING,
    WORD,
    PHONE,
    TOKEN,
    IPA,
    TEXT_COUNT
};
static const char *const TEXTS[TEXT_COUNT] = {"speaker", "vowel", "file", "word",
                                              "phone",   "token", "ipa"};

enum number {
    START,
    END,
    DURATION,
    STRESS,
    UNCERTAINTY,
    COUNTED,
    TIME,
    NUMBER_COUNT
};
static const char *const NUMBERS[NUMBER_COUNT] = {"start",       "end",     "duration", "stress",
                                                  "uncertainty", "counted", "time"};

typedef struct reader {
    sst_measuring *request;
    int texts[TEXT_COUNT], numbers[NUMBER_COUNT], exclude;
    int formants[MOST_POINTS][FORMANTS], statuses[MOST_POINTS];
    sst_vowel_field *fields;
    int *field_columns;
    size_t field_count;
    sst_set tokens;
    sst_buffer cells; /* the row's texts in normal form */
} reader;

bool sst_is_saved_table(const char *path) {
    return sst_path_has_extension(path, "csv|tsv|txt") && !sst_path_is_folder(path);
}

/* The percentages in the names f1_20, f1_50 and so on. */
static void take_points(const sst_sheet *sheet, sst_measuring *request) {
    sst_numbers points = {0};
    for (int column = 0; (size_t)column < sheet->width && points.count < SST_MAX_VOWEL_POINTS;
         column++) {
        sst_span name = sst_span_of(sst_sheet_text(sheet, column));
        double percent;
        if (sst_span_starts(name, "f1_") &&
            sst_parse_number(name.text + 3, name.length - 3, &percent) && percent >= 0 &&
            percent <= 100 && SST_JOB_APPEND(request->job, points.items, points.count))
            points.items[points.count - 1] = percent / 100;
    }
    request->options.points = points.items;
    request->options.point_count = points.count;
}

static int find_exactly(const sst_sheet *sheet, const char *name) {
    for (int column = 0; (size_t)column < sheet->width; column++)
        if (strcmp(sst_sheet_text(sheet, column), name) == 0)
            return column;
    return SST_NO_COLUMN;
}

static void find_points(sst_sheet *sheet, reader *in) {
    sst_job *job = in->request->job;
    const sst_vowels_options *options = &in->request->options;
    for (size_t p = 1; p <= options->point_count; p++) {
        const char *suffix = sst_point_suffix(job, options->points[p - 1]);
        in->statuses[p] = find_exactly(sheet, sst_job_text(job, "status%s", suffix));
        for (int k = 0; k < FORMANTS; k++)
            in->formants[p][k] = find_exactly(sheet, sst_job_text(job, "f%d%s", k + 1, suffix));
        if (in->formants[p][0] == SST_NO_COLUMN || in->formants[p][1] == SST_NO_COLUMN)
            sheet->doubt =
                SST_FAIL(SST_ERROR_FORMAT, "it has no columns f1%s and f2%s", suffix, suffix);
    }
}

static void find_fields(const sst_sheet *sheet, reader *in) {
    sst_job *job = in->request->job;
    in->fields = sst_job_array(job, sheet->width, sizeof *in->fields);
    in->field_columns = sst_job_array(job, sheet->width, sizeof *in->field_columns);
    in->field_count = 0;
    for (int column = 0; in->fields && in->field_columns && (size_t)column < sheet->width; column++)
        if (*sst_sheet_text(sheet, column) && !sst_is_own_column(sst_sheet_text(sheet, column))) {
            in->field_columns[in->field_count] = column;
            in->fields[in->field_count++].name = sst_kept_cell(job, sheet, column);
        }
}

static sst_row_kind judge(sst_sheet *sheet, bool lenient, void *context) {
    reader *in = context;
    for (int i = 0; i < TEXT_COUNT; i++)
        in->texts[i] = sst_sheet_find(sheet, TEXTS[i], SST_NO_COLUMN);
    for (int i = 0; i < NUMBER_COUNT; i++)
        in->numbers[i] = sst_sheet_find(sheet, NUMBERS[i], SST_NO_COLUMN);
    for (int k = 0; k < FORMANTS; k++)
        in->formants[0][k] =
            sst_sheet_find(sheet, (char[]){'f', (char)('1' + k), 0}, SST_NO_COLUMN);
    in->exclude = sst_sheet_find(sheet, "exclude", SST_NO_COLUMN);
    in->statuses[0] = sst_sheet_find(sheet, "status", SST_NO_COLUMN);
    if (lenient || in->texts[SPEAKER] == SST_NO_COLUMN || in->texts[VOWEL] == SST_NO_COLUMN ||
        in->formants[0][0] == SST_NO_COLUMN || in->formants[0][1] == SST_NO_COLUMN)
        return SST_ROW_OTHER;
    if (in->request->takes_table_points && !in->request->vowels)
        take_points(sheet, in->request);
    find_points(sheet, in);
    find_fields(sheet, in);
    if (sst_sheet_find(sheet, "percent|f1spread", SST_NO_COLUMN) != SST_NO_COLUMN)
        sheet->doubt = SST_FAIL(SST_ERROR_FORMAT,
                                "it needs one row a token; save it without --long or --summary");
    return SST_ROW_HEADER;
}

static sst_status read_point(sst_sheet *sheet, const reader *in, size_t p, float *frequencies,
                             sst_vowel_status *status) {
    for (size_t k = 0; k < FORMANTS; k++) {
        double value;
        SST_TRY(sst_optional_number(sheet, in->formants[p][k], "frequency", &value));
        if (value < 10 || value > 1e5)
            return SST_FAIL(SST_ERROR_DATA,
                            "line %zu: F%zu is \"%s\", which is no formant in hertz", sheet->line,
                            k + 1, sst_sheet_text(sheet, in->formants[p][k]));
        frequencies[k] = (float)value;
    }
    sst_span name = sst_span_of(sst_sheet_text(sheet, in->statuses[p]));
    *status = isnan(frequencies[0]) ? SST_VOWEL_NONE : SST_VOWEL_MEASURED;
    if (name.length == 0)
        return SST_OK;
    for (*status = SST_VOWEL_MEASURED; sst_vowel_status_name(*status); ++*status)
        if (sst_span_among(name, sst_vowel_status_name(*status)))
            return SST_OK;
    return SST_FAIL(SST_ERROR_FORMAT,
                    "line %zu: \"%.*s\" is no status; to leave a token out, write excluded",
                    sheet->line, SST_SHOWN(name));
}

static sst_status read_texts(const sst_sheet *sheet, reader *in, sst_vowel *vowel) {
    const char **texts[TEXT_COUNT] = {&vowel->speaker, &vowel->symbol, &vowel->recording,
                                      &vowel->word,    &vowel->phone,  &vowel->identifier,
                                      &vowel->ipa};
    in->cells.size = 0;
    for (int i = 0; i < TEXT_COUNT; i++)
        SST_TRY(sst_add_normal_text(&in->cells, sst_span_of(sst_sheet_text(sheet, in->texts[i]))));
    const char *next = in->cells.bytes;
    for (int i = 0; i < TEXT_COUNT; i++, next += strlen(next) + 1)
        *texts[i] = next;
    for (size_t i = 0; i < in->field_count; i++) {
        const char *text = sst_sheet_text(sheet, in->field_columns[i]);
        in->fields[i].text = strcmp(text, "NA") == 0 ? "" : text;
    }
    /* A vowel that a rule or the user renamed keeps its name in pictures. */
    if (!strstr(vowel->phone, vowel->symbol))
        vowel->ipa = "";
    bool is_new = true;
    if (*vowel->identifier)
        SST_TRY(sst_set_add(&in->tokens, vowel->identifier, NULL, &is_new));
    if (!is_new)
        return SST_FAIL(SST_ERROR_DATA, "line %zu: the token %s was read before", sheet->line,
                        vowel->identifier);
    if (!*vowel->speaker || !*vowel->symbol)
        return SST_FAIL(SST_ERROR_FORMAT, "line %zu has no speaker, or no vowel", sheet->line);
    return SST_OK;
}

static sst_status take(sst_sheet *sheet, void *context) {
    reader *in = context;
    sst_measuring *request = in->request;
    if (!request->vowels)
        SST_TRY(sst_vowels_new(&request->vowels, &request->options));
    double numbers[NUMBER_COUNT], times[MOST_POINTS];
    float frequencies[MOST_POINTS * FORMANTS];
    sst_vowel_status statuses[MOST_POINTS];
    for (int i = 0; i < NUMBER_COUNT; i++)
        SST_TRY(sst_optional_number(sheet, in->numbers[i], NUMBERS[i], &numbers[i]));
    double start = isnan(numbers[START]) ? 0 : numbers[START], stress = numbers[STRESS];
    sst_vowel vowel = {.start = start,
                       .end = isnan(numbers[START] + numbers[END]) ? start + numbers[DURATION]
                                                                   : numbers[END],
                       .stress = stress == 0 || stress == 1 || stress == 2 ? (int)stress : -1,
                       .resonance_count = FORMANTS,
                       .frequencies = frequencies,
                       .uncertainty = numbers[UNCERTAINTY],
                       .measured_share = NAN,
                       .point_count = 1 + request->options.point_count,
                       .times = times,
                       .statuses = statuses,
                       .field_count = in->field_count,
                       .fields = in->fields};
    bool excluded;
    SST_TRY(sst_read_exclusion(sheet, in->exclude, &excluded));
    for (size_t p = 0; p < vowel.point_count; p++) {
        SST_TRY(read_point(sheet, in, p, frequencies + p * FORMANTS, &statuses[p]));
        statuses[p] = excluded ? SST_VOWEL_EXCLUDED : statuses[p];
        double fraction = p ? request->options.points[p - 1] : 0.5;
        times[p] = isnan(vowel.end) ? fraction : start + fraction * (vowel.end - start);
    }
    if (!isnan(numbers[TIME] + numbers[START] + numbers[END]))
        times[0] = numbers[TIME];
    vowel.counted =
        isnan(numbers[COUNTED]) ? statuses[0] != SST_VOWEL_OVERLAP : numbers[COUNTED] != 0;
    SST_TRY(read_texts(sheet, in, &vowel));
    SST_TRY(sst_vowels_add_token(request->vowels, &vowel, sizeof vowel));
    return sst_job_check(request->job);
}

/* A name that was retyped would become another speaker, with norms of their own. */
static sst_status warn_of_like_names(const sst_measuring *request, sst_set *folded) {
    size_t speakers = 0;
    for (size_t i = 0; i < sst_vowels_count(request->vowels); i++) {
        const sst_vowel *vowel = sst_vowels_get(request->vowels, i);
        if (vowel->speaker_index < speakers)
            continue;
        speakers++;
        char *name = sst_folded_word(sst_span_of(vowel->speaker));
        bool is_new = true;
        sst_status status = name ? sst_set_add(folded, name, NULL, &is_new) : SST_NO_MEMORY();
        free(name);
        SST_TRY(status);
        if (!is_new)
            sst_warn(request->job, vowel->speaker,
                     "another speaker's name is nearly the same; spell them alike if they are one");
    }
    return SST_OK;
}

sst_status sst_read_saved_tables(sst_measuring *request) {
    sst_job *job = request->job;
    reader in = {.request = request};
    sst_status status = SST_OK;
    for (; status == SST_OK && request->done < job->source_count; request->done++) {
        const char *path = job->sources[request->done].path;
        status = sst_protect(job, path);
        if (status == SST_OK)
            status = sst_read_rows(path, judge, "speaker, vowel, f1 and f2", take, &in);
    }
    sst_set_clear(&in.tokens);
    free(in.cells.bytes);
    SST_TRY(status);
    if (!request->vowels)
        return SST_FAIL(SST_ERROR_DATA, "%s: the table has no token", job->sources->path);
    request->resonances = FORMANTS;
    sst_set folded = {0};
    status = warn_of_like_names(request, &folded);
    sst_set_clear(&folded);
    SST_TRY(status);
    return sst_result_open(job);
}
