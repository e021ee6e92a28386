/** @file
 * Rules that choose labels and pool them into events.
 *
 * A label is read without its surrounding blanks. A rule for that very label comes first, then the
 * patterns in the order of their adding; a label that meets no rule is left out. With no rules,
 * every label but the pauses and noises (sst_phone_is_pause()) is an event of its own name.
 *
 * Once its rules are added, any number of threads may share a selection.
 */
#ifndef SPEECHSTRUCT_SELECTION_H
#define SPEECHSTRUCT_SELECTION_H

#include <speechstruct/common.h>

SST_BEGIN_DECLS

/** The most rules in a selection. */
#define SST_MAX_RULES 100000

/** Rules from labels to events. */
typedef struct sst_selection sst_selection;

/** Makes a selection with no rules. If `ignore_stress` is not 0, labels lose their stress and tone
 * (sst_phone_read()) before any rule sees them, so that `AH1` and `AH0` are both `AH`. */
SST_API sst_status sst_selection_new(sst_selection **selection, int ignore_stress);

/** Frees a selection. */
SST_API void sst_selection_free(sst_selection *selection);

/** Makes `label`, which may be a pause, a token of `event`; of its own name if `event` is NULL.
 * Giving one label two events is an error. */
SST_API sst_status sst_selection_add_label(sst_selection *selection, const char *label,
                                           const char *event);

/** Makes each label that `pattern` matches whole, pauses aside, a token of `event`; of its own name
 * if `event` is NULL. The pattern is a POSIX extended regular expression, in
 * UTF-8 whatever the locale. In `event`, a backslash
 * and a digit stand for what that group in brackets matched. */
SST_API sst_status sst_selection_add_pattern(sst_selection *selection, const char *pattern,
                                             const char *event);

/** Stores a copy of the event that `label` is a token of, to be released with sst_free(), or NULL
 * if the label is left out. `selection` may be NULL, for no rules. */
SST_API sst_status sst_selection_find(const sst_selection *selection, const char *label,
                                      char **event);

SST_END_DECLS

#endif
