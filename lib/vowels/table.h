/* The inside of a table of vowels. */
#ifndef SST_VOWELS_TABLE_H
#define SST_VOWELS_TABLE_H

#include "voice/tape.h"

#include <speechstruct/codebook.h>
#include <speechstruct/measure.h>
#include <speechstruct/phones.h>

#include <math.h>
#include <stdbool.h>

enum {
    SST_VOWEL_FORMANTS = 3 /* those that tell vowels apart */
};

/* Boundaries this close, in seconds, are one boundary that was rounded twice. */
#define SST_SAME_TIME 0.0005

/* A vowel, and what it lends as the table may change it. */
typedef struct sst_token {
    sst_vowel vowel;
    double *times; /* starts the block behind the other arrays */
    sst_vowel_status *statuses;
    sst_voice_frame *voice;
    float *frequencies, *bandwidths, *deviations, *dct, *track;
    const sst_formant_frames *given; /* until it is measured */
    bool crosstalk;                  /* it overlaps another speaker */
    struct sst_token *next_of_speaker;
    sst_vowel_field fields[]; /* and then the texts */
} sst_token;

/* Welford's running mean and sum of squares, which pass over NaN. */
typedef struct sst_moments {
    double count, mean, squares;
} sst_moments;

static inline void sst_moments_add(sst_moments *moments, double value) {
    if (isnan(value))
        return;
    double change = value - moments->mean;
    moments->mean += change / ++moments->count;
    moments->squares += change * (value - moments->mean);
}

static inline double sst_moments_deviation(const sst_moments *moments) {
    return moments->count > 1 ? sqrt(moments->squares / (moments->count - 1)) : NAN;
}

typedef struct sst_speaker {
    const char *name;
    sst_token *first, *last;
    size_t token_count;
    sst_moments hertz[SST_MAX_RESONANCES], logarithms[SST_VOWEL_FORMANTS];
} sst_speaker;

/* The values of a frame, or of a time between two. */
typedef struct sst_instant {
    float frequencies[SST_MAX_RESONANCES], bandwidths[SST_MAX_RESONANCES];
    float deviations[SST_MAX_RESONANCES];
    sst_voice_frame voice;
    sst_frame_status status;
} sst_instant;

/* The frames of the recording in progress that vowels still need. */
typedef struct sst_frame_window {
    sst_tape frames; /* of sst_instant */
    size_t resonances;
    double shift;
} sst_frame_window;

typedef struct sst_timed_phone {
    double start, end;
    sst_token *token; /* NULL unless it is a vowel */
    size_t tier;
    bool sounds; /* it has a length, and is no pause */
} sst_timed_phone;

typedef struct sst_timeline {
    sst_timed_phone *phones;
    size_t count, capacity, tier_count;
    size_t next; /* the first that is not yet measured */
} sst_timeline;

typedef struct sst_numbered_vowel {
    const sst_vowel *vowel;
    size_t number;
} sst_numbered_vowel;

struct sst_vowels {
    sst_vowels_options options;
    double points[SST_MAX_VOWEL_POINTS];

    /* The first `count` are finished, and the rest belong to the recording in progress. */
    sst_token **tokens;
    size_t count, total, token_capacity;

    sst_timeline timeline; /* of the recording in progress */
    sst_frame_window window;

    sst_speaker *speakers;
    size_t *speakers_by_name;
    size_t speaker_count, speaker_capacity, by_name_capacity;

    sst_vowel_space space; /* the latest summary */
    sst_vowel_mean *means;
    const sst_vowel_mean **mean_pointers;
    sst_numbered_vowel *members; /* its counted tokens, mean by mean */
};

/* Refuses a NULL table, or one that has a recording in progress. */
sst_status sst_vowels_check_idle(const sst_vowels *vowels);

/* token.c. Adds a token to those in progress, with its own copies of the texts of `vowel`. */
sst_status sst_token_add(sst_vowels *vowels, const sst_vowel *vowel, sst_token **token);
/* Makes the arrays, full of NaN. */
sst_status sst_token_allocate(sst_token *token, size_t points, size_t resonances, size_t dct_count,
                              size_t frames);
void sst_token_free(sst_token *token);

/* rules.c. What a rule can ask about a vowel. A neighbour's label is "" if there is none. */
typedef struct sst_neighbour {
    const char *label;
    bool beyond_word;
} sst_neighbour;

typedef struct sst_vowel_context {
    sst_alphabet alphabet;
    sst_neighbour previous, next;
} sst_vowel_context;

sst_status sst_rules_check(const sst_vowels_options *options);
/* Sets the vowel's `recoding_rule` and `point_rule`, and its `symbol` if it is recoded. */
void sst_rules_apply(const sst_vowels_options *options, const sst_vowel_context *context,
                     sst_vowel *vowel);

/* timeline.c */
sst_status sst_timeline_add(sst_timeline *timeline, const sst_interval *phone, bool is_pause,
                            sst_token *token);
/* Sorts the phones, and marks the tokens that overlap a sound. */
void sst_timeline_settle(sst_timeline *timeline);

/* instant.c. `given`, unless NULL, takes the place of the window's formants. */
sst_instant sst_instant_at(const sst_frame_window *window, const sst_formant_frames *given,
                           double time);
bool sst_window_holds(const sst_frame_window *window, double time);

/* values.c. Fills in a token from the window, which holds all its frames that the recording has. */
sst_status sst_token_measure(sst_token *token, const sst_vowels *vowels);

/* dct.c */
void sst_token_transform(sst_token *token, const sst_vowels *vowels);

/* speakers.c. Makes room for `more` speakers, after which sst_speakers_add() cannot fail. */
sst_status sst_speakers_reserve(sst_vowels *vowels, size_t more);
void sst_speakers_add(sst_vowels *vowels, sst_token *token);
/* Finds the speakers and their norms again, after tokens have changed or gone. */
void sst_speakers_recount(sst_vowels *vowels);

/* size.c. Sets the space's `structure_size` and `structure_count`, if there are frames enough. */
sst_status sst_speaker_measure_structure(const sst_speaker *speaker, sst_vowel_space *space);

#endif
