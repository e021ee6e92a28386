/** @file
 * Label files: reading them, finding a recording's, and choosing their tiers.
 *
 * The formats are Praat TextGrids (long, short, chronological and binary), HTK and HTS `.lab` and
 * MLF, Festival `.lab`, TIMIT `.phn` and `.wrd`, Buckeye, Kaldi's CTM, the Montreal Forced
 * Aligner's JSON, ELAN's files and exports, Audacity labels, and CSV or TSV. All text comes out as
 * UTF-8 in normal form C, so composed and decomposed IPA are equal.
 */
#ifndef SPEECHSTRUCT_IO_ANNOTATION_H
#define SPEECHSTRUCT_IO_ANNOTATION_H

#include <speechstruct/phones.h>

SST_BEGIN_DECLS

/** The largest label file, table or stored object that is read, in bytes. */
#define SST_MAX_FILE_SIZE 1073741824
#define SST_MAX_TIERS 1000000 /**< The most tiers in a file, or recordings in an MLF. */

/** A named sequence of labels. Formats without tiers give one, named "phones" ("words" for `.wrd`).
 * An MLF or a CTM of several recordings gives one for each, named as it is there. */
typedef struct sst_tier {
    const char *name;         /**< Possibly empty, and not necessarily unique. */
    const sst_labels *labels; /**< Every interval or point, empty ones too. */
    int points;               /**< 1 for a point tier, whose labels have `start` equal to `end`. */
} sst_tier;

/** One speaker's tiers. */
typedef struct sst_speaker_tiers {
    const char *speaker;    /**< "Ann" for the tier "Ann - phones"; empty if it names no one. */
    const sst_tier *phones; /**< Never NULL. */
    const sst_tier *words;  /**< NULL if the speaker has no word tier. */
} sst_speaker_tiers;

/** What is known of the recording that labels belong to. */
typedef struct sst_annotation_options {
    size_t size; /**< Set by sst_annotation_options_init(). */
    /** In Hz, for TIMIT files, which count samples. The default, 0, means TIMIT's own 16000. */
    double sample_rate;
    /** In seconds, or 0 (the default) if unknown. It settles the unit of whole-number times. */
    double duration;
} sst_annotation_options;

/** Fills `options` with the defaults. `size` is `sizeof *options`. */
SST_API void sst_annotation_options_init(sst_annotation_options *options, size_t size);

/** The tiers of one label file. Threads may share it, and everything that it
 * hands out lasts as long as it does. */
typedef struct sst_annotation sst_annotation;

/** Reads a label file; "-" is standard input. A transcript without times gives #SST_ERROR_DATA,
 * and a damaged or ambiguous file #SST_ERROR_FORMAT, naming the line. */
SST_API sst_status sst_annotation_read(sst_annotation **annotation, const char *path,
                                       const sst_annotation_options *options);

/** Frees an annotation. */
SST_API void sst_annotation_free(sst_annotation *annotation);

/** Calls sst_labels_set_alphabet() on each tier. Call it before threads share the annotation. */
SST_API void sst_annotation_set_alphabet(sst_annotation *annotation, sst_alphabet alphabet);

/** The file that it was read from. */
SST_API const char *sst_annotation_path(const sst_annotation *annotation);

/** The number of tiers. */
SST_API size_t sst_annotation_tier_count(const sst_annotation *annotation);

/** The tier with `index`, in the file's order from 0, or NULL past the last. */
SST_API const sst_tier *sst_annotation_tier(const sst_annotation *annotation, size_t index);

/** Finds each speaker's phone and word tiers. `*speakers` receives `*count` of them, at least one,
 * to be released with free().
 *
 * With `tier` NULL, phone tiers are found by their usual names (`phones`, `phone`, `MAU`, `Ann -
 * phones` and others), by their labels, or as the only interval tier. Otherwise `tier` is a
 * speaker's name, a tier's name, the part of it after the speaker's, or its number from 1. If
 * nothing fits, or several tiers fit one speaker, the result is #SST_ERROR_FORMAT and the message
 * lists the tiers. */
SST_API sst_status sst_annotation_speakers(const sst_annotation *annotation, const char *tier,
                                           sst_speaker_tiers **speakers, size_t *count);

/** Counts the intervals of `tier` that have no length, overlap, or reach past the end of a
 * recording of `duration` seconds (0 if unknown), and describes them in one sentence of at most
 * `size` bytes at `message`. Returns how many there are. None of them stops an analysis: each
 * interval holds the frames, if any, that sst_interval_frames() gives it. */
SST_API size_t sst_tier_check(const sst_tier *tier, double duration, char *message, size_t size);

/** Where a corpus keeps its labels. It is immutable, so threads may share it. */
typedef struct sst_label_source sst_label_source;

/** Makes a source. `path` is NULL for labels beside each recording; a folder that mirrors the
 * recordings' folders, or holds all the label files itself; an MLF or a CTM, which is read once,
 * here; or one label file, for whichever recording is asked about. */
SST_API sst_status sst_label_source_new(sst_label_source **source, const char *path);

/** Frees a source. */
SST_API void sst_label_source_free(sst_label_source *source);

/** Reads the labels of the recording at `audio_path`: the file of the same stem that ends in
 * `.TextGrid`, `.phn` (joined by its `.wrd`), `.lab`, `.rec`, `.mlf`, `.tsv`, `.csv`, `.txt`,
 * `.phones` (joined by its `.words`), `.ctm`, `.json` or `.eaf`, in that order, passing over
 * transcripts and this library's own results. If there is none, the result is #SST_ERROR_DATA. */
SST_API sst_status sst_label_source_read(const sst_label_source *source, const char *audio_path,
                                         const sst_annotation_options *options,
                                         sst_annotation **annotation);

/** Stores `text` in `*normal` as UTF-8 in normal form C, to be released with free(). Use it on
 * names that a user typed before comparing them with labels. */
SST_API sst_status sst_text_normalise(const char *text, char **normal);

SST_END_DECLS

#endif
