/* ELAN's "Tab-delimited text". It has either a header and a column for each tier, or no header and
 * a row for each annotation: tier, participant, begin, end, duration, text. The participant and
 * the duration are optional, and each time may come in several forms. */
#include "io/labels/draft.h"
#include "io/labels/tier_names.h"
#include "io/read/sheet.h"

#include <math.h>

enum {
    MOST_FORMS = 3 /* hh:mm:ss.ms, ss.msec and msec */
};

static const double ROUNDING = 0.0015;

typedef struct table {
    sst_draft *draft;
    sst_sheet sheet;
    int start, end, text; /* columns; there is no `text` with a header */
    bool has_header, has_participant;
    bool is_other_table; /* a wide row has come that is not ELAN's */
    double per_second;
    bool is_tier[SST_MAX_COLUMNS];
    uint32_t *last_label; /* of each column, from 1 */
} table;

/* Such as "Begin Time - ss.msec" and "End Time - msec", but not another table's "Begin time". */
static bool is_time_heading(const sst_sheet *sheet, int column, const char *which) {
    sst_heading heading = sst_sheet_heading(sheet, column);
    sst_span name = sst_span_of(heading.name);
    return sst_span_starts(name, which) &&
           (strstr(sst_sheet_text(sheet, column), " - ") ||
            sst_span_among(sst_span_after(name, strlen(which)), "ss|ssmsec|hhmmss|hhmmssms"));
}

static sst_row_kind judge_header(sst_sheet *sheet, bool lenient, void *context) {
    table *e = context;
    e->start = e->end = SST_NO_COLUMN;
    for (int column = (int)sheet->width - 1; column >= 0 && !lenient; column--) {
        bool begins = is_time_heading(sheet, column, "begintime"),
             ends = is_time_heading(sheet, column, "endtime");
        const char *name = sst_sheet_text(sheet, column);
        e->start = begins ? column : e->start;
        e->end = ends ? column : e->end;
        e->is_tier[column] = !begins && !ends && *name &&
                             !is_time_heading(sheet, column, "duration") &&
                             !sst_span_among(sst_span_of(name), "file|file path");
    }
    if (e->start == SST_NO_COLUMN || e->end == SST_NO_COLUMN)
        return SST_ROW_OTHER;
    sst_heading start = sst_sheet_heading(sheet, e->start), end = sst_sheet_heading(sheet, e->end);
    e->per_second = strcmp(start.name, "begintime") == 0 && *start.unit == 'm' ? 1000 : 1;
    return strcmp(start.name + strlen("begintime"), end.name + strlen("endtime")) == 0
               ? SST_ROW_HEADER
               : SST_ROW_OTHER;
}

static double time_in(sst_sheet *sheet, int column) {
    double time;
    sheet->decimal_mark = 0;
    return sst_sheet_number(sheet, column, "time", &time) == SST_OK ? time : NAN;
}

static bool is_same_time(double first, double second) {
    return fabs(first - second) < 1e-6 || fabs(first - second / 1000) < 1e-6;
}

/* 0 if the times do not start at `column`, 1 if they may, and 2 if a duration confirms it. */
static int try_times_at(sst_sheet *sheet, int column, table *e) {
    double start = time_in(sheet, column);
    int forms = 1;
    while (forms < MOST_FORMS && is_same_time(start, time_in(sheet, column + forms)))
        forms++;
    double length = time_in(sheet, column + forms) - start;
    bool has_duration = sheet->count > (size_t)column + 3 * (size_t)forms &&
                        fabs(length - time_in(sheet, column + 2 * forms)) < ROUNDING;
    e->has_participant = column == 2;
    e->start = column;
    e->end = column + forms;
    e->text = column + (has_duration ? 3 : 2) * forms;
    bool is_whole = !strpbrk(sst_sheet_text(sheet, e->start), ".,:") &&
                    !strpbrk(sst_sheet_text(sheet, e->end), ".,:");
    e->per_second = is_whole && length >= 10 ? 1000 : 1;
    /* Numbers after what should be the text are times that were not understood. */
    bool ends_there =
        (size_t)e->text < sheet->count && (has_duration || (size_t)e->text + 1 == sheet->count ||
                                           !sst_sheet_is_number(sheet, e->text));
    return length > 0 && ends_there ? 1 + has_duration : 0;
}

static sst_row_kind judge_first_row(sst_sheet *sheet, bool lenient, void *context) {
    table *e = context;
    if (!lenient || sheet->delimiter == ' ' || sheet->width < 3 || e->is_other_table)
        return SST_ROW_OTHER;
    int column = try_times_at(sheet, 2, e) > try_times_at(sheet, 1, e) ? 2 : 1;
    int fit = sst_sheet_is_number(sheet, 0) ? 0 : try_times_at(sheet, column, e);
    e->is_other_table = fit < (sheet->delimiter == '\t' ? 1 : 2);
    return e->is_other_table ? SST_ROW_OTHER : SST_ROW_DATA;
}

static sst_status add_header_tiers(table *e) {
    e->last_label = sst_allocate(e->sheet.columns, sizeof *e->last_label);
    if (!e->last_label)
        return SST_NO_MEMORY();
    for (int column = 0; (size_t)column < e->sheet.columns; column++) {
        e->is_tier[column] &= (size_t)column < e->sheet.width;
        if (e->is_tier[column])
            SST_TRY(sst_draft_add_tier(e->draft, sst_span_of(sst_sheet_text(&e->sheet, column)),
                                       SST_INTERVAL_TIER));
    }
    return SST_OK;
}

/* ELAN can repeat a word on the row of each of its phones, with that phone's times. */
static bool continue_word(sst_draft *draft, size_t tier, size_t last, double start, double end,
                          const char *text) {
    sst_tier_name parts;
    if (last == 0 ||
        !sst_split_tier_name(draft->texts.bytes + draft->tiers[tier].name, SST_WORD_TIERS, &parts))
        return false;
    sst_draft_label *word = &draft->labels[last - 1];
    if (word->end != start || end < start || strcmp(draft->texts.bytes + word->text, text) != 0)
        return false;
    word->end = end;
    return true;
}

static sst_status add_columns(table *e, size_t tier, double start, double end) {
    int filled = 0;
    for (int column = 0; (size_t)column < e->sheet.width; column++)
        filled += e->is_tier[column] && *sst_sheet_text(&e->sheet, column);
    for (int column = 0; (size_t)column < e->sheet.width; tier += e->is_tier[column++]) {
        const char *text = sst_sheet_text(&e->sheet, column);
        if (!e->is_tier[column] || !*text ||
            (filled > 1 && continue_word(e->draft, tier, e->last_label[column], start, end, text)))
            continue;
        SST_TRY(sst_draft_add(e->draft, tier, start, end, sst_span_of(text), e->sheet.line));
        e->last_label[column] = (uint32_t)e->draft->label_count;
    }
    return SST_OK;
}

static sst_status add_annotation(table *e, double start, double end) {
    const sst_sheet *sheet = &e->sheet;
    size_t tier;
    SST_TRY(sst_draft_add_elan_tier(e->draft, sst_sheet_text(sheet, 0),
                                    e->has_participant ? sst_sheet_text(sheet, 1) : ""));
    SST_TRY(sst_draft_merge_last_tier(e->draft, &tier));
    return sst_draft_add(e->draft, tier, start, end, sst_span_of(sst_sheet_text(sheet, e->text)),
                         sheet->line);
}

static sst_status read_rows(table *e) {
    size_t first_tier = e->draft->tier_count;
    if (e->has_header)
        SST_TRY(add_header_tiers(e));
    for (bool found;;) {
        double start, end;
        SST_TRY(sst_sheet_next(&e->sheet, &found));
        if (!found)
            return SST_OK;
        if (sst_sheet_is_summary(&e->sheet, 0))
            continue;
        SST_TRY(sst_sheet_number(&e->sheet, e->start, "begin time", &start));
        SST_TRY(sst_sheet_number(&e->sheet, e->end, "end time", &end));
        start /= e->per_second;
        end /= e->per_second;
        SST_TRY(e->has_header ? add_columns(e, first_tier, start, end)
                              : add_annotation(e, start, end));
    }
}

sst_status sst_parse_elan_export(sst_draft *draft, sst_span text, bool has_header, bool *found) {
    table e = {.draft = draft, .has_header = has_header};
    sst_status status =
        sst_sheet_open(&e.sheet, text, has_header ? judge_header : judge_first_row, &e, found);
    if (status == SST_OK && *found)
        status = read_rows(&e);
    sst_sheet_close(&e.sheet);
    free(e.last_label);
    return status;
}
