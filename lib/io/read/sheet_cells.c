#include "io/read/sheet.h"

#include "io/numbers.h"

static const char UNITS[] = "s|sec|secs|seconds|ms|msec|millisec|milliseconds|samples|hz|khz";

/* Keeps letters and digits. Other characters outside ASCII are kept too, to match no name. */
static void fold(char *out, size_t room, sst_span text) {
    size_t size = 0;
    while (size + 1 < room && text.length > 0) {
        sst_span word = sst_take_word(&text);
        for (size_t i = 0; i < word.length && size + 1 < room; i++) {
            char c = sst_lower(word.text[i]);
            if ((c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || (c & 0x80))
                out[size++] = c;
        }
    }
    out[size] = '\0';
}

sst_heading sst_sheet_heading(const sst_sheet *sheet, int column) {
    sst_heading heading = {0};
    sst_span text = sst_span_of(sst_sheet_text(sheet, column));
    size_t split = strcspn(text.text, "([");
    if (split == text.length) {
        while (split > 0 && !strchr(" _.-/", text.text[split - 1]))
            split--;
        if (split == 0 || !sst_span_among(sst_span_after(text, split), UNITS))
            split = text.length;
    }
    fold(heading.name, sizeof heading.name, (sst_span){text.text, split});
    fold(heading.unit, sizeof heading.unit, sst_span_after(text, split));
    return heading;
}

int sst_sheet_find(sst_sheet *sheet, const char *names, int taken) {
    int found = SST_NO_COLUMN;
    const char *earliest = NULL;
    bool twice = false;
    for (int column = 0; (size_t)column < sheet->width; column++) {
        sst_heading heading = sst_sheet_heading(sheet, column);
        const char *name = sst_span_among(sst_span_of(heading.name), names);
        if (!name || column == taken || (earliest && name > earliest))
            continue;
        if (name == earliest) {
            twice = twice || strcmp(heading.unit, sst_sheet_heading(sheet, found).unit) == 0;
        } else {
            earliest = name;
            found = column;
            twice = false;
        }
    }
    if (twice)
        sheet->doubt = SST_FAIL(SST_ERROR_FORMAT, "line %zu: two columns are named \"%s\"",
                                sheet->line, sst_sheet_text(sheet, found));
    return found;
}

bool sst_sheet_is_missing(const sst_sheet *sheet, int column) {
    const char *text = sst_sheet_text(sheet, column);
    return !*text ||
           sst_span_among(sst_span_of(text), "na|n/a|#n/a|nan|null|none|-|–|—|.|?|--undefined--");
}

bool sst_sheet_is_summary(const sst_sheet *sheet, int column) {
    sst_heading heading = sst_sheet_heading(sheet, column);
    return sst_span_among(sst_span_of(heading.name), "total|totals|grandtotal|mean|average");
}

/* The last point or comma, or 0. */
static char decimal_mark(const char *text) {
    char mark = 0;
    for (; (text = strpbrk(text, ".,")); text++)
        mark = *text;
    return mark;
}

/* Joins groups of three digits where that is unambiguous: 1 234, 1'234, 1,234.5 and 1.234,5. */
static bool parse_grouped(sst_span text, double *value) {
    char joined[64], mark = decimal_mark(text.text);
    size_t size = 0;
    while (text.length > 0) {
        sst_span word = sst_take_word(&text);
        if (word.length > sizeof joined - size ||
            (size > 0 && strspn(word.text, "0123456789") != 3))
            return false;
        for (const char *c = word.text; c < word.text + word.length; c++)
            if (size == 0 || *c == mark || !strchr("'.,", *c) || strspn(c + 1, "0123456789") != 3)
                joined[size++] = *c;
    }
    return sst_parse_number(joined, size, value);
}

static bool parse_cell(const char *text, double *value) {
    double minutes = 0;
    for (int part = 0; part < 2; part++) {
        size_t digits = strspn(text, "0123456789");
        double count;
        if (text[digits] != ':' || !sst_parse_number(text, digits, &count))
            break;
        minutes = 60 * minutes + count;
        text += digits + 1;
    }
    if (!parse_grouped(sst_span_of(text), value))
        return false;
    *value += 60 * minutes;
    return true;
}

bool sst_sheet_is_number(const sst_sheet *sheet, int column) {
    double value;
    return parse_cell(sst_sheet_text(sheet, column), &value);
}

sst_status sst_sheet_number(sst_sheet *sheet, int column, const char *what, double *value) {
    sst_span text = sst_span_of(sst_sheet_text(sheet, column));
    if (text.length == 0)
        return SST_FAIL(SST_ERROR_FORMAT, "line %zu: the %s is missing", sheet->line, what);
    if (!parse_cell(text.text, value))
        return SST_FAIL(SST_ERROR_FORMAT, "line %zu: the %s \"%.*s\" is not a plain number",
                        sheet->line, what, SST_SHOWN(text));
    char mark = decimal_mark(text.text);
    if (!mark)
        return SST_OK;
    /* Beside numbers with the other mark, 1,234 may well be a thousand and more. */
    if (sheet->decimal_mark && mark != sheet->decimal_mark)
        return SST_FAIL(SST_ERROR_FORMAT,
                        "line %zu: the %s \"%s\" has a '%c' where earlier numbers have a '%c'; use "
                        "one decimal mark and no thousands separator",
                        sheet->line, what, text.text, mark, sheet->decimal_mark);
    sheet->decimal_mark = mark;
    return SST_OK;
}
