/* The tracker's options, and the set-up that follows from them. */

#include "corpus/jobs/tracking.h"

#include <speechstruct/io/store.h>

enum {
    PAPER_MOVING_AVERAGE = 7
};

void sst_declare_model_options(sst_job *job, sst_tracking *setup) {
    static const char *const presets[] = {"default", "paper", NULL};
    sst_model_options_init(&setup->new_model, sizeof setup->new_model);
    sst_declare_input(job, "model", "FILE", &setup->model_path,
                      "A model from 'speechstruct train'. Default: the built-in one.");
    sst_declare_choice(
        job, "preset", &setup->new_model.preset, presets,
        "The built-in model. 'paper' is the set-up of Deng, Bazzi and Acero, with their "
        "greedy decoder and moving average unless --decoder is given.");
    sst_declare_input(
        job, "targets", "FILE", &setup->targets_path,
        "A table of phones and their targets, to replace the English ones. Implies --labels.");
}

static void add_analysis_options(sst_job *job, sst_tracking *setup) {
    sst_declare_number(job, "shift", "SECONDS", &setup->tracker.shift, 0.001, 0.1,
                       "The time from one frame to the next.");
    sst_declare_number(job, "window", "SECONDS", &setup->new_model.window, 0.005, 0.1,
                       "The analysis window. Default: the preset's.");
    sst_declare_integer(job, "lpc-order", "N", &setup->new_model.lpc_order, 2, 64,
                        "The order of linear prediction within the band. Default: the preset's.");
}

void sst_declare_tracker_options(sst_job *job, sst_tracking *setup) {
    static const char *const decoders[] = {"smooth", "viterbi", "greedy", NULL};
    static const char *const groups[] = {"none", "folder", "all", NULL};
    sst_tracker_options *options = &setup->tracker;
    sst_tracker_options_init(options, sizeof *options);
    sst_declare_heading(job, "Tracker");
    sst_declare_choice(
        job, "decoder", &options->decoder, decoders,
        "'smooth' is the most accurate, 'viterbi' finds the best quantised path, and "
        "'greedy' uses past audio only.");
    sst_declare_size(job, "beam", "N", &options->beam, 1, SST_MAX_BEAM,
                     "The states that the Viterbi decoder keeps.");
    sst_declare_size(job, "moving-average", "N", &options->moving_average, 1,
                     SST_MAX_MOVING_AVERAGE,
                     "Smooth the greedy decoder's tracks over an odd number of frames.");
    sst_declare_flag(job, "labels", &setup->use_labels,
                     "Give each frame the targets of its phone, from the recording's label file.");
    sst_declare_number(
        job, "rate", "R", &options->rate, 0.001, 1,
        "The share of its distance from the target that a resonance keeps after 10 ms; 1 "
        "turns targets off. Default: each phone's own.");
    sst_declare_choice(job, "same-speaker", &setup->same_speaker, groups,
                       "Which recordings are of one speaker through one microphone and room: those "
                       "of each folder, or all. They are read twice, and a short one is tracked "
                       "with what the others tell.");
    sst_declare_number(
        job, "tract-length", "CM", &options->tract_length, 8, 25,
        "The speaker's vocal tract length. Default: estimated as the recording goes.");
    sst_declare_model_options(job, setup);
    add_analysis_options(job, setup);
}

sst_status sst_tracking_load_model(sst_job *job, sst_tracking *setup) {
    SST_TRY(sst_refuse_together(job, "model", "preset|window|lpc-order"));
    SST_TRY(setup->model_path ? sst_model_load(&setup->model, setup->model_path)
                              : sst_model_new(&setup->model, &setup->new_model));
    if (!setup->targets_path)
        return SST_OK;
    setup->use_labels = true;
    sst_target *targets;
    size_t count;
    SST_TRY(sst_targets_read(&targets, &count, setup->targets_path));
    sst_model *base = setup->model;
    sst_status status = sst_model_with_targets(&setup->model, base, targets, count);
    sst_model_free(base);
    free(targets);
    return status ? SST_FAIL(status == SST_ERROR_ARGUMENT ? SST_ERROR_DATA : status, "%s: %s",
                             setup->targets_path, sst_error_message())
                  : SST_OK;
}

static sst_status settle_decoder(sst_job *job, sst_tracking *setup) {
    sst_tracker_options *options = &setup->tracker;
    if (setup->new_model.preset == SST_PRESET_PAPER && !sst_given(job, "decoder")) {
        options->decoder = SST_DECODER_GREEDY;
        if (!sst_given(job, "moving-average"))
            options->moving_average = PAPER_MOVING_AVERAGE;
    }
    if (sst_given(job, "beam") && options->decoder != SST_DECODER_VITERBI)
        return SST_REFUSE("--beam needs --decoder viterbi");
    if (sst_given(job, "moving-average") && options->decoder != SST_DECODER_GREEDY)
        return SST_REFUSE("--moving-average needs --decoder greedy");
    if (options->moving_average % 2 == 0)
        return SST_REFUSE("--moving-average must be odd");
    return SST_OK;
}

sst_status sst_tracking_prepare(sst_job *job, sst_tracking *setup) {
    SST_TRY(settle_decoder(job, setup));
    SST_TRY(sst_refuse_together(job, "same-speaker", "tract-length"));
    SST_TRY(sst_tracking_load_model(job, setup));
    setup->tracker.model = setup->model;
    if (!setup->read_labels && sst_first_given(job, "tier|label-folder"))
        setup->use_labels = true;
    job->corpus.keep_whole |= !setup->read_labels;
    if (setup->use_labels || setup->read_labels)
        SST_TRY(sst_corpus_survey_labels(&job->corpus));
    return setup->same_speaker ? sst_tracking_pool_speakers(job, setup) : SST_OK;
}

void sst_tracking_release(sst_tracking *setup) {
    for (size_t i = 0; i < setup->speaker_count; i++)
        sst_summary_free(setup->speakers[i].summary);
    sst_model_free(setup->model);
    sst_set_clear(&setup->seen_labels);
}
