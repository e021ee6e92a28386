/* What else a token carries: further columns of the speakers' table, and other tiers' labels. */
#include "corpus/jobs/measure/measuring.h"

enum {
    MOST_TIERS = 200
};

typedef struct reader {
    sst_measuring *request;
    int file, speaker;
    int *columns;         /* of each fact */
    sst_set files, pairs; /* without extensions; the second with their speakers */
} reader;

static sst_row_kind judge(sst_sheet *sheet, bool lenient, void *context) {
    reader *in = context;
    sst_job *job = in->request->job;
    sst_texts *names = &in->request->facts.names;
    in->file = sst_sheet_find(sheet, SST_FILE_HEADINGS, SST_NO_COLUMN);
    in->speaker = sst_sheet_find(sheet, SST_SPEAKER_HEADINGS, SST_NO_COLUMN);
    if (in->speaker == SST_NO_COLUMN || sheet->width < 2)
        return lenient ? SST_ROW_HEADER : SST_ROW_OTHER;
    in->columns = sst_job_array(job, sheet->width, sizeof *in->columns);
    names->items = sst_job_array(job, sheet->width, sizeof *names->items);
    for (int column = 0; in->columns && names->items && (size_t)column < sheet->width; column++)
        if (column != in->file && column != in->speaker && *sst_sheet_text(sheet, column)) {
            in->columns[names->count] = column;
            names->items[names->count++] = sst_kept_cell(job, sheet, column);
        }
    return SST_ROW_HEADER;
}

static sst_status take(sst_sheet *sheet, void *context) {
    reader *in = context;
    sst_job *job = in->request->job;
    sst_speaker_facts *facts = &in->request->facts;
    if (facts->names.count == 0) { /* the corpus reads such a table itself */
        sheet->rest.length = 0;
        return SST_OK;
    }
    const char *file = sst_kept_cell(job, sheet, in->file);
    const char *speaker = sst_kept_cell(job, sheet, in->speaker);
    if (!*speaker)
        return SST_FAIL(SST_ERROR_FORMAT, "line %zu names no speaker", sheet->line);
    const char **values = sst_job_array(job, facts->names.count, sizeof *values);
    SST_TRY(sst_job_check(job));
    for (size_t i = 0; i < facts->names.count; i++) {
        values[i] = sst_kept_cell(job, sheet, in->columns[i]);
        values[i] = strcmp(values[i], "NA") == 0 ? "" : values[i];
    }
    const char *bare = sst_job_text(job, "%.*s", (int)(sst_path_extension(file) - file), file);
    size_t index, count = facts->keys.count;
    bool added;
    SST_TRY(sst_set_add(&in->files, bare, NULL, NULL));
    SST_TRY(sst_set_add(&in->pairs, sst_job_text(job, "%s\t%s", bare, speaker), NULL, NULL));
    SST_TRY(sst_set_add(&facts->keys, sst_job_text(job, "%s\t%s", file, speaker), &index, &added));
    if (added && SST_JOB_APPEND(job, facts->values, count))
        facts->values[index] = values;
    for (size_t i = 0; !added && i < facts->names.count; i++)
        if (strcmp(values[i], facts->values[index][i]) != 0)
            return SST_FAIL(SST_ERROR_FORMAT, "line %zu gives %s another %s than an earlier line",
                            sheet->line, speaker, facts->names.items[i]);
    return sst_job_check(job);
}

sst_status sst_read_speaker_facts(sst_measuring *request) {
    const char **path = &request->job->corpus.options.speakers_path;
    if (!*path)
        return SST_OK;
    reader in = {.request = request};
    sst_status status = sst_read_rows(*path, judge, "speaker", take, &in);
    /* A table that gives no file just one speaker describes those whom tiers and folders name. */
    if (status == SST_OK && request->facts.names.count > 0 &&
        (in.file == SST_NO_COLUMN || in.files.count < in.pairs.count)) {
        status = sst_protect(request->job, *path);
        *path = NULL;
    }
    sst_set_clear(&in.files);
    sst_set_clear(&in.pairs);
    return status;
}

/* The row of a speaker that gives any end of `path`, with or without its extension, or no file. */
static const char **find_facts(const sst_measuring *request, const char *path,
                               const char *speaker) {
    const sst_speaker_facts *facts = &request->facts;
    path = sst_job_normal_text(request->job, path);
    int ends[] = {(int)strlen(path), (int)(sst_path_extension(path) - path)};
    for (size_t i = 0; i < SST_COUNT_OF(ends); i++) {
        const char *key = sst_job_text(request->job, "%.*s\t%s", ends[i], path, speaker);
        for (int start = 0; *key && start <= ends[i]; start++) {
            if (start > 0 && key[start - 1] != '/' && start < ends[i])
                continue;
            size_t index = sst_set_find(&facts->keys, key + start);
            if (index < facts->keys.count)
                return facts->values[index];
        }
    }
    return NULL;
}

static bool is_separator(char c) {
    return c && strchr(" -_:@", c);
}

/* What is left of a tier's name without a speaker's, as in "Ann - style" and "style@Ann". */
static bool names_speaker(const char *tier, const char *speaker, sst_span *rest) {
    sst_span name = sst_trimmed(tier);
    size_t length = strlen(speaker);
    if (length > 0 && sst_span_is(name, speaker)) {
        *rest = sst_span_of("utterance");
        return true;
    }
    if (length == 0 || length >= name.length)
        return false;
    if (sst_span_starts(name, speaker) && is_separator(name.text[length]))
        *rest = sst_span_after(name, length);
    else if (sst_span_ends(name, speaker) && is_separator(name.text[name.length - length - 1]))
        *rest = (sst_span){name.text, name.length - length};
    else
        return false;
    while (rest->length > 0 && is_separator(*rest->text))
        *rest = sst_span_after(*rest, 1);
    while (rest->length > 0 && is_separator(rest->text[rest->length - 1]))
        rest->length--;
    return true;
}

/* The column for a tier in the rows of `own`; NULL for phones, words and other speakers' tiers. */
static const char *column_of(const sst_recording *opened, const sst_speaker_tiers *own,
                             size_t number) {
    const sst_tier *tier = sst_annotation_tier(opened->annotation, number);
    const char *owner = "";
    sst_span name = sst_trimmed(tier->name);
    for (const sst_speaker_tiers *each = opened->everyone;
         each < opened->everyone + opened->everyone_count; each++) {
        if (tier == each->phones || tier == each->words)
            return NULL;
        if (strlen(each->speaker) > strlen(owner) &&
            names_speaker(tier->name, each->speaker, &name))
            owner = each->speaker;
    }
    if (*owner && strcmp(owner, own->speaker) != 0)
        return NULL;
    return name.length ? sst_job_text(opened->corpus->job, "%.*s", (int)name.length, name.text)
                       : sst_job_text(opened->corpus->job, "tier_%zu", number + 1);
}

sst_status sst_find_field_sources(const sst_measuring *request, const sst_recording *opened,
                                  size_t index, const char *speaker, sst_field_source **sources,
                                  size_t *count) {
    const sst_texts *names = &request->facts.names;
    size_t tiers = sst_annotation_tier_count(opened->annotation);
    if (tiers > MOST_TIERS + 2 * opened->everyone_count)
        return SST_FAIL(SST_ERROR_LIMIT, "its labels are past the limit of %d further tiers",
                        MOST_TIERS);
    sst_field_source *next = *sources = calloc(names->count + tiers + 1, sizeof **sources);
    if (!next)
        return SST_NO_MEMORY();
    const char **values = names->count ? find_facts(request, opened->file->path, speaker) : NULL;
    if (names->count && !values)
        values = find_facts(request, opened->file->path, opened->speakers[index].speaker);
    for (size_t i = 0; values && i < names->count; i++)
        *next++ = (sst_field_source){names->items[i], NULL, values[i]};
    for (size_t t = 0; t < tiers; t++) {
        const char *column = column_of(opened, &opened->speakers[index], t);
        if (column)
            *next++ = (sst_field_source){column, sst_annotation_tier(opened->annotation, t)->labels,
                                         NULL};
    }
    if (request->formants_path)
        *next++ = (sst_field_source){"formant_file", NULL,
                                     request->formant_paths[opened->file - opened->corpus->files]};
    *count = (size_t)(next - *sources);
    return sst_job_check(request->job);
}

sst_status sst_warn_of_missing_facts(sst_measuring *request) {
    sst_speaker_facts *facts = &request->facts;
    for (size_t i = 0; facts->names.count > 0 && i < sst_vowels_count(request->vowels); i++) {
        const sst_vowel *vowel = sst_vowels_get(request->vowels, i);
        bool is_new;
        if (vowel->field_count > 0 && strcmp(vowel->fields->name, facts->names.items[0]) == 0)
            continue;
        SST_TRY(sst_set_add(&facts->warned, vowel->speaker, NULL, &is_new));
        if (is_new)
            sst_warn(request->job, vowel->speaker,
                     "the speakers' table has no row for this speaker");
    }
    return SST_OK;
}
