/* Takes the formants out of H1-H2, after Iseli and Alwan (2004). */
#include <speechstruct/voice.h>

#include <math.h>

/* Their resonators are digital. One rate for all recordings makes the results comparable. */
static const float RATE = 16000;

double sst_h1_h2_correction(double f0, const float *frequencies, const float *bandwidths,
                            size_t count) {
    /* 1 - 2 r cos(d) + r^2 = (1 - r)^2 + 4 r sin^2(d / 2), which loses no digits near a pole. */
    const float half_angle = (float)M_PI / RATE;
    float sine = sinf(half_angle * (float)f0), cosine = cosf(half_angle * (float)f0);
    float harmonics[2][2] = {{sine, cosine}, {2 * sine * cosine, 1 - 2 * sine * sine}};
    double losses[2] = {1, 1};
    for (size_t k = 0; k < count && k < 2; k++) {
        float radius = expf(-half_angle * bandwidths[k]), floor = (1 - radius) * (1 - radius);
        sine = sinf(half_angle * frequencies[k]);
        cosine = cosf(half_angle * frequencies[k]);
        for (int h = 0; h < 2; h++) {
            float sum = harmonics[h][0] * cosine + harmonics[h][1] * sine;
            float difference = harmonics[h][0] * cosine - harmonics[h][1] * sine;
            losses[h] *= (double)(floor + 4 * radius * sum * sum) *
                         (floor + 4 * radius * difference * difference);
        }
    }
    return 10 * log10(losses[1] / losses[0]);
}

void sst_voice_correct(sst_voice_frame *frames, const sst_tracks *tracks) {
    size_t count = sst_tracks_frame_count(tracks), width = sst_tracks_resonance_count(tracks);
    const float *frequencies = sst_tracks_frequencies(tracks);
    const float *bandwidths = sst_tracks_bandwidths(tracks);
    for (size_t t = 0; t < count; t++)
        if (!isnan(frames[t].f0))
            frames[t].h1_h2 -= (float)sst_h1_h2_correction(frames[t].f0, frequencies + t * width,
                                                           bandwidths + t * width, width);
}
