/* The job `assess`. */
#include "corpus/jobs/assess/assess.h"

#include <speechstruct/io/store.h>

enum {
    SHOW_SPEAKERS,
    SHOW_EVENTS,
    SHOW_ACCURACY
};

enum {
    DIGITS = 4,
    MOST_ADVISED = 5
};

typedef struct request {
    sst_assess_request assess;
    int show;
} request;

static void add_score(sst_rows *rows, const sst_score *score) {
    sst_rows_number(rows, score->score);
    sst_rows_number(rows, score->low);
    sst_rows_number(rows, score->high);
    sst_rows_number(rows, (double)score->tokens);
}

static sst_status write_speaker(sst_rows *rows, const char *name, const sst_assessment *found) {
    const char *advice = NULL;
    const sst_score *sound;
    for (size_t k = 0; k < MOST_ADVISED && (sound = sst_assessment_event(found, k)); k++)
        if (sst_needs_work(sound))
            advice = advice ? sst_job_text(rows->job, "%s %s", advice, sound->event) : sound->event;
    sst_rows_text(rows, name);
    add_score(rows, sst_assessment_score(found));
    sst_rows_text(rows, advice);
    return sst_rows_end(rows);
}

static sst_status write_events(sst_rows *rows, const char *name, const sst_assessment *found) {
    const sst_score *sound;
    for (size_t k = 0; (sound = sst_assessment_event(found, k)); k++) {
        sst_rows_text(rows, name);
        sst_rows_text(rows, sound->event);
        add_score(rows, sound);
        sst_rows_number(rows, sound->expected);
        sst_rows_text(rows, sound->merged_with);
        SST_TRY(sst_rows_end(rows));
    }
    return SST_OK;
}

static sst_status start_table(sst_job *job, int show, sst_rows **rows) {
    sst_add_text_columns(job, show == SHOW_EVENTS ? "speaker,event" : "speaker");
    sst_add_number_column(job, DIGITS, "score");
    sst_add_number_column(job, DIGITS, "low");
    sst_add_number_column(job, DIGITS, "high");
    sst_add_integer_column(job, "tokens");
    if (show == SHOW_EVENTS)
        sst_add_number_column(job, DIGITS, "expected");
    sst_add_text_columns(job, show == SHOW_EVENTS ? "merged_with" : "work_on");
    return sst_result_start_table(job, rows);
}

static sst_status write_assessments(sst_job *job, request *asked) {
    const sst_structure_list *speakers = &asked->assess.speakers;
    sst_rows *rows;
    SST_TRY(sst_assess_gather(job, &asked->assess));
    SST_TRY(start_table(job, asked->show, &rows));
    job->stage = "assess";
    for (size_t s = 0; s < speakers->count; s++) {
        const sst_named_structure *one = &speakers->items[s];
        sst_assessment *found = NULL;
        sst_job_tick(job, (double)s / (double)speakers->count);
        SST_TRY(sst_job_check(job));
        SST_TRY(sst_leave_out(job, one->name,
                              sst_assess_speaker(job, asked->assess.scale, one, &found)));
        sst_status status = found ? (asked->show == SHOW_EVENTS ? write_events : write_speaker)(
                                        rows, one->name, found)
                                  : SST_OK;
        sst_assessment_free(found);
        SST_TRY(status);
    }
    return SST_OK;
}

static sst_status write_accuracy(sst_job *job, sst_assess_request *asked) {
    if (!asked->scale_path && job->source_count > 1)
        return SST_REFUSE("--show accuracy takes one scale");
    SST_TRY(
        sst_scale_load(&asked->scale, asked->scale_path ? asked->scale_path : job->sources->path));
    SST_TRY(sst_protect(job, job->sources->path));
    const sst_scale_accuracy *found = sst_scale_cross_validation(asked->scale);
    const struct {
        const char *name;
        double value;
    } cells[] = {{"error", found->error},
                 {"correlation", found->correlation},
                 {"structure_alone", found->structure_correlation},
                 {"means_alone", found->means_correlation},
                 {"rate_alone", found->rate_correlation},
                 {"event_correlation", found->event_correlation},
                 {"event_means_alone", found->event_baseline}};
    sst_rows *rows;
    sst_add_integer_column(job, "speakers");
    sst_add_integer_column(job, "events");
    for (size_t k = 0; k < SST_COUNT_OF(cells); k++)
        sst_add_number_column(job, DIGITS, "%s", cells[k].name);
    SST_TRY(sst_result_start_table(job, &rows));
    sst_rows_number(rows, (double)found->speakers);
    sst_rows_number(rows, (double)found->events);
    for (size_t k = 0; k < SST_COUNT_OF(cells); k++)
        sst_rows_number(rows, cells[k].value);
    return sst_rows_end(rows);
}

static void declare(sst_job *job, void *state) {
    static const char *const tables[] = {"speakers", "events", "accuracy", NULL};
    request *asked = state;
    sst_declare_output(job, sst_table_formats);
    sst_declare_input(job, "scale", "FILE", &asked->assess.scale_path,
                      "Assess each speaker on this scale. Without it, a scale is learned.");
    sst_declare_choice(job, "show", &asked->show, tables, "What to write, as described above.");
    sst_declare_heading(job, "Learning a scale");
    sst_declare_input(job, "scores", "FILE", &asked->assess.scores_path,
                      "A table with the columns speaker and score; higher is better. Without it, "
                      "the speakers are a reference group.");
    sst_declare_input(job, "event-scores", "FILE", &asked->assess.event_scores_path,
                      "A table with the columns speaker, event and score.");
    sst_declare_assess_options(job, &asked->assess);
}

static sst_status learn(sst_job *job, sst_assess_request *asked) {
    const char *path = job->result.path;
    if (asked->event_scores_path && !asked->scores_path)
        return SST_REFUSE("--event-scores needs --scores");
    if (sst_first_given(job, "show|format") ||
        (!asked->scores_path && path && sst_index_of_extension(path, sst_table_formats) >= 0))
        return SST_REFUSE("a table needs --scale; without it, a scale is learned");
    if (path && strcmp(path, "-") == 0)
        return SST_REFUSE("give --scale FILE to assess the speakers, or -o FILE to learn a scale");
    SST_TRY(sst_result_open(job));
    return sst_assess_learn(job, asked);
}

static sst_status run(sst_job *job, void *state) {
    request *asked = state;
    if (!asked->assess.scale_path && asked->show != SHOW_ACCURACY)
        return learn(job, &asked->assess);
    if (sst_first_given(job, "scores|event-scores"))
        return SST_REFUSE("--%s is for learning a scale, which takes no --scale or --show",
                          sst_first_given(job, "scores|event-scores"));
    SST_TRY(sst_result_settle_format(job));
    SST_TRY(sst_result_open(job));
    return asked->show == SHOW_ACCURACY ? write_accuracy(job, &asked->assess)
                                        : write_assessments(job, asked);
}

static void release(void *state) {
    sst_assess_request_release(&((request *)state)->assess);
}

const sst_job_kind sst_assess_job = {
    {.name = "assess",
     .summary = "Score learners' pronunciation, and say which sounds to work on",
     .operands = "PATH...",
     .description =
         "Learns a scale from speakers whom listeners have scored, or from a group of reference "
         "speakers, and says how accurate it was on speakers left out. With --scale, places each "
         "speaker on it. The recordings need phone labels; stress is ignored. --show chooses the "
         "result:\n"
         "speakers: each speaker's score, its 95% interval, and the sounds to work on.\n"
         "events: a score for each sound that was heard, the weakest first.\n"
         "accuracy: the cross-validation of the scale that PATH names.",
     .examples = "speechstruct assess -o teachers.scale corpus/man corpus/woman\n"
                 "speechstruct assess --scale teachers.scale corpus/child\n"
                 "speechstruct assess --scale teachers.scale --show events corpus/child"},
    sizeof(request),
    declare,
    run,
    release};
