/* Reads each input on some thread, and gathers its tokens into groups in the inputs' order. */

#include "corpus/jobs/structure/groups.h"

#include <speechstruct/io/store.h>

#include "base/span.h"

enum {
    MOST_LISTED = 20
};
static const double USUAL_BAND = 8000;

typedef struct gathering {
    sst_structure_request request;
    sst_corpus corpus;
    size_t recordings;
    sst_group_list groups;
} gathering;

typedef struct members {
    sst_member *items;
    size_t count;
} members;

/* Segments of different recordings mean the same only if the user says so. */
static bool may_be_unlabelled(const gathering *all) {
    return !all->request.needs_labels && (all->recordings == 1 || all->request.by == SST_BY_FILE);
}

static bool has_two_events(const sst_recording *opened) {
    const char *first = NULL;
    for (size_t s = 0; s < opened->speaker_count; s++) {
        const sst_labels *labels = opened->speakers[s].phones->labels;
        for (size_t i = 0; i < sst_labels_count(labels); i++) {
            const char *text = sst_labels_intervals(labels)[i].text;
            if (sst_phone_is_pause(text, opened->corpus->alphabet))
                continue;
            if (first && strcmp(first, text) != 0)
                return true;
            first = text;
        }
    }
    return false;
}

static sst_status read_labels(const gathering *all, sst_recording *opened, sst_task *task) {
    if (all->request.segments || all->request.unlabelled)
        return SST_OK;
    sst_status status = sst_recording_read_labels(opened);
    if (status == SST_OK && may_be_unlabelled(all) && !has_two_events(opened)) {
        free(opened->speakers);
        opened->speakers = NULL;
        opened->speaker_count = 0;
        if (task)
            sst_task_warn(task,
                          "its labels name fewer than two events, so its speech is divided into "
                          "segments");
    }
    if (status == SST_OK && task)
        sst_recording_check_labels(opened, task);
    if (status != SST_ERROR_DATA || opened->annotation || all->request.needs_labels)
        return status;
    if (!may_be_unlabelled(all))
        return SST_FAIL(status, "%s; for unlabelled speech, give --segments N or --by file",
                        sst_error_message());
    if (task)
        sst_task_warn(task, "it has no labels with times, so its speech is divided into segments");
    return SST_OK;
}

/* An utterance with no tokens still knows the recording's band. */
static sst_status note_band(sst_member *one, const sst_frames *frames) {
    sst_labels *none = NULL;
    SST_TRY(sst_labels_new(&none, NULL, 0));
    sst_status status = sst_utterance_add(one->utterance, frames, none, NULL);
    sst_labels_free(none);
    return status;
}

static sst_status fill_member(const sst_structure_request *request, sst_member *one,
                              const sst_frames *frames, const sst_speaker_tiers *tiers) {
    const sst_labels *labels = tiers ? tiers->phones->labels : NULL;
    SST_TRY(sst_utterance_new(&one->utterance));
    if (request->learners) {
        SST_TRY(sst_learner_new(&one->learner));
        SST_TRY(sst_learner_add(one->learner, frames, labels));
        return note_band(one, frames);
    }
    if (request->realign && labels) {
        one->frames = frames;
        SST_TRY(
            sst_labels_new(&one->labels, sst_labels_intervals(labels), sst_labels_count(labels)));
        return note_band(one, frames);
    }
    return labels ? sst_utterance_add(one->utterance, frames, labels, request->selection)
                  : sst_utterance_add_unlabelled(one->utterance, frames, request->segments,
                                                 sst_structure_request_min_frames(request),
                                                 &one->labels);
}

/* A silent recording is no failure, but it joins no group. */
static void note_silence(sst_member *one, sst_task *task) {
    if (one->frames || one->learner)
        return;
    size_t tokens = 0, empty = 0, some, none;
    for (size_t e = 0; sst_utterance_event(one->utterance, e, &some, &none); e++) {
        tokens += some;
        empty += none;
    }
    if (empty > tokens)
        sst_task_warn(task, "%zu of its %zu intervals hold no sound, and are left out", empty,
                      tokens + empty);
    else if (one->labels && tokens == 0)
        sst_task_warn(task, "it holds no speech, and is left out");
    if (tokens == 0 && (empty || one->labels))
        sst_member_clear(one);
}

static sst_status read_recording(const gathering *all, sst_feature_worker *worker, sst_task *task,
                                 sst_recording *opened, sst_frames **frames) {
    const sst_structure_request *request = &all->request;
    sst_job *job = all->corpus.job;
    members *found = task->result;
    SST_TRY(sst_recording_start(opened, task->corpus, task->file));
    SST_TRY(read_labels(all, opened, task));
    size_t count = opened->speaker_count ? opened->speaker_count : 1;
    found->items = sst_job_array(job, count, sizeof *found->items);
    SST_TRY(sst_job_check(job));
    found->count = count;
    for (size_t s = 0; s < count; s++)
        SST_TRY(sst_member_place(&found->items[s], request, opened, s));
    SST_TRY(sst_features_compute(&request->features, worker, opened, task, frames));
    for (size_t s = 0; s < count; s++) {
        SST_TRY(fill_member(request, &found->items[s], *frames,
                            opened->speakers ? &opened->speakers[s] : NULL));
        note_silence(&found->items[s], task);
    }
    return SST_OK;
}

static sst_status read_input(void *context, void *worker, sst_task *task) {
    members *found = task->result;
    if (task->file->is_stored) {
        sst_job *job = task->corpus->job;
        sst_member *one = SST_JOB_APPEND(job, found->items, found->count);
        if (!one)
            return SST_NO_MEMORY();
        *one =
            (sst_member){.name = sst_stem_of(job, task->file->path), .speaker = task->file->path};
        return sst_structure_load(&one->stored, task->file->path);
    }
    sst_recording opened = {0};
    sst_frames *frames = NULL;
    sst_status status = read_recording(context, worker, task, &opened, &frames);
    if (status == SST_OK && found->items[0].frames)
        found->items[0].own_frames = frames;
    else
        sst_frames_free(frames);
    sst_recording_clear(&opened);
    return status;
}

static sst_status collect(void *context, sst_task *task) {
    members *found = task->result;
    for (size_t i = 0; i < found->count; i++)
        if (found->items[i].name)
            SST_TRY(sst_groups_join(task->corpus->job, &((gathering *)context)->groups,
                                    &found->items[i]));
    return SST_OK;
}

static void release_members(void *result) {
    members *found = result;
    for (size_t i = 0; i < found->count; i++)
        sst_member_clear(&found->items[i]);
}

/* The top of an input's band; of a recording that will fail anyway, or of a pipe, the usual. */
static sst_status find_band(const gathering *all, const sst_input *file, double *band) {
    sst_status status = SST_OK;
    if (!file->is_stored && !file->is_pipe) {
        sst_corpus quick = all->corpus;
        quick.options.audio.channel = 1; /* choosing among channels would read them */
        sst_recording opened;
        status = sst_recording_start(&opened, &quick, file);
        if (status == SST_OK && opened.sample_rate < 2 * *band) {
            status = read_labels(all, &opened, NULL);
            *band = status == SST_OK ? opened.sample_rate / 2 : *band;
        }
        sst_recording_clear(&opened);
    }
    return sst_job_tick(all->corpus.job, 0) ? sst_job_check(all->corpus.job) : sst_if_fatal(status);
}

static void narrow_band(gathering *all, const char *cause, double band) {
    sst_frontend_options *frontend = &all->request.features.frontend;
    frontend->band_high = band;
    if (!sst_given(all->corpus.job, "envelope-order"))
        frontend->envelope_order = 0;
    if (!all->request.again)
        sst_warn(all->corpus.job, NULL,
                 "%s holds nothing above %.0f Hz, so every recording is analysed up to there%s",
                 cause, band, all->request.learners ? "" : "; see --band-high");
}

/* Cepstra of different bands cannot be pooled or compared, so all take the narrowest. */
static sst_status settle_band(gathering *all) {
    sst_structure_request *request = &all->request;
    request->keeps_band |= request->features.frontend.band_high || request->features.formants;
    if (request->features.frontend.band_high || request->features.formants)
        return SST_OK;
    double usual = request->usual_band ? request->usual_band : USUAL_BAND, narrowest = usual;
    const sst_input *cause = NULL;
    for (size_t i = 0; i < all->corpus.count; i++) {
        double band = usual;
        SST_TRY(find_band(all, &all->corpus.files[i], &band));
        if (band < narrowest) {
            narrowest = band;
            cause = &all->corpus.files[i];
        }
    }
    request->features.frontend.band_high = request->usual_band;
    if (cause)
        narrow_band(all, cause->path, narrowest);
    return SST_OK;
}

static sst_status read_all(gathering *all, bool quiet) {
    sst_work work = {.stage = "features",
                     .context = all,
                     .quiet = quiet,
                     .worker_size = sizeof(sst_feature_worker),
                     .release_worker = sst_feature_worker_release,
                     .result_size = sizeof(members),
                     .release_result = release_members,
                     .work = read_input,
                     .collect = collect};
    return sst_work_run(&all->corpus, &work);
}

/* Telephone speech that was saved at a higher rate is known only once it has been read. */
static sst_status read_again_if_narrow(gathering *all) {
    double analysed = all->request.features.frontend.band_high;
    for (size_t g = 0; g < all->groups.count && !all->request.keeps_band; g++) {
        const sst_member *first = &all->groups.items[g].first;
        double band = first->utterance ? sst_utterance_narrow_band(first->utterance) : 0;
        if (band == 0 || (analysed && analysed <= band))
            continue;
        for (size_t i = 0; i < all->corpus.count; i++)
            if (all->corpus.files[i].is_pipe)
                return SST_FAIL(SST_ERROR_DATA,
                                "%s holds nothing above %.0f Hz, and a pipe cannot be read again; "
                                "give --band-high %.0f",
                                first->path, band, band);
        narrow_band(all, all->request.by == SST_BY_ALL ? "the speech" : first->name, band);
        sst_groups_clear(&all->groups);
        all->groups = (sst_group_list){0};
        return read_all(all, true);
    }
    return SST_OK;
}

/* A stored structure among the paths is a template for the recordings beside it. */
static sst_status follow_stored(gathering *all) {
    sst_job *job = all->corpus.job;
    if (all->request.templates)
        sst_request_follow_templates(job, &all->request);
    for (size_t i = 0; i < all->corpus.count && all->recordings && !all->request.follows; i++) {
        sst_structure *stored = NULL;
        if (all->corpus.files[i].is_stored)
            SST_TRY(sst_if_fatal(sst_structure_load(&stored, all->corpus.files[i].path)));
        if (stored)
            sst_request_follow_structure(job, &all->request, stored);
        all->request.keeps_band |= stored != NULL;
        sst_structure_free(stored);
    }
    return SST_OK;
}

/* Unlabelled recordings cannot be pooled by speaker, so each then stands alone. */
static void settle_unit(gathering *all) {
    sst_structure_request *request = &all->request;
    bool labelled = false;
    for (size_t i = 0; i < all->corpus.count; i++)
        labelled |= all->corpus.files[i].label_path != NULL || all->corpus.files[i].is_pipe;
    if (request->by == SST_BY_SPEAKER && !sst_given(all->corpus.job, "by") && !labelled &&
        !request->needs_labels && !sst_given(all->corpus.job, "segments"))
        request->by = SST_BY_FILE;
}

static sst_status list_labels(const gathering *all, sst_set *said) {
    const char *label;
    for (size_t i = 0; (label = sst_inventory_label(all->corpus.inventory, i, NULL)); i++) {
        sst_phone phone = sst_phone_read(label, all->corpus.alphabet);
        sst_span name = all->request.ignore_stress ? (sst_span){phone.symbol, phone.symbol_length}
                                                   : sst_trimmed(label);
        SST_TRY(sst_set_add(
            said, sst_job_text(all->corpus.job, "%.*s", (int)name.length, name.text), NULL, NULL));
    }
    return SST_OK;
}

/* A misspelt label would drop its tokens in silence. */
static sst_status check_map(const gathering *all) {
    const sst_mapping *map = all->request.map;
    if (!map || !all->corpus.inventory || !all->recordings || all->request.again)
        return SST_OK;
    sst_job *job = all->corpus.job;
    sst_set said = {0};
    sst_status status = list_labels(all, &said);
    const char *unused = NULL;
    const sst_mapping_entry *entry;
    for (size_t i = 0, listed = 0; said.count && (entry = sst_mapping_get(map, i)); i++)
        if (*entry->text && sst_set_find(&said, entry->name) == said.count &&
            listed++ <= MOST_LISTED)
            unused = listed > MOST_LISTED ? sst_job_text(job, "%s and more", unused)
                                          : sst_job_text(job, "%s%s'%s'", unused ? unused : "",
                                                         unused ? ", " : "", entry->name);
    if (unused && status == SST_OK)
        sst_warn(job, all->request.map_path, "no recording has the label %s", unused);
    sst_set_clear(&said);
    return status;
}

static sst_status gather(sst_job *job, gathering *all, const sst_source *sources, size_t count,
                         sst_structure_list *list) {
    sst_structure_request *request = &all->request;
    sst_corpus *corpus = &all->corpus;
    SST_TRY(sst_job_reserve_blas(job));
    SST_TRY(sst_corpus_find_in(
        corpus, sources, count,
        (sst_wanted){true, request->learners ? NULL : "sst", request->by != SST_BY_FILE}));
    for (size_t i = 0; i < corpus->count; i++)
        all->recordings += !corpus->files[i].is_stored;
    SST_TRY(follow_stored(all));
    SST_TRY(sst_structure_request_prepare(job, request));
    if (corpus->count && !all->recordings)
        SST_TRY(sst_structure_request_check_stored(job, request));
    if (!request->segments && !request->unlabelled)
        SST_TRY(sst_corpus_survey_labels(corpus));
    list->alphabet = corpus->alphabet;
    settle_unit(all);
    SST_TRY(check_map(all));
    SST_TRY(settle_band(all));
    SST_TRY(read_all(all, request->again));
    SST_TRY(read_again_if_narrow(all));
    if (all->groups.count == 0 && job->failures == 0 && !request->may_be_empty)
        return SST_FAIL(SST_ERROR_DATA, "there is no sound to make a structure of");
    return sst_groups_finish(job, &all->groups, request, list);
}

sst_status sst_structures_gather(sst_job *job, const sst_structure_request *request,
                                 const sst_source *sources, size_t count,
                                 sst_structure_list *list) {
    gathering all = {.request = *request};
    sst_corpus_start(&all.corpus, job);
    sst_status status = gather(job, &all, sources, count, list);
    sst_groups_clear(&all.groups);
    sst_corpus_release(&all.corpus);
    sst_structure_request_release(&all.request);
    return status;
}
