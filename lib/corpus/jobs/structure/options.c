/* The options that bear on a structure, and the set-up that follows from them. */

#include "corpus/jobs/structure/structures.h"

#include "corpus/jobs/cepstra.h"

#include <limits.h>

enum {
    MAX_FORMANTS = 4,
    MAX_TOKENS = 1000000000
};

static void add_event_options(sst_job *job, sst_structure_request *request) {
    static const char *const units[] = {"all", "speaker", "file", "group", NULL};
    sst_declare_choice(job, "by", &request->by, units, "What gets a structure of its own.");
    sst_declare_input(
        job, "groups", "FILE", &request->groups_path,
        "A table that puts each file or speaker in a group. Alone, it implies --by group.");
    sst_declare_heading(job, "Events");
    sst_declare_texts(job, "events", "A,B,...", &request->events,
                      "The events, in order. Default: every phone, but no pause or noise.");
    sst_declare_text(job, "pattern", "REGEX", &request->pattern,
                     "Use the labels that this extended regular expression matches whole.");
    sst_declare_text(
        job, "as", "NAME", &request->pattern_event,
        "The event of a label that --pattern matches; \\1 stands for its first group.");
    sst_declare_input(job, "map", "FILE", &request->map_path,
                      "A table with the columns label and event. Other labels are left out.");
    sst_declare_flag(job, "ignore-stress", &request->ignore_stress,
                     "Drop stress marks first, so that AH1 and AH0 are both AH.");
    sst_declare_size(job, "min-tokens", "N", &request->options.min_tokens, 1, MAX_TOKENS,
                     "Leave out, and name, the events with fewer tokens.");
    sst_declare_size(job, "tokens", "N", &request->options.max_tokens, 1, MAX_TOKENS,
                     "Use at most N tokens of each event, drawn at random. Default: all.");
    sst_declare_size(
        job, "segments", "N", &request->segments, 2, SST_MAX_SEGMENTS,
        "Read no labels: divide each recording into N events, named 1 to N. Default, for an "
        "unlabelled recording taken alone: one to each 0.12 s of speech, at most 40.");
    sst_declare_flag(job, "realign", &request->realign,
                     "Refine the boundaries first, by estimating and aligning the labels in turn.");
    sst_declare_number(job, "reach", "SECONDS", &request->realigning.reach, 0, 1,
                       "How far --realign may move a boundary.");
    sst_declare_texts(job, "variants", "A/B,...", &request->variants,
                      "Labels that may replace each other, such as AH1/AH0. Implies --realign.");
}

static void add_estimate_options(sst_job *job, sst_structure_request *request) {
    static const char *const estimators[] = {"corrected", "plain", "pooled", NULL};
    static const char *const distances[] = {"bhattacharyya", "kl", NULL};
    static const char *const covariances[] = {"full", "diagonal", NULL};
    sst_structure_options *options = &request->options;
    sst_declare_heading(job, "Estimate");
    sst_declare_choice(
        job, "estimator", &options->estimator, estimators,
        "'plain' is the paper's; its size grows as the tokens get fewer. 'corrected' is that of "
        "version 1.0, and of mixtures. Both take improved cepstra unless --kind is given.");
    sst_declare_choice(
        job, "distance", &options->distance, distances,
        "'kl' is the symmetric Kullback-Leibler distance. An edge is the square root.");
    sst_declare_choice(job, "covariance", &options->covariance, covariances,
                       "Only full covariances are invariant to every affine map.");
    sst_declare_integer(job, "components", "N", &options->components, 1, SST_MAX_COMPONENTS,
                        "Gaussians in each event's mixture.");
    sst_declare_size(job, "draws", "N", &options->draws, 100, SST_MAX_DRAWS,
                     "Points for each distance between mixtures.");
    sst_declare_integer(job, "streams", "WIDTH", &options->stream_width, 1, SST_MAX_DIMENSION,
                        "Model each block of WIDTH adjacent features alone. Default: one block.");
    sst_declare_integer(job, "stream-step", "N", &options->stream_step, 1, SST_MAX_DIMENSION,
                        "Features from the start of one block to the next. Default: the width.");
    sst_declare_size(job, "replicates", "N", &options->replicates, 0, SST_MAX_REPLICATES,
                     "Bootstrap replicates for the intervals of 'plain' and 'corrected'; 0 for no "
                     "intervals. Mixtures get none unless this is given.");
    sst_declare_size(job, "permutations", "N", &options->permutations, 0, SST_MAX_REPLICATES,
                     "Random divisions in the test of each pooled edge; 0 for no tests.");
    sst_declare_number(job, "confidence", "LEVEL", &options->confidence, 0.5, 0.999,
                       "The level of the intervals.");
    sst_declare_size(job, "seed", "N", &request->seed, 0, UINT_MAX,
                     "The seed of every random choice.");
    sst_declare_size(job, "formants", "N", &request->features.formants, 1, MAX_FORMANTS,
                     "Use the tracks of F1 to FN as the features. Default: cepstra from c1.");
}

void sst_declare_learner_options(sst_job *job, sst_structure_request *request) {
    sst_structure_options_init(&request->options, sizeof request->options);
    sst_realign_options_init(&request->realigning, sizeof request->realigning);
    sst_frontend_options_init(&request->features.frontend, sizeof request->features.frontend);
    request->options.replicates = request->intervals ? SST_USUAL_REPLICATES : 0;
    request->options.permutations = request->intervals ? SST_USUAL_PERMUTATIONS : 0;
    request->features.frontend.kind = SST_CEPSTRUM_AUDITORY;
    request->seed = request->options.seed;
    sst_declare_threads(job);
    request->first_option = job->options.count;
    sst_declare_audio_options(job);
    sst_declare_label_options(job);
    sst_declare_speaker_options(job);
}

void sst_declare_structure_options(sst_job *job, sst_structure_request *request) {
    sst_declare_learner_options(job, request);
    add_event_options(job, request);
    add_estimate_options(job, request);
    sst_declare_frontend_options(job, &request->features.frontend);
}

static bool is_pooled(const sst_structure_options *options) {
    return options->estimator == SST_ESTIMATOR_POOLED && options->components == 1;
}

static sst_status refuse_mistakes(sst_job *job, sst_structure_request *request) {
    const sst_structure_options *options = &request->options;

    const char *label_option = sst_first_given(job, SST_LABEL_OPTIONS);
    request->needs_labels = label_option || request->events.count || request->learners;
    if (request->segments && label_option)
        return SST_REFUSE("--segments reads no labels, so --%s means nothing", label_option);
    if (request->features.formants && sst_first_given(job, SST_FRONTEND_OPTIONS))
        return SST_REFUSE("--%s is for cepstra, not --formants",
                          sst_first_given(job, SST_FRONTEND_OPTIONS));
    SST_TRY(sst_check_frontend_options(&request->features.frontend));
    if (request->pattern_event && !request->pattern)
        return SST_REFUSE("--as needs --pattern");
    if (sst_given(job, "reach") && !request->realign)
        return SST_REFUSE("--reach needs --realign");
    if (request->by == SST_BY_GROUP && !request->groups_path)
        return SST_REFUSE("--by group and --groups go together");
    if (request->groups_path && request->by != SST_BY_GROUP &&
        (!request->averaged || request->by == SST_BY_ALL))
        return SST_REFUSE(
            "--groups goes with --by group, or with --by file or speaker and --average");
    if (sst_given(job, "estimator") && options->estimator == SST_ESTIMATOR_POOLED &&
        options->components > 1)
        return SST_REFUSE(
            "mixtures cannot share a covariance, so --components needs another estimator");
    if (sst_given(job, "permutations") && options->permutations && !is_pooled(options))
        return SST_REFUSE("--permutations needs the pooled estimator");
    if (options->stream_step > options->stream_width)
        return SST_REFUSE("--stream-step needs --streams of at least that width");
    if (options->replicates && options->replicates < 20)
        return SST_REFUSE("--replicates must be 0, or at least 20");
    if (sst_given(job, "events") && request->events.count < 2)
        return SST_REFUSE("--events needs at least two events");
    return SST_OK;
}

static sst_status read_map(sst_structure_request *request) {
    SST_TRY(sst_mapping_read(&request->map, request->map_path, SST_MAPPING_LABELS));
    const sst_mapping *map = request->map;
    sst_status status = SST_OK;
    size_t rules = 0;
    for (size_t i = 0; i < sst_mapping_count(map) && status == SST_OK; i++) {
        const sst_mapping_entry *entry = sst_mapping_get(map, i);
        if (*entry->text) {
            status = sst_selection_add_label(request->selection, entry->name, entry->text);
            rules++;
        }
    }
    if (status == SST_OK && rules == 0)
        status = SST_FAIL(SST_ERROR_FORMAT, "no label is given an event");
    return status ? SST_FAIL(status == SST_ERROR_ARGUMENT ? SST_ERROR_FORMAT : status, "%s: %s",
                             request->map_path, sst_error_message())
                  : SST_OK;
}

static sst_status add_pattern(sst_job *job, sst_structure_request *request) {
    const char *event = request->pattern_event;
    return sst_selection_add_pattern(request->selection, sst_job_normal_text(job, request->pattern),
                                     event ? sst_job_normal_text(job, event) : NULL);
}

/* With no other rule, the listed events are also the labels to keep, pauses included. */
static sst_status list_events(sst_job *job, sst_structure_request *request) {
    size_t count = request->events.count;
    const char **names = sst_job_array(job, count, sizeof *names);
    SST_TRY(sst_job_check(job));
    request->options.events = names;
    request->options.event_count = count;
    for (size_t e = 0; e < count; e++) {
        names[e] = sst_job_normal_text(job, request->events.items[e]);
        for (size_t before = 0; before < e; before++)
            if (strcmp(names[before], names[e]) == 0)
                return SST_REFUSE("--events names '%s' twice", names[e]);
        if (!request->pattern && !request->map_path)
            SST_TRY(sst_selection_add_label(request->selection, names[e], NULL));
    }
    return SST_OK;
}

static void add_variant(sst_job *job, sst_realign_options *options, const char *label,
                        const char *variant) {
    sst_variant *added = SST_JOB_APPEND(job, options->variants, options->variant_count);
    if (added)
        *added = (sst_variant){sst_job_text(job, "%.*s", (int)strcspn(label, "/"), label),
                               sst_job_text(job, "%.*s", (int)strcspn(variant, "/"), variant)};
}

static const char *next_label(const char *set) {
    const char *slash = strchr(set, '/');
    return slash ? slash + 1 : NULL;
}

static sst_status list_variants(sst_job *job, sst_structure_request *request) {
    for (size_t v = 0; v < request->variants.count; v++) {
        if (!next_label(request->variants.items[v]))
            return SST_REFUSE("--variants takes sets such as AH1/AH0, not '%s'",
                              request->variants.items[v]);
        const char *set = sst_job_normal_text(job, request->variants.items[v]);
        for (const char *label = set; label; label = next_label(label))
            for (const char *variant = set; variant; variant = next_label(variant))
                if (variant != label)
                    add_variant(job, &request->realigning, label, variant);
    }
    return sst_job_check(job);
}

static void settle_defaults(sst_job *job, sst_structure_request *request) {
    sst_structure_options *options = &request->options;
    if (!sst_given(job, "replicates") && options->components > 1)
        options->replicates = 0;
    else if (!sst_given(job, "replicates") && request->quick_intervals && is_pooled(options))
        options->replicates = SST_USUAL_REPLICATES;
    if (!sst_given(job, "permutations"))
        options->permutations = request->tests && options->replicates ? SST_USUAL_PERMUTATIONS : 0;
    if (!sst_given(job, "kind") && !request->follows && !is_pooled(options))
        request->features.frontend.kind = SST_CEPSTRUM_IMPROVED;
}

sst_status sst_structure_request_prepare(sst_job *job, sst_structure_request *request) {
    if (request->groups_path && !sst_given(job, "by"))
        request->by = SST_BY_GROUP;
    settle_defaults(job, request);
    request->realign |= request->variants.count > 0;
    SST_TRY(refuse_mistakes(job, request));
    request->options.seed = request->seed;
    request->options.progress = request->realigning.progress = sst_job_tick;
    request->options.progress_context = request->realigning.progress_context = job;
    SST_TRY(sst_selection_new(&request->selection, request->ignore_stress));
    if (request->map_path)
        SST_TRY(read_map(request));
    if (request->pattern)
        SST_TRY(add_pattern(job, request));
    if (request->events.count)
        SST_TRY(list_events(job, request));

    if (request->groups_path)
        SST_TRY(sst_read_groups(&request->groups, request->groups_path));
    return list_variants(job, request);
}

size_t sst_structure_request_min_frames(const sst_structure_request *request) {
    const sst_structure_options *options = &request->options;
    const sst_feature_options *features = &request->features;
    if (options->estimator != SST_ESTIMATOR_PLAIN)
        return 0;
    size_t width = (size_t)features->frontend.order * (features->frontend.deltas ? 2 : 1);
    if (features->formants)
        width = features->formants;
    if (options->stream_width && (size_t)options->stream_width < width)
        width = (size_t)options->stream_width;
    if (options->covariance == SST_COVARIANCE_DIAGONAL)
        width = 1;
    return (size_t)options->components * (width + 1);
}

sst_status sst_structure_request_check_stored(sst_job *job, const sst_structure_request *request) {
    for (size_t k = request->first_option; !request->shared && k < job->options.count; k++)
        if (job->options.items[k].given && strcmp(job->options.items[k].about.name, "by") != 0)
            return SST_FAIL(SST_ERROR_INCOMPATIBLE,
                            "--%s is for recordings, and cannot change a stored structure",
                            job->options.items[k].about.name);
    return SST_OK;
}

void sst_structure_request_release(sst_structure_request *request) {
    sst_selection_free(request->selection);
    sst_mapping_free(request->map);
    sst_mapping_free(request->groups);
}
