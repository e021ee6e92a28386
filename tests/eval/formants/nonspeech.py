"""Sounds that are not speech, from sox's synthesiser, which the network has never heard."""

import csv
from pathlib import Path

import numpy as np
import soundfile

from formants.material import prepared, run
from formants.report import Cell, print_table
from formants.trackers import Lineup
from formants.words import DECODERS, RATE

SECONDS = 4
NOTES = 0, 4, 7, 12, 9, 5, 2, -1, -5, -8


def tune(wave: str, octave: int, more: str = "") -> str:
    return " : ".join(f"synth 0.4 {wave} %{note + 12 * octave} {more} fade 0.01 0.4 0.1"
                      for note in NOTES)


SOUNDS = {
    "buzz": [
        "synth 4 sawtooth 120", "synth 4 square 100 lowpass 3000", "synth 4 exp 120",
        "synth 4 trapezium 60 overdrive 20", "synth 4 sawtooth 180 tremolo 9 30 highpass 300"
    ],
    "music": [
        tune("pluck", -1),
        tune("pluck", -2),
        tune("triangle", 0),
        tune("square", -1, "lowpass 2500"),
        tune("sawtooth", -1), "synth 4 sawtooth C3 sawtooth E3 sawtooth G3 remix - tremolo 2 80"
    ],
    "bleeps":
    ["synth 4 sine 1000", "synth 0.3 sine 440 pad 0 0.2 repeat 7", "synth 4 sine 300-2500"],
    "dialling": [
        "synth 4 sine 350 sine 440 remix -",
        " : ".join(f"synth 0.15 sine {low} sine {high} remix - pad 0 0.1 repeat 1"
                   for low in (697, 770, 852, 941) for high in (1209, 1477))
    ],
    "breaths": [
        f"synth 0.7 {noise} equalizer {600 * scale} 3q 12 equalizer {1600 * scale} 5q 14 "
        f"equalizer {2600 * scale} 6q 12 highpass 300 fade h 0.3 0.7 0.3 pad 0 0.3 repeat 3"
        for noise, scale in (("pinknoise", 1), ("whitenoise", 1.2), ("pinknoise", 1.15))
    ],
}


def measured(data: Path, lineup: Lineup) -> None:
    """Each alone, and in a pause between two sentences, 20 dB below them."""
    before, after = (soundfile.read(data / f"arctic/bdl/arctic_a000{i}.flac")[0] for i in (1, 2))

    def make(folder: Path) -> None:
        for kind, recipes in SOUNDS.items():
            for number, recipe in enumerate(recipes):
                path = folder / f"{kind}-alone-{number}.wav"
                run("sox", "-R", "-V1", "-n", "-r", str(RATE), "-c", "1", "-b", "32", "-e", "float",
                    path, *recipe.split())
                sound = np.resize(soundfile.read(path)[0], SECONDS * RATE)
                soundfile.write(path, sound / np.abs(sound).max() / 2, RATE)
                soundfile.write(folder / f"{kind}-pause-{number}.wav",
                                np.r_[before, sound * (0.1 * before.std() / sound.std()),
                                      after], RATE)

    folder = prepared("nonspeech", [Path(__file__)], make)
    rows: list[list[Cell]] = [[kind] for kind in SOUNDS]
    for options in DECODERS.values():
        frames: dict[tuple[str, str], list[bool]] = {}
        table = run("speechstruct", "track", *lineup.options, *options, folder)
        for row in csv.DictReader(table.splitlines()):
            kind, place, _ = Path(row["file"]).stem.split("-")
            if place == "alone" or 0 < float(row["time"]) - len(before) / RATE < SECONDS:
                frames.setdefault((kind, place), []).append(row["status"] == "measured")
        for kind, cells in zip(SOUNDS, rows):
            cells.append(" / ".join(f"{100 * np.mean(frames[kind, p]):.1f}"
                                    for p in ("alone", "pause")))
    print_table("Frames called measured, alone / in a pause, %", ["", *DECODERS], rows)
