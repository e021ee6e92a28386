# R's values as a job's paths, samples and option texts. Objects and tables pass through files.

as_text <- function(bytes) `Encoding<-`(rawToChar(bytes), "UTF-8")

as_path <- function(paths) {
    if (anyNA(paths))
        refuse("a path is NA")
    enc2native(path.expand(paths))
}

# In the C locale, R knows no meaning for bytes past ASCII, and they are most likely UTF-8 already.
as_utf8 <- function(texts) {
    unmarked <- Encoding(texts) == "unknown" & validUTF8(texts)
    if (any(unmarked))
        Encoding(texts)[unmarked] <- "UTF-8"
    enc2utf8(texts)
}

as_texts <- function(values) {
    texts <- if (is.numeric(values)) sprintf("%.15g", values) else as_utf8(as.character(values))
    replace(texts, is.na(values), NA)
}

new_files <- function() list2env(list(folder = tempfile("speechstruct"), count = 0, names = NULL))

new_folder <- function(files, parent = files$folder) {
    files$count <- files$count + 1
    folder <- file.path(parent, sprintf("%07d", files$count))
    dir.create(folder, recursive = TRUE)
    folder
}

is_storable <- function(value) inherits(value, c("dist", "speechstruct_stored"))

# A job names a stored structure by its file's stem, from which restored() gets the name back.
store <- function(files, value, name, parent = files$folder) {
    name <- as_utf8(name)
    stem <- utils::URLencode(name, reserved = TRUE, repeated = TRUE)
    stem <- sub("^\\.", "%2E", stem)
    if (stem != name)
        files$names[stem] <- name
    path <- file.path(new_folder(files, parent), paste0(stem, ".sst"))
    writeBin(stored_bytes(value), path)
    path
}

restored <- function(texts, names) {
    if (is.character(texts) && length(names)) {
        known <- texts %in% names(names)
        texts[known] <- names[texts[known]]
    }
    texts
}

store_all <- function(files, values, parent = files$folder) {
    names <- if (is.null(names(values))) character(length(values)) else names(values)
    names[!nzchar(names)] <- which(!nzchar(names))
    vapply(seq_along(values), function(i) store(files, values[[i]], names[i], parent), "")
}

store_table <- function(files, table, name) {
    quoted <- function(values) {
        texts <- as_texts(values)
        ifelse(is.na(texts), "", paste0('"', gsub('"', '""', texts, fixed = TRUE), '"'))
    }
    path <- file.path(new_folder(files), paste0(name, ".csv"))
    writeLines(c(paste(quoted(names(table)), collapse = ","),
                 do.call(paste, c(unname(lapply(table, quoted)), sep = ","))), path, useBytes = TRUE)
    path
}

option_path <- function(files, value, name) {
    if (is.character(value) && length(value) == 1)
        return(as_path(value))
    if (is.data.frame(value))
        return(store_table(files, value, name))
    if (is_storable(value))
        return(store(files, value, name))
    if (!is.list(value) || !all(vapply(value, is_storable, NA)))
        refuse(name, " takes one path, a data frame, or stored objects")
    folder <- new_folder(files)
    store_all(files, value, folder)
    folder
}

job_options <- function(options, paths, files) {
    options <- options[!vapply(options, is.null, NA)]
    vapply(names(options), function(name) {
        value <- options[[name]]
        if (name %in% paths)
            return(option_path(files, value, name))
        if (!is.atomic(value) || anyNA(value))
            refuse(chartr("-", "_", name), " must be a vector without NA")
        paste(as_texts(value), collapse = ",")
    }, "")
}

as_samples <- function(values) {
    if (sum(dim(values) > 1) > 1)
        refuse("the samples must be one channel; choose one, as in samples[, 1]")
    if (!is.double(values))
        refuse("the samples must be doubles with full scale 1; divide 16-bit integers by 32768")
    values
}

# A list, named by path, of NULL for a file and of the samples for a recording in memory.
job_inputs <- function(inputs, sample_rate, files) {
    if (is_storable(inputs))
        inputs <- list(inputs)
    if (is.list(inputs) && length(inputs) && all(vapply(inputs, is_storable, NA)))
        inputs <- store_all(files, inputs)
    if (is.factor(inputs) || is.list(inputs) && all(vapply(inputs, is.character, NA)))
        inputs <- as.character(unlist(inputs))
    if (is.character(inputs)) {
        if (!is.null(sample_rate))
            refuse("a file has its own sample rate; for headerless audio, see raw")
        return(stats::setNames(vector("list", length(inputs)), as_path(inputs)))
    }
    if (!is.numeric(sample_rate) || length(sample_rate) != 1)
        refuse("samples need their sample_rate, as the second argument")
    if (!is.list(inputs))
        inputs <- list(samples = inputs)
    if (is.null(names(inputs)) || !all(nzchar(names(inputs))))
        refuse("each recording in a list needs a name")
    stats::setNames(lapply(inputs, as_samples), as_path(names(inputs)))
}
