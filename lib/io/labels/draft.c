#include "io/labels/draft.h"

#include "base/options.h"
#include "io/labels/ctm.h"
#include "io/labels/mlf.h"
#include "io/numbers.h"
#include "io/paths.h"

#include <math.h>

enum {
    MOST_TABLE_TIERS = 1000 /* as they are searched in turn */
};

/* An end may precede its start by this much through rounding. */
static const double ROUNDING = 1e-6;

static const sst_annotation_options DEFAULTS = {.size = sizeof DEFAULTS};

void sst_annotation_options_init(sst_annotation_options *options, size_t size) {
    sst_options_fill(options, size, &DEFAULTS, sizeof DEFAULTS);
}

sst_status sst_draft_start(sst_draft *draft, const sst_annotation_options *options) {
    *draft = (sst_draft){.options = DEFAULTS};
    SST_TRY(sst_options_read(&draft->options, sizeof draft->options, options));
    if (!(draft->options.sample_rate >= 0 && draft->options.duration >= 0))
        return SST_FAIL(SST_ERROR_ARGUMENT, "a sample rate or a duration cannot be negative");
    return SST_OK;
}

sst_status sst_draft_add_tier(sst_draft *draft, sst_span name, sst_tier_kind kind) {
    if (draft->tier_count == SST_MAX_TIERS)
        return SST_FAIL(SST_ERROR_LIMIT, "it is past the limit of %d tiers", SST_MAX_TIERS);
    SST_TRY(sst_reserve(&draft->tiers, &draft->tier_capacity, draft->tier_count + 1,
                        sizeof *draft->tiers));
    draft->tiers[draft->tier_count++] = (sst_draft_tier){draft->texts.size, kind};
    return sst_add_normal_text(&draft->texts, name);
}

sst_status sst_draft_add_elan_tier(sst_draft *draft, const char *name, const char *participant) {
    bool is_plain = *participant && !strpbrk(name, " -_:@(") && strcmp(name, participant) != 0;
    SST_TRY(
        sst_draft_add_tier(draft, sst_span_of(is_plain ? participant : name), SST_INTERVAL_TIER));
    if (!is_plain)
        return SST_OK;
    draft->texts.size--;
    SST_TRY(sst_buffer_add_text(&draft->texts, " - "));
    return sst_add_normal_text(&draft->texts, sst_span_of(name));
}

sst_status sst_draft_merge_last_tier(sst_draft *draft, size_t *tier) {
    size_t last = draft->tier_count - 1, name = draft->tiers[last].name;
    for (*tier = last; (*tier)-- > 0;)
        if (strcmp(draft->texts.bytes + draft->tiers[*tier].name, draft->texts.bytes + name) == 0) {
            draft->texts.size = name;
            draft->tier_count--;
            return SST_OK;
        }
    *tier = last;
    if (last == MOST_TABLE_TIERS)
        return SST_FAIL(SST_ERROR_LIMIT, "it is past a table's limit of %d tiers",
                        MOST_TABLE_TIERS);
    return SST_OK;
}

sst_status sst_draft_add(sst_draft *draft, size_t tier, double start, double end, sst_span text,
                         size_t line) {
    if (end < start - ROUNDING) {
        sst_fail(SST_ERROR_FORMAT, "\"%.*s\" ends at %s, before its start at %s", SST_SHOWN(text),
                 sst_formatted(end, 0).text, sst_formatted(start, 0).text);
        return line ? SST_FAIL(SST_ERROR_FORMAT, "line %zu: %s", line, sst_error_message())
                    : SST_ERROR_FORMAT;
    }
    if (draft->label_count == SST_MAX_LABELS)
        return SST_FAIL(SST_ERROR_LIMIT, "it is past the limit of %d labels", SST_MAX_LABELS);
    SST_TRY(sst_reserve(&draft->labels, &draft->label_capacity, draft->label_count + 1,
                        sizeof *draft->labels));
    draft->labels[draft->label_count++] =
        (sst_draft_label){start, fmax(start, end), draft->texts.size, tier};
    return sst_add_normal_text(&draft->texts, text);
}

static sst_status parse_text(sst_draft *draft, sst_span text) {
    if (sst_span_trim(text).length == 0)
        return SST_FAIL(SST_ERROR_DATA, "the file is empty");
    if (sst_is_text_textgrid(text))
        return sst_parse_textgrid(draft, text);
    if (sst_is_mlf(text))
        return sst_parse_mlf(draft, text);
    if (sst_is_json(text) || sst_path_has_extension(draft->path, "json"))
        return sst_parse_json(draft, text);
    if (sst_is_xml(text) || sst_path_has_extension(draft->path, "eaf"))
        return sst_parse_eaf(draft, text);
    if (sst_path_has_extension(draft->path, "textgrid"))
        return SST_FAIL(SST_ERROR_FORMAT, "it does not start as a TextGrid does");
    if (sst_is_ctm(draft->path, text))
        return sst_parse_ctm(draft, text);
    bool named_as_table = sst_path_has_extension(draft->path, "csv|tsv"), found = false;
    bool is_list = sst_is_label_list(text);
    if (!is_list)
        SST_TRY(sst_parse_elan_export(draft, text, true, &found));
    if (!found && (named_as_table || !is_list))
        SST_TRY(sst_parse_label_sheet(draft, text, &found));
    if (!found && !is_list)
        SST_TRY(sst_parse_elan_export(draft, text, false, &found));
    if (found)
        return SST_OK;
    if (named_as_table && !is_list)
        return SST_FAIL(SST_ERROR_DATA, "no header row names the columns start, end and label");
    return sst_parse_label_list(draft, text, 1, NULL);
}

static sst_status read_and_parse(sst_draft *draft, sst_buffer *content) {
    SST_TRY(sst_read_bytes(draft->path, content));
    sst_span bytes = {content->bytes, content->size};
    if (sst_is_binary_textgrid(bytes))
        return sst_parse_textgrid(draft, bytes);
    SST_TRY(sst_decode_text(content));
    return parse_text(draft, (sst_span){content->bytes, content->size});
}

sst_status sst_draft_read(sst_draft *draft, const char *path) {
    size_t tier_count = draft->tier_count, label_count = draft->label_count;
    sst_buffer content = {0};
    draft->path = path;
    sst_status status = read_and_parse(draft, &content);
    free(content.bytes);
    if (status != SST_OK) {
        draft->tier_count = tier_count;
        draft->label_count = label_count;
    }
    return sst_in_file(status, path);
}
