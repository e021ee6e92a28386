/* What the readers of corrections, rules, speakers and saved tokens share. */
#include "corpus/jobs/measure/measuring.h"

#include <math.h>

sst_status sst_read_rows(const char *path, sst_row_judge *judge, const char *expected,
                         sst_row_taker *take, void *context) {
    sst_sheet sheet = {0};
    bool found = true;
    sst_status status = sst_sheet_load(&sheet, path, judge, context, expected);
    while (status == SST_OK && (status = sst_sheet_next(&sheet, &found)) == SST_OK && found)
        status = take(&sheet, context);
    sst_sheet_close(&sheet);
    return sst_in_file(status, path);
}

const char *sst_kept_cell(sst_job *job, const sst_sheet *sheet, int column) {
    const char *text = sst_sheet_text(sheet, column);
    return *text ? sst_job_normal_text(job, text) : "";
}

sst_status sst_optional_number(sst_sheet *sheet, int column, const char *what, double *value) {
    *value = NAN;
    return sst_sheet_is_missing(sheet, column) ? SST_OK
                                               : sst_sheet_number(sheet, column, what, value);
}

sst_status sst_read_exclusion(const sst_sheet *sheet, int column, bool *excluded) {
    sst_span text = sst_span_of(sst_sheet_text(sheet, column));
    *excluded = sst_span_among(
        text, "1|1.0|1,0|true|t|yes|y|x|exclude|excluded|wahr|vrai|verdadero|ja|oui");
    if (*excluded || sst_sheet_is_missing(sheet, column) ||
        sst_span_among(text, "0|0.0|0,0|false|f|no|n|keep|falsch|faux|falso|nein|non"))
        return SST_OK;
    return SST_FAIL(SST_ERROR_FORMAT, "line %zu: exclude is \"%.*s\"; write yes or no", sheet->line,
                    SST_SHOWN(text));
}
