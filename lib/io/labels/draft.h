/* An annotation while its file is being parsed, and the parsers that fill it. */
#ifndef SST_IO_DRAFT_H
#define SST_IO_DRAFT_H

#include <speechstruct/io/annotation.h>

#include "io/read/text.h"

typedef struct sst_draft_label {
    double start, end;
    size_t text; /* an offset in `texts` */
    size_t tier;
} sst_draft_label;

typedef enum sst_tier_kind {
    SST_INTERVAL_TIER,
    SST_POINT_TIER,
    SST_EITHER_TIER /* points, if no label has a length */
} sst_tier_kind;

typedef struct sst_draft_tier {
    size_t name; /* an offset in `texts` */
    sst_tier_kind kind;
} sst_draft_tier;

typedef struct sst_draft {
    const char *path; /* of the file being parsed */
    sst_annotation_options options;
    double timit_rate;       /* that of a .phn file, which its .wrd shares; 0 before one is read */
    double start, end;       /* of the recording, where the file says; otherwise both 0 */
    bool holds_measurements; /* as a table of this program's does */
    sst_buffer texts;
    sst_draft_tier *tiers;
    size_t tier_count, tier_capacity;
    sst_draft_label *labels;
    size_t label_count, label_capacity;
} sst_draft;

sst_status sst_draft_start(sst_draft *draft, const sst_annotation_options *options);
sst_status sst_draft_add_tier(sst_draft *draft, sst_span name, sst_tier_kind kind);
/* A tier of a plain name, such as "phones", is named for its participant too. */
sst_status sst_draft_add_elan_tier(sst_draft *draft, const char *name, const char *participant);
/* For tables, whose every row names its tier: drops the last tier if an earlier one has its name,
 * and stores the index of the one that stays. */
sst_status sst_draft_merge_last_tier(sst_draft *draft, size_t *tier);
/* `line` is for the message if the times are reversed; 0 if the file has no lines. */
sst_status sst_draft_add(sst_draft *draft, size_t tier, double start, double end, sst_span text,
                         size_t line);
/* Adds the tiers of a file. One that holds no timed labels gives SST_ERROR_DATA and adds none. */
sst_status sst_draft_read(sst_draft *draft, const char *path);
/* Makes the annotation if `status` is SST_OK, and frees the draft either way. */
sst_status sst_draft_finish(sst_draft *draft, sst_status status, const char *path,
                            sst_annotation **annotation);

bool sst_is_binary_textgrid(sst_span bytes);
bool sst_is_text_textgrid(sst_span text);
sst_status sst_parse_textgrid(sst_draft *draft, sst_span content);

/* Lines of times and labels: HTK, HTS, Festival, TIMIT and Audacity. */
bool sst_is_label_list(sst_span text);
/* `first_line` numbers the first line. With a `name`, it makes that one tier and no word tier. */
sst_status sst_parse_label_list(sst_draft *draft, sst_span text, size_t first_line,
                                const sst_span *name);

sst_status sst_parse_label_sheet(sst_draft *draft, sst_span text, bool *found);
sst_status sst_parse_elan_export(sst_draft *draft, sst_span text, bool has_header, bool *found);

bool sst_is_json(sst_span text);
sst_status sst_parse_json(sst_draft *draft, sst_span text);

bool sst_is_xml(sst_span text);
sst_status sst_parse_eaf(sst_draft *draft, sst_span text);

#endif
