/* A stream of samples to a stream of power spectra (see spectrum.h), in fixed memory.
 *
 *     while (count > 0) {
 *         SST_TRY(sst_framer_push(framer, samples, count, &taken));
 *         samples += taken, count -= taken;
 *         while ((made = sst_framer_pull(framer, rows, capacity)) > 0) ...
 *     }
 *     SST_TRY(sst_framer_finish(framer));
 *     while ((made = sst_framer_pull(framer, rows, capacity)) > 0) ...
 *
 * Frame t is centred on (t + 0.5) shifts. Its bits depend neither on the chunks nor on the frame
 * at which the framer started. */
#ifndef SST_FRONTEND_FRAMER_H
#define SST_FRONTEND_FRAMER_H

#include "frontend/spectrum.h"

typedef struct sst_framer sst_framer;

/* Checks every setting, with messages fit for users. The new framer stands at frame 0. */
sst_status sst_framer_new(sst_framer **framer, const sst_spectrum_settings *settings, double shift,
                          sst_isa isa);
void sst_framer_free(sst_framer *framer);

/* Makes it repair clipped frames. The last float of each row, which lies past the grid's bins, is
 * then the share of the frame's samples that were clipped. */
sst_status sst_framer_declip(sst_framer *framer, sst_isa isa);

sst_grid sst_framer_grid(const sst_framer *framer);

/* The number of frames in a recording of `samples` samples. */
uint64_t sst_framer_frame_count(const sst_framer *framer, uint64_t samples);

/* The first sample that `frame` reads, and how many of the recording's samples complete it. */
uint64_t sst_framer_first_sample(const sst_framer *framer, uint64_t frame);
uint64_t sst_framer_samples_needed(const sst_framer *framer, uint64_t frame);

/* Forgets the stream. The next frame pulled is `frame`, and the next sample pushed must be number
 * sst_framer_first_sample(frame), which is 0 for frame 0. */
void sst_framer_start(sst_framer *framer, uint64_t frame);

/* Takes as many samples as there is room for: at least one, if every ready frame has been pulled.
 * Fails on a sample that is not finite, naming its time, and after the finish. */
sst_status sst_framer_push(sst_framer *framer, const float *samples, size_t count, size_t *taken);

/* Marks the recording's end. Fails if it is shorter than one window or one shift. */
sst_status sst_framer_finish(sst_framer *framer);

/* Writes up to `capacity` rows of the grid's stride, and returns how many. */
size_t sst_framer_pull(sst_framer *framer, float *rows, size_t capacity);

#endif
