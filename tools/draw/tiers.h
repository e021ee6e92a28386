/* Strips of labels under a time axis. */
#ifndef DRAW_TIERS_H
#define DRAW_TIERS_H

#include "draw/panel.h"

#include <speechstruct/io/annotation.h>

/* Paints each speaker's phones and words below `plot`, and returns the height that they took. */
double tiers_paint(canvas *page, const panel *plot, const sst_speaker_tiers *speakers,
                   size_t count);

#endif
