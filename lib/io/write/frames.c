/* Each format has a header of fixed size, which is written again once the frames are counted. */
#include <speechstruct/io/export.h>

#include "base/memory.h"
#include "io/numbers.h"
#include "io/write/output.h"

#include <math.h>
#include <stdio.h>

enum {
    HEADER_ROOM = 512,
    NPY_HEADER = 128,
    HTK_USER = 9,
    HTK_MOST_VALUES = INT16_MAX / 4,
    CHUNK_VALUES = 1024
};

struct sst_frame_writer {
    sst_output *output;
    sst_frame_format format;
    size_t dimension;
    double shift;
    uint64_t count;
};

static uint32_t in_order(uint32_t value, int order) {
    return order == __BYTE_ORDER__ ? value : __builtin_bswap32(value);
}

static size_t npy_header(const sst_frame_writer *writer, char *header) {
    static const char start[10] = {'\x93', 'N', 'U', 'M', 'P', 'Y', 1, 0, NPY_HEADER - 10, 0};
    memcpy(header, start, sizeof start);
    size_t size = sizeof start;
    size += (size_t)snprintf(header + size, HEADER_ROOM - size,
                             "{'descr': '<f4', 'fortran_order': False, 'shape': (%llu, %zu), }",
                             (unsigned long long)writer->count, writer->dimension);
    memset(header + size, ' ', NPY_HEADER - size);
    header[NPY_HEADER - 1] = '\n';
    return NPY_HEADER;
}

static size_t htk_header(const sst_frame_writer *writer, char *header) {
    uint32_t fields[3] = {(uint32_t)writer->count, (uint32_t)lround(writer->shift * 1e7),
                          (uint32_t)(4 * writer->dimension) << 16 | HTK_USER};
    for (int i = 0; i < 3; i++)
        fields[i] = in_order(fields[i], __ORDER_BIG_ENDIAN__);
    memcpy(header, fields, sizeof fields);
    return sizeof fields;
}

static size_t formant_header(const sst_frame_writer *writer, char *header) {
    return (size_t)snprintf(
        header, HEADER_ROOM,
        "File type = \"ooTextFile\"\nObject class = \"Formant 2\"\n\n"
        "xmin = 0\nxmax = %-24s\nnx = %-20llu\ndx = %s\nx1 = %s\n"
        "maxnFormants = %zu\n"
        "! Each frame: intensity, number of formants, then each one's frequency "
        "and bandwidth.\n",
        sst_formatted((double)writer->count * writer->shift, 15).text,
        (unsigned long long)writer->count, sst_formatted(writer->shift, 0).text,
        sst_formatted(writer->shift / 2, 0).text, writer->dimension / 2);
}

static size_t make_header(const sst_frame_writer *writer, char *header) {
    return writer->format == SST_FRAMES_NPY   ? npy_header(writer, header)
           : writer->format == SST_FRAMES_HTK ? htk_header(writer, header)
                                              : formant_header(writer, header);
}

sst_status sst_frame_writer_new(sst_frame_writer **writer, sst_output *output,
                                sst_frame_format format, size_t dimension, double shift) {
    if (writer)
        *writer = NULL;
    if (!writer || !output || (unsigned)format > SST_FRAMES_FORMANT || dimension == 0 ||
        !(shift > 0 && shift <= 100))
        return SST_FAIL(SST_ERROR_ARGUMENT,
                        "a file of frames needs an output, a format, a dimension and a shift");
    if (format == SST_FRAMES_FORMANT && dimension % 2 != 0)
        return SST_FAIL(SST_ERROR_ARGUMENT, "every formant needs a frequency and a bandwidth");
    if (format == SST_FRAMES_HTK && dimension > HTK_MOST_VALUES)
        return SST_FAIL(SST_ERROR_LIMIT, "an HTK frame holds at most %d values", HTK_MOST_VALUES);
    sst_frame_writer made = {output, format, dimension, shift, 0};
    char header[HEADER_ROOM];
    SST_TRY(sst_output_hold(output));
    SST_TRY(sst_output_write(output, header, make_header(&made, header)));
    *writer = malloc(sizeof made);
    if (!*writer)
        return SST_NO_MEMORY();
    **writer = made;
    return SST_OK;
}

void sst_frame_writer_free(sst_frame_writer *writer) {
    free(writer);
}

static sst_status push_binary(sst_frame_writer *writer, const float *values, size_t count) {
    uint32_t chunk[CHUNK_VALUES];
    for (size_t done = 0; done < count; done += CHUNK_VALUES) {
        size_t size = sst_min_size(count - done, CHUNK_VALUES);
        memcpy(chunk, values + done, size * sizeof *chunk);
        for (size_t i = 0; i < size; i++)
            chunk[i] =
                in_order(chunk[i], writer->format == SST_FRAMES_HTK ? __ORDER_BIG_ENDIAN__
                                                                    : __ORDER_LITTLE_ENDIAN__);
        SST_TRY(sst_output_write(writer->output, chunk, size * sizeof *chunk));
    }
    return SST_OK;
}

/* Praat draws only frames with some intensity, so each that has formants gets 1. */
static sst_status push_formants(sst_frame_writer *writer, const float *row) {
    size_t most = writer->dimension / 2, count = 0;
    while (count < most && isfinite(row[count]) && isfinite(row[most + count]))
        count++;
    char text[2 * SST_NUMBER_ROOM] = {count > 0 ? '1' : '0', ' '};
    char *end = sst_format_fixed(text + 2, (double)count, 0);
    for (size_t i = 0; i < 2 * count; i++) {
        SST_TRY(sst_output_write(writer->output, text, (size_t)(end - text)));
        text[0] = ' ';
        end = sst_format_fixed(text + 1, row[i % 2 * most + i / 2], 2);
    }
    *end++ = '\n';
    return sst_output_write(writer->output, text, (size_t)(end - text));
}

sst_status sst_frame_writer_push(sst_frame_writer *writer, const float *frames,
                                 size_t frame_count) {
    if (!frames && frame_count > 0)
        return SST_FAIL(SST_ERROR_ARGUMENT, "the frames are NULL");
    if (writer->format != SST_FRAMES_NPY && frame_count > INT32_MAX - writer->count)
        return SST_FAIL(SST_ERROR_LIMIT, "this format holds at most %d frames", INT32_MAX);
    writer->count += frame_count;
    if (writer->format != SST_FRAMES_FORMANT)
        return push_binary(writer, frames, frame_count * writer->dimension);
    for (size_t t = 0; t < frame_count; t++)
        SST_TRY(push_formants(writer, frames + t * writer->dimension));
    return SST_OK;
}

sst_status sst_frame_writer_finish(sst_frame_writer *writer) {
    if (writer->format == SST_FRAMES_FORMANT && writer->count == 0)
        return SST_FAIL(SST_ERROR_DATA, "a Formant file needs at least one frame");
    char header[HEADER_ROOM];
    return sst_output_rewrite_start(writer->output, header, make_header(writer, header));
}
