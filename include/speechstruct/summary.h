/** @file
 * What a tracker has heard of a recording as a whole: the voice, the set-up and their conditions.
 *
 * sst_tracker_summary() lends one. Gather those of a speaker's short recordings, and give the
 * result to sst_tracker_set_summary(): each is then tracked as if they were joined.
 */
#ifndef SPEECHSTRUCT_SUMMARY_H
#define SPEECHSTRUCT_SUMMARY_H

#include <speechstruct/common.h>

SST_BEGIN_DECLS

/** Averages over any number of frames. Its size is fixed. Threads may read one at once. */
typedef struct sst_summary sst_summary;

/** Adds `more` to `*summary`, in any order. If `*summary` is NULL, it is made. */
SST_API sst_status sst_summary_add(sst_summary **summary, const sst_summary *more);

/** Releases a summary. */
SST_API void sst_summary_free(sst_summary *summary);

/** The share of the samples, from 0 to 1, that lie on flat tops and were repaired. */
SST_API double sst_summary_clipped_share(const sst_summary *summary);

/** Decibels from the quietest twentieth of the frames up to the mean power of all. Digital silence
 * does not count. NaN if there is no sound, or no pause in which to hear the noise. */
SST_API double sst_summary_signal_to_noise(const sst_summary *summary);

/** The hertz, to the nearest 250 and at most 8000, above which there is no sound. NaN with less
 * than two seconds of sound. */
SST_API double sst_summary_band(const sst_summary *summary);

SST_END_DECLS

#endif
