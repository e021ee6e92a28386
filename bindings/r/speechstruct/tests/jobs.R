library(speechstruct)
corpus <- system.file("extdata", "corpus", package = "speechstruct")
recording <- file.path(corpus, "woman", "s01.wav")
failure <- function(call) tryCatch({ call; "" }, speechstruct_error = conditionMessage)

# Samples give their file's tracks, and find its labels by name.
samples <- readBin(recording, "integer", file.size(recording), size = 2)[-(1:22)] / 32768
tracks <- track(recording, voice = TRUE)
stopifnot(identical(class(tracks), "data.frame"), nrow(tracks) == length(samples) %/% 160,
          identical(track(samples, 16000, voice = TRUE)[-1], tracks[-1]),
          anyNA(tracks$f0), !any(is.nan(tracks$f0)),
          identical(measure(setNames(list(samples), recording), 16000), measure(recording)))

# A data frame stands for its file.
name <- "Zo\u00eb, \"Z\""
stopifnot(measure(recording, speakers = data.frame(file = recording, speaker = name))$speaker == name)

# A bad file is a warning and a problem; a mistake is an error that names its cause.
partial <- suppressWarnings(track(c(recording, "absent.wav")))
stopifnot(nrow(partial) == nrow(tracks), problems(partial)$subject == "absent.wav",
          tryCatch(track(c(recording, "absent.wav")), speechstruct_left_out = function(w) TRUE),
          grepl("absent.wav", failure(track("absent.wav"))),
          grepl("^tract_length must be from", failure(track(recording, tract_length = 99))),
          grepl("no option 'voic'", failure(track(recording, voic = TRUE))),
          grepl("sample_rate", failure(track(samples))),
          grepl("one channel", failure(track(cbind(samples, samples), 16000))),
          nzchar(failure(track(replace(samples, 99, NA), 16000))))

# A model works as an object, through serialisation and as a file.
model <- train(file.path(corpus, "man"), iterations = 1, threads = 2)
path <- tempfile()
write_stored(model, path)
trained <- track(recording, model = unserialize(serialize(model, NULL)))
stopifnot(identical(trained, track(recording, model = path)), !identical(trained$f2, tracks$f2))

# An interrupt ends a long job, and leaves no file.
folder <- tempfile()
dir.create(folder)
system(sprintf("(sleep 1; kill -INT %d)", Sys.getpid()), wait = FALSE)
outcome <- tryCatch(track(list(long = rep(samples, 100)), 16000, threads = 2,
                          output = file.path(folder, "long.csv"), decoder = "viterbi",
                          beam = 4096),
                    interrupt = function(condition) "interrupted")
stopifnot(identical(outcome, "interrupted"), !length(dir(folder, all.files = TRUE, no.. = TRUE)))
