#include "structure/utterance.h"

#include "base/memory.h"
#include "structure/selection.h"

#include <speechstruct/phones.h>
#include <speechstruct/structure.h>

static const double TELEPHONE_BAND = 4000;

sst_status sst_utterance_new(sst_utterance **utterance) {
    if (!utterance)
        return SST_FAIL(SST_ERROR_ARGUMENT, "there is nowhere to store the utterance");
    *utterance = sst_allocate(1, sizeof **utterance);
    return *utterance ? SST_OK : SST_NO_MEMORY();
}

void sst_utterance_free(sst_utterance *utterance) {
    if (!utterance)
        return;
    for (size_t e = 0; e < utterance->names.count; e++) {
        free(utterance->events[e].values);
        free(utterance->events[e].ends);
    }
    sst_name_table_clear(&utterance->names);
    free(utterance->type.description);
    free(utterance->events);
    free(utterance);
}

sst_status sst_utterance_admit(sst_utterance *utterance, const sst_feature_type *type,
                               const sst_background *background) {
    SST_TRY(utterance->type.description ? sst_feature_type_match(&utterance->type, type)
                                        : sst_feature_type_copy(&utterance->type, type));
    sst_background_add(&utterance->background, background);
    return SST_OK;
}

double sst_utterance_narrow_band(const sst_utterance *utterance) {
    return sst_background_is_narrow(&utterance->background) ? TELEPHONE_BAND : 0;
}

/* The event called `name`, new if need be, with room for so many more tokens and frames. */
static sst_status open_event(sst_utterance *utterance, const char *name, size_t tokens,
                             size_t frames, sst_event **result) {
    size_t length = strlen(name), number = sst_name_table_find(&utterance->names, name, length);
    if (number == utterance->names.count) {
        if (number == SST_MAX_EVENTS)
            return SST_FAIL(SST_ERROR_LIMIT, "more than %d different events", SST_MAX_EVENTS);
        SST_TRY(
            sst_reserve(&utterance->events, &utterance->capacity, number + 1, sizeof(sst_event)));
        utterance->events[number] = (sst_event){0};
        SST_TRY(sst_name_table_intern(&utterance->names, name, length, &number));
    }
    sst_event *event = *result = &utterance->events[number];
    SST_TRY(sst_reserve(&event->ends, &event->token_capacity, event->tokens + tokens,
                        sizeof *event->ends));
    return sst_reserve(&event->values, &event->frame_capacity, event->frames + frames,
                       utterance->type.dimension * sizeof *event->values);
}

sst_status sst_utterance_add_token(sst_utterance *utterance, const char *name,
                                   const sst_frames *frames, const size_t *times, size_t first,
                                   size_t count) {
    sst_event *event = NULL;
    SST_TRY(open_event(utterance, name, 1, count, &event));
    size_t dimension = utterance->type.dimension, start = event->frames;
    for (size_t i = 0; i < count; i++) {
        size_t t = times ? times[i] : first + i;
        if (sst_frame_sounds(frames, t))
            memcpy(event->values + event->frames++ * dimension, sst_frame(frames, t),
                   dimension * sizeof *event->values);
    }
    if (event->frames > start)
        event->ends[event->tokens++] = event->frames;
    else
        event->empty++;
    return SST_OK;
}

/* What digital silence leaves of such a vowel is its transitions. A stop may well be mostly silent.
 */
static bool is_silenced_vowel(const sst_frames *frames, size_t first, size_t count,
                              const char *label, sst_alphabet alphabet) {
    size_t sounding = 0;
    for (size_t t = first; t < first + count; t++)
        sounding += sst_frame_sounds(frames, t);
    return 2 * sounding < count && sst_phone_read(label, alphabet).kind == SST_PHONE_VOWEL;
}

sst_status sst_utterance_add(sst_utterance *utterance, const sst_frames *frames,
                             const sst_labels *labels, const sst_selection *selection) {
    if (!utterance || !frames || !labels)
        return SST_FAIL(SST_ERROR_ARGUMENT, "adding needs an utterance, frames and labels");
    sst_alphabet alphabet;
    SST_TRY(sst_labels_alphabet(labels, &alphabet));
    sst_status status = sst_utterance_admit(utterance, &frames->type, &frames->background);
    const sst_interval *intervals = sst_labels_intervals(labels);
    sst_selected space = {0};
    for (size_t i = 0; i < sst_labels_count(labels) && status == SST_OK; i++) {
        const char *name = NULL;
        status = sst_selection_apply(selection, intervals[i].text, alphabet, &space, &name);
        if (status == SST_OK && name) {
            size_t first = 0;
            size_t count = sst_interval_frames(&intervals[i], frames->shift, frames->count, &first);
            if (is_silenced_vowel(frames, first, count, intervals[i].text, alphabet))
                count = 0;
            status = sst_utterance_add_token(utterance, name, frames, NULL, first, count);
        }
    }
    sst_selected_clear(&space);
    return status;
}

sst_status sst_utterance_merge(sst_utterance *utterance, const sst_utterance *other) {
    if (!utterance || !other || utterance == other)
        return SST_FAIL(SST_ERROR_ARGUMENT, "merging needs two different utterances");
    if (!other->type.description)
        return SST_OK;
    SST_TRY(sst_utterance_admit(utterance, &other->type, &other->background));
    utterance->segments = sst_max_size(utterance->segments, other->segments);
    utterance->fixed_segments |= other->fixed_segments;
    size_t dimension = other->type.dimension;
    for (size_t e = 0; e < other->names.count; e++) {
        const sst_event *from = &other->events[e];
        sst_event *to = NULL;
        SST_TRY(open_event(utterance, other->names.text[e], from->tokens, from->frames, &to));
        for (size_t token = 0; token < from->tokens; token++)
            to->ends[to->tokens++] = to->frames + from->ends[token];
        if (from->frames)
            memcpy(to->values + to->frames * dimension, from->values,
                   from->frames * dimension * sizeof *from->values);
        to->frames += from->frames;
        to->empty += from->empty;
    }
    return SST_OK;
}

const char *sst_utterance_event(const sst_utterance *utterance, size_t index, size_t *tokens,
                                size_t *empty) {
    if (index >= utterance->names.count)
        return NULL;
    size_t number = utterance->names.sorted[index];
    if (tokens)
        *tokens = utterance->events[number].tokens;
    if (empty)
        *empty = utterance->events[number].empty;
    return utterance->names.text[number];
}

sst_status sst_utterance_fit(const sst_utterance *utterance, const char *name, size_t components,
                             sst_covariance covariance, sst_mixture **mixture) {
    if (mixture)
        *mixture = NULL;
    if (!utterance || !name)
        return SST_FAIL(SST_ERROR_ARGUMENT, "fitting needs an utterance and an event");
    size_t number = sst_name_table_find(&utterance->names, name, strlen(name));
    if (number == utterance->names.count || utterance->events[number].tokens == 0)
        return SST_FAIL(SST_ERROR_DATA, "the event \"%s\" has no tokens", name);
    const sst_event *event = &utterance->events[number];
    return sst_mixture_fit(mixture, event->values, event->frames, utterance->type.dimension,
                           components, covariance);
}
