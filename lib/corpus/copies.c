/* Tokens that came twice would pass for independent ones. A recording comes twice through a link,
 * or as a converted copy: a file of the same stem and length in the same folder. */
#include "corpus/job.h"

#include <math.h>

static const double CODEC_PADDING = 0.25; /* seconds that a lossy codec may add */

typedef struct form {
    double duration, quality;
} form;

/* The duration is NaN if the file cannot be read, which is reported in its turn. */
static sst_status inspect(const sst_corpus *corpus, const sst_input *file, form *found) {
    sst_audio_options options = corpus->options.audio;
    options.channel = 1; /* choosing among channels would read them */
    sst_audio *audio;
    sst_status status = sst_audio_open(&audio, file->path, &options);
    *found = (form){NAN, 0};
    if (status == SST_OK && sst_audio_length(audio) >= 0)
        *found = (form){(double)sst_audio_length(audio) / sst_audio_sample_rate(audio),
                        sst_audio_sample_rate(audio) + 1e6 * sst_audio_can_seek(audio)};
    sst_audio_free(audio);
    return sst_if_fatal(status);
}

/* A lossless file is kept before a lossy one, and then the higher sample rate. */
static sst_status judge_twins(const sst_corpus *corpus, sst_input *first, sst_input *second,
                              sst_input **copy) {
    form a, b;
    SST_TRY(inspect(corpus, first, &a));
    SST_TRY(inspect(corpus, second, &b));
    if (fabs(a.duration - b.duration) < CODEC_PADDING)
        *copy = b.quality > a.quality ? first : second;
    return SST_OK;
}

/* One interview may be linked into each speaker's folder, beside that speaker's labels. */
static sst_status judge_links(const sst_corpus *corpus, sst_input *first, sst_input *second,
                              sst_input **copy) {
    sst_label_source *source;
    sst_status status = sst_label_source_new(&source, corpus->options.label_path);
    for (int i = 0; i < 2 && status == SST_OK; i++) {
        sst_annotation *annotation;
        status = sst_input_peek_labels(corpus, source, i ? second : first, &annotation);
        sst_annotation_free(annotation);
    }
    sst_label_source_free(source);
    if (!second->label_path || first->label_digest == second->label_digest)
        *copy = second;
    else if (!first->label_path)
        *copy = first;
    return status;
}

typedef sst_status judge(const sst_corpus *corpus, sst_input *first, sst_input *second,
                         sst_input **copy);

/* Judges each file beside the one that was kept for its key. */
static sst_status drop(sst_corpus *corpus, judge *same, sst_set *keys) {
    sst_job *job = corpus->job;
    sst_input **kept = sst_job_array(job, corpus->count, sizeof(sst_input *));
    SST_TRY(sst_job_check(job));
    for (sst_input *file = corpus->files; file < corpus->files + corpus->count; file++) {
        if (!file->path || file->is_pipe || file->is_stored || file->memory)
            continue;
        size_t index;
        sst_input *copy = NULL;
        sst_file_identity identity = sst_identify(file->path);
        SST_TRY(sst_set_add(keys,
                            same == judge_links ? identity.key : sst_stem_key(job, file->path),
                            &index, NULL));
        if (kept[index])
            SST_TRY(same(corpus, kept[index], file, &copy));
        if (!kept[index] || copy == kept[index])
            kept[index] = file;
        if (copy) {
            sst_warn(job, copy->path, "it is the same recording as %s, which counts for both",
                     kept[index]->path);
            copy->path = NULL;
        }
    }
    return SST_OK;
}

sst_status sst_corpus_drop_copies(sst_corpus *corpus) {
    sst_status status = SST_OK;
    for (int i = 0; i < 2 && status == SST_OK && corpus->count > 1; i++) {
        sst_set keys = {0};
        status = drop(corpus, i ? judge_twins : judge_links, &keys);
        sst_set_clear(&keys);
    }
    size_t count = 0;
    for (size_t i = 0; i < corpus->count; i++)
        if (corpus->files[i].path)
            corpus->files[count++] = corpus->files[i];
    corpus->count = count;
    return status;
}
