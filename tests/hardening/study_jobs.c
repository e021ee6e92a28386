#include "hardening/job.h"

#include <math.h>
#include <stdio.h>

static void voice(run *r) {
    sst_voice *made = NULL;
    sst_voice_frame frames[64];
    if (STEP(r, sst_voice_new(&made, given.speech->rate, 0.05)) &&
        STEP(r, sst_voice_push(made, given.speech->samples, given.speech->sample_count / 2)) &&
        STEP(r, sst_voice_finish(made)))
        digest_bytes(r, frames, sst_voice_pull(made, frames, COUNT(frames)) * sizeof *frames);
    sst_voice_free(made);
}

static void revised_vowels(run *r) {
    sst_vowels_options options;
    sst_vowels_options_init(&options, sizeof options);
    options.rules = sst_fave_rules(&options.rule_count);
    options.every_frame = 1;
    const sst_field_source source = {"again", given.phones, NULL};
    sst_vowel_tier tier = {sizeof tier,        "a.wav",          "Ann", given.phones,
                           .sources = &source, .source_count = 1};
    const sst_vowel_correction correction = {1, {500, 1500, NAN, NAN}, 0};
    sst_vowels *table = NULL;
    size_t order[32], count = 0;
    if (STEP(r, sst_vowels_new(&table, &options)) &&
        STEP(r, sst_vowels_add_speaker(table, &tier)) &&
        STEP(r, sst_vowels_push(table, given.tracks)) && STEP(r, sst_vowels_finish(table)) &&
        STEP(r, sst_vowels_add_token(table, sst_vowels_get(table, 0), sizeof(sst_vowel))) &&
        STEP(r, sst_vowels_correct(table, &correction, 1)) &&
        STEP(r, sst_vowels_filter(table, NULL)) && STEP(r, sst_vowels_review(table, order, &count)))
        digest_bytes(r, order, count * sizeof *order);
    sst_vowels_free(table);
}

static const char *const files[][2] = {
    {"rules", "vowel;recode;point\nAA;LOT;0,25\n"},
    {"corrections", "file,time,f1\nspeech,1.25,700.5\n"},
    {"speakers", "speaker,age\nAnn,34.5\n"},
    {"formants", "File type = \"ooTextFile\"\nObject class = \"Formant 2\"\n0 1.64 1 1.64 0.82 2\n"
                 "1 2 600.5 80 1200 90\n"},
    {"saved.csv", "speaker,vowel,f1,f2,age\nAnn,a,700.5,1200,3\nAnn,a,710,1250,3\n"
                  "Ann,i,300,2200,3\nAnn,i,320,2100,3\n"}};

static void write_file(run *r, size_t index, char *path) {
    FILE *file = fopen(path_in(path, r->folder, files[index][0]), "w");
    if (!file || (fputs(files[index][1], file) < 0) + fclose(file) != 0)
        r->status = SST_ERROR_FILE;
}

static void finish_job(run *r, sst_job *made, const char *input) {
    char path[PATH_BYTES];
    if (STEP(r, sst_job_add_path(made, input)) &&
        STEP(r, sst_job_set(made, "output", path_in(path, r->folder, "out.csv"))) &&
        STEP(r, sst_job_run(made)))
        digest_file(r, path);
    sst_job_free(made);
}

/* Each file but the last is the value of the option that it is named after. */
static void study_job(run *r) {
    char paths[COUNT(files) - 1][PATH_BYTES], input[PATH_BYTES];
    sst_job *made = NULL;
    for (size_t i = 0; i < COUNT(paths); i++)
        write_file(r, i, paths[i]);
    if (STEP(r, sst_job_new(&made, "measure")) &&
        STEP(r, sst_job_set(made, "trust-labels", NULL)) &&
        STEP(r, sst_job_set(made, "points", "12.5")))
        for (size_t i = 0; i < COUNT(paths); i++)
            (void)STEP(r, sst_job_set(made, files[i][0], paths[i]));
    uint64_t before = r->digest;
    finish_job(r, made, path_in(input, given.folder, "speech.wav"));
    r->digest = before; /* the table names this run's own folder */
    for (size_t i = 0; i < COUNT(paths); i++)
        remove(paths[i]);
}

static void pairs_job(run *r) {
    char path[PATH_BYTES];
    sst_job *made = NULL;
    write_file(r, COUNT(files) - 1, path);
    (void)(STEP(r, sst_job_new(&made, "measure")) && STEP(r, sst_job_set(made, "pairs", NULL)) &&
           STEP(r, sst_job_set(made, "vowels", "a,i")));
    finish_job(r, made, path);
    remove(path);
}

const job study_jobs[] = {
    {"voice", voice},
    {"revised vowels", revised_vowels},
    {"study job", study_job},
    {"pairs job", pairs_job},
    {0},
};
