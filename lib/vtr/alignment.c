#include "vtr/alignment.h"

#include "base/memory.h"

void sst_alignment_release(sst_alignment *alignment) {
    sst_labels_free(alignment->labels);
    free(alignment->states);
    *alignment = (sst_alignment){0};
}

static sst_status fill(sst_alignment *alignment, const sst_labels *labels, sst_tables *tables) {
    size_t count = sst_labels_count(labels);
    const sst_interval *intervals = sst_labels_intervals(labels);
    SST_TRY(sst_labels_new(&alignment->labels, intervals, count));
    SST_TRY(sst_labels_alphabet(labels, &alignment->alphabet));
    intervals = sst_labels_intervals(alignment->labels);
    alignment->states = sst_allocate(count, sizeof *alignment->states);
    if (!alignment->states)
        return SST_NO_MEMORY();
    for (size_t i = 0; i < count; i++) {
        int state = sst_model_find_phone(tables->model, intervals[i].text, alignment->alphabet);
        alignment->states[i] = (uint16_t)(state < 0 ? 0 : state);
        SST_TRY(sst_tables_prepare(tables, alignment->states[i]));
    }
    return SST_OK;
}

sst_status sst_alignment_set(sst_alignment *alignment, const sst_labels *labels,
                             sst_tables *tables) {
    sst_alignment_release(alignment);
    sst_status status = labels ? fill(alignment, labels, tables) : SST_OK;
    if (status != SST_OK)
        sst_alignment_release(alignment);
    return status;
}

void sst_alignment_states(const sst_alignment *alignment, double shift, uint64_t first_frame,
                          size_t count, uint16_t *states) {
    memset(states, 0, count * sizeof *states);
    for (size_t t = 0; alignment->labels && t < count; t++) {
        double time = ((double)(first_frame + t) + 0.5) * shift;
        const sst_interval *interval = sst_labels_at(alignment->labels, time);
        if (interval)
            states[t] = alignment->states[interval - sst_labels_intervals(alignment->labels)];
    }
}
