/** @file
 * One speaker's place on a scale, and the sounds that they should work on.
 *
 * An assessment never changes once made, and needs neither the scale nor the speaker afterwards.
 */
#ifndef SPEECHSTRUCT_ASSESSMENT_H
#define SPEECHSTRUCT_ASSESSMENT_H

#include <speechstruct/scale.h>

SST_BEGIN_DECLS

/** A speaker's scores. */
typedef struct sst_assessment sst_assessment;

/** The score of a speaker, or of one of their sounds. The library owns it; it only grows at the
 * end.
 */
typedef struct sst_score {
    const char *event; /**< The sound, or NULL for the speaker. */
    size_t tokens;     /**< How many phones it rests on. */
    /** For a sound, on the scale of the listeners' event scores. If there were none, it is the
     * percentage that the sound keeps of the reference's contrasts with its neighbours. NaN for a
     * sound that the scale does not know. */
    double score;
    double low;      /**< The lower limit of its 95% interval. */
    double high;     /**< The upper limit. */
    double expected; /**< What the scale's speakers get, with the best counting most. */
    /** A sound from which this one is kept less than 40% as far as the reference keeps it; NULL if
     * there is none. */
    const char *merged_with;
    /** How far the score falls short of `expected`, in standard errors; negative if it is better.
     */
    double shortfall;
} sst_score;

/** Assesses a speaker, whose features must be the scale's. Fails with #SST_ERROR_DATA if the scale
 * knows fewer than #SST_LEAST_LEARNER_TOKENS of their phones, or less than half of them. */
SST_API sst_status sst_assessment_new(sst_assessment **assessment, const sst_scale *scale,
                                      const sst_learner *learner);

/** Frees an assessment. */
SST_API void sst_assessment_free(sst_assessment *assessment);

/** The speaker's score. Its interval is as wide as the scale's errors were for so much speech. */
SST_API const sst_score *sst_assessment_score(const sst_assessment *assessment);

/** The `index`-th sound that was heard, or NULL past the last. The sounds to work on come first:
 * the order is by sst_score::shortfall. */
SST_API const sst_score *sst_assessment_event(const sst_assessment *assessment, size_t index);

/** The speaker's structure over the sounds that the scale knows, for charts and trees. */
SST_API const sst_structure *sst_assessment_structure(const sst_assessment *assessment);

/** The reference's structure over the same sounds. */
SST_API const sst_structure *sst_assessment_reference(const sst_assessment *assessment);

/** Returns 1 if the speaker's recordings differ so much from the scale's, in band or in noise,
 * that it could have moved the scores, and says how in at most `size` bytes at `text`. */
SST_API int sst_assessment_conditions_differ(const sst_assessment *assessment, char *text,
                                             size_t size);

SST_END_DECLS

#endif
