/** @file
 * The VTR model: how resonances sound (Eq. 4) and how they move (Eq. 5).
 *
 * A model holds its front-end and codebook settings, the channel's spectrum and a list of states.
 * State 0 is neutral and serves where no phone is known; the others are phones. Each has its own
 * targets, rates, precisions and residual. Frequencies are those of a vocal tract of
 * #SST_REFERENCE_TRACT_LENGTH, and a tracker scales them to the speaker.
 *
 * A model is immutable, and threads may share it.
 */
#ifndef SPEECHSTRUCT_MODEL_H
#define SPEECHSTRUCT_MODEL_H

#include <speechstruct/codebook.h>

SST_BEGIN_DECLS

#define SST_REFERENCE_TRACT_LENGTH 17.5 /**< An average man's vocal tract, in centimetres. */
#define SST_MAX_STATES 1024             /**< The most states in a model, the neutral included. */
#define SST_MAX_PHONE_BYTES 255         /**< The longest name of a phone. */

/** The parameters of Eq. 4 and 5. */
typedef struct sst_model sst_model;

/** A whole set of model settings. */
typedef enum sst_preset {
    /** For men, women and children, with nothing to set. */
    SST_PRESET_DEFAULT = 0,
    /** The paper's: four resonances, 30 cepstra of the whole band (up to 8 kHz), r = 0.7, an F4
     * target of 3600 Hz, one tract length and equal weights for all frames. The paper decodes it
     * with #SST_DECODER_GREEDY and a moving average of 7. */
    SST_PRESET_PAPER = 1
} sst_preset;

/** "default" or "paper"; NULL past the last. */
SST_API const char *sst_preset_name(sst_preset preset);

/** What an untrained model is made from. Zero or NULL leaves a setting to the preset. */
typedef struct sst_model_options {
    size_t size;                          /**< Set by sst_model_options_init(). */
    sst_preset preset;                    /**< Default #SST_PRESET_DEFAULT. */
    int lpc_order;                        /**< The order of linear prediction within the band. */
    double window;                        /**< The analysis window, in seconds. */
    const sst_codebook_options *codebook; /**< Resonances, ranges and levels; copied. */
} sst_model_options;

/** One row of a target table: Eq. 5 for one phone. Zero leaves a value to the neutral state. */
typedef struct sst_target {
    const char *phone;                    /**< The label, in UTF-8. */
    double frequency[SST_MAX_RESONANCES]; /**< T, in Hz, for the reference tract length. */
    double rate[SST_MAX_RESONANCES];      /**< r for a step of 10 ms, at most 1. */
    double step_sd[SST_MAX_RESONANCES];   /**< 1 / sqrt(B), in Hz, for a step of 10 ms. */
} sst_target;

/** Fills `options` with the defaults. `size` is `sizeof *options`. */
SST_API void sst_model_options_init(sst_model_options *options, size_t size);

/** Makes an untrained model with the English targets. Release it with sst_model_free(). */
SST_API sst_status sst_model_new(sst_model **model, const sst_model_options *options);

/** Makes a copy of `base` whose phones are the `count` rows of `targets` and no others. A phone
 * that `base` has under the same name keeps its residual. A repeated phone is an error. */
SST_API sst_status sst_model_with_targets(sst_model **model, const sst_model *base,
                                          const sst_target *targets, size_t count);

/** Makes a copy, which outlives the original; a trainer's model can be kept this way. */
SST_API sst_status sst_model_copy(sst_model **model, const sst_model *original);

/** Makes an untrained model that searches this codebook's levels, with the preset's other settings.
 * The codebook may be freed afterwards. */
SST_API sst_status sst_model_from_codebook(sst_model **model, const sst_codebook *codebook,
                                           sst_preset preset);

/** Releases a model. Free the trackers that use it first. */
SST_API void sst_model_free(sst_model *model);

/** The model's codebook settings, owned by the model. */
SST_API const sst_codebook_options *sst_model_codebook(const sst_model *model);

/** The number of states: the phones, and the neutral state. */
SST_API size_t sst_model_state_count(const sst_model *model);

/** The name and dynamics of a state, owned by the model; NULL past the last. The neutral state's
 * name is "". */
SST_API const sst_target *sst_model_target(const sst_model *model, size_t state);

/** The state that a label selects: the phone of exactly that name, else the one that matches
 * without stress marks and letter case, else the one that the label spells in ARPAbet, TIMIT or
 * IPA. A pause (an empty label, `sil`, `sp`, `pau`, ...) gives 0. A label with no target gives -1;
 * trackers use the neutral state for it, and it is the caller's to report. */
SST_API int sst_model_find_state(const sst_model *model, const char *label);

/** Stores a model, exactly, in a versioned block of memory. Release `*bytes` with sst_free(). */
SST_API sst_status sst_model_encode(const sst_model *model, void **bytes, size_t *size);

/** Restores a model stored by this or any earlier release. */
SST_API sst_status sst_model_decode(sst_model **model, const void *bytes, size_t size);

SST_END_DECLS

#endif
