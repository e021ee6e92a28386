/** @file
 * Laying a label file on its recording: at what offset, on which channels, and whether it fits.
 */
#ifndef SPEECHSTRUCT_IO_PLACING_H
#define SPEECHSTRUCT_IO_PLACING_H

#include <speechstruct/fit.h>
#include <speechstruct/io/annotation.h>
#include <speechstruct/io/audio.h>

SST_BEGIN_DECLS

/** Moves all tiers to the recording's own time, and finds the channel of each speaker. Call it
 * once, before threads share the annotation, with all the file's speakers.
 *
 * `*offset` receives the seconds that were added. They are not 0 for a TextGrid that starts late
 * and belongs to an extract, nor for an MP3 file that was labelled before it was encoded, or in
 * Praat. `channels` receives `count` values for sst_audio_options::channel: 0 where the default mix
 * serves, and the recording's own choice where it was opened with one. Either may be NULL.
 *
 * Where lengths alone do not decide, the start of the file is read again; `audio` keeps its place.
 * A pipe cannot be, so its speakers get channel 0. */
SST_API sst_status sst_annotation_place(sst_annotation *annotation, const sst_audio *audio,
                                        const sst_speaker_tiers *speakers, size_t count,
                                        double *offset, int *channels);

/** Gives #SST_ERROR_DATA, naming the label file, if sst_labels_fit() finds a speaker's phones wrong
 * and none good. `duration` is as there. */
SST_API sst_status sst_annotation_check(const sst_annotation *annotation,
                                        const sst_speaker_tiers *speakers, size_t count,
                                        const sst_envelope *envelope, double duration);

SST_END_DECLS

#endif
