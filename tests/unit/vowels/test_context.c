#include "unit/vowels/suite.h"
#include "vtr/tracks.h"

/* "pin, see Ned annoy two", whose last word is spelt as a pause may be. */
static const sst_interval phones[] = {{0, 0.05, "P"},     {0.05, 0.15, "IH1"}, {0.15, 0.2, "N"},
                                      {0.2, 0.3, "sp"},   {0.3, 0.35, "S"},    {0.35, 0.45, "IY1"},
                                      {0.45, 0.5, "N"},   {0.5, 0.56, "EH1"},  {0.56, 0.6, "D"},
                                      {0.6, 0.65, "AH0"}, {0.65, 0.7, "N"},    {0.7, 0.85, "AY1"},
                                      {0.85, 0.9, "T"},   {0.9, 0.98, "UW2"}};
static const sst_interval words[] = {{0, 0.2, "pin"},      {0.2, 0.3, ""},
                                     {0.3, 0.45, "see"},   {0.45, 0.6, "Ned"},
                                     {0.6, 0.85, "annoy"}, {0.85, 0.98, "noise"}};

static sst_vowels *with_rules(const sst_vowel_rule *rules, size_t count) {
    sst_vowels_options options;
    sst_vowels_options_init(&options, sizeof options);
    options.rules = rules;
    options.rule_count = count;
    sst_vowels *vowels;
    sst_labels *tiers[3];
    ck_assert_ok(sst_vowels_new(&vowels, &options));
    ck_assert_ok(sst_labels_new(&tiers[0], phones, COUNT(phones)));
    ck_assert_ok(sst_labels_new(&tiers[1], words, COUNT(words)));
    ck_assert_ok(sst_labels_new(&tiers[2], &(sst_interval){0.3, 1, "reading"}, 1));
    const sst_field_source sources[] = {{"style", tiers[2], NULL}, {"age", NULL, "34"}};
    sst_vowel_tier tier = {sizeof tier, "a.wav", "Ann",   tiers[0],
                           tiers[1],    "ann/a", sources, .source_count = 2};
    ck_assert_ok(sst_vowels_add_speaker(vowels, &tier));
    for (size_t i = 0; i < 3; i++)
        sst_labels_free(tiers[i]);
    sst_tracks *tracks = ramp_tracks(0, FRAMES);
    tracks->frequencies[4 * 70] = 990; /* in the consonant's shadow */
    tracks->frequencies[4 * 74] = 900;
    tracks->frequencies[4 * 80] = 950;
    tracks->statuses[80] = SST_FRAME_INFERRED;
    finish_with(vowels, tracks);
    return vowels;
}

START_TEST(a_token_knows_its_words) {
    static const struct {
        const char *identifier, *previous_word, *next_word, *style;
        sst_vowel_place place;
        int syllable, syllables;
    } expected[] = {{"ann/a:50", "", "", "", SST_PLACE_MEDIAL, 1, 1},
                    {"ann/a:350", "", "Ned", "reading", SST_PLACE_FINAL, 1, 1},
                    {"ann/a:500", "see", "annoy", "reading", SST_PLACE_MEDIAL, 1, 1},
                    {"ann/a:600", "Ned", "noise", "reading", SST_PLACE_INITIAL, 1, 2},
                    {"ann/a:700", "Ned", "noise", "reading", SST_PLACE_FINAL, 2, 2}};
    sst_vowels *vowels = with_rules(NULL, 0);
    for (size_t i = 0; i < COUNT(expected); i++) {
        const sst_vowel *vowel = sst_vowels_get(vowels, i);
        ck_assert_str_eq(vowel->identifier, expected[i].identifier);
        ck_assert_str_eq(vowel->previous_word, expected[i].previous_word);
        ck_assert_str_eq(vowel->next_word, expected[i].next_word);
        ck_assert_str_eq(vowel->fields[0].text, expected[i].style);
        ck_assert_str_eq(vowel->fields[1].text, "34");
        ck_assert_int_eq(vowel->place, expected[i].place);
        ck_assert_int_eq(vowel->syllable, expected[i].syllable);
        ck_assert_int_eq(vowel->syllable_count, expected[i].syllables);
    }
    ck_assert_str_eq(sst_vowels_get(vowels, 3)->ipa, "ə");
    sst_vowels_free(vowels);
}
END_TEST

START_TEST(kaldi_shows_words_without_a_tier_and_twins_get_two_names) {
    const sst_interval marked[] = {
        {0, 0.1, "AH0_S"}, {0.1, 0.2, "B_B"}, {0.2, 0.2, "IY1_I"}, {0.2, 0.3, "ER0_E"}};
    sst_vowels *vowels = measured(marked, COUNT(marked), ramp_tracks(0, FRAMES));
    ck_assert_int_eq(sst_vowels_get(vowels, 0)->place, SST_PLACE_WHOLE);
    ck_assert_int_eq(sst_vowels_get(vowels, 2)->place, SST_PLACE_FINAL);
    ck_assert_int_eq(sst_vowels_get(vowels, 2)->syllable, 2);
    ck_assert_str_eq(sst_vowels_get(vowels, 1)->identifier, "a.wav:Ann:200");
    ck_assert_str_eq(sst_vowels_get(vowels, 2)->identifier, "a.wav:Ann:200-2");
    sst_vowels_free(vowels);
}
END_TEST

/* Which of IH, IY, EH, AH, AY and UW each rule takes. */
static const struct {
    sst_vowel_rule rule;
    const char *taken;
} conditions[] = {{{.next = "nasal"}, "x..x.."},
                  {{.next = "#nasal"}, ".x...."},
                  {{.next = "#"}, ".x..xx"},
                  {{.next = "! N, M"}, ".xx.xx"},
                  {{.previous = "voiceless+stop"}, "x....x"},
                  {{.vowel = "ih iy", .previous = "s"}, ".x...."},
                  {{.vowel = "ə EH1"}, "..xx.."},
                  {{.vowel = "high", .stress = "0 1"}, "xx...."},
                  {{.word = "ned PIN"}, "x.x..."},
                  {{.vowel = "nasel"}, "......"}};

START_TEST(a_rule_takes_the_vowels_that_meet_it) {
    sst_vowel_rule rule = conditions[_i].rule;
    rule.recode = "x";
    sst_vowels *vowels = with_rules(&rule, 1);
    char taken[7] = "";
    for (size_t i = 0; i < 6; i++)
        taken[i] = *sst_vowels_get(vowels, i)->symbol == 'x' ? 'x' : '.';
    ck_assert_str_eq(taken, conditions[_i].taken);
    sst_vowels_free(vowels);
}
END_TEST

START_TEST(the_first_rule_wins_and_a_point_follows_a_recoding) {
    const sst_vowel_rule rules[] = {{.vowel = "PIN", .point = SST_POINT_FRACTION, .fraction = 0.25},
                                    {.vowel = "IH", .next = "nasal", .recode = "PIN"},
                                    {.vowel = "IH", .recode = "KIT", .point = SST_POINT_F2_MAX}};
    sst_vowels *vowels = with_rules(rules, COUNT(rules));
    const sst_vowel *vowel = sst_vowels_get(vowels, 0);
    ck_assert_str_eq(vowel->symbol, "PIN");
    ck_assert_str_eq(vowel->phone, "IH1");
    ck_assert_double_eq_tol(vowel->frequencies[0], ramp(0.075, 0), 1e-3);
    ck_assert_double_eq_tol(sst_vowels_get(vowels, 1)->times[0], 0.4, 1e-9);
    sst_vowels_free(vowels);
}
END_TEST

START_TEST(fave_has_a_point_for_each_vowel) {
    size_t count;
    const sst_vowel_rule *rules = sst_fave_rules(&count);
    sst_vowels *vowels = with_rules(rules, count);
    ck_assert_double_eq_tol(sst_vowels_get(vowels, 2)->times[0], 0.52, 1e-9);
    ck_assert_double_eq_tol(sst_vowels_get(vowels, 4)->times[0], 0.745, 1e-9);
    ck_assert_float_eq(sst_vowels_get(vowels, 4)->frequencies[0], 900);
    ck_assert_double_eq_tol(sst_vowels_get(vowels, 5)->times[0], 0.9, 1e-9);
    sst_vowels_free(vowels);
}
END_TEST

void add_context_tests(Suite *suite) {
    TCase *tests = unit_case(suite, "context");
    tcase_add_test(tests, a_token_knows_its_words);
    tcase_add_test(tests, kaldi_shows_words_without_a_tier_and_twins_get_two_names);
    tcase_add_loop_test(tests, a_rule_takes_the_vowels_that_meet_it, 0, COUNT(conditions));
    tcase_add_test(tests, the_first_rule_wins_and_a_point_follows_a_recoding);
    tcase_add_test(tests, fave_has_a_point_for_each_vowel);
}
