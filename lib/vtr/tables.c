#include "vtr/tables.h"

#include "base/memory.h"

#include <math.h>

static sst_shape shape_of(const sst_codebook_options *codebook) {
    size_t level_stride = SST_TILE;
    while (level_stride < codebook->frequency_levels)
        level_stride *= 2;
    return (sst_shape){
        .resonances = codebook->resonance_count,
        .cepstra = codebook->cepstrum_count,
        .levels = codebook->frequency_levels,
        .widths = codebook->bandwidth_levels,
        .level_stride = level_stride,
        .entries = codebook->bandwidth_levels * level_stride,
        .stride = sst_round_up(codebook->cepstrum_count + SST_EXTRA_COLUMNS, SST_TILE),
    };
}

/* Turns squared distances, in deviations, into probabilities: a Gaussian held to a grid. */
static void normalise(double *values, size_t count) {
    double least = INFINITY, sum = 0;
    for (size_t i = 0; i < count; i++)
        least = values[i] < least ? values[i] : least;
    for (size_t i = 0; i < count; i++) {
        double excess = values[i] - least;
        values[i] = (excess < 100 ? exp(-excess / 2) : 0) + SST_LEAST_MOVE;
        sum += values[i];
    }
    for (size_t i = 0; i < count; i++)
        values[i] /= sum;
}

/* `logarithms` may be NULL. */
static void fill_gaussian(const sst_tables *tables, size_t k, double mean, double deviation,
                          float *probabilities, float *logarithms) {
    const sst_shape *shape = &tables->shape;
    double values[SST_MAX_FREQUENCY_LEVELS];
    for (size_t f = 0; f < shape->levels; f++) {
        double z = (sst_codebook_frequency(tables->codebook, k, f) - mean) / deviation;
        values[f] = z * z;
    }
    normalise(values, shape->levels);
    for (size_t f = 0; f < shape->levels; f++)
        probabilities[f] = (float)values[f];
    for (size_t f = 0; logarithms && f < shape->level_stride; f++)
        logarithms[f] = f < shape->levels ? logf(probabilities[f]) : SST_IMPOSSIBLE;
}

/* Eq. 5 is stated for SST_MODEL_SHIFT. Another shift samples the same process in continuous time.
 */
static void fill_moves(const sst_tables *tables, size_t k, const sst_target *target,
                       const sst_chain_tables *chain) {
    double rate = tables->settings.rate != 0 ? tables->settings.rate : target->rate[k];
    double steps = tables->settings.shift / SST_MODEL_SHIFT, r = pow(rate, steps);
    double growth = rate < 1 - 1e-6 ? (1 - r * r) / (1 - rate * rate) : steps;
    size_t stride = tables->shape.level_stride;
    for (size_t from = 0; from < tables->shape.levels; from++) {
        double mean =
            r * sst_codebook_frequency(tables->codebook, k, from) + (1 - r) * target->frequency[k];
        fill_gaussian(tables, k, mean,
                      tables->settings.widening * target->step_sd[k] * sqrt(growth),
                      chain->moves + from * stride,
                      chain->log_moves ? chain->log_moves + from * stride : NULL);
        for (size_t to = 0; to < tables->shape.levels; to++)
            chain->moves_back[to * stride + from] = chain->moves[from * stride + to];
    }
}

static void fill_chain(const sst_tables *tables, size_t k, const sst_state *state,
                       const sst_chain_tables *chain) {
    const sst_shape *shape = &tables->shape;
    for (size_t entry = 0; entry < shape->entries; entry++) {
        const float *row = tables->resonances[k].rows + entry * shape->stride;
        double sum = 0;
        for (size_t n = 0; n < shape->cepstra; n++)
            sum += state->precision[n] * row[n] * row[n];
        chain->constant[entry] = (float)(-sum / 2);
    }
    const sst_state *origin = tables->settings.rate == 1 ? tables->model->states : state;
    fill_gaussian(tables, k, origin->target.frequency[k], tables->model->spread[k], chain->first,
                  chain->log_first);
    fill_moves(tables, k, &state->target, chain);
}

static sst_status fill_state(const sst_tables *tables, const sst_state *source,
                             sst_state_tables *prepared) {
    const sst_shape *shape = &tables->shape;
    size_t square = shape->level_stride * shape->level_stride;
    size_t chain_size =
        shape->entries + 2 * shape->level_stride + (2 + tables->settings.logarithms) * square;
    float *memory = sst_allocate(2 * shape->stride + shape->resonances * chain_size, sizeof(float));
    if (!memory)
        return SST_NO_MEMORY();
    prepared->mean = sst_carve(&memory, shape->stride);
    prepared->precision = sst_carve(&memory, shape->stride);
    double log_normaliser = 0;
    for (size_t n = 0; n < shape->cepstra; n++) {
        prepared->mean[n] = (float)source->mean[n];
        prepared->precision[n] = (float)source->precision[n];
        log_normaliser += log(source->precision[n] / (2 * M_PI)) / 2;
    }
    prepared->log_normaliser = (float)log_normaliser;
    for (size_t k = 0; k < shape->resonances; k++) {
        sst_chain_tables *chain = &prepared->chains[k];
        chain->constant = sst_carve(&memory, shape->entries);
        chain->first = sst_carve(&memory, shape->level_stride);
        chain->log_first = sst_carve(&memory, shape->level_stride);
        chain->moves = sst_carve(&memory, square);
        chain->moves_back = sst_carve(&memory, square);
        chain->log_moves = tables->settings.logarithms ? sst_carve(&memory, square) : NULL;
        fill_chain(tables, k, source, chain);
    }
    return SST_OK;
}

sst_status sst_tables_prepare(sst_tables *tables, size_t state) {
    const sst_model *model = tables->model;
    if (tables->states[state].mean)
        return SST_OK;
    sst_state loose = model->states[state];
    bool yields = tables->settings.rate == 0 && sst_loosen(model, state, &loose.target);
    size_t index = yields ? model->state_count + state : state;
    if (index != state && !tables->states[index].mean)
        SST_TRY(fill_state(tables, &loose, &tables->states[index]));
    tables->states[state].loose = (uint16_t)index;
    return fill_state(tables, &model->states[state], &tables->states[state]);
}

static void fill_entry(const sst_tables *tables, size_t k, size_t f, size_t b) {
    const sst_shape *shape = &tables->shape;
    size_t entry = b * shape->level_stride + f;
    float *row = tables->resonances[k].rows + entry * shape->stride, *extra = row + shape->cepstra;
    memcpy(row, sst_codebook_entry(tables->codebook, k, f, b), shape->cepstra * sizeof *row);
    for (size_t n = 0; n < shape->cepstra; n++)
        tables->resonances[k].columns[n * shape->entries + entry] = row[n];
    double frequency = sst_codebook_frequency(tables->codebook, k, f);
    extra[SST_COLUMN_ONE] = 1;
    extra[SST_COLUMN_FREQUENCY] = tables->resonances[k].frequencies[f] = (float)frequency;
    extra[SST_COLUMN_SQUARED_FREQUENCY] = (float)(frequency * frequency);
    extra[SST_COLUMN_BANDWIDTH] = (float)sst_codebook_bandwidth(tables->codebook, k, b);
}

static void fill_resonance(sst_tables *tables, size_t k) {
    const sst_shape *shape = &tables->shape;
    const sst_model *model = tables->model;
    sst_resonance_tables *resonance = &tables->resonances[k];
    double widths[SST_MAX_BANDWIDTH_LEVELS];
    for (size_t b = 0; b < shape->widths; b++) {
        double ratio = sst_codebook_bandwidth(tables->codebook, k, b) / model->usual_bandwidth[k];
        widths[b] = pow(log(ratio) / model->bandwidth_spread, 2);
    }
    normalise(widths, shape->widths);
    float first[SST_MAX_FREQUENCY_LEVELS];
    fill_gaussian(tables, k, model->states[0].target.frequency[k], model->spread[k], first, NULL);
    for (size_t entry = 0; entry < shape->entries; entry++)
        resonance->bandwidth_prior[entry] = SST_IMPOSSIBLE;
    for (size_t b = 0; b < shape->widths; b++)
        for (size_t f = 0; f < shape->levels; f++) {
            size_t entry = b * shape->level_stride + f;
            fill_entry(tables, k, f, b);
            resonance->bandwidth_prior[entry] = (float)log(widths[b]);
            for (size_t n = 0; n < shape->stride; n++)
                resonance->start[n] +=
                    (float)widths[b] * first[f] * resonance->rows[entry * shape->stride + n];
        }
    double range = model->codebook.highest_frequency[k] - model->codebook.lowest_frequency[k];
    resonance->step = (float)(range / (double)sst_max_size(shape->levels - 1, 1));
}

sst_status sst_tables_init(sst_tables *tables, const sst_model *model,
                           const sst_table_settings *settings) {
    sst_codebook_options codebook = model->codebook;
    codebook.band = settings->band;
    sst_shape shape = shape_of(&codebook);
    *tables = (sst_tables){.model = model, .settings = *settings, .shape = shape};
    SST_TRY(sst_codebook_new(&tables->codebook, &codebook));
    size_t size =
        shape.entries * (shape.stride + shape.cepstra + 1) + shape.stride + shape.level_stride;
    float *memory = tables->memory = sst_allocate(shape.resonances * size, sizeof(float));
    tables->states = sst_allocate(2 * model->state_count, sizeof *tables->states);
    if (!memory || !tables->states)
        return SST_NO_MEMORY();
    for (size_t k = 0; k < shape.resonances; k++) {
        sst_resonance_tables *resonance = &tables->resonances[k];
        resonance->rows = sst_carve(&memory, shape.entries * shape.stride);
        resonance->columns = sst_carve(&memory, shape.entries * shape.cepstra);
        resonance->bandwidth_prior = sst_carve(&memory, shape.entries);
        resonance->start = sst_carve(&memory, shape.stride);
        resonance->frequencies = sst_carve(&memory, shape.level_stride);
        fill_resonance(tables, k);
    }
    return sst_tables_prepare(tables, 0);
}

uint16_t sst_nearest_entry(const sst_tables *tables, size_t k, float frequency, float bandwidth) {
    const sst_shape *shape = &tables->shape;
    const sst_resonance_tables *resonance = &tables->resonances[k];
    float offset = frequency - resonance->frequencies[0], last = (float)(shape->levels - 1);
    float level = offset > 0 && last > 0 ? offset / resonance->step + 0.5F : 0;
    const float *widths = resonance->rows + shape->cepstra + SST_COLUMN_BANDWIDTH;
    size_t width = 0, step = shape->level_stride * shape->stride;
    for (size_t b = 1; b < shape->widths; b++)
        width += bandwidth * bandwidth > widths[(b - 1) * step] * widths[b * step];
    return (uint16_t)(width * shape->level_stride + (size_t)(level < last ? level : last));
}

void sst_tables_release(sst_tables *tables) {
    for (size_t s = 0; tables->states && s < 2 * tables->model->state_count; s++)
        free(tables->states[s].mean);
    free(tables->states);
    free(tables->memory);
    sst_codebook_free(tables->codebook);
}
