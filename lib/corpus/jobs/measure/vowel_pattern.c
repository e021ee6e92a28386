/* The user's own choice of vowels. */
#include "corpus/jobs/measure/measuring.h"

#include <regex.h>

static bool matches_whole(const regex_t *expression, const char *text, size_t length) {
    regmatch_t match = {0, (regoff_t)length};
    return length > 0 && regexec(expression, text, 1, &match, REG_STARTEND) == 0 &&
           match.rm_so == 0 && (size_t)match.rm_eo == length;
}

static int matches_pattern(void *expression, const char *label) {
    const char *symbol;
    size_t length;
    sst_label_stress(label, &symbol, &length);
    return matches_whole(expression, symbol, length) ||
           (length > 0 && matches_whole(expression, label, strlen(label)));
}

/* A list becomes alternatives. Spaces go, and a brace that starts no count is SAMPA's vowel. */
static void as_expression(const char *pattern, char *end) {
    for (const char *at = pattern; *at; at++) {
        size_t count = *at == '{' ? strspn(at + 1, "0123456789,") : 0;
        size_t verbatim = *at == '\\' && at[1]                            ? 2
                          : *at == '['                                    ? strcspn(at, "]")
                          : count && at[1] != ',' && at[count + 1] == '}' ? count + 2
                                                                          : 0;
        if (verbatim) {
            end = mempcpy(end, at, verbatim);
            at += verbatim - 1;
        } else if (*at == '{') {
            end = stpcpy(end, "\\{");
        } else if (*at != ' ') {
            *end++ = *at == ',' ? '|' : *at;
        }
    }
}

sst_status sst_vowel_pattern_use(sst_job *job, const char *pattern, sst_vowels_options *options) {
    const char *normal = sst_job_normal_text(job, pattern);
    char *text = sst_job_array(job, 2, strlen(normal) + 1), message[128];
    regex_t *expression = sst_job_array(job, 1, sizeof *expression);
    SST_TRY(sst_job_check(job));
    as_expression(normal, text);
    int error = regcomp(expression, text, REG_EXTENDED);
    if (error) {
        regerror(error, expression, message, sizeof message);
        return SST_REFUSE("--vowels '%s': %s", pattern, message);
    }
    options->is_vowel = matches_pattern;
    options->is_vowel_context = expression;
    return SST_OK;
}

void sst_vowel_pattern_release(sst_vowels_options *options) {
    if (options->is_vowel_context)
        regfree(options->is_vowel_context);
}
