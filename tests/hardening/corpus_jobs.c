#include "hardening/job.h"

static void digest_columns(run *r, const sst_columns *table) {
    const sst_column *column;
    for (size_t c = 0; (column = sst_columns_get(table, c)); c++) {
        size_t rows = sst_columns_row_count(table);
        if (column->numbers)
            digest_bytes(r, column->numbers, rows * sizeof(double));
        else if (column->integers)
            digest_bytes(r, column->integers, rows * sizeof(int32_t));
        for (size_t i = 0; i < column->level_count; i++)
            digest_text(r, column->levels[i]);
    }
}

/* `options` are names and values in turn. The result goes to the file `output`, or to memory. */
static void do_job(run *r, const char *name, const char *const *options, const char *output) {
    char path[PATH_BYTES], written[PATH_BYTES];
    sst_job *made = NULL;
    if (STEP(r, sst_job_new(&made, name)))
        r->status = sst_job_add_path(made, path_in(path, given.folder, "speech.wav"));
    for (; *options && STEP(r, sst_job_set(made, options[0], options[1])); options += 2)
        continue;
    if (output && r->status == SST_OK)
        r->status = sst_job_set(made, "output", path_in(written, r->folder, output));
    if (STEP(r, sst_job_run(made)) && output)
        digest_file(r, written);
    sst_columns *table = r->status == SST_OK ? sst_job_take_columns(made) : NULL;
    if (table)
        digest_columns(r, table);
    for (size_t i = 0; r->status == SST_OK && sst_job_product(made, i); i++)
        digest_bytes(r, sst_job_product(made, i)->bytes, sst_job_product(made, i)->size);
    sst_columns_free(table);
    sst_job_free(made);
}

static void cepstra_job(run *r) {
    const char *const options[] = {"order", "1", "shift", "0.125", "pre-emphasis", "0.5", NULL};
    do_job(r, "cepstra", options, NULL);
    do_job(r, "cepstra", options, "frames.npy");
}

static void labels_job(run *r) {
    do_job(r, "labels", (const char *const[]){NULL}, "labels.json");
}

static void track_job(run *r) {
    do_job(r, "track",
           (const char *const[]){"labels", "true", "shift", "0.1", "voice", "true", NULL},
           "tracks.csv");
}

static void measure_job(run *r) {
    const char *const options[] = {"points", "20,80", "vowels", ".*", "measure-at", "fave", NULL};
    do_job(r, "measure", options, NULL);
}

const job corpus_jobs[] = {
    {"cepstra job", cepstra_job},
    {"labels job", labels_job},
    {"track job", track_job},
    {"measure job", measure_job},
    {0},
};
