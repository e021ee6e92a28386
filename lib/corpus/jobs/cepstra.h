/* The front end's options, which the jobs on cepstra share. */
#ifndef SST_CORPUS_CEPSTRA_H
#define SST_CORPUS_CEPSTRA_H

#include <speechstruct/frontend.h>

#include "corpus/job.h"

/* --kind, --order, --window and the like, under a heading. Initialise `options` first. */
void sst_declare_frontend_options(sst_job *job, sst_frontend_options *options);

/* Their names, for sst_first_given(). */
#define SST_FRONTEND_OPTIONS                                                                       \
    "kind|order|envelope-order|deltas|window|shift|pre-emphasis|band-low|band-high"

sst_status sst_check_frontend_options(const sst_frontend_options *options);

#endif
