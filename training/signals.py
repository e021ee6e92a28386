"""Small signal helpers that the other modules share."""

from typing import Any

import numpy as np
import numpy.typing as npt
from numpy.random import Generator
from scipy import fft
from scipy.ndimage import gaussian_filter1d

Array = npt.NDArray[Any]
RATE, HOP = 16000, 160


def log_uniform(rng: Generator, low: float, high: float) -> float:
    return float(np.exp(rng.uniform(np.log(low), np.log(high))))


def wander(rng: Generator, steps: int, columns: int, width: float) -> Array:
    """Smooth random curves of unit variance."""
    noise = gaussian_filter1d(rng.standard_normal((steps, columns)), width, axis=0, mode="wrap")
    return np.array(noise * np.sqrt(2 * np.sqrt(np.pi) * width))


def white(rng: Generator, count: int) -> Array:
    return rng.standard_normal(count, dtype=np.float32)


def rms(samples: Array) -> float:
    return float(np.sqrt(np.mean(np.square(samples, dtype=float)))) + 1e-12


def resample(samples: Array, count: int) -> Array:
    return np.array(fft.irfft(fft.rfft(samples), count), dtype=np.float32)


def decibels(level: float) -> float:
    return float(10 ** (level / 20))


def unit(samples: Array) -> Array:
    return np.array(samples / rms(samples), dtype=np.float32)


def excerpt(rng: Generator, samples: Array, count: int) -> Array:
    """From a random place, starting over if the sound is too short."""
    if len(samples) <= count:
        return np.resize(np.roll(samples, rng.integers(len(samples))), count).astype(np.float32)
    first = rng.integers(len(samples) - count)
    return samples[first:first + count].astype(np.float32)


def periodic(phase: Array, harmonics: Array) -> Array:
    """The wave with these complex harmonics, from the first on, at each phase in cycles."""
    size = 8192
    table = fft.irfft(np.r_[0, harmonics], size).astype(np.float32)
    place = phase % 1 * size
    below = place.astype(int) % size
    return np.array(table[below]
                    + np.float32(place % 1) * (table[(below + 1) % size] - table[below]))
