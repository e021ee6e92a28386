#include "draw/atlas.h"

#include <speechstruct/labels.h>

#include <math.h>

static char *without_stress(const char *name) {
    const char *symbol;
    size_t length;
    sst_label_stress(name, &symbol, &length);
    return g_strndup(symbol, length);
}

/* Stressed vowels in one structure and unstressed in another can be matched, so long as no
 * structure has both. */
static bool can_ignore_stress(const matrix_set *set) {
    bool distinct = true;
    for (const matrix *m = set->items; distinct && m < set->items + set->count; m++) {
        GHashTable *seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
        for (size_t i = 0; distinct && i < m->count; i++)
            distinct = g_hash_table_add(seen, without_stress(m->names[i]));
        g_hash_table_unref(seen);
    }
    return distinct;
}

static void assign_places(atlas *a) {
    bool ignore_stress = can_ignore_stress(a->set);
    GHashTable *known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t k = 0; k < a->set->count; k++) {
        const matrix *m = &a->set->items[k];
        for (size_t i = 0; i < m->count; i++) {
            char *key = ignore_stress ? without_stress(m->names[i]) : g_strdup(m->names[i]);
            place *found = g_hash_table_lookup(known, key);
            if (!found) {
                found = &a->places[a->place_count++];
                found->label = m->labels[i];
            }
            g_hash_table_insert(known, key, found);
            a->charts[k].places[i] = (size_t)(found - a->places);
        }
    }
    g_hash_table_unref(known);
}

static sst_status align(sst_job *job, atlas *a, const matrix *m, chart *c) {
    double *reference = g_new(double, 2 * m->count);
    size_t shared = 0;
    for (size_t i = 0; i < m->count; i++) {
        const place *p = &a->places[c->places[i]];
        shared += p->visits > 0;
        for (size_t axis = 0; axis < 2; axis++)
            reference[2 * i + axis] = p->visits ? p->mean[axis] : NAN;
    }
    sst_status status = shared >= 2 ? sst_chart_align(c->points, reference, m->count, 2) : SST_OK;
    g_free(reference);
    if (shared < 2 && c != a->charts)
        sst_warn(job, NULL,
                 "%s shares fewer than two events with the structures before it, so its chart is "
                 "not aligned",
                 m->title);
    for (size_t i = 0; i < m->count; i++) {
        place *p = &a->places[c->places[i]];
        p->visits++;
        for (size_t axis = 0; axis < 2; axis++)
            p->mean[axis] += (c->points[2 * i + axis] - p->mean[axis]) / (double)p->visits;
    }
    return status;
}

sst_status atlas_make(sst_job *job, atlas *made, const matrix_set *set, sst_chart_method method) {
    *made = (atlas){.set = set, .charts = g_new0(chart, set->count)};
    size_t total = 0;
    for (size_t k = 0; k < set->count; k++) {
        made->charts[k].points = g_new(double, 2 * set->items[k].count);
        made->charts[k].places = g_new(size_t, set->items[k].count);
        total += set->items[k].count;
    }
    made->places = g_new0(place, total);
    assign_places(made);
    sst_chart_options options;
    sst_chart_options_init(&options, sizeof options);
    options.method = method;
    options.progress = sst_job_tick;
    options.progress_context = job;
    job->stage = "chart";
    for (size_t k = 0; k < set->count; k++) {
        const matrix *m = &set->items[k];
        chart *c = &made->charts[k];
        SST_TRY(sst_chart_fit(m->distances, m->count, 2, &options, c->points, &c->stress));
        int oriented = 0;
        if (k == 0 && set->of_phones)
            SST_TRY(sst_chart_orient_vowels(c->points, m->names, m->count, &oriented));
        made->as_vowel_chart |= oriented != 0;
        SST_TRY(align(job, made, m, c));
    }
    return SST_OK;
}

void atlas_release(atlas *made) {
    for (size_t k = 0; k < made->set->count; k++) {
        g_free(made->charts[k].points);
        g_free(made->charts[k].places);
    }
    g_free(made->charts);
    g_free(made->places);
}
