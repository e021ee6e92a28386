/* ELAN's annotation files. An annotation points to two time slots or to a parent, which may come
 * later in the file, so all are gathered before any gets its times. */
#include "io/labels/draft.h"
#include "io/numbers.h"

#include <expat.h>
#include <math.h>
#include <stdio.h>

enum {
    DEEPEST_TIER = 64
};

/* A time slot or an annotation. Texts are offsets in the document's `texts`, where 0 is "". */
typedef struct item {
    size_t id, text;
    size_t links[2]; /* the ids of two slots, or of a parent */
    size_t tier;     /* SIZE_MAX for a slot */
    double time;     /* a slot's, in milliseconds, or NaN */
    bool is_part;    /* it is one of several that divide a parent's time */
    const char *key; /* the id, once the texts have stopped moving */
} item;

typedef struct document {
    sst_draft *draft;
    XML_Parser parser;
    sst_status status;
    sst_buffer texts;
    item *items;
    size_t count, capacity, first_tier;
    item **by_id;
    double origin; /* where the annotations' time starts in the audio */
    bool is_elan, has_audio, in_value;
} document;

bool sst_is_xml(sst_span text) {
    text = sst_span_trim(text);
    return sst_span_starts(text, "<?xml") || sst_span_starts(text, "<ANNOTATION_DOCUMENT");
}

static const char *attribute(const char **attributes, const char *name) {
    for (; *attributes; attributes += 2)
        if (strcmp(attributes[0], name) == 0)
            return attributes[1];
    return "";
}

static sst_status read_time(const document *d, const char *text, double *time) {
    if (!*text || sst_parse_number(text, strlen(text), time))
        return SST_OK;
    return SST_FAIL(SST_ERROR_FORMAT, "line %lu: the time \"%.*s\" is not a number",
                    (unsigned long)XML_GetCurrentLineNumber(d->parser),
                    SST_SHOWN(sst_span_of(text)));
}

static sst_status keep(document *d, const char *text, size_t *offset) {
    *offset = *text ? d->texts.size : 0;
    return *text ? sst_buffer_add(&d->texts, text, strlen(text) + 1) : SST_OK;
}

static sst_status add_item(document *d, const char **attributes, bool is_slot) {
    item made = {.tier = is_slot ? SIZE_MAX : d->draft->tier_count - 1, .time = NAN};
    const char *parent = attribute(attributes, "ANNOTATION_REF");
    if (!is_slot && d->draft->tier_count == d->first_tier)
        return SST_FAIL(SST_ERROR_FORMAT, "an annotation comes before any tier");
    made.is_part = *attribute(attributes, "PREVIOUS_ANNOTATION") != '\0';
    SST_TRY(read_time(d, attribute(attributes, "TIME_VALUE"), &made.time));
    SST_TRY(keep(d, attribute(attributes, is_slot ? "TIME_SLOT_ID" : "ANNOTATION_ID"), &made.id));
    SST_TRY(keep(d, *parent ? parent : attribute(attributes, "TIME_SLOT_REF1"), &made.links[0]));
    SST_TRY(keep(d, attribute(attributes, "TIME_SLOT_REF2"), &made.links[1]));
    SST_TRY(sst_reserve(&d->items, &d->capacity, d->count + 1, sizeof made));
    d->items[d->count++] = made;
    return SST_OK;
}

static sst_status open_element(document *d, const char *name, const char **attributes) {
    if (!d->is_elan && !(d->is_elan = strcmp(name, "ANNOTATION_DOCUMENT") == 0))
        return SST_FAIL(SST_ERROR_DATA, "it is XML, but not an ELAN file");
    if (strcmp(name, "TIME_SLOT") == 0)
        return add_item(d, attributes, true);
    if (strcmp(name, "ALIGNABLE_ANNOTATION") == 0 || strcmp(name, "REF_ANNOTATION") == 0)
        return add_item(d, attributes, false);
    if (strcmp(name, "TIER") == 0)
        return sst_draft_add_elan_tier(d->draft, attribute(attributes, "TIER_ID"),
                                       attribute(attributes, "PARTICIPANT"));
    if (strcmp(name, "ANNOTATION_VALUE") == 0 && d->count > 0) {
        d->items[d->count - 1].text = d->texts.size;
        d->in_value = true;
    }
    /* The first audio file counts or, failing one, the video. */
    if (strcmp(name, "MEDIA_DESCRIPTOR") != 0 || d->has_audio)
        return SST_OK;
    d->has_audio = strncmp(attribute(attributes, "MIME_TYPE"), "audio", 5) == 0;
    d->origin = 0;
    return read_time(d, attribute(attributes, "TIME_ORIGIN"), &d->origin);
}

static void note(document *d, sst_status status) {
    if (status != SST_OK)
        XML_StopParser(d->parser, XML_FALSE);
    d->status = status;
}

static void XMLCALL on_start(void *context, const char *name, const char **attributes) {
    document *d = context;
    if (d->status == SST_OK)
        note(d, open_element(d, name, attributes));
}

static void XMLCALL on_text(void *context, const char *text, int length) {
    document *d = context;
    if (d->status == SST_OK && d->in_value)
        note(d, sst_buffer_add(&d->texts, text, (size_t)length));
}

static void XMLCALL on_end(void *context, const char *name) {
    document *d = context;
    (void)name;
    on_text(d, "", 1);
    d->in_value = false;
}

static sst_status gather(document *d, sst_span text) {
    SST_TRY(sst_buffer_add(&d->texts, "", 1));
    XML_SetUserData(d->parser, d);
    XML_SetElementHandler(d->parser, on_start, on_end);
    XML_SetCharacterDataHandler(d->parser, on_text);
    /* Decoding can treble a file, and Expat counts in int. */
    if (text.length > SST_MAX_FILE_SIZE)
        return SST_FAIL(SST_ERROR_LIMIT, "its text is past the limit of %d bytes",
                        SST_MAX_FILE_SIZE);
    if (XML_Parse(d->parser, text.text, (int)text.length, XML_TRUE) == XML_STATUS_OK ||
        d->status != SST_OK)
        return d->status;
    if (XML_GetErrorCode(d->parser) == XML_ERROR_NO_MEMORY)
        return SST_NO_MEMORY();
    return SST_FAIL(SST_ERROR_FORMAT, "line %lu: its XML is cut or damaged: %s",
                    (unsigned long)XML_GetCurrentLineNumber(d->parser),
                    XML_ErrorString(XML_GetErrorCode(d->parser)));
}

static int compare_ids(const void *first, const void *second) {
    return strcmp((*(item *const *)first)->key, (*(item *const *)second)->key);
}

static const item *find(const document *d, size_t id) {
    const item wanted = {.key = d->texts.bytes + id}, *pointer = &wanted;
    item **found = id ? bsearch(&pointer, d->by_id, d->count, sizeof(item *), compare_ids) : NULL;
    return found ? *found : NULL;
}

/* False where ELAN would only share out a parent's time evenly. */
static bool find_times(const document *d, const item *of, double *start, double *end) {
    for (int depth = 0; of && !of->is_part && !of->links[1] && depth < DEEPEST_TIER; depth++)
        of = find(d, of->links[0]);
    const item *first = of ? find(d, of->links[0]) : NULL,
               *last = of ? find(d, of->links[1]) : NULL;
    *start = first ? (first->time + d->origin) / 1000 : NAN;
    *end = last ? (last->time + d->origin) / 1000 : NAN;
    return !isnan(*start + *end);
}

/* It stays, empty, under a name that tells why it cannot be used. */
static sst_status set_aside(document *d, size_t tier) {
    sst_draft *draft = d->draft;
    char name[100];
    snprintf(name, sizeof name, "%.*s (not aligned in time)",
             SST_SHOWN(sst_span_of(draft->texts.bytes + draft->tiers[tier].name)));
    draft->tiers[tier] = (sst_draft_tier){draft->texts.size, SST_POINT_TIER};
    return sst_add_normal_text(&draft->texts, sst_span_of(name));
}

static sst_status add_annotations(document *d) {
    d->by_id = sst_allocate(d->count, sizeof(item *));
    if (!d->by_id)
        return SST_NO_MEMORY();
    for (size_t i = 0; i < d->count; i++) {
        d->items[i].key = d->texts.bytes + d->items[i].id;
        d->by_id[i] = &d->items[i];
    }
    qsort(d->by_id, d->count, sizeof(item *), compare_ids);
    for (int pass = 0; pass < 2; pass++)
        for (size_t i = 0; i < d->count; i++) {
            const item *each = &d->items[i];
            double start, end;
            if (each->tier == SIZE_MAX || d->draft->tiers[each->tier].kind == SST_POINT_TIER)
                continue;
            if (!find_times(d, each, &start, &end))
                SST_TRY(set_aside(d, each->tier));
            else if (pass == 1)
                SST_TRY(sst_draft_add(d->draft, each->tier, start, end,
                                      sst_trimmed(d->texts.bytes + each->text), 0));
        }
    return SST_OK;
}

sst_status sst_parse_eaf(sst_draft *draft, sst_span text) {
    document d = {draft, XML_ParserCreate("UTF-8"), .first_tier = draft->tier_count};
    sst_status status = d.parser ? gather(&d, sst_span_trim(text)) : SST_NO_MEMORY();
    if (status == SST_OK)
        status = add_annotations(&d);
    XML_ParserFree(d.parser);
    free(d.texts.bytes);
    free(d.items);
    free(d.by_id);
    return status;
}
