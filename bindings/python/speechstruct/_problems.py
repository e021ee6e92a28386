"""What goes wrong: exceptions, warnings, and problems as data."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal, NamedTuple

Severity = Literal["note", "warning", "failure"]
SEVERITIES: tuple[Severity, ...] = "note", "warning", "failure"


class Problem(NamedTuple):
    """Something that a job had to tell. A "failure" is an input that was left out.

    `cause` is a failure's status, such as "format". `subject` is the file, speaker or group.
    """

    severity: Severity
    cause: str | None
    subject: str | None
    message: str


class Error(Exception):
    """A call gave no result. `problems` holds what it had found by then."""

    problems: Sequence[Problem] = ()


class ArgumentError(Error, ValueError):
    """An impossible value, or options that do not go together."""


class DataError(Error, ValueError):
    """Input that is damaged, past a limit, or cannot be analysed or compared."""


class FileError(Error, OSError):
    """The system could not open, read or write a file."""


class OutOfMemoryError(Error, MemoryError):
    """An allocation failed."""


class ProblemWarning(UserWarning):
    """Something to check in the inputs or the result."""


class LeftOutWarning(ProblemWarning):
    """An input was left out, and the result holds the rest."""


def error_of(status: str, message: bytes) -> Error:
    kinds = {"argument": ArgumentError, "file": FileError, "memory": OutOfMemoryError}
    return kinds.get(status, DataError)(message.decode(errors="replace"))
