/* Structures as JSON, with a line for each key and for each row of a matrix. */
#include "corpus/jobs/structure/results.h"

#include <speechstruct/chart.h>
#include <speechstruct/tree.h>

#include "io/write/json.h"

#include <math.h>

enum {
    MAX_CHARTED_EVENTS = 300 /* beyond this a chart would take longer than the structure */
};

static void add_key(sst_json *json, const char *key) {
    sst_json_add(json, ",\n  %s: ", key);
}

/* Before the item with `index` of an array whose items have a line each, and after `count`. */
static void start_line(sst_json *json, size_t index) {
    sst_json_add(json, index ? ",\n    " : "[\n    ");
}

static void end_lines(sst_json *json, size_t count) {
    sst_json_add(json, count ? "\n  ]" : "[]");
}

static void add_matrix(sst_json *json, const char *key, const double *cells, size_t rows,
                       size_t columns) {
    if (key)
        add_key(json, key);
    for (size_t i = 0; i < rows; i++) {
        start_line(json, i);
        for (size_t j = 0; j < columns; j++)
            sst_json_add(json, j ? ", %g" : "[%g", *cells++);
        sst_json_add(json, "]");
    }
    end_lines(json, rows);
}

static void add_events(sst_json *json, const sst_structure *structure) {
    size_t count = sst_structure_count(structure), omitted = 0;
    for (size_t e = 0; e < count; e++)
        sst_json_add(json, e ? ", %s" : ",\n  'events': [%s", sst_structure_events(structure)[e]);
    for (size_t e = 0; e < count; e++)
        sst_json_add(json, e ? ", %zu" : "],\n  'tokens': [%zu",
                     sst_structure_tokens(structure)[e]);
    sst_json_add(json, "],\n  'omitted': ");
    for (const char *event, *reason;
         (event = sst_structure_omitted(structure, omitted, &reason));) {
        start_line(json, omitted++);
        sst_json_add(json, "{'event': %s, 'reason': %s}", event, reason);
    }
    end_lines(json, omitted);
}

static void add_settings(sst_json *json, const sst_structure_method *method) {
    add_key(json, "settings");
    sst_json_add(
        json,
        "{'features': %s, 'band': [%g, %g], 'estimator': %s, 'distance': %s, 'covariance': %s, "
        "'components': %d, 'stream_width': %d, 'stream_step': %d}",
        method->features, method->band_low, method->band_high,
        sst_estimator_name(method->estimator), sst_distance_name(method->distance),
        sst_covariance_name(method->covariance), method->components, method->stream_width,
        method->stream_step);
}

static void add_conditions(sst_json *json, const sst_conditions *conditions) {
    add_key(json, "conditions");
    sst_json_add(
        json, "{'band': %g, 'signal_to_noise': %g}", conditions->band > 0 ? conditions->band : NAN,
        conditions->signal_to_noise > 0 ? round(10 * conditions->signal_to_noise) / 10 : NAN);
}

static void add_edges(sst_json *json, const sst_structure *structure) {
    size_t count = sst_structure_count(structure), streams = sst_structure_stream_count(structure);
    const sst_bootstrap *limits = sst_structure_bootstrap(structure);
    add_matrix(json, "distances", sst_structure_distances(structure), count, count);
    if (limits) {
        add_matrix(json, "distances_low", limits->low, count, count);
        add_matrix(json, "distances_high", limits->high, count, count);
    }
    if (sst_structure_p_values(structure))
        add_matrix(json, "p_values", sst_structure_p_values(structure), count, count);
    if (sst_structure_errors(structure))
        add_matrix(json, "errors", sst_structure_errors(structure), count, count);
    for (size_t s = 0; streams > 1 && s < streams; s++) {
        sst_json_add(json, s ? ", " : ",\n  'streams': [");
        add_matrix(json, NULL, sst_structure_stream(structure, s), count, count);
        if (s + 1 == streams)
            sst_json_add(json, "]");
    }
}

static void add_size(sst_json *json, const sst_structure *structure) {
    const sst_bootstrap *limits = sst_structure_bootstrap(structure);
    sst_json_add(json, ",\n  'size': %g", sst_structure_size(structure));
    if (limits)
        sst_json_add(json,
                     ",\n  'size_interval': [%g, %g],\n  'confidence': %g,\n  'replicates': %zu",
                     limits->size_low, limits->size_high, limits->confidence, limits->replicates);
    sst_json_add(json, ",\n  'centre': %s",
                 sst_structure_events(structure)[sst_structure_centre(structure)]);
}

static void add_boundaries(sst_json *json, const sst_named_structure *item) {
    if (item->found_count == 0)
        return;
    size_t lines = 0;
    add_key(json, "boundaries");
    for (const sst_found_labels *found = item->found; found < item->found + item->found_count;
         found++)
        for (size_t i = 0; i < sst_labels_count(found->labels); i++) {
            const sst_interval *one = &sst_labels_intervals(found->labels)[i];
            start_line(json, lines++);
            sst_json_add(json, "{'file': %s, 'start': %g, 'end': %g, 'label': %s}", found->path,
                         one->start - found->offset, one->end - found->offset, one->text);
        }
    end_lines(json, lines);
}

static sst_status add_tree_and_chart(sst_json *json, const sst_structure *structure) {
    size_t count = sst_structure_count(structure);
    const double *distances = sst_structure_distances(structure);
    sst_tree *tree;
    char *newick;
    SST_TRY(sst_tree_new(&tree, distances, count, NULL));
    sst_status status = sst_tree_newick(tree, sst_structure_events(structure), &newick);
    sst_tree_free(tree);
    SST_TRY(status);
    sst_json_add(json, ",\n  'tree': %s", newick);
    free(newick);
    if (count > MAX_CHARTED_EVENTS)
        return SST_OK;
    double points[2 * MAX_CHARTED_EVENTS], stress;
    SST_TRY(sst_chart_fit(distances, count, 2, NULL, points, &stress));
    SST_TRY(sst_chart_orient_vowels(points, sst_structure_events(structure), count, NULL));
    sst_json_add(json, ",\n  'stress': %g", stress);
    add_matrix(json, "chart", points, count, 2);
    return SST_OK;
}

static sst_status add_list(sst_job *job, sst_json *json, const sst_structure_list *list,
                           bool several) {
    if (several)
        sst_json_add(json, "[");
    else if (list->count == 0)
        sst_json_add(json, "{'events': [], 'distances': [], 'size': null}");
    for (size_t i = 0; i < list->count; i++) {
        const sst_structure *structure = list->items[i].structure;
        sst_json_add(json, i ? ",\n{\n  'name': %s" : "{\n  'name': %s", list->items[i].name);
        add_size(json, structure);
        add_events(json, structure);
        add_settings(json, sst_structure_settings(structure));
        add_conditions(json, sst_structure_conditions(structure));
        add_boundaries(json, &list->items[i]);
        add_edges(json, structure);
        SST_TRY(add_tree_and_chart(json, structure));
        sst_json_add(json, "\n}");
        SST_TRY(sst_job_check(job));
    }
    sst_json_add(json, several ? "]\n" : "\n");
    return json->status ? SST_NO_MEMORY()
                        : sst_result_give(job, "json", "", json->text.bytes, json->text.size);
}

sst_status sst_write_structure_json(sst_job *job, const sst_structure_list *list, bool several) {
    sst_json json = {0};
    sst_status status = add_list(job, &json, list, several);
    free(json.text.bytes);
    return status;
}
