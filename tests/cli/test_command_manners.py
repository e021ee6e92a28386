"""Threads, outputs, signals, pipes, the terminal, help and the man page."""

import os
import pty
import re
import resource
import select
import shlex
import shutil
import signal
import subprocess

import pytest
from audio_files import long_recording, write_textgrid


@pytest.fixture(scope="module")
def long_file(corpus, tmp_path_factory):
    path = tmp_path_factory.mktemp("long") / "long.wav"
    long_recording(corpus, path)
    labels = ["IY1", "S", "AA1", "M", "UW0"]
    tier = [(i / 8, (i + 1) / 8, labels[i % 5]) for i in range(560)]
    write_textgrid(path.with_suffix(".TextGrid"), {"phones": tier})
    return path


@pytest.mark.parametrize(
    "arguments",
    ["track", "track --labels --format json", "track --decoder viterbi --beam 2", "measure"],
)
def test_threads_change_no_byte(speechstruct, corpus, long_file, arguments):
    paths = corpus / "man/s01.wav", long_file, corpus / "child"
    options = [*arguments.split(), "--trust-labels", "-j"]
    one, many = (speechstruct(*options, n, *paths) for n in (1, 3))
    assert one.stdout == many.stdout and one.stderr == many.stderr
    assert one.stdout.count("long.wav") >= 336


def test_threads_change_no_byte_of_a_formant_file(speechstruct, long_file):
    one, many = (speechstruct("track", "--format=formant", "-j", n, long_file) for n in (1, 3))
    assert one.stdout == many.stdout and len(one.stdout) > 100000


def test_a_file_does_not_depend_on_the_others(speechstruct, corpus):
    alone = speechstruct.rows("track", corpus / "woman/s02.wav")
    rows = speechstruct.rows("track", "-j1", corpus / "man/s01.wav", corpus / "woman/s02.wav")
    assert rows[-len(alone):] == alone


@pytest.fixture
def folder(corpus, tmp_path):
    for name in "s01.wav", "s02.wav", "s01.TextGrid":
        shutil.copy(corpus / "man" / name, tmp_path)
    return tmp_path


@pytest.mark.parametrize(
    "arguments",
    [
        "track s01.wav -o s01.wav",
        "track s01.wav -o link.csv",
        "track -o s01.wav s02.wav",
        "track --labels s01.wav -o s01.TextGrid",
        "track s01.wav -o s01.TextGrid",
        "track --format TextGrid s01.wav -o .",
        "measure s01.wav -o s01.TextGrid",
        "measure s02.wav -o s02.csv",
        "labels s01.TextGrid -o s01.TextGrid",
        "track missing.wav -o s02.csv",
    ],
)
def test_no_input_or_older_result_is_lost(speechstruct, folder, arguments):
    os.symlink("s01.wav", folder / "link.csv")
    (folder / "s02.csv").write_text("start,end,label\n0.3,0.4,a\n")
    before = {path: path.read_bytes() for path in folder.iterdir()}
    assert speechstruct(*arguments.split(), cwd=folder, status=1).stderr
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


def test_outputs_of_the_same_stem_stay_apart(speechstruct, corpus, folder):
    subprocess.run(["sox", folder / "s02.wav", folder / "s01.flac"], check=True)
    speechstruct("cepstra", "--format", "npy", folder, "-o", folder / "a")
    assert sorted(os.listdir(folder / "a")) == ["s01.flac.npy", "s01.wav.npy", "s02.npy"]
    speechstruct("cepstra", "--format", "npy", corpus / "man", corpus / "child", "-o", folder / "b")
    assert sorted(os.listdir(folder / "b")) == ["child", "man"]
    assert len(list(folder.glob("b/*/s0?.npy"))) == 16
    assert "FOLDER" in speechstruct("cepstra", corpus, "-o", folder / "c.npy", status=2).stderr


def test_a_full_disk_is_reported_and_leaves_nothing(speechstruct, corpus, tmp_path):
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (50000, 50000))

    result = speechstruct("track", corpus, "-o", tmp_path / "a.csv", status=1, preexec_fn=limit)
    assert result.stderr.count("a.csv") == 1 and not os.listdir(tmp_path)
    assert "space" in speechstruct("track", corpus / "man", "-o", "/dev/full", status=1).stderr


def start(speechstruct, *arguments, **options):
    pipes = dict(stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE, bufsize=0)
    return subprocess.Popen([speechstruct.path, *arguments], **{**pipes, **options})


def test_a_closed_pipe_ends_it_quietly(speechstruct, corpus):
    with start(speechstruct, "track", corpus, corpus) as process:
        process.stdout.readline()
        process.stdout.close()
        assert process.wait(60) == -signal.SIGPIPE and process.stderr.read() == b""


def test_the_bar_shows_on_a_terminal_and_ctrl_c_leaves_nothing(speechstruct, long_file, tmp_path):
    terminal, device = pty.openpty()
    (tmp_path / "a.csv").write_text("older")
    arguments = ["track", "-o", tmp_path / "a.csv", "--decoder=viterbi", "--beam=4096", long_file]

    def as_in_a_shell():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    with start(speechstruct, *arguments, stderr=device, preexec_fn=as_in_a_shell) as process:
        assert select.select([terminal], [], [], 60)[0]
        assert re.search(rb"track \[[#.]+\] +\d+%", os.read(terminal, 1000))
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == -signal.SIGINT
    assert os.listdir(tmp_path) == ["a.csv"] and (tmp_path / "a.csv").read_text() == "older"


@pytest.mark.parametrize("decoder", ["smooth", "greedy"])
def test_a_pipe_is_followed_live(speechstruct, corpus, decoder):
    path = corpus / "man/s01.wav"
    audio, output = path.read_bytes(), b""
    with start(speechstruct, "track", "--decoder", decoder, "-") as process:
        process.stdin.write(audio[:32044])
        while b"\n-,0.745," not in output:
            assert select.select([process.stdout], [], [], 60)[0], "no rows came before the end"
            more = process.stdout.read(65536)
            assert more
            output += more
        output += process.communicate(audio[32044:])[0]
    expected = speechstruct("track", "--decoder", decoder, "--delay", 0.2, path).stdout
    assert process.returncode == 0 and output.decode() == expected.replace(str(path), "-")


def test_one_thread_means_one_and_every_core_stays_open_to_it(speechstruct, corpus):
    with start(speechstruct, "track", "-j1", corpus, corpus) as process:
        process.stdout.readline()
        assert len(os.listdir(f"/proc/{process.pid}/task")) == 1
        assert os.sched_getaffinity(process.pid) == os.sched_getaffinity(0)
        process.communicate()


def commands(speechstruct):
    listing = speechstruct("--help").stdout.split("Commands:\n")[1].split("\n\n")[0]
    return [line.split()[0] for line in listing.splitlines()]


def test_the_man_page_has_every_option_of_every_command(speechstruct, build):
    environment = {**os.environ, "MANWIDTH": "200", "LC_ALL": "C"}
    man = ["man", "--warnings", "-l", build / "speechstruct.1"]
    page = subprocess.run(man, capture_output=True, text=True, env=environment, check=True)
    assert not page.stderr and len(commands(speechstruct)) >= 4
    for name in commands(speechstruct):
        section = page.stdout.split(f"\nSPEECHSTRUCT {name.upper()}\n")[1].split("\nSPEECH")[0]
        text = speechstruct(name, "--help").stdout
        assert f"Examples:\n  speechstruct {name} " in text
        assert set(re.findall(r"--[a-z-]+[a-z]", text)) <= set(re.findall(r"--[a-z-]+", section))


@pytest.mark.parametrize("name", ["track", "cepstra", "labels", "measure"])
def test_the_examples_in_the_help_run(speechstruct, corpus, tmp_path, name):
    os.symlink(corpus, tmp_path / "corpus")
    examples = speechstruct(name, "--help").stdout.split("Examples:\n")[1].split("\n\n")[0]
    script = examples.replace("speechstruct", shlex.quote(str(speechstruct.path)))
    assert subprocess.run(["sh", "-ec", script], cwd=tmp_path, capture_output=True).returncode == 0
