"""The manual's `console` examples run as shown, and its links lead somewhere.

A page's commands run in order, in one folder that starts empty. In the output that a page shows,
`...` stands for whole lines, or for part of a line that is too long to show. Notes from standard
error may be left out, but a command that prints a result must show some of it.
"""

import os
import re
import subprocess
from pathlib import Path

import pytest

from support import GUESSTREE, ROOT

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def examples(text):
    """Each command after a `$ ` prompt, with the output below it."""
    for block in re.findall(r"^```console\n(.*?)^```$", text, re.DOTALL | re.MULTILINE):
        before, *parts = re.split(r"^\$ ((?:.*\\\n)*.*)\n", block, flags=re.MULTILINE)
        assert not before, f"a console block must start with a prompt:\n{block}"
        yield from zip(parts[::2], parts[1::2], strict=True)


def mismatch(shown, output, errors=""):
    """Whether the page shows what the command did not print, or too little of what it did."""
    lines = [line.rstrip() for line in shown.strip().splitlines()]
    notes = [line for line in lines if line.startswith("note: ")]
    if not all(re.search(f"^{wildcards(note)}$", errors, re.MULTILINE) for note in notes):
        return True
    expected = wildcards("\n".join(line for line in lines if line not in notes).strip())
    printed = "\n".join(line.rstrip() for line in output.splitlines()).strip()
    results = [line for line in lines if line not in (*notes, "...", "")]
    cut = (line for line in results if "..." in line and len(line) < 80)
    hides = any(cut) or (printed and not results)
    return bool(hides) or not re.fullmatch(expected, printed, re.DOTALL)


def wildcards(text):
    """A pattern in which `...` is any text, or on a line of its own any lines or none."""
    return ".*".join(map(re.escape, re.split(r"\n?^\.\.\.$|\.\.\.", text, flags=re.MULTILINE)))


def prose(page):
    return re.sub(r"^```.*?^```$", "", page.read_text("utf-8"), flags=re.DOTALL | re.MULTILINE)


def anchors(page):
    headings = re.findall(r"^#+ (.+)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@each_page
@pytest.mark.long
def test_every_example_runs_as_shown(page, tmp_path):
    path = f"{Path(GUESSTREE).parent}{os.pathsep}{os.environ['PATH']}"
    for command, shown in examples(page.read_text("utf-8")):
        result = subprocess.run(
            ["bash", "-c", command],
            cwd=tmp_path,
            env=os.environ | {"PATH": path, "COLUMNS": "100"},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            check=False,
        )
        printed = f"$ {command}\n{result.stderr}{result.stdout[:3000]}"
        assert result.returncode == 0, printed
        assert not mismatch(shown, result.stdout, result.stderr), f"{printed}\nshown:\n{shown}"


@each_page
def test_every_relative_link_leads_to_a_file_and_a_heading(page):
    broken = []
    for link in re.findall(r"\]\((?!\w+:)([^)\s]+)\)", prose(page)):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            broken.append(link)
    assert broken == []


@pytest.mark.parametrize(
    ("shown", "wrong"),
    [
        ("one\ntwo", False),
        ("one\n...", False),
        ("o...\n...", True),
        ("...", True),
        ("", True),
        ("one\n...\ntwo", False),
        ("note: a ...\none\ntwo", False),
        ("one", True),
        ("...\nthree", True),
        ("note: another\none\ntwo", True),
    ],
)
def test_output_that_differs_from_the_page_is_noticed(shown, wrong):
    assert mismatch(shown, "one\ntwo\n", "note: a note\n") == wrong
