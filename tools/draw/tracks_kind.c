/* speechstruct draw tracks */
#include "corpus/jobs/tracking.h"
#include "draw/kinds.h"
#include "draw/spectrogram.h"
#include "draw/tracks.h"

#include <math.h>

/* In seconds: a longer stretch is too crowded to read, and a shorter one holds no frame. */
static const double USUAL_SPAN = 10, SHORTEST_SPAN = 0.01, LONGEST_SPAN = 600;

typedef struct request {
    figure figure;
    sst_tracking setup;
    track_picture picture;
    bool no_tiers, end_given;
    sst_recording opened;
    sst_tracks *tracks;
    double tracked; /* seconds */
} request;

static sst_status keep_tracks(void *context, const sst_tracks *tracks) {
    request *asked = context;
    size_t count = sst_tracks_frame_count(tracks);
    if (count == 0)
        return SST_OK;
    double shift = sst_tracks_shift(tracks);
    asked->tracked = sst_tracks_time(tracks, count - 1) + shift / 2;
    bool shown = asked->tracked + shift > asked->picture.seconds.from &&
                 sst_tracks_time(tracks, 0) - shift < asked->picture.seconds.to;
    return shown ? sst_tracks_append(&asked->tracks, tracks) : SST_OK;
}

static sst_status settle_span(request *asked, sst_task *task) {
    range *seconds = &asked->picture.seconds;
    if (seconds->from + SHORTEST_SPAN > asked->tracked)
        return SST_FAIL(SST_ERROR_DATA, "the recording ends at %g s, which leaves nothing to draw",
                        asked->tracked);
    if (!asked->end_given && seconds->to < asked->tracked)
        sst_task_warn(task, "drawing %g to %g s of %g s; choose with --from and --to",
                      seconds->from, seconds->to, asked->tracked);
    seconds->to = fmin(seconds->to, asked->tracked);
    return SST_OK;
}

/* High enough for the measured tracks, in whole kilohertz. */
static double choose_top(const sst_tracks *tracks, size_t formants, double sample_rate) {
    size_t resonances = sst_tracks_resonance_count(tracks);
    double highest = fmin(3000, sample_rate / 2 - 1000);
    for (size_t t = 0; t < sst_tracks_frame_count(tracks); t++)
        if (sst_tracks_statuses(tracks)[t] == SST_FRAME_MEASURED)
            highest = fmax(highest, sst_tracks_frequencies(tracks)[t * resonances + formants - 1]);
    return 1000 * ceil((highest + 100) / 1000);
}

/* Labels are a bonus here: a recording that has none is still drawn. */
static sst_status find_tiers(request *asked, sst_task *task) {
    if (!task->corpus->labels) {
        SST_TRY(sst_label_source_new(&task->corpus->labels, NULL));
        sst_status status = sst_recording_read_labels(&asked->opened);
        if (status != SST_OK && status != SST_ERROR_DATA)
            sst_task_warn(task, "the labels are not drawn: %s", sst_error_message());
        if (status != SST_OK)
            return SST_OK;
    }
    asked->picture.speakers = asked->opened.speakers;
    asked->picture.speaker_count = asked->opened.speaker_count;
    return SST_OK;
}

static sst_status prepare(void *context, void *worker, sst_task *task) {
    request *asked = context;
    track_picture *picture = &asked->picture;
    SST_TRY(sst_tracking_run(&asked->setup, worker, task, &asked->opened, keep_tracks, asked));
    SST_TRY(settle_span(asked, task));
    if (!asked->no_tiers)
        SST_TRY(find_tiers(asked, task));
    SST_TRY(sst_tracking_check_labels(&asked->setup, &asked->opened, task));
    picture->tracks = asked->tracks;
    if (!memchr(sst_tracks_statuses(asked->tracks), SST_FRAME_MEASURED,
                sst_tracks_frame_count(asked->tracks)))
        sst_task_warn(task, "no formant was measured in this stretch");
    picture->formants = MIN(picture->formants, sst_tracks_resonance_count(asked->tracks));
    if (picture->top == 0)
        picture->top = choose_top(asked->tracks, picture->formants, asked->opened.sample_rate);
    sst_recording again = {0};
    sst_status status = sst_recording_start(&again, task->corpus, task->file);
    if (status == SST_OK)
        status = spectrogram_make(task->corpus->job, &picture->spectrogram, again.audio,
                                  picture->seconds, picture->top);
    sst_recording_clear(&again);
    return status;
}

static void declare(sst_job *job, void *state) {
    request *asked = state;
    range *seconds = &asked->picture.seconds;
    add_figure_options(job, &asked->figure);
    sst_declare_number(job, "from", "SECONDS", &seconds->from, 0, SST_MAX_LABEL_TIME,
                       "Where to start.");
    sst_declare_number(job, "to", "SECONDS", &seconds->to, 0, SST_MAX_LABEL_TIME,
                       "Where to stop. Default: at the end, or after 10 seconds.");
    sst_declare_number(job, "top", "HZ", &asked->picture.top, 500, 96000,
                       "The highest frequency. Default: just above the tracks.");
    asked->picture.formants = 4;
    sst_declare_size(job, "formants", "N", &asked->picture.formants, 1, SST_MAX_RESONANCES,
                     "How many formants to show, at most.");
    sst_declare_flag(job, "no-tiers", &asked->no_tiers, "Leave out the phone and word labels.");
    sst_declare_heading(job, "Input");
    sst_declare_audio_options(job);
    sst_declare_label_options(job);
    sst_declare_tracker_options(job, &asked->setup);
}

static sst_status run(sst_job *job, void *state) {
    request *asked = state;
    range *seconds = &asked->picture.seconds;
    SST_TRY(figure_check(&asked->figure));
    asked->end_given = sst_given(job, "to");
    if (!asked->end_given)
        seconds->to = seconds->from + USUAL_SPAN;
    double span = seconds->to - seconds->from;
    if (span < SHORTEST_SPAN || span > LONGEST_SPAN)
        return SST_REFUSE("--to must be %g to %g seconds after --from", SHORTEST_SPAN,
                          LONGEST_SPAN);
    /* Naming a tier says what to draw; only --labels lets it steer the tracker. */
    asked->setup.read_labels = sst_first_given(job, "tier|label-folder") != NULL;
    SST_TRY(sst_corpus_find(job, (sst_wanted){.recordings = true}));
    if (job->corpus.count == 0)
        return SST_OK;
    if (job->corpus.count > 1 || job->corpus.files->is_pipe)
        return SST_FAIL(SST_ERROR_DATA, "tracks are drawn from one file, not from %s",
                        job->corpus.count > 1 ? "several" : "a pipe");
    job->corpus.keep_whole = true;
    SST_TRY(sst_tracking_prepare(job, &asked->setup));
    sst_work work = {.stage = "draw",
                     .context = asked,
                     .worker_size = sizeof(sst_tracking_worker),
                     .release_worker = sst_tracking_release_worker,
                     .work = prepare};
    SST_TRY(sst_work_run(&job->corpus, &work));
    return job->failures ? SST_OK : draw_tracks(&asked->figure, &asked->picture);
}

static void release(void *state) {
    request *asked = state;
    cairo_surface_destroy(asked->picture.spectrogram);
    sst_tracks_free(asked->tracks);
    sst_recording_clear(&asked->opened);
    sst_tracking_release(&asked->setup);
}

const sst_job_kind tracks_kind = {
    {.name = "draw tracks",
     .summary = "one recording's formants over its spectrogram, with their uncertainty.",
     .operands = "-o FILE RECORDING",
     .description = "Draws the formant tracks over a spectrogram. Each has a band for its 90% "
                    "interval, and is dashed where it is inferred. Phones and words are shown "
                    "beneath if the recording has labels.",
     .examples = "speechstruct draw tracks -o tracks.png --from 0.2 --to 2.5 corpus/woman/s01.wav"},
    sizeof(request),
    declare,
    run,
    release};
