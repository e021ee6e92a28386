#include "unit/io/scratch.h"

#define GRID "File type = \"ooTextFile\"\nObject class = \"TextGrid\"\n\n0 2 <exists> 1\n"
#define TIER GRID "\"IntervalTier\" \"t\" 0 2 "

#define EAF(tiers)                                                                                 \
    "<?xml version='1.0'?><ANNOTATION_DOCUMENT><HEADER>"                                           \
    "<MEDIA_DESCRIPTOR MIME_TYPE='audio/x-wav' TIME_ORIGIN='1000'/></HEADER><TIME_ORDER>"          \
    "<TIME_SLOT TIME_SLOT_ID='t1' TIME_VALUE='60'/><TIME_SLOT TIME_SLOT_ID='t2' "                  \
    "TIME_VALUE='200'/>"                                                                           \
    "<TIME_SLOT TIME_SLOT_ID='t3'/></TIME_ORDER>" tiers "</ANNOTATION_DOCUMENT>"
#define ANNOTATION(kind, links, text)                                                              \
    "<ANNOTATION><" kind "_ANNOTATION " links "><ANNOTATION_VALUE>" text                           \
    "</ANNOTATION_VALUE></" kind "_ANNOTATION></ANNOTATION>"
#define ALIGNED(id, end, text)                                                                     \
    ANNOTATION("ALIGNABLE", "ANNOTATION_ID='" id "' TIME_SLOT_REF1='t1' TIME_SLOT_REF2='" end "'", \
               text)
#define CHILD(text) ANNOTATION("REF", "ANNOTATION_ID='c' ANNOTATION_REF='a'", text)
#define PART(text) ANNOTATION("REF", "ANNOTATION_REF='a' PREVIOUS_ANNOTATION='c'", text)
#define ELAN_TIER(attributes, annotations) "<TIER TIER_ID=" attributes ">" annotations "</TIER>"

static const char PLAIN[] = "phones: 0-0.25 sil, 0.25-1.5 é";

static const struct {
    const char *name, *text, *expected;
} FILES[] = {
    {"a.TextGrid", TIER "2\n-1e-1 -0 \"say \"\"a\"\"\r\nb\"\r0 2,5 \"e\u0301\" ! 3 \"x\"",
     "t: -0.1-0 say \"a\"\nb, 0-2.5 é"},
    {"a.TextGrid", "File type = \"ooTextFile short\"\n\"TextGrid\"\n0 2 <absent>", ""},
    {"a.TextGrid", TIER "0", "t: 0-2 "},
    {"a.TextGrid", TIER "3 1 2 \"b\" 1 1 \"z\" 0 1.5 \"a\"", "t: 0-1.5 a, 1-1 z, 1-2 b"},
    {"a.lab", "0 2500000 sil\n2500000 15000000 é\n", PLAIN},
    {"a.lab", "\ufeff0 2500000 sil -71.5\r\n\r\n2500000 1.5e+07 \"\\303\\251\" -3\r\n///\n0 9 x",
     PLAIN},
    {"a.lab", "0 2500000 x^x-sil+é=x/A:-1+2\n2500000 15000000 x^sil-é+x=x/A:1", PLAIN},
    {"a.lab", "0 900000 x-sil+é[2]\n900000 2500000 x-sil+é[3]\n2500000 15000000 sil-é[2]", PLAIN},
    {"a.rec", "0 1000000 h -5.0 HI\n1000000 2000000 ay -6.0\n2000000 3000000 sp -1.0\n",
     "phones: 0-0.1 h, 0.1-0.2 ay, 0.2-0.3 sp; words: 0-0.2 HI"},
    {"a.lab", "0 0.25 sil\n0.25 1.5 \xe9\n", PLAIN},
    {"a.lab", "0 1 a b\n1 2 c\n", "phones: 0-1 a b, 1-2 c"},
    {"a.lab", "separator ;\nnfields 1\n#\n 0.25 125 sil\n 1.5 26 é ; *\n", PLAIN},
    {"a.lab", "0.25 125 sil\n1.5 125 é\n", PLAIN},
    {"a.PHN", "0 4000 h#\n4000 24000 ax-h\n", "phones: 0-0.25 h#, 0.25-1.5 ax-h"},
    {"a.txt", "0,000000\t0,250000\ttwo 2.5\n\\\t100\t900\n0,250000\t90,000000\t\n",
     "phones: 0-0.25 two 2.5, 0.25-90 "},
    {"a.txt", "0.5\t0.5\tclick\n", "phones: 0.5 click"},
    {"a.mlf", "#!MLF!#\n\"*/a.lab\"\n0 2500000 sil\n.\n\"*/b.lab\"\n0 5000000 é\n.\n",
     "*/a.lab: 0-0.25 sil; */b.lab: 0-0.5 é"},
    {"a.csv", "start,end,label\n0,0.25,sil\n0.25,1.5,é", PLAIN},
    {"a.csv", "sep=;\nTake 1, Ann;;\n;;\nPhone;Start Time;END\n sil ;0;0,25\n\né;0,25;1,5\n;;",
     PLAIN},
    {"a.tsv", "onset_ms\tDuration (ms)\tnote\tphoneme\n0\t250\t\"a\tb\"\tsil\n250\t1250\t\té",
     PLAIN},
    {"a.csv", "0,0.25,sil\n0:00.25,00:00:01.5,\"é\"", PLAIN},
    {"a.csv", "tier,start,end,label\nw,0,2,\"a,\"\"b\"\"\"\np,1,1,'=1+1\nw,2,3,'a",
     "w: 0-2 a,\"b\", 2-3 'a; p: 1 =1+1"},
    {"a.csv", "Begin,End,Label,Type,Speaker\n0,1,a,words,Ann", "Ann - words: 0-1 a"},
    {"a.csv", "start,end,label,type\n0,0.25,sil,pause\n0.25,1.5,é,vowel", PLAIN},
    {"a.csv", "speaker,tmin,tmax,text\nAnn,0,1,a\nBo,0,2,b",
     "Ann - phones: 0-1 a; Bo - phones: 0-2 b"},
    {"a.csv", "start,end,label\n0,1,\x9c", "phones: 0-1 œ"},
    {"a.csv", "tier,start,end,label\nw,0,1,total\nTotal,0,1,", "w: 0-1 total"},
    {"a.csv", "start,end,label\n0,0.25,sil\n0.25,1.5,é\nTotal,1.75,", PLAIN},
    {"a.lab",
     "0 1000000 r\\\\ -1 \\'em\n1000000 2000000 \"a b\" -1 'it\\'s'\n2000000 3000000 \"r\\",
     "phones: 0-0.1 r\\, 0.1-0.2 a b, 0.2-0.3 \"r\\; words: 0-0.1 'em, 0.1-0.3 it's"},
    {"a.phones", "signal a\ntype 0\n#\n 0.25  122 sil\n 1.5  122 é; *\n", PLAIN},
    {"a.ctm", ";; aligned\n0001 1 0 0.25 sil\n0001 1 0.25 1.25 é 0.98\n", PLAIN},
    {"a.txt", "call A 0.1 0.2 a\ncall B 0 1 b\ncall A 1 1 c",
     "A - phones: 0.1-0.3 a, 1-2 c; B - phones: 0-1 b"},
    {"a.ctm", "y 1 0 1 a\nx 1 0 1 b\ny 1 1 1 c", "x: 0-1 b; y: 0-1 a, 1-2 c"},
    {"a.json",
     "{\"tiers\": {\"phones\": {\"entries\": [[0, 0.25, \"sil\"], [0.25, 1.5, \"\\u00e9\"]]}}}",
     PLAIN},
    {"a.txt", "{\"tiers\": [{\"name\": \"tones\", \"entries\": [[0.5, \"H*\"]]}]}",
     "tones: 0.5 H*"},
    {"a.eaf",
     EAF(ELAN_TIER("'ipa'", CHILD("&#601;"))
             ELAN_TIER("'phones' PARTICIPANT='Ann'", ALIGNED("a", "t2", "&amp;"))),
     "ipa: 1.06-1.2 ə; Ann - phones: 1.06-1.2 &"},
    {"a.eaf",
     EAF(ELAN_TIER("'w'", ALIGNED("a", "t2", "at")) ELAN_TIER("'p'", CHILD("a") PART("t"))
             ELAN_TIER("'q'", ALIGNED("b", "t3", "a"))),
     "w: 1.06-1.2 at; p (not aligned in time):; q (not aligned in time):"},
    {"a.txt",
     "\"#file:///a.wav\"\n\nBegin Time - msec\tEnd Time - msec\tDuration - "
     "msec\tw\tp\tFile\n0\t250\t250\t\t9\ta.eaf\n0\t500\t500\tat\t\ta.eaf",
     "w: 0-0.5 at; p: 0-0.25 9"},
    {"a.txt",
     "phones\t\t00:00:00.000\t0.0\t00:00:00.250\t0.25\t00:00:00.250\t0.25\tsil\nphones\t\t00:00:00."
     "250\t0.25\t00:00:01.500\t1.5\t00:00:01.250\t1.25\té",
     PLAIN},
    {"a.txt", "phones\t1\t60\t200\t140\t2\nphones@Bo\tBo\t0\t100\t100\ta",
     "1 - phones: 0.06-0.2 2; phones@Bo: 0-0.1 a"},
    {"a.txt",
     "Begin Time - ss.msec\tEnd Time - "
     "ss.msec\twords\tp\n0\t1.0\tat\ta\n1.0\t2.0\tat\tt\n2.0\t3.0\tto\tt",
     "words: 0-2 at, 2-3 to; p: 0-1 a, 1-2 t, 2-3 t"},
    {"a.csv", "phones;;0;0,25;0,25;sil\nphones;;0,25;1,5;1,25;é", PLAIN},
    {"a.txt", "phones\t0.0\t0.25\tsil\nphones\t0.25\t1.5\té", PLAIN},
};

START_TEST(each_form_is_read) {
    sst_annotation *annotation;
    write_text(FILES[_i].name, FILES[_i].text);
    ck_assert_ok(sst_annotation_read(&annotation, FILES[_i].name, NULL));
    ck_assert_str_eq(describe(annotation), FILES[_i].expected);
}
END_TEST

static const struct {
    const char *name, *text;
    sst_status status;
    const char *words;
} BAD_FILES[] = {
    {"a.lab", "", SST_ERROR_DATA, "empty"},
    {"a.lab", "Well, it was 5 or 6.\n", SST_ERROR_DATA, "transcript"},
    {"a.lab", "20 20 vision\n", SST_ERROR_DATA, "transcript"},
    {"a.lab", "0 0.5 a\n0.5 b\n", SST_ERROR_FORMAT, "line 2"},
    {"a.lab", "0 0.5 a\n\n0.7 0.6 b\n", SST_ERROR_FORMAT, "line 3: \"b\" ends at 0.6"},
    {"a.lab", "0 4000 a\n4000 9000 b\n", SST_ERROR_FORMAT, "could be samples"},
    {"a.txt", "n/a\t0.5\ta\n0.5\t1\tb\n", SST_ERROR_FORMAT, "line 1"},
    {"a.TextGrid", "hello", SST_ERROR_FORMAT, "TextGrid"},
    {"a.TextGrid", TIER "2 0 1 \"a\"", SST_ERROR_FORMAT, "cut short"},
    {"a.TextGrid", TIER "1 0 1 \"a\" 1 2 \"b\"", SST_ERROR_FORMAT, "more labels"},
    {"a.TextGrid", TIER "2\n0 1 \"\"a\"\n1 2 \"b\"", SST_ERROR_FORMAT, "line 6"},
    {"a.TextGrid", TIER "2000000000", SST_ERROR_LIMIT, "limit"},
    {"a.TextGrid", "File type = \"ooTextFile\"\nObject class = \"Pitch 1\"", SST_ERROR_FORMAT,
     "Pitch"},
    {"a.mlf", "#!MLF!#\n\"*/a.lab\"\n0 2500000 sil\n", SST_ERROR_FORMAT, "cut short"},
    {"a.csv", "file,time,f1\na,0.005,500", SST_ERROR_DATA, "start, end and label"},
    {"a.csv", "start,end,label\n0,0,5,a", SST_ERROR_FORMAT, "line 2 has 4 cells"},
    {"a.csv", "start;end;label\n0.5;1,250;a", SST_ERROR_FORMAT, "decimal mark"},
    {"a.csv", "start,end,label\n0,1,\"a\n1,2,b", SST_ERROR_FORMAT, "never closed"},
    {"a.csv", "start,end,label,Label\n0,1,a,b", SST_ERROR_FORMAT, "two columns"},
    {"a.csv", "file,start,end,label\nx,0,1,a\ny,0,1,b", SST_ERROR_FORMAT, "both x and y"},
    {"a.txt", "p\tA\t0.1\tn/a\t0.1\ta\np\tA\t0.2\t0.3\t0.1\tb", SST_ERROR_DATA, "header row"},
    {"a.ctm", "x 1 0 0.1 23\nx 1 0.1 0.1 4", SST_ERROR_FORMAT, "int2sym"},
    {"a.ctm", "x 1 0 0.1 a\nx 1 0.1 b", SST_ERROR_FORMAT, "line 2"},
    {"a.json", "{\"text\": \"hello\"}", SST_ERROR_DATA, "without"},
    {"a.json", "{\"tiers\":\n{\"p\": {\"entries\": [[0, 1,", SST_ERROR_FORMAT, "line 2"},
    {"a.json", "{\"tiers\": {\"p\": {\"entries\": [[]]}}}", SST_ERROR_FORMAT, "entry 1"},
    {"a.eaf", "<?xml version='1.0'?>\n<ANNOTATION_DOCUMENT><TIER", SST_ERROR_FORMAT, "line 2"},
    {"a.eaf", "<html/>", SST_ERROR_DATA, "not an ELAN file"},
};

START_TEST(each_fault_is_named) {
    sst_annotation *annotation;
    write_text(BAD_FILES[_i].name, BAD_FILES[_i].text);
    ck_assert_fails(sst_annotation_read(&annotation, BAD_FILES[_i].name, NULL),
                    BAD_FILES[_i].status, BAD_FILES[_i].words);
    ck_assert_ptr_eq(strstr(sst_error_message(), BAD_FILES[_i].name), sst_error_message());
    ck_assert_ptr_null(annotation);
}
END_TEST

static const struct {
    const char *name, *text;
    double sample_rate;
} UNITS[] = {{"a.phn", "0 11025 sil\n11025 66150 é", 44100},
             {"a.phn", "0 4000 sil\n4000 24000 é", 44100},
             {"a.lab", "0 2000 sil\n2000 12000 é", 8000},
             {"a.csv", "start,end,label\n0,250,sil\n250,1500,é", 8000}};

START_TEST(the_recording_settles_the_unit) {
    sst_annotation_options options;
    sst_annotation_options_init(&options, sizeof options);
    options.sample_rate = UNITS[_i].sample_rate;
    options.duration = 1.51;
    sst_annotation *annotation;
    write_text(UNITS[_i].name, UNITS[_i].text);
    ck_assert_ok(sst_annotation_read(&annotation, UNITS[_i].name, &options));
    ck_assert_str_eq(describe(annotation), PLAIN);
}
END_TEST

START_TEST(utf16_is_read_in_either_byte_order) {
    static const char latin1[] = "0 0.25 sil\r\n0.25 1.5 \xe9";
    unsigned char bytes[2 * sizeof latin1] = {0};
    bytes[_i] = 0xff;
    bytes[!_i] = 0xfe;
    for (size_t i = 0; latin1[i]; i++)
        bytes[2 + 2 * i + (size_t)_i] = (unsigned char)latin1[i];
    write_bytes("a.lab", bytes, sizeof bytes);
    sst_annotation *annotation;
    ck_assert_ok(sst_annotation_read(&annotation, "a.lab", NULL));
    ck_assert_str_eq(describe(annotation), PLAIN);
}
END_TEST

START_TEST(typed_text_takes_the_labels_form) {
    char *normal;
    ck_assert_ok(sst_text_normalise("a\u0303ː", &normal));
    ck_assert_str_eq(normal, "\u00e3ː");
    free(normal);
}
END_TEST

void add_label_format_tests(Suite *suite) {
    TCase *tests = scratch_case(suite, "label formats");
    tcase_add_loop_test(tests, each_form_is_read, 0, COUNT_OF(FILES));
    tcase_add_loop_test(tests, each_fault_is_named, 0, COUNT_OF(BAD_FILES));
    tcase_add_loop_test(tests, the_recording_settles_the_unit, 0, COUNT_OF(UNITS));
    tcase_add_loop_test(tests, utf16_is_read_in_either_byte_order, 0, 2);
    tcase_add_test(tests, typed_text_takes_the_labels_form);
}
