#include "unit/io/scratch.h"

#include <dirent.h>
#include <ftw.h>

static char root[] = "/tmp/speechstruct-io-XXXXXX";
static pid_t root_owner;

static int remove_entry(const char *path, const struct stat *about, int kind, struct FTW *place) {
    (void)about, (void)kind, (void)place;
    return remove(path);
}

static void remove_root(void) {
    if (getpid() == root_owner)
        nftw(root, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

static void enter_new_folder(void) {
    char name[] = "XXXXXX";
    ck_assert(chdir(root) == 0 && mkdtemp(name) && chdir(name) == 0);
}

TCase *scratch_case(Suite *suite, const char *name) {
    TCase *tests = unit_case(suite, name);
    tcase_add_checked_fixture(tests, enter_new_folder, NULL);
    return tests;
}

void write_bytes(const char *path, const void *bytes, size_t size) {
    FILE *file = fopen(path, "wb");
    ck_assert(file && fwrite(bytes, 1, size, file) == size && fclose(file) == 0);
}

void write_text(const char *path, const char *text) {
    write_bytes(path, text, strlen(text));
}

const char *read_bytes(const char *path, size_t *size) {
    static char bytes[1 << 20];
    FILE *file = fopen(path, "rb");
    ck_assert_ptr_nonnull(file);
    *size = fread(bytes, 1, sizeof bytes - 1, file);
    bytes[*size] = '\0';
    fclose(file);
    return bytes;
}

const char *read_text(const char *path) {
    size_t size;
    return read_bytes(path, &size);
}

void write_audio(const char *path, int format, int rate, int channels, const float *samples,
                 int length) {
    SF_INFO info = {.samplerate = rate, .channels = channels, .format = format};
    SNDFILE *file = sf_open(path, SFM_WRITE, &info);
    ck_assert_msg(file, "%s", sf_strerror(NULL));
    sf_command(file, SFC_SET_CLIPPING, NULL, SF_TRUE); /* which also makes full scale 2^15 */
    ck_assert(sf_writef_float(file, samples, length) == length && sf_close(file) == 0);
}

void remove_first_mp3_frame(const char *path) {
    size_t size, second = 4;
    const char *bytes = read_bytes(path, &size);
    while (second + 2 < size && memcmp(bytes + second, bytes, 2) != 0)
        second++;
    write_bytes(path, bytes + second, size - second);
}

const char *describe(sst_annotation *annotation) {
    static char text[4096];
    text[0] = '\0';
    FILE *out = fmemopen(text, sizeof text, "w");
    for (size_t t = 0; t < sst_annotation_tier_count(annotation); t++) {
        const sst_tier *tier = sst_annotation_tier(annotation, t);
        const sst_interval *labels = sst_labels_intervals(tier->labels);
        fprintf(out, "%s%s:", t ? "; " : "", tier->name);
        for (size_t i = 0; i < sst_labels_count(tier->labels); i++) {
            fprintf(out, "%s %.12g", i ? "," : "", labels[i].start);
            if (!tier->points)
                fprintf(out, "-%.12g", labels[i].end);
            fprintf(out, " %s", labels[i].text);
        }
    }
    fclose(out);
    sst_annotation_free(annotation);
    return text;
}

int files_here(void) {
    DIR *folder = opendir(".");
    int count = -2;
    while (folder && readdir(folder))
        count++;
    ck_assert(folder && closedir(folder) == 0);
    return count;
}

Suite *unit_suite(void) {
    if (!mkdtemp(root))
        abort();
    root_owner = getpid();
    atexit(remove_root);
    Suite *suite = suite_create("io");
    add_audio_tests(suite);
    add_label_format_tests(suite);
    add_label_finding_tests(suite);
    add_placing_tests(suite);
    add_sheet_tests(suite);
    add_output_tests(suite);
    add_table_tests(suite);
    add_export_tests(suite);
    return suite;
}
