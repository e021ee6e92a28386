#include "io/labels/tier_contents.h"

#include "base/memory.h"
#include "base/span.h"

static const double MOSTLY = 0.8;

static bool is_of_phones(const sst_inventory *inventory) {
    sst_alphabet alphabet = sst_inventory_alphabet(inventory, NULL, 0);
    size_t tokens, by_kind[SST_PHONE_NOISE + 1] = {0};
    bool has_letters = false; /* ToBI's break indices would pass for DISC's diphthongs */
    const char *label;
    for (size_t i = 0; (label = sst_inventory_label(inventory, i, &tokens)); i++) {
        sst_phone_kind kind = sst_phone_read(label, alphabet).kind;
        by_kind[kind] += tokens;
        has_letters |= kind == SST_PHONE_VOWEL && label[strspn(label, "0123456789")] != '\0';
    }
    size_t phones = by_kind[SST_PHONE_VOWEL] + by_kind[SST_PHONE_CONSONANT];
    return has_letters && (double)phones >= MOSTLY * (double)(phones + by_kind[SST_PHONE_UNKNOWN]);
}

sst_status sst_tier_holds_phones(const sst_tier *tier, bool *holds) {
    sst_inventory *inventory;
    SST_TRY(sst_inventory_new(&inventory));
    sst_status status = sst_inventory_add(inventory, tier->labels);
    *holds = status == SST_OK && !tier->points && is_of_phones(inventory);
    sst_inventory_free(inventory);
    return status;
}

bool sst_holds_statuses(const sst_annotation *annotation) {
    const sst_tier *first = sst_annotation_tier(annotation, 0),
                   *second = sst_annotation_tier(annotation, 1);
    if (!first || strcmp(first->name, "status") != 0 || sst_annotation_tier_count(annotation) > 2 ||
        (second && strcmp(second->name, "phones") != 0))
        return false;
    for (size_t i = 0; i < sst_labels_count(first->labels); i++) {
        const char *text = sst_labels_intervals(first->labels)[i].text;
        if (*text && !sst_span_among(sst_span_of(text), "measured|inferred|none"))
            return false;
    }
    return true;
}
