/* From a scale's file and a corpus to assessments. */
#include "corpus/jobs/assess/assess.h"
#include "corpus/jobs/compare/comparing.h"

#include <speechstruct/io/store.h>

#include <math.h>

void sst_declare_assess_options(sst_job *job, sst_assess_request *request) {
    request->reading = (sst_structure_request){.by = SST_BY_SPEAKER, .learners = true};
    sst_declare_learner_options(job, &request->reading);
}

void sst_assess_request_release(sst_assess_request *request) {
    sst_structures_clear(&request->speakers);
    sst_scale_free(request->scale);
}

sst_status sst_assess_gather(sst_job *job, sst_assess_request *request) {
    sst_feature_options *features = &request->reading.features;
    SST_TRY(sst_scale_load(&request->scale, request->scale_path));
    SST_TRY(
        sst_in_file(sst_scale_analysis(request->scale, &features->frontend, &features->formants),
                    request->scale_path));
    request->reading.follows = true;
    return sst_structures_gather(job, &request->reading, job->sources, job->source_count,
                                 &request->speakers);
}

sst_status sst_assess_speaker(sst_job *job, const sst_scale *scale,
                              const sst_named_structure *speaker, sst_assessment **assessment) {
    SST_TRY(sst_assessment_new(assessment, scale, speaker->learner));
    const char *unknown = NULL;
    const sst_score *sound;
    for (size_t k = 0; (sound = sst_assessment_event(*assessment, k)); k++)
        if (isnan(sound->score))
            unknown = sst_job_text(job, "%s%s%s (%zu)", unknown ? unknown : "", unknown ? ", " : "",
                                   sound->event, sound->tokens);
    if (unknown)
        sst_warn(job, speaker->name, "not in the scale, so not scored: %s", unknown);
    char caution[SST_CAUTION_SIZE];
    if (sst_assessment_conditions_differ(*assessment, caution, sizeof caution))
        sst_warn(job, speaker->name,
                 "these recordings and the scale's differ in a way that could move the scores: %s",
                 caution);
    return SST_OK;
}
