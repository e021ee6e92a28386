# Usage: Rscript write_jobs.R LISTING PACKAGE
# Writes a function and a help page for each job in the listing of bindings/list_jobs.c.

# These two names would hide functions of base R.
renamed <- c(structure = "speech_structure", labels = "read_labels")

table <- "A data frame, or \\code{NULL} if \\code{output} is given."
values <- c(
    structure = paste(table, "\\code{\\link{structures}} gives its structures as \\code{dist}."),
    compare = paste(table, "With \\code{show = \"tree\"}, an \\code{\\link[stats]{hclust}}."),
    train = "A model, to give as \\code{model} or to \\code{\\link{write_stored}}.",
    assess = paste("A scale when it learns one, to give as \\code{scale} or to",
                   "\\code{\\link{write_stored}}. Otherwise a data frame."))
examples <- c(
    track = 'head(track(file.path(corpus, "woman", "s01.wav")))',
    measure = 'head(measure(corpus))',
    cepstra = 'head(cepstra(file.path(corpus, "woman", "s01.wav")))',
    labels = 'head(read_labels(file.path(corpus, "woman", "s01.TextGrid")))',
    train = 'train(file.path(corpus, "woman"), iterations = 1)',
    structure = 'speech_structure(file.path(corpus, "woman"), events = c("IY1", "AA1", "UW1"))',
    compare = 'compare(corpus, events = c("IY1", "EH1", "AA1", "UW1"))',
    assess = 'assess(file.path(corpus, "child"), scale = assess(corpus))')

as_rd <- function(text) {
    text <- gsub("([\\\\%{}])", "\\\\\\1", text)
    text <- sub("standard output.", "no file.", text, fixed = TRUE)
    text <- gsub("(^| )-o\\b", "\\1--output", text)
    flags <- gregexpr("--[a-z][a-z0-9-]*", text)
    regmatches(text, flags) <- lapply(regmatches(text, flags), function(found) {
        sprintf("\\code{%s}", chartr("-", "_", substring(found, 3)))
    })
    text
}

write_job <- function(about, options, package) {
    job <- about[2]
    name <- if (job %in% names(renamed)) renamed[[job]] else job
    keywords <- make.names(chartr("-", "_", options[, 2]))
    rate <- setdiff("sample_rate", keywords)
    # Options come after the dots, so that they must be named in full.
    parameters <- c("inputs", sprintf("%s = NULL", rate), "...", paste(keywords, "= NULL"),
                    "progress = interactive()")
    usage <- paste0("(", paste(parameters, collapse = ",\n    "), ")")
    cat(sprintf("%s <- function%s {\n    run_job(\"%s\", inputs, %s, list(...),\n", name, usage,
                job, c(rate, "NULL")[1]),
        sprintf("        list(%s),\n", paste(sprintf("`%s` = %s", options[, 2], keywords),
                                             collapse = ",\n             ")),
        sprintf("        %s, progress)\n}\n\n", deparse1(options[options[, 3] == "path", 2])),
        sep = "", file = file.path(package, "R", "jobs.R"), append = TRUE)
    cat(sprintf("export(%s)\n", name), file = file.path(package, "NAMESPACE"), append = TRUE)

    choices <- sprintf("One of \"%s\". ", gsub("|", "\", \"", options[, 4], fixed = TRUE))
    kinds <- ifelse(nzchar(options[, 4]), choices, ifelse(options[, 3] == "flag", "Logical. ", ""))
    writeLines(c(
        sprintf("\\name{%s}\n\\alias{%s}\n\\title{%s}", name, name, as_rd(about[3])),
        "\\description{", paste0(as_rd(strsplit(about[4], "\\n", fixed = TRUE)[[1]]), "\n"), "}",
        sprintf("\\usage{\n%s%s\n}\n\\arguments{", name, usage),
        "\\item{inputs}{Paths of files or folders; a vector of samples with full scale 1, or a",
        "named list of them; or structures, where the job reads their files.}",
        sprintf("\\item{%s}{The rate of samples that are given as vectors, in hertz.}", rate),
        "\\item{\\dots}{Nothing. The options that follow are named in full.}",
        sprintf("\\item{%s}{%s}", keywords, as_rd(paste0(kinds, options[, 5]))),
        "\\item{progress}{Whether a long job shows a bar.}\n}",
        sprintf("\\value{%s}", if (job %in% names(values)) values[[job]] else table),
        "\\seealso{\\link{speechstruct} for what all jobs share, and \\code{\\link{problems}}.}",
        if (job %in% names(examples))
            c("\\examples{", 'corpus <- system.file("extdata", "corpus", package = "speechstruct")',
              examples[[job]], "}")
    ), file.path(package, "man", paste0(name, ".Rd")))
}

arguments <- commandArgs(trailingOnly = TRUE)
lines <- strsplit(readLines(arguments[1], encoding = "UTF-8"), "\t")
for (job in split(lines, cumsum(vapply(lines, `[`, "", 1) == "job")))
    write_job(job[[1]], do.call(rbind, job[-1]), arguments[2])
