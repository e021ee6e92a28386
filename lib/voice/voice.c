/* The stream: samples become bands, bands observations, and observations, block by block, frames.
 */
#include "frontend/settings.h"
#include "voice/path.h"

#include <speechstruct/voice.h>

#include <math.h>

enum {
    SLICE = 8192 /* samples taken at a time, so that the bands stay in the cache */
};
static const double ROUNDING_SLACK = 1e-6;
static const uint64_t LAST_FRAME = (uint64_t)1 << 40;
/* H1 and H2 are read over whole periods, where a Hann window hides every other harmonic. */
static const float HARMONIC_PERIODS = 4, HARMONIC_SAMPLES = 160;

struct sst_voice {
    const sst_spectrum_kernels *spectrum_kernels;
    double sample_rate, shift;
    sst_bands bands;
    sst_observer observer;
    sst_path_finder finder;
    sst_tape seen;   /* of sst_observation */
    sst_tape frames; /* of sst_voice_frame; those from `needed` on wait to be pulled */
    int64_t wanted_end, frame_count;
    int64_t received;
    bool finished;
};

static int64_t least(int64_t a, int64_t b) {
    return a < b ? a : b;
}

static int64_t most(int64_t a, int64_t b) {
    return a > b ? a : b;
}

static double time_of(const sst_voice *voice, int64_t frame) {
    return ((double)frame + 0.5) * voice->shift;
}

static int64_t centre_of(const sst_voice *voice, int64_t frame) {
    return sst_voice_sample(time_of(voice, frame));
}

static int64_t block_start(const sst_voice *voice, int64_t frame) {
    return frame - frame % voice->finder.block;
}

/* The end of the frames that the block of frame `end` - 1 looks at. */
static int64_t context_end(const sst_voice *voice, int64_t end) {
    return block_start(voice, end - 1) + voice->finder.block + voice->finder.context;
}

static void start(sst_voice *voice, int64_t first, int64_t end) {
    int64_t first_seen = most(block_start(voice, first) - voice->finder.context, 0);
    sst_tape_start(&voice->frames, sizeof(sst_voice_frame), first);
    sst_tape_start(&voice->seen, sizeof(sst_observation), first_seen);
    sst_bands_start(&voice->bands,
                    first_seen ? centre_of(voice, first_seen) - SST_VOICE_REACH : -SST_VOICE_REACH);
    voice->received = most(voice->bands.full.first, 0);
    voice->wanted_end = end;
    voice->frame_count = 0;
    voice->finished = false;
}

void sst_voice_reset(sst_voice *voice) {
    start(voice, 0, LAST_FRAME);
}

static sst_status prepare(sst_voice *voice, double sample_rate, double shift) {
    sst_isa isa = sst_isa_in_use();
    voice->spectrum_kernels = SST_SELECT_KERNELS(sst_spectrum_kernels, isa);
    voice->sample_rate = sample_rate;
    voice->shift = shift;
    SST_TRY(sst_observer_prepare(&voice->observer, sample_rate, isa));
    SST_TRY(sst_bands_prepare(&voice->bands, sample_rate, voice->observer.kernels));
    SST_TRY(sst_path_finder_prepare(&voice->finder, shift));
    sst_voice_reset(voice);
    return SST_OK;
}

sst_status sst_voice_new(sst_voice **voice, double sample_rate, double shift) {
    if (!voice)
        return SST_FAIL(SST_ERROR_ARGUMENT, "there is no place to store the analyser");
    *voice = NULL;
    SST_TRY(sst_check_framing(sample_rate, SST_MIN_WINDOW, shift, 0));
    sst_voice *made = sst_allocate(1, sizeof *made);
    if (!made)
        return SST_NO_MEMORY();
    sst_status status = prepare(made, sample_rate, shift);
    if (status == SST_OK)
        *voice = made;
    else
        sst_voice_free(made);
    return status;
}

void sst_voice_free(sst_voice *voice) {
    if (!voice)
        return;
    sst_bands_release(&voice->bands);
    sst_observer_release(&voice->observer);
    sst_path_finder_release(&voice->finder);
    free(voice->seen.bytes);
    free(voice->frames.bytes);
    free(voice);
}

/* The samples that complete the frames before `end`. */
static int64_t samples_needed(const sst_voice *voice, int64_t end) {
    return sst_bands_needed(&voice->bands, centre_of(voice, end) + SST_VOICE_REACH);
}

sst_status sst_voice_select(sst_voice *voice, uint64_t first_frame, uint64_t frame_count,
                            uint64_t *first_sample, uint64_t *sample_count) {
    if (!voice || !first_sample || !sample_count || frame_count == 0 || first_frame >= LAST_FRAME)
        return SST_FAIL(SST_ERROR_ARGUMENT, "a selection needs frames, and places for its samples");
    uint64_t end = frame_count < LAST_FRAME - first_frame ? first_frame + frame_count : LAST_FRAME;
    start(voice, (int64_t)first_frame, (int64_t)end);
    *first_sample = voice->received;
    *sample_count = samples_needed(voice, context_end(voice, voice->wanted_end)) - voice->received;
    return SST_OK;
}

static float h1_h2_of(sst_voice *voice, int64_t frame, float period) {
    const sst_voice_kernels *kernels = voice->observer.kernels;
    float periods = fmaxf(HARMONIC_PERIODS, ceilf(HARMONIC_SAMPLES / period));
    periods = fminf(periods, floorf(2 * SST_VOICE_REACH / period));
    float ratio = kernels->harmonic_ratio(
        sst_tape_at(&voice->bands.narrow, centre_of(voice, frame)), 1 / period, periods * period);
    return ratio > 0 && ratio < INFINITY ? 10 * log10f(ratio) : NAN;
}

static sst_voice_frame frame_of(sst_voice *voice, int64_t frame, int choice) {
    const sst_observation *seen = sst_tape_at(&voice->seen, frame);
    if (choice == SST_CANDIDATES)
        return (sst_voice_frame){NAN, seen->intensity, NAN, seen->prominence};
    const sst_candidate *chosen = &seen->candidates[choice];
    return (sst_voice_frame){(float)SST_VOICE_RATE / chosen->period, seen->intensity,
                             h1_h2_of(voice, frame, chosen->period),
                             fmaxf(seen->prominence, chosen->prominence)};
}

static sst_status decide_block(sst_voice *voice) {
    int64_t first = voice->frames.end, block = block_start(voice, first);
    int64_t from = most(block - voice->finder.context, 0);
    int64_t to = least(context_end(voice, first + 1), voice->seen.end);
    int64_t end = least(least(block + voice->finder.block, to), voice->wanted_end);
    SST_TRY(sst_tape_extend(&voice->frames, end - first));
    const uint8_t *choices =
        sst_path_find(&voice->finder, sst_tape_at(&voice->seen, from), to - from, block - from);
    sst_voice_frame *frames = sst_tape_at(&voice->frames, first);
    for (int64_t t = first; t < end; t++)
        frames[t - first] = frame_of(voice, t, choices[t - block]);
    sst_tape_release(&voice->seen, block_start(voice, end) - voice->finder.context);
    return SST_OK;
}

static sst_status advance(sst_voice *voice) {
    sst_bands *bands = &voice->bands;
    SST_TRY(sst_bands_advance(bands));
    int64_t first = voice->seen.end, end = first;
    int64_t last = least(voice->frame_count, context_end(voice, voice->wanted_end));
    while (end < last && centre_of(voice, end) + SST_VOICE_REACH <= bands->low.end)
        end++;
    SST_TRY(sst_tape_extend(&voice->seen, end - first));
    for (int64_t t = first; t < end; t++)
        sst_observer_run(&voice->observer, bands, time_of(voice, t), sst_tape_at(&voice->seen, t));
    while (voice->frames.end < least(voice->wanted_end, end) &&
           (voice->finished || context_end(voice, voice->frames.end + 1) <= end))
        SST_TRY(decide_block(voice));
    sst_bands_keep_from(bands, centre_of(voice, end));
    sst_tape_release(&bands->narrow,
                     least(centre_of(voice, least(voice->frames.end, end)), bands->low.end) -
                         SST_VOICE_REACH);
    return SST_OK;
}

static sst_status repeat_until(sst_tape *full, int64_t end, float sample) {
    int64_t first = full->end;
    SST_TRY(sst_tape_extend(full, most(end - first, 0)));
    float *samples = sst_tape_at(full, first);
    for (int64_t n = 0; n < end - first; n++)
        samples[n] = sample;
    return SST_OK;
}

static sst_status take(sst_voice *voice, const float *samples, size_t count) {
    sst_tape *full = &voice->bands.full;
    SST_TRY(repeat_until(full, 0, fabsf(samples[0]) > 1e-30F ? samples[0] : 0));
    SST_TRY(sst_tape_extend(full, count));
    if (!voice->spectrum_kernels->admit(sst_tape_at(full, voice->received), samples, count)) {
        size_t n = 0;
        while (fabsf(samples[n]) <= SST_LARGEST_SAMPLE)
            n++;
        voice->finished = true;
        return SST_FAIL(SST_ERROR_DATA, "the sample at %.0f ms is not finite, or is too large",
                        1000 * ((double)voice->received + (double)n) / voice->sample_rate);
    }
    voice->received += (int64_t)count;
    voice->frame_count =
        (int64_t)(((double)voice->received + ROUNDING_SLACK) / (voice->shift * voice->sample_rate));
    return advance(voice);
}

sst_status sst_voice_push(sst_voice *voice, const float *samples, size_t count) {
    if (!voice || (!samples && count > 0))
        return SST_FAIL(SST_ERROR_ARGUMENT, "a push needs an analyser and samples");
    if (voice->finished)
        return SST_FAIL(SST_ERROR_ARGUMENT, "samples were pushed after the recording's end");
    for (size_t done = 0; done < count && voice->frames.end < voice->wanted_end; done += SLICE)
        SST_TRY(take(voice, samples + done, sst_min_size(count - done, SLICE)));
    return SST_OK;
}

sst_status sst_voice_finish(sst_voice *voice) {
    if (!voice || voice->finished)
        return SST_FAIL(SST_ERROR_ARGUMENT, "there is no recording to finish");
    voice->finished = true;
    if (voice->frames.end >= least(voice->wanted_end, voice->frame_count))
        return SST_OK;
    sst_tape *full = &voice->bands.full;
    SST_TRY(repeat_until(full, samples_needed(voice, voice->frame_count),
                         *(const float *)sst_tape_at(full, full->end - 1)));
    return advance(voice);
}

size_t sst_voice_ready(const sst_voice *voice) {
    return (size_t)(voice->frames.end - voice->frames.needed);
}

size_t sst_voice_pull(sst_voice *voice, sst_voice_frame *frames, size_t capacity) {
    size_t count = sst_min_size(sst_voice_ready(voice), capacity);
    if (count > 0)
        memcpy(frames, sst_tape_at(&voice->frames, voice->frames.needed), count * sizeof *frames);
    voice->frames.needed += (int64_t)count;
    return count;
}
