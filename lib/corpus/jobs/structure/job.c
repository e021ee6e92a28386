/* The job `structure`. */
#include "corpus/jobs/structure/results.h"

#include <math.h>

enum {
    FORMAT_JSON,
    FORMAT_CSV,
    FORMAT_TSV,
    FORMAT_STORED
};

typedef struct request {
    sst_structure_request structures;
    sst_structure_table show;
    bool average;
    sst_structure_list list;
} request;

/* Repetitions of one token an event have no sizes to average. Pooled, they give the mean of their
 * squared edges less what chance adds, and their own differences show how much that is. */
static sst_status average(sst_job *job, request *asked) {
    sst_structure_list *list = &asked->list;
    bool sized = true;
    for (size_t i = 0; i < list->count; i++)
        sized &= !isnan(sst_structure_size(list->items[i].structure));
    if (sized || !asked->structures.groups_path || list->stored)
        return sst_structures_average(job, list);
    sst_note(job, "the repetitions have no sizes of their own, so each group's are pooled; "
                  "--estimator plain averages them as the paper does");
    sst_structures_clear(list);
    asked->structures.by = SST_BY_GROUP;
    asked->structures.again = true;
    return sst_structures_gather(job, &asked->structures, job->sources, job->source_count, list);
}

static bool events_differ(const sst_structure_list *list) {
    const sst_structure *first = list->items[0].structure;
    size_t count = sst_structure_count(first);
    for (const sst_named_structure *item = list->items; item < list->items + list->count; item++)
        for (size_t e = 0; e < count; e++)
            if (sst_structure_count(item->structure) != count ||
                sst_structure_find(first, sst_structure_events(item->structure)[e]) == count)
                return true;
    return false;
}

static sst_status settle_output(sst_job *job) {
    sst_result *result = &job->result;
    SST_TRY(sst_result_settle_format(job));
    bool chosen = sst_given(job, "format") ||
                  (result->path && sst_index_of_extension(result->path, result->formats) >= 0);
    if (!chosen && (sst_given(job, "show") || !result->path))
        result->format = FORMAT_CSV;
    else if (!chosen && sst_result_is_folder(job))
        result->format = FORMAT_STORED;
    if (result->format == FORMAT_STORED && sst_given(job, "show"))
        return SST_REFUSE("--show chooses a table, and a stored structure holds them all");
    return sst_result_is_folder(job) && result->format == FORMAT_STORED ? SST_OK
                                                                        : sst_result_open(job);
}

/* In memory, the structures themselves come with the table. */
static sst_status write_list(sst_job *job, const request *asked) {
    const sst_structure_list *list = &asked->list;
    if (job->result.format == FORMAT_STORED || !job->result.path)
        SST_TRY(sst_write_stored_structures(job, list));
    if (job->result.format == FORMAT_JSON && !sst_given(job, "show"))
        return sst_write_structure_json(job, list,
                                        list->count > 1 ||
                                            (asked->structures.by != SST_BY_ALL &&
                                             (!asked->average || asked->structures.groups_path)));
    return job->result.format == FORMAT_STORED ? SST_OK
                                               : sst_write_structure_table(job, list, asked->show);
}

static void declare(sst_job *job, void *state) {
    static const char *const formats[] = {"json", "csv", "tsv", "sst", NULL};
    static const char *const tables[] = {"edges", "sizes", "events", "boundaries", NULL};
    request *asked = state;
    asked->structures = (sst_structure_request){.by = SST_BY_ALL, .intervals = true};
    sst_declare_output(job, formats);
    sst_declare_choice(job, "show", &asked->show, tables,
                       "Write one table, as CSV unless another format is asked for.");
    sst_declare_flag(job, "average", &asked->average,
                     "Write the mean of the structures in their place; with --groups and --by file "
                     "or speaker, the mean of each group's.");
    sst_declare_structure_options(job, &asked->structures);
}

static sst_status run(sst_job *job, void *state) {
    request *asked = state;
    sst_structure_list *list = &asked->list;
    SST_TRY(settle_output(job));
    asked->structures.averaged = asked->average;
    asked->structures.tests = asked->show == SST_SHOW_EDGES && !asked->average;
    asked->structures.may_be_empty = job->result.format != FORMAT_STORED;
    SST_TRY(sst_structures_gather(job, &asked->structures, job->sources, job->source_count, list));
    if (list->count && asked->average)
        SST_TRY(average(job, asked));
    if (list->count && events_differ(list))
        sst_warn(job, NULL,
                 "the structures have different events, so their sizes are not comparable; see "
                 "--events and --segments");
    return list->count || !job->failures ? write_list(job, asked) : SST_OK;
}

static void release(void *state) {
    sst_structures_clear(&((request *)state)->list);
}

const sst_job_kind sst_structure_job = {
    {"structure", "Measure the distances between speech events", "PATH...",
     "Models each event, such as a vowel, as a Gaussian of its cepstra over all the recordings, "
     "and "
     "writes the structure: the square root of the Bhattacharyya distance between every two "
     "events, "
     "with its size, intervals, permutation tests, tree and chart. A different microphone or vocal "
     "tract changes it little.\n"
     "Events are the labels in the file beside each recording. A recording that has none is "
     "divided "
     "into a sequence of events. An event with too little data is left out and named.\n"
     "The format 'sst' stores a structure for 'speechstruct compare'; -o FOLDER/ stores one for "
     "each speaker, file or group. A PATH may be such a file or folder.",
     "speechstruct structure corpus/man --events IY1,EH1,AE1,AA1,UW1\n"
     "speechstruct structure corpus --by speaker --pattern '[AEIOU].1' --show sizes\n"
     "speechstruct structure corpus/woman --ignore-stress -o woman.sst\n"
     "speechstruct structure corpus/child/s01.wav --segments 12 --show boundaries"},
    sizeof(request),
    declare,
    run,
    release};
