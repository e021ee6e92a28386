/* Two crude bands are enough. Samples are summed under a triangle down to about 4 kHz, and those
 * sums' differences hold roughly 400 to 2000 Hz. Differences of the samples hold the hiss. */
#include "labels/envelope.h"

#include <speechstruct/frontend.h>

#include "base/memory.h"

#include <math.h>

enum {
    LOW_RATE = 4000,
    HIGH_RATE = 16000,
    LONGEST_STEP = SST_MAX_SAMPLE_RATE / LOW_RATE
};

/* Decibels of sonority that are lost for each by which the hiss is the louder band. */
static const float HISS_PENALTY = 0.75F;
static const float SILENCE = 1e-14F, DEAFENING = 1e30F;

typedef struct powers {
    float low, high;
} powers;

struct sst_envelope {
    double sample_rate;
    size_t step, lag; /* samples in a sum, and between those that are differenced */
    float waiting[LONGEST_STEP];
    size_t waiting_count;
    float rising, last_sum; /* from the step before */
    uint64_t steps, frame_start, frame_end;
    powers sums, *frames;
    size_t count, capacity;
};

static void start_frame(sst_envelope *e) {
    e->sums = (powers){0};
    e->frame_start = e->steps;
    e->frame_end = (uint64_t)llround((double)(e->count + 1) * e->sample_rate / SST_ENVELOPE_RATE /
                                     (double)e->step);
}

sst_status sst_envelope_new(sst_envelope **envelope, double sample_rate) {
    if (!envelope)
        return SST_FAIL(SST_ERROR_ARGUMENT, "there is nowhere to store the envelope");
    *envelope = NULL;
    if (!(sample_rate >= SST_MIN_SAMPLE_RATE && sample_rate <= SST_MAX_SAMPLE_RATE))
        return SST_FAIL(SST_ERROR_LIMIT, "the sample rate must be from %d to %d Hz",
                        SST_MIN_SAMPLE_RATE, SST_MAX_SAMPLE_RATE);
    sst_envelope *made = *envelope = sst_allocate(1, sizeof *made);
    if (!made)
        return SST_NO_MEMORY();
    made->sample_rate = sample_rate;
    made->step = (size_t)lround(sample_rate / LOW_RATE);
    made->lag = (size_t)lround(sample_rate / HIGH_RATE);
    start_frame(made);
    return SST_OK;
}

void sst_envelope_free(sst_envelope *envelope) {
    if (envelope)
        free(envelope->frames);
    free(envelope);
}

static sst_status end_frame(sst_envelope *e) {
    SST_TRY(sst_reserve(&e->frames, &e->capacity, e->count + 1, sizeof *e->frames));
    double steps = (double)(e->steps - e->frame_start), gain = (double)(e->step * e->step);
    double slope = e->sample_rate / HIGH_RATE / (double)e->lag;
    e->frames[e->count++] = (powers){(float)(e->sums.low / (steps * gain * gain)),
                                     (float)(e->sums.high * slope * slope / steps)};
    start_frame(e);
    return SST_OK;
}

static sst_status add_steps(sst_envelope *e, const float *samples, size_t count) {
    while (count > 0) {
        size_t run = sst_min_size(count, (size_t)(e->frame_end - e->steps)), step = e->step;
        float rising = e->rising, last_sum = e->last_sum;
        powers sums = e->sums;
        for (size_t s = 0; s < run; s++, samples += step) {
            float total = 0, falling = 0;
            for (size_t i = 0; i < step; i++)
                falling += total += samples[i];
            float sum = rising + falling, hiss = samples[e->lag] - samples[0];
            sums.low += (sum - last_sum) * (sum - last_sum);
            sums.high += hiss * hiss;
            rising = (float)step * total - falling;
            last_sum = sum;
        }
        e->rising = rising, e->last_sum = last_sum, e->sums = sums;
        e->steps += run;
        count -= run;
        if (e->steps == e->frame_end)
            SST_TRY(end_frame(e));
    }
    return SST_OK;
}

sst_status sst_envelope_push(sst_envelope *envelope, const float *samples, size_t count) {
    if (!envelope || (!samples && count > 0))
        return SST_FAIL(SST_ERROR_ARGUMENT, "an envelope and its samples cannot be NULL");
    while (count > 0) {
        size_t step = envelope->step, taken = count / step * step;
        if (envelope->waiting_count == 0 && taken > 0) {
            SST_TRY(add_steps(envelope, samples, count / step));
        } else {
            taken = sst_min_size(count, step - envelope->waiting_count);
            memcpy(envelope->waiting + envelope->waiting_count, samples, taken * sizeof *samples);
            envelope->waiting_count = (envelope->waiting_count + taken) % step;
            SST_TRY(add_steps(envelope, envelope->waiting, envelope->waiting_count == 0));
        }
        samples += taken;
        count -= taken;
    }
    return SST_OK;
}

size_t sst_envelope_count(const sst_envelope *envelope) {
    return envelope->count;
}

/* Of three frames, smoothed. It is finite whatever the samples were. */
static float decibels(float before, float now, float after) {
    return 10 * log10f(fminf(fmaxf((before + 2 * now + after) / 4, SILENCE), DEAFENING));
}

void sst_envelope_sonority(const sst_envelope *envelope, float *levels) {
    for (size_t t = 0; t < envelope->count; t++) {
        const powers *now = &envelope->frames[t], *before = now - (t > 0),
                     *after = now + (t + 1 < envelope->count);
        float low = decibels(before->low, now->low, after->low);
        levels[t] =
            low - HISS_PENALTY * fmaxf(decibels(before->high, now->high, after->high) - low, 0);
    }
}
