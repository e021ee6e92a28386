#include "corpus/jobs/measure/measuring.h"

#include <math.h>

static void declare_filters(sst_job *job, sst_measuring *request) {
    sst_vowel_filter *filter = &request->filter;
    sst_declare_heading(job, "Which tokens count; these act before normalising");
    sst_declare_text(job, "vowels", "PATTERN", &request->pattern,
                     "The labels to measure: a list such as IY,AA,UW, or an extended regular "
                     "expression. It must match a whole label, with or without its stress, or the "
                     "name that a rule gave it. Default: the vowels of the corpus's alphabet.");
    sst_declare_numbers(job, "stress", "LIST", &request->stresses, 0, 2,
                        "Only vowels of these stresses: 1 is primary, 2 secondary and 0 none.");
    sst_declare_number(job, "min-duration", "SECONDS", &filter->shortest, 0, 5,
                       "Only vowels at least this long.");
    sst_declare_number(job, "max-duration", "SECONDS", &filter->longest, 0, 20,
                       "Only vowels at most this long.");
    sst_declare_number(job, "max-uncertainty", "SHARE", &filter->uncertainty, 0, 1,
                       "Only vowels whose uncertainty is at most this, such as 0.1.");
    sst_declare_texts(job, "stop-words", "LIST", &request->stop_words,
                      "Leave out the vowels of these words, such as the,and,um.");
    sst_declare_input(job, "stop-word-file", "FILE", &request->stop_path,
                      "The same, from a file of words.");
    sst_declare_switch(job, "keep-overlap", &request->options.keep_overlap,
                       "Count tokens that overlap another speaker in norms and summaries.");
}

void sst_declare_measuring_options(sst_job *job, sst_measuring *request) {
    sst_vowel_filter_init(&request->filter, sizeof request->filter);
    sst_declare_heading(job, "Rules and corrections");
    sst_declare_text(job, "measure-at", "POINT", &request->point,
                     "The measurement point: a percentage, a fraction such as 1/3, f1-max, "
                     "before-f1-max, f2-max, f2-min or intensity-max; or fave, for FAVE's point in "
                     "each vowel. Default: the midpoint.");
    sst_declare_input(job, "rules", "FILE", &request->rules_path,
                      "A table that recodes vowels by their context, and gives their measurement "
                      "points. Its conditions are the columns vowel, previous, next, word and "
                      "stress, and its results recode and point.");
    sst_declare_input(job, "corrections", "FILE", &request->corrections_path,
                      "A table of token, or of file and a time inside the token, with any of f1 to "
                      "f4 and exclude.");
    sst_declare_input(job, "formants", "FOLDER", &request->formants_path,
                      "Measure the Praat Formant files here, each named as its recording, in place "
                      "of our tracks. Recordings that have none keep ours.");
    declare_filters(job, request);
    sst_declare_heading(job, "Speakers and input");
    sst_declare_speaker_options(job);
    sst_declare_threads(job);
    sst_declare_audio_options(job);
    sst_declare_label_options(job);
    sst_declare_tracker_options(job, &request->setup);
}

/* Percentages become fractions, unless they were typed as fractions: 0.2,0.5,0.8. */
static sst_status settle_points(sst_measuring *request) {
    sst_numbers *points = &request->points;
    bool all_small = true, all_whole = true;
    if (points->count > SST_MAX_VOWEL_POINTS)
        return SST_REFUSE("--points takes at most %d points", SST_MAX_VOWEL_POINTS);
    for (size_t i = 0; i < points->count; i++) {
        all_small &= points->items[i] <= 1;
        all_whole &= points->items[i] == floor(points->items[i]);
        for (size_t j = 0; j < i; j++)
            if (points->items[i] == points->items[j])
                return SST_REFUSE("--points has the same point twice");
    }
    for (size_t i = 0; (all_whole || !all_small) && i < points->count; i++)
        points->items[i] /= 100;
    request->options.points = points->items;
    request->options.point_count = points->count;
    return SST_OK;
}

static sst_status fill_table(sst_job *job, sst_measuring *request) {
    size_t tables = 0;
    for (size_t i = 0; i < job->source_count; i++)
        tables += !job->sources[i].samples && sst_is_saved_table(job->sources[i].path);
    if (tables == 0)
        return sst_measure_recordings(request);
    if (!request->takes_tables)
        return SST_REFUSE("this needs the recordings; a saved table gives --summary, --pairs and "
                          "'draw vowels'");
    if (tables < job->source_count)
        return SST_REFUSE("give recordings or saved tables, but not both");
    const char *other = sst_first_given(
        job, "rules|measure-at|formants|speakers|speaker-from|tier|label-folder|channel|model|"
             "preset|labels|decoder|same-speaker");
    if (other)
        return SST_REFUSE("--%s needs the recordings, and not a saved table", other);
    return sst_read_saved_tables(request);
}

sst_status sst_measuring_run(sst_job *job, sst_measuring *request) {
    request->job = job;
    SST_TRY(settle_points(request));
    SST_TRY(sst_prepare_filters(request));
    SST_TRY(fill_table(job, request));
    if (request->done == 0)
        return SST_OK;
    if (request->corrections_path)
        SST_TRY(sst_apply_corrections(request));
    return sst_apply_filters(request);
}

void sst_measuring_release(sst_measuring *request) {
    sst_vowels_free(request->vowels);
    sst_selection_free(request->selection);
    sst_set_clear(&request->stops);
    sst_set_clear(&request->facts.keys);
    sst_set_clear(&request->facts.warned);
    sst_set_clear(&request->tier_names);
    free(request->formants);
    sst_tracking_release(&request->setup);
}
