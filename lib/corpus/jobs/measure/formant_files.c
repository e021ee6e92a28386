/* Praat's Formant files, as text or binary, to be measured in place of our tracks. */
#include "corpus/jobs/measure/measuring.h"

#include "io/labels/praat_fields.h"
#include "io/numbers.h"

#include <math.h>

static const char BINARY[] = "ooBinaryFile";
static const double LENGTH_SLACK = 0.1; /* seconds, for MP3 decoders that disagree */

/* The file named by the longest end of the recording's path, as `track -o FOLDER` names them. */
static const char *find_file(sst_job *job, const char *folder, const char *path,
                             const char *channel) {
    path = sst_real_path(job, path);
    int length = (int)(sst_path_extension(path) - path);
    for (int start = 0; start < length; start++) {
        if (start > 0 && path[start - 1] != '/')
            continue;
        const char *candidate =
            sst_job_text(job, "%s%s%.*s%s.Formant", folder, *sst_path_name(folder) ? "/" : "",
                         length - start, path + start, channel);
        if (sst_identify(candidate).is_regular)
            return candidate;
    }
    return NULL;
}

static const char *file_for(const sst_measuring *request, size_t index) {
    sst_job *job = request->job;
    const sst_input *file = &job->corpus.files[index];
    const char *given = request->formants_path;
    const char *channel = sst_job_text(job, "_ch%d", file->channel);
    if (sst_path_is_folder(given)) {
        const char *own = file->channel ? find_file(job, given, file->path, channel) : NULL;
        return own ? own : find_file(job, given, file->path, "");
    }
    const char *stem = sst_stem_of(job, file->path), *given_stem = sst_stem_of(job, given);
    bool fits = strcmp(stem, given_stem) == 0 ||
                strcmp(sst_job_text(job, "%s%s", stem, channel), given_stem) == 0;
    return fits || job->corpus.count == 1 ? given : NULL;
}

static sst_status assign_files(sst_measuring *request, sst_set *taken) {
    for (size_t i = 0; i < request->job->corpus.count; i++) {
        const char *path = request->formant_paths[i] = file_for(request, i);
        bool is_new;
        if (!path)
            continue;
        SST_TRY(sst_protect(request->job, path));
        SST_TRY(sst_set_add(taken, path, NULL, &is_new));
        if (!is_new)
            return SST_FAIL(SST_ERROR_DATA,
                            "%s fits more than one recording or channel; keep it under the name of "
                            "its recording's folder, and end a channel's name with _ch1 or _ch2",
                            path);
    }
    if (taken->count == 0)
        return SST_FAIL(SST_ERROR_DATA, "%s: no Formant file here is named as a recording",
                        request->formants_path);
    sst_note(request->job, "%zu of %zu recordings are measured from Formant files", taken->count,
             request->job->corpus.count);
    return SST_OK;
}

sst_status sst_find_formant_files(sst_measuring *request) {
    sst_job *job = request->job;
    request->formant_paths = sst_job_array(job, job->corpus.count, sizeof *request->formant_paths);
    SST_TRY(sst_job_check(job));
    if (!request->formants_path || job->corpus.count == 0)
        return SST_OK;
    sst_set taken = {0};
    sst_status status = assign_files(request, &taken);
    sst_set_clear(&taken);
    return status;
}

/* A count of formants has two bytes in a binary file, where other counts have four. */
static sst_status read_formant_count(sst_praat_fields *fields, size_t *count) {
    if (!fields->binary)
        return sst_praat_count(fields, UINT16_MAX, count);
    if (fields->rest.length < 2)
        return SST_ERROR_FORMAT;
    const unsigned char *bytes = (const unsigned char *)fields->rest.text;
    *count = (size_t)bytes[0] << 8 | bytes[1];
    fields->rest = sst_span_after(fields->rest, 2);
    return SST_OK;
}

static sst_status read_frame(sst_praat_fields *fields, size_t width, float *frequencies,
                             float *bandwidths) {
    double intensity;
    size_t count;
    SST_TRY(sst_praat_number(fields, &intensity));
    SST_TRY(read_formant_count(fields, &count));
    for (size_t k = 0; k < count || k < width; k++) {
        double frequency = NAN, bandwidth = NAN;
        if (k < count) {
            SST_TRY(sst_praat_number(fields, &frequency));
            SST_TRY(sst_praat_number(fields, &bandwidth));
        }
        if (k < width) {
            frequencies[k] = frequency > 0 && frequency < 1e5 ? (float)frequency : NAN;
            bandwidths[k] =
                frequency > 0 && bandwidth > 0 && bandwidth < 1e5 ? (float)bandwidth : NAN;
        }
    }
    return SST_OK;
}

static sst_status read_frames(sst_praat_fields *fields, double *domain, sst_formant_file **file) {
    sst_formant_frames frames = {0};
    SST_TRY(sst_praat_number(fields, &domain[0]));
    SST_TRY(sst_praat_number(fields, &domain[1]));
    SST_TRY(sst_praat_count(fields, fields->rest.length / 4, &frames.frame_count));
    SST_TRY(sst_praat_number(fields, &frames.shift));
    SST_TRY(sst_praat_number(fields, &frames.first_time));
    SST_TRY(read_formant_count(fields, &frames.resonance_count));
    if (frames.frame_count == 0 || !(frames.shift > 0))
        return SST_ERROR_FORMAT;
    size_t width = frames.resonance_count =
        sst_min_size(frames.resonance_count, SST_MAX_RESONANCES);
    size_t values = frames.frame_count * width;
    sst_formant_file *made = *file = malloc(sizeof *made + 2 * values * sizeof(float));
    if (!made)
        return SST_NO_MEMORY();
    frames.frequencies = made->values;
    frames.bandwidths = made->values + values;
    made->frames = frames;
    for (size_t at = 0, t = 0; t < frames.frame_count; t++, at += width)
        SST_TRY(read_frame(fields, width, made->values + at, made->values + values + at));
    return sst_praat_has_more(fields) ? SST_ERROR_FORMAT : SST_OK;
}

static sst_status parse(sst_buffer *content, sst_praat_fields *fields, double duration,
                        sst_formant_file **file) {
    sst_span kind = {content->bytes, content->size};
    fields->binary = sst_span_starts(kind, BINARY);
    if (!fields->binary)
        SST_TRY(sst_decode_text(content));
    fields->rest =
        fields->binary ? sst_span_after(kind, strlen(BINARY)) : sst_span_of(content->bytes);
    fields->line = !fields->binary;
    sst_status status = fields->binary ? SST_OK : sst_praat_text(fields, &kind);
    if (status == SST_OK)
        status = sst_praat_class(fields, &kind);
    SST_TRY(sst_if_fatal(status));
    if (status != SST_OK ||
        !sst_span_among(kind, fields->binary ? "Formant 2" : "Formant 2|Formant 1|Formant"))
        return SST_FAIL(SST_ERROR_FORMAT, "it is not a Formant saved by Praat; turn a FormantGrid "
                                          "or a FormantPath into one first");
    double domain[2];
    status = read_frames(fields, domain, file);
    SST_TRY(sst_if_fatal(status));
    if (status != SST_OK && fields->binary)
        return SST_FAIL(SST_ERROR_FORMAT, "it is damaged or cut short");
    if (status != SST_OK)
        return SST_FAIL(SST_ERROR_FORMAT, "line %zu: it is damaged or cut short", fields->line);
    if (duration > 0 && (domain[0] > LENGTH_SLACK || fabs(domain[1] - duration) > LENGTH_SLACK))
        return SST_FAIL(SST_ERROR_DATA, "it runs from %s to %s s, but the recording lasts %s s",
                        sst_formatted(domain[0], 6).text, sst_formatted(domain[1], 6).text,
                        sst_formatted(duration, 6).text);
    return SST_OK;
}

sst_status sst_read_formant_file(const char *path, double duration, sst_formant_file **file) {
    sst_buffer content = {0};
    sst_praat_fields fields = {0};
    sst_status status = sst_read_bytes(path, &content);
    if (status == SST_OK)
        status = parse(&content, &fields, duration, file);
    free(content.bytes);
    free(fields.text.bytes);
    return sst_in_file(status, path);
}
