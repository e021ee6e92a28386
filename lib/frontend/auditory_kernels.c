#include "frontend/auditory.h"
#include "frontend/lanes.h"

/* Fills the filters' outputs, in units of `peak`, and returns the frames' power. */
static vfloat apply_filters(sst_auditory *auditory, vfloat peak) {
    const vfloat *bins = auditory->bins;
    const float *weight = auditory->weights;
    vfloat *outputs = auditory->outputs, power = {0}, unit = 1 / peak;
    for (size_t f = 0; f < auditory->band.order; f++) {
        const sst_filter *filter = &auditory->filters[f];
        vfloat sum = {0};
        for (size_t bin = filter->first; bin < filter->first + filter->count; bin++)
            sum += *weight++ * bins[bin];
        outputs[f] = sum * unit;
        power += filter->share * outputs[f];
    }
    return power;
}

static void run(sst_auditory *auditory, const float *rows, size_t stride, size_t frame_count,
                sst_cepstra_layout output) {
    sst_band band = auditory->band;
    vfloat *outputs = auditory->outputs;
    for (size_t frame = 0; frame < frame_count; frame += SST_LANES) {
        size_t frames = frame_count - frame < SST_LANES ? frame_count - frame : SST_LANES;
        vfloat peak = gather_frames(auditory->bins, rows + frame * stride, stride, frames,
                                    band.first, band.last);
        vfloat power = apply_filters(auditory, peak);
        /* Digital silence stays flat, which is how it is known later. */
        power = v_select(peak == SST_SILENT_POWER, (vfloat){0}, power);
        for (size_t f = 0; f < band.order; f++)
            outputs[f] = v_log(outputs[f] + auditory->filters[f].mask * power);
        for (size_t n = 0; n < auditory->terms; n++) {
            vfloat sum = n ? (vfloat){0} : 0.5F * v_log(peak);
            for (size_t f = 0; f < band.order; f++)
                sum += auditory->cosines[n * band.order + f] * outputs[f];
            scatter_frames(output.values + frame * output.frame_stride +
                               n * output.coefficient_stride,
                           output.frame_stride, frames, sum);
        }
    }
}

const sst_auditory_kernels SST_KERNELS(sst_auditory_kernels) = {run};
