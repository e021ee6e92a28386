"""The training set: recordings with their answers, made afresh all through training."""

import multiprocessing
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator
from scipy.ndimage import maximum_filter1d

from bridge import spectra
from channel import Versions, channel_of, versions
from clip import USUAL_FREQUENCIES, Clip
from features import BIN, features
from nonspeech import any_sound, breaths, signal_tones, voice_like_sound
from signals import HOP, Array, decibels, excerpt, rms, unit
from stimuli import stimuli
from surroundings import Backgrounds, Recorded, record
from synthesis import syllables

FRAMES = 768
# The columns of an example's answers. Frequencies are relative, so that half precision will do.
FREQUENCY, BANDWIDTH, WEIGHT, CLEARANCE = (slice(first, first + 4) for first in (0, 4, 8, 12))
SCALE, PITCH, SONORANT, LEVEL, ANSWERS = range(16, 21)
FAINTEST, BREATH = 36, 46  # decibels below the voice: still speech, and no longer

Source = Callable[[Generator, int], Clip]
Sound = Callable[[Generator, int], Array]


class SyntheticVoices:
    """Synthesis is slow, so each voice is heard a few times, in other surroundings."""

    def __init__(self) -> None:
        self.clips: list[Clip] = []

    def __call__(self, rng: Generator, frames: int) -> Clip:
        if len(self.clips) < 40 or rng.random() < 0.3 * frames / FRAMES:
            self.clips = self.clips[-600:] + [syllables(rng, FRAMES)]
        return self.clips[rng.integers(len(self.clips))].part(rng.integers(FRAMES - frames + 1),
                                                              frames)


def faded(clip: Clip) -> Clip:
    steps = np.arange(len(clip.samples), dtype=np.float32)
    return clip.times(np.minimum(1, np.minimum(steps, steps[::-1]) / 100))


def pause(rng: Generator, other: Sound) -> Clip:
    count, kind = rng.integers(30, 250) * HOP, rng.random()
    sound = (breaths if kind < 0.25 else other)(rng, count) if kind < 0.7 else np.zeros(count)
    return faded(Clip.speechless(sound * decibels(-rng.triangular(-3, 20, 45))))


def conversation(rng: Generator, source: Source) -> Clip:
    """Turns of several voices, some of them far from the microphone."""
    turns: list[Clip] = []
    longest, faintest = rng.choice((70, 70, 500)), rng.choice((6, 25, 25, 32, 60))
    while sum(map(len, turns)) < FRAMES:
        turn = faded(source(rng, rng.integers(45, longest)))
        turns.append(turn.times(decibels(-rng.uniform(0, faintest) * (rng.random() < 0.8))))
    return Clip.joined(turns)


def interrupted(rng: Generator, clip: Clip, other: Sound) -> Clip:
    for _ in range(rng.integers(1, 4)):
        quiet = np.flatnonzero(clip.sonorant[:FRAMES] == 0)
        at = rng.choice(quiet) if len(quiet) else 0
        clip = Clip.joined([clip.part(0, at), pause(rng, other), clip.part(at, FRAMES)])
    return clip


def bleeped(rng: Generator, clip: Clip) -> Clip:
    """A tone in place of a word, or on top of it."""
    for first in rng.integers(FRAMES - 60, size=3):
        end = first + rng.integers(15, 60)
        sound = clip.samples[first * HOP:end * HOP]
        tone = unit(np.sin(np.arange(len(sound)) * rng.uniform(0.15, 0.8)))
        tone = tone if rng.random() < 0.8 else signal_tones(rng, len(sound))
        sound[:] = sound * rng.integers(2) + tone * decibels(rng.uniform(-2, 14))
        clip.sonorant[first:end] = 0
        clip.weight[first:end] *= 0.05
    return clip


def without_faint_frames(clip: Clip) -> Clip:
    power = maximum_filter1d(np.square(clip.samples).reshape(-1, HOP).mean(1), 5) + 1e-20
    below = 10 * np.log10(np.max(power, where=clip.sonorant == 1, initial=1e-20) / power)
    clip.sonorant[(below > FAINTEST) & (clip.sonorant == 1)] = np.nan
    clip.sonorant[below > BREATH] = 0
    clip.weight[below > BREATH] *= 0.2
    return clip


def scene(rng: Generator, source: Source, other: Sound) -> Clip:
    clip = conversation(rng, source) if rng.random() < 0.13 else source(rng, FRAMES)
    if rng.random() < 0.17:
        clip = interrupted(rng, clip, other)
    clip = Clip.joined([clip.part(0, FRAMES)])
    clip.samples = unit(clip.samples)
    return without_faint_frames(bleeped(rng, clip) if rng.random() < 0.03 else clip)


def clearance(heard: Array, noise: Array, frequencies: Array) -> Array:
    """How far each resonance stands above the noise and the window's leakage, in nats of power."""
    bins = np.clip(frequencies / BIN + 0.5, 4, 252).astype(int)[..., None] + np.arange(-4, 5)
    rows = np.arange(len(heard))[:, None, None]
    floor = noise[rows, bins].mean(2) + 1e-6 * heard[:, :257].max(1, keepdims=True)
    return np.array(np.log(heard[rows, bins[..., 2:7]].max(2) / floor + 1e-30).clip(0, 8))


@dataclass
class Mixture:
    """What the examples are made of."""

    backgrounds: Backgrounds
    field_share: float
    real_speech: Source | None = None
    only_real: bool = False
    finishing: bool = False  # with more of what is rare, and easily mistaken

    def __post_init__(self) -> None:
        self.synthetic = SyntheticVoices()

    def draw(self, rng: Generator) -> tuple[Clip, Recorded]:
        kind, in_the_field = rng.random(), rng.random() < self.field_share
        kind = 1 if self.only_real else kind
        other = voice_like_sound if self.finishing else any_sound
        speechless, textbook, synthetic = (0.09, 0.24, 0.55) if self.finishing else (0.04, 0.085,
                                                                                     0.46)
        if kind < speechless:
            noises = self.backgrounds.noises
            sound = other(rng, FRAMES * HOP) if kind < speechless - 0.004 else excerpt(
                rng, noises[rng.integers(len(noises))], FRAMES * HOP)
            clip, in_the_field = Clip.speechless(unit(sound)), rng.random() < 0.3
        elif kind < textbook:
            varied = self.finishing and rng.random() < 0.5
            clip, in_the_field = scene(rng, stimuli, other) if varied else stimuli(rng,
                                                                                   FRAMES), False
        else:
            real = self.real_speech if kind > synthetic else None
            clip = scene(rng, real or self.synthetic, other)
        recorded = record(rng, clip.samples, self.backgrounds, in_the_field)
        if recorded.overheard:
            voice = np.sqrt(np.square(clip.samples).reshape(-1, HOP).mean(1))
            unsure = (clip.sonorant == 0) & (voice < 0.3 * rms(clip.samples))
            clip.sonorant[unsure] = np.nan
            clip.weight[unsure] *= 0.2
        if rng.random() < 0.05:  # an editor's digital silence
            recorded.samples = recorded.samples * np.repeat(
                maximum_filter1d(np.nan_to_num(clip.sonorant, nan=1), 21) +
                (kind < speechless), HOP)
        return clip, recorded


@dataclass
class Example:
    features: Array
    answers: Array
    coloured: bool


def example_of(clip: Clip, recorded: Recorded) -> Example:
    heard = spectra(recorded.samples)
    beyond = heard[:, int(recorded.nyquist / BIN) + 1:257]
    np.minimum(beyond, 1e-12 * heard[:, :129].max(1, keepdims=True) + 1e-32, out=beyond)
    inputs, levels = features(heard)
    answers = np.c_[np.log(clip.frequencies / USUAL_FREQUENCIES), np.log(clip.bandwidths),
                    clip.weight, clearance(heard, spectra(recorded.noise), clip.frequencies),
                    np.log(clip.scale), np.log(clip.pitch), clip.sonorant, levels]
    return Example(inputs.astype(np.float16), answers.astype(np.float16), recorded.coloured)


def examples(mixture: Mixture, seed: int, count: int) -> Iterator[tuple[Example, Versions]]:
    """Made on the other core, while this one learns."""
    context = multiprocessing.get_context("fork")
    made = context.Queue(40)

    def make() -> None:
        rng = np.random.default_rng(seed)
        for _ in range(count):
            clip, recorded = mixture.draw(rng)
            example = example_of(clip, recorded)
            made.put((example, versions(rng, example.features.astype(np.float32),
                                        example.answers[:, LEVEL].astype(np.float32),
                                        channel_of(recorded.response), recorded.coloured)))

    context.Process(target=make, daemon=True).start()
    for _ in range(count):
        yield made.get(timeout=300)
