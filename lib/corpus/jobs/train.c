/* The job `train`. It fails if any input does, as a model of part of a corpus is not what was asked
 * for. */
#include "corpus/jobs/tracking.h"

#include <speechstruct/io/store.h>

typedef struct request {
    sst_tracking setup;
    sst_trainer_options options;
    const char *checkpoint;
    bool shard, merge;
    sst_trainer *trainer;
    sst_statistics *statistics; /* of this pass */
    uint64_t frames;
} request;

static void declare_training_options(sst_job *job, request *asked) {
    static const char *const forms[] = {"states", "tied", NULL};
    sst_trainer_options *options = &asked->options;
    sst_trainer_options_init(options, sizeof *options);
    sst_declare_heading(job, "Training");
    sst_declare_flag(job, "labels", &asked->setup.use_labels,
                     "Train a state for each phone of the recordings' label files.");
    sst_declare_model_options(job, &asked->setup);
    sst_declare_choice(
        job, "form", &options->form, forms,
        "'states' trains residuals and dynamics by forward-backward; 'tied' trains one "
        "residual, frame by frame, as the paper's experiments do.");
    sst_declare_size(job, "iterations", "N", &options->iterations, 1, 1000,
                     "The most iterations. A coloured channel takes a few passes more.");
    sst_declare_number(job, "tolerance", "NATS", &options->tolerance, 0, 1e9,
                       "Stop when the bound gains less than this for each frame.");
    sst_declare_number(job, "prior", "SECONDS", &options->prior_seconds, 0, 1e9,
                       "The speech that the starting model counts as, in each state.");
    sst_declare_number(
        job, "stiffness", "X", &options->stiffness, 0, 1e9,
        "It also counts as X times the corpus. Default: 0 for the paper's preset, and "
        "otherwise enough to keep the values that were set for accuracy.");
    sst_declare_switch(job, "keep-channel", &options->keep_channel,
                       "Do not estimate the spectrum of the microphone and the room.");
}

static void declare(sst_job *job, void *state) {
    request *asked = state;
    sst_tracker_options_init(&asked->setup.tracker, sizeof asked->setup.tracker);
    sst_declare_path(job, "o,output", "FILE", &job->result.path,
                     "Where the model goes, or a shard's statistics.");
    sst_declare_threads(job);
    sst_declare_audio_options(job);
    sst_declare_label_options(job);
    declare_training_options(job, asked);
    sst_declare_heading(job, "Shards");
    sst_declare_path(
        job, "checkpoint", "FILE", &asked->checkpoint,
        "Save the training here after each pass. If the file exists, go on from it, with the "
        "starting model and the settings that it holds.");
    sst_declare_flag(
        job, "shard", &asked->shard,
        "Make the checkpoint's next pass over part of the corpus, and write its statistics.");
    sst_declare_flag(
        job, "merge", &asked->merge,
        "End that pass. The paths are the statistics of all the shards, or folders of .stats "
        "files. The model is written once training has finished.");
}

static sst_status refuse_mistakes(sst_job *job, const request *asked) {
    const char *path = job->result.path;
    SST_TRY(sst_refuse_together(job, "shard", "merge"));
    if (sst_result_is_terminal(job))
        return SST_REFUSE("-o must name the file to write");
    if ((asked->shard || asked->merge) && !asked->checkpoint)
        return SST_REFUSE("--%s needs --checkpoint", asked->shard ? "shard" : "merge");
    if (asked->checkpoint && path && strcmp(asked->checkpoint, path) == 0)
        return SST_REFUSE("-o and --checkpoint must name different files");
    if (asked->options.form == SST_TRAINING_TIED && asked->setup.use_labels)
        return SST_REFUSE("--form tied has no use for --labels");
    return SST_OK;
}

static sst_status prepare(sst_job *job, request *asked) {
    sst_tracking *setup = &asked->setup;
    for (size_t i = 0; !asked->shard && !asked->merge && i < job->corpus.count; i++)
        if (job->corpus.files[i].is_pipe)
            return SST_FAIL(
                SST_ERROR_DATA,
                "%s: training reads its recordings again and again, which a pipe does not allow",
                job->corpus.files[i].path);
    SST_TRY(sst_tracking_load_model(job, setup));
    setup->use_labels |= sst_first_given(job, "tier|label-folder") != NULL;
    if (setup->use_labels && !asked->merge)
        SST_TRY(sst_corpus_survey_labels(&job->corpus));
    SST_TRY(sst_result_open(job));
    if (asked->checkpoint)
        SST_TRY(sst_check_output(job, asked->checkpoint));
    return asked->checkpoint && !sst_identify(asked->checkpoint).cause
               ? sst_trainer_load(&asked->trainer, asked->checkpoint)
               : sst_trainer_new(&asked->trainer, setup->model, &asked->options);
}

static sst_status gather(void *context, void *state, sst_task *task) {
    const request *asked = context;
    sst_tracking_worker *worker = state;
    sst_statistics **statistics = task->result;
    if (asked->merge)
        return sst_statistics_load(statistics, task->file->path);
    SST_TRY(sst_statistics_new(statistics, asked->trainer));
    worker->statistics = *statistics;
    sst_recording opened = {0};
    sst_status status =
        sst_tracking_run(&asked->setup, worker, task, &opened, sst_ignore_tracks, NULL);
    if (status == SST_OK && task->part == 0 && !sst_trainer_pass(asked->trainer))
        sst_recording_check_labels(task->shared ? task->shared : &opened, task);
    sst_recording_clear(&opened);
    return status;
}

static sst_status collect(void *context, sst_task *task) {
    request *asked = context;
    const sst_statistics *more = *(sst_statistics **)task->result;
    asked->frames += sst_statistics_frame_count(more);
    return sst_trainer_finished(asked->trainer) ? SST_OK
                                                : sst_statistics_merge(asked->statistics, more);
}

static void release_statistics(void *statistics) {
    sst_statistics_free(*(sst_statistics **)statistics);
}

static sst_status make_pass(sst_job *job, request *asked) {
    sst_statistics_free(asked->statistics);
    SST_TRY(sst_statistics_new(&asked->statistics, asked->trainer));
    asked->setup.tracker.model = sst_trainer_model(asked->trainer);
    sst_work work = {.stage = "train",
                     .context = asked,
                     .worker_size = sizeof(sst_tracking_worker),
                     .release_worker = sst_tracking_release_worker,
                     .result_size = sizeof(sst_statistics *),
                     .release_result = release_statistics,
                     .split = asked->merge ? NULL : sst_tracking_split,
                     .work = gather,
                     .collect = collect};
    SST_TRY(job->failures ? SST_OK : sst_work_run(&job->corpus, &work));
    if (job->failures == 0)
        return SST_OK;
    return SST_FAIL(SST_ERROR_DATA, "nothing was written, as %zu of the inputs could not be used",
                    job->failures);
}

static sst_status end_pass(sst_job *job, request *asked) {
    SST_TRY(sst_trainer_update(asked->trainer, asked->statistics));
    const sst_pass *pass = sst_trainer_pass(asked->trainer);
    if (pass->outcome == SST_PASS_CHANNEL)
        sst_note(job, "channel: %.1f dB from lowest to highest", pass->colouring);
    else if (pass->outcome == SST_PASS_DISCARDED)
        sst_note(job, "converged: iteration %zu would lower the bound", pass->iterations + 1);
    else
        sst_note(job, "iteration %zu: bound %.6f a frame%s", pass->iterations, pass->bound,
                 pass->outcome == SST_PASS_CONVERGED ? ", converged" : "");
    return asked->checkpoint ? sst_trainer_save(asked->trainer, asked->checkpoint) : SST_OK;
}

/* Its model may be written again, but not as that of another corpus. */
static sst_status check_finished(sst_job *job, request *asked) {
    SST_TRY(asked->shard ? SST_OK : make_pass(job, asked));
    if (asked->shard || asked->frames != sst_trainer_frame_count(asked->trainer))
        return SST_FAIL(SST_ERROR_INCOMPATIBLE,
                        "%s: this training has finished%s; remove the file to start again",
                        asked->checkpoint, asked->shard ? "" : ", on another corpus");
    sst_warn(job, asked->checkpoint, "this training has finished; remove the file to start again");
    return SST_OK;
}

static sst_status give_result(sst_job *job, const request *asked) {
    void *bytes;
    size_t size;
    SST_TRY(asked->shard ? sst_statistics_encode(asked->statistics, &bytes, &size)
                         : sst_model_encode(sst_trainer_model(asked->trainer), &bytes, &size));
    sst_status status =
        sst_result_give(job, asked->shard ? "statistics" : "model", "", bytes, size);
    free(bytes);
    return status;
}

static sst_status run(sst_job *job, void *state) {
    request *asked = state;
    SST_TRY(refuse_mistakes(job, asked));
    SST_TRY(sst_corpus_find(
        job, (sst_wanted){!asked->merge, asked->merge ? "stats" : NULL, !asked->merge}));
    SST_TRY(prepare(job, asked));
    if (sst_trainer_finished(asked->trainer))
        SST_TRY(check_finished(job, asked));
    while (!sst_trainer_finished(asked->trainer)) {
        SST_TRY(make_pass(job, asked));
        if (asked->shard)
            break;
        SST_TRY(end_pass(job, asked));
        if (asked->merge && !sst_trainer_finished(asked->trainer))
            return SST_OK;
    }
    return give_result(job, asked);
}

static void release(void *state) {
    request *asked = state;
    sst_statistics_free(asked->statistics);
    sst_trainer_free(asked->trainer);
    sst_tracking_release(&asked->setup);
}

const sst_job_kind sst_train_job = {
    {"train", "Train the tracker on a corpus", "PATH...",
     "Trains a model for 'track --model' by expectation-maximisation. It needs no reference "
     "formants. Without labels it learns the corpus's channel and residual. With --labels it also "
     "learns a target for each phone, in any language, and 'track --phones' can then infer the "
     "phones of recordings that have no labels.\n"
     "Each iteration's bound goes to standard error. The model does not depend on the number of "
     "threads or shards.",
     "speechstruct train -o room.model corpus\n"
     "speechstruct train --labels -o phones.model corpus\n"
     "speechstruct train --checkpoint run --shard -o man.stats corpus/man\n"
     "speechstruct train --checkpoint run --merge -o man.model man.stats"},
    sizeof(request),
    declare,
    run,
    release};
