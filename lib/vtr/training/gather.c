/* The E-step. It is the smooth decoder, with each posterior added up during the last sweep. */
#include "base/memory.h"
#include "vtr/tracker.h"
#include "vtr/training/kernels.h"
#include "vtr/training/statistics.h"

#include <math.h>

enum {
    BLIND_SWEEPS = 4 /* before the last: they start far from the answer */
};

typedef struct gathering {
    sst_statistics *statistics;
    sst_block *block;
    const sst_training_kernels *kernels;
    size_t first, end;
    bool has_phones;
} gathering;

/* A label's row is its symbol without the stress. */
static sst_status label_row(sst_statistics *statistics, const sst_tracker *tracker,
                            const char *text, size_t *row) {
    const char *start = text;
    size_t length = strlen(text);
    if (sst_model_named_state(tracker->options.model, text) < 0) {
        sst_phone phone = sst_phone_read(text, tracker->alignment.alphabet);
        start = phone.symbol;
        length = sst_phone_is_pause(text, tracker->alignment.alphabet) ? 0 : phone.symbol_length;
    }
    if (length > SST_MAX_PHONE_BYTES)
        return SST_FAIL(SST_ERROR_LIMIT, "a phone's name is over %d bytes", SST_MAX_PHONE_BYTES);
    sst_name name;
    memcpy(name, start, length);
    name[length] = '\0';
    return sst_statistics_row(statistics, name, row);
}

static sst_status find_rows(const sst_tracker *tracker, const gathering *g) {
    const sst_model *model = tracker->options.model;
    const sst_labels *labels = g->has_phones ? tracker->alignment.labels : NULL;
    sst_meet_alphabet(g->statistics, labels ? tracker->alignment.alphabet : SST_ALPHABET_AUTO);
    const char *last = "";
    size_t row = 0;
    for (size_t t = g->first - (g->first > 0); t < g->end; t++) {
        const char *text = model->states[g->block->states[t]].name;
        if (labels) {
            double time = ((double)(tracker->held + t) + 0.5) * SST_MODEL_SHIFT;
            const sst_interval *interval = sst_labels_at(labels, time);
            text = interval ? interval->text : "";
        }
        if (t <= g->first || text != last)
            SST_TRY(label_row(g->statistics, tracker, text, &row));
        last = text;
        g->block->rows[t] = (uint16_t)row;
    }
    return SST_OK;
}

static sst_run run_from(const gathering *g, size_t first) {
    const sst_block *block = g->block;
    size_t end = first + 1;
    while (end < g->end && block->rows[end] == block->rows[first] &&
           block->dynamics[end] == block->dynamics[first])
        end++;
    return (sst_run){first, end - first};
}

/* Eq. 12's posterior: every level is as likely as another, whatever the other frames hold. */
static void update_framewise(sst_block *block, size_t k) {
    const sst_shape *shape = &block->tables.shape;
    sst_open_resonance(block, k);
    for (size_t t = 0; t < block->count; t++)
        for (size_t f = 0; f < shape->level_stride; f++) {
            size_t at = t * shape->level_stride + f;
            block->chain.ahead[at] = f < shape->levels ? 1 / (float)shape->levels : 0;
            block->chain.behind[at] = 1;
        }
    sst_close_resonance(block, k);
}

static void add_resonance(const gathering *g, size_t k) {
    sst_statistics *s = g->statistics;
    _Alignas(SST_ALIGNMENT) float positions[SST_MAX_FREQUENCY_LEVELS] = {0};
    for (size_t f = 0; f < s->levels; f++)
        positions[f] = (float)sst_level_position(f, s->levels);
    for (sst_run run = {g->first, 0}; (run.first += run.count) < g->end;) {
        run = run_from(g, run.first);
        sst_chain_sums sums;
        g->kernels->sum_chain(g->block, k, run, s->tied ? NULL : positions, &sums);
        double *row = sst_row(s, g->block->rows[run.first]);
        bool loose = g->block->dynamics[run.first] != g->block->states[run.first];
        double *steps = row + sst_steps_at(s, loose, k);
        sst_add_exactly(&s->totals.search, sums.search);
        for (size_t n = 0; n < s->cepstra; n++)
            sst_add_exactly(&row[1 + s->cepstra + n], sums.variances[n]);
        sst_add_exactly(&steps[SST_STEP_X], sums.x);
        sst_add_exactly(&steps[SST_STEP_XX], sums.xx);
        sst_add_exactly(&steps[SST_STEP_XY], sums.xy);
        for (size_t f = 0; f < s->levels; f++)
            sst_add_exactly(&steps[SST_STEP_FROM + f], sums.from[f]);
    }
}

typedef struct samples {
    const float *values, *offsets, *weights; /* the last two may be NULL */
    size_t dimension, stride;
} samples;

static void add_gaussian(double *sums, samples from, sst_run run) {
    double total = 0, firsts[SST_MAX_CODEBOOK_CEPSTRA] = {0};
    double seconds[SST_MAX_CODEBOOK_CEPSTRA] = {0};
    for (size_t t = run.first; t < run.first + run.count; t++) {
        double weight = from.weights ? from.weights[t] : 1;
        total += weight;
        for (size_t n = 0; n < from.dimension; n++) {
            double value = from.values[t * from.stride + n] + (from.offsets ? from.offsets[n] : 0);
            firsts[n] += weight * value;
            seconds[n] += weight * value * value;
        }
    }
    sst_add_exactly(sums, total);
    for (size_t n = 0; n < from.dimension; n++) {
        sst_add_exactly(&sums[1 + n], firsts[n]);
        sst_add_exactly(&sums[1 + from.dimension + n], seconds[n]);
    }
}

static void add_states(const gathering *g) {
    sst_statistics *s = g->statistics;
    const sst_block *block = g->block;
    for (sst_run run = {g->first, 0}; (run.first += run.count) < g->end;) {
        run = run_from(g, run.first);
        double *row = sst_row(s, block->rows[run.first]);
        const float *mean = block->tables.states[block->states[run.first]].mean;
        size_t stride = block->tables.shape.stride;
        add_gaussian(row, (samples){block->residual, mean, block->weights, s->cepstra, stride},
                     run);
        if (g->has_phones)
            add_gaussian(row + sst_cues_at(s),
                         (samples){block->cues, .dimension = SST_CUES, .stride = SST_CUES}, run);
    }
    for (size_t t = g->first ? g->first : 1; g->has_phones && t < g->end; t++)
        s->pairs[block->rows[t - 1] * s->capacity + block->rows[t]]++;
}

static void add_second_formants(const gathering *g) {
    const sst_block *block = g->block;
    double sums[3] = {0};
    for (size_t t = g->first; t < g->end; t++) {
        double value = logf(block->estimates[t].frequency[1] / block->tracts[0].scales[t]);
        double weight = block->statuses[t] == SST_FRAME_MEASURED;
        sums[0] += weight;
        sums[1] += weight * value;
        sums[2] += weight * value * value;
    }
    for (size_t i = 0; i < 3; i++)
        sst_add_exactly(&g->statistics->totals.log_f2[i], sums[i]);
}

static void sweep_before_last(sst_block *block, bool tied) {
    size_t sweeps = block->tables.model->observation.uses_network ? 1 : BLIND_SWEEPS;
    for (size_t sweep = 0; sweep < sweeps; sweep++) {
        for (size_t k = 0; tied && k < block->tables.shape.resonances; k++)
            update_framewise(block, k);
        if (!tied)
            sst_sweep(block, block->tracts);
    }
}

sst_status sst_gather(sst_tracker *tracker, size_t first, size_t count) {
    sst_statistics *s = tracker->statistics;
    sst_block *block = &tracker->block;
    bool spoken = block->statuses[first] != SST_FRAME_NONE;
    gathering g = {.statistics = s,
                   .block = block,
                   .kernels = SST_SELECT_KERNELS(sst_training_kernels, block->isa),
                   .first = first,
                   .end = spoken ? first + count : first,
                   .has_phones = !s->tied && (tracker->alignment.labels || block->inferring)};
    sweep_before_last(block, s->tied);
    if (spoken)
        SST_TRY(find_rows(tracker, &g));
    for (size_t k = 0; k < s->resonances; k++) {
        (s->tied ? update_framewise : sst_update_resonance)(block, k);
        add_resonance(&g, k);
        sst_report_resonance(block, block->tracts, k);
    }
    add_states(&g);
    add_second_formants(&g);
    if (spoken && tracker->held + first == tracker->next)
        sst_digest_total_add(&s->totals.digests, &tracker->latest);
    s->totals.frames += (double)count;
    s->totals.spoken_frames += (double)(g.end - first);
    return SST_OK;
}
