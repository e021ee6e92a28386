#include "hardening/job.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

const job *job_get(size_t index) {
    const job *const lists[] = {input_jobs, tracking_jobs, structure_jobs, assessment_jobs,
                                file_jobs,  corpus_jobs,   study_jobs,     NULL};
    for (size_t list = 0; lists[list]; list++)
        for (const job *next = lists[list]; next->name; next++)
            if (index-- == 0)
                return next;
    return NULL;
}

size_t job_count(void) {
    size_t count = 0;
    while (job_get(count))
        count++;
    return count;
}

run job_run(const job *work) {
    run r = {0};
    if (!mkdtemp(path_in(r.folder, given.folder, "XXXXXX")))
        abort();
    work->work(&r);
    if (rmdir(r.folder) != 0)
        r.status = sst_fail(SST_ERROR_FILE, "a file was left in %s", r.folder);
    return r;
}

/* FNV-1a */
void digest_bytes(run *r, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++)
        r->digest = (r->digest ^ ((const unsigned char *)bytes)[i]) * 0x100000001b3;
}

void digest_number(run *r, double number) {
    digest_bytes(r, &number, sizeof number);
}

void digest_text(run *r, const char *text) {
    digest_bytes(r, text, strlen(text) + 1);
}

void digest_tracks(run *r, const sst_tracks *tracks) {
    size_t frames = sst_tracks_frame_count(tracks);
    size_t bytes = frames * sst_tracks_resonance_count(tracks) * sizeof(float);
    digest_bytes(r, sst_tracks_frequencies(tracks), bytes);
    digest_bytes(r, sst_tracks_bandwidths(tracks), bytes);
    digest_bytes(r, sst_tracks_deviations(tracks), bytes);
    digest_bytes(r, sst_tracks_statuses(tracks), frames);
}

void digest_labels(run *r, const sst_labels *labels) {
    for (size_t i = 0; i < sst_labels_count(labels); i++) {
        const sst_interval *interval = sst_labels_intervals(labels) + i;
        digest_number(r, interval->start);
        digest_number(r, interval->end);
        digest_text(r, interval->text);
    }
}

void digest_model(run *r, const sst_model *model) {
    void *bytes = NULL;
    size_t size = 0;
    if (STEP(r, sst_model_encode(model, &bytes, &size)))
        digest_bytes(r, bytes, size);
    free(bytes);
}

void digest_structure(run *r, const sst_structure *structure) {
    void *bytes = NULL;
    size_t size = 0;
    if (STEP(r, sst_structure_encode(structure, &bytes, &size)))
        digest_bytes(r, bytes, size);
    free(bytes);
}

void digest_file(run *r, const char *path) {
    FILE *file = fopen(path, "rb");
    if (!file)
        abort();
    char block[4096];
    for (size_t size; (size = fread(block, 1, sizeof block, file)) > 0;)
        digest_bytes(r, block, size);
    fclose(file);
    unlink(path);
}
