#include "structure/assess/learner.h"

#include "base/memory.h"

sst_status sst_learner_new(sst_learner **learner) {
    if (!learner)
        return SST_FAIL(SST_ERROR_ARGUMENT, "there is nowhere to store the learner");
    *learner = sst_allocate(1, sizeof **learner);
    return *learner ? SST_OK : SST_NO_MEMORY();
}

void sst_learner_free(sst_learner *learner) {
    if (!learner)
        return;
    free(learner->type.description);
    sst_name_table_clear(&learner->events);
    free(learner->tokens);
    free(learner->values);
    free(learner);
}

size_t sst_learner_tokens(const sst_learner *learner) {
    return learner->count;
}

static size_t find_in_any_case(const sst_name_table *events, sst_span name) {
    size_t e = 0;
    while (e < events->count && !sst_span_equals_in_any_case(sst_span_of(events->text[e]), name))
        e++;
    return e;
}

size_t sst_find_phone(const sst_name_table *events, sst_span name, sst_alphabet alphabet) {
    /* Some ARPAbets have letters for the reduced vowels, where others mark stress. */
    static const char *const reduced[][2] = {{"ax|ax-h", "ah"}, {"axr", "er"}, {"ix", "ih"}};
    size_t found = sst_name_table_find(events, name.text, name.length);
    if (found < events->count || alphabet != SST_ALPHABET_ARPABET)
        return found;
    found = find_in_any_case(events, name);
    for (size_t k = 0; k < sizeof reduced / sizeof *reduced && found == events->count; k++)
        if (sst_span_among(name, reduced[k][0]))
            found = find_in_any_case(events, sst_span_of(reduced[k][1]));
    return found;
}

size_t sst_find_label(const sst_name_table *events, const char *label, sst_alphabet alphabet) {
    sst_phone phone = sst_phone_read(label, alphabet);
    return sst_find_phone(events, (sst_span){phone.symbol, phone.symbol_length}, alphabet);
}

int sst_learner_has_said(const sst_learner *learner, const char *phone) {
    return sst_find_label(&learner->events, phone, learner->alphabet) < learner->events.count;
}

static sst_status admit(sst_learner *learner, const sst_feature_type *type, sst_alphabet alphabet,
                        const sst_background *background, size_t tokens) {
    if (type->dimension > SST_MAX_SCALE_FEATURES)
        return SST_FAIL(SST_ERROR_LIMIT, "%zu features in a frame; the limit for a scale is %d",
                        type->dimension, SST_MAX_SCALE_FEATURES);
    SST_TRY(learner->type.description ? sst_feature_type_match(&learner->type, type)
                                      : sst_feature_type_copy(&learner->type, type));
    if (learner->count == 0)
        learner->alphabet = alphabet;
    sst_background_add(&learner->background, background);
    SST_TRY(sst_reserve(&learner->tokens, &learner->token_capacity, learner->count + tokens,
                        sizeof *learner->tokens));
    return sst_reserve(&learner->values, &learner->value_capacity, learner->count + tokens,
                       sst_token_size(type) * sizeof *learner->values);
}

/* The middle counts most, since boundaries are rough. False if no frame holds sound. */
static bool summarise(const sst_frames *frames, const sst_interval *interval, float *values) {
    size_t size = frames->type.dimension + 1, first = 0;
    size_t count = sst_interval_frames(interval, frames->shift, frames->count, &first);
    double sums[SST_MAX_TOKEN_SIZE] = {0}, moments[SST_SLOPES] = {0}, total = 0, centre = 0;
    for (size_t t = 0; t < count; t++) {
        if (!sst_frame_sounds(frames, first + t))
            continue;
        double place = ((double)t + 0.5) / (double)count, weight = sin(M_PI * place);
        for (size_t k = 0; k < size; k++) {
            double value = k ? sst_frame(frames, first + t)[k - 1] : frames->levels[first + t];
            sums[k] += weight * value;
            if (k < SST_SLOPES)
                moments[k] += weight * place * value;
        }
        total += weight;
        centre += weight * place;
    }
    if (total == 0)
        return false;
    for (size_t k = 0; k < size; k++)
        values[k] = (float)(sums[k] / total);
    for (size_t k = 0; k < SST_SLOPES; k++)
        values[size + k] = (float)((moments[k] - sums[k] * centre / total) / total);
    values[size + SST_SLOPES] = (float)log(fmax(interval->end - interval->start, frames->shift));
    return true;
}

/* Recordings differ in gain. */
static void level_from(sst_learner *learner, size_t first) {
    size_t size = sst_token_size(&learner->type);
    double mean = 0;
    for (size_t t = first; t < learner->count; t++)
        mean += learner->values[t * size] / (double)(learner->count - first);
    for (size_t t = first; t < learner->count; t++)
        learner->values[t * size] -= (float)mean;
}

sst_status sst_learner_add(sst_learner *learner, const sst_frames *frames,
                           const sst_labels *phones) {
    if (!learner || !frames || !phones)
        return SST_FAIL(SST_ERROR_ARGUMENT, "adding needs a learner, frames and labels");
    sst_alphabet alphabet = SST_ALPHABET_AUTO;
    SST_TRY(sst_labels_alphabet(phones, &alphabet));
    SST_TRY(admit(learner, &frames->type, alphabet, &frames->background, sst_labels_count(phones)));
    size_t size = sst_token_size(&learner->type), first = learner->count;
    double ended = INFINITY;
    for (size_t i = 0; i < sst_labels_count(phones); i++) {
        const sst_interval *interval = &sst_labels_intervals(phones)[i];
        sst_phone phone = sst_phone_read(interval->text, alphabet);
        if (phone.kind == SST_PHONE_PAUSE || phone.kind == SST_PHONE_NOISE ||
            !phone.symbol_length ||
            !summarise(frames, interval, learner->values + learner->count * size))
            continue;
        sst_said *token = &learner->tokens[learner->count];
        SST_TRY(sst_name_table_intern(&learner->events, phone.symbol, phone.symbol_length,
                                      &token->event));
        token->duration = (float)fmax(interval->end - interval->start, frames->shift);
        token->pause = (float)fmax(interval->start - ended, 0);
        ended = interval->end;
        learner->count++;
    }
    level_from(learner, first);
    return SST_OK;
}

sst_status sst_learner_merge(sst_learner *learner, const sst_learner *other) {
    if (!learner || !other || learner == other)
        return SST_FAIL(SST_ERROR_ARGUMENT, "merging needs two different learners");
    if (!other->type.description)
        return SST_OK;
    SST_TRY(admit(learner, &other->type, other->alphabet, &other->background, other->count));
    size_t size = sst_token_size(&learner->type);
    for (size_t t = 0; t < other->count; t++, learner->count++) {
        const char *name = other->events.text[other->tokens[t].event];
        sst_said *token = &learner->tokens[learner->count];
        *token = other->tokens[t];
        SST_TRY(sst_name_table_intern(&learner->events, name, strlen(name), &token->event));
        memcpy(learner->values + learner->count * size, other->values + t * size,
               size * sizeof *other->values);
    }
    return SST_OK;
}
