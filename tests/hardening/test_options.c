/* A program built against an older header passes a shorter options struct. Here it ends at a page
 * that cannot be touched, so that one byte read or written past it is a crash. */
#include "hardening/material.h"
#include "unit/runner.h"

#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

/* Defines use_x(), which fills `size` bytes as an older caller would, claims `claimed`, and makes
 * a call with those options. */
#define USER(x, type, call, release)                                                               \
    static sst_status use_##x(void *options, size_t size, size_t claimed) {                        \
        type *made = NULL; /* NOLINT(bugprone-macro-parentheses) */                                \
        sst_##x##_options_init(options, size);                                                     \
        ck_assert_uint_eq(*(size_t *)options, size);                                               \
        *(size_t *)options = claimed;                                                              \
        sst_status status = (call);                                                                \
        release(made);                                                                             \
        return status;                                                                             \
    }
#define FILE_NAMED(name) path_in((char[PATH_BYTES]){0}, given.folder, name)
#define DISTANCES sst_structure_distances(given.structure), sst_structure_count(given.structure)

static sst_status learn_scale(sst_scale **scale, const sst_scale_options *options) {
    sst_learner *learner;
    ck_assert_ok(sst_learner_new(&learner));
    for (int repeat = 0; repeat < 4; repeat++)
        ck_assert_ok(sst_learner_add(learner, given.frames, given.phones));
    sst_status status =
        sst_scale_learn(scale, (const sst_learner *[]){learner, learner}, NULL, 2, options);
    sst_learner_free(learner);
    return status;
}

// clang-format off
USER(frontend, sst_frontend, sst_frontend_new(&made, 16000, options), sst_frontend_free)
USER(codebook, sst_codebook, sst_codebook_new(&made, options), sst_codebook_free)
USER(model, sst_model, sst_model_new(&made, options), sst_model_free)
USER(tracker, sst_tracker, sst_tracker_new(&made, 16000, options), sst_tracker_free)
USER(trainer, sst_trainer, sst_trainer_new(&made, NULL, options), sst_trainer_free)
USER(vowels, sst_vowels, sst_vowels_new(&made, options), sst_vowels_free)
USER(structure, sst_structure, sst_structure_new(&made, given.utterance, options),
     sst_structure_free)
USER(realign, sst_labels, sst_realign(&made, (const sst_frames *[]){given.frames},
     (const sst_labels *[]){given.phones}, 1, options), sst_labels_free)
USER(tree, sst_tree, sst_tree_new(&made, DISTANCES, options), sst_tree_free)
USER(chart, void, sst_chart_fit(DISTANCES, 2, options, (double[6]){0}, NULL), free)
USER(comparison, sst_comparison, sst_comparison_new(&made,
     (const sst_structure *[]){given.structure, given.structure}, 2, options), sst_comparison_free)
USER(scale, sst_scale, learn_scale(&made, options), sst_scale_free)
USER(audio, sst_audio, sst_audio_open(&made, FILE_NAMED("speech.wav"), options), sst_audio_free)
USER(annotation, sst_annotation, sst_annotation_read(&made, FILE_NAMED("htk.lab"), options),
     sst_annotation_free)

#define KIND(x) {#x, sizeof(sst_##x##_options), use_##x}
static const struct kind {
    const char *name;
    size_t size;
    sst_status (*use)(void *options, size_t size, size_t claimed);
} kinds[] = {
    KIND(frontend), KIND(codebook), KIND(model), KIND(tracker), KIND(vowels), KIND(structure),
    KIND(realign), KIND(tree), KIND(chart), KIND(comparison), KIND(audio), KIND(annotation),
    KIND(trainer), KIND(scale),
};
// clang-format on

static char *before_a_forbidden_page(void) {
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    char *pages = mmap(NULL, 2 * page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    ck_assert(pages != MAP_FAILED && mprotect(pages + page, page, PROT_NONE) == 0);
    return pages + page;
}

START_TEST(every_shorter_struct_is_accepted) {
    const struct kind *kind = kinds + _i;
    char *end = before_a_forbidden_page();
    for (size_t size = sizeof size; size <= kind->size; size += sizeof size)
        ck_assert_msg(kind->use(end - size, size, size) == SST_OK, "%s, %zu bytes: %s", kind->name,
                      size, sst_error_message());
}
END_TEST

START_TEST(an_unset_or_newer_struct_is_refused) {
    const struct kind *kind = kinds + _i;
    size_t newer = kind->size + sizeof(double);
    char *options = before_a_forbidden_page() - newer;
    ck_assert_msg(kind->use(options, kind->size, 0) == SST_ERROR_ARGUMENT, "%s", kind->name);
    ck_assert_msg(kind->use(options, newer, newer) == SST_ERROR_ARGUMENT, "%s", kind->name);
}
END_TEST

START_TEST(an_older_struct_sets_what_it_has_and_the_rest_are_defaults) {
    sst_frontend_options options = {.window = 0.1, .shift = 0.1};
    sst_frontend_options_init(&options, offsetof(sst_frontend_options, window));
    options.order = 7;
    sst_frontend *frontend = NULL;
    ck_assert_ok(sst_frontend_new(&frontend, 16000, &options));
    ck_assert_int_eq(sst_frontend_settings(frontend)->order, 7);
    ck_assert_double_eq(sst_frontend_settings(frontend)->window, 0.025);
    ck_assert_double_eq(options.window, 0.1);
    sst_frontend_free(frontend);
}
END_TEST

Suite *unit_suite(void) {
    Suite *suite = suite_create("options");
    TCase *options = unit_case(suite, "options");
    tcase_add_unchecked_fixture(options, material_make, material_free);
    tcase_add_loop_test(options, every_shorter_struct_is_accepted, 0, COUNT(kinds));
    tcase_add_loop_test(options, an_unset_or_newer_struct_is_refused, 0, COUNT(kinds));
    tcase_add_test(options, an_older_struct_sets_what_it_has_and_the_rest_are_defaults);
    return suite;
}
