#include "structure/frames.h"

#include "base/memory.h"
#include "structure/names.h"

sst_status sst_feature_type_copy(sst_feature_type *to, const sst_feature_type *from) {
    char *description = sst_copy_text(from->description, strlen(from->description));
    if (!description)
        return SST_NO_MEMORY();
    *to = *from;
    to->description = description;
    return SST_OK;
}

sst_status sst_feature_type_match(const sst_feature_type *first, const sst_feature_type *second) {
    if (first->band_high > 0 && second->band_high > 0 &&
        (first->band_low != second->band_low || first->band_high != second->band_high))
        return SST_FAIL(SST_ERROR_INCOMPATIBLE,
                        "the bands differ: %.0f-%.0f Hz and %.0f-%.0f Hz; analyse both over a "
                        "band that they share",
                        first->band_low, first->band_high, second->band_low, second->band_high);
    if (strcmp(first->description, second->description) != 0)
        return SST_FAIL(SST_ERROR_INCOMPATIBLE, "the features differ: \"%s\" and \"%s\"",
                        first->description, second->description);
    if (first->dimension != second->dimension)
        return SST_FAIL(SST_ERROR_INCOMPATIBLE, "the features differ: %zu and %zu in a frame",
                        first->dimension, second->dimension);
    return SST_OK;
}

sst_status sst_frames_allocate(sst_frames **result, const sst_feature_type *type, size_t count,
                               double shift) {
    if (type->dimension == 0)
        return SST_FAIL(SST_ERROR_ARGUMENT, "a frame needs at least one feature");
    if (type->dimension > SST_MAX_DIMENSION)
        return SST_FAIL(SST_ERROR_LIMIT, "%zu features in a frame; the limit is %d",
                        type->dimension, SST_MAX_DIMENSION);
    sst_frames *frames = sst_allocate(1, sizeof *frames);
    if (!frames)
        return SST_NO_MEMORY();
    frames->count = count;
    frames->shift = shift;
    frames->values = sst_allocate(count, type->dimension * sizeof(float));
    frames->levels = sst_allocate(count, sizeof(float));
    if (!frames->values || !frames->levels ||
        sst_feature_type_copy(&frames->type, type) != SST_OK) {
        sst_frames_free(frames);
        return SST_NO_MEMORY();
    }
    *result = frames;
    return SST_OK;
}

sst_status sst_frames_finish(sst_frames **result, sst_frames *frames) {
    size_t dimension = frames->type.dimension;
    for (size_t t = 0; t < frames->count; t++) {
        float *row = frames->values + t * dimension;
        if (frames->levels[t] == -INFINITY) {
            memset(row, 0, dimension * sizeof *row);
            continue;
        }
        bool finite = isfinite(frames->levels[t]);
        for (size_t k = 0; k < dimension; k++)
            finite &= isfinite(row[k]) != 0;
        if (!finite) {
            sst_frames_free(frames);
            return SST_FAIL(SST_ERROR_DATA, "frame %zu holds NaN or an infinity", t);
        }
    }
    *result = frames;
    return SST_OK;
}

sst_status sst_frames_new(sst_frames **result, const float *values, const float *levels,
                          size_t count, size_t dimension, double shift, const char *description) {
    if (result)
        *result = NULL;
    if (!result || (!values && count) || !description)
        return SST_FAIL(SST_ERROR_ARGUMENT, "frames need values and a description");
    if (!(shift > 0 && isfinite(shift)))
        return SST_FAIL(SST_ERROR_ARGUMENT, "the shift must be a positive number of seconds");
    sst_feature_type type = {.description = (char *)description, .dimension = dimension};
    sst_frames *frames = NULL;
    SST_TRY(sst_frames_allocate(&frames, &type, count, shift));
    if (count)
        memcpy(frames->values, values, count * dimension * sizeof *values);
    if (levels)
        memcpy(frames->levels, levels, count * sizeof *levels);
    return sst_frames_finish(result, frames);
}

size_t sst_frames_count(const sst_frames *frames) {
    return frames->count;
}

size_t sst_frames_dimension(const sst_frames *frames) {
    return frames->type.dimension;
}

double sst_frames_shift(const sst_frames *frames) {
    return frames->shift;
}

const float *sst_frames_values(const sst_frames *frames, size_t frame) {
    return frame < frames->count && sst_frame_sounds(frames, frame) ? sst_frame(frames, frame)
                                                                    : NULL;
}

void sst_frames_free(sst_frames *frames) {
    if (!frames)
        return;
    free(frames->type.description);
    free(frames->values);
    free(frames->levels);
    free(frames);
}
