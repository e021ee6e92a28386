/* The two sample-by-sample loops of synthesis.py, which calls them through ctypes. */
#include <math.h>
#include <stddef.h>

void glottal_flow(float *flow, size_t count, const float *cycles_per_sample, const float *open,
                  float skew, const float *stretches, const float *gains, size_t cycle_count);
void filter_pairs(float *signal, size_t steps, size_t step_length, const float *angles,
                  const float *radii, size_t poles, size_t zeros);

/* A pulse t^skew (1 - t) over the open part of each cycle; cycles differ in length and height. */
void glottal_flow(float *flow, size_t count, const float *cycles_per_sample, const float *open,
                  float skew, const float *stretches, const float *gains, size_t cycle_count) {
    float phase = 0;
    size_t cycle = 0;
    for (size_t i = 0; i < count; i++) {
        phase += cycles_per_sample[i] * stretches[cycle];
        if (phase >= 1) {
            phase -= 1;
            cycle = (cycle + 1) % cycle_count;
        }
        float t = phase / open[i];
        flow[i] = t < 1 ? gains[cycle] * powf(t, skew) * (1 - t) : 0;
    }
}

/* A cascade of pole pairs and then zero pairs, each with unit gain at 0 Hz. Each row of `angles`
 * and `radii` starts a step, and the coefficients glide to the next row's. */
void filter_pairs(float *signal, size_t steps, size_t step_length, const float *angles,
                  const float *radii, size_t poles, size_t zeros) {
    enum {
        MOST = 32
    };
    size_t pairs = poles + zeros;
    double last[MOST] = {0}, before[MOST] = {0}, a[2][MOST], b[2][MOST];
    for (size_t step = 0; step < steps && pairs <= MOST; step++) {
        for (size_t end = 0; end < 2; end++)
            for (size_t k = 0; k < pairs; k++) {
                size_t at = (step + end < steps ? step + end : step) * pairs + k;
                a[end][k] = 2 * radii[at] * cosf(angles[at]);
                b[end][k] = -radii[at] * radii[at];
            }
        for (size_t i = 0; i < step_length; i++) {
            double x = signal[step * step_length + i], share = (double)i / (double)step_length;
            for (size_t k = 0; k < pairs; k++) {
                double a1 = a[0][k] + share * (a[1][k] - a[0][k]);
                double a2 = b[0][k] + share * (b[1][k] - b[0][k]);
                double memory = a1 * last[k] + a2 * before[k], gain = 1 - a1 - a2;
                double y = k < poles ? gain * x + memory : (x - memory) / gain;
                before[k] = last[k];
                last[k] = k < poles ? y : x;
                x = y;
            }
            signal[step * step_length + i] = (float)x;
        }
    }
}
