/* Which tiers hold whose phones and words. */
#include <speechstruct/io/annotation.h>

#include "io/labels/tier_contents.h"
#include "io/labels/tier_names.h"
#include "io/paths.h"

enum {
    MOST_SPEAKERS = 1000, /* as they are searched in turn */
    MOST_LISTED = 24
};

/* The surer names first. */
static const char *const PHONE_NAMES[] = {
    "phones|phone|phon|phn|phonemes|phoneme|mau|phonalign|phonetic|phonèmes|phonème|fonemas|fones",
    "segments|segment|seg|sampa|ipa|arpabet", "vowels|vowel"};
static const char *const WORD_NAMES[] = {SST_WORD_TIERS, "ort|orthography|tokens"};

typedef struct choice {
    sst_span speaker;
    const sst_tier *tier;
    size_t rank;
    sst_name_form form;
    bool tied;
} choice;

typedef struct choices {
    choice items[MOST_SPEAKERS];
    size_t count;
} choices;

static choice *find_speaker(choices *list, sst_span speaker) {
    for (size_t i = 0; i < list->count; i++)
        if (sst_span_equals(list->items[i].speaker, speaker))
            return &list->items[i];
    return NULL;
}

/* Keeps each speaker's tier of the lowest rank. */
static sst_status offer(choices *list, const sst_tier *tier, sst_tier_name parts, size_t rank) {
    choice offered = {parts.speaker, tier, rank, parts.form, false};
    choice *held = find_speaker(list, parts.speaker);
    if (!held && list->count == MOST_SPEAKERS)
        return SST_FAIL(SST_ERROR_LIMIT, "it is past the limit of %d speakers", MOST_SPEAKERS);
    if (!held)
        list->items[list->count++] = offered;
    else if (rank < held->rank)
        *held = offered;
    else if (rank == held->rank)
        held->tied = true;
    return SST_OK;
}

/* The sounds of `tier` that come while `other` has one too, less those that do not. */
static long lead_of_shared(const sst_tier *tier, const sst_tier *other) {
    long lead = 0;
    for (size_t i = 0; i < sst_labels_count(tier->labels); i++) {
        const sst_interval *own = &sst_labels_intervals(tier->labels)[i];
        const sst_interval *then = sst_labels_at(other->labels, (own->start + own->end) / 2);
        if (!sst_label_is_pause(own->text))
            lead += then && !sst_label_is_pause(then->text) ? 1 : -1;
    }
    return lead;
}

static size_t doubt_of(const choice *item) {
    size_t ranks = item->form == SST_NAME_KIND_FIRST ? SST_COUNT_OF(PHONE_NAMES) : 0;
    return 2 * (ranks + item->rank) + (item->form != SST_NAME_SURE);
}

static bool is_sure_speaker(const choice *item) {
    return item->form == SST_NAME_SURE && item->speaker.length > 0;
}

/* Speakers take turns. So a tier of doubtful name that runs alongside a surer one is a second view
 * of the same speech, and two that are equally doubtful leave the choice open. */
static void drop_doubtful(choices *list) {
    bool dropped[MOST_SPEAKERS] = {false};
    for (size_t i = 0; i < list->count; i++) {
        choice *item = &list->items[i];
        for (size_t j = 0; j < list->count && !is_sure_speaker(item) && !dropped[i]; j++) {
            const choice *other = &list->items[j];
            if (doubt_of(other) < doubt_of(item))
                dropped[i] =
                    item->form == SST_NAME_SURE || lead_of_shared(item->tier, other->tier) >= 0;
            else if (j != i && doubt_of(other) == doubt_of(item) && item->form != SST_NAME_SURE)
                item->tied = item->tied || lead_of_shared(item->tier, other->tier) > 0;
        }
    }
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++)
        if (!dropped[i])
            list->items[kept++] = list->items[i];
    list->count = kept;
}

static sst_status choose_by_kind(const sst_annotation *annotation, const char *const *kinds,
                                 size_t ranks, choices *list) {
    const sst_tier *tier;
    sst_tier_name parts;
    for (size_t t = 0; (tier = sst_annotation_tier(annotation, t)); t++)
        for (size_t rank = 0; rank < ranks && !tier->points; rank++)
            if (sst_split_tier_name(tier->name, kinds[rank], &parts))
                SST_TRY(offer(list, tier, parts, rank));
    return SST_OK;
}

static sst_status offer_as_named(choices *list, const sst_tier *tier) {
    sst_tier_name parts;
    sst_split_tier_name(tier->name, PHONE_NAMES[0], &parts);
    return offer(list, tier, parts, 0);
}

static bool is_named_as_words(const sst_tier *tier) {
    sst_tier_name parts;
    return sst_split_tier_name(tier->name, WORD_NAMES[0], &parts);
}

/* Where names find nobody, or miss the speaker of a tier such as "Bo - phons". Tiers whose names
 * have no speaker's part may be named for their speakers alone. */
static sst_status choose_by_contents(const sst_annotation *annotation, choices *list) {
    size_t named = list->count;
    const sst_tier *tier;
    for (size_t t = 0; (tier = sst_annotation_tier(annotation, t)); t++) {
        sst_tier_name parts;
        sst_split_tier_name(tier->name, PHONE_NAMES[0], &parts);
        const choice *held = find_speaker(list, parts.speaker);
        bool holds, is_sure = parts.form == SST_NAME_SURE && parts.speaker.length > 0;
        if (is_named_as_words(tier) ||
            (named > 0 && (!is_sure || (held && held < list->items + named))))
            continue;
        SST_TRY(sst_tier_holds_phones(tier, &holds));
        if (!is_sure)
            parts.speaker = sst_trimmed(tier->name);
        if (!is_sure || named > 0)
            parts.form = is_sure ? SST_NAME_KIND_LAST : SST_NAME_KIND_FIRST;
        if (holds)
            SST_TRY(offer(list, tier, parts, SST_COUNT_OF(PHONE_NAMES)));
    }
    return SST_OK;
}

static sst_status choose_usual(const sst_annotation *annotation, choices *list) {
    SST_TRY(choose_by_kind(annotation, PHONE_NAMES, SST_COUNT_OF(PHONE_NAMES), list));
    SST_TRY(choose_by_contents(annotation, list));
    drop_doubtful(list);
    const sst_tier *tier, *only = NULL;
    for (size_t t = 0; list->count == 0 && (tier = sst_annotation_tier(annotation, t)); t++) {
        if (only && !tier->points)
            return SST_OK;
        only = tier->points ? only : tier;
    }
    return only && !is_named_as_words(only) ? offer_as_named(list, only) : SST_OK;
}

static sst_status choose_speaker(const sst_annotation *annotation, sst_span wanted, choices *list) {
    SST_TRY(choose_usual(annotation, list));
    const choice *found = find_speaker(list, wanted);
    for (size_t i = 0; !found && i < list->count; i++)
        if (sst_span_equals_in_any_case(list->items[i].speaker, wanted))
            found = &list->items[i];
    bool names_someone =
        found && !found->tied && (list->count > 1 || found->form != SST_NAME_KIND_FIRST);
    if (names_someone) {
        list->items[0] = *found;
        list->items[0].form = SST_NAME_SURE;
    }
    list->count = names_someone && wanted.length > 0;
    return SST_OK;
}

/* In "Ann - words", Ann is no kind of tier and "words" is nobody. */
static sst_status choose_kind(const sst_annotation *annotation, const char *kind, choices *list) {
    SST_TRY(choose_by_kind(annotation, &kind, 1, list));
    drop_doubtful(list);
    for (size_t i = 0; i < list->count; i++)
        if (list->items[i].form == SST_NAME_SURE &&
            sst_span_among(list->items[i].speaker, WORD_NAMES[0]))
            list->count = 0;
    return SST_OK;
}

/* `wanted` is in normal form. It is a speaker, unless it could be a tier's number; then a tier's
 * name, its number, or its kind. */
static sst_status choose_wanted(const sst_annotation *annotation, const char *wanted,
                                choices *list) {
    bool is_number = *wanted != '0' && wanted[strspn(wanted, "0123456789")] == '\0';
    const sst_tier *tier,
        *numbered =
            is_number ? sst_annotation_tier(annotation, strtoul(wanted, NULL, 10) - 1) : NULL;
    if (!numbered)
        SST_TRY(choose_speaker(annotation, sst_span_of(wanted), list));
    if (list->count > 0)
        return SST_OK;
    for (size_t t = 0; (tier = sst_annotation_tier(annotation, t)); t++)
        if (!tier->points && strcmp(tier->name, wanted) == 0)
            SST_TRY(offer_as_named(list, tier));
    if (list->count > 0)
        return SST_OK;
    if (numbered)
        return numbered->points ? SST_OK : offer_as_named(list, numbered);
    return choose_kind(annotation, wanted, list);
}

/* Follows the message with the tiers. */
static sst_status list_tiers(const sst_annotation *annotation) {
    size_t count = sst_annotation_tier_count(annotation);
    sst_fail(SST_ERROR_FORMAT, "%s; %s", sst_error_message(),
             count ? "choose one by name or number:" : "it has no tiers");
    for (size_t t = 0; t < sst_min_size(count, MOST_LISTED); t++) {
        const sst_tier *tier = sst_annotation_tier(annotation, t);
        sst_fail(SST_ERROR_FORMAT, "%s%s %zu \"%.*s\"%s", sst_error_message(), t ? "," : "", t + 1,
                 SST_SHOWN(sst_span_of(tier->name)), tier->points ? " (points)" : "");
    }
    if (count > MOST_LISTED)
        sst_fail(SST_ERROR_FORMAT, "%s and %zu more", sst_error_message(), count - MOST_LISTED);
    return SST_ERROR_FORMAT;
}

static sst_status choose_phones(const sst_annotation *annotation, const char *tier, choices *list) {
    if (!tier && sst_holds_statuses(annotation))
        return SST_FAIL(SST_ERROR_FORMAT,
                        "it holds the statuses of formant tracks, not phone labels");
    char *wanted = NULL;
    if (tier)
        SST_TRY(sst_text_normalise(tier, &wanted));
    sst_status status =
        tier ? choose_wanted(annotation, wanted, list) : choose_usual(annotation, list);
    free(wanted);
    SST_TRY(status);
    bool tied = false;
    for (size_t i = 0; i < list->count; i++)
        tied = tied || list->items[i].tied;
    if (list->count > 0 && !tied)
        return SST_OK;
    const char *how_many = tied ? "more than one" : "no";
    if (tier)
        sst_fail(SST_ERROR_FORMAT, "%s interval tier is named \"%s\"", how_many, tier);
    else
        sst_fail(SST_ERROR_FORMAT, "%s interval tier holds phones, by its name or its labels",
                 how_many);
    return list_tiers(annotation);
}

/* One block holds the array and then the speakers' names. */
static sst_status pair_up(const choices *phones, choices *words, sst_speaker_tiers **speakers) {
    size_t size = phones->count * sizeof **speakers;
    for (size_t i = 0; i < phones->count; i++)
        size += phones->items[i].speaker.length + 1;
    *speakers = sst_allocate(size, 1);
    if (!*speakers)
        return SST_NO_MEMORY();
    char *name = (char *)(*speakers + phones->count);
    for (size_t i = 0; i < phones->count; i++) {
        sst_span speaker = phones->items[i].speaker;
        const choice *word = find_speaker(words, speaker);
        if (!word && phones->count == 1 && words->count == 1 &&
            words->items[0].form != SST_NAME_KIND_FIRST &&
            (speaker.length == 0 || words->items[0].speaker.length == 0))
            word = &words->items[0];
        if (phones->count == 1 && phones->items[i].form == SST_NAME_KIND_FIRST)
            speaker.length = 0; /* alone, "phones_checked" names no one */
        (*speakers)[i] = (sst_speaker_tiers){name, phones->items[i].tier,
                                             word && !word->tied ? word->tier : NULL};
        memcpy(name, speaker.text, speaker.length);
        name += speaker.length + 1;
    }
    return SST_OK;
}

static sst_status choose(const sst_annotation *annotation, const char *tier, choices lists[2],
                         sst_speaker_tiers **speakers) {
    lists[0].count = lists[1].count = 0;
    SST_TRY(choose_phones(annotation, tier, &lists[0]));
    SST_TRY(choose_by_kind(annotation, WORD_NAMES, SST_COUNT_OF(WORD_NAMES), &lists[1]));
    return pair_up(&lists[0], &lists[1], speakers);
}

sst_status sst_annotation_speakers(const sst_annotation *annotation, const char *tier,
                                   sst_speaker_tiers **speakers, size_t *count) {
    if (speakers)
        *speakers = NULL;
    if (!annotation || !speakers || !count)
        return SST_FAIL(SST_ERROR_ARGUMENT, "finding speakers needs labels and a place for them");
    choices *lists = malloc(2 * sizeof *lists);
    sst_status status = lists ? choose(annotation, tier, lists, speakers) : SST_NO_MEMORY();
    *count = status == SST_OK ? lists[0].count : 0;
    free(lists);
    return sst_in_file(status, sst_annotation_path(annotation));
}
