/* The values at any time, between the two nearest frames. */
#include "vowels/table.h"

/* Pitches further apart than this ratio have nothing between them. */
static const float PITCH_BREAK = 1.25F;

/* The audio ends less than one shift after its last frame does. */
bool sst_window_holds(const sst_frame_window *window, double time) {
    return time > -1e-6 && time < (double)(window->frames.end + 1) * window->shift;
}

typedef struct between {
    int64_t before, after;
    double share;
} between;

static between locate(double position, int64_t frame_count) {
    const double slack = 1e-6;
    position = fmin(fmax(position, 0), (double)(frame_count - 1));
    int64_t before = (int64_t)(position + slack);
    double share = position - (double)before;
    return share > slack ? (between){before, before + 1, share} : (between){before, before, 0};
}

static float blend(float before, float after, double share) {
    float value = (float)(before + share * (after - before));
    return isnan(value) ? (share < 0.5 ? before : after) : value;
}

static sst_voice_frame blend_voice(sst_voice_frame a, sst_voice_frame b, double share) {
    bool breaks = a.f0 > PITCH_BREAK * b.f0 || b.f0 > PITCH_BREAK * a.f0;
    double pitch_share = breaks ? share >= 0.5 : share;
    return (sst_voice_frame){blend(a.f0, b.f0, pitch_share), blend(a.intensity, b.intensity, share),
                             blend(a.h1_h2, b.h1_h2, pitch_share), blend(a.cpp, b.cpp, share)};
}

static void take_given(sst_instant *made, size_t width, const sst_formant_frames *given,
                       double time) {
    double position = (time - given->first_time) / given->shift;
    between at = locate(position, (int64_t)given->frame_count);
    bool covered = position >= -0.5 && position <= (double)given->frame_count - 0.5;
    double raw_h1_h2 = made->voice.h1_h2 + sst_h1_h2_correction(made->voice.f0, made->frequencies,
                                                                made->bandwidths, width);
    for (size_t k = 0; k < width; k++) {
        size_t a = at.before * given->resonance_count + k,
               b = at.after * given->resonance_count + k;
        bool known = covered && k < given->resonance_count;
        made->frequencies[k] =
            known ? blend(given->frequencies[a], given->frequencies[b], at.share) : NAN;
        made->bandwidths[k] =
            known ? blend(given->bandwidths[a], given->bandwidths[b], at.share) : NAN;
        made->deviations[k] = NAN;
    }
    made->status = isnan(made->frequencies[0]) ? SST_FRAME_NONE : SST_FRAME_MEASURED;
    made->voice.h1_h2 = (float)(raw_h1_h2 - sst_h1_h2_correction(made->voice.f0, made->frequencies,
                                                                 made->bandwidths, width));
}

sst_instant sst_instant_at(const sst_frame_window *window, const sst_formant_frames *given,
                           double time) {
    between at = locate(time / window->shift - 0.5, window->frames.end);
    const sst_instant *a = sst_tape_at(&window->frames, at.before);
    const sst_instant *b = sst_tape_at(&window->frames, at.after);
    sst_instant made = {.voice = blend_voice(a->voice, b->voice, at.share),
                        .status = at.share < 0.5 ? a->status : b->status};
    for (size_t k = 0; k < window->resonances; k++) {
        made.frequencies[k] = blend(a->frequencies[k], b->frequencies[k], at.share);
        made.bandwidths[k] = blend(a->bandwidths[k], b->bandwidths[k], at.share);
        made.deviations[k] = blend(a->deviations[k], b->deviations[k], at.share);
    }
    if (given)
        take_given(&made, window->resonances, given, time);
    return made;
}
