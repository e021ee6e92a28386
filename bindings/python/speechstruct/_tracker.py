"""Tracking audio as it arrives."""

from __future__ import annotations

import threading
from typing import TYPE_CHECKING, Literal

import numpy
from numpy.typing import ArrayLike

from . import _native
from ._arguments import samples_of
from ._problems import ArgumentError
from ._stored import Model
from ._table import Table

if TYPE_CHECKING:
    from ._native import Frames

DECODERS, STATUS_NAMES = _native.tracker_names()
STATUSES = numpy.array(STATUS_NAMES, object)


class Tracker:
    """Tracks a stream in constant memory. The sizes of the chunks never change the result.

    Args:
        sample_rate: In hertz.
        delay: The most seconds of audio that a frame waits, at least 0.05. With 0 it waits for a
            block of several seconds, and the tracks are those that `track` gives.
        model: From `train` or `Model.load`. Default: the built-in model.
        decoder: How the model is searched.
        shift: The seconds from one frame to the next.
        tract_length: The speaker's vocal tract in centimetres. Default: estimated.

    Attributes:
        delay: The longest that a frame really waits, in seconds.
    """

    def __init__(self, sample_rate: float, *, delay: float = 0.2, model: Model | None = None,
                 decoder: Literal["smooth", "viterbi", "greedy"] = "smooth", shift: float = 0.01,
                 tract_length: float | None = None) -> None:
        if decoder not in DECODERS:
            raise ArgumentError(f"decoder must be one of {'|'.join(DECODERS)}, not {decoder!r}")
        if not (model is None or isinstance(model, Model)):
            raise ArgumentError("model must be a Model; Model.load reads one from a file")
        self._lock = threading.Lock()
        self._handle, self.delay = _native.tracker_new(
            sample_rate, model.data if model else None, DECODERS.index(decoder), shift, delay,
            tract_length or 0)

    def push(self, samples: ArrayLike) -> Table:
        """Takes the next samples, and gives the frames that they complete, which may be none.

        After an error, the next push starts a new recording.
        """
        chunk = samples_of(samples)
        with self._lock:
            return table_of(_native.tracker_push(self._handle, chunk.ctypes.data, len(chunk)))

    def finish(self) -> Table:
        """Ends the recording, and gives its last frames. The next push starts another."""
        with self._lock:
            return table_of(_native.tracker_finish(self._handle))


def table_of(frames: Frames) -> Table:
    first, shift, resonances, matrices, statuses = frames
    table = Table(time=(first + numpy.arange(len(statuses)) + 0.5) * shift)
    for name, matrix in zip(("f{}", "b{}", "f{}_sd"), matrices):
        values = numpy.frombuffer(matrix, numpy.float32).reshape(len(statuses), resonances)
        for k, column in enumerate(values.T.astype(numpy.float64, order="C"), 1):
            table[name.format(k)] = column
    table["status"] = STATUSES.take(numpy.frombuffer(statuses, numpy.uint8))
    return table
