#include "corpus/jobs/structure/groups.h"

static sst_status look_up_group(sst_job *job, sst_member *placed,
                                const sst_structure_request *request) {
    const sst_mapping_entry *entry = sst_find_row_of_path(job, request->groups, placed->path);
    entry = entry ? entry
                  : sst_mapping_find(request->groups, sst_job_normal_text(job, placed->speaker));
    if (!entry || !*entry->text)
        return SST_FAIL(SST_ERROR_DATA, "%s gives no group to it or to its speaker, '%s'",
                        request->groups_path, placed->speaker);
    *(request->by == SST_BY_GROUP ? &placed->name : &placed->average) =
        sst_job_text(job, "%s", entry->text);
    return SST_OK;
}

sst_status sst_member_place(sst_member *placed, const sst_structure_request *request,
                            const sst_recording *opened, size_t index) {
    sst_job *job = opened->corpus->job;
    placed->path = opened->file->path;
    placed->offset = opened->offset;
    SST_TRY(sst_recording_speaker(opened, index, &placed->speaker));
    if (request->by != SST_BY_FILE)
        placed->name = request->by == SST_BY_SPEAKER ? placed->speaker : "all";
    else if (opened->chosen_count > 1)
        placed->name = sst_job_text(job, "%s/%s", placed->path, opened->speakers[index].speaker);
    else
        placed->name = placed->path;
    return request->groups ? look_up_group(job, placed, request) : SST_OK;
}

void sst_member_clear(sst_member *unwanted) {
    sst_utterance_free(unwanted->utterance);
    sst_learner_free(unwanted->learner);
    sst_frames_free(unwanted->own_frames);
    sst_labels_free(unwanted->labels);
    sst_structure_free(unwanted->stored);
    *unwanted = (sst_member){0};
}

/* A stored structure joins no other, whatever its name. */
sst_status sst_groups_join(sst_job *job, sst_group_list *groups, sst_member *joining) {
    size_t index;
    bool is_new;
    const char *key = joining->stored ? sst_job_text(job, "\n%zu", groups->count) : joining->name;
    if (joining->average) /* a speaker may be in several groups */
        key = sst_job_text(job, "%s\n%s", key, joining->average);
    SST_TRY(sst_set_add(&groups->names, key, &index, &is_new));
    if (is_new && !SST_JOB_APPEND(job, groups->items, groups->count))
        return SST_NO_MEMORY();
    sst_group *joined = &groups->items[index];
    if (!is_new && joining->utterance)
        SST_TRY(sst_utterance_merge(joined->first.utterance, joining->utterance));
    if (!is_new && joining->learner)
        SST_TRY(sst_learner_merge(joined->first.learner, joining->learner));
    if (joining->labels) {
        sst_member *kept = SST_JOB_APPEND(job, joined->kept, joined->kept_count);
        if (!kept)
            return SST_NO_MEMORY();
        *kept = (sst_member){.path = joining->path,
                             .offset = joining->offset,
                             .frames = joining->frames,
                             .own_frames = joining->own_frames,
                             .labels = joining->labels};
        joining->own_frames = NULL;
        joining->labels = NULL;
    }
    if (is_new) {
        joined->first = *joining;
        *joining = (sst_member){0};
    } else {
        joined->several_speakers |= strcmp(joining->speaker, joined->first.speaker) != 0;
    }
    return SST_OK;
}

static sst_status refine(sst_job *job, sst_group *rough, const sst_structure_request *request,
                         sst_alphabet alphabet) {
    size_t count = rough->kept_count;
    const sst_frames **frames = sst_job_array(job, count, sizeof(sst_frames *));
    const sst_labels **labels = sst_job_array(job, count, sizeof(sst_labels *));
    sst_labels **refined = sst_job_array(job, count, sizeof(sst_labels *));
    SST_TRY(sst_job_check(job));
    for (size_t i = 0; i < count; i++) {
        frames[i] = rough->kept[i].frames;
        labels[i] = rough->kept[i].labels;
        sst_labels_set_alphabet(rough->kept[i].labels, alphabet);
    }
    job->stage = "realign";
    SST_TRY(sst_realign(refined, frames, labels, count, &request->realigning));
    for (size_t i = 0; i < count; i++) {
        sst_labels_free(rough->kept[i].labels);
        rough->kept[i].labels = refined[i];
        sst_labels_set_alphabet(refined[i], alphabet);
    }
    sst_utterance_free(rough->first.utterance);
    SST_TRY(sst_utterance_new(&rough->first.utterance));
    for (const sst_member *one = rough->kept; one < rough->kept + count; one++)
        SST_TRY(sst_utterance_add(rough->first.utterance, one->frames, one->labels,
                                  request->selection));
    return SST_OK;
}

static sst_status finish(sst_job *job, sst_group *done, const sst_structure_request *request,
                         sst_structure_list *list) {
    sst_structure *structure = done->first.stored;
    done->first.stored = NULL;
    list->stored |= structure != NULL;
    if (!structure && !request->learners) {
        if (request->realign)
            SST_TRY(refine(job, done, request, list->alphabet));
        job->stage = "structure";
        SST_TRY(sst_structure_new(&structure, done->first.utterance, &request->options));
        sst_utterance_free(done->first.utterance);
        done->first.utterance = NULL;
        if (!request->again)
            sst_structure_warn(job, request->by == SST_BY_ALL ? NULL : done->first.name, structure);
    }
    if (done->several_speakers && request->by == SST_BY_ALL)
        sst_warn(job, NULL,
                 "several folders or speakers are pooled in one structure; see --by speaker");
    sst_found_labels *found = sst_job_array(job, done->kept_count, sizeof *found);
    sst_named_structure *added = sst_structures_add(job, list, done->first.name, structure);
    SST_TRY(sst_job_check(job));
    added->group = done->first.average;
    added->learner = done->first.learner;
    done->first.learner = NULL;
    added->found = found;
    for (sst_member *one = done->kept; added->found_count < done->kept_count; one++) {
        found[added->found_count++] = (sst_found_labels){one->path, one->labels, one->offset};
        one->labels = NULL;
    }
    return SST_OK;
}

/* Stored structures whose stem is not theirs alone are named by their paths. */
static sst_status settle_names(sst_job *job, const sst_group_list *groups) {
    sst_set stems = {0};
    size_t *uses = sst_job_array(job, groups->count, sizeof *uses), index;
    sst_status status = sst_job_check(job);
    for (size_t g = 0; g < groups->count && status == SST_OK; g++)
        if ((status = sst_set_add(&stems, groups->items[g].first.name, &index, NULL)) == SST_OK)
            uses[index]++;
    for (size_t g = 0; g < groups->count && status == SST_OK; g++) {
        sst_member *first = &groups->items[g].first;
        if (first->stored && uses[sst_set_find(&stems, first->name)] > 1)
            first->name = first->speaker;
    }
    sst_set_clear(&stems);
    return status;
}

sst_status sst_groups_finish(sst_job *job, sst_group_list *groups,
                             const sst_structure_request *request, sst_structure_list *list) {
    SST_TRY(settle_names(job, groups));
    for (size_t g = 0; g < groups->count; g++)
        SST_TRY(sst_leave_out(job, request->by == SST_BY_ALL ? NULL : groups->items[g].first.name,
                              finish(job, &groups->items[g], request, list)));
    if (list->count == 0 && groups->count && (request->events.count || request->pattern))
        sst_warn(job, NULL,
                 "labels are matched whole, with their case and stress; see --ignore-stress, and "
                 "'speechstruct labels' to list them");
    return SST_OK;
}

void sst_groups_clear(sst_group_list *groups) {
    for (size_t g = 0; g < groups->count; g++) {
        sst_member_clear(&groups->items[g].first);
        for (size_t i = 0; i < groups->items[g].kept_count; i++)
            sst_member_clear(&groups->items[g].kept[i]);
    }
    sst_set_clear(&groups->names);
}
