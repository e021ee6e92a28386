#include "structure/class_models.h"

#include "base/memory.h"
#include "structure/estimator.h"
#include "structure/mixture.h"

typedef struct tally {
    size_t frames, tokens;
} tally;

/* With no `batch`, adds the span's frames to the model's mean; with one, their scatter about it. */
static void add_span(sst_mixture *model, tally *seen, const sst_frames *frames,
                     const sst_stretch *span, double *batch) {
    size_t size = model->dimension, held = 0, before = seen->frames;
    for (size_t t = span->start; t < span[1].start; t++) {
        if (sst_frame_sounds(frames, t)) {
            const float *frame = sst_frame(frames, t);
            for (size_t k = 0; k < size; k++)
                if (batch)
                    batch[held * size + k] = frame[k] - model->means[k];
                else
                    model->means[k] += frame[k];
            *(batch ? &held : &seen->frames) += 1;
        }
        if (held == SST_BATCH || (held && t + 1 == span[1].start)) {
            sst_add_scatter(model->covariances, batch, held, size);
            held = 0;
        }
    }
    seen->tokens += seen->frames > before;
}

static void add_spans(sst_mixture *const *models, tally *seen, const sst_segmentation *alignments,
                      size_t count, double *batch) {
    for (const sst_segmentation *one = alignments; one < alignments + count; one++)
        for (const sst_stretch *span = one->spans; span < one->spans + one->count; span++)
            add_span(models[span->class], &seen[span->class], one->frames, span, batch);
}

static bool shrink(sst_mixture *const *models, const tally *seen, size_t classes, double *pooled) {
    size_t cells = models[0]->dimension * models[0]->dimension, frames = 0;
    for (size_t c = 0; c < classes; c++) {
        frames += seen[c].frames;
        for (size_t cell = 0; cell < cells; cell++)
            pooled[cell] += models[c]->covariances[cell];
    }
    for (size_t c = 0; c < classes; c++) {
        double share = sst_shrinkage(seen[c].tokens);
        double own = (1 - share) / (double)sst_max_size(seen[c].frames, 1);
        for (size_t cell = 0; cell < cells; cell++)
            models[c]->covariances[cell] = own * models[c]->covariances[cell] +
                                           share * pooled[cell] / (double)sst_max_size(frames, 1);
        /* A class with no frames has no sound of its own, and must not take any. */
        models[c]->weights[0] = seen[c].frames ? 1 : 1e-300;
        if (!sst_mixture_factor(models[c]))
            return false;
    }
    return true;
}

sst_status sst_estimate_classes(sst_mixture *const *models, size_t classes,
                                const sst_segmentation *alignments, size_t count) {
    size_t size = models[0]->dimension;
    tally *seen = sst_allocate(classes, sizeof *seen);
    double *batch = sst_allocate(size * (SST_BATCH + size), sizeof *batch);
    sst_status status = seen && batch ? SST_OK : SST_NO_MEMORY();
    if (status == SST_OK) {
        for (size_t c = 0; c < classes; c++) {
            memset(models[c]->means, 0, size * sizeof(double));
            memset(models[c]->covariances, 0, size * size * sizeof(double));
        }
        add_spans(models, seen, alignments, count, NULL);
        for (size_t c = 0; c < classes; c++)
            for (size_t k = 0; k < size; k++)
                models[c]->means[k] /= (double)sst_max_size(seen[c].frames, 1);
        add_spans(models, seen, alignments, count, batch);
        if (!shrink(models, seen, classes, batch + size * SST_BATCH))
            status = SST_FAIL(SST_ERROR_DATA, "there is too little speech to refine its labels");
    }
    free(seen);
    free(batch);
    return status;
}
