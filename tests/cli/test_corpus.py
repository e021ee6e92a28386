"""The one corpus of every command: its recordings, speakers, channels, labels and protection."""

import json
import os
import shutil
import subprocess

import numpy as np
import pytest
import soundfile
from audio_files import formants, phones, sentence, write_textgrid


def copy(corpus, name, to):
    """Copies a recording and its TextGrid to the stem `to`, and returns the recording."""
    to.parent.mkdir(parents=True, exist_ok=True)
    shutil.copy(corpus / f"{name}.TextGrid", to.with_suffix(".TextGrid"))
    return shutil.copy(corpus / f"{name}.wav", to.with_suffix(".wav"))


def speakers(rows, column="speaker"):
    return list(dict.fromkeys(row[column] for row in rows))


def test_a_short_c_program_gives_the_commands_table(speechstruct, program, corpus):
    table = program("examples/table")(corpus / "man").stdout
    assert table == speechstruct("measure", corpus / "man").stdout and table.count("\n") > 50


@pytest.mark.parametrize("command", ["measure", "structure --show events", "train -o -"])
def test_a_recording_counts_once(speechstruct, corpus, tmp_path, command):
    path = copy(corpus, "man/s01", tmp_path / "c/s")
    once = speechstruct(*command.split(), path, text=False).stdout
    soundfile.write(tmp_path / "c/s.ogg", *sentence(corpus, "man/s01"))
    os.symlink("c", tmp_path / "latest")
    os.symlink("s.wav", tmp_path / "c/t.wav")
    os.symlink("s.TextGrid", tmp_path / "c/t.TextGrid")
    result = speechstruct(*command.split(), tmp_path, path, tmp_path / "c/../c/s.wav", text=False)
    assert result.stdout == once and b"s.ogg" in result.stderr and b"t.wav" in result.stderr


def test_frames_are_given_once_for_a_file_named_twice(speechstruct, corpus):
    path = corpus / "man/s01.wav"
    assert speechstruct("track", path, path).stdout == speechstruct("track", path).stdout


def test_a_dangling_link_is_named(speechstruct, corpus, tmp_path):
    copy(corpus, "man/s01", tmp_path / "bob/s")
    os.symlink("unmounted/ann", tmp_path / "ann")
    result = speechstruct("measure", tmp_path, status=1)
    assert f"{tmp_path}/ann: " in result.stderr and ",bob," in result.stdout


def test_one_rule_names_the_speakers_of_every_command(speechstruct, corpus, tmp_path):
    for name, stem in ("man/s01", "a/1"), ("woman/s01", "b/2"):
        path = copy(corpus, name, tmp_path / stem)
        tier = phones(speechstruct, path)
        write_textgrid(path.with_suffix(".TextGrid"), {"Interviewee - phones": tier})
    table = tmp_path / "speakers.tsv"
    table.write_text("file\tspeaker\n1\tJosé\n2\tAnn\n", encoding="utf-8")
    structure = ["structure", "--by", "speaker", "--show", "sizes", "--replicates", 0]
    for options, names in ([], ["a", "b"]), (["--speakers", table], ["José", "Ann"]):
        assert speakers(speechstruct.rows("measure", *options, tmp_path)) == names
        assert speakers(speechstruct.rows(*structure, *options, tmp_path), "name") == names
    table.write_text("file\tspeaker\n1\tJosé\n2\tJOSÉ\n", encoding="utf-8")
    for command in ["measure", "--speakers"], ["structure", "--groups"]:
        assert "'José' and 'JOSÉ'" in speechstruct(*command, table, tmp_path, status=1).stderr


@pytest.fixture
def interview(speechstruct, corpus, tmp_path):
    """Bob is on the left and Ann on the right, and they talk at once. Each is also alone."""
    sounds = [sentence(corpus, name)[0] for name in ("man/s01", "woman/s02")]
    both = np.zeros((max(map(len, sounds)), 2))
    for channel, sound in enumerate(sounds):
        both[: len(sound), channel] = sound
    tiers = {
        "Ann - phones": phones(speechstruct, corpus / "woman/s02.wav"),
        "Bob - phones": phones(speechstruct, corpus / "man/s01.wav"),
    }
    for stem, sound, names in (
        ("two", both, tiers),
        ("Bob", both[:, 0], ["Bob - phones"]),
        ("Ann", both[:, 1], ["Ann - phones"]),
        ("mix", both.mean(1), tiers),
    ):
        soundfile.write(tmp_path / f"{stem}.wav", sound, 16000, "FLOAT")
        write_textgrid(tmp_path / f"{stem}.TextGrid", {name: tiers[name] for name in names})
    return tmp_path


def values(rows):
    return [(row["speaker"], row["time"], row["status"], row["f1"], row["f2"]) for row in rows]


def test_each_speaker_is_measured_from_their_own_channel(speechstruct, interview):
    def measure(*arguments):
        return values(speechstruct.rows("measure", *arguments, cwd=interview))

    ann, bob = measure("Ann.wav"), measure("Bob.wav")
    assert measure("two.wav") == ann + bob
    assert measure("two.wav", "--tier", "Bob - phones") == bob
    assert measure("two.wav", "--label-folder", "Ann.TextGrid") == ann
    assert measure("two.wav", "--channel", 1) == bob
    assert "Ann" in speechstruct("measure", "two.wav", "--channel", 1, cwd=interview).stderr
    structure = ["structure", "--by", "speaker", "--replicates", 0, "--show", "edges"]
    together = speechstruct(*structure, "two.wav", cwd=interview).stdout
    assert together == speechstruct(*structure, "Ann.wav", "Bob.wav", cwd=interview).stdout


def test_a_table_can_name_the_channels(speechstruct, interview):
    def measure(*arguments):
        return values(speechstruct.rows("measure", *arguments, cwd=interview))

    table = interview / "channels.csv"
    options = ["--channels", table, "--trust-labels"]
    table.write_text("Speaker;Channel\nBob;left\nAnn;2\n")
    assert measure("two.wav", *options) == measure("Ann.wav") + measure("Bob.wav")
    assert measure("two.wav", "--trust-labels") != measure("two.wav")
    table.write_text("file,channel\ntwo,2\nthree,1\n")
    result = speechstruct("track", "two.wav", "--channels", table, cwd=interview)
    assert result.stdout == speechstruct("track", "two.wav", "--channel", 2, cwd=interview).stdout
    assert "line 3 names no recording" in result.stderr
    table.write_text("file,channel\ntwo,0\n")
    assert "line 2" in speechstruct("track", "two.wav", *options, cwd=interview, status=1).stderr


def test_choosing_a_tier_changes_no_status(speechstruct, interview):
    options = ["measure", "--trust-labels", interview / "mix.wav"]
    ann = [row for row in values(speechstruct.rows(*options)) if row[0] == "Ann"]
    assert any(row[2] == "overlap" for row in ann)
    for tier in "Ann - phones", "Ann":
        assert values(speechstruct.rows(*options, "--tier", tier)) == ann


@pytest.mark.parametrize("command", ["measure", "structure", "track --labels", "train --labels"])
def test_another_takes_labels_are_named_and_left_out(speechstruct, corpus, tmp_path, command):
    path = copy(corpus, "man/s01", tmp_path / "s")
    shutil.copy(corpus / "woman/s04.TextGrid", tmp_path / "s.TextGrid")
    arguments = [*command.split(), path, "-o", tmp_path / "result"]
    assert "s.TextGrid" in speechstruct(*arguments, status=1).stderr
    assert not (tmp_path / "result").exists()
    speechstruct(*arguments, "--trust-labels")


def test_a_long_recording_is_checked_on_any_number_of_threads(speechstruct, corpus, tmp_path):
    sounds, tier, start = [], [], 0
    for path in sorted(corpus.glob("*man/*.wav")):
        sounds.append(soundfile.read(path)[0])
        tier += [(start + a, start + b, text) for a, b, text in phones(speechstruct, path)]
        start = tier[-1][1]
    write_textgrid(tmp_path / "s.TextGrid", {"phones": tier})
    for order, status in (sounds, 0), (sounds[::-1], 1):
        soundfile.write(tmp_path / "s.wav", np.concatenate(order), 16000, "FLOAT")
        one, two = (speechstruct("measure", "-j", n, tmp_path, status=status) for n in (1, 2))
        assert (one.stdout, one.stderr) == (two.stdout, two.stderr) and start > 30


def test_the_grid_of_an_extract_is_moved_to_its_sound(speechstruct, corpus, tmp_path):
    path = copy(corpus, "man/s01", tmp_path / "s")
    expected = speechstruct.rows("measure", path)
    late = [(a + 0.25, b + 0.25, text) for a, b, text in phones(speechstruct, path)]
    grid = tmp_path / "s.TextGrid"
    write_textgrid(grid, {"phones": late})
    grid.write_text(grid.read_text().replace("\n0\n", "\n0.25\n"))
    found = speechstruct.rows("measure", path)
    np.testing.assert_allclose(formants(found), formants(expected), atol=0.11)


def relabel(speechstruct, corpus, to, vowels, consonants):
    """Spells a sentence's vowels and consonants with the given labels in turn."""
    path = copy(corpus, "man/s01", to)
    tier, counts = [], [0, 0]
    for start, end, text in phones(speechstruct, path):
        if text.isupper():
            kind = text[-1].isdigit()
            labels = (consonants, vowels)[kind].split()
            text, counts[kind] = labels[counts[kind] % len(labels)], counts[kind] + 1
        tier.append((start, end, text))
    write_textgrid(path.with_suffix(".TextGrid"), {"phones": tier})
    return counts[1]


def test_the_alphabet_is_settled_for_the_whole_corpus(speechstruct, corpus, tmp_path):
    count = relabel(speechstruct, corpus, tmp_path / "a", "y", "t s")
    relabel(speechstruct, corpus, tmp_path / "b", "ɛ ø ɔ̃ ə", "ʁ ʃ ʒ")
    assert len(speechstruct.rows("measure", tmp_path)) == 2 * count
    named = speechstruct.rows("measure", "--alphabet", "americanist", tmp_path)
    assert speakers(named, "file") == [str(tmp_path / "b.wav")]
    assert "pinyin" in speechstruct("measure", "--alphabet", "runes", tmp_path, status=2).stderr


def test_unknown_labels_are_listed_with_their_counts(speechstruct, corpus, tmp_path):
    count = relabel(speechstruct, corpus, tmp_path / "a", "AA1 IY0", "T S")
    relabel(speechstruct, corpus, tmp_path / "b", "ЖЖ", "T S")
    message = speechstruct("measure", tmp_path).stderr
    assert f'"ЖЖ" ({count})' in message and "--vowels" in message
    assert len(speechstruct.rows("measure", "--vowels", "ЖЖ", tmp_path)) == count


COMMANDS = [
    "track", "cepstra", "measure", "structure --segments 4", "train", "train -o m --checkpoint",
    "compare --by file --segments 4", "compare --by file --segments 4 --show tree",
]


@pytest.mark.parametrize("command", COMMANDS)
def test_no_command_replaces_what_belongs_to_the_corpus(speechstruct, corpus, tmp_path, command):
    for stem in "stu":
        copy(corpus, "man/s01", tmp_path / stem)
    (tmp_path / "s.csv").write_text("start,end,label\n0.3,0.4,a\n")
    (tmp_path / "t.txt").write_text("What was said, of any size.\n")
    (tmp_path / "u.tsv").write_text("start\tend\tlabel\n0.3\tdamaged\ta\n")
    os.symlink("s.csv", tmp_path / "link")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    flag = [] if command.endswith("checkpoint") else ["-o"]
    for name in "s.TextGrid", "u.TextGrid", "s.csv", "t.txt", "u.tsv", "link", "t.wav":
        result = speechstruct(*command.split(), *flag, name, "s.wav", cwd=tmp_path, status=1)
        assert name in result.stderr
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


@pytest.mark.parametrize("command", ["measure", "structure", "track --paths"])
@pytest.mark.parametrize("name", ["s.csv", "s.json"])
def test_our_own_table_may_be_replaced(speechstruct, corpus, tmp_path, command, name):
    path = copy(corpus, "man/s01", tmp_path / "s")
    for _ in range(2):
        speechstruct(*command.split(), path, "-o", tmp_path / name)


def test_our_own_textgrid_is_not_taken_for_phones(speechstruct, corpus, tmp_path):
    path = shutil.copy(corpus / "man/s01.wav", tmp_path / "s.wav")
    expected = json.loads(speechstruct("structure", path).stdout)["events"]
    speechstruct("track", path, "-o", tmp_path / "s.TextGrid")
    assert json.loads(speechstruct("structure", path).stdout)["events"] == expected


def test_a_finished_checkpoint_serves_only_its_own_corpus(speechstruct, corpus, tmp_path):
    train = ["train", "--iterations", 1, "--checkpoint", tmp_path / "run", "-o"]
    for name in "ab":
        speechstruct(*train, tmp_path / name, corpus / "man/s01.wav")
    assert (tmp_path / "a").read_bytes() == (tmp_path / "b").read_bytes()
    result = speechstruct(*train, tmp_path / "c", corpus / "woman/s02.wav", status=1)
    assert "another corpus" in result.stderr and not (tmp_path / "c").exists()


def test_phones_that_no_one_infers_are_pointed_out(speechstruct, corpus):
    assert "--labels" in speechstruct("track", "--phones", corpus / "man/s01.wav").stderr
    assert not speechstruct("track", "--phones", "--labels", corpus / "man/s01.wav").stderr


def test_a_formant_file_holds_measured_frames_unless_asked(speechstruct, corpus):
    path = corpus / "man/s01.wav"
    statuses = [row["status"] for row in speechstruct.rows("track", path)]
    for options, kept in ([], {"measured"}), (["--inferred"], {"measured", "inferred"}):
        lines = speechstruct("track", "--format", "Formant", *options, path).stdout.splitlines()
        assert [line != "0 0" for line in lines[-len(statuses):]] == [s in kept for s in statuses]
    assert "inferred" in statuses


def test_a_tree_is_valid_text_whatever_the_folders_are_called(speechstruct, corpus, tmp_path):
    copy(corpus, "man/s01", tmp_path / os.fsdecode(b"Jos\xe9") / "s")
    copy(corpus, "woman/s01", tmp_path / "Ann/s")
    tree = speechstruct("compare", "--show", "tree", "--estimator", "plain", "--order", 2, tmp_path)
    assert "Jos\\xE9" in tree.stdout


def test_a_system_without_fonts_gets_a_message(speechstruct, build, corpus, tmp_path):
    if not (build / "speechstruct-draw").exists():
        pytest.skip("built without pictures")
    (tmp_path / "fonts.conf").write_text("<fontconfig></fontconfig>")
    environment = os.environ | {"FONTCONFIG_FILE": str(tmp_path / "fonts.conf")}
    arguments = ["draw", "tracks", "-o", tmp_path / "a.pdf", corpus / "man/s01.wav"]
    assert "no fonts" in speechstruct(*arguments, status=1, env=environment).stderr


@pytest.mark.parametrize("kilobytes", [150000, 250000, 1000000])
def test_a_limit_on_memory_never_makes_it_hang(speechstruct, build, corpus, kilobytes):
    """It was OpenBLAS that hung, so this bites where that is the BLAS."""
    if "-fsanitize" in (build / "config.status").read_text():
        pytest.skip("a sanitiser cannot start under the limit")
    script = f'ulimit -v {kilobytes}; exec "$0" structure "$1"'
    command = ["sh", "-c", script, speechstruct.path, corpus / "man"]
    result = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert result.returncode == 0 or (kilobytes < 1000000 and "memory" in result.stderr)


def test_the_labels_of_a_headerless_recording_are_safe_too(speechstruct, corpus, tmp_path):
    (tmp_path / "s.pcm").write_bytes((corpus / "man/s01.wav").read_bytes()[44:])
    (tmp_path / "s.csv").write_text("start,end,label\n0.3,0.4,a\n")
    arguments = "track --raw 16000 s.pcm -o s.csv".split()
    assert "overwrite" in speechstruct(*arguments, cwd=tmp_path, status=1).stderr


def test_tiers_that_spell_a_speaker_two_ways_are_pointed_out(speechstruct, corpus, tmp_path):
    for stem, name in ("s01", "Ann"), ("s02", "ANN"):
        path = copy(corpus, f"woman/{stem}", tmp_path / stem)
        tier = phones(speechstruct, path)
        write_textgrid(path.with_suffix(".TextGrid"), {f"{name} - phones": tier})
    assert "'Ann' and 'ANN'" in speechstruct("measure", tmp_path).stderr
