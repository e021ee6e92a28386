/* Labels in CSV or TSV, one a row. */
#include "io/read/sheet.h"

#include "io/labels/units.h"

typedef struct reader {
    sst_draft *draft;
    sst_sheet sheet;
    int start, end, duration, label, tier, speaker, file; /* columns */
    double start_unit, end_unit; /* in a second, by their headings; 0 if those do not say */
    const char *kind;            /* the tier's name where no column gives it */
    bool has_other_header;       /* so its numbers need not be times */
    sst_buffer name, first_file;
    sst_times times;
} reader;

static double heading_unit(const reader *r, int column) {
    sst_heading heading = sst_sheet_heading(&r->sheet, column);
    sst_span unit = sst_span_of(heading.unit);
    if (sst_span_among(unit, "samples"))
        return r->draft->options.sample_rate;
    if (sst_span_among(unit, "ms|msec|millisec|milliseconds"))
        return 1000;
    return sst_span_among(unit, "s|sec|secs|seconds") != NULL;
}

/* Without a header, a row is two times and a label, which may come first. */
static sst_row_kind judge_bare_row(const sst_sheet *sheet, reader *r) {
    bool numbers[3];
    for (int column = 0; column < 3; column++)
        numbers[column] = sst_sheet_is_number(sheet, column);
    r->start = !numbers[0] && numbers[1] && numbers[2];
    r->end = r->start + 1;
    r->label = r->start == 0 ? 2 : 0;
    r->duration = r->tier = r->speaker = r->file = SST_NO_COLUMN;
    r->start_unit = r->end_unit = 0;
    r->kind = "phones";
    /* One number is enough, so that a damaged first row is not passed over as a title. */
    bool fits = sheet->delimiter != ' ' && sheet->count >= 3 && sheet->width <= 3 &&
                (numbers[0] || numbers[1]);
    r->has_other_header |= !fits && sheet->width >= 3;
    return fits && !r->has_other_header ? SST_ROW_DATA : SST_ROW_OTHER;
}

static sst_row_kind judge_row(sst_sheet *sheet, bool lenient, void *context) {
    reader *r = context;
    if (lenient)
        return judge_bare_row(sheet, r);
    const int none = SST_NO_COLUMN;
    r->start = sst_sheet_find(
        sheet, "start|starttime|begin|begintime|onset|tmin|xmin|t1|from|phonestart", none);
    if (r->start == none)
        return SST_ROW_OTHER;
    r->end = sst_sheet_find(sheet, "end|endtime|stop|offset|tmax|xmax|t2|to|phoneend", none);
    r->duration = r->end == none ? sst_sheet_find(sheet, "duration|dur", none) : none;
    r->label =
        sst_sheet_find(sheet,
                       "phone|phones|phoneme|phonemes|label|labels|text|vowel|segment|annotation|"
                       "symbol|mark|name",
                       none);
    r->kind = r->label == none ? "words" : "phones";
    if (r->label == none)
        r->label = sst_sheet_find(sheet, "word", none);
    r->speaker = sst_sheet_find(sheet, "speaker|talker|participant", none);
    /* The Montreal Forced Aligner's tables, which name a speaker, call the tier a type. */
    r->tier =
        sst_sheet_find(sheet, r->speaker == none ? "tier|tiername" : "tier|tiername|type", none);
    r->file = sst_sheet_find(sheet, "file|filename|recording", none);
    r->draft->holds_measurements = sst_sheet_find(sheet, "f1sd", none) != none;
    r->start_unit = heading_unit(r, r->start);
    r->end_unit = heading_unit(r, r->end == none ? r->duration : r->end);
    return r->label != none && (r->end != none || r->duration != none) ? SST_ROW_HEADER
                                                                       : SST_ROW_OTHER;
}

static sst_status find_tier(reader *r, size_t *tier) {
    const char *speaker = sst_sheet_text(&r->sheet, r->speaker);
    r->name.size = 0;
    SST_TRY(sst_buffer_add_text(&r->name, speaker));
    SST_TRY(sst_buffer_add_text(&r->name, *speaker ? " - " : ""));
    SST_TRY(sst_buffer_add_text(
        &r->name, r->tier == SST_NO_COLUMN ? r->kind : sst_sheet_text(&r->sheet, r->tier)));
    SST_TRY(sst_draft_add_tier(r->draft, sst_span_of(r->name.bytes), SST_EITHER_TIER));
    return sst_draft_merge_last_tier(r->draft, tier);
}

static sst_status require_one_recording(reader *r) {
    const char *file = sst_sheet_text(&r->sheet, r->file);
    if (r->first_file.size == 0)
        return sst_buffer_add_text(&r->first_file, file);
    if (!*file || strcmp(file, r->first_file.bytes) == 0)
        return SST_OK;
    return SST_FAIL(SST_ERROR_FORMAT,
                    "line %zu: it holds labels of both %s and %s; give each recording its own file",
                    r->sheet.line, r->first_file.bytes, file);
}

static sst_status add_row(reader *r) {
    sst_sheet *sheet = &r->sheet;
    bool by_duration = r->end == SST_NO_COLUMN;
    double start, end;
    SST_TRY(sst_sheet_number(sheet, r->start, "start", &start));
    SST_TRY(sst_sheet_number(sheet, by_duration ? r->duration : r->end,
                             by_duration ? "duration" : "end", &end));
    if (r->start_unit > 0 && r->end_unit > 0 && r->start_unit != r->end_unit)
        end = end * r->start_unit / r->end_unit;
    end += by_duration ? start : 0;
    r->times.has_decimals |= sheet->decimal_mark || strchr(sst_sheet_text(sheet, r->start), ':');
    sst_times_add(&r->times, start, end);
    size_t tier;
    SST_TRY(require_one_recording(r));
    SST_TRY(find_tier(r, &tier));
    return sst_draft_add(r->draft, tier, start, end, sst_span_of(sst_sheet_text(sheet, r->label)),
                         sheet->line);
}

/* In a row with times and a label, "total" may be a word, unless it heads the last row. */
static bool is_summary(const reader *r) {
    const sst_sheet *sheet = &r->sheet;
    bool is_timed = sst_sheet_is_number(sheet, r->start) &&
                    sst_sheet_is_number(sheet, r->end == SST_NO_COLUMN ? r->duration : r->end);
    bool is_last = sst_span_trim(sheet->rest).length == 0 && strcmp(r->kind, "phones") == 0;
    bool has_label = *sst_sheet_text(sheet, r->label) != '\0';
    for (int column = 0; (size_t)column < sheet->width; column++)
        if ((!is_timed || !has_label || column == r->tier || (column == 0 && is_last)) &&
            sst_sheet_is_summary(sheet, column))
            return true;
    return false;
}

static sst_status read_rows(reader *r) {
    sst_draft *draft = r->draft;
    size_t first_label = draft->label_count;
    if (r->duration != SST_NO_COLUMN && r->start_unit == 0 && r->end_unit > 0)
        r->start_unit = 1; /* "start" beside "duration (ms)" */
    for (bool found;;) {
        SST_TRY(sst_sheet_next(&r->sheet, &found));
        if (!found)
            break;
        if (!is_summary(r))
            SST_TRY(add_row(r));
    }
    if (draft->label_count == first_label)
        return SST_FAIL(SST_ERROR_DATA, "the table has a header but no rows");
    double per_second = r->start_unit > 0 ? r->start_unit : r->end_unit;
    if (per_second == 0)
        SST_TRY(sst_times_unit(&r->times, draft, &per_second));
    for (size_t i = first_label; i < draft->label_count; i++) {
        draft->labels[i].start /= per_second;
        draft->labels[i].end /= per_second;
    }
    return SST_OK;
}

sst_status sst_parse_label_sheet(sst_draft *draft, sst_span text, bool *found) {
    reader r = {.draft = draft};
    sst_status status = sst_sheet_open(&r.sheet, text, judge_row, &r, found);
    if (status == SST_OK && *found)
        status = read_rows(&r);
    sst_sheet_close(&r.sheet);
    free(r.name.bytes);
    free(r.first_file.bytes);
    return status;
}
