#ifndef SST_STRUCTURE_STRUCTURE_H
#define SST_STRUCTURE_STRUCTURE_H

#include "structure/frames.h"
#include "structure/names.h"

#include <speechstruct/structure.h>

enum {
    SST_MAX_OMITTED = 5 * SST_MAX_EVENTS
};

/* Structure files store these numbers. */
typedef enum sst_omission {
    SST_OMITTED_NO_TOKENS = 0,
    SST_OMITTED_NO_FRAMES = 1,
    SST_OMITTED_FEW_TOKENS = 2,
    SST_OMITTED_FEW_FRAMES = 3,
    SST_OMITTED_NOT_SHARED = 4,
    SST_OMISSION_COUNT
} sst_omission;

struct sst_structure {
    sst_structure_method settings;
    sst_feature_type type; /* what `settings` shows of the features */
    sst_name_table events, omitted;
    sst_omission *reasons;
    size_t reason_capacity;
    size_t *tokens;
    size_t stream_count;
    double *streams;   /* stream_count matrices */
    double *distances; /* the same as `streams` when there is one */
    double *errors;    /* may be NULL */
    double *limits;    /* the intervals' two matrices; may be NULL */
    sst_bootstrap intervals;
    double size;
    size_t centre;
    double *p_values; /* may be NULL */
    bool unrepeated;  /* too few tokens are repeated to measure chance */
    size_t segments;  /* 0 for labelled events */
    sst_conditions conditions;
    float *sequence; /* the frames of one unlabelled recording, to align; may be NULL */
    size_t sequence_length;
};

static inline bool sst_structure_has_size(const sst_structure *structure) {
    return !structure->unrepeated || structure->segments ||
           structure->settings.estimator != SST_ESTIMATOR_POOLED;
}

/* From the counts of tokens. The plain estimator never measures chance, and so never lacks them. */
bool sst_structure_lacks_repeats(const sst_structure *structure);

/* Scales a finished structure to size 1. */
sst_status sst_structure_keep_shape(sst_structure *structure);

sst_conditions sst_conditions_of(const sst_background *background);

/* A structure is made in this order: start, add or omit each event, allocate, fill `streams` with
 * edges, finish. `settings` gives the features too, and may be NULL for a caller's own matrix. */
sst_status sst_structure_start(sst_structure **result, const sst_structure_method *settings);
sst_status sst_structure_add_event(sst_structure *structure, const char *name);
sst_status sst_structure_omit(sst_structure *structure, const char *name, sst_omission reason);
sst_status sst_structure_allocate(sst_structure *structure);
sst_status sst_structure_allocate_errors(sst_structure *structure);
sst_status sst_structure_allocate_limits(sst_structure *structure);

/* Works out what follows from `streams`; fails if an edge is not finite. */
sst_status sst_structure_finish(sst_structure *structure);

/* Stores `structure` in `*result` if `status` is SST_OK, or else frees it. Returns `status`. */
sst_status sst_structure_deliver(sst_structure **result, sst_structure *structure,
                                 sst_status status);

/* Adds all the events and allocates. */
sst_status sst_structure_name_events(sst_structure *structure, const char *const *names,
                                     size_t count);

size_t sst_stream_count(const sst_structure_method *settings);

/* Reads a caller's options over the defaults, and checks them. */
sst_status sst_structure_options_read(sst_structure_options *options,
                                      const sst_structure_options *given);

/* Reports progress, and fails if the callback cancels. */
sst_status sst_report(sst_progress progress, void *context, double fraction);

/* Turns the upper triangle of distances into a symmetric matrix of edges. */
void sst_edges_from_distances(double *matrix, size_t count);

/* Turns the upper triangle of the distances' variances into the standard errors of `edges`. */
void sst_errors_from_variances(double *matrix, const double *edges, size_t count);

#endif
