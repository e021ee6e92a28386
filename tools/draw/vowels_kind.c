/* speechstruct draw vowels */
#include "corpus/jobs/measure/tables.h"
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
    request *asked = state;
    add_figure_options(job, &asked->figure);
    sst_declare_choice(job, "scale", &asked->chart.scale, sst_scale_names,
                       "The axes' scale. The last two normalise each speaker.");
    sst_declare_flag(job, "stressed", &asked->chart.stressed_only,
                     "Draw only vowels with primary stress, but normalise by all.");
    sst_declare_flag(job, "trajectories", &asked->chart.trajectories,
                     "Draw each vowel as an arrow along its mean path, as suits diphthongs.");
    sst_declare_numbers(job, "points", "LIST", &asked->measured.points, 0, 100,
                        "The percentages that the path goes through. Default: 20 to 80 by tens, or "
                        "those of a saved table.");
    sst_declare_flag(job, "pool", &asked->chart.pool,
                     "All speakers in one panel, as happens anyway with more than 12.");
    sst_declare_flag(job, "no-tokens", &asked->chart.no_tokens,
                     "Leave out the dot for each token.");
    sst_vowels_options_init(&asked->measured.options, sizeof asked->measured.options);
    sst_declare_measuring_options(job, &asked->measured);
}

static int by_value(const void *first, const void *second) {
    double a = *(const double *)first, b = *(const double *)second;
    return (a > b) - (a < b);
}

static sst_status settle_points(sst_job *job, request *asked) {
    sst_numbers *points = &asked->measured.points;
    if (points->count > 0 && !asked->chart.trajectories)
        return SST_REFUSE("--points is for --trajectories");
    asked->measured.takes_table_points = asked->chart.trajectories && points->count == 0;
    for (int percent = 20; asked->measured.takes_table_points && percent <= 80; percent += 10)
        if (SST_JOB_APPEND(job, points->items, points->count))
            points->items[points->count - 1] = percent;
    if (points->count > 1)
        qsort(points->items, points->count, sizeof *points->items, by_value);
    return sst_job_check(job);
}

static sst_status run(sst_job *job, void *state) {
    request *asked = state;
    SST_TRY(figure_check(&asked->figure));
    SST_TRY(settle_points(job, asked));
    asked->measured.takes_tables = true;
    asked->measured.options.ipa_symbols = asked->figure.notation == NOTATION_AUTO;
    SST_TRY(sst_measuring_run(job, &asked->measured));
    if (asked->measured.done == 0)
        return SST_OK;
    if (asked->chart.trajectories && asked->measured.options.point_count < 2)
        return SST_FAIL(SST_ERROR_DATA, "a trajectory needs at least two --points");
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
         "Draws each speaker's F1-F2 chart from labelled recordings, or from a table that "
         "'speechstruct measure' saved: a dot for each token, each vowel's symbol at its mean, and "
         "an ellipse of one standard deviation. Only the tokens that count in a summary are drawn.",
     .examples = "speechstruct draw vowels -o vowels.pdf --stressed corpus\n"
                 "speechstruct draw vowels -o glides.pdf --trajectories --vowels AY,AW,OY corpus\n"
                 "speechstruct draw vowels -o pooled.pdf --pool --scale lobanov corpus"},
    sizeof(request),
    declare,
    run,
    release};
