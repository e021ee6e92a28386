"""The network's view of a sound. lib/vtr/network computes the same from the same spectra."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from signals import Array

BIN, PEAK_FRAMES, SILENT_POWER = 31.25, 16, np.float32(1e-32)
BANDS = 80 + 40 + 20
FEATURES = BANDS + 4
LOUDNESS, CHANGE, CLIPPED = range(BANDS, BANDS + 3)
FLOOR = float(np.log(1e-7) + 8) / 3


def bands_of(spectra: Array) -> Array:
    """Single bins to 2.5 kHz, then twos to 5 kHz and fours to 7.5 kHz."""
    twos = (spectra[..., 80:240:2] + spectra[..., 81:240:2]) / 2
    return np.concatenate((spectra[..., :80], twos[..., :40],
                           (twos[..., 40::2] + twos[..., 41::2]) / 2), -1)


CENTRES = bands_of(np.arange(257) * BIN)


def features(spectra: Array) -> tuple[Array, Array]:
    """Each frame's features, and its log power, which is NaN in digital silence.

    They are the log bands below the frame's level, that level below the recent peak, its step,
    and how much was clipped.
    """
    bands = bands_of(spectra)
    bands[:, :2] = 0  # rumble and offsets
    total = bands.sum(1)
    level = np.log(total)
    peak = sliding_window_view(np.pad(level, (PEAK_FRAMES - 1, 0), "edge"), PEAK_FRAMES).max(1)
    result = np.zeros((len(spectra), FEATURES), np.float32)
    result[:, :BANDS] = (np.log(bands / total[:, None] + 1e-7) + 8) / 3
    result[:, LOUDNESS] = np.maximum(level - peak, -15) / 3
    result[:, CHANGE] = np.clip(np.diff(level, prepend=level[0]), -3, 3)
    result[:, CLIPPED] = 4 * np.sqrt(spectra[:, -1])
    return result, np.where((spectra[:, :257:16] == SILENT_POWER).all(1), np.nan, level)
