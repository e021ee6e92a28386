/* ELAN's "Tab-delimited text". It has either a header and a column for each tier, or no header and
 * a row for each annotation: tier, participant, begin, end, duration, text. The participant and
 * the duration are optional, and each time may come in several forms. */
#include "io/labels/draft.h"
#include "io/read/sheet.h"

#include <math.h>

typedef struct table {
    sst_draft *draft;
    sst_sheet sheet;
    int start, end, text; /* columns; with a header, `text` is the first tier's */
    bool has_header, has_participant;
    bool has_other_header; /* so it is not ELAN's table */
    double per_second;
} table;

typedef enum time_form {
    NO_TIME,
    CLOCK,
    SECONDS,
    MILLISECONDS
} time_form;

static time_form form_of(const sst_sheet *sheet, int column) {
    const char *text = sst_sheet_text(sheet, column);
    if (!sst_sheet_is_number(sheet, column))
        return NO_TIME;
    return strchr(text, ':') ? CLOCK : strpbrk(text, ".,") ? SECONDS : MILLISECONDS;
}

static bool starts_with(const char *text, const char *start) {
    size_t length = strlen(start);
    return strlen(text) >= length && sst_span_among((sst_span){text, length}, start);
}

static sst_row_kind judge_header(sst_sheet *sheet, table *e) {
    e->start = e->end = e->text = SST_NO_COLUMN;
    for (int column = 0; (size_t)column < sheet->width && e->text == SST_NO_COLUMN; column++) {
        const char *name = sst_sheet_text(sheet, column);
        bool begins = starts_with(name, "begin time - "), ends = starts_with(name, "end time - ");
        if (begins && e->start == SST_NO_COLUMN) {
            e->start = column;
            e->per_second = sst_span_among(sst_trimmed(strchr(name, '-') + 1), "msec") ? 1000 : 1;
        } else if (ends && e->end == SST_NO_COLUMN) {
            e->end = column;
        } else if (!begins && !ends && !starts_with(name, "duration - ") &&
                   e->end != SST_NO_COLUMN) {
            e->text = column;
        }
    }
    e->has_header = e->start != SST_NO_COLUMN && e->text != SST_NO_COLUMN;
    return e->has_header ? SST_ROW_HEADER : SST_ROW_OTHER;
}

/* 0 if the times do not start at `column`, 1 if they may, and 2 if a duration confirms it. */
static int try_times_at(sst_sheet *sheet, int column, table *e) {
    time_form form = form_of(sheet, column);
    int forms = 1;
    while (forms < 6 && form_of(sheet, column + forms) != form)
        forms++;
    double start, end, duration;
    sheet->decimal_mark = 0;
    if (form == NO_TIME || sst_sheet_number(sheet, column, "start", &start) != SST_OK ||
        sst_sheet_number(sheet, column + forms, "end", &end) != SST_OK || end < start)
        return 0;
    bool has_duration =
        sheet->count > (size_t)(column + 3 * forms) &&
        sst_sheet_number(sheet, column + 2 * forms, "duration", &duration) == SST_OK &&
        fabs(end - start - duration) < 0.0015;
    e->has_participant = column == 2;
    e->start = column;
    e->end = column + forms;
    e->text = column + (has_duration ? 3 : 2) * forms;
    e->per_second = form == MILLISECONDS ? 1000 : 1;
    return (size_t)e->text < sheet->count ? 1 + has_duration : 0;
}

static sst_row_kind judge_row(sst_sheet *sheet, bool lenient, void *context) {
    table *e = context;
    if (!lenient)
        return judge_header(sheet, e);
    if (sheet->delimiter == ' ' || sheet->width == 0)
        return SST_ROW_OTHER;
    e->has_other_header |=
        sheet->width >= 3 && !sst_sheet_is_number(sheet, 1) && !sst_sheet_is_number(sheet, 2);
    if (e->has_other_header || sheet->count < 4 || sst_sheet_is_number(sheet, 0))
        return SST_ROW_OTHER;
    int column = try_times_at(sheet, 2, e) > try_times_at(sheet, 1, e) ? 2 : 1;
    int fit = try_times_at(sheet, column, e);
    return fit == 2 || (fit == 1 && sheet->delimiter == '\t') ? SST_ROW_DATA : SST_ROW_OTHER;
}

static sst_status add_header_tiers(table *e) {
    for (int column = e->text; (size_t)column < e->sheet.width; column++) {
        sst_span name = sst_span_of(sst_sheet_text(&e->sheet, column));
        if (sst_span_among(name, "file|file path"))
            break;
        SST_TRY(sst_draft_add_tier(e->draft, name, SST_INTERVAL_TIER));
    }
    return SST_OK;
}

static sst_status add_columns(table *e, size_t first_tier, double start, double end) {
    for (size_t tier = first_tier; tier < e->draft->tier_count; tier++) {
        const char *text = sst_sheet_text(&e->sheet, e->text + (int)(tier - first_tier));
        if (*text)
            SST_TRY(sst_draft_add(e->draft, tier, start, end, sst_span_of(text), e->sheet.line));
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

sst_status sst_parse_elan_export(sst_draft *draft, sst_span text, bool *found) {
    table e = {.draft = draft};
    sst_status status = sst_sheet_open(&e.sheet, text, judge_row, &e, found);
    if (status == SST_OK && *found)
        status = read_rows(&e);
    sst_sheet_close(&e.sheet);
    return status;
}
