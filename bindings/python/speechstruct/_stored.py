"""Models, structures and whatever else has a stored form. Those bytes are all that they pickle."""

from __future__ import annotations

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any, TypeVar

import numpy
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._problems import ArgumentError, DataError, FileError, Problem

Kind = TypeVar("Kind", bound="Stored")


class Stored:
    """The bytes of a file that one job writes and another reads, such as a scale from `assess`.

    Pass it wherever a job takes the path of such a file. It can be pickled.

    Attributes:
        data: The bytes.
        name: The speaker, file or group that it belongs to, or "".
        problems: Those of the job that returned it.
    """

    problems: Sequence[Problem] = ()

    def __init__(self, data: bytes, name: str = "") -> None:
        self.data, self.name = bytes(data), name

    @classmethod
    def load(cls: type[Kind], path: str | os.PathLike[str]) -> Kind:
        """Reads a file saved by this or any earlier release, in any language."""
        try:
            return cls(Path(path).read_bytes(), Path(path).stem)
        except OSError as error:
            raise FileError(error.errno, error.strerror, os.fspath(path)) from None
        except DataError as error:
            raise DataError(f"{os.fspath(path)}: {error}") from None

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the file, which appears only when it is complete."""
        _native.write(os.fsencode(path), self.data)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.data, self.name)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Stored) and self.data == other.data

    def __hash__(self) -> int:
        return hash(self.data)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.name!r} of {len(self.data)} bytes>"


class Model(Stored):
    """A tracker's model, from `train` or `Model.load`. `phones` are those that have targets."""

    def __init__(self, data: bytes, name: str = "") -> None:
        super().__init__(data, name)
        self.phones = tuple(_native.model_phones(self.data))


class Structure(Stored):
    """The distances between speech events, from `structure(...).structures` or `Structure.load`.

    Attributes:
        events: Their names.
        tokens: How many tokens each was estimated from.
        distances: The edges, events x events, in the square root of nats.
        size: The structure's size, or NaN if none can be estimated.
    """

    def __init__(self, data: bytes, name: str = "") -> None:
        super().__init__(data, name)
        events, tokens, distances, self.size = _native.structure(self.data)
        self.events = tuple(events)
        self.tokens = numpy.frombuffer(tokens, numpy.uintp).astype(int)
        self.distances = numpy.frombuffer(distances).reshape(len(events), -1)

    @classmethod
    def from_distances(cls, events: Sequence[str], distances: ArrayLike,
                       name: str = "") -> Structure:
        """A structure of your own symmetric matrix, with a zero diagonal."""
        edges = square(distances)
        if len(edges) != len(events):
            raise ArgumentError(f"{len(events)} events do not fit a matrix of {len(edges)} rows")
        names = [event.encode() for event in events]
        return cls(_native.structure_from_distances(names, edges.ctypes.data), name)

    def __repr__(self) -> str:
        return f"<Structure {self.name!r} of {len(self.events)} events, size {self.size:.3g}>"


def square(distances: ArrayLike) -> NDArray[numpy.float64]:
    edges = numpy.require(distances, numpy.float64, ["C", "A"])
    if edges.ndim != 2 or edges.shape[0] != edges.shape[1]:
        raise ArgumentError(f"the distances must be a square matrix, not of shape {edges.shape}")
    return edges


def tree(distances: Structure | ArrayLike) -> NDArray[numpy.float64]:
    """Ward's tree of a structure or a square matrix, as the linkage for SciPy's `dendrogram`.

    A height is the root of the distortion so far, over the number of leaves.
    """
    edges = square(distances.distances if isinstance(distances, Structure) else distances)
    joined, heights = _native.tree(edges.ctypes.data, len(edges))
    merges = numpy.frombuffer(joined, numpy.uintp).reshape(-1, 2)
    leaves = [1] * len(edges)
    for left, right in merges.tolist():
        leaves.append(leaves[left] + leaves[right])
    return numpy.column_stack([merges, numpy.frombuffer(heights), leaves[len(edges):]])


def product_of(kind: str, name: bytes, data: bytes) -> Stored:
    return {"model": Model, "structure": Structure}.get(kind, Stored)(data, os.fsdecode(name))
