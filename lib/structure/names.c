#include "structure/names.h"

#include "base/memory.h"

/* Whole numbers come first, shortest first, so that segment 2 precedes segment 10. */
static size_t rank(const char *text, size_t length) {
    size_t digits = 0;
    while (digits < length && text[digits] >= '0' && text[digits] <= '9')
        digits++;
    return digits == length || text[digits] == '\0' ? digits : SIZE_MAX;
}

static int compare(const char *name, const char *text, size_t length) {
    size_t own_rank = rank(name, SIZE_MAX), other_rank = rank(text, length);
    if (own_rank != other_rank)
        return own_rank < other_rank ? -1 : 1;
    int order = strncmp(name, text, length);
    return order ? order : name[length] != '\0';
}

static size_t first_not_before(const sst_name_table *names, const char *text, size_t length) {
    size_t low = 0, high = names->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (compare(names->text[names->sorted[middle]], text, length) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

size_t sst_name_table_find(const sst_name_table *names, const char *text, size_t length) {
    size_t place = first_not_before(names, text, length);
    if (place < names->count && compare(names->text[names->sorted[place]], text, length) == 0)
        return names->sorted[place];
    return names->count;
}

sst_status sst_name_table_intern(sst_name_table *names, const char *text, size_t length,
                                 size_t *number) {
    size_t count = names->count;
    *number = sst_name_table_find(names, text, length);
    if (*number < count)
        return SST_OK;
    SST_TRY(sst_reserve(&names->text, &names->text_capacity, count + 1, sizeof *names->text));
    SST_TRY(sst_reserve(&names->sorted, &names->sorted_capacity, count + 1, sizeof(size_t)));
    names->text[count] = sst_copy_text(text, length);
    if (!names->text[count])
        return SST_NO_MEMORY();
    size_t place = first_not_before(names, text, length);
    memmove(names->sorted + place + 1, names->sorted + place, (count - place) * sizeof(size_t));
    names->sorted[place] = names->count++;
    return SST_OK;
}

void sst_name_table_clear(sst_name_table *names) {
    for (size_t i = 0; i < names->count; i++)
        free(names->text[i]);
    free(names->text);
    free(names->sorted);
    *names = (sst_name_table){0};
}

char *sst_copy_text(const char *text, size_t length) {
    char *copy = sst_allocate(length + 1, 1);
    return copy ? memcpy(copy, text, length) : NULL;
}
