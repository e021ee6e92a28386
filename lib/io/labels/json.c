/* TextGrids as JSON: the Montreal Forced Aligner's form, whose tiers are an object, and Praatio's,
 * whose tiers are an array. */
#include "io/labels/draft.h"

#include <errno.h>
#include <jansson.h>

bool sst_is_json(sst_span text) {
    text = sst_span_trim(text);
    bool is_array = sst_span_starts(text, "[");
    if (!is_array && !sst_span_starts(text, "{"))
        return false;
    return sst_span_starts(sst_span_trim(sst_span_after(text, 1)), is_array ? "{" : "\"");
}

static sst_status add_entry(sst_draft *draft, const char *name, size_t index, const json_t *entry) {
    size_t size = json_array_size(entry);
    const json_t *start = json_array_get(entry, 0), *end = json_array_get(entry, size - 2),
                 *label = json_array_get(entry, size - 1);
    if (size > 3 || !json_is_number(start) || !json_is_number(end) || !json_is_string(label))
        return SST_FAIL(SST_ERROR_FORMAT,
                        "entry %zu of tier \"%.*s\" is not [start, end, \"label\"]", index + 1,
                        SST_SHOWN(sst_span_of(name)));
    return sst_draft_add(draft, draft->tier_count - 1, json_number_value(start),
                         json_number_value(end), sst_span_of(json_string_value(label)), 0);
}

static sst_status add_tier(sst_draft *draft, const char *name, const json_t *tier) {
    const json_t *entries = json_object_get(tier, "entries");
    if (!name || !json_is_array(entries))
        return SST_FAIL(SST_ERROR_FORMAT, "tier %zu needs a name and an array of entries",
                        draft->tier_count + 1);
    SST_TRY(sst_draft_add_tier(draft, sst_span_of(name), SST_EITHER_TIER));
    for (size_t i = 0; i < json_array_size(entries); i++)
        SST_TRY(add_entry(draft, name, i, json_array_get(entries, i)));
    return SST_OK;
}

static sst_status refuse_other_json(void) {
    return SST_FAIL(SST_ERROR_DATA, "it is JSON without the \"tiers\" that an aligner writes");
}

static sst_status add_tiers(sst_draft *draft, json_t *root) {
    json_t *tiers = json_object_get(root, "tiers"), *tier;
    bool listed = json_is_array(tiers);
    if (!listed && !json_is_object(tiers))
        return refuse_other_json();
    draft->start = json_number_value(json_object_get(root, listed ? "xmin" : "start"));
    draft->end = json_number_value(json_object_get(root, listed ? "xmax" : "end"));
    for (size_t i = 0; (tier = json_array_get(tiers, i)); i++)
        SST_TRY(add_tier(draft, json_string_value(json_object_get(tier, "name")), tier));
    for (void *at = json_object_iter(tiers); at; at = json_object_iter_next(tiers, at))
        SST_TRY(add_tier(draft, json_object_iter_key(at), json_object_iter_value(at)));
    return SST_OK;
}

sst_status sst_parse_json(sst_draft *draft, sst_span text) {
    if (!strstr(text.text, "\"tiers\""))
        return refuse_other_json();
    json_error_t error;
    errno = 0;
    json_t *root = json_loadb(text.text, text.length, JSON_REJECT_DUPLICATES, &error);
    /* Jansson takes some of its failures to allocate for bad syntax. */
    if (!root && errno == ENOMEM)
        return SST_NO_MEMORY();
    if (!root)
        return SST_FAIL(SST_ERROR_FORMAT, "line %d: its JSON is cut or damaged: %s", error.line,
                        error.text);
    sst_status status = add_tiers(draft, root);
    json_decref(root);
    return status;
}
