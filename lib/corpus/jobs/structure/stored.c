/* Structures in their stored form, for `compare`. */
#include "corpus/jobs/structure/results.h"

#include "base/span.h"

typedef struct encoded {
    void *bytes;
    size_t size;
} encoded;

/* A path in the output's folder that is not yet `taken`, in any letter case. */
static sst_status choose_path(sst_job *job, const char *name, sst_set *taken, const char **path) {
    size_t length =
        sst_path_is_audio(name) ? (size_t)(sst_path_extension(name) - name) : strlen(name);
    char *stem = sst_job_array(job, 2, length + 1), *folded = stem + length + 1;
    SST_TRY(sst_job_check(job));
    for (size_t i = 0; i < length; i++) {
        stem[i] = name[i] == '/' || (i == 0 && name[i] == '.') ? '_' : name[i];
        folded[i] = sst_lower(stem[i]);
    }
    bool is_new = false;
    for (size_t copy = 1; !is_new; copy++) {
        const char *suffix = copy > 1 ? sst_job_text(job, "-%zu", copy) : "";
        SST_TRY(sst_set_add(taken, sst_job_text(job, "%s%s", folded, suffix), NULL, &is_new));
        *path = sst_job_text(job, "%s/%s%s.sst", job->result.path, stem, suffix);
        SST_TRY(sst_job_check(job));
    }
    return SST_OK;
}

static sst_status write_bytes(void *context, sst_output *output) {
    const encoded *structure = context;
    return sst_output_write(output, structure->bytes, structure->size);
}

static sst_status store(sst_job *job, const sst_named_structure *item, size_t skipped,
                        sst_set *taken) {
    const char *path = NULL;
    if (sst_result_is_folder(job))
        SST_TRY(choose_path(job, item->name + skipped, taken, &path));
    encoded made;
    SST_TRY(sst_structure_encode(item->structure, &made.bytes, &made.size));
    sst_status status = path ? sst_result_write_file(job, path, write_bytes, &made)
                             : sst_result_give(job, "structure", item->name, made.bytes, made.size);
    free(made.bytes);
    return status;
}

sst_status sst_write_stored_structures(sst_job *job, const sst_structure_list *list) {
    if (sst_result_is_terminal(job))
        return SST_FAIL(SST_ERROR_FILE, "a stored structure is not text; give -o FILE");
    if (job->result.path && !sst_result_is_folder(job) && list->count > 1)
        return SST_FAIL(SST_ERROR_FILE, "%zu structures need a folder: give -o FOLDER/",
                        list->count);
    size_t skipped = list->count ? sst_structures_shared_folders(list) : 0;
    sst_set taken = {0};
    sst_status status = SST_OK;
    for (size_t i = 0; i < list->count && status == SST_OK; i++)
        status = store(job, &list->items[i], skipped, &taken);
    sst_set_clear(&taken);
    return status;
}
