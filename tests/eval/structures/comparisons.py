"""Mergers, the intervals of comparisons, and the alignment of unlabelled sentences."""

from pathlib import Path

import numpy as np
import soundfile
from formants.report import print_table

from .library import Comparison, Structure, utterance_of
from .speakers import ENGLISH, drawn, renamed, speaker, table_of

ARCTIC = ["arctic/slt", "arctic/bdl"]


def whole_structure(data: Path, name: str) -> Structure:
    who = speaker(data / name)
    return Structure(utterance_of(who.frames(), sum(who.tokens(ENGLISH).values(), [])))


def mergers(data: Path) -> None:
    """Two vowels' tokens are dealt out at random. The reference is the other speaker."""
    random, rows = np.random.default_rng(1), []
    for name, other in ARCTIC, ARCTIC[::-1]:
        who, reference = speaker(data / name), whole_structure(data, other)
        vowels = who.tokens(ENGLISH)
        for first, second in ("EH1", "AE1"), ("AA1", "AH1"):
            cells = []
            for count in 10, 20, 40, 0:
                right = 0
                for _ in range(100):
                    both = drawn(vowels[first] + vowels[second], 2 * count, random)
                    labels = renamed(both[::2], first) + renamed(both[1::2], second)
                    for vowel in sorted(set(vowels) - {first, second}):
                        labels += drawn(vowels[vowel], count, random)
                    made = Structure(utterance_of(who.frames(), labels))
                    right += Comparison(made, reference).most_merged() == {first, second}
                cells.append(f"{right}%")
            rows.append([name, f"{first}/{second}", *cells])
    print_table("A complete merger is ranked first, of 100 trials",
                ["speaker", "merged", "10 tokens", "20", "40", "all"], rows)


def intervals(data: Path) -> None:
    """Tokens are drawn with replacement, so the truth is known: it is that of all the tokens."""
    random, rows = np.random.default_rng(1), []
    wholes = {name: whole_structure(data, name) for name in ARCTIC}
    vowels = {name: speaker(data / name).tokens(ENGLISH).values() for name in ARCTIC}

    def resampled(name: str, count: int) -> Structure:
        labels = [tokens[k] for tokens in vowels[name]
                  for k in random.integers(len(tokens), size=count)]
        return Structure(utterance_of(speaker(data / name).frames(), labels))

    for pair in ARCTIC[:1] * 2, ARCTIC[1:] * 2, ARCTIC:
        for equalise in False, True:
            truth, cells = Comparison(wholes[pair[0]], wholes[pair[1]], equalise), []
            distortions = truth.distortions()[0]
            for count in 5, 10, 40:
                held = []
                for _ in range(200):
                    found = Comparison(resampled(pair[0], count), resampled(pair[1], count),
                                       equalise)
                    (low, high), (_, lows, highs) = found.interval(), found.distortions()
                    held.append((low <= truth.distance <= high,
                                 np.mean((lows <= distortions) & (distortions <= highs))))
                cells.append("{:.0%}, {:.0%}".format(*np.mean(held, 0)))
            rows.append([", ".join(pair), "yes" if equalise else "no", *cells])
    print_table("95% intervals that hold the true distance, and distortions, of 200 trials",
                ["speakers", "equalised", "5 tokens", "10", "40"], rows)


def unlabelled(data: Path) -> None:
    """The method was settled on the first 40 sentences."""
    rows = []
    for first in 0, 40, 80:
        copies = {"slt": ("slt", 0), "trimmed": ("slt", 80), "bdl": ("bdl", 0)}
        for copy, (name, trim) in copies.items():
            folder = Path(f"unlabelled-{first}", copy)
            folder.mkdir(parents=True, exist_ok=True)
            for path in sorted(data.glob(f"arctic/{name}/*.flac"))[first:first + 40]:
                soundfile.write(folder / f"{path.stem}.wav", soundfile.read(path)[0][trim:], 16000)
        cells = []
        for copy, templates in ("trimmed", "slt"), ("bdl", "slt"), ("slt", "bdl"):
            found = table_of("compare", folder.parent / copy, "--templates",
                             folder.parent / templates, "--show", "nearest")
            cells.append(str(sum(Path(row["name"]).stem == Path(row["reference"]).stem
                                 for row in found)))
        rows.append([f"{first + 1}-{first + 40}", *cells])
    print_table("Of 40 unlabelled sentences, those nearest to the same sentence",
                ["sentences", "trimmed by 5 ms", "bdl among slt's", "slt among bdl's"], rows)
