/* From a corpus, and any tables of scores, to a scale. */
#include "corpus/jobs/assess/assess.h"

#include <math.h>

/* The speakers that the scale is learned from. */
typedef struct class_list {
    sst_named_structure *speakers;
    const sst_learner **learners;
    double *scores;
    size_t count;
} class_list;

static sst_status find_scores(sst_job *job, const sst_assess_request *request,
                              const sst_score_rows *rows, double *scores) {
    const sst_structure_list *all = &request->speakers;
    const size_t *matches = sst_match_score_rows(job, rows, all->items, all->count);
    if (!matches)
        return SST_NO_MEMORY();
    size_t unmatched = 0;
    for (size_t s = 0; s < all->count; s++)
        scores[s] = NAN;
    for (size_t r = 0; r < rows->count; r++) {
        if (matches[r] == all->count)
            unmatched++;
        else if (isnan(scores[matches[r]]))
            scores[matches[r]] = rows->items[r].score;
        else
            return SST_FAIL(SST_ERROR_FORMAT, "%s names the speaker %s in two ways",
                            request->scores_path, all->items[matches[r]].name);
    }
    if (unmatched && unmatched == rows->count)
        return SST_FAIL(SST_ERROR_DATA, "%s names none of the speakers, such as %s",
                        request->scores_path, all->items[0].name);
    if (unmatched)
        sst_warn(job, NULL, "%zu of the speakers in %s have no recordings", unmatched,
                 request->scores_path);
    return SST_OK;
}

static sst_status choose_speakers(sst_job *job, const sst_assess_request *request,
                                  const sst_score_rows *rows, class_list *chosen) {
    const sst_structure_list *all = &request->speakers;
    chosen->speakers = sst_job_array(job, all->count, sizeof *chosen->speakers);
    chosen->learners = sst_job_array(job, all->count, sizeof(sst_learner *));
    chosen->scores = sst_job_array(job, all->count, sizeof *chosen->scores);
    SST_TRY(sst_job_check(job));
    if (request->scores_path)
        SST_TRY(find_scores(job, request, rows, chosen->scores));
    for (size_t s = 0; s < all->count; s++) {
        const sst_named_structure *one = &all->items[s];
        size_t tokens = sst_learner_tokens(one->learner);
        if (isnan(chosen->scores[s])) {
            sst_warn(job, one->name, "left out, because %s has no score for it",
                     request->scores_path);
        } else if (tokens < SST_LEAST_LEARNER_TOKENS) {
            sst_leave_out(job, one->name,
                          SST_FAIL(SST_ERROR_DATA, "%zu phones are too few; it takes at least %d",
                                   tokens, SST_LEAST_LEARNER_TOKENS));
        } else {
            chosen->speakers[chosen->count] = *one;
            chosen->learners[chosen->count] = one->learner;
            chosen->scores[chosen->count++] = chosen->scores[s];
        }
    }
    return SST_OK;
}

static sst_status list_event_scores(sst_job *job, const char *path, const sst_score_rows *rows,
                                    const class_list *chosen, sst_scale_options *options) {
    const size_t *matches = sst_match_score_rows(job, rows, chosen->speakers, chosen->count);
    sst_event_score *scores = sst_job_array(job, rows->count, sizeof *scores);
    if (!matches || !scores)
        return SST_NO_MEMORY();
    size_t count = 0;
    for (size_t r = 0; r < rows->count; r++)
        if (matches[r] < chosen->count)
            scores[count++] =
                (sst_event_score){matches[r], rows->items[r].event, rows->items[r].score};
    if (count == 0)
        return SST_FAIL(SST_ERROR_DATA, "%s names none of the scored speakers", path);
    if (count < rows->count)
        sst_warn(job, NULL, "%zu rows of %s are not for a scored speaker with recordings",
                 rows->count - count, path);
    const sst_event_score *first = NULL;
    size_t unsaid = 0;
    for (const sst_event_score *one = scores; one < scores + count; one++)
        if (!sst_learner_has_said(chosen->learners[one->speaker], one->event) && unsaid++ == 0)
            first = one;
    if (first)
        sst_warn(
            job, path,
            "%zu of its rows are for a sound that the speaker's labels lack, such as '%s' of %s",
            unsaid, first->event, chosen->speakers[first->speaker].name);
    options->event_scores = scores;
    options->event_score_count = count;
    return SST_OK;
}

/* As a text, since the host's locale may write a decimal comma. */
static const char *hundredths(sst_job *job, double value) {
    long whole = lround(fmin(fabs(value), 1e6) * 100);
    return isnan(value) ? "unknown"
                        : sst_job_text(job, "%s%ld.%02ld", value < 0 && whole ? "-" : "",
                                       whole / 100, whole % 100);
}

static void report_accuracy(sst_job *job, const sst_assess_request *request) {
    const sst_scale_accuracy *found = sst_scale_cross_validation(request->scale);
    if (!request->scores_path) {
        sst_note(job,
                 "a scale of %zu sounds from %zu reference speakers. Each left out in turn scores "
                 "100, give or take %s",
                 found->events, found->speakers, hundredths(job, found->error));
        return;
    }
    sst_note(
        job,
        "a scale of %zu sounds from %zu speakers. Cross-validated, with each left out in turn: "
        "r = %s with the scores, and an error of %s. Structure alone gives r = %s, phone means "
        "alone %s, and speaking rate alone %s",
        found->events, found->speakers, hundredths(job, found->correlation),
        hundredths(job, found->error), hundredths(job, found->structure_correlation),
        hundredths(job, found->means_correlation), hundredths(job, found->rate_correlation));
    if (request->event_scores_path)
        sst_note(job, "for sounds within a speaker, r = %s; each sound's mean score alone gives %s",
                 hundredths(job, found->event_correlation), hundredths(job, found->event_baseline));
    if (!(found->correlation * sqrt((double)found->speakers) > 2))
        sst_warn(job, NULL, "the scale predicts these scores no better than chance might");
}

sst_status sst_assess_learn(sst_job *job, sst_assess_request *request) {
    sst_score_rows scores = {0}, event_scores = {0};
    if (request->scores_path)
        SST_TRY(sst_read_speaker_scores(job, request->scores_path, &scores));
    if (request->event_scores_path)
        SST_TRY(sst_read_event_scores(job, request->event_scores_path, &event_scores));
    SST_TRY(sst_structures_gather(job, &request->reading, job->sources, job->source_count,
                                  &request->speakers));
    if (request->speakers.count == 0)
        return SST_OK;
    class_list chosen = {0};
    sst_scale_options options;
    sst_scale_options_init(&options, sizeof options);
    options.progress = sst_job_tick;
    options.progress_context = job;
    SST_TRY(choose_speakers(job, request, &scores, &chosen));
    if (request->event_scores_path)
        SST_TRY(
            list_event_scores(job, request->event_scores_path, &event_scores, &chosen, &options));
    job->stage = "scale";
    SST_TRY(sst_scale_learn(&request->scale, chosen.learners,
                            request->scores_path ? chosen.scores : NULL, chosen.count, &options));
    report_accuracy(job, request);
    void *bytes;
    size_t size;
    SST_TRY(sst_scale_encode(request->scale, &bytes, &size));
    sst_status status = sst_result_give(job, "scale", "", bytes, size);
    free(bytes);
    return status;
}
