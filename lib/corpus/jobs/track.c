/* The job `track`. */
#include "corpus/frame_result.h"
#include "corpus/jobs/track_rows.h"
#include "corpus/jobs/tracking.h"

enum {
    FORMAT_FORMANT = SST_TABLE_JSON + 1,
    FORMAT_TEXTGRID
};
static const double LIVE_DELAY = 0.2, SHORTEST_DELAY = 0.05; /* seconds */

typedef struct request {
    sst_tracking setup;
    sst_track_layout layout;
    sst_frame_result to;
    bool any_phone;
} request;

typedef struct tracked {
    sst_frame_part part;
    const request *asked;
    const char *file;
    sst_track_paths paths;
    bool any_phone;
} tracked;

static sst_status write_frames(void *context, const sst_tracks *tracks,
                               const sst_voice_frame *voice) {
    tracked *result = context;
    const request *asked = result->asked;
    if (sst_tracks_frame_count(tracks) == 0)
        return SST_OK;
    for (size_t t = 0; asked->layout.phones && t < sst_tracks_frame_count(tracks); t++)
        result->any_phone |= sst_tracks_states(tracks)[t] != 0;
    if (asked->layout.paths)
        return sst_track_paths_add(&result->paths, tracks);
    if (asked->to.job->result.format == FORMAT_FORMANT)
        return sst_spool_formants(&asked->layout, &result->part.frames, tracks);
    if (asked->to.job->result.format == FORMAT_TEXTGRID)
        return sst_spool_states(&result->part.frames, tracks);
    SST_TRY(sst_track_rows(&asked->layout, result->part.rows, result->file, tracks, voice));
    return asked->to.live ? sst_result_flush(asked->to.job) : SST_OK;
}

static sst_status write_tracks(void *context, const sst_tracks *tracks) {
    return write_frames(context, tracks, NULL);
}

static sst_status track(void *context, void *worker, sst_task *task) {
    request *asked = context;
    tracked *result = task->result;
    *result = (tracked){.asked = asked, .file = task->file->path};
    SST_TRY(sst_frame_result_begin(&asked->to, task));
    sst_recording *opened = &result->part.opened;
    sst_status status =
        asked->layout.voice
            ? sst_tracking_run_voice(&asked->setup, worker, task, opened, write_frames, result)
            : sst_tracking_run(&asked->setup, worker, task, opened, write_tracks, result);
    if (status == SST_OK)
        status =
            sst_track_paths_rows(&asked->layout, result->part.rows, result->file, &result->paths);
    sst_track_paths_clear(&result->paths);
    return status == SST_OK ? sst_frame_result_end(&asked->to, task) : status;
}

static sst_status collect(void *context, sst_task *task) {
    request *asked = context;
    tracked *result = task->result;
    asked->any_phone |= result->any_phone;
    SST_TRY(sst_tracking_check_labels(&asked->setup, &result->part.opened, task));
    return sst_frame_result_collect(&asked->to, task);
}

static void abandon(void *context) {
    sst_frame_result_abandon(&((request *)context)->to);
}

static sst_status open_result(sst_job *job, request *asked) {
    sst_track_layout *layout = &asked->layout;
    sst_frame_result *to = &asked->to;
    layout->model = asked->setup.model;
    layout->resonances = sst_model_codebook(layout->model)->resonance_count;
    layout->shift = to->shift = asked->setup.tracker.shift;
    sst_add_frame_columns(job, layout->shift);
    sst_add_track_columns(job, layout);
    to->format = SST_FRAMES_FORMANT;
    to->dimension = 2 * layout->resonances;
    to->context = layout;
    to->write_textgrid = job->result.format == FORMAT_TEXTGRID ? sst_write_state_textgrid : NULL;
    return sst_frame_result_open(to, job);
}

static void declare(sst_job *job, void *state) {
    static const char *const formats[] = {"csv", "tsv", "json", "Formant", "TextGrid", NULL};
    request *asked = state;
    sst_declare_output(job, formats);
    sst_declare_flag(job, "voice", &asked->layout.voice,
                     "Add F0 in Hz, and in dB the intensity, H1-H2 corrected for the formants, and "
                     "the cepstral peak prominence. On a pipe, rows then wait three seconds.");
    sst_declare_flag(
        job, "phones", &asked->layout.phones,
        "Add each frame's phone: from the labels, or inferred by a model trained on phones.");
    sst_declare_flag(
        job, "paths", &asked->layout.paths,
        "Print the path of each vocal tract length that was tried, with its log probability "
        "if the decoder is viterbi or greedy, in place of the tracks.");
    sst_declare_flag(job, "inferred", &asked->layout.inferred,
                     "Keep the inferred frames in a Formant file, which cannot mark them.");
    sst_declare_threads(job);
    sst_declare_audio_options(job);
    sst_declare_label_options(job);
    sst_declare_tracker_options(job, &asked->setup);
    sst_declare_number(job, "delay", "SECONDS", &asked->setup.tracker.delay, 0, 60,
                       "The longest that a frame may wait for later audio; 0 is as long as helps. "
                       "Default: 0.2 for '-' on a pipe, and otherwise 0.");
}

static sst_status refuse_mistakes(sst_job *job, const request *asked) {
    if (asked->setup.tracker.delay > 0 && asked->setup.tracker.delay < SHORTEST_DELAY)
        return SST_REFUSE("--delay must be 0, or at least 0.05");
    if (asked->layout.paths && !sst_frame_result_is_table(job))
        return SST_REFUSE("--paths needs a table: csv, tsv or json");
    if (asked->layout.voice && (asked->layout.paths || !sst_frame_result_is_table(job)))
        return SST_REFUSE("--voice needs a table of tracks: csv, tsv or json, without --paths");
    if (asked->layout.inferred && job->result.format != FORMAT_FORMANT)
        return SST_REFUSE("--inferred is for a Formant file; a table holds every frame");
    return SST_OK;
}

static sst_status run(sst_job *job, void *state) {
    request *asked = state;
    sst_tracking *setup = &asked->setup;
    SST_TRY(sst_result_settle_format(job));
    SST_TRY(refuse_mistakes(job, asked));
    SST_TRY(sst_corpus_find(job, (sst_wanted){.recordings = true}));
    const sst_input *only = job->corpus.count == 1 ? job->corpus.files : NULL;
    setup->live = asked->to.live = only && strcmp(only->path, "-") == 0 && !only->bytes;
    if (setup->live && !sst_given(job, "delay"))
        setup->tracker.delay = LIVE_DELAY;
    setup->tracker.keep_paths = asked->layout.paths;
    SST_TRY(sst_tracking_prepare(job, setup));
    SST_TRY(open_result(job, asked));
    sst_work work = {.stage = setup->live ? "" : "track",
                     .context = asked,
                     .worker_size = sizeof(sst_tracking_worker),
                     .release_worker = sst_tracking_release_worker,
                     .result_size = sizeof(tracked),
                     .release_result = sst_frame_part_clear,
                     .split = asked->layout.paths ? NULL : sst_tracking_split,
                     .work = track,
                     .collect = collect,
                     .abandon = abandon};
    sst_status status = sst_work_run(&job->corpus, &work);
    sst_frame_part_clear(&asked->to.pending);
    if (status == SST_OK && asked->layout.phones && !asked->any_phone && !setup->use_labels &&
        !job->failures)
        sst_warn(job, NULL,
                 "--phones found no phone: give --labels, or a --model from 'speechstruct train "
                 "--labels'");
    return status;
}

static void release(void *state) {
    sst_tracking_release(&((request *)state)->setup);
}

const sst_job_kind sst_track_job = {
    {"track", "Track formants, frame by frame", "PATH...",
     "Tracks the formants of each recording, or of the recordings in each folder, for men, women "
     "and children with nothing to set. '-' reads standard input, and follows a pipe live.\n"
     "The table has one row a frame: file, time, f1..f4, b1..b4, f1_sd..f4_sd and status, in "
     "seconds and hertz. The status is 'measured' where the sound supports the values, 'inferred' "
     "in closures and pauses, and 'none' where nothing supports them.\n"
     "A Formant file or a TextGrid (of the statuses) holds one recording. For several, -o names a "
     "folder.",
     "speechstruct track corpus/man/s01.wav\n"
     "speechstruct track --voice corpus/man/s01.wav\n"
     "speechstruct track --labels corpus -o tracks.csv\n"
     "speechstruct track --format Formant corpus -o formants\n"
     "cat corpus/man/s01.wav | speechstruct track -"},
    sizeof(request),
    declare,
    run,
    release};
