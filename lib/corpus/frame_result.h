/* The result of a job that gives every frame: rows of one table, or one file a recording. Nothing
 * of a recording is given until all of it is known to be good, unless it is followed live. */
#ifndef SST_CORPUS_FRAME_RESULT_H
#define SST_CORPUS_FRAME_RESULT_H

#include <speechstruct/io/export.h>

#include "corpus/recording.h"

/* The result of a task: `rows` for a table, and otherwise `frames` of floats. */
typedef struct sst_frame_part {
    sst_rows *rows, own_rows;
    sst_spool frames;
    sst_recording opened;
} sst_frame_part;

typedef struct sst_frame_result {
    /* The job sets these, and adds the table's columns. */
    bool live;
    size_t dimension; /* of a frame in the spool */
    double shift;
    sst_frame_format format;
    /* Optional: writes a recording's frames as a TextGrid, which replaces no file. */
    sst_status (*write_textgrid)(const void *context, sst_output *output, sst_spool *frames);
    const void *context;

    sst_job *job;
    const char **paths;     /* one a recording, or NULL */
    sst_frame_part pending; /* the parts so far of a split file */
    bool direct;            /* they need not wait, as a failure would discard the whole table */
} sst_frame_result;

/* Whether the format is one of sst_table_formats, which come first in every list. */
bool sst_frame_result_is_table(const sst_job *job);

/* `file` and `time`, with the decimals that give every frame's time exactly. */
void sst_add_frame_columns(sst_job *job, double shift);

sst_status sst_frame_result_open(sst_frame_result *to, sst_job *job);

/* From sst_work::work, before and after filling the part, with which the task's result starts. */
sst_status sst_frame_result_begin(sst_frame_result *to, sst_task *task);
sst_status sst_frame_result_end(const sst_frame_result *to, sst_task *task);

/* For the callbacks of sst_work. Clear `pending` too when the job is released. */
sst_status sst_frame_result_collect(sst_frame_result *to, sst_task *task);
void sst_frame_result_abandon(sst_frame_result *to);
void sst_frame_part_clear(void *part);

/* output_names.c: a path below `folder` for each recording, mirroring the folders that were
 * searched. No two get the same one: a.wav and a.flac keep their extensions, and if two folders
 * hold the same name, all paths start with more of the folders above. NULL without memory. */
const char **sst_output_names(const sst_corpus *corpus, const char *folder, const char *extension);

#endif
