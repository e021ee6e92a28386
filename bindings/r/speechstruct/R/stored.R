# Structures are dist objects that keep their stored bytes. Models and scales are those bytes alone.

as_structure <- function(bytes) {
    parts <- .Call(C_decode_structure, bytes)
    edges <- matrix(parts$distances, length(parts$events))
    structure(edges[lower.tri(edges)], Size = nrow(edges), Labels = parts$events, Diag = FALSE,
              Upper = FALSE, stored = bytes, class = "dist")
}

square <- function(distances) {
    edges <- as.matrix(stats::as.dist(distances))
    storage.mode(edges) <- "double"
    edges
}

# Arithmetic keeps attributes, so the bytes count only while they hold the same edges.
stored_bytes <- function(value) {
    if (inherits(value, "speechstruct_stored"))
        return(as.vector(unclass(value)))
    edges <- square(value)
    bytes <- attr(value, "stored")
    if (is.raw(bytes) && identical(square(as_structure(bytes)), edges))
        bytes
    else
        .Call(C_encode_structure, as_utf8(rownames(edges)), edges)
}

read_structure <- function(path) {
    if (!utils::file_test("-f", path))
        refuse(path, ": there is no such file")
    tryCatch(as_structure(readBin(path, "raw", file.size(path))),
             error = function(error) refuse(path, ": ", conditionMessage(error)))
}

write_stored <- function(x, path) {
    if (!is_storable(x) || length(path) != 1)
        refuse("write_stored takes a model, a scale or a dist, and one path")
    invisible(.Call(C_write, as_path(path), stored_bytes(x)))
}

print.speechstruct_stored <- function(x, ...) {
    cat("<speechstruct ", attr(x, "kind"), " of ", length(x), " bytes>\n", sep = "")
    invisible(x)
}
