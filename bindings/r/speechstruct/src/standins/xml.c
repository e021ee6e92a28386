/* A reader of XML's elements, attributes and text. They are cut out in place, in a copy. */
#include "expat.h"

#include "base/memory.h"
#include "unistr.h"

#include <stdbool.h>

#define BLANKS " \t\r\n"

typedef struct names {
    const char **items;
    size_t count, capacity;
} names;

struct XML_ParserStruct {
    void *context;
    XML_StartElementHandler on_start;
    XML_EndElementHandler on_end;
    XML_CharacterDataHandler on_text;
    enum XML_Error error;
    const char *original;
    char *copy, *at;
    names open, attributes;
    bool has_root;
};

static void refuse(XML_Parser parser, enum XML_Error error) {
    parser->error = parser->error ? parser->error : error;
}

static void add(XML_Parser parser, names *list, const char *name) {
    if (sst_reserve((void *)&list->items, &list->capacity, list->count + 1, sizeof name) == SST_OK)
        list->items[list->count++] = name;
    else
        refuse(parser, XML_ERROR_NO_MEMORY);
}

static bool takes(XML_Parser parser, const char *word) {
    bool found = strncmp(parser->at, word, strlen(word)) == 0;
    parser->at += found ? strlen(word) : 0;
    return found;
}

static void expect(XML_Parser parser, const char *word) {
    parser->at += strspn(parser->at, BLANKS);
    if (!takes(parser, word))
        refuse(parser, XML_ERROR_INVALID_TOKEN);
    parser->at += *word == '=' ? strspn(parser->at, BLANKS) : 0;
}

/* The length of what it passes over, before `end`. */
static int skip_past(XML_Parser parser, const char *end) {
    char *start = parser->at, *found = strstr(start, end);
    if (!found)
        refuse(parser, XML_ERROR_INVALID_TOKEN);
    else
        parser->at = found + strlen(end);
    return found ? (int)(found - start) : 0;
}

/* What follows an ampersand; 0 if it is no reference. */
static ucs4_t take_reference(XML_Parser parser) {
    static const char *const entities[] = {"<lt;", ">gt;", "&amp;", "\"quot;", "'apos;"};
    for (size_t i = 0; i < sizeof entities / sizeof *entities; i++)
        if (takes(parser, entities[i] + 1))
            return (ucs4_t)entities[i][0];
    if (!takes(parser, "#"))
        return 0;
    int base = takes(parser, "x") ? 16 : 10;
    unsigned long code = strtoul(parser->at, &parser->at, base);
    return code < 0x110000 && takes(parser, ";") ? (ucs4_t)code : 0;
}

/* Unescapes the text up to a tag or, in an attribute, its `quote`. Gives the new end. */
static char *take_text(XML_Parser parser, char quote) {
    char *out = parser->at;
    while (!parser->error && *parser->at && *parser->at != '<' && *parser->at != quote) {
        char c = *parser->at++;
        if (c != '&') {
            *out++ = (char)(quote && strchr(BLANKS, c) ? ' ' : c);
            continue;
        }
        ucs4_t code = take_reference(parser);
        int length = code ? u8_uctomb((uint8_t *)out, code, 4) : -1;
        if (length < 0)
            refuse(parser, XML_ERROR_UNDEFINED_ENTITY);
        else
            out += length;
    }
    return out;
}

/* It moves back over the character before it, to make room for its zero. */
static const char *take_name(XML_Parser parser) {
    size_t length = strcspn(parser->at, BLANKS "<>/=\"'&!");
    char *name = memmove(parser->at - 1, parser->at, length);
    name[length] = '\0';
    parser->at += length;
    if (!length)
        refuse(parser, XML_ERROR_INVALID_TOKEN);
    return name;
}

static void take_attribute(XML_Parser parser) {
    add(parser, &parser->attributes, take_name(parser));
    expect(parser, "=");
    const char *quote = *parser->at == '"' ? "\"" : "'";
    expect(parser, quote);
    add(parser, &parser->attributes, parser->at);
    char *end = take_text(parser, *quote);
    expect(parser, quote);
    *end = '\0';
}

static void take_start_tag(XML_Parser parser) {
    if (parser->has_root && !parser->open.count)
        refuse(parser, XML_ERROR_INVALID_TOKEN);
    parser->has_root = true;
    const char *name = take_name(parser);
    parser->attributes.count = 0;
    for (size_t gap; !parser->error && (gap = strspn(parser->at, BLANKS));) {
        parser->at += gap;
        if (!strchr("/>", *parser->at))
            take_attribute(parser);
    }
    add(parser, &parser->attributes, NULL);
    bool is_empty = takes(parser, "/");
    expect(parser, ">");
    if (!parser->error)
        parser->on_start(parser->context, name, parser->attributes.items);
    if (!is_empty)
        add(parser, &parser->open, name);
    else if (!parser->error)
        parser->on_end(parser->context, name);
}

static void take_end_tag(XML_Parser parser) {
    const char *name = take_name(parser);
    expect(parser, ">");
    if (!parser->open.count || strcmp(name, parser->open.items[--parser->open.count]) != 0)
        refuse(parser, XML_ERROR_TAG_MISMATCH);
    if (!parser->error)
        parser->on_end(parser->context, name);
}

static void take_next(XML_Parser parser) {
    const char *start = parser->at;
    if (takes(parser, "<?")) {
        skip_past(parser, "?>");
    } else if (takes(parser, "<!--")) {
        skip_past(parser, "-->");
    } else if (takes(parser, "<![CDATA[")) {
        start = parser->at;
        parser->on_text(parser->context, start, skip_past(parser, "]]>"));
    } else if (takes(parser, "</")) {
        take_end_tag(parser);
    } else if (takes(parser, "<")) {
        take_start_tag(parser);
    } else if (parser->open.count) {
        parser->on_text(parser->context, start, (int)(take_text(parser, '\0') - start));
    } else if ((parser->at += strspn(start, BLANKS)) == start) {
        refuse(parser, XML_ERROR_INVALID_TOKEN);
    }
}

int XML_Parse(XML_Parser parser, const char *text, int length, int is_final) {
    (void)is_final;
    parser->original = text;
    parser->at = parser->copy = calloc((size_t)length + 1, 1);
    if (parser->copy)
        memcpy(parser->copy, text, (size_t)length);
    else
        refuse(parser, XML_ERROR_NO_MEMORY);
    while (parser->at && !parser->error && *parser->at)
        take_next(parser);
    if (!parser->has_root || parser->open.count)
        refuse(parser, XML_ERROR_NO_ELEMENTS);
    return !parser->error;
}

XML_Parser XML_ParserCreate(const char *encoding) {
    (void)encoding;
    return calloc(1, sizeof(struct XML_ParserStruct));
}

void XML_ParserFree(XML_Parser parser) {
    if (!parser)
        return;
    free(parser->copy);
    free((void *)parser->open.items);
    free((void *)parser->attributes.items);
    free(parser);
}

void XML_SetUserData(XML_Parser parser, void *context) {
    parser->context = context;
}

void XML_SetElementHandler(XML_Parser parser, XML_StartElementHandler start,
                           XML_EndElementHandler end) {
    parser->on_start = start;
    parser->on_end = end;
}

void XML_SetCharacterDataHandler(XML_Parser parser, XML_CharacterDataHandler handler) {
    parser->on_text = handler;
}

void XML_StopParser(XML_Parser parser, int resumable) {
    (void)resumable;
    refuse(parser, XML_ERROR_ABORTED);
}

unsigned long XML_GetCurrentLineNumber(XML_Parser parser) {
    unsigned long line = 1;
    for (ptrdiff_t i = 0; i < parser->at - parser->copy; i++)
        line += parser->original[i] == '\n';
    return line;
}

enum XML_Error XML_GetErrorCode(XML_Parser parser) {
    return parser->error;
}

const char *XML_ErrorString(enum XML_Error error) {
    static const char *const reasons[] = {"no error",       "out of memory",    "not well-formed",
                                          "mismatched tag", "undefined entity", "no element found",
                                          "parsing aborted"};
    return reasons[error];
}
