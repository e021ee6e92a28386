/* Tracks as rows of a table, and as frames for Praat's files. */
#ifndef SST_CORPUS_TRACK_ROWS_H
#define SST_CORPUS_TRACK_ROWS_H

#include <speechstruct/model.h>
#include <speechstruct/tracks.h>

#include "corpus/jobs/voicing.h"

typedef struct sst_track_layout {
    const sst_model *model;
    size_t resonances;
    double shift;
    bool phones;   /* add each frame's state */
    bool voice;    /* add F0, intensity, H1-H2 and CPP */
    bool paths;    /* a row for each tract length's path, in place of the tracks */
    bool inferred; /* a Formant file holds the inferred frames too */
} sst_track_layout;

/* The columns that follow `file` and `time`. */
void sst_add_track_columns(sst_job *job, const sst_track_layout *layout);
sst_status sst_track_rows(const sst_track_layout *layout, sst_rows *rows, const char *file,
                          const sst_tracks *tracks, const sst_voice_frame *voice);

/* A path's probability is known only at the recording's end, so its rows wait. Starts zeroed. */
typedef struct sst_track_paths {
    struct sst_waiting_path *items;
    size_t count;
} sst_track_paths;

sst_status sst_track_paths_add(sst_track_paths *paths, const sst_tracks *tracks);
sst_status sst_track_paths_rows(const sst_track_layout *layout, sst_rows *rows, const char *file,
                                sst_track_paths *paths);
void sst_track_paths_clear(sst_track_paths *paths);

/* track_files.c: rows of frequencies and then bandwidths, for a Formant file. */
sst_status sst_spool_formants(const sst_track_layout *layout, sst_spool *frames,
                              const sst_tracks *tracks);

/* Rows of status and state, and the TextGrid that they make. */
sst_status sst_spool_states(sst_spool *frames, const sst_tracks *tracks);
sst_status sst_write_state_textgrid(const void *layout, sst_output *output, sst_spool *frames);

#endif
