/* Users' text as one cell of a table. */
#ifndef SST_IO_CELLS_H
#define SST_IO_CELLS_H

#include <speechstruct/io/table.h>

#include "io/buffer.h"

#include <stdbool.h>

/* Whether a spreadsheet would run `text`, so that it is written after an apostrophe. */
bool sst_reads_as_formula(const char *text);

/* Appends `text`, guarded, quoted and escaped as `format` needs. */
sst_status sst_add_text_cell(sst_buffer *buffer, const char *text, sst_table_format format);

/* Appends `text` with each byte that is not UTF-8 as \xNN, as a cell would show it. */
sst_status sst_add_valid_text(sst_buffer *buffer, const char *text);

#endif
