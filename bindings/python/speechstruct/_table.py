"""A job's columns, as NumPy arrays over the library's memory."""

from __future__ import annotations

import importlib
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy
from numpy.typing import NDArray

from ._problems import Problem

if TYPE_CHECKING:
    from ._native import Columns
    from ._stored import Stored, Structure

NUMBER, INTEGER, TEXT = range(3)
MISSING_INTEGER = -2**31


class Table(dict[str, NDArray[Any]]):
    """A dict of columns, which `pandas.DataFrame` and `polars.DataFrame` accept.

    Numbers are unrounded, and NaN where a cell is empty. Texts are objects, and None where empty.

    Attributes:
        problems: The job's notes, warnings and failures, in the inputs' order.
        products: What the job made beside its table, such as structures.
        text: A result that is text, such as a tree in Newick format; otherwise None.
    """

    problems: Sequence[Problem] = ()
    products: Sequence[Stored] = ()
    text: str | None = None

    @property
    def rows(self) -> int:
        """The number of rows."""
        return len(next(iter(self.values()), ()))

    @property
    def structures(self) -> dict[str, Structure]:
        """The structures that `structure` made, by name."""
        from ._stored import Structure
        return {made.name: made for made in self.products if isinstance(made, Structure)}

    def to_pandas(self) -> Any:
        """A pandas data frame that shares these columns' numbers."""
        return importlib.import_module("pandas").DataFrame(self, copy=False)

    def to_polars(self) -> Any:
        """A polars data frame in which every empty cell is null."""
        polars = importlib.import_module("polars")
        return polars.DataFrame([polars.Series(name, cells.tolist(), polars.String)
                                 if cells.dtype == object
                                 else polars.Series(name, cells, nan_to_null=True)
                                 for name, cells in self.items()])

    def __repr__(self) -> str:
        return f"<Table of {self.rows} rows: {', '.join(self)}>"


class Cells:
    """Shows NumPy one column of the library's memory."""

    __slots__ = ("__array_struct__",)
    __array_struct__: object


def table_of(columns: Columns, names: Mapping[str, str]) -> Table:
    """`names` gives back the names that inputs lost by passing through a file."""
    table = Table()
    for name, kind, view, levels in columns:
        shown = Cells()
        shown.__array_struct__ = view
        cells = numpy.asarray(shown)
        if kind == TEXT:
            texts = [names.get(level, level) for level in levels] if names else levels
            cells = numpy.array([*texts, None], object).take(cells)
        elif kind == INTEGER and cells.min(initial=0) == MISSING_INTEGER:
            cells = numpy.where(cells == MISSING_INTEGER, numpy.nan, cells)
        table[name] = cells
    return table
