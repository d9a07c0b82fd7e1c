"""No command replaces a file that it reads, and none touches a file that it was not told to."""

import hashlib
import json
import os
import shutil
from tempfile import TemporaryDirectory

import pytest

from support import BUILD, GUESSTREE, ROOT, error_of, guesstree, json_of, run

SAMPLES = ROOT / "tests" / "samples"
GAME = "--answers answers.txt --guesses guesses.txt --used used.json#old"
TREE = f"guesstree-build tree {GAME} --strategy entropy"
LISTS = ["answers.txt", "guesses.txt", "used.json"]

#: Each command that writes, the file that it writes, and the files that it reads.
WRITERS = [
    (f"guesstree import paths.txt {GAME} --out out", "out", ["paths.txt", *LISTS]),
    ("guesstree export tree-1.json --format paths --out out", "out", ["tree-1.json"]),
    ("guesstree compare tree-1.json tree-2.json --plot out.svg", "out.svg", ["tree-2.json"]),
    (f"guesstree-build matrix {GAME} --out out", "out", LISTS),
    (f"{TREE} --matrix matrix-1.parquet --out out", "out", ["matrix-1.parquet", *LISTS]),
    (f"guesstree-build tree {GAME} --recorded proof-1.json --out out", "out", ["proof-1.json"]),
    (f"guesstree-build tree {GAME} --out new.json --record out", "out", ["answers.txt"]),
    (f"guesstree-build openers {GAME} --strategy entropy --out out", "out", ["guesses.txt"]),
    ("guesstree-build lists --from answers.txt --out .", "answers-5.txt", ["answers.txt"]),
    ("guesstree-build lists --scowl . --out .", "answers-5.txt", ["english-words.10"]),
    ("guesstree-build extract --scowl . --out .", "words-5.txt", ["english-words.10"]),
    ("guesstree-build numbers --out .", "primes-5.txt", []),
    ("guesstree-build openings --answers answers --out .", "answers-5.json", []),
]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    folder = shutil.copytree(SAMPLES, tmp_path / "mine")
    (folder / "paths.txt").write_text("jibed,bumpy\njibed,dumpy\njibed,jumpy\n")
    (folder / "used.json").write_text('{"old": ["zebra"], "other": ["crane"]}')
    (folder / "english-words.10").write_text("tulip\ndaisy\n")
    monkeypatch.chdir(folder)
    return folder


def command(line, **options):
    program, *arguments = line.split()
    return run({"guesstree": GUESSTREE, "guesstree-build": BUILD}[program], *arguments, **options)


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.long
@pytest.mark.parametrize(
    ("line", "target", "source"), [(*each[:2], source) for each in WRITERS for source in each[2]]
)
def test_an_input_is_never_replaced_even_through_a_link(folder, line, target, source):
    (folder / target).symlink_to(source)
    before = contents(folder)
    assert "a file that this command reads" in error_of(command(line))
    assert before.items() <= contents(folder).items()


@pytest.mark.parametrize("target", ["answers.txt", "./sub/../answers.txt", "hard-link"])
def test_an_input_is_known_under_any_name(folder, target):
    (folder / "sub").mkdir()
    os.link("answers.txt", "hard-link")
    before = contents(folder)
    refused = command(f"guesstree import paths.txt {GAME} --out {target}")
    assert "this command reads" in error_of(refused)
    assert contents(folder) == before


def test_a_file_on_standard_input_is_an_input_too(folder):
    with (folder / "paths.txt").open() as paths:
        refused = command(f"guesstree import - {GAME} --out paths.txt", stdin=paths)
    assert "this command reads" in error_of(refused)


@pytest.mark.long
@pytest.mark.parametrize(("line", "target"), [each[:2] for each in WRITERS])
def test_of_a_strangers_files_only_the_one_that_was_asked_for_is_replaced(folder, line, target):
    (folder / target).write_text("a stranger's")
    (folder / target).chmod(0o600)
    before = contents(folder)
    assert command(line).returncode == 0
    changed = [path for path, content in before.items() if path.read_bytes() != content]
    assert changed == [folder / target]
    assert (folder / target).stat().st_mode & 0o777 == 0o600


def test_a_record_may_be_renewed_but_not_share_the_trees_file():
    how = f"guesstree-build tree {GAME} --recorded proof-1.json --json --record"
    assert "a file of its own" in error_of(command(f"{how} same --out same"))
    assert json_of(command(f"{how} proof-1.json --out new.json"))["proof"] == "full"


def site(out, tree="tree-1.json"):
    """Write the lighter site, for one tree alone."""
    with TemporaryDirectory() as empty:
        return guesstree("site", "--out", out, "--runtime", empty, "--no-built-in", "--tree", tree)


@pytest.mark.parametrize("name", ["index.html", "manifest.json", "static/solver.js", "offline.js"])
def test_a_site_replaces_no_file_of_a_strangers(folder, name):
    (folder / "static").mkdir()
    (folder / name).write_text('<div data-sitekey="mine">')
    before = contents(folder)
    assert name in error_of(site("."))
    assert contents(folder) == before


def test_a_site_replaces_its_own_files_and_no_other(folder):
    out = folder / "site"
    assert site(out).returncode == 0
    assert "Kevin Atkinson" in (out / "SCOWL-NOTICE.txt").read_text("utf-8")
    (out / "data" / "tree-0123456789ab.json").write_text("mine")
    first = contents(out)
    assert site(out, "russian-tree-2.json").returncode == 0
    gone = first.keys() - contents(out).keys()
    assert sorted(path.name[:4] for path in gone if path.suffix != ".bin") == ["game", "tree"]
    assert any(path.suffix == ".bin" for path in gone)
    assert (out / "data" / "tree-0123456789ab.json").read_text() == "mine"

    (out / "index.html").write_text("my own edit")
    assert "index.html" in error_of(site(out))
    (out / "index.html").unlink()
    (out / "index.html").symlink_to(folder / "tree-1.json")
    assert "index.html" in error_of(site(out))


def test_a_site_from_before_there_were_records_is_known_by_its_service_worker(folder):
    def fingerprint(text):
        return hashlib.sha256(text.encode()).hexdigest()[:12]

    data = f"data/game-{fingerprint('a game')}.json"
    named = {"VERSION": fingerprint("a page"), "PAGE": ["./", "index.html"], "DATA": [data]}
    worker = "".join(f"const {name} = {json.dumps(value)};\n" for name, value in named.items())
    (folder / "site" / "data").mkdir(parents=True)
    for name, text in ((data, "a game"), ("index.html", "a page"), ("offline.js", worker)):
        (folder / "site" / name).write_text(text)
    assert site("site").returncode == 0
    assert not (folder / "site" / data).exists()
