"""A file's name is shown as text, and never as orders to the terminal."""

import re

import pytest

from small_trees import ANSWERS, probing, saved
from support import BUILD, GUESSTREE, json_of, run, write_list

NAME = "my\x1b[31m\x9b2J\x07name"


@pytest.mark.parametrize(
    "line",
    [
        "build lists --from NAME.txt --out NAME",
        "build numbers --out NAME",
        "build matrix --answers NAME.txt --out NAME.parquet",
        "guesstree play --answers NAME.txt",
        "guesstree defaults --answers NAME.txt",
        "guesstree trees",
        "guesstree compare NAME.json",
        "guesstree compare NAME.json --json",
    ],
)
def test_a_name_with_terminal_escapes_is_shown_without_them(line, tmp_path, monkeypatch):
    monkeypatch.setenv("GUESSTREE_HOME", str(tmp_path / NAME))
    write_list(tmp_path / f"{NAME}.txt", ANSWERS)
    for folder in (tmp_path, tmp_path / NAME / "trees"):
        saved(probing(), folder / f"{NAME}.json")
    program, *arguments = line.replace("NAME", NAME).split(" ")
    program = BUILD if program == "build" else GUESSTREE
    result = run(program, *arguments, cwd=tmp_path, input="bgggg\nggggg\n")
    assert result.returncode == 0, result.stderr
    assert "2J" in result.stdout
    assert not re.search("[\x1b\x9b\x07]", result.stdout + result.stderr)
    if "--json" in arguments:
        assert json_of(result)["trees"][0]["name"] == NAME
