library(speechstruct)
corpus <- system.file("extdata", "corpus", package = "speechstruct")
vowels <- c("IY1", "EH1", "AE1", "AA1", "UW1")

edges <- speech_structure(corpus, by = "speaker", events = vowels, threads = 2)
speakers <- structures(edges)
stopifnot(identical(names(speakers), c("child", "man", "woman")),
          identical(labels(speakers$man), vowels),
          identical(as.vector(speakers$man), edges$distance[edges$name == "man"]))

# Structures keep their names and values through files and jobs, unless they were changed.
path <- tempfile()
write_stored(speakers$man, path)
stopifnot(identical(read_structure(path), speakers$man))
write_stored(2 * speakers$man, path)
stopifnot(identical(as.vector(read_structure(path)), 2 * as.vector(speakers$man)))
nearest <- compare(list(`a/b: c` = speakers$man), templates = speakers, show = "nearest")
stopifnot(nearest[[1]] == "a/b: c", nearest[[2]] == "man")

# The tree is R's own, but for the heights.
set.seed(1)
points <- dist(matrix(rnorm(36), 12, dimnames = list(letters[1:12], NULL)))
ours <- ward_tree(points)
theirs <- hclust(points, "ward.D2")
stopifnot(identical(cutree(ours, 1:12), cutree(theirs, 1:12)),
          all.equal(ours$height, sqrt(cumsum(theirs$height^2) / 2 / 12)),
          identical(order.dendrogram(as.dendrogram(ours)), ours$order))

# The tree of structures is the tree of their distances.
many <- replicate(6, dist(matrix(rnorm(10), 5)), simplify = FALSE)
names(many) <- c("a", "b c", "it's", "d(e)", "f_g", "\u00e9")
pairs <- compare(many)
between <- matrix(0, 6, 6, dimnames = list(names(many), names(many)))
between[as.matrix(pairs[1:2])] <- between[as.matrix(pairs[2:1])] <- pairs$distance
read <- as.matrix(cophenetic(compare(many, show = "tree")))[names(many), names(many)]
stopifnot(all.equal(read, as.matrix(cophenetic(ward_tree(between))), tolerance = 1e-5))
