"""C, the command, Python and R give the same tables.

It is run by name, as it needs the R package too, and examples/table.c as SPEECHSTRUCT_C_EXAMPLE.
"""

import io
import json
import os
import random
import subprocess
import unicodedata
from xml.sax.saxutils import escape, quoteattr

import pandas
import pytest

import speechstruct
from tables import assert_as_printed

pytestmark = pytest.mark.filterwarnings("ignore::speechstruct.ProblemWarning")
VOWELS = "IY1,EH1,AE1,AA1,UW1"


def in_r(function, path, *options):
    call = ", ".join([f"speechstruct::{function}(commandArgs(TRUE)", *options]) + ")"
    return subprocess.run(["Rscript", "-e", f"write.csv({call}, row.names = FALSE, na = '')", path],
                          capture_output=True, encoding="utf-8",
                          env=os.environ | {"LC_ALL": "C.UTF-8"})


def r_table(like, *call):
    result = in_r(*call)
    assert result.returncode == 0, result.stderr
    cells = pandas.read_csv(io.StringIO(result.stdout), dtype=object, keep_default_na=False)
    return speechstruct.Table({
        name: cells[name].to_numpy() if like[name].dtype == object
        else pandas.to_numeric(cells[name]).to_numpy() for name in cells})


def test_c_prints_the_commands_table(corpus, command):
    printed = subprocess.check_output([os.environ["SPEECHSTRUCT_C_EXAMPLE"], corpus], text=True)
    assert printed == command("measure", corpus).stdout and printed.count("\n") > 100


@pytest.mark.parametrize("job, function, path, events", [
    ("measure", "measure", ".", None),
    ("track", "track", "child/s02.wav", None),
    ("structure", "speech_structure", "man", VOWELS),
    ("compare", "compare", ".", VOWELS),
])
def test_python_and_r_give_the_commands_table(corpus, printed, job, function, path, events):
    options = {"events": events} if events else {}
    expected = printed(job, corpus / path, "--format", "csv",
                       *(f"--{name}={value}" for name, value in options.items()))
    table = getattr(speechstruct, job)(corpus / path, **options)
    assert_as_printed(table, expected)
    arguments = (f"{name} = '{value}'" for name, value in options.items())
    assert_as_printed(r_table(table, function, corpus / path, *arguments), expected)


def awkward_labels():
    """Marks in any order, Hangul's letters, what never composes, and what needs escaping."""
    generator = random.Random(1)
    letters = [*"aeiouAsSnɛəɔʃ<>&\"'\\/ᾂǖÅΩ̈́क़한각😀", *map(chr, range(0x300, 0x340, 3))]
    return ["x" + "".join(generator.choices(letters, k=5)) for _ in range(500)]


def as_json(labels):
    entries = [[i, i + 1.0, label] for i, label in enumerate(labels)]
    return json.dumps({"start": 0, "end": 1e3, "notes": [True, None, {}, []],
                       "tiers": {"phones": {"type": "interval", "entries": entries}}}, indent=1)


def as_elan(labels):
    slots = "".join(f"<TIME_SLOT TIME_SLOT_ID='t{i}'\n TIME_VALUE = '{1000 * i}' />"
                    for i in range(len(labels) + 1))
    spellings = (escape, "<![CDATA[{}]]>".format,
                 lambda label: "".join(f"&#x{ord(c):x};" for c in label))
    annotations = "".join(
        f'<ANNOTATION><ALIGNABLE_ANNOTATION ANNOTATION_ID="a{i}" TIME_SLOT_REF1="t{i}" '
        f'TIME_SLOT_REF2="t{i + 1}"><ANNOTATION_VALUE>{spellings[i % 3](label)}</ANNOTATION_VALUE>'
        "</ALIGNABLE_ANNOTATION></ANNOTATION >\n" for i, label in enumerate(labels))
    return (f'<?xml version="1.0"?>\n<ANNOTATION_DOCUMENT><!-- <a> --><TIME_ORDER>{slots}'
            f"</TIME_ORDER><TIER TIER_ID={quoteattr('a <&> b')}>{annotations}</TIER>"
            "</ANNOTATION_DOCUMENT>\n")


@pytest.mark.parametrize("name, write", [("a.json", as_json), ("a.eaf", as_elan)])
def test_rs_stand_ins_read_what_the_libraries_do(tmp_path, name, write):
    labels, path = awkward_labels(), tmp_path / name
    path.write_text(write(labels), "utf-16")
    expected = speechstruct.labels(path)
    assert list(expected["label"]) == [unicodedata.normalize("NFC", label) for label in labels]
    table = r_table(expected, "read_labels", path)
    assert all(list(table[column]) == list(expected[column]) for column in expected)
    path.write_text(write(labels)[:-30], "utf-8")
    assert "cut or damaged" in in_r("read_labels", path).stderr
