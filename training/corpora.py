"""The public recordings that the network learns from, without those that are held out."""

import csv
import re
import subprocess
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import soundfile

from bridge import Phone
from clip import Clip
from signals import HOP, RATE, Array, unit
from surroundings import Backgrounds

CORPORA = ("hillenbrand", "arctic", "emodb", "russian", "learners", "voices")
WELL_LABELLED = CORPORA[:4]
HELD_OUT_SOUNDS = ("noise-train", "room-bedroom")
LEARNERS_SENTENCES = 10  # of each one's twenty


def held_out(corpus: str, speaker: str) -> bool:
    """The speakers on whom `make eval` reports apart, and the voices that it puts behind them."""
    return corpus in ("hillenbrand", "voices") and int(re.sub(r"\D", "", speaker)) % 4 == 3


def paths_by_speaker(data: Path, corpus: str) -> dict[str, list[Path]]:
    found: dict[str, list[Path]] = {}
    for path in sorted((data / corpus).rglob("*")):
        speaker = path.stem.split("-")[0] if corpus == "voices" else path.parent.name
        if path.suffix in (".wav", ".flac", ".opus") and not held_out(corpus, speaker):
            found.setdefault(speaker, []).append(path)
    if not found:
        raise SystemExit(f"{data / corpus} holds no recordings (see docs/network.md)")
    return {name: paths[:LEARNERS_SENTENCES] if corpus == "learners" else paths
            for name, paths in found.items()}


def read(path: Path) -> Array:
    samples = soundfile.read(path, dtype="float32")[0]
    return unit(samples[:len(samples) // HOP * HOP])


@dataclass
class Speaker:
    corpus: str
    paths: list[Path]
    sounds: list[Array]
    phones: list[Phone]  # as if the sounds were joined

    def split(self, joined: Clip) -> list[Clip]:
        lengths = [len(sound) // HOP for sound in self.sounds]
        return [
            joined.part(end - length, length) for end, length in zip(np.cumsum(lengths), lengths)
        ]


def phones_of(audio: Path, start: float, seconds: float) -> list[Phone]:
    labels = next(path for path in map(audio.with_suffix, (".TextGrid", ".lab")) if path.exists())
    table = subprocess.run(("speechstruct", "labels", labels), stdout=subprocess.PIPE, check=True,
                           encoding="utf-8").stdout
    return [(start + float(row["start"]), start + min(float(row["end"]), seconds), row["label"]
             or "sil") for row in csv.DictReader(table.splitlines())
            if row["tier"] != "words" and float(row["start"]) < seconds]


def speakers(data: Path) -> list[Speaker]:
    found = []
    for corpus in CORPORA:
        for paths in paths_by_speaker(data, corpus).values():
            speaker, start = Speaker(corpus, paths, [read(path) for path in paths], []), 0.0
            for path, sound in zip(paths, speaker.sounds) if corpus in WELL_LABELLED else ():
                speaker.phones += phones_of(path, start, len(sound) / RATE)
                start += len(sound) / RATE
            found.append(speaker)
    return found


def references(data: Path, everyone: list[Speaker]) -> list[list[Clip]]:
    """Hillenbrand's words with the authors' measurements, from which only trust.py learns."""
    points: dict[str, list[list[float]]] = {}
    with (data / "hillenbrand" / "reference.csv").open(newline="") as table:
        for row in csv.DictReader(table):
            points.setdefault(row["file"], []).append(
                [float(row[name] or "nan") for name in ("time", "f1", "f2", "f3")])

    def measured(path: Path, sound: Array) -> Clip:
        clip, (times, *formants) = Clip.speechless(sound), np.transpose(points[path.stem])
        centres = (np.arange(len(clip)) + 0.5) * HOP / RATE
        for k, formant in enumerate(formants):
            values = np.interp(centres, times, formant, np.nan, np.nan)
            clip.weight[:, k] = np.isfinite(values)
            clip.frequencies[:, k] = np.where(np.isfinite(values), values, clip.frequencies[:, k])
        clip.sonorant[(centres > times[0] - 0.03) & (centres < times[-1] + 0.06)] = 1
        return clip

    return [list(map(measured, speaker.paths, speaker.sounds))
            for speaker in everyone if speaker.corpus == "hillenbrand"]


def backgrounds(data: Path, everyone: list[Speaker]) -> Backgrounds:
    def sounds(pattern: str) -> list[Array]:
        return [read(path) for path in sorted((data / "surroundings").glob(pattern))
                if path.stem not in HELD_OUT_SOUNDS]

    talkers = [np.concatenate(speaker.sounds[first:first + 4]) for speaker in everyone
               if speaker.corpus != "hillenbrand"
               for first in (range(0, 32, 4) if speaker.corpus in WELL_LABELLED else [0])]
    rooms = [channel for room in sounds("room-*") for channel in room.reshape(len(room), -1).T]
    return Backgrounds(talkers, sounds("noise-*"), rooms)
