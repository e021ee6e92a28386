import pickle

import joblib
import numpy
import pytest
from scipy.cluster import hierarchy
from scipy.spatial.distance import pdist, squareform

import speechstruct
from tables import assert_as_printed

pytestmark = pytest.mark.filterwarnings("ignore::speechstruct.ProblemWarning")
VOWELS = ["IY1", "EH1", "AE1", "AA1", "UW1"]


@pytest.fixture(scope="module")
def model(corpus):
    return speechstruct.train(corpus / "man", labels=True, iterations=1)


@pytest.fixture(scope="module")
def structures(corpus):
    return speechstruct.structure(corpus, by="speaker", events=VOWELS).structures


def test_a_model_is_the_commands_file(model, corpus, recording, command, tmp_path):
    command("train", "--labels", "--iterations", "1", "-o", tmp_path / "theirs", corpus / "man")
    assert speechstruct.Model.load(tmp_path / "theirs") == model and model.phones
    model.save(tmp_path / "ours")
    by_path, by_object, plain = (speechstruct.track(recording, model=one)["f2"].tolist()
                                 for one in (tmp_path / "ours", model, None))
    assert by_path == by_object != plain


def test_loading_another_file_names_it(recording):
    with pytest.raises(speechstruct.DataError, match="s01.wav"):
        speechstruct.Model.load(recording)
    with pytest.raises(speechstruct.FileError, match="absent"):
        speechstruct.Structure.load("absent")


def test_joblib_shares_out_a_corpus(model, structures, corpus):
    folders = [corpus / name for name in structures]
    with joblib.Parallel(2) as parallel:
        tracks = parallel(joblib.delayed(speechstruct.track)(one / "s01.wav", model=model)
                          for one in folders)
        tables = parallel(joblib.delayed(speechstruct.structure)(one, events=VOWELS, by="speaker")
                          for one in folders)
    for folder, tracked, table in zip(folders, tracks, tables):
        expected = speechstruct.track(folder / "s01.wav", model=model)
        numpy.testing.assert_array_equal(tracked["f1"], expected["f1"])
        (made,) = table.structures.values()
        numpy.testing.assert_array_equal(made.distances, structures[folder.name].distances)


def test_errors_pickle_with_their_problems():
    with pytest.raises(speechstruct.FileError) as caught:
        speechstruct.track("absent.wav")
    copy = pickle.loads(pickle.dumps(caught.value))
    assert (str(copy), copy.problems) == (str(caught.value), caught.value.problems)


def test_a_structure_holds_its_tables_edges(corpus):
    table = speechstruct.structure(corpus / "man", events=VOWELS)
    (structure,) = table.structures.values()
    assert list(structure.events) == VOWELS and structure.tokens.min() > 0
    assert squareform(structure.distances).tolist() == table["distance"].tolist()


def test_structures_are_compared_under_their_names(structures, tmp_path):
    for name, structure in structures.items():
        structure.save(tmp_path / f"{name}.sst")
    expected = speechstruct.compare(tmp_path).to_pandas()
    assert len(expected) == 3
    assert speechstruct.compare(structures).to_pandas().equals(expected)
    assert speechstruct.compare(structures.values()).to_pandas().equals(expected)
    nearest = speechstruct.compare({"a/b: c": structures["man"]}, templates=structures,
                                   show="nearest")
    assert [cells[0] for cells in nearest.values()][:2] == ["a/b: c", "man"]
    assert "woman" in speechstruct.compare(structures, show="tree").text


def test_a_tree_is_scipys_ward_tree():
    distances = pdist(numpy.random.default_rng(1).normal(size=(12, 3)))
    structure = speechstruct.Structure.from_distances(list("abcdefghijkl"), squareform(distances))
    ours, theirs = speechstruct.tree(structure), hierarchy.ward(distances)
    numpy.testing.assert_array_equal(ours[:, [0, 1, 3]], theirs[:, [0, 1, 3]])
    numpy.testing.assert_allclose(ours[:, 2], numpy.sqrt(numpy.cumsum(theirs[:, 2]**2) / 2 / 12))
    assert ours[-1, 2] == pytest.approx(structure.size)


@pytest.mark.parametrize("delay", [0, 0.2])
def test_a_stream_gives_the_jobs_tracks(sound, model, delay):
    samples, rate = sound
    expected = speechstruct.track(samples, rate, delay=delay, model=model)
    tracker = speechstruct.Tracker(rate, delay=delay, model=model)
    with pytest.raises(speechstruct.DataError):
        tracker.push(numpy.full(rate, numpy.nan))
    for chunks in 3, 100:
        parts = [tracker.push(chunk) for chunk in numpy.array_split(samples, chunks)]
        parts.append(tracker.finish())
        assert not delay or parts[-1].rows <= tracker.delay / 0.01 + 1
        assert ["file", *parts[0]] == list(expected)
        for name in parts[0]:
            numpy.testing.assert_array_equal(numpy.concatenate([part[name] for part in parts]),
                                             expected[name], name)


def test_a_scale_is_the_commands_file(corpus, printed, tmp_path):
    scale = pickle.loads(pickle.dumps(speechstruct.assess(corpus)))
    scale.save(tmp_path / "scale")
    assert_as_printed(speechstruct.assess(corpus / "child", scale=scale),
                      printed("assess", "--scale", tmp_path / "scale", corpus / "child"))
