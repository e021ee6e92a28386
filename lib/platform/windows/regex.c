#include "regex.h"

#include "wide.h"

#include <errno.h>
#include <windows.h>

int regcomp(regex_t *expression, const char *pattern, int flags) {
    wchar_t *wide = sst_widened(pattern);
    int fault = wide              ? tre_regwcomp(expression, wide, flags)
                : errno == ENOMEM ? REG_ESPACE
                                  : REG_BADPAT;
    free(wide);
    return fault;
}

static regoff_t in_bytes(const wchar_t *text, regoff_t units) {
    return units > 0 ? WideCharToMultiByte(CP_UTF8, 0, text, units, NULL, 0, NULL, NULL) : units;
}

int regexec(const regex_t *expression, const char *text, size_t count, regmatch_t *groups,
            int flags) {
    wchar_t *wide = sst_widened(text);
    if (!wide)
        return errno == ENOMEM ? REG_ESPACE : REG_NOMATCH;
    int fault = tre_regwexec(expression, wide, count, groups, flags);
    for (size_t i = 0; !fault && i < count; i++)
        groups[i] = (regmatch_t){in_bytes(wide, groups[i].rm_so), in_bytes(wide, groups[i].rm_eo)};
    free(wide);
    return fault;
}
