/* The job `labels`. */
#include "corpus/recording.h"

#include <speechstruct/frontend.h>
#include <speechstruct/io/export.h>

enum {
    FORMAT_TEXTGRID = SST_TABLE_JSON + 1
};

typedef struct request {
    sst_annotation_options known;
    sst_recording opened;
    sst_tier *tiers;
    size_t count;
} request;

static sst_status write_table(sst_job *job, const request *asked) {
    sst_rows *rows;
    sst_add_text_column(job, "tier");
    sst_add_number_column(job, 0, "start");
    sst_add_number_column(job, 0, "end");
    sst_add_text_column(job, "label");
    SST_TRY(sst_result_start_table(job, &rows));
    for (const sst_tier *tier = asked->tiers; tier < asked->tiers + asked->count; tier++)
        for (size_t i = 0; i < sst_labels_count(tier->labels); i++) {
            const sst_interval *interval = &sst_labels_intervals(tier->labels)[i];
            sst_rows_text(rows, tier->name);
            sst_rows_number(rows, interval->start);
            sst_rows_number(rows, interval->end);
            sst_rows_text(rows, interval->text);
            SST_TRY(sst_rows_end(rows));
        }
    return SST_OK;
}

static sst_status write_textgrid(void *context, sst_output *output) {
    const request *asked = context;
    return sst_textgrid_write(output, asked->tiers, asked->count, asked->opened.duration);
}

/* For a recording, the labels that the other jobs would find. */
static sst_status read_labels(sst_job *job, request *asked, const char *path) {
    sst_recording *opened = &asked->opened;
    if (!sst_path_is_audio(path))
        return sst_annotation_read(&opened->annotation, path, &asked->known);
    SST_TRY(sst_recording_start(opened, &job->corpus, &(sst_input){.path = path}));
    asked->known.sample_rate = opened->sample_rate;
    asked->known.duration = opened->duration;
    SST_TRY(sst_label_source_new(&job->corpus.labels, NULL));
    return sst_label_source_read(job->corpus.labels, path, &asked->known, &opened->annotation);
}

static void declare(sst_job *job, void *state) {
    static const char *const formats[] = {"csv", "tsv", "json", "TextGrid", NULL};
    request *asked = state;
    sst_annotation_options_init(&asked->known, sizeof asked->known);
    sst_declare_output(job, formats);
    sst_declare_number(job, "sample-rate", "HZ", &asked->known.sample_rate, SST_MIN_SAMPLE_RATE,
                       SST_MAX_SAMPLE_RATE,
                       "The rate at which a TIMIT file counts. Default: 16000.");
}

static sst_status run(sst_job *job, void *state) {
    request *asked = state;
    SST_TRY(sst_result_settle_format(job));
    if (job->source_count > 1)
        return SST_REFUSE("give one file, not %zu", job->source_count);
    if (job->result.format == FORMAT_TEXTGRID && !job->result.path)
        return SST_REFUSE("--format TextGrid needs --output");
    SST_TRY(read_labels(job, asked, job->sources->path));
    const sst_annotation *annotation = asked->opened.annotation;
    asked->count = sst_annotation_tier_count(annotation);
    asked->tiers = sst_job_array(job, asked->count, sizeof *asked->tiers);
    SST_TRY(sst_protect(job, sst_annotation_path(annotation)));
    SST_TRY(sst_job_check(job));
    for (size_t i = 0; i < asked->count; i++) {
        char message[512];
        asked->tiers[i] = *sst_annotation_tier(annotation, i);
        if (sst_tier_check(&asked->tiers[i], asked->opened.duration, message, sizeof message))
            sst_warn(job, sst_annotation_path(annotation), "%s", message);
    }
    return job->result.format == FORMAT_TEXTGRID
               ? sst_result_write_file(job, job->result.path, write_textgrid, asked)
               : write_table(job, asked);
}

static void release(void *state) {
    sst_recording_clear(&((request *)state)->opened);
}

const sst_job_kind sst_labels_job = {
    {"labels", "Show or convert a label file", "FILE",
     "Prints a label file as the other commands read it: tier, start, end and label for every "
     "interval and point, empty ones too. It reads TextGrids, HTK, HTS and Festival .lab files, "
     "MLF, TIMIT .phn, Audacity labels, CSV and TSV. Given a recording, it prints that recording's "
     "labels.",
     "speechstruct labels corpus/man/s01.TextGrid\n"
     "speechstruct labels corpus/man/s01.wav -o s01.json"},
    sizeof(request),
    declare,
    run,
    release};
