\name{structures}
\alias{structures}
\alias{ward_tree}
\title{Structures as distance matrices, and their trees}
\description{
\code{structures} gives the structures behind a table of \code{\link{speech_structure}}.
\code{\link{compare}} takes them as its inputs and as \code{templates}, and any other \code{dist}
too.

\code{ward_tree} joins the same clusters as \code{hclust(distances, "ward.D2")}. Its heights are
the root of the distortion so far over the number of leaves, so the highest is the structure's size.
}
\usage{
structures(result)
ward_tree(distances)
}
\arguments{
\item{result}{What \code{speech_structure} returned.}
\item{distances}{A \code{dist}.}
}
\value{
\code{structures} gives a list of \code{\link[stats]{dist}} objects, named by speaker, file or
group. \code{ward_tree} gives an \code{\link[stats]{hclust}}.
}
\examples{
corpus <- system.file("extdata", "corpus", package = "speechstruct")
vowels <- c("IY1", "EH1", "AE1", "AA1", "UW1")
woman <- structures(speech_structure(file.path(corpus, "woman"), events = vowels))[[1]]
plot(ward_tree(woman))
}
