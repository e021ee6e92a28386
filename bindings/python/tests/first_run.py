"""Runs the installed package and its command, with nothing but NumPy.

Given the folder that `synthesise corpus` wrote, it runs every job on that too.
"""

import csv
import subprocess
import sys
import tempfile
import warnings
import wave
from pathlib import Path

import numpy

import speechstruct

RATE, FORMANTS = 16000, [500, 1500, 2500, 3500]


def vowel():
    """A second of pulses at 100 Hz through four resonances, between silences."""
    time = numpy.arange(400) / RATE
    sound = (numpy.arange(RATE) % 160 == 0) * 1.0
    for frequency in FORMANTS:
        ringing = numpy.exp(-numpy.pi * 80 * time) * numpy.sin(2 * numpy.pi * frequency * time)
        sound = numpy.convolve(sound, ringing)[:RATE]
    return (numpy.pad(sound / abs(sound).max(), 1600) * 20000).astype("<i2")


def command(*arguments):
    starter = "import sys, speechstruct_command; sys.exit(speechstruct_command.main())"
    return subprocess.check_output([sys.executable, "-c", starter, *arguments], encoding="utf-8")


with tempfile.TemporaryDirectory() as folder:
    path = Path(folder, "vögel ə.wav")
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes(vowel().tobytes())
    f2 = speechstruct.track(path)["f2"][60]
    assert abs(f2 - FORMANTS[1]) < 100, f2
    assert speechstruct.track(vowel(), RATE)["f2"][60] == f2
    assert list(csv.DictReader(command("track", path).splitlines()))[60]["f2"] == f"{f2:.1f}"

for corpus in map(Path, sys.argv[1:]):
    warnings.simplefilter("ignore", speechstruct.ProblemWarning)
    man, events = corpus / "man", {"events": "IY1,EH1,AE1,AA1,UW1"}
    model = speechstruct.train(man, iterations=1)
    for table in (speechstruct.measure(man, model=model), speechstruct.cepstra(man),
                  speechstruct.labels(man / "s01.wav"), speechstruct.structure(man, **events),
                  speechstruct.compare(corpus, **events),
                  speechstruct.assess(corpus, scale=speechstruct.assess(corpus))):
        assert table.rows > 1
print("speechstruct", speechstruct.__version__, "works")
