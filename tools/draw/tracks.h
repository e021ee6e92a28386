/* Formant tracks over a spectrogram. */
#ifndef DRAW_TRACKS_H
#define DRAW_TRACKS_H

#include "draw/tiers.h"

#include <speechstruct/tracks.h>

typedef struct track_picture {
    range seconds;
    double top; /* Hz */
    cairo_surface_t *spectrogram;
    const sst_tracks *tracks;
    size_t formants; /* how many to show */
    const sst_speaker_tiers *speakers;
    size_t speaker_count;
} track_picture;

sst_status draw_tracks(const figure *options, const track_picture *picture);

#endif
