/** @file
 * A sequence of labelled intervals, and the rules that tie labels to frames.
 *
 * Frame t is centred on (t + 0.5) x shift seconds, and belongs to an interval [start, end) that
 * holds its centre. A boundary within a microsecond of a centre counts as on it, so times that were
 * rounded to decimals or to `float` give the same frames as exact ones.
 */
#ifndef SPEECHSTRUCT_LABELS_H
#define SPEECHSTRUCT_LABELS_H

#include <speechstruct/common.h>

SST_BEGIN_DECLS

#define SST_MAX_LABELS 10000000 /**< The most intervals in one sequence. */
#define SST_MAX_LABEL_TIME 1e10 /**< The furthest that a time may be from 0, in seconds. */

/** A labelled stretch of a recording. A point has `start` equal to `end` and holds no frame. */
typedef struct sst_interval {
    double start;     /**< In seconds; may be negative. */
    double end;       /**< In seconds; not less than `start`. */
    const char *text; /**< UTF-8, possibly empty, never NULL. */
} sst_interval;

/** One tier's intervals, in order of start and then of end. There may be gaps and overlaps. Threads
 * may share it. */
typedef struct sst_labels sst_labels;

/** Makes a sequence from `count` intervals in any order, copying them and their texts. A time that
 * is not finite, or an end before its start, gives #SST_ERROR_DATA. */
SST_API sst_status sst_labels_new(sst_labels **labels, const sst_interval *intervals, size_t count);

/** Frees a sequence. */
SST_API void sst_labels_free(sst_labels *labels);

/** Adds `offset` seconds to every time. Call it before threads share the sequence. */
SST_API sst_status sst_labels_shift(sst_labels *labels, double offset);

/** The number of intervals. */
SST_API size_t sst_labels_count(const sst_labels *labels);

/** The array of sst_labels_count() intervals, which lasts as long as the sequence. */
SST_API const sst_interval *sst_labels_intervals(const sst_labels *labels);

/** The interval that holds `time`, or NULL in a gap. Of overlapping ones it is the last in order.
 * For frame t, ask for (t + 0.5) x shift. The result points into sst_labels_intervals(). */
SST_API const sst_interval *sst_labels_at(const sst_labels *labels, double time);

/** Returns how many frames `interval` holds, and stores the index of the first in `*first`. Only
 * frames 0 to `frame_count` - 1 exist; pass `SIZE_MAX` while the recording's length is unknown.
 * `shift` is in seconds, and positive. */
SST_API size_t sst_interval_frames(const sst_interval *interval, double shift, size_t frame_count,
                                   size_t *first);

/** 1 if `text` marks no speech sound, else 0: blank text, the usual names of silence and noise in
 * any case (`sil`, `sp`, `spn`, `pau`, `h#`, `epi`, `_`, `{NS}` and others), or any `<tag>`,
 * `{tag}` or `[tag]`. sst_phone_is_pause() also heeds the alphabet. */
SST_API int sst_label_is_pause(const char *text);

/** Splits a phone label into its symbol and its stress. Returns the stress: a final digit 0, 1 or
 * 2 after a symbol (`AH1`, `@0`; SAMPA's `2` alone is a vowel), or 1 and 2 for the leading marks
 * of primary and secondary stress (`ˈ` and `ˌ`, or SAMPA's quotation mark or apostrophe and `%`),
 * or -1 if none is marked. The symbol is the `*length` bytes at `*symbol`, inside `text`, without
 * surrounding blanks or Kaldi's place in the word (`AH1_B`). Either pointer may be NULL.
 * sst_phone_read() also tells tones from stress. */
SST_API int sst_label_stress(const char *text, const char **symbol, size_t *length);

SST_END_DECLS

#endif
