/* Phone labels as IPA. */
#ifndef DRAW_IPA_H
#define DRAW_IPA_H

#include "draw/figure.h"

/* What to show for each label, ending with NULL; release it with g_strfreev(). Give all of a
 * picture's labels at once, since they settle the notation together: `S` is one sound in ARPAbet
 * and another in SAMPA. Where that stays in doubt, labels are shown as written. */
char **ipa_labels(const char *const *labels, size_t count, notation spelling);

#endif
