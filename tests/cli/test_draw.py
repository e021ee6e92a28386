"""speechstruct draw. A PDF's words and their boxes come from poppler's pdftotext."""

import itertools
import re
import shutil
import subprocess
from xml.etree import ElementTree

import numpy as np
import pytest
import soundfile

EVENTS = ["--events", "IY1,IH1,EH1,AE1,AA1,AO1,UW1,ER1,AH0"]
IPA = {"ˈi", "ˈɪ", "ˈɛ", "ˈæ", "ˈɑ", "ˈɔ", "ˈu", "ˈɝ", "ə"}


@pytest.fixture(scope="module", autouse=True)
def needs_pictures(build):
    if not (build / "speechstruct-draw").exists():
        pytest.skip("built without pictures")


@pytest.fixture(scope="module")
def stored(speechstruct, corpus, tmp_path_factory):
    folder = tmp_path_factory.mktemp("stored")
    speechstruct("structure", corpus, "--by", "speaker", *EVENTS, "-o", folder)
    return folder


@pytest.fixture
def words(speechstruct, tmp_path):
    """Draws a PDF, and gives each of its words with its box: left, top, right, bottom."""

    def draw(kind, *arguments):
        speechstruct("draw", kind, "-o", tmp_path / "figure.pdf", *arguments)
        page = subprocess.run(["pdftotext", "-bbox", tmp_path / "figure.pdf", "-"], check=True,
                              capture_output=True).stdout
        return [(word.text, [float(word.get(key)) for key in ("xMin", "yMin", "xMax", "yMax")])
                for word in ElementTree.fromstring(page).findall(".//{*}word")]

    return draw


def texts(found):
    return {text for text, _ in found}


def assert_no_overlap(found):
    """A word's box is its line's, so its outer 1.2 points hold no ink."""
    for (one, a), (other, b) in itertools.combinations(found, 2):
        shared = np.minimum(a[2:], b[2:]) - np.maximum(a[:2], b[:2])
        assert shared.min() < 2.4, (one, other)


@pytest.mark.parametrize("kind, expected", [
    ("tree", IPA | {"Height", "man", "woman", "child"}),
    ("chart", IPA | {"Front", "high", "(stress", "child"}),
    ("chart --apart --classical", IPA | {"Front", "child"}),
    ("matrix", IPA | {"Distance", "child"}),
    ("size", {"Size", "95%", "man", "woman", "child"}),
    ("tree --between", {"man", "woman", "child"}),
    ("chart --between", {"man", "woman", "child", "Stress"}),
    ("matrix --between", {"man", "woman", "child"}),
])
def test_structures_are_labelled_legibly(words, stored, kind, expected):
    found = words(*kind.split(), stored)
    assert expected | {"(√nat)"} <= texts(found)
    assert_no_overlap(found)


def test_trees_share_one_scale(words, speechstruct, stored):
    sizes = [float(row["size"]) for row in speechstruct.rows("compare", stored, "--show", "sizes")]
    tops = {text: box[1] for text, box in words("tree", stored)}
    points_a_unit = tops["0.0"] - tops["1.0"]
    roots = [tops[f"{size:#.3g}"] + size * points_a_unit for size in sizes]
    assert np.ptp(roots) < 0.5  # points


def test_files_are_named_without_their_common_folders(words, corpus):
    files = corpus / "man/s01.wav", corpus / "child/s01.wav"
    assert {"man/s01.wav", "child/s01.wav"} <= texts(words("size", *files, "--by", "file"))


def test_a_crowded_chart_has_no_overlap(words, corpus):
    found = words("chart", corpus / "man", "--notation", "written")
    assert {"AA1", "SH"} <= texts(found)
    assert_no_overlap(found)


def test_vowels_stand_as_in_the_mouth(words, corpus):
    found = words("vowels", corpus / "man", "--stressed")
    (i_x, i_y), (u_x, u_y), (a_x, a_y) = (dict(found)[vowel][:2] for vowel in "iuɑ")
    assert i_x < min(u_x, a_x) - 50 and a_y > max(i_y, u_y) + 50
    assert {"F1", "F2", "(Hz)"} <= texts(found)
    assert "(Bark)" in texts(words("vowels", corpus / "man/s01.wav", "--scale", "bark"))


def test_tracks_have_axes_and_labels(words, corpus):
    found = words("tracks", corpus / "woman/s01.wav", "--from", 0.1, "--to", 1.5)
    assert {"Frequency", "(Hz)", "Time", "(s)", "ˈɔ", "yellow", "inferred", "F4"} <= texts(found)
    assert "harbor" not in texts(found)
    assert_no_overlap(found)


def test_a_tone_lies_at_its_frequency_and_time(speechstruct, tmp_path):
    time = np.arange(44100) / 44100
    soundfile.write(tmp_path / "a.wav", np.sin(2 * np.pi * 3000 * time) * (time > 0.75) / 2, 44100)
    speechstruct("draw", "tracks", "-o", tmp_path / "a.pdf", "--top", 4000, tmp_path / "a.wav")
    subprocess.run(["pdfimages", tmp_path / "a.pdf", tmp_path / "image"], check=True)
    (image,) = tmp_path.glob("image*")
    _, shape, _, pixels = image.read_bytes().split(b"\n", 3)
    width, height = map(int, shape.split())
    grey = np.frombuffer(pixels, np.uint8).reshape(height, width, -1)[:, :, 0]
    row = grey.sum(1).argmin()
    assert 4000 * (1 - (row + 0.5) / height) == pytest.approx(3000, abs=40)
    assert np.argmax(grey[row] < 100) / width == pytest.approx(0.75, abs=0.005)


@pytest.mark.parametrize("labels, shown", [
    ("AH0 AH1 ER0 SH", "ə ˈʌ ɚ ʃ"),
    ("AH0 AX0 AH2 Y", "ʌ ə ˌʌ j"),
    ("AA1 B D F G K L M N wheeze", "ˈɑ b wheeze"),
    ("dh ax iy s", "ð ə i s"),
    ("a:1 @0 S 2:1", "ˈaː ə ʃ ˈøː"),
    ("ah aw uh iy", "ah aw uh iy"),
    ("ɑ S y ɛː", "ɑ S y ɛː"),
])
def test_labels_become_ipa_when_their_alphabet_is_clear(words, corpus, tmp_path, labels, shown):
    shutil.copy(corpus / "man/s01.wav", tmp_path)
    rows = [f"{k / 2}\t{k / 2 + 0.5}\t{label}\n" for k, label in enumerate(labels.split())]
    (tmp_path / "s01.txt").write_text("".join(rows), encoding="utf-8")
    assert set(shown.split()) <= texts(words("tracks", tmp_path / "s01.wav", "--to", 5))


def test_the_extension_chooses_the_format_and_bytes_repeat(speechstruct, stored, tmp_path):
    for name, start in {"a.png": b"\x89PNG", "a.SVG": b"<?xml", "a.pdf": b"%PDF"}.items():
        made = []
        for _ in range(2):
            speechstruct("draw", "chart", "-o", tmp_path / name, stored)
            made.append((tmp_path / name).read_bytes())
        assert made[0].startswith(start) and made[0] == made[1]
    assert b"CreationDate" not in made[0]


def test_text_stays_text(words, speechstruct, stored, tmp_path):
    title = "<b>a&amp;</b><script>%s%n"
    assert title in texts(words("tree", stored, "--title", title))
    speechstruct("draw", "tree", "-o", tmp_path / "a.svg", "--title", title + "\udcff\n", stored)
    root = ElementTree.parse(tmp_path / "a.svg").getroot()
    assert not [node for node in root.iter() if re.search(r"}(script|b)$", node.tag)]


def test_failures_leave_an_older_picture_alone(speechstruct, corpus, stored, tmp_path):
    picture, speech = tmp_path / "old.png", corpus / "man/s01.wav"
    picture.write_bytes(b"old")
    for arguments, cause in [
        (["tracks", tmp_path / "missing.wav"], "missing.wav"),
        (["tracks", corpus / "man"], "one file"),
        (["tracks", speech, "--from", 100], "ends at"),
        (["vowels", speech, "--vowels", "nothing"], "no vowel"),
        (["tree", stored / "man.sst", "--between"], "only one structure"),
        (["tree", stored, "--width", 2000, "--dpi", 2400], "too large"),
    ]:
        assert cause in speechstruct("draw", *arguments, "-o", picture, status=1).stderr
    assert list(tmp_path.iterdir()) == [picture] and picture.read_bytes() == b"old"


@pytest.mark.parametrize("arguments", ["", "pie -o a.png x", "-o a.png tree x", "tree x",
                                       "tree -o a.jpg x", "tracks -o a.png --from 2 --to 1 x"])
def test_mistakes_are_named(speechstruct, arguments):
    assert speechstruct("draw", *arguments.split(), status=2).stderr


def test_the_command_itself_does_not_load_cairo(build):
    program = next(filter(lambda path: path.exists(),
                          [build / ".libs/speechstruct", build / "speechstruct"]))
    dynamic = subprocess.run(["readelf", "-d", program], capture_output=True, text=True).stdout
    assert "NEEDED" in dynamic and not re.search("cairo|pango", dynamic)
