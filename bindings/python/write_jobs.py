"""Writes speechstruct/_jobs.py: a typed and documented function for each job of the library."""

from __future__ import annotations

import keyword
import re
import textwrap
from typing import NamedTuple

HEAD = '''"""The library's jobs. The build writes this file from their own descriptions."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any, Literal, cast

from ._arguments import FileOption, Inputs
from ._run import Progress, run
from ._table import Table
'''
TYPES = {"flag": "bool", "integer": "int", "number": "float", "text": "str | int",
         "path": "FileOption", "texts": "str | Iterable[str]",
         "numbers": "float | str | Iterable[float]"}
INPUTS = ("A file or a folder, or several; an array of samples, or a dict of them by name; or "
          "stored objects, where the job reads their files.")
LAST = {
    "progress": ("Progress", "True or False for the bar, or a function of a stage's name and the "
                 "fraction done. Default: a bar, if the job is long and someone is watching."),
    "on_batch": ("Callable[[Table], object] | None",
                 "Gets the rows a batch at a time, and they are not kept."),
}
TABLE = "The columns, with the job's problems. With `output` it has no columns."
# The jobs that may give something else.
RESULTS = {"train": "A Model; or a Stored with `shard`; or an empty Table with `output`.",
           "assess": "A Stored scale when it learns one, and otherwise a Table."}


class Option(NamedTuple):
    name: str
    kind: str
    choices: str
    help: str

    @property
    def keyword(self) -> str:
        name = self.name.replace("-", "_")
        return name + "_" if keyword.iskeyword(name) else name

    @property
    def hint(self) -> str:
        return f"Literal{self.choices.split('|')}" if self.choices else TYPES[self.kind]


def prose(text: str, indent: int, hanging: int = 0) -> str:
    text = re.sub(r"--([a-z][a-z0-9-]*)", lambda flag: f"`{flag[1].replace('-', '_')}`", text)
    text = re.sub(r"(?<!\S)-o\b", "`output`", text).replace("standard output.", "no file.")
    return textwrap.fill(text.replace("\\", "\\\\"), 96, initial_indent=" " * indent,
                         subsequent_indent=" " * (indent + hanging))


def function(name: str, summary: str, description: str, options: list[Option]) -> str:
    kinds = {option.keyword: option.kind for option in options}
    first = {} if "sample_rate" in kinds else {"sample_rate": ("float | None", "That of arrays.")}
    named = {option.keyword: (option.hint + " | None", option.help) for option in options} | LAST
    result = "Any" if name in RESULTS else "Table"

    def parameters(listed: dict[str, tuple[str, str]]) -> list[str]:
        return [f"    {key}: {hint} = None," for key, (hint, _) in listed.items()]

    return "\n".join([
        f"\n\n_{name.upper()} = {kinds!r}\n\n\ndef {name}(", "    inputs: Inputs,",
        *parameters(first), "    *,", *parameters(named), f") -> {result}:", f'    """{summary}.',
        *("\n" + prose(paragraph, 4) for paragraph in description.split("\\n")),
        "\n    Args:", prose(f"inputs: {INPUTS}", 8, 4),
        *(prose(f"{key}: {text}", 8, 4) for key, (_, text) in (first | named).items()),
        "\n    Returns:", prose(RESULTS.get(name, TABLE), 8), '    """',
        f"    return cast({result}, run({name!r}, _{name.upper()}, locals()))\n"])


def module(listing: str) -> str:
    """`listing` is what bindings/list_jobs.c prints."""
    jobs: list[tuple[list[str], list[Option]]] = []
    for line in listing.splitlines():
        what, *fields = line.split("\t")
        if what == "job":
            jobs.append((fields, []))
        else:
            jobs[-1][1].append(Option(*fields))
    functions = (function(about[0], about[1], about[2], options) for about, options in jobs)
    return f"{HEAD}\n__all__ = {[about[0] for about, _ in jobs]!r}\n{''.join(functions)}"
