/* One token's values, from the frames around it. */
#include "vowels/table.h"

enum {
    FEWEST_FRAMES = 3
};
static const double SEARCH_MARGIN = 0.1; /* of the duration, at each end */

static sst_vowel_status status_of(const sst_vowel *vowel, const sst_frame_window *window,
                                  sst_frame_status frame) {
    if (frame != SST_FRAME_MEASURED)
        return frame == SST_FRAME_NONE ? SST_VOWEL_NONE : SST_VOWEL_INFERRED;
    if (!sst_window_holds(window, vowel->start) || !sst_window_holds(window, vowel->end))
        return SST_VOWEL_CUT;
    if (vowel->status == SST_VOWEL_OVERLAP)
        return SST_VOWEL_OVERLAP;
    return vowel->frame_count < FEWEST_FRAMES ? SST_VOWEL_SHORT : SST_VOWEL_MEASURED;
}

static void measure_point(sst_token *token, const sst_frame_window *window, size_t point,
                          double time) {
    size_t width = window->resonances, size = width * sizeof(float);
    token->times[point] = time;
    token->statuses[point] = SST_VOWEL_OUTSIDE;
    if (!sst_window_holds(window, time))
        return;
    sst_instant at = sst_instant_at(window, token->given, time);
    memcpy(token->frequencies + point * width, at.frequencies, size);
    memcpy(token->bandwidths + point * width, at.bandwidths, size);
    memcpy(token->deviations + point * width, at.deviations, size);
    token->voice[point] = at.voice;
    token->statuses[point] = status_of(&token->vowel, window, at.status);
}

/* What the measurement point makes greatest. */
static double height_of(const sst_instant *frame, sst_point_kind kind, size_t resonances) {
    double f2 = resonances > 1 ? frame->frequencies[1] : NAN;
    return kind == SST_POINT_INTENSITY_MAX ? frame->voice.intensity
           : kind == SST_POINT_F2_MAX      ? f2
           : kind == SST_POINT_F2_MIN      ? -f2
                                           : frame->frequencies[0];
}

/* Fills in the track, and returns the time of the measurement point. */
static double walk_frames(sst_token *token, const sst_frame_window *window, size_t first,
                          const sst_vowel_rule *rule) {
    sst_vowel *vowel = &token->vowel;
    size_t width = window->resonances, measured = 0;
    double duration = vowel->end - vowel->start, peak = NAN, highest = -INFINITY;
    for (size_t n = 0; n < vowel->frame_count; n++) {
        double time = ((double)(first + n) + 0.5) * window->shift;
        sst_instant frame = sst_instant_at(window, token->given, time);
        memcpy(token->track + n * width, frame.frequencies, width * sizeof(float));
        measured += frame.status == SST_FRAME_MEASURED;
        double height = height_of(&frame, rule->point, width);
        if (frame.status == SST_FRAME_MEASURED && height > highest &&
            fmin(time - vowel->start, vowel->end - time) >= SEARCH_MARGIN * duration) {
            highest = height;
            peak = time;
        }
    }
    vowel->measured_share = (double)measured / (double)vowel->frame_count;
    if (rule->point == SST_POINT_FRACTION)
        return vowel->start + rule->fraction * duration;
    if (isnan(peak))
        return vowel->start + duration / 2;
    return rule->point == SST_POINT_BEFORE_F1_MAX ? (vowel->start + peak) / 2 : peak;
}

static double uncertainty_of(const sst_vowel *vowel) {
    size_t count = sst_min_size(vowel->resonance_count, SST_VOWEL_FORMANTS);
    double sum = 0;
    for (size_t i = 0; i < count; i++) {
        double ratio = (double)vowel->deviations[i] / vowel->frequencies[i];
        sum += ratio * ratio;
    }
    return sqrt(sum / (double)count);
}

sst_status sst_token_measure(sst_token *token, const sst_vowels *vowels) {
    static const sst_vowel_rule midpoint = {.point = SST_POINT_FRACTION, .fraction = 0.5};
    const sst_vowels_options *options = &vowels->options;
    const sst_frame_window *window = &vowels->window;
    sst_vowel *vowel = &token->vowel;
    size_t first, chosen = 1 + options->point_count;
    size_t frames = sst_interval_frames(&(sst_interval){vowel->start, vowel->end, ""},
                                        window->shift, (size_t)window->frames.end, &first);
    SST_TRY(sst_token_allocate(token, chosen + (options->every_frame ? frames : 0),
                               window->resonances, options->dct_count, frames));
    const sst_vowel_rule *rule =
        vowel->point_rule < 0 ? &midpoint : &options->rules[vowel->point_rule];
    measure_point(token, window, 0, walk_frames(token, window, first, rule));
    for (size_t p = 1; p < vowel->point_count; p++)
        measure_point(token, window, p,
                      p < chosen
                          ? vowel->start + options->points[p - 1] * (vowel->end - vowel->start)
                          : ((double)(first + p - chosen) + 0.5) * window->shift);
    for (size_t p = 0; p < vowel->point_count; p++)
        token->times[p] -= vowel->offset;
    vowel->start -= vowel->offset;
    vowel->end -= vowel->offset;
    token->given = NULL;
    vowel->status = token->statuses[0];
    vowel->uncertainty = uncertainty_of(vowel);
    sst_token_transform(token, vowels);
    return SST_OK;
}
