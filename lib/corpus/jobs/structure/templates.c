/* A template decides how the recordings that are compared with it are analysed. */
#include "corpus/jobs/cepstra.h"
#include "corpus/jobs/structure/structures.h"

#include <speechstruct/comparison.h>

#define FOLLOW(option, field)                                                                      \
    do {                                                                                           \
        if (!sst_first_given(job, option))                                                         \
            request->field = model.field;                                                          \
    } while (0)

void sst_request_follow_structure(sst_job *job, sst_structure_request *request,
                                  const sst_structure *structure) {
    sst_structure_request model = *request;
    if (sst_structure_analysis(structure, &model.features.frontend, &model.features.formants,
                               &model.options) != SST_OK)
        return; /* the comparison will say why they differ */
    if ((size_t)model.options.stream_width == sst_structure_settings(structure)->dimension)
        model.options.stream_width = model.options.stream_step = 0;
    FOLLOW("estimator", options.estimator);
    FOLLOW("distance", options.distance);
    FOLLOW("covariance", options.covariance);
    FOLLOW("components", options.components);
    FOLLOW("streams", options.stream_width);
    FOLLOW("streams|stream-step", options.stream_step);
    FOLLOW("formants|" SST_FRONTEND_OPTIONS, features.formants);
    FOLLOW("kind", features.frontend.kind);
    FOLLOW("order", features.frontend.order);
    FOLLOW("kind|order|envelope-order|band-low|band-high", features.frontend.envelope_order);
    FOLLOW("deltas", features.frontend.deltas);
    FOLLOW("window", features.frontend.window);
    FOLLOW("shift", features.frontend.shift);
    FOLLOW("pre-emphasis", features.frontend.pre_emphasis);
    FOLLOW("band-low", features.frontend.band_low);
    request->usual_band = sst_structure_settings(structure)->band_high;
    request->follows = true;
}

static bool has_same_events(const sst_structure *first, const sst_structure *other) {
    size_t count = sst_structure_count(first);
    bool same = sst_structure_count(other) == count;
    for (size_t e = 0; e < count && same; e++)
        same = sst_structure_find(other, sst_structure_events(first)[e]) < count;
    return same;
}

void sst_request_follow_templates(sst_job *job, sst_structure_request *request) {
    const sst_structure *first = request->templates->items[0].structure;
    sst_request_follow_structure(job, request, first);
    request->keeps_band = request->templates->stored;
    if (request->own_events || sst_first_given(job, "events|segments"))
        return;
    bool alike = true, alignable = true;
    for (size_t k = 0; k < request->templates->count; k++) {
        alike &= has_same_events(first, request->templates->items[k].structure);
        alignable &= sst_structure_can_align(request->templates->items[k].structure);
    }
    if (sst_structure_segments(first) == 0) {
        if (alike)
            request->events =
                (sst_texts){(const char **)sst_structure_events(first), sst_structure_count(first)};
    } else if (!sst_first_given(job, SST_LABEL_OPTIONS)) {
        request->unlabelled = alignable;
        request->segments = alike && !alignable ? sst_structure_segments(first) : 0;
    }
}
