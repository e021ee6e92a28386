#include "corpus/job.h"
#include "io/write/cells.h"

#include <math.h>
#include <unistr.h>

typedef struct column {
    sst_column view;
    void *cells;
    size_t capacity;
    sst_set levels;
} column;

struct sst_columns {
    size_t count, rows;
    column items[];
};

sst_status sst_columns_new(sst_columns **columns, const sst_column_format *formats, size_t count) {
    sst_columns *made = *columns = calloc(1, sizeof *made + count * sizeof *made->items);
    if (!made)
        return SST_NO_MEMORY();
    for (; made->count < count; made->count++) {
        sst_column *view = &made->items[made->count].view;
        *view = (sst_column){.name = strdup(formats[made->count].name),
                             .type = formats[made->count].type};
        if (!view->name)
            return SST_NO_MEMORY();
    }
    return SST_OK;
}

void sst_columns_free(sst_columns *columns) {
    for (size_t c = 0; columns && c < columns->count; c++) {
        free((char *)columns->items[c].view.name);
        free(columns->items[c].cells);
        sst_set_clear(&columns->items[c].levels);
    }
    free(columns);
}

/* Text often repeats down a column. A file's name need not be UTF-8, and a level must be. */
static sst_status find_level(column *to, size_t row, const char *text, int32_t *code) {
    *code = row ? to->view.integers[row - 1] : -1;
    if (*code >= 0 && strcmp(to->levels.items[*code], text) == 0)
        return SST_OK;
    sst_buffer valid = {0};
    sst_status status = SST_OK;
    if (u8_check((const uint8_t *)text, strlen(text)))
        status = sst_add_valid_text(&valid, text);
    size_t index = 0;
    if (status == SST_OK)
        status = sst_set_add(&to->levels, valid.bytes ? valid.bytes : text, &index, NULL);
    free(valid.bytes);
    to->view.levels = (const char *const *)to->levels.items;
    to->view.level_count = to->levels.count;
    *code = (int32_t)index;
    return status;
}

static sst_status add_cell(column *to, size_t row, const char **packed) {
    double value = NAN;
    if (to->view.type != SST_COLUMN_TEXT) {
        memcpy(&value, *packed, sizeof value);
        *packed += sizeof value;
    }
    if (to->view.type == SST_COLUMN_NUMBER) {
        SST_TRY(sst_reserve((void *)&to->cells, &to->capacity, row + 1, sizeof value));
        to->view.numbers = to->cells;
        ((double *)to->cells)[row] = isfinite(value) ? value : NAN;
        return SST_OK;
    }
    SST_TRY(sst_reserve((void *)&to->cells, &to->capacity, row + 1, sizeof(int32_t)));
    to->view.integers = to->cells;
    int32_t *cell = (int32_t *)to->cells + row;
    if (to->view.type == SST_COLUMN_INTEGER) {
        *cell = fabs(value) <= INT32_MAX ? (int32_t)lround(value) : SST_MISSING_INTEGER;
        return SST_OK;
    }
    *cell = -1;
    if (!*(*packed)++)
        return SST_OK;
    const char *text = *packed;
    *packed += strlen(text) + 1;
    return find_level(to, row, text, cell);
}

sst_status sst_columns_add_row(sst_columns *columns, const char **packed) {
    for (size_t c = 0; c < columns->count; c++)
        SST_TRY(add_cell(&columns->items[c], columns->rows, packed));
    columns->rows++;
    return SST_OK;
}

size_t sst_columns_row_count(const sst_columns *columns) {
    return columns->rows;
}

const sst_column *sst_columns_get(const sst_columns *columns, size_t index) {
    return index < columns->count ? &columns->items[index].view : NULL;
}

const sst_column *sst_columns_find(const sst_columns *columns, const char *name) {
    for (size_t c = 0; c < columns->count; c++)
        if (strcmp(columns->items[c].view.name, name) == 0)
            return &columns->items[c].view;
    return NULL;
}
