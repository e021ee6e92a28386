"""The built library, called directly, so that thousands of trials need not analyse audio again."""

import ctypes
import os
from collections.abc import Sequence
from ctypes import POINTER, byref, c_char_p, c_double, c_int, c_size_t, c_uint64, c_void_p
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Label = tuple[float, float, str]

LIBRARY = ctypes.CDLL(os.path.join(os.environ["BUILD"], ".libs", "libspeechstruct.so"))
ESTIMATORS = {"corrected": 0, "plain": 1, "pooled": 2}
KINDS = {"improved": 0, "lpc": 1, "auditory": 2}


def fields(kind: Any, names: str) -> list[tuple[str, Any]]:
    return [(name, kind) for name in names.split()]


class FrontendOptions(ctypes.Structure):
    _fields_ = [("size", c_size_t), ("kind", c_int), ("order", c_int)]


class StructureOptions(ctypes.Structure):
    _fields_ = [("size", c_size_t),
                *fields(c_int, "estimator distance covariance components width step"),
                ("events", POINTER(c_char_p)),
                *fields(c_size_t, "event_count min_tokens max_tokens replicates"),
                ("confidence", c_double), ("draws", c_size_t), ("seed", c_uint64),
                *fields(c_void_p, "progress context"), ("permutations", c_size_t)]


class ComparisonOptions(ctypes.Structure):
    _fields_ = [("size", c_size_t), *fields(c_void_p, "progress context"),
                *fields(c_int, "equalise_sizes pool_streams")]


class Intervals(ctypes.Structure):
    _fields_ = [("confidence", c_double), ("replicates", c_size_t),
                *fields(c_double, "size_low size_high"), *fields(POINTER(c_double), "low high")]


class Interval(ctypes.Structure):
    _fields_ = [*fields(c_double, "start end"), ("text", c_char_p)]


class Contrast(ctypes.Structure):
    _fields_ = [*fields(c_size_t, "first second"), *fields(c_double, "kept low high")]


def call(name: str, *arguments: Any, gives: Any = None) -> Any:
    """Without `gives`, the function's status must be SST_OK."""
    function = LIBRARY["sst_" + name]
    function.restype = gives or c_int
    result = function(*(c_size_t(one) if isinstance(one, int) else one for one in arguments))
    if not gives and result:
        raise RuntimeError(call("error_message", gives=c_char_p).decode())
    return result


class Handle(c_void_p):
    kind = ""

    def __init__(self, maker: str, *arguments: Any) -> None:
        super().__init__()
        self.kind = maker.split("_")[0]
        call(maker, byref(self), *arguments)

    def __del__(self) -> None:
        call(self.kind + "_free", self, gives=c_int)


def frames_of(samples: Array, kind: str = "auditory") -> Handle:
    """Of a recording at 16 kHz."""
    options = FrontendOptions(ctypes.sizeof(FrontendOptions), KINDS[kind], 12)
    frontend = Handle("frontend_new", c_double(16000), byref(options))
    floats, rows, count = samples.astype(np.float32), c_void_p(), c_size_t()
    call("frontend_run", frontend, floats.ctypes, len(floats), byref(rows), byref(count))
    frames = Handle("frames_from_cepstra", frontend, rows, count)
    call("free", rows, gives=c_int)
    return frames


def utterance_of(frames: Handle, labels: Sequence[Label]) -> Handle:
    intervals = (Interval * len(labels))(*(Interval(a, b, c.encode()) for a, b, c in labels))
    utterance = Handle("utterance_new")
    call("utterance_add", utterance, frames, Handle("labels_new", intervals, len(labels)), None)
    return utterance


class Structure(Handle):
    def __init__(self, utterance: Handle, estimator: str = "pooled", **settings: int) -> None:
        options = StructureOptions()
        call("structure_options_init", byref(options), ctypes.sizeof(options), gives=c_int)
        options.estimator, options.replicates = ESTIMATORS[estimator], 200 * (estimator == "pooled")
        for name, value in settings.items():
            setattr(options, name, value)
        super().__init__("structure_new", utterance, byref(options))
        count = call("structure_count", self, gives=c_size_t)
        names = call("structure_events", self, gives=POINTER(c_char_p))
        self.events: list[str] = [name.decode() for name in names[:count]]
        self.size: float = call("structure_size", self, gives=c_double)
        self.edges = self.matrix(call("structure_distances", self, gives=POINTER(c_double)))
        self.p_values = self.matrix(call("structure_p_values", self, gives=POINTER(c_double)))
        intervals = call("structure_bootstrap", self, gives=POINTER(Intervals))
        found = intervals[0] if intervals else Intervals(0, 0, np.nan, np.nan)
        self.low, self.high = self.matrix(found.low), self.matrix(found.high)
        self.size_low, self.size_high = found.size_low, found.size_high

    def matrix(self, pointer: Any) -> Array:
        shape = len(self.events), len(self.events)
        return np.ctypeslib.as_array(pointer, shape).copy() if pointer else np.full(shape, np.nan)


class Comparison(Handle):
    def __init__(self, structure: Structure, reference: Structure, equalise: bool = False) -> None:
        options = ComparisonOptions(ctypes.sizeof(ComparisonOptions), None, None, equalise)
        super().__init__("comparison_new", (c_void_p * 2)(structure.value, reference.value), 2,
                         byref(options))
        self.events = [event for event in structure.events if event in reference.events]
        self.distance: float = call("comparison_distance", self, 0, 1, gives=c_double)

    def interval(self) -> tuple[float, float]:
        low, high = c_double(), c_double()
        call("comparison_distance_interval", self, 0, 1, byref(low), byref(high))
        return low.value, high.value

    def distortions(self) -> Array:
        """Rows of the distortions, their lower limits and their upper limits."""
        rows = np.zeros((3, len(self.events)))
        call("comparison_distortions", self, 0, 1, rows[0].ctypes, None)
        call("comparison_distortion_intervals", self, 0, 1, rows[1].ctypes, rows[2].ctypes)
        return rows

    def most_merged(self) -> set[str]:
        contrasts = (Contrast * len(self.events) ** 2)()
        call("comparison_mergers", self, 0, 1, contrasts)
        return {self.events[contrasts[0].first], self.events[contrasts[0].second]}
