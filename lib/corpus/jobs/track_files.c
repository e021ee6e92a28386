/* Tracks as Praat's files: formants, and the frames' statuses and phones as a TextGrid. */
#include "corpus/jobs/track_rows.h"

#include <speechstruct/io/export.h>

#include <math.h>

enum {
    TIER_COUNT = 2 /* status and phones */
};

/* A Formant file cannot mark a frame as inferred, and Praat would average it in. */
sst_status sst_spool_formants(const sst_track_layout *layout, sst_spool *frames,
                              const sst_tracks *tracks) {
    size_t count = layout->resonances;
    for (size_t t = 0; t < sst_tracks_frame_count(tracks); t++) {
        float row[2 * SST_MAX_RESONANCES];
        memcpy(row, sst_tracks_frequencies(tracks) + t * count, count * sizeof *row);
        memcpy(row + count, sst_tracks_bandwidths(tracks) + t * count, count * sizeof *row);
        if (!layout->inferred && sst_tracks_statuses(tracks)[t] != SST_FRAME_MEASURED)
            row[0] = NAN;
        SST_TRY(sst_spool_add(frames, row, 2 * count * sizeof *row));
    }
    return SST_OK;
}

sst_status sst_spool_states(sst_spool *frames, const sst_tracks *tracks) {
    for (size_t t = 0; t < sst_tracks_frame_count(tracks); t++) {
        uint16_t row[TIER_COUNT] = {sst_tracks_statuses(tracks)[t], sst_tracks_states(tracks)[t]};
        SST_TRY(sst_spool_add(frames, row, sizeof row));
    }
    return SST_OK;
}

/* Runs of frames with the same text, on each tier. */
typedef struct runs {
    const sst_track_layout *layout;
    sst_interval *intervals[TIER_COUNT];
    size_t counts[TIER_COUNT], capacities[TIER_COUNT], frame;
} runs;

static sst_status extend_run(runs *found, size_t tier, const char *text) {
    size_t count = found->counts[tier];
    double shift = found->layout->shift;
    if (count == 0 || found->intervals[tier][count - 1].text != text) {
        SST_TRY(sst_reserve((void *)&found->intervals[tier], &found->capacities[tier], count + 1,
                            sizeof(sst_interval)));
        found->intervals[tier][count] = (sst_interval){(double)found->frame * shift, 0, text};
        found->counts[tier] = ++count;
    }
    found->intervals[tier][count - 1].end = (double)(found->frame + 1) * shift;
    return SST_OK;
}

static sst_status add_states(void *context, void *bytes, size_t size) {
    runs *found = context;
    const uint16_t *values = bytes;
    for (size_t i = 0; i < size / sizeof *values; i += TIER_COUNT, found->frame++) {
        SST_TRY(extend_run(found, 0, sst_frame_status_name((sst_frame_status)values[i])));
        SST_TRY(extend_run(found, 1, sst_model_target(found->layout->model, values[i + 1])->phone));
    }
    return SST_OK;
}

sst_status sst_write_state_textgrid(const void *layout, sst_output *output, sst_spool *frames) {
    runs found = {.layout = layout};
    sst_labels *labels[TIER_COUNT] = {0};
    sst_status status = sst_spool_drain(frames, add_states, &found);
    for (size_t i = 0; status == SST_OK && i < TIER_COUNT; i++)
        status = sst_labels_new(&labels[i], found.intervals[i], found.counts[i]);
    sst_tier tiers[TIER_COUNT] = {{"status", labels[0], 0}, {"phones", labels[1], 0}};
    if (status == SST_OK)
        status = sst_textgrid_write(output, tiers, found.layout->phones ? TIER_COUNT : 1,
                                    (double)found.frame * found.layout->shift);
    for (size_t i = 0; i < TIER_COUNT; i++) {
        sst_labels_free(labels[i]);
        free(found.intervals[i]);
    }
    return status;
}
