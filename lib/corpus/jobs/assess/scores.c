/* The listeners' tables, and whom their rows name. */
#include "corpus/jobs/assess/assess.h"

#include "io/read/sheet.h"

sst_status sst_read_speaker_scores(sst_job *job, const char *path, sst_score_rows *rows) {
    sst_mapping *table;
    SST_TRY(sst_mapping_read(&table, path, SST_MAPPING_SCORES));
    const sst_mapping_entry *entry;
    for (size_t i = 0; (entry = sst_mapping_get(table, i)); i++) {
        sst_score_row *row = SST_JOB_APPEND(job, rows->items, rows->count);
        if (row)
            *row = (sst_score_row){sst_job_text(job, "%s", entry->name), NULL, entry->number};
    }
    sst_mapping_free(table);
    return sst_job_check(job);
}

typedef struct columns {
    int speaker, event, score;
} columns;

static sst_row_kind judge_row(sst_sheet *sheet, bool lenient, void *context) {
    columns *found = context;
    if (lenient) {
        *found = (columns){0, 1, 2};
        return sheet->width == 3 && sst_sheet_is_number(sheet, 2) ? SST_ROW_DATA : SST_ROW_OTHER;
    }
    found->speaker = sst_sheet_find(
        sheet, "speaker|speakerid|talker|participant|subject|student|learner|name|id",
        SST_NO_COLUMN);
    found->event = sst_sheet_find(sheet, "event|phone|phoneme|sound|label|segment", SST_NO_COLUMN);
    found->score = sst_sheet_find(sheet, "score|scores|rating|grade|mark|meanscore|mean|average",
                                  SST_NO_COLUMN);
    return found->speaker != SST_NO_COLUMN && found->event != SST_NO_COLUMN &&
                   found->score != SST_NO_COLUMN
               ? SST_ROW_HEADER
               : SST_ROW_OTHER;
}

static sst_status read_rows(sst_job *job, sst_sheet *sheet, const char *path,
                            sst_score_rows *rows) {
    columns at = {0};
    SST_TRY(sst_sheet_load(sheet, path, judge_row, &at, "speaker, event and score"));
    for (;;) {
        bool found;
        SST_TRY(sst_sheet_next(sheet, &found));
        if (!found)
            return rows->count ? SST_OK : SST_FAIL(SST_ERROR_FORMAT, "it holds no scores");
        if (sst_sheet_is_summary(sheet, at.speaker) || sst_sheet_is_summary(sheet, at.event))
            continue;
        if (!*sst_sheet_text(sheet, at.speaker) || !*sst_sheet_text(sheet, at.event) ||
            sheet->count <= (size_t)at.score)
            return SST_FAIL(
                SST_ERROR_FORMAT,
                "line %zu has an empty or missing cell; it needs speaker, event and score",
                sheet->line);
        if (sst_sheet_is_missing(sheet, at.score))
            continue;
        sst_score_row *row = SST_JOB_APPEND(job, rows->items, rows->count);
        if (!row)
            return SST_NO_MEMORY();
        row->speaker = sst_job_normal_text(job, sst_sheet_text(sheet, at.speaker));
        row->event = sst_job_normal_text(job, sst_sheet_text(sheet, at.event));
        SST_TRY(sst_sheet_number(sheet, at.score, "score", &row->score));
    }
}

sst_status sst_read_event_scores(sst_job *job, const char *path, sst_score_rows *rows) {
    sst_sheet sheet = {0};
    sst_status status = read_rows(job, &sheet, path, rows);
    sst_sheet_close(&sheet);
    return sst_in_file(status, path);
}

/* A spreadsheet saves the speaker 0036 as 36. */
static const char *as_number(const char *name) {
    size_t digits = strspn(name, "0123456789"), zeros = strspn(name, "0");
    return name[digits] ? name : name + zeros - (zeros && zeros == digits);
}

/* `owners` has the speaker of each of `names`; or `count`, if it would be that of several. */
static sst_status add_name(sst_set *names, size_t *owners, const char *name, size_t speaker,
                           size_t count, size_t exact) {
    size_t index;
    bool is_new;
    SST_TRY(sst_set_add(names, name, &index, &is_new));
    if (is_new)
        owners[index] = speaker;
    else if (index >= exact && owners[index] != speaker)
        owners[index] = count;
    return SST_OK;
}

size_t *sst_match_score_rows(sst_job *job, const sst_score_rows *rows,
                             const sst_named_structure *speakers, size_t count) {
    size_t *matches = sst_job_array(job, rows->count, sizeof *matches);
    size_t *owners = sst_job_array(job, 3 * count, sizeof *owners), exact = 0;
    sst_set names = {0};
    sst_status status = sst_job_check(job);
    for (size_t k = 0; k < 3 * count && status == SST_OK; k++) {
        const char *name = sst_job_normal_text(job, speakers[k % count].name);
        exact = k == count ? names.count : exact;
        name = k < count ? name : k < 2 * count ? as_number(name) : sst_path_name(name);
        status = add_name(&names, owners, name, k % count, count, exact);
    }
    for (size_t r = 0; r < rows->count && status == SST_OK; r++) {
        size_t index = sst_set_find(&names, rows->items[r].speaker);
        matches[r] = index < names.count ? owners[index] : count;
    }
    sst_set_clear(&names);
    return status == SST_OK ? matches : NULL;
}
