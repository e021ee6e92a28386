"""speechstruct compare and the learner example, against NumPy on the structures' own matrices."""

import json
import shutil

import numpy as np
import pytest

VOWELS = ["IY1", "IH1", "EH1", "AE1", "AA1", "AO1", "UW1", "ER1"]
EVENTS = ["--events", ",".join(VOWELS)]
SPEAKERS = ["child", "man", "woman"]


@pytest.fixture(scope="module")
def stored(speechstruct, corpus, tmp_path_factory):
    folder = tmp_path_factory.mktemp("stored")
    speechstruct("structure", corpus, "--by", "speaker", *EVENTS, "-o", folder)
    return folder


@pytest.fixture(scope="module")
def matrices(speechstruct, stored):
    return {name: np.array(json.loads(speechstruct("structure", stored / f"{name}.sst").stdout)
                           ["distances"]) for name in SPEAKERS}


def size(matrix):
    return np.sqrt((matrix**2).sum() / 2) / len(matrix)


def distance(first, second):
    return np.sqrt(((first - second) ** 2).sum() / 2 / len(first))


def test_distances_follow_their_definitions(speechstruct, corpus, stored, matrices):
    rows = speechstruct.rows("compare", stored)
    assert len(rows) == 3 and rows == speechstruct.rows("compare", corpus, *EVENTS)
    upper = np.triu_indices(len(VOWELS), 1)
    for row, equal in zip(rows, speechstruct.rows("compare", stored, "--equalise")):
        a, b = matrices[row["name"]], matrices[row["reference"]]
        found = [row["distance"], row["correlation"], row["size"], equal["distance"]]
        expected = [distance(a, b), np.corrcoef(a[upper], b[upper])[0, 1], size(a),
                    distance(a / size(a), b / size(b))]
        assert list(map(float, found)) == pytest.approx(expected, rel=1e-5)


def test_distortions_run_from_worst_to_best(speechstruct, stored, matrices):
    rows = speechstruct.rows("compare", stored / "child.sst", "--templates", stored / "man.sst",
                             "--show", "distortions")
    expected = np.abs(matrices["child"] - matrices["man"]).sum(1)
    assert [row["event"] for row in rows] == [VOWELS[i] for i in np.argsort(-expected)]
    assert [float(row["distortion"]) for row in rows] == pytest.approx(sorted(expected)[::-1], 1e-5)


def test_the_nearest_is_the_nearest(speechstruct, stored, matrices):
    rows = speechstruct.rows("compare", stored, "--show", "nearest")
    assert {row["name"]: row["reference"] for row in rows} == {
        name: min(set(SPEAKERS) - {name}, key=lambda other: distance(own, matrices[other]))
        for name, own in matrices.items()}
    rows = speechstruct.rows("compare", stored, "--templates", stored, "--show", "nearest")
    assert [(row["reference"], row["distance"]) for row in rows] == [(s, "0") for s in SPEAKERS]


def test_a_childs_vowels_are_named_from_a_mans_structure(speechstruct, corpus, tmp_path):
    recipe = "--band-high 4000 --streams 3 --stream-step 1".split()
    speechstruct("structure", corpus / "man", "--events", "AA1,IY1,UW1,EH1,ER1", *recipe,
                 "-o", tmp_path / "man.sst")
    said = ["UW1", "ER1", "AA1", "EH1", "IY1"]
    rows = speechstruct.rows("compare", corpus / "child", "--events", ",".join(said), *recipe,
                             "--templates", tmp_path / "man.sst", "--equalise", "--show", "order")
    assert [row["recognised"] for row in rows] == said


def test_streams_are_compared_one_by_one(speechstruct, corpus):
    arguments = "compare", corpus / "man", corpus / "child", *EVENTS, "--streams", 4
    (apart,) = speechstruct.rows(*arguments)
    (pooled,) = speechstruct.rows(*arguments, "--pool-streams")
    assert float(apart["distance"]) > float(pooled["distance"])  # the triangle inequality
    assert apart["size"] == pooled["size"]


def test_differing_events_are_matched_and_named(speechstruct, corpus, stored, tmp_path):
    few = tmp_path / "few.sst"
    speechstruct("structure", corpus / "woman", "--events", "UH1,UW1,IY1,AA1", "-o", few)
    result = speechstruct("compare", stored / "man.sst", few, "--format", "json")
    assert json.loads(result.stdout)[0]["events"] == 3
    assert "'UH1' is left out of the comparison, because man lacks it" in result.stderr
    assert "'ER1' is left out of the comparison, because few lacks it" in result.stderr
    assert "pooled edges depend" in result.stderr


@pytest.mark.parametrize("setting", ["--estimator=plain", "--band-high=4000", "--distance=kl"])
def test_incompatible_settings_are_refused(speechstruct, corpus, stored, tmp_path, setting):
    odd, output = tmp_path / "odd.sst", tmp_path / "out.csv"
    speechstruct("structure", corpus / "woman/s01.wav", setting, "-o", odd)
    result = speechstruct("compare", stored / "man.sst", odd, "-o", output, status=1)
    assert "man and odd" in result.stderr and not output.exists()


def test_options_for_recordings_are_not_ignored(speechstruct, stored):
    assert "--events" in speechstruct("compare", stored, "--events", "IY1,AA1", status=1).stderr


def test_unlike_sequences_are_refused(speechstruct, corpus, tmp_path):
    for count in 5, 6:
        speechstruct("structure", corpus / "man/s01.wav", "--segments", count,
                     "-o", tmp_path / f"{count}.sst")
    assert "--segments" in speechstruct("compare", tmp_path, status=1).stderr


def test_a_bad_file_does_not_stop_the_rest(speechstruct, stored, tmp_path):
    (tmp_path / "bad.sst").write_bytes(b"no structure")
    result = speechstruct("compare", stored, tmp_path / "bad.sst", status=1)
    assert "bad.sst" in result.stderr and len(result.stdout.splitlines()) == 4
    result = speechstruct("compare", stored, "--templates", tmp_path, status=1)
    assert result.stdout == ""


def test_tree_and_chart_of_speakers(speechstruct, stored, matrices, tmp_path):
    for name, copy in zip(SPEAKERS, ["it's", "a b", "=1+1"]):
        shutil.copy(stored / f"{name}.sst", tmp_path / f"{copy}.sst")
    tree = speechstruct("compare", tmp_path, "--show", "tree").stdout
    assert all(name in tree for name in ["'it''s':", "'a b':", "'=1+1':"]) and tree.endswith(");\n")
    assert "'=1+1," in speechstruct("compare", tmp_path, "--show", "chart").stdout
    child, man, _ = (np.array([float(row["x"]), float(row["y"])])
                     for row in speechstruct.rows("compare", stored, "--show", "chart"))
    expected = distance(matrices["child"], matrices["man"])
    assert np.linalg.norm(child - man) == pytest.approx(expected, rel=1e-4)


def test_scores_are_correlated_and_standardised(speechstruct, stored, matrices, tmp_path):
    table = tmp_path / "scores.csv"
    table.write_text("Name;Score\r\nman;2\r\nwoman;4,5\r\nchild;1\r\nman;4\r\nghost;3\r\n")
    rows = speechstruct.rows("compare", stored, "--scores", table)
    sizes, scores = np.array([size(matrices[name]) for name in SPEAKERS]), np.array([1, 3, 4.5])
    standardised = (scores - scores.mean()) / scores.std() * sizes.std() + sizes.mean()
    assert [float(row["standardised"]) for row in rows] == pytest.approx(standardised, rel=1e-5)
    assert float(rows[0]["correlation"]) == pytest.approx(np.corrcoef(sizes, scores)[0, 1], 1e-5)
    speechstruct("compare", stored, "--scores", table, "-o", table, status=1)
    assert "ghost" in table.read_text()


def test_sizes_cover_the_shared_events_only(speechstruct, corpus, tmp_path):
    for speaker, stems in ("man", "s0[1-3].*"), ("woman", "s0[2-4].*"):
        (tmp_path / speaker).mkdir()
        for path in (corpus / speaker).glob(stems):
            shutil.copy(path, tmp_path / speaker)
    events = [set(json.loads(speechstruct("structure", folder).stdout)["events"])
              for folder in tmp_path.iterdir()]
    assert events[0] != events[1]
    order = json.loads(speechstruct("structure", tmp_path / "man").stdout)["events"]
    shared = ",".join(event for event in order if event in events[0] & events[1])
    rows = speechstruct.rows("compare", tmp_path, "--show", "sizes")
    assert rows == speechstruct.rows("compare", tmp_path, "--show", "sizes", "--events", shared)


@pytest.mark.parametrize("mistake", ["--show=order", "--show=tree --templates=x",
                                     "--show=tree --scores=x", "--show=sizes --equalise"])
def test_options_that_do_not_go_together(speechstruct, stored, mistake):
    speechstruct("compare", stored, *mistake.split(), status=2)


def test_the_learner_example_finds_the_wrong_vowel(program, corpus, tmp_path):
    """This learner says the vowel of "heed" where that of "hod" belongs."""
    for path in (corpus / "woman").glob("*.wav"):
        shutil.copy(path, tmp_path)
        labels = path.with_suffix(".TextGrid").read_text()
        labels = labels.replace('"AA1"', '""').replace('"AA0"', '""').replace('"IY0"', '"AA0"')
        (tmp_path / f"{path.stem}.TextGrid").write_text(labels)
    teacher = sorted((corpus / "man").glob("*.wav"))
    good, bad = (program("examples/learner")(*teacher, "--", *sorted(folder.glob("*.wav"))).stdout
                 .split() for folder in (corpus / "woman", tmp_path))
    assert bad[2] == "AA" and float(bad[1]) > 2 * float(good[1])
