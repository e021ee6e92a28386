"""The library's own front end and tracker, from bridge.c, and the synthesiser's loops."""

import ctypes
import os
from collections.abc import Sequence
from functools import cache

import numpy as np

from signals import HOP, RATE, Array

STRIDE, HEAD_OUTPUTS, GREEDY = 272, 48, 2
Phone = tuple[float, float, str]


class Interval(ctypes.Structure):
    _fields_ = [("start", ctypes.c_double), ("end", ctypes.c_double), ("text", ctypes.c_char_p)]


@cache
def library() -> ctypes.CDLL:
    loaded = ctypes.CDLL(os.environ["TRAINING_BRIDGE"])
    floats, size = np.ctypeslib.ndpointer(np.float32, flags="C"), ctypes.c_size_t
    loaded.glottal_flow.argtypes = [floats, size, floats, floats, ctypes.c_float, floats, floats,
                                    size]
    loaded.filter_pairs.argtypes = [floats, size, size, floats, floats, size, size]
    loaded.load_weights.argtypes = [ctypes.c_char_p, size]
    loaded.take_spectra.argtypes = [floats, size, floats]
    loaded.track.argtypes = [floats, size, ctypes.c_double, ctypes.POINTER(Interval), size, floats]
    loaded.estimate.argtypes = [floats, size, ctypes.c_int, ctypes.c_double, floats]
    loaded.try_trusts.argtypes = [floats, size, floats, size, floats]
    return loaded


def single(values: Array) -> Array:
    return np.array(values, dtype=np.float32, order="C")


def check(status: int) -> None:
    if status:
        raise ValueError(f"the library gave status {status}")


def load_weights(weights: bytes) -> None:
    check(library().load_weights(weights, len(weights)))


def spectra(samples: Array) -> Array:
    """Each frame's power spectrum, after repair. The last column is its clipped share."""
    rows = np.empty((len(samples) // HOP, STRIDE), np.float32)
    check(library().take_spectra(single(samples), len(samples), rows))
    return rows


def track(samples: Array, rate: float = RATE, phones: Sequence[Phone] = ()) -> Array:
    """For each frame: F1 to F4, the scale, the pitch and the sonority."""
    frames = np.empty((int((len(samples) + 1e-6) / (0.01 * rate)), 7), np.float32)
    intervals = (Interval * len(phones))(*(Interval(a, b, text.encode()) for a, b, text in phones))
    check(library().track(single(samples), len(samples), rate, intervals, len(phones), frames))
    return frames


def estimate(samples: Array, causal: bool, tract_length: float) -> Array:
    """Each frame's sst_estimate."""
    rows = np.empty((len(samples) // HOP, HEAD_OUTPUTS), np.float32)
    check(library().estimate(single(samples), len(samples), GREEDY * causal, tract_length, rows))
    return rows


def try_trusts(samples: Array, trusts: Array) -> Array:
    """frames x formants x trusts x (the posterior mean, the step from there to a peak).

    A trust is a weight of the cepstra and a pull of the network, the same for every frame.
    """
    results = np.empty((len(trusts), 4, len(samples) // HOP, 2), np.float32)
    check(library().try_trusts(single(samples), len(samples), single(trusts), len(trusts), results))
    return results.transpose(2, 1, 0, 3)
