"""Hillenbrand's /hVd/ words, against the authors' measurements."""

import csv
import random
import shutil
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
import soundfile

from formants.material import Material, prepared, run
from formants.report import Cell, print_table
from formants.scoring import COLUMNS, Point, Score, numbers
from formants.trackers import CEILINGS, OURS, PRAAT, SNACK, Lineup

RATE = 16000
WORDS_A_SPEAKER = 12
DECODERS: dict[str, list[str]] = {
    "smooth": [],
    "smooth, 200 ms of delay": ["--delay", "0.2"],
    "viterbi": ["--decoder", "viterbi"],
    "greedy": ["--decoder", "greedy"],
}


def held_out(points: Sequence[Point]) -> list[bool]:
    """Speakers 03, 07, 11, ... are not used to settle any parameter."""
    return [int(point.stem[1:3]) % 4 == 3 for point in points]


def words(data: Path, name: str, convert: Callable[[Path, Path], object]) -> Material:
    reference = data / "hillenbrand" / "reference.csv"

    def make(folder: Path) -> None:
        for path in sorted(reference.parent.rglob("*.wav")):
            convert(path, folder / path.name)

    with reference.open(newline="") as table:
        points = [
            Point(row["file"], float(row["time"]), numbers(row, COLUMNS[:6]), row["group"])
            for row in csv.DictReader(table)
        ]
    return Material(prepared(name, [reference], make), points, name == "telephone")


def clean_words(data: Path) -> Material:
    return words(data, "clean", shutil.copyfile)


def print_accuracy(title: str, material: Material, lineup: Lineup) -> None:
    scores = lineup.scores(material)
    everyone, unseen = np.ones(len(material.points), bool), np.array(held_out(material.points))
    groups = np.array([point.group for point in material.points])

    def row(name: str, figure: Callable[[Score], float | None], group: str = "") -> list[Cell]:
        chosen = groups == group if group else everyone
        ours, *peers = (figure(score.where(chosen)) for score in scores.values())
        return [name, ours, figure(scores[OURS].where(chosen & unseen)), *peers]

    rows = [row("mean error, Hz", Score.mean_error)]
    rows += [row(f"  {group}", Score.mean_error, group) for group in CEILINGS]
    rows += [row(f"  F{k}", partial(Score.formant_error, formant=k)) for k in (1, 2, 3)]
    rows += [row("points with an error over 300 Hz, %", Score.gross_percent)]
    rows += [row("  of which in the least certain tenth, %", Score.gross_caught)]
    for k in (1, 2, 3):
        rows += [row(f"F{k} within its 90% interval, %", partial(Score.coverage, formant=k))]
    print_table(title, ["", OURS, "held-out speakers", *list(scores)[1:]], rows)


def clean(data: Path, lineup: Lineup) -> None:
    print_accuracy("Words, clean", clean_words(data), lineup)


def noisy_words(data: Path) -> Material:
    generator = np.random.default_rng(20)

    def add_noise(source: Path, target: Path) -> None:
        samples, rate = soundfile.read(source)
        samples += generator.normal(0, np.sqrt(np.mean(samples**2) / 100), len(samples))
        soundfile.write(target, samples / max(1, np.abs(samples).max()), rate)

    return words(data, "noise", add_noise)


def noise(data: Path, lineup: Lineup) -> None:
    print_accuracy("Words, white noise at 20 dB", noisy_words(data), lineup)


def telephone(data: Path, lineup: Lineup) -> None:
    def call(source: Path, target: Path) -> None:
        effects = "gain -3 sinc 300-3400".split()
        run("sox", "-R", "-V1", source, "-r", "8000", "-e", "u-law", target, *effects)

    print_accuracy("Words, telephone", words(data, "telephone", call), lineup)


def conversation(separate: Material, turn: int) -> Material:
    """All the words in one file, in shuffled turns of `turn` words, at levels over 24 dB."""
    generator = random.Random(turn)
    stems = sorted({point.stem for point in separate.points})
    turns = [stems[first:first + turn] for first in range(0, len(stems), turn)]
    generator.shuffle(turns)
    pieces, starts, length = [], {}, 0
    for spoken in turns:
        gain = 10 ** (generator.uniform(-24, 0) / 20)
        for stem in spoken:
            pieces.append(gain * soundfile.read(separate.folder / f"{stem}.wav")[0])
            starts[stem] = length / RATE
            length += len(pieces[-1])

    def make(folder: Path) -> None:
        soundfile.write(folder / "all.wav", np.concatenate(pieces), RATE)

    points = [replace(p, stem="all", time=p.time + starts[p.stem]) for p in separate.points]
    return Material(prepared(f"turns{turn}", separate.folder.glob("*.wav"), make), points)


def voices(data: Path, lineup: Lineup) -> None:
    separate = clean_words(data)
    unseen = held_out(separate.points)
    rows: list[list[Cell]] = []
    for name, material in {
        "separate files": separate,
        "one file, a new voice every twelve words": conversation(separate, WORDS_A_SPEAKER),
        "one file, a new voice every word": conversation(separate, 1),
    }.items():
        scores = lineup.scores(material, (PRAAT, SNACK))
        ours, *peers = (score.mean_error() for score in scores.values())
        rows.append([name, ours, scores[OURS].where(unseen).mean_error(), *peers])
    folders = Material(data / "hillenbrand", separate.points)
    for decoder in "smooth", "greedy":
        told = lineup.ours(folders, "--same-speaker", "folder", *DECODERS[decoder])
        figures = told.mean_error(), told.where(unseen).mean_error(), *(None for _ in peers)
        rows.append([f"separate files, told which are one speaker's, {decoder}", *figures])
    header = ["", OURS, "held-out speakers", *list(scores)[1:]]
    print_table("Several voices: mean error, Hz", header, rows)


def decoders(data: Path, lineup: Lineup) -> None:
    material = clean_words(data)
    rows: list[list[Cell]] = []
    for name, options in DECODERS.items():
        score = lineup.ours(material, *options)
        unseen = score.where(held_out(material.points))
        rows.append([name, score.mean_error(), unseen.mean_error(), score.gross_percent()])
    header = ["decoder", "mean error, Hz", "held-out speakers", "over 300 Hz, %"]
    print_table("Decoders on the clean words", header, rows)
