#include "frontend/framer.h"

#include "base/memory.h"
#include "base/vector.h"
#include "frontend/declip.h"
#include "frontend/settings.h"
#include "frontend/spectrum_kernels.h"

#include <math.h>

/* Keeps a product such as 0.01 x 44100 from falling just short of the whole number it means. */
#define ROUNDING_SLACK 1e-6
#define BUFFER_SECONDS 0.2

struct sst_framer {
    const sst_spectrum_kernels *kernels;
    sst_spectrum *spectrum;
    sst_declipper *declipper; /* or NULL */
    sst_frame_extent extent;
    size_t stride;
    double sample_rate, hop; /* hop: samples a shift, not rounded */
    double first_start;      /* where frame 0's window starts, not rounded */
    float *buffer;           /* samples `origin` up to `received`; the end samples repeat outside */
    size_t capacity;
    int64_t origin, received;
    uint64_t next_frame;
    bool finished;
};

static size_t extent_size(sst_frame_extent extent) {
    return extent.before + extent.length + extent.after;
}

static int64_t window_start(const sst_framer *framer, uint64_t frame) {
    return (int64_t)floor(framer->first_start + frame * framer->hop + 0.5 + ROUNDING_SLACK);
}

static int64_t extent_start(const sst_framer *framer, uint64_t frame) {
    return window_start(framer, frame) - (int64_t)framer->extent.before;
}

static sst_status prepare(sst_framer *framer, const sst_spectrum_settings *settings, double shift,
                          sst_isa isa) {
    SST_TRY(sst_spectrum_new(&framer->spectrum, settings, isa));
    double rate = framer->sample_rate = settings->sample_rate;
    framer->kernels = SST_SELECT_KERNELS(sst_spectrum_kernels, isa);
    framer->extent = sst_spectrum_extent(framer->spectrum);
    framer->stride = sst_spectrum_grid(framer->spectrum).stride;
    framer->hop = shift * rate;
    /* Resamplers keep sample 0 in place, so every rate uses the same instant as 16 kHz does. */
    framer->first_start =
        (framer->hop - rate / (2 * SST_GRID_TOP_HZ) - (framer->extent.length - 1.0)) / 2;
    size_t extent = extent_size(framer->extent);
    framer->capacity = extent + (size_t)((shift + BUFFER_SECONDS) * rate);
    framer->buffer = sst_allocate(framer->capacity + extent + SST_MAX_LANES, sizeof(float));
    if (!framer->buffer)
        return SST_NO_MEMORY();
    sst_framer_start(framer, 0);
    return SST_OK;
}

sst_status sst_framer_new(sst_framer **framer, const sst_spectrum_settings *settings, double shift,
                          sst_isa isa) {
    *framer = NULL;
    SST_TRY(
        sst_check_framing(settings->sample_rate, settings->window, shift, settings->pre_emphasis));
    sst_framer *made = sst_allocate(1, sizeof *made);
    if (!made)
        return SST_NO_MEMORY();
    sst_status status = prepare(made, settings, shift, isa);
    if (status == SST_OK)
        *framer = made;
    else
        sst_framer_free(made);
    return status;
}

void sst_framer_free(sst_framer *framer) {
    if (!framer)
        return;
    sst_spectrum_free(framer->spectrum);
    sst_declipper_free(framer->declipper);
    free(framer->buffer);
    free(framer);
}

sst_status sst_framer_declip(sst_framer *framer, sst_isa isa) {
    return sst_declipper_new(&framer->declipper, extent_size(framer->extent), framer->sample_rate,
                             isa);
}

sst_grid sst_framer_grid(const sst_framer *framer) {
    return sst_spectrum_grid(framer->spectrum);
}

uint64_t sst_framer_frame_count(const sst_framer *framer, uint64_t samples) {
    return (uint64_t)((samples + ROUNDING_SLACK) / framer->hop);
}

uint64_t sst_framer_first_sample(const sst_framer *framer, uint64_t frame) {
    int64_t start = extent_start(framer, frame);
    return frame > 0 && start > 0 ? (uint64_t)start : 0;
}

uint64_t sst_framer_samples_needed(const sst_framer *framer, uint64_t frame) {
    uint64_t needed = (uint64_t)((frame + 1) * framer->hop);
    while (sst_framer_frame_count(framer, needed) <= frame)
        needed++;
    uint64_t end = extent_start(framer, frame) + extent_size(framer->extent);
    return end > needed ? end : needed;
}

void sst_framer_start(sst_framer *framer, uint64_t frame) {
    int64_t start = extent_start(framer, frame);
    framer->received = (int64_t)sst_framer_first_sample(framer, frame);
    framer->origin = start < framer->received ? start : framer->received;
    framer->next_frame = frame;
    framer->finished = false;
}

static size_t buffered(const sst_framer *framer) {
    return (size_t)(framer->received - framer->origin);
}

static void drop_used_samples(sst_framer *framer) {
    int64_t origin = extent_start(framer, framer->next_frame);
    if (origin > framer->received)
        origin = framer->received;
    memmove(framer->buffer, framer->buffer + (origin - framer->origin),
            (framer->received - origin) * sizeof(float));
    framer->origin = origin;
}

static sst_status refuse_samples(const sst_framer *framer, const float *samples) {
    size_t i = 0;
    while (fabsf(samples[i]) <= SST_LARGEST_SAMPLE)
        i++;
    const char *fault = isnan(samples[i]) ? "NaN" : isinf(samples[i]) ? "infinite" : "too large";
    double index = (double)framer->received + i;
    return SST_FAIL(SST_ERROR_DATA, "sample %.0f (at %.0f ms) is %s", index,
                    1000 * index / framer->sample_rate, fault);
}

static void fill(float *samples, size_t count, float value) {
    for (size_t i = 0; i < count; i++)
        samples[i] = value;
}

sst_status sst_framer_push(sst_framer *framer, const float *samples, size_t count, size_t *taken) {
    *taken = 0;
    if (framer->finished)
        return SST_FAIL(SST_ERROR_ARGUMENT, "samples were pushed after the recording's end");
    if (count == 0)
        return SST_OK;
    if (count > framer->capacity - buffered(framer))
        drop_used_samples(framer);
    count = sst_min_size(count, framer->capacity - buffered(framer));
    float *end = framer->buffer + buffered(framer);
    if (!framer->kernels->admit(end, samples, count))
        return refuse_samples(framer, samples);
    if (framer->received == 0)
        fill(framer->buffer, buffered(framer), *end);
    framer->received += (int64_t)count;
    *taken = count;
    return SST_OK;
}

sst_status sst_framer_finish(sst_framer *framer) {
    double milliseconds = 1000 / framer->sample_rate;
    bool lacks_window = framer->received < (int64_t)framer->extent.length;
    if (lacks_window || sst_framer_frame_count(framer, framer->received) == 0)
        return SST_FAIL(SST_ERROR_DATA, "the recording (%.0f ms) is shorter than one %s (%.0f ms)",
                        floor(framer->received * milliseconds), lacks_window ? "window" : "shift",
                        (lacks_window ? framer->extent.length : framer->hop) * milliseconds);
    float *end = framer->buffer + buffered(framer);
    if (buffered(framer) > 0)
        fill(end, extent_size(framer->extent), end[-1]);
    framer->finished = true;
    return SST_OK;
}

size_t sst_framer_pull(sst_framer *framer, float *rows, size_t capacity) {
    uint64_t frames = sst_framer_frame_count(framer, framer->received);
    int64_t length = (int64_t)framer->extent.length;
    size_t made = 0;
    for (; made < capacity && framer->next_frame < frames; made++, framer->next_frame++) {
        int64_t start = window_start(framer, framer->next_frame);
        int64_t available = framer->received - start;
        if (!framer->finished && available < length + (int64_t)framer->extent.after)
            break;
        const float *samples = framer->buffer + (start - framer->origin) - framer->extent.before;
        float *row = rows + made * framer->stride, clipped_share = 0;
        if (framer->declipper)
            samples = sst_declip(framer->declipper, samples, &clipped_share);
        sst_spectrum_run(framer->spectrum, samples + framer->extent.before, start < 0 ? -start : 0,
                         available < length ? available : length, row);
        if (framer->declipper)
            row[framer->stride - 1] = clipped_share;
    }
    return made;
}
