/* Stored objects. The input lacks its checksum, which is added here, so that changes get past it.
 * Whatever is accepted must be usable, and must be accepted again once it is encoded. */
#include "input.h"

#include <speechstruct/trainer.h>

#include <math.h>

static uint32_t crc32(const uint8_t *bytes, size_t size) {
    uint32_t crc = UINT32_MAX;
    for (size_t i = 0; i < size; i++) {
        crc ^= bytes[i];
        for (int bit = 0; bit < 8; bit++)
            crc = crc >> 1 ^ (0xedb88320U & -(crc & 1));
    }
    return ~crc;
}

static void use_model(const sst_model *model) {
    float samples[800];
    for (int i = 0; i < 800; i++)
        samples[i] = (float)(i % 61) / 61;
    sst_tracker_options options;
    sst_tracker_options_init(&options, sizeof options);
    options.model = model;
    sst_tracker *tracker;
    sst_tracks *tracks = NULL;
    if (sst_tracker_new(&tracker, 8000, &options) == SST_OK)
        sst_tracker_run(tracker, samples, 800, &tracks);
    sst_tracks_free(tracks);
    sst_tracker_free(tracker);
}

static void use_trainer(const sst_trainer *trainer) {
    use_model(sst_trainer_model(trainer));
}

static void use_statistics(const sst_statistics *statistics) {
    sst_trainer *trainer;
    require(sst_trainer_new(&trainer, NULL, NULL) == SST_OK);
    sst_trainer_update(trainer, statistics);
    sst_trainer_free(trainer);
}

static void use_structure(const sst_structure *structure) {
    require(!isnan(sst_structure_distances(structure)[1]));
}

/* Three phones, said eight times each. */
static sst_learner *make_learner(void) {
    static const char *const phones[] = {"a", "i", "u"};
    float values[24];
    sst_interval intervals[24];
    for (int t = 0; t < 24; t++) {
        values[t] = (float)(t % 3 * (t % 3) * 20 + t * t % 7);
        intervals[t] = (sst_interval){t / 100.0, (t + 1) / 100.0, phones[t % 3]};
    }
    sst_frames *frames;
    sst_labels *labels;
    sst_learner *learner;
    require(sst_frames_new(&frames, values, NULL, 24, 1, 0.01, "one") == SST_OK);
    require(sst_labels_new(&labels, intervals, 24) == SST_OK);
    require(sst_learner_new(&learner) == SST_OK);
    require(sst_learner_add(learner, frames, labels) == SST_OK);
    sst_labels_free(labels);
    sst_frames_free(frames);
    return learner;
}

static void use_scale(const sst_scale *scale) {
    require(sst_scale_cross_validation(scale)->events > 2);
}

#define TRY_DECODING(type)                                                                         \
    do {                                                                                           \
        sst_##type *first, *second;                                                                \
        void *again;                                                                               \
        size_t again_size;                                                                         \
        if (sst_##type##_decode(&first, bytes, size) != SST_OK)                                    \
            break;                                                                                 \
        use_##type(first);                                                                         \
        require(sst_##type##_encode(first, &again, &again_size) == SST_OK);                        \
        require(sst_##type##_decode(&second, again, again_size) == SST_OK);                        \
        free(again);                                                                               \
        sst_##type##_free(first);                                                                  \
        sst_##type##_free(second);                                                                 \
    } while (0)

static void decode(const uint8_t *bytes, size_t size) {
    TRY_DECODING(model);
    TRY_DECODING(trainer);
    TRY_DECODING(statistics);
    TRY_DECODING(structure);
    TRY_DECODING(scale);
}

#define SAVE_SEED(type)                                                                            \
    do {                                                                                           \
        void *bytes;                                                                               \
        size_t size;                                                                               \
        require(sst_##type##_encode(type, &bytes, &size) == SST_OK);                               \
        as_file("corpus/" #type, bytes, size - sizeof(uint32_t));                                  \
        free(bytes);                                                                               \
    } while (0)

static void save_training_seeds(void) {
    float buzz[8000] = {0};
    for (int i = 2; i < 8000; i++)
        buzz[i] = (i % 64 == 2 ? 0.1F : 0) + 1.7F * buzz[i - 1] - 0.93F * buzz[i - 2];
    sst_trainer *trainer;
    sst_statistics *statistics;
    sst_tracker *tracker;
    sst_tracker_options options;
    sst_tracker_options_init(&options, sizeof options);
    require(sst_trainer_new(&trainer, NULL, NULL) == SST_OK);
    options.model = sst_trainer_model(trainer);
    require(sst_statistics_new(&statistics, trainer) == SST_OK);
    require(sst_tracker_new(&tracker, 8000, &options) == SST_OK);
    require(sst_tracker_set_statistics(tracker, statistics) == SST_OK);
    require(sst_tracker_push(tracker, buzz, 8000) == SST_OK);
    require(sst_tracker_finish(tracker) == SST_OK);
    SAVE_SEED(trainer);
    SAVE_SEED(statistics);
    sst_tracker_free(tracker);
    sst_statistics_free(statistics);
    sst_trainer_free(trainer);
}

/* The seeds are made here, so that they are always of the newest formats. */
int LLVMFuzzerInitialize(int *count, char ***arguments) {
    (void)count, (void)arguments;
    sst_model *base, *model;
    require(sst_model_new(&base, NULL) == SST_OK);
    const sst_target target = {.phone = "a", .frequency = {700, 1200}};
    require(sst_model_with_targets(&model, base, &target, 1) == SST_OK);
    SAVE_SEED(model);
    save_training_seeds();
    sst_structure *structure;
    const char *const events[] = {"a", "i", "u"};
    const double distances[] = {0, 1, 2, 1, 0, 2, 2, 2, 0};
    require(sst_structure_from_distances(&structure, events, distances, 3) == SST_OK);
    SAVE_SEED(structure);
    sst_structure_free(structure);
    sst_learner *learner = make_learner();
    sst_scale *scale;
    require(sst_scale_learn(&scale, (const sst_learner *[]){learner, learner}, NULL, 2, NULL) ==
            SST_OK);
    SAVE_SEED(scale);
    sst_scale_free(scale);
    sst_learner_free(learner);
    sst_model_free(model);
    sst_model_free(base);
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    uint32_t crc = crc32(data, size);
    uint8_t *bytes = malloc(size + sizeof crc);
    require(bytes != NULL);
    memcpy(bytes, data, size);
    memcpy(bytes + size, &crc, sizeof crc);
    decode(bytes, size + sizeof crc);
    free(bytes);
    return 0;
}
