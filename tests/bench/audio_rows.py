"""The jobs that read audio. The command's times include reading and printing; the API's do not."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path

import numpy as np

from inputs import Inputs, recordings, seconds_in
from timing import CORES, HERE, Clock, Row, costs, duration, faster

PEERS = HERE.parent / "eval" / "formants"
PRAAT = "Praat Burg, analysis only"
INSTRUCTION_SETS = ["avx512", "avx2", "baseline"]


def jobs_for(folder: Path) -> Path:
    jobs = Path("jobs.tsv").resolve()
    rows = "".join(f"{path}\t5\t5500\n" for path in recordings(folder))
    jobs.write_text("path\tformants\tceiling\n" + rows)
    return jobs


@cache
def praat(clock: Clock, folder: Path) -> float:
    return clock.command("praat", "--run", PEERS / "burg.praat", jobs_for(folder), "no")


def against_praat(clock: Clock, work: str, folder: Path, least: float) -> Iterator[Row]:
    peer = praat(clock, folder)
    yield faster(f"`track`, {work}", clock.ours("track", folder), PRAAT, peer, least)
    yield faster("the same, C API", clock.api("track", folder).seconds, PRAAT, peer, least)


def track(clock: Clock, inputs: Inputs) -> Iterator[Row]:
    folder = inputs.sentences()
    yield from against_praat(clock, f"{seconds_in(folder):.0f} s of 16 kHz sentences", folder, 17)
    snack = clock.command("tclsh", PEERS / "snack.tcl", jobs_for(folder), "0")
    yield faster("the same, command", clock.ours("track", folder), "Snack, analysis only", snack)


def rates(clock: Clock, inputs: Inputs) -> Iterator[Row]:
    for rate in (44100, 48000):
        folder = inputs.resampled(rate)
        work = f"{seconds_in(folder):.0f} s at {rate / 1000:g} kHz"
        yield from against_praat(clock, work, folder, 10)


def short(clock: Clock, inputs: Inputs) -> Iterator[Row]:
    yield from against_praat(clock, "800 files of half a second", inputs.half_seconds(), 8)


def threads(clock: Clock, inputs: Inputs) -> Iterator[Row]:
    if len(CORES) < 2 or clock.cpu_time:
        yield Row("`track`, two cores", "needs two cores and the wall clock")
        return
    for work, folder in ("many files", inputs.sentences()), ("one long file", inputs.joined()):
        two, one = clock.ours("track", folder, cores=2), clock.ours("track", folder)
        yield faster(f"`track`, two cores, {work}", two, "our one core", one, 1.8)


def decoders(clock: Clock, inputs: Inputs) -> Iterator[Row]:
    folder = inputs.half_seconds()
    for decoder, least in ("viterbi", 100), ("greedy", 300):
        command, length = clock.ours("track", "--decoder", decoder, folder), seconds_in(folder)
        yield faster(f"`track --decoder {decoder}`", command, "real time", length, least)
        api = clock.api(decoder, folder).seconds
        yield faster("the same, C API", api, "real time", length, least)


def live(clock: Clock, inputs: Inputs) -> Iterator[Row]:
    path = recordings(inputs.joined())[0]
    piped = clock.command("sh", "-c", f"cat '{path}' | speechstruct track --delay 0.2 - >/dev/null")
    yield costs("`track --delay 0.2`, from a pipe", piped, "our `track` of the file",
                clock.ours("track", inputs.joined()), 3)


def frequencies(clock: Clock, folder: Path, isa: str) -> list[list[float]]:
    table = clock.launch(("speechstruct", "track", folder), keep_output=True, isa=isa)[1]
    header, *rows = (line.split(",") for line in table.splitlines())
    first = header.index("f1") - len(header)
    return [[float(cell or "nan") for cell in row[first:first + 3]] for row in rows]


def instruction_sets(clock: Clock, inputs: Inputs) -> Iterator[Row]:
    folder = inputs.sentences()
    widest = clock.api("create", inputs.joined()).remark
    reference = np.array(frequencies(clock, folder, widest))
    for isa in INSTRUCTION_SETS[INSTRUCTION_SETS.index(widest) + 1:]:
        seconds, least = clock.ours("track", folder, isa=isa), 10 if isa == "avx2" else None
        yield faster(f"`track`, {isa}", seconds, PRAAT, praat(clock, folder), least)
        gaps = np.abs(frequencies(clock, folder, isa) - reference)
        mean, most = np.nanmean(gaps), np.nanquantile(gaps, 0.999)
        yield Row(f"F1-F3, {isa} against {widest}", f"{mean:.1f} Hz apart; 99.9% within {most:.1f}")


def against_ours(clock: Clock, work: str, folder: Path, job: list[str], base: str,
                 most: float) -> Iterator[Row]:
    yield costs(work, clock.ours(*job, folder), f"our `{base}`", clock.ours(base, folder), most)
    ours, theirs = clock.api(job[0], folder), clock.api(base, folder)
    yield costs("the same, C API", ours.seconds, f"our `{base}`", theirs.seconds, most)


def train(clock: Clock, inputs: Inputs) -> Iterator[Row]:
    job = ["train", "--iterations", "1", "-o", "bench.model"]
    yield from against_ours(clock, "one EM iteration", inputs.sentences(), job, "track", 1.5)


def structure(clock: Clock, inputs: Inputs) -> Iterator[Row]:
    folder = inputs.sentences()
    work = f"`structure` of a labelled speaker, {seconds_in(folder):.0f} s, with intervals"
    job = ["structure", "--replicates", "200", "--format", "json"]
    yield from against_ours(clock, work, folder, job, "cepstra", 2)


def cepstra(clock: Clock, inputs: Inputs) -> Iterator[Row]:
    folder, peer = inputs.joined(), "SPTK `frame`, `window`, `fftcep`"
    clock.launch(("sox", folder / "all.wav", "all.f32"))
    pipeline = ("sptk frame -l 400 -p 160 all.f32 | sptk window -l 400 -L 512 -w 1 -n 0 | "
                "sptk fftcep -m 24 -l 512 -j 4 -k 1 -e 1e-20")
    sptk = clock.command("bash", "-o", "pipefail", "-c", pipeline)
    yield faster("improved `cepstra`", clock.ours("cepstra", folder), peer, sptk, 6)
    yield faster("the same, C API", clock.api("cepstra", folder).seconds, peer, sptk, 6)


def start(clock: Clock, inputs: Inputs) -> Iterator[Row]:
    first = recordings(inputs.half_seconds())[0]
    for work, seconds, most in (
        ("a process's first tracker", clock.api("create", first).seconds, 0.002),
        ("the same at 44.1 kHz", clock.api("create", inputs.resampled(44100)).seconds, 0.002),
        ("the command, tracking half a second", clock.ours("track", first), 0.015),
    ):
        yield Row(work, duration(seconds), required=f"under {duration(most)}", met=seconds < most)
