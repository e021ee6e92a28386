#include "structure/sequence.h"

#include "base/memory.h"
#include "structure/pooled/pool.h"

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
static sst_status estimate_parts(sst_structure *aligned, const sst_structure *from,
                                 const sst_warping *warping, size_t side) {
    sst_event events[PARTS];
    sst_sample samples[PARTS];
    size_t only_token = 0;
    for (size_t part = 0; part < PARTS; part++) {
        char name[24];
        (void)snprintf(name, sizeof name, "%zu", part + 1);
        SST_TRY(sst_structure_add_event(aligned, name));
        size_t first = block_at(warping, side, part) * warping->stride;
        size_t end = (block_at(warping, side, part + 1) + 1) * warping->stride;
        events[part] = (sst_event){.values = from->sequence + first * from->type.dimension,
                                   .ends = &events[part].frames,
                                   .frames = sst_min_size(end, from->sequence_length) - first};
        samples[part] = (sst_sample){.event = &events[part], .chosen = &only_token, .tokens = 1};
    }
    SST_TRY(sst_structure_allocate(aligned));
    for (size_t part = 0; part < PARTS; part++)
        aligned->tokens[part] = 1;
    aligned->unrepeated = true;
    aligned->segments = PARTS;
    aligned->conditions = from->conditions;
    sst_layout layout;
    sst_layout_start(&layout, &from->settings, false);
    return sst_estimate_pooled(aligned, samples, &layout,
                               &(sst_structure_options){.covariance = from->settings.covariance});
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
    for (size_t side = 0; side < 2 && status == SST_OK; side++) {
        status = sst_structure_start(&aligned[side], &first->settings);
        if (status == SST_OK)
            status = estimate_parts(aligned[side], pair[side], &warping, side);
    }
    free(warping.steps);
    for (size_t side = 0; side < 2 && status != SST_OK; side++) {
        sst_structure_free(aligned[side]);
        aligned[side] = NULL;
    }
    return status;
}
