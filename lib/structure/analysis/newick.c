#include <speechstruct/tree.h>

#include "base/memory.h"

#include <stdio.h>

enum {
    LENGTH_SIZE = 32 /* room for a branch's length, and for the marks around its node */
};

/* An underscore is left out because, unquoted, it stands for a space. */
static const char PLAIN[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789.-";

static char *write_name(char *out, const char *name) {
    int quoted = !*name || name[strspn(name, PLAIN)];
    if (quoted)
        *out++ = '\'';
    for (; *name; *out++ = *name++)
        if (*name == '\'')
            *out++ = '\'';
    if (quoted)
        *out++ = '\'';
    return out;
}

/* With a decimal point, whatever the host's locale writes. */
static char *write_length(char *out, double length) {
    char digits[LENGTH_SIZE];
    (void)snprintf(digits, sizeof digits, "%.9g", length);
    *out++ = ':';
    for (const char *at = digits; *at; at++)
        if (strchr("0123456789e+-", *at))
            *out++ = *at;
        else if (out[-1] != '.')
            *out++ = '.';
    return out;
}

static double height_of(const sst_tree *tree, size_t node) {
    size_t count = sst_tree_leaf_count(tree);
    return node < count ? 0 : sst_tree_heights(tree)[node - count];
}

/* Walks by parent links, since a tree can be as deep as it has leaves. */
static void write_tree(char *out, const sst_tree *tree, const char *const *names,
                       const size_t *parents) {
    size_t count = sst_tree_leaf_count(tree), root = 2 * count - 2, node = root;
    const size_t *merges = sst_tree_merges(tree);
    do {
        for (; node >= count; node = merges[2 * (node - count)])
            *out++ = '(';
        out = write_name(out, names[node]);
        while (node != root) {
            size_t parent = parents[node], second = merges[2 * (parent - count) + 1];
            out = write_length(out, height_of(tree, parent) - height_of(tree, node));
            if (node != second) {
                *out++ = ',';
                node = second;
                break;
            }
            *out++ = ')';
            node = parent;
        }
    } while (node != root);
    *out = ';';
}

sst_status sst_tree_newick(const sst_tree *tree, const char *const *names, char **text) {
    if (text)
        *text = NULL;
    if (!tree || !names || !text)
        return SST_FAIL(SST_ERROR_ARGUMENT, "Newick needs a tree, names and a place for the text");
    size_t count = sst_tree_leaf_count(tree), size = 2 * count * LENGTH_SIZE;
    for (size_t k = 0; k < count; k++) {
        if (!names[k])
            return SST_FAIL(SST_ERROR_ARGUMENT, "leaf %zu has no name", k);
        size += 2 * strlen(names[k]);
    }
    size_t *parents = sst_allocate(2 * count, sizeof *parents);
    *text = parents ? sst_allocate(size, 1) : NULL;
    if (*text) {
        for (size_t k = 0; k < 2 * (count - 1); k++)
            parents[sst_tree_merges(tree)[k]] = count + k / 2;
        write_tree(*text, tree, names, parents);
    }
    free(parents);
    return *text ? SST_OK : SST_NO_MEMORY();
}
