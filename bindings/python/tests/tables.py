"""Comparisons of tables."""

import numpy


def assert_as_printed(table, printed):
    """Every cell, to the digits that the command shows."""
    assert list(table) == list(printed) and table.rows == len(printed) > 0
    for name, cells in table.items():
        for cell, text in zip(cells, printed[name]):
            if cells.dtype == object:
                assert (cell or "") == text
            elif not text:
                assert numpy.isnan(cell)
            else:
                digits, _, exponent = text.partition("e")
                unit = 10.0 ** (int(exponent or 0) - len(digits.partition(".")[2]))
                assert abs(cell - float(text)) <= 0.51 * unit, name


def assert_same(first, second, but=()):
    assert list(first) == list(second)
    for name in set(first) - set(but):
        numpy.testing.assert_array_equal(first[name], second[name], name)
