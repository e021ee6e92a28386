#include "phones/alphabets.h"
#include "unit/runner.h"

#include <stdio.h>
#include <stdlib.h>

/* One label a second, from labels between spaces. */
static sst_labels *tier_of(const char *text) {
    char *copy = strdup(text), *place;
    sst_interval intervals[100];
    size_t count = 0;
    for (char *word = strtok_r(copy, " ", &place); word;
         word = strtok_r(NULL, " ", &place), count++)
        intervals[count] = (sst_interval){(double)count, (double)count + 1, word};
    sst_labels *tier;
    ck_assert_ok(sst_labels_new(&tier, intervals, count));
    free(copy);
    return tier;
}

static const struct {
    const char *alphabet, *labels, *kinds; /* v, c, p, n and u, as the kinds' names start */
} TIERS[] = {
    {"arpabet", "DH AH0 V Y UW1 Q AA1 sp {LG} IY1_E", "cvccvcvpnv"},
    {"arpabet", "h# y ux q ax-h tcl en axr epi", "pcvcvccvp"},
    {"arpabet", "{B_TRANS} aen n own tq IVER VOCNOISE eng AP SP", "pvcvcnncnp"},
    {"ipa", "ʃ y t aj ɫ̩ ɛ̃ ŋ i̯ ˈɑː tʃ ã w spn [noise] [e] ɹ̩", "cvcvcvccvcvcnnvv"},
    {"ipa", "\\ct \\tf \\sw d a\\:f \\ng \\'1\\ef \\|1 o\\~^", "vcvcvcvcv"},
    {"ipa", "m a˥˩ tɕʰ ow˧˥ n ə˨˩ˀ hello", "cvcvcvu"},
    {"x-sampa", "# O/ t A/ d U~/ R e H i + @@ 9 Z a~ *", "pvcvcvcvcvpnvcvn"},
    {"x-sampa", "h V t Q t_h {I r\\ 3:` n= i_^ a_~ t_S @U <p:>", "cvcvcvcvccvcvp"},
    {"x-sampa", "ddz a tt E1 LL O ttS u", "cvcvcvcv"},
    {"german-sampa", "Q aI n Q a6 C t Y pf 6 Q E:6", "cvccvccvcvcv"},
    {"czech-sampa", "t Q\\ i P\\ o_u t_s a_u J\\ e:", "ccvcvcvcv"},
    {"disc", "$ T @ d 1 n # l 5 _ 4 P", "vcvcvcvcvcvc"},
    {"pinyin", "m a1 zh ong3 q v4 y ian2 sh iii5", "cvcvcvcvcv"},
    {"pinyin", "n ǐ h ǎo zh ōng x üé", "cvcvcvcv"},
    {"jyutping", "gw ong2 d ung1 w aa2 s ap6 j yut6", "cvcvcvcvcv"},
    {"julius", "sil y a ky o: N sh I cl t e", "pcvcvccvccv"},
    {"festival-russian", "b y v aa ll ay sch ur r yy pau", "cvcvcvcvcvp"},
    {"mrpa", "dh @ y ii b @@ d uh ng e@", "cvcvcvcvcv"},
    {"globalphone-french", "O V AE D E~ N EU L y", "vcvcvcvcv"},
    {"lia", "bb on jj ou rr an yy in", "cvcvcvcv"},
    {"americanist", "y a š i y ə č u y ə y a y u", "cvcvcvcvcvcvcv"},
    {"lexique", "b § Z u R v 5 8 i", "cvcvccvcv"},
    {"disc", "= W1 t |1 n @0 + &1", "cvcvcvcv"},
    {"ipa", "s z̩˥ ʈʂʰ ʐ̩˧˥ gb a", "cvcvcv"},
    {"globalphone-german", "b el t etu C oel ng atu", "cvcvcvcv"},
    {"globalphone-spanish", "l a+ V o rf e+", "cvcvcv"},
    {"cgn", "t E+ t h Y+ s", "cvccvc"},
    {"hillenbrand", "ah sil aw sil oa sil uh", "vpvpvpv"},
    {"x-sampa", "t O/ laugh gb a dummy", "cvnnvn"},
    {"ipa-tones", "m ə1 ŋ a3 ʂ u214 ɕ i2", "cvcvcvcv"},
    {"x-sampa-tones", "m @1 N a3 s` u4 S E3", "cvcvcvcv"},
};

START_TEST(each_alphabet_is_recognised_and_read) {
    sst_labels *tier = tier_of(TIERS[_i].labels);
    sst_alphabet found;
    ck_assert_ok(sst_labels_alphabet(tier, &found));
    ck_assert_str_eq(sst_alphabet_name(found), TIERS[_i].alphabet);
    char kinds[100] = "";
    for (size_t i = 0; i < sst_labels_count(tier); i++) {
        const char *label = sst_labels_intervals(tier)[i].text;
        kinds[i] = *sst_phone_kind_name(sst_phone_read(label, found).kind);
        ck_assert_int_eq(sst_phone_is_pause(label, found), kinds[i] == 'p' || kinds[i] == 'n');
    }
    ck_assert_str_eq(kinds, TIERS[_i].kinds);
    sst_labels_free(tier);
}
END_TEST

START_TEST(every_symbol_of_every_table_is_sound_ipa) {
    for (size_t a = 0; a < SST_ALPHABET_COUNT; a++) {
        char *copy = strdup(sst_phone_sets[a].table), *place;
        for (char *key = strtok_r(copy, " ", &place); key; key = strtok_r(NULL, " ", &place)) {
            char *ipa = strchr(key + 1, '=');
            *ipa++ = '\0';
            sst_phone phone = sst_phone_read(key, (sst_alphabet)a);
            ck_assert_str_eq(phone.ipa, ipa);
            ck_assert_msg(phone.classes & sst_phone_class(sst_phone_kind_name(phone.kind)), "%s",
                          key);
        }
        free(copy);
    }
}
END_TEST

START_TEST(labels_are_taken_apart) {
    static const char *const cases[][3] = {
        /* symbol, stress, tone, IPA */
        {"arpabet", "AH0", "AH 0  ə"},     {"arpabet", "AH1_B", "AH 1  ʌ"},
        {"arpabet", "ER0", "ER 0  ɚ"},     {"arpabet", " er ", "er -1  ɝ"},
        {"pinyin", "a1", "a -1 1 a"},      {"pinyin", "a3", "a -1 3 a"},
        {"pinyin", "iǎo", "iao -1 3 jau"}, {"ipa", "ˈaː˥˩", "aː 1 ˥˩ aː"},
        {"ipa", "a1", "a 1  a"},           {"ipa", "a51", "a -1 51 a"},
        {"ipa-tones", "a1", "a -1 1 a"},   {"sampa", "91", "9 1  œ"},
        {"sampa", "a:_3", "a: -1 3 aː"},   {"sampa", "n_0", "n_0 -1  n̥"},
        {"sampa", "a6", "a6 -1  aɐ"},      {"praat", "\\o/\\:f", "\\o/\\:f -1  øː"},
        {"disc", "2", "2 -1  aɪ"},         {"auto", "IY1", "IY 1  i"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        sst_alphabet alphabet;
        ck_assert_ok(sst_alphabet_find(cases[i][0], &alphabet));
        sst_phone phone = sst_phone_read(cases[i][1], alphabet);
        char parts[200];
        snprintf(parts, sizeof parts, "%.*s %d %s %s", (int)phone.symbol_length, phone.symbol,
                 phone.stress, phone.tone, phone.ipa);
        ck_assert_str_eq(parts, cases[i][2]);
    }
}
END_TEST

START_TEST(classes_hold_the_phones_that_textbooks_give_them) {
    static const char *const cases[][2] = {
        {"nasal", "M N NG "},
        {"voiceless", "CH F HH K P S SH T TH "},
        {"Affricate", "CH JH "},
        {"sibilant", "CH JH S SH Z ZH "},
        {"sonorant", "L M N NG R W Y "},
        {"velar", "G K NG "},
        {"labial", "B F M P V W "},
        {"diphthong", "AW AY EY OW OY "},
        {"high", "IH IY UH UW "},
        {"r-coloured", "ER "},
    };
    sst_labels *all =
        tier_of("AA AE AH AO AW AY B CH D DH EH ER EY F G HH IH IY JH K L M N NG OW OY "
                "P R S SH T TH UH UW V W Y Z ZH sil");
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char members[200] = "";
        for (size_t p = 0; p < sst_labels_count(all); p++) {
            const char *label = sst_labels_intervals(all)[p].text;
            if (sst_phone_read(label, SST_ALPHABET_ARPABET).classes & sst_phone_class(cases[i][0]))
                snprintf(members + strlen(members), 5, "%s ", label);
        }
        ck_assert_str_eq(members, cases[i][1]);
    }
    ck_assert(sst_phone_read("a~:", SST_ALPHABET_XSAMPA).classes & sst_phone_class("nasalised"));
    ck_assert(sst_phone_read("d̥", SST_ALPHABET_IPA).classes & sst_phone_class("voiceless"));
    ck_assert_uint_eq(sst_phone_class("tasty"), 0);
    sst_labels_free(all);
}
END_TEST

START_TEST(a_corpus_settles_what_one_word_leaves_in_doubt) {
    sst_inventory *inventory;
    sst_labels *word = tier_of("b y v aa l"),
               *more = tier_of("pp ae rr ay sch ii tt ur xyzzy xyzzy %%");
    char text[200];
    ck_assert_ok(sst_inventory_new(&inventory));
    ck_assert_ok(sst_inventory_add(inventory, word));
    sst_alphabet found = sst_inventory_alphabet(inventory, text, sizeof text);
    ck_assert_int_eq(sst_phone_read("y", found).kind, SST_PHONE_VOWEL);
    ck_assert_ptr_nonnull(strstr(text, "\"y\" is a vowel, but they fit arpabet too"));
    ck_assert_ok(sst_inventory_add(inventory, more));
    ck_assert_int_eq(sst_inventory_alphabet(inventory, text, sizeof text), SST_ALPHABET_RUSSIAN);
    ck_assert_str_eq(text, "");
    ck_assert_uint_eq(sst_inventory_unknown(inventory, SST_ALPHABET_RUSSIAN, text, sizeof text), 2);
    ck_assert_str_eq(text, "\"xyzzy\" (2), \"%%\" (1)");
    sst_labels_set_alphabet(word, SST_ALPHABET_ARPABET);
    ck_assert_ok(sst_labels_alphabet(word, &found));
    ck_assert_int_eq(found, SST_ALPHABET_ARPABET);
    sst_labels_free(word);
    sst_labels_free(more);
    sst_inventory_free(inventory);
}
END_TEST

START_TEST(other_alphabets_do_not_take_arpabets_targets) {
    static const char *const cases[][2] = {{"S", "sh"}, {"T", "th"}, {"D", "dh"}, {"E1", "eh"},
                                           {"Z", "zh"}, {"s", "s"},  {"j", "y"},  {"N", "ng"},
                                           {"V", "ah"}, {"y", "?"},  {"R", "?"},  {"<p:>", ""}};
    sst_model *model;
    ck_assert_ok(sst_model_new(&model, NULL));
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        int state = sst_model_find_phone(model, cases[i][0], SST_ALPHABET_XSAMPA);
        ck_assert_str_eq(state < 0 ? "?" : sst_model_target(model, (size_t)state)->phone,
                         cases[i][1]);
    }
    sst_model_free(model);
}
END_TEST

START_TEST(any_bytes_give_a_consistent_phone) {
    static const char *const parts[] = {"a", "ə",    "\\",   "_", "1", "3",     "ˈ", "˥",
                                        "ˀ", "\xcc", "\x83", "[", "]", "t",     "ǎ", " ",
                                        "=", "S",    "<",    ">", "ː", "\u0303"};
    unsigned long long seed = 1;
    for (int trial = 0; trial < 20000; trial++) {
        char label[200] = "";
        for (int n = trial % 100 == 0 ? 40 : trial % 6; n > 0; n--) {
            seed = seed * 6364136223846793005U + 1442695040888963407U;
            snprintf(label + strlen(label), 4, "%s",
                     parts[(seed >> 33) % (sizeof parts / sizeof *parts)]);
        }
        sst_phone phone = sst_phone_read(label, (sst_alphabet)(trial % SST_ALPHABET_COUNT));
        bool sounds = phone.kind == SST_PHONE_VOWEL || phone.kind == SST_PHONE_CONSONANT;
        if (sounds != (phone.classes != 0) || sounds != (phone.ipa[0] != 0) ||
            phone.symbol_length > strlen(label))
            ck_abort_msg("\"%s\"", label);
    }
}
END_TEST

Suite *unit_suite(void) {
    Suite *suite = suite_create("phones");
    TCase *tests = unit_case(suite, "phones");
    tcase_add_loop_test(tests, each_alphabet_is_recognised_and_read, 0,
                        sizeof TIERS / sizeof *TIERS);
    tcase_add_test(tests, every_symbol_of_every_table_is_sound_ipa);
    tcase_add_test(tests, labels_are_taken_apart);
    tcase_add_test(tests, classes_hold_the_phones_that_textbooks_give_them);
    tcase_add_test(tests, a_corpus_settles_what_one_word_leaves_in_doubt);
    tcase_add_test(tests, other_alphabets_do_not_take_arpabets_targets);
    tcase_add_test(tests, any_bytes_give_a_consistent_phone);
    return suite;
}
