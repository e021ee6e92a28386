"""Examples for the part of the network that finds the channel in a summary.

A recording has one channel, which is far too few to learn from. So each is summarised again under
many others, which costs little since the frames' spectra only change by a gain in each band.
"""

from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.random import Generator
from scipy.ndimage import gaussian_filter1d

import rooms
from features import BANDS, CENTRES, FLOOR, bands_of
from network import LOUD, QUIET
from signals import Array

VERSIONS = 32  # of each recording
WAVES = np.cos(np.outer(np.arange(1, 9), np.pi * np.sqrt(CENTRES / CENTRES[-1])))


@dataclass
class Versions:
    """The moments that network.statistics() takes, and the channels behind them."""

    moments: tuple[Array, ...]
    channels: Array
    coloured: Array


def channel_of(response: Array) -> Array:
    """Log power in each band, at the resolution of a frame, and level with the formants' range."""
    power = np.roll(np.abs(response[:-1]) ** 2, 16).reshape(256, -1).mean(1)
    channel = np.log(bands_of(gaussian_filter1d(power, 1.0, mode="nearest")) + 1e-9)
    channel -= channel[(CENTRES > 250) & (CENTRES < 2500)].mean()
    return np.array(channel.clip(-4.5, 4.5), np.float32)


@cache
def sharp_colours() -> tuple[Array, Array]:
    """Stocks of tables and of peaks and dips."""
    rng = np.random.default_rng(0)
    return (np.array([channel_of(rooms.reflections(rng)) for _ in range(4000)]),
            np.array([channel_of(rooms.peaks_and_dips(rng)) for _ in range(12000)]))


def gentle_colours(rng: Generator, count: int) -> Array:
    """Half of them are flat."""
    depths = rng.choice((0, 0.15), (count, 1)) * rng.random((count, 1))
    return np.array(rng.normal(0, depths, (count, len(WAVES))) @ WAVES, np.float32)


def shares(levels: Array, exponent: float, included: Array) -> Array:
    weights = np.nan_to_num(np.exp(exponent * levels)) * included
    return np.array(weights / (weights.sum(1, keepdims=True) + 1e-30), np.float32)


def versions(rng: Generator, features: Array, levels: Array, channel: Array,
             coloured: bool) -> Versions:
    frames = len(features)
    lengths = rng.choice((16, 40, 56, 56, 128, 300, 500, *[frames] * 7), (VERSIONS, 1))
    places = np.arange(frames) - rng.integers(frames - lengths + 1)
    included = (places >= 0) & (places < lengths)
    # One word cannot show whether a peak is the channel's. It is mostly taken as it sounds.
    odds = np.minimum(1, lengths / 400)
    added = rng.random((2, VERSIONS, 1)) < odds * (0.08 if coloured else 0.4)
    gains = gentle_colours(rng, VERSIONS)
    for stock, chosen in zip(sharp_colours(), added):
        gains += chosen * stock[rng.integers(len(stock), size=VERSIONS)]
    audible = features[:, :BANDS].mean(0) > FLOOR + 0.2
    # A frame's bands are relative to its total, so they all move against that.
    totals = np.log(np.exp(gains) @ np.exp(3 * features[:, :BANDS].T - 8))
    loud, quiet = (shares(levels + totals, exponent, included) for exponent in (LOUD, QUIET))
    moves, moving = -totals / 3, np.r_[audible,
                                       np.zeros(features.shape[1] - BANDS)].astype(np.float32)
    offsets = np.pad(gains / 3, ((0, 0), (0, features.shape[1] - BANDS))) * moving
    mean, floor = (w @ features + (w * moves).sum(1, keepdims=True) * moving for w in (loud, quiet))
    square = loud @ features ** 2 + moving * (2 * (loud * moves) @ features +
                                              (loud * moves ** 2).sum(1, keepdims=True))
    level_range = ((loud - quiet) * np.nan_to_num(levels + totals)).sum(1, keepdims=True)
    count = loud.sum(1, keepdims=True) / (np.square(loud).sum(1, keepdims=True) + 1e-30)
    kept = rng.random(VERSIONS) < (odds[:, 0] if coloured else 1)
    moments = mean + offsets, square - mean ** 2, floor + offsets, level_range, count
    return Versions(tuple(moment[kept].astype(np.float32) for moment in moments),
                    (channel + gains)[kept], (coloured | added.any(0)[:, 0])[kept])
