#include "io/labels/tier_names.h"

static const char SEPARATORS[] = " -_:/.()";

static bool is_named(sst_span text, const char *kinds) {
    return sst_span_among(sst_span_trim(text), kinds) != NULL;
}

static sst_span without_separators(sst_span text) {
    while (text.length > 0 && strchr(SEPARATORS, text.text[0]))
        text = sst_span_after(text, 1);
    while (text.length > 0 && strchr(SEPARATORS, text.text[text.length - 1]))
        text.length--;
    return text;
}

/* The last `mark` parts the name into `sides`. */
static bool split_at(sst_span name, const char *mark, sst_span sides[2]) {
    size_t length = strlen(mark);
    for (size_t end = name.length; end >= length; end--)
        if (memcmp(name.text + end - length, mark, length) == 0) {
            sides[0] = sst_span_trim((sst_span){name.text, end - length});
            sides[1] = sst_span_trim(sst_span_after(name, end));
            return true;
        }
    return false;
}

static bool split_loosely(sst_span whole, const char *kinds, sst_tier_name *name) {
    size_t last = whole.length, first = 0;
    while (last > 0 && !strchr(SEPARATORS, whole.text[last - 1]))
        last--;
    while (first < whole.length && !strchr(SEPARATORS, whole.text[first]))
        first++;
    if (is_named(sst_span_after(whole, last), kinds))
        *name =
            (sst_tier_name){without_separators((sst_span){whole.text, last}), SST_NAME_KIND_LAST};
    else if (is_named((sst_span){whole.text, first}, kinds))
        *name =
            (sst_tier_name){without_separators(sst_span_after(whole, first)), SST_NAME_KIND_FIRST};
    return name->form != SST_NAME_SURE;
}

bool sst_split_tier_name(const char *text, const char *kinds, sst_tier_name *name) {
    sst_span whole = sst_span_trim(sst_span_of(text)), sides[2];
    *name = (sst_tier_name){.speaker = {text, 0}};
    if (is_named(whole, kinds))
        return true;
    size_t kind = 0;
    if (split_at(whole, " - ", sides) || split_at(whole, "–", sides) || split_at(whole, "—", sides))
        kind = is_named(sides[1], kinds) || !is_named(sides[0], kinds);
    else if (!split_at(whole, "@", sides))
        return split_loosely(whole, kinds, name);
    name->speaker = sides[1 - kind];
    return is_named(sides[kind], kinds);
}
