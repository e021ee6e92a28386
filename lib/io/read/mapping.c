#include <speechstruct/io/mapping.h>

#include <speechstruct/labels.h>

#include "io/paths.h"
#include "io/read/sheet.h"

#include <math.h>

#define FILE_HEADINGS "file|filename|path|recording|audio|wav"
#define SPEAKER_HEADINGS "speaker|speakerid|talker|participant|subject|student|learner"

static const struct {
    const char *names, *values, *expected;
} HEADINGS[] = {
    [SST_MAPPING_LABELS] = {"from|old|source|label|phone|phoneme|symbol",
                            "to|new|event|target|class|category|group", "label and event"},
    [SST_MAPPING_GROUPS] = {FILE_HEADINGS "|" SPEAKER_HEADINGS "|name|id",
                            "group|condition|style|class|category|" SPEAKER_HEADINGS,
                            "file or speaker, and group"},
    [SST_MAPPING_SCORES] = {"name|structure|" SPEAKER_HEADINGS "|" FILE_HEADINGS "|group|id",
                            "score|scores|rating|grade|mark|meanscore|mean|average",
                            "name and score"},
};

/* One row of the file; the first of a name stands for them all. */
typedef struct row {
    sst_mapping_entry entry;
    size_t offset; /* in `texts`, of the name and then the text */
    size_t line;
    double ratings;
    bool repeats;
} row;

struct sst_mapping {
    sst_buffer texts;
    row *rows;
    size_t count, capacity;
    row **sorted; /* by name */
};

typedef struct layout {
    sst_mapping_kind kind;
    int name, value;
    bool is_rater[SST_MAX_COLUMNS]; /* where there is no column of scores */
} layout;

static bool find_raters(const sst_sheet *sheet, layout *columns) {
    bool any = false;
    for (int column = 0; (size_t)column < sheet->count; column++) {
        sst_heading heading = sst_sheet_heading(sheet, column);
        size_t letters = strcspn(heading.name, "0123456789");
        columns->is_rater[column] =
            heading.name[letters] && sst_span_among((sst_span){heading.name, letters},
                                                    "rater|listener|judge|teacher|score|rating");
        any = any || columns->is_rater[column];
    }
    return any;
}

/* A table of two columns needs no header, or only half of a known one. */
static sst_row_kind judge_pair(const sst_sheet *sheet, layout *columns) {
    const char *first = sst_sheet_text(sheet, 0);
    bool is_title =
        sheet->width == 1 && (columns->kind != SST_MAPPING_LABELS || strchr(first, ' '));
    if (sheet->count < 2 || sheet->width > 2 || !*first || is_title)
        return SST_ROW_OTHER;
    bool is_header = columns->name != SST_NO_COLUMN || columns->value != SST_NO_COLUMN;
    columns->name = columns->name == 1 || columns->value == 0;
    columns->value = !columns->name;
    if (columns->kind == SST_MAPPING_SCORES)
        is_header = !sst_sheet_is_number(sheet, columns->value) &&
                    !sst_sheet_is_missing(sheet, columns->value);
    return is_header ? SST_ROW_HEADER : SST_ROW_DATA;
}

static sst_row_kind judge_row(sst_sheet *sheet, bool lenient, void *context) {
    layout *columns = context;
    columns->name = sst_sheet_find(sheet, HEADINGS[columns->kind].names, SST_NO_COLUMN);
    columns->value = sst_sheet_find(sheet, HEADINGS[columns->kind].values, columns->name);
    if (lenient)
        return judge_pair(sheet, columns);
    bool has_values = columns->value != SST_NO_COLUMN ||
                      (columns->kind == SST_MAPPING_SCORES && find_raters(sheet, columns));
    return columns->name != SST_NO_COLUMN && has_values ? SST_ROW_HEADER : SST_ROW_OTHER;
}

static sst_status add_scores(sst_sheet *sheet, const layout *columns, row *made) {
    for (int column = 0; (size_t)column < sheet->width; column++) {
        bool is_score =
            columns->value == SST_NO_COLUMN ? columns->is_rater[column] : column == columns->value;
        if (!is_score || sst_sheet_is_missing(sheet, column))
            continue;
        double score;
        SST_TRY(sst_sheet_number(sheet, column, "score", &score));
        made->entry.number += score;
        made->ratings++;
    }
    return SST_OK;
}

static sst_status add_row(sst_mapping *mapping, sst_sheet *sheet, const layout *columns) {
    bool scores = columns->kind == SST_MAPPING_SCORES;
    sst_span name = sst_span_of(sst_sheet_text(sheet, columns->name));
    sst_span text = sst_span_of(scores ? "" : sst_sheet_text(sheet, columns->value));
    if (scores && sst_sheet_is_summary(sheet, columns->name))
        return SST_OK;
    if (name.length == 0 || sheet->count < 2 ||
        (text.length == 0 && columns->kind == SST_MAPPING_GROUPS))
        return SST_FAIL(SST_ERROR_FORMAT, "line %zu has an empty or missing cell; it needs %s",
                        sheet->line, HEADINGS[columns->kind].expected);
    if (mapping->count == SST_MAX_LABELS)
        return SST_FAIL(SST_ERROR_LIMIT, "it is past the limit of %d rows", SST_MAX_LABELS);
    row made = {.offset = mapping->texts.size, .line = sheet->line};
    if (scores)
        SST_TRY(add_scores(sheet, columns, &made));
    if (scores && made.ratings == 0)
        return SST_OK;
    SST_TRY(sst_add_normal_text(&mapping->texts, name));
    SST_TRY(sst_add_normal_text(&mapping->texts, text));
    SST_TRY(sst_reserve(&mapping->rows, &mapping->capacity, mapping->count + 1, sizeof made));
    mapping->rows[mapping->count++] = made;
    return SST_OK;
}

static int compare_rows(const void *first, const void *second) {
    const row *a = *(row *const *)first, *b = *(row *const *)second;
    int order = strcmp(a->entry.name, b->entry.name);
    return order ? order : (a > b) - (a < b);
}

static void sort_rows(sst_mapping *mapping) {
    for (size_t i = 0; i < mapping->count; i++)
        mapping->sorted[i] = &mapping->rows[i];
    qsort(mapping->sorted, mapping->count, sizeof(row *), compare_rows);
}

static sst_status merge_repeats(sst_mapping *mapping) {
    row *first = mapping->sorted[0];
    for (size_t i = 1; i < mapping->count; i++) {
        row *next = mapping->sorted[i];
        next->repeats = strcmp(first->entry.name, next->entry.name) == 0;
        if (!next->repeats) {
            first = next;
            continue;
        }
        if (strcmp(first->entry.text, next->entry.text) != 0)
            return SST_FAIL(SST_ERROR_FORMAT, "\"%s\" is \"%s\" on line %zu but \"%s\" on line %zu",
                            first->entry.name, first->entry.text, first->line, next->entry.text,
                            next->line);
        first->entry.number += next->entry.number;
        first->ratings += next->ratings;
    }
    return SST_OK;
}

static sst_status index_rows(sst_mapping *mapping) {
    mapping->sorted = sst_allocate(mapping->count, sizeof(row *));
    if (!mapping->sorted)
        return SST_NO_MEMORY();
    for (row *each = mapping->rows; each < mapping->rows + mapping->count; each++) {
        each->entry.name = mapping->texts.bytes + each->offset;
        each->entry.text = each->entry.name + strlen(each->entry.name) + 1;
    }
    sort_rows(mapping);
    SST_TRY(merge_repeats(mapping));
    size_t kept = 0;
    for (row *each = mapping->rows; each < mapping->rows + mapping->count; each++) {
        each->entry.number = each->ratings > 0 ? each->entry.number / each->ratings : NAN;
        if (!each->repeats)
            mapping->rows[kept++] = *each;
    }
    mapping->count = kept;
    sort_rows(mapping);
    return SST_OK;
}

static sst_status read_rows(sst_mapping *mapping, sst_sheet *sheet, const char *path,
                            sst_mapping_kind kind) {
    layout columns = {.kind = kind};
    bool found;
    SST_TRY(sst_sheet_load(sheet, path, judge_row, &columns, HEADINGS[kind].expected));
    for (;;) {
        SST_TRY(sst_sheet_next(sheet, &found));
        if (!found)
            break;
        SST_TRY(add_row(mapping, sheet, &columns));
    }
    if (mapping->count == 0)
        return SST_FAIL(SST_ERROR_FORMAT, "the table has no row with a value");
    return index_rows(mapping);
}

sst_status sst_mapping_read(sst_mapping **mapping, const char *path, sst_mapping_kind kind) {
    if (mapping)
        *mapping = NULL;
    if (!mapping || !path || (unsigned)kind > SST_MAPPING_SCORES)
        return SST_FAIL(SST_ERROR_ARGUMENT, "reading a table needs a path and a known kind");
    sst_mapping *made = sst_allocate(1, sizeof *made);
    sst_sheet sheet = {0};
    sst_status status = made ? read_rows(made, &sheet, path, kind) : SST_NO_MEMORY();
    sst_sheet_close(&sheet);
    if (status == SST_OK)
        *mapping = made;
    else
        sst_mapping_free(made);
    return sst_in_file(status, path);
}

void sst_mapping_free(sst_mapping *mapping) {
    if (!mapping)
        return;
    free(mapping->texts.bytes);
    free(mapping->rows);
    free(mapping->sorted);
    free(mapping);
}

size_t sst_mapping_count(const sst_mapping *mapping) {
    return mapping->count;
}

const sst_mapping_entry *sst_mapping_get(const sst_mapping *mapping, size_t index) {
    return index < mapping->count ? &mapping->rows[index].entry : NULL;
}

static int compare_name(const void *name, const void *candidate) {
    return strcmp(name, (*(row *const *)candidate)->entry.name);
}

const sst_mapping_entry *sst_mapping_find(const sst_mapping *mapping, const char *name) {
    row **found = bsearch(name, mapping->sorted, mapping->count, sizeof(row *), compare_name);
    return found ? &(*found)->entry : NULL;
}
