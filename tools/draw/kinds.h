/* The kinds of picture. Each is a job, named "draw" and the kind. */
#ifndef DRAW_KINDS_H
#define DRAW_KINDS_H

#include "corpus/job.h"

extern const sst_job_kind tracks_kind, vowels_kind, review_kind;
extern const sst_job_kind tree_kind, chart_kind, matrix_kind, size_kind, learner_kind;

#endif
