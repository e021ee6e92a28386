"""Tests of the installed package. SPEECHSTRUCT_CORPUS names what `synthesise corpus` wrote."""

import io
import os
import subprocess
import sysconfig
import wave
from pathlib import Path

import numpy
import pandas
import pytest


@pytest.fixture(scope="session")
def corpus():
    return Path(os.environ["SPEECHSTRUCT_CORPUS"])


@pytest.fixture(scope="session")
def recording(corpus):
    return corpus / "woman" / "s01.wav"


@pytest.fixture(scope="session")
def sound(recording):
    """The recording's 16-bit samples, and their rate."""
    with wave.open(str(recording)) as file:
        return numpy.frombuffer(file.readframes(file.getnframes()), "<i2"), file.getframerate()


@pytest.fixture(scope="session")
def command():
    """Runs the command that the package installed."""
    def run(*arguments):
        program = Path(sysconfig.get_path("scripts"), "speechstruct")
        return subprocess.run([program, *arguments], capture_output=True, encoding="utf-8")
    return run


@pytest.fixture(scope="session")
def printed(command):
    def table(*arguments):
        result = command(*arguments)
        assert result.returncode == 0, result.stderr
        return pandas.read_csv(io.StringIO(result.stdout), dtype=str, keep_default_na=False)
    return table
