/* Takes a recording's frames piece by piece, and measures each token once its frames are in. */
#include "base/memory.h"
#include "vowels/table.h"

#include <math.h>

static void begin(sst_vowels *vowels, const sst_tracks *tracks) {
    vowels->window.resonances = sst_tracks_resonance_count(tracks);
    vowels->window.shift = sst_tracks_shift(tracks);
    sst_timeline_settle(&vowels->timeline);
}

/* The earliest token that is not yet measured, or NULL. */
static sst_token *next_token(sst_timeline *timeline) {
    while (timeline->next < timeline->count && !timeline->phones[timeline->next].token)
        timeline->next++;
    return timeline->next < timeline->count ? timeline->phones[timeline->next].token : NULL;
}

/* The first frame worth keeping of those before `end`. The last is, as labels may pass it. */
static int64_t first_needed(sst_vowels *vowels, int64_t end) {
    const sst_token *token = next_token(&vowels->timeline);
    double frame = (double)(end - 1);
    if (token)
        frame = fmin(frame, token->vowel.start / vowels->window.shift - 1);
    return (int64_t)fmax(frame, 0);
}

static sst_status append(sst_frame_window *window, const sst_tracks *tracks,
                         const sst_voice_frame *voice, size_t first, size_t count) {
    size_t width = window->resonances, size = width * sizeof(float);
    SST_TRY(sst_tape_extend(&window->frames, count));
    sst_instant *frame = sst_tape_at(&window->frames, window->frames.end - (int64_t)count);
    for (size_t t = first; t < first + count; t++, frame++) {
        memcpy(frame->frequencies, sst_tracks_frequencies(tracks) + t * width, size);
        memcpy(frame->bandwidths, sst_tracks_bandwidths(tracks) + t * width, size);
        memcpy(frame->deviations, sst_tracks_deviations(tracks) + t * width, size);
        frame->voice = voice ? voice[t] : (sst_voice_frame){NAN, NAN, NAN, NAN};
        frame->status = (sst_frame_status)sst_tracks_statuses(tracks)[t];
    }
    return SST_OK;
}

static sst_status measure_until(sst_vowels *vowels, double time) {
    sst_timeline *timeline = &vowels->timeline;
    for (sst_token *token; (token = next_token(timeline)) && token->vowel.end < time;
         timeline->next++)
        SST_TRY(sst_token_measure(token, vowels));
    return SST_OK;
}

sst_status sst_vowels_push_voice(sst_vowels *vowels, const sst_tracks *tracks,
                                 const sst_voice_frame *voice) {
    const size_t slice = 256; /* frames, so that whole tracks are not copied whole */
    if (!vowels || !tracks)
        return SST_FAIL(SST_ERROR_ARGUMENT, "a push needs a table and tracks");
    sst_frame_window *window = &vowels->window;
    size_t count = sst_tracks_frame_count(tracks);
    if (count == 0)
        return SST_OK;
    if (window->frames.end == 0)
        begin(vowels, tracks);
    if (sst_tracks_first_frame(tracks) != (uint64_t)window->frames.end ||
        sst_tracks_shift(tracks) != window->shift ||
        sst_tracks_resonance_count(tracks) != window->resonances)
        return SST_FAIL(SST_ERROR_INCOMPATIBLE,
                        "the tracks do not continue from frame %lld of the recording",
                        (long long)window->frames.end);
    for (size_t first = 0; first < count; first += slice) {
        SST_TRY(append(window, tracks, voice, first, sst_min_size(count - first, slice)));
        SST_TRY(measure_until(vowels, (double)(window->frames.end - 1) * window->shift));
        sst_tape_release(&window->frames, first_needed(vowels, window->frames.end));
    }
    return SST_OK;
}

sst_status sst_vowels_push(sst_vowels *vowels, const sst_tracks *tracks) {
    return sst_vowels_push_voice(vowels, tracks, NULL);
}

sst_status sst_vowels_finish(sst_vowels *vowels) {
    if (!vowels || vowels->window.frames.end == 0)
        return SST_FAIL(SST_ERROR_ARGUMENT, "the recording has no tracks to measure");
    SST_TRY(measure_until(vowels, INFINITY));
    SST_TRY(sst_speakers_reserve(vowels, vowels->timeline.tier_count));
    for (; vowels->count < vowels->total; vowels->count++)
        sst_speakers_add(vowels, vowels->tokens[vowels->count]);
    sst_vowels_reset(vowels);
    return SST_OK;
}
