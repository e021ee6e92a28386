#include "structure/pattern.h"

#include "base/memory.h"

#ifdef __APPLE__
#define UTF8_LOCALE "UTF-8"
#else
#define UTF8_LOCALE "C.UTF-8"
#endif

sst_status sst_pattern_compile(sst_pattern *pattern, const char *text) {
    pattern->utf8 = newlocale(LC_CTYPE_MASK, UTF8_LOCALE, (locale_t)0);
    if (!pattern->utf8)
        return SST_FAIL(SST_ERROR_MEMORY,
                        "out of memory, or the locale " UTF8_LOCALE " is missing");
    locale_t callers = uselocale(pattern->utf8);
    char cause[100];
    int fault = regcomp(&pattern->expression, text, REG_EXTENDED);
    if (fault)
        regerror(fault, &pattern->expression, cause, sizeof cause);
    uselocale(callers);
    if (!fault)
        return SST_OK;
    freelocale(pattern->utf8);
    return fault == REG_ESPACE
               ? SST_NO_MEMORY()
               : SST_FAIL(SST_ERROR_ARGUMENT, "the pattern \"%s\" is wrong: %s", text, cause);
}

void sst_pattern_clear(sst_pattern *pattern) {
    regfree(&pattern->expression);
    freelocale(pattern->utf8);
}

sst_status sst_pattern_match(const sst_pattern *pattern, const char *text, regmatch_t *groups,
                             bool *matches) {
    locale_t callers = uselocale(pattern->utf8);
    int fault = regexec(&pattern->expression, text, SST_PATTERN_GROUPS, groups, 0);
    uselocale(callers);
    /* POSIX takes the longest match at the earliest place, so a whole one is never missed. */
    *matches = !fault && groups[0].rm_so == 0 && text[groups[0].rm_eo] == '\0';
    return fault == REG_ESPACE ? SST_NO_MEMORY() : SST_OK;
}
