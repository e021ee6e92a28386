/* speechstruct draw vowels */
#include "corpus/jobs/measure/measuring.h"
#include "draw/kinds.h"
#include "draw/vowels.h"

enum {
    MOST_PANELS = 12
};

typedef struct request {
    figure figure;
    vowel_chart chart;
    sst_measuring measured;
} request;

static void declare(sst_job *job, void *state) {
    static const char *const scales[] = {"hertz", "bark", "lobanov", "nearey", NULL};
    request *asked = state;
    add_figure_options(job, &asked->figure);
    sst_declare_choice(job, "scale", &asked->chart.scale, scales,
                       "The axes' scale. The last two normalise each speaker.");
    sst_declare_flag(job, "stressed", &asked->chart.stressed_only,
                     "Only vowels with primary stress.");
    sst_declare_flag(job, "pool", &asked->chart.pool,
                     "All speakers in one panel, as happens anyway with more than 12.");
    sst_declare_flag(job, "no-tokens", &asked->chart.no_tokens,
                     "Leave out the dot for each token.");
    sst_declare_heading(job, "Vowels and speakers");
    sst_declare_measuring_options(job, &asked->measured);
}

static sst_status run(sst_job *job, void *state) {
    request *asked = state;
    SST_TRY(figure_check(&asked->figure));
    SST_TRY(sst_measuring_run(job, &asked->measured));
    if (asked->measured.done == 0)
        return SST_OK;
    asked->chart.pool |= sst_vowels_speaker_count(asked->measured.vowels) > MOST_PANELS;
    SST_TRY(vowel_chart_fill(&asked->chart, asked->measured.vowels, &asked->figure));
    return draw_vowels(&asked->figure, &asked->chart);
}

static void release(void *state) {
    request *asked = state;
    vowel_chart_release(&asked->chart);
    sst_measuring_release(&asked->measured);
}

const sst_job_kind vowels_kind = {
    {.name = "draw vowels",
     .summary = "each speaker's F1-F2 chart.",
     .operands = "-o FILE PATH...",
     .description =
         "Draws each speaker's F1-F2 chart from labelled recordings: a dot at the "
         "midpoint of each token, each vowel's symbol at its mean, and an ellipse of one "
         "standard deviation. The values are those of 'speechstruct measure'.",
     .examples = "speechstruct draw vowels -o vowels.pdf --stressed corpus\n"
                 "speechstruct draw vowels -o pooled.pdf --pool --scale lobanov corpus"},
    sizeof(request),
    declare,
    run,
    release};
