"""Runs one of the library's jobs. The functions of _jobs.py, which the build writes, call this."""

from __future__ import annotations

import os
import re
import warnings
from collections.abc import Callable, Mapping
from typing import Any, Union

from . import _native
from ._arguments import Arguments, Inputs
from ._problems import SEVERITIES, ArgumentError, LeftOutWarning, Problem, ProblemWarning, error_of
from ._progress import Bar
from ._stored import product_of
from ._table import Table, table_of

Progress = Union[bool, Callable[[str, float], object], None]
BATCH_ROWS = 65536
TEXT_KINDS = "json", "newick"
FLAG = re.compile(rb"(?<![^ (])--([a-z][a-z0-9-]*)(?![\w/]|\.\w)")
CALLER = 4  # the frames from warn() up to the user's code


def as_keywords(message: bytes) -> bytes:
    return FLAG.sub(lambda flag: flag[1].replace(b"-", b"_"), message)


def warn(problems: list[Problem]) -> None:
    for problem in problems:
        if problem.severity != "note":
            kind = LeftOutWarning if problem.severity == "failure" else ProblemWarning
            warnings.warn(problem.message, kind, stacklevel=CALLER)


def run(job: str, kinds: Mapping[str, str], given: dict[str, Any]) -> Any:
    """`given` holds the function's arguments, and `kinds` the type of each that is an option."""
    inputs: Inputs = given["inputs"]
    progress: Progress = given["progress"]
    on_batch = given["on_batch"]
    if not (progress is None or isinstance(progress, bool) or callable(progress)):
        raise ArgumentError("progress must be True, False or a function")
    bar = Bar(always=progress is True)
    arguments = Arguments()
    try:
        options = [(name.rstrip("_"), text) for name, kind in kinds.items()
                   if given[name] is not None
                   for text in arguments.options(name, kind, given[name])]
        sample_rate = None if "sample_rate" in kinds else given["sample_rate"]
        status, message, columns, made, found = _native.run(
            job, arguments.inputs(inputs, sample_rate), options,
            progress if callable(progress) else None if progress is False else bar,
            on_batch and (lambda batch: on_batch(table_of(batch, arguments.names))), BATCH_ROWS)
    except ArgumentError as mistake:
        raise ArgumentError(as_keywords(str(mistake).encode(errors="replace")).decode()) from None
    finally:
        bar.erase()
        arguments.close()
    problems = [Problem(SEVERITIES[severity], None if cause == "ok" else cause,
                        None if subject is None else os.fsdecode(subject),
                        as_keywords(text.encode()).decode())
                for severity, cause, subject, text in found]
    if status not in ("ok", "incomplete"):
        error = error_of(status, as_keywords(message))
        error.problems = problems
        warn([problem for problem in problems if problem.message != str(error)])
        raise error
    warn(problems)
    table = table_of(columns, arguments.names) if columns else Table()
    table.problems = problems
    table.products = [product_of(*product) for product in made if product[0] not in TEXT_KINDS]
    table.text = next((data.decode() for kind, _, data in made if kind in TEXT_KINDS), None)
    if job != "structure" and not columns and len(table.products) == 1:
        table.products[0].problems = problems
        return table.products[0]
    return table
