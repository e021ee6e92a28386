/* Where a job's result goes, and in which format. */
#include "corpus/job.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

const char *const sst_table_formats[] = {"csv", "tsv", "json", NULL};

void sst_declare_output(sst_job *job, const char *const *formats) {
    job->result.formats = formats;
    sst_declare_path(job, "o,output", "FILE", &job->result.path,
                     "Write to FILE, which appears only when it is complete. Default: standard "
                     "output.");
    sst_declare_choice(job, "format", &job->result.format, formats,
                       "The output's format, which otherwise follows the extension of FILE.");
}

sst_status sst_result_settle_format(sst_job *job) {
    sst_result *result = &job->result;
    if (!result->path || sst_given(job, "format"))
        return SST_OK;
    int format = sst_index_of_extension(result->path, result->formats);
    if (format >= 0)
        result->format = format;
    else if (sst_path_has_extension(
                 result->path, "npy|npz|htk|formant|png|svg|pdf|xls|xlsx|ods|rds|mat|parquet|gz"))
        return SST_REFUSE("%s: this command does not write %s files; see --format", result->path,
                          sst_path_extension(result->path));
    return SST_OK;
}

bool sst_result_is_folder(const sst_job *job) {
    return job->result.path && sst_path_is_folder(job->result.path);
}

bool sst_result_is_terminal(const sst_job *job) {
    return job->result.path && strcmp(job->result.path, "-") == 0 && isatty(STDOUT_FILENO);
}

sst_status sst_result_open(sst_job *job) {
    sst_result *result = &job->result;
    if (!result->path || result->output)
        return SST_OK;
    SST_TRY(sst_check_output(job, result->path));
    return sst_output_open(&result->output, result->path);
}

sst_status sst_result_give(sst_job *job, const char *kind, const char *name, const void *bytes,
                           size_t size) {
    sst_result *result = &job->result;
    sst_job_tick(job, 1);
    atomic_store(&result->filled, true);
    SST_TRY(sst_result_open(job));
    if (result->output)
        return sst_output_write(result->output, bytes, size);
    char *copy = sst_job_array(job, size + 1, 1);
    sst_product *added = SST_JOB_APPEND(job, result->products, result->product_count);
    if (copy && added)
        *added =
            (sst_product){kind, sst_job_text(job, "%s", name), memcpy(copy, bytes, size), size};
    return sst_job_check(job);
}

const sst_product *sst_job_product(const sst_job *job, size_t index) {
    return index < job->result.product_count ? &job->result.products[index] : NULL;
}

static sst_status make_parent_folders(const char *path) {
    char *folder = strdup(path);
    sst_status status = folder ? SST_OK : SST_NO_MEMORY();
    for (char *slash = folder; status == SST_OK && (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        if (mkdir(folder, 0777) != 0 && errno != EEXIST)
            status = sst_in_file(SST_SYSTEM_FAIL("create"), folder);
        *slash = '/';
    }
    free(folder);
    return status;
}

sst_status sst_result_write_file(sst_job *job, const char *path, sst_file_writer write,
                                 void *context) {
    SST_TRY(sst_job_check(job));
    SST_TRY(sst_check_output(job, path));
    if (path != job->result.path)
        SST_TRY(make_parent_folders(path));
    sst_output *output;
    SST_TRY(sst_output_open(&output, path));
    sst_status status = write(context, output);
    if (status == SST_OK)
        status = sst_job_check(job);
    if (status == SST_OK)
        status = sst_output_commit(output);
    sst_output_free(output);
    if (status == SST_OK)
        atomic_store(&job->result.filled, true);
    return status;
}

static sst_status commit(sst_job *job) {
    sst_result *result = &job->result;
    if (result->table)
        return sst_result_flush(job);
    if (result->rows.text)
        SST_TRY(sst_table_finish(result->rows.text));
    else if (!result->output || !atomic_load(&result->filled))
        return SST_OK;
    SST_TRY(sst_check_output(job, result->path)); /* again, as more may have been read */
    return sst_output_commit(result->output);
}

sst_status sst_result_end(sst_job *job, sst_status status) {
    sst_result *result = &job->result;
    if (status == SST_ERROR_CANCELLED && result->rows.text && strcmp(result->path, "-") == 0)
        sst_table_flush(result->rows.text); /* so that standard output ends with a whole row */
    if (status == SST_OK)
        status = commit(job);
    sst_columns *kept = status == SST_OK && !result->on_batch ? sst_job_take_columns(job) : NULL;
    sst_result_release(result);
    result->table = kept;
    if (status != SST_OK)
        result->product_count = 0;
    return status;
}

void sst_result_release(sst_result *result) {
    sst_rows_clear(&result->rows);
    sst_output_free(result->output);
    sst_columns_free(result->table);
    result->output = NULL;
    result->table = NULL;
}
