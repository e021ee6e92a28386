#ifndef SST_STRUCTURE_SELECTION_H
#define SST_STRUCTURE_SELECTION_H

#include <speechstruct/phones.h>
#include <speechstruct/selection.h>

/* A string that grows; zeros are an empty one, and `text` is released with free(). */
typedef struct sst_text {
    char *text;
    size_t length, capacity;
} sst_text;

/* Working space for sst_selection_apply(). */
typedef struct sst_selected {
    sst_text label, event;
} sst_selected;

/* Sets `*event` to the event of `label`, or to NULL if it is left out. The name lasts until the
 * next call with the same `space`. `selection` may be NULL. */
sst_status sst_selection_apply(const sst_selection *selection, const char *label,
                               sst_alphabet alphabet, sst_selected *space, const char **event);

void sst_selected_clear(sst_selected *space);

#endif
