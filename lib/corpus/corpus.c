/* The options that say how a corpus is read. */
#include "corpus/job.h"

#include <limits.h>

void sst_corpus_start(sst_corpus *corpus, sst_job *job) {
    *corpus = (sst_corpus){.job = job, .options = job->corpus.options};
    if (corpus == &job->corpus)
        sst_audio_options_init(&corpus->options.audio, sizeof corpus->options.audio);
}

void sst_corpus_release(sst_corpus *corpus) {
    for (size_t i = 0; i < corpus->count; i++)
        if (corpus->files[i].kept)
            sst_annotation_free(atomic_exchange(corpus->files[i].kept, NULL));
    sst_label_source_free(corpus->labels);
    sst_mapping_free(corpus->speakers);
    sst_inventory_free(corpus->inventory);
    sst_set_clear(&corpus->channels.keys);
    *corpus = (sst_corpus){.job = corpus->job, .options = corpus->options};
}

void sst_declare_audio_options(sst_job *job) {
    sst_audio_options *audio = &job->corpus.options.audio;
    sst_declare_integer(
        job, "channel", "N", &audio->channel, 1, SST_MAX_CHANNELS,
        "Read channel N, counted from 1. Default: the channel that carries a tier's speaker, or "
        "else the mean of the channels, without dead or repeated ones.");
    sst_declare_input(job, "channels", "FILE", &job->corpus.options.channels_path,
                      "A table that gives the channel of each speaker or file, in the columns "
                      "speaker or file, or both, and channel.");
    sst_declare_integer(
        job, "raw", "HZ", &audio->raw_sample_rate, SST_MIN_SAMPLE_RATE, SST_MAX_SAMPLE_RATE,
        "The audio has no header: it is mono 16-bit little-endian PCM at this rate.");
}

void sst_declare_label_options(sst_job *job) {
    sst_corpus_options *options = &job->corpus.options;
    sst_declare_text(job, "tier", "NAME", &options->tier,
                     "The phone tier, by name or number, or a speaker's name. Default: found by "
                     "its name or by what it holds.");
    sst_declare_input(
        job, "label-folder", "PATH", &options->label_path,
        "Where the labels are: a parallel folder, an MLF or CTM file, or one recording's label "
        "file. Default: beside each recording, with the same stem.");
    const char *names = sst_alphabet_name(SST_ALPHABET_IPA);
    for (sst_alphabet next = SST_ALPHABET_IPA + 1; sst_alphabet_name(next); next++)
        names = sst_job_text(job, "%s, %s", names, sst_alphabet_name(next));
    sst_declare_text(job, "alphabet", "NAME", &options->alphabet,
                     sst_job_text(job,
                                  "How the phones are written: %s; or 'each', to judge every tier "
                                  "alone. Default: the one that fits the whole corpus best.",
                                  names));
    sst_declare_flag(job, "trust-labels", &options->trust_labels,
                     "Take the labels' times as they are: do not shift them, check them against "
                     "the sound, or choose a channel by them.");
}

void sst_declare_speaker_options(sst_job *job) {
    static const char *const sources[] = {"tier", "folder", "file", NULL};
    sst_corpus_options *options = &job->corpus.options;
    sst_declare_choice(job, "speaker-from", &options->speaker_source, sources,
                       "What names the speaker. 'tier' takes Ann from the tier 'Ann - phones', and "
                       "the recording's folder if the tier names no one.");
    sst_declare_input(job, "speakers", "FILE", &options->speakers_path,
                      "A table with the columns file and speaker, which names the speakers "
                      "instead.");
}

const char *sst_stem_of(sst_job *job, const char *path) {
    const char *name = sst_path_name(path);
    return sst_job_text(job, "%.*s", (int)(sst_path_extension(name) - name), name);
}

const char *sst_stem_key(sst_job *job, const char *path) {
    const char *folder = sst_job_text(job, "%.*s.", (int)(sst_path_name(path) - path), path);
    return sst_job_text(job, "%s/%s", sst_identify(folder).key, sst_stem_of(job, path));
}

const char *sst_real_path(sst_job *job, const char *path) {
    char resolved[PATH_MAX];
    return realpath(*path ? path : ".", resolved) ? sst_job_text(job, "%s", resolved) : path;
}

const sst_mapping_entry *sst_find_row_of_path(sst_job *job, const sst_mapping *table,
                                              const char *path) {
    path = sst_job_normal_text(job, path);
    const char *bare = sst_job_text(job, "%.*s", (int)(sst_path_extension(path) - path), path);
    const sst_mapping_entry *entry = NULL;
    for (size_t i = 0; !entry && bare[i]; i++)
        if (i == 0 || bare[i - 1] == '/') {
            entry = sst_mapping_find(table, path + i);
            entry = entry ? entry : sst_mapping_find(table, bare + i);
        }
    return entry;
}
