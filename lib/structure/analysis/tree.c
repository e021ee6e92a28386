#include <speechstruct/tree.h>

#include "base/options.h"
#include "structure/analysis/matrix.h"
#include "structure/analysis/ranking.h"
#include "structure/analysis/ward.h"

#include <math.h>

struct sst_tree {
    size_t count;
    size_t *merges, *order;
    double *heights;
};

static const sst_tree_options DEFAULTS = {0};

void sst_tree_options_init(sst_tree_options *options, size_t size) {
    sst_options_fill(options, size, &DEFAULTS, sizeof DEFAULTS);
}

/* Ties keep the order in which they were found, so that a merge follows those beneath it. */
static void number_merges(sst_tree *tree, const sst_ward_merge *found, sst_ranked *ranking,
                          size_t *node_of) {
    size_t count = tree->count;
    for (size_t k = 0; k < count; k++) {
        node_of[k] = k;
        ranking[k] = (sst_ranked){found[k].cost, k};
    }
    sst_rank(ranking, count - 1);
    double distortion = 0;
    for (size_t k = 0; k + 1 < count; k++) {
        sst_ward_merge merge = found[ranking[k].index];
        tree->merges[2 * k] = sst_min_size(node_of[merge.kept], node_of[merge.absorbed]);
        tree->merges[2 * k + 1] = sst_max_size(node_of[merge.kept], node_of[merge.absorbed]);
        node_of[merge.kept] = count + k;
        distortion += merge.cost;
        tree->heights[k] = sqrt(distortion / (double)count);
    }
}

static void order_leaves(sst_tree *tree, size_t *stack) {
    size_t depth = 0, placed = 0;
    stack[depth++] = 2 * tree->count - 2;
    while (depth > 0) {
        size_t node = stack[--depth];
        if (node < tree->count) {
            tree->order[placed++] = node;
            continue;
        }
        stack[depth++] = tree->merges[2 * (node - tree->count) + 1];
        stack[depth++] = tree->merges[2 * (node - tree->count)];
    }
}

static sst_status build(sst_tree *tree, const double *distances, const sst_tree_options *options) {
    size_t count = tree->count;
    tree->merges = sst_allocate(2 * count, sizeof *tree->merges);
    tree->order = sst_allocate(count, sizeof *tree->order);
    tree->heights = sst_allocate(count, sizeof *tree->heights);
    sst_ward_merge *found = sst_allocate(count, sizeof *found);
    size_t *scratch = sst_allocate(count, sizeof *scratch);
    sst_ranked *ranking = sst_allocate(count, sizeof *ranking);
    sst_status status = tree->merges && tree->order && tree->heights && found && scratch && ranking
                            ? sst_ward(distances, count, options, found)
                            : SST_NO_MEMORY();
    if (status == SST_OK) {
        number_merges(tree, found, ranking, scratch);
        order_leaves(tree, scratch);
    }
    free(found);
    free(scratch);
    free(ranking);
    return status;
}

sst_status sst_tree_new(sst_tree **tree, const double *distances, size_t count,
                        const sst_tree_options *options) {
    if (!tree)
        return SST_FAIL(SST_ERROR_ARGUMENT, "there is nowhere to store the tree");
    *tree = NULL;
    sst_tree_options chosen = DEFAULTS;
    SST_TRY(sst_options_read(&chosen, sizeof chosen, options));
    SST_TRY(sst_matrix_check(distances, count, SST_MAX_TREE_LEAVES));
    sst_tree *made = sst_allocate(1, sizeof *made);
    if (!made)
        return SST_NO_MEMORY();
    made->count = count;
    sst_status status = build(made, distances, &chosen);
    if (status == SST_OK)
        *tree = made;
    else
        sst_tree_free(made);
    return status;
}

void sst_tree_free(sst_tree *tree) {
    if (!tree)
        return;
    free(tree->merges);
    free(tree->order);
    free(tree->heights);
    free(tree);
}

size_t sst_tree_leaf_count(const sst_tree *tree) {
    return tree->count;
}

const size_t *sst_tree_merges(const sst_tree *tree) {
    return tree->merges;
}

const double *sst_tree_heights(const sst_tree *tree) {
    return tree->heights;
}

const size_t *sst_tree_order(const sst_tree *tree) {
    return tree->order;
}
