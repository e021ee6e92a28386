/* Frames from the library's own analyses, and the descriptions by which those are known again. */
#include "base/memory.h"
#include "structure/frames.h"

#include <stdio.h>

enum {
    DELTA_REACH = 2,  /* frames on each side that a delta is made from */
    LEVEL_POINTS = 16 /* frequencies at which the envelope's peak is looked for */
};
/* Tracks have no level, so the frames that the tracker only infers are called this quiet. */
static const float INFERRED_LEVEL = -60;
static const char *const KINDS[] = {"improved", "LPC", "auditory"};

/* Whole numbers only, since the text must be the same in every locale. */
static void describe(const sst_frontend_options *settings, char *text, size_t size) {
    (void)snprintf(text, size,
                   "%s cepstrum c1-c%d%s, envelope order %d, window %ld us, shift %ld us, "
                   "pre-emphasis %ld/1000",
                   KINDS[settings->kind], settings->order, settings->deltas ? " with deltas" : "",
                   settings->envelope_order, lround(settings->window * 1e6),
                   lround(settings->shift * 1e6), lround(settings->pre_emphasis * 1e3));
}

/* No sound has an envelope that is flat to rounding; the front end's floor has. */
static bool is_digital_silence(const float *row, size_t order) {
    for (size_t k = 1; k <= order; k++)
        if (!(fabsf(row[k]) < 1e-4F))
            return false;
    return true;
}

/* The envelope's peak. c0, its mean, would call a dark vowel such as [u] as quiet as a pause. */
static void find_levels(sst_frames *frames, const float *rows, size_t order, size_t stride) {
    float cosines[LEVEL_POINTS][LEVEL_POINTS];
    size_t terms = sst_min_size(order + 1, LEVEL_POINTS);
    for (size_t k = 0; k < terms; k++)
        for (size_t p = 0; p < LEVEL_POINTS; p++)
            cosines[k][p] = (float)cos(M_PI * (double)k * ((double)p + 0.5) / LEVEL_POINTS);
    for (size_t t = 0; t < frames->count; t++) {
        float envelope[LEVEL_POINTS] = {0};
        for (size_t k = 0; k < terms; k++)
            for (size_t p = 0; p < LEVEL_POINTS; p++)
                envelope[p] += rows[t * stride + k] * cosines[k][p];
        float peak = envelope[0];
        for (size_t p = 1; p < LEVEL_POINTS; p++)
            peak = envelope[p] > peak ? envelope[p] : peak;
        frames->levels[t] = peak * (float)(20 / M_LN10);
    }
}

sst_status sst_frames_from_cepstra(sst_frames **result, const sst_frontend *frontend,
                                   const float *rows, size_t count) {
    if (result)
        *result = NULL;
    if (!result || !frontend || (!rows && count))
        return SST_FAIL(SST_ERROR_ARGUMENT, "frames need a front end and its rows");
    const sst_frontend_options *settings = sst_frontend_settings(frontend);
    size_t order = (size_t)settings->order, parts = settings->deltas ? 2 : 1;
    size_t stride = parts * (order + 1);
    /* A window that is partly silence sees a click, and not the sound. */
    size_t reach = (size_t)ceil(settings->window / settings->shift - 1e-9) +
                   (settings->deltas ? DELTA_REACH : 0);
    char description[200];
    describe(settings, description, sizeof description);
    sst_feature_type type = {description, parts * order, settings->band_low, settings->band_high};
    sst_frames *frames = NULL;
    SST_TRY(sst_frames_allocate(&frames, &type, count, settings->shift));
    for (size_t part = 0; part < count * parts; part++)
        memcpy(frames->values + part * order, rows + part * (order + 1) + 1, order * sizeof *rows);
    frames->background = sst_frontend_background(frontend, count);
    find_levels(frames, rows, order, stride);
    for (size_t t = 0; t < count; t++)
        if (is_digital_silence(rows + t * stride, order))
            for (size_t near = t - sst_min_size(t, reach); near <= t + reach && near < count;
                 near++)
                frames->levels[near] = -INFINITY;
    return sst_frames_finish(result, frames);
}

sst_status sst_frames_from_tracks(sst_frames **result, const sst_tracks *tracks, size_t formants) {
    if (result)
        *result = NULL;
    if (!result || !tracks || sst_tracks_first_frame(tracks) != 0)
        return SST_FAIL(SST_ERROR_ARGUMENT, "frames need tracks from the start of a recording");
    size_t count = sst_tracks_frame_count(tracks), stride = sst_tracks_resonance_count(tracks);
    if (formants > stride)
        return SST_FAIL(SST_ERROR_ARGUMENT, "the tracks have %zu formants, not %zu", stride,
                        formants);
    char description[64];
    (void)snprintf(description, sizeof description, "formants F1-F%zu in Hz", formants);
    sst_feature_type type = {.description = description, .dimension = formants};
    sst_frames *frames = NULL;
    SST_TRY(sst_frames_allocate(&frames, &type, count, sst_tracks_shift(tracks)));
    for (size_t t = 0; t < count; t++) {
        uint8_t support = sst_tracks_statuses(tracks)[t];
        if (support != SST_FRAME_MEASURED)
            frames->levels[t] = support == SST_FRAME_NONE ? -INFINITY : INFERRED_LEVEL;
        memcpy(frames->values + t * formants, sst_tracks_frequencies(tracks) + t * stride,
               formants * sizeof *frames->values);
    }
    return sst_frames_finish(result, frames);
}

/* The number that follows `words` in a description, or 0. */
static double number_after(const char *description, const char *words) {
    const char *found = strstr(description, words);
    return found ? fmin((double)strtoul(found + strlen(words), NULL, 10), 1e9) : 0;
}

sst_status sst_feature_type_analysis(const sst_feature_type *type, sst_frontend_options *cepstra,
                                     size_t *formants) {
    const char *text = type->description;
    *formants = (size_t)number_after(text, "formants F1-F");
    if (*formants)
        return SST_OK;
    cepstra->order = (int)number_after(text, "c1-c");
    cepstra->deltas = strstr(text, "with deltas") != NULL;
    cepstra->envelope_order = (int)number_after(text, "envelope order ");
    cepstra->window = number_after(text, "window ") / 1e6;
    cepstra->shift = number_after(text, "shift ") / 1e6;
    cepstra->pre_emphasis = number_after(text, "pre-emphasis ") / 1e3;
    cepstra->band_low = type->band_low;
    cepstra->band_high = type->band_high;
    for (size_t kind = 0; kind < sizeof KINDS / sizeof *KINDS; kind++) {
        char own[200];
        cepstra->kind = (sst_cepstrum_kind)kind;
        describe(cepstra, own, sizeof own);
        if (strcmp(own, text) == 0)
            return SST_OK;
    }
    return SST_FAIL(SST_ERROR_INCOMPATIBLE,
                    "its features (\"%s\") are a program's own, and cannot be made from recordings",
                    text);
}
