#include "vtr/tracks.h"

#include "base/memory.h"

#include <math.h>

enum {
    MAX_COLUMNS = 6 + 3 * SST_MAX_PATHS
};

/* One of the arrays: where its pointer lies in the struct, and its bytes for each frame. */
typedef struct column {
    size_t offset, width;
} column;

#define COLUMN(field, width) ((column){offsetof(sst_tracks, field), (width)})

static size_t list_columns(const sst_tracks *tracks, column *columns) {
    size_t row = tracks->layout.resonance_count * sizeof(float), count = 0;
    columns[count++] = COLUMN(frequencies, row);
    columns[count++] = COLUMN(bandwidths, row);
    columns[count++] = COLUMN(deviations, row);
    columns[count++] = COLUMN(tract_lengths, sizeof(float));
    columns[count++] = COLUMN(statuses, sizeof(uint8_t));
    columns[count++] = COLUMN(states, sizeof(uint16_t));
    for (size_t p = 0; p < tracks->layout.path_count; p++) {
        size_t path = offsetof(sst_tracks, paths) + p * sizeof(sst_path);
        columns[count++] = (column){path + offsetof(sst_path, frequencies), row};
        columns[count++] = (column){path + offsetof(sst_path, bandwidths), row};
        columns[count++] = (column){path + offsetof(sst_path, log_probabilities), sizeof(float)};
    }
    return count;
}

static char *array_of(const sst_tracks *tracks, column c) {
    char *array;
    memcpy(&array, (const char *)tracks + c.offset, sizeof array);
    return array;
}

sst_status sst_tracks_new(sst_tracks **tracks, const sst_tracks_layout *layout) {
    *tracks = sst_allocate(1, sizeof **tracks);
    if (!*tracks)
        return SST_NO_MEMORY();
    (*tracks)->layout = *layout;
    return SST_OK;
}

void sst_tracks_free(sst_tracks *tracks) {
    column columns[MAX_COLUMNS];
    for (size_t i = 0, count = tracks ? list_columns(tracks, columns) : 0; i < count; i++)
        free(array_of(tracks, columns[i]));
    free(tracks);
}

sst_status sst_tracks_reserve(sst_tracks *tracks, size_t count) {
    column columns[MAX_COLUMNS];
    size_t capacity = tracks->capacity;
    for (size_t i = 0, column_count = list_columns(tracks, columns); i < column_count; i++) {
        capacity = tracks->capacity;
        SST_TRY(
            sst_reserve((char *)tracks + columns[i].offset, &capacity, count, columns[i].width));
    }
    tracks->capacity = capacity;
    return SST_OK;
}

sst_status sst_tracks_extend(sst_tracks *tracks, size_t count) {
    SST_TRY(sst_tracks_reserve(tracks, tracks->count + count));
    tracks->count += count;
    return SST_OK;
}

static void move_frames(sst_tracks *tracks, size_t to, const sst_tracks *from, size_t first,
                        size_t count) {
    column columns[MAX_COLUMNS];
    for (size_t i = 0, column_count = list_columns(tracks, columns); count && i < column_count; i++)
        memmove(array_of(tracks, columns[i]) + to * columns[i].width,
                array_of(from, columns[i]) + first * columns[i].width, count * columns[i].width);
}

sst_status sst_tracks_copy(sst_tracks *tracks, const sst_tracks *from, size_t first, size_t count) {
    SST_TRY(sst_tracks_extend(tracks, count));
    move_frames(tracks, tracks->count - count, from, first, count);
    return SST_OK;
}

void sst_tracks_drop(sst_tracks *tracks, size_t count) {
    tracks->first_frame += count;
    tracks->count -= count;
    move_frames(tracks, 0, tracks, count, tracks->count);
}

static bool same_layout(const sst_tracks_layout *a, const sst_tracks_layout *b) {
    bool same = a->shift == b->shift && a->resonance_count == b->resonance_count &&
                a->path_count == b->path_count;
    for (size_t p = 0; same && p < a->path_count; p++)
        same = a->path_lengths[p] == b->path_lengths[p];
    return same;
}

static sst_status duplicate(sst_tracks **tracks, const sst_tracks *from) {
    sst_tracks *made;
    SST_TRY(sst_tracks_new(&made, &from->layout));
    made->first_frame = from->first_frame;
    sst_status status = sst_tracks_copy(made, from, 0, from->count);
    if (status == SST_OK)
        *tracks = made;
    else
        sst_tracks_free(made);
    return status;
}

sst_status sst_tracks_append(sst_tracks **tracks, const sst_tracks *more) {
    if (!tracks || !more)
        return SST_FAIL(SST_ERROR_ARGUMENT, "the tracks are NULL");
    if (!*tracks)
        return duplicate(tracks, more);
    if (!same_layout(&(*tracks)->layout, &more->layout))
        return SST_FAIL(SST_ERROR_INCOMPATIBLE, "the tracks were made with different settings");
    uint64_t end = (*tracks)->first_frame + (*tracks)->count;
    if (more->count > 0 && more->first_frame != end)
        return SST_FAIL(SST_ERROR_INCOMPATIBLE, "frame %ju comes next, not frame %ju",
                        (uintmax_t)end, (uintmax_t)more->first_frame);
    return sst_tracks_copy(*tracks, more, 0, more->count);
}

size_t sst_tracks_frame_count(const sst_tracks *tracks) {
    return tracks->count;
}

size_t sst_tracks_resonance_count(const sst_tracks *tracks) {
    return tracks->layout.resonance_count;
}

uint64_t sst_tracks_first_frame(const sst_tracks *tracks) {
    return tracks->first_frame;
}

double sst_tracks_shift(const sst_tracks *tracks) {
    return tracks->layout.shift;
}

double sst_tracks_time(const sst_tracks *tracks, size_t frame) {
    return ((double)(tracks->first_frame + frame) + 0.5) * tracks->layout.shift;
}

const float *sst_tracks_frequencies(const sst_tracks *tracks) {
    return tracks->frequencies;
}

const float *sst_tracks_bandwidths(const sst_tracks *tracks) {
    return tracks->bandwidths;
}

const float *sst_tracks_deviations(const sst_tracks *tracks) {
    return tracks->deviations;
}

const uint8_t *sst_tracks_statuses(const sst_tracks *tracks) {
    return tracks->statuses;
}

const uint16_t *sst_tracks_states(const sst_tracks *tracks) {
    return tracks->states;
}

double sst_tracks_tract_length(const sst_tracks *tracks, double *weight) {
    double sum = 0, measured = 0;
    for (size_t t = 0; t < tracks->count; t++)
        if (tracks->statuses[t] == SST_FRAME_MEASURED) {
            sum += tracks->tract_lengths[t];
            measured++;
        }
    if (weight)
        *weight = measured * tracks->layout.shift;
    return measured > 0 ? sum / measured : NAN;
}

size_t sst_tracks_path_count(const sst_tracks *tracks) {
    return tracks->layout.path_count;
}

double sst_tracks_path_length(const sst_tracks *tracks, size_t path) {
    return path < tracks->layout.path_count ? tracks->layout.path_lengths[path] : NAN;
}

const float *sst_tracks_path_frequencies(const sst_tracks *tracks, size_t path) {
    return path < tracks->layout.path_count ? tracks->paths[path].frequencies : NULL;
}

const float *sst_tracks_path_bandwidths(const sst_tracks *tracks, size_t path) {
    return path < tracks->layout.path_count ? tracks->paths[path].bandwidths : NULL;
}

double sst_tracks_path_log_probability(const sst_tracks *tracks, size_t path) {
    if (path >= tracks->layout.path_count)
        return NAN;
    double sum = 0;
    for (size_t t = 0; t < tracks->count; t++)
        sum += tracks->paths[path].log_probabilities[t];
    return sum;
}
