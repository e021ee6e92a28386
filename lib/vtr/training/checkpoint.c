/* A trainer between passes, as bytes. */
#include "base/memory.h"
#include "vtr/training/trainer.h"

static const sst_format format = {"SSTTRAIN", 2, "checkpoint"};

static void walk_values(sst_trainer *t, sst_encoder *encoder, sst_decoder *decoder) {
    double unused = 0; /* in its place version 1 has a threshold of its search for the channel */
    double *const values[] = {&t->options.tolerance,
                              &t->options.prior_seconds,
                              &t->options.stiffness,
                              &unused,
                              &t->frames,
                              &t->pass.bound,
                              &t->pass.colouring};
    for (size_t i = 0; i < sizeof values / sizeof *values; i++)
        if (encoder)
            sst_put_doubles(encoder, values[i], 1);
        else
            sst_get_doubles(decoder, values[i], 1);
}

sst_status sst_trainer_encode(const sst_trainer *trainer, void **bytes, size_t *size) {
    if (!trainer || !bytes || !size)
        return SST_FAIL(SST_ERROR_ARGUMENT, "the trainer, or the place for its bytes, is NULL");
    sst_trainer t = *trainer;
    sst_encoder encoder;
    sst_encoder_start(&encoder, &format);
    const uint64_t counts[] = {t.options.form,       t.options.keep_channel != 0,
                               t.options.iterations, t.channel.settled,
                               t.channel.passes,     t.passes,
                               t.finished,           t.pass.outcome,
                               t.pass.iterations};
    for (size_t i = 0; i < sizeof counts / sizeof *counts; i++)
        sst_put_count(&encoder, counts[i]);
    walk_values(&t, &encoder, NULL);
    sst_put_model(&encoder, t.prior, format.version);
    sst_put_model(&encoder, t.model, format.version);
    return sst_encoder_finish(&encoder, bytes, size);
}

static bool descends_from(const sst_model *model, const sst_model *prior) {
    return model->codebook.resonance_count == prior->codebook.resonance_count &&
           model->codebook.cepstrum_count == prior->codebook.cepstrum_count &&
           model->state_count >= prior->state_count;
}

static sst_status read_trainer(sst_decoder *decoder, sst_trainer *t) {
    sst_trainer_options_init(&t->options, sizeof t->options);
    t->options.form = (sst_training_form)sst_get_count(decoder, SST_TRAINING_TIED);
    t->options.keep_channel = (int)sst_get_count(decoder, 1);
    t->options.iterations = sst_get_count(decoder, SIZE_MAX);
    t->channel.settled = sst_get_count(decoder, 1);
    t->channel.passes = sst_get_count(decoder, UINT32_MAX);
    t->passes = sst_get_count(decoder, UINT32_MAX);
    t->finished = sst_get_count(decoder, 1);
    t->pass.outcome = (sst_pass_outcome)sst_get_count(decoder, SST_PASS_DISCARDED);
    t->pass.iterations = sst_get_count(decoder, UINT32_MAX);
    walk_values(t, NULL, decoder);
    SST_TRY(sst_get_model(decoder, &t->prior));
    SST_TRY(sst_get_model(decoder, &t->model));
    sst_decoder_require(decoder, descends_from(t->model, t->prior), "its models do not match");
    sst_decoder_require(decoder, sst_trainer_check_options(&t->options) == SST_OK,
                        "a setting is impossible");
    SST_TRY(sst_decoder_finish(decoder));
    return sst_stamp_model(t->model, &t->options, t->passes);
}

sst_status sst_trainer_decode(sst_trainer **trainer, const void *bytes, size_t size) {
    if (!trainer)
        return SST_FAIL(SST_ERROR_ARGUMENT, "there is nowhere to store the trainer");
    *trainer = NULL;
    sst_decoder decoder;
    SST_TRY(sst_decoder_start(&decoder, &format, bytes, size));
    sst_trainer *made = sst_allocate(1, sizeof *made);
    sst_status status = made ? read_trainer(&decoder, made) : SST_NO_MEMORY();
    if (status == SST_OK)
        *trainer = made;
    else
        sst_trainer_free(made);
    return status;
}
