#include "draw/spectrogram.h"

#include <fftw3.h>
#include <math.h>

enum {
    ROWS = 256,
    MOST_COLUMNS = 4000,
    CHUNK = 4096
};

/* A Gaussian window of 10 ms resolves the pitch pulses of most voices, and not their harmonics. */
static const double WINDOW = 0.010, WINDOW_SIGMAS = 3.4, COLUMN_STEP = 0.001, BIN_WIDTH = 20;
static const double DYNAMIC_RANGE = 50, DARKEST = 0.8; /* dB; short of black, to let tracks show */

typedef struct analyser {
    sst_audio *audio;
    double sample_rate;
    int length, size;
    int64_t position; /* of the sample after those in `recent` */
    float *recent, *window, *frame;
    fftwf_complex *bins;
    fftwf_plan plan;
} analyser;

static analyser analyser_open(sst_audio *audio) {
    analyser a = {.audio = audio, .sample_rate = sst_audio_sample_rate(audio)};
    a.length = (int)lround(WINDOW * a.sample_rate);
    a.size = 1 << (int)ceil(log2(a.sample_rate / BIN_WIDTH));
    a.recent = g_new0(float, a.length + CHUNK);
    a.window = g_new(float, a.length);
    a.frame = g_new0(float, a.size);
    a.bins = g_new(fftwf_complex, a.size / 2 + 1);
    a.plan = fftwf_plan_dft_r2c_1d(a.size, a.frame, a.bins, FFTW_ESTIMATE);
    for (int i = 0; i < a.length; i++)
        a.window[i] = (float)exp(-0.5 * pow(WINDOW_SIGMAS * ((2.0 * i + 1) / a.length - 1), 2));
    return a;
}

static void analyser_close(analyser *a) {
    fftwf_destroy_plan(a->plan);
    g_free(a->recent);
    g_free(a->window);
    g_free(a->frame);
    g_free(a->bins);
}

/* Leaves the window's samples before `end` in `recent`, with zeros outside the recording. */
static sst_status advance(sst_job *job, analyser *a, int64_t end) {
    while (a->position < end) {
        size_t wanted = (size_t)MIN(end - a->position, CHUNK), count;
        SST_TRY(sst_job_check(job));
        memset(a->recent + a->length, 0, wanted * sizeof *a->recent);
        SST_TRY(sst_audio_read(a->audio, a->recent + a->length, wanted, &count));
        memmove(a->recent, a->recent + wanted, (size_t)a->length * sizeof *a->recent);
        a->position += (int64_t)wanted;
    }
    return SST_OK;
}

/* Power from the top row down, raised by 6 dB an octave so that the higher formants show. */
static void analyse(analyser *a, double top, double *column) {
    double sum = 0;
    for (int i = 0; i < a->length; i++)
        sum += a->recent[i];
    for (int i = 0; i < a->length; i++)
        a->frame[i] = (a->recent[i] - (float)(sum / a->length)) * a->window[i];
    fftwf_execute(a->plan);
    for (int row = 0; row < ROWS; row++) {
        double hertz = top * (ROWS - row - 0.5) / ROWS;
        long bin = lround(hertz / a->sample_rate * a->size);
        column[row] =
            bin > a->size / 2 ? 0 : pow(hertz * hypotf(a->bins[bin][0], a->bins[bin][1]), 2);
    }
}

static cairo_surface_t *shade(const double *power, int columns) {
    double peak = 0;
    for (int k = 0; k < columns * ROWS; k++)
        peak = fmax(peak, power[k]);
    cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_RGB24, columns, ROWS);
    uint32_t *pixels = (uint32_t *)cairo_image_surface_get_data(image);
    size_t stride = (size_t)cairo_image_surface_get_stride(image) / sizeof *pixels;
    for (int k = 0; pixels && k < columns * ROWS; k++) {
        double level = power[k] > 0 ? fmax(0, 1 + 10 * log10(power[k] / peak) / DYNAMIC_RANGE) : 0;
        pixels[k % ROWS * stride + k / ROWS] =
            0x010101U * (uint32_t)lround(255 * (1 - DARKEST * level));
    }
    cairo_surface_mark_dirty(image);
    return image;
}

sst_status spectrogram_make(sst_job *job, cairo_surface_t **image, sst_audio *audio, range seconds,
                            double top) {
    double span = seconds.to - seconds.from;
    int columns = (int)fmin(ceil(span / COLUMN_STEP), MOST_COLUMNS);
    double *power = g_new0(double, (size_t)columns *ROWS);
    analyser a = analyser_open(audio);
    int64_t first = llround((seconds.from - WINDOW) * a.sample_rate);
    bool skips = sst_audio_can_seek(audio) && first > 0 && first < sst_audio_length(audio);
    sst_status status = skips ? sst_audio_seek(audio, a.position = first) : SST_OK;
    for (int k = 0; status == SST_OK && k < columns; k++) {
        double centre = seconds.from + span * (k + 0.5) / columns;
        status = advance(job, &a, llround((centre + WINDOW / 2) * a.sample_rate));
        analyse(&a, top, power + (size_t)k * ROWS);
    }
    *image = status == SST_OK ? shade(power, columns) : NULL;
    analyser_close(&a);
    g_free(power);
    return status;
}

void spectrogram_paint(canvas *page, cairo_surface_t *image, box area) {
    cairo_t *cairo = page->cairo;
    int columns = cairo_image_surface_get_width(image);
    cairo_save(cairo);
    cairo_translate(cairo, area.x, area.y);
    cairo_scale(cairo, area.width / columns, area.height / ROWS);
    cairo_set_source_surface(cairo, image, 0, 0);
    cairo_pattern_set_extend(cairo_get_source(cairo), CAIRO_EXTEND_PAD);
    cairo_rectangle(cairo, 0, 0, columns, ROWS);
    cairo_clip(cairo); /* a filled shape would make a tiling pattern in a PDF, not an image */
    cairo_paint(cairo);
    cairo_restore(cairo);
}
