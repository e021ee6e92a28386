#include "io/labels/draft.h"
#include "io/labels/praat_fields.h"

static const char BINARY[] = "ooBinaryFile", TEXT[] = "\"ooTextFile",
                  CHRONOLOGICAL[] = "\"Praat chronological TextGrid text file\"";

bool sst_is_binary_textgrid(sst_span bytes) {
    return strncmp(bytes.text, BINARY, strlen(BINARY)) == 0;
}

static bool first_field_is(sst_span text, const char *start) {
    sst_praat_fields fields = {.rest = text};
    return sst_praat_has_more(&fields) && strncmp(fields.rest.text, start, strlen(start)) == 0;
}

bool sst_is_text_textgrid(sst_span text) {
    return first_field_is(text, TEXT) || first_field_is(text, CHRONOLOGICAL);
}

static sst_status read_time_domain(sst_praat_fields *fields, double domain[2]) {
    SST_TRY(sst_praat_number(fields, &domain[0]));
    return sst_praat_number(fields, &domain[1]);
}

static sst_status read_grid_domain(sst_draft *draft, sst_praat_fields *fields) {
    SST_TRY(sst_praat_number(fields, &draft->start));
    return sst_praat_number(fields, &draft->end);
}

static sst_status read_tier_head(sst_draft *draft, sst_praat_fields *fields, double domain[2]) {
    sst_span text;
    SST_TRY(sst_praat_class(fields, &text));
    bool points = sst_span_equals(text, sst_span_of("TextTier"));
    if (!points && !sst_span_equals(text, sst_span_of("IntervalTier")))
        return SST_FAIL(SST_ERROR_FORMAT,
                        "tier %zu is of the class \"%.*s\", not IntervalTier or TextTier",
                        draft->tier_count + 1, SST_SHOWN(text));
    SST_TRY(sst_praat_text(fields, &text));
    SST_TRY(sst_draft_add_tier(draft, text, points ? SST_POINT_TIER : SST_INTERVAL_TIER));
    return read_time_domain(fields, domain);
}

static sst_status read_label(sst_draft *draft, sst_praat_fields *fields, size_t tier) {
    double start, end;
    SST_TRY(sst_praat_number(fields, &start));
    end = start;
    if (draft->tiers[tier].kind == SST_INTERVAL_TIER)
        SST_TRY(sst_praat_number(fields, &end));
    size_t line = fields->line;
    sst_span text;
    SST_TRY(sst_praat_text(fields, &text));
    return sst_draft_add(draft, tier, start, end, text, line);
}

/* The tiers' heads come first; then each label follows its tier's number. */
static sst_status read_chronological(sst_draft *draft, sst_praat_fields *fields) {
    size_t first = draft->tier_count, tier_count, number;
    double domain[2];
    SST_TRY(read_grid_domain(draft, fields));
    SST_TRY(sst_praat_count(fields, SST_MAX_TIERS, &tier_count));
    for (size_t t = 0; t < tier_count; t++)
        SST_TRY(read_tier_head(draft, fields, domain));
    while (sst_praat_has_more(fields)) {
        SST_TRY(sst_praat_count(fields, SST_MAX_TIERS, &number));
        if (number < 1 || number > tier_count)
            return SST_FAIL(SST_ERROR_FORMAT, "line %zu: there is no tier %zu", fields->line,
                            number);
        SST_TRY(read_label(draft, fields, first + number - 1));
    }
    return SST_OK;
}

static sst_status read_tier(sst_draft *draft, sst_praat_fields *fields) {
    size_t tier = draft->tier_count, count;
    double domain[2];
    SST_TRY(read_tier_head(draft, fields, domain));
    SST_TRY(sst_praat_count(fields, SST_MAX_LABELS, &count));
    for (size_t i = 0; i < count; i++)
        SST_TRY(read_label(draft, fields, tier));
    /* Praat gives a tier without intervals one that is blank. */
    if (count == 0 && draft->tiers[tier].kind == SST_INTERVAL_TIER && domain[0] < domain[1])
        return sst_draft_add(draft, tier, domain[0], domain[1], sst_span_of(""), fields->line);
    return SST_OK;
}

static sst_status read_tier_by_tier(sst_draft *draft, sst_praat_fields *fields) {
    sst_span name;
    SST_TRY(sst_praat_class(fields, &name));
    if (!sst_span_equals(name, sst_span_of("TextGrid")))
        return SST_FAIL(SST_ERROR_FORMAT, "it is a Praat %.*s, not a TextGrid", SST_SHOWN(name));
    bool exists;
    size_t tier_count = 0;
    SST_TRY(read_grid_domain(draft, fields));
    SST_TRY(sst_praat_exists(fields, &exists));
    if (exists)
        SST_TRY(sst_praat_count(fields, SST_MAX_TIERS, &tier_count));
    for (size_t t = 0; t < tier_count; t++)
        SST_TRY(read_tier(draft, fields));
    /* Praat would drop these labels without a word. */
    if (exists && !fields->binary && sst_praat_has_more(fields))
        return SST_FAIL(SST_ERROR_FORMAT,
                        "line %zu: more labels or tiers follow than the file's sizes say",
                        fields->line);
    return SST_OK;
}

sst_status sst_parse_textgrid(sst_draft *draft, sst_span content) {
    sst_praat_fields fields = {.rest = content, .binary = sst_is_binary_textgrid(content)};
    bool chronological = !fields.binary && first_field_is(content, CHRONOLOGICAL);
    sst_status status = SST_OK;
    if (fields.binary) {
        fields.rest = sst_span_after(content, strlen(BINARY));
    } else {
        sst_span file_type;
        fields.line = 1;
        status = sst_praat_text(&fields, &file_type);
    }
    if (status == SST_OK)
        status = (chronological ? read_chronological : read_tier_by_tier)(draft, &fields);
    free(fields.text.bytes);
    return status;
}
