#include "corpus/jobs/track_rows.h"

enum {
    HERTZ_DECIMALS = 1
};

static void add_resonance_columns(sst_job *job, char letter, size_t count, const char *suffix) {
    for (size_t k = 1; k <= count; k++)
        sst_add_fixed_column(job, HERTZ_DECIMALS, "%c%zu%s", letter, k, suffix);
}

void sst_add_track_columns(sst_job *job, const sst_track_layout *layout) {
    add_resonance_columns(job, 'f', layout->resonances, "");
    add_resonance_columns(job, 'b', layout->resonances, "");
    if (layout->paths) {
        sst_add_fixed_column(job, 2, "tract_length");
        sst_add_fixed_column(job, 2, "log_probability");
    } else {
        add_resonance_columns(job, 'f', layout->resonances, "_sd");
    }
    sst_add_text_columns(job, layout->phones ? "status,phone" : "status");
    if (layout->voice)
        sst_add_voice_columns(job, "");
}

static void add_hertz(sst_rows *rows, const float *values, size_t count) {
    for (size_t k = 0; k < count; k++)
        sst_rows_number(rows, values[k]);
}

static sst_status end_row(const sst_track_layout *layout, sst_rows *rows, size_t status,
                          size_t state, const sst_voice_frame *voice) {
    sst_rows_text(rows, sst_frame_status_name((sst_frame_status)status));
    if (layout->phones)
        sst_rows_text(rows, sst_model_target(layout->model, state)->phone);
    if (voice)
        sst_rows_voice(rows, voice);
    return sst_rows_end(rows);
}

sst_status sst_track_rows(const sst_track_layout *layout, sst_rows *rows, const char *file,
                          const sst_tracks *tracks, const sst_voice_frame *voice) {
    const float *columns[] = {sst_tracks_frequencies(tracks), sst_tracks_bandwidths(tracks),
                              sst_tracks_deviations(tracks)};
    const uint8_t *statuses = sst_tracks_statuses(tracks);
    const uint16_t *states = sst_tracks_states(tracks);
    for (size_t t = 0, count = sst_tracks_frame_count(tracks); t < count; t++) {
        sst_rows_text(rows, file);
        sst_rows_number(rows, sst_tracks_time(tracks, t));
        for (size_t i = 0; i < 3; i++)
            add_hertz(rows, columns[i] + t * layout->resonances, layout->resonances);
        SST_TRY(end_row(layout, rows, statuses[t], states[t], voice ? voice + t : NULL));
    }
    return SST_OK;
}

typedef struct sst_waiting_path {
    sst_spool frames; /* the frequencies, the bandwidths, the status and the state */
    double length, log_probability;
} sst_waiting_path;

sst_status sst_track_paths_add(sst_track_paths *paths, const sst_tracks *tracks) {
    size_t count = sst_tracks_resonance_count(tracks);
    if (!paths->items)
        paths->items = calloc(sst_tracks_path_count(tracks) + 1, sizeof *paths->items);
    if (!paths->items)
        return SST_NO_MEMORY();
    paths->count = sst_tracks_path_count(tracks);
    for (size_t p = 0; p < paths->count; p++) {
        sst_waiting_path *path = &paths->items[p];
        path->length = sst_tracks_path_length(tracks, p);
        path->log_probability += sst_tracks_path_log_probability(tracks, p);
        for (size_t t = 0; t < sst_tracks_frame_count(tracks); t++) {
            float tail[] = {sst_tracks_statuses(tracks)[t], sst_tracks_states(tracks)[t]};
            float row[2 * SST_MAX_RESONANCES + 2];
            memcpy(row, sst_tracks_path_frequencies(tracks, p) + t * count, count * sizeof *row);
            memcpy(row + count, sst_tracks_path_bandwidths(tracks, p) + t * count,
                   count * sizeof *row);
            memcpy(row + 2 * count, tail, sizeof tail);
            SST_TRY(sst_spool_add(&path->frames, row, (2 * count + 2) * sizeof *row));
        }
    }
    return SST_OK;
}

typedef struct path_writer {
    const sst_track_layout *layout;
    sst_rows *rows;
    const char *file;
    const sst_waiting_path *path;
    uint64_t frame;
} path_writer;

static sst_status write_path(void *context, void *bytes, size_t size) {
    path_writer *to = context;
    size_t width = 2 * to->layout->resonances;
    for (const float *row = bytes, *end = row + size / sizeof *row; row < end; row += width + 2) {
        sst_rows_text(to->rows, to->file);
        sst_rows_number(to->rows, ((double)to->frame++ + 0.5) * to->layout->shift);
        add_hertz(to->rows, row, width);
        sst_rows_number(to->rows, to->path->length);
        sst_rows_number(to->rows, to->path->log_probability);
        SST_TRY(end_row(to->layout, to->rows, (size_t)row[width], (size_t)row[width + 1], NULL));
    }
    return SST_OK;
}

sst_status sst_track_paths_rows(const sst_track_layout *layout, sst_rows *rows, const char *file,
                                sst_track_paths *paths) {
    for (size_t p = 0; p < paths->count; p++)
        SST_TRY(sst_spool_drain(&paths->items[p].frames, write_path,
                                &(path_writer){layout, rows, file, &paths->items[p], 0}));
    return SST_OK;
}

void sst_track_paths_clear(sst_track_paths *paths) {
    for (size_t p = 0; p < paths->count; p++)
        sst_spool_clear(&paths->items[p].frames);
    free(paths->items);
}
