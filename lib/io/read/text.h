/* Files to bytes, bytes to text, and text to lines and words. */
#ifndef SST_IO_TEXT_H
#define SST_IO_TEXT_H

#include "base/span.h"
#include "io/buffer.h"

/* Each removes what it returns from the front of `rest`. */
sst_span sst_take_line(sst_span *rest);
sst_span sst_take_word(sst_span *rest);
/* Removes the last part of a path, and the slash or backslash before it. */
sst_span sst_take_last_part(sst_span *path);

/* The caller frees the buffer of each of these, whatever the result. */
sst_status sst_read_bytes(const char *path, sst_buffer *bytes);
/* Turns a file's bytes, in place, into UTF-8 whose lines end in \n. */
sst_status sst_decode_text(sst_buffer *bytes);
/* Appends `text` in normal form C, and a zero byte that counts toward the size. */
sst_status sst_add_normal_text(sst_buffer *buffer, sst_span text);

#endif
