/** @file
 * Jobs on a corpus: paths and options in, a table and a list of problems out.
 *
 * Each command of `speechstruct` is the job of the same name, and each of its flags is an option.
 * This prints what `speechstruct measure corpus` prints:
 *
 *     sst_job *job;
 *     sst_job_new(&job, "measure");
 *     sst_job_add_path(job, "corpus");
 *     sst_job_set(job, "output", "-");
 *     sst_job_run(job);
 *     sst_job_free(job);
 *
 * Without the option `output`, nothing is written: the table is kept as columns, and any other
 * result as a product. A job runs once, and belongs to one thread at a time. It starts threads of
 * its own, but calls every callback on the thread that runs it. Everything that it lends lasts
 * until sst_job_free().
 */
#ifndef SPEECHSTRUCT_IO_JOB_H
#define SPEECHSTRUCT_IO_JOB_H

#include <speechstruct/io/columns.h>

SST_BEGIN_DECLS

/** What a kind of job is for. It only grows at the end. */
typedef struct sst_job_help {
    const char *name;        /**< For sst_job_new(), such as "track". */
    const char *summary;     /**< One line. */
    const char *operands;    /**< The paths that it takes, as a usage line shows them. */
    const char *description; /**< Paragraphs, parted by newlines. */
    const char *examples;    /**< Command lines, parted by newlines. */
} sst_job_help;

/** What an option takes. */
typedef enum sst_option_type {
    SST_OPTION_FLAG = 0,    /**< "true" or "false". */
    SST_OPTION_INTEGER = 1, /**< A whole number within its range. */
    SST_OPTION_NUMBER = 2,  /**< A number within its range, with a decimal point in any locale. */
    SST_OPTION_TEXT = 3,    /**< Any text but an empty one. */
    SST_OPTION_PATH = 4,    /**< The path of a file or a folder. */
    SST_OPTION_CHOICE = 5,  /**< One of its choices, in any letter case. */
    SST_OPTION_TEXTS = 6,   /**< Texts, parted by commas. Setting it again adds to the list. */
    SST_OPTION_NUMBERS = 7  /**< Numbers within its range, in the same way. */
} sst_option_type;

/** One option of a job. It only grows at the end. */
typedef struct sst_option {
    const char *name;           /**< Such as "label-folder". */
    sst_option_type type;       /**< What it takes. */
    char letter;                /**< The command's short flag, or 0. */
    const char *heading;        /**< The group that the help lists it in. */
    const char *argument;       /**< What the help calls its value, such as "HZ"; NULL in a flag. */
    const char *help;           /**< Sentences, which describe a default that is no fixed value. */
    const char *default_value;  /**< As sst_job_set() takes it, or NULL if it is no fixed value. */
    const char *const *choices; /**< Ends with NULL. NULL unless the type is #SST_OPTION_CHOICE. */
    double low;                 /**< The least that a number may be. */
    double high;                /**< The most that a number may be. */
} sst_option;

/** How much a problem matters. */
typedef enum sst_severity {
    SST_SEVERITY_NOTE = 0,    /**< News of the work, such as an iteration's bound. */
    SST_SEVERITY_WARNING = 1, /**< Something to check; nothing was left out for it. */
    SST_SEVERITY_FAILURE = 2  /**< An input, or a result that needed it, was left out. */
} sst_severity;

/** Something that the user must be told. It only grows at the end. */
typedef struct sst_problem {
    sst_severity severity; /**< How much it matters. */
    sst_status status;     /**< The cause of a failure; otherwise #SST_OK. */
    const char *subject;   /**< The file, speaker or group that it concerns, or NULL. */
    const char *message;   /**< In UTF-8. It starts with the subject, if there is one. */
} sst_problem;

/** A result that is no table. It only grows at the end. */
typedef struct sst_product {
    /** "model", "statistics", "structure" or "scale" for the bytes that the matching `*_decode`
     * function takes; or a format of text, such as "json" or "newick". */
    const char *kind;
    const char *name;  /**< The speaker, file or group that it belongs to, or "". */
    const void *bytes; /**< As its file would hold them, and then a zero byte. */
    size_t size;       /**< Their number, without the zero. */
} sst_product;

/** Told how far a `stage`, such as "track", has come, from 0 to 1; "" if there is no telling.
 * It is called many times a second. Return non-zero to cancel the job. */
typedef int (*sst_job_progress)(void *context, const char *stage, double fraction);

/** Told of each problem as it joins the list, which is in the inputs' order. */
typedef void (*sst_problem_handler)(void *context, const sst_problem *problem);

/** Given the table's next rows, to release with sst_columns_free(). Return non-zero to cancel. */
typedef int (*sst_batch_handler)(void *context, sst_columns *batch);

/** A job, its options and, once it has run, its results. */
typedef struct sst_job sst_job;

/** The kind of job with `index`, from 0, or NULL past the last. */
SST_API const sst_job_help *sst_job_list(size_t index);

/** Makes a job of the kind with this name, with every option at its default. */
SST_API sst_status sst_job_new(sst_job **job, const char *name);

/** Frees a job. */
SST_API void sst_job_free(sst_job *job);

/** What the job is for. */
SST_API const sst_job_help *sst_job_about(const sst_job *job);

/** The job's option with `index`, from 0, or NULL past the last. */
SST_API const sst_option *sst_job_option(const sst_job *job, size_t index);

/** Sets an option from its text, as on the command line. In `name`, `_` may stand for `-`. A NULL
 * value turns a flag on. An unknown name or an impossible value gives #SST_ERROR_ARGUMENT. */
SST_API sst_status sst_job_set(sst_job *job, const char *name, const char *value);

/** Adds a file, or a folder to search; "-" is standard input. */
SST_API sst_status sst_job_add_path(sst_job *job, const char *path);

/** Adds a mono recording that is in memory, with full scale 1. The samples are not copied, and
 * must last until the job has run. `name` stands for its path, in the table and for its labels. */
SST_API sst_status sst_job_add_samples(sst_job *job, const char *name, const float *samples,
                                       size_t count, double sample_rate);

/** Has `progress` called during the run. */
SST_API void sst_job_on_progress(sst_job *job, sst_job_progress progress, void *context);

/** Has `handler` called for each problem. They are listed afterward all the same. */
SST_API void sst_job_on_problem(sst_job *job, sst_problem_handler handler, void *context);

/** Has the table handed to `handler` in batches of at most `rows` rows, so that memory stays flat,
 * in place of keeping it. No row of a recording comes until all of that recording is known to be
 * good, unless it is a pipe that is followed live. */
SST_API void sst_job_on_batch(sst_job *job, size_t rows, sst_batch_handler handler, void *context);

/** Does the job. The result has the same bytes on any number of threads.
 *
 * #SST_ERROR_INCOMPLETE means that some inputs were left out, as the problems say, and that the
 * result holds the rest. After any other failure there is no result, and no file was left half
 * written. #SST_ERROR_ARGUMENT means that options do not go together. */
SST_API sst_status sst_job_run(sst_job *job);

/** Makes the run end soon with #SST_ERROR_CANCELLED. Any thread or signal handler may call it. */
SST_API void sst_job_cancel(sst_job *job);

/** Hands over the table, to release with sst_columns_free(). NULL if it was written, given out in
 * batches or taken already, or if the result is no table. */
SST_API sst_columns *sst_job_take_columns(sst_job *job);

/** The product with `index`, from 0, or NULL past the last. */
SST_API const sst_product *sst_job_product(const sst_job *job, size_t index);

/** The problem with `index`, from 0, or NULL past the last. */
SST_API const sst_problem *sst_job_problem(const sst_job *job, size_t index);

SST_END_DECLS

#endif
