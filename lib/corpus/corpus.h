/* The one corpus of every job: its recordings, their labels and their speakers. */
#ifndef SST_CORPUS_CORPUS_H
#define SST_CORPUS_CORPUS_H

#include <speechstruct/frontend.h>
#include <speechstruct/io/annotation.h>
#include <speechstruct/io/audio.h>
#include <speechstruct/io/job.h>
#include <speechstruct/io/mapping.h>

#include "corpus/set.h"

#include <stdatomic.h>
#include <stdbool.h>

/* What the caller gave: a path, or a name and samples. */
typedef struct sst_source {
    const char *path;
    const float *samples;
    size_t sample_count;
    double sample_rate;
} sst_source;

/* One file of the corpus, or one of its channels if its speakers have several. Its texts last as
 * long as the job. */
typedef struct sst_input {
    const char *path;     /* as the user would type it; "-" is standard input */
    const char *relative; /* the end of `path` below the folder that was named, or its last part */
    /* The name of its folder. Different folders of one name get as much of their paths as tells
     * them apart: "ann/wav" and "bob/wav". The files of one folder share one pointer. */
    const char *folder;
    const sst_source *memory; /* its samples, if it is no file */
    uint64_t bytes;           /* 0 unless it is a regular file */
    bool is_pipe;             /* it can be read only once */
    bool is_stored;           /* a stored object, and no recording */
    const char *label_path;   /* once the labels are surveyed; NULL if none could be read */
    uint64_t label_digest;    /* of their times */
    const char *rival;        /* another recording that its labels would fit as well, or NULL */
    int channel;              /* to read, or 0 for that of the options */
    const int
        *speaker_channels; /* by sst_recording::everyone, if it has several of both; or NULL */
    size_t speaker_count;  /* of those, the ones that --tier chose */
    sst_annotation *_Atomic *kept; /* holds the survey's labels until they are taken; or NULL */
} sst_input;

typedef enum sst_speaker_source {
    SST_SPEAKER_FROM_TIER,
    SST_SPEAKER_FROM_FOLDER,
    SST_SPEAKER_FROM_FILE
} sst_speaker_source;

typedef struct sst_corpus_options {
    sst_audio_options audio;
    const char *tier, *label_path, *speakers_path, *channels_path, *alphabet;
    sst_speaker_source speaker_source;
    bool trust_labels;
} sst_corpus_options;

typedef struct sst_channel_table {
    sst_set keys; /* the file, a newline and the speaker; either may be empty */
    struct {
        int channel;
        size_t line;
        atomic_bool used;
    } * rows;
    size_t count;
} sst_channel_table;

/* A job has one, which its options are bound to. For further paths, start another. */
typedef struct sst_corpus {
    sst_job *job;
    sst_corpus_options options;
    sst_input *files;
    size_t count, folder_count;
    size_t file_count; /* as `count`, but with each file once */
    bool keep_whole;   /* set it before the survey if a file must not become one input a channel */
    sst_label_source *labels; /* NULL unless labels are read */
    sst_mapping *speakers;    /* the table of --speakers, or NULL */
    size_t kept_intervals;
    sst_channel_table channels;
    bool checked;             /* for rows of that table that served nothing */
    sst_inventory *inventory; /* after the survey: every phone label, with its count */
    sst_alphabet alphabet;    /* which every tier is given */
} sst_corpus;

/* With the options of the job's own corpus, unless it is that one. */
void sst_corpus_start(sst_corpus *corpus, sst_job *job);
void sst_corpus_release(sst_corpus *corpus);

void sst_declare_audio_options(sst_job *job); /* --channel, --channels and --raw */
void sst_declare_label_options(sst_job *job); /* --tier, --label-folder, --alphabet and the like */
void sst_declare_speaker_options(sst_job *job); /* --speaker-from and --speakers */

/* What a job wants from a folder. */
typedef struct sst_wanted {
    bool recordings;
    /* The extension of stored objects, such as "sst", or NULL. One that was saved among its
     * recordings must not count with them, so they are taken only from a folder that has none. */
    const char *stored;
    /* Tokens are pooled, so that a link to a recording or a converted copy would count twice. */
    bool pooled;
} sst_wanted;

/* Lists the files named and, in sorted order, those below the folders named, each once. Hidden ones
 * are passed over, and links followed unless they loop. A bad path joins the job's failures. */
sst_status sst_corpus_find_in(sst_corpus *corpus, const sst_source *sources, size_t count,
                              sst_wanted wanted);

/* That, for the job's own corpus and paths. */
sst_status sst_corpus_find(sst_job *job, sst_wanted wanted);

/* After finding, if labels will be read: surveys them all, to settle the alphabet and who speaks
 * on which channel. It may change `files` and `count`. */
sst_status sst_corpus_survey_labels(sst_corpus *corpus);

/* The spellings of names so far. Starts zeroed. */
typedef struct sst_spellings {
    sst_set folded, firsts;
} sst_spellings;

/* Gives SST_ERROR_FORMAT if an earlier name differs from this one only in letter case. */
sst_status sst_spellings_add(sst_spellings *seen, const char *name);
void sst_spellings_clear(sst_spellings *seen);

/* Reads a table of speakers or groups. Names that differ only in letter case are refused. */
sst_status sst_read_groups(sst_mapping **table, const char *path);

/* The row of `table` that gives any end of `path`, with or without its extension; or NULL. */
const sst_mapping_entry *sst_find_row_of_path(sst_job *job, const sst_mapping *table,
                                              const char *path);

/* The last part of `path`, without its extension. */
const char *sst_stem_of(sst_job *job, const char *path);

/* From the root, without links; "" is the current folder. A path that is not there stays as it is.
 */
const char *sst_real_path(sst_job *job, const char *path);

/* What the files of one stem in one folder share, however their paths reach it. */
const char *sst_stem_key(sst_job *job, const char *path);

#define SST_UNREADABLE_AUDIO "m4a|aac|wma|amr"

/* The steps of sst_corpus_find_in(), from folders.c, copies.c and channels.c. */
sst_status sst_corpus_name_folders(sst_corpus *corpus);
sst_status sst_corpus_drop_copies(sst_corpus *corpus);
sst_status sst_corpus_read_channels(sst_corpus *corpus);

/* The channel that --channels gives a speaker of a file, or the whole file for ""; or 0. */
int sst_channel_in_table(const sst_corpus *corpus, const char *path, const char *speaker);

/* Once the work is done: warns of rows of --channels that served nothing. */
void sst_corpus_check_channels(const sst_corpus *corpus);

/* The survey's last step: an input for each channel that has a speaker. */
sst_status sst_corpus_split_channels(sst_corpus *corpus);

/* Sets `label_path` and `label_digest` if the file's labels can be read, and gives them or NULL. */
sst_status sst_input_peek_labels(const sst_corpus *corpus, const sst_label_source *source,
                                 sst_input *file, sst_annotation **annotation);

#endif
