/* POSIX regular expressions by TRE, for texts in UTF-8. They heed no locale, so the calls that
 * choose one around them do nothing. */
#ifndef SST_PLATFORM_REGEX_H
#define SST_PLATFORM_REGEX_H

#include <tre/tre.h>

int regcomp(regex_t *expression, const char *pattern, int flags);
int regexec(const regex_t *expression, const char *text, size_t count, regmatch_t *groups,
            int flags);

#define regerror tre_regerror
#define regfree tre_regfree

typedef const char *locale_t;
#define newlocale(mask, name, base) (name)
#define freelocale(locale) ((void)(locale))

static inline locale_t uselocale(locale_t locale) {
    return locale;
}

#endif
