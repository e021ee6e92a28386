/* Which tokens stay. All are measured first, so that a correction may name one that goes. */
#include "corpus/jobs/measure/measuring.h"

#include <math.h>
#include <unicase.h>

/* What the core's callbacks need. They cannot fail, so a lack of memory is left with the job. */
static bool checked(sst_measuring *request, sst_status status) {
    if (status != SST_OK)
        atomic_store(&request->job->out_of_memory, true);
    return status == SST_OK;
}

static bool is_selected(sst_measuring *request, sst_span text) {
    char *copy = strndup(text.text, text.length), *event = NULL;
    checked(request,
            copy ? sst_selection_find(request->selection, copy, &event) : SST_ERROR_MEMORY);
    bool selected = event != NULL;
    sst_free(event);
    free(copy);
    return selected;
}

static int is_wanted_label(void *context, const char *label) {
    sst_measuring *request = context;
    sst_phone phone = sst_phone_read(label, request->job->corpus.alphabet);
    return is_selected(request, sst_span_of(label)) ||
           is_selected(request, (sst_span){phone.symbol, phone.symbol_length});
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
            memcpy(end, at, verbatim);
            end += verbatim;
            at += verbatim - 1;
        } else if (*at != ' ') {
            if (*at == '{')
                *end++ = '\\';
            *end++ = *at == ',' ? '|' : *at;
        }
    }
}

static sst_status use_pattern(sst_measuring *request) {
    const char *normal = sst_job_normal_text(request->job, request->pattern);
    char *expression = sst_job_array(request->job, 2, strlen(normal) + 1);
    SST_TRY(sst_job_check(request->job));
    as_expression(normal, expression);
    SST_TRY(sst_selection_new(&request->selection, 0));
    sst_status status = sst_selection_add_pattern(request->selection, expression, NULL);
    SST_TRY(sst_if_fatal(status));
    if (status != SST_OK)
        return SST_REFUSE("--vowels '%s': %s", request->pattern, sst_error_message());
    request->options.is_vowel = is_wanted_label;
    request->options.is_vowel_context = request;
    request->options.all_vowels = 1;
    return SST_OK;
}

char *sst_folded_word(sst_span word) {
    const char *const punctuation = ".,;:!?\"()";
    for (word = sst_span_trim(word); word.length > 0 && strchr(punctuation, *word.text);)
        word = sst_span_after(word, 1);
    while (word.length > 0 && strchr(punctuation, word.text[word.length - 1]))
        word.length--;
    size_t size;
    char *copy = strndup(word.text, word.length), *folded = NULL;
    if (copy)
        folded = (char *)u8_casefold((const uint8_t *)copy, word.length + 1, NULL, UNINORM_NFC,
                                     NULL, &size);
    free(copy);
    for (char *at = folded; at && (at = strstr(at, "’")); *at = '\'')
        memmove(at + 1, at + strlen("’"), strlen(at + strlen("’")) + 1);
    return folded;
}

static sst_status add_stop_words(sst_measuring *request, const char *text) {
    const char *const separators = ",; \t\n";
    while (*(text += strspn(text, separators))) {
        sst_span word = {text, strcspn(text, separators)};
        char *folded = sst_folded_word(word);
        sst_status status = !folded   ? SST_NO_MEMORY()
                            : *folded ? sst_set_add(&request->stops, folded, NULL, NULL)
                                      : SST_OK;
        free(folded);
        SST_TRY(status);
        text += word.length;
    }
    return SST_OK;
}

static sst_status read_stop_words(sst_measuring *request) {
    sst_buffer content = {0};
    sst_status status = sst_read_bytes(request->stop_path, &content);
    if (status == SST_OK)
        status = sst_decode_text(&content);
    sst_span rest = sst_span_of(status == SST_OK ? content.bytes : "");
    while (status == SST_OK && rest.length > 0) {
        sst_span line = sst_span_trim(sst_take_line(&rest));
        content.bytes[line.text + line.length - content.bytes] = '\0';
        if (!sst_span_starts(line, "#"))
            status = add_stop_words(request, line.text);
    }
    free(content.bytes);
    if (status == SST_OK && request->stops.count == 0)
        status = SST_FAIL(SST_ERROR_DATA, "it holds no word");
    return sst_in_file(status, request->stop_path);
}

sst_status sst_prepare_filters(sst_measuring *request) {
    sst_vowel_filter *filter = &request->filter;
    if (filter->shortest > filter->longest)
        return SST_REFUSE("--min-duration is more than --max-duration");
    if (request->stresses.count > 0)
        filter->stresses = 0;
    for (size_t i = 0; i < request->stresses.count; i++) {
        double stress = request->stresses.items[i];
        if (stress != floor(stress))
            return SST_REFUSE("--stress takes 0, 1 and 2");
        filter->stresses |= 1U << (int)stress;
    }
    for (size_t i = 0; i < request->stop_words.count; i++)
        SST_TRY(add_stop_words(request, request->stop_words.items[i]));
    if (request->stop_path)
        SST_TRY(read_stop_words(request));
    return request->pattern ? use_pattern(request) : SST_OK;
}

static int is_wanted_vowel(void *request, const sst_vowel *vowel) {
    return is_selected(request, sst_span_of(vowel->symbol)) ||
           is_wanted_label(request, vowel->phone);
}

static int is_content_word(void *context, const sst_vowel *vowel) {
    sst_measuring *request = context;
    char *folded = sst_folded_word(sst_span_of(vowel->word));
    bool stays = !checked(request, folded ? SST_OK : SST_ERROR_MEMORY) ||
                 sst_set_find(&request->stops, folded) == request->stops.count;
    free(folded);
    return stays;
}

/* A filter on what the labels do not show would pass or drop everything. */
static sst_status check_labels(const sst_measuring *request) {
    size_t count = sst_vowels_count(request->vowels), unmarked = 0, wordless = 0, timeless = 0;
    for (size_t i = 0; i < count; i++) {
        unmarked += sst_vowels_get(request->vowels, i)->stress < 0;
        wordless += !*sst_vowels_get(request->vowels, i)->word;
        timeless += isnan(sst_vowels_get(request->vowels, i)->end) != 0;
    }
    if (request->stresses.count > 0 && count > 0 && unmarked == count)
        return SST_FAIL(SST_ERROR_DATA, "--stress needs labels that mark stress, and none does");
    if (timeless > 0 && sst_first_given(request->job, "min-duration|max-duration"))
        return SST_FAIL(SST_ERROR_DATA, "a filter on duration needs every token's duration");
    if (request->stops.count > 0 && count > 0 && wordless == count)
        return SST_FAIL(SST_ERROR_DATA, "stop words need a word tier, and no vowel has a word");
    return SST_OK;
}

sst_status sst_apply_filters(sst_measuring *request) {
    sst_vowel_filter *filter = &request->filter, by_label;
    sst_vowel_filter_init(&by_label, sizeof by_label);
    by_label.keep = is_wanted_vowel;
    by_label.keep_context = filter->keep_context = request;
    if (request->pattern)
        SST_TRY(sst_vowels_filter(request->vowels, &by_label));
    size_t before = sst_vowels_count(request->vowels);
    if (request->pattern && before == 0)
        sst_warn(request->job, NULL, "no label matches --vowels '%s'", request->pattern);
    SST_TRY(check_labels(request));
    filter->keep = request->stops.count > 0 ? is_content_word : NULL;
    SST_TRY(sst_vowels_filter(request->vowels, filter));
    size_t after = sst_vowels_count(request->vowels);
    if (after < before)
        sst_note(request->job, "the filters keep %zu of %zu vowels", after, before);
    return sst_job_check(request->job);
}
