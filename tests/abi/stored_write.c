/* Usage: stored-write STEM
 * Writes one small file of each stored format, from synthetic speech, for later releases to open.
 */
#include "synth/synth.h"

#include <speechstruct/speechstruct.h>

#include <stdio.h>
#include <stdlib.h>

#define WORDS "AA1-IY1-UW1 IY1-AA1-UW1 AA1-UW1-IY1 UW1-AA1-IY1"

static void must(sst_status status) {
    if (status != SST_OK) {
        fprintf(stderr, "%s\n", sst_error_message());
        exit(EXIT_FAILURE);
    }
}

static void save(const char *stem, const char *kind, void *bytes, size_t size) {
    char path[4096];
    snprintf(path, sizeof path, "%s.%s", stem, kind);
    FILE *file = fopen(path, "wb");
    if (!file || fwrite(bytes, 1, size, file) != size || fclose(file) != 0)
        must(sst_fail(SST_ERROR_FILE, "cannot write %s", path));
    free(bytes);
}

static sst_labels *phones_of(const synth_speech *speech) {
    sst_interval intervals[32];
    for (size_t i = 0; i < speech->phone_count; i++) {
        const synth_interval *phone = speech->phones + i;
        intervals[i] = (sst_interval){phone->start, phone->end, phone->label};
    }
    sst_labels *phones = NULL;
    must(sst_labels_new(&phones, intervals, speech->phone_count));
    return phones;
}

static sst_frames *frames_of(const synth_speech *speech) {
    sst_frontend *frontend = NULL;
    sst_frames *frames = NULL;
    float *rows = NULL;
    size_t count = 0;
    must(sst_frontend_new(&frontend, speech->rate, NULL));
    must(sst_frontend_run(frontend, speech->samples, speech->sample_count, &rows, &count));
    must(sst_frames_from_cepstra(&frames, frontend, rows, count));
    free(rows);
    sst_frontend_free(frontend);
    return frames;
}

static sst_statistics *make_pass(const sst_trainer *trainer, const synth_speech *speech,
                                 const sst_labels *phones) {
    sst_tracker_options options;
    sst_tracker_options_init(&options, sizeof options);
    options.model = sst_trainer_model(trainer);
    sst_statistics *statistics = NULL;
    sst_tracker *tracker = NULL;
    must(sst_statistics_new(&statistics, trainer));
    must(sst_tracker_new(&tracker, speech->rate, &options));
    must(sst_tracker_set_statistics(tracker, statistics));
    must(sst_tracker_set_labels(tracker, phones));
    must(sst_tracker_push(tracker, speech->samples, speech->sample_count));
    must(sst_tracker_finish(tracker));
    sst_tracker_free(tracker);
    return statistics;
}

static void write_training(const char *stem, const synth_speech *speech, const sst_labels *phones) {
    const sst_target target = {.phone = "AA1", .frequency = {700, 1100, 2500}};
    sst_model *english = NULL, *small = NULL;
    must(sst_model_new(&english, NULL));
    must(sst_model_with_targets(&small, english, &target, 1));
    sst_trainer_options options;
    sst_trainer_options_init(&options, sizeof options);
    options.keep_channel = 1;
    sst_trainer *trainer = NULL;
    must(sst_trainer_new(&trainer, small, &options));
    sst_statistics *first = make_pass(trainer, speech, phones);
    must(sst_trainer_update(trainer, first));
    sst_statistics *second = make_pass(trainer, speech, phones);

    void *bytes = NULL;
    size_t size = 0;
    must(sst_model_encode(sst_trainer_model(trainer), &bytes, &size));
    save(stem, "model", bytes, size);
    must(sst_trainer_encode(trainer, &bytes, &size));
    save(stem, "trainer", bytes, size);
    must(sst_statistics_encode(second, &bytes, &size));
    save(stem, "statistics", bytes, size);
    sst_statistics_free(second);
    sst_statistics_free(first);
    sst_trainer_free(trainer);
    sst_model_free(small);
    sst_model_free(english);
}

/* A reference group of speakers whose tracts differ in length. */
static void write_scale(const char *stem) {
    enum {
        SPEAKERS = 4
    };
    sst_learner *learners[SPEAKERS];
    for (size_t i = 0; i < SPEAKERS; i++) {
        synth_settings voice = synth_man;
        voice.scale += 0.05 * (double)i;
        synth_speech *speech = synth_say(WORDS, &voice);
        sst_labels *phones = phones_of(speech);
        sst_frames *frames = frames_of(speech);
        must(sst_learner_new(&learners[i]));
        must(sst_learner_add(learners[i], frames, phones));
        sst_frames_free(frames);
        sst_labels_free(phones);
        synth_free(speech);
    }
    sst_scale *scale = NULL;
    void *bytes = NULL;
    size_t size = 0;
    must(sst_scale_learn(&scale, (const sst_learner *const *)learners, NULL, SPEAKERS, NULL));
    must(sst_scale_encode(scale, &bytes, &size));
    save(stem, "scale", bytes, size);
    sst_scale_free(scale);
    for (size_t i = 0; i < SPEAKERS; i++)
        sst_learner_free(learners[i]);
}

static void write_structure(const char *stem, const synth_speech *speech,
                            const sst_labels *phones) {
    sst_frames *frames = frames_of(speech);
    sst_utterance *utterance = NULL;
    must(sst_utterance_new(&utterance));
    must(sst_utterance_add(utterance, frames, phones, NULL));

    sst_structure_options options;
    sst_structure_options_init(&options, sizeof options);
    options.events = (const char *const[]){"AA1", "IY1", "UW1", "absent"};
    options.event_count = 4;
    options.stream_width = 6;
    options.replicates = 20;
    sst_structure *structure = NULL;
    void *bytes = NULL;
    size_t size = 0;
    must(sst_structure_new(&structure, utterance, &options));
    must(sst_structure_encode(structure, &bytes, &size));
    save(stem, "structure", bytes, size);
    sst_structure_free(structure);
    sst_utterance_free(utterance);
    sst_frames_free(frames);
}

int main(int argc, char **argv) {
    if (argc != 2)
        return EXIT_FAILURE;
    synth_speech *speech = synth_say(WORDS, &synth_man);
    sst_labels *phones = phones_of(speech);
    write_scale(argv[1]);
    write_training(argv[1], speech, phones);
    write_structure(argv[1], speech, phones);
    sst_labels_free(phones);
    synth_free(speech);
    return EXIT_SUCCESS;
}
