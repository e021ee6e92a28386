/* The recordings that share a structure, as they are gathered. */
#ifndef SST_CORPUS_GROUPS_H
#define SST_CORPUS_GROUPS_H

#include "corpus/jobs/structure/structures.h"

/* One speaker of one recording. */
typedef struct sst_member {
    const char *name;    /* of its group */
    const char *speaker; /* for a stored structure, its path */
    const char *path;
    double offset;            /* seconds that were added to the label file's times */
    const char *average;      /* the group that its structure is averaged in, or NULL */
    sst_learner *learner;     /* for a scale, which leaves the utterance empty */
    sst_utterance *utterance; /* empty while the labels wait to be refined */
    const sst_frames *frames; /* kept only for that */
    sst_frames *own_frames;   /* the same, in the recording's first member */
    sst_labels *labels;       /* the segments, or the labels to refine; otherwise NULL */
    sst_structure *stored;    /* in place of all those */
} sst_member;

typedef struct sst_group {
    sst_member first; /* its name, its utterance, or its stored structure */
    sst_member *kept; /* the members that have labels */
    size_t kept_count;
    bool several_speakers;
} sst_group;

/* Starts zeroed. */
typedef struct sst_group_list {
    sst_group *items;
    size_t count;
    sst_set names; /* in the same order */
} sst_group_list;

/* Sets the name, speaker and path of the member for one of a recording's speakers. */
sst_status sst_member_place(sst_member *placed, const sst_structure_request *request,
                            const sst_recording *opened, size_t index);
void sst_member_clear(sst_member *unwanted);

/* Takes what it needs from `joining`, which must still be cleared. */
sst_status sst_groups_join(sst_job *job, sst_group_list *groups, sst_member *joining);

/* Makes each group's structure. One that fails joins the job's failures. */
sst_status sst_groups_finish(sst_job *job, sst_group_list *groups,
                             const sst_structure_request *request, sst_structure_list *list);
void sst_groups_clear(sst_group_list *groups);

#endif
