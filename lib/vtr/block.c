#include "vtr/block.h"

#include "base/memory.h"
#include "vtr/beam.h"
#include "vtr/recogniser.h"

#include <math.h>

/* Gives each array its place in `memory`, or with NULL only adds up their sizes. */
static size_t lay_out(sst_block *block, float *memory) {
    const sst_shape *shape = &block->tables.shape;
    size_t frames = sst_round_up(block->capacity, SST_TILE), used = 0;
#define PLACE(array, floats) ((array) = memory ? (void *)(memory + used) : NULL, used += (floats))
    PLACE(block->equaliser, SST_GRID_STRIDE);
    PLACE(block->emphasis, SST_GRID_STRIDE);
    PLACE(block->scratch, SST_BATCH * shape->entries);
    PLACE(block->states, frames);
    PLACE(block->dynamics, frames);
    PLACE(block->rows, frames);
    PLACE(block->statuses, frames);
    PLACE(block->silent, frames);
    PLACE(block->sonority, frames);
    PLACE(block->weights, frames);
    PLACE(block->pulls, frames * SST_FORMANTS);
    PLACE(block->cues, frames * SST_CUES);
    PLACE(block->sums, 2 * frames * sizeof(sst_sums) / sizeof(float));
    PLACE(block->spectra, frames * SST_GRID_STRIDE);
    PLACE(block->residual, frames * shape->stride);
    block->reflection_stride = frames;
    PLACE(block->peak_search, 2 * frames);
    PLACE(block->chain.peaks, frames);
    PLACE(block->chain.likelihoods, frames * shape->entries);
    PLACE(block->chain.ahead, frames * shape->level_stride);
    PLACE(block->chain.behind, frames * shape->level_stride);
    for (size_t k = 0; k < shape->resonances; k++) {
        PLACE(block->parts[k], frames * shape->stride);
        PLACE(block->log_priors[k], frames * shape->level_stride);
    }
    for (size_t i = 0; i < block->tract_count; i++) {
        sst_tract *tract = &block->tracts[i];
        PLACE(tract->reflections, frames * block->tables.model->observation.lpc_order);
        PLACE(tract->scales, frames);
        PLACE(tract->bins, frames); /* half used; see sst_observe() for the float at its end */
        PLACE(tract->observed, frames * shape->stride);
        PLACE(tract->path.frequencies, frames * shape->resonances);
        PLACE(tract->path.bandwidths, frames * shape->resonances);
        PLACE(tract->path.log_probabilities, frames);
        PLACE(tract->variances, frames * shape->resonances);
    }
#undef PLACE
    return used;
}

static sst_status make_analysers(sst_block *block, const sst_tracker_options *options,
                                 sst_isa isa) {
    const sst_observation_settings *settings = &options->model->observation;
    sst_lpc_settings lpc = {.band = {0, SST_GRID_BINS - 1, settings->lpc_order},
                            .orders = sst_min_size(settings->lpc_orders, settings->lpc_order),
                            .last_coefficient = block->tables.shape.cepstra,
                            .sharpening = settings->sharpening};
    SST_TRY(sst_lpc_new(&block->lpc, &lpc, isa));
    /* A network that hears ahead judges the length as well as it can be told it. */
    bool told = block->causal && options->tract_length > 0;
    sst_network_settings network = {.capacity = block->capacity,
                                    .shift = options->shift,
                                    .known_scale = told ? block->tracts[0].fixed_scale : 0,
                                    .hearing = block->causal    ? SST_HEARS_PAST
                                               : block->streams ? SST_HEARS_LIVE
                                                                : SST_HEARS_BLOCKS};
    return sst_network_new(&block->network, &network, isa);
}

static void fill_gains(sst_block *block, const sst_model *model) {
    double a = model->observation.pre_emphasis;
    for (size_t bin = 0; bin < SST_GRID_STRIDE; bin++) {
        block->equaliser[bin] = bin < SST_GRID_BINS ? (float)exp(-2 * model->equaliser[bin]) : 1;
        double emphasis = 1 + a * a - 2 * a * cos(M_PI * (double)bin / (SST_GRID_BINS - 1));
        /* What lies past the Nyquist frequency is made up; see sst_block_accept(). */
        block->emphasis[bin] =
            bin < block->grid.valid_bins ? (float)emphasis * block->equaliser[bin] : INFINITY;
    }
}

sst_status sst_block_init(sst_block *block, const sst_tracker_options *options, sst_grid grid,
                          size_t capacity, bool streams, sst_isa isa) {
    const sst_model *model = options->model;
    block->kernels = SST_SELECT_KERNELS(sst_vtr_kernels, isa);
    block->peak_kernels = SST_SELECT_KERNELS(sst_peak_kernels, isa);
    block->grid = grid;
    block->isa = isa;
    block->capacity = capacity;
    block->streams = streams;
    block->causal = options->decoder == SST_DECODER_GREEDY;
    sst_table_settings settings = {.band = sst_choose_tracts(block, options),
                                   .shift = options->shift,
                                   .rate = options->rate,
                                   .widening = block->causal ? model->greedy_widening : 1,
                                   .logarithms = options->decoder != SST_DECODER_SMOOTH};
    SST_TRY(sst_tables_init(&block->tables, model, &settings));
    SST_TRY(make_analysers(block, options, isa));
    /* Not zeroed, so that a short recording touches only the pages that it needs. */
    block->memory = sst_allocate_aligned(lay_out(block, NULL) * sizeof(float));
    if (!block->memory)
        return SST_NO_MEMORY();
    lay_out(block, block->memory);
    memset(block->peak_search, 0, 2 * block->reflection_stride * sizeof(float));
    fill_gains(block, model);
    if (model->transitions)
        SST_TRY(sst_recogniser_new(&block->recogniser, &block->tables, capacity, isa));
    if (options->decoder == SST_DECODER_SMOOTH)
        return SST_OK;
    return sst_beam_new(&block->beam, &block->tables.shape, block->causal ? 1 : options->beam,
                        capacity);
}

void sst_block_release(sst_block *block) {
    sst_beam_free(block->beam);
    sst_lpc_free(block->lpc);
    sst_network_free(block->network);
    sst_recogniser_free(block->recogniser);
    sst_tables_release(&block->tables);
    free(block->memory);
}

void sst_block_drop(sst_block *block, size_t count) {
    sst_network_drop(block->network, count, block->count);
    block->count -= count;
    memmove(block->spectra, block->spectra + count * SST_GRID_STRIDE,
            block->count * SST_GRID_STRIDE * sizeof(float));
    memmove(block->silent, block->silent + count, block->count * sizeof(bool));
}

void sst_follow(sst_block *block, double seconds, sst_sums *carry) {
    sst_local_mean(block->sums, block->count, block->tables.settings.shift / seconds,
                   &(sst_continuity){carry, block->handed, block->causal});
}
