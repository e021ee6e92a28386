/* Tracks from a caller's arrays. */
#include "base/options.h"
#include "vtr/tracks.h"

#include <float.h>
#include <math.h>

static sst_status check_values(const sst_track_arrays *arrays, const float *values, float least,
                               const char *name) {
    for (size_t at = 0; values && at < arrays->frame_count * arrays->resonance_count; at++)
        if (values[at] < least || isinf(values[at]))
            return SST_FAIL(SST_ERROR_DATA, "frame %zu has a %s of %g Hz",
                            at / arrays->resonance_count, name, values[at]);
    return SST_OK;
}

static sst_status check_arrays(const sst_track_arrays *a) {
    if (a->resonance_count < 1 || a->resonance_count > SST_MAX_RESONANCES)
        return SST_FAIL(SST_ERROR_ARGUMENT, "tracks have 1 to %d resonances, not %zu",
                        SST_MAX_RESONANCES, a->resonance_count);
    if (!(a->shift > 0 && isfinite(a->shift)))
        return SST_FAIL(SST_ERROR_ARGUMENT, "the shift is a positive time, not %g", a->shift);
    if (!a->frequencies && a->frame_count > 0)
        return SST_FAIL(SST_ERROR_ARGUMENT, "the frequencies are NULL");
    for (size_t t = 0; a->statuses && t < a->frame_count; t++)
        if (a->statuses[t] > SST_FRAME_MEASURED)
            return SST_FAIL(SST_ERROR_DATA, "frame %zu has no such status as %d", t,
                            a->statuses[t]);
    SST_TRY(check_values(a, a->frequencies, FLT_MIN, "frequency"));
    SST_TRY(check_values(a, a->bandwidths, FLT_MIN, "bandwidth"));
    return check_values(a, a->deviations, 0, "deviation");
}

static void copy_frame(sst_tracks *tracks, const sst_track_arrays *a, size_t t) {
    size_t first = t * a->resonance_count;
    uint8_t status = a->statuses ? a->statuses[t] : SST_FRAME_MEASURED;
    status = tracks->statuses[t] = isnan(a->frequencies[first]) ? SST_FRAME_NONE : status;
    for (size_t at = first; at < first + a->resonance_count; at++) {
        bool known = status != SST_FRAME_NONE;
        tracks->frequencies[at] = known ? a->frequencies[at] : NAN;
        tracks->bandwidths[at] = known && a->bandwidths ? a->bandwidths[at] : NAN;
        tracks->deviations[at] = known && a->deviations ? a->deviations[at] : NAN;
    }
    tracks->tract_lengths[t] = NAN;
    tracks->states[t] = 0;
}

sst_status sst_tracks_from_arrays(sst_tracks **tracks, const sst_track_arrays *arrays) {
    if (tracks)
        *tracks = NULL;
    if (!tracks || !arrays)
        return SST_FAIL(SST_ERROR_ARGUMENT, "the tracks or the arrays are NULL");
    sst_track_arrays given = {0};
    SST_TRY(sst_options_read(&given, sizeof given, arrays));
    SST_TRY(check_arrays(&given));
    sst_tracks *made;
    SST_TRY(sst_tracks_new(&made, &(sst_tracks_layout){.shift = given.shift,
                                                       .resonance_count = given.resonance_count}));
    sst_status status = sst_tracks_extend(made, given.frame_count);
    for (size_t t = 0; status == SST_OK && t < given.frame_count; t++)
        copy_frame(made, &given, t);
    if (status == SST_OK)
        *tracks = made;
    else
        sst_tracks_free(made);
    return status;
}
