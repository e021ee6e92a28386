#include "frontend/transform.h"

#include "base/memory.h"
#include "base/planner.h"
#include "base/vector.h"

#include <math.h>

enum {
    KERNEL_WIDTH = 8,
    MARGIN = 4 * SST_MAX_LANES /* what vectors and kernels may overhang an array by */
};
#define LEAST_OVERSAMPLING 1.5

struct sst_transform {
    const sst_spectrum_kernels *kernels;
    size_t size, offset; /* the FFT's length, and the frame's place in it */
    size_t fft_bins;     /* how many of its bins are needed */
    double sharpness;    /* the kernel's beta */
    fftwf_plan plan;
    float *memory, *input, *pairs;
    sst_complex_row twiddle, bins, regridded;
    sst_banded_matrix matrix; /* no blocks when the FFT's bins are the wanted ones */
};

static bool is_convenient(double period) {
    if (fmod(period, 2) != 0)
        return false;
    size_t rest = (size_t)period;
    for (size_t factor = 2; factor <= 5; factor++)
        while (rest % factor == 0)
            rest /= factor;
    return rest == 1;
}

static double bessel_i0(double x) {
    double sum = 1, term = 1;
    for (int k = 1; term > 1e-10 * sum; k++) {
        term *= x * x / (4.0 * k * k);
        sum += term;
    }
    return sum;
}

static double kernel_at(double sharpness, double distance) {
    double inside = 1 - distance * distance * 4 / (KERNEL_WIDTH * KERNEL_WIDTH);
    return inside > 0 ? bessel_i0(sharpness * sqrt(inside)) * exp(-sharpness) : 0;
}

double sst_transform_taper(const sst_transform *transform, size_t i) {
    const double untangling = 0.5;
    if (!transform->matrix.blocks)
        return untangling;
    double angle = M_PI * KERNEL_WIDTH * ((double)(transform->offset + i) / transform->size - 0.5);
    double root = sqrt(transform->sharpness * transform->sharpness - angle * angle);
    return untangling * root * exp(transform->sharpness - root) * 2 / KERNEL_WIDTH;
}

static sst_status plan_regridding(sst_transform *t, size_t length, double period, size_t bins) {
    t->size = 128;
    while (t->size < LEAST_OVERSAMPLING * length)
        t->size *= 2;
    t->offset = (t->size - length) / 2 / SST_MAX_LANES * SST_MAX_LANES;
    t->sharpness = M_PI * KERNEL_WIDTH * (0.5 + (double)t->offset / t->size) * 0.99;
    double step = t->size / period;
    t->fft_bins = sst_min_size((size_t)((bins - 1) * step) + KERNEL_WIDTH, t->size / 2 + 1);

    sst_banded_matrix *matrix = &t->matrix;
    matrix->blocks = sst_round_up(bins, SST_MAX_LANES) / SST_MAX_LANES;
    matrix->span = (size_t)ceil((SST_MAX_LANES - 1) * step) + KERNEL_WIDTH;
    matrix->starts = sst_allocate(matrix->blocks, sizeof *matrix->starts);
    matrix->weights = sst_allocate(matrix->blocks * matrix->span * SST_MAX_LANES, sizeof(float));
    if (!matrix->starts || !matrix->weights)
        return SST_NO_MEMORY();
    for (size_t bin = 0; bin < bins; bin++) {
        size_t block = bin / SST_MAX_LANES, lane = bin % SST_MAX_LANES;
        if (lane == 0)
            matrix->starts[block] = (ptrdiff_t)(bin * step) - KERNEL_WIDTH / 2 + 1;
        for (size_t j = 0; j < matrix->span; j++) {
            /* Alternating signs move the time origin to the middle of the FFT. */
            ptrdiff_t source = matrix->starts[block] + (ptrdiff_t)j;
            matrix->weights[(block * matrix->span + j) * SST_MAX_LANES + lane] =
                (source % 2 ? -1 : 1) * kernel_at(t->sharpness, source - bin * step);
        }
    }
    return SST_OK;
}

static sst_status plan_fft(sst_transform *t, size_t stride) {
    float **arrays[] = {
        &t->input,     &t->pairs,          &t->twiddle.real,   &t->twiddle.imaginary,
        &t->bins.real, &t->bins.imaginary, &t->regridded.real, &t->regridded.imaginary};
    size_t count = sizeof arrays / sizeof *arrays, half = t->size / 2;
    size_t room = sst_round_up(sst_max_size(t->size, stride), SST_MAX_LANES) + 2 * MARGIN;
    t->memory = sst_allocate(count * room, sizeof(float));
    if (!t->memory)
        return SST_NO_MEMORY();
    for (size_t i = 0; i < count; i++)
        *arrays[i] = t->memory + i * room + MARGIN;
    for (size_t k = 0; k < t->fft_bins; k++) {
        t->twiddle.real[k] = cos(M_PI * k / half);
        t->twiddle.imaginary[k] = sin(M_PI * k / half);
    }
    /* FFTW's complex transforms are vectorised throughout; its estimated real ones are not. */
    t->plan = sst_plan_fft(half, t->input, t->pairs);
    return t->plan ? SST_OK : SST_NO_MEMORY();
}

sst_status sst_transform_new(sst_transform **transform, size_t length, double period, size_t bins,
                             size_t stride, const sst_spectrum_kernels *kernels) {
    *transform = NULL;
    sst_transform *t = sst_allocate(1, sizeof *t);
    if (!t)
        return SST_NO_MEMORY();
    *t = (sst_transform){.kernels = kernels, .size = (size_t)period, .fft_bins = bins};
    sst_status status = is_convenient(period) ? SST_OK : plan_regridding(t, length, period, bins);
    if (status == SST_OK)
        status = plan_fft(t, stride);
    if (status == SST_OK)
        *transform = t;
    else
        sst_transform_free(t);
    return status;
}

void sst_transform_free(sst_transform *transform) {
    if (!transform)
        return;
    sst_plan_free(transform->plan);
    free(transform->memory);
    free(transform->matrix.starts);
    free(transform->matrix.weights);
    free(transform);
}

float *sst_transform_frame(sst_transform *transform) {
    return transform->input + transform->offset;
}

sst_complex_row sst_transform_run(sst_transform *transform) {
    sst_complex_row bins = transform->bins;
    ptrdiff_t half = (ptrdiff_t)transform->size / 2;
    fftwf_execute(transform->plan);
    memcpy(transform->pairs + transform->size, transform->pairs, sizeof(fftwf_complex));
    transform->kernels->untangle(bins, transform->pairs, half, transform->twiddle,
                                 transform->fft_bins);
    if (!transform->matrix.blocks)
        return bins;
    /* The kernel reaches past 0 Hz and the Nyquist frequency, where the spectrum is mirrored. */
    for (ptrdiff_t k = 1; k <= KERNEL_WIDTH / 2; k++) {
        bins.real[-k] = bins.real[k];
        bins.imaginary[-k] = -bins.imaginary[k];
        bins.real[half + k] = bins.real[half - k];
        bins.imaginary[half + k] = -bins.imaginary[half - k];
    }
    transform->kernels->regrid(transform->regridded, bins, &transform->matrix);
    return transform->regridded;
}
