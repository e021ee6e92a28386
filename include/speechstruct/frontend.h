/** @file
 * The cepstral front end: samples in, one row of cepstra a frame out.
 *
 * Frame t is centred on (t + 0.5) x shift seconds, and a recording has floor(duration / shift)
 * frames. A frame is pre-emphasised, freed of its DC offset and weighted by a Hamming window. Every
 * option is in seconds or hertz, so a sound gives the same cepstra at every rate that holds the
 * band.
 *
 * Every kind describes an amplitude envelope H, with w running from 0 to pi across the band:
 * ln |H(w)| = c0 + c1 cos(w) + c2 cos(2w) + ... A row holds c0 to c<order>, then their deltas if
 * those were asked for. Every value is finite, in digital silence too.
 */
#ifndef SPEECHSTRUCT_FRONTEND_H
#define SPEECHSTRUCT_FRONTEND_H

#include <speechstruct/common.h>

SST_BEGIN_DECLS

#define SST_MIN_SAMPLE_RATE 8000   /**< The lowest sample rate, in Hz. */
#define SST_MAX_SAMPLE_RATE 192000 /**< The highest sample rate, in Hz. */
#define SST_MAX_CEPSTRAL_ORDER 255 /**< The highest `order` and `envelope_order`. */
#define SST_MIN_WINDOW 0.002       /**< The shortest window, in seconds. */
#define SST_MAX_WINDOW 0.2         /**< The longest window, in seconds. */
#define SST_MIN_SHIFT 0.0005       /**< The shortest shift, in seconds. */
#define SST_MAX_SHIFT 1.0          /**< The longest shift, in seconds. */

/** How the envelope is estimated. */
typedef enum sst_cepstrum_kind {
    /** The improved cepstrum of Imai and Abe: the liftered log spectrum, raised three times by its
     * liftered positive residual, so that it rests on the harmonics' peaks. */
    SST_CEPSTRUM_IMPROVED = 0,
    /** The cepstrum of the all-pole filter that selective linear prediction fits to the band. */
    SST_CEPSTRUM_LPC = 1,
    /** The cepstrum of triangular filters that are evenly spaced in ERB rate, with each frame
     * masked by white noise 30 dB below its own power. w then runs evenly in ERB rate. */
    SST_CEPSTRUM_AUDITORY = 2
} sst_cepstrum_kind;

/** "improved", "lpc" or "auditory"; NULL past the last. */
SST_API const char *sst_cepstrum_kind_name(sst_cepstrum_kind kind);

/** The settings of a front end. None depends on the sample rate, so they describe its features. */
typedef struct sst_frontend_options {
    size_t size;            /**< Set by sst_frontend_options_init(). */
    sst_cepstrum_kind kind; /**< Default #SST_CEPSTRUM_IMPROVED. */
    int order;              /**< The last coefficient of a row. Default 12. */
    /** The lifter's order, or the number of poles or of filters. The default, 0, means 3 a
     * kilohertz of band for the lifter (24 for 0-8 kHz; at least `order`), 2 a kilohertz plus 2 for
     * the poles, and 24 filters, or twice `order` if that is more. */
    int envelope_order;
    /** 1 appends each coefficient's slope a frame, by regression over five frames, with the first
     * and last frames repeated. Default 0. */
    int deltas;
    double window; /**< The window's length in seconds. Default 0.025. */
    double shift;  /**< Seconds from one frame to the next. Default 0.010. */
    /** a, from 0 to 1, in x(t) - a x(t - 1/R), where R is 16 kHz, or twice `band_high` if that is
     * more. Default 0.97. */
    double pre_emphasis;
    double band_low; /**< The band's lower edge in Hz. Default 0. */
    /** The band's upper edge in Hz, at most half the sample rate. The default, 0, means 8000, or
     * half the sample rate if that is less. Both edges move to the nearest multiple of 31.25 Hz. */
    double band_high;
    sst_progress progress;  /**< Called during sst_frontend_run(). Default NULL. */
    void *progress_context; /**< Passed to `progress`. */
} sst_frontend_options;

/** Fills `options` with the defaults. `size` is `sizeof *options`. */
SST_API void sst_frontend_options_init(sst_frontend_options *options, size_t size);

/** A front end and its place in one recording. It belongs to one thread at a time. */
typedef struct sst_frontend sst_frontend;

/** Makes a front end for mono audio at `sample_rate` Hz. */
SST_API sst_status sst_frontend_new(sst_frontend **frontend, double sample_rate,
                                    const sst_frontend_options *options);

/** Frees a front end. */
SST_API void sst_frontend_free(sst_frontend *frontend);

/** The settings in force, with the band and the envelope's order worked out and no callback.
 * Features can be compared when these are equal. The pointer lasts as long as the front end. */
SST_API const sst_frontend_options *sst_frontend_settings(const sst_frontend *frontend);

/** The number of values in a row: order + 1, or twice that with deltas. */
SST_API size_t sst_frontend_dimension(const sst_frontend *frontend);

/** Analyses a whole recording, dropping any that was being pushed. `*frames` receives
 * `*frame_count` rows, to be released with free(). Fails as
 * sst_frontend_push() and sst_frontend_finish() do. */
SST_API sst_status sst_frontend_run(sst_frontend *frontend, const float *samples, size_t count,
                                    float **frames, size_t *frame_count);

/** Takes the recording's next `count` samples; full scale is 1. The sizes of the chunks do not
 * change one bit of the result. Finished frames wait for sst_frontend_pull(). A sample that is NaN,
 * infinite or beyond 1e30 gives #SST_ERROR_DATA. After a failure, call sst_frontend_reset(). */
SST_API sst_status sst_frontend_push(sst_frontend *frontend, const float *samples, size_t count);

/** Ends the recording, which finishes its last frames. A recording shorter than one window, or
 * than one shift, gives #SST_ERROR_DATA. */
SST_API sst_status sst_frontend_finish(sst_frontend *frontend);

/** Moves the oldest finished frames, at most `capacity` rows, to `frames`. Returns how many. */
SST_API size_t sst_frontend_pull(sst_frontend *frontend, float *frames, size_t capacity);

/** Forgets the recording and its waiting frames, ready for the next. */
SST_API void sst_frontend_reset(sst_frontend *frontend);

SST_END_DECLS

#endif
