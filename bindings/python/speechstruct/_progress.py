"""The progress bar of a long job, on standard error."""

from __future__ import annotations

import sys
import time

FIRST_DRAW = 1.0  # seconds
REDRAW = 0.2
WIDTH = 30


def is_watched() -> bool:
    """Whether standard error is a terminal or a notebook."""
    return "ipykernel" in sys.modules or bool(sys.stderr and sys.stderr.isatty())


class Bar:
    def __init__(self, always: bool) -> None:
        self.always = always
        self.due = time.monotonic() + (0 if always else FIRST_DRAW)
        self.drawn = 0

    def __call__(self, stage: str, fraction: float) -> None:
        if stage and time.monotonic() >= self.due and (self.always or is_watched()):
            self.due = time.monotonic() + REDRAW
            self.draw(f"{stage} [{'#' * round(WIDTH * fraction):.<{WIDTH}}] {fraction:4.0%}")

    def draw(self, line: str) -> None:
        print("\r" + line.ljust(self.drawn), end="" if line else "\r", file=sys.stderr, flush=True)
        self.drawn = len(line)

    def erase(self) -> None:
        if self.drawn:
            self.draw("")
