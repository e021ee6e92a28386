"""How far a speaker's vowels move when the recording changes."""

import itertools
from collections.abc import Callable
from pathlib import Path

import numpy as np
from formants.report import print_table
from scipy.signal import lfilter, oaconvolve, resample_poly

from .library import Array, Comparison, Structure, frames_of, utterance_of
from .speakers import ACTORS, ROWS, VOWELS, speaker

METHODS = {"pooled": "auditory", "corrected": "improved"}


def coloured(samples: Array) -> Array:
    """Two dips and a peak, of 10, 9 and 8 dB."""
    for hertz, gain in (150, -10), (1500, 9), (5500, -8):
        a, w = 10 ** (gain / 40), 2 * np.pi * hertz / 16000
        alpha = np.sin(w) / 2
        samples = lfilter([1 + alpha * a, -2 * np.cos(w), 1 - alpha * a],
                          [1 + alpha / a, -2 * np.cos(w), 1 - alpha / a], samples)
    return samples


def noisy(samples: Array) -> Array:
    noise: Array = np.random.default_rng(1).normal(0, samples.std() / 10, len(samples))
    return samples + noise


def in_room(samples: Array) -> Array:
    """RT60 is 0.5 s, and the direct sound is as strong as the rest."""
    response = np.random.default_rng(1).normal(size=8000) * 10 ** (-3 * np.arange(8000) / 8000)
    response[:48] = 0
    response /= np.linalg.norm(response)
    response[0] = 1
    heard: Array = oaconvolve(samples, response.astype(np.float32))
    return heard[:len(samples)]


CHANGES: dict[str, Callable[[Array], Array]] = {
    "tract 18% longer": lambda samples: np.asarray(resample_poly(samples, 20, 17)),
    "17% shorter": lambda samples: np.asarray(resample_poly(samples, 5, 6)),
    "filtered": coloured, "white noise, 20 dB": noisy, "room": in_room}


def structures(data: Path, name: str) -> dict[str, list[Structure]]:
    """For each estimator: the original, then each change."""
    who = speaker(data / name)
    labels = [label for tokens in who.tokens(VOWELS[name]).values() for label in tokens]
    found: dict[str, list[Structure]] = {estimator: [] for estimator in METHODS}
    for samples in itertools.chain([who.samples], (make(who.samples) for make in CHANGES.values())):
        stretch = len(samples) / len(who.samples)
        moved = [(start * stretch, end * stretch, text) for start, end, text in labels]
        for estimator, kind in METHODS.items():
            utterance = utterance_of(frames_of(samples, kind), moved)
            found[estimator].append(Structure(utterance, estimator))
    return found


def invariance(data: Path) -> None:
    found, rows = {name: structures(data, name) for name in VOWELS}, []
    for estimator in METHODS:
        for title, names in ROWS.items():
            peers = names if names is ACTORS else ["arctic/slt", "arctic/bdl"]
            unit = np.mean([Comparison(found[a][estimator][0], found[b][estimator][0]).distance
                            for a, b in itertools.combinations(peers, 2)])
            moves = np.mean([[Comparison(changed, found[name][estimator][0]).distance
                              for changed in found[name][estimator][1:]] for name in names], 0)
            rows.append([estimator, title, f"{unit:.2f}",
                         *(f"{move / unit:.2f}" for move in moves)])
    print_table("How far a structure moves, as a share of the distance between two speakers",
                ["estimator", "speaker", "two speakers", *CHANGES], rows)
