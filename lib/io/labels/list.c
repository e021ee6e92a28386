/* Files with one label a line. A first pass learns their dialect, and a second reads them. */
#include "io/labels/htk_names.h"
#include "io/labels/units.h"
#include "io/numbers.h"
#include "io/paths.h"

typedef struct line {
    double first, second;
    bool first_has_decimals, second_has_decimals, tabbed;
    sst_span rest; /* after the two numbers */
} line;

typedef struct dialect {
    sst_span body; /* after any header */
    size_t first_line;
    bool ends_only;    /* Festival: an end, a colour and a label */
    bool has_contexts; /* triphones or HTS's full contexts */
    double per_second;
} dialect;

typedef struct reader {
    sst_draft *draft;
    dialect form;
    size_t tier, line_number;
    bool wants_words;
    size_t open_phone, open_word; /* labels that a later line may lengthen, or SIZE_MAX */
    int state;
    double end;
    sst_buffer scratch;
} reader;

static bool take_number(sst_span *rest, double *value, bool *has_decimals) {
    sst_span word = sst_take_word(rest);
    *has_decimals = memchr(word.text, '.', word.length) || memchr(word.text, ',', word.length);
    return sst_parse_number(word.text, word.length, value);
}

static bool starts_with_number(sst_span text) {
    double value;
    bool has_decimals;
    return take_number(&text, &value, &has_decimals);
}

static bool parse_line(sst_span text, line *parsed) {
    if (!take_number(&text, &parsed->first, &parsed->first_has_decimals))
        return false;
    parsed->tabbed = text.length > 0 && *text.text == '\t';
    bool timed = take_number(&text, &parsed->second, &parsed->second_has_decimals);
    parsed->rest = text;
    return timed;
}

/* Takes the next line that should hold a label. Audacity puts a label's frequencies on a line that
 * starts with a backslash, and in HTK /// starts an alternative to the whole transcription. */
static bool next_line(sst_span *rest, size_t *number, sst_span *text) {
    while (rest->length > 0) {
        *text = sst_span_trim(sst_take_line(rest));
        ++*number;
        if (sst_span_equals(*text, sst_span_of("///")))
            return false;
        if (text->length > 0 && !strchr("#;\\", *text->text))
            return true;
    }
    return false;
}

/* Festival's header ends in a line that holds only #. */
static bool skip_header(dialect *form) {
    sst_span rest = form->body;
    for (size_t count = 1; rest.length > 0; count++) {
        sst_span text = sst_span_trim(sst_take_line(&rest));
        if (starts_with_number(text))
            break;
        if (sst_span_equals(text, sst_span_of("#"))) {
            form->body = rest;
            form->first_line += count;
            return true;
        }
    }
    return false;
}

bool sst_is_label_list(sst_span text) {
    dialect form = {.body = text};
    skip_header(&form);
    sst_span first;
    line parsed;
    return next_line(&form.body, &form.first_line, &first) && parse_line(first, &parsed);
}

/* Other tables have times too, but only a header could say what they are. */
static sst_status refuse_untimed(sst_span text) {
    size_t times = 0;
    while (text.length > 0) {
        double value;
        bool has_decimals;
        times += take_number(&text, &value, &has_decimals) && has_decimals;
    }
    if (times >= 2)
        return SST_FAIL(SST_ERROR_DATA, "its lines do not start with their times; add a header "
                                        "row that names the columns start, end and label");
    return SST_FAIL(SST_ERROR_DATA, "it is a transcript without times; align it with the audio "
                                    "first, as a forced aligner does");
}

typedef struct census {
    sst_times times;
    size_t timed, first_untimed;
    sst_span untimed;
    line first, last;
    bool colours_differ;
} census;

static void take_census(dialect *form, census *seen) {
    sst_span rest = form->body, text;
    line parsed;
    for (size_t number = form->first_line - 1; next_line(&rest, &number, &text);) {
        if (!parse_line(text, &parsed)) {
            if (seen->first_untimed == 0) {
                seen->first_untimed = number;
                seen->untimed = text;
            }
            continue;
        }
        if (seen->timed++ == 0)
            seen->first = parsed;
        seen->last = parsed;
        seen->colours_differ |= parsed.second != seen->first.second;
        seen->times.has_decimals |= parsed.first_has_decimals || parsed.second_has_decimals;
        form->ends_only &= !parsed.second_has_decimals;
        form->has_contexts |= sst_htk_has_context(sst_take_word(&parsed.rest));
        sst_times_add(&seen->times, parsed.first, parsed.second);
    }
}

static sst_status learn_dialect(sst_draft *draft, dialect *form) {
    form->ends_only = skip_header(form);
    census seen = {0};
    take_census(form, &seen);
    /* A transcript may start with numbers, but not with ones like these. */
    bool spoken = !seen.times.has_decimals && !seen.first.tabbed && seen.first.first != 0 &&
                  seen.times.last_end < 1e4 && sst_path_has_extension(draft->path, "lab|txt");
    if (seen.first_untimed > 0 ? seen.timed == 0 || spoken : seen.timed == 1 && spoken)
        return refuse_untimed(seen.untimed);
    if (seen.first_untimed > 0)
        return SST_FAIL(SST_ERROR_FORMAT, "line %zu: \"%.*s\" does not start with two times",
                        seen.first_untimed, SST_SHOWN(seen.untimed));
    form->ends_only &= seen.times.has_decimals || !seen.colours_differ;
    form->ends_only |= seen.timed > 1 && !seen.colours_differ && !seen.last.second_has_decimals &&
                       seen.first.first > 0 && seen.times.has_decimals;
    form->per_second = 1;
    return form->ends_only ? SST_OK : sst_times_unit(&seen.times, draft, &form->per_second);
}

/* HTK names a word after the first of its phones, and after any score. */
static sst_status add_word(reader *r, double start, double end, sst_span rest) {
    sst_draft *draft = r->draft;
    if (starts_with_number(rest))
        sst_take_word(&rest);
    sst_span word;
    SST_TRY(sst_htk_take_name(&rest, &word, &r->scratch));
    if (word.length == 0) {
        const char *phone = draft->texts.bytes + draft->labels[r->open_phone].text;
        if (r->open_word != SIZE_MAX && !sst_label_is_pause(phone) &&
            end > draft->labels[r->open_word].end)
            draft->labels[r->open_word].end = end;
        return SST_OK;
    }
    if (r->open_word == SIZE_MAX)
        SST_TRY(sst_draft_add_tier(draft, sst_span_of("words"), SST_INTERVAL_TIER));
    r->open_word = draft->label_count;
    return sst_draft_add(draft, r->tier + 1, start, end, word, r->line_number);
}

static sst_status add_htk_label(reader *r, double start, double end, sst_span rest) {
    sst_span name;
    SST_TRY(sst_htk_take_name(&rest, &name, &r->scratch));
    int state = sst_htk_take_state(&name);
    bool continues = r->state > 0 && state > r->state && end >= start &&
                     start >= r->draft->labels[r->open_phone].start;
    r->state = state;
    if (continues) {
        r->draft->labels[r->open_phone].end = end;
    } else {
        r->open_phone = r->draft->label_count;
        SST_TRY(sst_draft_add(r->draft, r->tier, start, end,
                              r->form.has_contexts ? sst_htk_centre(name) : name, r->line_number));
    }
    /* What follows a state is its model's name, not a word. */
    return r->wants_words && state == 0 ? add_word(r, start, end, rest) : SST_OK;
}

/* A label may hold spaces, but a tab, a score or Festival's " ;" ends it. */
static sst_span plain_label(const line *parsed, bool festival) {
    sst_span label = sst_span_trim(parsed->rest), rest = label, word = sst_take_word(&rest);
    const char *end = memchr(label.text, '\t', label.length);
    if (festival && !end && label.length > 0)
        end = memchr(label.text + 1, ';', label.length - 1);
    if (end)
        return sst_span_trim((sst_span){label.text, (size_t)(end - label.text)});
    rest = sst_span_trim(rest);
    bool scored = !parsed->tabbed && starts_with_number(rest) &&
                  (*rest.text == '-' || memchr(rest.text, '.', rest.length));
    return scored ? word : label;
}

static sst_status add_line(reader *r, const line *parsed) {
    const dialect *form = &r->form;
    double start = form->ends_only ? r->end : parsed->first / form->per_second;
    r->end = form->ends_only ? parsed->first : parsed->second / form->per_second;
    if (form->per_second == SST_HTK_UNITS)
        return add_htk_label(r, start, r->end, parsed->rest);
    sst_span label = plain_label(parsed, form->ends_only);
    if (sst_htk_has_context(label) && memchr(label.text, '^', label.length))
        label = sst_htk_centre(label);
    return sst_draft_add(r->draft, r->tier, start, r->end, label, r->line_number);
}

sst_status sst_parse_label_list(sst_draft *draft, sst_span text, size_t first_line,
                                const sst_span *name) {
    reader r = {.draft = draft,
                .form = {.body = text, .first_line = first_line},
                .tier = draft->tier_count,
                .wants_words = !name,
                .open_phone = SIZE_MAX,
                .open_word = SIZE_MAX};
    SST_TRY(learn_dialect(draft, &r.form));
    bool words = sst_path_has_extension(draft->path, "wrd|words");
    sst_status status = sst_draft_add_tier(
        draft, name ? *name : sst_span_of(words ? "words" : "phones"), SST_EITHER_TIER);
    r.line_number = r.form.first_line - 1;
    line parsed;
    while (status == SST_OK && next_line(&r.form.body, &r.line_number, &text) &&
           parse_line(text, &parsed))
        status = add_line(&r, &parsed);
    free(r.scratch.bytes);
    return status;
}
