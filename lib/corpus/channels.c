/* Which channel carries whom: as a table says, or else as the sound does. */
#include "corpus/recording.h"

#include "io/read/sheet.h"

#include <math.h>

typedef struct layout {
    int file, speaker, channel;
} layout;

static sst_row_kind judge_row(sst_sheet *sheet, bool lenient, void *context) {
    (void)lenient;
    layout *columns = context;
    columns->channel = sst_sheet_find(sheet, "channel|track|microphone|mic", SST_NO_COLUMN);
    columns->file = sst_sheet_find(sheet, "file|filename|path|recording|audio|wav", SST_NO_COLUMN);
    columns->speaker = sst_sheet_find(sheet, "speaker|talker|participant|tier|name", SST_NO_COLUMN);
    bool named = columns->file != SST_NO_COLUMN || columns->speaker != SST_NO_COLUMN;
    return named && columns->channel != SST_NO_COLUMN ? SST_ROW_HEADER : SST_ROW_OTHER;
}

static sst_status read_channel(sst_sheet *sheet, int column, double *channel) {
    const char *text = sst_sheet_text(sheet, column);
    *channel = sst_span_among(sst_span_of(text), "left|l")    ? 1
               : sst_span_among(sst_span_of(text), "right|r") ? 2
                                                              : 0;
    if (*channel == 0)
        SST_TRY(sst_sheet_number(sheet, column, "channel", channel));
    if (*channel >= 1 && *channel <= SST_MAX_CHANNELS && *channel == floor(*channel))
        return SST_OK;
    return SST_FAIL(SST_ERROR_FORMAT, "line %zu: channels are counted from 1, and '%s' is none",
                    sheet->line, text);
}

static sst_status add_row(sst_corpus *corpus, sst_sheet *sheet, const layout *columns) {
    sst_job *job = corpus->job;
    sst_channel_table *table = &corpus->channels;
    double channel;
    size_t index;
    SST_TRY(read_channel(sheet, columns->channel, &channel));
    const char *key = sst_job_text(job, "%s\n%s", sst_sheet_text(sheet, columns->file),
                                   sst_sheet_text(sheet, columns->speaker));
    SST_TRY(sst_set_add(&table->keys, sst_job_normal_text(job, key), &index, NULL));
    if (index == table->count && !SST_JOB_APPEND(job, table->rows, table->count))
        return SST_NO_MEMORY();
    if (table->rows[index].channel && table->rows[index].channel != channel)
        return SST_FAIL(SST_ERROR_FORMAT, "line %zu gives a second channel", sheet->line);
    table->rows[index].channel = (int)channel;
    table->rows[index].line = sheet->line;
    return SST_OK;
}

static int look_up_key(const sst_corpus *corpus, const char *file, int length,
                       const char *speaker) {
    const sst_channel_table *table = &corpus->channels;
    size_t index =
        sst_set_find(&table->keys, sst_job_text(corpus->job, "%.*s\n%s", length, file, speaker));
    if (index == table->count)
        return 0;
    atomic_store(&table->rows[index].used, true);
    return table->rows[index].channel;
}

/* By any end of the path, with or without its extension, and then for any file. */
int sst_channel_in_table(const sst_corpus *corpus, const char *path, const char *speaker) {
    if (corpus->channels.count == 0)
        return 0;
    path = sst_job_normal_text(corpus->job, path);
    int channel = 0;
    for (const char *tail = path, *dot = sst_path_extension(path); !channel && tail < dot; tail++)
        if (tail == path || tail[-1] == '/') {
            channel = look_up_key(corpus, tail, (int)strlen(tail), speaker);
            channel = channel ? channel : look_up_key(corpus, tail, (int)(dot - tail), speaker);
        }
    return channel || !*speaker ? channel : look_up_key(corpus, "", 0, speaker);
}

sst_status sst_corpus_read_channels(sst_corpus *corpus) {
    const char *path = corpus->options.channels_path;
    SST_TRY(sst_refuse_together(corpus->job, "channels", "channel"));
    sst_sheet sheet = {0};
    layout columns;
    sst_status status =
        sst_sheet_load(&sheet, path, judge_row, &columns, "file or speaker, and channel");
    for (bool found = true; status == SST_OK && found;) {
        status = sst_sheet_next(&sheet, &found);
        if (status == SST_OK && found && !sst_sheet_is_missing(&sheet, columns.channel))
            status = add_row(corpus, &sheet, &columns);
    }
    sst_sheet_close(&sheet);
    for (size_t i = 0; status == SST_OK && i < corpus->count; i++)
        corpus->files[i].channel = sst_channel_in_table(corpus, corpus->files[i].path, "");
    return sst_in_file(status, path);
}

void sst_corpus_check_channels(const sst_corpus *corpus) {
    const sst_channel_table *table = &corpus->channels;
    size_t unused = 0, line = 0;
    for (size_t i = table->count; i-- > 0;)
        if (!atomic_load(&table->rows[i].used))
            unused++, line = table->rows[i].line;
    if (unused)
        sst_warn(corpus->job, corpus->options.channels_path,
                 "line %zu names no recording or speaker here (%zu of %zu rows do not)", line,
                 unused, table->count);
}

/* By the tier's name for the speaker, or by the name that the results give them. */
static sst_status named_channel(const sst_recording *opened, size_t index, int *channel) {
    const sst_corpus *corpus = opened->corpus;
    const char *name = opened->everyone[index].speaker;
    *channel = *name ? sst_channel_in_table(corpus, opened->file->path, name) : 0;
    if (!*channel && corpus->channels.count && index < opened->chosen_count) {
        sst_status status = sst_recording_speaker(opened, index, &name);
        SST_TRY(sst_if_fatal(status));
        *channel = status ? 0
                          : sst_channel_in_table(corpus, opened->file->path,
                                                 sst_job_normal_text(corpus->job, name));
    }
    *channel = *channel ? *channel : opened->file->channel;
    return SST_OK;
}

sst_status sst_recording_find_channels(sst_recording *opened, int *channels) {
    if (opened->audio && !opened->corpus->options.trust_labels)
        SST_TRY(sst_annotation_place(opened->annotation, opened->audio, opened->everyone,
                                     opened->everyone_count, &opened->offset, channels));
    for (size_t s = 0; channels && s < opened->everyone_count; s++) {
        int named;
        SST_TRY(named_channel(opened, s, &named));
        channels[s] = named ? named : channels[s];
    }
    return SST_OK;
}

static bool is_among(int channel, const int *channels, size_t count) {
    while (count > 0 && channels[count - 1] != channel)
        count--;
    return count > 0;
}

/* If --channel holds one speaker, it does not hold another who has a channel of their own. */
static void keep_to_channel(const sst_recording *opened, sst_input *file, int *channels,
                            sst_task *task) {
    int asked = opened->corpus->options.audio.channel;
    bool taken = is_among(asked, channels, opened->everyone_count);
    bool any_left = is_among(asked, channels, opened->chosen_count) ||
                    is_among(0, channels, opened->chosen_count);
    for (size_t s = 0; s < opened->everyone_count; s++) {
        bool elsewhere = taken && channels[s] && channels[s] != asked;
        if (elsewhere && s < opened->chosen_count)
            sst_task_warn(task, "%s speaks on channel %d, and %s", opened->everyone[s].speaker,
                          channels[s],
                          any_left ? "is left out by --channel" : "not on that of --channel");
        if (!elsewhere || (!any_left && s < opened->chosen_count))
            channels[s] = asked;
    }
    file->channel = asked;
}

sst_status sst_survey_channels(sst_recording *opened, sst_input *file, sst_task *task) {
    const sst_corpus *corpus = opened->corpus;
    int *channels = sst_job_array(corpus->job, opened->everyone_count, sizeof *channels);
    SST_TRY(channels ? sst_recording_find_channels(opened, channels) : SST_NO_MEMORY());
    file->speaker_channels = channels;
    file->speaker_count = opened->chosen_count;
    file->channel = channels[0];
    if (corpus->options.audio.channel) {
        keep_to_channel(opened, file, channels, task);
        return SST_OK;
    }
    for (size_t s = 1; corpus->keep_whole && s < opened->chosen_count; s++)
        if (channels[s] != channels[0]) {
            sst_task_warn(task, "its speakers are on different channels, which are mixed here; "
                                "choose one with --tier or --channel");
            memset(channels, 0, opened->everyone_count * sizeof *channels);
            file->channel = 0;
        }
    return SST_OK;
}

sst_status sst_corpus_split_channels(sst_corpus *corpus) {
    const sst_input *files = corpus->files;
    size_t count = corpus->count;
    if (corpus->options.audio.channel)
        return SST_OK;
    sst_input *parts = NULL;
    size_t part_count = 0;
    for (const sst_input *file = files; file < files + count; file++)
        for (size_t s = 0; s == 0 || s < file->speaker_count; s++) {
            if (s > 0 && is_among(file->speaker_channels[s], file->speaker_channels, s))
                continue;
            sst_input *added = SST_JOB_APPEND(corpus->job, parts, part_count);
            if (!added)
                return SST_NO_MEMORY();
            *added = *file;
            added->channel = s ? file->speaker_channels[s] : file->channel;
        }
    corpus->files = parts;
    corpus->count = part_count;
    return SST_OK;
}
