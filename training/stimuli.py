"""Textbook vowels, as experiments use: a few fixed resonators, an exact pulse and a silent room.

Nothing blurs their harmonics, so the resonances can be read between them far better than in speech.
"""

import numpy as np
from numpy.random import Generator
from scipy.signal import lfilter

from clip import Clip
from gestures import random_voice, vowel
from signals import HOP, RATE, Array, log_uniform, periodic, resample, unit, white


def pulses(rng: Generator, phase: Array) -> Array:
    """An impulse train, a sum of harmonics, or the derivative of a cosine or polynomial flow."""
    kind, opening = rng.integers(5), rng.uniform(0.4, 0.85)
    t = phase % 1 / opening
    if kind == 4:
        numbers = np.arange(1.0, 0.48 / np.diff(phase).max())
        return periodic(phase, numbers ** -rng.uniform(0.3, 1.7))
    if kind == 0:
        train = np.diff(np.floor(phase), prepend=0.0)
        return np.array(lfilter([1], [1, -rng.choice((0, rng.uniform(0.8, 0.99)))], train))
    if kind == 1:
        peak = rng.uniform(0.6, 0.8)
        flow = np.where(t < peak, np.sin(np.pi / 2 * t / peak) ** 2,
                        np.cos(np.pi / 2 * (t - peak) / (1 - peak)))
    else:
        flow = t ** rng.uniform(1.7, 3.5) * (1 - t)
    closing = rng.choice((0, rng.uniform(0, 0.85)))
    return np.array(lfilter([1], [1, -closing], np.diff(flow * (t < 1), prepend=0.0)))


def steady_vowel(rng: Generator, frames: int) -> Clip:
    voice, rate = random_voice(rng), rng.choice((RATE, RATE, 2 * RATE))
    count = frames * HOP * rate // RATE
    pitch = rng.choice((voice.pitch, rng.uniform(170, 420)), p=(0.6, 0.4))
    melody = pitch * np.exp(np.linspace(-1, 1, count) * rng.choice((0, rng.normal(0, 0.05))))
    melody *= 1 + (pitch > 420) * rng.uniform(0, 0.04) * np.sin(np.arange(count) * 35 / rate)
    melody *= 1 + rng.choice((0, 0, 0.02)) * np.repeat(white(rng, count // 40), 40)
    sound = pulses(rng, np.cumsum(melody / rate))
    high = np.arange(4400, 16000, 1000.0) * np.exp(rng.normal(0, 0.03))
    frequencies = np.r_[vowel(rng, 0.1), high] * voice.scale
    for k in range(1, 5):
        frequencies[k] = max(frequencies[k], frequencies[k - 1] + 200)
    usual = np.r_[75, 95, 140, 200, 0.06 * high]
    bandwidths = usual * np.exp(rng.normal(0, 0.2) + rng.normal(0, 0.22, len(usual)))
    resonators = min(rng.choice((4, 5, 5, 6, 16)), np.sum(frequencies < rate / 2))
    for frequency, bandwidth in zip(frequencies[:resonators], bandwidths):
        radius = np.exp(-np.pi * bandwidth / rate)
        poles = [1, -2 * radius * np.cos(2 * np.pi * frequency / rate), radius ** 2]
        sound = lfilter([sum(poles)], poles, sound)
    sound = resample(sound - sound.mean(), frames * HOP)
    ones = np.ones(frames)
    return Clip(unit(sound), np.outer(ones, frequencies[:4]), np.outer(ones, bandwidths[:4]),
                voice.scale * ones, pitch * ones, ones, np.ones((frames, 4)))


def stimuli(rng: Generator, frames: int) -> Clip:
    vowels: list[Clip] = []
    longest = rng.choice((60, 130, 2 * frames), p=(0.45, 0.4, 0.15))
    while (left := frames - sum(map(len, vowels))) > 0:
        length = round(log_uniform(rng, longest / 2.5, longest))
        vowels.append(steady_vowel(rng, max(min(length, left), 10)))
        if rng.random() < 0.3:
            vowels.append(Clip.speechless(np.zeros(rng.integers(5, 25) * HOP)))
    return Clip.joined(vowels).part(0, frames)
