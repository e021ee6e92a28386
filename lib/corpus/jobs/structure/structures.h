/* From the paths of a job to named structures. */
#ifndef SST_CORPUS_STRUCTURES_H
#define SST_CORPUS_STRUCTURES_H

#include <speechstruct/io/mapping.h>
#include <speechstruct/realign.h>
#include <speechstruct/scale.h>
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
    SST_USUAL_REPLICATES = 200,
    SST_USUAL_PERMUTATIONS = 499
};

/* The options that mean nothing without labels. */
#define SST_LABEL_OPTIONS "tier|label-folder|pattern|map|ignore-stress|realign|variants"

/* Starts zeroed, but for the job's own defaults of `by` and `intervals`. */
typedef struct sst_structure_request {
    int by;
    bool intervals; /* whether to bootstrap when --replicates is not given */
    bool shared;    /* the options serve other paths too, so these may all be stored structures */
    bool may_be_empty;    /* silence alone is then no failure */
    bool quick_intervals; /* give intervals if they need no bootstrap */
    bool tests;           /* test the edges, if there are intervals */
    bool averaged;        /* groups may then hold the structures of files or speakers */
    bool learners;        /* gather each speaker's phones for a scale, and make no structure */
    bool again;           /* these paths were read before, and their problems told */
    /* The structures that these will be compared with, which settle what the options do not. */
    const struct sst_structure_list *templates;
    bool own_events; /* but not the events */

    sst_feature_options features;
    sst_structure_options options;
    sst_realign_options realigning;
    sst_texts events, variants;
    const char *pattern, *pattern_event, *map_path, *groups_path;
    bool ignore_stress, realign;
    size_t segments, seed;
    bool unlabelled;   /* read no labels, even without `segments` */
    double usual_band; /* the top of the band, unless a recording ends lower; 0 for 8 kHz */
    bool follows;      /* the features were settled by a template or a scale */
    bool keeps_band;   /* even if a recording's sound stops short of it */

    size_t first_option; /* where its own start among the job's */
    sst_selection *selection;
    sst_mapping *map, *groups;
    bool needs_labels; /* an option was given that means nothing without them */
} sst_structure_request;

/* Intervals that were found and not given: the segments, or the refined labels. */
typedef struct sst_found_labels {
    const char *path;
    sst_labels *labels;
    double offset; /* to take from their times, to give those of the label file */
} sst_found_labels;

typedef struct sst_named_structure {
    const char *name;  /* the speaker, file or group; "all"; or a stored structure's stem */
    const char *group; /* that it is averaged in, or NULL */
    sst_structure *structure;
    sst_learner *learner; /* in its place, for a scale */
    sst_found_labels *found;
    size_t found_count;
} sst_named_structure;

/* Starts zeroed. */
typedef struct sst_structure_list {
    sst_named_structure *items;
    size_t count;
    sst_alphabet alphabet;
    bool stored; /* some were read, and cannot be made again */
} sst_structure_list;

/* Every option that bears on a structure, with --threads and those of audio, labels and speakers.
 * Declare them last. */
void sst_declare_structure_options(sst_job *job, sst_structure_request *request);

/* Only those of threads, audio, labels and speakers. */
void sst_declare_learner_options(sst_job *job, sst_structure_request *request);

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

/* Leaves out, as failures, the structures that lack a size, unless all do. */
sst_status sst_structures_keep_sized(sst_job *job, sst_structure_list *list);

/* Replaces the structures by their mean, or by the mean of each group. */
sst_status sst_structures_average(sst_job *job, sst_structure_list *list);

/* From templates.c. These settle the options that the user did not give, so that the structures can
 * be compared with `structure`, or with the request's templates. */
void sst_request_follow_structure(sst_job *job, sst_structure_request *request,
                                  const sst_structure *structure);
void sst_request_follow_templates(sst_job *job, sst_structure_request *request);

/* The steps of sst_structures_gather() that concern the options alone, on a copy of them. */
sst_status sst_structure_request_prepare(sst_job *job, sst_structure_request *request);
void sst_structure_request_release(sst_structure_request *request);

/* The fewest frames in a segment that the estimator can use, or 0 for the library's default. */
size_t sst_structure_request_min_frames(const sst_structure_request *request);

/* For paths that are all stored: refuses the options for making a structure. */
sst_status sst_structure_request_check_stored(sst_job *job, const sst_structure_request *request);

#endif
