/* From a label as people write it to a state of the model. */
#include "phones/alphabets.h"
#include "phones/ipa.h"
#include "vtr/english.h"
#include "vtr/model.h"

static int find_named(const sst_model *model, sst_span name, bool any_case) {
    for (size_t s = 1; s < model->state_count; s++) {
        sst_span own = sst_span_of(model->states[s].name);
        if (any_case ? sst_span_equals_in_any_case(own, name) : sst_span_equals(own, name))
            return (int)s;
    }
    return -1;
}

/* The state whose name is the same sound in `alphabet`, or failing that has the same letters. */
static int find_sound(const sst_model *model, const char *ipa, const char *letters,
                      sst_alphabet alphabet) {
    int near = -1;
    for (size_t s = 1; s < model->state_count; s++) {
        double cost;
        sst_phone own = sst_phone_parse(model->states[s].name, alphabet, &cost);
        if (strcmp(own.ipa, ipa) == 0)
            return (int)s;
        char own_letters[SST_IPA_SIZE];
        sst_ipa_letters(own.ipa, own_letters);
        if (near < 0 && strcmp(own_letters, letters) == 0)
            near = (int)s;
    }
    return near;
}

/* No other alphabet has these. */
static bool is_named_in_arpabet(const sst_model *model) {
    return find_named(model, sst_span_of("ih"), true) >= 0 ||
           find_named(model, sst_span_of("eh"), true) >= 0;
}

/* Training gives a state the spelling of its corpus, whatever the other states' alphabet. */
static bool is_trained(const sst_model *model, int state) {
    return state > 0 && model->transitions &&
           model->transitions[(size_t)state * (model->state_count + 1)] > 0;
}

int sst_model_find_phone(const sst_model *model, const char *label, sst_alphabet alphabet) {
    if (!label)
        return 0;
    bool english_model = is_named_in_arpabet(model);
    bool may_be_arpabet = alphabet == SST_ALPHABET_AUTO || alphabet == SST_ALPHABET_ARPABET;
    /* The same spelling is the same phone only within one alphabet. */
    bool by_spelling = may_be_arpabet || !english_model;
    int state = sst_model_named_state(model, label);
    if (by_spelling ? state >= 0 : is_trained(model, state))
        return state;
    double cost;
    sst_phone phone = sst_phone_parse(label, alphabet, &cost);
    sst_span symbol = {phone.symbol, phone.symbol_length};
    if (phone.kind >= SST_PHONE_PAUSE)
        return 0;
    state = find_named(model, symbol, false);
    if (!by_spelling && phone.kind != SST_PHONE_UNKNOWN && !is_trained(model, state))
        state = -1;
    if (state < 0 && may_be_arpabet)
        state = find_named(model, symbol, true);
    if (state >= 0 || phone.kind == SST_PHONE_UNKNOWN)
        return state;
    char letters[SST_IPA_SIZE];
    sst_ipa_letters(phone.ipa, letters);
    sst_span english; /* of its names, only those of one letter mean other things elsewhere */
    if ((sst_english_name(phone.ipa, &english) || sst_english_name(letters, &english)) &&
        (english_model || english.length > 1))
        state = find_named(model, english, true);
    return state >= 0 ? state
                      : find_sound(model, phone.ipa, letters,
                                   english_model ? SST_ALPHABET_ARPABET : alphabet);
}

int sst_model_find_state(const sst_model *model, const char *label) {
    return sst_model_find_phone(model, label, SST_ALPHABET_AUTO);
}
