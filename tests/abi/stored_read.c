/* Usage: stored-read STEM
 * Prints the values in one release's stored files. Nothing here depends on how they were computed.
 */
#include <speechstruct/speechstruct.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static char bytes[1 << 20];

/* Gives 0 for a missing file, which no decoder accepts. */
static size_t load(const char *stem, const char *kind) {
    char path[4096];
    snprintf(path, sizeof path, "%s.%s", stem, kind);
    FILE *file = fopen(path, "rb");
    size_t size = file ? fread(bytes, 1, sizeof bytes, file) : 0;
    if (file)
        fclose(file);
    return size;
}

static void print(const char *name, const double *values, size_t count) {
    printf("  %s", name);
    for (size_t i = 0; i < count; i++)
        printf(" %.12g", values[i]);
    putchar('\n');
}

static void print_model(const sst_model *model) {
    const sst_codebook_options *codebook = sst_model_codebook(model);
    size_t resonances = codebook->resonance_count;
    printf("model of %zu cepstra to %g Hz, %zu x %zu levels\n", codebook->cepstrum_count,
           codebook->band, codebook->frequency_levels, codebook->bandwidth_levels);
    print("lowest", codebook->lowest_frequency, resonances);
    print("highest", codebook->highest_frequency, resonances);
    for (size_t state = 0; state < sst_model_state_count(model); state++) {
        const sst_target *target = sst_model_target(model, state);
        printf("state \"%s\"\n", target->phone);
        print("target", target->frequency, resonances);
        print("rate", target->rate, resonances);
        print("step", target->step_sd, resonances);
    }
}

static void print_training(const sst_trainer *trainer, const sst_statistics *statistics) {
    const sst_pass *pass = sst_trainer_pass(trainer);
    printf("trainer of %zu states after %zu iterations, with statistics of %" PRIu64 " frames\n",
           sst_model_state_count(sst_trainer_model(trainer)), pass->iterations,
           sst_statistics_frame_count(statistics));
    print("bound", &pass->bound, 1);
}

static void print_structure(const sst_structure *structure) {
    size_t count = sst_structure_count(structure);
    const sst_structure_method *method = sst_structure_settings(structure);
    printf("structure of %s; %zu features to %g Hz, without \"%s\"\n", method->features,
           method->dimension, method->band_high, sst_structure_omitted(structure, 0, NULL));
    for (size_t i = 0; i < count; i++) {
        printf("event \"%s\" of %zu tokens\n", sst_structure_events(structure)[i],
               sst_structure_tokens(structure)[i]);
        print("edges", sst_structure_distances(structure) + i * count, count);
        print("second stream", sst_structure_stream(structure, 1) + i * count, count);
        print("low", sst_structure_bootstrap(structure)->low + i * count, count);
        print("high", sst_structure_bootstrap(structure)->high + i * count, count);
    }
}

/* The first release has no scale. */
static int print_scale(const char *stem) {
    sst_scale *scale = NULL;
    size_t size = load(stem, "scale");
    if (size == 0 || sst_scale_decode(&scale, bytes, size))
        return size > 0;
    const sst_scale_accuracy *accuracy = sst_scale_cross_validation(scale);
    printf("scale of %zu speakers and %zu events\n", accuracy->speakers, accuracy->events);
    print("error", &accuracy->error, 1);
    sst_scale_free(scale);
    return 0;
}

int main(int argc, char **argv) {
    if (argc != 2)
        return EXIT_FAILURE;
    sst_model *model = NULL;
    sst_trainer *trainer = NULL;
    sst_statistics *statistics = NULL;
    sst_structure *structure = NULL;
    int failed = sst_model_decode(&model, bytes, load(argv[1], "model")) ||
                 sst_trainer_decode(&trainer, bytes, load(argv[1], "trainer")) ||
                 sst_statistics_decode(&statistics, bytes, load(argv[1], "statistics")) ||
                 sst_structure_decode(&structure, bytes, load(argv[1], "structure"));
    if (!failed) {
        print_model(model);
        print_training(trainer, statistics);
        print_structure(structure);
        /* The statistics must still belong to the trainer's next pass. */
        failed = sst_trainer_update(trainer, statistics) != SST_OK || print_scale(argv[1]);
    }
    if (failed)
        fprintf(stderr, "%s: %s\n", argv[1], sst_error_message());
    sst_structure_free(structure);
    sst_statistics_free(statistics);
    sst_trainer_free(trainer);
    sst_model_free(model);
    return failed;
}
