"""Python's values as a job's paths, samples and option texts."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Union

import numpy
from numpy.typing import ArrayLike, NDArray

from ._problems import ArgumentError
from ._stored import Stored

if TYPE_CHECKING:
    from tempfile import TemporaryDirectory

    from ._native import Input

PathLike = Union[str, bytes, os.PathLike[str]]
File = Union[PathLike, Stored]
Inputs = Union[File, Iterable[File], ArrayLike, Mapping[str, Union[ArrayLike, Stored]]]
FileOption = Union[File, Iterable[Stored], Mapping[str, Any]]

PATHS = str, bytes, os.PathLike
FULL_SCALES = {"i2": 2.0**15, "i4": 2.0**31}
UNSAFE_IN_NAMES = re.compile(r'[\x00-\x1f%/\\:*?"<>|]|^\.')


def samples_of(values: Any) -> NDArray[numpy.float32]:
    """Mono samples with full scale 1. Contiguous float32 is not copied."""
    samples = numpy.asarray(values)
    if samples.ndim == 2 and 1 in samples.shape:
        samples = samples.reshape(-1)
    if samples.ndim != 1:
        raise ArgumentError(f"the samples must be one channel, not of shape {samples.shape}; "
                            "choose one, as in samples[:, 0]")
    if samples.dtype.kind == "f":
        samples = numpy.ascontiguousarray(samples, numpy.float32)
        return samples if samples.flags.aligned else samples.copy()
    if samples.dtype.str[1:] not in FULL_SCALES:
        raise ArgumentError(f"the samples must be floats, int16 or int32, not {samples.dtype}")
    return samples.astype(numpy.float32) / numpy.float32(FULL_SCALES[samples.dtype.str[1:]])


def text_of(value: Any) -> str:
    if isinstance(value, (bool, numpy.bool_)):
        return "true" if value else "false"
    return str(value)


class Arguments:
    """Keeps what a job borrows until it has run. Objects and tables pass through private files."""

    def __init__(self) -> None:
        self.arrays: list[NDArray[numpy.float32]] = []
        self.folder: TemporaryDirectory[str] | None = None
        self.folders = 0
        self.names: dict[str, str] = {}

    def close(self) -> None:
        if self.folder:
            self.folder.cleanup()

    def new_folder(self, parent: str | None = None) -> str:
        if not self.folder:
            from tempfile import TemporaryDirectory  # slow to import, and seldom needed
            self.folder = TemporaryDirectory(prefix="speechstruct-")
        self.folders += 1
        folder = os.path.join(parent or self.folder.name, f"{self.folders:07}")
        os.mkdir(folder)
        return folder

    def store(self, stored: Stored, name: str, parent: str | None = None) -> str:
        """A job names a stored structure by its file's stem."""
        stem = UNSAFE_IN_NAMES.sub(lambda found: f"%{ord(found[0]):02X}", name) or "unnamed"
        if name and stem != name:
            self.names[stem] = name
        path = os.path.join(self.new_folder(parent), stem + ".sst")
        with open(path, "wb") as file:
            file.write(stored.data)
        return path

    def store_table(self, table: Any, name: str) -> str:
        import csv
        path = os.path.join(self.new_folder(), name + ".csv")
        if hasattr(table, "to_csv"):  # pandas, whose own empty cell cannot be compared
            table.to_csv(path, index=False)
        elif hasattr(table, "write_csv"):
            table.write_csv(path)
        elif len({len(cells) for cells in table.values()}) > 1:
            raise ArgumentError(f"the columns of {name} differ in length")
        else:
            rows = (["" if cell != cell else cell for cell in row] for row in zip(*table.values()))
            with open(path, "w", encoding="utf-8", newline="") as file:
                csv.writer(file).writerows([list(table), *rows])
        return path

    def recording(self, name: str, values: Any, sample_rate: float | None) -> Input:
        if sample_rate is None:
            raise ArgumentError("samples need their sample_rate, as the second argument")
        samples = samples_of(values)
        self.arrays.append(samples)
        return os.fsencode(name), samples.ctypes.data, len(samples), sample_rate

    def input(self, name: str | None, value: Any, sample_rate: float | None) -> Input:
        if isinstance(value, Stored):
            return (os.fsencode(self.store(value, value.name if name is None else name)),)
        if not isinstance(value, PATHS):
            return self.recording(name or "samples", value, sample_rate)
        if sample_rate is not None:
            raise ArgumentError("a file has its own sample rate; for headerless audio, see raw")
        return (os.fsencode(value),)

    def inputs(self, given: Any, sample_rate: float | None) -> list[Input]:
        if isinstance(given, Mapping):
            return [self.input(os.fspath(name), one, sample_rate) for name, one in given.items()]
        if sample_rate is not None or isinstance(given, (*PATHS, Stored)):
            return [self.input(None, given, sample_rate)]
        return [self.input(None, one, None) for one in given]

    def file(self, name: str, value: Any) -> str:
        if isinstance(value, Stored):
            return self.store(value, value.name)
        named = value if isinstance(value, Mapping) else None
        has_columns = named and not isinstance(next(iter(named.values())), Stored)
        if has_columns or hasattr(value, "columns"):
            return self.store_table(value, name)
        folder = self.new_folder()
        for key, one in named.items() if named else ((None, one) for one in value):
            if not isinstance(one, Stored):
                raise ArgumentError(f"{name} takes one path, a table, or stored objects")
            self.store(one, one.name if key is None else key, folder)
        return folder

    def options(self, name: str, kind: str, value: Any) -> Sequence[bytes]:
        if kind == "path":
            return [os.fsencode(value if isinstance(value, PATHS) else self.file(name, value))]
        if kind not in ("texts", "numbers") or isinstance(value, str) or \
                not isinstance(value, Iterable):
            return [text_of(value).encode()]
        return [text_of(item).encode() for item in value] or [b""]
