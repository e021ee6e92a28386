/* Rules that recode a vowel by its context, and place its measurement point. */
#include "base/span.h"
#include "vowels/table.h"

static const sst_vowel_rule fave[] = {
    {.vowel = "AY EY aɪ eɪ aj ej", .point = SST_POINT_F1_MAX},
    {.vowel = "AW OW aʊ oʊ əʊ aw ow əw", .point = SST_POINT_BEFORE_F1_MAX},
    {.vowel = "UW u uː ʉ ʉː", .previous = "alveolar", .point = SST_POINT_FRACTION},
    {.point = SST_POINT_FRACTION, .fraction = 1.0 / 3}};

const sst_vowel_rule *sst_fave_rules(size_t *count) {
    *count = sizeof fave / sizeof *fave;
    return fave;
}

sst_status sst_rules_check(const sst_vowels_options *options) {
    if (options->rule_count > 0 && !options->rules)
        return SST_FAIL(SST_ERROR_ARGUMENT, "the rules are missing");
    for (size_t i = 0; i < options->rule_count; i++) {
        const sst_vowel_rule *rule = &options->rules[i];
        if (!sst_point_kind_name(rule->point) || !(rule->fraction >= 0 && rule->fraction <= 1))
            return SST_FAIL(SST_ERROR_ARGUMENT, "rule %zu has no point within the vowel", i + 1);
    }
    return SST_OK;
}

/* What a condition is put to. */
typedef struct subject {
    const char *text;
    sst_phone phone;
    bool any_case, beyond_word;
    const char *alias; /* a further name, or NULL */
} subject;

typedef bool item_test(sst_span item, const subject *of);

static bool is_text(sst_span item, const subject *of) {
    return sst_span_equals_in_any_case(item, sst_trimmed(of->text));
}

static bool is_in_classes(sst_span item, uint64_t classes) {
    while (item.length > 0) {
        char name[24] = "";
        const char *plus = memchr(item.text, '+', item.length);
        size_t length = plus ? (size_t)(plus - item.text) : item.length;
        memcpy(name, item.text, sst_min_size(length, sizeof name - 1));
        if (!(classes & sst_phone_class(name)))
            return false;
        item = sst_span_after(item, length + (plus != NULL));
    }
    return true;
}

static bool is_phone(sst_span item, const subject *of) {
    sst_span symbol = {of->phone.symbol, of->phone.symbol_length}, label = sst_trimmed(of->text);
    bool (*equal)(sst_span, sst_span) =
        of->any_case ? sst_span_equals_in_any_case : sst_span_equals;
    return equal(item, symbol) || equal(item, label) || sst_span_is(item, of->phone.ipa) ||
           (of->alias && sst_span_is(item, of->alias)) || is_in_classes(item, of->phone.classes);
}

static bool is_neighbour(sst_span item, const subject *of) {
    if (item.text[0] != '#')
        return !of->beyond_word && is_phone(item, of);
    return of->beyond_word && (item.length == 1 || is_phone(sst_span_after(item, 1), of));
}

static bool meets(const char *condition, item_test *test, const subject *of) {
    const char *const separators = " ,\t";
    const char *at = condition ? condition + strspn(condition, separators) : "";
    if (!*at)
        return true;
    bool negated = *at == '!';
    for (at += negated; *(at += strspn(at, separators));) {
        sst_span item = {at, strcspn(at, separators)};
        if (test(item, of))
            return !negated;
        at += item.length;
    }
    return negated;
}

static subject subject_of(sst_neighbour phone, sst_alphabet alphabet) {
    return (subject){phone.label, sst_phone_read(phone.label, alphabet),
                     alphabet == SST_ALPHABET_ARPABET, phone.beyond_word, NULL};
}

void sst_rules_apply(const sst_vowels_options *options, const sst_vowel_context *context,
                     sst_vowel *vowel) {
    vowel->recoding_rule = vowel->point_rule = -1;
    if (options->rule_count == 0)
        return;
    subject own = subject_of((sst_neighbour){vowel->phone, false}, context->alphabet);
    subject previous = subject_of(context->previous, context->alphabet);
    subject next = subject_of(context->next, context->alphabet);
    subject word = {.text = vowel->word};
    subject stress = {.text = (const char *[]){"", "0", "1", "2"}[vowel->stress + 1]};
    int *found[] = {&vowel->recoding_rule, &vowel->point_rule};
    for (size_t pass = 0; pass < 2; pass++) {
        for (size_t i = 0; i < options->rule_count && *found[pass] < 0; i++) {
            const sst_vowel_rule *rule = &options->rules[i];
            bool offers =
                pass == 0 ? rule->recode && *rule->recode : rule->point != SST_POINT_UNSET;
            if (offers && meets(rule->vowel, is_phone, &own) && meets(rule->word, is_text, &word) &&
                meets(rule->stress, is_text, &stress) &&
                meets(rule->previous, is_neighbour, &previous) &&
                meets(rule->next, is_neighbour, &next))
                *found[pass] = (int)i;
        }
        if (vowel->recoding_rule >= 0)
            own.alias = vowel->symbol = options->rules[vowel->recoding_rule].recode;
    }
}
