"""Each speaker's words as one recording, through a set-up of its own such as field workers have."""

import itertools
import zlib
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import soundfile
from numpy.random import Generator
from scipy import signal

from formants.material import Material, prepared, run
from formants.report import Cell, print_table
from formants.scoring import Point, Values
from formants.trackers import OURS, PRAAT_TOLD, Lineup
from formants.words import RATE, clean_words, held_out


@dataclass
class Place:
    """Draws one speaker's surroundings, from voices and sounds that the network has not heard."""

    data: Path
    random: Generator

    def table(self, sound: Values, gain: float = 0.7) -> Values:
        response = np.zeros(self.random.integers(9, 25))
        response[[0, -1]] = 1, gain
        return np.array(signal.lfilter(response, [1], sound))

    def colour(self, sound: Values) -> Values:
        for centre in self.random.uniform((500, 1200, 2400), (1000, 2000, 3400)):
            gain = 10 ** (self.random.uniform(8, 12) / 40 * self.random.choice((-1, 1)))
            angle = 2 * RATE * np.tan(np.pi * centre / RATE)
            width = angle / self.random.uniform(2, 3)
            analogue = [1, width * gain, angle**2], [1, width / gain, angle**2]
            sound = signal.lfilter(*signal.bilinear(*analogue, RATE), sound)
        return sound

    def clipped(self, sound: Values) -> Values:
        gain = 10 ** self.random.uniform(0.3, 0.6) / np.abs(sound).max()
        return np.array(np.clip(sound * gain, -1, 1))

    def room(self, sound: Values, seconds: float = 0.5, direct: float = 0) -> Values:
        time = np.arange(0, seconds, 1 / RATE)
        tail = self.random.normal(size=len(time)) * 1000 ** (-time / seconds) * (time > 0.003)
        echoes = signal.fftconvolve(sound, tail / np.linalg.norm(tail))[:len(sound)]
        return np.array(sound + echoes * 10 ** (-direct / 20))

    def with_noise(self, sound: Values, paths: list[Path], ratio: float) -> Values:
        noise = np.zeros(len(sound))
        for path in paths:
            source = soundfile.read(path)[0]
            at = self.random.integers(len(source)) + np.arange(len(sound))
            noise += source[at % len(source)] / source.std()
        return np.array(sound + noise * (sound.std() / noise.std() * 10 ** (-ratio / 20)))

    def talkers(self, sound: Values, count: int, ratio: float) -> Values:
        unheard = [path for path in sorted((self.data / "voices").glob("*.opus"))
                   if int(path.stem.split("-")[0]) % 4 == 3]
        chosen = self.random.permutation(len(unheard))[:count]
        return self.with_noise(sound, [unheard[i] for i in chosen], ratio)

    def interview(self, sound: Values) -> Values:
        sound = self.talkers(self.room(self.table(sound, 0.5), 0.4, 3), 6, 20)
        soundfile.write("call.wav", sound / np.abs(sound).max() / 2, RATE)
        run("opusenc", "--speech", "--bitrate", "24", "call.wav", "call.opus")
        run("opusdec", "call.opus", "call.wav")
        return np.array(soundfile.read("call.wav")[0])

    def bedroom(self, sound: Values) -> Values:
        response = soundfile.read(self.data / "surroundings/room-bedroom.flac")[0][:, 0]
        response = response[int(np.argmax(np.abs(response) > 0.3 * np.abs(response).max())) - 2:]
        return self.with_noise(signal.fftconvolve(sound, response)[:len(sound)],
                               [self.data / "surroundings/noise-train.opus"], 15)


@dataclass
class Condition:
    change: Callable[[Place, Values], Values] = lambda _, sound: sound
    group: str = ""
    speed: float = 1


CONDITIONS = {
    "clean": Condition(),
    "table": Condition(Place.table),
    "colour": Condition(Place.colour),
    "clipped": Condition(Place.clipped),
    "room": Condition(Place.room),
    "babble": Condition(lambda place, sound: place.talkers(sound, 6, 10)),
    "talker": Condition(lambda place, sound: place.talkers(sound, 1, 15)),
    "interview": Condition(Place.interview),
    "bedroom": Condition(Place.bedroom),
    "tall": Condition(group="men", speed=0.85),
    "small": Condition(group="children", speed=1.25),
}


def speakers(words: Material, group: str) -> dict[str, list[str]]:
    stems = sorted({point.stem for point in words.points if group in ("", point.group)})
    return {name: list(own) for name, own in itertools.groupby(stems, lambda stem: stem[:3])}


def lengths(words: Material, stems: list[str]) -> list[int]:
    return [soundfile.info(words.folder / f"{stem}.wav").frames for stem in stems]


def recordings(data: Path, name: str) -> Material:
    words, condition = clean_words(data), CONDITIONS[name]
    chosen = speakers(words, condition.group)

    def make(folder: Path) -> None:
        for speaker, stems in chosen.items():
            sound = np.concatenate([soundfile.read(words.folder / f"{s}.wav")[0] for s in stems])
            place = Place(data, np.random.default_rng(zlib.crc32((name + speaker).encode())))
            sound = condition.change(place,
                                     signal.resample_poly(sound, 100, round(100 * condition.speed)))
            soundfile.write(folder / f"{speaker}.wav", sound / np.abs(sound).max() / 2, RATE)

    starts = {stem: start / RATE for stems in chosen.values()
              for stem, start in zip(stems, np.cumsum([0, *lengths(words, stems)]))}
    return Material(prepared(f"field-{name}", [Path(__file__)], make), [
        replace(point, stem=point.stem[:3], time=(starts[point.stem] + point.time)
                / condition.speed, truth=tuple(value * condition.speed for value in point.truth))
        for point in words.points if point.stem in starts
    ])


def conditions(data: Path, lineup: Lineup) -> None:
    rows: list[list[Cell]] = []
    for name in CONDITIONS:
        material = recordings(data, name)
        unseen = held_out(material.points)
        scores = lineup.scores(material, [PRAAT_TOLD])
        ours = scores[OURS].where(unseen)
        rows.append([name, scores[OURS].mean_error(),
                     *(score.where(unseen).mean_error() for score in scores.values()),
                     *(ours.coverage(k) for k in (1, 2, 3))])
    header = ["", "all speakers", *scores, "F1 in its interval, %", "F2", "F3"]
    print_table("Field recordings: mean error on held-out speakers, Hz", header, rows)


def folders(data: Path, lineup: Lineup) -> None:
    """The same recordings cut into words again, a folder for each speaker."""
    words = clean_words(data)
    points: list[Point] = words.points
    rows: list[list[Cell]] = []
    for name in "clean", "table", "colour", "interview":
        joined = recordings(data, name)

        def make(folder: Path) -> None:
            for speaker, stems in speakers(words, "").items():
                (folder / speaker).mkdir()
                sound = soundfile.read(joined.folder / f"{speaker}.wav")[0]
                for stem, word in zip(stems, np.split(sound, np.cumsum(lengths(words, stems)))):
                    soundfile.write(folder / speaker / f"{stem}.wav", word, RATE)

        cut = Material(prepared(f"cut-{name}", [Path(__file__)], make), points)
        scores = lineup.ours(joined), lineup.ours(cut, "--same-speaker", "folder"), lineup.ours(cut)
        rows.append([name, *(score.where(held_out(points)).mean_error() for score in scores)])
    header = ["", "joined", "--same-speaker folder", "each word alone"]
    print_table("Lone words through one set-up: mean error on held-out speakers, Hz", header, rows)
