"""speechstruct assess, on a class whose labels swap the front vowels more or less often."""

import random
import re
import shutil
import subprocess

import numpy as np
import pytest

FAULTS = {f"{number:04}": number / 11 for number in range(12)}


def copy_speaker(source, folder, fault, seed=0):
    """With a fault of 1, the front vowels are labelled at random."""
    chance, front = random.Random(seed), ["IY1", "IH1", "EH1", "AE1"]
    folder.mkdir(parents=True)
    for grid in sorted(source.glob("*.TextGrid")):
        shutil.copyfile(grid.with_suffix(".wav"), folder / f"{grid.stem}.wav")
        (folder / grid.name).write_text(re.sub(
            "|".join(front),
            lambda found: chance.choice(front) if chance.random() < fault else found[0],
            grid.read_text()))
    return folder


@pytest.fixture(scope="module")
def school(corpus, tmp_path_factory):
    folder = tmp_path_factory.mktemp("school")
    for number, (name, fault) in enumerate(FAULTS.items()):
        copy_speaker(corpus / ("man", "woman")[number % 2], folder / "class" / name, fault, number)
    (folder / "scores.csv").write_text("speaker,score\n" + "".join(
        f"{name},{10 - 6 * fault}\n" for name, fault in FAULTS.items()))
    (folder / "events.csv").write_text("speaker,event,score\n" + "".join(
        f"{name},{event},{2 - fault * (event in 'IY IH EH AE')}\n"
        for name, fault in FAULTS.items() for event in "IY IH EH AE AA UW".split()))
    return folder


@pytest.fixture(scope="module")
def scale(speechstruct, school):
    result = speechstruct("assess", "--scores", school / "scores.csv", "--event-scores",
                          school / "events.csv", "-o", school / "class.scale", school / "class")
    assert "Cross-validated" in result.stderr and "speaking rate alone" in result.stderr
    return school / "class.scale"


def test_a_new_voice_is_placed_by_its_faults(speechstruct, corpus, scale, tmp_path):
    poor = copy_speaker(corpus / "child", tmp_path / "poor", 1)
    good, bad = speechstruct.rows("assess", "--scale", scale, corpus / "child", poor)
    assert list(good)[:4] == ["speaker", "score", "low", "high"]
    assert float(good["score"]) > float(bad["score"]) + 2
    assert bad["work_on"].split()[0] in ("IY", "IH", "EH", "AE")
    (brief,) = speechstruct.rows("assess", "--scale", scale, corpus / "child/s01.wav")
    assert np.ptp([float(brief[k]) for k in ("low", "high")]) > np.ptp(
        [float(good[k]) for k in ("low", "high")])
    (accuracy,) = speechstruct.rows("assess", "--show", "accuracy", scale)
    assert accuracy["speakers"] == "12" and float(accuracy["correlation"]) > 0.7


def test_every_sound_that_was_heard_gets_a_score(speechstruct, corpus, scale):
    rows = speechstruct.rows("assess", "--scale", scale, "--show", "events", corpus / "child")
    heard = speechstruct.rows("structure", corpus / "child", "--ignore-stress", "--show", "events")
    assert sorted(row["event"] for row in rows) == sorted(row["event"] for row in heard)
    assert all(float(row["low"]) <= float(row["score"]) <= float(row["high"]) <= 2 for row in rows)


def test_tables_as_a_spreadsheet_saves_them_give_the_same_scale(speechstruct, school, scale,
                                                                tmp_path):
    for name in "scores.csv", "events.csv":
        text = re.sub(r"(?m)^0+(?=\d)", "", (school / name).read_text())
        text = "Spring term\n\n" + text.replace(",", ";").replace(".", ",").title()
        text = re.sub(r";[A-Z][a-z];", lambda found: found[0].upper(), text)
        (tmp_path / name).write_text(text.replace("\n", "\r\n"), encoding="utf-16")
    speechstruct("assess", "--scores", tmp_path / "scores.csv", "--event-scores",
                 tmp_path / "events.csv", "-o", tmp_path / "again", "--threads", 1,
                 school / "class")
    assert (tmp_path / "again").read_bytes() == scale.read_bytes()


def test_a_score_for_a_sound_that_was_not_said_is_named(speechstruct, school, tmp_path):
    (tmp_path / "events.csv").write_text((school / "events.csv").read_text() + "0003,AH.,1\n")
    result = speechstruct("assess", "--scores", school / "scores.csv", "--event-scores",
                          tmp_path / "events.csv", "-o", tmp_path / "a.scale", school / "class")
    assert "'AH.' of 0003" in result.stderr


def test_reference_speakers_need_no_scores(speechstruct, corpus, tmp_path):
    speechstruct("assess", "-o", tmp_path / "teachers", corpus / "man", corpus / "woman")
    poor = copy_speaker(corpus / "child", tmp_path / "poor", 1)
    good, bad = speechstruct.rows("assess", "--scale", tmp_path / "teachers", corpus / "child",
                                  poor)
    assert float(good["score"]) > max(85, float(bad["score"]) + 5)
    assert bad["work_on"].split()[0] in ("IY", "IH", "EH", "AE")


def test_the_picture_names_the_learner_and_the_sounds(speechstruct, build, corpus, scale, tmp_path):
    if not (build / "speechstruct-draw").exists():
        pytest.skip("built without pictures")
    speechstruct("draw", "learner", "--scale", scale, "-o", tmp_path / "a.pdf", corpus / "child")
    words = subprocess.check_output(["pdftotext", tmp_path / "a.pdf", "-"], text=True).split()
    assert {"child:", "IY", "Reference", "Front"} <= set(words)
    assert "one speaker" in speechstruct("draw", "learner", "--scale", scale, "-o",
                                         tmp_path / "b.pdf", corpus, status=1).stderr


@pytest.mark.parametrize("arguments, status, words", [
    ("", 2, "--scale"),
    ("-o scores.csv", 2, "--scale"),
    ("--event-scores events.csv -o a.scale", 2, "--scores"),
    ("--scale scores.csv", 1, "scores.csv"),
    ("--scores scores.csv -o a.scale", 1, "none of the speakers"),
    ("--scores scores.csv --event-scores scores.csv -o a.scale", 1, "speaker, event and score"),
])
def test_mistakes_are_named(speechstruct, corpus, school, arguments, status, words):
    result = speechstruct("assess", *arguments.split(), corpus / "man", status=status, cwd=school)
    assert words in result.stderr and not result.stdout and not (school / "a.scale").exists()
