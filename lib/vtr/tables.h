/* A model laid out for the kernels, for one frame shift.
 *
 * Every tract length uses the same tables, since each analyses a band in proportion to its
 * frequencies. An entry is one bandwidth level and one frequency level of one resonance, numbered
 * bandwidth x level_stride + frequency. Padding has probability zero. */
#ifndef SST_VTR_TABLES_H
#define SST_VTR_TABLES_H

#include "vtr/codebook.h"
#include "vtr/model.h"

#define SST_IMPOSSIBLE (-1e30F) /* the log probability of padding */
#define SST_LEAST_MOVE 1e-12    /* added to every transition, so that a lost track can jump back */
enum {
    SST_TILE = 32, /* rows are padded to a multiple of this many floats */
    SST_MAX_STRIDE = SST_MAX_CODEBOOK_CEPSTRA + SST_TILE
};

/* After an entry's cepstra come these, so that one matrix product gives every expectation. */
enum {
    SST_COLUMN_ONE,
    SST_COLUMN_FREQUENCY,
    SST_COLUMN_SQUARED_FREQUENCY,
    SST_COLUMN_BANDWIDTH,
    SST_EXTRA_COLUMNS
};

typedef struct sst_shape {
    size_t resonances, cepstra, levels, widths;
    size_t level_stride; /* `levels`, padded to a power of two */
    size_t entries;      /* widths x level_stride */
    size_t stride;       /* floats in a row of cepstra, with the extra columns and padding */
} sst_shape;

/* One resonance. */
typedef struct sst_resonance_tables {
    float *rows;            /* entries x stride: Eq. 3 */
    float *columns;         /* cepstra x entries: the same, transposed */
    float *bandwidth_prior; /* entries: of the bandwidth */
    float *start;           /* stride: the expected row before any evidence */
    float *frequencies;     /* level_stride */
    float step;             /* Hz between frequency levels */
} sst_resonance_tables;

/* One resonance in one state. Matrices are level_stride x level_stride. */
typedef struct sst_chain_tables {
    float *constant;          /* entries: -C'DC / 2 */
    float *first, *log_first; /* p(level) in a first frame */
    float *moves, *log_moves; /* Eq. 10: [from][to]; the logarithms only for a beam search */
    float *moves_back;        /* [to][from] */
} sst_chain_tables;

typedef struct sst_state_tables {
    float *mean, *precision; /* stride: h and D, zero past the cepstra */
    float log_normaliser;    /* of Eq. 11 */
    /* A state that pulls harder than the neutral one has a loose form, with the same targets and
     * the neutral rates and steps. This is its index, or else the state's own. */
    uint16_t loose;
    sst_chain_tables chains[SST_MAX_RESONANCES];
} sst_state_tables;

typedef struct sst_table_settings {
    double band;     /* in place of the codebook's */
    double shift;    /* seconds */
    double rate;     /* in place of every state's, unless 0 */
    double widening; /* multiplies every step's deviation */
    bool logarithms;
} sst_table_settings;

typedef struct sst_tables {
    const sst_model *model;
    sst_table_settings settings;
    sst_codebook *codebook;
    sst_shape shape;
    sst_resonance_tables resonances[SST_MAX_RESONANCES];
    /* One for each of the model's states, empty until it is prepared, and then their loose forms.
     */
    sst_state_tables *states;
    float *memory;
} sst_tables;

/* Fills zeroed tables, and prepares the neutral state. Release them even if it fails. */
sst_status sst_tables_init(sst_tables *tables, const sst_model *model,
                           const sst_table_settings *settings);
void sst_tables_release(sst_tables *tables);

/* Computes a state's tables, unless that has been done. */
sst_status sst_tables_prepare(sst_tables *tables, size_t state);

uint16_t sst_nearest_entry(const sst_tables *tables, size_t k, float frequency, float bandwidth);

/* Hands out the next `count` floats of an allocation. */
static inline float *sst_carve(float **memory, size_t count) {
    *memory += count;
    return *memory - count;
}

#endif
