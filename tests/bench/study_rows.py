"""Pitch and vowel measurement, beside Praat, new-fave and fasttrackpy."""

import os
import sys
from collections.abc import Iterator
from pathlib import Path

from audio_rows import jobs_for
from inputs import Inputs, kept, recordings, seconds_in
from timing import HERE, Clock, Row, costs, faster

PEERS = HERE.parent / "eval" / "study"
PEER_SENTENCES = 30  # the peers take minutes for more


def voice(clock: Clock, inputs: Inputs) -> Iterator[Row]:
    for folder, rate in (inputs.sentences(), "16"), (inputs.resampled(44100), "44.1"):
        praat = clock.command("praat", "--run", PEERS / "voice.praat", jobs_for(folder), "no")
        yield faster(f"`track --voice`, {seconds_in(folder):.0f} s at {rate} kHz",
                     clock.ours("track", "--voice", folder),
                     "Praat's formants and pitch, analysis only", praat, 10)


def measure(clock: Clock, inputs: Inputs) -> Iterator[Row]:
    folder = inputs.sentences()
    yield costs("`measure`", clock.ours("measure", folder), "our `track --voice`",
                clock.ours("track", "--voice", folder), 1.2)


def extractors(clock: Clock, inputs: Inputs) -> Iterator[Row]:
    def make(folder: Path) -> None:
        for path in recordings(inputs.sentences())[:PEER_SENTENCES]:
            for source in path, path.with_suffix(".TextGrid"):
                os.link(source, folder / source.name)

    folder = kept("few", make)
    ours = clock.ours("measure", folder)
    for peer in "new-fave", "fasttrackpy":
        theirs = clock.inside(sys.executable, PEERS / "peer.py", peer, "peer.csv", folder)
        yield faster(f"`measure`, {seconds_in(folder):.0f} s of sentences", ours,
                     f"{peer}, analysis only", theirs.seconds, 50)
