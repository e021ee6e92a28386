# Runs one of the library's jobs. The functions of jobs.R, which the build writes, call this.

as_keywords <- function(messages) {
    flags <- gregexpr("(?<![^ (])--[a-z][a-z0-9-]*+(?![\\w/]|\\.\\w)", messages, perl = TRUE,
                      useBytes = TRUE)
    regmatches(messages, flags) <- lapply(regmatches(messages, flags), function(found) {
        chartr("-", "_", substring(found, 3))
    })
    Encoding(messages) <- "UTF-8"
    messages
}

refuse <- function(...) {
    stop(errorCondition(paste0(...), class = "speechstruct_error", cause = "argument"))
}

# Gives functions to update the bar, which waits for a second before it appears, and to erase it.
progress_bar <- function(wanted) {
    due <- Sys.time() + 1
    drawn <- FALSE
    list(update = function(stage, fraction) {
        if (wanted && nzchar(stage) && Sys.time() >= due) {
            due <<- Sys.time() + 0.2
            drawn <<- TRUE
            message(sprintf("\r%-12s[%-30s] %3.0f%%", stage, strrep("#", round(30 * fraction)),
                            100 * fraction), appendLF = FALSE)
        }
    }, erase = function() if (drawn) message("\r", strrep(" ", 49), "\r", appendLF = FALSE))
}

warn <- function(found) {
    for (i in which(found$severity != "note")) {
        class <- c(if (found$severity[i] == "failure") "speechstruct_left_out",
                   "speechstruct_warning")
        warning(warningCondition(found$message[i], class = class, subject = found$subject[i]))
    }
}

value_of <- function(result, names) {
    made <- lapply(result$products, function(product) {
        switch(product$kind,
               structure = as_structure(product$bytes),
               newick = hclust_of_newick(as_text(product$bytes), names),
               json = as_text(product$bytes),
               structure(product$bytes, kind = product$kind, class = "speechstruct_stored"))
    })
    is_structure <- vapply(made, inherits, NA, "dist")
    names(made) <- restored(vapply(result$products, `[[`, "", "name"), names)
    if (is.null(result$columns))
        return(if (any(is_structure)) made else if (length(made)) made[[1]])
    table <- list2DF(lapply(result$columns, restored, names))
    if (any(is_structure))
        attr(table, "structures") <- made[is_structure]
    table
}

# `paths` names the options that take one.
run_job <- function(job, inputs, sample_rate, unknown, options, paths, progress) {
    if (length(unknown))
        refuse(job, " has no option '", c(names(unknown), "")[1], "'")
    files <- new_files()
    bar <- progress_bar(isTRUE(progress))
    on.exit({
        bar$erase()
        unlink(files$folder, recursive = TRUE)
    })
    result <- .Call(C_run, job, job_inputs(inputs, sample_rate, files), as.double(sample_rate),
                    job_options(options, paths, files), bar$update)
    found <- data.frame(severity = result$problems[, 1], cause = result$problems[, 2],
                        subject = result$problems[, 3], message = as_keywords(result$problems[, 4]))
    if (!result$status %in% c("ok", "incomplete")) {
        message <- as_keywords(result$message)
        warn(found[found$message != message, ])
        stop(errorCondition(message, class = "speechstruct_error", cause = result$status,
                            problems = found))
    }
    warn(found)
    value <- value_of(result, files$names)
    if (is.null(value))
        return(invisible(NULL))
    attr(value, "problems") <- found
    value
}

part_of <- function(result, name) {
    part <- attr(result, name, exact = TRUE)
    if (is.null(part))
        refuse("this has no ", name, "; ask for them before a result is subset or changed")
    part
}

problems <- function(result) part_of(result, "problems")

structures <- function(result) part_of(result, "structures")
