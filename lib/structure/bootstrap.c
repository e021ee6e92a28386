/* Intervals from the spread of the edges, and of the size, as each event's tokens are resampled.
 *
 * Percentiles of the replicates would sit too high, since a resample is noisier than the sample.
 * So an interval is the estimate plus or minus Student's t times the replicates' deviation. */
#include "base/memory.h"
#include "structure/estimator.h"
#include "structure/limits.h"
#include "structure/structure.h"

/* Degrees of freedom of a lone token, whose spread is borrowed from the other events. */
static const double BORROWED_FREEDOM = 4;
static const double MOST_WIDENING = 0.6;

/* A rescaled bootstrap: half as many draws as units, pulled toward equal weights until a weighted
 * mean has the unbiased variance. No weight is 0, so no covariance loses its inverse. */
static void draw_weights(double *weights, size_t units, sst_random *random) {
    size_t draws = units / 2;
    double pull = fmin(sqrt((double)draws / (double)(units - 1)), 0.95);
    for (size_t unit = 0; unit < units; unit++)
        weights[unit] = 1 - pull;
    for (size_t draw = 0; draw < draws; draw++)
        weights[sst_random_bits(random) % units] += pull * (double)units / (double)draws;
}

/* A lone token moves as a token of another event differs from that event's mean. */
static void draw_offset(const sst_estimate *estimate, double *offset, sst_random *random) {
    const sst_layout *layout = &estimate->layout;
    const sst_sample *donor =
        &estimate->samples[estimate->donors[sst_random_bits(random) % estimate->donor_count]];
    size_t frames;
    const float *values =
        sst_sample_token(donor, layout, sst_random_bits(random) % donor->tokens, &frames);
    double scale = sqrt((double)donor->tokens / (double)(donor->tokens - 1)) / (double)frames;
    memset(offset, 0, layout->dimension * sizeof *offset);
    for (size_t t = 0; t < frames; t++)
        for (size_t k = 0; k < layout->dimension; k++)
            offset[k] += scale * (*values++ - donor->centre[k]);
}

static void draw_trials(const sst_estimate *estimate, sst_random *random) {
    const sst_layout *layout = &estimate->layout;
    for (size_t e = 0; e < estimate->count; e++) {
        const sst_sample *sample = &estimate->samples[e];
        for (size_t trial = 0; trial < layout->trials; trial++)
            if (sample->tokens > 1) {
                draw_weights(sample->weights + trial * sample->units, sample->units, random);
            } else {
                sample->weights[trial] = 1;
                draw_offset(estimate, sample->offsets + trial * layout->dimension, random);
            }
        sst_sample_weigh(sample, layout, layout->trials);
    }
}

/* Sums of the replicates' differences from the estimate, and of their squares. */
typedef struct spread {
    double *sums, *squares; /* for each edge, in the intervals' own matrices */
    double size_sum, size_squares;
} spread;

static void add_replicate(spread *found, const sst_structure *structure, const double *distances) {
    size_t count = structure->events.count;
    double total = 0;
    for (size_t i = 0; i < count; i++)
        for (size_t cell = i * count + i + 1; cell < (i + 1) * count; cell++) {
            double difference = sqrt(distances[cell]) - structure->distances[cell];
            found->sums[cell] += difference;
            found->squares[cell] += difference * difference;
            total += distances[cell];
        }
    double difference = sqrt(total) / (double)count - structure->size;
    found->size_sum += difference;
    found->size_squares += difference * difference;
}

static sst_status run_replicates(sst_estimate *estimate, const sst_structure *structure,
                                 spread *found, double *matrices, size_t *steps) {
    size_t cells = estimate->count * estimate->count;
    double *stream = matrices, *total = matrices + cells;
    sst_random random = {~estimate->options.seed};
    for (size_t replicate = 0; replicate < estimate->options.replicates; replicate++) {
        size_t trial = replicate % estimate->layout.trials;
        if (trial == 0)
            draw_trials(estimate, &random);
        memset(total, 0, cells * sizeof *total);
        for (size_t s = 0; s < structure->stream_count; s++, ++*steps) {
            SST_TRY(sst_estimate_distances(estimate, trial, s, stream, NULL));
            for (size_t cell = 0; cell < cells; cell++)
                total[cell] += stream[cell] > 0 ? stream[cell] : 0;
        }
        add_replicate(found, structure, total);
    }
    return SST_OK;
}

static double inverse_freedom(const sst_sample *sample) {
    return 1 / (sample->units > 1 ? (double)sample->units - 1 : BORROWED_FREEDOM);
}

/* Replaces a sum and a sum of squares by the limits. The plain estimate is too high by about as
 * much as its replicates exceed it, so its interval moves down, as far as still holds it. */
static void set_limits(const sst_structure_options *options, double value, double t, double *low,
                       double *high) {
    double replicates = (double)options->replicates, excess = *low / replicates;
    double reach = t * sqrt(fmax(*high - *low * excess, 0) / (replicates - 1));
    /* Up where the replicates lie the root is flatter, and hides some of their spread. The same
     * again allows for the error of a correction, or of a shift, that the replicates hold fixed. */
    if (excess > 0)
        reach *= 1 + fmin(2 * excess / value, MOST_WIDENING);
    double centre = value - (options->estimator == SST_ESTIMATOR_PLAIN ? fmax(excess, 0) : 0);
    *low = fmax(centre - reach, 0);
    *high = fmax(centre + reach, value);
}

static void set_intervals(const sst_estimate *estimate, sst_structure *structure, spread *found) {
    size_t count = estimate->count;
    double z = sst_normal_limit(estimate->options.confidence), all = 0;
    for (size_t i = 0; i < count; i++) {
        double own = inverse_freedom(&estimate->samples[i]);
        all += own / (double)(count * count);
        for (size_t j = i + 1; j < count; j++) {
            size_t cell = i * count + j;
            double t = sst_student_limit(z, (own + inverse_freedom(&estimate->samples[j])) / 4);
            set_limits(&estimate->options, structure->distances[cell], t, &found->sums[cell],
                       &found->squares[cell]);
            found->sums[j * count + i] = found->sums[cell];
            found->squares[j * count + i] = found->squares[cell];
        }
    }
    set_limits(&estimate->options, structure->size, sst_student_limit(z, all), &found->size_sum,
               &found->size_squares);
    structure->intervals.confidence = estimate->options.confidence;
    structure->intervals.replicates = estimate->options.replicates;
    structure->intervals.size_low = found->size_sum;
    structure->intervals.size_high = found->size_squares;
}

sst_status sst_estimate_intervals(sst_estimate *estimate, sst_structure *structure, size_t *steps) {
    size_t cells = estimate->count * estimate->count;
    SST_TRY(sst_structure_allocate_limits(structure));
    double *matrices = sst_allocate(2 * cells, sizeof *matrices);
    if (!matrices)
        return SST_NO_MEMORY();
    spread found = {structure->limits, structure->limits + cells, 0, 0};
    sst_status status = run_replicates(estimate, structure, &found, matrices, steps);
    free(matrices);
    if (status == SST_OK)
        set_intervals(estimate, structure, &found);
    return status;
}
