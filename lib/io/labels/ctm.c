#include "io/labels/ctm.h"

#include "io/numbers.h"
#include "io/paths.h"

#include <math.h>
#include <stdio.h>

typedef struct line {
    sst_span recording, channel, label, rest;
    double start, duration;
} line;

static bool take_number(sst_span *rest, double *value) {
    sst_span word = sst_take_word(rest);
    return sst_parse_number(word.text, word.length, value);
}

static bool parse_line(sst_span text, line *parsed) {
    parsed->recording = sst_take_word(&text);
    parsed->channel = sst_take_word(&text);
    bool timed = take_number(&text, &parsed->start) && take_number(&text, &parsed->duration);
    parsed->label = sst_take_word(&text);
    parsed->rest = sst_span_trim(text);
    return timed && parsed->label.length > 0;
}

static bool next_line(sst_span *rest, size_t *number, sst_span *text) {
    while (rest->length > 0) {
        *text = sst_span_trim(sst_take_line(rest));
        ++*number;
        if (text->length > 0 && !sst_span_starts(*text, ";;") && !sst_span_starts(*text, "#"))
            return true;
    }
    return false;
}

/* Under another name it must be plain, as ELAN's exports and HTK's scores have as many columns. */
bool sst_is_ctm(const char *path, sst_span text) {
    size_t number = 0;
    sst_span first;
    line parsed;
    double value;
    if (sst_path_has_extension(path, "ctm"))
        return true;
    return next_line(&text, &number, &first) && !memchr(first.text, '\t', first.length) &&
           parse_line(first, &parsed) && sst_span_among(parsed.channel, "0|1|2|a|b") &&
           !take_number(&parsed.recording, &value) &&
           (parsed.rest.length == 0 || take_number(&parsed.rest, &value));
}

static int compare_names(sst_span a, sst_span b) {
    int order = memcmp(a.text, b.text, sst_min_size(a.length, b.length));
    return order ? order : (a.length > b.length) - (a.length < b.length);
}

static int compare_runs(const void *first, const void *second) {
    const sst_ctm_run *a = first, *b = second;
    int order = compare_names(a->recording, b->recording);
    return order ? order : (a->first_line > b->first_line) - (a->first_line < b->first_line);
}

sst_status sst_ctm_index(sst_ctm *ctm, sst_span rest) {
    sst_span text;
    line parsed;
    double value, highest = 0;
    bool numbered = true;
    for (size_t number = 0; next_line(&rest, &number, &text);) {
        if (!parse_line(text, &parsed))
            return SST_FAIL(SST_ERROR_FORMAT,
                            "line %zu: \"%.*s\" is not a recording, a channel, a start, a duration "
                            "and a label",
                            number, SST_SHOWN(text));
        numbered = numbered && take_number(&parsed.label, &value);
        highest = numbered ? fmax(highest, value) : 0;
        if (ctm->count == 0 ||
            !sst_span_equals(ctm->runs[ctm->count - 1].recording, parsed.recording)) {
            SST_TRY(sst_reserve(&ctm->runs, &ctm->capacity, ctm->count + 1, sizeof *ctm->runs));
            ctm->runs[ctm->count++] = (sst_ctm_run){parsed.recording, text, number};
        }
        sst_span *body = &ctm->runs[ctm->count - 1].body;
        body->length = (size_t)(rest.text - body->text);
    }
    if (ctm->count == 0)
        return SST_FAIL(SST_ERROR_DATA, "it has no labels");
    if (highest > 9)
        return SST_FAIL(SST_ERROR_FORMAT, "its labels are Kaldi's numbers; turn them into names "
                                          "with 'utils/int2sym.pl -f 5 phones.txt'");
    qsort(ctm->runs, ctm->count, sizeof *ctm->runs, compare_runs);
    return SST_OK;
}

static const sst_ctm_run *end_of_recording(const sst_ctm *ctm, const sst_ctm_run *first) {
    const sst_ctm_run *end = first;
    while (end < ctm->runs + ctm->count && sst_span_equals(end->recording, first->recording))
        end++;
    return end;
}

static bool has_several_channels(const sst_ctm_run *first, const sst_ctm_run *end) {
    line parsed, head;
    sst_span text;
    size_t number = 0;
    parse_line(first->body, &head);
    for (const sst_ctm_run *run = first; run < end; run++)
        for (sst_span rest = run->body; next_line(&rest, &number, &text);)
            if (parse_line(text, &parsed) && !sst_span_equals(parsed.channel, head.channel))
                return true;
    return false;
}

/* Each channel is a speaker, unless there is one, or the tier stands for the whole recording. */
static sst_status add_recording(sst_draft *draft, const sst_ctm *ctm, const sst_ctm_run *first,
                                sst_span name, bool by_channel) {
    const sst_ctm_run *end = end_of_recording(ctm, first);
    size_t tier = draft->tier_count;
    by_channel = by_channel && has_several_channels(first, end);
    if (!by_channel)
        SST_TRY(sst_draft_add_tier(draft, name, SST_INTERVAL_TIER));
    for (const sst_ctm_run *run = first; run < end; run++) {
        sst_span rest = run->body, text;
        line parsed;
        for (size_t number = run->first_line - 1;
             next_line(&rest, &number, &text) && parse_line(text, &parsed);) {
            if (by_channel) {
                char own[80];
                snprintf(own, sizeof own, "%.*s - phones", SST_SHOWN(parsed.channel));
                SST_TRY(sst_draft_add_tier(draft, sst_span_of(own), SST_INTERVAL_TIER));
                SST_TRY(sst_draft_merge_last_tier(draft, &tier));
            }
            /* Rounded, so that it is the very time at which the next label starts. */
            double stop = round((parsed.start + parsed.duration) * 1e9) / 1e9;
            SST_TRY(sst_draft_add(draft, tier, parsed.start, stop, parsed.label, number));
        }
    }
    return SST_OK;
}

static bool holds_one_recording(const sst_ctm *ctm) {
    return sst_span_equals(ctm->runs[0].recording, ctm->runs[ctm->count - 1].recording);
}

sst_status sst_parse_ctm(sst_draft *draft, sst_span text) {
    sst_ctm ctm = {0};
    sst_status status = sst_ctm_index(&ctm, text);
    for (const sst_ctm_run *run = ctm.runs; status == SST_OK && run < ctm.runs + ctm.count;
         run = end_of_recording(&ctm, run)) {
        bool alone = holds_one_recording(&ctm);
        status =
            add_recording(draft, &ctm, run, alone ? sst_span_of("phones") : run->recording, alone);
    }
    free(ctm.runs);
    return status;
}

static const sst_ctm_run *find_recording(const sst_ctm *ctm, sst_span name) {
    size_t place = 0;
    for (size_t end = ctm->count; place < end;) {
        size_t middle = place + (end - place) / 2;
        if (compare_names(ctm->runs[middle].recording, name) < 0)
            place = middle + 1;
        else
            end = middle;
    }
    return place < ctm->count && sst_span_equals(ctm->runs[place].recording, name)
               ? &ctm->runs[place]
               : NULL;
}

/* Kaldi asks that a recording's name start with its speaker's, which is commonly its folder's. */
sst_status sst_ctm_read(const sst_ctm *ctm, sst_span path, sst_draft *draft) {
    sst_span stem = sst_take_last_part(&path), folder = sst_take_last_part(&path);
    const sst_ctm_run *found = NULL;
    for (const char *joint = "-_"; *joint && !found; joint++) {
        char name[600];
        snprintf(name, sizeof name, "%.*s%c%.*s", (int)folder.length, folder.text, *joint,
                 (int)stem.length, stem.text);
        found = find_recording(ctm, sst_span_of(name));
    }
    found = found ? found : holds_one_recording(ctm) ? ctm->runs : find_recording(ctm, stem);
    if (!found)
        return SST_FAIL(SST_ERROR_DATA, "it has no lines for %.*s", SST_SHOWN(stem));
    return add_recording(draft, ctm, found, sst_span_of("phones"), true);
}
