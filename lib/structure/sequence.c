#include "structure/sequence.h"

#include "base/memory.h"

#include <speechstruct/comparison.h>

#include <stdio.h>

enum {
    /* The same for every pair, since a distance grows with the number of events. */
    PARTS = SST_ALIGNED_PARTS
};

sst_status sst_sequence_keep(sst_structure *structure, const sst_utterance *utterance) {
    size_t count = utterance->names.count, size = utterance->type.dimension, length = 0;
    if (utterance->fixed_segments || utterance->segments != count ||
        structure->events.count != count)
        return SST_OK;
    for (size_t e = 0; e < count; e++) {
        if (utterance->events[e].tokens != 1)
            return SST_OK;
        length += utterance->events[e].frames;
    }
    float *to = structure->sequence = sst_allocate(length, size * sizeof *to);
    if (!to)
        return SST_NO_MEMORY();
    structure->sequence_length = length;
    for (size_t e = 0; e < count; to += utterance->events[e++].frames * size)
        memcpy(to, utterance->events[e].values, utterance->events[e].frames * size * sizeof *to);
    return SST_OK;
}

void sst_sequence_moments(const sst_structure *structure, size_t feature, double *mean,
                          double *variance) {
    size_t size = structure->type.dimension, length = structure->sequence_length;
    const float *values = structure->sequence + feature;
    double sum = 0, squares = 0;
    for (size_t t = 0; t < length; t++) {
        double gap = (double)values[t * size] - values[0];
        sum += gap;
        squares += gap * gap;
    }
    *mean = values[0] + sum / (double)length;
    *variance = (squares - sum * sum / (double)length) / (double)length;
}

int sst_structure_can_align(const sst_structure *structure) {
    return structure->sequence != NULL;
}

/* Where the path is, a share of the way along it. Each sequence's blocks count alike. */
static size_t block_at(const sst_warping *warping, size_t side, size_t part) {
    const sst_step *step = warping->steps, *last = step + warping->count - 1;
    size_t goal = (last->at[0] + last->at[1]) * part / PARTS;
    while (step->at[0] + step->at[1] < goal)
        step++;
    return step->at[side];
}

/* Neighbouring parts share a block, so that none is empty. */
static void fill_stream(sst_structure *aligned, const sst_structure *from, const size_t *bounds,
                        size_t stride, size_t feature) {
    size_t size = from->type.dimension;
    double means[PARTS] = {0}, mean, variance;
    sst_sequence_moments(from, feature, &mean, &variance);
    for (size_t part = 0; part < PARTS; part++) {
        size_t end = sst_min_size(bounds[part + 1] + stride, from->sequence_length);
        for (size_t t = bounds[part]; t < end; t++)
            means[part] += from->sequence[t * size + feature] / (double)(end - bounds[part]);
    }
    double *edges = aligned->streams + feature * PARTS * PARTS;
    double unit = variance > 0 ? 1 / sqrt(8 * variance) : 0;
    for (size_t i = 0; i < PARTS; i++)
        for (size_t j = 0; j < PARTS; j++)
            *edges++ = unit * fabs(means[i] - means[j]);
}

/* One invariant stream cannot tell sentences apart once they have been warped to fit each other. */
static sst_status estimate_parts(sst_structure **result, const sst_structure *from,
                                 const sst_warping *warping, size_t side) {
    sst_structure_method method = from->settings;
    method.distance = SST_DISTANCE_BHATTACHARYYA;
    method.stream_width = method.stream_step = 1;
    SST_TRY(sst_structure_start(result, &method));
    sst_structure *aligned = *result;
    size_t bounds[PARTS + 1];
    for (size_t part = 0; part <= PARTS; part++)
        bounds[part] = block_at(warping, side, part) * warping->stride;
    for (size_t part = 0; part < PARTS; part++) {
        char name[24];
        (void)snprintf(name, sizeof name, "%zu", part + 1);
        SST_TRY(sst_structure_add_event(aligned, name));
    }
    SST_TRY(sst_structure_allocate(aligned));
    for (size_t part = 0; part < PARTS; part++)
        aligned->tokens[part] = 1;
    aligned->unrepeated = true;
    aligned->segments = PARTS;
    aligned->conditions = from->conditions;
    for (size_t feature = 0; feature < from->type.dimension; feature++)
        fill_stream(aligned, from, bounds, warping->stride, feature);
    return sst_structure_finish(aligned);
}

sst_status sst_structure_align(const sst_structure *first, const sst_structure *second,
                               sst_structure *aligned[2]) {
    if (!aligned)
        return SST_FAIL(SST_ERROR_ARGUMENT, "there is nowhere to store the aligned structures");
    aligned[0] = aligned[1] = NULL;
    SST_TRY(sst_structure_check_compatible(first, second));
    if (!first->sequence || !second->sequence)
        return SST_FAIL(SST_ERROR_INCOMPATIBLE,
                        "only the structures of single unlabelled recordings can be aligned");
    const sst_structure *const pair[] = {first, second};
    sst_warping warping = {0};
    sst_status status = sst_warp(&warping, pair);
    for (size_t side = 0; side < 2 && status == SST_OK; side++)
        status = estimate_parts(&aligned[side], pair[side], &warping, side);
    free(warping.steps);
    for (size_t side = 0; side < 2 && status != SST_OK; side++) {
        sst_structure_free(aligned[side]);
        aligned[side] = NULL;
    }
    return status;
}
