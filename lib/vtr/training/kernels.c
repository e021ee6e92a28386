#include "vtr/training/kernels.h"

#include "base/vector.h"

#include <math.h>

#define LEAST_SHARE 1e-18F /* of a posterior, which keeps it from being denormal */
enum {
    MOST_ENTRIES = SST_MAX_FREQUENCY_LEVELS * SST_MAX_BANDWIDTH_LEVELS
};

/* One frame's view of a chain. */
typedef struct frame {
    _Alignas(64) float likelihood[SST_MAX_FREQUENCY_LEVELS]; /* summed over the bandwidths */
    _Alignas(64) float forward[SST_MAX_FREQUENCY_LEVELS];    /* times `ahead` */
    _Alignas(64) float posterior[SST_MAX_FREQUENCY_LEVELS];
    float evidence, total; /* the sums of `forward`, and of that times `behind` */
} frame;

SST_INLINE void read_frame(const sst_block *block, size_t stride, size_t t, frame *f) {
    size_t entries = block->tables.shape.entries;
    const float *likelihoods = block->chain.likelihoods + t * entries;
    vfloat evidence = {0}, total = {0};
    for (size_t i = 0; i < stride; i += SST_LANES) {
        vfloat likelihood = v_load(likelihoods + i);
        for (size_t entry = i + stride; entry < entries; entry += stride)
            likelihood += v_load(likelihoods + entry);
        vfloat forward = likelihood * v_load(block->chain.ahead + t * stride + i);
        vfloat joint = forward * v_load(block->chain.behind + t * stride + i);
        v_store(f->likelihood + i, likelihood);
        v_store(f->forward + i, forward);
        v_store(f->posterior + i, joint);
        evidence += forward;
        total += joint;
    }
    f->evidence = v_sum(evidence);
    f->total = v_sum(total);
    for (size_t i = 0; i < stride; i += SST_LANES)
        v_store(f->posterior + i,
                (v_load(f->posterior + i) + LEAST_SHARE * f->total) * (1 / f->total));
}

SST_INLINE void add_entries(const sst_block *block, size_t stride, size_t t, float total,
                            float *occupancy) {
    size_t entries = block->tables.shape.entries;
    float scale = block->weights[t] / total;
    for (size_t i = 0; i < stride; i += SST_LANES) {
        vfloat others = v_load(block->chain.ahead + t * stride + i) *
                        v_load(block->chain.behind + t * stride + i);
        for (size_t entry = i; entry < entries; entry += stride) {
            vfloat joint = others * v_load(block->chain.likelihoods + t * entries + entry);
            v_store(occupancy + entry,
                    v_load(occupancy + entry) + (joint + LEAST_SHARE * total) * scale);
        }
    }
}

/* E[xy] is the forward step taken again, with each level weighted by its position. */
SST_INLINE void add_step(size_t stride, const frame *before, const frame *now, const float *behind,
                         const float *moves, const float *positions, sst_chain_sums *sums) {
    _Alignas(64) float mass[SST_MAX_FREQUENCY_LEVELS];
    vfloat x = {0}, xx = {0}, xy = {0};
    for (size_t i = 0; i < stride; i += SST_LANES) {
        vfloat position = v_load(positions + i), moment = position * v_load(now->posterior + i);
        x += moment;
        xx += position * moment;
        v_store(mass + i, position * v_load(before->forward + i));
        v_store(sums->from + i, v_load(sums->from + i) + v_load(before->posterior + i));
    }
    __asm__("" ::"r"(mass) : "memory"); /* broadcasts from memory are cheaper than shuffles */
    for (size_t j = 0; j < stride; j += SST_LANES) {
        vfloat parts[4] = {0};
        for (size_t i = 0; i < stride; i += 4) {
            SST_UNROLL
            for (size_t p = 0; p < 4; p++)
                parts[p] += mass[i + p] * v_load(moves + (i + p) * stride + j);
        }
        vfloat ahead = (parts[0] + parts[1] + (parts[2] + parts[3])) * (1 / before->evidence);
        xy += ahead * (v_load(now->likelihood + j) * v_load(behind + j)) * v_load(positions + j);
    }
    sums->x += v_sum(x);
    sums->xx += v_sum(xx);
    sums->xy += v_sum(xy) / now->total;
}

/* Sets the variances, and takes from `search` the expectation of the `score` kernel's cepstral
 * term, which the chain's evidence includes. */
static void sum_cepstra(const sst_block *block, size_t k, sst_run run, const float *occupancy,
                        sst_chain_sums *sums) {
    const sst_shape *shape = &block->tables.shape;
    const float *precision = block->tables.states[block->states[run.first]].precision;
    for (size_t n = 0; n < shape->cepstra; n += SST_LANES) {
        vfloat squares = {0}, squared_means = {0}, products = {0};
        for (size_t entry = 0; entry < shape->entries; entry++) {
            vfloat row = v_load(block->tables.resonances[k].rows + entry * shape->stride + n);
            squares += occupancy[entry] * row * row;
        }
        for (size_t t = run.first; t < run.first + run.count; t++) {
            vfloat part = v_load(block->parts[k] + t * shape->stride + n);
            squared_means += block->weights[t] * part * part;
            products += block->weights[t] * part * v_load(block->residual + t * shape->stride + n);
        }
        v_store(sums->variances + n, squares - squared_means);
        sums->search -= v_sum(v_load(precision + n) * (products + squared_means - squares / 2));
    }
}

SST_INLINE void sum_frames(const sst_block *block, size_t stride, size_t k, sst_run run,
                           const float *positions, float *occupancy, sst_chain_sums *sums) {
    const float *moves = block->tables.states[block->dynamics[run.first]].chains[k].moves;
    frame frames[2];
    if (run.first > 0)
        read_frame(block, stride, run.first - 1, &frames[(run.first - 1) % 2]);
    for (size_t t = run.first; t < run.first + run.count; t++) {
        frame *now = &frames[t % 2];
        read_frame(block, stride, t, now);
        sums->search += (double)logf(now->evidence) + block->chain.peaks[t] - SST_BEST_LOG;
        add_entries(block, stride, t, now->total, occupancy);
        if (positions && t > 0)
            add_step(stride, &frames[(t - 1) % 2], now, block->chain.behind + t * stride, moves,
                     positions, sums);
    }
}

static void sum_chain(const sst_block *block, size_t k, sst_run run, const float *positions,
                      sst_chain_sums *sums) {
    size_t stride = block->tables.shape.level_stride;
    _Alignas(64) float occupancy[MOST_ENTRIES];
    memset(occupancy, 0, block->tables.shape.entries * sizeof(float));
    memset(sums->from, 0, stride * sizeof(float));
    sums->x = sums->xx = sums->xy = sums->search = 0;
    if (stride == SST_TILE) /* the usual size, known to the compiler */
        sum_frames(block, SST_TILE, k, run, positions, occupancy, sums);
    else
        sum_frames(block, stride, k, run, positions, occupancy, sums);
    sum_cepstra(block, k, run, occupancy, sums);
}

const sst_training_kernels SST_KERNELS(sst_training_kernels) = {sum_chain};
