\name{problems}
\alias{problems}
\title{What a job had to tell}
\description{
Gives a job's notes, warnings and failures, in the order of its inputs. Each warning or failure was
also signalled as a warning of class \code{speechstruct_warning}. That of a failure, which is an
input that was left out, has the class \code{speechstruct_left_out} too.
}
\usage{
problems(result)
}
\arguments{
\item{result}{What a job returned.}
}
\value{
A data frame with the columns \code{severity} (\code{"note"}, \code{"warning"} or
\code{"failure"}), \code{cause} (of a failure, such as \code{"format"}), \code{subject} (the file,
speaker or group) and \code{message}.
}
\examples{
corpus <- system.file("extdata", "corpus", package = "speechstruct")
tracks <- track(file.path(corpus, "man", c("s01.wav", "absent.wav")))
problems(tracks)
}
