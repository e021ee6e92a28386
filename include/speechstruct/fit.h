/** @file
 * Whether labels belong to a recording: vowels should be loud, and louder than the obstruents next
 * to them. It needs only the recording's envelope, which costs little beside any analysis.
 */
#ifndef SPEECHSTRUCT_FIT_H
#define SPEECHSTRUCT_FIT_H

#include <speechstruct/labels.h>

SST_BEGIN_DECLS

/** How vowel-like a recording is, every 10 ms from its start. It belongs to one thread at a time
 * while it takes samples. */
typedef struct sst_envelope sst_envelope;

/** Makes an empty envelope. The rate's limits are those of the front end. */
SST_API sst_status sst_envelope_new(sst_envelope **envelope, double sample_rate);

/** Frees an envelope. */
SST_API void sst_envelope_free(sst_envelope *envelope);

/** Takes the next samples. The sizes of the pieces do not change the result. The first minutes of a
 * long recording are enough, as labels past the envelope's end are left out. */
SST_API sst_status sst_envelope_push(sst_envelope *envelope, const float *samples, size_t count);

/** What the sound says of a tier. */
typedef enum sst_fit {
    SST_FIT_UNKNOWN = 0, /**< Too few vowels, too flat a sound, or evidence both ways. */
    SST_FIT_GOOD = 1,    /**< The vowels lie on vowels. */
    SST_FIT_WRONG = 2    /**< They plainly do not. */
} sst_fit;

/** "unknown", "good" or "wrong"; NULL past the last. */
SST_API const char *sst_fit_name(sst_fit fit);

/** Judges a phone tier. `duration` is the whole recording's, or 0 if that is not known. A tier that
 * ends where the recording does was very likely made for it, so it takes more to be wrong. */
SST_API sst_status sst_labels_fit(const sst_labels *phones, const sst_envelope *envelope,
                                  double duration, sst_fit *fit);

/** How well a phone tier would lie on the sound with `offset` seconds added to its times. */
typedef struct sst_agreement {
    /** Roughly, the log odds that the labels lie rightly rather than at random. */
    double score;
    size_t vowel_count; /**< The vowels inside the envelope. */
    double vowel_level; /**< Their mean level in dB; NaN if there are none. */
    double peak_level;  /**< The level of the recording's loudest fiftieth, in dB. */
    double floor_level; /**< That of its quietest twentieth. */
} sst_agreement;

/** Measures the agreement, with which to choose among offsets or channels. */
SST_API sst_status sst_labels_agreement(const sst_labels *phones, const sst_envelope *envelope,
                                        double offset, sst_agreement *agreement);

SST_END_DECLS

#endif
