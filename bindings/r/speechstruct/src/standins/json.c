/* A reader of JSON (RFC 8259). Strings are unescaped in place, in the root's copy of the text. */
#include "jansson.h"

#include "base/memory.h"
#include "io/numbers.h"
#include "unistr.h"

enum {
    DEEPEST = 256
};

struct json_t {
    char type; /* its first character; '0' for any number */
    double number;
    const char *key, *string;
    json_t *items;
    size_t count;
    char *copy; /* in the root */
};

typedef struct reader {
    char *at;
    json_error_t *error;
} reader;

static bool refuse(reader *from, const char *why) {
    from->error->text = why;
    return false;
}

static bool takes(reader *from, const char *word) {
    for (; *from->at && strchr(" \t\r\n", *from->at); from->at++)
        from->error->line += *from->at == '\n';
    bool found = strncmp(from->at, word, strlen(word)) == 0;
    from->at += found ? strlen(word) : 0;
    return found;
}

/* 0 if there is no \uXXXX here. */
static ucs4_t take_unit(reader *from) {
    char digits[5] = "";
    if (strncmp(from->at, "\\u", 2) != 0 || strspn(from->at + 2, "0123456789abcdefABCDEF") < 4)
        return 0;
    memcpy(digits, from->at + 2, 4);
    from->at += 6;
    return (ucs4_t)strtoul(digits, NULL, 16);
}

static ucs4_t take_escape(reader *from) {
    static const char letters[] = "\"\\/bfnrt", meanings[] = "\"\\/\b\f\n\r\t";
    const char *letter = from->at[1] ? strchr(letters, from->at[1]) : NULL;
    if (letter) {
        from->at += 2;
        return (ucs4_t)meanings[letter - letters];
    }
    ucs4_t high = take_unit(from);
    if (high >> 10 != 0xd800 >> 10)
        return high;
    ucs4_t low = take_unit(from);
    return low >> 10 == 0xdc00 >> 10 ? 0x10000 + ((high & 0x3ff) << 10 | (low & 0x3ff)) : 0;
}

static bool read_string(reader *from, const char **string) {
    if (!takes(from, "\""))
        return refuse(from, "a string was expected");
    char *out = from->at;
    for (*string = out; *from->at != '"';) {
        if ((unsigned char)*from->at < ' ')
            return refuse(from, "a string does not end");
        if (*from->at != '\\') {
            *out++ = *from->at++;
            continue;
        }
        ucs4_t c = take_escape(from);
        int length = c ? u8_uctomb((uint8_t *)out, c, 4) : -1;
        if (length < 0)
            return refuse(from, "an escape is invalid");
        out += length;
    }
    *out = '\0';
    from->at++;
    return true;
}

static int compare_keys(const void *first, const void *second) {
    return strcmp(((const json_t *)first)->key, ((const json_t *)second)->key);
}

static bool has_distinct_keys(reader *from, const json_t *object) {
    json_t *sorted = sst_allocate(object->count, sizeof *sorted);
    if (!sorted)
        return refuse(from, "out of memory");
    qsort(memcpy(sorted, object->items, object->count * sizeof *sorted), object->count,
          sizeof *sorted, compare_keys);
    size_t i = 1;
    while (i < object->count && compare_keys(&sorted[i - 1], &sorted[i]) != 0)
        i++;
    free(sorted);
    return i == object->count || refuse(from, "duplicate object key");
}

// NOLINTBEGIN(misc-no-recursion): no deeper than DEEPEST
static bool read_value(reader *from, json_t *value, int depth);

static bool read_items(reader *from, json_t *value, int depth) {
    bool keyed = value->type == '{';
    size_t capacity = 0;
    if (takes(from, keyed ? "}" : "]"))
        return true;
    do {
        if (sst_reserve(&value->items, &capacity, value->count + 1, sizeof *value) != SST_OK)
            return refuse(from, "out of memory");
        json_t *item = memset(&value->items[value->count++], 0, sizeof *item);
        if (keyed && !(read_string(from, &item->key) &&
                       (takes(from, ":") || refuse(from, "':' was expected"))))
            return false;
        if (!read_value(from, item, depth + 1))
            return false;
    } while (takes(from, ","));
    if (!takes(from, keyed ? "}" : "]"))
        return refuse(from, "',' or a closing bracket was expected");
    return !keyed || has_distinct_keys(from, value);
}

static bool read_value(reader *from, json_t *value, int depth) {
    if (takes(from, "true") || takes(from, "false") || takes(from, "null"))
        return true;
    value->type = *from->at;
    if (takes(from, "{") || takes(from, "["))
        return depth < DEEPEST ? read_items(from, value, depth) : refuse(from, "it is too deep");
    if (value->type == '"')
        return read_string(from, &value->string);
    size_t length = strspn(from->at, "+-.0123456789eE");
    value->type = '0';
    from->at += length;
    return (length && sst_parse_number(from->at - length, length, &value->number)) ||
           refuse(from, "a value was expected");
}

static void free_items(json_t *value) {
    for (size_t i = 0; i < value->count; i++)
        free_items(&value->items[i]);
    free(value->items);
}
// NOLINTEND(misc-no-recursion)

void json_decref(json_t *root) {
    if (!root)
        return;
    free_items(root);
    free(root->copy);
    free(root);
}

json_t *json_loadb(const char *text, size_t length, size_t flags, json_error_t *error) {
    (void)flags;
    *error = (json_error_t){1, "out of memory"};
    json_t *root = calloc(1, sizeof *root);
    if (root && (root->copy = calloc(length + 1, 1))) {
        reader from = {memcpy(root->copy, text, length), error};
        if (read_value(&from, root, 0) && takes(&from, "") &&
            (!*from.at || refuse(&from, "text follows the end")))
            return root;
    }
    json_decref(root);
    return NULL;
}

bool json_is_array(const json_t *value) {
    return value && value->type == '[';
}

bool json_is_object(const json_t *value) {
    return value && value->type == '{';
}

bool json_is_number(const json_t *value) {
    return value && value->type == '0';
}

bool json_is_string(const json_t *value) {
    return value && value->string;
}

double json_number_value(const json_t *value) {
    return value ? value->number : 0;
}

const char *json_string_value(const json_t *value) {
    return value ? value->string : NULL;
}

size_t json_array_size(const json_t *array) {
    return json_is_array(array) ? array->count : 0;
}

json_t *json_array_get(const json_t *array, size_t index) {
    return index < json_array_size(array) ? &array->items[index] : NULL;
}

json_t *json_object_get(const json_t *object, const char *key) {
    for (size_t i = 0; json_is_object(object) && i < object->count; i++)
        if (strcmp(object->items[i].key, key) == 0)
            return &object->items[i];
    return NULL;
}

void *json_object_iter(json_t *object) {
    return json_is_object(object) ? object->items : NULL;
}

void *json_object_iter_next(json_t *object, void *member) {
    json_t *next = (json_t *)member + 1;
    return next < object->items + object->count ? next : NULL;
}

const char *json_object_iter_key(void *member) {
    return ((json_t *)member)->key;
}

json_t *json_object_iter_value(void *member) {
    return member;
}
