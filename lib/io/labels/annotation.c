#include "io/labels/annotation.h"

#include "io/labels/draft.h"
#include "io/paths.h"

/* Gathers each tier's labels, which a file may interleave. `ends[t]` receives where tier t ends. */
static void group_by_tier(const sst_draft *draft, sst_interval *intervals, size_t *ends) {
    for (size_t i = 0; i < draft->label_count; i++)
        ends[draft->labels[i].tier + 1]++;
    for (size_t t = 1; t < draft->tier_count; t++)
        ends[t] += ends[t - 1];
    for (size_t i = 0; i < draft->label_count; i++) {
        const sst_draft_label *label = &draft->labels[i];
        intervals[ends[label->tier]++] =
            (sst_interval){label->start, label->end, draft->texts.bytes + label->text};
    }
}

static sst_status make_tier(sst_tier *tier, sst_tier_kind kind, const sst_interval *intervals,
                            size_t count) {
    bool only_points = count > 0;
    for (size_t i = 0; i < count; i++)
        only_points = only_points && intervals[i].start == intervals[i].end;
    tier->points = kind == SST_POINT_TIER || (kind == SST_EITHER_TIER && only_points);
    sst_labels *labels;
    sst_status status = sst_labels_new(&labels, intervals, count);
    tier->labels = labels;
    if (status == SST_OK || status == SST_ERROR_MEMORY)
        return status;
    return SST_FAIL(status == SST_ERROR_DATA ? SST_ERROR_FORMAT : status, "tier \"%s\": %s",
                    tier->name, sst_error_message());
}

static sst_status fill(sst_annotation *annotation, const sst_draft *draft, sst_interval *intervals,
                       size_t *ends) {
    annotation->tiers = sst_allocate(draft->tier_count, sizeof *annotation->tiers);
    if (!annotation->path || !annotation->tiers || !intervals || !ends)
        return SST_NO_MEMORY();
    annotation->tier_count = draft->tier_count;
    for (size_t t = 0; t < draft->tier_count; t++) {
        const char *name = draft->texts.bytes + draft->tiers[t].name;
        SST_TRY(sst_buffer_add(&annotation->names, name, strlen(name) + 1));
    }
    group_by_tier(draft, intervals, ends);
    const char *name = annotation->names.bytes;
    for (size_t t = 0, start = 0; t < draft->tier_count; start = ends[t++]) {
        annotation->tiers[t].name = name;
        name += strlen(name) + 1;
        SST_TRY(make_tier(&annotation->tiers[t], draft->tiers[t].kind, intervals + start,
                          ends[t] - start));
    }
    return SST_OK;
}

static sst_status make_annotation(sst_annotation **annotation, const sst_draft *draft,
                                  const char *path) {
    sst_annotation *made = sst_allocate(1, sizeof *made);
    if (!made)
        return SST_NO_MEMORY();
    made->path = strdup(path);
    made->start = draft->start;
    made->end = draft->end;
    sst_interval *intervals = sst_allocate(draft->label_count, sizeof *intervals);
    size_t *ends = sst_allocate(draft->tier_count + 1, sizeof *ends);
    sst_status status = fill(made, draft, intervals, ends);
    free(intervals);
    free(ends);
    if (status == SST_OK)
        *annotation = made;
    else
        sst_annotation_free(made);
    return status;
}

sst_status sst_draft_finish(sst_draft *draft, sst_status status, const char *path,
                            sst_annotation **annotation) {
    if (status == SST_OK)
        status = sst_in_file(make_annotation(annotation, draft, path), path);
    free(draft->texts.bytes);
    free(draft->tiers);
    free(draft->labels);
    return status;
}

sst_status sst_annotation_read(sst_annotation **annotation, const char *path,
                               const sst_annotation_options *options) {
    if (annotation)
        *annotation = NULL;
    if (!annotation || !path)
        return SST_FAIL(SST_ERROR_ARGUMENT, "reading labels needs a path and a place for them");
    sst_draft draft;
    SST_TRY(sst_draft_start(&draft, options));
    return sst_draft_finish(&draft, sst_draft_read(&draft, path), path, annotation);
}

void sst_annotation_free(sst_annotation *annotation) {
    if (!annotation)
        return;
    for (size_t t = 0; t < annotation->tier_count; t++)
        sst_labels_free((sst_labels *)annotation->tiers[t].labels);
    free(annotation->tiers);
    free(annotation->names.bytes);
    free(annotation->path);
    free(annotation);
}

void sst_annotation_set_alphabet(sst_annotation *annotation, sst_alphabet alphabet) {
    for (size_t t = 0; t < annotation->tier_count; t++)
        sst_labels_set_alphabet((sst_labels *)annotation->tiers[t].labels, alphabet);
}

const char *sst_annotation_path(const sst_annotation *annotation) {
    return annotation->path;
}

size_t sst_annotation_tier_count(const sst_annotation *annotation) {
    return annotation->tier_count;
}

const sst_tier *sst_annotation_tier(const sst_annotation *annotation, size_t index) {
    return index < annotation->tier_count ? &annotation->tiers[index] : NULL;
}
