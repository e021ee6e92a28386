"""Clips cut from real speech, played faster or slower so that each is a new voice."""

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator
from scipy import fft

from clip import Clip
from signals import HOP, Array, log_uniform, resample, unit

SHARES = {"hillenbrand": 0.3, "voices": 0.24, "learners": 0.2, "emodb": 0.13, "arctic": 0.09,
          "russian": 0.04}


def stretch(rng: Generator, speakers: list[list[Clip]], frames: int) -> Clip:
    """One speaker's recordings end to end, from a random start; or one word by many speakers."""
    recordings = speakers[rng.integers(len(speakers))]
    if len(set(map(len, speakers))) == 1 and rng.random() < 0.03:
        word = rng.integers(len(recordings))
        recordings = [speaker[word] for speaker in speakers]
    order = rng.permutation(len(recordings))
    first = recordings[order[0]]
    pieces = [first.part(rng.integers(max(len(first) - frames // 2, 8)), frames)]
    while sum(map(len, pieces)) < frames:
        following = recordings[order[len(pieces) % len(order)]]
        pieces.append(following.times(log_uniform(rng, 0.7, 1.2)))
    return Clip.joined(pieces)


@dataclass
class Collage:
    corpora: dict[str, list[list[Clip]]]

    def __call__(self, rng: Generator, frames: int) -> Clip:
        shares = np.array([SHARES[name] for name in self.corpora])
        speakers = list(self.corpora.values())[rng.choice(len(shares), p=shares / shares.sum())]
        speed = log_uniform(rng, 0.9, 1.1) if rng.random() < 0.7 else log_uniform(rng, 0.8, 1.35)
        length = fft.next_fast_len(round(frames * HOP * speed))
        speed = length / (frames * HOP)
        clip = stretch(rng, speakers, length // HOP + 2)
        at = np.maximum((np.arange(frames) + 0.5) * speed - 0.5, 0)
        nearest, every = np.round(at).astype(int), np.arange(len(clip))
        frequencies: Array = np.transpose([np.interp(at, every, f) for f in clip.frequencies.T])
        return Clip(unit(resample(clip.samples[:length], frames * HOP)), frequencies * speed,
                    clip.bandwidths[nearest], clip.scale[nearest] * speed,
                    clip.pitch[nearest] * speed, clip.sonorant[nearest], clip.weight[nearest])
