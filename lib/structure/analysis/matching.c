#include "structure/analysis/matching.h"

#include "base/memory.h"
#include "structure/names.h"

sst_status sst_check_structures(const sst_structure *const *structures, size_t count) {
    if (!structures || count == 0)
        return SST_FAIL(SST_ERROR_ARGUMENT, "there are no structures");
    for (size_t k = 0; k < count; k++) {
        if (!structures[k])
            return SST_FAIL(SST_ERROR_ARGUMENT, "structure %zu is NULL", k);
        SST_TRY(sst_structure_check_compatible(structures[0], structures[k]));
        size_t first = sst_structure_segments(structures[0]);
        size_t other = sst_structure_segments(structures[k]);
        if (first && other && first != other)
            return SST_FAIL(SST_ERROR_INCOMPATIBLE,
                            "the speech is divided into %zu and %zu segments, which do not match",
                            first, other);
    }
    return SST_OK;
}

static size_t first_lacking(const sst_structure *const *structures, size_t count,
                            const char *name) {
    size_t k = 0;
    while (k < count &&
           sst_structure_find(structures[k], name) < sst_structure_count(structures[k]))
        k++;
    return k;
}

static int by_name(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static sst_status keep_name(sst_matching *matching, const char *name, size_t *counter) {
    char *copy = sst_copy_text(name, strlen(name));
    if (!copy)
        return SST_NO_MEMORY();
    matching->names[matching->shared_count + matching->omitted_count] = copy;
    ++*counter;
    return SST_OK;
}

static sst_status sort_out(sst_matching *matching, const sst_structure *const *structures,
                           size_t count, const char **all, size_t total) {
    for (size_t i = 0; i < sst_structure_count(structures[0]); i++)
        if (first_lacking(structures, count, all[i]) == count)
            SST_TRY(keep_name(matching, all[i], &matching->shared_count));
    qsort(all, total, sizeof *all, by_name);
    for (size_t i = 0; i < total; i++) {
        if (i > 0 && strcmp(all[i - 1], all[i]) == 0)
            continue;
        size_t lacking = first_lacking(structures, count, all[i]);
        if (lacking == count)
            continue;
        matching->lacking[matching->omitted_count] = lacking;
        SST_TRY(keep_name(matching, all[i], &matching->omitted_count));
    }
    return SST_OK;
}

sst_status sst_match_events(sst_matching *matching, const sst_structure *const *structures,
                            size_t count) {
    size_t total = 0;
    for (size_t k = 0; k < count; k++)
        total += sst_structure_count(structures[k]);
    const char **all = sst_allocate(total, sizeof *all);
    matching->names = sst_allocate(total, sizeof *matching->names);
    matching->lacking = sst_allocate(total, sizeof *matching->lacking);
    for (size_t k = 0, filled = 0; all && k < count; filled += sst_structure_count(structures[k++]))
        memcpy(all + filled, sst_structure_events(structures[k]),
               sst_structure_count(structures[k]) * sizeof *all);
    sst_status status = all && matching->names && matching->lacking
                            ? sort_out(matching, structures, count, all, total)
                            : SST_NO_MEMORY();
    free(all);
    return status;
}

void sst_matching_release(sst_matching *matching) {
    for (size_t i = 0; i < matching->shared_count + matching->omitted_count; i++)
        free(matching->names[i]);
    free(matching->names);
    free(matching->lacking);
}
