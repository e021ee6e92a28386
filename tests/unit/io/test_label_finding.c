#include "unit/io/scratch.h"

/* What a source gives for a recording, or the message of its failure. */
static const char *labels_of(const char *source_path, const char *audio) {
    sst_label_source *source;
    sst_annotation *annotation;
    ck_assert_ok(sst_label_source_new(&source, source_path));
    sst_status status = sst_label_source_read(source, audio, NULL, &annotation);
    sst_label_source_free(source);
    return status == SST_OK ? describe(annotation) : sst_error_message();
}

START_TEST(labels_are_found_beside_the_audio) {
    ck_assert(strstr(labels_of(NULL, "s.1.wav"), "s.1.wav: it has no labels"));
    write_text("s.1.lab", "just the words");
    ck_assert(strstr(labels_of(NULL, "s.1.wav"), "s.1.lab: it is a transcript"));
    write_text("s.1.csv", "0,1,csv");
    ck_assert_str_eq(labels_of(NULL, "s.1.wav"), "phones: 0-1 csv");
    write_text("s.1.PHN", "0 8000 iy");
    write_text("s.1.WRD", "0 16000 she");
    ck_assert_str_eq(labels_of(NULL, "s.1.wav"), "phones: 0-0.5 iy; words: 0-1 she");
    write_text("s.1.TextGrid", "damaged");
    ck_assert(strstr(labels_of(NULL, "s.1.wav"), "s.1.TextGrid: "));
    ck_assert_str_eq(labels_of("s.1.csv", "other.wav"), "phones: 0-1 csv");
}
END_TEST

START_TEST(our_own_results_hide_no_labels) {
    write_text("s.TextGrid", "\"ooTextFile\" \"TextGrid\" 0 2 <exists> 1 \"IntervalTier\" "
                             "\"status\" 0 2 2 0 1 \"measured\" 1 2 \"inferred\"");
    ck_assert(strstr(labels_of(NULL, "s.wav"), "s.TextGrid: it holds this program's own results"));
    write_text("s.csv", "phone,start,end,f1,f1_sd\nAH1,0,1,500,20");
    write_text("s.phones", "#\n0.5 122 iy");
    write_text("s.words", "#\n0.5 122 e; iy; iy; NN");
    ck_assert_str_eq(labels_of(NULL, "s.wav"), "phones: 0-0.5 iy; words: 0-0.5 e");
    ck_assert_str_eq(labels_of("s.csv", "s.wav"), "phones: 0-1 AH1");
}
END_TEST

START_TEST(a_ctm_serves_a_corpus) {
    write_text("all.ctm", "t 1 0 0.5 t\nbo-s 1 0 0.5 bo\nann_s 1 0 0.5 ann\n");
    ck_assert_str_eq(labels_of("all.ctm", "wav/ann/s.wav"), "phones: 0-0.5 ann");
    ck_assert_str_eq(labels_of("all.ctm", "wav/bo/s.wav"), "phones: 0-0.5 bo");
    ck_assert_str_eq(labels_of("all.ctm", "t.wav"), "phones: 0-0.5 t");
    ck_assert(strstr(labels_of("all.ctm", "v.wav"), "no lines for v"));
}
END_TEST

START_TEST(a_parallel_folder_mirrors_the_audios) {
    ck_assert(!mkdir("out", 0700) && !mkdir("out/ann", 0700) && !mkdir("out/bo", 0700));
    write_text("out/ann/s.lab", "0 0.5 ann");
    write_text("out/bo/s.lab", "0 0.5 bo");
    write_text("out/t.lab", "0 0.5 flat");
    ck_assert_str_eq(labels_of("out", "audio/ann/s.wav"), "phones: 0-0.5 ann");
    ck_assert_str_eq(labels_of("out/", "/audio/bo/s.wav"), "phones: 0-0.5 bo");
    ck_assert_str_eq(labels_of("out", "audio/bo/t.wav"), "phones: 0-0.5 flat");
    ck_assert(strstr(labels_of("out", "audio/cy/s.wav"), "no labels"));
    ck_assert(!mkdir("work", 0700) && !chdir("work"));
    write_text("../t.lab", "0 0.5 beside");
    ck_assert_str_eq(labels_of("../out", "../t.wav"), "phones: 0-0.5 flat");
    sst_label_source *source;
    ck_assert_fails(sst_label_source_new(&source, "gone"), SST_ERROR_FILE, "gone: ");
}
END_TEST

START_TEST(timits_words_share_the_rate_of_its_phones) {
    write_text("s.phn", "0 8000 iy\n8000 32000 h#");
    write_text("s.wrd", "0 8000 e");
    sst_annotation_options options = {.size = sizeof options, .sample_rate = 48000, .duration = 2};
    sst_label_source *source;
    sst_annotation *annotation;
    ck_assert_ok(sst_label_source_new(&source, NULL));
    ck_assert_ok(sst_label_source_read(source, "s.wav", &options, &annotation));
    sst_label_source_free(source);
    ck_assert_str_eq(describe(annotation), "phones: 0-0.5 iy, 0.5-2 h#; words: 0-0.5 e");
}
END_TEST

START_TEST(an_mlf_serves_a_corpus) {
    write_text("all.mlf", "#!MLF!#\n\"*/t.lab\"\n0 5000000 t\n.\n\"/x/bo/s.rec\"\n0 5000000 bo\n.\n"
                          "\"*/ann/s.lab\"\n0 5000000 ann\n.\n\"u.1.lab\"\n0 5000000 u\n.\n");
    ck_assert_str_eq(labels_of("all.mlf", "wav/ann/s.wav"), "phones: 0-0.5 ann");
    ck_assert_str_eq(labels_of("all.mlf", "wav/bo/s.wav"), "phones: 0-0.5 bo");
    ck_assert_str_eq(labels_of("all.mlf", "t.wav"), "phones: 0-0.5 t");
    ck_assert_str_eq(labels_of("all.mlf", "u.1.wav"), "phones: 0-0.5 u");
    ck_assert(strstr(labels_of("all.mlf", "wav/cy/s.wav"), "both fit s"));
    ck_assert(strstr(labels_of("all.mlf", "v.wav"), "no entry for v"));
}
END_TEST

static const struct {
    const char *tiers, *wanted, *expected; /* speaker=phones/words, or part of the message */
} TIERS[] = {
    {"words|phones", NULL, "=phones/words;"},
    {"ORT|KAN|MAU", NULL, "=MAU/ORT;"},
    {"segment|Phone|old_phones", NULL, "=Phone/;"},
    {"anything", NULL, "=anything/;"},
    {"Ann - words|Ann - phones|Bo - Li - phone|Bo - Li - word", NULL,
     "Ann=Ann - phones/Ann - words;Bo - Li=Bo - Li - phone/Bo - Li - word;"},
    {"phones@A|words@A|phones - B", NULL, "A=phones@A/words@A;B=phones - B/;"},
    {"A_phones|B: phones", NULL, "A=A_phones/;B=B: phones/;"},
    {"A - phones|A - vowels|B - vowels", "Vowels", "A=A - vowels/;B=B - vowels/;"},
    {"A - phones|B - phones|B - words", "B - phones", "B=B - phones/B - words;"},
    {"x|é", "e\u0301", "=é/;"},
    {"phones|phones", "2", "=phones/;"},
    {"phones|phones", NULL, "more than one interval tier"},
    {"x|y", NULL, "1 \"x\", 2 \"y\""},
    {"words", NULL, "1 \"words\""},
    {"A - words|A - phones|B - words|B - phones", "A", "A=A - phones/A - words;"},
    {"Bo|Bo - phones|Li - phones", "bo", "Bo=Bo - phones/;"},
    {"101 - phones|102 - phones", "102", "102=102 - phones/;"},
    {"A - words|A - x|B - y", "A", "no interval tier"},
    /* After "=" come the label and its start. */
    {"words=one 0|phons=AO1 0|breaks=4 0", NULL, "=phons/words;"},
    {"Ann=a 0|Bo=i 1|notes=laughs 0", NULL, "Ann=Ann/;Bo=Bo/;"},
    {"A - phones=a 0|B - phons=i 1|A - old=a 0", NULL, "A=A - phones/;B=B - phons/;"},
    {"broad=a 0|narrow=ɐ 0", NULL, "more than one interval tier"},
    {"broad=a 0|narrow=ɐ 0", "broad", "=broad/;"},
    {"status=measured 0|phones=aa 0", NULL, "statuses of formant tracks"},
    {"phones", "0", "no interval tier is named \"0\""},
};

START_TEST(tiers_are_chosen_by_name_or_by_labels) {
    FILE *file = fopen("a.TextGrid", "w");
    char names[200], found[200] = "", *rest;
    int count = 1;
    for (const char *c = TIERS[_i].tiers; *c; c++)
        count += *c == '|';
    fprintf(file, "\"ooTextFile\" \"TextGrid\" 0 1 <exists> %d\n", count);
    snprintf(names, sizeof names, "%s", TIERS[_i].tiers);
    for (char *name = strtok_r(names, "|", &rest); name; name = strtok_r(NULL, "|", &rest)) {
        const char *label = strchr(name, '=');
        fprintf(file, "\"IntervalTier\" \"%.*s\" 0 2 %d\n", (int)strcspn(name, "="), name, !!label);
        const char *start = label ? strchr(label, ' ') : NULL;
        if (start)
            fprintf(file, "%s %s.5 \"%.*s\"\n", start, start, (int)(start - label - 1), label + 1);
    }
    fclose(file);

    sst_annotation *annotation;
    sst_speaker_tiers *speakers;
    size_t speaker_count;
    ck_assert_ok(sst_annotation_read(&annotation, "a.TextGrid", NULL));
    ck_assert_str_eq(sst_annotation_path(annotation), "a.TextGrid");
    sst_status status =
        sst_annotation_speakers(annotation, TIERS[_i].wanted, &speakers, &speaker_count);
    for (size_t i = 0; i < speaker_count; i++)
        sprintf(found + strlen(found), "%s=%s/%s;", speakers[i].speaker, speakers[i].phones->name,
                speakers[i].words ? speakers[i].words->name : "");
    if (strchr(TIERS[_i].expected, '='))
        ck_assert_str_eq(found, TIERS[_i].expected);
    else
        ck_assert_fails(status, SST_ERROR_FORMAT, TIERS[_i].expected);
    free(speakers);
    sst_annotation_free(annotation);
}
END_TEST

START_TEST(awkward_intervals_are_reported) {
    write_text("a.lab", "0 0.5 a\n0.5 0.5 b\n0.5 1 c\n0.9 1.5 d\n1.5 2.5 e\n2.5 3 f\n");
    sst_annotation *annotation;
    char message[200];
    ck_assert_ok(sst_annotation_read(&annotation, "a.lab", NULL));
    const sst_tier *tier = sst_annotation_tier(annotation, 0);
    ck_assert_uint_eq(sst_tier_check(tier, 2, message, sizeof message), 4);
    ck_assert_str_eq(message, "in tier \"phones\", 1 interval has no length (at 0.5 s), 1 interval "
                              "overlaps another (at 0.9 s), 2 labels reach past the end of the "
                              "audio (the first at 1.5 s)");
    ck_assert_uint_eq(sst_tier_check(tier, 2.99, NULL, 0), 2);
    sst_annotation_free(annotation);
}
END_TEST

void add_label_finding_tests(Suite *suite) {
    TCase *tests = scratch_case(suite, "finding labels");
    tcase_add_test(tests, labels_are_found_beside_the_audio);
    tcase_add_test(tests, a_parallel_folder_mirrors_the_audios);
    tcase_add_test(tests, timits_words_share_the_rate_of_its_phones);
    tcase_add_test(tests, our_own_results_hide_no_labels);
    tcase_add_test(tests, a_ctm_serves_a_corpus);
    tcase_add_test(tests, an_mlf_serves_a_corpus);
    tcase_add_loop_test(tests, tiers_are_chosen_by_name_or_by_labels, 0, COUNT_OF(TIERS));
    tcase_add_test(tests, awkward_intervals_are_reported);
}
