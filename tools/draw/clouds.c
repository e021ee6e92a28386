#include "draw/vowels.h"

#include "draw/ipa.h"

#include <math.h>

enum {
    MOST_VOWELS = 200
};

static cloud *find_cloud(vowel_space *space, size_t vowel) {
    for (guint k = 0; k < space->clouds->len; k++)
        if (g_array_index(space->clouds, cloud, k).vowel == vowel)
            return &g_array_index(space->clouds, cloud, k);
    cloud added = {.vowel = vowel,
                   .tokens = g_array_new(FALSE, FALSE, sizeof(point)),
                   .path = g_array_new(FALSE, TRUE, sizeof(point))};
    g_array_append_val(space->clouds, added);
    return &g_array_index(space->clouds, cloud, space->clouds->len - 1);
}

static void summarise(cloud *c) {
    const point *tokens = (const point *)c->tokens->data;
    guint count = c->tokens->len;
    for (guint i = 0; i < count; i++)
        c->mean = (point){c->mean.x + tokens[i].x / count, c->mean.y + tokens[i].y / count};
    for (guint i = 0; count >= 3 && i < count; i++) {
        double dx = tokens[i].x - c->mean.x, dy = tokens[i].y - c->mean.y;
        c->xx += dx * dx / (count - 1);
        c->xy += dx * dy / (count - 1);
        c->yy += dy * dy / (count - 1);
    }
}

static point place_of(const vowel_chart *chart, const sst_vowels *vowels, const sst_vowel *token,
                      size_t p) {
    const float *row = token->frequencies + p * token->resonance_count;
    if (!sst_vowel_point_counts(token, p) || token->resonance_count < 2)
        return (point){NAN, NAN};
    return (point){sst_vowels_scale(vowels, chart->scale, token->speaker_index, 1, row[1]),
                   sst_vowels_scale(vowels, chart->scale, token->speaker_index, 0, row[0])};
}

static void add_path(cloud *c, const point *places, size_t count) {
    g_array_set_size(c->path, count);
    for (size_t p = 0; p < count; p++) {
        point *mean = &g_array_index(c->path, point, p);
        *mean = (point){mean->x + (places[p].x - mean->x) / c->tokens->len,
                        mean->y + (places[p].y - mean->y) / c->tokens->len};
    }
}

/* A path is the mean of the same tokens at every point, so each must have them all. */
static sst_status add_token(vowel_chart *chart, const sst_vowels *vowels, const sst_vowel *token,
                            GPtrArray *symbols) {
    point at = place_of(chart, vowels, token, 0), places[SST_MAX_VOWEL_POINTS] = {{0}};
    for (size_t p = 1; p < token->point_count; p++) {
        places[p - 1] = place_of(chart, vowels, token, p);
        if (!isfinite(places[p - 1].x + places[p - 1].y))
            return SST_OK;
    }
    if (!isfinite(at.x + at.y))
        return SST_OK;
    guint vowel = symbols->len;
    if (!g_ptr_array_find_with_equal_func(symbols, token->symbol, g_str_equal, &vowel))
        g_ptr_array_add(symbols, (char *)token->symbol);
    if (symbols->len > MOST_VOWELS)
        return SST_FAIL(SST_ERROR_LIMIT, "a chart has room for %d different vowels", MOST_VOWELS);
    vowel_space *space = &chart->spaces[chart->pool ? 0 : token->speaker_index];
    cloud *own = find_cloud(space, vowel);
    g_array_append_val(own->tokens, at);
    add_path(own, places, token->point_count - 1);
    space->token_count++;
    return SST_OK;
}

static sst_status add_tokens(sst_job *job, vowel_chart *chart, const sst_vowels *vowels,
                             GPtrArray *symbols) {
    size_t speakers = sst_vowels_speaker_count(vowels), wanted = 0, drawn = 0;
    for (size_t i = 0; i < sst_vowels_count(vowels); i++) {
        const sst_vowel *token = sst_vowels_get(vowels, i);
        vowel_space *space = &chart->spaces[chart->pool ? 0 : token->speaker_index];
        if (!space->title)
            space->title = chart->pool && speakers > 1 ? g_strdup_printf("%zu speakers", speakers)
                                                       : g_strdup(token->speaker);
        if (chart->stressed_only && token->stress != 1)
            continue;
        wanted++;
        SST_TRY(add_token(chart, vowels, token, symbols));
    }
    for (size_t s = 0; s < chart->space_count; s++)
        drawn += chart->spaces[s].token_count;
    if (drawn == 0)
        return SST_FAIL(SST_ERROR_DATA, "no %svowel was measured, so there is nothing to draw",
                        chart->stressed_only ? "stressed " : "");
    if (drawn < wanted)
        sst_warn(job, NULL,
                 "%zu of %zu vowels are not drawn, as they have no measured value%s, overlap "
                 "another speaker or are excluded",
                 wanted - drawn, wanted, chart->trajectories ? " at some point" : "");
    return SST_OK;
}

sst_status vowel_chart_fill(vowel_chart *chart, const sst_vowels *vowels, const figure *options) {
    chart->space_count = chart->pool ? 1 : sst_vowels_speaker_count(vowels);
    chart->spaces = g_new0(vowel_space, chart->space_count);
    for (size_t s = 0; s < chart->space_count; s++)
        chart->spaces[s].clouds = g_array_new(FALSE, FALSE, sizeof(cloud));
    GPtrArray *symbols = g_ptr_array_new();
    sst_status status = add_tokens(options->job, chart, vowels, symbols);
    for (size_t s = 0; s < chart->space_count; s++)
        for (guint k = 0; k < chart->spaces[s].clouds->len; k++)
            summarise(&g_array_index(chart->spaces[s].clouds, cloud, k));
    chart->labels =
        ipa_labels((const char *const *)symbols->pdata, symbols->len,
                   options->notation == NOTATION_AUTO ? NOTATION_WRITTEN : options->notation);
    g_ptr_array_unref(symbols);
    return status;
}

void vowel_chart_release(vowel_chart *chart) {
    for (size_t s = 0; s < chart->space_count; s++) {
        vowel_space *space = chart->spaces + s;
        for (guint k = 0; k < space->clouds->len; k++) {
            g_array_unref(g_array_index(space->clouds, cloud, k).tokens);
            g_array_unref(g_array_index(space->clouds, cloud, k).path);
        }
        g_array_unref(space->clouds);
        g_free(space->title);
    }
    g_free(chart->spaces);
    g_strfreev(chart->labels);
}
