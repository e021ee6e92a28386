# The library's trees as hclust objects.

as_hclust <- function(merge, height, order, labels) {
    structure(list(merge = merge, height = height, order = order, labels = labels, method = "ward"),
              class = "hclust")
}

ward_tree <- function(distances) {
    edges <- square(distances)
    count <- nrow(edges)
    if (count < 2)
        refuse("a tree needs two leaves or more")
    tree <- .Call(C_tree, edges)
    nodes <- ifelse(tree$nodes < count, -tree$nodes - 1L, tree$nodes - count + 1L)
    as_hclust(matrix(nodes, ncol = 2, byrow = TRUE), tree$heights, tree$order + 1L, rownames(edges))
}

# Reads what the job `compare` writes: a binary tree with its leaves at one depth.
hclust_of_newick <- function(text, names) {
    tokens <- regmatches(text, gregexpr("'(?:[^']|'')*'|:[^,)]+|[^(,:;)\n]+|\\)", text,
                                        perl = TRUE))[[1]]
    labels <- character()
    merges <- list()
    height <- numeric()
    nodes <- integer() # the open subtrees, and the height at which each one's branch ends
    tops <- numeric()
    for (token in tokens) {
        last <- length(nodes)
        if (token == ")") {
            merges <- c(merges, list(nodes[last - 1:0]))
            height <- c(height, max(tops[last - 1:0]))
            nodes <- c(nodes[seq_len(last - 2)], length(merges))
            tops <- c(tops[seq_len(last - 2)], height[length(height)])
        } else if (startsWith(token, ":")) {
            tops[last] <- tops[last] + as.numeric(substring(token, 2))
        } else {
            labels <- c(labels, gsub("''", "'", sub("^'(.*)'$", "\\1", token), fixed = TRUE))
            nodes <- c(nodes, -length(labels))
            tops <- c(tops, 0)
        }
    }
    rising <- order(height)
    merge <- do.call(rbind, merges[rising])
    merge[merge > 0] <- match(merge[merge > 0], rising)
    as_hclust(merge, height[rising], seq_along(labels), restored(labels, names))
}
