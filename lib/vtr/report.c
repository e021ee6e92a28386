/* From the decoder's results to the tracks that callers see. */
#include "base/memory.h"
#include "vtr/block.h"

#include <math.h>

typedef struct resonance {
    float frequency, bandwidth, deviation;
} resonance;

/* The posterior knows nothing of a resonance taken for its neighbour. The network's own doubt, and
 * its disagreement with the decoder, do. */
static float deviation(const sst_estimate *estimate, size_t k, float frequency) {
    float doubt = estimate->deviation[k] * estimate->frequency[k];
    float offset = frequency - estimate->frequency[k];
    return sqrtf(doubt * doubt + offset * offset);
}

static resonance read_resonance(const sst_block *block, size_t t, size_t k) {
    const sst_tract *tract = &block->tracts[0];
    size_t at = t * block->tables.shape.resonances + k;
    float frequency = tract->path.frequencies[at], variance = tract->variances[at];
    if (block->statuses[t] == SST_FRAME_NONE)
        return (resonance){NAN, NAN, NAN};
    if (k >= sst_network_resonances(block))
        return (resonance){frequency, tract->path.bandwidths[at], sqrtf(variance)};
    const sst_estimate *estimate = &block->estimates[t];
    return (resonance){frequency, estimate->bandwidth[k], deviation(estimate, k, frequency)};
}

static void report_frame(const sst_block *block, size_t t, sst_tracks *tracks, size_t frame) {
    size_t count = block->tables.shape.resonances;
    resonance rising[SST_MAX_RESONANCES]; /* neighbours' ranges overlap, so they can cross */
    for (size_t k = 0; k < count; k++) {
        resonance next = read_resonance(block, t, k);
        size_t place = k;
        for (; place > 0 && rising[place - 1].frequency > next.frequency; place--)
            rising[place] = rising[place - 1];
        rising[place] = next;
    }
    for (size_t k = 0; k < count; k++) {
        tracks->frequencies[frame * count + k] = rising[k].frequency;
        tracks->bandwidths[frame * count + k] = rising[k].bandwidth;
        tracks->deviations[frame * count + k] = rising[k].deviation;
    }
    tracks->tract_lengths[frame] = (float)SST_REFERENCE_TRACT_LENGTH / block->estimates[t].scale;
    tracks->statuses[frame] = block->statuses[t];
    tracks->states[frame] = block->states[t];
}

static void copy_paths(const sst_block *block, size_t t, sst_tracks *tracks, size_t frame) {
    size_t count = block->tables.shape.resonances;
    bool none = block->statuses[t] == SST_FRAME_NONE;
    for (size_t p = 0; p < tracks->layout.path_count; p++) {
        const sst_path *from = &block->tracts[1 + p].path, *to = &tracks->paths[p];
        to->log_probabilities[frame] = block->beam ? from->log_probabilities[t] : NAN;
        for (size_t k = 0; k < count; k++) {
            to->frequencies[frame * count + k] = none ? NAN : from->frequencies[t * count + k];
            to->bandwidths[frame * count + k] = none ? NAN : from->bandwidths[t * count + k];
        }
    }
}

sst_status sst_report_frames(const sst_block *block, size_t first, size_t count,
                             sst_tracks *tracks) {
    size_t frame = tracks->count;
    SST_TRY(sst_tracks_extend(tracks, count));
    for (size_t t = first; t < first + count; t++, frame++) {
        report_frame(block, t, tracks, frame);
        copy_paths(block, t, tracks, frame);
    }
    return SST_OK;
}
