/* The table of --corrections: which token each row means, and what it changes. */
#include "corpus/jobs/measure/measuring.h"

#include <math.h>

enum {
    FORMANTS = 4
};
static const double LOWEST_HZ = 50, HIGHEST_HZ = 10000;
static const double PRINTED_HZ = 0.051; /* how far a value that we printed is from the token's */
#define NO_TOKEN SIZE_MAX

/* The tokens of one recording. */
typedef struct stretch {
    size_t first, end;
    bool ambiguous;
} stretch;

typedef struct reader {
    sst_job *job;
    const char *path;
    const sst_vowels *vowels;
    int token, file, time, speaker, exclude, status, formants[FORMANTS];
    double time_unit, units[FORMANTS];
    sst_set identifiers, paths;    /* the second holds every end of every recording's path */
    size_t *tokens;                /* by identifier */
    stretch *stretches;            /* by path */
    sst_vowel_correction *changes; /* by token */
    size_t *lines;                 /* by token: where it was last changed, or 0 */
} reader;

static bool has_unit(const sst_sheet *sheet, int column, const char *units) {
    sst_heading heading = sst_sheet_heading(sheet, column);
    return sst_span_among(sst_span_of(heading.unit), units);
}

static sst_row_kind judge(sst_sheet *sheet, bool lenient, void *context) {
    reader *in = context;
    in->token = sst_sheet_find(sheet, "token|tokenid", SST_NO_COLUMN);
    in->file = sst_sheet_find(sheet, SST_FILE_HEADINGS, SST_NO_COLUMN);
    in->time = sst_sheet_find(sheet, "time|midpoint", SST_NO_COLUMN);
    in->speaker = sst_sheet_find(sheet, SST_SPEAKER_HEADINGS, SST_NO_COLUMN);
    in->exclude = sst_sheet_find(sheet, "exclude|excluded", SST_NO_COLUMN);
    in->status = sst_sheet_find(sheet, "status", SST_NO_COLUMN);
    in->time_unit = has_unit(sheet, in->time, "ms|msec|millisec|milliseconds") ? 0.001 : 1;
    bool changes = in->exclude != SST_NO_COLUMN;
    for (int k = 0; k < FORMANTS; k++) {
        in->formants[k] = sst_sheet_find(sheet, (char[]){'f', (char)('1' + k), 0}, SST_NO_COLUMN);
        in->units[k] = has_unit(sheet, in->formants[k], "khz") ? 1000 : 1;
        changes |= in->formants[k] != SST_NO_COLUMN;
    }
    if (sst_sheet_find(sheet, "percent", SST_NO_COLUMN) != SST_NO_COLUMN)
        sheet->doubt = SST_FAIL(SST_ERROR_FORMAT,
                                "it has a row for each point, but corrections are for the "
                                "measurement point; to correct a trajectory, see --formants");
    bool names =
        in->token != SST_NO_COLUMN || (in->file != SST_NO_COLUMN && in->time != SST_NO_COLUMN);
    return names && changes && !lenient ? SST_ROW_HEADER : SST_ROW_OTHER;
}

static sst_status index_name(reader *in, const char *name, stretch own) {
    size_t index, count = in->paths.count;
    bool added;
    SST_TRY(sst_set_add(&in->paths, name, &index, &added));
    if (added && SST_JOB_APPEND(in->job, in->stretches, count))
        in->stretches[index] = own;
    else if (!added && in->stretches[index].first != own.first)
        in->stretches[index].ambiguous = true;
    return sst_job_check(in->job);
}

static sst_status index_path(reader *in, const char *path, stretch own) {
    path = sst_job_normal_text(in->job, path);
    const char *bare = sst_job_text(in->job, "%.*s", (int)(sst_path_extension(path) - path), path);
    for (size_t i = 0; bare[i]; i++)
        if (i == 0 || bare[i - 1] == '/') {
            SST_TRY(index_name(in, path + i, own));
            SST_TRY(index_name(in, bare + i, own));
        }
    return SST_OK;
}

static sst_status index_tokens(reader *in) {
    size_t count = sst_vowels_count(in->vowels);
    in->tokens = sst_job_array(in->job, count, sizeof *in->tokens);
    in->changes = sst_job_array(in->job, count, sizeof *in->changes);
    in->lines = sst_job_array(in->job, count, sizeof *in->lines);
    SST_TRY(sst_job_check(in->job));
    for (size_t i = 0, first = 0; i < count; i++) {
        const sst_vowel *vowel = sst_vowels_get(in->vowels, i),
                        *next = sst_vowels_get(in->vowels, i + 1);
        size_t index;
        SST_TRY(sst_set_add(&in->identifiers, vowel->identifier, &index, NULL));
        in->tokens[index] = i;
        in->changes[i] = (sst_vowel_correction){i, {NAN, NAN, NAN, NAN}, 0};
        if (next && strcmp(next->recording, vowel->recording) == 0)
            continue;
        stretch own = {first, i + 1, false};
        SST_TRY(index_path(in, vowel->recording, own));
        SST_TRY(index_path(in, sst_real_path(in->job, vowel->recording), own));
        first = i + 1;
    }
    return SST_OK;
}

static sst_status find_stretch(reader *in, const sst_sheet *sheet, stretch *found) {
    char *name = (char *)sst_kept_cell(in->job, sheet, in->file);
    for (char *at = name; (at = strchr(at, '\\'));)
        *at = '/';
    size_t index = sst_set_find(&in->paths, name);
    if (index == in->paths.count && *name)
        index = sst_set_find(&in->paths, sst_real_path(in->job, name));
    if (index == in->paths.count)
        return SST_FAIL(SST_ERROR_DATA, "line %zu: no recording that was measured is \"%s\"",
                        sheet->line, name);
    *found = in->stretches[index];
    if (found->ambiguous)
        return SST_FAIL(SST_ERROR_DATA,
                        "line %zu: several recordings are \"%s\"; give its folder too", sheet->line,
                        name);
    return SST_OK;
}

static sst_status find_by_time(reader *in, sst_sheet *sheet, size_t *token) {
    stretch own;
    double time;
    SST_TRY(find_stretch(in, sheet, &own));
    SST_TRY(sst_sheet_number(sheet, in->time, "time", &time));
    time = time * in->time_unit + 1e-6;
    const char *speaker = sst_kept_cell(in->job, sheet, in->speaker);
    *token = NO_TOKEN;
    for (size_t i = own.first; i < own.end; i++) {
        const sst_vowel *vowel = sst_vowels_get(in->vowels, i);
        if (!(time >= vowel->start && time < vowel->end) ||
            (*speaker && strcmp(speaker, vowel->speaker) != 0 &&
             strcmp(speaker, sst_path_name(vowel->speaker)) != 0))
            continue;
        if (*token != NO_TOKEN)
            return SST_FAIL(SST_ERROR_DATA,
                            "line %zu: both %s and %s are there; give the token, or its speaker",
                            sheet->line, sst_vowels_get(in->vowels, *token)->identifier,
                            vowel->identifier);
        *token = i;
    }
    if (*token == NO_TOKEN)
        return SST_FAIL(SST_ERROR_DATA, "line %zu: %s has no vowel%s%s at the time %s", sheet->line,
                        sst_sheet_text(sheet, in->file), *speaker ? " of " : "", speaker,
                        sst_sheet_text(sheet, in->time));
    return SST_OK;
}

static sst_status find_token(reader *in, sst_sheet *sheet, size_t *token) {
    if (sst_sheet_is_missing(sheet, in->token) && sst_sheet_is_missing(sheet, in->file))
        return SST_FAIL(SST_ERROR_FORMAT, "line %zu has neither a token nor a file", sheet->line);
    if (sst_sheet_is_missing(sheet, in->token))
        return find_by_time(in, sheet, token);
    const char *name = sst_kept_cell(in->job, sheet, in->token);
    size_t index = sst_set_find(&in->identifiers, name);
    if (index == in->identifiers.count)
        return SST_FAIL(SST_ERROR_DATA, "line %zu: there is no token \"%s\"", sheet->line, name);
    *token = in->tokens[index];
    return SST_OK;
}

static sst_status take(sst_sheet *sheet, void *context) {
    reader *in = context;
    size_t token;
    SST_TRY(find_token(in, sheet, &token));
    const sst_vowel *vowel = sst_vowels_get(in->vowels, token);
    sst_vowel_correction *change = &in->changes[token];
    bool excluded, says_something = !sst_sheet_is_missing(sheet, in->exclude);
    SST_TRY(sst_read_exclusion(sheet, in->exclude, &excluded));
    change->exclude |=
        excluded || sst_span_among(sst_span_of(sst_sheet_text(sheet, in->status)), "excluded");
    for (size_t k = 0; k < FORMANTS; k++) {
        double value;
        SST_TRY(sst_optional_number(sheet, in->formants[k], "frequency", &value));
        value *= in->units[k];
        says_something |= !isnan(value);
        /* In a table of ours that was edited, only the cells that differ are corrections. */
        if (isnan(value) || (in->status != SST_NO_COLUMN && k < vowel->resonance_count &&
                             fabs(value - vowel->frequencies[k]) < PRINTED_HZ))
            continue;
        if (value < LOWEST_HZ || value > HIGHEST_HZ)
            return SST_FAIL(SST_ERROR_DATA,
                            "line %zu: F%zu is \"%s\", which is no formant in hertz", sheet->line,
                            k + 1, sst_sheet_text(sheet, in->formants[k]));
        if (fabs(change->frequencies[k] - value) > 0)
            return SST_FAIL(SST_ERROR_DATA, "line %zu gives %s another F%zu than line %zu",
                            sheet->line, vowel->identifier, k + 1, in->lines[token]);
        change->frequencies[k] = value;
        in->lines[token] = sheet->line;
    }
    if (!says_something && in->status == SST_NO_COLUMN)
        sst_warn(in->job, in->path, "line %zu gives neither a formant nor exclude", sheet->line);
    return sst_job_check(in->job);
}

sst_status sst_apply_corrections(sst_measuring *request) {
    const char *path = request->corrections_path;
    reader in = {.job = request->job, .path = path, .vowels = request->vowels};
    sst_status status = index_tokens(&in);
    if (status == SST_OK)
        status = sst_read_rows(
            path, judge, "token, or file and time; and any of f1 to f4 and exclude", take, &in);
    sst_set_clear(&in.identifiers);
    sst_set_clear(&in.paths);
    SST_TRY(status);
    return sst_in_file(
        sst_vowels_correct(request->vowels, in.changes, sst_vowels_count(request->vowels)), path);
}
