"""Formant tracking, vowel measurement and the structure of speech.

Each command of `speechstruct` is a function of the same name, and each flag is a keyword:

    vowels = pandas.DataFrame(speechstruct.measure("corpus", points=[20, 50, 80]))
    tracks = speechstruct.track(samples, 16000)
"""

from . import _jobs, _native
from ._jobs import *  # noqa: F401,F403
from ._problems import (ArgumentError, DataError, Error, FileError, LeftOutWarning,
                        OutOfMemoryError, Problem, ProblemWarning)
from ._stored import Model, Stored, Structure, tree
from ._table import Table
from ._tracker import Tracker

__all__ = ["ArgumentError", "DataError", "Error", "FileError", "LeftOutWarning", "Model",
           "OutOfMemoryError", "Problem", "ProblemWarning", "Stored", "Structure", "Table",
           "Tracker", "tree"]
__all__ += _jobs.__all__
__version__, instruction_set = _native.about()
