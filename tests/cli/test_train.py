"""speechstruct train, and the example of the paper's figures."""

import csv
import re
import shutil
import subprocess

import numpy as np
import pytest

SPEAKERS = ("man", "woman", "child")
CHANNEL = "gain -16 equalizer 1300 3q +14 equalizer 600 2q -8 equalizer 2400 3q -12".split()


def truth_of(recording):
    with recording.with_suffix(".truth.csv").open(newline="") as table:
        return list(csv.DictReader(table))


def vowel_error(rows, truth):
    return np.mean([abs(float(row[f]) - float(true[f]))
                    for row, true in zip(rows, truth) if true["manner"] == "vowel"
                    for f in ("f1", "f2", "f3")])


def sox(*arguments):
    subprocess.run(["sox", "-R", "-V1", *arguments], check=True)


@pytest.mark.parametrize("options", [["--labels"], ["--preset", "paper", "--iterations", "3"]])
def test_shards_under_parallel_give_the_one_process_model(speechstruct, corpus, tmp_path, options):
    folders = [tmp_path / speaker for speaker in SPEAKERS]
    for folder in folders:
        folder.mkdir()
        for stem in ("s01", "s02"):
            sox(corpus / folder.name / f"{stem}.wav", folder / f"{stem}.wav", *CHANNEL)
            shutil.copy(corpus / folder.name / f"{stem}.TextGrid", folder)
    whole, merged = tmp_path / "whole.model", tmp_path / "merged.model"
    passes = speechstruct("train", *options, "-o", whole, *folders).stderr.splitlines()
    common = ["train", *options, "--checkpoint", tmp_path / "run"]
    for _ in passes:
        assert not merged.exists()
        shard = [speechstruct.path, *common, "--shard", "-o", "{}.stats", "{}"]
        subprocess.run(["parallel", "-q", *shard, ":::", *folders], check=True)
        speechstruct(*common, "--merge", "-o", merged, tmp_path)
    assert merged.read_bytes() == whole.read_bytes()


def test_threads_do_not_change_the_model(speechstruct, corpus, tmp_path):
    sox(*sorted((corpus / "woman").glob("*.wav")), tmp_path / "long.wav")
    models = [speechstruct("train", "--threads", threads, "-o", "-", tmp_path / "long.wav",
                           text=False).stdout for threads in (1, 3)]
    assert models[0] and models[0] == models[1]


@pytest.mark.parametrize("form", ["states", "tied"])
def test_the_bound_rises(speechstruct, corpus, tmp_path, form):
    log = speechstruct("train", "--preset", "paper", "--form", form, "--iterations", 4,
                       "-o", tmp_path / "m", corpus / "man/s01.wav").stderr
    bounds = [float(bound) for bound in re.findall(r"bound (\S+) a frame", log)]
    assert len(bounds) == 4 and all(np.diff(bounds) > 0)


def test_a_coloured_channel_is_undone(speechstruct, corpus, tmp_path):
    for speaker in SPEAKERS:
        for stem in ("s01", "s02"):
            sox(corpus / speaker / f"{stem}.wav", tmp_path / f"{speaker}-{stem}.wav", *CHANNEL)
    assert "channel" in speechstruct("train", "-o", tmp_path / "m", tmp_path).stderr
    sox(corpus / "woman/s03.wav", tmp_path / "new.wav", *CHANNEL)
    before, after = (vowel_error(speechstruct.rows("track", *options, tmp_path / "new.wav"),
                                 truth_of(corpus / "woman/s03.wav"))
                     for options in ([], ["--model", tmp_path / "m"]))
    assert after < min(before, 30)  # a passage shows much of its own channel


def test_phones_are_inferred_without_labels(speechstruct, corpus, tmp_path):
    recording, *others = sorted((corpus / "woman").glob("*.wav"))
    speechstruct("train", "--labels", "-o", tmp_path / "m", *others)
    rows = speechstruct.rows("track", "--phones", "--model", tmp_path / "m", recording)
    truth = truth_of(recording)
    right = [row["phone"] == true["phone"].rstrip("012") for row, true in zip(rows, truth)]
    assert np.mean(right) > 0.6
    untrained = vowel_error(speechstruct.rows("track", recording), truth)
    assert vowel_error(rows, truth) < 1.02 * untrained


def test_stale_and_missing_shards_are_refused(speechstruct, corpus, tmp_path):
    common = ["train", "--checkpoint", tmp_path / "run"]
    shards = [tmp_path / "s01.stats", tmp_path / "s02.stats"]
    for shard in shards:
        speechstruct(*common, "--shard", "-o", shard, corpus / f"man/{shard.stem}.wav")
    merge = [*common, "--merge", "-o", tmp_path / "m"]
    speechstruct(*merge, *shards)
    speechstruct(*common, "--shard", "-o", shards[0], corpus / "man/s01.wav")
    assert "s02.stats: the statistics are of another" in speechstruct(*merge, *shards,
                                                                      status=1).stderr
    assert "is missing" in speechstruct(*merge, shards[0], status=1).stderr


def test_a_bad_recording_leaves_the_old_model(speechstruct, corpus, tmp_path):
    (tmp_path / "bad.wav").write_text("not audio")
    (tmp_path / "m").write_text("old")
    result = speechstruct("train", "-o", tmp_path / "m", corpus / "man/s01.wav",
                          tmp_path / "bad.wav", status=1)
    assert "bad.wav" in result.stderr and (tmp_path / "m").read_text() == "old"


def test_the_example_gives_the_four_figures(program, corpus):
    rows = program("examples/figures").rows(corpus / "man/s01.wav")
    figures = {(row["figure"], row["iterations"], row["targets"]) for row in rows}
    assert figures == {("1", "3", "no"), ("2", "5", "no"), ("3", "3", "yes"), ("4", "5", "yes")}
    truth = truth_of(corpus / "man/s01.wav")
    true_f2 = [float(frame["f2"]) for frame in truth]
    errors = [np.mean([abs(float(row["f2_mean"]) - true_f2[int(float(row["time"]) * 100)])
                       for row in rows if row["figure"] == figure]) for figure in "24"]
    assert errors[1] < errors[0]
