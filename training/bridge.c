/* The library's front end and tracker, for bridge.py. The tracker runs on the weights that it is
 * given here, and never on those that are built into the library. */
#include "base/memory.h"
#include "vtr/tracker.h"

#define RATE 16000

/* Each gives an sst_status. */
int load_weights(const void *bytes, size_t size);
int take_spectra(const float *samples, size_t count, float *rows);
int track(const float *samples, size_t count, double rate, const sst_interval *phones,
          size_t phone_count, float *frames);
int estimate(const float *samples, size_t count, sst_decoder_kind decoder, double tract_length,
             sst_estimate *estimates);
int try_trusts(const float *samples, size_t count, const float *trusts, size_t trust_count,
               float *results);

static sst_network_weights loaded;

const sst_network_weights *sst_learned_weights(void) {
    return &loaded;
}

int load_weights(const void *bytes, size_t size) {
    if (size != sizeof loaded)
        return SST_ERROR_FORMAT;
    memcpy(&loaded, bytes, size);
    return SST_OK;
}

/* One tracker serves every call at one rate. */
static sst_status tracker_at(double rate, sst_tracker **tracker) {
    static sst_tracker *kept;
    if (!kept || kept->sample_rate != rate) {
        sst_tracker_free(kept);
        SST_TRY(sst_tracker_new(&kept, rate, NULL));
    }
    *tracker = kept;
    kept->hooks = (sst_tracker_hooks){0};
    sst_tracker_reset(kept);
    return sst_tracker_set_labels(kept, NULL);
}

int take_spectra(const float *samples, size_t count, float *rows) {
    sst_tracker *tracker;
    SST_TRY(tracker_at(RATE, &tracker));
    for (size_t done = 0, taken; done < count; done += taken) {
        SST_TRY(sst_framer_push(tracker->framer, samples + done, count - done, &taken));
        rows += SST_GRID_STRIDE * sst_framer_pull(tracker->framer, rows, SIZE_MAX);
    }
    SST_TRY(sst_framer_finish(tracker->framer));
    sst_framer_pull(tracker->framer, rows, SIZE_MAX);
    return SST_OK;
}

/* Writes F1 to F4, the scale, the pitch and the sonority. */
static void keep_frames(void *context, const sst_block *block, size_t first, size_t count) {
    float **row = context;
    for (size_t t = first; t < first + count; t++) {
        for (size_t k = 0; k < SST_FORMANTS; k++)
            *(*row)++ = block->tracts[0].path.frequencies[t * SST_FORMANTS + k];
        *(*row)++ = block->estimates[t].scale;
        *(*row)++ = block->estimates[t].pitch;
        *(*row)++ = block->sonority[t];
    }
}

static sst_status run(sst_tracker *tracker, const float *samples, size_t count) {
    sst_tracks *tracks;
    SST_TRY(sst_tracker_run(tracker, samples, count, &tracks));
    sst_tracks_free(tracks);
    return SST_OK;
}

int track(const float *samples, size_t count, double rate, const sst_interval *phones,
          size_t phone_count, float *frames) {
    sst_tracker *tracker;
    sst_labels *labels = NULL;
    SST_TRY(tracker_at(rate, &tracker));
    if (phone_count > 0)
        SST_TRY(sst_labels_new(&labels, phones, phone_count));
    sst_status status = sst_tracker_set_labels(tracker, labels);
    sst_labels_free(labels);
    tracker->hooks = (sst_tracker_hooks){.context = &frames, .decoded = keep_frames};
    return status == SST_OK ? run(tracker, samples, count) : status;
}

static void keep_estimates(void *context, const sst_block *block, size_t first, size_t count) {
    sst_estimate **next = context;
    memcpy(*next, block->estimates + first, count * sizeof **next);
    *next += count;
}

int estimate(const float *samples, size_t count, sst_decoder_kind decoder, double tract_length,
             sst_estimate *estimates) {
    sst_tracker_options options;
    sst_tracker_options_init(&options, sizeof options);
    options.decoder = decoder;
    options.tract_length = tract_length;
    sst_tracker *tracker;
    SST_TRY(sst_tracker_new(&tracker, RATE, &options));
    tracker->hooks = (sst_tracker_hooks){.context = &estimates, .decoded = keep_estimates};
    sst_status status = run(tracker, samples, count);
    sst_tracker_free(tracker);
    return status;
}

typedef struct trial {
    const float *trusts; /* a weight and a pull for each */
    size_t count;
    float *results;
} trial;

static void decode_with_each_trust(void *context, sst_block *block, sst_tract *tract) {
    trial *run = context;
    for (const float *trust = run->trusts; trust < run->trusts + 2 * run->count; trust += 2) {
        for (size_t t = 0; t < block->count; t++) {
            block->weights[t] = block->silent[t] ? 0 : trust[0];
            for (size_t k = 0; k < SST_FORMANTS; k++)
                block->pulls[t * SST_FORMANTS + k] = block->silent[t] ? 0 : trust[1];
        }
        sst_observe(block, tract);
        sst_start(block, tract);
        sst_smooth_decode(block, tract);
        for (size_t k = 0; k < SST_FORMANTS; k++) {
            const float *steps = sst_steps_to_peaks(block, tract, k);
            for (size_t t = 0; t < block->count; t++) {
                *run->results++ = tract->path.frequencies[t * SST_FORMANTS + k];
                *run->results++ = steps[t];
            }
        }
    }
}

/* The sound fits in one block. The results are trusts x formants x frames x (the posterior mean,
 * the step to the peak). */
int try_trusts(const float *samples, size_t count, const float *trusts, size_t trust_count,
               float *results) {
    sst_tracker *tracker;
    SST_TRY(tracker_at(RATE, &tracker));
    tracker->hooks = (sst_tracker_hooks){.context = &(trial){trusts, trust_count, results},
                                         .decode = decode_with_each_trust};
    return run(tracker, samples, count);
}
