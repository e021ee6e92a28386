/* A wide-band spectrogram in shades of grey. */
#ifndef DRAW_SPECTROGRAM_H
#define DRAW_SPECTROGRAM_H

#include "draw/panel.h"

#include <speechstruct/io/audio.h>

/* `audio` stands at its start. The image covers `seconds`, and 0 to `top` Hz. */
sst_status spectrogram_make(sst_job *job, cairo_surface_t **image, sst_audio *audio, range seconds,
                            double top);

void spectrogram_paint(canvas *page, cairo_surface_t *image, box area);

#endif
