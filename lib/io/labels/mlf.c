#include "io/labels/mlf.h"

static const char SIGNATURE[] = "#!MLF!#";

bool sst_is_mlf(sst_span text) {
    return sst_span_equals(sst_take_word(&text), sst_span_of(SIGNATURE));
}

static sst_status add_entry(sst_mlf *mlf, sst_span line, sst_span rest, size_t number) {
    if (line.length < 2 || line.text[0] != '"' || line.text[line.length - 1] != '"' ||
        memchr(line.text + 1, '"', line.length - 2))
        return SST_FAIL(SST_ERROR_FORMAT, "line %zu: %.*s is not a recording's name in quotes",
                        number, SST_SHOWN(line));
    if (mlf->count == SST_MAX_TIERS)
        return SST_FAIL(SST_ERROR_LIMIT, "it is past the limit of %d recordings", SST_MAX_TIERS);
    SST_TRY(sst_reserve(&mlf->entries, &mlf->capacity, mlf->count + 1, sizeof *mlf->entries));
    sst_span pattern = {line.text + 1, line.length - 2}, folders = pattern;
    sst_span stem = sst_take_last_part(&folders);
    size_t dot = stem.length;
    while (dot > 0 && stem.text[dot - 1] != '.')
        dot--;
    stem.length = dot > 0 ? dot - 1 : stem.length;
    if (stem.length > 1 && *stem.text == '*')
        stem = sst_span_after(stem, 1);
    mlf->entries[mlf->count++] = (sst_mlf_entry){pattern, stem, {rest.text, 0}, number + 1};
    return SST_OK;
}

static sst_status list_entries(sst_mlf *mlf, sst_span rest) {
    bool inside = false;
    for (size_t number = 1; rest.length > 0; number++) {
        sst_span line = sst_span_trim(sst_take_line(&rest));
        if (inside) {
            sst_span *body = &mlf->entries[mlf->count - 1].body;
            inside = !sst_span_equals(line, sst_span_of("."));
            if (inside)
                body->length = (size_t)(rest.text - body->text);
        } else if (line.length > 0 && *line.text != '#') {
            SST_TRY(add_entry(mlf, line, rest, number));
            inside = true;
        }
    }
    if (inside)
        return SST_FAIL(SST_ERROR_FORMAT, "the file is cut short: no full stop ends \"%.*s\"",
                        SST_SHOWN(mlf->entries[mlf->count - 1].pattern));
    return SST_OK;
}

sst_status sst_parse_mlf(sst_draft *draft, sst_span text) {
    sst_mlf mlf = {0};
    sst_status status = list_entries(&mlf, text);
    for (size_t i = 0; i < mlf.count && status == SST_OK; i++) {
        const sst_mlf_entry *entry = &mlf.entries[i];
        status = sst_parse_label_list(draft, entry->body, entry->first_line,
                                      mlf.count > 1 ? &entry->pattern : NULL);
    }
    free(mlf.entries);
    return status;
}

/* Orders paths by their parts from the last to the first, and counts the parts that they share. */
static int compare_from_end(const sst_mlf_entry *entry, sst_span stem, sst_span path,
                            size_t *shared) {
    sst_span own = entry->pattern, a = entry->stem, b = stem;
    sst_take_last_part(&own);
    sst_take_last_part(&path);
    for (*shared = 0;; ++*shared) {
        int order = memcmp(a.text, b.text, sst_min_size(a.length, b.length));
        if (order != 0 || a.length != b.length)
            return order ? order : a.length < b.length ? -1 : 1;
        if (own.length == 0 || path.length == 0) {
            ++*shared;
            return (own.length > 0) - (path.length > 0);
        }
        a = sst_take_last_part(&own);
        b = sst_take_last_part(&path);
    }
}

static int compare_entries(const void *first, const void *second) {
    const sst_mlf_entry *other = second;
    size_t shared;
    return compare_from_end(first, other->stem, other->pattern, &shared);
}

sst_status sst_mlf_index(sst_mlf *mlf, sst_span text) {
    SST_TRY(list_entries(mlf, text));
    if (mlf->count > 1)
        qsort(mlf->entries, mlf->count, sizeof *mlf->entries, compare_entries);
    return SST_OK;
}

/* The entry whose path ends most like the recording's lies next to where that would sort, and so
 * does any rival. */
sst_status sst_mlf_read(const sst_mlf *mlf, sst_span recording, sst_draft *draft) {
    sst_span folders = recording, stem = sst_take_last_part(&folders);
    size_t place = 0, shared, most = 0;
    for (size_t end = mlf->count; place < end;) {
        size_t middle = place + (end - place) / 2;
        if (compare_from_end(&mlf->entries[middle], stem, recording, &shared) < 0)
            place = middle + 1;
        else
            end = middle;
    }
    const sst_mlf_entry *best = NULL, *rival = NULL;
    for (size_t i = place < 2 ? 0 : place - 2; i < place + 2 && i < mlf->count; i++) {
        compare_from_end(&mlf->entries[i], stem, recording, &shared);
        if (shared > 0 && shared >= most) {
            rival = shared == most ? best : NULL;
            best = &mlf->entries[i];
            most = shared;
        }
    }
    if (!best)
        return SST_FAIL(SST_ERROR_DATA, "it has no entry for %.*s", SST_SHOWN(stem));
    if (rival)
        return SST_FAIL(SST_ERROR_FORMAT, "the entries on lines %zu and %zu both fit %.*s",
                        rival->first_line - 1, best->first_line - 1, SST_SHOWN(stem));
    return sst_parse_label_list(draft, best->body, best->first_line, NULL);
}
