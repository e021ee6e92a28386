"""compare.py CORPUS NATIVE WINDOWS: under Wine, the Windows command does as the native one."""

import csv
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

FOLDER = "語料 ü/Зоя"
EVENTS = "--events=IY1,EH1,AE1,AA1,UW1"


def output(program: list[str], *arguments: str, given: bytes = b"", status: int = 0) -> bytes:
    done = subprocess.run([*program, *arguments], input=given, capture_output=True)
    assert done.returncode == status, (arguments, done.stderr)
    return done.stderr if status else done.stdout


def assert_alike(first: bytes, second: bytes) -> None:
    """The two C libraries round differently, and the network makes that a hertz or two."""
    rows = [list(csv.reader(text.decode().split("\n"))) for text in (first, second)]
    assert b"\r" not in second and len(rows[0]) == len(rows[1]) > 2
    for one, other in zip(sum(rows[0], []), sum(rows[1], [])):
        near = one == other or abs(float(one) - float(other)) <= 2 + 2e-2 * abs(float(one))
        assert near, (rows[0][0], one, other)


def compare(native: list[str], windows: list[str]) -> None:
    recording = f"{FOLDER}/ə.wav"
    for job in (("track", "--voice", recording), ("measure", FOLDER, "--vowels=[AIé].1"),
                ("structure", FOLDER, EVENTS, "--format=csv", "--replicates=0"),
                ("labels", recording)):
        assert_alike(output(native, *job), output(windows, *job))

    sound, tracks = Path(recording).read_bytes(), output(windows, "track", recording)
    assert b"\x1a" in sound and b"\r" in sound
    piped = output(windows, "track", "--delay=0", "-", given=sound)
    assert_alike(output(native, "track", "--delay=0", "-", given=sound), piped)
    for _ in "made", "replaced":
        output(windows, "cepstra", recording, "-o", "結果.npy")
    assert output(windows, "cepstra", "--format=npy", recording) == Path("結果.npy").read_bytes()
    assert output(windows, "track", recording.replace("/", "\\")) == tracks

    output(windows, "track", "--format=Formant", FOLDER, "-o", "nové/ř")
    assert Path("nové/ř/ə.Formant").stat().st_size > 0
    assert recording.encode() in output(windows, "track", recording, "-o", recording, status=1)
    assert Path(recording).read_bytes() == sound


if __name__ == "__main__":
    corpus, native_program, windows_program = (os.path.abspath(path) for path in sys.argv[1:])
    os.environ["LC_ALL"] = "C.UTF-8"
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        shutil.copytree(f"{corpus}/woman", FOLDER, ignore=shutil.ignore_patterns("*.csv"))
        for extension in "wav", "TextGrid":
            os.rename(f"{FOLDER}/s01.{extension}", f"{FOLDER}/ə.{extension}")
        compare([native_program], ["wine", windows_program])
    print("The Windows command agrees")
