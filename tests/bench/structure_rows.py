"""Mixtures and assessment."""

from collections.abc import Iterator

from inputs import Inputs, recordings, seconds_in
from timing import Clock, Row, costs


def mixtures(clock: Clock, inputs: Inputs) -> Iterator[Row]:
    folder = inputs.sentences()
    yield costs("`structure --components 4`", clock.ours("structure", "--components", "4", folder),
                "single Gaussians", clock.ours("structure", "--estimator", "corrected", folder), 8)


def assess(clock: Clock, inputs: Inputs) -> Iterator[Row]:
    folder = inputs.sentences()
    clock.launch(("speechstruct", "assess", "--speaker-from", "file", "-o", "bench.scale",
                  *recordings(folder)[:24]))
    yield costs(f"`assess`, {seconds_in(folder):.0f} s",
                clock.ours("assess", "--scale", "bench.scale", folder), "our `track`",
                clock.ours("track", folder), 1.5)
