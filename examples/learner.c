/* Compares a learner's vowels with a teacher's, and lists them from the most distorted to the
 * least. The two may differ in age, sex and microphone, which change a structure little.
 *
 *     learner teacher/s01.wav teacher/s02.wav ... -- learner/s01.wav learner/s02.wav ...
 *
 * The recordings need phone labels in ARPAbet.
 */
#include "recordings.h"

#include <speechstruct/comparison.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char MONOPHTHONGS[] = "AA|AE|AH|AO|EH|ER|IH|IY|UH|UW";

static sst_status structuralise(char **paths, int count, sst_structure **structure) {
    sst_selection *vowels = NULL;
    sst_utterance *utterance = NULL;
    sst_status status = sst_selection_new(&vowels, 1);
    if (status == SST_OK)
        status = sst_selection_add_pattern(vowels, MONOPHTHONGS, NULL);
    if (status == SST_OK)
        status = read_utterance(paths, count, vowels, &utterance);
    if (status == SST_OK)
        status = sst_structure_new(structure, utterance, NULL);
    sst_utterance_free(utterance);
    sst_selection_free(vowels);
    return status;
}

static sst_status advise(const sst_structure *teacher, const sst_structure *learner) {
    /* A learner may simply speak less distinctly, so compare the shapes and not the sizes. */
    sst_comparison_options options;
    sst_comparison_options_init(&options, sizeof options);
    options.equalise_sizes = 1;
    const sst_structure *both[] = {teacher, learner};
    sst_comparison *comparison = NULL;
    double distortions[10]; /* one for each monophthong */
    size_t ranking[10];
    sst_status status = sst_comparison_new(&comparison, both, 2, &options);
    if (status == SST_OK)
        status = sst_comparison_distortions(comparison, 0, 1, distortions, ranking);
    if (status == SST_OK) {
        printf("distance %.4f\n", sst_comparison_distance(comparison, 0, 1));
        for (size_t i = 0; i < sst_comparison_event_count(comparison); i++)
            printf("%s %.4f\n", sst_comparison_events(comparison)[ranking[i]],
                   distortions[ranking[i]]);
        const char *name;
        for (size_t i = 0, lacking; (name = sst_comparison_omitted(comparison, i, &lacking)); i++)
            printf("%s was not said by the %s\n", name, lacking == 0 ? "teacher" : "learner");
    }
    sst_comparison_free(comparison);
    return status;
}

int main(int argc, char **argv) {
    int split = 1;
    while (split < argc && strcmp(argv[split], "--") != 0)
        split++;
    if (split == 1 || split >= argc - 1) {
        fprintf(stderr, "usage: %s TEACHER_AUDIO... -- LEARNER_AUDIO...\n", argv[0]);
        return 2;
    }
    sst_structure *teacher = NULL, *learner = NULL;
    sst_status status = structuralise(argv + 1, split - 1, &teacher);
    if (status == SST_OK)
        status = structuralise(argv + split + 1, argc - split - 1, &learner);
    if (status == SST_OK)
        status = advise(teacher, learner);
    if (status != SST_OK)
        fprintf(stderr, "%s\n", sst_error_message());
    sst_structure_free(teacher);
    sst_structure_free(learner);
    return status == SST_OK ? EXIT_SUCCESS : EXIT_FAILURE;
}
