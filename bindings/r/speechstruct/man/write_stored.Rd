\name{write_stored}
\alias{write_stored}
\alias{read_structure}
\title{Models, scales and structures as files}
\description{
These are the files that the command and the Python package read and write. A file appears only
when it is complete. To use a stored model or scale, give a job its path. For R alone,
\code{\link{saveRDS}} serves as well.
}
\usage{
write_stored(x, path)
read_structure(path)
}
\arguments{
\item{x}{A model, a scale, a structure or any other \code{dist}.}
\item{path}{The file.}
}
\value{
\code{read_structure} gives a \code{\link[stats]{dist}}. \code{write_stored} gives \code{NULL}.
}
\examples{
path <- tempfile(fileext = ".sst")
write_stored(dist(c(a = 1, b = 2, c = 4)), path)
read_structure(path)
unlink(path)
}
