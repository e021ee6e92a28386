/* From the paths of a job to named structures. */
#ifndef SST_CORPUS_STRUCTURES_H
#define SST_CORPUS_STRUCTURES_H

#include <speechstruct/io/mapping.h>
#include <speechstruct/realign.h>
#include <speechstruct/structure.h>
#include <speechstruct/utterance.h>

#include "corpus/jobs/structure/features.h"

/* What gets a structure of its own. */
enum {
    SST_BY_ALL,
    SST_BY_SPEAKER,
    SST_BY_FILE,
    SST_BY_GROUP
};

enum {
    SST_USUAL_REPLICATES = 200
};

/* Starts zeroed, but for the job's own defaults of `by` and `intervals`. */
typedef struct sst_structure_request {
    int by;
    bool intervals; /* whether to bootstrap when --replicates is not given */
    bool shared;    /* the options serve other paths too, so these may all be stored structures */
    bool may_be_empty; /* silence alone is then no failure */

    sst_feature_options features;
    sst_structure_options options;
    sst_realign_options realigning;
    sst_texts events, variants;
    const char *pattern, *pattern_event, *map_path, *groups_path;
    bool ignore_stress, realign;
    size_t segments, seed;

    size_t first_option; /* where its own start among the job's */
    sst_selection *selection;
    sst_mapping *groups;
    bool needs_labels; /* an option was given that means nothing without them */
} sst_structure_request;

/* Intervals that were found and not given: the segments, or the refined labels. */
typedef struct sst_found_labels {
    const char *path;
    sst_labels *labels;
} sst_found_labels;

typedef struct sst_named_structure {
    const char *name; /* the speaker, file or group; "all"; or a stored structure's stem */
    sst_structure *structure;
    sst_found_labels *found;
    size_t found_count;
} sst_named_structure;

/* Starts zeroed. */
typedef struct sst_structure_list {
    sst_named_structure *items;
    size_t count;

} sst_structure_list;

/* Every option that bears on a structure, with --threads and those of audio, labels and speakers.
 * Declare them last. */
void sst_declare_structure_options(sst_job *job, sst_structure_request *request);

/* Makes the structures of `sources`, which are recordings, stored structures and folders of either,
 * in order of first appearance. Warns of events that are left out or rare. Gives SST_OK if it
 * reached the end, even with an empty list. */
sst_status sst_structures_gather(sst_job *job, const sst_structure_request *request,
                                 const sst_source *sources, size_t count, sst_structure_list *list);

/* Adds a structure to the list, which then owns it. If that fails, it is freed. */
sst_named_structure *sst_structures_add(sst_job *job, sst_structure_list *list, const char *name,
                                        sst_structure *structure);

/* Names the events that were left out, and those with few tokens. `name` may be NULL. */
void sst_structure_warn(sst_job *job, const char *name, const sst_structure *structure);

void sst_structures_clear(sst_structure_list *list);

/* The length of the folders that every name starts with. */
size_t sst_structures_shared_folders(const sst_structure_list *list);

/* The steps of sst_structures_gather() that concern the options alone, on a copy of them. */
sst_status sst_structure_request_prepare(sst_job *job, sst_structure_request *request);
void sst_structure_request_release(sst_structure_request *request);

/* The fewest frames in a segment that the estimator can use, or 0 for the library's default. */
size_t sst_structure_request_min_frames(const sst_structure_request *request);

/* For paths that are all stored: refuses the options for making a structure. */
sst_status sst_structure_request_check_stored(sst_job *job, const sst_structure_request *request);

/* By sst_structure_options' enumerations. */
extern const char *const sst_estimator_names[], *const sst_distance_names[],
                                                    *const sst_covariance_names[];

#endif
