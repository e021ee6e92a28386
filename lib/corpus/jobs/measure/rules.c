/* The table of --rules, and --measure-at, as the core's rules. */
#include "corpus/jobs/measure/measuring.h"

#include "io/numbers.h"

#include <math.h>

enum {
    MOST_RULES = 10000
};

enum column {
    VOWEL,
    PREVIOUS,
    NEXT,
    WORD,
    STRESS,
    RECODE,
    POINT,
    NOTE,
    COLUMN_COUNT
};

static const char *const HEADINGS[COLUMN_COUNT] = {
    "vowel|vowels|phone|label",
    "previous|previousphone|preceding|prev",
    "next|nextphone|following",
    "word|words",
    "stress",
    "recode|class|to|name",
    "point|measurementpoint|measureat",
    "note|notes|comment|comments|remark|remarks|description|example|examples"};

typedef struct reader {
    sst_measuring *request;
    sst_vowel_rule *rules;
    size_t count;
    int columns[COLUMN_COUNT];
} reader;

/* "33", "33%", "0.33", "1/3", or the name of a kind. */
static bool parse_point(const char *text, sst_vowel_rule *rule) {
    sst_span whole = sst_trimmed(text);
    for (rule->point = SST_POINT_F1_MAX; sst_point_kind_name(rule->point); rule->point++)
        if (sst_span_among(whole, sst_point_kind_name(rule->point)))
            return true;
    rule->point = SST_POINT_FRACTION;
    rule->fraction = 0.5;
    if (sst_span_among(whole, "midpoint|mid"))
        return true;
    sst_span first = sst_span_trim((sst_span){text, strcspn(text, "/%")});
    sst_span rest = sst_trimmed(text + strcspn(text, "/%"));
    double top, bottom = 100;
    if (!sst_parse_number(first.text, first.length, &top))
        return false;
    if (sst_span_starts(rest, "/")) {
        rest = sst_span_trim(sst_span_after(rest, 1));
        if (!sst_parse_number(rest.text, rest.length, &bottom))
            return false;
    } else if (rest.length > 1 || (rest.length == 0 && top == 1)) {
        return false; /* 1 might be the start or the end */
    } else if (rest.length == 0 && top < 1) {
        bottom = 1;
    }
    rule->fraction = top / bottom;
    return rule->fraction >= 0 && rule->fraction <= 1;
}

#define NO_POINT                                                                                   \
    "is no point; give a percentage such as 33%%, a fraction such as 1/3, f1-max, before-f1-max, " \
    "f2-max, f2-min"

static sst_row_kind judge(sst_sheet *sheet, bool lenient, void *context) {
    int *columns = ((reader *)context)->columns;
    for (int i = 0; i < COLUMN_COUNT; i++)
        columns[i] = sst_sheet_find(sheet, HEADINGS[i], SST_NO_COLUMN);
    if ((columns[RECODE] == SST_NO_COLUMN && columns[POINT] == SST_NO_COLUMN) ||
        (sheet->width < 2 && !lenient))
        return SST_ROW_OTHER;
    /* A misspelt condition would make its rules apply everywhere. */
    for (int column = 0; (size_t)column < sheet->width; column++) {
        bool known = !*sst_sheet_text(sheet, column);
        for (int i = 0; i < COLUMN_COUNT; i++)
            known |= columns[i] == column;
        if (!known)
            sheet->doubt =
                SST_FAIL(SST_ERROR_FORMAT,
                         "line %zu: \"%s\" is none of the columns vowel, previous, next, "
                         "word, stress, recode, point and note",
                         sheet->line, sst_sheet_text(sheet, column));
    }
    return SST_ROW_HEADER;
}

static sst_status add_rule(reader *in, sst_vowel_rule rule) {
    sst_vowel_rule *added = SST_JOB_APPEND(in->request->job, in->rules, in->count);
    if (added)
        *added = rule;
    return sst_job_check(in->request->job);
}

/* R writes an empty cell as NA, and * is how people write "any". */
static const char *cell(const reader *in, const sst_sheet *sheet, enum column column) {
    const char *text = sst_kept_cell(in->request->job, sheet, in->columns[column]);
    return strcmp(text, "NA") == 0 || strcmp(text, "*") == 0 ? "" : text;
}

static sst_status take(sst_sheet *sheet, void *context) {
    reader *in = context;
    sst_measuring *request = in->request;
    sst_vowel_rule rule = {.vowel = cell(in, sheet, VOWEL),
                           .previous = cell(in, sheet, PREVIOUS),
                           .next = cell(in, sheet, NEXT),
                           .word = cell(in, sheet, WORD),
                           .stress = cell(in, sheet, STRESS),
                           .recode = cell(in, sheet, RECODE)};
    const char *point = cell(in, sheet, POINT);
    if (*point && !parse_point(point, &rule))
        return SST_FAIL(SST_ERROR_FORMAT, "line %zu: \"%s\" " NO_POINT " or intensity-max",
                        sheet->line, point);
    if (!*point && !*rule.recode)
        return SST_FAIL(SST_ERROR_FORMAT, "line %zu gives neither a recode nor a point",
                        sheet->line);
    if (in->count == MOST_RULES)
        return SST_FAIL(SST_ERROR_LIMIT, "it is past the limit of %d rules", MOST_RULES);
    size_t *line = SST_JOB_APPEND(request->job, request->rule_lines, request->own_rule_count);
    if (line)
        *line = sheet->line;
    return add_rule(in, rule);
}

sst_status sst_read_vowel_rules(sst_measuring *request) {
    reader in = {.request = request};
    sst_vowel_rule general = {0};
    const sst_vowel_rule *last = &general;
    size_t last_count = request->point != NULL;
    if (request->point && sst_span_among(sst_trimmed(request->point), "fave"))
        last = sst_fave_rules(&last_count);
    else if (request->point && !parse_point(request->point, &general))
        return SST_REFUSE("--measure-at '%s' " NO_POINT ", intensity-max or fave", request->point);
    if (request->rules_path)
        SST_TRY(sst_read_rows(request->rules_path, judge, "vowel, and recode or point", take, &in));
    for (size_t i = 0; i < last_count; i++)
        SST_TRY(add_rule(&in, last[i]));
    request->options.rules = in.rules;
    request->options.rule_count = in.count;
    return SST_OK;
}

void sst_warn_of_idle_rules(const sst_measuring *request) {
    bool *used = sst_job_array(request->job, request->options.rule_count + 1, sizeof *used);
    for (size_t i = 0; used && i < sst_vowels_count(request->vowels); i++) {
        const sst_vowel *vowel = sst_vowels_get(request->vowels, i);
        used[vowel->recoding_rule + 1] = used[vowel->point_rule + 1] = true;
    }
    for (size_t i = 0; used && request->done > 0 && i < request->own_rule_count; i++)
        if (!used[i + 1])
            sst_warn(request->job, request->rules_path, "line %zu: the rule applies to no vowel",
                     request->rule_lines[i]);
}
