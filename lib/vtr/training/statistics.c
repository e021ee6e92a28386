#include "vtr/training/statistics.h"

#include "base/memory.h"
#include "vtr/tracker.h"
#include "vtr/training/trainer.h"

#include <math.h>

#define LARGEST_SUM 1e18

static const sst_format format = {"SSTSTATS", 2, "set of statistics"};

sst_status sst_statistics_new(sst_statistics **statistics, const sst_trainer *trainer) {
    if (statistics)
        *statistics = NULL;
    if (!statistics || !trainer)
        return SST_FAIL(SST_ERROR_ARGUMENT, "the statistics or the trainer is NULL");
    sst_statistics *made = *statistics = sst_allocate(1, sizeof *made);
    if (!made)
        return SST_NO_MEMORY();
    const sst_codebook_options *codebook = &trainer->model->codebook;
    made->pass = trainer->model->pass;
    made->tied = trainer->options.form == SST_TRAINING_TIED;
    made->network = sst_learned_weights()->identity;
    made->resonances = codebook->resonance_count;
    made->levels = codebook->frequency_levels;
    made->cepstra = codebook->cepstrum_count;
    return SST_OK;
}

void sst_statistics_free(sst_statistics *statistics) {
    if (statistics)
        free(statistics->rows);
    free(statistics);
}

uint64_t sst_statistics_frame_count(const sst_statistics *statistics) {
    return (uint64_t)statistics->totals.frames;
}

/* The rows, the pairs and the names share one allocation. */
static sst_status grow(sst_statistics *s) {
    size_t capacity = s->capacity ? 2 * s->capacity : 8, width = sst_row_size(s);
    double *rows = sst_allocate(capacity, (width + capacity) * sizeof *rows + sizeof(sst_name));
    if (!rows)
        return SST_NO_MEMORY();
    double *pairs = rows + capacity * width;
    sst_name *names = (sst_name *)(pairs + capacity * capacity);
    for (size_t row = 0; row < s->count; row++) {
        memcpy(rows + row * width, sst_row(s, row), width * sizeof *rows);
        memcpy(pairs + row * capacity, s->pairs + row * s->capacity, s->count * sizeof *pairs);
        memcpy(names[row], s->names[row], sizeof *names);
    }
    free(s->rows);
    s->rows = rows;
    s->pairs = pairs;
    s->names = names;
    s->capacity = capacity;
    return SST_OK;
}

sst_status sst_statistics_row(sst_statistics *statistics, const char *name, size_t *row) {
    for (*row = 0; *row < statistics->count; ++*row)
        if (strcmp(statistics->names[*row], name) == 0)
            return SST_OK;
    if (*row == SST_MAX_STATES)
        return SST_FAIL(SST_ERROR_LIMIT, "the labels name over %d phones; are they words?",
                        SST_MAX_STATES - 1);
    if (*row == statistics->capacity)
        SST_TRY(grow(statistics));
    memcpy(statistics->names[statistics->count++], name, strlen(name) + 1);
    return SST_OK;
}

static void add_values(double *sums, const double *more, size_t count) {
    for (size_t i = 0; i < count; i++)
        sums[i] += more[i];
}

sst_status sst_statistics_merge(sst_statistics *statistics, const sst_statistics *more) {
    if (!statistics || !more)
        return SST_FAIL(SST_ERROR_ARGUMENT, "the statistics are NULL");
    if (statistics->pass != more->pass || statistics->resonances != more->resonances ||
        statistics->levels != more->levels || statistics->cepstra != more->cepstra)
        return SST_FAIL(SST_ERROR_INCOMPATIBLE, "the statistics are of another pass or training");
    if (statistics->network != more->network && statistics->totals.frames > 0 &&
        more->totals.frames > 0)
        return SST_FAIL(SST_ERROR_INCOMPATIBLE,
                        "the statistics were gathered by releases with different networks");
    size_t places[SST_MAX_STATES], count = more->count;
    for (size_t row = 0; row < count; row++)
        SST_TRY(sst_statistics_row(statistics, more->names[row], &places[row]));
    statistics->network = more->totals.frames > 0 ? more->network : statistics->network;
    sst_meet_alphabet(statistics, more->alphabet);
    add_values(statistics->total_values, more->total_values, SST_TOTALS);
    for (size_t row = 0; row < count; row++) {
        add_values(sst_row(statistics, places[row]), sst_row(more, row), sst_row_size(more));
        for (size_t next = 0; next < count; next++)
            statistics->pairs[places[row] * statistics->capacity + places[next]] +=
                more->pairs[row * more->capacity + next];
    }
    return SST_OK;
}

sst_status sst_tracker_set_statistics(sst_tracker *tracker, sst_statistics *statistics) {
    if (!tracker)
        return SST_FAIL(SST_ERROR_ARGUMENT, "the tracker is NULL");
    const sst_tracker_options *o = &tracker->options;
    const sst_shape *shape = &tracker->block.tables.shape;
    if (statistics &&
        (statistics->pass != o->model->pass || statistics->levels != shape->levels ||
         statistics->resonances != shape->resonances || statistics->cepstra != shape->cepstra))
        return SST_FAIL(SST_ERROR_INCOMPATIBLE, "the tracker's model is not that of this pass");
    if (statistics && statistics->network != sst_learned_weights()->identity)
        return SST_FAIL(SST_ERROR_INCOMPATIBLE,
                        "the statistics were begun by a release with another network");
    if (statistics && (o->decoder != SST_DECODER_SMOOTH || o->shift != SST_MODEL_SHIFT ||
                       o->delay != 0 || o->rate != 0 || o->keep_paths))
        return SST_FAIL(SST_ERROR_INCOMPATIBLE,
                        "training needs the default decoder, shift, delay, rate and paths");
    tracker->statistics = statistics;
    return SST_OK;
}

sst_status sst_statistics_encode(const sst_statistics *statistics, void **bytes, size_t *size) {
    const sst_statistics *s = statistics;
    if (!s || !bytes || !size)
        return SST_FAIL(SST_ERROR_ARGUMENT,
                        "the statistics, or the place for their bytes, is NULL");
    sst_encoder encoder;
    sst_encoder_start(&encoder, &format);
    const uint64_t counts[] = {s->pass,   s->tied,    s->network, s->resonances,
                               s->levels, s->cepstra, s->count};
    for (size_t i = 0; i < sizeof counts / sizeof *counts; i++)
        sst_put_count(&encoder, counts[i]);
    sst_put_count(&encoder, s->alphabet);
    sst_put_doubles(&encoder, s->total_values, SST_TOTALS);
    for (size_t row = 0; row < s->count; row++)
        sst_put_text(&encoder, s->names[row]);
    for (size_t row = 0; row < s->count; row++) {
        sst_put_doubles(&encoder, sst_row(s, row), sst_row_size(s));
        sst_put_doubles(&encoder, s->pairs + row * s->capacity, s->count);
    }
    return sst_encoder_finish(&encoder, bytes, size);
}

static void get_sums(sst_decoder *decoder, double *sums, size_t count, double least) {
    sst_get_doubles(decoder, sums, count);
    for (size_t i = 0; i < count; i++)
        sst_decoder_require(decoder, sums[i] >= least && sums[i] <= LARGEST_SUM,
                            "a sum is impossible");
}

/* In place of the digests, version 1 has sums of spectra, which only its own network could use. */
static void get_totals(sst_decoder *decoder, sst_statistics *s) {
    double spectra[2 + 4 * SST_GRID_BINS];
    size_t before_digests = offsetof(sst_totals, digests) / sizeof(double);
    get_sums(decoder, s->total_values, decoder->version > 1 ? SST_TOTALS : before_digests,
             -LARGEST_SUM);
    if (decoder->version == 1)
        get_sums(decoder, spectra, sizeof spectra / sizeof *spectra, -LARGEST_SUM);
}

static sst_status read_statistics(sst_decoder *decoder, sst_statistics *s) {
    s->pass = sst_get_count(decoder, UINT64_MAX);
    s->tied = sst_get_count(decoder, 1);
    s->network = sst_get_count(decoder, UINT64_MAX);
    s->network = decoder->version > 1 ? s->network : SST_FIRST_NETWORK;
    s->resonances = sst_get_count(decoder, SST_MAX_RESONANCES);
    s->levels = sst_get_count(decoder, SST_MAX_FREQUENCY_LEVELS);
    s->cepstra = sst_get_count(decoder, SST_MAX_CODEBOOK_CEPSTRA);
    size_t count = sst_get_count(decoder, SST_MAX_STATES), place = 0;
    if (decoder->version > 1)
        s->alphabet = (sst_alphabet)sst_get_count(decoder, UINT8_MAX);
    sst_decoder_require(decoder, sst_alphabet_name(s->alphabet), "there is no such alphabet");
    get_totals(decoder, s);
    sst_decoder_require(decoder, s->pass != 0 && s->totals.frames >= 0, "a count is impossible");
    sst_decoder_holds(decoder, count * (sst_row_size(s) + count), sizeof(double));
    for (size_t row = 0; row < count && decoder->status == SST_OK; row++) {
        const char *name = sst_get_text(decoder);
        if (sst_decoder_require(decoder, strlen(name) < sizeof(sst_name), "a name is too long"))
            SST_TRY(sst_statistics_row(s, name, &place));
        sst_decoder_require(decoder, place == row, "a phone is repeated");
    }
    for (size_t row = 0; row < count && decoder->status == SST_OK; row++) {
        get_sums(decoder, sst_row(s, row), sst_row_size(s), -LARGEST_SUM);
        get_sums(decoder, s->pairs + row * s->capacity, count, 0);
    }
    return sst_decoder_finish(decoder);
}

sst_status sst_statistics_decode(sst_statistics **statistics, const void *bytes, size_t size) {
    if (!statistics)
        return SST_FAIL(SST_ERROR_ARGUMENT, "there is nowhere to store the statistics");
    *statistics = NULL;
    sst_decoder decoder;
    SST_TRY(sst_decoder_start(&decoder, &format, bytes, size));
    sst_statistics *made = sst_allocate(1, sizeof *made);
    sst_status status = made ? read_statistics(&decoder, made) : SST_NO_MEMORY();
    if (status == SST_OK)
        *statistics = made;
    else
        sst_statistics_free(made);
    return status;
}
