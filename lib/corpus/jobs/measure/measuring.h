/* From labelled recordings, or from saved tables, to a corrected and filtered table of vowels. */
#ifndef SST_CORPUS_MEASURING_H
#define SST_CORPUS_MEASURING_H

#include <speechstruct/measure.h>
#include <speechstruct/selection.h>

#include "corpus/jobs/tracking.h"
#include "io/read/sheet.h"

/* The further columns of the speakers' table. */
typedef struct sst_speaker_facts {
    sst_texts names;
    sst_set keys;         /* a row's file, which may be empty, a tab, and its speaker */
    const char ***values; /* for each key, one for each name */
    sst_set warned;       /* speakers who have no row */
} sst_speaker_facts;

/* Starts zeroed. */
typedef struct sst_measuring {
    sst_tracking setup;
    sst_vowels_options options;
    sst_vowel_filter filter;
    sst_numbers points, stresses;
    sst_texts stop_words;
    const char *pattern, *point, *rules_path, *corrections_path, *formants_path, *stop_path;
    bool takes_tables;       /* a saved table will do for recordings */
    bool takes_table_points; /* and its points replace those of the options */

    sst_job *job;
    sst_selection *selection; /* of --vowels */
    sst_set stops;
    size_t *rule_lines, own_rule_count; /* of --rules */
    sst_speaker_facts facts;
    const char **stems, **formant_paths; /* for each of the corpus's files */
    struct sst_formant_file *formants;   /* of the long recording that is being collected */
    sst_set tier_names;                  /* what each tier's identifiers start with */
    const sst_input **tier_files;

    sst_vowels *vowels; /* the result */
    size_t resonances;
    size_t done; /* recordings or tables */
} sst_measuring;

/* measuring.c. The options that choose, place and correct tokens, and then all that tracks them. */
void sst_declare_measuring_options(sst_job *job, sst_measuring *request);
/* Opens the job's output, and fills `request->vowels`. */
sst_status sst_measuring_run(sst_job *job, sst_measuring *request);
void sst_measuring_release(sst_measuring *request);

/* recordings.c */
sst_status sst_measure_recordings(sst_measuring *request);
/* The recording that a token was measured from. */
const sst_input *sst_token_input(const sst_measuring *request, const sst_vowel *vowel);

/* saved.c */
bool sst_is_saved_table(const char *path);
sst_status sst_read_saved_tables(sst_measuring *request);

/* sheets.c. Reads a user's table: `judge` finds its columns, and `take` is given each row. */
typedef sst_status sst_row_taker(sst_sheet *sheet, void *context);
sst_status sst_read_rows(const char *path, sst_row_judge *judge, const char *expected,
                         sst_row_taker *take, void *context);
/* A cell in normal form C, for as long as the job lasts. */
const char *sst_kept_cell(sst_job *job, const sst_sheet *sheet, int column);
/* NaN for a missing one. */
sst_status sst_optional_number(sst_sheet *sheet, int column, const char *what, double *value);
/* A yes or a no, as people and spreadsheets write them. */
sst_status sst_read_exclusion(const sst_sheet *sheet, int column, bool *excluded);

#define SST_FILE_HEADINGS "file|filename|path|recording|audio|wav"
#define SST_SPEAKER_HEADINGS "speaker|speakerid|talker|participant|subject|student|learner"

/* rules.c: --rules and --measure-at. */
sst_status sst_read_vowel_rules(sst_measuring *request);
void sst_warn_of_idle_rules(const sst_measuring *request);

/* fields.c: what else is carried into a speaker's tokens. `*sources` is released with free(). */
sst_status sst_read_speaker_facts(sst_measuring *request);
sst_status sst_find_field_sources(const sst_measuring *request, const sst_recording *opened,
                                  size_t index, const char *speaker, sst_field_source **sources,
                                  size_t *count);
sst_status sst_warn_of_missing_facts(sst_measuring *request);

/* formant_files.c */
typedef struct sst_formant_file {
    sst_formant_frames frames;
    float values[];
} sst_formant_file;

sst_status sst_find_formant_files(sst_measuring *request);
/* Release it with free(). `duration` is the recording's, or 0. */
sst_status sst_read_formant_file(const char *path, double duration, sst_formant_file **file);

/* corrections.c */
sst_status sst_apply_corrections(sst_measuring *request);

/* filters.c: --vowels, --stress, --stop-words and the rest. */
sst_status sst_prepare_filters(sst_measuring *request);
sst_status sst_apply_filters(sst_measuring *request);
/* In small letters, without punctuation at its ends, and with one kind of apostrophe. Release it
 * with free(). NULL if memory runs out. */
char *sst_folded_word(sst_span word);

#endif
