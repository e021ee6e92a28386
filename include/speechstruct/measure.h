/** @file
 * Vowel measurements: formant tracks and phone labels in, one row a vowel out.
 *
 * For each recording, give its phone tiers with sst_vowels_add_tier(), its tracks, whole or in
 * pieces, with sst_vowels_push(), and end with sst_vowels_finish(). A table gathers any number of
 * recordings and speakers. It belongs to one thread at a time.
 *
 * Once all are in, sst_vowels_correct() and sst_vowels_filter() revise the table. The speakers'
 * norms and summaries always follow the tokens as they stand.
 *
 * A value at a time is interpolated between the two nearest frames. What cannot be known is NaN.
 */
#ifndef SPEECHSTRUCT_MEASURE_H
#define SPEECHSTRUCT_MEASURE_H

#include <speechstruct/labels.h>
#include <speechstruct/voice.h>

SST_BEGIN_DECLS

#define SST_MAX_VOWEL_POINTS 101 /**< The most chosen points in a vowel. */
#define SST_MAX_VOWEL_DCT 32     /**< The most DCT coefficients of a track. */

/** A table of vowel tokens. */
typedef struct sst_vowels sst_vowels;

/** Says, by a non-zero result, that a phone label is a vowel. */
typedef int (*sst_vowel_test)(void *context, const char *label);

/** How a token's measurement point is found. Those that depend on the sound are sought among the
 * measured frames from 10% to 90% of the vowel; if there is none, the point is the midpoint. */
typedef enum sst_point_kind {
    SST_POINT_UNSET = 0,         /**< Left to a later rule, and at last the midpoint. */
    SST_POINT_FRACTION = 1,      /**< A fraction of the duration. */
    SST_POINT_F1_MAX = 2,        /**< `f1-max`: where F1 is highest. */
    SST_POINT_BEFORE_F1_MAX = 3, /**< `before-f1-max`: halfway from the vowel's start to there. */
    SST_POINT_F2_MAX = 4,        /**< `f2-max`: where F2 is highest. */
    SST_POINT_F2_MIN = 5,        /**< `f2-min`: where F2 is lowest. */
    SST_POINT_INTENSITY_MAX = 6  /**< `intensity-max`: needs sst_vowels_push_voice(). */
} sst_point_kind;

/** A rule that recodes the vowels that meet all its conditions, or places their measurement point,
 * or both. For each of the two, the first rule that applies is the one used.
 *
 * A condition is NULL or empty, which anything meets, or a list parted by spaces or commas, of
 * which one item must match. A leading `!` turns the whole list round. A phone matches its label,
 * its symbol, its IPA, and each class of sst_phone_class(); `voiceless+stop` needs both. */
typedef struct sst_vowel_rule {
    const char *vowel; /**< The vowel; for the point, also the name that it was recoded to. */
    /** The phone before it in its word. `#` is a word's edge, and `#nasal` a nasal beyond it. */
    const char *previous;
    const char *next;     /**< The same for the phone after it. */
    const char *word;     /**< The word, with ASCII letters in either case. */
    const char *stress;   /**< Such as "1 2". */
    const char *recode;   /**< The new sst_vowel::symbol, or NULL or empty for none. */
    sst_point_kind point; /**< The measurement point. */
    double fraction;      /**< From 0 to 1, for #SST_POINT_FRACTION. */
} sst_vowel_rule;

/** What to measure. */
typedef struct sst_vowels_options {
    size_t size; /**< Set by sst_vowels_options_init(). */
    /** Where to measure besides the measurement point, as fractions of the duration from 0 to 1;
     * copied. Default NULL. */
    const double *points;
    size_t point_count; /**< The length of `points`. Default 0. */
    size_t dct_count;   /**< The DCT coefficients of each track. Default 3. */
    /** Default NULL: the vowels of the tier's alphabet, as sst_labels_alphabet() gives it. */
    sst_vowel_test is_vowel;
    void *is_vowel_context;      /**< Passed to `is_vowel`. */
    const sst_vowel_rule *rules; /**< They must outlast the table. Default NULL. */
    size_t rule_count;           /**< The length of `rules`. Default 0. */
    int every_frame;  /**< Non-zero to make each of a token's frames a further point. Default 0. */
    int keep_overlap; /**< Non-zero to count tokens that overlap another speaker. Default 0. */
    /** Non-zero to make the IPA the symbol of each vowel that no rule recodes, so that `AH0` is not
     * pooled with `AH1`. Default 0. */
    int ipa_symbols;
    int all_vowels; /**< Non-zero to take the alphabet's vowels besides `is_vowel`'s. Default 0. */
} sst_vowels_options;

/** How far the values at a point can be trusted. The last status that applies is the one given. */
typedef enum sst_vowel_status {
    SST_VOWEL_MEASURED = 0,  /**< The sound supports the values. */
    SST_VOWEL_SHORT = 1,     /**< The token holds fewer than three frames. */
    SST_VOWEL_OVERLAP = 2,   /**< The token overlaps another sound, of any speaker. */
    SST_VOWEL_CUT = 3,       /**< The recording starts or ends inside the token. */
    SST_VOWEL_INFERRED = 4,  /**< The values come from the dynamics. */
    SST_VOWEL_NONE = 5,      /**< Nothing supports a value, as in a silent file. */
    SST_VOWEL_OUTSIDE = 6,   /**< The point lies outside the recording. */
    SST_VOWEL_CORRECTED = 7, /**< sst_vowels_correct() gave one of the values. */
    SST_VOWEL_EXCLUDED = 8   /**< sst_vowels_correct() excluded the token. */
} sst_vowel_status;

/** A vowel's place in its word. */
typedef enum sst_vowel_place {
    SST_PLACE_UNKNOWN = 0, /**< The labels do not show words. */
    SST_PLACE_INITIAL = 1, /**< It starts the word. */
    SST_PLACE_MEDIAL = 2,  /**< Other phones of the word are on both sides. */
    SST_PLACE_FINAL = 3,   /**< It ends the word. */
    SST_PLACE_WHOLE = 4    /**< It is the whole word. */
} sst_vowel_place;

/** Something more that is known of a token, such as its style or its speaker's age. */
typedef struct sst_vowel_field {
    const char *name; /**< Such as "style". */
    const char *text; /**< Possibly empty. */
} sst_vowel_field;

/** One token. The table owns it; it only grows at the end. Arrays by point have a row for the
 * measurement point, which is the midpoint unless a rule moves it; then one for each of
 * sst_vowels_options::points; and then, with sst_vowels_options::every_frame, one for each frame.
 * Those of formants have a column a resonance. */
typedef struct sst_vowel {
    const char *recording; /**< As given to sst_vowels_add_tier(). */
    const char *speaker;   /**< As given to sst_vowels_add_tier(). */
    const char *word;      /**< The word at the midpoint, or "". */
    const char *phone;     /**< The label as written, such as "AH1". */
    const char *symbol;    /**< The label without stress or tone, such as "AH"; or its recoding. */
    const char *previous;  /**< The label before it; "" after a gap or at the tier's start. */
    const char *next;      /**< The label after it; "" before a gap or at the tier's end. */
    double start;          /**< In seconds. */
    double end;            /**< In seconds. */
    int stress;            /**< As sst_phone_read() gives it: 0, 1, 2, or -1 if unmarked. */
    sst_vowel_status status;  /**< That of the measurement point. */
    size_t speaker_index;     /**< Speakers count from 0 in order of appearance. */
    size_t resonance_count;   /**< The columns of the arrays. */
    const float *frequencies; /**< In Hz, by point. */
    const float *bandwidths;  /**< In Hz, by point. */
    const float *deviations;  /**< The frequencies' standard deviations in Hz, by point. */
    /** In Hz, `dct_count` rows: the c_k of f(n) = sum of c_k cos(pi k (n + 0.5) / N) over the
     * token's N frames. So c_0 is the mean, and c_1 > 0 is a fall. NaN for k >= N. */
    const float *dct;
    size_t frame_count; /**< N: the frames whose centres lie in the token. */
    const float *track; /**< Their frequencies in Hz, N rows. */
    /** The root mean square over F1-F3 of deviation / frequency at the measurement point. */
    double uncertainty;
    /** sst_vowel_tier::identifier, a colon and the start in milliseconds. Further tokens of the
     * tier that start in the same millisecond add `-2`, `-3` and so on. */
    const char *identifier;
    const char *ipa;           /**< Such as "ə" for "AH0"; "" if it is not known. */
    const char *tone;          /**< As written, or "". */
    const char *previous_word; /**< "" after a pause. */
    const char *next_word;     /**< "" before a pause. */
    sst_vowel_place place;     /**< In its word. */
    int syllable;              /**< Which of its word's vowels it is, from 1; 0 if unknown. */
    int syllable_count;        /**< How many vowels its word has; 0 if unknown. */
    int recoding_rule;         /**< The index of the rule that recoded it, or -1. */
    int point_rule;            /**< The index of the rule that placed its point, or -1. */
    /** Non-zero if it is in its speaker's norms and summary. That needs F1 and F2, and a status
     * before #SST_VOWEL_INFERRED and no other speaker's sound in it, or #SST_VOWEL_CORRECTED. */
    int counted;
    double measured_share;            /**< The share of its frames that the sound supports. */
    size_t point_count;               /**< The rows of the arrays by point. */
    const double *times;              /**< In seconds, by point. */
    const sst_vowel_status *statuses; /**< By point. */
    const sst_voice_frame *voice;     /**< By point; NaN without sst_vowels_push_voice(). */
    size_t field_count;               /**< The length of `fields`. */
    const sst_vowel_field *fields;    /**< One for each of sst_vowel_tier::sources. */
    double offset; /**< What its times need added, to be the recording's. Usually 0. */
} sst_vowel;

/** Where a field's text comes from. A tier gives its label at the vowel's midpoint or, if it holds
 * points, the first one inside the vowel. */
typedef struct sst_field_source {
    const char *name;         /**< The field's name. */
    const sst_labels *labels; /**< A tier, or NULL. */
    const char *text;         /**< Without a tier, the text for every vowel. */
} sst_field_source;

/** Formants from elsewhere, such as Praat, on a grid of their own. A missing value is NaN. */
typedef struct sst_formant_frames {
    double first_time;        /**< The centre of the first frame, in seconds. */
    double shift;             /**< In seconds. */
    size_t frame_count;       /**< The rows of the arrays. */
    size_t resonance_count;   /**< Their columns. */
    const float *frequencies; /**< In Hz. */
    const float *bandwidths;  /**< In Hz. */
} sst_formant_frames;

/** One speaker in one recording. Zero it, and set `size` to its `sizeof`. */
typedef struct sst_vowel_tier {
    size_t size;                     /**< The size of this struct. */
    const char *recording;           /**< The recording's name. */
    const char *speaker;             /**< The speaker's name. */
    const sst_labels *phones;        /**< Their phones. */
    const sst_labels *words;         /**< Their words, or NULL. */
    const char *identifier;          /**< Starts each token's; NULL for `recording:speaker`. */
    const sst_field_source *sources; /**< What else to carry into each token, or NULL. */
    size_t source_count;             /**< The length of `sources`. */
    /** Measured in place of the tracks' formants, or NULL. They must last until the finish. */
    const sst_formant_frames *formants;
    /** The seconds that were added to the labels' times to fit the sound. Tokens are measured where
     * the labels say, and then given their times and names without it. */
    double offset;
    int bystander; /**< Non-zero if it gives no tokens, and only shows which others overlap it. */
} sst_vowel_tier;

/** New values for a token's measurement point, or its exclusion. */
typedef struct sst_vowel_correction {
    size_t token;          /**< Its index in the table. */
    double frequencies[4]; /**< F1-F4 in Hz; NaN keeps what was measured. */
    int exclude;           /**< Non-zero to exclude it. */
} sst_vowel_correction;

/** Which tokens to keep. The defaults keep all. */
typedef struct sst_vowel_filter {
    size_t size; /**< Set by sst_vowel_filter_init(). */
    /** Bit s keeps stress s, and bit 3 the tokens whose stress is not marked. Default 15. */
    unsigned stresses;
    double shortest; /**< The least duration in seconds. Default 0. */
    double longest;  /**< The greatest duration in seconds. Default infinity. */
    /** The greatest sst_vowel::uncertainty. If it is finite, tokens without values go too; those
     * whose values were corrected or given stay. Default infinity. */
    double uncertainty;
    /** Says, by a non-zero result, that a token passes a test of the caller's. Default NULL. */
    int (*keep)(void *context, const sst_vowel *vowel);
    void *keep_context; /**< Passed to `keep`. */
} sst_vowel_filter;

/** A scale for frequencies. A speaker's norms come from the measurement points of the tokens
 * that are sst_vowel::counted. */
typedef enum sst_vowel_scale {
    SST_SCALE_HERTZ = 0, /**< As measured. */
    /** Traunmueller's 26.81 F / (1960 + F) - 0.53, without corrections at the ends. */
    SST_SCALE_BARK = 1,
    /** (F - mean) / standard deviation, for each formant of the speaker. Needs two tokens. */
    SST_SCALE_LOBANOV = 2,
    /** ln F minus the speaker's mean of ln F over F1-F3 together: Nearey's shared log mean. */
    SST_SCALE_NEAREY = 3
} sst_vowel_scale;

/** One vowel of one speaker, over the measurement points of its counted tokens. The table
 * owns it; it only grows at the end. */
typedef struct sst_vowel_mean {
    const char *symbol;    /**< As in sst_vowel::symbol. */
    size_t token_count;    /**< The counted tokens: at least 1. */
    double duration;       /**< Their mean duration in seconds. */
    double frequency[3];   /**< The means of F1-F3 in Hz. */
    double deviation[3];   /**< Their standard deviations over tokens in Hz; NaN for one token. */
    double correlation_12; /**< Between F1 and F2 over tokens, for drawing ellipses. */
} sst_vowel_mean;

/** One speaker's vowels. The table owns it; it only grows at the end. */
typedef struct sst_vowel_space {
    const char *speaker;                /**< The speaker's name. */
    size_t token_count;                 /**< All tokens, counted or not. */
    size_t mean_count;                  /**< The vowels that have a counted token. */
    const sst_vowel_mean *const *means; /**< Their means, in byte order of their symbols. */
    /** The convex hull of the means in the F1-F2 plane, in square hertz. NaN below three vowels. */
    double area;
    /** sst_structure_size() of the vowels with the default estimator, with F1-F3 of the counted
     * tokens' frames as features. NaN if fewer than two vowels have enough frames. */
    double structure_size;
    size_t structure_count; /**< The vowels that had enough frames for it. */
} sst_vowel_space;

/** A status's name, such as "measured"; NULL past the last. */
SST_API const char *sst_vowel_status_name(sst_vowel_status status);

/** "", "initial", "medial", "final" or "whole"; NULL past the last. */
SST_API const char *sst_vowel_place_name(sst_vowel_place place);

/** "", "fraction", and then the names above; NULL past the last. */
SST_API const char *sst_point_kind_name(sst_point_kind kind);

/** Lends the `*count` rules that give the points of FAVE-extract: F1's maximum in PRICE and FACE,
 * halfway to it in MOUTH and GOAT, the start of GOOSE after an alveolar, and otherwise one third.
 */
SST_API const sst_vowel_rule *sst_fave_rules(size_t *count);

/** Fills `options` with the defaults. `size` is `sizeof *options`. */
SST_API void sst_vowels_options_init(sst_vowels_options *options, size_t size);

/** Makes an empty table. Release it with sst_vowels_free(). */
SST_API sst_status sst_vowels_new(sst_vowels **vowels, const sst_vowels_options *options);

/** Frees a table, with all that it has lent. */
SST_API void sst_vowels_free(sst_vowels *vowels);

/** Takes the vowels of one speaker's tier of the next recording. `words` may be NULL. All that is
 * needed is copied. Call it once a speaker, before the recording's first push. */
SST_API sst_status sst_vowels_add_tier(sst_vowels *vowels, const char *recording,
                                       const char *speaker, const sst_labels *phones,
                                       const sst_labels *words);

/** The same, with all that can be said of the speaker. */
SST_API sst_status sst_vowels_add_speaker(sst_vowels *vowels, const sst_vowel_tier *tier);

/** Takes the recording's next frames, starting with frame 0. Only the frames that vowels still
 * need are kept. The sizes of the pieces do not change the result. */
SST_API sst_status sst_vowels_push(sst_vowels *vowels, const sst_tracks *tracks);

/** The same with the voice in each of those frames, after sst_voice_correct(). */
SST_API sst_status sst_vowels_push_voice(sst_vowels *vowels, const sst_tracks *tracks,
                                         const sst_voice_frame *voice);

/** Ends the recording, and adds its tokens to the table, tier by tier and in order of time. */
SST_API sst_status sst_vowels_finish(sst_vowels *vowels);

/** Moves all the tokens of `from` to the end of `vowels`, as if they had been measured there, so
 * that threads can each fill a table. Both need the same points and DCT, and no recording in
 * progress. `from` is left empty. A failure changes nothing. */
SST_API sst_status sst_vowels_move(sst_vowels *vowels, sst_vowels *from);

/** Adds a copy of a token that was measured before, such as a row of a saved table. `size` is
 * `sizeof *vowel`. It needs `times`, `statuses` and `frequencies` for the table's points; other
 * pointers may be NULL, and its frames and DCT are not taken. If its status is good but `counted`
 * is 0, it is taken to overlap another speaker. */
SST_API sst_status sst_vowels_add_token(sst_vowels *vowels, const sst_vowel *vowel, size_t size);

/** Gives tokens the status #SST_VOWEL_CORRECTED or #SST_VOWEL_EXCLUDED. H1-H2 follows new formants.
 * The deviation and the DCT of a corrected formant become NaN, as its track was wrong. Frequencies
 * that are out of order give #SST_ERROR_DATA, and a measured one that they pass becomes NaN. A
 * failure changes nothing. */
SST_API sst_status sst_vowels_correct(sst_vowels *vowels, const sst_vowel_correction *corrections,
                                      size_t count);

/** Fills `filter` with the defaults. `size` is `sizeof *filter`. */
SST_API void sst_vowel_filter_init(sst_vowel_filter *filter, size_t size);

/** Frees the tokens that do not pass, and numbers the other tokens and the speakers anew. */
SST_API sst_status sst_vowels_filter(sst_vowels *vowels, const sst_vowel_filter *filter);

/** Forgets the recording in progress, and keeps the finished ones. Call it after a failure. */
SST_API void sst_vowels_reset(sst_vowels *vowels);

/** The number of tokens in the finished recordings. */
SST_API size_t sst_vowels_count(const sst_vowels *vowels);

/** A token, which lasts as long as it is in the table. NULL past the last. */
SST_API const sst_vowel *sst_vowels_get(const sst_vowels *vowels, size_t index);

/** 1 if a point's values belong in a trajectory: its token is counted, and the sound supports them.
 * Of a corrected token, whose tracks were wrong, only the corrected point does. */
SST_API int sst_vowel_point_counts(const sst_vowel *vowel, size_t point);

/** Writes the indices of all sst_vowels_count() tokens to `order`, the least certain first: those
 * without values, and then the rest by falling sst_vowel::uncertainty. */
SST_API sst_status sst_vowels_rank(const sst_vowels *vowels, size_t *order);

/** Writes how far each token lies from the counted ones of its speaker and symbol: the root sum of
 * squares, over F1-F3, of its log frequency's distance from their median in robust standard
 * deviations. Unstressed tokens are judged apart. NaN among fewer than five. */
SST_API sst_status sst_vowels_outliers(const sst_vowels *vowels, double *distances);

/** Writes the indices of the `*count` tokens that can be reviewed, the likeliest to be wrong first:
 * by turns the least certain and the furthest outlier. Tokens without values, and those corrected
 * or excluded, are left out. `order` has room for all the table's tokens. */
SST_API sst_status sst_vowels_review(const sst_vowels *vowels, size_t *order, size_t *count);

/** The number of speakers who have a token. */
SST_API size_t sst_vowels_speaker_count(const sst_vowels *vowels);

/** Puts `frequency`, in Hz, of resonance `resonance` (0 for F1) of a speaker on a scale, by the
 * norms of the recordings finished so far. NaN when the speaker has too few counted tokens. */
SST_API double sst_vowels_scale(const sst_vowels *vowels, sst_vowel_scale scale, size_t speaker,
                                size_t resonance, double frequency);

/** Writes the sst_vowels_options::dct_count coefficients of a token's track of one resonance, with
 * each frame put on `scale` first. All are NaN where sst_vowel::dct has none. */
SST_API void sst_vowels_dct(const sst_vowels *vowels, size_t index, sst_vowel_scale scale,
                            size_t resonance, double *coefficients);

/** Summarises a speaker. `*space` lasts until the next call of this function on the table. */
SST_API sst_status sst_vowels_summarise(sst_vowels *vowels, size_t speaker,
                                        const sst_vowel_space **space);

/** Writes F1 and F2 of the counted tokens of one of the means that sst_vowels_summarise() last
 * gave, as sst_vowel_mean::token_count rows, for sst_merger_of(). */
SST_API void sst_vowels_gather(const sst_vowels *vowels, size_t mean, double *points);

SST_END_DECLS

#endif
