\name{speechstruct-package}
\alias{speechstruct-package}
\alias{speechstruct}
\docType{package}
\title{Formant tracking, vowel measurement and the structure of speech}
\description{
Each job of the \command{speechstruct} command is a function, and each of its flags is an argument:
\option{--label-folder} is \code{label_folder}. An argument left at \code{NULL} has the command's
default. Start with \code{\link{track}}, \code{\link{measure}} or \code{\link{speech_structure}},
or with \code{vignette("speechstruct")}.
}
\section{What all jobs share}{
Numbers are unrounded, in seconds and hertz, and an empty cell is \code{NA}.

Where a job takes the path of a table, it also takes a data frame. Where it takes the path of a
model, a scale or structures, it also takes those objects.

A bad file is left out with a warning, and the rest are done; see \code{\link{problems}}. A job
that can give no result stops with an error of class \code{speechstruct_error}.

Jobs use every core unless \code{threads} says otherwise, with the same result. They can be
interrupted, and then leave no unfinished file.

The folder \code{system.file("extdata", "corpus", package = "speechstruct")} holds synthetic speech
by three voices, with TextGrids.
}
\keyword{package}
