#include "structure/pattern.h"

#include "base/memory.h"

#include <locale.h>
#include <pthread.h>

#ifdef __APPLE__
#define UTF8_LOCALE "UTF-8"
#else
#define UTF8_LOCALE "C.UTF-8"
#endif

/* Loading a locale reads files, so one serves every pattern for the life of the process. */
static locale_t utf8;

static void load_locale(void) {
    utf8 = newlocale(LC_CTYPE_MASK, UTF8_LOCALE, (locale_t)0);
}

sst_status sst_pattern_compile(sst_pattern *pattern, const char *text) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load_locale);
    if (!utf8)
        return SST_FAIL(SST_ERROR_MEMORY,
                        "out of memory, or the locale " UTF8_LOCALE " is missing");
    locale_t callers = uselocale(utf8);
    char cause[100];
    int fault = regcomp(&pattern->expression, text, REG_EXTENDED);
    if (fault)
        regerror(fault, &pattern->expression, cause, sizeof cause);
    uselocale(callers);
    if (!fault)
        return SST_OK;
    return fault == REG_ESPACE
               ? SST_NO_MEMORY()
               : SST_FAIL(SST_ERROR_ARGUMENT, "the pattern \"%s\" is wrong: %s", text, cause);
}

void sst_pattern_clear(sst_pattern *pattern) {
    regfree(&pattern->expression);
}

sst_status sst_pattern_match(const sst_pattern *pattern, const char *text, regmatch_t *groups,
                             bool *matches) {
    locale_t callers = uselocale(utf8);
    int fault = regexec(&pattern->expression, text, SST_PATTERN_GROUPS, groups, 0);
    uselocale(callers);
    /* POSIX takes the longest match at the earliest place, so a whole one is never missed. */
    *matches = !fault && groups[0].rm_so == 0 && text[groups[0].rm_eo] == '\0';
    return fault == REG_ESPACE ? SST_NO_MEMORY() : SST_OK;
}
