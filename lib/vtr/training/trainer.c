/* The course of a training: passes for the channel, and then iterations while the bound rises. */
#include "vtr/training/trainer.h"

#include "base/options.h"

#include <math.h>

#define DECIBELS (20 / M_LN10) /* in a neper */

static const sst_trainer_options defaults = {
    .iterations = 10, .tolerance = 0.001, .prior_seconds = 5, .stiffness = -1};

void sst_trainer_options_init(sst_trainer_options *options, size_t size) {
    sst_options_fill(options, size, &defaults, sizeof defaults);
}

sst_status sst_trainer_check_options(const sst_trainer_options *o) {
    if ((unsigned)o->form > SST_TRAINING_TIED)
        return SST_FAIL(SST_ERROR_ARGUMENT, "there is no form of training %d", (int)o->form);
    if (o->iterations == 0)
        return SST_FAIL(SST_ERROR_ARGUMENT, "training takes at least one iteration");
    if (!(o->tolerance >= 0 && o->tolerance <= 1e9))
        return SST_FAIL(SST_ERROR_ARGUMENT, "the tolerance is 0 to 1e9, not %g", o->tolerance);
    if (!(o->prior_seconds >= 0 && o->prior_seconds <= 1e9))
        return SST_FAIL(SST_ERROR_ARGUMENT, "the prior is 0 to 1e9 s, not %g", o->prior_seconds);
    if (!(o->stiffness == -1 || (o->stiffness >= 0 && o->stiffness <= 1e9)))
        return SST_FAIL(SST_ERROR_ARGUMENT, "the stiffness is -1, or 0 to 1e9, not %g",
                        o->stiffness);
    return SST_OK;
}

/* FNV-1a, of all that the E-step depends on. */
sst_status sst_stamp_model(sst_model *model, const sst_trainer_options *options, size_t passes) {
    void *bytes;
    size_t size;
    SST_TRY(sst_model_encode(model, &bytes, &size));
    uint64_t hash = 0xcbf29ce484222325U ^ (4 * passes + 2 * options->form + !options->keep_channel);
    for (size_t i = 0; i < size; i++)
        hash = (hash * 0x100000001b3U) ^ ((const unsigned char *)bytes)[i];
    free(bytes);
    model->pass = hash ? hash : 1;
    return SST_OK;
}

static sst_status build(sst_trainer *trainer, const sst_model *model) {
    SST_TRY(model ? sst_model_copy(&trainer->prior, model) : sst_model_new(&trainer->prior, NULL));
    SST_TRY(sst_model_copy(&trainer->model, trainer->prior));
    trainer->channel.settled =
        trainer->options.keep_channel || !trainer->prior->observation.uses_network;
    return sst_stamp_model(trainer->model, &trainer->options, 0);
}

sst_status sst_trainer_new(sst_trainer **trainer, const sst_model *model,
                           const sst_trainer_options *options) {
    if (!trainer)
        return SST_FAIL(SST_ERROR_ARGUMENT, "there is nowhere to store the trainer");
    *trainer = NULL;
    sst_trainer_options settings = defaults;
    SST_TRY(sst_options_read(&settings, sizeof settings, options));
    SST_TRY(sst_trainer_check_options(&settings));
    sst_trainer *made = sst_allocate(1, sizeof *made);
    if (!made)
        return SST_NO_MEMORY();
    made->options = settings;
    sst_status status = build(made, model);
    if (status == SST_OK)
        *trainer = made;
    else
        sst_trainer_free(made);
    return status;
}

void sst_trainer_free(sst_trainer *trainer) {
    if (!trainer)
        return;
    sst_model_free(trainer->prior);
    sst_model_free(trainer->model);
    free(trainer);
}

const sst_model *sst_trainer_model(const sst_trainer *trainer) {
    return trainer->model;
}

const sst_pass *sst_trainer_pass(const sst_trainer *trainer) {
    return trainer->passes > 0 ? &trainer->pass : NULL;
}

uint64_t sst_trainer_frame_count(const sst_trainer *trainer) {
    return (uint64_t)trainer->frames;
}

int sst_trainer_finished(const sst_trainer *trainer) {
    return trainer->finished;
}

static sst_status check_statistics(const sst_trainer *trainer, const sst_statistics *s) {
    const sst_codebook_options *codebook = &trainer->model->codebook;
    if (trainer->finished)
        return SST_FAIL(SST_ERROR_ARGUMENT, "training has finished");
    if (s->pass != trainer->model->pass || s->resonances != codebook->resonance_count ||
        s->levels != codebook->frequency_levels || s->cepstra != codebook->cepstrum_count)
        return SST_FAIL(SST_ERROR_INCOMPATIBLE, "the statistics are of another pass or training");
    if (trainer->passes > 0 && s->totals.frames != trainer->frames)
        return SST_FAIL(SST_ERROR_INCOMPATIBLE,
                        "this pass has %.0f frames, but those before had %.0f: part of the corpus "
                        "is missing, repeated or changed",
                        s->totals.frames, trainer->frames);
    if (!(s->totals.spoken_frames > 0) && trainer->passes == 0)
        return SST_FAIL(SST_ERROR_DATA, "there is no speech to train on");
    return SST_OK;
}

static double colouring(const double *equaliser) {
    double lowest = equaliser[0], highest = lowest;
    for (size_t bin = 1; bin < SST_GRID_BINS; bin++) {
        lowest = fmin(lowest, equaliser[bin]);
        highest = fmax(highest, equaliser[bin]);
    }
    return DECIBELS * (highest - lowest);
}

/* `next` starts as a copy of the trainer, without a model. */
static sst_status iterate(const sst_trainer *trainer, const sst_statistics *s, sst_trainer *next) {
    double bound;
    SST_TRY(sst_maximise(trainer, s, &next->model, &bound));
    bound /= s->totals.frames;
    if (!isfinite(bound) || sst_model_check(next->model) != SST_OK)
        return SST_FAIL(SST_ERROR_DATA, "the statistics give no usable model");
    double gain = trainer->pass.iterations > 0 ? bound - trainer->pass.bound : INFINITY;
    if (gain < 0) {
        next->pass.outcome = SST_PASS_DISCARDED;
        next->finished = true;
        sst_model_free(next->model);
        return sst_model_copy(&next->model, trainer->model);
    }
    bool converged = gain < trainer->options.tolerance;
    next->pass.outcome = converged ? SST_PASS_CONVERGED : SST_PASS_IMPROVED;
    next->pass.bound = bound;
    next->finished = ++next->pass.iterations >= trainer->options.iterations || converged;
    return SST_OK;
}

static sst_status end_pass(const sst_trainer *trainer, const sst_statistics *s, sst_trainer *next) {
    double equaliser[SST_GRID_BINS];
    memcpy(equaliser, trainer->model->equaliser, sizeof equaliser);
    if (!trainer->channel.settled && sst_search_channel(&next->channel, &s->totals, equaliser)) {
        SST_TRY(sst_model_copy(&next->model, trainer->model));
        memcpy(next->model->equaliser, equaliser, sizeof equaliser);
        next->pass.outcome = SST_PASS_CHANNEL;
    } else {
        SST_TRY(iterate(trainer, s, next));
    }
    next->pass.colouring = colouring(equaliser);
    next->frames = s->totals.frames;
    return sst_stamp_model(next->model, &next->options, ++next->passes);
}

sst_status sst_trainer_update(sst_trainer *trainer, const sst_statistics *statistics) {
    if (!trainer || !statistics)
        return SST_FAIL(SST_ERROR_ARGUMENT, "the trainer or the statistics is NULL");
    SST_TRY(check_statistics(trainer, statistics));
    sst_trainer next = *trainer;
    next.model = NULL;
    sst_status status = end_pass(trainer, statistics, &next);
    sst_model_free(status == SST_OK ? trainer->model : next.model);
    if (status == SST_OK)
        *trainer = next;
    return status;
}
