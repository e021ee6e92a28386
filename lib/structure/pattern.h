/* POSIX extended regular expressions that match whole texts, in UTF-8 whatever the host's locale.
 */
#ifndef SST_STRUCTURE_PATTERN_H
#define SST_STRUCTURE_PATTERN_H

#include <speechstruct/common.h>

#include <locale.h>
#include <regex.h>
#include <stdbool.h>

enum {
    SST_PATTERN_GROUPS = 10
};

typedef struct sst_pattern {
    regex_t expression;
} sst_pattern;

/* There is nothing to clear after a failure. */
sst_status sst_pattern_compile(sst_pattern *pattern, const char *text);
void sst_pattern_clear(sst_pattern *pattern);

/* `groups` holds SST_PATTERN_GROUPS. Threads may share the pattern. */
sst_status sst_pattern_match(const sst_pattern *pattern, const char *text, regmatch_t *groups,
                             bool *matches);

#endif
