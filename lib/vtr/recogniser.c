/* Every term is quadratic in a few values of the frame, so a frame's scores are one product of
 * those values' monomials with a table that has a column for each state. */
#include "vtr/recogniser.h"

#include "base/memory.h"
#include "base/vector.h"

#include <math.h>

#define KILOHERTZ 1e-3
enum {
    STEP_TERMS = 6,
    MOST_TERMS = 1 + 2 * SST_MAX_CODEBOOK_CEPSTRA
};

struct sst_recogniser {
    const sst_recogniser_kernels *kernels;
    size_t count, stride;
    uint16_t states[SST_MAX_STATES];                   /* the model's, for each column */
    float *log_moves;                                  /* count x stride */
    float *cue_terms, *residual_terms, *step_terms[2]; /* the last are firm and loose */
    float *scores;                                     /* frames x stride */
    float *trellis; /* 1 + frames rows; the first is the frame before the block */
};

/* log N(x) over 1, then each x and x^2. */
static void fill_gaussian(float *column, size_t stride, const double *mean, const double *precision,
                          size_t count) {
    double constant = 0;
    for (size_t n = 0; n < count; n++) {
        constant += (log(precision[n]) - precision[n] * mean[n] * mean[n]) / 2;
        column[(1 + 2 * n) * stride] = (float)(precision[n] * mean[n]);
        column[(2 + 2 * n) * stride] = (float)(-precision[n] / 2);
    }
    *column = (float)constant;
}

/* Eq. 10 over 1, x, y, x^2, xy and y^2, where y is the frame before's x. */
static void fill_steps(float *column, size_t stride, const sst_target *target, size_t resonances) {
    for (size_t k = 0; k < resonances; k++) {
        double r = target->rate[k], pull = (1 - r) * target->frequency[k] * KILOHERTZ;
        double b = pow(target->step_sd[k] * KILOHERTZ, -2);
        double terms[STEP_TERMS] = {
            (log(b) - b * pull * pull) / 2, b * pull, -b * r * pull, -b / 2, b * r, -b * r * r / 2};
        for (size_t i = 0; i < STEP_TERMS; i++)
            column[(k * STEP_TERMS + i) * stride] = (float)terms[i];
    }
}

static void fill_column(sst_recogniser *r, const sst_tables *tables, size_t j) {
    const sst_model *model = tables->model;
    const sst_state *state = &model->states[r->states[j]];
    sst_target loose;
    sst_loosen(model, r->states[j], &loose);
    double mean[SST_CUES], precision[SST_CUES];
    for (size_t n = 0; n < SST_CUES; n++) {
        mean[n] = sst_cue_is_retired(n) ? 0 : state->cue_mean[n];
        precision[n] = sst_cue_is_retired(n) ? 1 : state->cue_precision[n];
    }
    fill_gaussian(r->cue_terms + j, r->stride, mean, precision, SST_CUES);
    fill_gaussian(r->residual_terms + j, r->stride, state->mean, state->precision,
                  tables->shape.cepstra);
    fill_steps(r->step_terms[0] + j, r->stride, &state->target, tables->shape.resonances);
    fill_steps(r->step_terms[1] + j, r->stride, &loose, tables->shape.resonances);
    double steps = tables->settings.shift / SST_MODEL_SHIFT;
    for (size_t i = 0; i < r->count; i++) {
        double p = model->transitions[r->states[i] * model->state_count + r->states[j]];
        p = i == j ? pow(p, steps) : p * steps;
        r->log_moves[i * r->stride + j] = (float)log(p + SST_LEAST_MOVE);
    }
}

static size_t list_states(const sst_model *model, uint16_t *states) {
    size_t count = 0;
    for (size_t s = 0; s < model->state_count; s++)
        if (model->transitions[s * model->state_count + s] > 0)
            states[count++] = (uint16_t)s;
    return count ? count : 1; /* the neutral state */
}

sst_status sst_recogniser_new(sst_recogniser **recogniser, sst_tables *tables, size_t frames,
                              sst_isa isa) {
    sst_recogniser *r = *recogniser = sst_allocate(1, sizeof *r);
    if (!r)
        return SST_NO_MEMORY();
    r->kernels = SST_SELECT_KERNELS(sst_recogniser_kernels, isa);
    r->count = list_states(tables->model, r->states);
    size_t stride = r->stride = sst_round_up(r->count, SST_MAX_LANES);
    size_t steps = STEP_TERMS * tables->shape.resonances;
    size_t rows = r->count + 2 * MOST_TERMS + 2 * steps + 2 * frames + 1;
    float *memory = sst_allocate(rows * stride, sizeof(float));
    if (!memory)
        return SST_NO_MEMORY();
    r->log_moves = sst_carve(&memory, r->count * stride);
    r->cue_terms = sst_carve(&memory, MOST_TERMS * stride);
    r->residual_terms = sst_carve(&memory, MOST_TERMS * stride);
    r->step_terms[0] = sst_carve(&memory, steps * stride);
    r->step_terms[1] = sst_carve(&memory, steps * stride);
    r->scores = sst_carve(&memory, frames * stride);
    r->trellis = memory;
    for (size_t i = 0; i < r->count * stride; i++)
        r->log_moves[i] = SST_IMPOSSIBLE;
    for (size_t j = 0; j < r->count; j++) {
        SST_TRY(sst_tables_prepare(tables, r->states[j]));
        fill_column(r, tables, j);
    }
    return SST_OK;
}

void sst_recogniser_free(sst_recogniser *recogniser) {
    if (recogniser)
        free(recogniser->log_moves);
    free(recogniser);
}

static void add_gaussians(const sst_recogniser *r, const float *terms, const float *values,
                          size_t count, float weight, float *scores) {
    float factors[MOST_TERMS];
    factors[0] = weight;
    for (size_t n = 0; n < count; n++) {
        factors[1 + 2 * n] = weight * values[n];
        factors[2 + 2 * n] = weight * values[n] * values[n];
    }
    r->kernels->combine(factors, terms, 1 + 2 * count, r->stride, scores);
}

static void add_steps(const sst_block *block, size_t t, float *scores) {
    const sst_recogniser *r = block->recogniser;
    const sst_shape *shape = &block->tables.shape;
    float factors[STEP_TERMS * SST_MAX_RESONANCES];
    for (size_t k = 0; k < shape->resonances; k++) {
        const float *now =
            block->parts[k] + t * shape->stride + shape->cepstra + SST_COLUMN_FREQUENCY;
        float x = *now * (float)KILOHERTZ, y = *(now - shape->stride) * (float)KILOHERTZ;
        memcpy(factors + k * STEP_TERMS, (float[]){1, x, y, x * x, x * y, y * y},
               STEP_TERMS * sizeof(float));
    }
    r->kernels->combine(factors, r->step_terms[block->sonority[t] >= SST_AUDIBLE],
                        STEP_TERMS * shape->resonances, r->stride, scores);
}

/* The best column of a row of the trellis, given the next frame's unless `moves` is NULL. */
static size_t best_column(const sst_recogniser *r, const float *row, const float *moves) {
    size_t best = 0;
    float most = -INFINITY;
    for (size_t i = 0; i < r->count; i++) {
        float score = row[i] + (moves ? moves[i * r->stride] : 0);
        best = score > most ? i : best;
        most = score > most ? score : most;
    }
    return best;
}

static void search(sst_block *block) {
    const sst_recogniser *r = block->recogniser;
    size_t stride = r->stride;
    if (block->history.frames == 0)
        memset(r->trellis, 0, stride * sizeof(float));
    for (size_t t = 0; t < block->count; t++)
        r->kernels->advance(r->trellis + t * stride, r->log_moves, r->scores + t * stride, r->count,
                            stride, r->trellis + (t + 1) * stride);
    const float *moves = NULL;
    for (size_t t = block->count; t-- > 0;) {
        size_t column = best_column(r, r->trellis + (t + 1) * stride, moves);
        moves = block->causal ? NULL : r->log_moves + column;
        bool heard = block->statuses[t] != SST_FRAME_NONE && !block->silent[t];
        uint16_t state = block->states[t] = heard ? r->states[column] : 0;
        block->dynamics[t] =
            block->sonority[t] >= SST_AUDIBLE ? block->tables.states[state].loose : state;
    }
}

void sst_hand_states_on(sst_block *block) {
    const sst_recogniser *r = block->recogniser;
    memmove(r->trellis, r->trellis + block->handed * r->stride, r->stride * sizeof(float));
}

void sst_infer_states(sst_block *block) {
    const sst_recogniser *r = block->recogniser;
    float weight = (float)(SST_CUE_WEIGHT * block->tables.settings.shift / SST_MODEL_SHIFT);
    memset(r->scores, 0, block->count * r->stride * sizeof(float));
    for (size_t t = 0; t < block->count; t++)
        add_gaussians(r, r->cue_terms, block->cues + t * SST_CUES, SST_CUES, weight,
                      r->scores + t * r->stride);
    search(block);
}

static void add_means(sst_block *block, float sign) {
    size_t stride = block->tables.shape.stride;
    for (size_t t = 0; t < block->count; t++) {
        float *row = block->residual + t * stride;
        block->kernels->add(row, block->tables.states[block->states[t]].mean, sign, stride, row);
    }
}

void sst_revise_states(sst_block *block) {
    const sst_recogniser *r = block->recogniser;
    const sst_tables *tables = &block->tables;
    bool models_steps = tables->settings.shift == SST_MODEL_SHIFT && tables->settings.rate == 0;
    add_means(block, 1);
    for (size_t t = 0; t < block->count; t++) {
        float *scores = r->scores + t * r->stride;
        add_gaussians(r, r->residual_terms, block->residual + t * tables->shape.stride,
                      tables->shape.cepstra, block->weights[t], scores);
        if (t > 0 && models_steps)
            add_steps(block, t, scores);
    }
    search(block);
    add_means(block, -1);
}
