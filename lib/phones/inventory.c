/* An alphabet is chosen by its posterior probability. Each label gives two kinds of evidence: how
 * well it is spelt in the alphabet, and whether it keeps a vowel's company or a consonant's. */
#include "base/memory.h"
#include "labels/labels.h"
#include "phones/alphabets.h"

#include <math.h>
#include <stdio.h>

/* How often a vowel and a consonant have a vowel next to them. */
static const double VOWEL_BESIDE_VOWEL = 0.15, CONSONANT_BESIDE_VOWEL = 0.9;
/* The difference in log probability within which a second alphabet is a doubt. */
static const double DOUBT = 4;

enum {
    MOST_LISTED = 12,
    MOST_JUDGED = 2000 /* different labels; a tier of more holds words */
};

typedef struct entry {
    char *label;
    size_t tokens, beside_vowel, apart; /* the last two leave out tokens with no neighbour */
    sst_phone_kind kind;                /* as the label reads alone */
} entry;

struct sst_inventory {
    entry *entries;
    size_t count, capacity;
    size_t *slots, slot_count; /* a hash table of indices plus one */
};

sst_status sst_inventory_new(sst_inventory **inventory) {
    if (!inventory)
        return SST_FAIL(SST_ERROR_ARGUMENT, "there is nowhere to store the inventory");
    *inventory = sst_allocate(1, sizeof **inventory);
    return *inventory ? SST_OK : SST_NO_MEMORY();
}

void sst_inventory_free(sst_inventory *inventory) {
    if (!inventory)
        return;
    for (size_t i = 0; i < inventory->count; i++)
        free(inventory->entries[i].label);
    free(inventory->entries);
    free(inventory->slots);
    free(inventory);
}

static size_t *find_slot(const sst_inventory *inventory, const char *label) {
    uint64_t hash = 14695981039346656037U; /* FNV-1a */
    for (const char *c = label; *c; c++)
        hash = (hash ^ (unsigned char)*c) * 1099511628211U;
    for (size_t i = (size_t)(hash >> 20);; i++) {
        size_t *slot = &inventory->slots[i & (inventory->slot_count - 1)];
        if (*slot == 0 || strcmp(inventory->entries[*slot - 1].label, label) == 0)
            return slot;
    }
}

static sst_status make_room(sst_inventory *inventory) {
    SST_TRY(sst_reserve(&inventory->entries, &inventory->capacity, inventory->count + 1,
                        sizeof(entry)));
    if (2 * inventory->count < inventory->slot_count)
        return SST_OK;
    size_t slot_count = sst_max_size(128, 2 * inventory->slot_count);
    size_t *slots = sst_allocate(slot_count, sizeof *slots);
    if (!slots)
        return SST_NO_MEMORY();
    free(inventory->slots);
    inventory->slots = slots;
    inventory->slot_count = slot_count;
    for (size_t i = 0; i < inventory->count; i++)
        *find_slot(inventory, inventory->entries[i].label) = i + 1;
    return SST_OK;
}

static sst_status count_label(sst_inventory *inventory, const char *label, size_t tokens,
                              size_t *index) {
    SST_TRY(make_room(inventory));
    size_t *slot = find_slot(inventory, label);
    if (*slot == 0) {
        double cost;
        entry made = {strdup(label), .kind = sst_phone_parse(label, SST_ALPHABET_AUTO, &cost).kind};
        if (!made.label)
            return SST_NO_MEMORY();
        /* These are the very letters in dispute, so they vouch for no neighbour. */
        if (sst_span_among(sst_trimmed(label), "y|v|q") && made.kind == SST_PHONE_VOWEL)
            made.kind = SST_PHONE_UNKNOWN;
        inventory->entries[inventory->count] = made;
        *slot = ++inventory->count;
    }
    *index = *slot - 1;
    inventory->entries[*index].tokens += tokens;
    return SST_OK;
}

sst_status sst_inventory_add_label(sst_inventory *inventory, const char *label, size_t count) {
    if (!inventory || !label)
        return SST_FAIL(SST_ERROR_ARGUMENT, "counting a label needs an inventory and the label");
    size_t index;
    return count > 0 ? count_label(inventory, label, count, &index) : SST_OK;
}

static void note_company(entry *of, sst_phone_kind before, sst_phone_kind after) {
    if (before == SST_PHONE_VOWEL || after == SST_PHONE_VOWEL)
        of->beside_vowel++;
    else if (before == SST_PHONE_CONSONANT || after == SST_PHONE_CONSONANT)
        of->apart++;
}

sst_status sst_inventory_add(sst_inventory *inventory, const sst_labels *phones) {
    if (!inventory || !phones)
        return SST_FAIL(SST_ERROR_ARGUMENT, "counting labels needs an inventory and a tier");
    const sst_interval *intervals = sst_labels_intervals(phones);
    sst_phone_kind before = SST_PHONE_PAUSE;
    for (size_t i = 0, last = 0, index; i < sst_labels_count(phones); i++, last = index) {
        SST_TRY(count_label(inventory, intervals[i].text, 1, &index));
        entry *entries = inventory->entries;
        bool follows = i > 0 && intervals[i].start < intervals[i - 1].end + 0.001;
        if (i > 0)
            note_company(&entries[last], before, follows ? entries[index].kind : SST_PHONE_PAUSE);
        before = follows ? entries[last].kind : SST_PHONE_PAUSE;
        if (i + 1 == sst_labels_count(phones))
            note_company(&entries[index], before, SST_PHONE_PAUSE);
    }
    return SST_OK;
}

size_t sst_inventory_count(const sst_inventory *inventory) {
    return inventory->count;
}

const char *sst_inventory_label(const sst_inventory *inventory, size_t index, size_t *tokens) {
    if (tokens)
        *tokens = index < inventory->count ? inventory->entries[index].tokens : 0;
    return index < inventory->count ? inventory->entries[index].label : NULL;
}

static double company_cost(const entry *of, double beside_vowel) {
    double seen = (double)(of->beside_vowel + of->apart);
    return seen > 0 ? -((double)of->beside_vowel * log(beside_vowel) +
                        (double)of->apart * log(1 - beside_vowel)) /
                          seen
                    : 0;
}

/* Tokens of one label are far from independent, so they count by their logarithm: a little for
 * spelling, and more for company, which differs from one to the next. Whole thousandths make the
 * sum the same in any order. */
static int64_t label_cost(const entry *of, sst_alphabet alphabet) {
    double cost, as_vowel = company_cost(of, VOWEL_BESIDE_VOWEL),
                 as_consonant = company_cost(of, CONSONANT_BESIDE_VOWEL);
    sst_phone_kind kind = sst_phone_parse(of->label, alphabet, &cost).kind;
    double company = kind == SST_PHONE_VOWEL       ? as_vowel
                     : kind == SST_PHONE_CONSONANT ? as_consonant
                                                   : fmin(as_vowel, as_consonant);
    double repeats = log((double)of->tokens);
    return llround(1000 * (cost * (1 + repeats) + company * (1 + 2.5 * repeats)));
}

static bool comes_before(const entry *a, const entry *b) {
    return a->tokens != b->tokens ? a->tokens > b->tokens : strcmp(a->label, b->label) < 0;
}

/* The most frequent label that both alphabets know, and only one takes for a vowel. */
static const entry *find_dispute(const sst_inventory *inventory, sst_alphabet a, sst_alphabet b) {
    const entry *found = NULL;
    for (size_t i = 0; i < inventory->count; i++) {
        const entry *each = &inventory->entries[i];
        double cost;
        sst_phone_kind in_a = sst_phone_parse(each->label, a, &cost).kind,
                       in_b = sst_phone_parse(each->label, b, &cost).kind;
        if (in_a != SST_PHONE_UNKNOWN && in_b != SST_PHONE_UNKNOWN &&
            (in_a == SST_PHONE_VOWEL) != (in_b == SST_PHONE_VOWEL) &&
            (!found || comes_before(each, found)))
            found = each;
    }
    return found;
}

/* An alphabet is dropped as soon as it has fallen out of doubt. */
static sst_alphabet weigh(const sst_inventory *inventory, int64_t costs[SST_ALPHABET_COUNT]) {
    size_t least_tokens = inventory->count > MOST_JUDGED ? 2 : 1;
    sst_alphabet best = SST_ALPHABET_AUTO;
    costs[best] = INT64_MAX / 2;
    for (sst_alphabet a = SST_ALPHABET_IPA; (size_t)a < SST_ALPHABET_COUNT; a++) {
        costs[a] = llround(1000 * sst_phone_sets[a].rarity);
        for (size_t i = 0; i < inventory->count && costs[a] < costs[best] + 1000 * (int64_t)DOUBT;
             i++)
            if (inventory->entries[i].tokens >= least_tokens)
                costs[a] += label_cost(&inventory->entries[i], a);
        if (costs[a] < costs[best])
            best = a;
    }
    return best;
}

sst_alphabet sst_inventory_alphabet(const sst_inventory *inventory, char *doubt, size_t size) {
    int64_t costs[SST_ALPHABET_COUNT];
    sst_alphabet best = weigh(inventory, costs);
    int64_t nearest = costs[best] + 1000 * (int64_t)DOUBT;
    if (size > 0)
        doubt[0] = '\0';
    for (sst_alphabet a = SST_ALPHABET_IPA; size > 0 && (size_t)a < SST_ALPHABET_COUNT; a++) {
        const entry *disputed = costs[a] < nearest ? find_dispute(inventory, best, a) : NULL;
        if (!disputed)
            continue;
        nearest = costs[a];
        bool is_vowel = sst_phone_read(disputed->label, best).kind == SST_PHONE_VOWEL;
        snprintf(doubt, size,
                 "the labels are read as %s, in which \"%s\" is %s vowel, but they fit %s too, in "
                 "which it is%s",
                 sst_alphabet_name(best), disputed->label, is_vowel ? "a" : "not a",
                 sst_alphabet_name(a), is_vowel ? " not" : "");
    }
    return best;
}

size_t sst_inventory_unknown(const sst_inventory *inventory, sst_alphabet alphabet, char *list,
                             size_t size) {
    const entry *first[MOST_LISTED + 1];
    size_t count = 0, used = 0, listed = 0;
    for (size_t i = 0; i < inventory->count; i++) {
        const entry *each = &inventory->entries[i];
        double cost;
        if (sst_phone_parse(each->label, alphabet, &cost).kind != SST_PHONE_UNKNOWN)
            continue;
        size_t place = sst_min_size(count++, MOST_LISTED);
        for (; place > 0 && comes_before(each, first[place - 1]); place--)
            first[place] = first[place - 1];
        first[place] = each;
    }
    if (size == 0)
        return count;
    list[0] = '\0';
    for (const size_t ending = 32; listed < sst_min_size(count, MOST_LISTED); listed++) {
        char item[100];
        sst_span label = sst_span_of(first[listed]->label);
        size_t length = (size_t)snprintf(item, sizeof item, "%s\"%.*s\" (%zu)", listed ? ", " : "",
                                         SST_SHOWN(label), first[listed]->tokens);
        if (used + length + ending > size)
            break;
        memcpy(list + used, item, length + 1);
        used += length;
    }
    if (listed < count)
        snprintf(list + used, size - used, listed ? " and %zu more" : "%zu labels", count - listed);
    return count;
}

sst_status sst_labels_alphabet(const sst_labels *labels, sst_alphabet *alphabet) {
    if (!labels || !alphabet)
        return SST_FAIL(SST_ERROR_ARGUMENT, "finding an alphabet needs a tier and a place for it");
    *alphabet = sst_labels_given_alphabet(labels);
    if (*alphabet != SST_ALPHABET_AUTO)
        return SST_OK;
    sst_inventory *inventory;
    SST_TRY(sst_inventory_new(&inventory));
    sst_status status = sst_inventory_add(inventory, labels);
    if (status == SST_OK)
        *alphabet = sst_inventory_alphabet(inventory, NULL, 0);
    sst_inventory_free(inventory);
    return status;
}
