#include "io/write/json.h"

#include "io/numbers.h"
#include "io/write/cells.h"

#include <math.h>
#include <stdarg.h>

enum {
    DIGITS = 12
};

static sst_status add_number(sst_buffer *text, double value, int digits) {
    return sst_buffer_add_text(text, isfinite(value) ? sst_formatted(value, digits).text : "null");
}

void sst_json_add(sst_json *json, const char *format, ...) {
    va_list values;
    va_start(values, format);
    for (const char *at = format; *at && json->status == SST_OK; at++) {
        if (*at != '%') {
            json->status = sst_buffer_add(&json->text, *at == '\'' ? "\"" : at, 1);
            continue;
        }
        at += at[1] == 'z' ? 2 : 1;
        if (*at == 's')
            json->status =
                sst_add_text_cell(&json->text, va_arg(values, const char *), SST_TABLE_JSON);
        else if (*at == 'g')
            json->status = add_number(&json->text, va_arg(values, double), DIGITS);
        else
            json->status = add_number(
                &json->text, *at == 'd' ? va_arg(values, int) : (double)va_arg(values, size_t), 17);
    }
    va_end(values);
}
