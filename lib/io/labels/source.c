#include "io/labels/source.h"

#include "io/labels/ctm.h"
#include "io/labels/mlf.h"
#include "io/labels/tier_contents.h"
#include "io/paths.h"

#include <limits.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

/* A file of many recordings' labels fills one of the two indices. */
struct sst_label_source {
    char *path; /* NULL for labels beside the audio */
    bool is_folder, is_mlf, is_ctm;
    sst_buffer text;
    sst_mlf mlf;
    sst_ctm ctm;
};

/* In the order in which they are tried, each with those of any file of words that joins it. */
/* clang-format off */
static const char *const EXTENSIONS[][3] = {
    {"TextGrid"}, {"textgrid"}, {"Textgrid"}, {"textGrid"}, {"TEXTGRID"},
    {"phn", "wrd", "WRD"}, {"PHN", "wrd", "WRD"},
    {"lab"}, {"LAB"}, {"rec"}, {"REC"}, {"mlf"}, {"MLF"},
    {"tsv"}, {"TSV"}, {"csv"}, {"CSV"}, {"txt"}, {"TXT"},
    {"phones", "words", "WORDS"}, {"PHONES", "words", "WORDS"},
    {"ctm"}, {"CTM"}, {"json"}, {"JSON"}, {"eaf"}, {"EAF"},
};
/* clang-format on */

bool sst_path_is_labels(const char *path) {
    const char *dot = sst_path_extension(path);
    for (size_t i = 0; *dot && i < SST_COUNT_OF(EXTENSIONS); i++)
        for (size_t j = 0; j < 2 && EXTENSIONS[i][j]; j++)
            if (sst_span_among(sst_span_of(dot + 1), EXTENSIONS[i][j]))
                return true;
    return false;
}

static sst_status start(sst_label_source *source, const char *path) {
    source->path = strdup(path);
    if (!source->path)
        return SST_NO_MEMORY();
    struct stat about;
    if (stat(path, &about) != 0)
        return SST_SYSTEM_FAIL("open");
    source->is_folder = S_ISDIR(about.st_mode);
    if (!S_ISREG(about.st_mode))
        return SST_OK;
    SST_TRY(sst_read_bytes(path, &source->text));
    if (sst_is_binary_textgrid((sst_span){source->text.bytes, source->text.size}))
        return SST_OK;
    SST_TRY(sst_decode_text(&source->text));
    sst_span text = sst_span_of(source->text.bytes);
    source->is_mlf = sst_is_mlf(text);
    if (source->is_mlf)
        return sst_mlf_index(&source->mlf, text);
    source->is_ctm = sst_is_ctm(path, text);
    return source->is_ctm ? sst_ctm_index(&source->ctm, text) : SST_OK;
}

sst_status sst_label_source_new(sst_label_source **source, const char *path) {
    if (!source)
        return SST_FAIL(SST_ERROR_ARGUMENT, "there is nowhere to store the source");
    *source = sst_allocate(1, sizeof **source);
    if (!*source)
        return SST_NO_MEMORY();
    sst_status status = path ? sst_in_file(start(*source, path), path) : SST_OK;
    if (status != SST_OK) {
        sst_label_source_free(*source);
        *source = NULL;
    }
    return status;
}

void sst_label_source_free(sst_label_source *source) {
    if (!source)
        return;
    free(source->mlf.entries);
    free(source->ctm.runs);
    free(source->text.bytes);
    free(source->path);
    free(source);
}

typedef struct search {
    const sst_annotation_options *options;
    sst_annotation **found;
    bool passed_over; /* a file without labels, which the latest message describes */
} search;

static bool file_exists(char *path, const char *stem, const char *extension) {
    struct stat about;
    return snprintf(path, PATH_MAX, "%s.%s", stem, extension) < PATH_MAX &&
           stat(path, &about) == 0 && !S_ISDIR(about.st_mode);
}

static sst_status add_words(sst_draft *draft, const char *stem, const char *const *extensions) {
    char path[PATH_MAX];
    bool exists = file_exists(path, stem, extensions[0]) || file_exists(path, stem, extensions[1]);
    sst_status status = exists ? sst_draft_read(draft, path) : SST_OK;
    return status == SST_ERROR_DATA ? SST_OK : status;
}

/* Results that were saved beside a recording are not its labels, though they could be read so. */
static sst_status read_file(search *s, const char *path, const char *stem,
                            const char *const *words) {
    sst_draft draft;
    SST_TRY(sst_draft_start(&draft, s->options));
    sst_status status = sst_draft_read(&draft, path);
    if (status == SST_OK && *words)
        status = add_words(&draft, stem, words);
    bool measured = draft.holds_measurements;
    SST_TRY(sst_draft_finish(&draft, status, path, s->found));
    if (!measured && !sst_holds_statuses(*s->found))
        return SST_OK;
    sst_annotation_free(*s->found);
    *s->found = NULL;
    return SST_FAIL(SST_ERROR_DATA, "%s: it holds this program's own results, not labels", path);
}

/* SST_ERROR_DATA if no file of this stem holds labels. */
static sst_status read_stem(search *s, const char *stem) {
    for (size_t i = 0; i < SST_COUNT_OF(EXTENSIONS); i++) {
        char path[PATH_MAX];
        if (!file_exists(path, stem, EXTENSIONS[i][0]))
            continue;
        sst_status status = read_file(s, path, stem, EXTENSIONS[i] + 1);
        if (status != SST_ERROR_DATA)
            return status;
        s->passed_over = true;
    }
    return SST_ERROR_DATA;
}

/* One look, which spares one for each extension. */
static bool has_folder(char *path) {
    char *name = strrchr(path, '/') + 1, first = *name;
    *name = '\0';
    bool found = access(path, F_OK) == 0;
    *name = first;
    return found;
}

/* For /a/b/s01 it tries folder/a/b/s01, folder/b/s01 and folder/s01. */
static sst_status read_mirrored(search *s, const char *folder, const char *full_stem) {
    sst_status status = SST_ERROR_DATA;
    size_t length = strlen(folder);
    while (length > 0 && folder[length - 1] == '/')
        length--;
    for (const char *up; (up = strstr(full_stem, "/../"));)
        full_stem = up + 3; /* which would lead out of the folder */
    for (const char *tail = strchr(full_stem, '/'); tail && status == SST_ERROR_DATA;
         tail = strchr(tail + 1, '/')) {
        char stem[PATH_MAX];
        if (snprintf(stem, sizeof stem, "%.*s%s", (int)length, folder, tail) < PATH_MAX &&
            has_folder(stem))
            status = read_stem(s, stem);
    }
    return status;
}

/* The audio's path without its extension; from the root, if `full`. */
static sst_status find_stem(char *stem, const char *audio_path, bool full) {
    char here[PATH_MAX] = "";
    bool relative = full && audio_path[0] != '/';
    if (relative && !getcwd(here, sizeof here))
        return sst_in_file(SST_SYSTEM_FAIL("find"), audio_path);
    while (relative && strncmp(audio_path, "./", 2) == 0)
        audio_path += 2;
    int length = (int)(sst_path_extension(audio_path) - audio_path);
    if (snprintf(stem, PATH_MAX, "%s%s%.*s", here, relative ? "/" : "", length, audio_path) <
        PATH_MAX)
        return SST_OK;
    return SST_FAIL(SST_ERROR_LIMIT, "%s: the path is too long", audio_path);
}

static sst_status read_named(const sst_label_source *source, sst_span stem, search *s) {
    if (!source->is_mlf && !source->is_ctm)
        return sst_annotation_read(s->found, source->path, s->options);
    sst_draft draft;
    SST_TRY(sst_draft_start(&draft, s->options));
    draft.path = source->path;
    sst_status status = source->is_mlf ? sst_mlf_read(&source->mlf, stem, &draft)
                                       : sst_ctm_read(&source->ctm, stem, &draft);
    return sst_draft_finish(&draft, sst_in_file(status, source->path), source->path, s->found);
}

static sst_status find_and_read(const sst_label_source *source, const char *audio_path, search *s) {
    char stem[PATH_MAX];
    SST_TRY(find_stem(stem, audio_path, source->path != NULL));
    if (source->path && !source->is_folder)
        return read_named(source, sst_span_of(stem), s);
    sst_status status = source->path ? read_mirrored(s, source->path, stem) : read_stem(s, stem);
    if (status != SST_ERROR_DATA || s->passed_over)
        return status;
    return SST_FAIL(SST_ERROR_DATA,
                    "%s: it has no labels: no %s.TextGrid, .lab, .phn or other label file is %s%s",
                    audio_path, sst_path_name(stem), source->path ? "in " : "beside it",
                    source->path ? source->path : "");
}

sst_status sst_label_source_read(const sst_label_source *source, const char *audio_path,
                                 const sst_annotation_options *options,
                                 sst_annotation **annotation) {
    if (annotation)
        *annotation = NULL;
    if (!source || !audio_path || !annotation)
        return SST_FAIL(SST_ERROR_ARGUMENT, "finding labels needs a source and a recording's path");
    search s = {.options = options, .found = annotation};
    return find_and_read(source, audio_path, &s);
}
